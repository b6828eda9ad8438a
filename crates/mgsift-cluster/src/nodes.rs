//! What the labels and the spec of a node say about it.

use jiff::Timestamp;
use mgsift_document::Node;
use mgsift_index::{Object, time_of};

/// Whether a Node, or the Machine that it runs on, has a role such as `worker`.
pub fn has_role(host: &Object, role: &str) -> bool {
    host.label(&format!("node-role.kubernetes.io/{role}"))
        .exists()
        || host
            .label("machine.openshift.io/cluster-api-machine-role")
            .str()
            == role
}

pub fn is_master(host: &Object) -> bool {
    has_role(host, "master") || has_role(host, "control-plane")
}

/// Whether it is meant for ordinary pods or for the routers.
pub fn is_worker(host: &Object) -> bool {
    has_role(host, "worker") || has_role(host, "infra")
}

/// A node without a status is not known to be down.
pub fn is_down(node: &Object) -> bool {
    node.condition("Ready")
        .is_some_and(|ready| !ready.is_true())
}

pub fn is_cordoned(node: &Object) -> bool {
    node.at("spec.unschedulable").as_bool() == Some(true)
}

pub fn cordoned_since(node: &Object) -> Option<Timestamp> {
    time_of(taint(node, "node.kubernetes.io/unschedulable")?.get("timeAdded"))
}

pub fn taint<'a>(node: &'a Object, key: &str) -> Option<Node<'a>> {
    let mut taints = node.at("spec.taints").items();
    taints.find(|taint| taint.get("key").str() == key)
}

/// The IP addresses and host names of a Node or a Machine.
pub fn addresses(host: &Object) -> impl Iterator<Item = &str> {
    let entries = host.at("status.addresses").items();
    entries
        .map(|entry| entry.get("address").str())
        .filter(|address| !address.is_empty())
}
