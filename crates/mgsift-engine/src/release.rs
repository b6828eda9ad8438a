//! OpenShift version numbers.

use std::fmt;

/// A version without its pre-release part: `4.11.0-0.nightly-…` is 4.11.0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Release {
    pub major: u32,
    pub minor: u32,
    pub patch: u32,
}

impl Release {
    pub const fn new(major: u32, minor: u32, patch: u32) -> Self {
        Self {
            major,
            minor,
            patch,
        }
    }

    /// Reads `4.10`, `4.10.18`, `v1.23.5+abc` and the like.
    pub fn parse(text: &str) -> Option<Self> {
        let numbers = text.trim_start_matches('v').split(['-', '+']).next()?;
        let mut numbers = numbers.split('.').map(str::parse);
        let (major, minor) = (numbers.next()?.ok()?, numbers.next()?.ok()?);
        Some(Self::new(
            major,
            minor,
            numbers.next().unwrap_or(Ok(0)).ok()?,
        ))
    }

    /// The `N` of the Kubernetes 1.N that this OpenShift release ships.
    pub fn kubernetes_minor(self) -> Option<u32> {
        match (self.major, self.minor) {
            (3, minor) => Some(minor),
            (4, 0) => Some(12),
            (4, minor @ 1..=2) => Some(minor + 12),
            (4, minor) => minor.checked_add(13),
            // 5.0 is 4.23 under another name.
            (5, minor) => minor.checked_add(36),
            _ => None,
        }
    }
}

impl fmt::Display for Release {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}.{}.{}", self.major, self.minor, self.patch)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_versions_and_knows_their_kubernetes() {
        for (text, kubernetes) in [
            ("4.2.36", 14),
            ("4.3", 16),
            ("4.10.0-0.nightly-2022-06-08-150219", 23),
            ("4.18.1", 31),
        ] {
            assert_eq!(
                Release::parse(text).unwrap().kubernetes_minor(),
                Some(kubernetes),
                "{text}"
            );
        }
        assert_eq!(Release::parse("latest"), None);
    }
}
