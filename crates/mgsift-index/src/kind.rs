//! The type of a resource.

use std::borrow::Cow;
use std::fmt;

use crate::kinds;

/// An API group and a kind. Versions are ignored: they are views of the same objects.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Kind {
    /// `None` for the core group. Comparing empty strings is slow, since `memcmp` stumbles on
    /// their dangling pointers, and kinds are compared millions of times.
    group: Option<Cow<'static, str>>,
    name: Cow<'static, str>,
}

/// Whether a kind's objects live in namespaces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    Cluster,
    Namespace,
}

impl Kind {
    /// The core group is the empty string.
    pub const fn new(group: &'static str, name: &'static str) -> Self {
        Self {
            group: if group.is_empty() {
                None
            } else {
                Some(Cow::Borrowed(group))
            },
            name: Cow::Borrowed(name),
        }
    }

    /// The kind that an object's `apiVersion` and `kind` fields name.
    pub fn from_api_version(api_version: &str, name: &str) -> Self {
        let group = api_version.rsplit_once('/').map_or("", |(group, _)| group);
        Self::in_group(group, name)
    }

    pub fn in_group(group: &str, name: &str) -> Self {
        // Both groups serve the same stored objects.
        let group = match (group, name) {
            ("events.k8s.io", "Event") => "",
            ("extensions", "Deployment" | "DaemonSet" | "ReplicaSet") => "apps",
            _ => group,
        };
        kinds::known(group, name)
            .map(|known| known.kind.clone())
            .unwrap_or_else(|| Self {
                group: (!group.is_empty()).then(|| group.to_owned().into()),
                name: name.to_owned().into(),
            })
    }

    /// Reads `Kind.group`, or the bare name of a well-known kind.
    pub fn parse(text: &str) -> Option<Self> {
        match text.split_once('.') {
            Some((name, group)) => Some(Self::in_group(group, name)),
            None => kinds::KNOWN
                .iter()
                .map(|known| known.kind)
                .find(|kind| kind.name == text)
                .cloned(),
        }
    }

    /// The well-known kind with this plural or singular resource name, in `group` if one is given.
    pub fn from_resource(resource: &str, group: Option<&str>) -> Option<&'static Self> {
        kinds::KNOWN
            .iter()
            .filter(|known| group.is_none_or(|group| known.kind.is_in(group)))
            .find(|known| {
                known.plural == resource || known.kind.name.eq_ignore_ascii_case(resource)
            })
            .map(|known| known.kind)
    }

    pub fn group(&self) -> &str {
        self.group.as_deref().unwrap_or_default()
    }

    pub(crate) fn is_in(&self, group: &str) -> bool {
        self.group
            .as_ref()
            .map_or(group.is_empty(), |own| own == group)
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// The resource name in URLs, guessed by English rules when the kind is not well known.
    pub fn plural(&self) -> Cow<'static, str> {
        if let Some(known) = self.known() {
            return known.plural.into();
        }
        let singular = self.name.to_ascii_lowercase();
        let plural = match singular.strip_suffix('y') {
            Some(stem) if !stem.ends_with(['a', 'e', 'o', 'u']) => format!("{stem}ies"),
            _ if singular.ends_with(['s', 'x']) || singular.ends_with("ch") => singular + "es",
            _ => singular + "s",
        };
        plural.into()
    }

    /// The name that `oc` takes without ambiguity, such as `deployments.apps`.
    pub fn resource(&self) -> String {
        match self.group() {
            "" => self.plural().into_owned(),
            group => format!("{}.{group}", self.plural()),
        }
    }

    /// `None` unless the kind is well known.
    pub fn reach(&self) -> Option<Reach> {
        self.known().map(|known| known.reach)
    }

    fn known(&self) -> Option<&'static kinds::Known> {
        kinds::known(self.group(), &self.name)
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&self.name)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bare_name_means_the_usual_group() {
        assert_eq!(Kind::parse("Node").as_ref(), Some(&kinds::NODE));
        assert_eq!(
            Kind::parse("Node.config.openshift.io").unwrap().group(),
            "config.openshift.io"
        );
        assert_eq!(Kind::parse("Widget"), None);
    }

    #[test]
    fn both_event_groups_are_one_kind() {
        assert_eq!(
            Kind::from_api_version("events.k8s.io/v1", "Event"),
            kinds::EVENT
        );
    }

    #[test]
    fn guesses_plurals() {
        for (name, resource) in [
            ("Policy", "policies.x.io"),
            ("Gateway", "gateways.x.io"),
            ("Class", "classes.x.io"),
        ] {
            assert_eq!(Kind::new("x.io", name).resource(), resource);
        }
    }
}
