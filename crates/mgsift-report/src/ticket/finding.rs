//! One cause in a ticket: in full, or as one line.

use mgsift_diagnosis::{Evidence, Finding, Severity};
use unicode_width::UnicodeWidthStr;

use super::{LeftOut, Markup};
use crate::view::{self, Branch, Chain, Passage, RowKind, Tree, View, Window};

const LONGEST_TITLE: usize = 300;
const LONGEST_PARAGRAPH: usize = 1500;
const EVIDENCE_SHOWN: usize = 4;
const NOTES_SHOWN: usize = 8;
const ENTRIES_SHOWN: usize = 25;
const FINDINGS_IN_AN_ENTRY: usize = 3;
const DEEPEST_LIST: usize = 6;
const WINDOW: Window = Window {
    width: 110,
    lead: 110,
    rows: 8,
    context: 0,
};

/// The section for a cause, and what it leaves out.
pub(super) fn section(view: &View, tree: &Tree, markup: &dyn Markup) -> (String, LeftOut) {
    let finding = tree.root;
    let kind = match tree.weight() {
        Severity::Error if finding.trail_end.is_some() => "Fault",
        Severity::Error => "Cause",
        _ => "Warning",
    };
    let title = markup.title(&finding.title, LONGEST_TITLE);
    let mut text = markup.heading(2, &format!("{kind}: {title}"));
    for (label, value) in [
        ("Rule", markup.name(finding.rule.as_str(), 80)),
        ("Severity", severity(view, finding)),
        ("Subject", markup.prose(&finding.subject, LONGEST_TITLE)),
        ("Component", markup.prose(&finding.component, 100)),
    ] {
        text += &field(markup, label, &value);
    }
    text.push('\n');

    for note in finding.notes.iter().take(NOTES_SHOWN) {
        text += &format!("{}\n\n", markup.prose(note, LONGEST_PARAGRAPH));
    }
    if !finding.evidence.is_empty() {
        text += &markup.heading(3, "Evidence");
    }
    let shown = Vec::from_iter(crate::view::distinct(&finding.evidence).take(EVIDENCE_SHOWN));
    for evidence in &shown {
        text += &quote(view, evidence, markup);
    }
    if let Some((sentence, trigger)) = view.trigger(finding).zip(finding.changed.as_ref()) {
        text += &markup.heading(3, "What changed");
        text += &format!("{}.\n\n", markup.prose(&sentence, LONGEST_PARAGRAPH));
        text += &quote(view, &trigger.change.evidence, markup);
    }
    let (chain, mut left_out) = chain(view, tree, markup);
    if !chain.is_empty() {
        text += &format!("{}{chain}\n", markup.heading(3, "What it explains"));
    }
    if let Some(end) = &finding.trail_end {
        text += &markup.heading(3, "Where the trail ends");
        text += &format!("{}\n\n", markup.prose(&view::trail(end), LONGEST_PARAGRAPH));
    }
    if !finding.remedy.is_empty() {
        text += &markup.heading(3, &format!("Remedy ({})", finding.risk));
        text += &format!("{}\n\n", markup.prose(&finding.remedy, LONGEST_PARAGRAPH));
    }
    left_out.evidence = finding.evidence.len() - shown.len();
    left_out.notes = finding.notes.len().saturating_sub(NOTES_SHOWN);
    (text, left_out)
}

/// A nested list of the objects that fail with a cause, and what it leaves out.
fn chain(view: &View, tree: &Tree, markup: &dyn Markup) -> (String, LeftOut) {
    let chain = Chain::below_cause(tree);
    let folded = chain.fold(ENTRIES_SHOWN);
    let (mut text, mut left_out) = (String::new(), LeftOut::default());
    for (levels, branch) in folded.root.descendants() {
        let line = entry(view, &chain, branch, markup);
        text += &markup.item(levels.len().min(DEEPEST_LIST), &line);
        let findings = chain.first(branch).findings.len();
        left_out.symptoms += findings.saturating_sub(FINDINGS_IN_AN_ENTRY);
    }
    for position in folded.left_out {
        match chain.steps[position].findings.len() {
            0 => left_out.dependants += 1,
            findings => left_out.symptoms += findings,
        }
    }
    (text, left_out)
}

