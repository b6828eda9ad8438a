//! One pass over a log for all patterns.
//!
//! For each block of lines, `sieve` finds the literals, `plan` picks the few lines worth reading,
//! `scanner` gives them their numbers and times, and `recorder` runs their candidate patterns and
//! keeps the tallies. A thread's `experience` of earlier lines spares it most of that work.

mod experience;
mod extent;
mod matcher;
mod memo;
mod plan;
mod recorder;
mod runner;
mod scanner;
mod sieve;
mod tally;

use std::io::BufRead;
use std::ops::ControlFlow;
use std::sync::OnceLock;

use jiff::Timestamp;
use mgsift_compressed::Density;

pub use tally::{Hit, Tally};

use crate::ending::Ending;
use crate::format::year::{self, Anchor};
use crate::line::Line;
use crate::pattern::PatternSet;
use crate::read::{Form, blocks};
use experience::Experience;
use scanner::Scanner;

const TAIL_LINES: usize = 12;

#[derive(Clone, Copy, Debug)]
pub struct ScanOptions<'a> {
    /// For each pattern of the set, whether it applies to this log. Those past the end do not.
    pub enabled: &'a [bool],
    /// A line that holds any of these texts matches nothing.
    pub ignored: &'a [&'a str],
    /// Longer lines are cut to this length, and counted in [`Scan::overlong_lines`].
    pub line_bytes: usize,
    pub form: Form,
    pub strategy: Strategy,
    /// How to keep the log's ending.
    pub density: Density,
}

/// How matching lines are found. Both ways give the same [`Scan`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Strategy {
    /// Search for literals, and run a pattern only on the lines that hold its own.
    #[default]
    Fast,
    /// Run every pattern on every line: the oracle for `Fast`.
    Plain,
}

/// What is kept of a log.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scan {
    pub lines: u64,
    /// The oldest time. Times are read at both ends, on matching lines, and every 16 KiB.
    pub first_time: Option<Timestamp>,
    /// The newest time.
    pub last_time: Option<Timestamp>,
    /// Unset while the ending stands in for it.
    tail: OnceLock<Vec<Line>>,
    pub ending: Ending,
    /// Sorted by pattern, subject and host, with a pattern's overflow last.
    pub tallies: Vec<Tally>,
    pub overlong_lines: u64,
    /// What ended the scan early. All that was read before it is counted.
    pub read_error: Option<String>,
}

/// Reads a log to its end, or to a read error, and tallies the matches of the enabled patterns.
pub fn scan(reader: &mut dyn BufRead, patterns: &PatternSet, options: ScanOptions<'_>) -> Scan {
    Experience::with(patterns, |experience| {
        let mut scanner = Scanner::new(patterns, options, experience);
        let result = blocks::for_each_block(reader, options.line_bytes, &mut |block| {
            scanner.read(block);
            ControlFlow::Continue(())
        });
        Scan {
            read_error: result.err().map(|error| error.to_string()),
            ..scanner.finish()
        }
    })
}

impl Scan {
    /// The last 12 lines.
    pub fn tail(&self) -> &[Line] {
        self.tail.get_or_init(|| self.ending.last_lines(TAIL_LINES))
    }

    pub fn tail_mut(&mut self) -> &mut [Line] {
        self.tail();
        self.tail.get_mut().map_or(&mut [], Vec::as_mut_slice)
    }

    /// Frees the last lines, if they can be read back from the ending.
    pub fn release_tail(&mut self) {
        if self.tail() == self.ending.last_lines(TAIL_LINES) {
            self.tail.take();
        }
    }

    /// Whether the log has times, and they have their year. Where only some lines give a year, the
    /// others have already taken it from them.
    pub fn has_year(&self) -> bool {
        self.last_time.is_some_and(year::has_year)
    }

    /// Gives times without a year the latest one that ends the log no later than a day after `now`.
    /// A log that runs over New Year starts in the year before.
    pub fn anchor(&mut self, now: Timestamp) {
        if let Some(newest) = self.last_time.filter(|&time| !year::has_year(time)) {
            self.apply(Anchor::new(newest, now));
        }
    }

    /// Places a log that was scanned by itself after so many bytes and lines of a larger file.
    pub fn shift(&mut self, bytes: u64, lines: u64) {
        let hits = self.tallies.iter_mut().flat_map(|tally| &mut tally.hits);
        let tail = self.tail.get_mut().into_iter().flatten();
        for line in hits.map(|hit| &mut hit.line).chain(tail) {
            line.shift(bytes, lines);
        }
        self.ending.shift(bytes, lines);
        self.lines += lines;
    }

    fn apply(&mut self, anchor: Anchor) {
        let hits = self.tallies.iter_mut().flat_map(|tally| &mut tally.hits);
        let tail = self.tail.get_mut().into_iter().flatten();
        let lines = hits.map(|hit| &mut hit.line).chain(tail);
        let times = lines
            .map(|line| &mut line.time)
            .chain([&mut self.first_time, &mut self.last_time]);
        for time in times.flatten() {
            *time = anchor.apply(*time);
        }
        self.ending.anchor(anchor);
        for tally in &mut self.tallies {
            tally.times.map(|time| anchor.apply(time));
        }
    }
}
