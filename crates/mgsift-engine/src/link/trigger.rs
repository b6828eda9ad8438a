//! Finds the change that a root cause followed.
//!
//! Nearness in time proves nothing, so only the objects that the finding itself leads to are
//! suspects: those that it is about, cites or names, and those that they refer to.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap, HashSet};

use jiff::{SignedDuration, Timestamp};
use mgsift_audit::Class;
use mgsift_cluster::changes::Change;
use mgsift_cluster::{ObjectId, WORKLOADS};
use mgsift_diagnosis::{Action, Evidence, Relation, Severity, Trigger, whole_quotes};
use mgsift_index::{Object, kinds};

use super::chain::main_object;
use crate::citation::Resolver;
use crate::draft::Blame;
use crate::findings::Candidate;
use crate::{Cluster, Topic, changes};

/// How long before the first symptom a change may have come: to an object that the finding points
/// at, and to one that is merely needed.
const LONGEST_LEAD: SignedDuration = SignedDuration::from_mins(30);
const LONGEST_INDIRECT_LEAD: SignedDuration = SignedDuration::from_mins(10);
/// A symptom's time is cut to the second.
const SLACK: SignedDuration = SignedDuration::from_secs(1);
/// Only so many causes are looked into, the first in rank.
const MOST_CAUSES: usize = 50;
const MOST_SUSPECTS: usize = 60;
const PODS_READ: usize = 2;

/// How a finding leads to an object. The greater says more.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Tie {
    /// The failing object refers to it.
    Needed,
    /// The finding is about it, or cites only its status.
    Fails,
    /// The finding cites its settings, or names it in an error.
    Blamed,
    /// The same, and its labels or annotations count.
    BlamedForMetadata,
}

/// Gives each root cause among `trees` its trigger. Each tree has its root first.
pub(super) fn attach(
    cluster: &Cluster<'_>,
    resolver: &Resolver<'_>,
    candidates: &mut [Candidate],
    trees: &[Vec<usize>],
) {
    let is_loud = |tree: &&Vec<usize>| {
        let root = tree.first().map(|root| &candidates[*root].finding);
        root.is_some_and(|it| it.is_active() && it.severity > Severity::Info)
    };
    let mut trees: Vec<&Vec<usize>> = trees.iter().filter(is_loud).collect();
    trees.sort_by_key(|tree| candidates[tree[0]].finding.id);
    trees.truncate(MOST_CAUSES);
    let evidence = trees
        .iter()
        .flat_map(|it| &candidates[it[0]].finding.evidence);
    let files = objects_by_file(cluster, evidence);
    for tree in trees {
        let onsets = tree.iter().filter_map(|it| candidates[*it].finding.since);
        let root = &candidates[tree[0]];
        let Some(onset) = root
            .finding
            .since
            .or(onsets.clone().min())
            .or(cluster.now())
        else {
            continue;
        };
        let search = Search {
            cluster,
            root,
            onset,
        };
        let change = match &root.blame {
            Blame::Search => search.best(&files),
            Blame::Change(id, time) => {
                let mut changes = cluster.model().changes_of(id).into_iter();
                changes.find(|change| change.time == *time)
            }
            Blame::Nobody => None,
        };
        let trigger = change.and_then(|change| {
            let leads = onsets.map(|onset| onset.duration_since(change.time));
            let lead = leads.filter(|lead| *lead >= -SLACK).min();
            Some(Trigger {
                change: changes::told(resolver, &change)?,
                lead: lead.map(|lead| lead.max(SignedDuration::ZERO)),
            })
        });
        candidates[tree[0]].finding.changed = trigger;
    }
}

type ObjectsByFile<'a> = HashMap<String, Vec<&'a Object>>;

fn objects_by_file<'a, 'e>(
    cluster: &Cluster<'a>,
    evidence: impl Iterator<Item = &'e Evidence>,
) -> ObjectsByFile<'a> {
    let mut files: ObjectsByFile<'a> = evidence.map(|it| (it.file.clone(), Vec::new())).collect();
    if !files.is_empty() {
        for (source, run) in cluster.index().objects_by_source() {
            if let Some(objects) = files.get_mut(&*source.path) {
                objects.extend(run);
            }
        }
    }
    files
}

struct Search<'s, 'a> {
    cluster: &'s Cluster<'a>,
    root: &'s Candidate,
    onset: Timestamp,
}

