//! Follows edges from what a finding breaks, through objects that are in trouble.

use std::collections::{HashMap, HashSet, VecDeque};
use std::rc::Rc;

use mgsift_cluster::{CallFailure, Edge, ObjectId, pods};
use mgsift_diagnosis::Relation;
use mgsift_index::kinds;

use crate::findings::Candidate;
use crate::{Cluster, Topic};

/// A finding's replicas all lead the same way, so a few are enough to start from.
const MOST_STARTS: usize = 8;
const MOST_PATHS: usize = 200;

/// Remembers what it has read, since the walks of many symptoms meet.
pub(super) struct Walker<'c, 'a> {
    cluster: &'c Cluster<'a>,
    edges: HashMap<ObjectId, Rc<[Edge<'a>]>>,
    troubled: HashMap<ObjectId, bool>,
}

impl<'c, 'a> Walker<'c, 'a> {
    pub(super) fn new(cluster: &'c Cluster<'a>) -> Self {
        Self {
            cluster,
            edges: HashMap::new(),
            troubled: HashMap::new(),
        }
    }

    /// The shortest path to each object whose failure could account for the finding. Every object
    /// on the way is in trouble, and the last may be.
    pub(super) fn paths(&mut self, candidate: &Candidate) -> Vec<Vec<Edge<'a>>> {
        let broken = candidate.breaks.iter().filter_map(Topic::id);
        let mut starts: Vec<&ObjectId> = broken.take(MOST_STARTS).collect();
        let suspects = candidate.suspects.iter().filter_map(Topic::id);
        starts.extend(suspects.filter(|id| id.is(&kinds::SERVICE) && self.is_troubled(id)));
        let mut queue: VecDeque<Vec<Edge<'a>>> = VecDeque::new();
        queue.extend(self.callees(candidate).into_iter().map(|edge| vec![edge]));
        for start in &starts {
            queue.extend(self.edges(start).iter().map(|edge| vec![edge.clone()]));
        }
        let mut seen: HashSet<ObjectId> = starts.into_iter().cloned().collect();
        let mut paths = Vec::new();
        while let Some(path) = queue.pop_front().filter(|_| paths.len() < MOST_PATHS) {
            let Some(last) = path.last().filter(|last| seen.insert(last.to.clone())) else {
                continue;
            };
            // A custom resource's parts may look well while a part of theirs fails.
            let is_part = last.relation == Relation::Owns && last.from.kind().reach().is_none();
            let is_troubled = self.is_troubled(&last.to);
            if is_troubled || is_part {
                let edges = self.edges(&last.to);
                let onward = edges
                    .iter()
                    .filter(|it| is_troubled || it.relation == Relation::Owns);
                queue.extend(onward.map(|it| [&path[..], std::slice::from_ref(it)].concat()));
            }
            paths.push(path);
        }
        paths
    }

    pub(super) fn is_troubled(&mut self, id: &ObjectId) -> bool {
        let model = self.cluster.model();
        let judge = || model.trouble(id).is_some();
        *self.troubled.entry(id.clone()).or_insert_with(judge)
    }

    /// What the finding's messages say that its pods could not reach.
    fn callees(&self, candidate: &Candidate) -> Vec<Edge<'a>> {
        let model = self.cluster.model();
        let concerned = candidate
            .concerns
            .iter()
            .filter_map(|it| self.cluster.find(it));
        let Some(caller) = { concerned }.find(|it| pods::template(it).is_some()) else {
            return Vec::new();
        };
        let own = model.workload_of(&caller.into());
        let messages = candidate.messages.iter();
        let failed = messages.filter(|message| CallFailure::told_by(message).is_some());
        failed
            .flat_map(|message| model.callees_in(message, caller.namespace()))
            .filter(|(callee, _)| model.workload_of(callee) != own)
            .map(|(callee, _)| Edge::call(caller, callee))
            .collect()
    }

    fn edges(&mut self, id: &ObjectId) -> Rc<[Edge<'a>]> {
        let cluster = self.cluster;
        let read = || {
            let model = cluster.model();
            let mut edges = model
                .find(id)
                .map_or_else(Vec::new, |it| model.dependencies(it));
            edges.retain(|edge| carries_failure(edge));
            edges.into()
        };
        Rc::clone(self.edges.entry(id.clone()).or_insert_with(read))
    }
}

/// Whether a failure of the edge's target would show in its source.
pub(super) fn carries_failure(edge: &Edge<'_>) -> bool {
    let from = edge.from.kind();
    match edge.relation {
        // A cluster operator also lists whole kinds that it only watches.
        Relation::Owns => !edge.is_optional,
        Relation::RefersTo | Relation::IsServedBy => true,
        Relation::Selects => *from == kinds::SERVICE,
        Relation::RunsOn => *from == kinds::POD,
        Relation::Calls => pods::has_run(edge.from),
        // A refusal names who refused.
        Relation::IsAdmittedBy => false,
    }
}
