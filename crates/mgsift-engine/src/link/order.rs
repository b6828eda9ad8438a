//! Puts the most probable root cause first.

use std::cmp::Reverse;

use mgsift_diagnosis::Severity;
use mgsift_index::kinds;

use super::links::Links;
use super::reason::Reason;
use crate::findings::Candidate;
use crate::{Cluster, Detail, Role, Topic};

/// What a root accounts for, itself included.
#[derive(Clone, Copy, Default)]
struct Reach {
    findings: usize,
    /// Whether an operator, a node or the update is among what fails.
    platform: bool,
    /// Whether anything but a user's own objects is.
    beyond_users: bool,
}

/// The positions of the candidates, in the order of the report.
pub(super) fn rank(
    cluster: &Cluster<'_>,
    candidates: &[Candidate],
    links: &Links<'_>,
) -> Vec<usize> {
    let mut reach = vec![Reach::default(); candidates.len()];
    for (position, candidate) in candidates.iter().enumerate() {
        let reach = &mut reach[links.root(position)];
        let is_news = match links.of(position).map(|link| link.reason) {
            Some(Reason::Repeated) => false,
            _ => candidate.detail != Detail::Restates || candidate.role == Role::SafetyNet,
        };
        reach.findings += usize::from(is_news);
        reach.platform |= candidate.breaks.iter().any(is_platform_wide);
        reach.beyond_users |= candidate.concerns.is_empty()
            || !candidate
                .concerns
                .iter()
                .chain(&candidate.breaks)
                .all(|topic| is_a_users(cluster, topic));
    }
    let mut order: Vec<usize> = (0..candidates.len()).collect();
    order.sort_by_cached_key(|&position| {
        let root = links.root(position);
        let (cause, finding) = (&candidates[root], &candidates[position].finding);
        let likelihood = (
            Reverse(cause.finding.severity),
            Reverse(reach[root].platform),
            Reverse(reach[root].beyond_users),
            // With no operator to go by, as in a pasted log, what is said matters more than where.
            !reach[root].platform && cause.role > Role::Cause,
            cause.layer,
            Reverse(reach[root].findings),
            cause.role,
            (cause.finding.since.is_none(), cause.finding.since),
            root,
        );
        let depth = links.lineage(position).count();
        (
            finding.state,
            cause.aside,
            cause.finding.severity == Severity::Info,
            depth > 1,
            likelihood,
            depth,
            Reverse(finding.severity),
            candidates[position].layer,
        )
    });
    order
}

/// Custom resources, and namespaces that hold an operator, belong to a product.
fn is_a_users(cluster: &Cluster<'_>, topic: &Topic) -> bool {
    let Some(id) = topic.id() else {
        return false;
    };
    let is_core = id.kind.reach().is_some() && id.kind.group() != "operators.coreos.com";
    is_core && cluster.is_users_namespace(&id.namespace)
}

fn is_platform_wide(topic: &Topic) -> bool {
    [
        &kinds::CLUSTER_OPERATOR,
        &kinds::CLUSTER_VERSION,
        &kinds::NODE,
        &kinds::MACHINE_CONFIG_POOL,
    ]
    .iter()
    .any(|kind| topic.as_object(kind).is_some())
}
