//! The results of Sonobuoy. Its resources are plain lists, which a label selector may have narrowed.

use super::{Layout, Placement, Role};
use crate::{LogOrigin, Run};

pub(super) fn place(segments: &[&str]) -> Option<Placement> {
    let role = match *segments {
        [.., "podlogs", namespace, pod, "logs", file] => {
            let container = file.strip_suffix(".txt")?;
            let origin = LogOrigin::container(namespace, pod, container, Run::Current);
            Role::Log(origin)
        }
        [.., "meta", "query-time.json"] => Role::Irrelevant,
        // Tests quote the errors that they provoke.
        [.., "meta", "run.log"]
        | [.., "plugins", _, "sonobuoy_results.yaml"]
        | [.., "plugins", _, "results", _, _] => return Role::Irrelevant.anywhere(),
        _ => return None,
    };
    Layout::Sonobuoy.has(role)
}
