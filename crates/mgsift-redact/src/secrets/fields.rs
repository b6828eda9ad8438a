//! Values that their name shows to be secret: fields, flags, headers and environment pairs.

use std::ops::Range;

use super::key_names::{Holds, KeyName, classify};
use super::{Certainty, Hit, base64, dumps, judge, value};
use crate::SecretKind;
use crate::text::{
    after_escape, ahead, behind, byte, byte_before, contains, is_blank, is_quote, listed, pattern,
    skip, skip_back,
};

/// Reads the field whose name has a telling word at `at`.
pub(super) fn scan(text: &[u8], at: usize, hits: &mut Vec<Hit>) -> Option<usize> {
    let in_name = |it: u8| it.is_ascii_alphanumeric() || matches!(it, b'_' | b'-' | b'.');
    let start = after_escape(text, skip_back(text, at, in_name)).min(at);
    let name = start..skip(text, at, in_name);
    let hit = read(text, name.clone());
    let read_to = hit
        .as_ref()
        .map_or(name.end, |it| it.pieces[0].end.max(name.end));
    hits.extend(hit);
    Some(read_to)
}

/// What stands between a name and its value.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Separator {
    /// `name: value` at the start of a line, with the name in this column.
    Yaml(usize),
    /// `name: value` within a line, which is also how errors are chained.
    Colon,
    /// `--name value`, which is also how usage is explained.
    Space,
    /// `name=value`, `"name": value` and other forms that are never prose.
    Firm,
}

fn read(text: &[u8], name: Range<usize>) -> Option<Hit> {
    let mut key = classify(&text[name.clone()])?;
    let named = assignment(text, &name, key)
        .or_else(|| environment_pair(text, name.end))
        .or_else(|| reversed_pair(text, name.start))
        .or_else(|| flag_argument(text, &name));
    let (separator, at) = match named {
        Some(named) => named,
        None if matches!(key.holds, Holds::Secret | Holds::Token | Holds::Generated) => {
            key.holds = Holds::Generated;
            (Separator::Firm, next_word(text, name.end)?)
        }
        None => return None,
    };
    if let Some(hit) = byte_dump(text, at, key) {
        return Some(hit);
    }
    let mut range = value_at(text, at, separator)?;
    if &text[name.clone()] == b"secret" && is_oauth_client(text, at) {
        key.kind = SecretKind::ClientSecret;
        if matches!(separator, Separator::Yaml(_)) {
            key.holds = Holds::Secret;
        }
    }
    if &text[name.clone()] == b"auth" && contains(behind(text, at, 2048), "\"auths") {
        key.holds = Holds::Secret;
    }
    if key.holds == Holds::Authorization {
        range = credentials(text, range, separator)?;
        if is_login(&text[range.clone()]) {
            key.kind = SecretKind::Password;
        }
    }
    let value = &text[range.clone()];
    // Operators record a four-byte checksum of each Secret that they depend on.
    if text[name].ends_with(b"secret") && value.len() == 8 && value.ends_with(b"==") {
        return None;
    }
    let certainty = match key.kind {
        SecretKind::PullSecret if is_login(value) => Certainty::Certain,
        // The body of a key is masked line by line, and a certificate is no secret.
        _ if contains(value, "-----BEGIN") => return None,
        // `openssl -password pass:…` says where the password is.
        _ if separator == Separator::Space && pattern!(r"^(?:pass|env|file):").is_match(value) => {
            return None;
        }
        _ => judge::judge(key, value)?,
    };
    Some(Hit::new(judge::refine(key.kind, value), certainty, range))
}

/// `name: `, `"name":`, `name = ` or `<name>`, and where the value starts.
fn assignment(text: &[u8], name: &Range<usize>, key: KeyName) -> Option<(Separator, usize)> {
    let before = byte_before(text, name.start);
    let closing = skip(text, name.end, |it| it == b'\\');
    let is_quoted = is_quote(byte(text, closing));
    let after_name = if is_quoted {
        skip(text, closing, is_quote)
    } else {
        name.end
    };
    let sign = skip(text, after_name, is_blank);
    let value = skip(text, sign + 1, is_blank);
    // The end of a path, an annotation's key or a qualified name.
    let is_tail = matches!(before, b'/' | b':') && byte_before(text, name.start - 1) != b' ';
    let separator = match byte(text, sign) {
        _ if is_quoted && !is_quote(before) && key.holds != Holds::Secret => return None,
        b'=' if matches!(byte(text, sign + 1), b'=' | b'~') => return None,
        b'=' if byte(text, sign + 1) == b'>' => {
            return Some((Separator::Colon, skip(text, sign + 2, is_blank)));
        }
        // An empty value, with the next field after it.
        b'=' if sign == after_name && value > sign + 1 => return None,

        b'=' => Separator::Firm,
        b'>' if before == b'<' && sign == name.end => Separator::Firm,
        b':' if is_tail
            && (key.kind != SecretKind::Password || &text[name.clone()] == b"passwd") =>
        {
            return None;
        }
        b':' if matches!(byte(text, sign + 1), b':' | b'=' | b'-') => return None,
        b':' if is_quoted && value == sign + 1 => Separator::Firm,
        // `secret "db-password": not found` has the form of JSON, but a word before it.
        b':' if is_quoted => Separator::Colon,
        b':' if sign > name.end => return None,
        b':' => column(text, name.start)
            .filter(|_| value > sign + 1)
            .map_or(Separator::Colon, Separator::Yaml),
        _ => return None,
    };
    // YAML folds a long string at any space, such as the one before a quoted value.
    let next_line = skip(text, value, |it| it.is_ascii_whitespace());
    let opens_string = is_quote(byte(text, skip(text, next_line, |it| it == b'\\')));
    Some((
        separator,
        if is_quoted && opens_string {
            next_line
        } else {
            value
        },
    ))
}

