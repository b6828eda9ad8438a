//! Changes as audit logs record them.

use mgsift_audit::{Class, Effect, Origin, Quoted, Request, Write};
use mgsift_diagnosis::{Action, Actor, ActorKind};
use mgsift_index::{Kind, kinds};

use super::fields::{Content, Version};
use super::{Change, Record, actor_kind};
use crate::{Model, ObjectId};

impl<'a> Model<'a> {
    /// The object that a request is about. A kind that the input does not define goes by its plural.
    pub fn target(&self, request: &Request<'_>) -> ObjectId {
        let (group, resource) = (request.group, request.resource);
        let is_meant = |kind: &&Kind| kind.group() == group && kind.plural() == resource;
        let defined = || {
            let definitions = self.index.objects(&kinds::CUSTOM_RESOURCE_DEFINITION);
            let name = format!("{resource}.{group}");
            let found = definitions.binary_search_by(|it| it.name().cmp(&name));
            let kind = Kind::in_group(group, definitions[found.ok()?].at("spec.names.kind").str());
            Some(kind).filter(|kind| is_meant(&kind))
        };
        let kind = (Kind::from_resource(resource, Some(group)))
            .or_else(|| self.index.kinds().find(is_meant))
            .cloned()
            .or_else(defined)
            .unwrap_or_else(|| Kind::in_group(group, resource));
        ObjectId::new(&kind, request.home(), &request.name.text())
    }

    pub(super) fn audited_changes_of(&self, id: &ObjectId) -> Vec<Change<'a>> {
        let audit = self.audit;
        if audit.writes().is_empty() {
            return Vec::new();
        }
        let resource = match id.kind.name().starts_with(char::is_lowercase) {
            true => id.kind.name().into(),
            false => id.kind.plural(),
        };
        let mut last_state = None;
        let writes = audit.writes_of(id.kind.group(), &resource, &id.namespace, &id.name);
        let changes = writes.filter_map(|write| {
            let change = change(write, id, &mut last_state);
            // Another's write may have been dropped after this one, and would be laid at the next door.
            last_state.take_if(|_| audit.horizon(Class::Routine) >= Some(write.line.time));
            change
        });
        changes.collect()
    }
}

/// `last_state` is the object as the previous write left it, if its body was recorded.
fn change<'a>(
    write: &'a Write,
    id: &ObjectId,
    last_state: &mut Option<&'a str>,
) -> Option<Change<'a>> {
    let request = write.line.request();
    let action = match Effect::of(&request)? {
        Effect::Created => Action::Created,
        Effect::Updated => Action::Changed,
        Effect::Scaled => Action::Scaled,
        Effect::Deleted => Action::Deleted,
        Effect::Evicted => Action::Evicted,
    };
    let is_whole = matches!(action, Action::Created | Action::Changed);
    let sent = Some(request.request_body).filter(|body| !body.is_empty());
    let state = Some(request.response_body).filter(|body| !body.is_empty());
    let state = (state.or(sent.filter(|_| request.verb != "patch"))).filter(|_| is_whole);
    let content = match (
        action,
        std::mem::replace(last_state, state).zip(state),
        sent,
    ) {
        (Action::Changed, Some((before, after)), _) => {
            Content::Between(Version::Body(before), Version::Body(after))
        }
        (Action::Changed, _, Some(patch)) if request.verb == "patch" => Content::Patch(patch),
        (Action::Scaled, _, Some(scale)) => Content::Patch(scale),
        (Action::Changed, ..) => match request.parameter("fieldManager") {
            Some("kubectl-label") => Content::Paths(vec!["metadata.labels".into()]),
            Some("kubectl-annotate") => Content::Paths(vec!["metadata.annotations".into()]),
            Some("kubectl-taint") => Content::Paths(vec!["spec.taints".into()]),
            _ => Content::Unknown,
        },
        _ => Content::Unknown,
    };
    let text = |field: Quoted<'_>| (!field.is_empty()).then(|| field.text().into_owned());
    let remark = match request.subresource {
        "" | "scale" | "eviction" => {
            (request.verb == "deletecollection").then_some("all that matched")
        }
        part => Some(part),
    };
    Some(Change {
        time: write.line.time,
        object: id.clone(),
        action,
        actor: Actor {
            kind: match write.class {
                Class::Person | Class::Pipeline => actor_kind(Origin::of_request(&request)),
                _ => ActorKind::Controller,
            },
            user: text(request.user),
            impersonated: text(request.impersonated),
            client: Some(request.client().to_owned()).filter(|it| !it.is_empty()),
        },
        remark: remark.map(Into::into),
        record: Record::Audit(&write.line),
        content,
    })
}
