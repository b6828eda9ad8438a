//! How close a candidate's report is to the original.

use std::collections::BTreeSet;
use std::fmt;

use mgsift_diagnosis::{Finding, Outcome, Report, RuleId, Severity};

/// An active error or warning that only one of two reports has.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Difference {
    side: Side,
    claim: Claim,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Side {
    Lost,
    Gained,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Claim {
    rule: RuleId,
    severity: Severity,
    subject: String,
}

/// How much has to agree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Goal {
    /// The rules, severities and subjects of the active errors and warnings.
    Findings,
    /// Also their causes, titles and order, with no new `info` and no new failure of a check.
    Details,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Distance {
    findings: usize,
    details: usize,
    /// The checks that disagree.
    pub(crate) rules: BTreeSet<RuleId>,
}

impl Distance {
    pub(crate) fn between(original: &Report, candidate: &Report) -> Self {
        let differences = differences(original, candidate);
        let known: BTreeSet<Claim> = active(original).map(Claim::of).collect();
        let new_infos = active(candidate)
            .filter(|finding| finding.severity == Severity::Info)
            .filter(|finding| !known.contains(&Claim::of(finding)));
        let (expected, found) = (details(original), details(candidate));
        let (failed_before, failed) = (failures(original), failures(candidate));
        let in_detail: Vec<&RuleId> = expected
            .difference(&found)
            .map(|(claim, ..)| &claim.rule)
            .chain(new_infos.map(|finding| &finding.rule))
            .chain(failed.difference(&failed_before).copied())
            .collect();
        let reordered = grave(original)
            .map(Claim::of)
            .ne(grave(candidate).map(Claim::of));
        let rules = differences.iter().map(|difference| &difference.claim.rule);
        Self {
            findings: differences.len(),
            details: in_detail.len() + usize::from(reordered),
            rules: rules.chain(in_detail).cloned().collect(),
        }
    }

    /// Lower is closer, and the default means that the goal is met.
    pub(crate) fn towards(&self, goal: Goal) -> (usize, usize) {
        match goal {
            Goal::Findings => (self.findings, 0),
            Goal::Details => (self.findings, self.details),
        }
    }
}

pub(crate) fn differences(original: &Report, candidate: &Report) -> Vec<Difference> {
    let claims = |report| grave(report).map(Claim::of).collect::<BTreeSet<_>>();
    let (expected, found) = (claims(original), claims(candidate));
    let lost = expected.difference(&found).map(|claim| (Side::Lost, claim));
    let gained = found
        .difference(&expected)
        .map(|claim| (Side::Gained, claim));
    let difference = |(side, claim): (Side, &Claim)| Difference {
        side,
        claim: claim.clone(),
    };
    lost.chain(gained).map(difference).collect()
}

fn active(report: &Report) -> impl Iterator<Item = &Finding> {
    report.findings.iter().filter(|finding| finding.is_active())
}

fn grave(report: &Report) -> impl Iterator<Item = &Finding> {
    active(report).filter(|finding| finding.severity > Severity::Info)
}

/// Each finding with one further fact about it: its cause, or its title.
fn details(report: &Report) -> BTreeSet<(Claim, Option<Claim>, Option<&str>)> {
    let cause_of = |finding: &Finding| {
        let id = finding.explained_by.as_ref()?.finding;
        report.finding(id).map(Claim::of)
    };
    grave(report)
        .flat_map(|finding| {
            [
                (Claim::of(finding), cause_of(finding), None),
                (Claim::of(finding), None, Some(finding.title.as_str())),
            ]
        })
        .collect()
}

fn failures(report: &Report) -> BTreeSet<&RuleId> {
    let checks = report.checks.iter();
    let failed = checks.filter(|check| matches!(check.outcome, Outcome::Failed(_)));
    failed.map(|check| &check.rule).collect()
}

impl Claim {
    fn of(finding: &Finding) -> Self {
        Self {
            rule: finding.rule.clone(),
            severity: finding.severity,
            subject: finding.subject.clone(),
        }
    }
}

impl fmt::Display for Difference {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Claim {
            rule,
            severity,
            subject,
        } = &self.claim;
        let side = match self.side {
            Side::Lost => "lacks",
            Side::Gained => "adds",
        };
        write!(formatter, "it {side} the {severity} {rule} on {subject}")
    }
}
