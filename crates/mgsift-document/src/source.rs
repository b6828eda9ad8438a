//! Where a piece of data came from.

use std::sync::Arc;

/// One file of one input.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Source {
    /// The command-line argument as given.
    pub input: Arc<str>,
    /// The whole member path, with `!/` entering a nested archive.
    pub path: Arc<str>,
}
