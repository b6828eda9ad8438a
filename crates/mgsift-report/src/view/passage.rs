//! Cuts an excerpt down to a few printable rows around its highlight.

use std::collections::HashSet;
use std::ops::Range;

use mgsift_diagnosis::Evidence;

use super::columns::{clip_end, clip_middle, clip_start, columns, head};
use crate::printable;

const SHORT_VALUE_WORDS: usize = 12;
/// A gap takes a row itself, so one for fewer lines saves next to nothing and may hide the error.
const LEAST_GAP: usize = 3;

/// The space that a passage may take.
#[derive(Clone, Copy)]
pub(crate) struct Window {
    /// The columns of a row; at least 20.
    pub(crate) width: usize,
    /// The most columns shown ahead of the highlight.
    pub(crate) lead: usize,
    /// The rows for the highlight. One that spans lines may take a few lines more, and twice the rows.
    pub(crate) rows: usize,
    /// The lines shown above and below the highlight.
    pub(crate) context: usize,
}

pub(crate) struct Passage {
    pub(crate) rows: Vec<Row>,
    /// Where the highlight starts in its line, in characters from 1.
    pub(crate) column: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Row {
    pub(crate) kind: RowKind,
    /// The line's number in the file, on the first row of that line.
    pub(crate) number: Option<u64>,
    pub(crate) before: String,
    pub(crate) marked: String,
    pub(crate) after: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RowKind {
    Context,
    Cited,
    /// Stands for the lines left out of a tall highlight.
    Gap,
}

impl Passage {
    pub(crate) fn new(evidence: &Evidence, window: Window) -> Self {
        let text = &evidence.excerpt.text;
        let span = visible_span(text, &evidence.excerpt.highlight);
        let mut above = text[..span.start].rsplit('\n');
        let mut below = text[span.end..].split_terminator('\n');
        let before = above.next().unwrap_or_default();
        let after = below.next().unwrap_or_default();

        // Lines are numbered from the highlight, since redaction may have joined earlier ones.
        let mut lines: Vec<_> = (above.zip((1..evidence.line).rev()).take(window.context))
            .map(|(line, number)| Row::line(RowKind::Context, number, [line, "", ""]))
            .collect();
        lines.reverse();
        let cited = cited_lines(evidence.line, [before, &text[span], after], window);
        let rows_each = (2 * window.rows / cited.len()).clamp(1, window.rows.max(1));
        let last = cited.last().and_then(|row| row.number).unwrap_or_default();
        lines.extend(cited);
        lines.extend(
            (below
                .zip(last.max(evidence.end_line) + 1..)
                .take(window.context))
            .map(|(line, number)| Row::line(RowKind::Context, number, [line, "", ""])),
        );
        dedent(&mut lines);
        Self {
            rows: (lines.into_iter())
                .flat_map(|line| fit(line, window, rows_each))
                .collect(),
            column: before.chars().count() + 1,
        }
    }

    /// The columns that the widest line number takes.
    pub(crate) fn gutter(&self) -> usize {
        let last = self.rows.iter().filter_map(|row| row.number).max();
        last.unwrap_or_default().to_string().len()
    }
}

impl Row {
    fn line(kind: RowKind, number: u64, [before, marked, after]: [&str; 3]) -> Self {
        let shown = |text: &str| printable(text.strip_suffix('\r').unwrap_or(text)).into_owned();
        let (mut before, mut marked) = (shown(before), shown(marked));
        let indent = marked.len() - marked.trim_start_matches(' ').len();
        if before.trim().is_empty() && indent < marked.len() {
            before.extend(marked.drain(..indent));
        }
        Self {
            kind,
            number: Some(number),
            before,
            marked,
            after: shown(after),
        }
    }

    pub(crate) fn text(&self) -> String {
        format!("{}{}{}", self.before, self.marked, self.after)
    }

    /// The line number as a gutter shows it.
    pub(crate) fn label(&self) -> String {
        self.number.map(|n| n.to_string()).unwrap_or_default()
    }
}

/// The evidence without its repeats: several objects often carry one long message. A short value
/// is kept, since its place is what tells.
pub(crate) fn distinct(evidence: &[Evidence]) -> impl Iterator<Item = &Evidence> {
    let mut seen = HashSet::new();
    evidence.iter().filter(move |it| {
        let words: Vec<&str> = it.text().split_whitespace().collect();
        words.len() <= SHORT_VALUE_WORDS || seen.insert((&it.label, words))
    })
}

/// The highlight, made safe to slice with, less the line ending that may close it.
fn visible_span(text: &str, highlight: &Range<usize>) -> Range<usize> {
    let start = text.floor_char_boundary(highlight.start);
    let end = text.ceil_char_boundary(highlight.end.clamp(start, text.len()));
    start..start + text[start..end].trim_end_matches(['\r', '\n']).len()
}

/// The lines that the highlight touches, with a gap for the middle of a tall one.
fn cited_lines(first: u64, [before, marked, after]: [&str; 3], window: Window) -> Vec<Row> {
    let mut parts: Vec<_> = marked.split('\n').collect();
    // The kubelet's time on each line of a stack trace would take a third of the width.
    let payload = |line: &str| mgsift_logs::parse_line(line).payload;
    let is_stamped = parts.len() > 1 && !before.is_empty() && payload(before) == before.len();
    let before = if is_stamped { "" } else { before };
    for part in parts.iter_mut().skip(1).filter(|_| is_stamped) {
        *part = &part[payload(part)..];
    }
    let line = |position: usize| {
        let before = if position == 0 { before } else { "" };
        let after = if position + 1 == parts.len() {
            after
        } else {
            ""
        };
        let number = first + position as u64;
        Row::line(RowKind::Cited, number, [before, parts[position], after])
    };
    let most = window.rows.max(3);
    // A wrapped error names its cause last, so the stub of a folded line does not count as its end.
    let is_stub = |line: &&str| columns(line.trim()) < window.width / 3;
    let stub = usize::from(parts.last().is_some_and(is_stub));
    let (top, bottom) = (most / 2, (most - 1) / 2 + stub);
    if parts.len() < top + LEAST_GAP + bottom {
        return (0..parts.len()).map(line).collect();
    }
    let gap = Row {
        kind: RowKind::Gap,
        number: None,
        before: format!("… {} lines …", parts.len() - top - bottom),
        marked: String::new(),
        after: String::new(),
    };
    ((0..top).map(line).chain([gap]))
        .chain((parts.len() - bottom..parts.len()).map(line))
        .collect()
}

fn dedent(lines: &mut [Row]) {
    let indent = |line: &Row| line.before.len() - line.before.trim_start_matches(' ').len();
    let has_text = |line: &&Row| line.kind != RowKind::Gap && !line.text().trim().is_empty();
    let common = lines.iter().filter(has_text).map(indent).min();
    for line in lines {
        line.before.drain(..indent(line).min(common.unwrap_or(0)));
    }
}

/// One line as at most `rows` rows of the window's width.
fn fit(line: Row, window: Window, rows: usize) -> Vec<Row> {
    let width = window.width;
    if line.kind != RowKind::Cited {
        let before = clip_end(&line.before, width);
        return vec![Row { before, ..line }];
    }
    let (ahead, behind) = (columns(&line.before), columns(&line.after));
    let least = ahead.min(1) + behind.min(1);
    if let Some(spare) = width.checked_sub(columns(&line.marked) + least) {
        let room = spare + least;
        let lead = room - behind.min((room / 3).max(1));
        let before = clip_start(&line.before, lead.min(window.lead));
        let after = clip_end(&line.after, room - columns(&before));
        return vec![Row {
            before,
            after,
            ..line
        }];
    }

    let before = clip_start(&line.before, if rows == 1 { 1 } else { width / 5 });
    // Each row keeps a column for the mark that says that the line goes on.
    let (first, full) = (width - 1 - columns(&before), width - 1);
    let mut room = first + (rows - 1) * full;
    let parts = loop {
        let parts = break_into_rows(&clip_middle(&line.marked, room), first, full);
        if parts.len() <= rows {
            break parts;
        }
        room -= room.div_ceil(16);
    };
    let mut wrapped: Vec<_> = (parts.into_iter())
        .map(|marked| Row {
            kind: RowKind::Cited,
            number: None,
            before: String::new(),
            marked,
            after: String::new(),
        })
        .collect();
    if let Some(row) = wrapped.first_mut() {
        (row.number, row.before) = (line.number, before);
    }
    if let Some(row) = wrapped.last_mut() {
        row.after = clip_end(&line.after, width - columns(&row.text()));
    }
    wrapped
}

/// Breaks after a space where one is near the edge.
fn break_into_rows(mut text: &str, first: usize, full: usize) -> Vec<String> {
    let mut rows = Vec::new();
    while !text.is_empty() {
        let mut row = head(text, if rows.is_empty() { first } else { full });
        if row.len() < text.len()
            && let Some(space) = row.rfind(' ').filter(|&at| at > row.len() * 3 / 4)
        {
            row = &row[..=space];
        }
        rows.push(row.to_owned());
        text = &text[row.len()..];
    }
    rows
}
