//! Findings as cards, grouped under their causes.

use mgsift_diagnosis::{Evidence, Finding, FindingId};
use serde::Serialize;

use super::graph::Graph;
use super::page::Prose;
use crate::view::columns::clip_end;
use crate::view::prose::line;
use crate::view::{self, Passage, RowKind, Symptom, View, Window};

const EVIDENCE_SHOWN: usize = 8;
const NOTES_SHOWN: usize = 12;
const MOST_GRAPHS: usize = 20;
const WINDOW: Window = Window {
    width: 700,
    lead: 400,
    rows: 16,
    context: 2,
};

/// A cause and its symptoms.
#[derive(Serialize)]
pub(super) struct Family {
    pub(super) cause: Card,
    /// The worst severity in the family.
    weight: String,
    pub(super) symptoms: Vec<Card>,
    all_symptoms: usize,
    graph: Option<Graph>,
}

#[derive(Serialize)]
pub(super) struct Card {
    #[serde(skip)]
    pub(super) finding: FindingId,
    id: String,
    rule: String,
    severity: String,
    /// A CSS class: the severity, or `recovered`.
    tone: String,
    title: Prose,
    subject: String,
    component: String,
    span: Option<String>,
    since: Option<String>,
    until: Option<String>,
    link: Option<Link>,
    changed: Option<String>,
    notes: Vec<Prose>,
    remedy: Prose,
    risk: String,
    trail: Option<Prose>,
    evidence: Vec<Quote>,
    /// Notes and pieces of evidence.
    left_out: usize,
}

#[derive(Serialize)]
struct Link {
    id: String,
    subject: String,
    reason: String,
}

#[derive(Serialize)]
struct Quote {
    place: String,
    label: Prose,
    is_redacted: bool,
    lines: Vec<Line>,
}

#[derive(Serialize)]
struct Line {
    number: String,
    is_cited: bool,
    before: String,
    marked: String,
    after: String,
}

impl Family {
    pub(super) fn len(&self) -> usize {
        1 + self.symptoms.len()
    }
}

/// At most `most` findings: active causes first, then their symptoms, then recovered findings.
pub(super) fn families(view: &View, most: usize) -> Vec<Family> {
    let mut room = most;
    let (mut families, mut graphs) = (Vec::new(), 0);
    for trees in [&view.active, &view.recovered] {
        // A flood of causes still leaves the first some room for its symptoms.
        let kept = trees.first().map_or(0, |tree| tree.symptoms.len());
        let trees = &trees[..trees.len().min(room - kept.min(room / 2))];
        room -= trees.len();
        for tree in trees {
            let symptoms = &tree.symptoms[..tree.symptoms.len().min(room)];
            room -= symptoms.len();
            let carded = tree.findings().take(1 + symptoms.len()).map(|it| it.id);
            let graph = (tree.root.is_active() && graphs < MOST_GRAPHS)
                .then(|| Graph::new(view, tree, &carded.collect()))
                .flatten();
            graphs += usize::from(graph.is_some());
            families.push(Family {
                cause: card(view, tree.root, None),
                weight: tree.weight().to_string(),
                symptoms: (symptoms.iter())
                    .map(|symptom| card(view, symptom.finding, Some(symptom)))
                    .collect(),
                all_symptoms: tree.symptoms.len(),
                graph,
            });
        }
    }
    families
}

pub(super) fn tone(finding: &Finding) -> String {
    if finding.is_active() {
        finding.severity.to_string()
    } else {
        finding.state.to_string()
    }
}

fn card(view: &View, finding: &Finding, symptom: Option<&Symptom>) -> Card {
    let shown = || view::distinct(&finding.evidence).take(EVIDENCE_SHOWN);
    Card {
        finding: finding.id,
        id: finding.id.to_string(),
        rule: line(finding.rule.as_str(), 80),
        severity: finding.severity.to_string(),
        tone: tone(finding),
        title: Prose::title(&finding.title, 500),
        subject: line(&finding.subject, 200),
        component: line(&finding.component, 100),
        span: view.clock.span(finding),
        since: view.clock.date(finding.since),
        until: view.clock.date(finding.until),
        link: symptom.map(|symptom| Link {
            id: symptom.cause.id.to_string(),
            subject: line(&symptom.cause.subject, 200),
            reason: line(symptom.reason(), 200),
        }),
        changed: view.trigger(finding).map(|it| line(&it, 600)),
        notes: (finding.notes.iter().take(NOTES_SHOWN))
            .map(|note| Prose::new(note, 1500))
            .collect(),
        risk: finding.risk.to_string(),
        remedy: Prose::new(&finding.remedy, 3000),
        trail: (finding.trail_end.as_ref()).map(|end| Prose::new(&view::trail(end), 3000)),
        evidence: shown()
            .chain(finding.changed.iter().map(|it| &it.change.evidence))
            .map(|evidence| quote(view, evidence))
            .collect(),
        left_out: finding.evidence.len() - shown().count()
            + finding.notes.len().saturating_sub(NOTES_SHOWN),
    }
}

fn quote(view: &View, evidence: &Evidence) -> Quote {
    // The browser wraps, so a long line needs few rows, and those are joined again.
    let rows = if evidence.text().contains('\n') {
        WINDOW.rows
    } else {
        3
    };
    let mut lines: Vec<Line> = Vec::new();
    for row in Passage::new(evidence, Window { rows, ..WINDOW }).rows {
        let is_cited = row.kind == RowKind::Cited;
        match lines.last_mut() {
            Some(line) if is_cited && row.number.is_none() => {
                line.marked.push_str(&row.marked);
                line.after = row.after;
            }
            _ => lines.push(Line {
                number: row.label(),
                is_cited,
                before: if is_cited {
                    row.before
                } else {
                    clip_end(&row.before, 220)
                },
                marked: row.marked,
                after: row.after,
            }),
        }
    }
    Quote {
        place: view.places.of_evidence(evidence),
        label: Prose::new(&evidence.label, 300),
        is_redacted: evidence.redacted,
        lines,
    }
}
