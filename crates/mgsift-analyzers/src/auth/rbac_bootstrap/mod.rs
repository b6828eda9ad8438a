//! Roles that the API server reports as not found, or that the archive proves missing.
//!
//! [`complaint`] reads each report and says what the archive makes of it. The bootstrap roles
//! share one finding, since one restart restores them all; any other role gets its own.

mod complaint;
mod drafts;

use std::collections::{BTreeMap, BTreeSet};

use mgsift_engine::{
    Analyzer, Area, Cluster, Description, Needs, Release, Risk, Role, Severity, Verdict, kinds,
};
use mgsift_index::Presence;
use mgsift_index::rbac::{self, RoleName};

use super::bootstrap_roles::{Maker, OLDEST};
use super::denial::{self, Matter};
use super::listed_roles::{NOT_FOUND, is_absent};
use complaint::{Complaint, Finding};
use drafts::Drafts;

pub(super) struct RbacBootstrap;

impl Analyzer for RbacBootstrap {
    fn describe(&self) -> Description<'_> {
        Description {
            id: "rbac-bootstrap",
            title: "Bindings refer to roles that the API server cannot find",
            area: Area::AUTH,
            severity: Severity::Error,
            role: Role::Cause,
            layer: None,
            component: None,
            explanation: "kube-apiserver and openshift-apiserver create the bootstrap roles each time they start. While a role is missing, its bindings grant nothing: watches fail, controllers lose their leases, and operators stall. The denials list every dangling binding of the user, so a role that has nothing to do with the request is passed over. A kube-apiserver that has just started lists even roles that exist, for some seconds, until its cache is filled. A default must-gather holds no bootstrap role, so a role counts as deleted only when all roles were collected.",
            remedy: "Restart the API server that creates the role, or apply the role again with `oc auth reconcile -f`.",
            risk: Risk::Disruptive,
            references: vec![
                "https://github.com/kubernetes/kubernetes/blob/master/plugin/pkg/auth/authorizer/rbac/rbac.go",
            ],
        }
    }

    fn needs(&self) -> Needs {
        denial::needs().watch(&NOT_FOUND)
    }

    fn analyze(&self, cluster: &Cluster<'_>) -> Verdict {
        let index = cluster.index();
        if index.completeness(&kinds::CLUSTER_ROLE, "").is_none() {
            cluster.require_watched(&NOT_FOUND)?;
        }
        let mut denials = denial::denials(cluster);
        denials.retain(|denial| denial.matter == Matter::MissingRole);
        let drafts = Drafts {
            cluster,
            denials: &denials,
        };

        let mut deleted = deleted_bootstrap_roles(cluster);
        let mut groups: BTreeMap<Finding, Vec<Complaint<'_>>> = BTreeMap::new();
        for sighting in cluster.sightings(&NOT_FOUND) {
            let Some((finding, complaint)) = Complaint::read(cluster, sighting) else {
                continue;
            };
            if finding == Finding::Deleted {
                let absent = |role: &&RoleName| is_absent(cluster, role);
                deleted.extend(complaint.roles.iter().filter(absent).cloned());
            }
            groups.entry(finding).or_default().push(complaint);
        }
        if !deleted.is_empty() {
            groups.entry(Finding::Deleted).or_default();
        }
        let found = groups.iter().filter_map(|(finding, group)| match finding {
            Finding::Deleted => Some(drafts.deleted(&deleted, group)),
            Finding::Unloaded => drafts.unloaded(group),
            Finding::Unverified => drafts.unverified(group),
            Finding::Recreated => drafts.recreated(group),
            Finding::Custom(roles) => drafts.custom(roles, group),
        });
        Ok(found.collect())
    }
}

/// Those that a binding refers to or that the release has, and that provably do not exist.
fn deleted_bootstrap_roles(cluster: &Cluster<'_>) -> BTreeSet<RoleName> {
    let index = cluster.index();
    // Half-way through an update, only the older release's roles are certain.
    let target = cluster
        .update()
        .and_then(|update| Release::parse(&update.target)?.kubernetes_minor());
    let minor = cluster.kubernetes_minor().into_iter().chain(target).min();
    let expected = Maker::ALL
        .into_iter()
        .map(|maker| maker.roles(minor.unwrap_or(OLDEST)))
        // With most of them gone, this is plain Kubernetes, an early install or an excerpt.
        .filter(|roles| {
            let present = roles
                .clone()
                .filter(|role| matches!(role.presence(index), Presence::Present(_)));
            present.count() * 2 > roles.clone().count()
        })
        .flatten();
    // Updates and feature gates leave behind the bindings of controllers that no longer run.
    let bound = rbac::bindings(index)
        .map(|binding| binding.role())
        .filter(|role| Maker::of(role).is_some())
        .filter(|role| {
            !role.name.contains(":controller:")
                || Maker::Kubernetes
                    .roles(minor.unwrap_or(OLDEST))
                    .any(|known| known == *role)
        });
    expected
        .chain(bound)
        .filter(|role| is_absent(cluster, role))
        .collect()
}
