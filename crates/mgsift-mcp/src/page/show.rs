//! The last pass over all that a result holds of the inputs, whatever its tool has masked already.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::archive::Archive;

/// A page must have room for a field's name, and Kubernetes allows 317 bytes.
const KEY_BYTES: usize = 512;

pub(super) struct Showing<'a> {
    pub(super) archive: &'a Archive,
    /// The schema's own words, which stay even if the user's `--redact-word` is in one.
    pub(super) vocabulary: &'a BTreeSet<String>,
    /// Whether a path has lost the archive's root.
    pub(super) has_shortened: bool,
}

impl Showing<'_> {
    pub(super) fn show(&mut self, value: Value) -> Value {
        if let Some(mut names) = self.archive.veil.names() {
            // A field's name may show what its value is.
            names.learn_names_from(&value.to_string());
        }
        self.walk(value)
    }

    fn walk(&mut self, value: Value) -> Value {
        match value {
            Value::String(text) => self.text(text).into(),
            Value::Array(items) => items.into_iter().map(|item| self.walk(item)).collect(),
            Value::Object(mut fields) => {
                let is_place = ["line", "count"].iter().any(|it| fields.contains_key(*it));
                if is_place && let Some(Value::String(file)) = fields.get_mut("file") {
                    self.shorten(file);
                    let only = self.archive.only_input.as_deref();
                    fields.retain(|key, value| {
                        key != "input" || only.is_none_or(|only| value != only)
                    });
                }
                let field =
                    |(key, field)| (super::clipped(self.text(key), KEY_BYTES), self.walk(field));
                fields.into_iter().map(field).collect()
            }
            other => other,
        }
    }

    fn text(&self, text: String) -> String {
        match self.vocabulary.contains(&text) {
            true => text,
            false => self.archive.veil.text(&text),
        }
    }

    fn shorten(&mut self, file: &mut String) {
        let root = &self.archive.root;
        // A report's paths have their pseudonyms already.
        let short =
            (file.strip_prefix(root)).or_else(|| file.strip_prefix(&self.archive.veil.text(root)));
        if let Some(short) = short.filter(|_| !root.is_empty()) {
            *file = short.to_owned();
            self.has_shortened = true;
        }
    }
}
