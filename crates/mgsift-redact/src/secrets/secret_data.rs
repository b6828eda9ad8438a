//! The values of a Secret that the collector did not blank, in YAML or JSON.

use std::ops::Range;

use super::{Certainty, Hit, base64, judge, value};
use crate::SecretKind;
use crate::text::{
    ahead, behind, byte, contains, ends_word, is_blank, line_start, lines, pattern, skip, skip_back,
};

/// Reads the object that has the word `Secret` at `at`, if that is its kind. The object does not
/// start before `floor`.
pub(super) fn scan(text: &[u8], floor: usize, at: usize, hits: &mut Vec<Hit>) -> Option<usize> {
    let before = behind(text, at, 24);
    if !ends_word(text, at + "Secret".len()) || !contains(before, "kind") {
        return None;
    }
    let (values, end) = if before.ends_with(b"kind: ") {
        in_yaml(text, floor, at - "kind: ".len())?
    } else if pattern!(r#""kind\\*": ?\\*"$"#).is_match(before) {
        in_json(text, floor, at)
    } else {
        return None;
    };
    let secret = values
        .into_iter()
        .filter(|it| !is_harmless(&text[it.clone()]));
    hits.extend(secret.map(|it| Hit::new(SecretKind::SecretData, Certainty::Certain, it)));
    Some(end)
}

/// A length, a template's parameter, or certificates. A key among those is found by its own form.
pub(crate) fn is_harmless(value: &[u8]) -> bool {
    let is_pem = |it: &[u8]| it.trim_ascii_start().starts_with(b"-----BEGIN");
    let start = base64::decode_exact(ahead(value, 0, 16));
    value == b"null"
        || is_pem(value)
        || start.is_some_and(|it| is_pem(&it))
        || judge::is_stand_in(value)
}

/// The values under the `data` and `stringData` that are siblings of the key at `kind`.
fn in_yaml(text: &[u8], floor: usize, kind: usize) -> Option<(Vec<Range<usize>>, usize)> {
    let is_lead = |it: u8| it == b' ' || it == b'-';
    let mut start = skip_back(text, kind, is_lead);
    if crate::text::byte_before(text, start) != b'\n' {
        return None;
    }
    let column = kind - start;
    let indent = |line: usize| skip(text, line, is_blank) - line;
    let is_inside = |line: usize| {
        let is_empty = matches!(byte(text, line + indent(line)), b'\n' | b'\r');
        is_empty || (indent(line) >= column && !text[line..].starts_with(b"---"))
    };
    while start > floor && is_inside(start) {
        start = line_start(text, start - 1);
    }
    let (mut values, mut end) = (Vec::new(), start);
    let (mut in_data, mut read_to) = (false, start);
    for line in lines(text, start).take_while(|it| it.start == start || is_inside(it.start)) {
        end = line.end;
        let key = skip(text, line.start, is_lead);
        let content = text[key..line.end].trim_ascii_end();
        if content.is_empty() || line.start < read_to {
            continue;
        }
        if key - line.start <= column {
            let is_sibling =
                key - line.start == column && matches!(content, b"data:" | b"stringData:");
            // The object may itself be a quoted scalar that starts with its data.
            in_data = is_sibling || content.ends_with(b"'data:");
        } else if in_data && let Some(colon) = memchr::memmem::find(content, b": ") {
            let (at, indent) = (skip(text, key + colon + 1, is_blank), key - line.start);
            let value = value::quoted(text, at)
                .or_else(|| value::block_scalar(text, at, indent))
                .unwrap_or_else(|| value::plain_scalar(text, at, indent));
            read_to = value.end;
            values.push(value);
        }
    }
    Some((values, end))
}

/// The same for JSON. Braces in strings are taken to be balanced.
fn in_json(text: &[u8], floor: usize, kind: usize) -> (Vec<Range<usize>>, usize) {
    let mut depth = 0_usize;
    let opening = memchr::memrchr2_iter(b'{', b'}', &text[floor..kind]).find(|it| {
        let is_outermost = text[floor + it] == b'{' && depth == 0;
        depth = if text[floor + it] == b'}' {
            depth + 1
        } else {
            depth.saturating_sub(1)
        };
        is_outermost
    });
    let start = opening.map_or(floor, |it| floor + it + 1);
    let mut values = Vec::new();
    let mut depth = 0_usize;
    for brace in memchr::memchr2_iter(b'{', b'}', &text[start..]).map(|it| start + it) {
        match (text[brace], depth) {
            (b'}', 0) => return (values, brace),
            (b'}', _) => depth -= 1,
            _ => {
                let regex = pattern!(r#""(?:data|stringData)\\*":\s*$"#);
                if depth == 0 && regex.is_match(behind(text, brace, 32)) {
                    values.extend(json_strings(text, brace + 1));
                }
                depth += 1;
            }
        }
    }
    (values, text.len())
}

/// The values of a JSON object of strings, whose first key follows `at`.
fn json_strings(text: &[u8], mut at: usize) -> impl Iterator<Item = Range<usize>> {
    let regex = pattern!(r#"^(?:\\*",)?(?:\s|\\+n)*\\*"[\w.-]+\\*":\s*"#);
    std::iter::from_fn(move || {
        let key = regex.find(ahead(text, at, 512))?;
        let value = value::quoted(text, at + key.end())?;
        at = value.end;
        Some(value)
    })
}
