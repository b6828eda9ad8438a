//! JUnit XML for CI: a suite for each area, and a test case for each check.

use std::collections::BTreeMap;
use std::io;

use mgsift_diagnosis::{Check, Finding, Outcome, ProblemKind, Report, Severity};
use quick_junit::{NonSuccessKind, TestCase, TestCaseStatus, TestSuite};

use crate::view::{self, View, prose};
use crate::{printable, text};

/// How many findings or problems one test case describes.
const DESCRIBED: usize = 20;
const LONGEST_MESSAGE: usize = 1000;

pub(crate) fn render(report: &Report, fail_on: Option<Severity>) -> io::Result<String> {
    let view = View::new(report);
    let mut areas: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for check in &report.checks {
        let case = check_case(&view, check, fail_on);
        areas.entry(check.area.as_str()).or_default().push(case);
    }
    if let Some(case) = damage_case(&view) {
        areas.entry("input").or_default().push(case);
    }

    let cluster = view::facts(&report.cluster).join(" · ");
    let mut junit = quick_junit::Report::new("mgsift");
    for (area, mut cases) in areas {
        let name = format!("mgsift.{}", printable(area));
        for case in &mut cases {
            case.set_classname(&name);
        }
        let mut suite = TestSuite::new(&name);
        suite.add_property(("cluster", cluster.as_str()));
        if let Some(flags) = view::selection(&report.selection) {
            suite.add_property(("selection", flags.as_str()));
        }
        suite.add_test_cases(cases);
        junit.add_test_suite(suite);
    }
    junit.to_string().map_err(io::Error::other)
}

fn check_case(view: &View, check: &Check, fail_on: Option<Severity>) -> TestCase {
    let (failing, others): (Vec<_>, Vec<_>) = (view.report.findings.iter())
        .filter(|finding| finding.rule == check.rule)
        .partition(|finding| {
            finding.is_active() && fail_on.is_some_and(|level| finding.severity >= level)
        });
    let status = match (failing.first(), &check.outcome) {
        (Some(first), _) => {
            let mut status = TestCaseStatus::non_success(NonSuccessKind::Failure);
            status.set_type(first.severity.to_string());
            status.set_description(describe(view, &failing));
            with_message(status, &first.title)
        }
        (None, Outcome::Passed | Outcome::Found) => TestCaseStatus::success(),
        (None, Outcome::NotApplicable(reason)) => with_message(
            TestCaseStatus::skipped(),
            &format!("Not applicable: {reason}"),
        ),
        (None, Outcome::NotCollected(missing)) => {
            let mut status = TestCaseStatus::skipped();
            status.set_description(printable(&missing.command));
            with_message(status, &format!("Not collected: {}", missing.what))
        }
        (None, Outcome::Failed(reason)) => {
            with_message(TestCaseStatus::non_success(NonSuccessKind::Error), reason)
        }
    };
    let mut case = TestCase::new(printable(check.rule.as_str()), status);
    if !others.is_empty() {
        case.set_system_out(describe(view, &others));
    }
    case
}

/// Lost data must not leave a job green, so it gets a test case of its own.
fn damage_case(view: &View) -> Option<TestCase> {
    let damage: Vec<_> = (view.report.problems.iter())
        .filter(|problem| problem.kind == ProblemKind::Damage)
        .collect();
    if damage.is_empty() {
        return None;
    }
    let lines = damage.iter().map(|problem| {
        let message = prose::line(&problem.message, LONGEST_MESSAGE);
        format!("{}: {message}\n", view.places.of_problem(problem))
    });
    let mut status = TestCaseStatus::non_success(NonSuccessKind::Error);
    status.set_message("Part of the input could not be read, so health is unproven");
    status.set_description(first_few(lines));
    Some(TestCase::new("input-readable", status))
}

fn with_message(mut status: TestCaseStatus, message: &str) -> TestCaseStatus {
    status.set_message(prose::title(message, LONGEST_MESSAGE));
    status
}

fn describe(view: &View, findings: &[&Finding]) -> String {
    first_few(findings.iter().map(|finding| {
        let mut described = text::describe(view, finding);
        if let Some(link) = &finding.explained_by
            && let Some(cause) = (view.report.findings.iter()).find(|it| it.id == link.finding)
        {
            let cause = format!("{} ({}): {}", cause.title, cause.rule, link.reason);
            let cause = prose::line(&cause, LONGEST_MESSAGE);
            described.push_str(&format!("  cause:    {cause}\n"));
        }
        described + "\n"
    }))
}

fn first_few(entries: impl ExactSizeIterator<Item = String>) -> String {
    let rest = entries.len().saturating_sub(DESCRIBED);
    let mut text: String = entries.take(DESCRIBED).collect();
    if rest > 0 {
        text.push_str(&format!(
            "… and {rest} more; the JSON report has them all.\n"
        ));
    }
    text
}
