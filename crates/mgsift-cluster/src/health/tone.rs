//! What the words of a phase, a reason or a message say about health.

use mgsift_index::word::{FAILURE, Word, words};

/// Of several in one text, the first listed here wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Tone {
    Failure,
    /// Stopped on purpose, or waiting for a person or a first user.
    Pause,
    /// Something is amiss, though it may be so in the normal course of things.
    Trouble,
    Motion,
    /// The denial of something good, with no word of why.
    Unready,
    Well,
    Neutral,
}

/// Beside [`FAILURE`], these tell of one in a phase or a message, though not in a condition's type.
#[rustfmt::skip]
const FAILURE_IN_PROSE: &[&str] = &[
    "abnormal", "backoff", "cannot", "conflicting", "conflicts", "crash", "crashed", "crashing",
    "crashloop", "critical", "err", "evicted", "exception", "fail", "fails", "fault", "faulty",
    "forbidden", "illegal", "inadmissible", "incompatible", "insufficient", "irrecoverable",
    "malformed", "misconfiguration", "panic", "refused", "rejection", "timedout", "unable",
    "unauthenticated", "unauthorized", "unsuccessful", "unsupported", "unusable",
];
#[rustfmt::skip]
const FAILURE_PAIRS: &[[&str; 2]] = &[
    ["back", "off"], ["can", "not"], ["could", "not"], ["limit", "reached"], ["not", "allowed"],
    ["not", "permitted"], ["not", "supported"], ["not", "valid"], ["timed", "out"],
];
#[rustfmt::skip]
const TROUBLE: &[&str] = &[
    "bad", "blocked", "dead", "disconnected", "down", "expired", "inaccessible", "inconsistent",
    "lost", "mismatch", "missing", "offline", "red", "unavailable", "unresolved", "violation",
    "warn", "warning",
];
/// What is trouble to deny.
#[rustfmt::skip]
const EXPECTED: &[&str] = &[
    "accepted", "compliant", "exist", "exists", "found", "healthy", "met", "present", "satisfied",
];
#[rustfmt::skip]
const PAUSE: &[&str] = &[
    "approval", "canceled", "cancelled", "consumer", "deactivated", "disabled", "halted",
    "hibernated", "hibernating", "hibernation", "idled", "inactive", "pause", "paused", "removed",
    "skipped", "standby", "stopped", "suspend", "suspended", "unconfigured", "unmanaged",
];
#[rustfmt::skip]
const PAUSE_PAIRS: &[[&str; 2]] = &[
    ["not", "applicable"], ["not", "configured"], ["not", "enabled"], ["not", "needed"],
    ["not", "requested"], ["not", "required"], ["powered", "off"], ["to", "zero"],
];
/// An object passes through these once, at the start of its life.
#[rustfmt::skip]
const FIRST_STEPS: &[&str] = &[
    "creating", "init", "initialising", "initializing", "installing", "pending", "provisioning",
];
/// Not every word in `-ing`: an object may be Running, Serving or Replicating for ever.
#[rustfmt::skip]
const MOTION: &[&str] = &[
    "applying", "attaching", "awaiting", "bootstrapping", "building", "cloning", "configuring",
    "connecting", "deleting", "deploying", "deprovisioning", "detaching", "draining", "finalizing",
    "importing", "inprogress", "inspecting", "issuing", "launching", "migrating", "modifying",
    "preparing", "processing", "progress", "progressing", "promoting", "queued", "rebuilding",
    "reconciling", "recovering", "registering", "replacing", "resizing", "restarting", "restoring",
    "resuming", "retrying", "rolling", "scaling", "scheduling", "starting", "stopping", "syncing",
    "terminating", "uninstalling", "updating", "upgrading", "validating", "verifying", "wait",
    "waiting", "yet",
];
#[rustfmt::skip]
const WELL: &[&str] = &[
    "accepted", "active", "admitted", "applied", "available", "bound", "complete", "completed",
    "compliant", "connected", "created", "deployed", "done", "established", "finished", "green",
    "healthy", "installed", "ok", "online", "operational", "provisioned", "ready", "reconciled",
    "running", "succeeded", "success", "successful", "successfully", "synced", "valid",
];
/// A message has said what it is about by then, and may go on to quote anything.
const MOST_WORDS: usize = 60;

