//! Runs candidate patterns on a record, and files each match under its subject.

use std::cell::LazyCell;
use std::collections::BTreeMap;

use super::Strategy;
use super::matcher::Matcher;
use super::memo::Memo;
use super::tally::{OpenTally, Tally};
use crate::pattern::Pattern;
use crate::pattern::clean::Cleaner;
use crate::pattern::parse_measure;
use crate::read::record::Record;

const MAX_SUBJECTS: usize = 32;
/// One journal holds three masters or more, and each splits the tallies.
const MAX_JOURNAL_SUBJECTS: usize = 3 * MAX_SUBJECTS;
/// Each part of a subject is cut to this length.
const SUBJECT_BYTES: usize = 1 << 10;
/// Ends the subject of lines that hold an exception, which keeps them out of the others' tally.
const EXCEPTED: &str = "excepted";

pub(super) struct Recorder<'a> {
    patterns: &'a [Pattern],
    matcher: Matcher<'a>,
    /// Only for the patterns that have matched.
    states: BTreeMap<usize, State>,
    /// Counts records, to tell when a tally has had the current one.
    serial: u64,
    cleaner: Cleaner,
}

#[derive(Default)]
struct State {
    tallies: Vec<OpenTally>,
    overflow: Option<OpenTally>,
}

impl<'a> Recorder<'a> {
    pub(super) fn new(patterns: &'a [Pattern], strategy: Strategy, memo: &'a mut Memo) -> Self {
        Self {
            patterns,
            matcher: Matcher::new(strategy, memo),
            states: BTreeMap::new(),
            serial: 0,
            cleaner: Cleaner::default(),
        }
    }

    /// Tells whether any of `candidates` matched.
    pub(super) fn record(&mut self, record: &Record<'_>, candidates: &[usize]) -> bool {
        if candidates.is_empty() {
            return false;
        }
        self.serial += 1;
        let clean = self.cleaner.clean(record.text, record.prefix.end);
        self.matcher.start_line(clean.text);
        let mut matched = false;
        for &index in candidates {
            let pattern = &self.patterns[index];
            let excepted = LazyCell::new(|| pattern.excepts_clean(clean.text));
            self.matcher
                .run(index, pattern, clean.text, |found, captures| {
                    matched = true;
                    let value = |capture: usize| Some(&clean.text[captures.get(capture)?.clone()?]);
                    let subject = pattern.keys.iter().map(|&key| {
                        let part = value(key).unwrap_or_default();
                        &part[..part.floor_char_boundary(SUBJECT_BYTES)]
                    });
                    let subject = subject.chain(excepted.then_some(EXCEPTED));
                    let state = self.states.entry(index).or_default();
                    let tally = state.tally(index, pattern, subject, record.host());
                    if tally.is_new_record(self.serial) {
                        let measure = pattern.measured.and_then(value).and_then(parse_measure);
                        tally.add(pattern, record, measure, |kept| {
                            kept.set(&clean, found, captures)
                        });
                    }
                });
        }
        matched
    }

    pub(super) fn finish(self) -> Vec<Tally> {
        let mut tallies = Vec::new();
        for state in self.states.into_values() {
            let start = tallies.len();
            tallies.extend(state.tallies.into_iter().map(OpenTally::close));
            tallies[start..]
                .sort_by(|a: &Tally, b| (&a.subject, &a.host).cmp(&(&b.subject, &b.host)));
            tallies.extend(state.overflow.map(OpenTally::close));
        }
        tallies.shrink_to_fit();
        tallies
    }
}

impl State {
    fn tally<'t>(
        &mut self,
        index: usize,
        pattern: &Pattern,
        subject: impl Iterator<Item = &'t str> + Clone,
        host: Option<&str>,
    ) -> &mut OpenTally {
        if let Some(known) = self
            .tallies
            .iter()
            .position(|open| open.is_for(subject.clone(), host))
        {
            return &mut self.tallies[known];
        }
        let cap = if host.is_some() {
            MAX_JOURNAL_SUBJECTS
        } else {
            MAX_SUBJECTS
        };
        if self.tallies.len() >= cap {
            return self
                .overflow
                .get_or_insert_with(|| OpenTally::overflow(index, pattern));
        }
        self.tallies
            .push_mut(OpenTally::new(index, pattern, subject, host))
    }
}
