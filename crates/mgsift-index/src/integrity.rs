//! Which of the data that was read cannot be taken at its word.

use std::sync::Arc;

use crate::{Index, Kind, Object, Source};

/// Data that failed its checksum, so that any byte of it may be wrong.
pub(crate) enum Altered {
    Input(Arc<str>),
    /// A file, or an archive with all that it holds.
    Member(Source),
}

impl Altered {
    pub(crate) fn covers(&self, input: &str, path: &str) -> bool {
        match self {
            Self::Input(name) => **name == *input,
            Self::Member(source) => {
                let rest = path.strip_prefix(&*source.path);
                *source.input == *input
                    && rest.is_some_and(|rest| rest.is_empty() || rest.starts_with("!/"))
            }
        }
    }
}

impl Index {
    /// Whether a file failed a checksum, its own or that of an archive around it.
    pub fn is_altered(&self, input: &str, path: &str) -> bool {
        self.altered.iter().any(|it| it.covers(input, path))
    }

    /// Whether a file that should hold objects of this kind has lost some.
    pub fn has_lost(&self, kind: &Kind) -> bool {
        self.damaged_kinds.contains(&Some(kind.clone()))
    }

    /// The objects that have lost fields, including those that have failed to parse so far.
    pub fn damaged_objects(&self) -> impl Iterator<Item = &Object> {
        self.all_objects()
            .filter(|object| object.is_incomplete || object.stored.error().is_some())
    }
}
