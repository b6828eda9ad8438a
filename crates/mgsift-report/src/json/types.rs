//! The fields of the JSON report.

use jiff::Timestamp;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::changes::{AuditedPeriod, Change, Trigger};
use super::overview::Overview;

/// What mgsift found in one cluster's data, and what it could not check.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
#[schemars(title = "mgsift report")]
pub struct Report {
    #[schemars(extend("const" = 1))]
    pub schema_version: u32,
    /// The version of mgsift that wrote the report.
    #[serde(default)]
    pub tool_version: String,
    pub cluster: Cluster,
    /// Ranked: the most probable active root cause first, recovered findings last.
    pub findings: Vec<Finding>,
    pub checks: Vec<Check>,
    /// Which checks were asked for. Those that it leaves out are not in `checks`.
    #[serde(default)]
    pub selection: Selection,
    /// What was wrong with the input itself.
    pub problems: Vec<Problem>,
    /// Empty when the collection time is unknown.
    #[serde(default)]
    pub timeline: Vec<Lane>,
    /// The last changes by people and pipelines, in order of time. Without audit logs, only those to
    /// the cluster's own configuration.
    #[serde(default)]
    pub changes: Vec<Change>,
    /// Null for an input that is no cluster.
    #[serde(default)]
    pub overview: Option<Overview>,
}

/// The IDs that were given to `--only` and to `--skip`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
#[serde(default)]
pub struct Selection {
    /// When empty, every check.
    pub only: Vec<String>,
    pub skip: Vec<String>,
}

/// Which cluster this is. Unknown facts are null.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Cluster {
    /// The last version that was applied completely, or the one being installed.
    pub version: Option<String>,
    pub platform: Option<String>,
    /// When this is null, so is every other time in the report.
    #[schemars(with = "Option<String>", extend("format" = "date-time"))]
    pub collected_at: Option<Timestamp>,
    /// Whether `collected_at` is only the newest time in the data. Reports of version 0.1.0 lack it.
    pub collected_at_inferred: Option<bool>,
    pub id: Option<String>,
    pub nodes: Option<usize>,
    pub update: Option<Update>,
    #[serde(default)]
    pub gather: Gather,
    /// Null without audit logs.
    #[serde(default)]
    pub audited: Option<AuditedPeriod>,
}

/// An install or a change of version that has not completed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Update {
    pub target: String,
    pub direction: Direction,
    #[schemars(with = "Option<String>", extend("format" = "date-time"))]
    pub started_at: Option<Timestamp>,
}

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "kebab-case")]
pub enum Direction {
    Install,
    Upgrade,
    Downgrade,
    /// A value from a later version.
    #[serde(other)]
    #[schemars(skip)]
    Unknown,
}

/// How the input was collected.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
#[serde(default)]
pub struct Gather {
    /// The layouts found, such as `must-gather`.
    pub kinds: Vec<String>,
    /// How the collection itself failed or was partial.
    pub shortfalls: Vec<String>,
}

/// One fault, however many copies, replicas or lines show it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Finding {
    /// Unique within this report, such as `f1`.
    pub id: String,
    /// The stable ID of the check, such as `rbac-bootstrap`.
    pub rule: String,
    pub severity: Severity,
    pub state: State,
    pub title: String,
    /// What is affected, such as `ClusterOperator dns`.
    pub subject: String,
    /// The bug tracker component that owns the fault.
    pub component: String,
    /// What to do. Each command stands in backticks.
    pub remedy: String,
    /// What following the remedy can cost. Reports of version 0.1.0 lack it.
    pub remedy_risk: Option<Risk>,
    /// The `id` of this symptom's direct cause.
    pub explained_by: Option<String>,
    /// Why the link in `explained_by` holds.
    pub link_reason: Option<String>,
    /// Further facts and reasoning, a sentence each.
    #[serde(default)]
    pub notes: Vec<String>,
    /// When the fault was first seen.
    #[schemars(with = "Option<String>", extend("format" = "date-time"))]
    pub since: Option<Timestamp>,
    /// When a recovered fault was last seen.
    #[schemars(with = "Option<String>", extend("format" = "date-time"))]
    pub until: Option<Timestamp>,
    /// The primary evidence comes first.
    pub evidence: Vec<Evidence>,
    /// For an active finding that nothing explains: its own object, then each that fails with it.
    /// This is a tree, listed depth first. It is empty for any other finding.
    #[serde(default)]
    pub chain: Vec<Step>,
    /// Set when the cause of such a finding was not found.
    pub trail_end: Option<TrailEnd>,
    /// For a root cause, the change that it followed.
    #[serde(default)]
    pub changed: Option<Trigger>,
}

