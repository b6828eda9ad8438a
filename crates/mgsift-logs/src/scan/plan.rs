//! Picks the lines of a block that need reading, and says why.

use std::ops::Range;

use memchr::{memchr_iter, memrchr_iter};

use crate::pattern::Clue;
use crate::pattern::clean::next_hider;

/// Why a line is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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

#[derive(Clone, Copy, Debug)]
pub(super) struct Visit {
    /// Its index in the block.
    pub(super) line: usize,
    pub(super) reason: Reason,
}

#[derive(Default)]
pub(super) struct Plan {
    /// The offset at which each line of the block ends.
    newlines: Vec<usize>,
    visits: Vec<Visit>,
}

impl Plan {
    pub(super) fn start(&mut self, block: &[u8]) {
        self.visits.clear();
        self.newlines.clear();
        self.newlines.extend(memchr_iter(b'\n', block));
    }

    /// The lines of the block, without their newlines.
    pub(super) fn lines(&self) -> impl Iterator<Item = Range<usize>> {
        (0..self.newlines.len()).map(|line| self.range_of(line))
    }

    pub(super) fn newlines(&self) -> &[usize] {
        &self.newlines
    }

    /// Takes clues with the index of their line.
    pub(super) fn add_clues(&mut self, clues: impl Iterator<Item = (usize, Clue)>) {
        clues.for_each(|(line, clue)| {
            let reason = match clue {
                Clue::Pattern(index) => Reason::Pattern(index),
                Clue::Colour => Reason::Colour,
            };
            self.visits.push(Visit { line, reason });
        });
    }

    pub(super) fn add_hiders(&mut self, block: &[u8]) {
        let mut from = 0;
        while let Some(hider) = next_hider(&block[from..]) {
            from = self.add_line_at(from + hider, Reason::Colour);
        }
    }

    pub(super) fn line_at(&self, offset: usize) -> usize {
        self.newlines.partition_point(|&newline| newline < offset)
    }

    /// Adds the line that holds `offset`, and returns where the next one starts.
    pub(super) fn add_line_at(&mut self, offset: usize, reason: Reason) -> usize {
        let line = self.line_at(offset);
        self.visits.push(Visit { line, reason });
        self.newlines[line] + 1
    }

    pub(super) fn add_last_lines(&mut self, count: usize, reason: Reason) {
        let lines = self.newlines.len().saturating_sub(count)..self.newlines.len();
        self.visits.extend(lines.map(|line| Visit { line, reason }));
    }

    /// The range of each line that is read, and its visits, in order.
    pub(super) fn by_line(&mut self) -> impl Iterator<Item = (Range<usize>, &[Visit])> {
        // The visits are a few ascending runs, which the stable sort merges in linear time.
        self.visits.sort_by_key(|visit| visit.line);
        let lines = self.visits.chunk_by(|a, b| a.line == b.line);
        lines.map(|visits| (self.range_of(visits[0].line), visits))
    }

    fn range_of(&self, line: usize) -> Range<usize> {
        let previous = line.checked_sub(1).map(|line| self.newlines[line]);
        previous.map_or(0, |newline| newline + 1)..self.newlines[line]
    }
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
