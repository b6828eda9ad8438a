//! Which fields a change wrote, and with what.

use mgsift_index::{Kind, Object};
use serde_json::{Map, Value};

use super::Change;

/// What is known of the fields. Nothing is compared until someone asks.
#[derive(Clone)]
pub(super) enum Content<'a> {
    Unknown,
    /// Fields without their values.
    Paths(Vec<String>),
    /// The body of a patch, as JSON.
    Patch(&'a str),
    Between(Version<'a>, Version<'a>),
    /// ConfigMaps by name, each before and after.
    Copies(Vec<(&'a str, &'a Object, &'a Object)>),
}

#[derive(Clone, Copy)]
pub(super) enum Version<'a> {
    /// The whole object, as JSON.
    Body(&'a str),
    /// An object that holds a revision's `spec` below a JSON pointer.
    Revision(&'a Object, &'static str),
}

/// A value is `None` where the field was unset, or the record does not show it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FieldChange {
    /// Such as `spec.containers[web].image`.
    pub path: String,
    pub before: Option<Value>,
    pub after: Option<Value>,
}

/// What differs between any two revisions or writes, and so says nothing.
#[rustfmt::skip]
const BOOKKEEPING: [&str; 9] = [
    "apiVersion", "kind", "metadata.resourceVersion", "metadata.generation", "metadata.managedFields",
    "metadata.uid", "metadata.creationTimestamp", "metadata.name", "metadata.namespace",
];
const OF_REVISIONS: [&str; 2] = ["spec.replicas", "spec.selector"];
/// The keys by which the items of two lists are matched.
const ITEM_KEYS: [&str; 3] = ["mountPath", "name", "path"];

impl Content<'_> {
    /// More is better.
    pub(super) fn detail(&self) -> u8 {
        match self {
            Self::Unknown => 0,
            Self::Paths(_) => 1,
            Self::Patch(_) => 2,
            Self::Between(..) | Self::Copies(_) => 3,
        }
    }
}

/// A value, and what may be shown of it.
#[derive(Clone, Copy)]
struct Side<'v> {
    raw: &'v Value,
    shown: &'v Value,
}

impl Change<'_> {
    /// The fields that it wrote. Values are compared as they are, and given as `mask` leaves them. It
    /// gets whole objects, by which it can tell what is secret.
    pub fn fields(&self, mask: &dyn Fn(&Kind, Value) -> Value) -> Vec<FieldChange> {
        let mut found = Vec::new();
        let masked = |kind, raw: Value| (mask(kind, raw.clone()), raw);
        let of_object = |object: &Object| {
            let raw = object.glance(|root| root.to_json());
            (mask(object.kind(), raw.clone()), raw)
        };
        let of_body = |body| {
            masked(
                &self.object.kind,
                serde_json::from_str(body).unwrap_or_default(),
            )
        };
        match &self.content {
            Content::Unknown => {}
            Content::Paths(paths) => found.extend(paths.iter().map(|path| FieldChange {
                path: path.clone(),
                before: None,
                after: None,
            })),
            Content::Patch(body) => {
                let patch = merge_patch(serde_json::from_str(body).unwrap_or_default());
                let sent = masked(&self.object.kind, patch);
                leaves("", Side::of(&sent), &mut found);
            }
            Content::Between(before, after) => {
                let [before, after] = [before, after].map(|version| match *version {
                    Version::Body(body) => of_body(body),
                    Version::Revision(object, pointer) => {
                        let spec = |whole: Value| {
                            let spec = whole.pointer(pointer).map(|it| it["spec"].clone());
                            Value::from_iter([("spec", spec.unwrap_or_default())])
                        };
                        let (shown, raw) = of_object(object);
                        (spec(shown), spec(raw))
                    }
                });
                compare("", Side::of(&before), Side::of(&after), &mut found);
            }
            Content::Copies(maps) => {
                for (name, before, after) in maps {
                    let [before, after] = [before, after].map(|it| of_object(it));
                    let [before, after] = [&before, &after].map(|it| Side::of(it).get("data"));
                    compare(name, before, after, &mut found);
                }
            }
        }
        let is_revision = matches!(self.content, Content::Between(Version::Revision(..), _));
        // The writes of statuses in between are not kept.
        let is_stale = self.remark.as_deref() != Some("status");
        let ignored = (BOOKKEEPING
            .iter()
            .chain(OF_REVISIONS.iter().filter(|_| is_revision)))
        .chain(is_stale.then_some(&"status"));
        found.retain(|field| {
            let is_under = |path: &&str| {
                let rest = field.path.strip_prefix(path);
                rest.is_some_and(|rest| rest.is_empty() || rest.starts_with(['.', '[']))
            };
            let is_derived = ["pod-template-hash", "last-applied-configuration"];
            !ignored.clone().any(is_under) && !is_derived.iter().any(|it| field.path.contains(it))
        });
        found
    }

    /// The paths alone.
    pub fn paths(&self) -> Vec<String> {
        let fields = self.fields(&|_, _| Value::Null).into_iter();
        fields.map(|field| field.path).collect()
    }
}

