//! Runs one pattern on the lines of one log, passing over the stretches that it has seen before.

use std::ops::Range;

use super::memo::Memo;
use crate::pattern::Pattern;
use crate::pattern::compiled::{Captures, Search, searcher};

pub(super) struct Runner<'a> {
    /// That of the pattern in its set.
    index: usize,
    pattern: &'a Pattern,
    search: Search<'a>,
}

/// A line to search.
#[derive(Clone, Copy)]
pub(super) struct Haystack<'t> {
    /// As [`Runner::recase`] gives it.
    pub(super) text: &'t str,
    /// As long as `text`, and equal only where the pattern cannot tell two texts apart.
    pub(super) likeness: &'t [u8],
}

/// What is sought in a stretch of a line.
#[derive(Clone, Copy, Hash)]
enum Sought {
    /// An error is wrapped in many ways, and from where a match could start they all read the same.
    Matches,
    /// Resolving them costs several times more than finding their match.
    Captures,
}

impl<'a> Runner<'a> {
    pub(super) fn new(index: usize, pattern: &'a Pattern) -> Option<Self> {
        Some(Self {
            index,
            pattern,
            search: pattern.compiled.search()?,
        })
    }

    pub(super) fn recase<'t>(&self, text: &'t str, buffer: &'t mut String) -> &'t str {
        self.search.recase(text, buffer)
    }

    /// Adds the range of each match, and then its captures. A pattern without a subject matches once.
    pub(super) fn add_matches(
        &mut self,
        line: Haystack<'_>,
        memo: Option<&mut Memo>,
        found: &mut Captures,
    ) {
        let start = match memo {
            Some(_) => self.search.earliest_start(line.text),
            None => Some(0),
        };
        if let Some(start) = start {
            self.add(Sought::Matches, line, start..line.text.len(), memo, found);
        }
    }

    fn add(
        &mut self,
        sought: Sought,
        line: Haystack<'_>,
        stretch: Range<usize>,
        memo: Option<&mut Memo>,
        found: &mut Captures,
    ) {
        let Some(memo) = memo else {
            return self.search(sought, line, stretch, None, found);
        };
        // What is found in a stretch depends only on its text and its two neighbouring characters.
        let start = line
            .text
            .floor_char_boundary(stretch.start.saturating_sub(1));
        let end = line.text.ceil_char_boundary(stretch.end + 1);
        let margins = (stretch.start - start, end - stretch.end);
        let text = memo.fingerprint((self.index, sought, margins, &line.likeness[start..end]));
        if !memo.recall(text, start, found) {
            let earlier = found.len();
            self.search(sought, line, stretch, Some(memo), found);
            memo.remember(text, start, &found[earlier..]);
        }
    }

    fn search(
        &mut self,
        sought: Sought,
        line: Haystack<'_>,
        stretch: Range<usize>,
        mut memo: Option<&mut Memo>,
        found: &mut Captures,
    ) {
        if let Sought::Captures = sought {
            return self.search.add_captures(line.text, stretch, found);
        }
        let mut searcher = searcher(line.text, stretch.start);
        while let Some(range) = self.search.next(&mut searcher) {
            found.push(Some(range.clone()));
            if !self.pattern.compiled.names.is_empty() {
                self.add(Sought::Captures, line, range, memo.as_deref_mut(), found);
            }
            if self.pattern.keys.is_empty() {
                break;
            }
        }
    }
}
