//! One piece of evidence, drawn by miette.
//!
//! miette numbers its lines consecutively, which a wrapped or elided passage is not. So it draws
//! the rows with their underlines, arrows and label, and the gutter is replaced afterwards.

use std::ops::Range;

use mgsift_diagnosis::{Evidence, Severity};
use miette::{
    GraphicalReportHandler, GraphicalTheme, LabeledSpan, MietteDiagnostic, ThemeCharacters,
    ThemeStyles,
};

use super::page::{Page, Paint};
use crate::Colour;
use crate::view::columns::{columns, head};
use crate::view::{Passage, Row, RowKind, Window, prose};

/// The columns of `╭─▶ ` beside a span of several lines, and of `╰── ` ahead of a label.
const POINTER: usize = 4;
const LONGEST_LABEL: usize = 300;

pub(super) struct Style {
    pub(super) severity: Severity,
    pub(super) rows: usize,
    pub(super) context: usize,
    pub(super) gutter: usize,
}

/// The digits that line numbers take, so that the snippets of one finding line up.
pub(super) fn gutter(cited: &[&Evidence], context: usize) -> usize {
    let last = cited.iter().map(|evidence| evidence.end_line).max();
    (last.unwrap_or_default().saturating_add(context as u64))
        .to_string()
        .len()
        .max(2)
}

pub(super) fn write(page: &mut Page, place: &str, evidence: &Evidence, style: &Style) {
    let label = prose::line(&evidence.label, LONGEST_LABEL);
    let room = page.width() - style.gutter - 4;
    let is_tall = evidence.text().trim_end().contains('\n');
    let width = (room - if is_tall { POINTER } else { 0 }).max(20);
    // The label hangs from the last row, which in a tall span starts at the left.
    let beside_label = width.saturating_sub(columns(&label) + POINTER + 1);
    let window = Window {
        width,
        lead: if is_tall {
            width
        } else {
            beside_label.max(width / 3)
        },
        rows: style.rows,
        context: style.context,
    };
    let passage = Passage::new(evidence, window);
    let gutter = style.gutter.max(passage.gutter());
    let place = page.paint(Paint::Info, &format!("{place}:{}", passage.column));
    page.line(&format!(" {:gutter$} ╭─[{place}]", ""));

    let (source, spans) = lay_out(&passage.rows);
    let labels = if is_tall && wants_arrows(&passage.rows, style) {
        arrows(&spans, &label, room)
    } else {
        underlines(&spans, &label, room)
    };
    let drawn = draw(source, labels, theme(page.colour, style.severity));
    let mut numbers = passage.rows.iter().map(Row::label);
    for line in drawn.lines() {
        let Some(bar) = line.find(['│', '·']) else {
            continue;
        };
        let is_source = line[bar..].starts_with('│');
        let number = is_source.then(|| numbers.next()).flatten();
        let number = format!("{:>gutter$}", number.unwrap_or_default());
        page.line(&format!(
            " {} {}",
            page.paint(Paint::Faint, &number),
            &line[bar..]
        ));
    }
}

/// Underlines show where a fragment starts and ends, but take a line for each row.
fn wants_arrows(rows: &[Row], style: &Style) -> bool {
    let cited: Vec<_> = (rows.iter())
        .filter(|row| row.kind != RowKind::Context)
        .collect();
    let is_whole =
        |row: &&Row| row.before.trim_matches([' ', '-']).is_empty() && row.after.is_empty();
    cited.len() > style.rows.min(3) || cited.iter().all(is_whole)
}

/// The rows as one text, and the highlight's place in each cited row.
fn lay_out(rows: &[Row]) -> (String, Vec<(Range<usize>, &Row)>) {
    let mut source = String::new();
    let mut spans = Vec::new();
    for row in rows {
        let start = source.len() + row.before.len();
        if row.kind == RowKind::Cited {
            spans.push((start..start + row.marked.len(), row));
        }
        source.push_str(&row.text());
        source.push('\n');
    }
    (source, spans)
}

fn arrows(spans: &[(Range<usize>, &Row)], label: &str, room: usize) -> Vec<LabeledSpan> {
    let (Some((first, _)), Some((last, _))) = (spans.first(), spans.last()) else {
        return Vec::new();
    };
    let label = wrap_label(label, room.saturating_sub(POINTER + 2));
    vec![LabeledSpan::new_with_span(label, first.start..last.end)]
}

fn underlines(spans: &[(Range<usize>, &Row)], label: &str, room: usize) -> Vec<LabeledSpan> {
    let Some(((last, row), earlier)) = spans.split_last() else {
        return Vec::new();
    };
    let mut labels: Vec<_> = (earlier.iter().filter(|(span, _)| !span.is_empty()))
        .map(|(span, _)| LabeledSpan::underline(span.clone()))
        .collect();
    // miette hangs a label from the middle of its span, so a long label gets a shorter span.
    let room = room.saturating_sub(columns(&row.before) + POINTER);
    let spare = room.saturating_sub(columns(label));
    let anchor = head(&row.marked, (2 * spare).max(2));
    let label = wrap_label(label, room.saturating_sub(columns(anchor) / 2));
    let split = last.start + anchor.len();
    labels.push(LabeledSpan::new_with_span(label, last.start..split));
    if split < last.end {
        labels.push(LabeledSpan::underline(split..last.end));
    }
    labels
}

fn wrap_label(label: &str, room: usize) -> Option<String> {
    let lines = prose::wrap(&prose::pieces(label, LONGEST_LABEL), room);
    (!lines.is_empty()).then(|| lines.join("\n"))
}

fn draw(source: String, labels: Vec<LabeledSpan>, theme: GraphicalTheme) -> String {
    let rows = source.lines().count();
    let diagnostic = MietteDiagnostic::new("").with_labels(labels);
    let report = miette::Report::new(diagnostic).with_source_code(source);
    let handler = GraphicalReportHandler::new_themed(theme)
        .without_syntax_highlighting()
        .with_context_lines(rows + 1);
    let mut drawn = String::new();
    // Writing to a string cannot fail, and the spans were made from this very text.
    let _ = handler.render_report(&mut drawn, report.as_ref());
    drawn
}

fn theme(colour: Colour, severity: Severity) -> GraphicalTheme {
    let mut styles = ThemeStyles::none();
    if colour == Colour::On {
        let ansi = ThemeStyles::ansi();
        styles.highlights = vec![match severity {
            Severity::Error => ansi.error,
            Severity::Warning => ansi.warning,
            Severity::Info => ansi.advice,
        }];
    }
    GraphicalTheme {
        characters: ThemeCharacters::unicode(),
        styles,
    }
}
