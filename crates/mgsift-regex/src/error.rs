//! Why a pattern is refused.

use std::ops::Range;

/// A fault in a pattern's source, or in the captures asked of it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct PatternError {
    message: String,
    range: Option<Range<usize>>,
}

impl PatternError {
    /// The bytes of the source that are at fault, if the fault has a place.
    pub fn range(&self) -> Option<Range<usize>> {
        self.range.clone()
    }

    pub fn new(message: String) -> Self {
        Self {
            message,
            range: None,
        }
    }

    pub(crate) fn syntax(error: &regex_syntax::Error) -> Self {
        let (kind, span) = match error {
            regex_syntax::Error::Parse(error) => (error.kind().to_string(), error.span()),
            regex_syntax::Error::Translate(error) => (error.kind().to_string(), error.span()),
            other => return Self::new(other.to_string()),
        };
        Self {
            message: format!("invalid regular expression: {kind}"),
            range: Some(span.start.offset..span.end.offset),
        }
    }
}
