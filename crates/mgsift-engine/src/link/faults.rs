//! Which findings break each topic, wholly or in part.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use mgsift_cluster::ObjectId;
use mgsift_cluster::nodes;
use mgsift_index::kinds;

use super::reason::Extent;
use crate::findings::Candidate;
use crate::{Cluster, Facility, Topic, components};

/// Each list has positions among the candidates, the likeliest cause first.
#[derive(Default)]
pub(super) struct Faults<'a> {
    by_topic: HashMap<Topic, Vec<(usize, Extent)>>,
    by_log: HashMap<&'a str, Vec<(usize, Extent)>>,
}

impl<'a> Faults<'a> {
    pub(super) fn new(cluster: &Cluster<'_>, candidates: &'a [Candidate]) -> Self {
        let mut likeliest: Vec<(usize, &Candidate)> = candidates.iter().enumerate().collect();
        likeliest.sort_by_key(|(_, candidate)| {
            let finding = &candidate.finding;
            (
                finding.state,
                Reverse(finding.severity),
                candidate.layer,
                candidate.role,
            )
        });
        let mut faults = Self::default();
        for (position, candidate) in likeliest {
            for (topic, extent) in extents(cluster, candidate) {
                faults
                    .by_topic
                    .entry(topic)
                    .or_default()
                    .push((position, extent));
            }
            for log in &candidate.logs {
                faults
                    .by_log
                    .entry(log)
                    .or_default()
                    .push((position, Extent::Whole));
            }
        }
        faults
    }

    pub(super) fn topics(&self) -> impl Iterator<Item = &Topic> {
        let is_broken = |faults: &[(usize, Extent)]| faults.iter().any(|it| it.1 != Extent::Logs);
        let broken = self
            .by_topic
            .iter()
            .filter(move |(_, faults)| is_broken(faults));
        broken.map(|(topic, _)| topic)
    }

    pub(super) fn of(&self, topic: &Topic) -> &[(usize, Extent)] {
        self.by_topic.get(topic).map_or(&[], Vec::as_slice)
    }

    pub(super) fn in_log(&self, log: &str) -> &[(usize, Extent)] {
        self.by_log.get(log).map_or(&[], Vec::as_slice)
    }
}

/// How much of each topic a finding breaks.
fn extents(cluster: &Cluster<'_>, candidate: &Candidate) -> BTreeMap<Topic, Extent> {
    let broken = candidate
        .breaks
        .iter()
        .flat_map(|topic| consequences(cluster, topic));
    let speakers = candidate
        .concerns
        .iter()
        .filter(|_| !candidate.logs.is_empty());
    let logging = speakers
        .clone()
        .filter(|it| it.as_object(&kinds::POD).is_some());
    let logging = logging.map(|pod| (pod.clone(), Extent::Logs));
    let heard = speakers
        .filter_map(operator_of)
        .map(|(operator, _)| (operator, Extent::Voice));
    let mut extents = BTreeMap::new();
    for (topic, extent) in broken.chain(logging).chain(heard) {
        let known = extents.entry(topic).or_insert(extent);
        *known = extent.min(*known);
    }
    extents
}

/// A broken topic, and what it is a part of.
fn consequences(cluster: &Cluster<'_>, topic: &Topic) -> Vec<(Topic, Extent)> {
    let mut all = vec![
        (topic.clone(), Extent::Whole),
        (cluster.workload_of(topic), Extent::Part),
    ];
    all.extend(operator_of(topic));
    if let Some((_, name)) = topic.as_object(&kinds::API_SERVICE) {
        let group = name
            .split_once('.')
            .map(|(_, group)| Topic::ApiGroup(group.into()));
        let served = group.into_iter().chain([Facility::Discovery.into()]);
        all.extend(served.map(|it| (it, Extent::Whole)));
    }
    let machine = cluster
        .find(topic)
        .filter(|it| *it.kind() == kinds::MACHINE);
    if machine.is_some_and(|it| it.at("status.nodeRef").is_null()) {
        all.push((Facility::Capacity.into(), Extent::Whole));
    }
    if topic.as_object(&kinds::NODE).is_some() {
        all.push((Facility::AllNodes.into(), Extent::Whole));
        let may_be_master = cluster
            .find(topic)
            .is_none_or(|node| nodes::is_master(node) || !nodes::is_worker(node));
        all.extend(may_be_master.then(|| (Facility::AllMasters.into(), Extent::Whole)));
    }
    all
}

fn operator_of(topic: &Topic) -> Option<(Topic, Extent)> {
    match topic {
        Topic::Object(ObjectId { kind, .. }) if *kind == kinds::MACHINE_CONFIG_POOL => {
            Some((Topic::operator("machine-config"), Extent::Part))
        }
        // An add-on's catalog or install failing does not degrade the operator beside it.
        Topic::Object(ObjectId {
            kind, namespace, ..
        }) if kind.group() != "operators.coreos.com" => {
            let operator = components::operator_of(namespace)?;
            let extent = if operator.only_manages_from(namespace) {
                Extent::Manager
            } else {
                Extent::Part
            };
            Some((Topic::operator(operator.name), extent))
        }
        Topic::NodeNetwork(_) => Some((Topic::operator("network"), Extent::Part)),
        _ => None,
    }
}
