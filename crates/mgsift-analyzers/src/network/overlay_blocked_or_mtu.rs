//! Pod traffic that is lost between healthy nodes, from the cluster's own connectivity checks.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use jiff::SignedDuration;
use mgsift_cluster::nodes::is_down;
use mgsift_engine::wording::listed;
use mgsift_engine::{
    Analyzer, Area, Channel, Cluster, Description, Draft, Layer, Needs, Persistence, Risk, Role,
    Severity, Sighting, Topic, Verdict, Watch, kinds, pods,
};
use mgsift_index::{Presence, time_of};

static LOST: LazyLock<Watch> = LazyLock::new(|| {
    Watch::new(concat!(
        r"network-check-target-(?P<node>[\w.-]+): failed to establish a TCP connection to \S+ ",
        r"dial tcp \S+ (?:i/o timeout|connect: no route to host)",
    ))
    .on(&[Channel::Statuses])
});

const NAMESPACE: &str = "openshift-network-diagnostics";
/// Checks run each minute, so one without a failure for this long is no longer run.
const STALE: SignedDuration = SignedDuration::from_mins(10);
const SETTLING: SignedDuration = SignedDuration::from_mins(5);

pub(super) struct OverlayBlockedOrMtu;

impl Analyzer for OverlayBlockedOrMtu {
    fn describe(&self) -> Description<'_> {
        Description {
            id: "overlay-blocked-or-mtu",
            title: "Pod traffic is lost between nodes",
            area: Area::NETWORK,
            severity: Severity::Error,
            role: Role::Cause,
            layer: Some(Layer::Network),
            component: Some("Networking / cluster-network-operator"),
            explanation: "The cluster's connectivity checks time out from a pod to pods on \
                other nodes, although those nodes and pods are ready. Something \
                drops the overlay's packets: a firewall, an MTU that is too small, \
                or a network card's checksum offload. Aggregated APIs then flap with \
                503, and DNS, logins and the console fail at random. Outages that \
                match a reboot are harmless.",
            remedy: "Allow UDP 6081 (OVN-Kubernetes) or 4789 (OpenShift SDN) between all \
                nodes. Compare `oc get network.config cluster -o \
                jsonpath='{.status.clusterNetworkMTU}'` with the links, which need \
                100 bytes more (50 for OpenShift SDN). On VMware, turn off `tx-udp_tnl-segmentation` and \
                `tx-udp_tnl-csum-segmentation`.",
            risk: Risk::Disruptive,
            references: vec![
                "openshift/cluster-kube-apiserver-operator pkg/cmd/checkendpoints/controller/connection_checker.go",
            ],
        }
    }

    fn needs(&self) -> Needs {
        Needs::watching(&[&LOST]).kinds([&kinds::POD_NETWORK_CONNECTIVITY_CHECK])
    }

    fn analyze(&self, cluster: &Cluster<'_>) -> Verdict {
        let mut failures = cluster.sightings(&LOST);
        if failures.is_empty() {
            cluster.require(&kinds::POD_NETWORK_CONNECTIVITY_CHECK)?;
        }
        failures.retain(|failure| {
            is_current(cluster, failure)
                && should_answer(cluster, cluster.full_node_name(failure.capture("node")))
        });
        let nodes: BTreeSet<&str> = failures
            .iter()
            .map(|failure| cluster.full_node_name(failure.capture("node")))
            .collect();
        let title = format!("Pod traffic to {} is lost on the way", listed(&nodes, 3));
        let draft = Draft::new("the pod network", title).seen(
            &failures,
            &Persistence::ONCE,
            "a pod on another node gets no answer",
        );
        let Some(mut draft) = draft else {
            return Ok(Vec::new());
        };
        // The fault may be at either end.
        let sources = failures
            .iter()
            .filter_map(|failure| source_node(cluster, failure));
        for node in nodes.iter().copied().chain(sources) {
            draft = draft
                .suspects(Topic::NodeNetwork(node.into()))
                .suspects(Topic::node(node));
        }
        for node in &nodes {
            draft = draft.breaks(Topic::NodeNetwork((*node).into()));
        }
        if nodes.len() > 1 {
            // Their pods stay ready, so nothing else ties them to the network.
            let victims = ["openshift-apiserver", "dns", "ingress"].map(Topic::operator);
            draft = draft.breaks_all(victims);
        }
        Ok(vec![draft.grace(SETTLING)])
    }
}

fn is_current(cluster: &Cluster<'_>, failure: &Sighting<'_>) -> bool {
    let Some(check) = failure.object() else {
        return true;
    };
    let times = check
        .at("status.failures")
        .items()
        .filter_map(|entry| time_of(entry.get("time")));
    times
        .max()
        .is_none_or(|last| cluster.is_recent(Some(last), STALE))
}

fn source_node<'a>(cluster: &Cluster<'a>, failure: &Sighting<'_>) -> Option<&'a str> {
    let name = failure.object()?.at("spec.sourcePod").str();
    pods::node_name(cluster.get(&kinds::POD, NAMESPACE, name)?)
}

/// Whether the target's node and pod are up, as far as is known.
fn should_answer(cluster: &Cluster<'_>, target: &str) -> bool {
    let node_is_up = match cluster.index().presence(&kinds::NODE, "", target) {
        Presence::Present(node) => !is_down(node),
        Presence::Absent(_) => false,
        Presence::NotCollected => target != "service-cluster",
    };
    let mut diagnostics = cluster.objects_in(&kinds::POD, NAMESPACE);
    node_is_up
        && !diagnostics.any(|pod| pods::node_name(pod) == Some(target) && pods::is_unready(pod))
}
