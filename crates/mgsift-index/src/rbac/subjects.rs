//! Finds a user's bindings without reading everyone else's.

use std::collections::HashMap;
use std::sync::OnceLock;

use mgsift_document::Node;

use super::{Binding, GROUP, Request, Target, User, bindings};
use crate::{Index, Presence, kinds};

/// Stands for every resource, and for a role that was not collected and so may allow anything.
const ANY: &str = "*";
/// Stands for every path that is no resource.
const URL: &str = "/";

#[derive(Debug, Default)]
pub(crate) struct Subjects {
    /// By the bindings' namespace, which is empty for those of the cluster.
    bound: HashMap<(String, Subject), Bound>,
    groups_by_user: HashMap<String, Vec<String>>,
    /// Only OpenShift keeps groups as objects. Elsewhere the asker states them.
    is_openshift: bool,
}

#[derive(Debug, PartialEq, Eq, Hash)]
enum Subject {
    User(String),
    Group(String),
    /// Every group of people, as one.
    People,
}

/// One subject's bindings, as positions among [`bindings`].
#[derive(Debug, Default)]
struct Bound {
    all: Vec<usize>,
    by_resource: OnceLock<HashMap<String, Vec<usize>>>,
}

/// A user's bindings in their order. With a request, those that cannot allow it may be left out.
pub(super) fn bindings_of<'a>(
    index: &'a Index,
    user: &User,
    namespace: &str,
    request: Option<&Request>,
) -> Vec<Binding<'a>> {
    let subjects = index.rbac_subjects.get_or_init(|| Subjects::of(index));
    let listed = subjects.groups_by_user.get(user.name());
    let user = user.clone().in_groups(listed.into_iter().flatten());
    let mut positions: Vec<usize> = Vec::new();
    for scope in ["", namespace] {
        let groups = user.groups().map(|name| Subject::Group(name.into()));
        for subject in groups.chain([Subject::User(user.name().into())]) {
            match (subjects.bound.get(&(scope.into(), subject)), request) {
                (Some(bound), Some(request)) => positions.extend(bound.bearing_on(index, request)),
                (Some(bound), None) => positions.extend(&bound.all),
                (None, _) => {}
            }
        }
    }
    positions.sort_unstable();
    positions.dedup();
    let found = positions.into_iter().map(|at| binding_at(index, at));
    found
        .filter(|binding| binding.subject_for(&user).is_some())
        .collect()
}

/// The bindings of groups of people that may bear on a request, if such groups could be unknown.
pub(super) fn bindings_of_people<'a>(index: &'a Index, request: &Request) -> Vec<Binding<'a>> {
    let subjects = index.rbac_subjects.get_or_init(|| Subjects::of(index));
    let scopes = ["", request.namespace()]
        .into_iter()
        .filter(|_| subjects.is_openshift);
    let bound = scopes.filter_map(|scope| subjects.bound.get(&(scope.into(), Subject::People)));
    let positions = bound.flat_map(|bound| bound.bearing_on(index, request));
    positions.map(|at| binding_at(index, at)).collect()
}

/// The name of a binding's subject, if that is a group of people.
pub(super) fn people_of(entry: Node<'_>) -> Option<&str> {
    let name = entry.get("name").str();
    (entry.get("kind").str() == "Group" && !name.starts_with("system:")).then_some(name)
}

impl Subjects {
    fn of(index: &Index) -> Self {
        let mut subjects = Self::default();
        for (position, Binding(object)) in bindings(index).enumerate() {
            let is_local = *object.kind() == kinds::ROLE_BINDING;
            let scope = if is_local { object.namespace() } else { "" };
            let entries = object.at("subjects").items();
            subjects.is_openshift |= object.name().starts_with("system:openshift:")
                || entries
                    .clone()
                    .any(|it| it.get("name").str() == "system:authenticated:oauth");
            if entries.clone().any(|entry| people_of(entry).is_some()) {
                let key = (scope.into(), Subject::People);
                subjects.bound.entry(key).or_default().all.push(position);
            }
            for entry in entries {
                let key = (scope.into(), Subject::of(entry, object.namespace()));
                subjects.bound.entry(key).or_default().all.push(position);
            }
        }
        for group in index.objects(&GROUP) {
            for member in group.at("users").items() {
                let groups = subjects.groups_by_user.entry(member.str().into());
                groups.or_default().push(group.name().into());
            }
        }
        subjects
    }
}

impl Subject {
    fn of(entry: Node<'_>, home: &str) -> Self {
        let name = entry.get("name").str();
        match (entry.get("kind").str(), entry.get("namespace").str()) {
            ("Group", _) => Self::Group(name.into()),
            ("ServiceAccount", stated) => {
                let namespace = if stated.is_empty() { home } else { stated };
                Self::User(format!("system:serviceaccount:{namespace}:{name}"))
            }
            _ => Self::User(name.into()),
        }
    }
}

impl Bound {
    fn bearing_on(&self, index: &Index, request: &Request) -> impl Iterator<Item = usize> {
        let table = self.by_resource.get_or_init(|| {
            let mut table: HashMap<String, Vec<usize>> = HashMap::new();
            for &position in &self.all {
                for resource in resources(index, binding_at(index, position)) {
                    table.entry(resource.into()).or_default().push(position);
                }
            }
            table
        });
        let wanted = match &request.target {
            Target::Resource(target) => without_subresource(&target.resource),
            Target::Url(_) => URL,
        };
        let lists = [table.get(ANY), table.get(wanted)];
        lists.into_iter().flatten().flatten().copied()
    }
}

/// What a binding's role speaks of.
fn resources<'a>(index: &'a Index, binding: Binding<'_>) -> Vec<&'a str> {
    let of_rule = |rule: Node<'a>| {
        let named = rule.get("resources").items();
        named
            .map(|resource| without_subresource(resource.str()))
            .chain((!rule.get("nonResourceURLs").is_empty()).then_some(URL))
    };
    match binding.role().presence(index) {
        Presence::Present(role) => role.at("rules").items().flat_map(of_rule).collect(),
        Presence::Absent(_) => Vec::new(),
        Presence::NotCollected => vec![ANY],
    }
}

fn without_subresource(resource: &str) -> &str {
    resource.split_once('/').map_or(resource, |(main, _)| main)
}

fn binding_at(index: &Index, position: usize) -> Binding<'_> {
    let global = index.objects(&kinds::CLUSTER_ROLE_BINDING);
    Binding(match position.checked_sub(global.len()) {
        Some(position) => &index.objects(&kinds::ROLE_BINDING)[position],
        None => &global[position],
    })
}
