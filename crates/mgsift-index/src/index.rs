//! The index itself, and its look-ups.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::OnceLock;

use mgsift_logs::PatternSet;

use crate::excerpt::Excerpt;
use crate::{
    Attachment, AttachmentKind, Clock, Container, Event, Kind, Layout, Listing, Log, LogOrigin,
    Needs, Object, Problem, Question, Source, Watch, kinds,
};

/// What the inputs hold about one cluster. Its order never depends on the order of their files.
pub struct Index {
    pub(crate) needs: Needs,
    /// One for each pack of the needs.
    pub(crate) footprints: Vec<crate::Footprint>,
    pub(crate) watches: Vec<Watch>,
    pub(crate) patterns: PatternSet,
    /// Each list is sorted by namespace and name.
    pub(crate) objects: BTreeMap<Kind, Vec<Object>>,
    /// The positions of the events, sorted by what they are about.
    pub(crate) events_by_subject: OnceLock<Vec<usize>>,
    pub(crate) rbac_subjects: OnceLock<crate::rbac::Subjects>,
    /// Sorted by kind and namespace.
    pub(crate) listings: Vec<Listing>,
    /// The names that the API server said it did not find, each with that answer.
    pub(crate) not_found: Vec<(String, Listing)>,
    pub(crate) logs: Vec<Log>,
    pub(crate) attachments: Vec<Attachment>,
    pub(crate) audit: mgsift_audit::Audit,
    pub(crate) clock: Option<Clock>,
    pub(crate) layouts: BTreeSet<Layout>,
    pub(crate) shortfalls: Vec<String>,
    pub(crate) problems: Vec<Problem>,
    /// The kinds of the damaged object files; `None` for a file that could have held anything.
    pub(crate) damaged_kinds: BTreeSet<Option<Kind>>,
    /// Whether an archive lost members whose names are not known.
    pub(crate) lost_members: bool,
    pub(crate) altered: Vec<crate::integrity::Altered>,
    /// Present if an input is an excerpt.
    pub(crate) excerpt: Option<Excerpt>,
}

impl Index {
    /// Every retained object of a kind, by namespace and name.
    pub fn objects(&self, kind: &Kind) -> &[Object] {
        self.objects.get(kind).map_or(&[], Vec::as_slice)
    }

    /// Every object, by kind, namespace and name.
    pub fn all_objects(&self) -> impl Iterator<Item = &Object> + Clone {
        self.objects.values().flatten()
    }

    /// Every object, in the same order, in runs that come from one file.
    pub fn objects_by_source(&self) -> impl Iterator<Item = (&Source, &[Object])> {
        let is_same = |a: &Object, b: &Object| std::ptr::eq(a.source(), b.source());
        let runs = self
            .objects
            .values()
            .flat_map(move |it| it.chunk_by(is_same));
        runs.map(|run| (run[0].source(), run))
    }

    pub fn objects_in(&self, kind: &Kind, namespace: &str) -> &[Object] {
        let objects = self.objects(kind);
        let start = objects.partition_point(|object| object.namespace() < namespace);
        let end = objects.partition_point(|object| object.namespace() <= namespace);
        &objects[start..end]
    }

    /// Those that hold an object of a kind, in order. That of a cluster-scoped kind is empty.
    pub fn namespaces_of(&self, kind: &Kind) -> impl Iterator<Item = &str> + use<'_> {
        let mut rest = self.objects(kind);
        std::iter::from_fn(move || {
            let namespace = rest.first()?.namespace();
            rest = &rest[rest.partition_point(|it| it.namespace() == namespace)..];
            Some(namespace)
        })
    }

    /// The namespace of a cluster-scoped object is empty.
    pub fn get(&self, kind: &Kind, namespace: &str, name: &str) -> Option<&Object> {
        let objects = self.objects(kind);
        // Empty namespaces are not compared as text, which is slow for empty strings.
        let by_namespace = |object: &Object| match namespace.is_empty() {
            true => object.namespace().len().cmp(&0),
            false => object.namespace().cmp(namespace),
        };
        let position = objects
            .binary_search_by(|object| by_namespace(object).then_with(|| object.name().cmp(name)));
        if position.is_err() {
            self.note_unanswered(|| Question::Get(kind.clone(), namespace.into(), name.into()));
        }
        objects.get(position.ok()?)
    }

    /// The kinds that have a retained object.
    pub fn kinds(&self) -> impl Iterator<Item = &Kind> {
        self.objects.keys()
    }

    pub(crate) fn retains(&self, kind: &Kind) -> bool {
        self.needs.retains(kind)
    }

    pub fn events(&self) -> impl ExactSizeIterator<Item = Event<'_>> {
        self.objects(&kinds::EVENT).iter().map(Event)
    }

    /// The events about an object, which need not exist any more, in no order of time.
    pub fn events_about<'a>(
        &'a self,
        kind: &Kind,
        namespace: &str,
        name: &str,
    ) -> impl Iterator<Item = Event<'a>> + Clone + use<'a> {
        let events = self.objects(&kinds::EVENT);
        let subject = |position: &usize| Event(&events[*position]).subject();
        let sorted = self.events_by_subject.get_or_init(|| {
            let mut positions: Vec<usize> = (0..events.len()).collect();
            positions.sort_by_cached_key(subject);
            positions
        });
        let wanted = Some((namespace, name, kind));
        let rest = &sorted[sorted.partition_point(|it| subject(it) < wanted)..];
        let found = &rest[..rest.partition_point(|it| subject(it) == wanted)];
        found.iter().map(|position| Event(&events[*position]))
    }

    /// Every log that has a line.
    pub fn logs(&self) -> &[Log] {
        &self.logs
    }

    /// The logs of one container, oldest run first.
    pub fn logs_of(&self, container: &Container) -> &[Log] {
        let before =
            |log: &Log| matches!(&log.origin, LogOrigin::Container(other, _) if other < container);
        let rest = &self.logs[self.logs.partition_point(before)..];
        &rest[..rest.partition_point(|log| log.container() == Some(container))]
    }

    pub fn attachments(&self) -> &[Attachment] {
        &self.attachments
    }

    pub fn attachments_of(
        &self,
        kind: AttachmentKind,
    ) -> impl Iterator<Item = &Attachment> + Clone {
        self.attachments.iter().filter(move |it| it.kind == kind)
    }

    pub fn attachment(&self, kind: AttachmentKind) -> Option<&Attachment> {
        self.attachments
            .iter()
            .rfind(|attachment| attachment.kind == kind)
    }

    /// The watches that the logs were scanned for, in sorted order.
    pub fn watches(&self) -> &[Watch] {
        &self.watches
    }

    /// The patterns of [`Self::watches`], in the same order.
    pub fn patterns(&self) -> &PatternSet {
        &self.patterns
    }

    /// `None` when nothing in the inputs has a time.
    pub fn clock(&self) -> Option<Clock> {
        self.clock
    }

    pub fn layouts(&self) -> impl Iterator<Item = Layout> {
        self.layouts.iter().copied()
    }

    /// How the collection itself failed or was partial.
    pub fn shortfalls(&self) -> &[String] {
        &self.shortfalls
    }

    /// What was wrong with the inputs, including the objects that have failed to parse so far.
    pub fn problems(&self) -> Vec<Problem> {
        let unparsable = self.all_objects().filter_map(|object| {
            let error = object.stored.error()?;
            Some(Problem::damage(
                object.source(),
                format!("{object} cannot be read: {error}"),
            ))
        });
        let mut problems: Vec<Problem> = self.problems.iter().cloned().chain(unparsable).collect();
        problems.sort();
        problems.dedup();
        problems
    }
}
