//! Where the input says something.

use mgsift_document::Node;
use mgsift_index::Source;
use schemars::JsonSchema;
use serde::Serialize;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Spot {
    /// The whole member path.
    pub file: String,
    pub line: u64,
}

impl Spot {
    /// The line on which a field of that file starts.
    pub(crate) fn of(source: &Source, field: Node<'_>) -> Self {
        Self {
            file: source.path.to_string(),
            line: field.source().line(field.span().start),
        }
    }

    /// `None` for a field of a text that is not from a file.
    pub(crate) fn of_field(field: Node<'_>) -> Option<Self> {
        Some(Self::of(field.source().source()?, field))
    }
}
