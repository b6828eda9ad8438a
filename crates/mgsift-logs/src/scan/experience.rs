//! What a thread carries from one log to the next. The pods of a workload log the same lines.

use std::cell::Cell;

use super::memo::Memo;
use super::sieve::Sieve;
use crate::pattern::{PatternSet, SetId};

#[derive(Default)]
pub(super) struct Experience {
    pub(super) sieve: Sieve,
    pub(super) memo: Memo,
}

thread_local! {
    static LATEST: Cell<Option<(SetId, Experience)>> = const { Cell::new(None) };
}

impl Experience {
    /// Lends out what this thread has learnt of these patterns.
    pub(super) fn with<T>(patterns: &PatternSet, scan: impl FnOnce(&mut Self) -> T) -> T {
        let earlier = LATEST.take().filter(|(id, _)| *id == patterns.id);
        let mut experience = earlier.map(|(_, it)| it).unwrap_or_default();
        let result = scan(&mut experience);
        LATEST.set(Some((patterns.id, experience)));
        result
    }
}
