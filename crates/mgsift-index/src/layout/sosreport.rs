//! A sosreport of one node. Each command's output is named for the command.

use super::{Layout, Placement, Role};
use crate::{LogOrigin, Run};

/// What a sosreport says about its host, or about one of its logs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum HostFact {
    Name,
    UniversalTime,
    LocalTime,
    /// `crictl inspect`, which tells whose log a container's is.
    Container,
}

pub(crate) const COMMANDS: &str = "sos_commands";
pub(crate) const INSPECTION: &str = "crictl_inspect_";

/// The copies of the host's own files. The manifests of static pods are among them.
const HOST_DIRECTORIES: [&str; 11] = [
    "boot", "dev", "etc", "lib", "opt", "proc", "root", "run", "sys", "usr", "var",
];

pub(super) fn place(segments: &[&str]) -> Option<Placement> {
    let is_own = |it: &&str| [COMMANDS, "sos_logs", "sos_reports", "sos_strings"].contains(it);
    let (_, directories) = segments.split_last()?;
    if let Some(at) = directories.iter().position(is_own) {
        return Layout::Sosreport.has(output(&segments[at..]).unwrap_or(Role::Irrelevant));
    }
    let root = directories
        .iter()
        .rposition(|it| it.starts_with("sosreport-"))?;
    let copy = &segments[root + 1..];
    is_host_directory(copy[0]).then(|| Placement {
        layout: None,
        role: copied_log(copy).map_or(Role::Irrelevant, Role::Log),
    })
}

pub(crate) fn is_host_directory(name: &str) -> bool {
    HOST_DIRECTORIES.contains(&name)
}

/// The log at a path of the host, if it is one that is read.
pub(crate) fn copied_log(segments: &[&str]) -> Option<LogOrigin> {
    match *segments {
        ["var", "log", "messages"] => Some(LogOrigin::host("", None)),
        ["var", "log", "pods", pod, container, _] => {
            let [namespace, pod, _uid] = pod.split('_').collect::<Vec<_>>()[..] else {
                return None;
            };
            Some(LogOrigin::container(
                namespace,
                pod,
                container,
                Run::Rotated,
            ))
        }
        _ => None,
    }
}

fn output(segments: &[&str]) -> Option<Role> {
    let host = |unit| Some(Role::Log(LogOrigin::host(unit, None)));
    match *segments {
        [COMMANDS, "host" | "general", "hostname"] => Some(Role::HostFact(HostFact::Name)),
        [COMMANDS, "date", "date_--utc"] => Some(Role::HostFact(HostFact::UniversalTime)),
        [COMMANDS, "date", "date"] => Some(Role::HostFact(HostFact::LocalTime)),
        [COMMANDS, "kernel", "dmesg"] => host(LogOrigin::KERNEL),
        [COMMANDS, "crio", .., name] if name.starts_with(INSPECTION) => {
            Some(Role::HostFact(HostFact::Container))
        }
        [COMMANDS, "crio", .., name] if name.starts_with("crictl_logs_") => {
            let id = name.rsplit('_').next()?;
            Some(Role::Log(LogOrigin::container("", id, "", Run::Rotated)))
        }
        [COMMANDS, plugin, name] => {
            let options = name.strip_prefix("journalctl_--no-pager")?;
            match options.split_once("_--unit_") {
                _ if options.contains("_--output_") => None,
                Some((_, unit)) => host(unit.split("_--").next()?.trim_end_matches(".service")),
                None => host("").filter(|_| plugin == "logs"),
            }
        }
        _ => None,
    }
}
