//! The JSON Schemas of a tool's arguments and results.

use std::collections::BTreeSet;

use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use schemars::{JsonSchema, Schema};
use serde_json::{Map, Value};

/// Without references or null, which some clients cannot pass on to their model.
pub(crate) fn of_arguments<T: JsonSchema>() -> Map<String, Value> {
    let settings = SchemaSettings::draft2020_12().with(|it| it.inline_subschemas = true);
    generate::<T>(settings, |schema| {
        for keyword in ["type", "enum"] {
            if let Some(Value::Array(choices)) = schema.get_mut(keyword) {
                choices.retain(|it| !it.is_null() && it != "null");
            }
        }
        if let Some(kind) = schema.get_mut("type").filter(|it| it.is_array()) {
            *kind = kind[0].take();
        }
        schema.remove("default");
    })
}

/// Nothing is required, since any part of a result may be cut.
pub(crate) fn of_result<T: JsonSchema>() -> Map<String, Value> {
    let settings = SchemaSettings::draft2020_12().for_serialize();
    generate::<T>(settings, |schema| drop(schema.remove("required")))
}

fn generate<T: JsonSchema>(settings: SchemaSettings, adapt: fn(&mut Schema)) -> Map<String, Value> {
    let tidy = move |schema: &mut Schema| {
        // Validators warn of Rust's own formats, such as `uint64`.
        schema.remove("format");
        if let Some(Value::String(text)) = schema.get_mut("description") {
            *text = text.replace('\n', " ");
        }
        adapt(schema);
    };
    let generator = settings
        .with_transform(RecursiveTransform(tidy))
        .into_generator();
    let mut schema = std::mem::take(generator.into_root_schema_for::<T>().ensure_object());
    schema.retain(|keyword, _| !["$schema", "title", "description"].contains(&keyword.as_str()));
    schema
}

/// The names of a schema's fields and its constants.
pub(crate) fn vocabulary(schema: &Value, words: &mut BTreeSet<String>) {
    for item in schema.as_array().into_iter().flatten() {
        vocabulary(item, words);
    }
    for (keyword, value) in schema.as_object().into_iter().flatten() {
        match (keyword.as_str(), value) {
            ("properties", Value::Object(fields)) => words.extend(fields.keys().cloned()),
            ("const", Value::String(word)) => words.extend([word.clone()]),
            ("enum", Value::Array(all)) => {
                words.extend(all.iter().filter_map(Value::as_str).map(Into::into));
            }
            _ => {}
        }
        vocabulary(value, words);
    }
}
