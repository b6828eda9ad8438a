//! Tells from a text as it is stored whether it might match once it is masked.
//!
//! Masking every line would take many times as long as the search. But to mask only those that match
//! would give secrets away: `password=(h|REDACTED)` would find a line only if its password starts with
//! `h`. So the sieve seeks only pieces of the pattern that no mask can have written, and what lets a
//! text through must also stand in it as it is shown.

use mgsift_redact::{MASK, pseudonym_parts};
use regex::{Regex, RegexBuilder};
use regex_syntax::ParserBuilder;
use regex_syntax::hir::{Class, Hir, HirKind};

use crate::Veil;

pub(super) struct Sieve {
    /// Every match holds one of these. With none, any text might match.
    needles: Vec<Needle>,
    any: Regex,
    any_word: Regex,
}

/// In lower case.
struct Needle {
    shown: String,
    /// What a stored text holds if it is shown with the other.
    stored: String,
}

impl Sieve {
    pub(super) fn new(pattern: &str, veil: &Veil) -> Result<Self, regex::Error> {
        let tree = ParserBuilder::new().multi_line(true).build().parse(pattern);
        let needles = tree.ok().and_then(|tree| required(&tree, veil));
        let needles = needles.unwrap_or_default();
        let one_of = |part: fn(&str) -> &str| {
            let parts = needles.iter().map(|it| regex::escape(part(&it.stored)));
            let mut builder = RegexBuilder::new(&Vec::from_iter(parts).join("|"));
            builder.case_insensitive(true).build()
        };
        Ok(Self {
            any: one_of(|needle| needle)?,
            any_word: one_of(super::objects::longest_word)?,
            needles,
        })
    }

    pub(super) fn passes(&self, stored: &str) -> bool {
        self.any.is_match(stored)
    }

    /// For YAML or JSON, which may fold or escape anything but a word.
    pub(super) fn words(&self) -> &Regex {
        &self.any_word
    }

    /// Whether a text passed for what is shown of it, and not for what is hidden.
    pub(super) fn confirms(&self, stored: &str, shown: &str) -> bool {
        if self.needles.is_empty() || stored == shown {
            return true;
        }
        let (stored, shown) = (stored.to_lowercase(), shown.to_lowercase());
        (self.needles.iter()).any(|it| stored.contains(&it.stored) && shown.contains(&it.shown))
    }
}

/// Needles of which every match holds one.
fn required(tree: &Hir, veil: &Veil) -> Option<Vec<Needle>> {
    let parts = match tree.kind() {
        HirKind::Capture(capture) => return required(&capture.sub, veil),
        HirKind::Repetition(repeat) if repeat.min > 0 => return required(&repeat.sub, veil),
        HirKind::Alternation(branches) => {
            let each: Option<Vec<_>> = branches.iter().map(|it| required(it, veil)).collect();
            return Some(each?.into_iter().flatten().collect());
        }
        HirKind::Concat(parts) => parts.as_slice(),
        HirKind::Literal(_) => std::slice::from_ref(tree),
        _ => return None,
    };
    let (mut choices, mut runs) = (Vec::new(), vec![String::new()]);
    for part in parts {
        if let Some(text) = literal(part) {
            runs.last_mut()?.push_str(&text);
        } else {
            runs.push(String::new());
            choices.extend(required(part, veil));
        }
    }
    choices.extend(runs.iter().filter_map(|run| Some(vec![needle(run, veil)?])));
    let shortest = |needles: &Vec<Needle>| needles.iter().map(|it| it.stored.len()).min();
    choices.into_iter().max_by_key(shortest)
}

/// In lower case. Where case is ignored, each letter is a class.
fn literal(tree: &Hir) -> Option<String> {
    match tree.kind() {
        HirKind::Literal(literal) => Some(str::from_utf8(&literal.0).ok()?.to_lowercase()),
        HirKind::Class(Class::Unicode(class)) => {
            let mut members = class.iter().flat_map(|range| range.start()..=range.end());
            let letter = members.next().filter(char::is_ascii_uppercase)?;
            let letter = letter.to_ascii_lowercase();
            let is_case =
                |it| it == letter || matches!((letter, it), ('k', '\u{212a}') | ('s', 'ſ'));
            members.all(is_case).then(|| letter.into())
        }
        _ => None,
    }
}

fn needle(literal: &str, veil: &Veil) -> Option<Needle> {
    let shown = beside_masks(literal)?;
    let stored = match veil.names() {
        Some(names) => beside_pseudonyms(&names.restore(shown)).to_lowercase(),
        None => shown.to_owned(),
    };
    let shown = shown.to_owned();
    (!stored.is_empty()).then_some(Needle { shown, stored })
}

/// The longest piece that cannot be part of a mask.
fn beside_masks(literal: &str) -> Option<&str> {
    let mask = MASK.to_lowercase();
    let lengths = || (1..mask.len()).rev();
    let start = lengths().find(|length| literal.starts_with(&mask[mask.len() - length..]));
    let end = lengths().find(|length| literal.ends_with(&mask[..*length]));
    let inner = literal.get(start.unwrap_or(0)..literal.len() - end.unwrap_or(0))?;
    // A number in JSON is masked as 0.
    let around_zeroes = |piece| {
        let mut last = None;
        str::split(piece, move |character: char| {
            let is_mask = character == '0' && last.is_none_or(|last| last == ':');
            last = Some(character).filter(|it| !it.is_whitespace()).or(last);
            is_mask
        })
    };
    let pieces = inner.split(&mask).flat_map(around_zeroes);
    (pieces.max_by_key(|piece| piece.len())).filter(|_| !mask.contains(literal))
}

/// The longest piece that cannot be part of a pseudonym.
fn beside_pseudonyms(literal: &str) -> &str {
    let (mut longest, mut start) = ("", 0);
    for part in pseudonym_parts(literal).chain(Some(literal.len()..literal.len())) {
        longest = std::cmp::max_by_key(longest, &literal[start..part.start], |it| it.len());
        start = part.end;
    }
    longest
}

#[cfg(test)]
mod tests {
    use mgsift_redact::{Names, Redactor};

    use super::*;

    #[test]
    fn needles_are_what_no_mask_or_pseudonym_can_have_written() {
        let mut names = Redactor::default();
        names.pseudonymise(Names {
            hosts: vec!["db7".into()],
            ..Names::default()
        });
        let veil = Veil::new(Redactor::default(), Some(names));
        for (pattern, expected) in [
            ("x509: (expired|unknown) y", "x509: "),
            ("(?i)OOMKill|panic", "oomkill|panic"),
            ("password=(h|REDACTED)", "password="),
            ("token=RED", "token="),
            ("ACTED login", " login"),
            (r#""pin": 0,"#, r#""pin": "#),
            ("hunter|DACT", ""),
            (r"(abc)?\d+", ""),
            ("etcd-anon-host-001 is", "etcd-db7 is"),
            (r"node anon-host-\d+", "node "),
            (r"acme|240\.0\.", ""),
        ] {
            let sieve = Sieve::new(pattern, &veil).unwrap();
            let needles = Vec::from_iter(sieve.needles.iter().map(|it| it.stored.as_str()));
            assert_eq!(needles.join("|"), expected, "{pattern}");
        }
    }
}
