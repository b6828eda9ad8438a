//! One history of who changed what, from audit logs and from what objects remember.
//!
//! Nothing is worked out until it is asked for, and one object's history reads only that object.

mod audited;
mod fields;
mod managers;
mod revisions;

use std::ops::Range;
use std::sync::Arc;

use jiff::Timestamp;
use mgsift_audit::{Class, Line, Origin};
use mgsift_diagnosis::{Action, Actor, ActorKind};
use mgsift_document::{Node, Text};
use mgsift_index::{Object, kinds};

use self::fields::Content;
pub use self::fields::FieldChange;
use crate::{Model, ObjectId};

#[derive(Clone)]
pub struct Change<'a> {
    pub time: Timestamp,
    /// Its name is empty where a whole collection was deleted, or the server chose the name.
    pub object: ObjectId,
    pub action: Action,
    pub actor: Actor,
    /// What else is known, such as `revision 3`.
    pub remark: Option<String>,
    pub record: Record<'a>,
    content: Content<'a>,
}

/// Where the input tells of a change.
#[derive(Clone)]
pub enum Record<'a> {
    Audit(&'a Line),
    Document(Arc<Text>, Range<usize>),
}

/// Times in objects are cut to the second.
const SAME_MOMENT_SECONDS: i64 = 2;
/// A controller may take this long to answer an edit with a revision.
const ROLL_OUT_SECONDS: i64 = 15;

impl<'a> Change<'a> {
    /// One that `field` records, by nobody known.
    fn new(time: Timestamp, object: ObjectId, action: Action, field: Node<'_>) -> Self {
        Self {
            time,
            object,
            action,
            actor: Actor::default(),
            remark: None,
            record: Record::Document(Arc::clone(field.source()), field.entry_span()),
            content: Content::Unknown,
        }
    }

    /// Whether it is news: someone decided on it, or it moved something to a new revision.
    pub fn is_notable(&self) -> bool {
        self.actor.kind.is_deliberate()
            || matches!(self.action, Action::RolledOut | Action::Updated)
    }

    pub fn is_lifecycle(&self) -> bool {
        matches!(
            self.action,
            Action::Created | Action::Deleted | Action::Evicted
        )
    }

    /// Whether `weaker` is another record of this change.
    fn is_told_by(&self, weaker: &Self) -> bool {
        let is_creation = |it: &Self| it.action == Action::Created;
        let is_removal = |it: &Self| matches!(it.action, Action::Deleted | Action::Evicted);
        let is_other_hand = weaker.actor.kind != ActorKind::Unknown
            && weaker.actor.kind.is_deliberate() != self.actor.kind.is_deliberate()
            && matches!(self.record, Record::Document(..));
        let longest = match (self.action, weaker.action) {
            (Action::Changed, Action::RolledOut) if self.actor.kind.is_deliberate() => {
                ROLL_OUT_SECONDS
            }
            // An earlier revision has claimed it, or it cannot have made one.
            (Action::RolledOut | Action::Scaled, Action::RolledOut) => return false,
            _ => SAME_MOMENT_SECONDS,
        };
        (-SAME_MOMENT_SECONDS..=longest)
            .contains(&(weaker.time.as_second() - self.time.as_second()))
            && (is_creation(self), is_removal(self)) == (is_creation(weaker), is_removal(weaker))
            && !is_other_hand
            && (weaker.actor.client.is_none() || self.is_by(weaker))
    }

    /// Whether a request was made by the field manager of `other`.
    fn is_by(&self, other: &Self) -> bool {
        let Record::Audit(line) = self.record else {
            return self.actor.client == other.actor.client;
        };
        let request = line.request();
        let manager = request
            .parameter("fieldManager")
            .unwrap_or(request.client());
        other.actor.client.as_deref() == Some(manager)
    }

    fn absorb(&mut self, weaker: Self) {
        if weaker.content.detail() > self.content.detail() {
            self.content = weaker.content;
        }
        if matches!(weaker.action, Action::RolledOut | Action::Updated) {
            self.action = weaker.action;
        }
        self.remark = weaker.remark.or(self.remark.take());
    }
}

impl<'a> Model<'a> {
    /// The changes of one object, which need not exist any more, in order of time.
    pub fn changes_of(&self, id: &ObjectId) -> Vec<Change<'a>> {
        let mut changes = self.audited_changes_of(id);
        if let Some(object) = self.find(id) {
            self.add_remembered(object, &mut changes);
        }
        changes
    }

    /// Every change to the objects that are `wanted`, in order of time. This parses each of them.
    pub fn changes(&self, wanted: &(dyn Fn(&ObjectId) -> bool + Sync)) -> Vec<Change<'a>> {
        use rayon::prelude::*;

        let writes = self.audit.writes().iter();
        let mut ids: Vec<ObjectId> = writes.map(|it| self.target(&it.line.request())).collect();
        let objects = self.index.all_objects();
        ids.extend(
            objects
                .filter(|it| *it.kind() != kinds::EVENT)
                .map(Into::into),
        );
        ids.retain(wanted);
        ids.sort_unstable();
        ids.dedup();
        in_order(
            ids.par_iter()
                .flat_map_iter(|id| self.changes_of(id))
                .collect(),
        )
    }

    /// The notable changes that cost little to find, in order of time: the last `most` that audit logs
    /// record, and those to the cluster's own configuration.
    pub fn headline_changes(&self, most: usize) -> Vec<Change<'a>> {
        let writes = self.audit.writes().iter().rev();
        let deliberate = writes
            .filter(|write| write.class <= Class::Pipeline)
            .take(most);
        let mut ids: Vec<ObjectId> = deliberate
            .map(|it| self.target(&it.line.request()))
            .collect();
        let settings = self.index.kinds().filter(|kind| managers::is_setting(kind));
        ids.extend(
            settings
                .flat_map(|kind| self.index.objects(kind))
                .map(Into::into),
        );
        ids.sort_unstable();
        ids.dedup();
        let changes = ids.iter().flat_map(|id| self.changes_of(id));
        let mut changes = in_order(changes.filter(|it| it.actor.kind.is_deliberate()).collect());
        changes.split_off(changes.len().saturating_sub(most))
    }

    fn add_remembered(&self, object: &'a Object, changes: &mut Vec<Change<'a>>) {
        // A deletion that was only tried out looks real in the log, since that option is in the body.
        let has_outlived = |change: &Change<'_>| {
            change.action == Action::Deleted
                && object.deleted_at().is_none()
                && object
                    .created_at()
                    .is_some_and(|it| it.as_second() + 1 < change.time.as_second())
                && self.index.clock().is_some_and(|it| change.time < it.began)
                && !object.is_partial()
        };
        changes.retain(|change| !has_outlived(change));
        let remembered = managers::changes(object).into_iter();
        for weaker in remembered.chain(self.revision_changes(object)) {
            let same = changes.iter_mut().filter(|it| it.is_told_by(&weaker));
            match same.max_by_key(|it| (it.actor.kind.is_deliberate(), it.time)) {
                Some(change) => change.absorb(weaker),
                None => changes.push(weaker),
            }
        }
        changes.sort_by_key(|change| change.time);
    }
}

fn in_order(mut changes: Vec<Change<'_>>) -> Vec<Change<'_>> {
    changes.sort_by_key(|change| change.time);
    changes
}

fn actor_kind(origin: Origin) -> ActorKind {
    match origin {
        Origin::Person => ActorKind::Person,
        Origin::Pipeline => ActorKind::Pipeline,
        Origin::Controller => ActorKind::Controller,
    }
}
