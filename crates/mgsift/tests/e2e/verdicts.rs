//! Every known input gets its verdict, from `testdata/verdicts.yaml`, with evidence on exact bytes.

use std::path::Path;

use serde::Deserialize;
use serde_json::Value;

use crate::originals::Originals;
use crate::support::{corpus, mgsift, root};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Verdicts {
    /// Paths are below `testdata`.
    samples: Vec<Verdict>,
    /// Paths are below `MGSIFT_CORPUS`.
    real: Vec<Verdict>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Verdict {
    input: String,
    exit: i32,
    /// What `findings[0]` is.
    first: Option<Expected>,
    /// Each fits some finding.
    #[serde(default)]
    has: Vec<Expected>,
    /// Rules that have no active finding.
    #[serde(default)]
    inactive: Vec<String>,
    /// Whether some of its files cannot be read.
    #[serde(default)]
    damaged: bool,
    most_warnings: Option<usize>,
    /// The most lines that the default report may have.
    most_lines: Option<usize>,
    /// The fewest checks that end `passed` or `found`.
    least_checks: Option<usize>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Expected {
    rule: Option<String>,
    severity: Option<String>,
    /// `active` unless given.
    state: Option<String>,
    subject: Option<String>,
    component: Option<String>,
    /// Each is within the text of some evidence.
    #[serde(default)]
    cites: Vec<String>,
    /// Each is within the title, the notes or the remedy.
    #[serde(default)]
    says: Vec<String>,
    /// Whether it descends from the first finding.
    under_first: Option<bool>,
}

#[test]
fn samples_get_their_verdicts() {
    check_all(&verdicts().samples, |name| {
        root().join("testdata").join(name)
    });
}

#[test]
#[ignore = "needs MGSIFT_CORPUS"]
fn real_archives_get_their_verdicts() {
    check_all(&verdicts().real, corpus);
}

fn verdicts() -> Verdicts {
    let text =
        std::fs::read_to_string(root().join("testdata/verdicts.yaml")).expect("the verdicts");
    serde_yaml::from_str(&text).expect("valid verdicts")
}

fn check_all(verdicts: &[Verdict], locate: impl Fn(&str) -> std::path::PathBuf) {
    let named = |verdict: &Verdict| {
        check(verdict, &locate(&verdict.input))
            .into_iter()
            .map(|fault| format!("{}: {fault}", verdict.input))
            .collect::<Vec<_>>()
    };
    let faults: Vec<String> = verdicts.iter().flat_map(named).collect();
    assert!(
        !verdicts.is_empty() && faults.is_empty(),
        "\n{}",
        faults.join("\n")
    );
}

fn check(verdict: &Verdict, input: &Path) -> Vec<String> {
    let run = mgsift([input, "-ojson".as_ref()]);
    let report = run.json();
    let findings = list(&report["findings"]);
    let active = || {
        findings
            .iter()
            .filter(|finding| finding["state"] == "active")
    };
    let mut faults = Originals::of(input).misquotes(&report);
    let mut require = |holds: bool, what: String| faults.extend((!holds).then_some(what));

    require(run.code == verdict.exit, format!("exit code {}", run.code));
    let problems = list(&report["problems"]).iter();
    let files: Vec<&str> = problems.filter_map(|it| it["file"].as_str()).collect();
    require(
        files.is_empty() != verdict.damaged,
        format!("problems {}", report["problems"]),
    );
    if let Some(first) = &verdict.first {
        let found = findings.first();
        require(
            found.is_some_and(|finding| first.fits(finding, findings)),
            format!("the first finding is {found:?}"),
        );
    }
    for expected in &verdict.has {
        require(
            findings
                .iter()
                .any(|finding| expected.fits(finding, findings)),
            format!("no finding fits {expected:?}"),
        );
    }
    for rule in &verdict.inactive {
        require(
            active().all(|finding| finding["rule"] != **rule),
            format!("{rule} is active"),
        );
    }
    if let Some(most) = verdict.most_warnings {
        let warnings: Vec<&Value> = active()
            .filter(|finding| finding["severity"] == "warning")
            .map(|finding| &finding["title"])
            .collect();
        require(
            warnings.len() <= most,
            format!("too many warnings: {warnings:?}"),
        );
    }
    if let Some(most) = verdict.most_lines {
        let lines = mgsift([input]).stdout.lines().count();
        require(lines <= most, format!("the report has {lines} lines"));
    }
    let ran = list(&report["checks"])
        .iter()
        .filter(|check| check["outcome"] == "passed" || check["outcome"] == "found")
        .count();
    require(
        verdict.least_checks.is_none_or(|least| ran >= least),
        format!("only {ran} checks ran"),
    );
    faults
}

impl Expected {
    fn fits(&self, finding: &Value, findings: &[Value]) -> bool {
        let is = |field: &str, wanted: &Option<String>| {
            wanted
                .as_ref()
                .is_none_or(|wanted| finding[field] == **wanted)
        };
        let has = |field: &str, wanted: &Option<String>| {
            wanted
                .as_ref()
                .is_none_or(|wanted| text(&finding[field]).contains(wanted))
        };
        let cited: Vec<String> = list(&finding["evidence"])
            .iter()
            .map(|evidence| {
                text(&evidence["text"])
                    .split_whitespace()
                    .collect::<Vec<_>>()
                    .join(" ")
            })
            .collect();
        let said: Vec<&str> = list(&finding["notes"])
            .iter()
            .chain([&finding["title"], &finding["remedy"]])
            .map(text)
            .collect();
        let cause_of = |finding: &&Value| {
            findings
                .iter()
                .find(|cause| cause["id"] == finding["explained_by"])
        };
        let under_first = std::iter::successors(cause_of(&finding), cause_of)
            .any(|cause| cause["id"] == findings[0]["id"]);
        is("rule", &self.rule)
            && is("severity", &self.severity)
            && finding["state"] == self.state.as_deref().unwrap_or("active")
            && has("subject", &self.subject)
            && has("component", &self.component)
            && self
                .cites
                .iter()
                .all(|words| cited.iter().any(|text| text.contains(words)))
            && self
                .says
                .iter()
                .all(|words| said.iter().any(|text| text.contains(words)))
            && self.under_first.is_none_or(|wanted| wanted == under_first)
    }
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}
