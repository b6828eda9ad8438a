//! Every check there is, and the choice among them.

use std::fmt;
use std::ops::Deref;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use mgsift_diagnosis::Selection;
use mgsift_engine::{Analyzer, Needs};
use mgsift_pack::Pack;
use mgsift_rules::{Complaint, Folder, PackFile, Rule, built_in_packs};

use crate::{Error, ErrorKind};

/// Checks with distinct IDs. A user's check takes the place of a built-in one with its ID, so
/// that no check of a later release can break a user's own.
pub(crate) struct Catalogue {
    built_in_rules: Vec<Rule>,
    own: Vec<Box<dyn Analyzer>>,
    own_packs: Vec<Arc<Pack>>,
    replacements: Vec<Replacement>,
}

/// Something of a user's that has the ID or the name of a built-in one.
pub(crate) enum Replacement {
    Check {
        id: String,
        /// `None` for an analyzer.
        file: Option<PathBuf>,
    },
    Pack {
        name: String,
        file: PathBuf,
    },
}

/// Some checks. Every pack goes with them, so that no choice of checks changes what one sees.
pub(crate) struct Choice<'a> {
    checks: Vec<&'a dyn Analyzer>,
    packs: Vec<&'a Arc<Pack>>,
}

impl Catalogue {
    pub(crate) fn built_in() -> Result<Self, Error> {
        Ok(Self {
            built_in_rules: mgsift_rules::built_in().map_err(invalid_rule)?,
            own: Vec::new(),
            own_packs: Vec::new(),
            replacements: Vec::new(),
        })
    }

    /// `advise` hears of what is legal in these rules, but unwise.
    pub(crate) fn add_rules(
        &mut self,
        path: &Path,
        advise: impl Fn(Complaint),
    ) -> Result<(), Error> {
        let folder = Folder::read(path).map_err(|complaint| match complaint.has_place() {
            true => invalid("pack", &complaint),
            false => Error::new(ErrorKind::Checks, complaint),
        })?;
        for file in &folder.packs {
            self.add_pack(file)?;
        }
        for file in folder.rules {
            let rule = file
                .compile(&ids(self.own_checks()))
                .map_err(invalid_rule)?;
            file.warnings(&rule).into_iter().for_each(&advise);
            self.push(Box::new(rule), Some(file.path()));
        }
        Ok(())
    }

    /// Several parts of one pack may be added, each with the pack itself.
    fn add_pack(&mut self, file: &PackFile) -> Result<(), Error> {
        let (pack, name) = (&file.pack, &file.pack.name);
        match self.own_packs.iter().find(|known| known.name == *name) {
            Some(known) if known == pack => return Ok(()),
            Some(_) => {
                let message = format!(
                    "{}: another pack already has the name {name}",
                    file.path().display()
                );
                return Err(Error::new(ErrorKind::Checks, message));
            }
            None => self.own_packs.push(Arc::clone(pack)),
        }
        if built_in_packs()
            .iter()
            .any(|it| it.name == *name && it != pack)
        {
            let (name, file) = (name.clone(), file.path().into());
            self.replacements.push(Replacement::Pack { name, file });
        }
        Ok(())
    }

    pub(crate) fn add(&mut self, analyzer: impl Analyzer + 'static) -> Result<(), Error> {
        let id = analyzer.describe().id;
        if ids(self.own_checks()).contains(&id) {
            return Err(Error::new(
                ErrorKind::Checks,
                format_args!("another check already has the ID {id}"),
            ));
        }
        self.push(Box::new(analyzer), None);
        Ok(())
    }

    fn push(&mut self, check: Box<dyn Analyzer>, file: Option<&Path>) {
        self.replacements.extend(self.replacement_by(&*check, file));
        self.own.push(check);
    }

