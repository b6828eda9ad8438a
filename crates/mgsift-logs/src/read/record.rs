//! The unit that patterns match: a line of a log, or one of the records in a pasted line.

use std::ops::Range;
use std::sync::Arc;

use jiff::Timestamp;

use super::Form;
use super::encoding::Encoding;
use super::fold::Folds;
use crate::format::prefix::Prefix;
use crate::format::{own_time, paste, year};

/// How many lines a stamp lends its time to: enough for the start of a stack trace.
const STAMP_REACH: u64 = 200;

pub(crate) struct Record<'a> {
    pub(crate) text: &'a str,
    pub(crate) place: Place,
    pub(crate) prefix: Prefix,
    pub(crate) time: Option<Timestamp>,
    /// Set when the file has the text in another form.
    pub(crate) folds: Option<Arc<Folds>>,
}

/// Where some text starts in its file.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Place {
    pub(crate) number: u64,
    pub(crate) start: u64,
    pub(crate) encoding: Encoding,
}

impl Record<'_> {
    pub(crate) fn host(&self) -> Option<&str> {
        self.text.get(self.prefix.origin.as_ref()?.host.clone())
    }
}

/// The records of one line, each with its own time, if it has one.
pub(crate) fn records(
    line: &str,
    mut place: Place,
    form: Form,
) -> impl Iterator<Item = Record<'_>> {
    let mut passed = 0;
    ranges(line.as_bytes(), form).map(move |range| {
        place.start += place.encoding.width(&line.as_bytes()[passed..range.start]);
        passed = range.start;
        let text = &line[range];
        let prefix = Prefix::parse(text.as_bytes());
        Record {
            time: own_time(text.as_bytes(), &prefix),
            text,
            place,
            prefix,
            folds: None,
        }
    })
}

/// The times of the records of one line.
pub(crate) fn stamps(line: &[u8], form: Form) -> impl Iterator<Item = Timestamp> {
    let line = without_returns(line);
    ranges(line, form).filter_map(|range| {
        let record = &line[range];
        own_time(record, &Prefix::parse(record))
    })
}

pub(crate) fn without_returns(mut line: &[u8]) -> &[u8] {
    while let [rest @ .., b'\r'] = line {
        line = rest;
    }
    line
}

fn ranges(line: &[u8], form: Form) -> impl Iterator<Item = Range<usize>> {
    let mut next = Some(0);
    std::iter::from_fn(move || {
        let range;
        (range, next) = match form {
            Form::Log => (next?..line.len(), None),
            Form::Paste => paste::next_record(line, next?),
        };
        Some(range)
    })
}

/// Gives each record of a log its time: its own, or that of a stamp shortly before it.
#[derive(Default)]
pub(crate) struct Clock {
    /// The log's first stamp without its year, which tells on which side of New Year the others lie.
    pub(crate) first: Option<Timestamp>,
    /// The latest stamp read, and the number of its line.
    pub(crate) latest: Option<(Timestamp, u64)>,
}

impl Clock {
    pub(crate) fn time(&mut self, stamp: Option<Timestamp>, number: u64) -> Option<Timestamp> {
        if let Some(stamp) = stamp {
            let first = *self.first.get_or_insert_with(|| year::without_year(stamp));
            let time = if year::has_year(stamp) {
                stamp
            } else {
                year::follow(first, stamp)
            };
            self.latest = Some((time, number));
        }
        let (time, stamped) = self.latest?;
        (number - stamped <= STAMP_REACH).then_some(time)
    }
}
