//! A rule that is ready to run.

use std::path::Path;
use std::sync::Arc;

use mgsift_engine::{
    Analyzer, Area, Cluster, Description, Kind, Needs, Release, Risk, Role, Unchecked, Verdict,
    Watch,
};
use mgsift_index::{Glob, Scope};
use mgsift_logs::{Pattern, PatternError};
use mgsift_pack::Pack;

use crate::case::Case;
use crate::complaint::Mistake;
use crate::format::{self, Definition, List, Selector, Versions};
use crate::run;

/// A rule file, as an [`Analyzer`].
#[derive(Debug)]
pub struct Rule {
    pub(crate) definition: Definition,
    /// One for each selector.
    pub(crate) patterns: Vec<Patterns>,
    pub(crate) pack: Option<Arc<Pack>>,
    area: String,
    remedy: String,
    risk: Risk,
}

/// Makes a pattern of its source.
pub(crate) type Compiler<'a> = &'a dyn Fn(&str) -> Result<Pattern, PatternError>;

/// The regular expressions of one selector.
#[derive(Debug)]
pub(crate) struct Patterns {
    pub(crate) watches: Vec<Watch>,
    pub(crate) recovery: Option<Watch>,
    /// One for each piece of evidence.
    pub(crate) fragments: Vec<Option<Pattern>>,
}

impl Rule {
    pub(crate) fn new(
        definition: Definition,
        path: &Path,
        pack: Option<Arc<Pack>>,
        compiler: Compiler<'_>,
    ) -> Result<Self, Mistake> {
        let product_pack = pack.as_deref().filter(|pack| !pack.is_core());
        let pack_name = product_pack.map(|pack| Arc::from(pack.name.as_str()));
        let selectors = definition.select.iter().enumerate();
        let remedy = definition.remedy.general();
        Ok(Self {
            patterns: selectors
                .map(|(position, it)| Patterns::new(it, position, pack_name.clone(), compiler))
                .collect::<Result<_, _>>()?,
            area: area(&definition, path, product_pack)?,
            risk: format::Risk::or_default(definition.risk).max(Risk::of_commands(&remedy)),
            remedy,
            definition,
            pack,
        })
    }

    pub fn cases(&self) -> &[Case] {
        &self.definition.tests
    }

    pub(crate) fn kinds(&self) -> impl Iterator<Item = &Kind> {
        let selected = self
            .definition
            .select
            .iter()
            .flat_map(|selector| selector.objects.iter());
        selected
            .chain(self.definition.reads.iter())
            .map(|kind| &kind.0)
    }

    /// A rule applies to a cluster whose version or platform is not known.
    fn require_applicable(&self, cluster: &Cluster<'_>) -> Result<(), Unchecked> {
        if let Some((versions, release)) = self.definition.versions.as_ref().zip(cluster.release())
        {
            let target = cluster
                .update()
                .and_then(|update| Release::parse(&update.target));
            if !versions.include(release) && !target.is_some_and(|target| versions.include(target))
            {
                return Err(Unchecked::NotApplicable(format!(
                    "it concerns versions{versions}"
                )));
            }
        }
        let platforms = &self.definition.platforms;
        match &cluster.summary().platform {
            Some(platform)
                if !platforms.is_empty()
                    && !platforms
                        .iter()
                        .any(|name| name.eq_ignore_ascii_case(platform)) =>
            {
                Err(Unchecked::NotApplicable(format!(
                    "it concerns clusters on {}",
                    platforms.join(" or ")
                )))
            }
            _ => Ok(()),
        }
    }
}

fn area(
    definition: &Definition,
    path: &Path,
    product_pack: Option<&Pack>,
) -> Result<String, Mistake> {
    fn areas(pack: &Pack) -> impl Iterator<Item = &str> {
        pack.areas.iter().map(|area| area.name.as_str())
    }
    let core = &**mgsift_pack::core();
    let Some(given) = &definition.area else {
        let directory = path.parent().and_then(Path::file_name).unwrap_or_default();
        let filed = areas(product_pack.unwrap_or(core)).find(|name| directory == *name);
        let default = product_pack.map_or(Area::OTHER.0, |pack| &pack.name);
        return Ok(filed.unwrap_or(default).into());
    };
    let own = product_pack
        .into_iter()
        .flat_map(|pack| areas(pack).chain([pack.name.as_str()]));
    let known: Vec<&str> = areas(core).chain(own).collect();
    if known.contains(&given.0.as_str()) {
        return Ok(given.0.clone());
    }
    let message = format!(
        "unknown area `{}`, expected one of {}",
        given.0,
        known.join(", ")
    );
    Err(Mistake::new("area", message))
}

