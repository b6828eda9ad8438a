//! The API server, aggregation and webhooks.

mod aggregator_ca;
mod fairness;
mod unreachable;

use mgsift_engine::Analyzer;

pub(crate) const ANALYZERS: &[&dyn Analyzer] = &[
    &aggregator_ca::AggregatorCa,
    &unreachable::ApiServerUnreachable,
    &fairness::PriorityLevelSaturated,
];
