//! Where a line stands, and when it was written.

use std::sync::Arc;

use jiff::Timestamp;
use mgsift_cluster::changes::{Change, Record};
use mgsift_diagnosis::Evidence;
use mgsift_document::Node;
use mgsift_index::{Index, Object, Source};
use schemars::JsonSchema;
use serde::{Serialize, Serializer};

/// A line of a file of an input.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
pub struct Place {
    #[serde(serialize_with = "as_text")]
    pub input: Arc<str>,
    /// The whole member path.
    #[serde(serialize_with = "as_text")]
    pub file: Arc<str>,
    pub line: u64,
}

impl Place {
    pub fn new(source: &Source, line: u64) -> Self {
        Self {
            input: Arc::clone(&source.input),
            file: Arc::clone(&source.path),
            line,
        }
    }

    pub(crate) fn of_evidence(evidence: &Evidence) -> Self {
        Self {
            input: evidence.input.as_str().into(),
            file: evidence.file.as_str().into(),
            line: evidence.line,
        }
    }

    pub(crate) fn of_change(change: &Change<'_>) -> Option<Self> {
        Some(match &change.record {
            Record::Audit(line) => Self::new(&line.source, line.number()),
            Record::Document(text, range) => Self::new(text.source()?, text.line(range.start)),
        })
    }

    /// The line on which one of the object's fields starts.
    pub fn of_field(object: &Object, field: Node<'_>) -> Self {
        Self::new(object.source(), field.source().line(field.span().start))
    }
}

pub(crate) fn as_text<S: Serializer>(text: &Arc<str>, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(text)
}

/// Gives a log's time its year, if the collection time tells it.
pub(crate) fn anchored(time: Timestamp, index: &Index) -> Timestamp {
    match index.clock().and_then(|clock| clock.collected_at()) {
        Some(now) if !mgsift_logs::has_year(time) => mgsift_logs::anchor_time(time, now),
        _ => time,
    }
}

/// Writes null for a time whose year is a placeholder.
pub(crate) fn if_dated<S: Serializer>(
    time: &(impl Copy + Into<Option<Timestamp>>),
    serializer: S,
) -> Result<S::Ok, S::Error> {
    let time: Option<Timestamp> = (*time).into();
    time.filter(|time| mgsift_logs::has_year(*time))
        .serialize(serializer)
}