/// The tone of a phase or a reason.
pub(super) fn of_name(name: &str) -> Tone {
    of_words(words(name))
}

/// The tone of a sentence. Names in it, such as `error-pages` or `failurePolicy`, do not count.
pub(super) fn of_message(message: &str) -> Tone {
    let is_plain = |token: &&str| {
        let bare = token.trim_matches([':', ',', '.', ';', '(', ')', '[', ']', '!']);
        bare.bytes().all(|byte| byte.is_ascii_alphabetic())
            && (words(bare).count() == 1 || !bare.starts_with(char::is_lowercase))
    };
    of_words(message.split_whitespace().filter(is_plain).flat_map(words))
}

/// Whether trouble is a judgement, unlike being down or missing, which a part may be by design.
pub(super) fn is_verdict(phase: &str) -> bool {
    words(phase).any(|word| word.is_any(&["bad", "inconsistent", "lost", "red", "warn", "warning"]))
}

pub(super) fn is_first_step(phase: &str) -> bool {
    words(phase).any(|word| word.is_any(FIRST_STEPS))
}

fn of_words<'a>(words: impl Iterator<Item = Word<'a>>) -> Tone {
    let mut previous = None;
    let tones = words
        .take(MOST_WORDS)
        .map(|word| of_word(previous.replace(word), word));
    tones.min().unwrap_or(Tone::Neutral)
}

fn of_word(previous: Option<Word<'_>>, word: Word<'_>) -> Tone {
    let follows = |others: &[&str]| previous.is_some_and(|it| it.is_any(others));
    let ends = |pairs: &[[&str; 2]]| pairs.iter().any(|it| word.is(it[1]) && follows(&it[..1]));
    if ends(FAILURE_PAIRS) {
        Tone::Failure
    } else if ends(PAUSE_PAIRS) {
        Tone::Pause
    } else if follows(&["no", "non", "not", "without"]) {
        match word {
            _ if word.is_any(EXPECTED) => Tone::Trouble,
            _ if word.is_any(WELL) => Tone::Unready,
            _ => Tone::Neutral,
        }
    } else if word.is("down") && follows(&["scale", "scaled", "scaling", "shut", "shutting"]) {
        Tone::Neutral
    } else {
        let lists = [
            (FAILURE, Tone::Failure),
            (FAILURE_IN_PROSE, Tone::Failure),
            (PAUSE, Tone::Pause),
            (TROUBLE, Tone::Trouble),
            (FIRST_STEPS, Tone::Motion),
            (MOTION, Tone::Motion),
            (&["unready"], Tone::Unready),
            (WELL, Tone::Well),
        ];
        let found = lists.into_iter().find(|(list, _)| word.is_any(list));
        found.map_or(Tone::Neutral, |(_, tone)| tone)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_read_word_by_word() {
        for (name, tone) in [
            ("UpgradeFailed", Tone::Failure),
            ("HEALTH_ERR", Tone::Failure),
            ("CrashLoopBackOff", Tone::Failure),
            ("NoErrors", Tone::Neutral),
            ("SecretNotFound", Tone::Trouble),
            ("ScalingDown", Tone::Motion),
            ("notReady", Tone::Unready),
            ("WaitForFirstConsumer", Tone::Pause),
            ("Failover", Tone::Neutral),
            ("Cluster in healthy state", Tone::Well),
        ] {
            assert_eq!(of_name(name), tone, "{name}");
        }
    }

    #[test]
    fn names_in_a_message_do_not_count() {
        let message = r#"waiting for error-pages, "failed" and its failurePolicy"#;
        assert_eq!(of_message(message), Tone::Motion);
        assert_eq!(of_message("waiting: sync failed."), Tone::Failure);
    }
}
