//! Links symptoms to causes, and ranks the result.
//!
//! [`proposals`] offers every link that the [`walk`] over the cluster's edges or the findings' own
//! topics support. The strongest are accepted first. [`order`] ranks the trees that result, and
//! [`chain`] lays each out object by object. [`trace`] goes the other way, from an object to its cause.

mod chain;
mod faults;
mod links;
mod mentions;
mod order;
mod proposals;
mod reason;
mod repeats;
mod trace;
mod trail;
mod trigger;
mod walk;

use mgsift_diagnosis::{Cause, Finding, FindingId, Severity, Trace};

use self::links::Links;
use self::trace::Tracer;
use self::walk::Walker;
use crate::citation::Resolver;
use crate::findings::Candidate;
use crate::{Cluster, ObjectId};

pub(crate) fn rank(
    cluster: &Cluster<'_>,
    resolver: &Resolver<'_>,
    mut candidates: Vec<Candidate>,
    asked: &[ObjectId],
) -> (Vec<Finding>, Vec<Trace>) {
    let mut walker = Walker::new(cluster);
    let mut proposals = repeats::link(&mut candidates);
    proposals.extend(proposals::propose(cluster, &mut walker, &candidates));
    let links = Links::accept(candidates.len(), proposals);
    share_severity(&mut candidates, &links);
    let order = order::rank(cluster, &candidates, &links);
    let mut trees: Vec<Vec<usize>> = vec![Vec::new(); candidates.len()];
    for (rank, &position) in order.iter().enumerate() {
        candidates[position].finding.id = FindingId(rank + 1);
        trees[links.root(position)].push(position);
    }
    for (position, tree) in trees.iter().enumerate() {
        let explained_by = links.of(position).map(|link| Cause {
            finding: candidates[link.cause].finding.id,
            reason: link.reason.worded(&link.through),
        });
        if explained_by.is_none() && candidates[position].finding.is_active() {
            let steps = chain::lay_out(cluster, resolver, &candidates, &links, tree);
            let trail_end = trail::end(cluster, &mut walker, &candidates[position]);
            let root = &mut candidates[position].finding;
            (root.chain, root.trail_end) = (steps, trail_end);
        }
        candidates[position].finding.explained_by = explained_by;
    }
    trigger::attach(cluster, resolver, &mut candidates, &trees);
    let tracer = Tracer::new(cluster, resolver, &candidates, &links);
    let mut traces: Vec<Trace> = asked.iter().map(|id| tracer.trace(id)).collect();
    for trace in &mut traces {
        trace.changes = crate::changes::along(cluster, resolver, trace);
    }
    let mut findings: Vec<Finding> = candidates.into_iter().map(|it| it.finding).collect();
    findings.sort_by_key(|finding| finding.id);
    (findings, traces)
}

/// A cause is as grave as what it explains, and what planned work explains is no fault.
fn share_severity(candidates: &mut [Candidate], links: &Links<'_>) {
    for position in 0..candidates.len() {
        if links
            .lineage(position)
            .any(|above| candidates[above].planned)
        {
            candidates[position].finding.severity = Severity::Info;
        }
        let severity = candidates[position].finding.severity;
        for above in links.lineage(position).skip(1) {
            let cause = &mut candidates[above].finding;
            cause.severity = cause.severity.max(severity);
        }
    }
}
