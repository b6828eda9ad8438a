//! Adding or skipping a check never changes what another one finds.
//!
//! Each selection of checks loads the input anew, since what they need is what could differ.

use std::collections::BTreeSet;

use mgsift_archive::Input;
use mgsift_diagnosis::{Finding, FindingId, Report, Severity, State};
use mgsift_engine::{Analyzer, diagnose, needs_of};
use mgsift_rules::RuleFile;

use crate::planted::{checks, faults};
use crate::support::samples;

/// It finds nothing, but names kinds that no built-in check does, and watches every line.
const READER: &str = "
format: 1
id: merely-reads
title: Reads, and finds nothing
severity: error
explanation: It only reads.
remedy: None is needed.
select:
  - objects: [StorageCluster.ocs.openshift.io, ConfigMap, Secret, Route]
    when: object.metadata.name == 'no such name'
    evidence: [{field: object.metadata.name, label: never}]
  - messages: ['(?<word>error|failed)']
    when: word == 'neither'
    evidence: [{capture: word, label: never}]
";

#[test]
fn on_the_planted_faults() {
    let checks = checks();
    for (name, planted) in faults() {
        assert_independent(&name, planted.unwrap().input().unwrap(), &checks);
    }
}

#[test]
fn on_the_samples() {
    let checks = checks();
    for path in samples() {
        assert_independent(&path.display().to_string(), Input::Path(path), &checks);
    }
}

fn assert_independent(name: &str, input: Input, checks: &[&dyn Analyzer]) {
    let analyse = |checks: &[&dyn Analyzer]| {
        let (inputs, needs) = (
            std::slice::from_ref(&input),
            needs_of(checks.iter().copied()).packs(mgsift_rules::built_in_packs()),
        );
        mgsift_index::load(inputs, needs, &Default::default()).map(|index| diagnose(&index, checks))
    };
    let whole = analyse(checks).expect("a report");

    let reader = RuleFile::new("reader.yaml", READER)
        .compile(&[])
        .expect("a rule");
    let with_reader = analyse(&[checks, &[&reader]].concat()).expect("a report");
    assert_eq!(with_reader.findings, whole.findings, "{name}");

    let fired: BTreeSet<&str> = whole.findings.iter().map(|it| it.rule.as_str()).collect();
    let (firing, quiet): (Vec<&dyn Analyzer>, Vec<&dyn Analyzer>) = checks
        .iter()
        .partition(|check| fired.contains(check.describe().id));
    let alone = firing.chunks(1).map(|it| analyse(it).expect("a report"));
    // Text that resembles nothing, and in which no check matches, is refused.
    for part in alone.chain(analyse(&quiet).ok()) {
        for check in &part.checks {
            let rule = check.rule.as_str();
            assert!(whole.checks.contains(check), "{name}: {check:?}");
            assert_eq!(found(&part, rule), found(&whole, rule), "{name}: {rule}");
        }
    }
}

/// One check's findings, without what follows from weighing them against the others.
fn found(report: &Report, rule: &str) -> Vec<Finding> {
    let own = report.findings.iter().filter(|it| it.rule.as_str() == rule);
    let unweighed = |finding: &Finding| Finding {
        id: FindingId(0),
        severity: Severity::Info,
        state: State::Active,
        until: None,
        explained_by: None,
        chain: Vec::new(),
        trail_end: None,
        changed: None,
        ..finding.clone()
    };
    let mut found: Vec<Finding> = own.map(unweighed).collect();
    found.sort_by(|a, b| a.subject.cmp(&b.subject));
    found
}
