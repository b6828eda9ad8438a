//! A cause's chain, joined with the findings that its steps name.

use std::collections::HashMap;

use mgsift_diagnosis::{Dependency, Finding, FindingId, ObjectName, TrailEnd};

use super::branches::{Branch, Folded, Node};
use super::{Tree, prose};

/// The room for the names in one entry.
const NAMES_COLUMNS: usize = 110;

/// The cause's step comes first, and every step before its dependants.
pub(crate) struct Chain<'a> {
    pub(crate) steps: Vec<Step<'a>>,
}

#[derive(Clone)]
pub(crate) struct Step<'a> {
    pub(crate) object: Option<&'a ObjectName>,
    pub(crate) statement: &'a str,
    pub(crate) findings: Vec<&'a Finding>,
    pub(crate) dependency: Option<&'a Dependency>,
    parent: Option<usize>,
}

impl<'a> Chain<'a> {
    /// One step for each object.
    pub(crate) fn new(tree: &Tree<'a>) -> Self {
        let steps = match tree.root.chain[..] {
            [] => of_findings(tree),
            _ => of_objects(tree),
        };
        Self { steps }
    }

    /// For a format that tells the cause by itself: the symptoms on the cause's own object become a
    /// step, and what follows from them hangs from it.
    pub(crate) fn below_cause(tree: &Tree<'a>) -> Self {
        let mut steps = Self::new(tree).steps;
        let is_cause = |finding: &Finding| finding.id == tree.root.id;
        let mut findings = steps[0].findings.clone();
        findings.retain(|finding| !is_cause(finding));
        let Some(first) = findings.first() else {
            return Self { steps };
        };
        let own = Step {
            statement: &first.title,
            parent: Some(0),
            findings,
            ..steps[0].clone()
        };
        for step in &mut steps[1..] {
            let link = step
                .findings
                .first()
                .and_then(|it| it.explained_by.as_ref());
            let has_edge = step.dependency.is_some_and(|it| it.relation.is_some());
            let is_direct = !has_edge && link.is_some_and(|link| link.finding == tree.root.id);
            if step.parent != Some(0) || !is_direct {
                step.parent = step.parent.map(|parent| parent + 1);
            }
        }
        steps.insert(1, own);
        Self { steps }
    }

    pub(crate) fn fold(&self, most: usize) -> Folded {
        let node = |step: &Step<'a>| Node {
            parent: step.parent,
            likeness: step.likeness(),
            urgency: 0,
        };
        Folded::new(&self.steps.iter().map(node).collect::<Vec<_>>(), most)
    }

    /// The step that speaks for an entry.
    pub(crate) fn first(&self, branch: &Branch) -> &Step<'a> {
        &self.steps[branch.members[0]]
    }

    /// The other steps of an entry, by name.
    pub(crate) fn others(&self, branch: &Branch) -> Option<String> {
        let others = branch.members[1..].iter().map(|&it| &self.steps[it]);
        like_it(others.map(Step::name))
    }
}

impl<'a> Step<'a> {
    /// `Kind namespace/name`, or the subject of its finding.
    pub(crate) fn subject(&self) -> String {
        match (self.object, self.findings.first()) {
            (Some(object), _) => object.to_string(),
            (None, finding) => finding.map(|it| it.subject.clone()).unwrap_or_default(),
        }
    }

    pub(crate) fn predicate(&self) -> &'a str {
        self.without_subject(self.statement)
    }

    /// A sentence, less the step's subject if it starts with that.
    pub(crate) fn without_subject(&self, sentence: &'a str) -> &'a str {
        let rest = sentence.strip_prefix(&self.subject());
        let rest = rest.filter(|rest| rest.is_empty() || rest.starts_with(' '));
        rest.map_or(sentence, str::trim_start)
    }

    /// The rules of its findings, each once.
    pub(crate) fn rules(&self) -> Vec<&'a str> {
        let mut rules = Vec::new();
        for finding in &self.findings {
            if !rules.contains(&finding.rule.as_str()) {
                rules.push(finding.rule.as_str());
            }
        }
        rules
    }

    fn name(&self) -> String {
        (self.object).map_or_else(|| self.subject(), ObjectName::without_kind)
    }

    fn likeness(&self) -> (Option<&'a str>, Vec<&'a str>, String) {
        let words = match self.findings[..] {
            [] => self.predicate().replace(char::is_numeric, ""),
            _ => String::new(),
        };
        (self.object.map(|it| it.kind.as_str()), self.rules(), words)
    }
}

fn of_objects<'a>(tree: &Tree<'a>) -> Vec<Step<'a>> {
    let findings: HashMap<FindingId, &Finding> = tree.findings().map(|it| (it.id, it)).collect();
    let step = |step: &'a mgsift_diagnosis::Step| Step {
        object: step.object.as_ref(),
        statement: &step.statement,
        findings: (step.findings.iter().filter(|id| !step.repeats.contains(id)))
            .filter_map(|id| findings.get(id).copied())
            .collect(),
        dependency: step.dependency.as_ref(),
        parent: step.dependency.as_ref().map(|it| it.on),
    };
    tree.root.chain.iter().map(step).collect()
}

/// Today's objects say nothing of a fault that has passed, so its chain is its findings.
fn of_findings<'a>(tree: &Tree<'a>) -> Vec<Step<'a>> {
    let positions: HashMap<FindingId, usize> = tree.findings().map(|it| it.id).zip(0..).collect();
    let parents = (tree.symptoms.iter()).map(|it| positions.get(&it.cause.id).copied());
    (tree.findings().zip(std::iter::once(None).chain(parents)))
        .map(|(finding, parent)| Step {
            object: None,
            statement: &finding.title,
            findings: vec![finding],
            dependency: None,
            parent,
        })
        .collect()
}

/// `and 6 more like it: a, b, …`.
pub(crate) fn like_it(others: impl ExactSizeIterator<Item = String>) -> Option<String> {
    let all = others.len();
    (all > 0).then(|| format!("and {all} more like it: {}", names(others)))
}

/// As many as fit one entry, and then `…`.
pub(crate) fn names(names: impl Iterator<Item = String>) -> String {
    let mut named = String::new();
    for name in names.map(|name| prose::line(&name, NAMES_COLUMNS)) {
        if !named.is_empty() {
            named.push_str(", ");
            if named.len() + name.len() > NAMES_COLUMNS {
                return named + "…";
            }
        }
        named.push_str(&name);
    }
    named
}

/// That no cause was found, and what to collect. The command stands in backticks.
pub(crate) fn trail(end: &TrailEnd) -> String {
    format!("The cause was not found. {}", next_step(end))
}

/// Where a trail ends, and what to collect.
pub(crate) fn next_step(end: &TrailEnd) -> String {
    let words = |text: &str| prose::line(text, 300).replace('`', "'");
    format!(
        "The trail ends at {}. Collect {}: `{}`",
        words(&end.object.to_string()),
        words(&end.missing.what),
        end.missing.command
    )
}
