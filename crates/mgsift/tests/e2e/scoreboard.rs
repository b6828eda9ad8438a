//! Measures how well causes are found without the check that knows them.
//!
//! Each planted fault is diagnosed without the rule that names it, and the first finding is graded.
//! `cargo test -p mgsift scoreboard -- --nocapture` prints the result for each.

use mgsift_diagnosis::{Finding, Severity};
use mgsift_engine::{Analyzer, diagnose, needs_of};
use mgsift_rules::case::Planted;

use crate::planted::{checks, faults};

const LEAST_PERCENT: usize = 70;

#[derive(Debug, PartialEq, Eq)]
enum Score {
    Right,
    /// The first finding is on the right object, but does not show what is wrong with it.
    OtherEvidence,
    OtherObject,
    Silent,
}

#[test]
fn most_planted_causes_come_first_without_their_own_check() {
    let checks = checks();
    let mut scores = Vec::new();
    for (name, planted) in faults() {
        let planted = planted.expect("a valid planted fault");
        // What a general check finds has no rule to skip.
        if let Some(own) = planted.first.as_deref().filter(|id| !is_general(id)) {
            let (score, instead) = score(&planted, own, &checks);
            println!(
                "{:14}{name}: without {own}, {instead}",
                format!("{score:?}")
            );
            scores.push(score);
        }
    }
    let right = scores.iter().filter(|it| **it == Score::Right).count();
    let result = format!("{right} of {} are right", scores.len());
    println!("{result}");
    assert!(right * 100 >= scores.len() * LEAST_PERCENT, "{result}");
}

fn is_general(id: &str) -> bool {
    let mut general = mgsift_explain::ANALYZERS.iter();
    general.any(|check| check.describe().id == id)
}

fn score(planted: &Planted, own: &str, checks: &[&dyn Analyzer]) -> (Score, String) {
    let mut others = checks.to_vec();
    others.retain(|check| check.describe().id != own);
    let input = [planted.input().expect("a valid cluster")];
    let needs = needs_of(others.iter().copied());
    let index = mgsift_index::load(&input, needs, &Default::default()).expect("a readable cluster");
    let report = diagnose(&index, &others);
    let is_loud = |it: &&Finding| it.is_active() && it.severity > Severity::Info;
    let Some(first) = report.findings.first().filter(is_loud) else {
        return (Score::Silent, "nothing".into());
    };
    let proof = planted.proof.as_deref().expect("a proof for each fault");
    let mut cited = first
        .evidence
        .iter()
        .map(|it| &it.excerpt.text[it.excerpt.highlight.clone()]);
    let is_proven = cited.any(|text| {
        text.split_whitespace()
            .collect::<Vec<_>>()
            .join(" ")
            .contains(proof)
    });
    let score = match planted
        .culprit
        .as_deref()
        .is_none_or(|it| is_about(first, it))
    {
        true if is_proven => Score::Right,
        true => Score::OtherEvidence,
        false => Score::OtherObject,
    };
    (score, format!("{}: {}", first.rule, first.title))
}

/// Whether a finding itself names an object. The steps of its symptoms do not count.
fn is_about(finding: &Finding, culprit: &str) -> bool {
    let own = finding
        .chain
        .iter()
        .filter(|step| step.findings.contains(&finding.id));
    let mut objects = own.filter_map(|step| step.object.as_ref());
    finding.title.contains(culprit) || objects.any(|object| object.name.contains(culprit))
}
