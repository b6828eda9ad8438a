//! Visits what one object needs, and keeps the ways that lead to a fault.

use std::collections::{HashMap, HashSet, VecDeque};

use mgsift_cluster::{Edge, Model, ObjectId, is_one_off, pods};
use mgsift_diagnosis::{ObjectHealth, ObjectName, Relation};
use mgsift_index::{Reach, kinds};

use super::Tracer;
use super::state::State;
use crate::components;
use crate::link::walk::carries_failure;

/// Of one object's dependencies. Those at fault come first.
const MOST_EDGES: usize = 300;
/// No object is opened once there are this many stops.
const MOST_STOPS: usize = 3000;

pub(super) struct Tour<'a> {
    /// Every stop comes after its parent.
    pub(super) stops: Vec<Stop<'a>>,
    pub(super) left_out: usize,
}

pub(super) struct Stop<'a> {
    pub(super) id: ObjectId,
    pub(super) state: State,
    pub(super) parent: Option<usize>,
    /// `None` for the first, and for one that only a link between findings leads to.
    pub(super) edge: Option<Edge<'a>>,
    pub(super) depth: usize,
    pub(super) is_at_fault: bool,
    /// Whether it is at fault, and so is every stop between it and the first.
    pub(super) is_on_trail: bool,
    pub(super) is_repeat: bool,
}

struct Guide<'t, 'c, 'a> {
    tracer: &'t Tracer<'c, 'a>,
    tour: Tour<'a>,
    seen: HashMap<ObjectId, usize>,
    /// Stops to open. Those at fault go first, so that no healthy crowd uses up its room.
    faulty: VecDeque<usize>,
    others: VecDeque<usize>,
    /// Where the findings of a stop point, for when no edge leads there.
    leads: VecDeque<(usize, ObjectId)>,
}

impl<'a> Tour<'a> {
    pub(super) fn new(tracer: &Tracer<'_, 'a>, start: &ObjectId) -> Self {
        let mut guide = Guide {
            tracer,
            tour: Self {
                stops: Vec::new(),
                left_out: 0,
            },
            seen: HashMap::new(),
            faulty: VecDeque::new(),
            others: VecDeque::new(),
            leads: VecDeque::new(),
        };
        let first = guide.stop(start.clone(), None, None);
        guide.add(first);
        loop {
            if let Some(position) = guide.faulty.pop_front() {
                guide.open(position);
            } else if let Some((parent, id)) = guide.leads.pop_front() {
                guide.follow(parent, id);
            } else if let Some(position) = guide.others.pop_front() {
                guide.open(position);
            } else {
                return guide.tour.folded();
            }
        }
    }

    /// Keeps the ways to what is at fault, and the direct dependencies of each stop on them.
    fn folded(self) -> Self {
        let mut is_open = vec![false; self.stops.len()];
        for (position, stop) in self.stops.iter().enumerate().rev() {
            is_open[position] |= stop.is_at_fault || stop.parent.is_none();
            if let Some(parent) = stop.parent {
                is_open[parent] |= is_open[position];
            }
        }
        let mut places = vec![0; self.stops.len()];
        let mut stops = Vec::new();
        for (position, stop) in self.stops.into_iter().enumerate() {
            if stop.parent.is_none_or(|parent| is_open[parent]) {
                places[position] = stops.len();
                let parent = stop.parent.map(|parent| places[parent]);
                stops.push(Stop { parent, ..stop });
            }
        }
        Self { stops, ..self }
    }
}

impl<'a> Guide<'_, '_, 'a> {
    fn open(&mut self, position: usize) {
        let id = self.tour.stops[position].id.clone();
        let mut edges = self.edges(&id);
        let mut targets = HashSet::new();
        edges.sort_by_key(|edge| edge.is_optional);
        edges.retain(|edge| edge.to != id && targets.insert(edge.to.clone()));
        if self.tour.stops.len() >= MOST_STOPS {
            self.tour.left_out += edges.len();
            return;
        }
        let mut next: Vec<Stop<'a>> = (edges.into_iter())
            .map(|edge| self.stop(edge.to.clone(), Some(position), Some(edge)))
            .filter(|stop| !stop.is_repeat || self.is_worth_repeating(stop, &id))
            .collect();
        next.sort_by_key(|stop| !stop.is_at_fault);
        self.tour.left_out += next.len().saturating_sub(MOST_EDGES);
        for stop in next.into_iter().take(MOST_EDGES) {
            self.add(stop);
        }
        let lead = self.lead(&id);
        self.leads.extend(lead.map(|lead| (position, lead)));
    }

