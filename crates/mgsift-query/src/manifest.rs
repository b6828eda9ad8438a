//! A whole object as JSON, with its credentials masked.
//!
//! Anything that picks fields by the user's or a CRD's choice picks them from this copy, since a
//! value alone does not show that it is secret.

use mgsift_index::Object;
use mgsift_redact::Redactor;
use serde_json::Value;

/// What becomes of `metadata.managedFields`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Managers {
    Omitted,
    Shown,
}

/// Keys are sorted, as `oc` sorts them. Without `masking`, credentials are left in.
pub fn manifest(object: &Object, masking: Option<&Redactor>) -> Value {
    manifest_with(object, Managers::Omitted, masking)
}

pub fn manifest_with(object: &Object, managers: Managers, masking: Option<&Redactor>) -> Value {
    let whole = (managers == Managers::Shown).then(|| object.with_managers());
    let mut value = match whole.flatten() {
        Some(tree) => tree.root().to_json(),
        None => object.root().to_json(),
    };
    // The items of a typed list may leave their kind out.
    if let Some(fields) = value.as_object_mut() {
        fields.entry("kind").or_insert(object.kind().name().into());
    }
    value.sort_all_objects();
    match masking {
        Some(redactor) => redactor.mask_object(object.kind().group(), object.kind().name(), value),
        None => value,
    }
}

/// Masks texts that quote an object's well-known fields.
pub(crate) fn mask_texts<'a>(
    texts: impl IntoIterator<Item = &'a mut String>,
    masking: Option<&Redactor>,
) {
    if let Some(mut redactor) = masking.cloned() {
        for text in texts {
            *text = redactor.redact(text).text;
        }
    }
}
