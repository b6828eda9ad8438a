//! What an object's metadata remembers: its creation, its deletion, and the last write of each
//! field manager.

use jiff::SignedDuration;
use mgsift_audit::Origin;
use mgsift_diagnosis::{Action, Actor, ActorKind};
use mgsift_document::Node;
use mgsift_index::{Kind, Object, kinds, time_of};

use super::fields::Content;
use super::{Change, actor_kind};

/// Whether objects of this kind are the cluster's configuration, which administrators write.
pub(super) fn is_setting(kind: &Kind) -> bool {
    kind.group() == "config.openshift.io" && *kind != kinds::CLUSTER_OPERATOR
}

pub(super) fn changes<'a>(object: &Object) -> Vec<Change<'a>> {
    let Some(tree) = object.with_managers() else {
        return Vec::new();
    };
    let metadata = tree.root().get("metadata");
    let entries = metadata.get("managedFields").items();
    let mut changes: Vec<_> = entries.filter_map(|it| write(object, it)).collect();
    if let Some(time) = object.created_at()
        && changes.iter().all(|it| it.action != Action::Created)
    {
        let field = metadata.get("creationTimestamp");
        changes.push(Change::new(time, object.into(), Action::Created, field));
    }
    let grace = metadata.get("deletionGracePeriodSeconds").as_i64();
    let grace = SignedDuration::from_secs(grace.unwrap_or(0));
    if let Some(time) = object
        .deleted_at()
        .and_then(|it| it.checked_sub(grace).ok())
    {
        let field = metadata.get("deletionTimestamp");
        changes.push(Change::new(time, object.into(), Action::Deleted, field));
    }
    changes
}

fn write<'a>(object: &Object, entry: Node<'_>) -> Option<Change<'a>> {
    let mut paths = Vec::new();
    owned_paths(entry.get("fieldsV1"), "", &mut paths);
    paths.retain(|path| !path.starts_with("status"));
    let time = time_of(entry.get("time"));
    let time = time.filter(|_| !paths.is_empty() && entry.get("subresource").str() != "status")?;
    let manager = entry.get("manager");
    let mut change = Change::new(time, object.into(), Action::Changed, manager);
    let is_owned = object.owners().any(|owner| owner.is_controller);
    change.actor = Actor {
        kind: match Origin::of_manager(manager.str()) {
            // Every pod of a workload that a tool once wrote would otherwise be news.
            _ if is_owned && *object.kind() == kinds::POD => ActorKind::Controller,
            origin => actor_kind(origin),
        },
        client: manager.as_str().map(Into::into),
        ..Actor::default()
    };
    if Some(time) == object.created_at() {
        change.action = Action::Created;
        return Some(change);
    }
    // Whoever applies a whole object owns all its fields, changed or not.
    if entry.get("operation").str() != "Apply" {
        paths.sort_by_key(|path| path.starts_with("metadata"));
        change.content = Content::Paths(paths);
    }
    Some(change)
}

/// Spells `f:spec: {f:containers: {k:{"name":"web"}: {f:image: {}}}}` as `spec.containers[web].image`.
fn owned_paths(fields: Node<'_>, path: &str, paths: &mut Vec<String>) {
    let mut children = fields.entries().filter(|(key, _)| *key != ".").peekable();
    if children.peek().is_none()
        && !path.is_empty()
        && !path.ends_with("last-applied-configuration")
    {
        paths.push(path.into());
    }
    for (key, child) in children {
        let longer = match key.split_once(':') {
            Some(("f", name)) if path.is_empty() => name.into(),
            Some(("f", name)) => format!("{path}.{name}"),
            Some(("k", keys)) => {
                let keys: serde_json::Map<_, _> = serde_json::from_str(keys).unwrap_or_default();
                let name = keys.get("name").or(keys.values().next());
                let name = name.map(ToString::to_string).unwrap_or_default();
                format!("{path}[{}]", name.trim_matches('"'))
            }
            _ => path.into(),
        };
        owned_paths(child, &longer, paths);
        paths.dedup();
    }
}
