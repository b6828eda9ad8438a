//! The `oc` commands in remedies.

use mgsift_cluster::ObjectId;
use mgsift_engine::kinds;
use mgsift_engine::wording::shell_word;

/// `oc -n NAMESPACE VERB TYPE/NAME`, in backticks.
pub(crate) fn oc_command(verb: &str, id: &ObjectId) -> String {
    let kind = match id.kind.reach() {
        Some(_) if matches!(id.kind.group(), "" | "apps" | "batch") => {
            id.kind.name().to_ascii_lowercase()
        }
        _ => id.kind.resource().to_string(),
    };
    let object = format!("{kind}/{}", id.name);
    format!("`{} {verb} {}`", oc_in(&id.namespace), shell_word(&object))
}

/// The means of changing what an object asks for, to follow the word "with".
pub(crate) fn means_of_editing(id: &ObjectId) -> String {
    let fixed = [&kinds::POD, &kinds::JOB, &kinds::PERSISTENT_VOLUME_CLAIM];
    match fixed.iter().any(|kind| id.is(kind)) {
        true => format!(
            "a new {} in place of this one, which the API does not let you edit",
            id.kind.name()
        ),
        false => oc_command("edit", id),
    }
}

/// `oc`, with the flag for a namespace if there is one.
pub(crate) fn oc_in(namespace: &str) -> String {
    match namespace {
        "" => "oc".into(),
        namespace => format!("oc -n {}", shell_word(namespace)),
    }
}
