//! The roles that a denial lists as not found.
//!
//! The API server lists the role of every dangling binding of the user, whether or not it has
//! anything to do with the request.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use mgsift_engine::{Cluster, Node, Watch};
use mgsift_index::Presence;
use mgsift_index::rbac::{self, Request, RoleName, Target, User};
use regex::Regex;

use super::bootstrap_roles;

/// The plural, `clusterroles.rbac…`, is the ordinary answer to fetching a role, except in the list of
/// errors that old releases append to a refused grant.
pub(super) static NOT_FOUND: LazyLock<Watch> = LazyLock::new(|| {
    let one = r#"(?:cluster)?role\.rbac\.authorization\.k8s\.io "[^"\s]+" not found"#;
    let old = one.replace("role", "roles");
    Watch::new(&format!(
        r"{one}(?:, {one})*|ruleResolutionErrors=\[{old}(?:,? {old})*"
    ))
});

static ONE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(
        r#"(?-u)(cluster)?roles?\.rbac\.authorization\.k8s\.io \\*"([!#-\[\]-~]+)\\*" not found"#,
    )
    .expect("a valid regex")
});

/// Nobody deletes this many of `cluster-admin` and the roles that every user has.
const COMMON_ROLES_AT_ONCE: usize = 3;

/// `namespace` is that of the request, and so of any Role.
pub(super) fn parse(text: &str, namespace: &str) -> BTreeSet<RoleName> {
    ONE.captures_iter(text)
        .map(|found| RoleName {
            namespace: found.get(1).is_none().then(|| namespace.into()),
            name: found[2].into(),
        })
        .collect()
}

/// Whether the list is that of an API server which has no roles in its cache yet.
pub(super) fn suggest_empty_cache(roles: &BTreeSet<RoleName>) -> bool {
    let common = roles.iter().filter(|role| {
        role.name == "cluster-admin" || bootstrap_roles::common_grants(role).is_some()
    });
    common.count() >= COMMON_ROLES_AT_ONCE
}

/// Whether the lack of these roles could be why the request was denied.
pub(super) fn could_explain(
    cluster: &Cluster<'_>,
    roles: &BTreeSet<RoleName>,
    user: &User,
    request: &Request,
) -> bool {
    let wanted = match &request.target {
        Target::Resource(target) => &target.resource,
        Target::Url(_) => "/",
    };
    let could_grant = |role: &RoleName| match bootstrap_roles::common_grants(role) {
        Some(grants) => grants.contains(&wanted),
        None => !is_bound_to_everyone(cluster, role, user, request.namespace()),
    };
    suggest_empty_cache(roles) || roles.iter().any(could_grant)
}

/// A component gets the rights that it works with by name, not as one of all users.
fn is_bound_to_everyone(
    cluster: &Cluster<'_>,
    role: &RoleName,
    user: &User,
    namespace: &str,
) -> bool {
    let is_everyone = |subject: Node<'_>| {
        matches!(
            subject.get("name").str(),
            "system:authenticated" | "system:authenticated:oauth" | "system:serviceaccounts"
        )
    };
    let mut subjects = rbac::bindings_of(cluster.index(), user, namespace)
        .into_iter()
        .filter(|binding| binding.role() == *role)
        .filter_map(|binding| binding.subject_for(user))
        .peekable();
    subjects.peek().is_some() && subjects.all(is_everyone)
}

pub(super) fn is_absent(cluster: &Cluster<'_>, role: &RoleName) -> bool {
    matches!(role.presence(cluster.index()), Presence::Absent(_))
}
