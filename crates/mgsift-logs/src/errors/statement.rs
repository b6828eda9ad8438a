//! The level and the message of a line, in any format.
//!
//! Where [`crate::parse_line`] knows no level, a header is told from a message by its looks: times,
//! numbers, brackets and names, with perhaps a level among them.

use std::borrow::Cow;

use super::{fields, wording};
use crate::format::Level;
use crate::format::cursor::Cursor;
use crate::format::header::{Header, Syntax, level_named};
use crate::format::prefix::Prefix;

const HEADER_WORDS: usize = 10;
/// PostgreSQL's labels for lines that add to the one before.
const DETAILS: [&str; 6] = [
    "DETAIL",
    "HINT",
    "CONTEXT",
    "STATEMENT",
    "QUERY",
    "LOCATION",
];

#[derive(Clone, Copy, Debug)]
pub(super) struct Statement<'a> {
    /// The program's whole line.
    pub(super) text: &'a str,
    pub(super) level: Option<Level>,
    /// The end of `text`.
    pub(super) message: &'a str,
    /// Whether a logging library wrote it, so that it is no part of the message before it.
    pub(super) is_stamped: bool,
    pub(super) is_detail: bool,
}

/// What the program wrote, without the collector's prefix or colours.
pub(super) fn payload(line: &str) -> Cow<'_, str> {
    let text = &line[Prefix::parse(line.as_bytes()).end..];
    let mut parts = text.split('\x1b');
    let first = parts.next().unwrap_or_default();
    let mut plain = Cow::Borrowed(first);
    let mut at = first.len();
    for part in parts {
        let mut cursor = Cursor::new(text.as_bytes(), at);
        let skipped = cursor.colour().map_or(0, |()| cursor.at - at - 1);
        plain.to_mut().push_str(&part[skipped..]);
        at += 1 + part.len();
    }
    plain
}

impl<'a> Statement<'a> {
    /// `text` is a [`payload`] without its indentation.
    pub(super) fn parse(text: &'a str) -> Self {
        let header = Header::parse(text.as_bytes(), 0);
        let known = Self {
            text,
            level: header.level,
            message: text.get(header.end..).unwrap_or(text),
            is_stamped: header.syntax.is_some_and(|it| it != Syntax::Word),
            is_detail: false,
        };
        match header.syntax {
            Some(Syntax::Klog | Syntax::Monitor) => known,
            Some(Syntax::Pairs | Syntax::Json) if known.level.is_some() => known,
            Some(Syntax::Word) if header.end == 0 => known,
            _ => match fields::level(text) {
                Some(level) => Self {
                    level: Some(level),
                    is_stamped: true,
                    ..known
                },
                None if text.starts_with('{') => known,
                None => Self::by_looks(text)
                    .filter(|it| it.level.is_some() || known.level.is_none())
                    .unwrap_or(known),
            },
        }
    }

    fn by_looks(text: &'a str) -> Option<Self> {
        let mut found = Self {
            text,
            level: None,
            message: text,
            is_stamped: false,
            is_detail: false,
        };
        let (mut rest, mut plain_words) = (text, 0);
        for _ in 0..HEADER_WORDS {
            let Some((word, after)) = next_word(rest) else {
                break;
            };
            let label = word.strip_suffix(':').unwrap_or_default();
            if found.is_stamped && (label == "LOG" || DETAILS.contains(&label)) {
                (found.message, found.is_detail) = (after.trim_start(), label != "LOG");
                return Some(found);
            }
            if let Some((level, glued)) = level_in(word, plain_words == 0) {
                found.level = Some(level);
                found.is_stamped |= word.starts_with('[') || level < Level::Error;
                found.message = after_header(&rest[rest.len() - after.len() - glued..]);
                return Some(found);
            }
            if has_clock_time(word) && plain_words == 0 {
                (found.is_stamped, found.message) = (true, after_header(after));
            } else if !could_be_in_header(word) {
                plain_words += 1;
            }
            if plain_words > 1 {
                break;
            }
            rest = after;
        }
        found.is_stamped.then_some(found)
    }

