//! Images, registries and mirrors.

mod error;
mod failures;
mod pulls;
mod remedy;

use mgsift_engine::Analyzer;

use pulls::Pull;

pub(crate) const ANALYZERS: &[&dyn Analyzer] = &[
    &Pull::MirrorFailed,
    &Pull::NotFound,
    &Pull::Rejected,
    &Pull::Unauthorized,
    &Pull::Unexplained,
    &Pull::Unreachable,
];
