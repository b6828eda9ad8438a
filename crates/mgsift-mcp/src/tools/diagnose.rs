//! The report of `mgsift analyze`, a section at a time.

use std::collections::BTreeMap;

use mgsift_diagnosis::{Health, Severity};
use mgsift_report::json::{self, Change, Check, Cluster, Finding, Outcome, Problem, State};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Tool;
use crate::archive::Archive;
use crate::page::{Answer, First, Window};
use crate::refusal::Refusal;

const BRIEF_EVIDENCE: usize = 2;
const BRIEF_STEPS: usize = 8;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Diagnose {
    /// What to list: `active` findings (the default), `recovered` ones, the checks that lacked data or
    /// failed (`unchecked`), the `problems` of the input, or the last `changes` by people and pipelines.
    section: Option<Section>,
    /// The `id` of one finding, such as f1, to get all its evidence and its whole chain.
    finding: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum Section {
    Active,
    Recovered,
    Unchecked,
    Problems,
    Changes,
}

#[derive(Serialize, JsonSchema)]
pub(super) struct Diagnosis {
    verdict: Verdict,
    cluster: Cluster,
    /// How many items each section has.
    sections: BTreeMap<Section, usize>,
    checks_passed: usize,
    /// Ranked, the most probable root cause first.
    #[serde(skip_serializing_if = "Option::is_none")]
    findings: Option<Vec<Finding>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    checks: Option<Vec<Check>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    problems: Option<Vec<Problem>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    changes: Option<Vec<Change>>,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
enum Verdict {
    /// No check found an active error in what was collected.
    NoActiveError,
    Faulty,
    /// None was found, but data was lost or a check failed.
    Unproven,
}

impl Tool for Diagnose {
    const NAME: &str = "diagnose";
    const TITLE: &str = "Diagnose the cluster";
    const DESCRIPTION: &str = "What is broken, and why? Start here. Runs all checks and lists the findings, \
        the most probable root cause first, each with evidence by file and line and a remedy with its risk. \
        A finding with `explained_by` is only a symptom of that other one. Also counts the checks that \
        lacked data: read those before you call the cluster healthy.";
    const USUAL_ITEMS: Option<usize> = Some(10);
    const ITEM_BYTES: usize = 14_000;

    type Data = Diagnosis;

    fn answer(self, archive: &Archive, window: Window) -> Result<Answer, Refusal> {
        let redacted = archive.redact(archive.diagnosis().clone());
        let mut report = json::Report::from(&redacted);
        let passed = report
            .checks
            .iter()
            .filter(|it| it.outcome == Outcome::Passed)
            .count();
        (report.checks).retain(|it| matches!(it.outcome, Outcome::NotCollected | Outcome::Failed));
        let count = |state| {
            report
                .findings
                .iter()
                .filter(|it| it.state == state)
                .count()
        };
        let mut data = Diagnosis {
            verdict: match redacted.health(Some(Severity::Error)) {
                Health::Sound => Verdict::NoActiveError,
                Health::Faulty => Verdict::Faulty,
                Health::Unproven => Verdict::Unproven,
            },
            sections: BTreeMap::from([
                (Section::Active, count(State::Active)),
                (Section::Recovered, count(State::Recovered)),
                (Section::Unchecked, report.checks.len()),
                (Section::Problems, report.problems.len()),
                (Section::Changes, report.changes.len()),
            ]),
            cluster: report.cluster,
            checks_passed: passed,
            findings: None,
            checks: None,
            problems: None,
            changes: None,
        };
        let mut notes = Vec::new();
        let (field, first) = match (self.finding, self.section.unwrap_or(Section::Active)) {
            (Some(id), _) => {
                let finding = report.findings.into_iter().find(|finding| finding.id == id);
                let unknown = || Refusal::new(format_args!("no finding has the id {id}"));
                data.findings = Some(vec![finding.ok_or_else(unknown)?]);
                ("findings", First::Start)
            }
            (None, section @ (Section::Active | Section::Recovered)) => {
                let findings = data.findings.insert(report.findings);
                findings.retain(|it| (it.state == State::Active) == (section == Section::Active));
                notes.extend(abridge(findings));
                ("findings", First::Start)
            }
            (None, Section::Unchecked) => {
                data.checks = Some(report.checks);
                ("checks", First::Start)
            }
            (None, Section::Problems) => {
                data.problems = Some(report.problems);
                ("problems", First::Start)
            }
            (None, Section::Changes) => {
                data.changes = Some(report.changes);
                ("changes", First::End)
            }
        };
        Ok(Answer::new(&data)?
            .paged(field, window, first)
            .noting(notes))
    }
}

/// Leaves what it takes to judge each finding, and says so if that is not all.
pub(super) fn abridge(findings: &mut [Finding]) -> Option<String> {
    let whole = findings.to_vec();
    for finding in &mut *findings {
        let is_symptom = finding.explained_by.is_some();
        (finding.evidence).truncate(if is_symptom { 1 } else { BRIEF_EVIDENCE });
        // A step depends only on earlier ones.
        finding.chain.truncate(BRIEF_STEPS);
        let edges = finding
            .chain
            .iter_mut()
            .filter_map(|step| step.dependency.as_mut());
        edges.for_each(|edge| edge.evidence = None);
    }
    (whole != findings).then(|| {
        "Evidence and chains are abridged. `diagnose` with `finding` gives all of one.".into()
    })
}
