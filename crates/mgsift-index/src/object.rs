//! One resource: a small record, and text that is parsed when first read.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use jiff::Timestamp;
use memchr::memmem;
use mgsift_document::{Node, ParseOptions, Part, Text, Tree};

use crate::event::EventRecord;
use crate::packed_time::PackedTime;
use crate::shown::{self, Shown};
use crate::store::{Opening, Stored};
use crate::strings::Strings;
use crate::{Condition, Kind, Source, kinds};

/// The fields that are read of objects whose other fields never are.
const SECTIONS: [&str; 2] = ["metadata", "status"];
/// A smaller object is as quickly read whole.
const LARGE_BYTES: usize = 3 << 10;
/// A diagnosis reads all of these in full, so they stay unpacked while they are few, and otherwise
/// their trees are kept compact.
pub(crate) static READ_IN_FULL: [&Kind; 7] = [
    &kinds::POD,
    &kinds::NODE,
    &kinds::DEPLOYMENT,
    &kinds::DAEMON_SET,
    &kinds::STATEFUL_SET,
    &kinds::SERVICE,
    &kinds::CLUSTER_OPERATOR,
];

/// What is asked of every resource, and the text that holds the rest. Methods that give no
/// [`Node`] or text are answered from the record, without parsing.
///
/// A clone shares the text and no tree, so what is parsed through it is freed with it.
#[derive(Clone)]
pub struct Object {
    family: Arc<Family>,
    /// The two in one allocation, since objects are many.
    name_and_uid: Box<str>,
    name_length: u32,
    pub(crate) resource_version: u64,
    created_at: Option<PackedTime>,
    /// Whether it was cut short, or has lines that could not be read.
    pub(crate) is_incomplete: bool,
    has_status: bool,
    has_conditions: bool,
    says_ready: bool,
    pub(crate) event: Option<Box<EventRecord>>,
    pub(crate) stored: Stored,
    extras: Option<Box<Extras>>,
    pub(crate) declared: Option<Arc<crate::Declared>>,
}

/// What most objects of a file have in common.
pub(crate) struct Family {
    pub(crate) kind: Kind,
    pub(crate) namespace: Box<str>,
}

/// What the most numerous objects, which are events, have none of.
#[derive(Clone, Default)]
struct Extras {
    deleted_at: Option<PackedTime>,
    /// `None` unless the object is partial.
    shown: Option<Box<Shown>>,
    owners: Box<[OwnerRecord]>,
    /// Those of [`SECTIONS`] that are much smaller than the whole.
    sections: Box<[(&'static str, Stored)]>,
}

/// An entry of `metadata.ownerReferences`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Owner<'a> {
    pub kind: Kind,
    pub name: &'a str,
    pub uid: &'a str,
    pub is_controller: bool,
}

#[derive(Clone)]
struct OwnerRecord {
    kind: Arc<Kind>,
    name: Arc<str>,
    uid: Arc<str>,
    is_controller: bool,
}

impl Extras {
    /// `None` if the object has none.
    fn new(
        kind: &Kind,
        outline: Node<'_>,
        metadata: Node<'_>,
        stored: &Stored,
        strings: &mut Strings,
    ) -> Option<Self> {
        let [deleted, owners] = metadata.fields(["deletionTimestamp", "ownerReferences"]);
        let owner = |entry: Node<'_>| OwnerRecord {
            kind: strings.kind(Kind::from_api_version(
                entry.get("apiVersion").str(),
                entry.get("kind").str(),
            )),
            name: strings.intern(entry.get("name").str()),
            uid: strings.intern(entry.get("uid").str()),
            is_controller: entry.get("controller").as_bool() == Some(true),
        };
        let length = stored.part().range().len();
        let has_sections = length >= LARGE_BYTES && !READ_IN_FULL.contains(&kind);
        let section = |key| {
            let value = has_sections.then(|| outline.get(key))?;
            let is_worthwhile = value.span().len() <= length / 2;
            Some((key, is_worthwhile.then(|| stored.field(value))??))
        };
        let extras = Self {
            deleted_at: time_of(deleted).map(PackedTime::new),
            shown: (outline.get(shown::KEY).as_str()).map(|it| Box::new(Shown::parse(it))),
            owners: owners.items().map(owner).collect(),
            sections: SECTIONS.into_iter().filter_map(section).collect(),
        };
        let has_any = extras.deleted_at.is_some()
            || extras.shown.is_some()
            || extras.owners.len() + extras.sections.len() > 0;
        has_any.then_some(extras)
    }
}

fn says_ready(kind: &Kind, conditions: Node<'_>) -> bool {
    let mut all = conditions.items().filter_map(|it| Condition::new(kind, it));
    (all.find(|it| it.name() == "Ready")).is_some_and(Condition::is_true)
}

