//! One message that lists roles as not found, set against the roles that were collected.

use std::collections::BTreeSet;

use mgsift_engine::{Cluster, Sighting};
use mgsift_index::Presence;
use mgsift_index::rbac::{RoleName, User};

use crate::auth::bootstrap_roles::{Maker, READER_ROLE};
use crate::auth::listed_roles::is_absent;
use crate::auth::{denial, listed_roles};

pub(super) struct Complaint<'a> {
    pub(super) sighting: Sighting<'a>,
    pub(super) roles: BTreeSet<RoleName>,
    /// `None` when the start of the message is cut off.
    pub(super) user: Option<User>,
}

/// What a complaint comes to. Those with the most proof are first, and speak for the rest.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Finding {
    /// A bootstrap role provably does not exist.
    Deleted,
    /// The roles were not collected, and are too few to suggest an empty cache.
    Unverified,
    /// The roles exist, and are younger than the complaint.
    Recreated,
    /// The roles existed all along, or are too many to have been deleted.
    Unloaded,
    /// None of the roles is a bootstrap role.
    Custom(BTreeSet<RoleName>),
}

impl<'a> Complaint<'a> {
    /// `None` if the roles have nothing to do with the request, or are `aggregator-ca`'s.
    pub(super) fn read(cluster: &Cluster<'_>, sighting: Sighting<'a>) -> Option<(Finding, Self)> {
        let (before, list) = sighting.text().split_at(sighting.range().start);
        let denied = denial::last_in(before);
        let namespace = denied.as_ref().map_or("", |(_, it)| it.namespace());
        let mut roles = listed_roles::parse(&list[..sighting.range().len()], namespace);
        roles.retain(|role| role.name != READER_ROLE);
        let matters = denied.as_ref().is_none_or(|(user, request)| {
            listed_roles::could_explain(cluster, &roles, user, request)
        });
        let complaint = Self {
            sighting,
            roles,
            user: denied.map(|(user, _)| user),
        };
        (matters && !complaint.roles.is_empty()).then(|| (complaint.finding(cluster), complaint))
    }

    fn finding(&self, cluster: &Cluster<'_>) -> Finding {
        let mut bootstrap = self.roles.iter().filter(|role| Maker::of(role).is_some());
        let all_present = self
            .roles
            .iter()
            .all(|role| matches!(role.presence(cluster.index()), Presence::Present(_)));
        let empty_cache = listed_roles::suggest_empty_cache(&self.roles);
        if bootstrap.clone().next().is_none() {
            Finding::Custom(self.roles.clone())
        } else if bootstrap.any(|role| is_absent(cluster, role)) {
            Finding::Deleted
        } else if all_present && self.predates_a_role(cluster) {
            Finding::Recreated
        } else if all_present || empty_cache {
            Finding::Unloaded
        } else {
            Finding::Unverified
        }
    }

    /// Creation times are rounded down to the second.
    fn predates_a_role(&self, cluster: &Cluster<'_>) -> bool {
        self.roles.iter().any(|role| {
            let Presence::Present(object) = role.presence(cluster.index()) else {
                return false;
            };
            object
                .created_at()
                .zip(self.sighting.last_time())
                .is_some_and(|(created, said)| created.as_second() >= said.as_second())
        })
    }
}
