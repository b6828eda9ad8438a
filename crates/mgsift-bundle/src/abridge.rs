//! Shortens the JSON report of a mass failure, which would outweigh its evidence.

use std::collections::BTreeSet;

use mgsift_diagnosis::{FindingId, Problem, ProblemKind, Report};

/// A report with up to this many findings stays whole.
const MOST_FINDINGS: usize = 1000;
/// As many as the HTML report shows.
const KEPT: usize = 400;

/// The causes, and the first of their symptoms. `None` if the report is short enough.
pub(crate) fn abridged(report: &Report) -> Option<Report> {
    let all = report.findings.len();
    if all <= MOST_FINDINGS {
        return None;
    }
    let causes = report
        .findings
        .iter()
        .filter(|it| it.explained_by.is_none());
    let mut kept: BTreeSet<FindingId> = causes.take(KEPT).map(|it| it.id).collect();
    for finding in &report.findings {
        let mut cause = finding.explained_by.iter();
        if kept.len() < KEPT && cause.any(|it| kept.contains(&it.finding)) {
            kept.insert(finding.id);
        }
    }
    let mut report = report.clone();
    report.findings.retain(|it| kept.contains(&it.id));
    for finding in &mut report.findings {
        // A step only refers to earlier ones.
        finding.chain.truncate(KEPT);
        for step in &mut finding.chain {
            step.findings.retain(|id| kept.contains(id));
        }
    }
    report.problems.push(Problem {
        input: String::new(),
        file: String::new(),
        message: format!(
            "this copy of the report has {} of its {all} findings",
            kept.len()
        ),
        kind: ProblemKind::Notice,
    });
    Some(report)
}
