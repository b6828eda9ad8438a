//! Counts of what is ready against what is wanted.

use mgsift_document::Node;
use mgsift_index::Object;

use super::sign::{Meaning, Sign};

/// The fields that say how many are wanted, those that say how many are ready, and what they count.
#[rustfmt::skip]
const COUNTS: &[(&[&str], &[&str], &str)] = &[
    (
        &["spec.replicas", "status.desiredReplicas", "status.replicas"],
        &["status.readyReplicas", "status.availableReplicas"],
        "replicas",
    ),
    (&["status.desiredNumberScheduled"], &["status.numberReady"], "pods"),
    (&["status.desiredHealthy"], &["status.currentHealthy"], "required pods"),
    (&["status.expectedMachines"], &["status.currentHealthy"], "machines"),
    (&["status.machineCount"], &["status.readyMachineCount"], "machines"),
    (&["spec.instances"], &["status.readyInstances"], "instances"),
];

pub(super) struct Replicas<'a> {
    pub(super) wanted: u64,
    pub(super) ready: u64,
    /// The field that shows a shortfall best.
    node: Node<'a>,
    noun: &'static str,
}

impl<'a> Replicas<'a> {
    /// `None` unless it gives both counts.
    pub(super) fn stated(object: &'a Object) -> Option<Self> {
        let first = |paths: &[&str]| {
            let mut nodes = paths.iter().map(|path| object.at(path));
            nodes.find_map(|node| Some((node.as_u64()?, node)))
        };
        COUNTS.iter().find_map(|(wanted, ready, noun)| {
            let (ready, node) = first(ready)?;
            let (wanted, _) = first(wanted)?;
            Some(Self {
                wanted,
                ready,
                node,
                noun,
            })
        })
    }

    /// For the kinds that are known to leave out a count of zero.
    pub(super) fn of_workload(workload: &'a Object) -> Option<Self> {
        Self::stated(workload).or_else(|| {
            let node = workload.at("spec.replicas");
            let is_settled = workload.shows("status.readyReplicas");
            Some(Self {
                wanted: node.as_u64().filter(|_| is_settled)?,
                ready: 0,
                node,
                noun: "replicas",
            })
        })
    }

    pub(super) fn shortfall(&self, meaning: Meaning) -> Option<Sign<'a>> {
        let Self {
            wanted,
            ready,
            node,
            noun,
        } = *self;
        (ready < wanted).then(|| {
            let statement = format!("has {ready} of {wanted} {noun} ready");
            Sign::new(meaning, node, statement)
        })
    }
}

pub(super) fn scaled_to_zero(object: &Object) -> Option<Sign<'_>> {
    let replicas = object.at("spec.replicas");
    (replicas.as_u64() == Some(0)).then(|| Sign::new(Meaning::Pause, replicas, "is scaled to zero"))
}
