//! Passwords in URLs, and in proxy and database addresses without a scheme.

use memchr::memmem;

use super::{Certainty, Hit, judge};
use crate::SecretKind;
use crate::text::{ahead, behind, pattern, skip_back};

const MAX_USER_INFO: usize = 512;

/// Reads the user information that ends with the `@` at `at`. A password may hold an `@` too, in
/// which case the hits for both overlap.
pub(super) fn scan(text: &[u8], at: usize, hits: &mut Vec<Hit>) -> Option<usize> {
    let host = ahead(text, at + 1, 256);
    if host.starts_with(b"sha256") || host.starts_with(b"sha512") {
        return None;
    }
    let near = behind(text, at, MAX_USER_INFO);
    let word = &near[skip_back(near, near.len(), |it| it > b' ' && it != b'"')..];
    let (length, certainty) = match memmem::rfind(word, b"://") {
        Some(scheme_end) => (after_scheme(&word[scheme_end + 3..])?, Certainty::Certain),
        None => (without_scheme(word, host)?, Certainty::Suspect),
    };
    let password = &text[at - length..at];
    if !judge::is_stand_in(password) {
        let certainty = certainty.min(judge::certainty_of_password(password));
        hits.push(Hit::new(
            SecretKind::UrlPassword,
            certainty,
            at - length..at,
        ));
    }
    None
}

/// Reads `scheme://user:password` whose `//` is at `at`, and whose `@host` a message has cut off.
pub(super) fn scan_cut(text: &[u8], at: usize, hits: &mut Vec<Hit>) -> Option<usize> {
    let regex = pattern!(
        r#"^//[\w.%+-]*:((?:[^\s"'\\@/,;&()<>\[\]{}`|\x80-\xff]|&[0-9A-Za-pr-z])+)(?:$|&[#q]|[\s"'\\,;)\]\x80-\xff])"#
    );
    let group = regex.captures(ahead(text, at, MAX_USER_INFO))?.get(1)?;
    let start = at + group.start();
    let end = skip_back(text, at + group.end(), |it| b".:".contains(&it)).max(start);
    let password = &text[start..end];
    // In an image's reference, a tag follows the colon.
    let has_logins = pattern!(
        r"(?:https?|socks\w*|s?ftps?|ldaps?|amqps?|rediss?|postgres(?:ql)?|mysql|mongodb(?:\+srv)?|smtps?|redfish|ipmi):$"
    );
    let is_secret = has_logins.is_match(behind(text, at, 16))
        && !judge::is_stand_in(password)
        && judge::is_no_port(password)
        && (judge::is_cut_at(text, end) || judge::is_opaque(password) || judge::is_mixed(password));
    if is_secret {
        hits.push(Hit::new(
            SecretKind::UrlPassword,
            Certainty::Suspect,
            start..end,
        ));
    }
    None
}

/// A personal access token of the older kind. A digest has its algorithm before it.
fn is_hex_key(user_info: &[u8]) -> bool {
    user_info.len() >= 32 && user_info.iter().all(u8::is_ascii_hexdigit)
}

/// The length of the secret that ends `user_info`.
fn after_scheme(user_info: &[u8]) -> Option<usize> {
    let Some(colon) = memchr::memchr(b':', user_info) else {
        let is_token = (user_info.len() >= 20 && judge::is_random(user_info))
            || judge::is_generated(user_info)
            || is_hex_key(user_info);
        return (is_token && !user_info.contains(&b'/')).then_some(user_info.len());
    };
    let (user, password) = (&user_info[..colon], &user_info[colon + 1..]);
    let is_host = user.iter().any(|it| b"/[?,".contains(it));
    // A port and a path, or a later line of an escaped text.
    let runs_on = pattern!(r"^\d+[/,?\\')\]]|\\[nrt]").is_match(password);
    (!is_host && !runs_on).then_some(password.len())
}

fn without_scheme(word: &[u8], host: &[u8]) -> Option<usize> {
    if !word.iter().any(|it| b":.\xa6".contains(it)) {
        return None;
    }
    let has_port = pattern!(r"^(?:[\w.-]+:\d{2,5}\b|tcp\()").is_match(host);
    // After an ellipsis, the user's name and the password's start may be gone.
    let regex =
        pattern!(r"(?:(?:^|[=']|\\n)[\w.-]+:|(?:\.\.\.|\xE2\x80\xA6)(?:[\w.-]*:)?)([^:/\\]+)$");
    let password = regex.captures(word)?.get(1)?.as_bytes();
    (has_port || judge::is_generated(password)).then_some(password.len())
}
