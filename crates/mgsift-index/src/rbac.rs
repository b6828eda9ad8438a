//! Evaluates Kubernetes RBAC over the bindings and roles that were collected.
//!
//! One collected rule is enough to allow a request. A denial needs proof that every binding that
//! could apply, and the role of each, is in the index. Load with [`needs`].

mod request;
mod subjects;

use std::fmt;

use mgsift_document::Node;

pub use request::{Request, Resource, Target, User};
pub(crate) use subjects::Subjects;

use crate::{Index, Kind, Needs, Object, Presence, kinds};

static GROUP: Kind = Kind::new("user.openshift.io", "Group");

/// What RBAC says to a request.
#[derive(Clone, Debug)]
pub enum Decision<'a> {
    Allowed(Grant<'a>),
    Denied,
    /// Nothing that was collected allows it, but any of these could.
    Unknown(Vec<Gap>),
}

/// Why a request is allowed.
#[derive(Clone, Copy, Debug)]
pub enum Grant<'a> {
    /// The group `system:masters` bypasses RBAC.
    Superuser,
    Rule {
        binding: Binding<'a>,
        role: &'a Object,
        rule: Node<'a>,
    },
}

/// Something that could allow a request, and is not in the index.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gap {
    ClusterRoleBindings,
    /// Those of this namespace.
    RoleBindings(String),
    /// A role that one of the user's bindings refers to.
    Role(RoleName),
    /// Whether the user belongs to this group, which may make the request.
    Group(String),
    /// The API server's node authorizer grants kubelets more than RBAC does.
    NodeAuthorizer,
}

/// A RoleBinding or a ClusterRoleBinding.
#[derive(Clone, Copy, Debug)]
pub struct Binding<'a>(&'a Object);

/// A ClusterRole, or with a namespace a Role. It need not exist.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct RoleName {
    pub namespace: Option<String>,
    pub name: String,
}

/// The kinds that this module reads.
pub fn needs() -> Needs {
    Needs::default().kinds([
        &kinds::CLUSTER_ROLE,
        &kinds::CLUSTER_ROLE_BINDING,
        &kinds::ROLE,
        &kinds::ROLE_BINDING,
        &GROUP,
    ])
}

pub fn evaluate<'a>(index: &'a Index, user: &User, request: &Request) -> Decision<'a> {
    if user.is_in("system:masters") {
        return Decision::Allowed(Grant::Superuser);
    }
    let namespace = request.namespace();
    let mut gaps = Vec::new();
    if index
        .completeness(&kinds::CLUSTER_ROLE_BINDING, "")
        .is_none()
    {
        gaps.push(Gap::ClusterRoleBindings);
    }
    if !namespace.is_empty()
        && index
            .completeness(&kinds::ROLE_BINDING, namespace)
            .is_none()
    {
        gaps.push(Gap::RoleBindings(namespace.into()));
    }
    if user.is_in("system:nodes") {
        gaps.push(Gap::NodeAuthorizer);
    }
    for binding in subjects::bindings_of(index, user, namespace, Some(request)) {
        let name = binding.role();
        match name.presence(index) {
            Presence::Present(role) => {
                if let Some(rule) = role.at("rules").items().find(|rule| request.fits(*rule)) {
                    return Decision::Allowed(Grant::Rule {
                        binding,
                        role,
                        rule,
                    });
                }
            }
            Presence::Absent(_) => {}
            Presence::NotCollected => gaps.push(Gap::Role(name)),
        }
    }
    if !user.name().starts_with("system:") && !index.has_collected(&GROUP) {
        gaps.extend(groups_that_may(index, request).map(|name| Gap::Group(name.into())));
    }
    gaps.sort();
    gaps.dedup();
    if gaps.is_empty() {
        Decision::Denied
    } else {
        Decision::Unknown(gaps)
    }
}

/// The groups of people whose role allows a request, or was not collected.
fn groups_that_may<'a>(index: &'a Index, request: &Request) -> impl Iterator<Item = &'a str> {
    let may = |binding: &Binding<'_>| match binding.role().presence(index) {
        Presence::Present(role) => role.at("rules").items().any(|rule| request.fits(rule)),
        Presence::Absent(_) => false,
        Presence::NotCollected => true,
    };
    let bindings = subjects::bindings_of_people(index, request).into_iter();
    let entries = bindings
        .filter(move |it| may(it))
        .flat_map(|it| it.0.at("subjects").items());
    entries.filter_map(subjects::people_of)
}

/// The user's ClusterRoleBindings, then their RoleBindings in `namespace` unless that is empty.
pub fn bindings_of<'a>(index: &'a Index, user: &User, namespace: &str) -> Vec<Binding<'a>> {
    subjects::bindings_of(index, user, namespace, None)
}

/// Those of [`bindings_of`] whose role provably does not exist.
pub fn dangling_bindings<'a>(index: &'a Index, user: &User, namespace: &str) -> Vec<Binding<'a>> {
    let mut bindings = bindings_of(index, user, namespace);
    bindings.retain(|binding| matches!(binding.role().presence(index), Presence::Absent(_)));
    bindings
}

/// Every binding that was collected, the ClusterRoleBindings first.
pub fn bindings(index: &Index) -> impl Iterator<Item = Binding<'_>> {
    [&kinds::CLUSTER_ROLE_BINDING, &kinds::ROLE_BINDING]
        .into_iter()
        .flat_map(|kind| index.objects(kind))
        .map(Binding)
}

impl<'a> Binding<'a> {
    pub fn object(self) -> &'a Object {
        self.0
    }

    pub fn role(self) -> RoleName {
        let namespaced = self.0.at("roleRef.kind").str() == "Role";
        RoleName {
            namespace: namespaced.then(|| self.0.namespace().into()),
            name: self.0.at("roleRef.name").str().into(),
        }
    }

    /// The entry of `subjects` that takes in the user.
    pub fn subject_for(self, user: &User) -> Option<Node<'a>> {
        self.0.at("subjects").items().find(|subject| {
            let name = subject.get("name").str();
            match subject.get("kind").str() {
                "User" => name == user.name(),
                "Group" => user.is_in(name),
                "ServiceAccount" => {
                    let namespace = match subject.get("namespace").str() {
                        "" => self.0.namespace(),
                        namespace => namespace,
                    };
                    user.service_account() == Some((namespace, name))
                }
                _ => false,
            }
        })
    }
}

impl RoleName {
    pub fn kind(&self) -> &'static Kind {
        match self.namespace {
            Some(_) => &kinds::ROLE,
            None => &kinds::CLUSTER_ROLE,
        }
    }

    pub fn presence<'a>(&self, index: &'a Index) -> Presence<'a> {
        let namespace = self.namespace.as_deref().unwrap_or_default();
        index.presence(self.kind(), namespace, &self.name)
    }
}

impl fmt::Display for RoleName {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.namespace.as_deref() {
            None | Some("") => write!(formatter, "{} {}", self.kind(), self.name),
            Some(namespace) => write!(formatter, "Role {namespace}/{}", self.name),
        }
    }
}

impl fmt::Display for Gap {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::ClusterRoleBindings => formatter.write_str("the full set of ClusterRoleBindings"),
            Self::RoleBindings(namespace) => {
                write!(formatter, "the full set of RoleBindings in {namespace}")
            }
            Self::Role(role) => role.fmt(formatter),
            Self::Group(name) => write!(formatter, "the members of Group {name}"),
            Self::NodeAuthorizer => formatter.write_str("what the node authorizer grants"),
        }
    }
}

#[cfg(test)]
mod tests;
