//! Lays a root cause and its symptoms out as a tree of objects.

use std::collections::{HashMap, HashSet};

use mgsift_cluster::{Edge, ObjectId, pods};
use mgsift_diagnosis::{Dependency, Evidence, Severity, Step};
use mgsift_index::kinds;

use super::links::Links;
use crate::citation::Resolver;
use crate::findings::Candidate;
use crate::{Citation, Cluster, Detail, Role, Topic};

/// How many of the objects that one finding breaks get a step without a finding of their own.
const MOST_VICTIMS: usize = 200;
/// A workload's replicas all need the same things, so a few tell them.
const PODS_READ: usize = 8;

/// `tree` has the root first, and every cause before its symptoms.
pub(super) fn lay_out<'a>(
    cluster: &Cluster<'a>,
    resolver: &Resolver<'_>,
    candidates: &[Candidate],
    links: &Links<'a>,
    tree: &[usize],
) -> Vec<Step> {
    let mut chain = Chain {
        cluster,
        resolver,
        steps: Vec::new(),
        ids: Vec::new(),
        step_of: HashMap::new(),
    };
    // A rule speaks of the pod that complains, and the model of what that pod lacks.
    let is_restatement = |position: &&usize| {
        candidates[**position].detail == Detail::Restates
            && candidates[**position].role != Role::SafetyNet
            && links.of(**position).is_some_and(|it| it.cause == tree[0])
    };
    let origin = tree.iter().find(is_restatement).unwrap_or(&tree[0]);
    let mut placed: HashMap<usize, usize> = HashMap::new();
    for &position in tree {
        let candidate = &candidates[position];
        let step = match links.of(position) {
            None => chain.place(main_object(&candidates[*origin]), None, None),
            Some(link) => {
                let mut parent = placed[&link.cause];
                if let Some(last) = link.path.last() {
                    parent = chain.place(Some(&last.to), Some(parent), None);
                }
                for edge in link.path.iter().rev() {
                    parent = chain.place(Some(&edge.from.into()), Some(parent), Some(edge));
                }
                chain.place(main_object(candidate), Some(parent), None)
            }
        };
        placed.insert(position, step);
        chain.tell(step, candidate);
        if candidate.finding.severity > Severity::Info {
            chain.add_victims(step, candidate);
        }
    }
    if candidates[tree[0]].finding.severity > Severity::Info {
        chain.add_guests(candidates);
        chain.add_fronts();
    }
    depth_first(chain.steps)
}

/// The field that makes an edge.
pub(super) fn cite(resolver: &Resolver<'_>, edge: &Edge<'_>) -> Option<Evidence> {
    let label = format!("{} {} {}", edge.from, edge.relation, edge.to);
    resolver.resolve(&Citation::field(edge.field?, label))
}

pub(super) fn main_object(candidate: &Candidate) -> Option<&ObjectId> {
    candidate.concerns.iter().find_map(Topic::id)
}

struct Chain<'c, 'a> {
    cluster: &'c Cluster<'a>,
    resolver: &'c Resolver<'c>,
    steps: Vec<Step>,
    /// The object of each step.
    ids: Vec<Option<ObjectId>>,
    step_of: HashMap<ObjectId, usize>,
}

