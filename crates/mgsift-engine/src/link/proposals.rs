//! Every link that two findings' objects, topics, times and roles support.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use mgsift_cluster::{CallFailure, Edge};
use mgsift_diagnosis::Relation;
use mgsift_index::kinds;

use super::faults::Faults;
use super::links::Link;
use super::mentions::{self, Names};
use super::reason::{Pair, Reason};
use super::walk::Walker;
use crate::findings::Candidate;
use crate::{Cluster, Role, Topic, pods};

/// A symptom needs only its best causes, however many findings break the same thing.
const CAUSES_PER_TOPIC: usize = 16;

/// The strongest come first.
pub(super) fn propose<'a>(
    cluster: &Cluster<'a>,
    walker: &mut Walker<'_, 'a>,
    candidates: &[Candidate],
) -> Vec<Link<'a>> {
    let faults = Faults::new(cluster, candidates);
    let names = Names::new(faults.topics());
    let pair = |cause: usize, symptom: usize| Pair {
        cause: &candidates[cause],
        symptom: &candidates[symptom],
    };
    let active = candidates.iter().filter(|it| it.finding.is_active());
    let has_company = active.count() > 1;
    let mut links = Vec::new();
    for (symptom, candidate) in candidates.iter().enumerate() {
        let mut offer = |reason, through: &dyn ToString, path: &[Edge<'a>], causes: &[_]| {
            let fitting = causes.iter().filter(|&&(cause, extent)| {
                cause != symptom && pair(cause, symptom).fits(reason, extent)
            });
            links.extend(fitting.take(CAUSES_PER_TOPIC).map(|&(cause, _)| Link {
                symptom,
                cause,
                reason,
                through: through.to_string(),
                path: path.to_vec(),
            }));
        };
        for (reason, topic) in leads(cluster, candidate, &names) {
            offer(reason, &topic, &[], faults.of(&topic));
        }
        for log in &candidate.logs {
            offer(Reason::Logged, log, &[], faults.in_log(log));
        }
        if has_company && candidate.finding.is_active() {
            for path in walker.paths(candidate) {
                if let Some(end) = lead_of(candidate, &path) {
                    offer(Reason::Reached, &end, &path, faults.of(&end));
                }
            }
        }
    }
    links.sort_by_cached_key(|link| {
        let pair = pair(link.cause, link.symptom);
        (
            match link.path.first() {
                // A workload's own pods say why it fails, before any callee that it is set up with.
                Some(first) if is_mere_setting(first) && pair.symptom.role == Role::SafetyNet => {
                    (Reason::Part, true)
                }
                _ => pair.strength(link.reason),
            },
            link.path.len(),
            Reverse(pair.cause.finding.severity),
            !pair.is_in_time(),
            pair.cause.layer,
            (pair.cause.role, pair.cause.detail),
            link.cause,
            link.symptom,
        )
    });
    links
}

/// Where a path ends, if a fault there could account for the finding.
fn lead_of(candidate: &Candidate, path: &[Edge<'_>]) -> Option<Topic> {
    // Its own pods and their nodes are weighed together, as parts and as hosts.
    let is_own = path.iter().all(|edge| {
        edge.relation == Relation::RunsOn
            || (edge.relation == Relation::Owns
                && edge.to.is(&kinds::POD)
                && pods::template(edge.from).is_some())
    });
    // A fault that names its cause is not moved by what its pod may call, or by what it owns.
    let is_loose = path[0].relation == Relation::Owns || is_mere_setting(&path[0]);
    let end = path.last()?.to.clone().into();
    // Nor is a crash with an error that tells of no call.
    let mut said = candidate.messages.iter();
    let has_own_reason = path[0].relation == Relation::Calls
        && candidate.role == Role::Symptom
        && !candidate.messages.is_empty()
        && !said.any(|it| CallFailure::told_by(it).is_some() || names_a_step(it, path));
    let is_fixed = is_loose && (candidate.role == Role::Cause || has_own_reason);
    (!is_own && !is_fixed).then_some(end)
}

/// Whether only a setting, and no error, says that the call is made.
fn is_mere_setting(edge: &Edge<'_>) -> bool {
    edge.relation == Relation::Calls && edge.is_optional
}

fn names_a_step(message: &str, path: &[Edge<'_>]) -> bool {
    let message = message.to_ascii_lowercase();
    path.iter().any(|edge| message.contains(&edge.to.name))
}

/// The topics whose failure could account for a finding.
fn leads(
    cluster: &Cluster<'_>,
    candidate: &Candidate,
    names: &Names<'_>,
) -> BTreeSet<(Reason, Topic)> {
    let mut leads = BTreeSet::new();
    for topic in &candidate.breaks {
        if topic.id().is_some() {
            leads.extend(
                [Reason::Shared, Reason::Part, Reason::Coincident]
                    .map(|reason| (reason, topic.clone())),
            );
        }
    }
    leads.extend(
        candidate
            .suspects
            .iter()
            .map(|topic| (Reason::Suspected, topic.clone())),
    );
    leads.extend(
        hosts(cluster, candidate)
            .into_iter()
            .map(|topic| (Reason::Hosted, topic)),
    );
    // A message names its own victim too.
    let own = own_topics(cluster, candidate);
    for message in &candidate.messages {
        let named = names
            .found_in(message)
            .into_iter()
            .filter(|topic| !own.contains(topic));
        leads.extend(named.map(|topic| (Reason::Named, topic.clone())));
        leads.extend(
            mentions::implied_by(cluster.index(), message)
                .into_iter()
                .map(|topic| (Reason::Implied, topic)),
        );
    }
    leads
}

fn own_topics(cluster: &Cluster<'_>, candidate: &Candidate) -> BTreeSet<Topic> {
    candidate
        .breaks
        .iter()
        .flat_map(|topic| [topic.clone(), cluster.workload_of(topic)])
        .collect()
}

/// The nodes that could account for all of a finding's unready pods. One dead node does not
/// explain replicas that fail everywhere.
fn hosts(cluster: &Cluster<'_>, candidate: &Candidate) -> Vec<Topic> {
    let pods = candidate
        .breaks
        .iter()
        .flat_map(|topic| match topic.as_object(&kinds::POD) {
            Some(_) => cluster.find(topic).into_iter().collect(),
            None => cluster
                .pods_of(topic)
                .filter(|pod| pods::is_unready(pod))
                .collect::<Vec<_>>(),
        });
    let placed: Vec<(&str, bool)> = pods
        .filter_map(|pod| Some((pods::node_name(pod)?, pods::uses_host_network(pod))))
        .collect();
    let nodes: BTreeSet<&str> = placed.iter().map(|(node, _)| *node).collect();
    let is_well = |name: &&str| {
        let ready = cluster
            .get(&kinds::NODE, "", name)
            .and_then(|node| node.condition("Ready"));
        ready.is_some_and(|ready| ready.is_true())
    };
    if nodes.len() > 1 && nodes.iter().any(is_well) {
        return Vec::new();
    }
    let networks = placed
        .iter()
        .filter(|(_, host_network)| !host_network)
        .map(|(node, _)| Topic::NodeNetwork((*node).into()));
    nodes
        .iter()
        .map(|node| Topic::node(node))
        .chain(networks)
        .collect::<BTreeSet<_>>()
        .into_iter()
        .collect()
}
