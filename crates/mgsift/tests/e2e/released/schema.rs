//! Compares a released JSON Schema with today's, whatever their definitions are called.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};

/// What a schema says of each path.
#[derive(Default)]
pub(super) struct Outline(BTreeMap<String, Facts>);

#[derive(Debug, Default)]
struct Facts {
    types: BTreeSet<String>,
    /// The only values allowed. Without any, all are.
    values: BTreeSet<String>,
    required: BTreeSet<String>,
}

impl Outline {
    pub(super) fn of(schema: &Value) -> Self {
        let mut outline = Self::default();
        outline.add("", schema, schema, &[]);
        outline
    }

    /// `entered` holds the references that lead here, since a definition may refer to itself.
    fn add(&mut self, path: &str, schema: &Value, root: &Value, entered: &[&str]) {
        if let Some(target) = schema["$ref"].as_str().filter(|it| !entered.contains(it)) {
            let definition = root.pointer(&target[1..]).unwrap();
            self.add(path, definition, root, &[entered, &[target]].concat());
        }
        let list = |key: &str| match &schema[key] {
            Value::Null => &[][..],
            Value::Array(items) => items.as_slice(),
            one => std::slice::from_ref(one),
        };
        let words = |key: &str| list(key).iter().map(Value::to_string);
        let facts = self.0.entry(path.into()).or_default();
        facts.types.extend(words("type"));
        facts.values.extend(words("enum").chain(words("const")));
        facts.required.extend(words("required"));
        for choice in ["anyOf", "oneOf", "allOf"].into_iter().flat_map(list) {
            self.add(path, choice, root, entered);
        }
        for item in ["items", "additionalProperties"].into_iter().flat_map(list) {
            if item.is_object() {
                self.add(&format!("{path}[]"), item, root, entered);
            }
        }
        for (key, property) in schema["properties"].as_object().into_iter().flatten() {
            self.add(&format!("{path}.{key}"), property, root, entered);
        }
    }

    pub(super) fn keys(&self) -> BTreeSet<&str> {
        let last = self.0.keys().filter_map(|path| path.rsplit('.').next());
        last.filter(|key| !key.ends_with("[]")).collect()
    }

    /// Where a program that reads what the released schema describes could trip today.
    pub(super) fn broken_for_readers(&self, today: &Self) -> Vec<String> {
        self.broken(today, |then, now| {
            now.types == then.types && now.required.is_superset(&then.required)
        })
    }

    /// Where a file that the released schema allows could be refused today.
    pub(super) fn broken_for_writers(&self, today: &Self) -> Vec<String> {
        self.broken(today, |then, now| {
            now.types.is_superset(&then.types) && now.required.is_subset(&then.required)
        })
    }

    fn broken(&self, today: &Self, holds: fn(&Facts, &Facts) -> bool) -> Vec<String> {
        let fault = |(path, then): (&String, &Facts)| match today.0.get(path) {
            Some(now) if holds(then, now) && now.values.is_superset(&then.values) => None,
            now => Some(format!("{path} was {then:?}, and is {now:?}")),
        };
        self.0.iter().filter_map(fault).collect()
    }
}

#[test]
fn a_schema_breaks_by_what_it_takes_away() {
    let outline = |field: Value, required: &[&str]| {
        Outline::of(&json!({
            "properties": {"a": {"$ref": "#/$defs/A"}}, "required": required, "$defs": {"A": field},
        }))
    };
    let words = |words: &[&str]| json!({"type": "string", "enum": words});
    let released = outline(words(&["x", "y"]), &["a"]);
    for (today, for_readers, for_writers) in [
        (outline(words(&["x", "y", "z"]), &["a"]), 0, 0),
        (outline(words(&["x"]), &["a"]), 1, 1),
        (outline(words(&["x", "y"]), &[]), 1, 0),
        (outline(words(&["x", "y"]), &["a", "b"]), 0, 1),
        (
            outline(
                json!({"type": ["string", "null"], "enum": ["x", "y"]}),
                &["a"],
            ),
            1,
            0,
        ),
    ] {
        assert_eq!(released.broken_for_readers(&today).len(), for_readers);
        assert_eq!(released.broken_for_writers(&today).len(), for_writers);
    }
}
