//! Short names for the files that a report cites.

use std::collections::{BTreeSet, HashMap};

use mgsift_diagnosis::{Evidence, Problem, Report};

use super::columns::clip_start;
use crate::printable;

/// The directories at the top of a gather. What stands above them says nothing about the cluster.
const TOP_DIRECTORIES: &[&str] = &[
    "audit_logs",
    "cluster-scoped-resources",
    "etcd_info",
    "host_service_logs",
    "ingress_controllers",
    "insights-data",
    "machine_config_ondisk",
    "machine_config_termination_logs",
    "monitoring",
    "namespaces",
    "network_logs",
    "nodes",
    "pod_network_connectivity_check",
    "static-pods",
    "web_hooks",
];
const LONGEST_PATH: usize = 400;

pub(crate) struct Places<'a> {
    several_inputs: bool,
    /// How many files of an input share each short path.
    sharing: HashMap<(&'a str, &'a str), usize>,
}

impl<'a> Places<'a> {
    pub(super) fn new(report: &'a Report) -> Self {
        let cited = report
            .evidence()
            .map(|evidence| (evidence.input.as_str(), evidence.file.as_str()));
        let damaged =
            (report.problems.iter()).map(|problem| (problem.input.as_str(), problem.file.as_str()));
        let files: BTreeSet<_> = cited.chain(damaged).collect();
        let inputs: BTreeSet<_> = files.iter().map(|(input, _)| input).collect();
        let mut sharing = HashMap::new();
        for &(input, file) in &files {
            *sharing.entry((input, shorten(file))).or_default() += 1;
        }
        Self {
            several_inputs: inputs.len() > 1,
            sharing,
        }
    }

    /// `path:line`.
    pub(crate) fn of_evidence(&self, evidence: &Evidence) -> String {
        let path = self.path(&evidence.input, &evidence.file);
        format!("{path}:{}", evidence.line)
    }

    pub(crate) fn of_problem(&self, problem: &Problem) -> String {
        self.path(&problem.input, &problem.file)
    }

    fn path(&self, input: &str, file: &str) -> String {
        let short = match self.sharing.get(&(input, shorten(file))) {
            Some(2..) => file,
            _ => shorten(file),
        };
        let is_lone_file = input.rsplit('/').next() == Some(file);
        let path = if file.is_empty() || (self.several_inputs && is_lone_file) {
            input.to_owned()
        } else if self.several_inputs {
            format!("{input}: {short}")
        } else {
            short.to_owned()
        };
        clip_start(&printable(&path), LONGEST_PATH)
    }
}

/// A member's path without the directories that wrap a gather.
pub fn shorten(file: &str) -> &str {
    let mut short = file;
    let mut rest = file;
    while let Some((directory, below)) = rest.split_once('/') {
        if TOP_DIRECTORIES.contains(&directory) {
            return rest;
        }
        if is_wrapper(directory) && !below.is_empty() {
            short = below;
        }
        rest = below;
    }
    short
}

fn is_wrapper(directory: &str) -> bool {
    directory == "."
        || directory.starts_with("must-gather")
        || directory.starts_with("inspect.local")
        || directory.contains("-sha256-")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn drops_wrapper_and_image_directories() {
        for (file, short) in [
            (
                "case/img/namespaces/nodes/a.yaml",
                "namespaces/nodes/a.yaml",
            ),
            ("x.zip!/mg.tgz!/mg/etcd_info/a.json", "etcd_info/a.json"),
            ("./must-gather.local.1/quay-sha256-0f/ceph/s", "ceph/s"),
            ("mg/insights-data/i.tgz!/c/a", "insights-data/i.tgz!/c/a"),
            ("config/version.json", "config/version.json"),
            ("must-gather.logs", "must-gather.logs"),
            ("must-gather/", "must-gather/"),
        ] {
            assert_eq!(shorten(file), short);
        }
    }
}
