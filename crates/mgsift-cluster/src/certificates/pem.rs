//! The certificates in PEM text.

use std::ops::Range;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use jiff::{SignedDuration, Timestamp};
use serde::Serialize;
use x509_parser::prelude::{FromDer, X509Certificate, X509CertificationRequest, X509Name};

const NOTICE: SignedDuration = SignedDuration::from_hours(30 * 24);
/// Certificates that live less long than this are always renewed by a machine.
const SHORT_LIFE: SignedDuration = SignedDuration::from_hours(7 * 24);

/// As much of a certificate as judging it takes.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Certificate {
    pub not_after: Timestamp,
    pub not_before: Timestamp,
    /// Its common name, or else its whole subject.
    pub name: String,
}

impl Certificate {
    pub(super) fn of(certificate: &X509Certificate<'_>) -> Self {
        let validity = certificate.validity();
        // The last second of year 9999, which means "never", is past the largest timestamp.
        let time = |seconds| Timestamp::from_second(seconds).unwrap_or(Timestamp::MAX);
        Self {
            not_after: time(validity.not_after.timestamp()),
            not_before: time(validity.not_before.timestamp()),
            name: name_of(certificate.subject()),
        }
    }

    /// Whether it has under 30 days and under a tenth of its life left, or has expired. Operators
    /// renew theirs with at least a fifth left.
    pub fn is_ending(&self, now: Timestamp) -> bool {
        self.not_after.duration_since(now) < NOTICE.min(self.life() / 10)
    }

    /// Whether it is still valid, and should have been renewed by now.
    pub fn is_overdue(&self, now: Timestamp) -> bool {
        self.is_ending(now) && self.not_after >= now && self.life() >= SHORT_LIFE
    }

    fn life(&self) -> SignedDuration {
        self.not_after.duration_since(self.not_before)
    }
}

/// Each block's range, with its certificate if it parses. Blocks are parsed only when reached.
pub fn certificates(text: &str) -> impl Iterator<Item = (Range<usize>, Option<Certificate>)> {
    blocks(text, "CERTIFICATE").map(|(range, body)| (range, parse(body)))
}

/// The common name that a certificate request asks for.
pub fn requested_name(text: &str) -> Option<String> {
    let der = decode(blocks(text, "CERTIFICATE REQUEST").next()?.1)?;
    let (_, request) = X509CertificationRequest::from_der(&der).ok()?;
    Some(name_of(&request.certification_request_info.subject))
}

/// The text in a Secret's or a CSR's base64 field.
pub fn decode_text(encoded: &str) -> Option<String> {
    String::from_utf8(decode(encoded)?).ok()
}

pub fn blocks<'a>(
    text: &'a str,
    label: &str,
) -> impl Iterator<Item = (Range<usize>, &'a str)> + use<'a> {
    let (begin, end) = (
        format!("-----BEGIN {label}-----"),
        format!("-----END {label}-----"),
    );
    let mut from = 0;
    std::iter::from_fn(move || {
        let start = from + text[from..].find(&begin)?;
        let body = start + begin.len();
        let stop = body + text[body..].find(&end)?;
        from = stop + end.len();
        Some((start..from, &text[body..stop]))
    })
}

fn parse(body: &str) -> Option<Certificate> {
    let der = decode(body)?;
    let (_, certificate) = X509Certificate::from_der(&der).ok()?;
    Some(Certificate::of(&certificate))
}

pub(super) fn name_of(subject: &X509Name<'_>) -> String {
    let common = subject
        .iter_common_name()
        .find_map(|name| name.as_str().ok());
    common.map_or_else(|| subject.to_string(), Into::into)
}

pub(super) fn decode(encoded: &str) -> Option<Vec<u8>> {
    STANDARD
        .decode(String::from_iter(encoded.split_ascii_whitespace()))
        .ok()
}
