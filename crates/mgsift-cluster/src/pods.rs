//! What the statuses of pods and workloads mean.

use jiff::Timestamp;
use mgsift_document::Node;
use mgsift_index::{Object, kinds, time_of};

pub fn is_ready(pod: &Object) -> bool {
    let has_ready_containers = || {
        let mut containers = pod.at("status.containerStatuses").items().peekable();
        containers.peek().is_some()
            && containers.all(|status| status.get("ready").as_bool() == Some(true))
    };
    pod.says_ready() || (pod.condition("Ready").is_none() && has_ready_containers())
}

/// Whether it has ended for good, and is kept only as history.
pub fn is_finished(pod: &Object) -> bool {
    matches!(pod.at("status.phase").str(), "Succeeded" | "Failed")
}

/// Whether it should be running and is not ready. A pod without a status is not known to be.
pub fn is_unready(pod: &Object) -> bool {
    !is_ready(pod)
        && !is_finished(pod)
        && (pod.at("status.phase").str() == "Pending"
            || pod.condition("Ready").is_some()
            || !pod.at("status.containerStatuses").is_empty())
}

/// Since when an unready pod has been so.
pub fn unready_since(pod: &Object) -> Option<Timestamp> {
    pod.condition("Ready")
        .and_then(|ready| ready.since())
        .or(pod.created_at())
}

pub fn node_name(pod: &Object) -> Option<&str> {
    pod.at("spec.nodeName")
        .as_str()
        .filter(|name| !name.is_empty())
}

/// A row may lack the node, but only a kubelet reports on containers.
pub fn is_scheduled(pod: &Object) -> bool {
    node_name(pod).is_some() || container_statuses(pod).next().is_some()
}

pub fn uses_host_network(pod: &Object) -> bool {
    pod.at("spec.hostNetwork").as_bool() == Some(true)
}

/// The statuses of its init containers, then those of the others.
pub fn container_statuses(pod: &Object) -> impl Iterator<Item = Node<'_>> + Clone {
    pod.at("status.initContainerStatuses")
        .items()
        .chain(pod.at("status.containerStatuses").items())
}

pub fn container_status<'a>(pod: &'a Object, container: &str) -> Option<Node<'a>> {
    container_statuses(pod).find(|status| status.get("name").str() == container)
}

/// Whether a container has died and has not become ready again.
pub fn is_down(status: Node<'_>) -> bool {
    status.get("ready").as_bool() != Some(true)
        && status.at("state.terminated.exitCode").as_i64() != Some(0)
        && last_death(status).exists()
}

/// The newest `terminated` state of a container, which may be missing.
pub fn last_death(status: Node<'_>) -> Node<'_> {
    let current = status.at("state.terminated");
    if current.exists() {
        current
    } else {
        status.at("lastState.terminated")
    }
}

/// When a container last died.
pub fn died_at(status: Node<'_>) -> Option<Timestamp> {
    time_of(last_death(status).get("finishedAt"))
}

/// How many pods a workload wants, and how many it has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Replicas {
    pub wanted: u64,
    pub created: u64,
    pub ready: u64,
}

/// `None` for an object that is no workload, or has no status.
pub fn replicas(workload: &Object) -> Option<Replicas> {
    let count = |path| workload.at(path).as_u64().unwrap_or(0);
    let scaled = [
        &kinds::DEPLOYMENT,
        &kinds::REPLICA_SET,
        &kinds::STATEFUL_SET,
        &kinds::REPLICATION_CONTROLLER,
    ];
    if workload.at("status").is_empty() {
        None
    } else if *workload.kind() == kinds::DAEMON_SET {
        Some(Replicas {
            wanted: count("status.desiredNumberScheduled"),
            created: count("status.currentNumberScheduled"),
            ready: count("status.numberReady"),
        })
    } else {
        scaled.contains(&workload.kind()).then(|| Replicas {
            wanted: workload.at("spec.replicas").as_u64().unwrap_or(1),
            created: count("status.replicas"),
            ready: count("status.readyReplicas").max(count("status.availableReplicas")),
        })
    }
}

/// Where an object keeps the pod that it runs: empty for a pod, and `None` for other kinds.
fn template_path(object: &Object) -> Option<&'static str> {
    match (object.kind().group(), object.kind().name()) {
        ("", "Pod") => Some(""),
        ("batch", "CronJob") => Some("spec.jobTemplate.spec.template"),
        ("apps" | "batch" | "apps.openshift.io", _) | ("", "ReplicationController") => {
            Some("spec.template")
        }
        _ => None,
    }
}

/// A pod itself, or the template of a workload's pods. Either has `metadata` and `spec`.
pub fn template(object: &Object) -> Option<Node<'_>> {
    Some(object.at(template_path(object)?)).filter(|template| template.exists())
}

/// Whether the input settles a field of [`template`], even by its absence.
pub fn template_shows(object: &Object, field: &str) -> bool {
    match template_path(object) {
        Some("") => object.shows(field),
        Some(path) => object.shows(&format!("{path}.{field}")),
        None => false,
    }
}

/// The init containers of a pod or a template, then the others.
pub fn containers(template: Node<'_>) -> impl Iterator<Item = Node<'_>> + Clone {
    let all = |path| template.at(path).items();
    all("spec.initContainers").chain(all("spec.containers"))
}

/// What the replicas of a static pod have in common: its name without its node's.
pub fn static_name(pod: &Object) -> Option<&str> {
    pod.name().strip_suffix(node_name(pod)?)?.strip_suffix('-')
}

pub fn is_scaled_to_zero(workload: &Object) -> bool {
    template_path(workload).is_some() && workload.at("spec.replicas").as_u64() == Some(0)
}

/// Whether any of its containers has ever started.
pub fn has_run(pod: &Object) -> bool {
    container_statuses(pod).any(|status| {
        status.at("state.running").exists()
            || last_death(status).exists()
            || status.at("state.waiting.reason").str() == "CrashLoopBackOff"
    })
}

/// Whether it waits for a node, a volume, an image or its settings, and not for its own program.
pub fn waits_to_start(pod: &Object) -> bool {
    let waits = |status: Node<'_>| {
        let reason = status.at("state.waiting.reason").as_str();
        reason.is_some_and(|it| !["CrashLoopBackOff", "PodInitializing"].contains(&it))
    };
    !has_run(pod) || container_statuses(pod).any(waits)
}
