//! Machine config pools and their updates.

mod apply;
mod drain;
mod drain_budget;
mod drain_termination;
mod served;

use mgsift_engine::Analyzer;

pub(crate) const ANALYZERS: &[&dyn Analyzer] = &[
    &apply::CONFIG_UNRECONCILABLE,
    &apply::DRAIN_FAILED,
    &apply::ON_DISK_DRIFT,
    &apply::OS_IMAGE_MISMATCH,
    &apply::OS_UPDATE_FAILED,
    &apply::RENDERED_CONFIG_MISSING,
    &drain_budget::DrainBlockedByPdb,
    &drain_termination::DrainPodWontTerminate,
    &served::BootstrapConfigDiffers,
];

const NAMESPACE: &str = "openshift-machine-config-operator";