impl Analyzer for Rule {
    fn describe(&self) -> Description<'_> {
        let definition = &self.definition;
        Description {
            id: &definition.id,
            title: definition.title.trim(),
            area: Area(&self.area),
            severity: definition.severity.into(),
            role: definition.role.map_or(Role::Cause, Into::into),
            layer: definition.layer,
            component: definition.component.as_deref(),
            explanation: definition.explanation.trim(),
            remedy: &self.remedy,
            risk: self.risk,
            references: definition.references.iter().map(String::as_str).collect(),
        }
    }

    fn needs(&self) -> Needs {
        let watches = self
            .patterns
            .iter()
            .flat_map(|patterns| patterns.watches.iter().chain(&patterns.recovery));
        watches.fold(Needs::default().kinds(self.kinds()), Needs::watch)
    }

    fn pack(&self) -> Option<&Arc<Pack>> {
        self.pack.as_ref()
    }

    fn analyze(&self, cluster: &Cluster<'_>) -> Verdict {
        self.require_applicable(cluster)?;
        run::run(&self.definition, &self.patterns, cluster)
    }
}

impl Versions {
    fn include(&self, release: Release) -> bool {
        self.from.is_none_or(|from| from.0 <= release)
            && self.before.is_none_or(|before| release < before.0)
    }
}

impl std::fmt::Display for Versions {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let bounds = [("from", self.from), ("before", self.before)];
        bounds
            .into_iter()
            .filter_map(|(word, version)| Some((word, version?.0)))
            .try_for_each(|(word, release)| write!(formatter, " {word} {release}"))
    }
}

impl Patterns {
    fn new(
        selector: &Selector,
        position: usize,
        pack: Option<Arc<str>>,
        compiler: Compiler<'_>,
    ) -> Result<Self, Mistake> {
        let compile = |source: &str, path: &dyn Fn() -> String| {
            compiler(source).map_err(|error| {
                Mistake::new(format!("select.{position}.{}", path()), error.to_string())
                    .within(error.range())
            })
        };
        let compile_all = |sources: &[String], key: &str| -> Result<Vec<Pattern>, Mistake> {
            let numbered = sources.iter().enumerate();
            numbered
                .map(|(number, source)| compile(source, &|| format!("{key}.{number}")))
                .collect()
        };
        let globs = |names: &List<String>| names.iter().map(Glob::new).collect();
        let scope = Scope {
            channels: selector
                .channels
                .iter()
                .map(|channel| (*channel).into())
                .collect(),
            namespaces: globs(&selector.namespaces),
            containers: globs(&selector.containers),
            reasons: globs(&selector.reasons),
            pack,
        };
        let watch = |pattern: Pattern, keys: Option<&[String]>| Watch {
            pattern: keyed(pattern, keys),
            scope: scope.clone(),
        };
        let recovery = selector
            .recovered_by
            .as_ref()
            .map(|source| compile(source, &|| "recovered_by".into()));
        let fragments = selector
            .evidence
            .iter()
            .enumerate()
            .map(|(number, evidence)| {
                let source = evidence.pattern.as_ref();
                source
                    .map(|source| compile(source, &|| format!("evidence.{number}.pattern")))
                    .transpose()
            });
        let messages = compile_all(&selector.messages, "messages")?.into_iter();
        let unless = compile_all(&selector.unless, "unless")?;
        Ok(Self {
            watches: messages
                .map(|pattern| watch(pattern.unless(unless.clone()), selector.keyed_by.as_deref()))
                .collect(),
            recovery: recovery
                .transpose()?
                .map(|pattern| watch(pattern, Some(&[]))),
            fragments: fragments.collect::<Result<_, _>>()?,
        })
    }
}

/// Each of a selector's patterns is keyed by those of the keys that it has.
fn keyed(pattern: Pattern, keys: Option<&[String]>) -> Pattern {
    let Some(keys) = keys else { return pattern };
    let own: Vec<&str> = pattern
        .capture_names()
        .filter(|name| keys.iter().any(|key| key == name))
        .collect();
    pattern
        .clone()
        .keyed_by(&own)
        .unwrap_or_else(|_| pattern.clone())
}
