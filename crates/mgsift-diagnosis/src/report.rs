//! The whole result of one analysis.

use jiff::Timestamp;

use crate::sheet::Sheet;
use crate::{Change, Evidence, Finding, FindingId, Lane, Overview, RuleId, Severity, Trace};

/// Everything that one analysis found, and everything that it could not check.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Report {
    pub cluster: ClusterSummary,
    /// The most probable active root cause first, recovered findings last.
    pub findings: Vec<Finding>,
    /// In order of rule ID.
    pub checks: Vec<Check>,
    /// How the user narrowed the checks.
    pub selection: Selection,
    pub problems: Vec<Problem>,
    pub timeline: Vec<Lane>,
    /// The last changes by people and pipelines, in order of time.
    pub changes: Vec<Change>,
    /// One for each object that the caller asked about.
    pub traces: Vec<Trace>,
    /// `None` for an input that is no cluster.
    pub overview: Option<Overview>,
    /// The whole overview, which is worked out only for the format that shows it.
    pub sheets: Vec<Sheet>,
}

impl Report {
    pub fn finding(&self, id: FindingId) -> Option<&Finding> {
        let position = self
            .findings
            .binary_search_by_key(&id, |finding| finding.id);
        position.ok().map(|position| &self.findings[position])
    }

    /// Everything that it cites: for findings, their triggers, and the edges of chains and traces.
    pub fn evidence(&self) -> impl Iterator<Item = &Evidence> {
        let chains = self.findings.iter().flat_map(|finding| &finding.chain);
        let dependencies = chains.flat_map(|step| &step.dependency);
        let traces = self.traces.iter().flat_map(|trace| &trace.steps);
        let needs = traces.flat_map(|step| &step.need);
        let triggers = self.findings.iter().flat_map(|finding| &finding.changed);
        (self.findings.iter().flat_map(|it| &it.evidence))
            .chain(triggers.map(|it| &it.change.evidence))
            .chain(dependencies.flat_map(|it| &it.evidence))
            .chain(needs.flat_map(|it| &it.evidence))
    }

    /// The verdict, counting active findings of severity `fail_on` and above, or none.
    pub fn health(&self, fail_on: Option<Severity>) -> Health {
        let fails = |finding: &Finding| {
            finding.is_active() && fail_on.is_some_and(|level| finding.severity >= level)
        };
        let lost = |problem: &Problem| problem.kind == ProblemKind::Damage;
        let crashed = |check: &Check| matches!(check.outcome, Outcome::Failed(_));
        if self.findings.iter().any(fails) {
            Health::Faulty
        } else if self.problems.iter().any(lost) || self.checks.iter().any(crashed) {
            Health::Unproven
        } else {
            Health::Sound
        }
    }
}

/// Which checks run, by their IDs.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Selection {
    /// When empty, every check.
    pub only: Vec<String>,
    pub skip: Vec<String>,
}

impl Selection {
    pub fn admits(&self, id: &str) -> bool {
        let named_in = |ids: &[String]| ids.iter().any(|named| named == id);
        (self.only.is_empty() || named_in(&self.only)) && !named_in(&self.skip)
    }
}

/// The verdict on a report as a whole.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Health {
    Sound,
    Faulty,
    /// Nothing was found, but input was damaged or a check crashed.
    Unproven,
}

/// Which cluster this is, as far as the input tells.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ClusterSummary {
    /// The last version that was applied completely, or the one being installed.
    pub version: Option<String>,
    pub update: Option<Update>,
    pub platform: Option<String>,
    pub id: Option<String>,
    pub nodes: Option<usize>,
    pub collected_at: Option<Timestamp>,
    /// Whether `collected_at` is only the newest time in the data.
    pub is_time_inferred: bool,
    /// From when to when the audit logs have every write of people and pipelines.
    pub audited: Option<(Timestamp, Timestamp)>,
    pub gather: Gather,
}

impl ClusterSummary {
    /// The words that go before `collected_at`.
    pub fn time_label(&self) -> &'static str {
        match self.is_time_inferred {
            true => "data up to",
            false => "collected",
        }
    }
}

/// An install or a change of version that has not completed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Update {
    pub target: String,
    pub direction: Direction,
    pub started_at: Option<Timestamp>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Install,
    Upgrade,
    Downgrade,
}

/// How the input was collected.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Gather {
    /// The layouts found, such as `must-gather`.
    pub kinds: Vec<String>,
    /// How the collection itself failed or was partial, a phrase each.
    pub shortfalls: Vec<String>,
}

/// What became of one check.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Check {
    pub rule: RuleId,
    pub title: String,
    /// The catalogue area, such as `etcd`.
    pub area: String,
    pub outcome: Outcome,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    Passed,
    /// It has a finding, active or recovered.
    Found,
    /// It does not concern this cluster, for the reason given.
    NotApplicable(String),
    NotCollected(Missing),
    /// It crashed or could not be evaluated, for the reason given.
    Failed(String),
}

impl Outcome {
    /// The name that reports print.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Passed => "passed",
            Self::Found => "found",
            Self::NotApplicable(_) => "not-applicable",
            Self::NotCollected(_) => "not-collected",
            Self::Failed(_) => "failed",
        }
    }
}

/// Data that a check needs and the input lacks.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Missing {
    pub what: String,
    /// The command that collects it.
    pub command: String,
}

/// Something wrong with the input itself.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Problem {
    pub input: String,
    pub file: String,
    pub message: String,
    pub kind: ProblemKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ProblemKind {
    /// Cluster data was lost, so health is unproven.
    Damage,
    /// Worth saying, but no cluster data was lost.
    Notice,
}
