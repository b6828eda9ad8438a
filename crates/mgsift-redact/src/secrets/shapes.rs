//! Tokens, keys and hashes that their own form, or the word before them, gives away.

use std::ops::Range;

use regex::bytes::Regex;

use super::{Certainty, Hit, base64, judge};
use crate::SecretKind::{self, CloudKey, Password, PasswordHash, ServiceAccountToken, Token};
use crate::text::{
    after_escape, ahead, behind, byte, contains, pattern, skip, skip_back, starts_word,
};

/// Enough for any token but a JWT, which is read without a limit.
const WINDOW: usize = 4096;

/// Reads the secret, if any, that the trigger at `at` belongs to.
pub(super) fn scan(text: &[u8], at: usize, hits: &mut Vec<Hit>) -> Option<usize> {
    let (kind, range) = match ahead(text, at, 3) {
        b".ey" => jwt(text, at)?,
        [b'~', ..] => with_tilde(text, at)?,
        b"ear" => bearer(text, at)?,
        b"Bas" => basic(text, at)?,
        _ => prefixed(text, at)?,
    };
    let value = &text[range.clone()];
    if judge::is_stand_in(value) {
        return None;
    }
    let certainty = if judge::is_documented_example(value) {
        Certainty::Suspect
    } else {
        Certainty::Certain
    };
    let read_to = Some(range.end);
    hits.push(Hit::new(kind, certainty, range));
    read_to
}

type Found = Option<(SecretKind, Range<usize>)>;

fn is_url_safe(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'_')
}

/// The first group of a match at `at`.
fn capture(regex: &Regex, text: &[u8], at: usize) -> Option<Range<usize>> {
    let group = regex.captures(ahead(text, at, WINDOW))?.get(1)?;
    Some(at + group.start()..at + group.end())
}

fn jwt(text: &[u8], dot: usize) -> Found {
    let word = skip_back(text, dot, is_url_safe);
    // Clipping may have taken the header's start.
    let header = memchr::memmem::find(&text[word..dot], b"eyJ");
    let start = header.map_or(after_escape(text, word).min(dot), |it| word + it);
    let payload = dot + 1..skip(text, dot + 1, is_url_safe);
    let signed = byte(text, payload.end) == b'.' && is_url_safe(byte(text, payload.end + 1));
    let end = skip(text, payload.end + usize::from(signed), is_url_safe);
    // "serviceaccount" at each alignment.
    let of_service_account = ["c2VydmljZWFjY291", "cnZpY2VhY2NvdW50", "ZXJ2aWNlYWNjb3Vu"]
        .iter()
        .any(|it| contains(&text[payload.clone()], it));
    let kind = if of_service_account {
        ServiceAccountToken
    } else {
        Token
    };
    (end - start >= 24).then_some((kind, start..end))
}

fn with_tilde(text: &[u8], at: usize) -> Found {
    let before = behind(text, at, 6);
    if before == b"sha256" {
        let end = skip(text, at + 1, is_url_safe);
        return (end - at > 16 || (end - at > 4 && judge::is_cut_at(text, end)))
            .then_some((Token, at - 6..end));
    }
    // A Microsoft Entra client secret.
    let start = at.checked_sub(5).filter(|_| before.ends_with(b"Q"))?;
    let range = capture(pattern!(r"^([\w.~-]{3}\dQ~[\w.~-]{31,34})"), text, start)?;
    Some((CloudKey, range))
}

fn bearer(text: &[u8], at: usize) -> Found {
    let regex = pattern!(r"^[Bb]earer\s+([\w.~+/-]*[\w~+/-]=*)");
    let range = capture(regex, text, at.checked_sub(1)?)?;
    let value = &text[range.clone()];
    let kind = judge::refine(Token, value);
    let is_long = value.len() >= 20 && !value.contains(&b'/') && !judge::is_plain_word(value);
    let is_cut = judge::is_cut_at(text, range.end) && !judge::is_plain_word(value);
    (is_long || is_cut || (value.len() >= 12 && judge::is_opaque(value))).then_some((kind, range))
}

fn basic(text: &[u8], at: usize) -> Found {
    let range = capture(pattern!(r"^Basic +([A-Za-z0-9+/]{6,}=*)"), text, at)?;
    let decoded = base64::decode_exact(&text[range.clone()])?;
    (base64::is_text(&decoded) && decoded.contains(&b':')).then_some((Password, range))
}

fn prefixed(text: &[u8], at: usize) -> Found {
    let (kind, regex) = match ahead(text, at, 3) {
        [b'$', b'0'..=b'9' | b'a' | b'y', _] | b"{SH" => {
            let regex = pattern!(
                r"^((?:\$(?:1|2[abxy]?|5|6|y|apr1)\$(?:rounds=\d+\$)?[\w./$]{20,}",
                r"|\$argon2\w*\$[\w+/$=,]{20,}|\{SHA\}[\w+/]{27}=))",
            );
            return Some((PasswordHash, capture(regex, text, at)?));
        }
        [b'$', ..] => return None,
        b"Sig" | b"sig" => {
            let regex = pattern!(r"^(?:sig|Signature)=([\w%+/]{16,}=*)");
            return Some((CloudKey, capture(regex, text, at)?));
        }
        _ if !starts_word(text, at) => return None,
        b"AKI" | b"ASI" | b"AIz" | b"ya2" | b"GOC" => (
            CloudKey,
            pattern!(r"^(A[KS]IA[A-Z0-9]{16}\b|AIza[\w-]{35,}|(?:ya29\.|GOCSPX-)[\w.-]{20,})"),
        ),
        _ => (
            Token,
            pattern!(r"^((?:gh[posu]_|github_pat_|glpat-|xox[abprs]-|hvs\.)[\w-]{20,})"),
        ),
    };
    Some((kind, capture(regex, text, at)?))
}
