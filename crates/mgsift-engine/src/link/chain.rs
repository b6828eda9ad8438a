//! Lays a root cause and its symptoms out as a tree of objects.

use std::collections::{HashMap, HashSet};

use mgsift_cluster::{Edge, ObjectId, pods};
use mgsift_diagnosis::{Dependency, Evidence, Relation, Severity, Step};
use mgsift_index::kinds;

use super::links::{Link, Links};
use super::reason::Reason;
use super::walk::carries_failure;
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
        suspects: HashMap::new(),
    };
    // A rule speaks of the pod that complains, and the model of what that pod lacks.
    let is_restatement = |position: &&usize| {
        candidates[**position].detail == Detail::Restates
            && candidates[**position].role == Role::Cause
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
                // Of two objects that report one fault, neither follows from the other.
                if link.reason == Reason::Repeated {
                    parent = chain.parent(parent).unwrap_or(parent);
                }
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
        let repeats_it = |link: &Link<'_>| {
            placed[&link.cause] == step
                && candidate.detail == Detail::Restates
                && (link.reason == Reason::Repeated || candidate.role == Role::Cause)
        };
        if links.of(position).is_some_and(repeats_it) {
            chain.steps[step].repeats.push(candidate.finding.id);
        }
        if candidate.finding.severity > Severity::Info {
            chain.add_victims(step, candidate);
        }
    }
    if candidates[tree[0]].finding.severity > Severity::Info {
        chain.add_guests(candidates);
        chain.add_fronts();
    }
    chain.rehang_by_needs();
    depth_first(chain.steps)
}

/// The field that makes an edge.
pub(super) fn cite(resolver: &Resolver<'_>, edge: &Edge<'_>) -> Option<Evidence> {
    let label = format!("{} {} {}", edge.from, edge.relation, edge.to);
    resolver.resolve(&Citation::field(edge.field?, label))
}

/// The object that its subject names, or else the first that it concerns.
pub(super) fn main_object(candidate: &Candidate) -> Option<&ObjectId> {
    let subject = &candidate.finding.subject;
    let mut all = (candidate.concerns.iter().chain(&candidate.breaks)).filter_map(Topic::id);
    let named = all.find(|id| subject.ends_with(&id.name) && *subject == id.to_string());
    named.or_else(|| candidate.concerns.iter().find_map(Topic::id))
}

struct Chain<'c, 'a> {
    cluster: &'c Cluster<'a>,
    resolver: &'c Resolver<'c>,
    steps: Vec<Step>,
    /// The object of each step.
    ids: Vec<Option<ObjectId>>,
    step_of: HashMap<ObjectId, usize>,
    /// What the findings of a step know that it needs.
    suspects: HashMap<usize, Vec<ObjectId>>,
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
            // A call that only a message tells of may also be configured, which can be cited.
            let configured = || self.edge_to(&model.workload_of(id?), self.ids[on].as_ref()?);
            let cited = edge.filter(|edge| edge.field.is_some()).cloned();
            self.dependency(on, cited.or_else(configured).as_ref().or(edge))
        });
        self.steps.push(Step {
            object: workload.as_ref().map(Into::into),
            statement: statement.unwrap_or_default(),
            findings: Vec::new(),
            repeats: Vec::new(),
            dependency,
        });
        let step = self.ids.len();
        self.step_of.extend(workload.clone().map(|id| (id, step)));
        self.ids.push(workload);
        step
    }

    fn dependency(&self, on: usize, edge: Option<&Edge<'a>>) -> Dependency {
        Dependency {
            on,
            relation: edge.map(|edge| edge.relation),
            evidence: edge.and_then(|edge| cite(self.resolver, edge)),
        }
    }

    fn parent(&self, step: usize) -> Option<usize> {
        Some(self.steps[step].dependency.as_ref()?.on)
    }

    /// What an object, or a pod of it, needs.
    fn edges(&self, from: &ObjectId) -> impl Iterator<Item = Edge<'a>> {
        let model = self.cluster.model();
        let sources = (model.find(from).into_iter()).chain(model.pods_of(from).take(PODS_READ));
        sources.flat_map(|source| model.dependencies(source))
    }

    /// The edge by which an object, or a pod of it, needs another or a pod of that.
    fn edge_to(&self, from: &ObjectId, to: &ObjectId) -> Option<Edge<'a>> {
        let model = self.cluster.model();
        self.edges(from)
            .find(|edge| model.workload_of(&edge.to) == *to)
    }

    /// A link goes straight to the most telling finding. Where no edge does too, the step moves down
    /// to an object in between that it needs, as an update does to the operator that it waits on.
    fn rehang_by_needs(&mut self) {
        for step in 1..self.steps.len() {
            let dependency = self.steps[step].dependency.as_ref();
            let loose = dependency
                .filter(|it| it.relation.is_none())
                .map(|it| it.on);
            if let Some(better) = loose.and_then(|parent| self.nearer_need(step, parent)) {
                self.steps[step].dependency = Some(better);
            }
        }
    }

    fn nearer_need(&self, step: usize, parent: usize) -> Option<Dependency> {
        let model = self.cluster.model();
        let step_between = |id: &ObjectId| {
            let other = *self.step_of.get(&model.workload_of(id))?;
            let lineage = std::iter::successors(Some(other), |&it| self.parent(it));
            let top = { lineage }.find(|&it| it == parent || it == step)?;
            (top == parent && other != parent).then_some(other)
        };
        let id = self.ids[step].as_ref()?;
        let mut suspects = self.suspects.get(&step).into_iter().flatten();
        let on = suspects.find_map(step_between).or_else(|| {
            let mut needs = self.edges(id).filter(carries_failure);
            needs.find_map(|edge| step_between(&edge.to))
        })?;
        Some(self.dependency(on, self.edge_to(id, self.ids[on].as_ref()?).as_ref()))
    }

    /// The first finding on an object is the deepest, so it speaks for the step.
    fn tell(&mut self, step: usize, candidate: &Candidate) {
        let suspects = candidate.suspects.iter().filter_map(Topic::id).cloned();
        self.suspects.entry(step).or_default().extend(suspects);
        let step = &mut self.steps[step];
        if step.findings.is_empty() {
            step.statement.clone_from(&candidate.finding.title);
        }
        step.findings.push(candidate.finding.id);
    }

    /// What else a finding breaks, but for what its title names or its own object owns.
    fn add_victims(&mut self, step: usize, candidate: &Candidate) {
        let model = self.cluster.model();
        let broken = candidate.breaks.iter().filter_map(Topic::id);
        let mut victims: Vec<ObjectId> = (broken.take(MOST_VICTIMS))
            .filter(|id| model.find(id).is_some())
            .map(|id| model.workload_of(id))
            .filter(|id| !self.step_of.contains_key(id) && model.trouble(id).is_some())
            .collect();
        if let Some(own) = self.ids[step].as_ref().filter(|_| !victims.is_empty()) {
            let parts = self.edges(own).filter(|it| it.relation == Relation::Owns);
            let parts: HashSet<ObjectId> = parts.map(|edge| edge.to).collect();
            let is_named = |id: &ObjectId| {
                let mut words = candidate.finding.title.split([' ', ',', '/']);
                id.kind == own.kind && words.any(|word| word == id.name)
            };
            victims.retain(|id| !parts.contains(id) && !is_named(id));
        }
        for id in &victims {
            self.place(Some(id), Some(step), None);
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