/// One object in a chain. A workload stands for its pods.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Step {
    /// Null for a finding that is about no one object.
    pub object: Option<ObjectName>,
    /// How it fares, in one sentence.
    pub statement: String,
    /// The `id` of each finding about it. An object on the way may have none.
    pub findings: Vec<String>,
    /// Null for the first step.
    pub dependency: Option<Dependency>,
}

/// How a step needs an earlier one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Dependency {
    /// The position of the earlier step in the chain, from 0.
    pub on: usize,
    /// Null where only the findings' words and times join the two.
    pub relation: Option<Relation>,
    /// The field that makes the edge.
    pub evidence: Option<Evidence>,
}

/// The verb between an object and what it needs.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "kebab-case")]
pub enum Relation {
    Owns,
    RefersTo,
    Selects,
    IsServedBy,
    RunsOn,
    Calls,
    IsAdmittedBy,
    /// A value from a later version.
    #[serde(other)]
    #[schemars(skip)]
    Unknown,
}

/// An object of the cluster, which need not exist.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct ObjectName {
    /// The API group; empty for the core one.
    pub group: String,
    pub kind: String,
    /// Empty for a cluster-scoped object.
    pub namespace: String,
    pub name: String,
}

/// The last object that the walk reached, which does not say why it fails.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct TrailEnd {
    pub object: ObjectName,
    /// The data that would carry the trail further.
    pub missing: String,
    /// The command that collects it.
    pub command: String,
}

/// An error harms the cluster now, a warning is a risk, and info is worth knowing.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "kebab-case")]
pub enum Severity {
    Info,
    Warning,
    Error,
}

/// Whether the fault still held at collection time.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "kebab-case")]
pub enum State {
    Active,
    Recovered,
}

/// The gravest step that a remedy spells out.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "kebab-case")]
pub enum Risk {
    /// Its steps only look.
    ReadOnly,
    /// It changes something, and may restart pods or nodes, but loses nothing.
    Disruptive,
    /// It deletes data or an object, or overrides a safeguard against losing them.
    Destructive,
}

/// A span of one input file, and what it shows.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Evidence {
    /// The command-line argument, as given.
    pub input: String,
    /// The whole path within the input, with `!/` entering a nested archive.
    pub file: String,
    /// The span's first line, from 1.
    pub line: u64,
    pub end_line: u64,
    /// The span's first byte in the original file, decompressed, from 0.
    pub start: u64,
    /// The byte after the span's last.
    pub end: u64,
    /// Exactly those bytes, unless `redacted` is true or they are not UTF-8.
    pub text: String,
    pub redacted: bool,
    pub label: String,
}

/// What became of one check.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Check {
    pub rule: String,
    pub outcome: Outcome,
    #[serde(default)]
    pub title: String,
    /// The part of the cluster that it concerns, such as `etcd`.
    #[serde(default)]
    pub area: String,
    /// Why it does not apply, what data it lacked, or how it failed.
    pub detail: Option<String>,
    /// The command that collects the data that it lacked.
    pub command: Option<String>,
}

/// `found` covers recovered findings too. `failed` means that the check itself could not run.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "kebab-case")]
pub enum Outcome {
    Passed,
    Found,
    NotApplicable,
    NotCollected,
    Failed,
}

/// Something wrong with the input itself.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Problem {
    pub file: String,
    pub message: String,
    /// The command-line argument, as given.
    #[serde(default)]
    pub input: String,
    #[serde(default)]
    pub kind: ProblemKind,
}

/// After a `loss` of cluster data, health is unproven. A `notice` lost none.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    JsonSchema,
)]
#[serde(rename_all = "kebab-case")]
pub enum ProblemKind {
    #[default]
    Loss,
    Notice,
    /// A value from a later version.
    #[serde(other)]
    #[schemars(skip)]
    Unknown,
}

/// The history of one thing, such as an operator.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Lane {
    pub name: String,
    pub periods: Vec<Period>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Period {
    #[schemars(with = "String", extend("format" = "date-time"))]
    pub start: Timestamp,
    /// Null when it lasted until the collection.
    #[schemars(with = "Option<String>", extend("format" = "date-time"))]
    pub end: Option<Timestamp>,
    pub label: String,
    pub tone: Tone,
}

/// `changing` is an install, an update or a roll-out.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "kebab-case")]
pub enum Tone {
    Changing,
    Degraded,
    Down,
    /// A value from a later version.
    #[serde(other)]
    #[schemars(skip)]
    Unknown,
}
