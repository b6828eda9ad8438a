//! Scheduling and workloads.

pub(crate) mod impact;
mod oom_killed;
pub(crate) mod placement;
mod unschedulable;

use mgsift_engine::Analyzer;

pub(crate) const ANALYZERS: &[&dyn Analyzer] = &[
    &oom_killed::OomKilled,
    &unschedulable::ANTI_AFFINITY_OR_PORTS,
    &unschedulable::INSUFFICIENT_RESOURCES,
    &unschedulable::TAINT_OR_SELECTOR,
];
