//! Finds the error with which a log ends.
//!
//! It starts from the last error, unless the program got past that. The last error often says only
//! that the program gives up, so the errors that lead up to it are searched for one that says why.

use std::cmp::Reverse;
use std::ops::{Range, RangeInclusive};

use super::entry::{Entries, Entry, Headline, Shape};
use super::trace;
use super::wording::{self, Detail};
use crate::ending::Ending;
use crate::format::Level;
use crate::line::Line;

/// How many calm entries may follow the error, if they tell of a shutdown, and in how long.
const SHUTDOWN_ENTRIES: usize = 60;
const SHUTDOWN_SECONDS: i64 = 45;
/// How many may follow it otherwise, or stand between two errors of one failure.
const STRAY_ENTRIES: usize = 2;
/// The errors of one failure come this soon after each other.
const BURST_SECONDS: i64 = 2;
/// How far before an error that says nothing its reason may be.
const REASON_ENTRIES: usize = 25;
/// How many bare lines at the end of a log may be the rest of its last error.
const MESSAGE_ENTRIES: usize = 8;
const QUOTED_LINES: usize = 30;

/// The error with which a log ends.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ErrorBlock {
    pub headline: Headline,
    /// Whether the program or its runtime calls it fatal, so that it surely ended the run.
    pub is_fatal: bool,
    /// All of it, but for a usage text and the stacks of other goroutines.
    pub lines: Vec<Line>,
    /// What those lines say, without frames. An outer error may name what the innermost does not.
    pub messages: Vec<String>,
    /// Up to 30 of the lines as one. Of more than three, the headline is the first or the last.
    pub quote: Line,
    /// The start of the block, where `quote` leaves that out.
    pub lead_up: Option<Line>,
}

impl Ending {
    /// The error that ends the log. `None` if it ends calmly, or because it was told to.
    pub fn crash(&self) -> Option<ErrorBlock> {
        let mut entries = Entries::of(self);
        count_last_complaint(&mut entries.all);
        let all = &entries.all[..];
        let last = last_error(all)?;
        let burst = burst(all, last);
        let chosen = most_telling(all, last, burst.clone());
        if wording::is_interruption(&all[chosen].reason) && all[chosen].detail() < Detail::Why {
            return None;
        }
        let block = &all[chosen.min(*burst.start())..=end_of_message(all, *burst.end())];
        let rows = rows_of(&entries, block);
        let headline = entries.headline(&all[chosen]);
        let lines: Vec<Line> = entries.rows[rows.clone()]
            .iter()
            .map(|row| row.line.clone())
            .collect();
        let (quote, lead_up) = self.quotes(&lines, &headline.line);
        Some(ErrorBlock {
            is_fatal: block.iter().any(|it| it.level == Some(Level::Fatal)),
            messages: entries.messages(rows),
            headline,
            lines,
            quote,
            lead_up,
        })
    }

    /// The last line that the program wrote, if it wrote any.
    pub fn last_line(&self) -> Option<Line> {
        let written = self.lines().filter(|line| {
            let text = line.text[line.payload()].trim();
            !text.is_empty() && !wording::is_about_no_log(text)
        });
        written.last()
    }

    fn quotes(&self, lines: &[Line], headline: &Line) -> (Line, Option<Line>) {
        let quote = |lines: &[Line]| {
            let lines = &lines[..lines.len().min(QUOTED_LINES)];
            Some(self.quote(lines.first()?, lines.last()?))
        };
        let at = lines.iter().position(|line| line == headline).unwrap_or(0);
        let is_unbroken =
            |lines: &[Line]| lines.windows(2).all(|it| it[1].number <= it[0].number + 1);
        let earliest = lines.len().saturating_sub(QUOTED_LINES);
        let start = match lines.len() {
            length if (length <= 3 || at + 1 == length) && is_unbroken(&lines[earliest..]) => {
                earliest
            }
            _ => at,
        };
        let quoted = quote(&lines[start..]).unwrap_or_else(|| headline.clone());
        (quoted, quote(&lines[..start]))
    }
}

/// `NAME is not set` has no word for failing, but is one when the program says no more.
fn count_last_complaint(entries: &mut [Entry]) {
    let last = entries.iter_mut().rev();
    let said = last.filter(|it| it.shape == Shape::Message && !it.reason.starts_with('+'));
    for entry in said.take(STRAY_ENTRIES + 1) {
        let is_bare = entry.level.is_none() && entry.stated_level.is_none();
        if is_bare && entry.detail() == Detail::Why && !wording::is_about_no_log(&entry.reason) {
            entry.level = Some(Level::Warning);
        }
    }
}

/// Whether it reports an error at a level that says so, or at none.
fn is_outright(entry: &Entry) -> bool {
    entry.level >= Some(Level::Error) || (entry.level.is_some() && entry.stated_level.is_none())
}

/// How many entries of the log it stands for, if it is calm.
fn calm_entries(entry: &Entry) -> usize {
    match entry.shape {
        Shape::Omission(lines) => lines,
        Shape::Usage => 0,
        _ => usize::from(!is_outright(entry)),
    }
}