    /// Its own edges, and the calls that its findings tell of.
    fn edges(&self, id: &ObjectId) -> Vec<Edge<'a>> {
        let (model, links) = (self.tracer.cluster.model(), self.tracer.links);
        let mut edges = (model.find(id)).map_or_else(Vec::new, |it| model.dependencies(it));
        // A cluster operator also lists whole kinds that it only watches.
        edges.retain(|edge| edge.relation != Relation::Owns || !edge.is_optional);
        // A Service's own health tells what its slices hold.
        edges.retain(|edge| !edge.to.is(&kinds::ENDPOINT_SLICE));
        edges.retain(|edge| model.find(&edge.to).is_some() || is_surely_a_name(edge));
        if id.is(&kinds::CLUSTER_OPERATOR) {
            edges.splice(..0, operands(model, &edges));
        }
        let own = self.tracer.findings_of(id).iter();
        let first_edges = own.filter_map(|&it| links.of(it)?.path.first());
        let calls = first_edges.filter(|edge| edge.relation == Relation::Calls);
        for call in calls {
            if !edges.iter().any(|edge| edge.to == call.to) {
                edges.push(call.clone());
            }
        }
        edges
    }

    /// The nearest other object that the report blames for this one.
    fn lead(&self, id: &ObjectId) -> Option<ObjectId> {
        let (tracer, model) = (self.tracer, self.tracer.cluster.model());
        let workload = model.workload_of(id);
        let name = Some(ObjectName::from(&workload));
        let starts_here = |position: usize| {
            let chain = &tracer.candidates[tracer.links.root(position)].finding.chain;
            chain.first().is_some_and(|step| step.object == name)
        };
        let findings = tracer
            .findings_of(id)
            .iter()
            .filter(|&&it| !starts_here(it));
        let blamed = findings.flat_map(|&it| tracer.links.lineage(it));
        let mut objects = blamed.filter_map(|it| tracer.main_objects[it]);
        let other = objects.find(|other| model.workload_of(other) != workload)?;
        Some(model.workload_of(other))
    }

    fn follow(&mut self, parent: usize, id: ObjectId) {
        if !self.seen.contains_key(&id) {
            let stop = self.stop(id, Some(parent), None);
            self.add(stop);
        }
    }

    /// A workload and its pods need the same things, which is worth saying once.
    fn is_worth_repeating(&self, stop: &Stop<'a>, dependant: &ObjectId) -> bool {
        let (model, stops) = (self.tracer.cluster.model(), &self.tour.stops);
        let earlier = stops[self.seen[&stop.id]].parent;
        let workload = model.workload_of(dependant);
        stop.is_at_fault && earlier.is_none_or(|it| model.workload_of(&stops[it].id) != workload)
    }

    fn stop(&self, id: ObjectId, parent: Option<usize>, edge: Option<Edge<'a>>) -> Stop<'a> {
        let (tracer, model) = (self.tracer, self.tracer.cluster.model());
        let earlier = self.seen.get(&id).map(|&it| &self.tour.stops[it]);
        let state = earlier.map_or_else(|| State::of(model, &id), |it| it.state.clone());
        let above = parent.map(|it| &self.tour.stops[it]);
        let is_excused = edge.as_ref().is_some_and(|edge| edge.is_optional)
            && state.health == ObjectHealth::Absent;
        // A roll-out, or a pod that ended long ago, harms nothing that is well.
        let is_passing = state.health == ObjectHealth::Progressing
            || (model.find(&id)).is_some_and(|it| is_one_off(it) || pods::is_finished(it));
        let does_harm = state.is_troubled
            && !is_excused
            && (!is_passing || above.is_none_or(|it| it.is_at_fault));
        let is_lead = above.is_some() && edge.is_none();
        let mut own_pods = model.pods_of(&id);
        let is_at_fault = does_harm
            || is_lead
            || tracer.has_grave_finding(&id)
            || own_pods.any(|pod| tracer.has_grave_finding(&pod.into()));
        // A refusal names who refused, so a failing gate alone is not to blame.
        let is_mere_gate = (edge.as_ref()).is_some_and(|it| it.relation == Relation::IsAdmittedBy);
        Stop {
            is_repeat: earlier.is_some(),
            depth: above.map_or(0, |it| it.depth + 1),
            is_on_trail: above.is_none_or(|it| it.is_on_trail && is_at_fault && !is_mere_gate),
            is_at_fault,
            id,
            state,
            parent,
            edge,
        }
    }

    fn add(&mut self, stop: Stop<'a>) {
        let position = self.tour.stops.len();
        if !stop.is_repeat {
            self.seen.insert(stop.id.clone(), position);
            if stop.is_on_trail || stop.is_at_fault {
                self.faulty.push_back(position);
            } else if stop.edge.as_ref().is_some_and(carries_failure) {
                self.others.push_back(position);
            }
        }
        self.tour.stops.push(stop);
    }
}

/// A custom resource's `clientSecret` may hold the secret itself, and a resource without a
/// namespace does not say in which one to look.
fn is_surely_a_name(edge: &Edge<'_>) -> bool {
    let path = (edge.field).and_then(|field| field.path_from(edge.from.root()));
    let may_be_secret = edge.is_optional
        && edge.to.is(&kinds::SECRET)
        && !path.is_some_and(|it| ["name", "Name", "Ref"].iter().any(|end| it.ends_with(end)));
    let is_homeless =
        edge.to.namespace.is_empty() && edge.to.kind.reach() == Some(Reach::Namespace);
    !may_be_secret && !is_homeless
}

/// A cluster operator names its namespaces, and means what runs there.
fn operands<'a>(model: &Model<'a>, related: &[Edge<'a>]) -> Vec<Edge<'a>> {
    let is_home = |edge: &&Edge<'a>| {
        edge.to.is(&kinds::NAMESPACE)
            && components::operator_of(&edge.to.name).is_some_and(|it| it.name == edge.from.name())
    };
    let mut edges = Vec::new();
    for home in related.iter().filter(is_home) {
        edges.extend(model.runners(&home.to.name).into_iter().map(|runner| Edge {
            to: runner.into(),
            ..home.clone()
        }));
    }
    edges
}
