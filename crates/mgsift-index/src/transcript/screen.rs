//! A file as a terminal showed it, and the way back to the file's own positions.
//!
//! The reader passes slices of the screen around, so a slice is both a value and its place.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

/// Colours and cursor movements, window titles, carriage returns, and no-break spaces.
const UNSEEN: &str =
    r"\x1b\[[0-9;?]*[@-~]|\x1b\][^\x07\x1b\n]*(?:\x07|\x1b\\)|\x1b\(B|[\r\x07\u{a0}]";
static IN_TERMINAL: LazyLock<Regex> = LazyLock::new(|| pattern(UNSEEN));
/// A mail or a comment marks each line that it quotes.
static IN_QUOTATION: LazyLock<Regex> = LazyLock::new(|| pattern(&format!("{UNSEEN}|(?m:^> ?)")));

pub(crate) struct Screen {
    pub(super) text: String,
    /// Where each unchanged run starts, here and in the file.
    runs: Vec<(usize, usize)>,
}

impl Screen {
    pub(crate) fn new(file: &str) -> Self {
        let mut text = String::with_capacity(file.len());
        let mut runs = vec![(0, 0)];
        let mut copied = 0;
        let is_quoted = file.matches("\n>").count() * 2 > file.matches('\n').count();
        let unseen = if is_quoted {
            &IN_QUOTATION
        } else {
            &IN_TERMINAL
        };
        for unseen in unseen.find_iter(file) {
            text.push_str(&file[copied..unseen.start()]);
            if unseen.as_str() == "\u{a0}" {
                text.push(' ');
            }
            copied = unseen.end();
            runs.push((text.len(), copied));
        }
        text.push_str(&file[copied..]);
        Self { text, runs }
    }

    /// The file's positions for a slice of this screen. `None` for any other text.
    pub(super) fn span(&self, slice: &str) -> Option<Range<usize>> {
        let Range { start, end } = range_in(&self.text, slice)?;
        let in_file = |position: usize, runs: usize| {
            let (here, there) = self.runs[runs.max(1) - 1];
            there + position - here
        };
        let from = in_file(start, self.runs.partition_point(|run| run.0 <= start));
        let to = in_file(end, self.runs.partition_point(|run| run.0 < end));
        Some(from..to.max(from))
    }
}

/// Compiles a regex that is written in the program.
pub(super) fn pattern(regex: &str) -> Regex {
    Regex::new(regex).expect("a valid built-in regex")
}

/// Where `slice` lies in `text`, if it was cut from it.
pub(super) fn range_in(text: &str, slice: &str) -> Option<Range<usize>> {
    let start = slice.as_ptr().addr().checked_sub(text.as_ptr().addr())?;
    (start + slice.len() <= text.len()).then_some(start..start + slice.len())
}

/// The part of `text` from the start of one of its slices to the end of another.
pub(super) fn join<'a>(text: &'a str, first: &'a str, last: &str) -> &'a str {
    let ranges = range_in(text, first).zip(range_in(text, last));
    let joined = ranges.and_then(|(first, last)| text.get(first.start..last.end));
    joined.unwrap_or(first)
}

/// What follows one of its slices in `text`.
pub(super) fn after<'a>(text: &'a str, slice: &str) -> &'a str {
    &text[range_in(text, slice).map_or(text.len(), |range| range.end)..]
}

pub(super) fn indent(line: &str) -> usize {
    let width = |byte| match byte {
        b' ' => Some(1),
        b'\t' => Some(8),
        _ => None,
    };
    line.bytes().map_while(width).sum()
}

pub(super) fn is_blank(line: &str) -> bool {
    line.trim().is_empty()
}

/// Whether the line is blank, or only underlines or divides.
pub(super) fn is_rule(line: &str) -> bool {
    line.bytes().all(|byte| b"-= \t".contains(&byte))
}

/// Whether the line stands for others that someone left out.
pub(super) fn is_elision(line: &str) -> bool {
    let words = line
        .trim()
        .trim_matches(['.', '…', '[', ']', '<', '>', '(', ')', '-', '#', ' ']);
    let says_so = ["snip", "omitted", "truncated", "trimmed"]
        .iter()
        .any(|it| words.to_ascii_lowercase().ends_with(it));
    (words.is_empty() && (line.contains("..") || line.contains('…')))
        || (says_so && words.len() < 30 && !words.contains(':'))
}
