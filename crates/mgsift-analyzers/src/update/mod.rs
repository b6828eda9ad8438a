//! The cluster version and updates.

mod failing;
pub(crate) mod holders;
mod selector;
mod stalled;

use mgsift_engine::Analyzer;

pub(crate) const ANALYZERS: &[&dyn Analyzer] = &[
    &selector::CcmDowngradeSelector,
    &selector::ImmutableSelector,
    &failing::ClusterVersionFailing,
    &failing::WaitingOnOperator,
    &stalled::UpdateStalled,
];
