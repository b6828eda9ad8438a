//! Names with wildcards.

use std::str::FromStr;

use crate::written_as_string;

/// A name in which `*` stands for any text.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Glob {
    text: String,
    /// Found once, since every log's names meet the globs of every pattern.
    first_star: Option<usize>,
}

impl Glob {
    pub fn new(glob: impl Into<String>) -> Self {
        let text = glob.into();
        let first_star = text.find('*');
        Self { text, first_star }
    }

    pub fn as_str(&self) -> &str {
        &self.text
    }

    pub fn matches(&self, name: &str) -> bool {
        let Some(star) = self.first_star else {
            return self.text == name;
        };
        let (prefix, rest) = (&self.text[..star], &self.text[star + 1..]);
        // Empty strings are not compared as text, which is slow for them.
        if !prefix.is_empty() && !name.starts_with(prefix) {
            return false;
        }
        if rest.is_empty() {
            return true;
        }
        let (middle, suffix) = rest.rsplit_once('*').unwrap_or(("", rest));
        name[star..]
            .strip_suffix(suffix)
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
