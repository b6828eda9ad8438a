//! Who changed what, with the fields that differ.

use jiff::Timestamp;
use mgsift_audit::{Audit, Class, Filter, Interest};
use mgsift_cluster::changes::Change;
use mgsift_cluster::{Model, ObjectId};
use mgsift_index::{Index, Needs, kinds};
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Value;

use crate::place::if_dated;
use crate::resource::{self, UnknownResource};
use crate::selection::Target;
use crate::stamps::period;
use crate::{Audited, LoadError, Mask, Moment, MomentError, Place, Supply};

#[derive(Debug, Default)]
pub struct Request {
    /// Empty for every object.
    pub targets: Vec<Target>,
    pub namespace: Option<String>,
    pub since: Option<Moment>,
    pub until: Option<Moment>,
    /// Users or programs, as the words of a [`Filter`].
    pub users: Vec<String>,
    /// Whether controllers' routine writes are wanted too.
    pub with_routine: bool,
}

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Moment(#[from] MomentError),
    #[error(transparent)]
    Resource(#[from] UnknownResource),
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct History {
    pub changes: Vec<Entry>,
    /// How many routine writes were left out.
    pub routine: usize,
    /// From when the audit logs have every such write. Before that, and without them, the record
    /// has only what objects remember.
    #[schemars(with = "Option<String>")]
    pub audited_since: Option<Timestamp>,
    #[schemars(with = "Option<String>")]
    pub audited_until: Option<Timestamp>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct Entry {
    #[serde(serialize_with = "if_dated")]
    #[schemars(with = "Option<String>")]
    pub time: Timestamp,
    pub action: &'static str,
    pub group: String,
    pub kind: String,
    pub namespace: String,
    pub name: String,
    pub actor: &'static str,
    pub user: Option<String>,
    pub impersonated: Option<String>,
    pub client: Option<String>,
    pub statement: String,
    pub fields: Vec<Field>,
    #[serde(flatten)]
    pub place: Place,
}

/// A value is `None` where the field was unset, or the record does not show it.
#[derive(Debug, Serialize, JsonSchema)]
pub struct Field {
    pub path: String,
    pub before: Option<Value>,
    pub after: Option<Value>,
}

impl History {
    /// What was left out, and how far back the record goes. `routine` says how to get those writes.
    pub fn remarks(&self, routine: Option<String>) -> Vec<String> {
        let nothing = (self.changes.is_empty()).then(|| "No change is on record.".to_owned());
        let record = match self.audited_since.zip(self.audited_until) {
            Some((since, until)) => format!(
                "Audit logs cover {}. Before that, the record has only what objects remember.",
                period(since, until)
            ),
            None => format!(
                "Without audit logs, the record has no users, no deleted objects, and only the last write of each program. `{}` collects them.",
                mgsift_audit::COLLECTION_COMMAND
            ),
        };
        nothing.into_iter().chain(routine).chain([record]).collect()
    }
}

impl Request {
    /// Writes that are not asked about are passed over, which leaves room for older ones. Other users'
    /// are kept, since a difference is taken from the write before.
    pub fn read<'a>(&self, supply: &'a dyn Supply) -> Result<Audited<'a>, LoadError> {
        let names: Option<Vec<_>> = self.targets.iter().map(|it| it.name.clone()).collect();
        let filter = Filter {
            names: names.unwrap_or_default(),
            namespaces: Vec::from_iter(self.namespace.clone().filter(|_| self.targets.is_empty())),
            until: self.until.and_then(|until| until.resolve(None).ok()),
            ..Filter::default()
        };
        let needs = Needs::default().every_kind();
        supply.read_audit(needs, Interest::Writes(filter.into()), &())
    }

    pub fn answer(&self, audited: &Audited<'_>, mask: &mut Mask) -> Result<History, Error> {
        let (index, audit) = (audited.index, audited.audit());
        let now = index.clock().map(|clock| clock.now);
        let resolve = |moment: Option<Moment>| moment.map(|it| it.resolve(now)).transpose();
        let (since, until) = (resolve(self.since)?, resolve(self.until)?);
        let mut changes = self.of_targets(index, audit)?;
        changes.retain(|change| {
            let actor = &change.actor;
            let names = [&actor.user, &actor.impersonated, &actor.client];
            since.is_none_or(|since| change.time >= since)
                && until.is_none_or(|until| change.time.as_second() <= until.as_second())
                && Filter::lists(
                    &self.users,
                    &Vec::from_iter(names.into_iter().flatten().map(String::as_str)),
                )
        });
        let all = changes.len();
        // Whoever asks about one object wants to know who made it and who removed it.
        let is_named = self.targets.iter().any(|target| target.name.is_some());
        changes
            .retain(|it| self.with_routine || it.is_notable() || (is_named && it.is_lifecycle()));
        for actor in changes.iter().map(|change| &change.actor) {
            let users = actor.user.iter().chain(&actor.impersonated);
            users.for_each(|user| mask.learn_user(user));
        }
        let dropped = audit.horizon(Class::Upkeep).filter(|_| self.with_routine);
        let audited = index.period_of(audit);
        Ok(History {
            routine: all - changes.len(),
            changes: changes.iter().filter_map(|it| entry(it, mask)).collect(),
            audited_since: audited.map(|(since, _)| since).max(dropped),
            audited_until: audited.map(|(_, until)| until),
        })
    }

    fn of_targets<'a>(
        &self,
        index: &'a Index,
        audit: &'a Audit,
    ) -> Result<Vec<Change<'a>>, UnknownResource> {
        let mut targets = Vec::new();
        for target in &self.targets {
            let is_logged =
                |write: &mgsift_audit::Write| write.line.request().resource == target.word;
            let kinds = match resource::resolve(index, &target.word) {
                Ok(resources) => resources.into_iter().map(|it| it.kind).collect(),
                // Audit logs know a type that the input does not define by its plural.
                Err(_) if audit.writes().iter().any(is_logged) => Vec::new(),
                Err(unknown) => return Err(unknown),
            };
            targets.push((target, kinds));
        }
        let is_wanted = |id: &ObjectId| {
            let home = if id.is(&kinds::NAMESPACE) {
                &id.name
            } else {
                &id.namespace
            };
            let is_at_home = self.namespace.as_ref().is_none_or(|namespace| {
                namespace == home || (home.is_empty() && !targets.is_empty())
            });
            let is_meant = |(target, kinds): &(&Target, Vec<_>)| {
                (kinds.contains(&id.kind) || id.kind.name() == target.word)
                    && target.name.as_ref().is_none_or(|name| *name == id.name)
            };
            is_at_home && (targets.is_empty() || targets.iter().any(is_meant))
        };
        Ok(Model::new(index).with_audit(audit).changes(&is_wanted))
    }
}

