//! The answer of `mgsift why`: a tree of what an object needs, a sentence, and the causes in full.

use std::collections::{HashMap, HashSet};

use mgsift_diagnosis::{
    Answer, Finding, FindingId, ObjectHealth, Report, Severity, Trace, TraceStep,
};

use super::finding;
use super::page::{Page, Paint};
use super::tree::{self, Entry};
use crate::view::{self, Folded, Node, View, count, like_it, names, prose};
use crate::{Detail, Options};

/// How many entries a tree usually has, and how many with `--all`.
const FEW_ENTRIES: usize = 40;
const MANY_ENTRIES: usize = 600;
/// With more direct dependencies than this, those that are well would bury the cause.
const UNCROWDED: usize = 8;
const TITLES_IN_AN_ENTRY: usize = 2;
const CAUSES_IN_FULL: usize = 3;
const LONGEST_STATEMENT: usize = 320;

/// Each of the report's traces, for a terminal.
pub fn traces(report: &Report, options: &Options) -> String {
    let view = View::new(report);
    let findings: HashMap<_, _> = report.findings.iter().map(|it| (it.id, it)).collect();
    let chains = report.findings.iter().flat_map(|it| &it.chain);
    let repeats: HashSet<FindingId> = chains.flat_map(|step| &step.repeats).copied().collect();
    let mut page = Page::new(options);
    let mut proven = HashSet::new();
    for trace in &report.traces {
        page.gap();
        let mut teller = Teller {
            trace,
            findings: &findings,
            told: trace.causes.iter().copied().collect(),
            repeats: &repeats,
        };
        teller.tree(&mut page, options.detail);
        if !trace.changes.is_empty() {
            page.gap();
            page.paragraph(Paint::Strong, "Last changes:");
        }
        for change in &trace.changes {
            page.hanging(Paint::Plain, "  ", &view.change(change));
        }
        page.gap();
        let (paint, sentence) = conclusion(trace);
        page.paragraph(paint, &sentence);
        for (position, cause) in teller.find(&trace.causes).enumerate() {
            let is_in_full = position < CAUSES_IN_FULL || options.detail == Detail::All;
            if is_in_full && proven.insert(cause.id) {
                finding::alone(&mut page, &view, cause);
                page.gap();
            } else {
                finding::headline(&mut page, cause);
            }
        }
    }
    page.finish().trim_end().to_owned() + if report.traces.is_empty() { "" } else { "\n" }
}

fn conclusion(trace: &Trace) -> (Paint, String) {
    let object = &trace.steps[0].object;
    let unknown = (trace.steps.iter())
        .filter(|step| step.health == ObjectHealth::NotCollected)
        .count();
    let rest = match (trace.steps.len(), unknown) {
        (1, _) => String::new(),
        (_, 0) if trace.left_out > 0 => ", and nothing that the walk reached fails".into(),
        (_, 0) => ", and nothing that it depends on fails".into(),
        _ => format!(", and nothing that it depends on is known to fail ({unknown} not collected)"),
    };
    let trail = trace.trail_end.as_ref();
    match (trace.answer, trail) {
        (Answer::Healthy, _) => (Paint::Good, format!("{object} is healthy{rest}.")),
        (Answer::NoSign, _) => (
            Paint::Plain,
            format!("{object} reports no health of its own{rest}."),
        ),
        (Answer::Suspended, _) => (
            Paint::Plain,
            format!("{object} is suspended, which is no fault in itself."),
        ),
        (Answer::DependencyFails, _) if trace.causes.is_empty() => (
            Paint::Plain,
            format!(
                "{object} shows no fault itself. Something that it depends on looks unwell, but no check reports that as a fault."
            ),
        ),
        (Answer::Progressing, _) => (
            Paint::Plain,
            format!(
                "{object} is still changing, and no check finds a fault in that. {}",
                trail.map(view::next_step).unwrap_or_default()
            ),
        ),
        (Answer::DependencyFails, _) => (
            Paint::Warning,
            format!("{object} shows no fault itself, but something that it depends on does."),
        ),
        (Answer::Absent, _) if trace.causes.is_empty() => {
            (Paint::Plain, "No finding blames its absence.".into())
        }
        (Answer::Absent, _) => (Paint::Strong, "Its absence is part of this:".into()),
        (Answer::NotCollected, Some(end)) => (
            Paint::Warning,
            format!("It may exist. Collect it: `{}`", end.missing.command),
        ),
        (_, Some(end)) if trace.causes.is_empty() => (
            Paint::Warning,
            format!(
                "No check reports this or finds its cause. {}",
                view::next_step(end)
            ),
        ),
        (_, Some(end)) => (Paint::Warning, view::trail(end)),
        _ => match trace.causes.len() {
            1 => (Paint::Strong, "The cause:".into()),
            causes => (Paint::Strong, format!("The walk leads to {causes} causes:")),
        },
    }
}

