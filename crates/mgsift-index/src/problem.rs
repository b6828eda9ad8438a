//! What was wrong with the input.

use crate::Source;

/// Something wrong with the input itself.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Problem {
    pub source: Source,
    pub message: String,
    pub kind: ProblemKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ProblemKind {
    /// Cluster data was lost.
    Damage,
    /// No cluster data was lost.
    Notice,
}

impl Problem {
    pub(crate) fn damage(source: &Source, message: impl Into<String>) -> Self {
        Self {
            source: source.clone(),
            message: message.into(),
            kind: ProblemKind::Damage,
        }
    }

    pub(crate) fn notice(source: &Source, message: impl Into<String>) -> Self {
        Self {
            kind: ProblemKind::Notice,
            ..Self::damage(source, message)
        }
    }
}
