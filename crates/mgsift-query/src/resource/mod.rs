//! Turns the words that `oc` takes for a type into kinds.
//!
//! Well-known names resolve before anything is read, so only their kinds are retained. Any other
//! name is looked up in the input's CRDs, and then among the kinds of its objects.

mod listed;
mod names;

use mgsift_document::Node;
use mgsift_index::{Index, Kind, Needs, Object, Reach, kinds};
use rayon::prelude::*;

pub use listed::{Listed, list, list_with_well_known};

/// A type of object, as one input knows it.
#[derive(Clone, Debug)]
pub struct Resource<'a> {
    pub kind: Kind,
    /// The name in URLs and RBAC rules.
    pub plural: String,
    pub reach: Reach,
    /// Its CRD, if that was collected.
    pub definition: Option<&'a Object>,
}

#[derive(Debug, thiserror::Error)]
#[error(
    "the input has no resource type \"{0}\": it is misspelt, or neither its CRD nor any object of it was collected"
)]
pub struct UnknownResource(pub String);

/// What [`resolve`] needs for this word, and the objects of the kinds that it may name.
pub fn needs(word: &str) -> Needs {
    match names::well_known(word).as_slice() {
        [] => Needs::default().custom_kinds(),
        kinds if kinds.iter().any(names::may_have_definition) => Needs::default()
            .kinds(kinds)
            .kinds([&kinds::CUSTOM_RESOURCE_DEFINITION]),
        kinds => Needs::default().kinds(kinds),
    }
}

/// The plurals of the well-known kinds that a word may name.
pub(crate) fn plurals(word: &str) -> impl Iterator<Item = String> + use<> {
    names::well_known(word)
        .into_iter()
        .map(|kind| kind.resource())
}

/// The one type that a plural, singular, short or qualified name means, or those of a category.
pub fn resolve<'a>(index: &'a Index, word: &str) -> Result<Vec<Resource<'a>>, UnknownResource> {
    let name = Name::new(word);
    let known = names::well_known(word);
    if !known.is_empty() {
        return Ok(known
            .into_iter()
            .map(|kind| Resource::of(index, kind))
            .collect());
    }
    let defined = |test: &(dyn Fn(Node<'_>) -> bool + Sync)| -> Vec<Resource<'a>> {
        index
            .objects(&kinds::CUSTOM_RESOURCE_DEFINITION)
            .par_iter()
            .filter(|definition| name.fits_group(definition.at("spec.group").str()))
            .filter(|definition| test(definition.at("spec.names")))
            .map(Resource::defined_by)
            .collect()
    };
    let is_named = |node: Node<'_>| node.str().eq_ignore_ascii_case(&name.resource);
    let mut candidates = defined(&|names| {
        let whole = ["plural", "singular", "kind"].map(|key| names.get(key));
        whole
            .into_iter()
            .chain(names.get("shortNames").items())
            .any(is_named)
    });
    let seen = index.kinds().filter(|kind| name.fits(kind, &kind.plural()));
    candidates.extend(seen.map(|kind| Resource::of(index, kind.clone())));
    // Of several groups with this name, the user most likely means one that has objects.
    let best = candidates
        .into_iter()
        .min_by_key(|resource| index.objects(&resource.kind).is_empty());
    let found = match best {
        Some(resource) => vec![resource],
        None => defined(&|names| names.get("categories").items().any(is_named)),
    };
    if found.is_empty() {
        return Err(UnknownResource(word.into()));
    }
    Ok(found)
}

impl<'a> Resource<'a> {
    pub fn of(index: &'a Index, kind: Kind) -> Self {
        let definitions = index.objects(&kinds::CUSTOM_RESOURCE_DEFINITION);
        let suffix = format!(".{}", kind.group());
        let guessed = index.get(&kinds::CUSTOM_RESOURCE_DEFINITION, "", &kind.resource());
        let same_group = definitions.iter().filter(|it| it.name().ends_with(&suffix));
        let definition = guessed.into_iter().chain(same_group).find(|definition| {
            definition.at("spec.names.kind").str() == kind.name()
                && definition.at("spec.group").str() == kind.group()
        });
        if let Some(definition) = definition {
            return Self::defined_by(definition);
        }
        let seen = || match index.objects(&kind).last()?.namespace() {
            "" => Some(Reach::Cluster),
            _ => Some(Reach::Namespace),
        };
        Self {
            plural: kind.plural().into_owned(),
            reach: names::reach(&kind)
                .or_else(seen)
                .unwrap_or(Reach::Namespace),
            definition: None,
            kind,
        }
    }

    fn defined_by(definition: &'a Object) -> Self {
        let text = |path| definition.at(path).str();
        Self {
            kind: Kind::in_group(text("spec.group"), text("spec.names.kind")),
            plural: text("spec.names.plural").into(),
            reach: match text("spec.scope") {
                "Cluster" => Reach::Cluster,
                _ => Reach::Namespace,
            },
            definition: Some(definition),
        }
    }

    /// As in `deployments.apps`.
    pub fn qualified(&self) -> String {
        qualify(&self.plural, self.kind.group())
    }
}

/// The entry of a CRD's versions that `oc` would ask for.
pub(crate) fn preferred_version(definition: &Object) -> Option<Node<'_>> {
    let versions = definition.at("spec.versions").items();
    versions
        .filter(|version| version.get("served").as_bool() != Some(false))
        .max_by_key(|version| maturity(version.get("name").str()))
}

/// Orders `v1alpha1` < `v1beta1` < `v1beta2` < `v1` < `v2`.
fn maturity(version: &str) -> (bool, bool, Vec<u32>) {
    let numbers = version.split(|it: char| !it.is_ascii_digit());
    let (alpha, beta) = (version.contains("alpha"), version.contains("beta"));
    (
        !alpha,
        !beta,
        numbers.filter_map(|number| number.parse().ok()).collect(),
    )
}

/// As in `deployment.apps/web`.
pub fn typed_name(kind: &Kind, name: &str) -> String {
    let singular = kind.name().to_ascii_lowercase();
    format!("{}/{name}", qualify(&singular, kind.group()))
}

fn qualify(name: &str, group: &str) -> String {
    match group {
        "" => name.into(),
        group => format!("{name}.{group}"),
    }
}

/// `resource`, `resource.group` or `resource.version.group`, in lower case.
pub(crate) struct Name {
    pub(crate) resource: String,
    pub(crate) group: Option<String>,
}

impl Name {
    pub(crate) fn new(word: &str) -> Self {
        let word = word.to_ascii_lowercase();
        let Some((resource, rest)) = word.split_once('.') else {
            return Self {
                resource: word,
                group: None,
            };
        };
        let (first, after) = rest.split_once('.').unwrap_or((rest, ""));
        let is_version = first
            .strip_prefix('v')
            .is_some_and(|number| number.starts_with(|it: char| it.is_ascii_digit()));
        Self {
            resource: resource.into(),
            group: Some(if is_version { after } else { rest }.into()),
        }
    }

    /// Like `oc`, it takes the first labels of a group for the whole, as in `network.operator`.
    fn fits_group(&self, group: &str) -> bool {
        self.group.as_ref().is_none_or(|wanted| {
            let rest = group.strip_prefix(wanted.as_str());
            rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
        })
    }

    fn fits(&self, kind: &Kind, plural: &str) -> bool {
        self.fits_group(kind.group())
            && (self.resource == plural || kind.name().eq_ignore_ascii_case(&self.resource))
    }
}