    /// See [`super::error_level`].
    pub(super) fn error_level(&self) -> Option<Level> {
        let message = self.message;
        // A shell's trace shows commands, not their results.
        if message.is_empty() || self.text.starts_with('+') || wording::is_about_no_log(self.text) {
            return None;
        }
        match self.level {
            Some(level @ (Level::Error | Level::Fatal)) => Some(level),
            Some(Level::Info) => wording::states_failure(message).then_some(Level::Info),
            Some(Level::Warning) | None => wording::fails(message).then_some(Level::Warning),
        }
    }
}

/// The next word or bracketed group, and what follows it.
fn next_word(text: &str) -> Option<(&str, &str)> {
    let text = text.trim_start();
    let end = match text.as_bytes().first()? {
        b'[' => text.find(']').map(|end| end + 1),
        b'|' => Some(1),
        _ => text.find([' ', '\t', '|']),
    };
    Some(text.split_at(end.unwrap_or(text.len())))
}

/// The level that a word marks, and how many of its last bytes follow the mark, as in
/// `ERROR:root:text`. After a plain word, `error:` is a part of the sentence.
fn level_in(word: &str, may_be_lower: bool) -> Option<(Level, usize)> {
    if let Some(inside) = word.strip_prefix(['[', '<']) {
        let name = inside.trim_end_matches([']', '>', ' ']).rsplit([' ', ':']);
        return Some((any_level(name.into_iter().next()?)?, 0));
    }
    let end = word.find(|it: char| !it.is_ascii_alphabetic());
    let (name, rest) = word.split_at(end.unwrap_or(word.len()));
    let capitals = name.bytes().all(|byte| byte.is_ascii_uppercase());
    let glued = match rest.strip_prefix(':') {
        Some("") if capitals || may_be_lower => 0,
        Some(rest) if capitals => rest.split_once(':').map_or(rest, |(_, text)| text).len(),
        None if capitals && (rest.is_empty() || rest == "!" || rest.starts_with('[')) => 0,
        _ => return None,
    };
    let level = any_level(name).or((word == "fail:").then_some(Level::Error))?;
    Some((level, glued))
}

/// Also the names that the formats of [`Header`] do not use.
pub(super) fn any_level(name: &str) -> Option<Level> {
    const OTHERS: [(Level, &[&str]); 4] = [
        (Level::Fatal, &["emerg", "alert", "ftl"]),
        (Level::Error, &["severe"]),
        (Level::Warning, &["wrn"]),
        (
            Level::Info,
            &["inf", "note", "system", "information", "dbug"],
        ),
    ];
    let is_named = |names: &[&str]| names.iter().any(|it| it.eq_ignore_ascii_case(name));
    let other = || OTHERS.iter().find(|(_, names)| is_named(names));
    level_named(name.as_bytes()).or_else(|| other().map(|(level, _)| *level))
}

fn has_clock_time(word: &str) -> bool {
    word.as_bytes().windows(8).any(|it| {
        let digits = [0, 1, 3, 4, 6, 7].iter().all(|&at| it[at].is_ascii_digit());
        digits && it[2] == b':' && it[5] == b':'
    })
}

/// A number, a bracket, a month, a zone, or the name of a logger or a program.
fn could_be_in_header(word: &str) -> bool {
    let is_abbreviation = word.len() <= 4 && word.starts_with(|it: char| it.is_ascii_uppercase());
    is_abbreviation
        || word.starts_with('[')
        || word.contains(|it: char| it.is_ascii_digit() || it == '.' || it == ':')
        || !word.contains(char::is_alphabetic)
}

/// Skips the process IDs, threads and loggers that follow a level or a time.
fn after_header(mut text: &str) -> &str {
    let is_mark = |word: &str| word.bytes().all(|byte| b"-:|#*".contains(&byte));
    let is_enclosed = |word: &str| {
        let word = word.trim_end_matches(':');
        [('[', ']'), ('(', ')'), ('<', '>')]
            .iter()
            .any(|&(open, close)| word.starts_with(open) && word.ends_with(close))
    };
    while let Some((word, after)) = next_word(text)
        && let Some((next, _)) = next_word(after)
    {
        let is_number = !word.contains(char::is_alphabetic);
        let is_logger = next == "-" || (next == ":" && word.contains('.'));
        let is_process =
            is_number && (word.contains(['#', '*']) || is_mark(next) || is_enclosed(next));
        if !(is_mark(word) || is_enclosed(word) || is_logger || is_process) {
            break;
        }
        text = after;
    }
    text.trim_start()
}
