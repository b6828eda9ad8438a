//! Whole objects. Every output that shows an object's values takes them from here.

use serde_json::Value;

use crate::{MASK, Redactor, SECRET_PLACES, is_secret_file};

impl Redactor {
    /// Learns the secrets and names in an object, since a few of its lines may not show them.
    pub fn learn_object(&mut self, object: &Value) {
        self.learn_from(&object.to_string());
        self.learn_documents(object);
    }

    /// The object with its secrets masked, and in the same shape. Its names stay.
    pub fn mask_object(&self, group: &str, kind: &str, mut object: Value) -> Value {
        let mut redactor = self.without_names();
        redactor.learn_object(&object);
        for place in SECRET_PLACES {
            if (place.group, place.kind) == (group, kind) {
                mask_place(&mut object, place.path);
            }
        }
        let files = object.pointer_mut("/spec/config/storage/files");
        for file in files.and_then(Value::as_array_mut).into_iter().flatten() {
            if file["path"].as_str().is_some_and(is_secret_file) {
                mask_place(file, "contents.source");
                mask_place(file, "append.*.source");
            }
        }
        redactor.mask_documents(&mut object);
        let redaction = redactor.redact(&object.to_string());
        if !redaction.changed() {
            return object;
        }
        // A redactor keeps JSON valid. Should it ever fail to, hide too much rather than too little.
        serde_json::from_str(&redaction.text).unwrap_or_else(|_| MASK.into())
    }

    /// As [`Self::mask_object`], for the body of a request or a response, which may be a patch or a
    /// list. No collector has emptied a Secret in one, and a patch does not show what it holds.
    pub fn mask_body(&self, group: &str, kind: &str, mut body: Value) -> Value {
        if let Some(items) = body.get_mut("items").and_then(Value::as_array_mut) {
            for item in items {
                *item = self.mask_body(group, kind, item.take());
            }
        }
        let is_secret = (group, kind) == ("", "Secret");
        if is_secret {
            mask_place(&mut body, "data.*");
            mask_place(&mut body, "stringData.*");
            let applied = "/metadata/annotations/kubectl.kubernetes.io~1last-applied-configuration";
            body.pointer_mut(applied)
                .into_iter()
                .for_each(|it| *it = MASK.into());
        }
        for operation in body.as_array_mut().into_iter().flatten() {
            let is_image = operation["path"]
                .as_str()
                .is_some_and(|it| it.ends_with("/image"));
            let value = operation.get_mut("value").filter(|_| !is_image);
            if let Some(value) =
                value.filter(|it| is_secret || !(it.is_number() || it.is_boolean()))
            {
                *value = MASK.into();
            }
        }
        self.mask_object(group, kind, body)
    }

    fn learn_documents(&mut self, value: &Value) {
        match value {
            Value::String(text) if is_document(text) => self.learn_from(text),
            Value::Array(items) => items.iter().for_each(|it| self.learn_documents(it)),
            Value::Object(fields) => fields.values().for_each(|it| self.learn_documents(it)),
            _ => {}
        }
    }

    fn mask_documents(&self, value: &mut Value) {
        match value {
            Value::String(text) if is_document(text) => *text = self.mask_secrets(text),
            Value::Array(items) => items.iter_mut().for_each(|it| self.mask_documents(it)),
            Value::Object(fields) => fields.values_mut().for_each(|it| self.mask_documents(it)),
            _ => {}
        }
    }
}

/// A file, a script or a last-applied configuration, whose structure JSON's escapes would blur.
fn is_document(text: &str) -> bool {
    text.contains(['\n', '"'])
}

/// A redactor does not learn short values, so these places are also masked directly.
fn mask_place(value: &mut Value, path: &str) {
    let (step, rest) = path.split_once('.').unwrap_or((path, ""));
    match (step, value) {
        ("", Value::String(secret)) if !secret.is_empty() => *secret = MASK.into(),
        ("*", Value::Array(items)) => items.iter_mut().for_each(|it| mask_place(it, rest)),
        ("*", Value::Object(fields)) => fields.values_mut().for_each(|it| mask_place(it, rest)),
        (key, Value::Object(fields)) => {
            if let Some(field) = fields.get_mut(key) {
                mask_place(field, rest);
            }
        }
        _ => {}
    }
}
