//! What the formats for people share: the arrangement of findings, and the wording.
//!
//! Every string that leaves this module is printable, and none is yet escaped for a markup.

mod branches;
mod chain;
mod changes;
pub(crate) mod columns;
mod outline;
mod overview;
mod passage;
mod places;
pub(crate) mod prose;
mod summary;
mod tally;

use mgsift_diagnosis::Report;

pub(crate) use branches::{Branch, Folded, Node};
pub(crate) use chain::{Chain, Step, like_it, names, next_step, trail};
pub(crate) use outline::{Symptom, Tree};
pub(crate) use overview::{by_command, ends, moment, overview, sign, step_length};
pub(crate) use passage::{Passage, Row, RowKind, Window, distinct};
pub(crate) use places::Places;
pub use places::shorten as short_path;
pub(crate) use summary::{Clock, facts, gather, selection};
pub(crate) use tally::{Tally, count, detail, missing_data};

/// A report, arranged for reading.
pub(crate) struct View<'a> {
    pub(crate) report: &'a Report,
    /// Each finding is in exactly one tree, here or in `recovered`.
    pub(crate) active: Vec<Tree<'a>>,
    pub(crate) recovered: Vec<Tree<'a>>,
    pub(crate) places: Places<'a>,
    pub(crate) clock: Clock,
    pub(crate) tally: Tally<'a>,
}

impl<'a> View<'a> {
    pub(crate) fn new(report: &'a Report) -> Self {
        let (active, recovered): (Vec<_>, Vec<_>) = outline::trees(&report.findings)
            .into_iter()
            .partition(|tree| tree.root.is_active());
        Self {
            report,
            tally: Tally::new(report, &active),
            active,
            recovered,
            places: Places::new(report),
            clock: Clock::new(&report.cluster),
        }
    }
}
