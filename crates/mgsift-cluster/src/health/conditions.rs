//! What the conditions of an object of any kind mean.
//!
//! A condition's type and status say whether it is bad. Its reason and message then tell a failure
//! from work under way, since `Ready=False` stands for both.

use mgsift_document::{Node, Shape};
use mgsift_index::{Condition, Kind, Reading};

use super::sign::{Meaning, Sign};
use super::tone::{self, Tone};

/// The types that sum up an object when they are true.
#[rustfmt::skip]
const SUMMARIES: &[&str] = &[
    "Ready", "Available", "Healthy", "Succeeded", "Success", "Successful", "Complete", "Completed",
];
/// The types that say that the whole object has failed.
#[rustfmt::skip]
const FAILURES: &[&str] = &[
    "Degraded", "Error", "Failed", "Failing", "Failure", "Invalid", "Stalled", "Unhealthy",
];
/// The types that say no more than `Ready=False` does.
const DENIALS: &[&str] = &["NotReady", "Unready", "Unavailable"];

/// The conditions in a list or a map. Where a list is a history, the newest of each type.
pub(super) fn current<'a>(kind: &'a Kind, holder: Node<'a>) -> Vec<Condition<'a>> {
    /// Bounds the search for repeated types.
    const MOST: usize = 256;
    let nodes = holder.items().chain(holder.entries().map(|(_, it)| it));
    let mut current: Vec<Condition<'a>> = Vec::new();
    for condition in nodes.filter_map(|node| Condition::new(kind, node)) {
        match current.iter().position(|it| it.name() == condition.name()) {
            Some(known) if current[known].since() <= condition.since() => {
                current[known] = condition;
            }
            None if current.len() < MOST => current.push(condition),
            _ => {}
        }
    }
    current
}

/// Whether it says that the whole object is well.
pub(super) fn affirms(condition: Condition<'_>) -> bool {
    is_one_of(condition, SUMMARIES) && holds(condition)
}

/// With `is_well`, something else says that the object works, so only plain failures count.
pub(super) fn signs<'a>(conditions: &[Condition<'a>], is_well: bool) -> Vec<Sign<'a>> {
    let affirming = conditions.iter().filter(|it| affirms(**it));
    let well_since = affirming.filter_map(|it| it.since()).max();
    // Some controllers add conditions and never withdraw one.
    let is_overtaken = |condition: &Condition<'_>| {
        holds(*condition)
            && condition.reading() != Reading::Paused
            && !condition.name().ends_with("Degraded")
            && condition.since().is_some_and(|it| Some(it) < well_since)
    };
    let current = conditions.iter().filter(|it| !is_overtaken(it));
    current
        .filter_map(|it| Some(Sign::of_condition(meaning(*it, is_well)?, *it)))
        .collect()
}

fn meaning(condition: Condition<'_>, is_well: bool) -> Option<Meaning> {
    let reason = || tone::of_name(condition.reason());
    let is_summary = is_one_of(condition, SUMMARIES);
    match condition.reading() {
        // A few APIs go beyond True and False, as in `Available=Degraded`.
        _ if tone::of_name(condition.status()) == Tone::Failure => Some(Meaning::PartialFailure),
        Reading::Bad if is_summary || is_one_of(condition, DENIALS) => Some(unready(condition)),
        Reading::Bad if holds(condition) => match severity(condition) {
            Some(Severity::Info) => None,
            _ if is_one_of(condition, FAILURES) => Some(Meaning::Failure),
            _ => Some(Meaning::PartialFailure),
        },
        Reading::Bad if is_well => {
            let is_plain = reason() == Tone::Failure
                || tone::of_message(condition.message().str()) == Tone::Failure
                || severity(condition) == Some(Severity::Error);
            (is_plain && severity(condition) != Some(Severity::Info))
                .then_some(Meaning::PartialFailure)
        }
        // A part that is switched off does not suspend the whole.
        Reading::Bad => Some(unready(condition).max(Meaning::PartialFailure))
            .filter(|meaning| *meaning != Meaning::Pause),
        Reading::Changing => match reason() {
            Tone::Failure => Some(Meaning::PartialFailure),
            Tone::Pause => Some(Meaning::Pause),
            // Deployments, and all that copy them, stay Progressing once they have rolled out.
            Tone::Well => None,
            _ => Some(Meaning::Progress),
        },
        Reading::Paused if reason() == Tone::Failure => Some(Meaning::PartialFailure),
        Reading::Paused => Some(Meaning::Pause),
        _ if holds(condition) || condition.name().contains("Upgradeable") => None,
        Reading::Good if !condition.is_false() && is_summary => match reason() {
            Tone::Failure => Some(Meaning::PartialFailure),
            _ => Some(Meaning::Progress),
        },
        // `Degraded=False` may keep the reason that it last had.
        Reading::Good if Reading::of(condition.name(), "True") == Reading::Bad => None,
        Reading::Good | Reading::Advisory => (reason() == Tone::Failure
            && severity(condition) != Some(Severity::Info))
        .then_some(Meaning::PartialFailure),
    }
}

/// Why something that should be true is not.
fn unready(condition: Condition<'_>) -> Meaning {
    let reason = match condition.reason() {
        echo if echo == condition.name() => Tone::Neutral,
        reason => tone::of_name(reason),
    };
    let message = condition.message().str();
    match (reason, tone::of_message(message), severity(condition)) {
        (Tone::Failure, ..) | (.., Some(Severity::Error)) => Meaning::Failure,
        (Tone::Pause, ..) => Meaning::Pause,
        (.., Some(Severity::Info)) => Meaning::Progress,
        // It is still trying, so it may yet get through.
        (Tone::Motion, Tone::Failure, _) => Meaning::PartialFailure,
        (_, Tone::Failure, _) => Meaning::Failure,
        (Tone::Trouble, ..) => Meaning::Unready,
        (Tone::Motion, ..) | (_, Tone::Motion, _) => Meaning::Progress,
        (_, Tone::Pause, _) => Meaning::Pause,
        // An optional feature that nobody has set up.
        (Tone::Neutral, ..) if message.ends_with(" is empty") => Meaning::Pause,
        _ => Meaning::Unready,
    }
}

/// As Cluster API and Knative grade their conditions.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Severity {
    Error,
    Info,
}

fn severity(condition: Condition<'_>) -> Option<Severity> {
    match condition.node().get("severity").str() {
        "Error" => Some(Severity::Error),
        "Info" => Some(Severity::Info),
        _ => None,
    }
}

fn holds(condition: Condition<'_>) -> bool {
    condition.is_true() || condition.node().get("status").shape() == Shape::Missing
}

fn is_one_of(condition: Condition<'_>, names: &[&str]) -> bool {
    let name = condition.name();
    names.iter().any(|it| it.eq_ignore_ascii_case(name))
}
