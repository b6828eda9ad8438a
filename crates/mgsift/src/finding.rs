//! The library's view of a finding.

use std::fmt;
use std::ops::{Range, RangeInclusive};

use mgsift_diagnosis as diagnosis;

/// One fault, however many copies, replicas or lines show it.
#[derive(Clone, Copy)]
pub struct Finding<'a> {
    report: &'a diagnosis::Report,
    finding: &'a diagnosis::Finding,
}

impl<'a> Finding<'a> {
    pub(crate) fn new(report: &'a diagnosis::Report, finding: &'a diagnosis::Finding) -> Self {
        Self { report, finding }
    }

    /// The ID of the check that found it, such as `rbac-bootstrap`.
    pub fn rule(&self) -> &'a str {
        self.finding.rule.as_str()
    }

    /// How much it matters.
    pub fn severity(&self) -> Severity {
        match self.finding.severity {
            diagnosis::Severity::Info => Severity::Info,
            diagnosis::Severity::Warning => Severity::Warning,
            diagnosis::Severity::Error => Severity::Error,
        }
    }

    /// Whether it still held when the input was collected. If not, it had recovered.
    pub fn is_active(&self) -> bool {
        self.finding.is_active()
    }

    /// One sentence that says what is wrong.
    pub fn title(&self) -> &'a str {
        &self.finding.title
    }

    /// What is affected, such as `ClusterOperator dns`.
    pub fn subject(&self) -> &'a str {
        &self.finding.subject
    }

    /// The bug tracker component that owns the fault.
    pub fn component(&self) -> &'a str {
        &self.finding.component
    }

    /// What to do. Each command stands in backticks.
    pub fn remedy(&self) -> &'a str {
        &self.finding.remedy
    }

    /// What following the remedy can cost.
    pub fn risk(&self) -> Risk {
        match self.finding.risk {
            diagnosis::Risk::ReadOnly => Risk::ReadOnly,
            diagnosis::Risk::Disruptive => Risk::Disruptive,
            diagnosis::Risk::Destructive => Risk::Destructive,
        }
    }

    /// The direct cause, if this is a symptom.
    pub fn explained_by(&self) -> Option<Finding<'a>> {
        let id = self.finding.explained_by.as_ref()?.finding;
        let cause = self.report.finding(id)?;
        Some(Self::new(self.report, cause))
    }

    /// The proof, with the primary piece first. There is at least one.
    pub fn evidence(&self) -> impl Iterator<Item = Evidence<'a>> + use<'a> {
        self.finding.evidence.iter().map(Evidence)
    }
}

impl fmt::Debug for Finding<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.finding.fmt(formatter)
    }
}

/// How much a fault matters. `Error` is the greatest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Severity {
    /// Worth knowing, or normal for a young roll-out.
    Info,
    /// A risk, or a fault whose harm does not show.
    Warning,
    /// Harms the cluster now, or blocks its install or update.
    Error,
}

impl Severity {
    /// Not a `From`, which would put the internal type into the public API.
    pub(crate) fn internal(self) -> diagnosis::Severity {
        match self {
            Self::Info => diagnosis::Severity::Info,
            Self::Warning => diagnosis::Severity::Warning,
            Self::Error => diagnosis::Severity::Error,
        }
    }
}

impl fmt::Display for Severity {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.internal().fmt(formatter)
    }
}

/// A span of one input file, and what it shows.
#[derive(Clone, Copy, Debug)]
pub struct Evidence<'a>(&'a diagnosis::Evidence);

impl<'a> Evidence<'a> {
    /// The input that the file came from, as it was given.
    pub fn input(&self) -> &'a str {
        &self.0.input
    }

    /// The whole path within the input, with `!/` entering a nested archive.
    pub fn file(&self) -> &'a str {
        &self.0.file
    }

    /// The first and last line, counted from 1.
    pub fn lines(&self) -> RangeInclusive<u64> {
        self.0.line..=self.0.end_line
    }

    /// Offsets into the original file, decompressed.
    pub fn bytes(&self) -> Range<u64> {
        self.0.bytes.clone()
    }

    /// Exactly those bytes, unless they [were redacted](Self::is_redacted) or are not UTF-8.
    pub fn text(&self) -> &'a str {
        self.0.text()
    }

    /// Whether the text was changed to hide a secret or a name.
    pub fn is_redacted(&self) -> bool {
        self.0.redacted
    }

    /// What the text shows.
    pub fn label(&self) -> &'a str {
        &self.0.label
    }
}

/// The gravest step that a remedy spells out. `Destructive` is the greatest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Risk {
    /// Its steps only look.
    ReadOnly,
    /// It changes something, and may restart pods or nodes, but loses nothing.
    Disruptive,
    /// It deletes data or an object, or overrides a safeguard against losing them.
    Destructive,
}

impl Risk {
    pub(crate) fn internal(self) -> diagnosis::Risk {
        match self {
            Self::ReadOnly => diagnosis::Risk::ReadOnly,
            Self::Disruptive => diagnosis::Risk::Disruptive,
            Self::Destructive => diagnosis::Risk::Destructive,
        }
    }
}
