//! Compares JSON that a release wrote with today's, which may hold more.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};

/// The types that each path has in some values. Null tells no type.
#[derive(Default)]
pub(super) struct Fields(BTreeMap<String, BTreeSet<&'static str>>);

impl Fields {
    pub(super) fn add(&mut self, value: &Value) {
        self.add_at(String::new(), value);
    }

    fn add_at(&mut self, path: String, value: &Value) {
        let kind = match value {
            Value::Null => None,
            Value::Bool(_) => Some("boolean"),
            Value::Number(number) if number.is_f64() => Some("number"),
            Value::Number(_) => Some("integer"),
            Value::String(_) => Some("string"),
            Value::Array(items) => {
                for item in items {
                    self.add_at(format!("{path}[]"), item);
                }
                Some("array")
            }
            Value::Object(entries) => {
                for (key, entry) in entries {
                    self.add_at(format!("{path}.{key}"), entry);
                }
                Some("object")
            }
        };
        self.0.entry(path).or_default().extend(kind);
    }

    pub(super) fn keys(&self) -> BTreeSet<&str> {
        let paths = self.0.keys();
        paths.filter_map(|path| path.rsplit('.').next()).collect()
    }

    /// The fields that are gone, or have another type.
    pub(super) fn broken_in(&self, today: &Self) -> impl Iterator<Item = String> {
        self.0
            .iter()
            .filter_map(|(path, then)| match today.0.get(path) {
                None => Some(format!("{path} is gone")),
                Some(now) if then.is_empty() || now == then => None,
                Some(now) => Some(format!("{path} was {then:?}, and is {now:?}")),
            })
    }
}

/// The paths at which `now` lacks the value that `then` has.
pub(super) fn lost_values(then: &Value, now: &Value) -> Vec<String> {
    let below = |step: String, then: &Value, now: Option<&Value>| -> Vec<String> {
        let lost = now.map_or_else(|| vec![String::new()], |now| lost_values(then, now));
        lost.iter().map(|path| format!("{step}{path}")).collect()
    };
    match (then, now) {
        (Value::Object(then), Value::Object(now)) => then
            .iter()
            .flat_map(|(key, entry)| below(format!(".{key}"), entry, now.get(key)))
            .collect(),
        (Value::Array(then), Value::Array(now)) if then.len() == now.len() => {
            (then.iter().enumerate())
                .flat_map(|(at, item)| below(format!("[{at}]"), item, now.get(at)))
                .collect()
        }
        _ if then == now => Vec::new(),
        _ => vec![String::new()],
    }
}

#[test]
fn only_additions_go_unnoticed() {
    let fields = |value: &Value| {
        let mut fields = Fields::default();
        fields.add(value);
        fields
    };
    let then = json!({"a": [{"b": 1, "c": null}]});
    for (now, broken, lost) in [
        (json!({"a": [{"b": 1, "c": null, "d": 2}]}), 0, 0),
        (json!({"a": [{"b": 2, "c": "text"}]}), 0, 2),
        (json!({"a": [{"b": "1", "c": null}]}), 1, 1),
        (json!({"a": [{"b": 1}]}), 1, 1),
    ] {
        assert_eq!(
            fields(&then).broken_in(&fields(&now)).count(),
            broken,
            "{now}"
        );
        assert_eq!(lost_values(&then, &now).len(), lost, "{now}");
    }
}
