//! The closing count: what was found, and how far that can be trusted.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use mgsift_diagnosis::{Check, Missing, Outcome, ProblemKind, Report, Severity};

use super::{Tree, prose::line};

const FAILED_CHECKS_NAMED: usize = 5;

#[derive(Default)]
pub(crate) struct Tally<'a> {
    /// Active root findings, by the weight of their tree.
    pub(crate) causes: usize,
    /// Those of the causes whose trail ends without saying why.
    pub(crate) unexplained: usize,
    pub(crate) warnings: usize,
    pub(crate) infos: usize,
    pub(crate) symptoms: usize,
    pub(crate) recovered: usize,
    pub(crate) passed: usize,
    pub(crate) found: usize,
    pub(crate) not_collected: usize,
    pub(crate) failed: Vec<&'a Check>,
    damage: usize,
    selection: Option<String>,
}

impl<'a> Tally<'a> {
    pub(super) fn new(report: &'a Report, active: &[Tree]) -> Self {
        let mut tally = Self {
            selection: super::selection(&report.selection),
            ..Self::default()
        };
        for tree in active {
            tally.symptoms += tree.symptoms.len();
            match tree.weight() {
                Severity::Error => {
                    tally.causes += 1;
                    tally.unexplained += usize::from(tree.root.trail_end.is_some());
                }
                Severity::Warning => tally.warnings += 1,
                Severity::Info => tally.infos += 1,
            }
        }
        tally.recovered = report.findings.len() - active.len() - tally.symptoms;
        for check in &report.checks {
            match check.outcome {
                Outcome::Passed => tally.passed += 1,
                Outcome::Found => tally.found += 1,
                Outcome::NotApplicable(_) => {}
                Outcome::NotCollected(_) => tally.not_collected += 1,
                Outcome::Failed(_) => tally.failed.push(check),
            }
        }
        tally.damage = (report.problems.iter())
            .filter(|problem| problem.kind == ProblemKind::Damage)
            .count();
        tally
    }

    /// `1 cause, 2 symptoms, 4 recovered`.
    pub(crate) fn findings(&self) -> String {
        let found = self.causes - self.unexplained;
        let mut parts =
            Vec::from_iter((self.causes == 0).then(|| "No active error found".to_owned()));
        let unexplained = count(self.unexplained, "error") + " of unknown cause";
        let others = [
            (found, count(found, "cause")),
            (self.unexplained, unexplained),
            (self.warnings, count(self.warnings, "warning")),
            (self.symptoms, count(self.symptoms, "symptom")),
            (self.infos, format!("{} info", self.infos)),
            (self.recovered, format!("{} recovered", self.recovered)),
        ];
        parts.extend(
            others
                .into_iter()
                .filter(|(n, _)| *n > 0)
                .map(|(_, part)| part),
        );
        match (self.causes, &parts[..]) {
            (0, [none, rest @ ..]) if !rest.is_empty() => format!("{none}; {}", rest.join(", ")),
            _ => parts.join(", "),
        }
    }

    /// `118 checks passed, 9 lacked their data`.
    pub(crate) fn checks(&self) -> String {
        let mut text = format!("{} passed", count(self.passed, "check"));
        if let Some(flags) = &self.selection {
            text.push_str(&format!(" (run with {flags})"));
        }
        match self.not_collected {
            0 => {}
            1 => text.push_str(", 1 lacked its data"),
            lacking => text.push_str(&format!(", {lacking} lacked their data")),
        }
        if !self.failed.is_empty() {
            let mut names: Vec<_> = (self.failed.iter().take(FAILED_CHECKS_NAMED))
                .map(|check| line(check.rule.as_str(), 80))
                .collect();
            if self.failed.len() > names.len() {
                names.push("…".to_owned());
            }
            let (failed, names) = (self.failed.len(), names.join(", "));
            text.push_str(&format!(", {failed} failed to run ({names})"));
        }
        text
    }

    /// A sentence on why the findings may not be the whole story, if there is reason to think so.
    pub(crate) fn caveat(&self) -> Option<String> {
        let ran = self.passed + self.found;
        let mut reasons = Vec::new();
        if self.damage > 0 {
            reasons.push("part of the input could not be read".to_owned());
        }
        if !self.failed.is_empty() {
            reasons.push(format!(
                "{} failed to run",
                count(self.failed.len(), "check")
            ));
        }
        if ran == 0 {
            reasons.push("no check could run on this input".to_owned());
        } else if ran < self.not_collected {
            let wanted = ran + self.not_collected;
            reasons.push(format!(
                "the input has data for only {ran} of {wanted} checks"
            ));
        }
        let opening = match self.causes {
            0 => "Health is unproven",
            _ => "There may be more",
        };
        (!reasons.is_empty()).then(|| format!("{opening}: {}.", reasons.join("; ")))
    }
}

/// `1 node`, `6 nodes`.
pub(crate) fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// Why a check did not run.
pub(crate) fn detail(outcome: &Outcome) -> Option<&str> {
    match outcome {
        Outcome::Passed | Outcome::Found => None,
        Outcome::NotApplicable(reason) | Outcome::Failed(reason) => Some(reason),
        Outcome::NotCollected(missing) => Some(&missing.what),
    }
}

/// Each missing kind of data with the checks that need it, the most needed first.
pub(crate) fn missing_data(checks: &[Check]) -> Vec<(&Missing, Vec<&Check>)> {
    let mut needs: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for check in checks {
        if let Outcome::NotCollected(missing) = &check.outcome {
            needs.entry(missing).or_default().push(check);
        }
    }
    let mut needs: Vec<_> = needs.into_iter().collect();
    needs.sort_by_key(|(_, checks)| Reverse(checks.len()));
    needs
}
