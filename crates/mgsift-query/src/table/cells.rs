//! Spells values as the API server's tables do.

use jiff::Timestamp;
use mgsift_cluster::Selector;
use mgsift_diagnosis::wording::human_duration;
use mgsift_document::Node;
use mgsift_index::Object;
use mgsift_redact::Redactor;

use crate::manifest::mask_texts;

pub(super) const NONE: &str = "<none>";
pub(super) const NO_VALUE: &str = "<no value>";
pub(super) const UNKNOWN: &str = "<unknown>";
pub(super) const UNSET: &str = "<unset>";

/// The time from `then` to `now`, or `<unknown>`.
pub fn age(then: Option<Timestamp>, now: Option<Timestamp>) -> String {
    match then.zip(now) {
        Some((then, now)) => human_duration(now.duration_since(then)),
        None => UNKNOWN.into(),
    }
}

/// As Go prints a duration: `24h0m0s`.
pub(super) fn go_duration(seconds: i64) -> String {
    match (seconds / 3600, seconds / 60 % 60, seconds % 60) {
        (0, 0, seconds) => format!("{seconds}s"),
        (0, minutes, seconds) => format!("{minutes}m{seconds}s"),
        (hours, minutes, seconds) => format!("{hours}h{minutes}m{seconds}s"),
    }
}

pub(super) fn or(text: impl Into<String>, otherwise: &str) -> String {
    Some(text.into())
        .filter(|text| !text.is_empty())
        .unwrap_or_else(|| otherwise.into())
}

pub(super) fn commas(items: impl IntoIterator<Item = impl Into<String>>) -> String {
    items
        .into_iter()
        .map(Into::into)
        .collect::<Vec<String>>()
        .join(",")
}

/// One field of each item of a list.
pub(super) fn each(list: Node<'_>, path: &str) -> String {
    commas(list.items().map(|item| item.at(path).str()))
}

/// The first few, and how many more there are.
pub(super) fn few(items: &[String], most: usize, separator: &str) -> String {
    match items.split_at_checked(most) {
        Some((first, rest @ [_, ..])) => {
            format!("{} + {} more...", first.join(separator), rest.len())
        }
        _ => items.join(separator),
    }
}

/// A label's value, which its key may show to be secret.
pub(super) fn label(object: &Object, key: &str, masking: Option<&Redactor>) -> String {
    let mut pair = format!("{key}={}", object.label(key).str());
    mask_texts([&mut pair], masking);
    pair.split_once('=')
        .map_or(pair.as_str(), |(_, value)| value)
        .into()
}

/// A map of labels, as `a=b,c=d`.
pub(super) fn labels(map: Node<'_>) -> String {
    let mut pairs: Vec<String> = map
        .entries()
        .map(|(key, value)| format!("{key}={}", value.str()))
        .collect();
    pairs.sort();
    or(commas(pairs), NONE)
}

/// A selector with `matchLabels` and `matchExpressions`.
pub(super) fn selector(selector: Node<'_>) -> String {
    let selector = Selector::of(selector).unwrap_or_default();
    or(selector.sorted().to_string(), NONE)
}
