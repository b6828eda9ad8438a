//! What one row or one description shows of an object.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use super::entry::Entry;
use super::field::Field;
use super::forms::{self, Rule};
use super::resources;
use crate::shown::Shown;
use crate::{Kind, Reach, kinds};

pub(super) struct View<'a> {
    pub(super) kind: Kind,
    /// `None` until it is known, if the text does not give it.
    pub(super) namespace: Option<String>,
    pub(super) name: String,
    pub(super) origin: Origin,
    pub(super) detail: Detail,
    /// The words that name it.
    pub(super) at: &'a str,
    pub(super) root: Field<'a>,
    pub(super) shown: Shown,
    /// Whether it is a description from which nothing was cut.
    pub(super) is_whole: bool,
}

/// Where an output stands: positions in the lists of files and of namespace scopes.
#[derive(Clone, Copy, Debug)]
pub(super) struct Origin {
    pub(super) file: usize,
    pub(super) scope: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Detail {
    /// Another object's description or name tells of it.
    Mention,
    Row,
    Description,
}

/// What the view of one object shows of another.
pub(super) enum Aside<'a> {
    View(View<'a>),
    Absent {
        kind: Kind,
        name: &'a str,
        at: &'a str,
    },
}

impl<'a> Aside<'a> {
    /// Reads `secrets "db" not found`.
    pub(super) fn not_found(at: &'a str) -> Option<Self> {
        let (resource, name) = at.strip_suffix("\" not found")?.split_once(" \"")?;
        let kind = resources::known(resource)?.clone();
        Some(Self::Absent { kind, name, at })
    }
}

impl<'a> View<'a> {
    pub(super) fn new(
        kind: Kind,
        name: &'a str,
        whole: &'a str,
        origin: Origin,
        detail: Detail,
    ) -> Self {
        Self {
            namespace: (kind.reach() == Some(Reach::Cluster)).then(String::new),
            kind,
            name: name.into(),
            origin,
            detail,
            at: name,
            root: Field::map(whole),
            shown: Shown::default(),
            is_whole: false,
        }
    }

    /// An empty view of another object in the same namespace, which the words `at` tell of.
    pub(super) fn beside(&self, kind: &Kind, name: String, at: &'a str) -> Self {
        let namespace = match self.namespace.as_deref() {
            // That is where the events of cluster-scoped objects are.
            Some("") => Some("default".into()),
            _ => self.namespace.clone(),
        };
        let view = Self::new(kind.clone(), at, at, self.origin, Detail::Mention);
        Self {
            name,
            namespace,
            ..view
        }
    }

    /// Applies rules whose paths start at `base`.
    pub(super) fn read_at(&mut self, base: &str, rules: &[Rule], entry: &Entry<'a>) {
        for (rule, field) in forms::read(rules, entry) {
            let path = match base {
                "" => rule.1.to_owned(),
                _ => format!("{base}.{}", rule.1),
            };
            self.root.add(path.trim_end_matches(".*"), field);
            if !rule.0.is_empty() && !path.is_empty() && !path.starts_with("likely.") {
                self.shown.0.insert(path);
            }
        }
    }

    pub(super) fn namespace(&self) -> &str {
        self.namespace.as_deref().unwrap_or_default()
    }

    pub(super) fn key(&self) -> Key {
        (
            self.kind.clone(),
            self.namespace().into(),
            self.name.clone(),
        )
    }

    /// Text seldom gives an event's name, so one is made that is the same wherever it is printed.
    fn name_event(&mut self) {
        let mut hasher = DefaultHasher::new();
        ["involvedObject.kind", "reason", "message"]
            .map(|it| self.root.str(it))
            .hash(&mut hasher);
        let subject = self.root.str("involvedObject.name");
        self.name = format!("{subject}.{:016x}", hasher.finish());
    }
}

/// A kind, a namespace and a name.
pub(super) type Key = (Kind, String, String);

/// One view of each object. The fullest view counts first, and of equals the latest.
pub(super) fn merge(mut views: Vec<View<'_>>) -> BTreeMap<Key, View<'_>> {
    views.reverse();
    views.sort_by_key(|view| Reverse(view.detail));
    let mut merged: BTreeMap<Key, View<'_>> = BTreeMap::new();
    for mut view in views {
        if view.kind == kinds::EVENT {
            view.name_event();
        } else if view.name.is_empty() {
            let mut peers = merged
                .keys()
                .filter(|key| key.0 == view.kind && key.1 == view.namespace());
            view.name = match (peers.next(), peers.next()) {
                (None, _) => "(unnamed)".into(),
                (Some(only), None) => only.2.clone(),
                _ => continue,
            };
        }
        match merged.get_mut(&view.key()) {
            Some(best) => {
                best.root.fill(view.root, "", &|path| {
                    best.shown.covers(path) && !path.starts_with("likely")
                });
                best.shown.0.extend(view.shown.0);
            }
            None => drop(merged.insert(view.key(), view)),
        }
    }
    merged
}
