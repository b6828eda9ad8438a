//! Finds base64 in text, and follows it across wrapped, escaped and log-prefixed lines.

use std::ops::Range;

use crate::text::{
    after_break, after_escape, ahead, behind, byte, is_blank, is_quote, skip, skip_back,
};

/// Shorter runs are mostly words, and too short to hold a secret with its name.
const MIN_RUN: usize = 20;
/// No tool wraps base64 at fewer columns.
const MIN_WIDTH: usize = 32;
const MAX_PREFIX: usize = 160;

pub(super) const NOT_BASE64: u8 = 0xff;

/// Each byte's value in the standard alphabet.
pub(super) const SEXTETS: [u8; 256] = {
    let alphabet = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    let mut table = [NOT_BASE64; 256];
    let mut value = 0;
    while value < alphabet.len() {
        table[alphabet[value] as usize] = value as u8;
        value += 1;
    }
    table
};

pub(super) fn is_base64(byte: u8) -> bool {
    SEXTETS[usize::from(byte)] != NOT_BASE64
}

pub(super) fn is_base64_or_padding(byte: u8) -> bool {
    is_base64(byte) || byte == b'='
}

/// Replaces `lines` with the next block that starts in `region`, a range for each of its lines.
pub(crate) fn next(text: &[u8], region: Range<usize>, lines: &mut Vec<Range<usize>>) -> Option<()> {
    let start = after_escape(text, next_run(text, region)?);
    let mut line = run_at(text, start);
    lines.clear();
    loop {
        lines.push(line.clone());
        match continuation(text, &line) {
            Some(next) => line = next,
            None => return Some(()),
        }
    }
}

/// Looks at the last byte of each possible run first, so that most bytes are never read.
fn next_run(text: &[u8], region: Range<usize>) -> Option<usize> {
    let mut start = region.start;
    while start + MIN_RUN <= region.end {
        let window = &text[start..start + MIN_RUN];
        match window.iter().rposition(|&it| !is_base64(it)) {
            Some(other) => start += other + 1,
            None => return Some(start),
        }
    }
    None
}

fn run_at(text: &[u8], start: usize) -> Range<usize> {
    let end = skip(text, start, is_base64);
    start..end + skip(ahead(text, end, 2), 0, |it| it == b'=')
}

fn continuation(text: &[u8], line: &Range<usize>) -> Option<Range<usize>> {
    if line.len() < MIN_WIDTH || text[line.end - 1] == b'=' {
        return None;
    }
    let mut at = skip(text, line.end, is_blank);
    let Some(mut after) = after_break(text, at) else {
        // Unquoted shell expansion joins the lines with spaces.
        let next = run_at(text, at);
        let fits = next.len() == line.len() || byte(text, next.end - 1) == b'=';
        let joined = at == line.end + 1 && matches!(line.len(), 64 | 76);
        return (joined && fits && next.len().is_multiple_of(4) && !next.is_empty())
            .then_some(next);
    };
    loop {
        at = skip(text, after, is_blank);
        match after_break(text, at) {
            Some(next) => after = next,
            None => break,
        }
    }
    let prefix = prefix(text, line.start);
    let repeats = (prefix.len() >= 8 || prefix == b"-") && same_shape(prefix, &text[at..]);
    let next = run_at(text, if repeats { at + prefix.len() } else { at });
    let ends_like_base64 = ends_line(text, next.end) || next.len() == line.len();
    (!next.is_empty() && ends_like_base64).then_some(next)
}

/// What stands before `at` on its line, without indentation.
pub(super) fn prefix(text: &[u8], at: usize) -> &[u8] {
    let near = behind(text, at, MAX_PREFIX);
    near[skip_back(near, near.len(), |it| it != b'\n')..].trim_ascii_start()
}

/// Whether `text` starts with `prefix`, but for other digits, as the lines of one log do.
fn same_shape(prefix: &[u8], text: &[u8]) -> bool {
    let alike = |(a, b): (&u8, &u8)| a == b || (a.is_ascii_digit() && b.is_ascii_digit());
    prefix.len() <= text.len() && prefix.iter().zip(text).all(alike)
}

/// Whether the line, or the string that holds it, ends at `at`.
pub(super) fn ends_line(text: &[u8], at: usize) -> bool {
    let end = skip(text, at, is_blank);
    let quote = byte(text, skip(text, at, |it| it == b'\\'));
    end == text.len() || after_break(text, end).is_some() || is_quote(quote)
}
