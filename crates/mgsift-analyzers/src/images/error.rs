//! Reads an error from pulling an image: which image, and why.

use std::ops::Range;
use std::sync::LazyLock;

use regex::bytes::Regex;

/// Why a pull fails.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Fault {
    Unauthorized,
    NotFound,
    /// The image exists, but not for the node's CPU.
    Architecture,
    /// The reference is malformed, or names no registry.
    Reference,
    Certificate,
    PlainHttp,
    RateLimit,
    Unreachable,
    Policy,
    Unknown,
}

/// The part of a message that says why.
#[derive(Clone, Debug)]
pub(super) struct Reason<'a> {
    pub(super) fault: Fault,
    pub(super) range: Range<usize>,
    /// The reference at the first mirror, if mirrors were tried. The fault is then the mirror's.
    pub(super) mirror: Option<&'a str>,
}

/// Tried in order: a certificate error is wrapped in the words of an unreachable registry.
#[rustfmt::skip]
const WORDINGS: [(Fault, &str); 9] = [
    (Fault::Policy, r"source image rejected[^\]\n;]*|registry \S+ is blocked in|signaturevalidationfailed|the signature validation failed"),
    (Fault::Certificate, r#"x509: [^\]\n;"\\]*"#),
    (Fault::PlainHttp, r"server gave http response to https client"),
    (Fault::RateLimit, r"toomanyrequests|429 too many requests|too many requests to registry"),
    (Fault::Unauthorized, r#"unable to retrieve auth token[^\]\n;."\\]*|unauthorized[^\]\n;."\\]*|authentication required|access to the resource is denied|denied: [^\]\n;."\\]*|pull access denied|no basic auth credentials|403 \(?forbidden\)?|statuscode: 40[13]"#),
    (Fault::Architecture, r"no image found in (?:manifest list|image index)[^\]\n;]*|no match for platform in manifest"),
    (Fault::Reference, r"invalid reference format|short name mode is enforcing[^\]\n;]*|short-name (?:resolution enforced|\S+ did not resolve)"),
    (Fault::NotFound, r"manifest unknown|name unknown|blob unknown|repository not found|was deleted or has expired|statuscode: 404|http 404 response|404 \(?not found\)?|: not found"),
    (Fault::Unreachable, r#"(?:proxyconnect|dial|read) (?:tcp|udp)[^\n;"\\]*?(?:no such host|server misbehaving|i/o timeout|connection refused|no route to host|network is unreachable|reset by peer)|tls handshake timeout|client\.timeout exceeded|statuscode: 50\d|50[0234] \(?(?:internal server error|bad gateway|service unavailable|gateway time-?out)\)?|pinging (?:container|docker) registry[^\]\n;]*"#),
];

/// For text in lower case and without Unicode, since they are slow to compile otherwise. Each match
/// begins and ends beside an ASCII character.
static PATTERNS: LazyLock<[(Fault, Regex); WORDINGS.len()]> = LazyLock::new(|| {
    WORDINGS.map(|(fault, regex)| {
        (
            fault,
            Regex::new(&format!("(?-u){regex}")).expect("a valid built-in regex"),
        )
    })
});

/// Looks for the reason in a range of a message. The mirrors' errors may go on for further lines.
pub(super) fn reason(text: &str, within: Range<usize>) -> Reason<'_> {
    const MIRRORS: &str = "irrors also failed: [";
    // What follows the brackets only says that the source is out of reach, as it is meant to be.
    let (range, mirror) = match text[within.clone()].find(MIRRORS) {
        Some(at) => {
            let start = within.start + at + MIRRORS.len();
            let end = text[start..]
                .find("])")
                .map_or(within.end, |length| start + length);
            (start..end, text[start..end].split(": ").next())
        }
        // CRI-O goes on to try the reference as an artifact, and adds that error too.
        None => match text[within.clone()].find("; artifact err: ") {
            Some(length) => (within.start..within.start + length, None),
            None => (within, None),
        },
    };
    let lower_case = text[range.clone()].to_ascii_lowercase();
    let found = PATTERNS.iter().find_map(|(fault, pattern)| {
        let found = pattern.find(lower_case.as_bytes())?;
        Some((
            *fault,
            range.start + found.start()..range.start + found.end(),
        ))
    });
    let (fault, range) = found.unwrap_or((Fault::Unknown, range));
    Reason {
        fault,
        range,
        mirror,
    }
}

/// The host of an image reference.
pub(super) fn registry(image: &str) -> &str {
    match image.split_once('/') {
        Some((host, _)) if host.contains(['.', ':']) || host == "localhost" => host,
        _ => "docker.io",
    }
}

/// A reference without its tag or digest.
pub(super) fn repository(image: &str) -> &str {
    let name = image.split('@').next().unwrap_or(image);
    name.rsplit_once(':')
        .filter(|(_, tag)| !tag.contains('/'))
        .map_or(name, |(repository, _)| repository)
}
