//! Names with wildcards.

use std::str::FromStr;

use crate::written_as_string;

/// A name in which `*` stands for any text.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Glob(String);

impl Glob {
    pub fn new(glob: impl Into<String>) -> Self {
        Self(glob.into())
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn matches(&self, name: &str) -> bool {
        let Some((prefix, rest)) = self.0.split_once('*') else {
            return self.0 == name;
        };
        if rest.is_empty() {
            return prefix.is_empty() || name.starts_with(prefix);
        }
        let (middle, suffix) = rest.rsplit_once('*').unwrap_or(("", rest));
        name.strip_prefix(prefix)
            .and_then(|name| name.strip_suffix(suffix))
            .and_then(|name| {
                middle
                    .split('*')
                    .try_fold(name, |name, part| Some(name.split_once(part)?.1))
            })
            .is_some()
    }

    pub fn all(globs: &[&str]) -> Vec<Self> {
        globs.iter().copied().map(Self::new).collect()
    }

    /// Whether one of them matches. An empty list allows everything.
    pub fn admit(globs: &[Self], name: &str) -> bool {
        globs.is_empty() || globs.iter().any(|glob| glob.matches(name))
    }
}

impl FromStr for Glob {
    type Err = String;

    fn from_str(glob: &str) -> Result<Self, String> {
        Ok(Self::new(glob))
    }
}

written_as_string!(Glob, "Glob", {"type": ["string", "boolean", "number"], "description": "`*` stands for any text."});

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_star_stands_for_any_text() {
        for (glob, name, matches) in [
            ("etcd", "etcd", true),
            ("etcd", "etcdctl", false),
            ("openshift-*", "openshift-dns", true),
            ("*-guard-*", "etcd-guard-a", true),
            ("*-guard-*", "guard", false),
            ("ab*ba", "aba", false),
        ] {
            assert_eq!(Glob::new(glob).matches(name), matches, "{glob} on {name}");
        }
    }
}
