//! Folds symptoms under their causes.

use std::collections::HashMap;

use mgsift_diagnosis::{Finding, Severity};

/// A finding that nothing explains, with everything that follows from it.
pub(crate) struct Tree<'a> {
    pub(crate) root: &'a Finding,
    /// Depth first, so each follows its direct cause.
    pub(crate) symptoms: Vec<Symptom<'a>>,
}

pub(crate) struct Symptom<'a> {
    pub(crate) finding: &'a Finding,
    pub(crate) cause: &'a Finding,
}

impl<'a> Tree<'a> {
    /// A finding without its symptoms.
    pub(crate) fn of(root: &'a Finding) -> Self {
        Self {
            root,
            symptoms: Vec::new(),
        }
    }

    /// The worst severity in the tree: a mere risk that explains an error matters like one.
    pub(crate) fn weight(&self) -> Severity {
        self.findings()
            .map(|finding| finding.severity)
            .fold(self.root.severity, Severity::max)
    }

    pub(crate) fn findings(&self) -> impl Iterator<Item = &'a Finding> {
        std::iter::once(self.root).chain(self.symptoms.iter().map(|symptom| symptom.finding))
    }
}

impl Symptom<'_> {
    /// Why the link to its cause holds.
    pub(crate) fn reason(&self) -> &str {
        let link = self.finding.explained_by.as_ref();
        link.map_or("", |link| &link.reason)
    }
}

/// The trees, in rank order. A link holds only between findings in the same state, so that an
/// active fault is never hidden under a recovered one.
pub(super) fn trees(findings: &[Finding]) -> Vec<Tree<'_>> {
    let positions: HashMap<_, _> = (findings.iter().enumerate())
        .map(|(position, finding)| (finding.id, position))
        .collect();
    let mut explained = vec![Vec::new(); findings.len()];
    let mut roots = Vec::new();
    for (position, finding) in findings.iter().enumerate() {
        let cause = (finding.explained_by.as_ref())
            .and_then(|link| positions.get(&link.finding))
            .filter(|&&cause| findings[cause].state == finding.state);
        match cause {
            Some(&cause) => explained[cause].push(position),
            None => roots.push(position),
        }
    }

    let mut placed = vec![false; findings.len()];
    let mut trees = Vec::new();
    // No root leads into a cycle of links, so every finding gets its turn after the roots.
    for root in roots.into_iter().chain(0..findings.len()) {
        if placed[root] {
            continue;
        }
        let mut symptoms = Vec::new();
        let mut pending = vec![(root, root)];
        while let Some((position, cause)) = pending.pop() {
            if std::mem::replace(&mut placed[position], true) {
                continue;
            }
            if position != root {
                symptoms.push(Symptom {
                    finding: &findings[position],
                    cause: &findings[cause],
                });
            }
            let next = explained[position].iter().rev();
            pending.extend(next.map(|&symptom| (symptom, position)));
        }
        trees.push(Tree {
            root: &findings[root],
            symptoms,
        });
    }
    trees
}
