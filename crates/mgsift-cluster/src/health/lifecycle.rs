//! What an object's metadata and spec say about its status: deleted, paused or out of date.

use jiff::Timestamp;
use mgsift_index::word::words;
use mgsift_index::{Object, time_of};

use super::fields;
use super::sign::{Meaning, Sign};

pub(super) fn deletion(object: &Object) -> Option<Sign<'_>> {
    /// More would crowd a title.
    const NAMED: usize = 3;
    let since = object.deleted_at()?;
    let finalizers = object.at("metadata.finalizers");
    let names: Vec<&str> = finalizers.items().take(NAMED).map(|it| it.str()).collect();
    let (node, statement) = match names[..] {
        [] => (object.at("metadata.deletionTimestamp"), String::new()),
        [name] => (finalizers, format!(", held by finalizer {name}")),
        _ => (
            finalizers,
            format!(", held by finalizers {}", names.join(", ")),
        ),
    };
    let sign = Sign::new(
        Meaning::Deletion,
        node,
        format!("is being deleted{statement}"),
    );
    Some(sign.since(Some(since)))
}

/// A request, in the spec or an annotation, that its controller leave it alone.
pub(super) fn pause(object: &Object) -> Option<Sign<'_>> {
    const SWITCHES: &[&str] = &[
        "pause",
        "paused",
        "suspend",
        "suspended",
        "hibernate",
        "stopped",
    ];
    let is_switch = |key: &str| {
        let name = key.rsplit('/').next().unwrap_or(key);
        let mut rest = words(name).filter(|word| !word.is_any(&["reconcile", "reconciliation"]));
        rest.next().is_some_and(|word| word.is_any(SWITCHES)) && rest.next().is_none()
    };
    let settings = ["spec", "metadata.annotations"].map(|path| object.at(path).entries());
    settings.into_iter().flatten().find_map(|(key, value)| {
        let statement = match key {
            "managementState" if matches!(value.str(), "Removed" | "Unmanaged") => {
                format!("is {}", value.str())
            }
            _ if value.as_bool() != Some(true) || !is_switch(key) => return None,
            _ if key.contains("suspend") => "is suspended".into(),
            _ => "is paused".into(),
        };
        Some(Sign::new(Meaning::Pause, value, statement))
    })
}

pub(super) fn stale_status(object: &Object) -> Option<Sign<'_>> {
    let node = object.at("status.observedGeneration");
    // Controllers that do not keep this field leave it at zero.
    let observed = node.as_u64().filter(|observed| *observed > 0)?;
    let generation = object.at("metadata.generation").as_u64()?;
    (observed < generation).then(|| {
        let statement =
            format!("is at generation {generation}, but its controller has seen only {observed}");
        Sign::new(Meaning::StaleStatus, node, statement).since(spec_written_at(object))
    })
}

/// The last write by a manager of its spec, which is no earlier than the spec's last change.
fn spec_written_at(object: &Object) -> Option<Timestamp> {
    let tree = object.with_managers()?;
    let managers = tree.root().at("metadata.managedFields").items();
    managers
        .filter(|manager| manager.at("fieldsV1.f:spec").exists())
        .filter_map(|manager| time_of(manager.get("time")))
        .max()
}

/// Whether it stands for one run of a task, such as a build or a backup, whose failure stays on
/// record, and not for something that a controller keeps working.
pub fn is_one_off(object: &Object) -> bool {
    #[rustfmt::skip]
    const TASKS: &[&str] = &[
        "Backup", "Build", "Job", "Migration", "Request", "Restore", "Run", "Snapshot", "Workflow",
    ];
    let is_task = words(object.kind().name())
        .last()
        .is_some_and(|noun| noun.is_any(TASKS));
    let has = |name| object.condition(name).is_some();
    let ends = is_task || has("Succeeded") || fields::ended_at(object.at("status")).is_some();
    // The spec comes last, since reading it parses the whole object.
    ends && !has("Available") && !has("Degraded") && !object.at("spec.schedule").exists()
}