struct Teller<'a> {
    trace: &'a Trace,
    findings: &'a HashMap<FindingId, &'a Finding>,
    /// The findings whose title is on the page, or will be.
    told: HashSet<FindingId>,
    /// Those whose title would repeat another.
    repeats: &'a HashSet<FindingId>,
}

impl<'a> Teller<'a> {
    fn find(&self, ids: &'a [FindingId]) -> impl Iterator<Item = &'a Finding> + use<'a> {
        let findings = self.findings;
        ids.iter().filter_map(|id| findings.get(id).copied())
    }

    fn tree(&mut self, page: &mut Page, detail: Detail) {
        let steps = &self.trace.steps;
        let is_open = self.opened(detail);
        let (shown, nodes) = self.nodes(detail, &is_open);
        let most = match detail {
            Detail::Active => FEW_ENTRIES,
            Detail::All => MANY_ENTRIES,
        };
        let folded = Folded::new(&nodes, most);
        let root = std::iter::once((Vec::new(), &folded.root));
        let mut entries = Vec::new();
        for (levels, branch) in root.chain(folded.root.descendants()) {
            let position = shown[branch.members[0]];
            let mut entry = self.entry(&steps[position], levels);
            let is_folded = |(at, step): &(usize, &TraceStep)| {
                step.need.as_ref().is_some_and(|need| need.by == position)
                    && shown.binary_search(at).is_err()
            };
            let quiet = steps.iter().enumerate().filter(is_folded).map(|it| it.1);
            entry
                .more
                .extend(summary(quiet).filter(|_| is_open[position]));
            let others = branch.members[1..].iter().map(|&it| &steps[shown[it]]);
            let others = like_it(others.map(|it| it.object.without_kind()));
            entry.more.extend(others.map(|text| (Paint::Plain, text)));
            entries.push(entry);
        }
        for line in tree::lines(page, &entries, 0) {
            page.line(&line);
        }
        if !folded.left_out.is_empty() {
            let text = format!("… and {} more (-o json shows them)", folded.left_out.len());
            page.paragraph(Paint::Faint, &text);
        }
        let hides_fault = |step: &TraceStep| {
            step.is_at_fault
                && !step.is_repeat
                && step.need.as_ref().is_some_and(|it| !is_open[it.by])
        };
        if steps.iter().any(hides_fault) {
            page.paragraph(
                Paint::Faint,
                "Only the way to the cause is opened (--all opens the rest).",
            );
        }
        if self.trace.left_out > 0 {
            let edges = count(self.trace.left_out, "further edge");
            let text = format!("The walk is bounded, and did not follow {edges}.");
            page.paragraph(Paint::Warning, &text);
        }
    }

    /// Whether each step's dependencies are shown. Once the cause is known, only the way to it is.
    fn opened(&self, detail: Detail) -> Vec<bool> {
        let steps = &self.trace.steps;
        let is_focused = detail == Detail::Active && self.trace.answer == Answer::CauseFound;
        let mut is_open =
            Vec::from_iter(steps.iter().map(|it| !is_focused || !it.causes.is_empty()));
        for (position, step) in steps.iter().enumerate().rev() {
            if let Some(need) = &step.need {
                is_open[need.by] |= is_open[position];
            }
        }
        is_open
    }

    /// The positions of the steps that get an entry, and their tree. Below the first level, those
    /// that lead to no fault are only summed up.
    fn nodes(&self, detail: Detail, is_open: &[bool]) -> (Vec<usize>, Vec<Node<String>>) {
        let steps = &self.trace.steps;
        let parents: HashSet<usize> = (steps.iter().flat_map(|it| &it.need))
            .map(|need| need.by)
            .collect();
        let titles = self.find(&self.trace.causes).map(|cause| &cause.title);
        let blamed: HashSet<&str> = titles.flat_map(|it| it.split([' ', ',', '/'])).collect();
        let needs = steps.iter().flat_map(|it| &it.need);
        let is_crowded = self.trace.answer == Answer::CauseFound
            && needs.filter(|need| need.by == 0).count() > UNCROWDED;
        let (mut shown, mut nodes) = (Vec::new(), Vec::new());
        for (position, step) in steps.iter().enumerate() {
            let by = step.need.as_ref().map(|need| need.by);
            let matters = step.is_at_fault
                || !step.causes.is_empty()
                || parents.contains(&position)
                || matches!(step.health, ObjectHealth::Failed | ObjectHealth::Absent)
                || (blamed.contains(&*step.object.kind) && blamed.contains(&*step.object.name));
            let is_summed_up = |by| !matters && detail == Detail::Active && (by > 0 || is_crowded);
            if by.is_some_and(|by| !is_open[by] || is_summed_up(by)) {
                continue;
            }
            let rules = Vec::from_iter(self.find(&step.findings).map(|it| &it.rule));
            let likeness = match detail {
                Detail::All => position.to_string(),
                Detail::Active => format!(
                    "{:?}",
                    (
                        verb(step),
                        &step.object.kind,
                        prose::claim(&step.predicate),
                        rules,
                        &step.causes
                    )
                ),
            };
            nodes.push(Node {
                parent: by.and_then(|by| shown.binary_search(&by).ok()),
                likeness,
                urgency: u8::from(step.is_at_fault) + 2 * u8::from(!step.causes.is_empty()),
            });
            shown.push(position);
        }
        (shown, nodes)
    }