impl<'a> Search<'_, 'a> {
    /// A decision beats a controller's doing. Then an edit of a blamed setting beats a later one of
    /// the workload, which may be the restart that brought it to light. Then the last wins.
    fn best(&self, files: &ObjectsByFile<'a>) -> Option<Change<'a>> {
        let mut suspects: Vec<_> = self.suspects(files).into_iter().collect();
        suspects.sort_by_key(|(_, tie)| Reverse(*tie));
        let changes = suspects.iter().take(MOST_SUSPECTS).flat_map(|(id, tie)| {
            let changes = self.cluster.model().changes_of(id).into_iter();
            changes.map(move |change| (change, *tie))
        });
        let fitting = changes.filter(|(change, tie)| self.fits(change, *tie));
        let best = fitting.max_by_key(|(change, tie)| {
            let is_setting = *tie >= Tie::Blamed && !WORKLOADS.contains(&&change.object.kind);
            let paths = change.paths();
            let is_restart = matches!(&paths[..], [only] if only.ends_with("/restartedAt"));
            (
                change.actor.kind.is_deliberate(),
                !is_restart,
                is_setting && change.action != Action::Created,
                change.time,
            )
        });
        best.map(|(change, _)| change)
    }

    fn fits(&self, change: &Change<'_>, tie: Tie) -> bool {
        let lead = self.onset.duration_since(change.time);
        let longest = match tie > Tie::Needed && change.actor.kind.is_deliberate() {
            true => LONGEST_LEAD,
            false => LONGEST_INDIRECT_LEAD,
        };
        if lead < -SLACK || lead > longest {
            return false;
        }
        let id = &change.object;
        let is_shared = id.is(&kinds::NODE) || id.is(&kinds::NAMESPACE);
        match change.action {
            // A deletion or an eviction that does not complete is what the fault holds up.
            Action::Deleted | Action::Evicted => {
                self.cluster.model().find(id).is_none() && !id.is(&kinds::POD)
            }
            _ if !change.is_notable() => false,
            Action::Created => !is_shared,
            _ => {
                let paths = change.paths();
                let is_cosmetic =
                    !paths.is_empty() && paths.iter().all(|path| is_label_or_annotation(path));
                // Nodes and namespaces are edited all the time, for reasons of every kind.
                tie == Tie::BlamedForMetadata
                    || (!is_cosmetic && (!is_shared || tie == Tie::Blamed))
            }
        }
    }

    fn suspects(&self, files: &ObjectsByFile<'a>) -> BTreeMap<ObjectId, Tie> {
        let model = self.cluster.model();
        let mut ties: Vec<(ObjectId, Tie)> = Vec::new();
        // A pod that merely logs the fault is no part of it.
        let is_involved = |id: &&ObjectId| {
            self.root.breaks.contains(&(*id).clone().into())
                || self
                    .root
                    .finding
                    .subject
                    .contains(&model.workload_of(id).name)
        };
        let own = main_object(self.root)
            .filter(is_involved)
            .map(|id| model.workload_of(id));
        ties.extend(own.clone().map(|id| (id, Tie::Fails)));
        for evidence in &self.root.finding.evidence {
            let mut objects = files.get(&evidence.file).into_iter().flatten();
            let cited = objects.find(|it| it.file_range().contains(&evidence.bytes.start));
            if let Some(object) = cited.filter(|it| *it.kind() != kinds::EVENT) {
                ties.push((
                    model.workload_of(&(*object).into()),
                    tie_of(object, evidence),
                ));
            }
        }
        let said = self.said();
        ties.extend(self.named(&said, &ties));
        for id in own.iter() {
            ties.extend(self.needed(id, &said));
        }
        // What the fault breaks did not bring it about, as a drain does not bring about the budget
        // that blocks it.
        let is_victim = |id: &ObjectId| {
            let mut below = self.root.finding.chain.iter().skip(1);
            below.any(|step| step.object.as_ref().is_some_and(|it| *it == id.into()))
        };
        ties.retain(|(id, tie)| !is_victim(id) || (*tie >= Tie::Blamed && !id.is(&kinds::NODE)));
        ties.sort();
        ties.into_iter().collect()
    }

    /// The title, and the errors that the finding rests on.
    fn said(&self) -> String {
        let messages = self.root.messages.iter().map(String::as_str);
        let title = whole_quotes(&self.root.finding.title);
        Vec::from_iter(messages.chain([&*title])).join("\n")
    }

    /// The objects whose kind and name the finding says, and the workloads of that name that are gone.
    fn named(&self, said: &str, known: &[(ObjectId, Tie)]) -> Vec<(ObjectId, Tie)> {
        let (model, index) = (self.cluster.model(), self.cluster.index());
        let is_in_name = |it: char| it.is_alphanumeric() || "-_.:".contains(it);
        let words: HashSet<String> = (said.split(|it| !is_in_name(it)))
            .map(|word| word.trim_matches(['.', ':']).to_lowercase())
            .collect();
        let concerned = self.root.concerns.iter().filter_map(Topic::id);
        let homes: HashSet<&str> = (known.iter().map(|(id, _)| id).chain(concerned))
            .map(|id| id.namespace.as_str())
            .chain([""])
            .collect();
        let is_said = |kind: &mgsift_index::Kind| words.contains(&kind.name().to_lowercase());
        let is_meant = |home: &str, name: &str| homes.contains(home) && words.contains(name);
        let held = (index
            .kinds()
            .filter(|kind| is_said(kind) && **kind != kinds::POD))
        .flat_map(|kind| index.objects(kind))
        .filter(|it| is_meant(it.namespace(), it.name()))
        .map(ObjectId::from);
        let writes = index.audit().writes().iter();
        let written = writes
            .filter(|it| it.class <= Class::Lifecycle)
            .filter(|it| (-SLACK..=LONGEST_LEAD).contains(&self.onset.duration_since(it.line.time)))
            .map(|it| it.line.request())
            .filter(|it| is_meant(it.home(), it.name.raw()))
            .map(|it| model.target(&it))
            .filter(|id| {
                is_said(&id.kind) || (WORKLOADS.contains(&&id.kind) && model.find(id).is_none())
            });
        // A title names these to say where, and not why.
        let is_place = |id: &ObjectId| {
            [&kinds::NODE, &kinds::NAMESPACE, &kinds::POD].contains(&&id.kind)
                || (WORKLOADS.contains(&&id.kind) && model.find(id).is_some())
        };
        let named = held.chain(written).filter(|id| !is_place(id));
        named.map(|id| (id, Tie::Blamed)).collect()
    }

    /// What an object and its pods refer to, what admits them if they are refused, the settings of
    /// an operator, and what holds up the deletion of a namespace.
    fn needed(&self, id: &ObjectId, said: &str) -> Vec<(ObjectId, Tie)> {
        let (model, index) = (self.cluster.model(), self.cluster.index());
        let Some(object) = model.find(id) else {
            return Vec::new();
        };
        if id.is(&kinds::NAMESPACE) && object.deleted_at().is_some() {
            let contents = index
                .kinds()
                .flat_map(|kind| index.objects_in(kind, &id.name));
            let held = contents.filter(|it| it.deleted_at().is_some());
            return held.map(|it| (it.into(), Tie::Blamed)).collect();
        }
        let sources = [object]
            .into_iter()
            .chain(model.pods_of(id).take(PODS_READ));
        let edges = sources.flat_map(|it| model.dependencies(it));
        let tie = |relation, to: &ObjectId| match relation {
            Relation::RefersTo => Some(Tie::Needed),
            Relation::IsAdmittedBy if to.is(&kinds::NAMESPACE) => said
                .contains("PodSecurity")
                .then_some(Tie::BlamedForMetadata),
            Relation::IsAdmittedBy => said.contains("forbidden").then_some(Tie::Needed),
            Relation::Owns => {
                let is_setting =
                    to.namespace.is_empty() && to.kind.group().ends_with(".openshift.io");
                (id.is(&kinds::CLUSTER_OPERATOR) && is_setting).then_some(Tie::Needed)
            }
            _ => None,
        };
        edges
            .filter_map(|edge| tie(edge.relation, &edge.to).map(|tie| (edge.to, tie)))
            .collect()
    }
}

/// By the part of the object that is cited.
fn tie_of(object: &Object, evidence: &Evidence) -> Tie {
    let is_in = |key| {
        let part = object.root().get(key);
        let (span, text) = (part.entry_span(), part.source());
        let bytes = text.file_offset(span.start)..text.file_offset(span.end);
        part.exists() && bytes.contains(&evidence.bytes.start)
    };
    match (is_in("status"), is_in("metadata")) {
        (true, _) => Tie::Fails,
        (_, true) => Tie::BlamedForMetadata,
        _ => Tie::Blamed,
    }
}

fn is_label_or_annotation(path: &str) -> bool {
    path.starts_with("metadata.labels") || path.starts_with("metadata.annotations")
}
