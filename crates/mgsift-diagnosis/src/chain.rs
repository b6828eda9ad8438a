//! The objects between a cause and what it takes down.

use std::fmt;

use crate::{Evidence, FindingId, Missing};

/// One object in a chain. A chain is a tree, listed depth first, that holds each object once.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    /// `None` for a finding that is about no one object.
    pub object: Option<ObjectName>,
    /// How it fares, in one sentence: the title of its first finding, if it has one.
    pub statement: String,
    /// The findings about it, the most telling first. An object on the way may have none.
    pub findings: Vec<FindingId>,
    /// Those of them that only say again what an earlier one says.
    pub repeats: Vec<FindingId>,
    /// `None` for the first step.
    pub dependency: Option<Dependency>,
}

/// How a step hangs from an earlier one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Dependency {
    /// The position of the earlier step.
    pub on: usize,
    /// How the dependant needs the other. `None` where only the findings' words and times join them.
    pub relation: Option<Relation>,
    /// The field that makes the edge.
    pub evidence: Option<Evidence>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ObjectName {
    /// The API group, which is empty for the core one.
    pub group: String,
    pub kind: String,
    /// Empty for a cluster-scoped object.
    pub namespace: String,
    pub name: String,
}

impl ObjectName {
    /// `name`, or `namespace/name`.
    pub fn without_kind(&self) -> String {
        match self.namespace.as_str() {
            "" => self.name.clone(),
            namespace => format!("{namespace}/{}", self.name),
        }
    }
}

/// `Kind name`, or `Kind namespace/name`.
impl fmt::Display for ObjectName {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} {}", self.kind, self.without_kind())
    }
}

/// How one object needs another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Relation {
    Owns,
    RefersTo,
    Selects,
    IsServedBy,
    RunsOn,
    Calls,
    IsAdmittedBy,
}

/// The verb between the dependant and what it needs.
impl fmt::Display for Relation {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::Owns => "owns",
            Self::RefersTo => "refers to",
            Self::Selects => "selects",
            Self::IsServedBy => "is served by",
            Self::RunsOn => "runs on",
            Self::Calls => "calls",
            Self::IsAdmittedBy => "is admitted by",
        })
    }
}

/// That the walk ended at an object which does not say why it fails.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TrailEnd {
    pub object: ObjectName,
    /// What would carry the trail further.
    pub missing: Missing,
}
