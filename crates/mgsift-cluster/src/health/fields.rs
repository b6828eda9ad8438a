//! What the plain fields of a status mean: phases, flags and errors.

use jiff::Timestamp;
use mgsift_document::{Node, Shape};
use mgsift_index::time_of;
use mgsift_index::word::{Word, words};

use super::sign::{Meaning, Sign};
use super::tone::{self, Tone};

/// What a field is for, by its name.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    /// `phase`, `state`, `status` or `health`.
    Phase,
    /// The same for one aspect, such as `syncStatus`.
    Aspect,
    /// A boolean that is true when all is well.
    Flag,
    Error,
    /// An error that may be kept after it has passed.
    LastError,
    Conditions,
    /// A record of the past, or a copy of what is wanted or observed elsewhere.
    Record,
    Other,
}

const PHASES: &[&str] = &["phase", "state", "status", "health"];
const FLAGS: &[&str] = &[
    "ready",
    "healthy",
    "available",
    "valid",
    "synced",
    "success",
];
const ERRORS: &[&str] = &["error", "errors", "err", "failure"];
const TEXTS: &[&str] = &["message", "msg", "reason", "description", "details"];
#[rustfmt::skip]
const RECORDS: &[&str] = &[
    "annotations", "config", "configuration", "desired", "events", "failures", "history", "labels",
    "log", "logs", "metadata", "outages", "past", "prev", "previous", "recent", "spec", "successes",
    "target", "template",
];

impl Purpose {
    pub(super) fn of(key: &str) -> Self {
        let words: Vec<Word<'_>> = words(key).collect();
        let is_last = words.first().is_some_and(|first| first.is("last"));
        let error = if is_last {
            Self::LastError
        } else {
            Self::Error
        };
        match words[..] {
            // Such as `lastFailedReason`, which stays when a later attempt succeeds.
            [_, second, ..] if is_last && second.is("failed") => Self::Record,
            [.., last] if last.is_any(ERRORS) => error,
            [.., noun, last]
                if (noun.is_any(ERRORS) || noun.is("failed")) && last.is_any(TEXTS) =>
            {
                error
            }
            _ if is_last || words.iter().any(|word| word.is_any(RECORDS)) => Self::Record,
            [.., last] if last.is("conditions") => Self::Conditions,
            [only] if only.is_any(PHASES) || only.is("compliant") => Self::Phase,
            [first, last]
                if first.is_any(&["current", "overall", "printable"]) && last.is_any(PHASES) =>
            {
                Self::Phase
            }
            [.., last] if last.is_any(PHASES) || last.is("result") => Self::Aspect,
            [only] if only.is_any(FLAGS) => Self::Flag,
            _ if key == "readyToUse" => Self::Flag,
            _ => Self::Other,
        }
    }
}

/// Whether a field's sign holds even for a part, which may be down, missing or stopped by design.
pub(super) fn is_verdict(key: &str, sign: &Sign<'_>) -> bool {
    let text = sign.node.str();
    let is_health = words(key).last().is_some_and(|last| last.is("health"));
    sign.meaning == Meaning::Failure
        || (sign.meaning == Meaning::PartialFailure
            && (is_health || tone::is_verdict(text) || tone::of_name(text) == Tone::Failure))
}

/// Whether a field says that the whole object is well.
pub(super) fn affirms(key: &str, value: Node<'_>) -> bool {
    match Purpose::of(key) {
        Purpose::Phase => tone::of_name(value.str()) == Tone::Well,
        Purpose::Flag => value.as_bool() == Some(true),
        _ => false,
    }
}

/// What one field of `parent` shows, read as if `parent` were the whole status.
pub(super) fn sign<'a>(parent: Node<'a>, key: &str, value: Node<'a>) -> Option<Sign<'a>> {
    match Purpose::of(key) {
        Purpose::Phase | Purpose::Aspect => phase(parent, key, value),
        Purpose::Flag if value.as_bool() == Some(false) => {
            let meaning = match key {
                "healthy" | "valid" => Meaning::Unready,
                _ => Meaning::Progress,
            };
            let sign = Sign::new(meaning, value, format!("has {key}: false"));
            Some(explained(sign, parent))
        }
        Purpose::Error | Purpose::LastError => error(value),
        // A field named after a component, as in `server: Failed`.
        Purpose::Other
            if matches!(value.str(), "Failed" | "Degraded" | "Unhealthy")
                && !matches!(key, "type" | "reason") =>
        {
            let sign = phase(parent, key, value)?;
            Some(Sign {
                meaning: Meaning::PartialFailure,
                ..sign
            })
        }
        _ => None,
    }
}