    fn entry(&mut self, step: &'a TraceStep, levels: Vec<bool>) -> Entry {
        let (object, need) = (&step.object, step.need.as_ref());
        // A finding about the object tells its trouble better than its status does.
        let subject = format!("{object} ");
        let speaker = (self.find(&step.findings))
            .find(|it| {
                it.title.starts_with(&subject)
                    && !self.told.contains(&it.id)
                    && !self.repeats.contains(&it.id)
            })
            .filter(|_| step.is_at_fault && !step.is_repeat);
        self.told.extend(speaker.map(|it| it.id));
        let predicate = match speaker {
            Some(finding) if finding.explained_by.is_some() => {
                prose::claim(&finding.title[subject.len()..])
            }
            Some(finding) => &finding.title[subject.len()..],
            None if step.findings.is_empty() => &step.predicate,
            None => prose::claim(&step.predicate),
        };
        let text = match need {
            None => format!("{object} {predicate}"),
            Some(_) if step.is_repeat => {
                format!("{} {object}, which has its own entry", verb(step))
            }
            Some(_) => format!("{} {object}, which {predicate}", verb(step)),
        };
        let is_optional =
            step.health == ObjectHealth::Absent && need.is_some_and(|it| it.is_optional);
        let field = need.and_then(|need| need.field.as_deref());
        let remarks: Vec<String> = (field.map(|it| prose::title(it, 90)).into_iter())
            .chain(is_optional.then(|| "optional".into()))
            .chain(speaker.map(|it| prose::line(it.rule.as_str(), 80)))
            .collect();
        let mut more = Vec::new();
        for finding in self.find(&step.findings) {
            if more.len() < TITLES_IN_AN_ENTRY
                && !self.repeats.contains(&finding.id)
                && self.told.insert(finding.id)
            {
                more.push((Paint::Plain, titled("finding", finding)));
            }
        }
        let label = match self.trace.answer {
            Answer::CauseFound | Answer::Absent => "cause",
            _ => "finding",
        };
        // With no tree to place it in, the cause is told only once, below.
        let placed = self
            .find(&step.causes)
            .filter(|_| self.trace.steps.len() > 1);
        let causes = placed.take(CAUSES_IN_FULL);
        more.extend(causes.map(|cause| (Paint::Strong, titled(label, cause))));
        Entry {
            levels,
            mark: Some(self.mark(step)),
            text: prose::title(&text, LONGEST_STATEMENT),
            remark: match remarks[..] {
                [] => String::new(),
                _ => format!("({})", remarks.join(", ")),
            },
            more,
        }
    }

    fn mark(&self, step: &'a TraceStep) -> (Paint, &'static str) {
        let worst = self.find(&step.findings).map(|it| it.severity).max();
        let is_down = matches!(step.health, ObjectHealth::Failed | ObjectHealth::Absent);
        match step.health {
            _ if worst == Some(Severity::Error) || (is_down && step.is_at_fault) => {
                (Paint::Error, "×")
            }
            _ if step.is_at_fault => (Paint::Warning, "⚠"),
            ObjectHealth::Failed | ObjectHealth::Progressing => (Paint::Warning, "⚠"),
            ObjectHealth::Healthy => (Paint::Good, "✓"),
            ObjectHealth::NotCollected => (Paint::Faint, "?"),
            _ => (Paint::Faint, "·"),
        }
    }
}

fn verb(step: &TraceStep) -> String {
    let relation = step.need.as_ref().and_then(|need| need.relation);
    relation.map_or("depends on".into(), |it| it.to_string())
}

fn titled(label: &str, finding: &Finding) -> String {
    let title = prose::title(&finding.title, LONGEST_STATEMENT);
    format!("{label}: {title} ({})", finding.rule)
}

/// The dependencies that get no entry of their own.
fn summary<'a>(quiet: impl Iterator<Item = &'a TraceStep>) -> Option<(Paint, String)> {
    let (unknown, known): (Vec<_>, Vec<_>) =
        quiet.partition(|step| step.health == ObjectHealth::NotCollected);
    let name = |step: &&TraceStep| format!("{} {}", step.object.kind, step.object.name);
    let parts: Vec<String> = [
        ("no sign of a fault in", known),
        ("not collected:", unknown),
    ]
    .into_iter()
    .filter(|(_, steps)| !steps.is_empty())
    .map(|(label, steps)| format!("{label} {}", names(steps.iter().map(name))))
    .collect();
    (!parts.is_empty()).then(|| (Paint::Faint, parts.join("; ")))
}
