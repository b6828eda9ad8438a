//! Runs one pattern on the lines of one log.

use std::ops::Range;

use super::Strategy;
use super::memo::Memo;
use crate::pattern::Pattern;
use crate::pattern::compiled::{Captures, Search, searcher};

pub(super) struct Runner<'a> {
    pattern: &'a Pattern,
    search: Search<'a>,
    strategy: Strategy,
    /// An error is wrapped in many ways, and from where a match could start they all read the same.
    by_rest: Memo,
    /// Resolving captures costs several times more than finding a match.
    by_match: Memo,
}

impl<'a> Runner<'a> {
    pub(super) fn new(pattern: &'a Pattern, strategy: Strategy) -> Option<Self> {
        Some(Self {
            pattern,
            search: pattern.compiled.search()?,
            strategy,
            by_rest: Memo::default(),
            by_match: Memo::default(),
        })
    }

    /// Adds the range of each match, and then its captures. A pattern without a subject matches once.
    pub(super) fn add_matches(&mut self, text: &str, buffer: &mut String, ranges: &mut Captures) {
        let text = self.search.recase(text, buffer);
        let is_fast = self.strategy == Strategy::Fast;
        let start = match is_fast {
            true => self.search.earliest_start(text),
            false => Some(0),
        };
        let mut search = |text: &str, rest: Range<usize>, ranges: &mut Captures| {
            let mut searcher = searcher(text, rest.start);
            while let Some(found) = self.search.next(&mut searcher) {
                ranges.push(Some(found.clone()));
                let mut capture = |text: &str, found, ranges: &mut Captures| {
                    self.search.add_captures(text, found, ranges);
                };
                match is_fast && !self.pattern.compiled.names.is_empty() {
                    true => self.by_match.add_found(text, found, ranges, capture),
                    false => capture(text, found, ranges),
                }
                if self.pattern.keys.is_empty() {
                    break;
                }
            }
        };
        match start {
            // A whole line starts with its time, so it never repeats.
            Some(0) => search(text, 0..text.len(), ranges),
            Some(start) => (self.by_rest).add_found(text, start..text.len(), ranges, search),
            None => {}
        }
    }
}