fn phase<'a>(parent: Node<'a>, key: &str, value: Node<'a>) -> Option<Sign<'a>> {
    /// Anything longer is a sentence.
    const LONGEST: usize = 64;
    let text = value.as_str()?;
    let is_sentence = text.len() > LONGEST;
    let tone = match is_sentence {
        true => tone::of_message(text),
        false => tone::of_name(text),
    };
    let meaning = match tone {
        Tone::Failure => Meaning::Failure,
        Tone::Trouble => Meaning::PartialFailure,
        Tone::Pause => Meaning::Pause,
        Tone::Motion => Meaning::Progress,
        Tone::Unready => Meaning::Unready,
        Tone::Neutral if text.eq_ignore_ascii_case("yellow") => Meaning::Progress,
        Tone::Well | Tone::Neutral => return None,
    };
    if is_sentence {
        return Some(Sign::new(meaning, value, format!("reports its {key}")).because("", value));
    }
    let statement = match key {
        "phase" | "state" | "status" if text == "Failed" => "has Failed".into(),
        "phase" | "state" | "status" if text.ends_with("ing") || text.ends_with("ed") => {
            format!("is {text}")
        }
        _ => format!("has {key} {text}"),
    };
    Some(explained(Sign::new(meaning, value, statement), parent))
}

/// Adds the reason, the message and the time that stand beside a field.
fn explained<'a>(mut sign: Sign<'a>, parent: Node<'a>) -> Sign<'a> {
    let texts = parent.entries().filter(|(key, _)| {
        words(key).last().is_some_and(|last| last.is_any(TEXTS))
            && Purpose::of(key) == Purpose::Other
    });
    for text in texts.filter_map(|(_, value)| first_text(value)) {
        match text.str().contains(' ') {
            true => sign.message = sign.message.or(Some(text)),
            false if sign.reason.is_empty() => sign.reason = text.str(),
            false => {}
        }
    }
    let said = sign.message.map(|message| tone::of_message(message.str()));
    let has_failed = tone::of_name(sign.reason) == Tone::Failure || said == Some(Tone::Failure);
    if has_failed && matches!(sign.meaning, Meaning::Progress | Meaning::Unready) {
        sign.meaning = Meaning::PartialFailure;
    }
    sign.since(changed_at(parent))
}

/// A reason or a message that tells of trouble, in a status that has no verdict to go by.
pub(super) fn complaint(status: Node<'_>) -> Option<Sign<'_>> {
    let sign = explained(
        Sign::new(Meaning::Unready, status, "reports a problem"),
        status,
    );
    let node = sign.message.unwrap_or(status.get("reason"));
    let is_trouble = tone::of_message(node.str()) == Tone::Trouble;
    (sign.meaning == Meaning::PartialFailure || is_trouble).then_some(Sign { node, ..sign })
}

fn error(value: Node<'_>) -> Option<Sign<'_>> {
    let text = first_text(value)?;
    let is_blank = [
        "none", "nil", "<nil>", "null", "n/a", "ok", "no error", "noerror",
    ]
    .iter()
    .any(|blank| text.str().eq_ignore_ascii_case(blank));
    let sign = Sign::new(Meaning::Failure, text, "reports an error");
    (!is_blank && time_of(text).is_none()).then(|| match text.str().contains(' ') {
        true => sign.because("", text),
        false => Sign {
            reason: text.str(),
            ..sign
        },
    })
}

/// The words that a field holds: itself, or its first item, or the message in either.
fn first_text(value: Node<'_>) -> Option<Node<'_>> {
    let first = value.items().next().unwrap_or(value);
    let inner = first.entries().find(|(key, text)| {
        words(key)
            .last()
            .is_some_and(|last| last.is_any(&["message", "error"]))
            && !text.str().is_empty()
    });
    Some(inner.map_or(first, |(_, text)| text))
        .filter(|text| text.shape() == Shape::String && !text.str().trim().is_empty())
}

/// When a run ended.
pub(super) fn ended_at(status: Node<'_>) -> Option<Timestamp> {
    #[rustfmt::skip]
    const KEYS: &[&str] = &[
        "completionTime", "completionTimestamp", "completedAt", "finishedAt", "finishTime",
        "endTime", "endTimestamp",
    ];
    KEYS.iter().find_map(|key| time_of(status.get(key)))
}

fn changed_at(parent: Node<'_>) -> Option<Timestamp> {
    let keys = ["lastTransitionTime", "lastChanged"];
    ended_at(parent).or_else(|| keys.iter().find_map(|key| time_of(parent.get(key))))
}
