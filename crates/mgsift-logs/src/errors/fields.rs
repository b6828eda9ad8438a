//! The fields of a structured line, in JSON or as `key=value`.
//!
//! Lines are often cut short, so fields are looked for and the line is never parsed as a whole.

use super::statement::{Statement, any_level};
use super::trace;
use crate::format::Level;

const LEVEL_KEYS: [&str; 8] = [
    "level",
    "lvl",
    "severity",
    "levelname",
    "log.level",
    "LogLevel",
    "@l",
    "s",
];
const MESSAGE_KEYS: [&str; 6] = ["msg", "message", "Message", "@m", "@mt", "event"];
const ERROR_KEYS: [&str; 9] = [
    "err",
    "error",
    "error.message",
    "errmsg",
    "exception",
    "Exception",
    "exc_info",
    "stack_trace",
    "@x",
];

pub(super) fn level(text: &str) -> Option<Level> {
    let keys = match text.split_once('=') {
        _ if text.starts_with('{') => &LEVEL_KEYS[..],
        Some((key, _)) if !key.contains(' ') => &LEVEL_KEYS[..2],
        _ => return None,
    };
    // Node's loggers give a number, and MongoDB a letter.
    keys.iter().find_map(|key| match &*value(text, key)? {
        "10" | "20" | "30" | "I" => Some(Level::Info),
        "40" | "W" => Some(Level::Warning),
        "50" | "E" => Some(Level::Error),
        "60" | "F" => Some(Level::Fatal),
        name => any_level(name),
    })
}

/// A line's message as a sentence: for a structured one, its message and its error.
pub(super) fn sentence(statement: &Statement<'_>) -> String {
    let Statement { text, message, .. } = *statement;
    let keyed = text.starts_with('{') || text.contains("msg=") || text.starts_with("level=");
    let said = match message.strip_prefix('"') {
        _ if keyed => first_value(text, &MESSAGE_KEYS),
        // klog quotes its message, and zap's console format puts the fields after a tab.
        Some(rest) if statement.is_stamped => Some(unquote(rest)),
        _ => (message.split_once("\t{")).map(|(said, _)| said.rsplit('\t').take(1).collect()),
    };
    let error = first_value(text, &ERROR_KEYS).filter(|it| it != "null" && it != "<nil>");
    match (said.as_deref().map(cause), error.as_deref().map(cause)) {
        (Some(said), Some(error)) if !said.contains(error) => {
            format!("{}: {error}", said.trim_end_matches(['.', ':']))
        }
        (Some(said), _) => said.into(),
        (None, Some(error)) if keyed => error.into(),
        (None, _) => message.into(),
    }
}

/// The line that says why, of a value that may hold a whole stack trace.
fn cause(value: &str) -> &str {
    let mut lines = value.lines().map(str::trim).filter(|it| !it.is_empty());
    let innermost = lines.clone().filter_map(trace::cause).next_back();
    let line = match value.contains(trace::TRACEBACK) {
        true => lines.next_back(),
        false => innermost.or(lines.find(|line| !line.ends_with(':'))),
    };
    line.unwrap_or(value)
}

fn first_value(text: &str, keys: &[&str]) -> Option<String> {
    let mut values = keys.iter().filter_map(|key| value(text, key));
    values.find(|value| !value.is_empty())
}

fn value(text: &str, key: &str) -> Option<String> {
    // Most keys are missing, and this tells so several times as fast as the search below.
    if !text.contains(key) {
        return None;
    }
    let rest = text.match_indices(key).find_map(|(at, _)| {
        let (before, after) = (&text[..at], &text[at + key.len()..]);
        match before.chars().next_back() {
            Some('"') => after.strip_prefix("\":").map(str::trim_start),
            None | Some(' ' | '\t') => after.strip_prefix('='),
            Some(_) => None,
        }
    })?;
    match rest.strip_prefix('"') {
        Some(quoted) => Some(unquote(quoted)),
        None if rest.starts_with('{') && !MESSAGE_KEYS.contains(&key) => value(rest, "message"),
        None => rest.split([' ', ',', '}']).next().map(Into::into),
    }
}

/// The text up to the closing quote, without its escapes.
fn unquote(quoted: &str) -> String {
    let (mut text, mut rest) = (String::new(), quoted.chars());
    while let Some(character) = rest.next().filter(|it| *it != '"') {
        text.extend(match character {
            '\\' => rest.next().and_then(|escaped| match escaped {
                'n' => Some('\n'),
                't' | 'r' => Some(' '),
                'u' => {
                    let digits: String = rest.by_ref().take(4).collect();
                    char::from_u32(u32::from_str_radix(&digits, 16).ok()?)
                }
                other => Some(other),
            }),
            other => Some(other),
        });
    }
    text
}