impl<'a> Chain<'_, 'a> {
    /// The step of an object's workload, which is added under `parent` if it is new.
    fn place(
        &mut self,
        id: Option<&ObjectId>,
        parent: Option<usize>,
        edge: Option<&Edge<'a>>,
    ) -> usize {
        let model = self.cluster.model();
        let workload = id.map(|id| model.workload_of(id));
        if let Some(step) = workload.as_ref().and_then(|id| self.step_of.get(id)) {
            return *step;
        }
        let statement = workload.as_ref().map(|id| match model.trouble(id) {
            Some(trouble) => format!("{id} {}", trouble.statement),
            None => id.to_string(),
        });
        let dependency = parent.map(|on| {
            let edge = edge
                .cloned()
                .or_else(|| self.edge_to(id?, self.ids[on].as_ref()?));
            Dependency {
                on,
                relation: edge.as_ref().map(|edge| edge.relation),
                evidence: edge.as_ref().and_then(|it| cite(self.resolver, it)),
            }
        });
        self.steps.push(Step {
            object: workload.as_ref().map(Into::into),
            statement: statement.unwrap_or_default(),
            findings: Vec::new(),
            dependency,
        });
        let step = self.ids.len();
        self.step_of.extend(workload.clone().map(|id| (id, step)));
        self.ids.push(workload);
        step
    }

    /// The edge by which an object, or a pod of it, needs another or a pod of that.
    fn edge_to(&self, from: &ObjectId, to: &ObjectId) -> Option<Edge<'a>> {
        let model = self.cluster.model();
        let sources = model
            .find(from)
            .into_iter()
            .chain(model.pods_of(from).take(PODS_READ));
        let mut edges = sources.flat_map(|source| model.dependencies(source));
        edges.find(|edge| model.workload_of(&edge.to) == *to)
    }

    /// The first finding on an object is the deepest, so it speaks for the step.
    fn tell(&mut self, step: usize, candidate: &Candidate) {
        let step = &mut self.steps[step];
        if step.findings.is_empty() {
            step.statement.clone_from(&candidate.finding.title);
        }
        step.findings.push(candidate.finding.id);
    }

    fn add_victims(&mut self, step: usize, candidate: &Candidate) {
        let model = self.cluster.model();
        for id in candidate
            .breaks
            .iter()
            .filter_map(Topic::id)
            .take(MOST_VICTIMS)
        {
            if model.find(id).is_some() && model.trouble(&model.workload_of(id)).is_some() {
                self.place(Some(id), Some(step), None);
            }
        }
    }

    /// The pods that are down with their node, unless a finding speaks for them.
    fn add_guests(&mut self, candidates: &[Candidate]) {
        let model = self.cluster.model();
        let is_down = |id: &ObjectId| id.is(&kinds::NODE) && model.trouble(id).is_some();
        let hosts: HashMap<String, usize> = (self.step_of.iter().filter(|(id, _)| is_down(id)))
            .map(|(id, step)| (id.name.clone(), *step))
            .collect();
        if hosts.is_empty() {
            return;
        }
        let active = candidates.iter().filter(|it| it.finding.is_active());
        let told: HashSet<ObjectId> = (active.flat_map(|it| &it.breaks).filter_map(Topic::id))
            .map(|id| model.workload_of(id))
            .collect();
        for pod in self.cluster.objects(&kinds::POD) {
            if let Some(&host) = pods::node_name(pod).and_then(|node| hosts.get(node))
                && pods::is_unready(pod)
                && !told.contains(&model.workload_of(&pod.into()))
            {
                self.place(Some(&pod.into()), Some(host), None);
            }
        }
    }

    /// Services and routes have no findings, but their loss is what users notice.
    fn add_fronts(&mut self) {
        let model = self.cluster.model();
        let mut step = 0;
        while let Some(id) = self.ids.get(step).cloned() {
            for edge in id.iter().flat_map(|id| model.fronts(id)) {
                if model.trouble(&edge.from.into()).is_some() {
                    self.place(Some(&edge.from.into()), Some(step), Some(&edge));
                }
            }
            step += 1;
        }
    }
}

fn depth_first(steps: Vec<Step>) -> Vec<Step> {
    let mut children: Vec<Vec<usize>> = vec![Vec::new(); steps.len()];
    for (position, step) in steps.iter().enumerate() {
        if let Some(dependency) = &step.dependency {
            children[dependency.on].push(position);
        }
    }
    let (mut places, mut pending) = (vec![0; steps.len()], vec![0]);
    let mut next = 0;
    while let Some(position) = pending.pop() {
        places[position] = next;
        next += 1;
        pending.extend(children[position].iter().rev());
    }
    let mut moved: Vec<(usize, Step)> = places.iter().copied().zip(steps).collect();
    moved.sort_by_key(|(place, _)| *place);
    let renumber = |(_, mut step): (usize, Step)| {
        if let Some(dependency) = &mut step.dependency {
            dependency.on = places[dependency.on];
        }
        step
    };
    moved.into_iter().map(renumber).collect()
}
