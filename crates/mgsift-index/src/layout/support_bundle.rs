//! A Troubleshoot support bundle. Its resources are plain lists, which redaction may have changed,
//! so they prove no absence.

use super::{Layout, Placement, Role, below};
use crate::{LogOrigin, Run};

pub(super) fn place(segments: &[&str]) -> Option<Placement> {
    let role = (below(segments, "cluster-resources").find_map(cluster_file))
        .or_else(|| below(segments, "host-collectors").find_map(host_file))?;
    Layout::SupportBundle.has(role)
}

fn cluster_file(segments: &[&str]) -> Option<Role> {
    match *segments {
        // Why the log could not be fetched.
        ["pods", "logs", _, _, file] if file.ends_with("-logs-errors.log") => {
            Some(Role::Irrelevant)
        }
        ["pods", "logs", namespace, pod, file] => {
            let (container, run) = Run::of_suffix(file.strip_suffix(".log")?, "-previous");
            let origin = LogOrigin::container(namespace, pod, container, run);
            Some(Role::Log(origin))
        }
        ["auth-cani-list", _] | ["groups.json" | "resources.json"] => Some(Role::Irrelevant),
        _ => None,
    }
}

/// Each file is named for its collector, and people name those for what they collect.
fn host_file(segments: &[&str]) -> Option<Role> {
    let name = segments.last()?.strip_suffix(".txt")?;
    let unit = match segments[0] {
        _ if name.ends_with("-stderr") => return Some(Role::Irrelevant),
        _ if name.ends_with("dmesg") => LogOrigin::KERNEL,
        "journald" => name,
        "run-host" => name.strip_prefix("journalctl-")?,
        _ => return None,
    };
    Some(Role::Log(LogOrigin::host(unit, None)))
}