fn entry(change: &Change<'_>, mask: &mut Mask) -> Option<Entry> {
    let (id, actor) = (&change.object, &change.actor);
    let fields = change.fields(&|kind, body| mask.body(kind, body));
    let field = |field: mgsift_cluster::changes::FieldChange| Field {
        path: mask.text(&field.path),
        before: field.before.map(|it| mask.json(&it)),
        after: field.after.map(|it| mask.json(&it)),
    };
    let fields = fields.into_iter().map(field).collect();
    let mut text = |text: &Option<String>| text.as_deref().map(|it| mask.text(it));
    let [user, impersonated, client] =
        [&actor.user, &actor.impersonated, &actor.client].map(&mut text);
    let place = Place::of_change(change)?;
    Some(Entry {
        time: change.time,
        action: change.action.name(),
        group: mask.text(id.kind.group()),
        kind: mask.text(id.kind.name()),
        namespace: mask.text(&id.namespace),
        name: mask.text(&id.name),
        actor: actor.kind.name(),
        user,
        impersonated,
        client,
        statement: mask.text(&actor.statement(change.action, id, change.remark.as_deref(), &[])),
        fields,
        place: Place {
            input: mask.text(&place.input).into(),
            file: mask.text(&place.file).into(),
            ..place
        },
    })
}
