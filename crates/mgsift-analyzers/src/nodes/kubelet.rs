//! Why a kubelet reports that its node is not ready.

use std::sync::LazyLock;

use mgsift_engine::{
    Area, Channel, Cluster, Description, Layer, Object, Risk, Role, Severity, Topic, Watch,
    components, kinds, pods,
};

use super::reported::{NodeFault, Sign};

const CHANNELS: &[Channel] = &[Channel::Statuses, Channel::Events, Channel::Journals];

pub(super) static CNI_NOT_READY: NodeFault = NodeFault {
    description: Description {
        id: "node-cni-not-ready",
        title: "A node has no pod network",
        area: Area::NODES,
        severity: Severity::Error,
        role: Role::Symptom,
        layer: Some(Layer::Nodes),
        component: Some("Networking / cluster-network-operator"),
        explanation: "The network plug-in has not written its CNI configuration, so the node stays NotReady and starts only pods on the host network. The cause is in that node's ovnkube-node, sdn or multus pod. It is normal for some minutes after a node boots or joins.",
        remedy: "Read the log of the node's ovnkube-node, sdn or multus pod.",
        risk: Risk::ReadOnly,
        references: Vec::new(),
    },
    watch: LazyLock::new(|| {
        Watch::new(r"NetworkPluginNotReady(?: message:[^.\n]*(?:\.[a-z][^.\n]*)*)?|no CNI configuration file in \S+").on(CHANNELS)
    }),
    sign: Sign::NotReady,
    references: &[
        "k8s.io/kubernetes/pkg/kubelet/kubelet.go",
        "cri-o/cri-o server/runtime_status.go",
        "cri-o/ocicni pkg/ocicni/ocicni.go",
    ],
    predicate: "The network plug-in is not ready",
    label: "the kubelet has no pod network",
    remedy: |node| {
        format!(
            "Read the log of the node's ovnkube-node, sdn or multus pod, which `oc get pods -A --field-selector spec.nodeName={node}` lists. If there is none, read `oc -n openshift-network-operator logs deployment/network-operator`"
        )
    },
    suspects: network_plugin,
};

pub(super) static PLEG_UNHEALTHY: NodeFault = NodeFault {
    description: Description {
        id: "pleg-unhealthy",
        title: "A kubelet cannot list its containers in time",
        area: Area::NODES,
        severity: Severity::Error,
        role: Role::Cause,
        layer: Some(Layer::Nodes),
        component: Some("Node / Kubelet"),
        explanation: "The kubelet's pod lifecycle event generator (PLEG) has had no answer from CRI-O for three minutes, so the node flaps between Ready and NotReady and its pods hang. Load, a slow disk or a hung mount is the usual reason. `pleg has yet to be successful` at start is harmless.",
        remedy: "Relieve the node's load, look for a hung mount, and restart CRI-O.",
        risk: Risk::Disruptive,
        references: Vec::new(),
    },
    watch: LazyLock::new(|| {
        Watch::new(r"(?:PLEG is not healthy: )?pleg was last seen active(?: \S+ ago)?").on(CHANNELS)
    }),
    sign: Sign::Flapping,
    references: &["k8s.io/kubernetes/pkg/kubelet/pleg/generic.go"],
    predicate: "The kubelet cannot list containers in time (PLEG is not healthy)",
    label: "CRI-O has not answered since",
    remedy: |node| {
        format!(
            "Look for load (`oc adm top node {node}`) and for a hung mount or call (`oc adm node-logs {node} -u crio`), then restart the runtime: `ssh core@{node} sudo systemctl restart crio kubelet`"
        )
    },
    suspects: |_, _| Vec::new(),
};

pub(super) static RUNTIME_DOWN: NodeFault = NodeFault {
    description: Description {
        id: "runtime-down",
        title: "CRI-O is down on a node",
        area: Area::NODES,
        severity: Severity::Error,
        role: Role::Cause,
        layer: Some(Layer::Nodes),
        component: Some("Node / CRI-O"),
        explanation: "The kubelet cannot reach the container runtime, so nothing starts or stops on the node. A bad CRI-O or registry configuration and damaged container storage are the usual reasons. It is normal for seconds at boot.",
        remedy: "Read the crio journal, and fix CRI-O's configuration or storage.",
        risk: Risk::Disruptive,
        references: Vec::new(),
    },
    watch: LazyLock::new(|| {
        Watch::new(r"container runtime is down|crio/crio\.sock: connect: (?:no such file or directory|connection refused)").on(CHANNELS)
    }),
    sign: Sign::NotReady,
    references: &["k8s.io/kubernetes/pkg/kubelet/runtime.go"],
    predicate: "CRI-O is down",
    label: "the kubelet cannot reach CRI-O",
    remedy: |node| {
        format!(
            "Find why it stopped: `ssh core@{node} sudo journalctl -b -u crio`. Undo any recent change to its configuration, then `sudo systemctl restart crio`"
        )
    },
    suspects: |_, _| Vec::new(),
};

/// The node's unready network pods. Multus waits for the primary plug-in, so it counts only alone.
fn network_plugin(cluster: &Cluster<'_>, node: &str) -> Vec<Topic> {
    let of_network = |pod: &&Object| {
        components::operator_of(pod.namespace()).is_some_and(|operator| operator.name == "network")
            && pods::node_name(pod) == Some(node)
            && pods::uses_host_network(pod)
            && pods::is_unready(pod)
    };
    let (multus, primary): (Vec<&Object>, Vec<&Object>) = cluster
        .objects(&kinds::POD)
        .filter(of_network)
        .partition(|pod| pod.namespace() == "openshift-multus");
    let unready = if primary.is_empty() { multus } else { primary };
    unready
        .into_iter()
        .map(Topic::from)
        .chain([Topic::NodeNetwork(node.into())])
        .collect()
}
