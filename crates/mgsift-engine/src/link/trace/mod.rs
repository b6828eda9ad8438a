//! Answers why one object is as it is, with the edges and the links that the report is made of.

mod state;
mod tour;

use std::collections::{BTreeSet, HashMap};

use mgsift_cluster::ObjectId;
use mgsift_diagnosis::{
    Answer, FindingId, Need, ObjectHealth, ObjectName, Severity, Trace, TraceStep, TrailEnd,
    whole_quotes,
};

use self::tour::{Stop, Tour};
use super::chain::{cite, main_object};
use super::links::Links;
use super::trail;
use crate::citation::Resolver;
use crate::findings::Candidate;
use crate::{Cluster, Topic};

/// The findings once they are linked and ranked. All are known by their position.
pub(super) struct Tracer<'c, 'a> {
    cluster: &'c Cluster<'a>,
    resolver: &'c Resolver<'c>,
    candidates: &'c [Candidate],
    links: &'c Links<'a>,
    /// The active findings that are about each object, or break it, in rank order.
    about: HashMap<&'c ObjectId, Vec<usize>>,
    /// The [`main_object`] of each finding, which takes a search among all that it breaks.
    main_objects: Vec<Option<&'c ObjectId>>,
    /// The findings in whose chain each object stands.
    chained: HashMap<&'c ObjectName, Vec<usize>>,
}

impl<'c, 'a> Tracer<'c, 'a> {
    pub(super) fn new(
        cluster: &'c Cluster<'a>,
        resolver: &'c Resolver<'c>,
        candidates: &'c [Candidate],
        links: &'c Links<'a>,
    ) -> Self {
        let mut active: Vec<usize> = (0..candidates.len()).collect();
        active.retain(|&it| candidates[it].finding.is_active());
        active.sort_by_key(|&it| candidates[it].finding.id);
        let main_objects: Vec<_> = candidates.iter().map(main_object).collect();
        let mut about: HashMap<&ObjectId, Vec<usize>> = HashMap::new();
        for position in active {
            let candidate = &candidates[position];
            let broken = candidate.breaks.iter().filter_map(Topic::id);
            let speaker = candidate.concerns.iter().find_map(Topic::id);
            for id in BTreeSet::from_iter(broken.chain(speaker).chain(main_objects[position])) {
                about.entry(id).or_default().push(position);
            }
        }
        let mut chained: HashMap<&ObjectName, Vec<usize>> = HashMap::new();
        for (position, candidate) in candidates.iter().enumerate() {
            for name in candidate.finding.chain.iter().flat_map(|step| &step.object) {
                chained.entry(name).or_default().push(position);
            }
        }
        Self {
            cluster,
            resolver,
            candidates,
            links,
            about,
            main_objects,
            chained,
        }
    }

    pub(super) fn trace(&self, start: &ObjectId) -> Trace {
        let Tour { stops, left_out } = Tour::new(self, start);
        let own = self.own_causes(&stops);
        let fails = stops[0].state.is_troubled || own.iter().any(|&it| self.is_grave(it));
        let mut causes = own;
        if !causes.iter().any(|&it| self.is_grave(it)) {
            let reached = stops.iter().filter(|it| !fails || it.is_on_trail);
            let findings = reached.flat_map(|it| self.findings_of(&it.id));
            let roots = findings.map(|&it| self.links.root(it));
            causes.extend(roots.filter(|&it| fails || self.is_grave(it)));
        }
        causes.sort_by_key(|&it| self.id(it));
        causes.dedup();

        let first = causes.first().map(|&it| &self.candidates[it].finding);
        let answer = match (stops[0].state.health, first) {
            (ObjectHealth::Absent, _) => Answer::Absent,
            (ObjectHealth::NotCollected, _) => Answer::NotCollected,
            (ObjectHealth::Suspended, None) => Answer::Suspended,
            (ObjectHealth::Progressing, None) => Answer::Progressing,
            (_, Some(cause)) if fails && cause.trail_end.is_none() => Answer::CauseFound,
            _ if fails => Answer::TrailEnds,
            (ObjectHealth::Suspended, _) => Answer::Suspended,
            _ if stops.iter().any(|it| it.is_at_fault) => Answer::DependencyFails,
            (ObjectHealth::Healthy, _) => Answer::Healthy,
            _ => Answer::NoSign,
        };
        let is_open = matches!(
            answer,
            Answer::TrailEnds | Answer::Progressing | Answer::NotCollected
        );
        let trail_end = is_open.then(|| {
            let reported = first.and_then(|cause| cause.trail_end.clone());
            reported.unwrap_or_else(|| self.trail_end(&stops))
        });
        let mut steps: Vec<TraceStep> = stops.iter().map(|it| self.step(it, &stops)).collect();
        for &cause in &causes {
            steps[self.end_of(cause, &stops)]
                .causes
                .push(self.id(cause));
        }
        Trace {
            steps,
            answer,
            causes: causes.into_iter().map(|it| self.id(it)).collect(),
            trail_end,
            changes: Vec::new(),
            left_out,
        }
    }

