//! Objects as YAML, the way `oc` writes them.

use mgsift_index::{Attachment, AttachmentKind, Object, Reach, kinds};
use mgsift_redact::Redactor;
use serde_json::{Map, Value};

/// The object without its `managedFields`. `None` if it could not be parsed.
pub(crate) fn yaml(object: &Object, masking: Option<&Redactor>) -> Option<String> {
    let Value::Object(mut fields) = object.root().to_json() else {
        return None;
    };
    identify(&mut fields, object);
    fields.extend(
        object
            .partial_mark()
            .map(|(key, paths)| (key.into(), paths.into())),
    );
    let mut value = Value::Object(fields);
    let kind = object.kind();
    if let Some(redactor) = masking {
        value = redactor.mask_object(kind.group(), kind.name(), value);
    }
    serde_yaml::to_string(&value).ok()
}

/// The JSON of an attachment that is an object, masked as one. `None` for any other.
pub(crate) fn masked(attachment: &Attachment, redactor: &Redactor) -> Option<String> {
    let kind = &kinds::MACHINE_CONFIG;
    (attachment.kind == AttachmentKind::ServedMachineConfig).then(|| {
        let value = redactor.mask_object(kind.group(), kind.name(), attachment.root().to_json());
        format!("{value:#}\n")
    })
}

/// A list of objects that [`yaml`] wrote. Its `continue` tells any reader that there were more.
pub(crate) fn list<'a>(items: impl IntoIterator<Item = &'a str>) -> String {
    let mut text = String::from("apiVersion: v1\nitems:\n");
    for item in items {
        for (number, line) in item.split_inclusive('\n').enumerate() {
            text.push_str(if number == 0 { "- " } else { "  " });
            text.push_str(line);
        }
    }
    text + "kind: List\nmetadata:\n  continue: excerpt\n"
}

/// Adds what the object's path or list said of it.
fn identify(fields: &mut Map<String, Value>, object: &Object) {
    let kind = object.kind();
    let api_version = match kind.group() {
        "" => "v1".into(),
        group => format!("{group}/v1"),
    };
    let fill = |fields: &mut Map<String, Value>, key: &str, value: &str| {
        if fields
            .get(key)
            .and_then(Value::as_str)
            .is_none_or(str::is_empty)
        {
            fields.shift_insert(0, key.into(), value.into());
        }
    };
    fill(fields, "kind", kind.name());
    fill(fields, "apiVersion", &api_version);
    let metadata = fields.entry("metadata").or_insert(Value::Null);
    if !metadata.is_object() {
        *metadata = Map::new().into();
    }
    if let Value::Object(metadata) = metadata {
        if kind.reach() != Some(Reach::Cluster) && !object.namespace().is_empty() {
            fill(metadata, "namespace", object.namespace());
        }
        fill(metadata, "name", object.name());
    }
}
