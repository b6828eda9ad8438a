//! What is kept of the matches of one pattern, for one subject, in one log.

use crate::histogram::Histogram;
use crate::line::{self, Line};
use crate::pattern::{Match, Pattern};
use crate::read::record::Record;
use crate::times::Times;

const FIRST_HITS: usize = 2;
const LAST_HITS: usize = 3;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tally {
    /// The pattern's index in its set.
    pub pattern: usize,
    /// As [`Pattern::subject`] gives it, with each part cut at 1 KiB.
    pub subject: Vec<String>,
    /// The host of journal lines, since one journal holds all masters.
    pub host: Option<String>,
    /// Matching lines. A line with several subjects counts once for each.
    pub count: u64,
    /// The first two and the last three, in file order, without repeats.
    pub hits: Vec<Hit>,
    /// The times of the lines that have one.
    pub times: Times,
    /// Present if the pattern measures a capture.
    pub histogram: Option<Histogram>,
    /// Whether this gathers all subjects past the cap of 32 (96 in a journal). If so, the parts of
    /// its subject are empty and it has no host.
    pub overflow: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hit {
    pub line: Line,
    /// Ranges in the line's text.
    pub found: Match,
}

/// A tally that is still growing. Its last hits are a ring, so that their buffers are reused.
pub(super) struct OpenTally {
    tally: Tally,
    last_record: u64,
}

impl OpenTally {
    pub(super) fn new<'t>(
        index: usize,
        pattern: &Pattern,
        subject: impl Iterator<Item = &'t str>,
        host: Option<&str>,
    ) -> Self {
        let tally = Tally {
            pattern: index,
            subject: subject.map(str::to_owned).collect(),
            host: host.map(str::to_owned),
            histogram: pattern.measured.map(|_| Histogram::default()),
            ..Tally::default()
        };
        Self {
            tally,
            last_record: 0,
        }
    }

    pub(super) fn overflow(index: usize, pattern: &Pattern) -> Self {
        let mut open = Self::new(index, pattern, pattern.keys.iter().map(|_| ""), None);
        open.tally.overflow = true;
        open
    }

    pub(super) fn is_for<'t>(
        &self,
        subject: impl Iterator<Item = &'t str> + Clone,
        host: Option<&str>,
    ) -> bool {
        // `memcmp` is slow on the dangling pointer of an empty string, and most optional captures are empty.
        let same = |(own, part): (&String, &str)| {
            own.len() == part.len() && (own.is_empty() || own == part)
        };
        let known = &self.tally.subject;
        known.len() == subject.clone().count()
            && known.iter().zip(subject).all(same)
            && self.tally.host.as_deref() == host
    }

    pub(super) fn is_new_record(&mut self, serial: u64) -> bool {
        std::mem::replace(&mut self.last_record, serial) != serial
    }

    /// Counts `record`. `locate` sets the match, as ranges in the record's text.
    pub(super) fn add(
        &mut self,
        pattern: &Pattern,
        record: &Record<'_>,
        measure: Option<f64>,
        locate: impl FnOnce(&mut Match),
    ) {
        let slot = self.next_slot();
        let tally = &mut self.tally;
        tally.count += 1;
        if let Some(time) = record.time {
            tally.times.add(time);
        }
        if let (Some(histogram), Some(measure)) = (&mut tally.histogram, measure) {
            histogram.add(measure);
        }
        if slot == tally.hits.len() {
            tally.hits.push(Hit {
                line: Line::default(),
                found: pattern.empty_match(),
            });
        }
        let Hit { line, found } = &mut tally.hits[slot];
        locate(found);
        let window = line::window(record, &found.range);
        found.confine(window.clone());
        line.fill(record, window);
    }

    pub(super) fn close(mut self) -> Tally {
        if self.tally.hits.len() == FIRST_HITS + LAST_HITS {
            let oldest = self.next_slot() - FIRST_HITS;
            self.tally.hits[FIRST_HITS..].rotate_left(oldest);
        }
        self.tally.hits.shrink_to_fit();
        self.tally.times.pack();
        for hit in &mut self.tally.hits {
            hit.line.text.shrink_to_fit();
        }
        self.tally
    }

    fn next_slot(&self) -> usize {
        match self.tally.count.checked_sub(FIRST_HITS as u64) {
            Some(later) => FIRST_HITS + (later % LAST_HITS as u64) as usize,
            None => self.tally.count as usize,
        }
    }
}