/// The column of a name that only indentation and list dashes precede.
fn column(text: &[u8], start: usize) -> Option<usize> {
    let line = skip_back(text, start, |it| it == b' ' || it == b'-');
    (byte_before(text, line) == b'\n').then_some(start - line)
}

/// A name followed by its `value` field, in YAML, JSON, Go's dumps or a list of changed paths.
fn environment_pair(text: &[u8], name_end: usize) -> Option<(Separator, usize)> {
    let rest = ahead(text, name_end, 200);
    if !contains(rest, "alue") {
        return None;
    }
    let regex = pattern!(
        r#"^\\*["']?(?:[\s,]|\\+[nrt])+(?:\d[\d:.TZ+-]{18,}\s+)?(?:\w+:)?(?:[\w.]+\.)?"#,
        r#"\\*"?([Vv]alue)\\*"?[:=][ \t]*"#,
    );
    let groups = regex.captures(rest)?;
    let separator =
        column(text, name_end + groups.get(1)?.start()).map_or(Separator::Firm, Separator::Yaml);
    Some((separator, name_end + groups[0].len()))
}

/// A `value` field that stands before the `name` field at `name_start`.
fn reversed_pair(text: &[u8], name_start: usize) -> Option<(Separator, usize)> {
    let label = behind(text, name_start, 12).trim_ascii_end();
    if !contains(label, "name") {
        return None;
    }
    let near = behind(text, name_start, 400);
    let regex = pattern!(
        r#"\{\s*\\*"value\\*":\s*(\\*"[^"]*"),\s*\\*"name\\*":\s*\\*"$"#,
        r#"|- value: +(\S[^\n]*)\n +name: +["']?$"#,
    );
    let groups = regex.captures(near)?;
    let value = groups.get(1).or(groups.get(2))?;
    Some((Separator::Firm, name_start - near.len() + value.start()))
}

