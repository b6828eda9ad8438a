//! The ports on which a container is known to listen.
//!
//! A container need not declare its ports, so a number counts as wrong only if nothing else about
//! the container mentions it.

use mgsift_engine::{Cluster, Node, Object, pods};
use mgsift_index::Run;

use crate::containers::PodContainer;
use crate::own_words;

pub(super) const PROBES: [&str; 3] = ["startupProbe", "livenessProbe", "readinessProbe"];

/// The entries of `ports` in every container of a pod or a workload.
pub(super) fn declared(runner: &Object) -> Vec<Node<'_>> {
    let containers = pods::template(runner)
        .into_iter()
        .flat_map(pods::containers);
    containers.flat_map(|it| it.get("ports").items()).collect()
}

/// Whether the input would show an entry that a port means. Most descriptions omit their names.
pub(super) fn would_show(runner: &Object, port: Node<'_>) -> bool {
    port.as_u64().is_some() || pods::template_shows(runner, "spec.containers.ports.name")
}

/// Whether an entry of `ports` is the one that a number or a name means.
pub(super) fn is_meant(entry: Node<'_>, port: Node<'_>) -> bool {
    [entry.get("containerPort"), entry.get("name")]
        .iter()
        .any(|it| it.str() == port.str())
}

pub(super) fn protocol(entry: Node<'_>) -> &str {
    entry.get("protocol").as_str().unwrap_or("TCP")
}

/// The port that a probe tries, if it tries one.
pub(super) fn probed_port(probe: Node<'_>) -> Option<Node<'_>> {
    let ports = ["httpGet.port", "tcpSocket.port", "grpc.port"].map(|path| probe.at(path));
    ports.into_iter().find(|port| port.exists())
}

/// Whether the settings or the log of a pod or a workload give this number as a port of its own.
pub(super) fn is_mentioned(cluster: &Cluster<'_>, runner: &Object, port: &str) -> bool {
    let holds = |text: &str| {
        text.split(|it: char| !it.is_ascii_digit())
            .any(|it| it == port)
    };
    let model = cluster.model();
    let calls = model.configured_addresses(runner);
    // The port of something that it calls is not its own.
    let is_callees = |field: Node<'_>| {
        calls.iter().any(|it| {
            it.setting.field.is(field)
                && it.address.range.len() == field.str().len()
                && model.resolve(&it.address, runner.namespace()).is_some()
        })
    };
    let mut settings = model.settings(runner).into_iter();
    let pod = cluster.pods_of(&runner.into()).next().unwrap_or(runner);
    let logs =
        PodContainer::all_of(pod).filter_map(|it| own_words::log_of(cluster, it, Run::Current));
    let mut lines = logs.flat_map(|log| log.scan.ending.lines());
    settings.any(|it| holds(it.field.str()) && !is_callees(it.field))
        || lines.any(|line| {
            line.text.to_ascii_lowercase().contains("listen") && holds(&line.text[line.message()])
        })
}
