//! Kinds that `oc` has no form of its own for, such as custom resources.
//!
//! Their description is their YAML with the keys spelled as words, in alphabetical order, and with
//! nothing between the items of a list.

use super::Rule;
use super::values::{column_condition, is_status, set_text, text};
use crate::transcript::entry::Entry;
use crate::transcript::field::{Field, Value};
use crate::transcript::screen::join;
use crate::transcript::view::View;

/// The columns that custom resources commonly define.
pub(in crate::transcript) static CUSTOM_ROW: &[Rule] = &[
    ("PHASE", "status.phase", text),
    ("STATE", "status.state", text),
    ("HEALTH", "status.health", text),
    ("HEALTH STATUS", "status.health.status", text),
    ("", "status", row_status),
];

/// Lists that often have just one item, which then looks like a map.
#[rustfmt::skip]
const LISTS: [&str; 24] = [
    "addresses", "backendRefs", "containers", "deployments", "endpoints", "env", "history", "hosts",
    "initContainers", "listeners", "matchExpressions", "nodeSelectorTerms", "ownerReferences",
    "parents", "ports", "relatedObjects", "requirementStatus", "rules", "taints", "tolerations",
    "validations", "versions", "volumes", "webhooks",
];
/// Maps whose values are strings, whatever they look like.
const STRING_MAPS: [&str; 4] = ["annotations", "labels", "matchLabels", "nodeSelector"];

pub(in crate::transcript) fn read_description<'a>(view: &mut View<'a>, description: &Entry<'a>) {
    const COMMON: [&str; 5] = ["Name", "Namespace", "Labels", "Annotations", "Events"];
    let own = description
        .children
        .iter()
        .filter(|it| !it.key.is_empty() && !COMMON.contains(&it.key));
    let entries = own.map(|entry| (key(entry.key), entry));
    view.root.add("", map(description.whole, entries, ""));
    if view.is_whole {
        view.shown.0.insert("*".into());
    }
}

fn map<'a, 'e>(
    at: &'a str,
    entries: impl Iterator<Item = (String, &'e Entry<'a>)>,
    parent: &str,
) -> Field<'a>
where
    'a: 'e,
{
    let field = |(key, entry): (String, &Entry<'a>)| {
        let field = match entry.children.is_empty() || !entry.value.is_empty() {
            _ if entry.value == "<nil>" || key == "managedFields" => return None,
            true if STRING_MAPS.contains(&parent) => Field::text(entry.value),
            // The core group has no name.
            true if key == "apiGroups" => Field::list(entry.value, [Field::text(entry.value)])?,
            // An empty string, map and list look alike.
            true if entry.value.is_empty() && key != "group" => Field::map(entry.value),
            true => scalar(entry.extent()),
            false => collection(&key, entry),
        };
        Some((key, field.labelled(entry.label)))
    };
    Field::new(at, Value::Map(entries.filter_map(field).collect()))
}

fn scalar(text: &str) -> Field<'_> {
    match text {
        "true" | "false" => Field::plain(text, text),
        _ => Field::number(text)
            .filter(|it| it.str("") == text)
            .unwrap_or_else(|| Field::text(text)),
    }
}

fn collection<'a>(name: &str, entry: &Entry<'a>) -> Field<'a> {
    let children = &entry.children;
    let is_keyed =
        |child: &Entry<'_>| !child.key.is_empty() && !child.key.contains(['"', '\'', '(', ',']);
    if !children.first().is_some_and(is_keyed) {
        let items = children.iter().map(|child| scalar(child.whole));
        return Field::new(entry.extent(), Value::List(items.collect()));
    }
    let keyed: Vec<(String, &Entry<'a>)> = children
        .iter()
        .filter(|it| is_keyed(it))
        .map(|it| (key(it.key), it))
        .collect();
    let is_before = |one: &str, next: &str| one < next || one.to_lowercase() < next.to_lowercase();
    let items: Vec<_> = keyed
        .chunk_by(|one, next| is_before(&one.0, &next.0))
        .collect();
    let mut keys: Vec<&str> = keyed.iter().map(|it| it.0.as_str()).collect();
    keys.sort_unstable();
    let repeats = keys.windows(2).any(|pair| pair[0] == pair[1]);
    let is_conditions = (name == "conditions" || name.ends_with("Conditions"))
        && keyed.iter().all(|it| it.1.children.is_empty());
    if !(repeats || is_conditions || LISTS.contains(&name)) {
        return map(entry.extent(), keyed.into_iter(), name);
    }
    let item = |keys: &[(String, &Entry<'a>)]| {
        let whole = join(entry.whole, keys[0].1.line, keys[keys.len() - 1].1.whole);
        map(whole, keys.iter().cloned(), name)
    };
    Field::new(
        entry.extent(),
        Value::List(items.into_iter().map(item).collect()),
    )
}

/// `Last Transition Time` was `lastTransitionTime`. A key with other than letters is as it was.
fn key(label: &str) -> String {
    if !label
        .bytes()
        .all(|byte| byte.is_ascii_alphabetic() || b" -".contains(&byte))
    {
        return label.into();
    }
    let mut key = String::new();
    for word in label.split(' ') {
        match key.is_empty() || key.ends_with('-') {
            true => key.push_str(&word.to_ascii_lowercase()),
            false => key.push_str(word),
        }
    }
    key
}

/// STATUS is a phase in some tables, and the message or the status of a condition in others.
fn row_status<'a>(row: &Entry<'a>) -> Option<Field<'a>> {
    let said = row.of("STATUS");
    let is_phase = !said.contains(' ') && !is_status(said);
    let message =
        set_text(row.of("MESSAGE")).or_else(|| set_text(said).filter(|_| said.contains(' ')));
    let names = [
        "Ready",
        "Available",
        "Healthy",
        "Synced",
        "Succeeded",
        "Degraded",
    ];
    let conditions = names
        .into_iter()
        .filter_map(|name| column_condition(row, name));
    let explained = conditions.map(|it| {
        it.with("reason", set_text(row.of("REASON")))
            .with("message", message.clone())
    });
    let status = Field::map(row.line)
        .with("phase", set_text(said).filter(|_| is_phase))
        .with("conditions", Field::list(row.line, explained));
    Some(status)
}