impl Object {
    /// `outline` is the object's tree, or at least the fields of it that the loader probes for.
    pub(crate) fn new(
        kind: Kind,
        namespace: &str,
        name: &str,
        outline: Node<'_>,
        stored: Stored,
        strings: &mut Strings,
    ) -> Self {
        let [metadata, status, conditions, phase, state] =
            outline.fields(["metadata", "status", "conditions", "phase", "state"]);
        let [uid, version, created] =
            metadata.fields(["uid", "resourceVersion", "creationTimestamp"]);
        let says_something = |field: Node<'_>| !field.is_empty() || !field.str().is_empty();
        let has_status = [status, conditions, phase, state]
            .into_iter()
            .any(says_something);
        let (conditions, created_at) = (status.get("conditions"), time_of(created));
        let is_event = kind == kinds::EVENT;
        let uid = if is_event { "" } else { uid.str() };
        let event = || EventRecord::new(outline, namespace, created_at, strings);
        Self {
            event: is_event.then(event).map(Box::new),
            extras: Extras::new(&kind, outline, metadata, &stored, strings).map(Box::new),
            name_and_uid: [name, uid].concat().into(),
            name_length: u32::try_from(name.len()).expect("a name from a text that parsed"),
            resource_version: version.str().parse().unwrap_or(0),
            created_at: created_at.map(PackedTime::new),
            is_incomplete: false,
            has_status,
            has_conditions: !conditions.is_empty(),
            says_ready: says_ready(&kind, conditions),
            family: strings.family(kind, namespace),
            stored,
            declared: None,
        }
    }

    /// Marks it as one of which the input gives only these fields.
    pub(crate) fn showing(mut self, shown: Shown) -> Self {
        self.extras.get_or_insert_default().shown = Some(Box::new(shown));
        self
    }

    /// Orders objects of one kind by namespace and name.
    pub(crate) fn cmp_names(&self, other: &Self) -> Ordering {
        let by_namespace = match Arc::ptr_eq(&self.family, &other.family) {
            true => Ordering::Equal,
            false => self.namespace().cmp(other.namespace()),
        };
        by_namespace.then_with(|| self.name().cmp(other.name()))
    }

    pub fn kind(&self) -> &Kind {
        &self.family.kind
    }

    /// What packs say about its kind.
    pub fn declared(&self) -> &crate::Declared {
        self.declared.as_deref().unwrap_or(&crate::packs::NOTHING)
    }

    /// Empty for a cluster-scoped object.
    pub fn namespace(&self) -> &str {
        &self.family.namespace
    }

    pub fn name(&self) -> &str {
        &self.name_and_uid[..self.name_length as usize]
    }

    /// That of an event is parsed, since nothing refers to one.
    pub fn uid(&self) -> &str {
        match self.event {
            Some(_) => self.at("metadata.uid").str(),
            None => &self.name_and_uid[self.name_length as usize..],
        }
    }

    pub fn created_at(&self) -> Option<Timestamp> {
        self.created_at.map(PackedTime::get)
    }

    /// Zero if it has none.
    pub fn resource_version(&self) -> u64 {
        self.resource_version
    }

    pub fn source(&self) -> &Source {
        &self.stored.file().source
    }

    /// Its bytes in that file.
    pub fn file_range(&self) -> Range<u64> {
        self.stored.file_range()
    }

    /// The text of [`Self::root`]: the object, and more or less of its file around it. The span of
    /// any other node refers to that node's own [source](Node::source).
    pub fn text(&self) -> &Arc<Text> {
        self.stored.text()
    }

    /// Where in [`Self::text`] the object stands.
    pub fn part(&self) -> &Part {
        self.stored.part()
    }

