//! Explanations that need no rule.
//!
//! Each check asks one question of whatever is unhealthy: does it refer to something absent, does
//! it contradict another object, what does it say itself, or how is it the odd one out? None knows
//! a product. A healthy cluster holds contradictions and errors too, so one is reported as a fault
//! only where harm shows.

mod absent;
mod callers;
mod check;
mod commands;
pub mod containers;
mod contradictions;
pub mod misfit;
mod odd_one;
pub mod own_words;
mod victims;
mod words;

use mgsift_engine::Analyzer;

pub const ANALYZERS: &[&dyn Analyzer] = &[
    &absent::CHECK,
    &contradictions::addresses::CHECK,
    &contradictions::claims::CHECK,
    &contradictions::limit_ranges::CHECK,
    &contradictions::mirrors::CHECK,
    &contradictions::network_policies::CHECK,
    &contradictions::nodes::CHECK,
    &contradictions::ports::CHECK,
    &contradictions::probes::CHECK,
    &contradictions::quotas::CHECK,
    &contradictions::scaled_to_zero::CHECK,
    &contradictions::scheduler::CHECK,
    &contradictions::selectors::CHECK,
    &odd_one::admission::CHECK,
    &odd_one::node::CHECK,
    &odd_one::replica::CHECK,
    &words::crash_loop::CrashLoop,
    &words::events::CHECK,
    &words::failed_pods::CHECK,
    &words::jobs::CHECK,
    &check::InLogs(&words::lasting::CHECK),
    &words::resource::ResourceUnhealthy,
    &words::stuck::CHECK,
];
