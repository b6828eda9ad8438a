//! Findings, evidence and reports, as plain data.
//!
//! A [`Report`] is complete in itself: it carries its timeline and the source text around its
//! evidence, so a renderer never needs the archive.

mod chain;
mod change;
mod evidence;
mod finding;
mod finding_id;
mod overview;
mod quote;
mod report;
mod risk;
pub mod sheet;
mod tense;
mod time;
mod timeline;
mod trace;
pub mod wording;

pub use chain::{Dependency, ObjectName, Relation, Step, TrailEnd};
pub use change::{Action, Actor, ActorKind, Change, Trigger};
pub use evidence::{Evidence, Excerpt};
pub use finding::{Cause, Finding, RuleId, Severity, State};
pub use finding_id::FindingId;
pub use overview::{Overview, Share};
pub use quote::{shorten_quotes, whole_quotes};
pub use report::{
    Check, ClusterSummary, Direction, Gather, Health, Missing, Outcome, Problem, ProblemKind,
    Report, Selection, Update,
};
pub use risk::Risk;
pub use tense::in_the_past;
pub use time::brief_duration;
pub use timeline::{Lane, Period, Tone};
pub use trace::{Answer, Need, ObjectHealth, Trace, TraceStep};
