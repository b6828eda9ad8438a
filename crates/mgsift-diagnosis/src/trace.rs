//! The walk from one object down through what it needs.

use crate::{Change, Evidence, FindingId, ObjectName, Relation, TrailEnd};

/// Why one object is as it is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Trace {
    /// A tree. The object comes first, and every other step after the one that needs it.
    pub steps: Vec<TraceStep>,
    pub answer: Answer,
    /// The root causes that the walk led to, in rank order.
    pub causes: Vec<FindingId>,
    /// Set when the object fails and no cause was found.
    pub trail_end: Option<TrailEnd>,
    /// How many dependencies the walk had no room for.
    pub left_out: usize,
    /// The last notable changes to the object and to what fails below it, in order of time.
    pub changes: Vec<Change>,
}

/// What the walk comes to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    Healthy,
    /// It reports no health of its own, and nothing that it needs fails.
    NoSign,
    /// A roll-out or a deletion is under way, and no finding objects to that.
    Progressing,
    /// Paused, stopped, cordoned or scaled to zero, and no finding objects to that.
    Suspended,
    /// It does not fail, but something that it needs does.
    DependencyFails,
    CauseFound,
    TrailEnds,
    Absent,
    NotCollected,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TraceStep {
    pub object: ObjectName,
    pub health: ObjectHealth,
    /// What follows its name, such as `has no ready endpoint`.
    pub predicate: String,
    /// Whether it fails the step that needs it, or has an error or a warning.
    pub is_at_fault: bool,
    /// Whether another step has the same object, and what hangs from it.
    pub is_repeat: bool,
    /// The active findings about it.
    pub findings: Vec<FindingId>,
    /// Those of the trace's causes at which the walk ends here.
    pub causes: Vec<FindingId>,
    /// `None` for the first step.
    pub need: Option<Need>,
}

/// How an earlier step needs this one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Need {
    /// The position of the earlier step.
    pub by: usize,
    /// `None` where only the findings' words and times join them.
    pub relation: Option<Relation>,
    /// Whether the earlier one may work even if this one does not exist.
    pub is_optional: bool,
    /// The path of the field that makes the edge, such as `spec.selector`.
    pub field: Option<String>,
    pub evidence: Option<Evidence>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ObjectHealth {
    Healthy,
    Progressing,
    Suspended,
    Failed,
    /// It exists, and says nothing of its health.
    Unknown,
    Absent,
    NotCollected,
}