    /// What adding this check would replace.
    pub(crate) fn replacement_by(
        &self,
        check: &dyn Analyzer,
        file: Option<&Path>,
    ) -> Option<Replacement> {
        let id = check.describe().id;
        ids(self.built_in_checks())
            .contains(&id)
            .then(|| Replacement::Check {
                id: id.into(),
                file: file.map(Into::into),
            })
    }

    pub(crate) fn replacements(&self) -> &[Replacement] {
        &self.replacements
    }

    pub(crate) fn all(&self) -> Vec<&dyn Analyzer> {
        let own = ids(self.own_checks());
        self.built_in_checks()
            .filter(|check| !own.contains(&check.describe().id))
            .chain(self.own_checks())
            .collect()
    }

    /// The built-in checks that are written in Rust belong to the core pack.
    pub(crate) fn of_pack(&self, name: &str) -> Vec<&dyn Analyzer> {
        let own = ids(self.own_checks());
        let mut checks = self.all();
        checks.retain(|check| match check.pack() {
            Some(pack) => pack.name == name,
            None => mgsift_pack::core().name == name && !own.contains(&check.describe().id),
        });
        checks
    }

    pub(crate) fn packs(&self) -> Vec<&Arc<Pack>> {
        let is_kept = |pack: &&Arc<Pack>| self.own_packs.iter().all(|own| own.name != pack.name);
        let built_in = built_in_packs().iter().filter(is_kept);
        built_in.chain(&self.own_packs).collect()
    }

    pub(crate) fn select(&self, selection: &Selection) -> Result<Choice<'_>, Error> {
        let mut analyzers = self.all();
        let ids = ids(analyzers.iter().copied());
        let mut named = selection.only.iter().chain(&selection.skip);
        if let Some(unknown) = named.find(|id| !ids.contains(&id.as_str())) {
            return Err(unknown_id(unknown));
        }
        analyzers.retain(|analyzer| selection.admits(analyzer.describe().id));
        Ok(Choice {
            checks: analyzers,
            packs: self.packs(),
        })
    }

    fn built_in_checks(&self) -> impl Iterator<Item = &dyn Analyzer> {
        let analyzers: Vec<&dyn Analyzer> = mgsift_analyzers::all();
        analyzers
            .into_iter()
            .chain(self.built_in_rules.iter().map(|rule| rule as _))
    }

    fn own_checks(&self) -> impl Iterator<Item = &dyn Analyzer> {
        self.own.iter().map(|check| &**check)
    }
}

fn ids<'a>(checks: impl Iterator<Item = &'a dyn Analyzer>) -> Vec<&'a str> {
    checks.map(|check| check.describe().id).collect()
}

impl Choice<'_> {
    /// What an index must hold to be diagnosed.
    pub(crate) fn needs(&self) -> Needs {
        mgsift_engine::needs_of(self.checks.iter().copied()).packs(self.packs.iter().copied())
    }
}

impl<'a> Deref for Choice<'a> {
    type Target = [&'a dyn Analyzer];

    fn deref(&self) -> &Self::Target {
        &self.checks
    }
}

impl fmt::Display for Replacement {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Check { id, file } => {
                let file = file
                    .as_deref()
                    .unwrap_or(Path::new("your analyzer"))
                    .display();
                write!(
                    formatter,
                    "{file} replaces the built-in check {id}; give it another ID to run both"
                )
            }
            Self::Pack { name, file } => write!(
                formatter,
                "{} replaces the built-in pack {name}, but for its rules; give it another name to use both",
                file.display()
            ),
        }
    }
}

pub(crate) fn unknown_id(id: &str) -> Error {
    Error::new(
        ErrorKind::Checks,
        format_args!("no check has the ID {id}; `mgsift rules list` shows them all"),
    )
}

fn invalid_rule(complaint: Complaint) -> Error {
    invalid("rule", &complaint)
}

fn invalid(what: &str, complaint: &Complaint) -> Error {
    Error::new(
        ErrorKind::Checks,
        format_args!("a {what} file is invalid\n{}", complaint.render()),
    )
}
