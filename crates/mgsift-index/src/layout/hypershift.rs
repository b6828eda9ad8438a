//! The logs of `hypershift dump cluster`. `oc adm inspect` writes its resources.

use super::{Layout, Placement, Role};
use crate::{LogOrigin, Run};

pub(super) fn place(segments: &[&str]) -> Option<Placement> {
    let origin = match *segments {
        [.., "namespaces", namespace, "core", "pods", "logs", file] => {
            // It is `<pod>-<container>`, which only the pods' names can divide.
            let (both, run) = Run::of_suffix(file.strip_suffix(".log")?, "-previous");
            LogOrigin::container(namespace, both, "", run)
        }
        [.., "worker.nodes.log"] => LogOrigin::host("", None),
        _ => return None,
    };
    Layout::HypershiftDump.has(Role::Log(origin))
}
