//! Lets a general check's finding yield to that of a check which knows the fault better.

use std::cmp::Reverse;

use mgsift_diagnosis::{Evidence, Severity};

use super::links::Link;
use super::reason::{Pair, Reason};
use crate::findings::Candidate;
use crate::{Detail, Role};

/// Two objects may say the same few words by chance.
const TELLING_BYTES: usize = 30;

/// Links each general finding to the best one that it repeats, whose judgement it then shares.
pub(super) fn link<'a>(candidates: &mut [Candidate]) -> Vec<Link<'a>> {
    set_last_resorts_aside(candidates);
    let mut links = Vec::new();
    for symptom in 0..candidates.len() {
        let Some(cause) = best_repeated(candidates, &candidates[symptom]) else {
            continue;
        };
        let better = &candidates[cause].finding;
        let (severity, state, until) = (better.severity, better.state, better.until);
        candidates[symptom].planned = candidates[cause].planned;
        let repeat = &mut candidates[symptom].finding;
        repeat.severity = repeat.severity.min(severity);
        (repeat.state, repeat.until) = (state, until);
        links.push(Link {
            symptom,
            cause,
            reason: Reason::Repeated,
            through: String::new(),
            path: Vec::new(),
        });
    }
    links
}

fn set_last_resorts_aside(candidates: &mut [Candidate]) {
    let is_fault = |it: &Candidate| {
        !it.last_resort && it.finding.is_active() && it.finding.severity > Severity::Info
    };
    if candidates.iter().any(is_fault) {
        for candidate in candidates.iter_mut().filter(|it| it.last_resort) {
            candidate.aside = true;
            (candidate.potential, candidate.finding.severity) = (Severity::Info, Severity::Info);
        }
    }
}

fn best_repeated(candidates: &[Candidate], symptom: &Candidate) -> Option<usize> {
    if !is_general(symptom) {
        return None;
    }
    let positions = candidates.iter().enumerate();
    let repeated =
        positions.filter(|(_, cause)| !is_general(cause) && repeats(Pair { cause, symptom }));
    let best = repeated.min_by_key(|(_, cause)| {
        let finding = &cause.finding;
        (finding.state, Reverse(finding.severity), cause.role)
    });
    best.map(|(position, _)| position)
}

fn is_general(candidate: &Candidate) -> bool {
    candidate.last_resort || (candidate.role > Role::Cause && candidate.detail == Detail::Restates)
}

fn repeats(pair: Pair<'_>) -> bool {
    let Pair { cause, symptom } = pair;
    let (cited, mut own) = (&cause.finding.evidence, symptom.finding.evidence.iter());
    // Whoever knows a message also knows better whether it still holds.
    if symptom.last_resort {
        let is_cited = |own: &Evidence| {
            cited
                .iter()
                .any(|it| it.file == own.file && it.line == own.line)
        };
        return cause.finding.state >= symptom.finding.state && own.any(is_cited);
    }
    let is_cited = |own: &Evidence| {
        cited.iter().any(|it| {
            it.file == own.file && it.bytes.start < own.bytes.end && own.bytes.start < it.bytes.end
        })
    };
    let is_quoted = |own: &String| {
        own.len() >= TELLING_BYTES && cause.messages.iter().any(|it| it.contains(own.as_str()))
    };
    // An alert on an object says less than the object does.
    let is_remark = cause.role == Role::SafetyNet && cause.breaks.is_empty();
    cause.finding.state == symptom.finding.state
        && !is_remark
        && !pair.is_mere_advice()
        && (own.next().is_some_and(is_cited)
            || symptom
                .concerns
                .iter()
                .all(|it| cause.concerns.contains(it))
            || symptom.messages.iter().any(is_quoted))
}
