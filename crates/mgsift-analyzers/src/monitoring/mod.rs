//! Monitoring and alerts.

mod alert_firing;
mod alerts;
mod targets;

use mgsift_engine::Analyzer;

pub(crate) const ANALYZERS: &[&dyn Analyzer] = &[&alert_firing::AlertFiring, &targets::TargetDown];
