//! The pod logs of a Troubleshoot support bundle. Its resources are plain lists.

use super::{Placement, Role};
use crate::{LogOrigin, Run};

pub(super) fn place(segments: &[&str]) -> Option<Placement> {
    let [
        ..,
        "cluster-resources",
        "pods",
        "logs",
        namespace,
        pod,
        file,
    ] = *segments
    else {
        return None;
    };
    let stem = file.strip_suffix(".log")?;
    let (container, run) = match stem.strip_suffix("-previous") {
        Some(container) => (container, Run::Previous),
        None => (stem, Run::Current),
    };
    Role::Log(LogOrigin::container(namespace, pod, container, run)).anywhere()
}
