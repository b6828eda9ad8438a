//! Finds network addresses in text, and tells how a call to one failed.

use std::net::IpAddr;
use std::ops::Range;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Address<'a> {
    pub host: &'a str,
    pub port: Option<u16>,
    /// The host and the port within the text.
    pub range: Range<usize>,
    /// Whether its form shows it to be an address. Any word could be a host's name.
    pub is_explicit: bool,
}

/// Every word of the text that is, or could be, a host.
pub fn addresses(text: &str) -> impl Iterator<Item = Address<'_>> {
    let in_token = |it: char| it.is_ascii_alphanumeric() || "._-:/@[]".contains(it);
    let tokens = text.split(move |it| !in_token(it));
    tokens.filter_map(|token| address(token, token.as_ptr().addr() - text.as_ptr().addr()))
}

fn address(token: &str, offset: usize) -> Option<Address<'_>> {
    let scheme = token.find("://").map(|at| at + "://".len());
    let after_scheme =
        token[scheme.unwrap_or(0)..].trim_start_matches(|it| scheme.is_some() && it == '/');
    let authority = after_scheme.split('/').next()?;
    let place = authority.rsplit('@').next()?.trim_end_matches([':', '.']);
    let (host, port) = match place.rsplit_once(':') {
        Some((host, port)) if !port.ends_with(']') => (host, Some(port.parse().ok()?)),
        _ => (place, None),
    };
    let host = host.trim_matches(['[', ']']);
    let is_ip = host.parse::<IpAddr>().is_ok();
    let in_name = |it: char| it.is_ascii_lowercase() || it.is_ascii_digit() || "-.".contains(it);
    let is_name = host.chars().all(in_name) && host.contains(|it: char| it.is_ascii_lowercase());
    let start = offset + (place.as_ptr().addr() - token.as_ptr().addr());
    (is_ip || is_name).then(|| Address {
        host,
        port,
        range: start..start + place.len(),
        is_explicit: is_ip || scheme.is_some() || port.is_some() || host.contains(".svc"),
    })
}

/// How a call over the network failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CallFailure {
    /// The name gave no address.
    Unresolved,
    TimedOut,
    /// It was refused, reset, or answered by a proxy with no backend.
    Unserved,
}

/// In lower case, as the C library and the common runtimes put it. The first that fits decides.
#[rustfmt::skip]
const CALL_FAILURES: &[(CallFailure, &[&str])] = &[
    (CallFailure::Unresolved, &[
        "no such host", "not resolve", "unable to resolve", "failed to resolve", "name resolution",
        "name or service not known", "translate host name", " enotfound", "eai_again", "unknownhost",
        "unknown host", "bad address", "host not found", "nxdomain", "name resolver error",
        "server misbehaving", "resolving timed out", "no address associated", ": lookup ",
    ]),
    (CallFailure::TimedOut, &[
        "timeout", "timed out", "etimedout", "deadline exceeded", "deadlineexceeded",
    ]),
    (CallFailure::Unserved, &[
        "refused", "no route to host", "unreachable", "connection reset", "econnreset",
        "not connect", "can't connect", "couldn't connect", "cannot connect", "unable to connect",
        "failed to connect", "connection error", "connection fail", "connectionerror",
        "connectexception", "unavailable", "bad gateway", "no endpoints", "no healthy upstream",
        "error: 502", "error: 503", "error: 504", "dial tcp", "waiting for", "not reachable",
    ]),
];

impl CallFailure {
    pub fn told_by(message: &str) -> Option<Self> {
        let message = message.to_ascii_lowercase();
        let fits = |phrases: &[&str]| phrases.iter().any(|phrase| message.contains(phrase));
        let found = CALL_FAILURES.iter().find(|(_, phrases)| fits(phrases));
        found.map(|(failure, _)| *failure)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_explicit_addresses() {
        for (text, expected) in [
            ("dial tcp 172.30.4.9:5432: refused", "172.30.4.9:5432"),
            ("postgres://app:pw@db:5432/shop?x=1", "db:5432"),
            ("Get \"https://gate.policy.svc/check\"", "gate.policy.svc"),
            ("jdbc:mysql://db/shop", "db"),
            ("dns:///cart:7070", "cart:7070"),
            ("dial [fd02::1]:443.", "[fd02::1]:443"),
            ("é at 12:30:01, in Main:12", ""),
        ] {
            let explicit = addresses(text).filter(|it| it.is_explicit);
            let found: Vec<&str> = explicit.map(|it| &text[it.range]).collect();
            assert_eq!(found.join(" "), expected, "{text}");
        }
    }
}