/// The word after a name in a sentence, a configuration line, an annotation or Go's `%v`.
fn next_word(text: &[u8], name_end: usize) -> Option<usize> {
    let gap = pattern!(r#"^(?:\\*":\s*|:\s+|[ \t]+(?:is:? +)?|\r?\n +)"#)
        .find(ahead(text, name_end, 80))?;
    Some(name_end + gap.end())
}

/// The word after `--name`, or the next item in a list of arguments.
fn flag_argument(text: &[u8], name: &Range<usize>) -> Option<(Separator, usize)> {
    // Java's tools and Go's flags take one dash.
    let is_flag = matches!(
        &text[name.clone()],
        [b'-', b'-', ..]
            | b"-storepass"
            | b"-keypass"
            | b"-srcstorepass"
            | b"-deststorepass"
            | b"-password"
    );
    if !is_flag {
        return None;
    }
    let regex = pattern!(r#"^(?:(\\*["'],\s*|(?:\r?\n *)+- +)| +(?:\\?\n\s*)?|\n +)"#);
    let groups = regex.captures(ahead(text, name.end, 200))?;
    let at = name.end + groups[0].len();
    let first = byte(text, skip(text, at, |it| it == b'\\' || is_quote(it)));
    let separator = groups.get(1).map_or(Separator::Space, |_| Separator::Firm);
    (first != b'-').then_some((separator, at))
}

fn byte_dump(text: &[u8], at: usize, key: KeyName) -> Option<Hit> {
    let rest = text.get(at..)?;
    let types: [&[u8]; 2] = [b"[]byte", b"[]uint8"];
    let bracket = at
        + types
            .iter()
            .find(|it| rest.starts_with(it))
            .map_or(0, |it| it.len());
    if !matches!(byte(text, bracket), b'[' | b'{') {
        return None;
    }
    let (range, bytes) = dumps::read(text, bracket)?;
    Some(Hit {
        decoded: vec![bytes.clone()],
        ..Hit::new(key.kind, judge::judge(key, &bytes)?, range)
    })
}

fn is_oauth_client(text: &[u8], at: usize) -> bool {
    let near = behind(text, at, 8192);
    contains(near, "kind: OAuthClient") || contains(near, "redirectURIs:")
}

fn value_at(text: &[u8], mut at: usize, separator: Separator) -> Option<Range<usize>> {
    // Headers and flags are logged as lists of one.
    if byte(text, at) == b'['
        && !matches!(separator, Separator::Yaml(_))
        && byte(text, at + 1) != b']'
    {
        let is_string = value::quoted(text, at + 1).is_some();
        at += usize::from(is_string || is_scheme(&text[value::word(text, at + 1)]));
    }
    if let Some(range) = value::quoted(text, at) {
        return Some(range)
            .filter(|it| separator != Separator::Colon || !is_message(&text[it.clone()]));
    }
    if matches!(byte(text, at), b'\n' | b'\r') {
        return on_next_line(text, at);
    }
    let starts_entity = byte(text, at) == b'&' && contains(ahead(text, at, 6), ";");
    if starts_entity || matches!(byte(text, at), b'{' | b'[') {
        return None;
    }
    if let Separator::Yaml(indent) = separator {
        if let Some(block) = value::block_scalar(text, at, indent) {
            return Some(block);
        }
        let scalar = value::plain_scalar(text, at, indent);
        return Some(scalar).filter(|it| !is_message(&text[it.clone()]));
    }
    let range = value::word(text, at);
    let word = &text[range.clone()];
    if is_code(word) {
        return None;
    }
    let rest = skip(text, range.end, is_blank);
    let is_chained = byte(text, range.end) == b':';
    let starts_word = |it: u8| it.is_ascii_alphanumeric() || is_quote(it) || b"\\&".contains(&it);
    let in_sentence = is_chained || (rest > range.end && starts_word(byte(text, rest)));
    let is_wording = match separator {
        Separator::Colon => in_sentence || byte(text, range.end) == b'.',
        Separator::Space => in_sentence || !judge::is_plain_word(word),
        Separator::Yaml(_) | Separator::Firm => false,
    };
    (!is_wording || judge::is_opaque(word) || (has_digit(word) && !is_chained) || is_scheme(word))
        .then_some(range)
}

/// A value that folding moved to the next line, unless that line starts a nested map or list.
fn on_next_line(text: &[u8], line_end: usize) -> Option<Range<usize>> {
    let start = skip(text, line_end, |it| it.is_ascii_whitespace());
    let range = value::quoted(text, start).unwrap_or_else(|| value::word(text, start));
    let is_key = contains(&text[start..text.len().min(range.end + 2)], ":");
    let is_indented = byte_before(text, start) == b' ';
    let word = &text[range.clone()];
    (is_indented && !is_key && !is_code(word) && judge::is_opaque(word)).then_some(range)
}

/// A call, a Go literal, or the start of a block scalar.
fn is_code(word: &[u8]) -> bool {
    pattern!(r"^(?:[a-z_][\w.]*[(\[]|[\w./]+\.\(|[\w.*&]+\{|\|)").is_match(word)
}

fn has_digit(word: &[u8]) -> bool {
    word.iter().any(u8::is_ascii_digit) && word.len() >= 6 && !word.contains(&b'-')
}

fn is_message(value: &[u8]) -> bool {
    judge::is_prose(value) && !is_scheme(&value[value::word(value, 0)])
}

fn is_scheme(word: &[u8]) -> bool {
    listed(
        "bearer basic token negotiate ntlm apikey sharedkey splunk",
        word,
    )
}

/// The part of an Authorization header's value that follows its scheme.
fn credentials(text: &[u8], value: Range<usize>, separator: Separator) -> Option<Range<usize>> {
    let scheme = value::word(text, value.start);
    if !is_scheme(&text[scheme.clone()]) {
        let is_wording = separator == Separator::Colon && !judge::is_opaque(&text[value.clone()]);
        return (!is_wording && !judge::is_plain_word(&text[value.clone()])).then_some(value);
    }
    let start = skip(text, scheme.end, |it| it.is_ascii_whitespace());
    let range = value::word(text, start);
    let is_next_key = byte(text, range.end) == b':';
    (start > scheme.end && !is_next_key && !listed("token tokens header", &text[range.clone()]))
        .then_some(range)
}

/// Whether this is base64 of `user:password`, as in a registry's `auth`.
fn is_login(value: &[u8]) -> bool {
    base64::decode_exact(value)
        .is_some_and(|it| base64::is_text(&it) && it.len() > 2 && it.contains(&b':'))
}