    /// The causes that the report itself gives for the first stop.
    fn own_causes(&self, stops: &[Stop<'a>]) -> Vec<usize> {
        let (start, model) = (&stops[0], self.cluster.model());
        let mut findings = self.findings_of(&start.id).to_vec();
        for pod in model.pods_of(&start.id) {
            findings.extend(self.findings_of(&pod.into()));
        }
        if findings.is_empty() && start.state.is_troubled {
            findings.extend(self.findings_of(&model.workload_of(&start.id)));
        }
        if start.state.health == ObjectHealth::Absent {
            let needs_it = |id: &ObjectId| {
                let mut edges = model
                    .find(id)
                    .into_iter()
                    .flat_map(|it| model.references(it));
                edges.any(|edge| edge.to == start.id && !edge.is_optional)
            };
            let dependants = self.about.iter().filter(|(id, _)| needs_it(id));
            let names_it = |&&it: &&usize| {
                whole_quotes(&self.candidates[it].finding.title).contains(&start.id.name)
            };
            findings.extend(
                dependants
                    .flat_map(|(_, findings)| findings)
                    .filter(names_it),
            );
        }
        let chained = self.chained.get(&ObjectName::from(&start.id));
        let roots = findings.into_iter().map(|it| self.links.root(it));
        roots
            .chain(chained.into_iter().flatten().copied())
            .collect()
    }

    /// The deepest object that exists, on a way along which everything fails.
    fn trail_end(&self, stops: &[Stop<'a>]) -> TrailEnd {
        let exists = |stop: &&Stop<'a>| self.cluster.model().find(&stop.id).is_some();
        let on_trail = stops.iter().filter(|it| it.is_on_trail).filter(exists);
        let deepest = on_trail.rev().max_by_key(|it| it.depth);
        trail::ending_at(self.cluster, &deepest.unwrap_or(&stops[0]).id)
    }

    /// The stop with the object at which a cause's chain starts, or else the nearest to it.
    fn end_of(&self, cause: usize, stops: &[Stop<'a>]) -> usize {
        let chain = &self.candidates[cause].finding.chain;
        let origin = chain.first().and_then(|step| step.object.as_ref());
        let nearness = |stop: &Stop<'a>| {
            let findings = self.findings_of(&stop.id);
            let workload = self.cluster.model().workload_of(&stop.id);
            (
                origin == Some(&(&workload).into()),
                findings.contains(&cause),
                findings.iter().any(|&it| self.links.root(it) == cause),
                stop.is_at_fault,
            )
        };
        let originals = stops.iter().enumerate().filter(|(_, it)| !it.is_repeat);
        let nearest = originals
            .rev()
            .max_by_key(|(_, stop)| match nearness(stop) {
                (false, false, false, _) => None,
                nearness => Some((nearness, stop.depth)),
            });
        nearest.map_or(0, |(position, _)| position)
    }

    fn step(&self, stop: &Stop<'a>, stops: &[Stop<'a>]) -> TraceStep {
        let edge = stop.edge.as_ref();
        let path = |by: usize| {
            let field = edge?.field?;
            let model = self.cluster.model();
            let holders = [
                Some(edge?.from),
                model.find(&stops[by].id),
                model.find(&stop.id),
            ];
            (holders.into_iter().flatten()).find_map(|holder| field.path_from(holder.root()))
        };
        TraceStep {
            object: (&stop.id).into(),
            health: stop.state.health,
            predicate: stop.state.predicate.clone(),
            is_at_fault: stop.is_at_fault,
            is_repeat: stop.is_repeat,
            findings: (self.findings_of(&stop.id).iter())
                .map(|&it| self.id(it))
                .collect(),
            causes: Vec::new(),
            need: stop.parent.map(|by| Need {
                by,
                relation: edge.map(|edge| edge.relation),
                is_optional: edge.is_some_and(|edge| edge.is_optional),
                field: path(by),
                evidence: edge.and_then(|edge| cite(self.resolver, edge)),
            }),
        }
    }

    fn findings_of(&self, id: &ObjectId) -> &[usize] {
        self.about.get(id).map_or(&[], Vec::as_slice)
    }

    fn is_grave(&self, position: usize) -> bool {
        self.candidates[position].finding.severity > Severity::Info
    }

    fn has_grave_finding(&self, id: &ObjectId) -> bool {
        self.findings_of(id).iter().any(|&it| self.is_grave(it))
    }

    fn id(&self, position: usize) -> FindingId {
        self.candidates[position].finding.id
    }
}
