//! The Machine API and the cloud.

mod creation;
mod joining;

use mgsift_engine::{Analyzer, Topic, kinds};

pub(crate) const ANALYZERS: &[&dyn Analyzer] = &[
    &creation::Creation::Failed,
    &creation::Creation::InstanceLost,
    &creation::Creation::NoRoom,
    &joining::MachineNeverJoins,
];

const NAMESPACE: &str = "openshift-machine-api";

/// The workload that creates and deletes instances.
pub(crate) fn controllers() -> Topic {
    Topic::object(&kinds::DEPLOYMENT, NAMESPACE, "machine-api-controllers")
}
