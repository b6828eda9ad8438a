//! The summary of many clusters' reports: which checks hit how many of them.
//!
//! These types are the JSON formats of `mgsift sweep`. Fields may be added, always with a default.

mod html;
mod row;
mod tally;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

use crate::json::{Outcome, Severity};
pub use html::html;
pub use row::{is_saved, read_saved};

/// One input.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Row {
    pub schema_version: u32,
    pub input: String,
    pub status: Status,
    /// Why it is unreadable, or the first thing that it lost.
    pub problem: Option<String>,
    pub version: Option<String>,
    pub platform: Option<String>,
    pub collected_at: Option<Timestamp>,
    /// The checks with an active finding, in the report's order.
    pub hits: Vec<Hit>,
    /// For each `--match` pattern, how many lines, events and conditions match.
    pub matches: BTreeMap<String, u64>,
    pub checks: BTreeMap<String, Outcome>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Status {
    Analysed,
    /// Analysed, but data was lost or a check failed.
    Damaged,
    Unreadable,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hit {
    pub rule: String,
    /// That of its gravest active finding.
    pub severity: Severity,
    /// That of its first active finding.
    pub title: String,
}

#[derive(Debug, Serialize)]
pub struct Sweep {
    pub schema_version: u32,
    /// The inputs that were analysed, damaged or not.
    pub clusters: Spread,
    /// The periods that the keys of every `by_period` come from, in order.
    pub periods: Vec<String>,
    /// The patterns, and then the checks that found something, errors and warnings before notices,
    /// the most frequent first.
    pub signatures: Vec<Signature>,
    /// By name.
    pub inputs: Vec<Row>,
}

/// A number of clusters, and how it divides. Those of which a fact is not known are `unknown`.
#[derive(Debug, Default, Serialize)]
pub struct Spread {
    pub total: usize,
    /// By minor version.
    pub by_version: BTreeMap<String, usize>,
    pub by_platform: BTreeMap<String, usize>,
    pub by_period: BTreeMap<String, usize>,
}

/// A check, or a `--match` pattern.
#[derive(Debug, Serialize)]
pub struct Signature {
    pub name: String,
    pub kind: SignatureKind,
    /// The gravest of its active findings.
    pub severity: Option<Severity>,
    pub hits: Spread,
    /// The clusters in which it ranks first.
    pub first: usize,
    /// The clusters in which it found only what had recovered.
    pub recovered: usize,
    /// The clusters in which it lacked its data, failed or was not run.
    pub unchecked: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum SignatureKind {
    Match,
    Rule,
}
