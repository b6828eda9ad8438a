//! One finding, at the depth that its weight and the screen allow.

use mgsift_diagnosis::{Evidence, Finding, Severity};

use super::page::{Page, Paint};
use super::{chain, snippet};
use crate::view::columns::columns;
use crate::view::prose::{self, Piece};
use crate::view::{self, Symptom, Tree, View};

const LONGEST_TITLE: usize = 1000;
const CHANGED: &str = "  changed:  ";
const EXPLAINS: &str = "  explains: ";
const TRAIL: &str = "  trail:    ";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Depth {
    /// One row of evidence and no notes, with the owner in the heading.
    Tight,
    Brief,
    Full,
    Everything,
}

/// How much of a finding's evidence is shown.
struct Allowance {
    pieces: usize,
    rows: usize,
    context: usize,
}

impl Depth {
    fn shown(self, finding: &Finding) -> Vec<&Evidence> {
        match self {
            Self::Everything => finding.evidence.iter().collect(),
            _ => (view::distinct(&finding.evidence).take(self.allowance().pieces)).collect(),
        }
    }

    fn allowance(self) -> Allowance {
        let (pieces, rows, context) = match self {
            Self::Tight => (1, 1, 0),
            Self::Brief => (1, 3, 0),
            Self::Full => (3, 5, 0),
            Self::Everything => (usize::MAX, 12, 1),
        };
        Allowance {
            pieces,
            rows,
            context,
        }
    }
}

pub(super) fn cause(page: &mut Page, view: &View, tree: &Tree, depth: Depth) {
    let finding = tree.root;
    opening(page, view, finding, depth, "");
    proof(page, view, finding, depth);
    let most = match depth {
        Depth::Everything => chain::MANY_ENTRIES,
        _ => chain::FEW_ENTRIES,
    };
    chain::write(page, view.clock, tree, EXPLAINS, most);
    trail(page, finding, TRAIL);
    advice(page, finding, depth);
}

/// A cause without its chain.
pub(super) fn alone(page: &mut Page, view: &View, finding: &Finding) {
    opening(page, view, finding, Depth::Full, "");
    proof(page, view, finding, Depth::Full);
    advice(page, finding, Depth::Full);
}

pub(super) fn symptom(page: &mut Page, view: &View, symptom: &Symptom) {
    let Symptom { finding, cause, .. } = symptom;
    opening(page, view, finding, Depth::Everything, "↳ ");
    proof(page, view, finding, Depth::Everything);
    let link = format!("{} on {}: {}", cause.rule, cause.subject, symptom.reason());
    page.hanging(Paint::Info, "  cause:    ", &link);
    advice(page, finding, Depth::Everything);
}

pub(super) fn one_line(page: &mut Page, view: &View, tree: &Tree) {
    headline(page, tree.root);
    let label = format!("  {EXPLAINS}");
    chain::write(page, view.clock, tree, &label, chain::FEW_ENTRIES);
    trail(page, tree.root, &format!("  {TRAIL}"));
}

pub(super) fn headline(page: &mut Page, finding: &Finding) {
    let rule = format!("({})", prose::line(finding.rule.as_str(), page.width() / 2));
    let room = page.width() - 5 - columns(&rule);
    // A notice is told nowhere else, so it may take a second line.
    if finding.severity == Severity::Info && columns(&finding.title) > room {
        let title = prose::title(&finding.title, room + page.width() * 3 / 4);
        let lines = page.wrap(&format!("{title} {rule}"), 4);
        return page.beside(finding.severity.into(), icon(finding), &lines);
    }
    let title = prose::title(&finding.title, room);
    let icon = page.paint(finding.severity.into(), icon(finding));
    page.line(&format!(
        "{icon}{title} {}",
        page.paint(Paint::Faint, &rule)
    ));
}

fn opening(page: &mut Page, view: &View, finding: &Finding, depth: Depth, lead: &str) {
    let paint = Paint::from(finding.severity);
    let hidden = finding.evidence.len() - depth.shown(finding).len();
    let has_owner = depth == Depth::Tight && !finding.component.is_empty();
    let remarks: String = [
        view.clock.span(finding),
        has_owner.then(|| format!("owner: {}", prose::line(&finding.component, 80))),
        (hidden > 0 && depth != Depth::Tight).then(|| format!("--all cites {hidden} more")),
    ]
    .into_iter()
    .flatten()
    .map(|remark| format!(" · {remark}"))
    .collect();

    page.gap();
    let mut heading = page.paint(paint, &prose::line(finding.rule.as_str(), 80));
    if !remarks.is_empty() {
        heading.push_str(&page.paint(Paint::Faint, &remarks));
    }
    page.line(&format!("{lead}{heading}"));
    let title: Vec<_> = (page
        .wrap(&prose::title(&finding.title, LONGEST_TITLE), 4)
        .iter())
    .map(|line| page.paint(Paint::Strong, line))
    .collect();
    page.beside(paint, icon(finding), &title);
}

fn proof(page: &mut Page, view: &View, finding: &Finding, depth: Depth) {
    let allowance = depth.allowance();
    let cited = depth.shown(finding);
    let style = snippet::Style {
        severity: finding.severity,
        rows: allowance.rows,
        context: allowance.context,
        gutter: snippet::gutter(&cited, allowance.context),
    };
    for evidence in cited {
        snippet::write(page, &view.places.of_evidence(evidence), evidence, &style);
    }
    if depth != Depth::Tight {
        for note in &finding.notes {
            page.hanging(Paint::Info, "  note:     ", note);
        }
    }
    if let Some((sentence, trigger)) = view.trigger(finding).zip(finding.changed.as_ref()) {
        let record = &trigger.change.evidence;
        let place = view.places.of_evidence(record);
        if depth == Depth::Everything {
            page.hanging(Paint::Info, CHANGED, &sentence);
            let gutter = snippet::gutter(&[record], allowance.context);
            snippet::write(page, &place, record, &snippet::Style { gutter, ..style });
        } else {
            page.hanging(Paint::Info, CHANGED, &format!("{sentence} ({place})"));
        }
    }
}

fn trail(page: &mut Page, finding: &Finding, label: &str) {
    if let Some(end) = &finding.trail_end {
        page.hanging(Paint::Warning, label, &view::trail(end));
    }
}

fn advice(page: &mut Page, finding: &Finding, depth: Depth) {
    let label = match depth {
        Depth::Tight => "  help: ",
        _ => {
            page.hanging(Paint::Info, "  owner:    ", &finding.component);
            "  help:     "
        }
    };
    let mark = format!("[{}] ", finding.risk);
    match &prose::pieces(&finding.remedy, usize::MAX)[..] {
        [] => {}
        [Piece::Code(command)] => page.beside(
            Paint::Info,
            &format!("{label}{mark}"),
            std::slice::from_ref(command),
        ),
        _ => page.hanging(Paint::Info, label, &(mark + &finding.remedy)),
    }
}

fn icon(finding: &Finding) -> &'static str {
    match finding.severity {
        Severity::Error => "  × ",
        Severity::Warning => "  ⚠ ",
        Severity::Info => "  ℹ ",
    }
}
