//! Where a bundle keeps its files: a must-gather with a manifest, reports, and a directory for
//! other logs.

use mgsift_index::{LogOrigin, Member, Output, Run, below};

pub(crate) const FILE_NAME: &str = "mgsift-bundle.json";
/// The directory that holds all of a bundle's files.
pub(crate) const ROOT: &str = "mgsift-bundle";
/// The directory for logs that have no place in a must-gather.
pub(crate) const LOG_DIRECTORY: &str = "log-excerpts";
/// Stands in a log's path for a name that is not known.
pub(crate) const UNKNOWN: &str = "_";

pub(super) fn member<'a>(segments: &'a [&'a str]) -> Option<Member<'a>> {
    let is_copied = |path: &&[&str]| {
        matches!(
            **path,
            ["namespaces" | "cluster-scoped-resources" | "config", ..]
        )
    };
    match *segments {
        [.., FILE_NAME] => Some(Member::Manifest),
        [.., ROOT, "report.json"] => Some(Member::Irrelevant),
        _ => match below(segments, LOG_DIRECTORY).find_map(log) {
            Some(origin) => Some(Member::Log(origin)),
            None => below(segments, ROOT).find(is_copied).map(Member::Copied),
        },
    }
}

fn log(segments: &[&str]) -> Option<LogOrigin> {
    fn known(name: &str) -> &str {
        if name == UNKNOWN { "" } else { name }
    }
    Some(match *segments {
        ["pods", namespace, pod, container, run, _] => {
            let run = match run {
                "rotated" => Run::Rotated,
                "previous" => Run::Previous,
                _ => Run::Current,
            };
            LogOrigin::container(known(namespace), known(pod), known(container), run)
        }
        ["hosts", node, unit, _] => LogOrigin::host(known(unit), (node != UNKNOWN).then_some(node)),
        ["outputs", namespace, node, command, _] => LogOrigin::Output(Output {
            command: command.into(),
            namespace: known(namespace).into(),
            node: (node != UNKNOWN).then(|| node.into()),
        }),
        ["installer", _, _] => LogOrigin::Installer,
        ["given", _, _] => LogOrigin::Loose,
        ["other", _, _] => LogOrigin::Stray,
        _ => return None,
    })
}