    /// Its YAML or JSON as written. Searching this first spares most objects the parse, and keeps
    /// nothing in memory.
    pub fn raw(&self) -> Cow<'_, str> {
        self.stored.raw()
    }

    /// Of a ConfigMap, tells the copies of its data from others without unpacking them.
    pub fn opening(&self) -> Option<Opening> {
        self.stored.opening()
    }

    /// False if the text of a top-level field lacks `word`. Nothing is parsed.
    pub fn may_mention(&self, field: &str, word: &str) -> bool {
        let section = self.sections().find(|(key, _)| *key == field);
        let text = section.map_or(&self.stored, |(_, section)| section).raw();
        memmem::find(text.as_bytes(), word.as_bytes()).is_some()
    }

    /// The object's tree, without `managedFields`, which then stays in memory. If it fails to
    /// parse, the index lists it as damaged, and it reads as null unless most of it can be saved.
    pub fn root(&self) -> Node<'_> {
        self.stored.root()
    }

    /// Parses it again, with its `managedFields`.
    pub fn with_managers(&self) -> Option<Tree> {
        Tree::parse(&self.stored.unpack(), self.part(), ParseOptions::default()).ok()
    }

    /// Reads [`Self::root`] without keeping it, for a large object that is unlikely to be cited.
    pub fn glance<T>(&self, read: impl FnOnce(Node<'_>) -> T) -> T {
        self.stored.glance(read)
    }

    /// The field at a dotted path, such as `status.phase`. Of a large object's `metadata` or
    /// `status`, this parses no more than that.
    pub fn at(&self, path: &str) -> Node<'_> {
        let is_within = |key: &str| {
            let rest = path.strip_prefix(key);
            rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
        };
        let section = self.sections().find(|(key, _)| is_within(key));
        // A section that does not parse is left to the whole, which reports the damage.
        let root = section.map(|(_, section)| section.root());
        root.filter(|root| !root.is_null())
            .unwrap_or_else(|| self.root())
            .at(path)
    }

    /// Whether it was read from a table or a description, which give only some of its fields.
    pub fn is_partial(&self) -> bool {
        self.shown().is_some()
    }

    /// Whether the input settles a field, so that a missing one is unset rather than unknown. A
    /// list that is shown has all its items, though not all their fields need be shown. In the
    /// path, a position in a list may be a number, `*` or `[]`, or be left out.
    pub fn shows(&self, path: &str) -> bool {
        if self.is_incomplete {
            return self.at(path).as_str().is_some();
        }
        let covers = |shown: &Shown| shown.covers(path) || self.at(path).as_str().is_some();
        self.shown().is_none_or(covers)
    }

    /// The top-level key and its value that keep a copy in YAML as partial as this.
    pub fn partial_mark(&self) -> Option<(&'static str, String)> {
        let paths: Vec<&str> = self.shown()?.0.iter().map(String::as_str).collect();
        Some((shown::KEY, paths.join(" ")))
    }

    /// Whether the input proves that a field has no value.
    pub fn is_unset(&self, path: &str) -> bool {
        self.at(path).is_null() && self.shows(path)
    }

    pub fn label(&self, key: &str) -> Node<'_> {
        self.at("metadata.labels").get(key)
    }

    pub fn annotation(&self, key: &str) -> Node<'_> {
        self.at("metadata.annotations").get(key)
    }

    /// When its deletion is due. That is in the future during a grace period.
    pub fn deleted_at(&self) -> Option<Timestamp> {
        self.extras.as_ref()?.deleted_at.map(PackedTime::get)
    }

    /// Whether it has a `status` with something in it, or else `conditions`, a `phase` or a `state`
    /// beside its `metadata`. An object without one says nothing of its own health.
    pub fn has_status(&self) -> bool {
        self.has_status
    }

    /// Whether its `Ready` condition is true, which many checks ask of every pod.
    pub fn says_ready(&self) -> bool {
        self.says_ready
    }

    /// Its `ownerReferences`, in their order.
    pub fn owners(&self) -> impl Iterator<Item = Owner<'_>> + Clone {
        self.owner_records().map(|owner| Owner {
            kind: Kind::clone(&owner.kind),
            name: &owner.name,
            uid: &owner.uid,
            is_controller: owner.is_controller,
        })
    }

    fn shown(&self) -> Option<&Shown> {
        self.extras.as_ref()?.shown.as_deref()
    }

    fn owner_records(&self) -> impl Iterator<Item = &OwnerRecord> + Clone {
        self.extras.iter().flat_map(|it| &it.owners)
    }

    fn sections(&self) -> impl Iterator<Item = &(&'static str, Stored)> {
        self.extras.iter().flat_map(|it| &it.sections)
    }

    pub(crate) fn owner_kinds(&self) -> impl Iterator<Item = &Kind> {
        self.owner_records().map(|owner| &*owner.kind)
    }

    /// The kind and name of its controller, or else of its first owner.
    pub fn owner(&self) -> Option<(Kind, &str)> {
        let controller = self.owners().find(|owner| owner.is_controller);
        let owner = controller.or_else(|| self.owners().next())?;
        Some((owner.kind, owner.name))
    }

    pub fn conditions(&self) -> impl Iterator<Item = Condition<'_>> + Clone {
        self.has_conditions
            .then(|| self.at("status.conditions").items())
            .into_iter()
            .flatten()
            .filter_map(|node| Condition::new(self.kind(), node))
    }

    pub fn condition(&self, name: &str) -> Option<Condition<'_>> {
        self.conditions().find(|condition| condition.name() == name)
    }

    pub fn true_condition(&self, name: &str) -> Option<Condition<'_>> {
        self.condition(name).filter(|it| it.is_true())
    }

    pub fn false_condition(&self, name: &str) -> Option<Condition<'_>> {
        self.condition(name).filter(|it| it.is_false())
    }
}

/// `Kind name`, or `Kind namespace/name`.
impl fmt::Display for Object {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.namespace() {
            "" => write!(formatter, "{} {}", self.kind(), self.name()),
            namespace => write!(formatter, "{} {namespace}/{}", self.kind(), self.name()),
        }
    }
}

impl fmt::Debug for Object {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{self} in {}", self.source().path)
    }
}

/// The time that a field holds.
pub fn time_of(node: Node<'_>) -> Option<Timestamp> {
    node.as_str().and_then(parse_set_time)
}

/// Go writes an unset time as year 1, and the kubelet sometimes as 1970. A transcript without dates
/// counts its ages back from a placeholder year, which is earlier still.
fn parse_set_time(text: &str) -> Option<Timestamp> {
    const YEAR: i64 = 365 * 86_400;
    const EARLIEST: i64 = -100 * YEAR;
    const LATEST: i64 = -YEAR;
    mgsift_logs::parse_time(text)
        .filter(|time| time.as_second() > 0 || (EARLIEST..LATEST).contains(&time.as_second()))
}
