//! One fault, with its proof and its remedy.

use std::fmt;

use jiff::Timestamp;

use crate::{Evidence, FindingId, Risk, Step, TrailEnd, Trigger};

/// One fault, however many copies, replicas or lines show it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    pub id: FindingId,
    pub rule: RuleId,
    pub severity: Severity,
    pub state: State,
    /// One sentence that says what is wrong.
    pub title: String,
    /// What is affected, such as `ClusterOperator dns`.
    pub subject: String,
    /// The bug tracker component that owns the fault.
    pub component: String,
    /// What to do. Each command stands in backticks.
    pub remedy: String,
    /// What following the remedy can cost.
    pub risk: Risk,
    /// Further facts and reasoning, a sentence each.
    pub notes: Vec<String>,
    /// When the fault was first seen.
    pub since: Option<Timestamp>,
    /// When a recovered fault was last seen.
    pub until: Option<Timestamp>,
    pub explained_by: Option<Cause>,
    /// The primary evidence comes first.
    pub evidence: Vec<Evidence>,
    /// For an active finding with no cause: its own object, then what fails with it.
    pub chain: Vec<Step>,
    /// Set when such a finding does not say why.
    pub trail_end: Option<TrailEnd>,
    /// The change that such a finding followed.
    pub changed: Option<Trigger>,
}

impl Finding {
    pub fn is_active(&self) -> bool {
        self.state == State::Active
    }
}

/// The link from a symptom to its direct cause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cause {
    pub finding: FindingId,
    /// Why the link holds, such as `same node master-0`.
    pub reason: String,
}

/// The stable name of a check, such as `rbac-bootstrap`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RuleId(String);

impl RuleId {
    pub fn new(id: impl Into<String>) -> Self {
        Self(id.into())
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for RuleId {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&self.0)
    }
}

/// How much a fault matters. `Error` is the greatest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Severity {
    /// Worth knowing, or normal for a young roll-out.
    Info,
    /// A risk, or a fault whose harm does not show.
    Warning,
    /// Harms the cluster now, or blocks its install or update.
    Error,
}

impl fmt::Display for Severity {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::Info => "info",
            Self::Warning => "warning",
            Self::Error => "error",
        })
    }
}

/// Whether a fault still held at collection time. `Active` sorts first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum State {
    Active,
    Recovered,
}

impl fmt::Display for State {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::Active => "active",
            Self::Recovered => "recovered",
        })
    }
}
