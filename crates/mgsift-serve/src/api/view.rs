//! An object as the API shows it: masked, and in a shape that typed clients can decode.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use mgsift_index::{Object, kinds};
use mgsift_query::manifest::{Managers, manifest_with};
use mgsift_redact::{MASK, Redactor};
use serde_json::{Value, json};

use super::catalog::Served;

/// Marks an object of which only the name is served.
const UNREADABLE: &str = "mgsift/unreadable";
/// The fields of a core event, each with its name in `events.k8s.io`.
const EVENT_FIELDS: [(&str, &str); 7] = [
    ("involvedObject", "regarding"),
    ("message", "note"),
    ("reportingComponent", "reportingController"),
    ("source", "deprecatedSource"),
    ("firstTimestamp", "deprecatedFirstTimestamp"),
    ("lastTimestamp", "deprecatedLastTimestamp"),
    ("count", "deprecatedCount"),
];

/// How a type's objects derive from the stored ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum View {
    Stored,
    /// An event of either group, in the fields of the core group.
    Event,
    /// The same, in the fields of `events.k8s.io`.
    NewerEvent,
    /// A namespace.
    Project,
    /// There are none: a review is a question.
    Review,
}

impl Served {
    pub(super) fn whole(&self, object: &Object, masking: Option<&Redactor>) -> Value {
        let mut value = manifest_with(object, Managers::Shown, masking);
        if !value.is_object() {
            let note = format!("It cannot be read from {}.", object.source().path);
            value = json!({"metadata": {"annotations": {UNREADABLE: note}}});
        }
        let mut rename = |from: &str, to: &str| {
            if let Some(field) = value.as_object_mut().and_then(|it| it.shift_remove(from)) {
                value[to] = field;
            }
        };
        for (core, newer) in EVENT_FIELDS {
            match self.view {
                View::Event => rename(newer, core),
                View::NewerEvent => rename(core, newer),
                _ => break,
            }
        }
        if self.stored == kinds::SECRET {
            keep_decodable(value.get_mut("data"));
        } else if self.stored == kinds::CONFIG_MAP {
            keep_decodable(value.get_mut("binaryData"));
        }
        value["apiVersion"] = self.listed.api_version().into();
        value["kind"] = self.listed.kind.as_str().into();
        identify(&mut value["metadata"], object);
        value
    }

    /// Without `managedFields`, which would be most of a table's bytes.
    pub(super) fn metadata(&self, object: &Object, masking: Option<&Redactor>) -> Value {
        // A Secret's annotations may repeat what only its data shows to be secret.
        let mut holder = match masking {
            Some(_) if self.stored == kinds::SECRET => {
                manifest_with(object, Managers::Omitted, masking)
            }
            _ => {
                let (group, kind) = (self.stored.group(), self.stored.name());
                let holder = json!({"kind": kind, "metadata": object.at("metadata").to_json()});
                match masking {
                    Some(redactor) => redactor.mask_object(group, kind, holder),
                    None => holder,
                }
            }
        };
        let mut metadata = holder
            .get_mut("metadata")
            .map(Value::take)
            .unwrap_or_default();
        identify(&mut metadata, object);
        metadata
    }
}

/// A file's place may be all that tells whose it is, and a client must be able to ask for it again.
fn identify(metadata: &mut Value, object: &Object) {
    if !metadata.is_object() {
        *metadata = json!({});
    }
    metadata["name"] = object.name().into();
    if !object.namespace().is_empty() {
        metadata["namespace"] = object.namespace().into();
    }
}

/// One value that is not base64 would make a client refuse the whole list. A masked one is made to
/// decode to the mask.
fn keep_decodable(values: Option<&mut Value>) {
    let values = values.and_then(Value::as_object_mut).into_iter().flatten();
    for (_, value) in values.filter(|(_, value)| !value.is_null()) {
        let text = value.as_str().map_or_else(|| value.to_string(), Into::into);
        if text.contains(MASK) {
            *value = STANDARD.encode(MASK).into();
        } else if STANDARD.decode(text.replace(['\r', '\n'], "")).is_err() {
            *value = STANDARD.encode(text).into();
        } else {
            *value = text.into();
        }
    }
}
