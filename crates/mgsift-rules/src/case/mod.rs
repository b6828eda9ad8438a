//! Test cases: a small cluster written in YAML, and what a check must say about it.
//!
//! A [`Case`] runs one check alone. A [`Planted`] fault runs them all, and says which comes first.
//! Both become the files of a must-gather, so they pass through the same reader as real input.

mod format;
mod gather;
mod healthy;
mod logs;
mod objects;
mod planted;
mod requests;
mod verdict;

pub(crate) use format::HealthyFile;
pub use format::{Case, CaseFile, Expect, Healthy, Planted};
pub use gather::COLLECTED_AT;
pub use verdict::{Failure, lacking};
