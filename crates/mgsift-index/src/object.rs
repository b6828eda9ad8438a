//! One resource, parsed when first read.

use std::fmt;
use std::sync::{Arc, OnceLock};

use jiff::Timestamp;
use mgsift_document::{Limits, Node, ParseOptions, Part, Text, Tree};

use crate::shown::Shown;
use crate::{Condition, Kind, Source};

/// A resource's identity, and the text that holds the rest.
pub struct Object {
    pub(crate) kind: Kind,
    pub(crate) namespace: Box<str>,
    pub(crate) name: Box<str>,
    pub(crate) uid: Box<str>,
    pub(crate) resource_version: u64,
    pub(crate) created_at: Option<Timestamp>,
    pub(crate) source: Source,
    pub(crate) text: Arc<Text>,
    pub(crate) part: Part,
    pub(crate) limits: Limits,
    pub(crate) parsed: OnceLock<Box<Parsed>>,
    /// `None` unless the object is partial.
    pub(crate) shown: Option<Box<Shown>>,
}

/// An entry of `metadata.ownerReferences`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Owner<'a> {
    pub kind: Kind,
    pub name: &'a str,
    pub uid: &'a str,
    pub is_controller: bool,
}

pub(crate) struct Parsed {
    tree: Tree,
    pub(crate) error: Option<mgsift_document::Error>,
}

impl Object {
    pub fn kind(&self) -> &Kind {
        &self.kind
    }

    /// Empty for a cluster-scoped object.
    pub fn namespace(&self) -> &str {
        &self.namespace
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn uid(&self) -> &str {
        &self.uid
    }

    pub fn created_at(&self) -> Option<Timestamp> {
        self.created_at
    }

    pub fn source(&self) -> &Source {
        &self.source
    }

    /// The whole file that holds this object.
    pub fn text(&self) -> &Arc<Text> {
        &self.text
    }

    /// Where in [`Self::text`] the object stands.
    pub fn part(&self) -> &Part {
        &self.part
    }

    /// The object's tree, without `managedFields`. An object that fails to parse reads as null,
    /// and the index then lists it as a problem.
    pub fn root(&self) -> Node<'_> {
        let parse = || {
            let options = ParseOptions {
                limits: self.limits,
                skip_keys: &["managedFields"],
            };
            Box::new(match Tree::parse(&self.text, &self.part, options) {
                Ok(tree) => Parsed { tree, error: None },
                Err(error) => Parsed {
                    tree: Tree::empty(&self.text, &self.part),
                    error: Some(error),
                },
            })
        };
        self.parsed.get_or_init(parse).tree.root()
    }

    /// The field at a dotted path, such as `status.phase`. Prefer this to a path from [`Self::root`],
    /// which needs the whole object.
    pub fn at(&self, path: &str) -> Node<'_> {
        self.root().at(path)
    }

    /// Whether it was read from a table or a description, which give only some of its fields.
    pub fn is_partial(&self) -> bool {
        self.shown.is_some()
    }

    /// Whether the input settles a field, so that a missing one is unset rather than unknown. A
    /// list that is shown has all its items, though not all their fields need be shown. In the
    /// path, a position in a list may be a number, `*` or `[]`, or be left out.
    pub fn shows(&self, path: &str) -> bool {
        let covers = |shown: &Shown| shown.covers(path) || self.at(path).as_str().is_some();
        self.shown.as_deref().is_none_or(covers)
    }

    pub fn label(&self, key: &str) -> Node<'_> {
        self.at("metadata.labels").get(key)
    }

    pub fn annotation(&self, key: &str) -> Node<'_> {
        self.at("metadata.annotations").get(key)
    }

    /// When its deletion is due. That is in the future during a grace period.
    pub fn deleted_at(&self) -> Option<Timestamp> {
        time_of(self.at("metadata.deletionTimestamp"))
    }

    /// Whether it has a `status` with something in it, or else `conditions`, a `phase` or a `state`
    /// beside its `metadata`. An object without one says nothing of its own health.
    pub fn has_status(&self) -> bool {
        let says_something = |field: Node<'_>| !field.is_empty() || !field.str().is_empty();
        ["status", "conditions", "phase", "state"]
            .into_iter()
            .any(|key| says_something(self.at(key)))
    }

    /// Its `ownerReferences`, in their order.
    pub fn owners(&self) -> impl Iterator<Item = Owner<'_>> + Clone {
        self.at("metadata.ownerReferences").items().map(|it| Owner {
            kind: Kind::from_api_version(it.get("apiVersion").str(), it.get("kind").str()),
            name: it.get("name").str(),
            uid: it.get("uid").str(),
            is_controller: it.get("controller").as_bool() == Some(true),
        })
    }

    /// The kind and name of its controller, or else of its first owner.
    pub fn owner(&self) -> Option<(Kind, &str)> {
        let controller = self.owners().find(|owner| owner.is_controller);
        let owner = controller.or_else(|| self.owners().next())?;
        Some((owner.kind, owner.name))
    }

    pub fn conditions(&self) -> impl Iterator<Item = Condition<'_>> + Clone {
        self.at("status.conditions")
            .items()
            .filter_map(|node| Condition::new(&self.kind, node))
    }

    pub fn condition(&self, name: &str) -> Option<Condition<'_>> {
        self.conditions().find(|condition| condition.name() == name)
    }
}

/// `Kind name`, or `Kind namespace/name`.
impl fmt::Display for Object {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.namespace() {
            "" => write!(formatter, "{} {}", self.kind, self.name),
            namespace => write!(formatter, "{} {namespace}/{}", self.kind, self.name),
        }
    }
}

impl fmt::Debug for Object {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{self} in {}", self.source.path)
    }
}

/// The time that a field holds.
pub fn time_of(node: Node<'_>) -> Option<Timestamp> {
    node.as_str().and_then(parse_set_time)
}

/// Go writes an unset time as year 1, and the kubelet sometimes as 1970.
pub(crate) fn parse_set_time(text: &str) -> Option<Timestamp> {
    mgsift_logs::parse_time(text).filter(|time| *time > Timestamp::UNIX_EPOCH)
}
