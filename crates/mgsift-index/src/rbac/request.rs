//! Who asks for what, and whether a rule covers it.

use std::borrow::Cow;
use std::fmt;

use mgsift_document::Node;

/// A user name, with the groups that authentication gives it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct User {
    name: String,
    /// Sorted. A noisy cluster has a user in each of many thousand denials, so this is no set.
    groups: Vec<Cow<'static, str>>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Request {
    pub verb: String,
    pub target: Target,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Target {
    Resource(Resource),
    /// A path that is no resource, such as `/metrics`.
    Url(String),
}

/// Fields that do not apply are empty, as in the API's own access reviews.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Resource {
    pub group: String,
    /// The plural, as in URLs.
    pub resource: String,
    pub subresource: String,
    pub name: String,
    pub namespace: String,
}

impl User {
    /// The user, in the groups that its name implies.
    pub fn new(name: &str) -> Self {
        let user = Self {
            name: name.into(),
            groups: Vec::new(),
        };
        if let Some((namespace, _)) = user.service_account() {
            let own = format!("system:serviceaccounts:{namespace}");
            let all = ["system:authenticated", "system:serviceaccounts"].map(Cow::from);
            return user.joining(all.into_iter().chain([own.into()]));
        }
        let implied: &[&'static str] = match name {
            "system:anonymous" => return user.joining(["system:unauthenticated"]),
            "system:admin" | "system:apiserver" => &["system:masters"],
            "kube:admin" => &["system:cluster-admins"],
            _ if name.starts_with("system:node:") => &["system:nodes"],
            _ if name.starts_with("system:") => &[],
            // People log in through the OAuth server.
            _ => &["system:authenticated:oauth"],
        };
        user.joining(implied.iter().copied().chain(["system:authenticated"]))
    }

    pub fn in_groups<T: Into<String>>(self, groups: impl IntoIterator<Item = T>) -> Self {
        self.joining(groups.into_iter().map(Into::<String>::into))
    }

    fn joining<T: Into<Cow<'static, str>>>(mut self, groups: impl IntoIterator<Item = T>) -> Self {
        self.groups.extend(groups.into_iter().map(Into::into));
        self.groups.sort();
        self.groups.dedup();
        self
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub(super) fn groups(&self) -> impl Iterator<Item = &str> {
        self.groups.iter().map(|group| &**group)
    }

    pub fn is_in(&self, group: &str) -> bool {
        self.groups().any(|own| own == group)
    }

    /// The namespace and name, if it is a service account.
    pub fn service_account(&self) -> Option<(&str, &str)> {
        self.name
            .strip_prefix("system:serviceaccount:")?
            .split_once(':')
    }
}

impl Request {
    /// Empty at the cluster scope.
    pub fn namespace(&self) -> &str {
        match &self.target {
            Target::Resource(resource) => &resource.namespace,
            Target::Url(_) => "",
        }
    }

    /// Whether an entry of a role's `rules` allows it.
    pub(super) fn fits(&self, rule: Node<'_>) -> bool {
        let listed = |field| rule.get(field).items().map(Node::str);
        let covers = |field, wanted: &str| listed(field).any(|item| item == "*" || item == wanted);
        if !covers("verbs", &self.verb) {
            return false;
        }
        match &self.target {
            Target::Url(path) => listed("nonResourceURLs").any(|url| {
                url == path || (url.ends_with('*') && path.starts_with(url.trim_end_matches('*')))
            }),
            Target::Resource(target) => {
                let resource = match target.subresource.as_str() {
                    "" => covers("resources", &target.resource),
                    part => {
                        covers("resources", &format!("{}/{part}", target.resource))
                            || covers("resources", &format!("*/{part}"))
                    }
                };
                let named = rule.get("resourceNames").is_empty()
                    || listed("resourceNames").any(|name| name == target.name);
                covers("apiGroups", &target.group) && resource && named
            }
        }
    }
}

/// As in `update leases.coordination.k8s.io lock in shop`.
impl fmt::Display for Request {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let target = match &self.target {
            Target::Url(path) => return write!(formatter, "{} {path}", self.verb),
            Target::Resource(target) => target,
        };
        write!(formatter, "{} {}", self.verb, target.resource)?;
        [
            (".", &target.group),
            ("/", &target.subresource),
            (" ", &target.name),
            (" in ", &target.namespace),
        ]
        .into_iter()
        .filter(|(_, part)| !part.is_empty())
        .try_for_each(|(joint, part)| write!(formatter, "{joint}{part}"))
    }
}
