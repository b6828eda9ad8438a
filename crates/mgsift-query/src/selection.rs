//! Picks objects by the arguments that `oc get` and `oc describe` take.

use std::cmp::Ordering;
use std::collections::BTreeSet;

use mgsift_cluster::ObjectId;
use mgsift_index::{Index, Kind, Needs, Object, Reach, kinds};
use rayon::prelude::*;
use serde_json::Value;

use crate::absence;
use crate::jsonpath::{Path, text_of};
use crate::resource::{self, Resource, UnknownResource};
use crate::selectors::{FieldSelector, LabelSelector};

/// The namespaces to look in. Cluster-scoped types ignore it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Scope {
    /// The user named none, which means `default`.
    Unstated,
    /// The user named none, and has chosen this one as the default.
    Preferred(String),
    Namespace(String),
    All,
}

#[derive(Clone, Debug)]
pub struct Query {
    pub targets: Vec<Target>,
    pub scope: Scope,
    pub labels: LabelSelector,
    pub fields: FieldSelector,
    pub naming: Naming,
}

/// A word for a type, and perhaps one object's name.
#[derive(Clone, Debug)]
pub struct Target {
    pub word: String,
    pub name: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Naming {
    Exact,
    /// A name that no object has selects those that start with it.
    OrPrefix,
}

#[derive(Debug, thiserror::Error)]
#[error("expected TYPE[,TYPE...] [NAME...], or TYPE/NAME for every argument")]
pub struct MalformedTargets;

#[derive(Debug, Default)]
pub struct Selection<'a> {
    /// None is empty.
    pub groups: Vec<Group<'a>>,
    /// Whether the arguments named more than one type.
    pub several_types: bool,
    pub missing: Vec<MissingObject>,
    /// Why a list is empty, or may be partial.
    pub notes: Vec<String>,
}

/// An object that was named and is not in the input.
#[derive(Debug)]
pub struct MissingObject {
    pub kind: Kind,
    /// Empty for a cluster-scoped type, and `None` if it was sought in every namespace.
    pub namespace: Option<String>,
    pub name: String,
    /// Why it is missing.
    pub reason: String,
}

#[derive(Debug)]
pub struct Group<'a> {
    pub resource: Resource<'a>,
    pub objects: Vec<&'a Object>,
}

impl Scope {
    /// Empty for all namespaces.
    pub fn namespace(&self) -> &str {
        match self {
            Self::Unstated => "default",
            Self::Preferred(namespace) | Self::Namespace(namespace) => namespace,
            Self::All => "",
        }
    }

    pub(crate) fn is_stated(&self) -> bool {
        matches!(self, Self::Namespace(_) | Self::All)
    }

    pub(crate) fn namespace_of(&self, resource: &Resource<'_>) -> &str {
        match resource.reach {
            Reach::Cluster => "",
            Reach::Namespace => self.namespace(),
        }
    }

    pub fn objects<'a>(&self, index: &'a Index, resource: &Resource<'_>) -> &'a [Object] {
        match self.namespace_of(resource) {
            "" => index.objects(&resource.kind),
            namespace => index.objects_in(&resource.kind, namespace),
        }
    }
}

impl Target {
    pub fn parse_all(arguments: &[String]) -> Result<Vec<Self>, MalformedTargets> {
        let target = |word: &str, name: Option<&str>| {
            let sound =
                !word.is_empty() && name.is_none_or(|it| !it.is_empty() && !it.contains('/'));
            sound.then(|| Self {
                word: word.into(),
                name: name.map(String::from),
            })
        };
        let (first, names) = arguments.split_first().ok_or(MalformedTargets)?;
        let targets: Option<Vec<Self>> = if first.contains('/') {
            let pairs = arguments.iter().map(|argument| argument.split_once('/'));
            pairs
                .map(|pair| pair.and_then(|(word, name)| target(word, Some(name))))
                .collect()
        } else if names.is_empty() {
            first.split(',').map(|word| target(word, None)).collect()
        } else {
            let named = |word| names.iter().map(move |name| target(word, Some(name)));
            first.split(',').flat_map(named).collect()
        };
        targets.ok_or(MalformedTargets)
    }
}

impl Query {
    pub fn needs(&self) -> Needs {
        let namespaces = Needs::default().kinds([&kinds::NAMESPACE]);
        let types = self
            .targets
            .iter()
            .map(|target| resource::needs(&target.word));
        types.fold(namespaces, Needs::and)
    }

