//! The words of a condition's type, a reason, a phase or a field's name, however it is cased.

/// Words that tell of a failure wherever they stand.
#[rustfmt::skip]
pub const FAILURE: &[&str] = &[
    "aborted", "broken", "conflict", "conflicted", "corrupt", "corrupted", "degraded", "denied",
    "error", "errored", "errors", "exceeded", "exhausted", "failed", "failing", "failure",
    "failures", "fatal", "faulted", "invalid", "misconfigured", "rejected", "stalled", "stuck",
    "timeout", "unhealthy", "unreachable", "unrecoverable", "unschedulable",
];

/// A run of letters, which compares without regard to case.
#[derive(Clone, Copy, Debug)]
pub struct Word<'a>(&'a str);

impl<'a> Word<'a> {
    pub fn as_str(self) -> &'a str {
        self.0
    }

    pub fn is(self, other: &str) -> bool {
        self.0.eq_ignore_ascii_case(other)
    }

    pub fn is_any(self, others: &[&str]) -> bool {
        others.iter().any(|other| self.is(other))
    }
}

/// Splits `DNSNotReady`, `HEALTH_WARN` and `in-progress` alike.
pub fn words(text: &str) -> impl Iterator<Item = Word<'_>> + Clone {
    let bytes = text.as_bytes();
    let is_lower = |at: usize| bytes.get(at).is_some_and(u8::is_ascii_lowercase);
    let ends_before = move |at: usize| {
        !bytes[at].is_ascii_alphabetic()
            || (bytes[at].is_ascii_uppercase() && (is_lower(at - 1) || is_lower(at + 1)))
    };
    let mut end = 0;
    std::iter::from_fn(move || {
        let start = (end..bytes.len()).find(|&at| bytes[at].is_ascii_alphabetic())?;
        end = (start + 1..bytes.len())
            .find(|&at| ends_before(at))
            .unwrap_or(bytes.len());
        Some(Word(&text[start..end]))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_casing_splits() {
        for (text, split) in [
            ("DNSNotReady", "DNS Not Ready"),
            ("HEALTH_WARN", "HEALTH WARN"),
            ("lastSyncError", "last Sync Error"),
            ("café in-progress 2", "caf in progress"),
            ("", ""),
        ] {
            let found: Vec<&str> = words(text).map(Word::as_str).collect();
            assert_eq!(found.join(" "), split);
        }
    }
}