/// The last fatal error that the program did not get past, or else the last error.
fn last_error(entries: &[Entry]) -> Option<usize> {
    let end = entries.last()?;
    let (mut calm, mut found) = (0, None);
    // The first of the later entries that tells of a shutdown.
    let mut shutdown: Option<&Entry> = None;
    for (at, entry) in entries.iter().enumerate().rev() {
        if calm > SHUTDOWN_ENTRIES || !entry.is_within(SHUTDOWN_SECONDS, end) {
            break;
        }
        if wording::is_winding_down(&entry.reason) {
            shutdown = Some(entry);
        }
        let winds_down = shutdown.is_some();
        let is_fatal =
            entry.level == Some(Level::Fatal) && !wording::is_interruption(&entry.reason);
        if is_fatal && (winds_down || calm <= 3 * STRAY_ENTRIES) {
            // A caught exception can look fatal, so one long before another error is not trusted.
            let is_soon = |later: usize| entry.is_within(5 * BURST_SECONDS, &entries[later]);
            return found.filter(|&later| !is_soon(later)).or(Some(at));
        }
        if wording::is_told_to_stop(&entry.reason) {
            return None;
        }
        if entry.level.is_none() && wording::is_success(&entry.reason) {
            break;
        }
        let ends_it = match is_outright(entry) {
            true => winds_down || calm <= STRAY_ENTRIES,
            false => entry.level == Some(Level::Warning) && calm == 0,
        };
        let is_prompt = entry.is_within(BURST_SECONDS, shutdown.unwrap_or(end));
        if found.is_none() && ends_it && is_prompt && !wording::is_interruption(&entry.reason) {
            found = Some(at);
        }
        calm += calm_entries(entry);
    }
    found
}

/// The errors that came together with the one at `last`.
fn burst(entries: &[Entry], last: usize) -> RangeInclusive<usize> {
    let reach = |others: &mut dyn Iterator<Item = usize>| {
        let (mut edge, mut calm) = (last, 0);
        for at in others.take(REASON_ENTRIES) {
            let entry = &entries[at];
            let is_near = entries[at.min(last)].is_within(BURST_SECONDS, &entries[at.max(last)]);
            if !wording::is_winding_down(&entry.reason) {
                calm += calm_entries(entry);
            }
            if !is_near
                || calm > STRAY_ENTRIES
                || (entry.level.is_none() && wording::is_success(&entry.reason))
            {
                break;
            }
            if is_outright(entry) {
                (edge, calm) = (at, 0);
            }
        }
        edge
    };
    reach(&mut (0..last).rev())..=reach(&mut (last + 1..entries.len()))
}

/// The last entry of the error at `last`, whose message may go on in bare lines to the log's end.
fn end_of_message(entries: &[Entry], last: usize) -> usize {
    let rest = &entries[last + 1..];
    let is_rest = |entry: &Entry| entry.is_bare() && !entry.reason.starts_with('+');
    match rest.len() <= MESSAGE_ENTRIES && !entries[last].is_stamped && rest.iter().all(is_rest) {
        true => entries.len() - 1,
        false => last,
    }
}

/// The entry that says most. Of equals it is one that repeats the last and adds to it, a fatal one,
/// an exception, or else the first, which led to the others.
fn most_telling(entries: &[Entry], last: usize, burst: RangeInclusive<usize>) -> usize {
    let own = &entries[last];
    let is_wrapper = entries[..last].last().is_some_and(|it| it.is_wrapped);
    let own_words = own.reason.trim_start_matches("panic: ");
    let worth = |&at: &usize| {
        let entry = &entries[at];
        let rest = entry.reason.strip_prefix(own_words).filter(|_| at != last);
        (
            entry.detail(),
            rest.is_some_and(|rest| rest.starts_with(':')),
            at == last && own.level == Some(Level::Fatal) && !is_wrapper,
            entry.shape == Shape::Exception,
            rest != Some(""),
            Reverse(at),
        )
    };
    let best = burst
        .filter(|&at| is_outright(&entries[at]))
        .max_by_key(worth)
        .unwrap_or(last);
    if entries[best].detail() > Detail::Nothing {
        return best;
    }
    // A program that gives up after some tries has said why at each, perhaps as a warning.
    let earlier = (0..last).rev().take(REASON_ENTRIES).take_while(|&at| {
        let entry = &entries[at];
        calm_entries(entry) <= REASON_ENTRIES
            && (entry.level.is_some() || !wording::is_success(&entry.reason))
    });
    let telling =
        earlier.filter(|&at| entries[at].level.is_some() && entries[at].detail() > Detail::Nothing);
    telling
        .max_by_key(|&at| (is_outright(&entries[at]), entries[at].detail(), at))
        .unwrap_or(best)
}

/// The rows of a block, less the other goroutines and the decoration at its end.
fn rows_of(entries: &Entries, block: &[Entry]) -> Range<usize> {
    let (Some(first), Some(last)) = (block.first(), block.last()) else {
        return 0..0;
    };
    let text = |at: usize| entries.rows[at].text.as_str();
    let mut stacks = last
        .rows
        .clone()
        .filter(|&at| text(at).starts_with("goroutine "));
    let mut end = stacks.nth(1).unwrap_or(last.rows.end);
    while end > last.rows.start + 1 && trace::is_decoration(text(end - 1)) && text(end - 1) != "}" {
        end -= 1;
    }
    first.rows.start..end
}
