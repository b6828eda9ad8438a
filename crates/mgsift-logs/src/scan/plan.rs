//! Picks the lines of a block that need reading, and says why.

use std::ops::Range;

use memchr::{memchr, memchr_iter, memrchr, memrchr_iter};

use crate::filter::Selection;
use crate::pattern::clean::no_break_spaces;
use crate::pattern::{Clue, PatternSet};

/// Why a line is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Reason {
    /// It holds a literal of this pattern.
    Pattern(usize),
    /// It has colour codes or no-break spaces, so its literals must be sought again without them.
    Colour,
    /// Its time counts towards the range of the log.
    Sample,
    /// It may be among the last lines.
    Tail,
    /// All lines are read.
    Every,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Visit {
    pub(super) start: usize,
    /// The offset of the newline.
    pub(super) end: usize,
    pub(super) reason: Reason,
}

#[derive(Default)]
pub(super) struct Plan {
    visits: Vec<Visit>,
    folded: Vec<u8>,
}

impl Plan {
    pub(super) fn clear(&mut self) {
        self.visits.clear();
    }

    pub(super) fn add_candidates(
        &mut self,
        block: &[u8],
        patterns: &PatternSet,
        selection: &Selection,
        enabled: &[bool],
    ) {
        let visits = &mut self.visits;
        let mut line = 0..0;
        let mut line_visits = 0;
        patterns.search(selection, block, &mut self.folded, |offset, clue| {
            let reason = match clue {
                Clue::Pattern(index) if enabled.get(index) == Some(&true) => Reason::Pattern(index),
                Clue::Pattern(_) => return,
                Clue::Colour => Reason::Colour,
            };
            if !line.contains(&offset) {
                line = line_at(block, offset);
                line_visits = visits.len();
            }
            if !visits[line_visits..]
                .iter()
                .any(|visit| visit.reason == reason)
            {
                visits.push(Visit {
                    start: line.start,
                    end: line.end,
                    reason,
                });
            }
        });
        let mut from = 0;
        while let Some(escape) = memchr(0x1b, &block[from..]) {
            from = self.add_line_at(block, from + escape, Reason::Colour);
        }
        from = 0;
        while let Some(space) = no_break_spaces(&block[from..]).next() {
            from = self.add_line_at(block, from + space, Reason::Colour);
        }
    }

    /// Adds the line that holds `offset`, and returns where the next one starts.
    pub(super) fn add_line_at(&mut self, block: &[u8], offset: usize, reason: Reason) -> usize {
        let Range { start, end } = line_at(block, offset);
        self.visits.push(Visit { start, end, reason });
        end + 1
    }

    pub(super) fn add_every_line(&mut self, block: &[u8]) {
        self.visits
            .extend(lines(block).map(|Range { start, end }| Visit {
                start,
                end,
                reason: Reason::Every,
            }));
    }

    pub(super) fn add_tail(&mut self, block: &[u8], count: usize) {
        let tail = lines_backwards(block).take(count);
        self.visits.extend(tail.map(|Range { start, end }| Visit {
            start,
            end,
            reason: Reason::Tail,
        }));
    }

    /// The visits of each line, in order.
    pub(super) fn by_line(&mut self) -> impl Iterator<Item = &[Visit]> {
        // The visits are a few ascending runs, which the stable sort merges in linear time.
        self.visits.sort_by_key(|visit| visit.start);
        self.visits.chunk_by(|a, b| a.start == b.start)
    }
}

/// The lines of a block, without their newlines.
pub(super) fn lines(block: &[u8]) -> impl Iterator<Item = Range<usize>> {
    let mut start = 0;
    memchr_iter(b'\n', block).map(move |end| std::mem::replace(&mut start, end + 1)..end)
}

pub(super) fn lines_backwards(block: &[u8]) -> impl Iterator<Item = Range<usize>> {
    let mut newlines = memrchr_iter(b'\n', block);
    let mut end = newlines.next();
    std::iter::from_fn(move || {
        let line_end = end?;
        end = newlines.next();
        Some(end.map_or(0, |newline| newline + 1)..line_end)
    })
}

fn line_at(block: &[u8], offset: usize) -> Range<usize> {
    let start = memrchr(b'\n', &block[..offset]).map_or(0, |newline| newline + 1);
    let end = memchr(b'\n', &block[offset..]).map_or(block.len(), |newline| offset + newline);
    start..end
}
