//! Text as patterns see it, and the way back to the original.
//!
//! Cleaning deletes backslashes before a quote, colour codes, all but one space after a full stop,
//! and the seam between the parts of a line that CRI has split. It also makes ordinary the no-break
//! spaces of text that was copied from a web page.

use std::ops::Range;
use std::sync::LazyLock;

use memchr::{memchr_iter, memchr2_iter, memchr3, memmem};
use mgsift_regex::WIDE_STOP;

use crate::format::cursor::Cursor;
use crate::format::prefix::Prefix;

const NO_BREAK_SPACE: &[u8] = "\u{a0}".as_bytes();
static WIDE_STOPS: LazyLock<memmem::Finder<'static>> =
    LazyLock::new(|| memmem::Finder::new(WIDE_STOP));

/// Buffers that are reused from line to line.
#[derive(Default)]
pub(crate) struct Cleaner {
    text: String,
    /// For the byte after each deletion, its offset in the clean text and in the original.
    shifts: Vec<(usize, usize)>,
}

pub(crate) struct Clean<'a> {
    pub(crate) text: &'a str,
    original: &'a str,
    start: usize,
    shifts: &'a [(usize, usize)],
}

impl Cleaner {
    /// Cleans `original` from `start` on. Text with nothing to delete is not copied.
    pub(crate) fn clean<'a>(&'a mut self, original: &'a str, start: usize) -> Clean<'a> {
        self.text.clear();
        self.shifts.clear();
        let bytes = original.as_bytes();
        let find_stop = |at: usize| WIDE_STOPS.find(&bytes[at..]).map(|found| at + found + 2);
        let find_mark =
            |at: usize| memchr3(b'\\', 0x1b, b'\n', &bytes[at..]).map(|found| at + found);
        let find_space = |at: usize| no_break_spaces(&bytes[at..]).next().map(|found| at + found);
        let (mut stop, mut mark, mut space) =
            (find_stop(start), find_mark(start), find_space(start));
        let mut copied = start;
        while let Some(at) = stop.into_iter().chain(mark).chain(space).min() {
            let (end, delete) = noise(bytes, at);
            if delete {
                self.text.reserve(original.len() - copied);
                self.text.push_str(&original[copied..at]);
                self.text.extend((space == Some(at)).then_some(' '));
                self.shifts.push((self.text.len(), end));
                copied = end;
            }
            if stop.is_some_and(|stop| stop < end) {
                stop = find_stop(end);
            }
            if space.is_some_and(|space| space < end) {
                space = find_space(end);
            }
            if mark.is_some_and(|mark| mark < end) {
                mark = find_mark(end);
            }
        }
        let text = if self.shifts.is_empty() {
            &original[start..]
        } else {
            self.text.push_str(&original[copied..]);
            &self.text
        };
        Clean {
            text,
            original,
            start,
            shifts: &self.shifts,
        }
    }
}

/// The first colour code or no-break space, either of which may hide a literal.
pub(crate) fn next_hider(bytes: &[u8]) -> Option<usize> {
    let is_hider = |&at: &usize| bytes[at] == 0x1b || bytes[at..].starts_with(NO_BREAK_SPACE);
    memchr2_iter(0x1b, NO_BREAK_SPACE[0], bytes).find(is_hider)
}

fn no_break_spaces(bytes: &[u8]) -> impl Iterator<Item = usize> {
    memchr_iter(NO_BREAK_SPACE[0], bytes).filter(|&at| bytes[at..].starts_with(NO_BREAK_SPACE))
}

/// Where the sequence at `at` ends, and whether to delete it.
fn noise(bytes: &[u8], at: usize) -> (usize, bool) {
    if bytes[at..].starts_with(NO_BREAK_SPACE) {
        return (at + NO_BREAK_SPACE.len(), true);
    }
    let mut cursor = Cursor::new(bytes, at);
    if cursor.colour().is_some() || cursor.run(|byte| byte == b' ').is_some() {
        return (cursor.at, true);
    }
    if cursor.run(|byte| byte == b'\\').is_some() {
        return (cursor.at, cursor.peek() == Some(b'"'));
    }
    if cursor.eat("\n").is_some() {
        let prefix = Prefix::parse(cursor.rest());
        if prefix.is_cri() {
            return (cursor.at + prefix.end, true);
        }
    }
    (at + 1, false)
}

impl Clean<'_> {
    /// The original bytes of a range of the clean text. A leading quote brings its backslashes.
    pub(crate) fn original_range(&self, range: Range<usize>) -> Range<usize> {
        let start = self.original_offset(range.start);
        if range.is_empty() {
            return start..start;
        }
        let end = self
            .original
            .ceil_char_boundary(self.original_offset(range.end - 1) + 1);
        if self.original.as_bytes()[start] == b'"' {
            return self.original[..start].trim_end_matches('\\').len()..end;
        }
        start..end
    }

    fn original_offset(&self, offset: usize) -> usize {
        let after = self.shifts.partition_point(|&(clean, _)| clean <= offset);
        match self.shifts[..after].last() {
            Some(&(clean, original)) => original + offset - clean,
            None => self.start + offset,
        }
    }
}
