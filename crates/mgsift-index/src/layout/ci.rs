//! The `gather-extra` artifacts of OpenShift's CI.

use super::{Layout, Placement, Role};
use crate::{LogOrigin, Run};

pub(super) fn place(segments: &[&str]) -> Option<Placement> {
    match *segments {
        [.., "pods", name] => {
            let (stem, run) = Run::of_suffix(name.strip_suffix(".log")?, "_previous");
            // No Kubernetes name may hold an underscore.
            let [namespace, pod, container] = stem.split('_').collect::<Vec<_>>()[..] else {
                return None;
            };
            Layout::GatherExtra.has(Role::Log(LogOrigin::container(
                namespace, pod, container, run,
            )))
        }
        [.., "nodes", node, "journal" | "journal-previous"] => {
            Layout::GatherExtra.has(Role::Log(LogOrigin::host("", Some(node))))
        }
        [.., "nodes", _, "audit" | "heap"] | [.., "oc_cmds", _] => {
            Layout::GatherExtra.has(Role::Irrelevant)
        }
        [.., "openapi.json"] => Role::Irrelevant.anywhere(),
        [.., "metrics", name] if name.starts_with("prometheus") => Role::Irrelevant.anywhere(),
        _ => None,
    }
}