    pub fn select<'a>(&self, index: &'a Index) -> Result<Selection<'a>, UnknownResource> {
        let mut selection = Selection::default();
        let mut types = BTreeSet::new();
        // Worth saying only if the whole answer is empty.
        let mut asides = Vec::new();
        for target in &self.targets {
            let name = target.name.as_deref();
            let resources = resource::resolve(index, &target.word)?;
            let found: Vec<(Resource<'a>, Vec<&Object>)> = resources
                .iter()
                .cloned()
                .map(|resource| stand_in(index, resource))
                .map(|resource| {
                    (
                        resource.clone(),
                        self.named(self.scope.objects(index, &resource), name),
                    )
                })
                .collect();
            // The first type of a category speaks for it, and only if the category is empty.
            let speaks = found.len() == 1 || found.iter().all(|(_, named)| named.is_empty());
            if let Some((resource, named)) = found.first().filter(|_| speaks) {
                let scope = &self.scope;
                match (name, named.is_empty()) {
                    (Some(name), true) => selection.missing.push(MissingObject {
                        kind: resource.kind.clone(),
                        namespace: (resource.reach == Reach::Cluster || *scope != Scope::All)
                            .then(|| scope.namespace_of(resource).into()),
                        name: name.into(),
                        reason: absence::of_object(index, resource, scope, name),
                    }),
                    (Some(_), false) => {}
                    (None, true) if absence::was_sought(index, resource, scope) => {
                        asides.push(absence::of_type(index, resource, scope))
                    }
                    (None, true) => selection
                        .notes
                        .push(absence::of_type(index, resource, scope)),
                    (None, false) => selection
                        .notes
                        .extend(absence::of_rest(index, resource, scope)),
                }
            }
            for ((resource, named), asked) in found.into_iter().zip(resources) {
                let matches = |it: &&Object| self.labels.matches(it) && self.fields.matches(it);
                let objects: Vec<&Object> = named.par_iter().copied().filter(matches).collect();
                if objects.is_empty() && !named.is_empty() {
                    asides.push(self.no_match(&resource, &named));
                }
                types.insert(asked.kind.clone());
                selection.add(asked, objects);
            }
        }
        selection.several_types = types.len() > 1;
        if selection.groups.is_empty() {
            selection.notes.splice(..0, asides);
        }
        Ok(selection)
    }

    fn named<'a>(&self, objects: &'a [Object], name: Option<&str>) -> Vec<&'a Object> {
        let Some(name) = name else {
            let mut all: Vec<&Object> = objects.iter().collect();
            match objects.first().map(Object::kind) {
                // The API server lists these in the order in which it tries them.
                Some(kind) if kind.name() == "FlowSchema" => {
                    all.sort_by_key(|schema| schema.at("spec.matchingPrecedence").as_i64());
                }
                Some(kind) if *kind == kinds::BUILD => all.sort_by_key(|it| it.created_at()),
                _ => {}
            }
            return all;
        };
        let exact: Vec<&Object> = objects.iter().filter(|it| it.name() == name).collect();
        if exact.is_empty() && self.naming == Naming::OrPrefix {
            return objects
                .iter()
                .filter(|it| it.name().starts_with(name))
                .collect();
        }
        exact
    }

    fn no_match(&self, resource: &Resource<'_>, objects: &[&Object]) -> String {
        let hint = self.fields.unknown_field(objects);
        format!(
            "No {}{} match, of {} collected.{}",
            resource.qualified(),
            absence::place(self.scope.namespace_of(resource)),
            objects.len(),
            hint.map(|path| format!(" None has the field {path}."))
                .unwrap_or_default()
        )
    }
}

/// A project is a view of a namespace, and gathers hold only the namespace.
fn stand_in<'a>(index: &'a Index, resource: Resource<'a>) -> Resource<'a> {
    let is_project = resource.kind == Kind::new("project.openshift.io", "Project");
    if is_project && index.objects(&resource.kind).is_empty() {
        return Resource::of(index, kinds::NAMESPACE.clone());
    }
    resource
}

impl<'a> Selection<'a> {
    pub fn objects(&self) -> impl Iterator<Item = &'a Object> {
        self.groups
            .iter()
            .flat_map(|group| group.objects.iter().copied())
    }

    /// The objects, and those that are missing from a known place, since that may be the very cause.
    pub fn named(&self) -> Vec<ObjectId> {
        let missing = (self.missing.iter())
            .filter_map(|it| Some(ObjectId::new(&it.kind, it.namespace.as_ref()?, &it.name)));
        self.objects().map(Into::into).chain(missing).collect()
    }

    fn add(&mut self, resource: Resource<'a>, objects: Vec<&'a Object>) {
        match self.groups.last_mut() {
            _ if objects.is_empty() => {}
            Some(last) if last.resource.kind == resource.kind => last.objects.extend(objects),
            _ => self.groups.push(Group { resource, objects }),
        }
    }

    /// Sorts each group by a field. Objects that lack it come first.
    pub fn sort_by(&mut self, path: &Path) {
        let mut any_key = self.groups.is_empty();
        for group in &mut self.groups {
            let key = |object: &Object| {
                SortKey::of(path.select(&object.root().to_json()).first().copied())
            };
            let mut keyed: Vec<_> = group.objects.par_iter().map(|it| (key(it), *it)).collect();
            keyed.sort_by(|(left, _), (right, _)| left.order(right));
            any_key |= keyed.iter().any(|(key, _)| *key != SortKey::Missing);
            group.objects = keyed.into_iter().map(|(_, object)| object).collect();
        }
        if !any_key {
            self.notes
                .push("No object has the field to sort by.".into());
        }
    }
}

#[derive(PartialEq, PartialOrd)]
enum SortKey {
    Missing,
    /// Always finite.
    Number(f64),
    Text(String),
}

impl SortKey {
    fn of(value: Option<&Value>) -> Self {
        match value {
            None | Some(Value::Null) => Self::Missing,
            Some(value) => {
                let text = text_of(value);
                quantity(&text).map_or(Self::Text(text), Self::Number)
            }
        }
    }

    fn order(&self, other: &Self) -> Ordering {
        self.partial_cmp(other).unwrap_or(Ordering::Equal)
    }
}

/// A number, perhaps with a suffix as in `500m` or `2Gi`.
fn quantity(text: &str) -> Option<f64> {
    let digits = text.trim_end_matches(|it: char| it.is_ascii_alphabetic());
    let power = |among: &[&str]| {
        (1..)
            .zip(among)
            .find(|(_, it)| **it == &text[digits.len()..])
            .map(|(power, _)| power)
    };
    let scale = if digits == text {
        1.0
    } else if let Some(power) = power(&["Ki", "Mi", "Gi", "Ti", "Pi", "Ei"]) {
        1024f64.powi(power)
    } else {
        1000f64.powi(power(&["n", "u", "m", "", "k", "M", "G", "T", "P", "E"])? - 4)
    };
    Some(digits.parse::<f64>().ok()? * scale).filter(|number| number.is_finite())
}
