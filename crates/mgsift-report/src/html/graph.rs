//! A cause's chain as boxes for objects, joined by labelled edges.

use std::collections::HashSet;

use mgsift_diagnosis::{Finding, FindingId};
use serde::Serialize;

use super::findings::tone;
use super::page::Prose;
use crate::view::prose::{claim, line};
use crate::view::{Branch, Chain, Tree, View};

const MOST_BOXES: usize = 30;
const FINDINGS_IN_A_BOX: usize = 4;
const LONGEST_STATEMENT: usize = 320;

#[derive(Serialize)]
pub(super) struct Graph {
    root: Vertex,
    left_out: usize,
}

#[derive(Serialize)]
struct Vertex {
    subject: String,
    /// A CSS class.
    tone: String,
    statements: Vec<Statement>,
    more_findings: usize,
    others: Option<String>,
    /// The edge to the box that it hangs from.
    relation: String,
    /// Where the field that makes the edge is, or else why the link holds.
    ground: String,
    dependants: Vec<Vertex>,
}

#[derive(Serialize)]
struct Statement {
    text: Prose,
    rule: String,
    /// The finding's card, if the page has it.
    anchor: Option<String>,
}

impl Graph {
    /// `None` if the cause takes down no other object.
    pub(super) fn new(view: &View, tree: &Tree, carded: &HashSet<FindingId>) -> Option<Self> {
        let chain = Chain::new(tree);
        let folded = chain.fold(MOST_BOXES);
        (!folded.root.branches.is_empty()).then(|| Self {
            root: vertex(view, &chain, &folded.root, carded),
            left_out: folded.left_out.len(),
        })
    }
}

fn vertex(view: &View, chain: &Chain, branch: &Branch, carded: &HashSet<FindingId>) -> Vertex {
    let step = chain.first(branch);
    let told = |text, finding: Option<&Finding>| Statement {
        text: Prose::title(text, LONGEST_STATEMENT),
        rule: finding.map_or_else(String::new, |it| line(it.rule.as_str(), 80)),
        anchor: (finding.filter(|it| carded.contains(&it.id))).map(|it| it.id.to_string()),
    };
    let first = step.findings.first().copied();
    let further = step.findings.iter().take(FINDINGS_IN_A_BOX).skip(1);
    let field = step.dependency.and_then(|it| it.evidence.as_ref());
    let relation = step.dependency.and_then(|it| it.relation);
    let link = (first.filter(|_| relation.is_none())).and_then(|it| it.explained_by.as_ref());
    Vertex {
        subject: line(&step.subject(), 200),
        tone: first.map(tone).unwrap_or_default(),
        statements: std::iter::once(told(step.predicate(), first))
            .chain(further.map(|it| told(claim(step.without_subject(&it.title)), Some(it))))
            .collect(),
        more_findings: step.findings.len().saturating_sub(FINDINGS_IN_A_BOX),
        others: chain.others(branch),
        relation: relation.map_or("follows from".into(), |it| it.to_string()),
        ground: match (field, link) {
            (Some(field), _) => view.places.of_evidence(field),
            (None, link) => link.map_or_else(String::new, |it| line(&it.reason, 200)),
        },
        dependants: (branch.branches.iter())
            .map(|it| vertex(view, chain, it, carded))
            .collect(),
    }
}