/// How an object fares, which others fare alike, and what links it to the entry above.
fn entry(view: &View, chain: &Chain, branch: &Branch, markup: &dyn Markup) -> String {
    let step = chain.first(branch);
    let mut parts: Vec<String> = (step.findings.iter().take(FINDINGS_IN_AN_ENTRY))
        .map(|finding| mention(view, finding, markup))
        .collect();
    if parts.is_empty() {
        parts.push(markup.title(step.statement, LONGEST_TITLE));
    }
    let mut line = parts.join("; ");
    if let Some(others) = chain.others(branch) {
        line += &format!(", {}", markup.words(&others));
    }
    let field = step.dependency.and_then(|it| it.evidence.as_ref());
    let link = step
        .findings
        .first()
        .and_then(|it| it.explained_by.as_ref());
    match (field, link) {
        (Some(field), _) => {
            let place = markup.code(&view.places.of_evidence(field));
            line + &format!(". Link: {} ({place})", markup.title(&field.label, 200))
        }
        (None, Some(link)) => line + &format!(". Link: {}", markup.prose(&link.reason, 150)),
        (None, None) => line,
    }
}

/// The list item for a cause that gets no section, and what it leaves out.
pub(super) fn item(view: &View, tree: &Tree, markup: &dyn Markup) -> (String, LeftOut) {
    let severity = markup.strong(&tree.root.severity.to_string());
    let mut line = format!("{severity} {}", mention(view, tree.root, markup));
    if let Some(end) = &tree.root.trail_end {
        line += &format!(". {}", markup.prose(&view::trail(end), LONGEST_PARAGRAPH));
    }
    let left_out = LeftOut {
        symptoms: tree.symptoms.len(),
        details: usize::from(tree.root.is_active() && tree.weight() > Severity::Info),
        ..LeftOut::default()
    };
    (markup.item(1, &line), left_out)
}

/// A labelled list item, or nothing when there is no value.
pub(super) fn field(markup: &dyn Markup, label: &str, value: &str) -> String {
    if value.is_empty() {
        return String::new();
    }
    let label = markup.strong(&format!("{label}:"));
    markup.item(1, &format!("{label} {value}"))
}

fn severity(view: &View, finding: &Finding) -> String {
    let mut text = format!("{}, active", finding.severity);
    if let (Some(date), Some(age)) = (
        view.clock.date(finding.since),
        view.clock.age(finding.since),
    ) {
        text += &format!(" since {date} ({age} before collection)");
    }
    text
}

/// The title, then the rule, the age and the place of the primary evidence.
fn mention(view: &View, finding: &Finding, markup: &dyn Markup) -> String {
    let place = (finding.evidence.first()).map(|evidence| view.places.of_evidence(evidence));
    let remarks: Vec<_> = [
        Some(markup.name(finding.rule.as_str(), 80)),
        view.clock.span(finding),
        place.map(|place| markup.code(&place)),
    ]
    .into_iter()
    .flatten()
    .collect();
    let title = markup.title(&finding.title, LONGEST_TITLE);
    format!("{title} ({})", remarks.join(", "))
}

fn quote(view: &View, evidence: &Evidence, markup: &dyn Markup) -> String {
    let passage = Passage::new(evidence, WINDOW);
    let gutter = passage.gutter();
    let cited = || passage.rows.iter().filter(|row| row.kind == RowKind::Cited);
    let is_fragment = cited().any(|row| !row.before.trim().is_empty() || !row.after.is_empty());
    let mut lines = Vec::new();
    for row in &passage.rows {
        lines.push(format!("{:>gutter$} | {}", row.label(), row.text()));
        if is_fragment && !row.marked.is_empty() {
            let (offset, carets) = (row.before.width(), "^".repeat(row.marked.width()));
            lines.push(format!("{:gutter$} | {:offset$}{carets}", "", ""));
        }
    }
    let mut caption = markup.code(&view.places.of_evidence(evidence));
    if !evidence.label.is_empty() {
        caption += &format!(": {}", markup.prose(&evidence.label, LONGEST_TITLE));
    }
    format!("{caption}\n\n{}", markup.block(&lines))
}
