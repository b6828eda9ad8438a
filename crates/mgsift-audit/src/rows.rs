//! The newest requests that a filter admits.

use std::sync::Mutex;

use crate::newest::Newest;
use crate::{Entry, Filter, Line, lock};

/// It may hear from many threads at once.
pub struct Rows {
    filter: Filter,
    /// With how many were admitted.
    kept: Mutex<(Newest, u64)>,
}

impl Rows {
    pub fn new(filter: Filter, most: usize) -> Self {
        Self {
            filter,
            kept: Mutex::new((Newest::new(most, |_| 1), 0)),
        }
    }

    pub fn hear(&self, entries: &[Entry<'_>]) {
        let admitted: Vec<_> = entries.iter().filter(|it| self.filter.admits(it)).collect();
        let (newest, count) = &mut *lock(&self.kept);
        *count += admitted.len() as u64;
        admitted.into_iter().for_each(|entry| newest.offer(entry));
    }

    /// The lines in order of time, and how many requests were admitted in all.
    pub fn finish(&self) -> (Vec<Line>, u64) {
        let (newest, count) = std::mem::replace(&mut *lock(&self.kept), (Newest::new(0, |_| 1), 0));
        let mut lines: Vec<Line> = newest.finish().0.collect();
        lines.sort_unstable();
        (lines, count)
    }
}
