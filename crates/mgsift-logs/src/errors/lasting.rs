//! Finds the errors that still recur at the end of a log.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use jiff::{SignedDuration, Timestamp};

use super::entry::{Entries, Entry, Headline};
use super::wording;
use crate::ending::Ending;
use crate::line::Line;
use crate::template;

const MOST_ERRORS: usize = 8;
/// An error has ended once the log has gone on without it for this many of its longest pauses.
const MISSED_TURNS: i32 = 3;
/// And for at least this long, or this many entries where it has no times.
const SHORTEST_SILENCE: SignedDuration = SignedDuration::from_mins(1);
const SHORTEST_SILENCE_ENTRIES: usize = 10;

/// An error that recurs up to the end of its log. Whether that end is recent is the caller's to judge.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LastingError {
    pub newest: Headline,
    /// What the newest says, without frames. An outer error may name what the innermost does not.
    pub messages: Vec<String>,
    /// How often it stands in the log's [`Ending`]. It may have begun before that.
    pub count: usize,
    pub first_time: Option<Timestamp>,
    pub last_time: Option<Timestamp>,
    /// The lines of all its occurrences. These are alike but for numbers, names and addresses.
    pub lines: Vec<Line>,
}

impl Ending {
    /// At most eight: first those that say why, then the gravest, then the most frequent.
    pub fn lasting_errors(&self) -> Vec<LastingError> {
        let entries = Entries::of(self);
        let mut by_template: BTreeMap<String, Vec<usize>> = BTreeMap::new();
        for (at, entry) in entries.all.iter().enumerate() {
            if entry.level.is_some() && !wording::is_interruption(&entry.reason) {
                let key = template::key(&entry.reason, &template::tokens(&entry.reason));
                by_template.entry(key).or_default().push(at);
            }
        }
        let mut lasting: Vec<Vec<usize>> = by_template.into_values().collect();
        lasting.retain(|places| lasts(&entries.all, places));
        lasting.sort_by_cached_key(|places| {
            let newest = places.last().map(|&at| (&entries.all[at], at));
            Reverse(newest.map(|(entry, at)| (entry.detail(), entry.level, places.len(), at)))
        });
        let lasting = lasting.iter().take(MOST_ERRORS);
        lasting
            .filter_map(|places| describe(&entries, places))
            .collect()
    }
}

fn lasts(entries: &[Entry], places: &[usize]) -> bool {
    let ([first, .., last], Some(end)) = (places, entries.last()) else {
        return false;
    };
    let pairs = || places.iter().zip(&places[1..]);
    let between = |from: &Entry, to: &Entry| Some(to.time?.duration_since(from.time?));
    let is_success = |entry: &Entry| entry.level.is_none() && wording::is_success(&entry.reason);
    // A program that reports successes all along has not recovered by reporting one more.
    if entries[*last..].iter().any(is_success) && !entries[*first..*last].iter().any(is_success) {
        return false;
    }
    let pauses = pairs().filter_map(|(&from, &to)| between(&entries[from], &entries[to]));
    match (pauses.max(), between(&entries[*last], end)) {
        (Some(pause), Some(silence)) => {
            // Two lines at one moment are one failure.
            (places.len() > 2 || pause >= SignedDuration::from_secs(1))
                && silence <= SHORTEST_SILENCE.max(pause.saturating_mul(MISSED_TURNS))
        }
        _ => {
            let pause = pairs().map(|(from, to)| to - from).max().unwrap_or(0);
            entries.len() - 1 - last <= SHORTEST_SILENCE_ENTRIES.max(pause * MISSED_TURNS as usize)
        }
    }
}

fn describe(entries: &Entries, places: &[usize]) -> Option<LastingError> {
    let occurrences = || places.iter().map(|&at| &entries.all[at]);
    let newest = occurrences().next_back()?;
    let rows = occurrences().flat_map(|entry| &entries.rows[entry.rows.clone()]);
    Some(LastingError {
        newest: entries.headline(newest),
        messages: entries.messages(newest.rows.clone()),
        count: places.len(),
        first_time: occurrences().find_map(|entry| entry.time),
        last_time: newest.time,
        lines: rows.map(|row| row.line.clone()).collect(),
    })
}