impl<'v> Side<'v> {
    fn of((shown, raw): &'v (Value, Value)) -> Self {
        Self { raw, shown }
    }

    fn get(self, key: impl serde_json::value::Index + Copy) -> Self {
        Self {
            raw: &self.raw[key],
            shown: &self.shown[key],
        }
    }

    fn value(self) -> Option<Value> {
        Some(self.shown.clone()).filter(|it| !it.is_null())
    }

    /// Its children by the ending that each adds to a path. `None` for a value that is compared whole.
    fn children(self) -> Option<Vec<(String, Self)>> {
        match self.raw {
            Value::Object(fields) => {
                let keys = fields.keys().filter(|key| !key.starts_with('$'));
                Some(keys.map(|key| (format!(".{key}"), self.get(key))).collect())
            }
            Value::Array(items) if !items.is_empty() => {
                let is_in_all = |key: &&&str| items.iter().all(|item| item[**key].is_string());
                let key = ITEM_KEYS.iter().find(is_in_all)?;
                let named = |(at, item): (usize, &Value)| {
                    (
                        format!("[{}]", item[key].as_str().unwrap_or_default()),
                        self.get(at),
                    )
                };
                Some(items.iter().enumerate().map(named).collect())
            }
            _ => None,
        }
    }

    /// The JSON document that a string holds, as a ConfigMap's often do.
    fn document(self) -> Option<(Value, Value)> {
        let parse = |it: &Value| serde_json::from_str::<Map<_, _>>(it.as_str()?).ok();
        let shown = parse(self.shown).map(Value::Object).unwrap_or_default();
        Some((shown, parse(self.raw)?.into()))
    }
}

fn longer(path: &str, ending: &str) -> String {
    format!("{path}{ending}").trim_start_matches('.').into()
}

fn compare(path: &str, before: Side<'_>, after: Side<'_>, found: &mut Vec<FieldChange>) {
    if before.raw == after.raw {
        return;
    }
    if let Some((before, after)) = before.document().zip(after.document()) {
        return compare(path, Side::of(&before), Side::of(&after), found);
    }
    let Some((old, new)) = before.children().zip(after.children()) else {
        let (before, after) = match (before.value(), after.value()) {
            (Some(Value::String(before)), Some(Value::String(after))) => {
                let [before, after] = differing_lines(&before, &after).map(Value::from);
                (Some(before), Some(after))
            }
            values => values,
        };
        let path = path.into();
        return found.push(FieldChange {
            path,
            before,
            after,
        });
    };
    let unset = Side {
        raw: &Value::Null,
        shown: &Value::Null,
    };
    let mut old: std::collections::BTreeMap<_, _> = old.into_iter().collect();
    for (ending, side) in new {
        let before = old.remove(&ending).unwrap_or(unset);
        compare(&longer(path, &ending), before, side, found);
    }
    for (ending, side) in old {
        compare(&longer(path, &ending), side, unset, found);
    }
}

/// Two texts without the lines with which both begin and end, unless that is all of them.
fn differing_lines(before: &str, after: &str) -> [String; 2] {
    let [old, new] = [before, after].map(|text| Vec::from_iter(text.split('\n')));
    let same = |pair: &(&&str, &&str)| before != after && pair.0 == pair.1;
    let start = old.iter().zip(&new).take_while(same).count();
    let ends = old[start..].iter().rev().zip(new[start..].iter().rev());
    let end = ends.take_while(same).count();
    [&old, &new].map(|lines| lines[start..lines.len() - end].join("\n"))
}

fn leaves(path: &str, side: Side<'_>, found: &mut Vec<FieldChange>) {
    match side.children() {
        Some(children) => {
            // An item's name only says which item is meant.
            let is_name = |ending: &str| path.ends_with(']') && ending == ".name";
            for (ending, child) in children.into_iter().filter(|it| !is_name(&it.0)) {
                leaves(&longer(path, &ending), child, found);
            }
        }
        None if path.is_empty() => {}
        None => found.push(FieldChange {
            path: path.into(),
            before: None,
            after: side.value(),
        }),
    }
}

/// Lays a JSON patch out as the object that it changes, so that masking sees where each value goes.
fn merge_patch(patch: Value) -> Value {
    const DEEPEST: usize = 32;
    let Value::Array(operations) = patch else {
        return patch;
    };
    let mut merged = Value::Null;
    for operation in operations.iter().filter(|it| it["op"] != "test") {
        let path = operation["path"].as_str().unwrap_or_default();
        let place = path
            .split('/')
            .skip(1)
            .take(DEEPEST)
            .fold(&mut merged, |place, step| {
                if !place.is_object() {
                    *place = Map::new().into();
                }
                &mut place[step.replace("~1", "/").replace("~0", "~")]
            });
        // Within a list, the path does not show whose value this is, and it may be a password's.
        let is_in_list = path.split('/').any(|step| step.parse::<usize>().is_ok());
        let is_bare = is_in_list && operation["value"].is_string() && !path.ends_with("/image");
        *place = if is_bare {
            Value::Null
        } else {
            operation["value"].clone()
        };
    }
    merged
}
