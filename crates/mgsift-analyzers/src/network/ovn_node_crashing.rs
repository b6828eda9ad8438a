//! The pod that gives a node its pod network, crashing.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use jiff::SignedDuration;
use mgsift_engine::wording::{listed, shell_word};
use mgsift_engine::{
    Analyzer, Area, Citation, Cluster, Description, Draft, Layer, Needs, Node, Object, Persistence,
    Risk, Role, Severity, Sighting, Topic, Verdict, Watch, kinds, pods,
};

const SDN: &str = "openshift-sdn";
const NAMESPACES: [&str; 2] = ["openshift-ovn-kubernetes", SDN];
const DAEMON_SETS: [&str; 4] = ["ovnkube-node", "ovs-node", "sdn", "ovs"];
/// The pod restarts once or twice at boot, while it waits for Open vSwitch and the API.
const BOOT: SignedDuration = SignedDuration::from_mins(5);

static START_FAILED: LazyLock<Watch> = LazyLock::new(|| {
    Watch::new(concat!(
        r"(?:failed to (?:start|init) (?:default )?node network|failed to run ovnkube",
        r"|Failed to start sdn:|error looking up gw interface|error setting OVS external ID",
        r"|SDN node startup failed|error waiting for node readiness).*",
    ))
    .in_namespaces(&NAMESPACES)
});

pub(super) struct OvnNodeCrashing;

impl Analyzer for OvnNodeCrashing {
    fn describe(&self) -> Description<'_> {
        Description {
            id: "ovn-node-crashing",
            title: "A node's network pod keeps crashing",
            area: Area::NETWORK,
            severity: Severity::Error,
            role: Role::Cause,
            layer: Some(Layer::Network),
            component: Some("Networking / ovn-kubernetes"),
            explanation: "ovnkube-node, or sdn on older clusters, wires each new pod and \
                programs service addresses on its node. While it is down, no pod \
                starts there, and a node that has just booted stays NotReady. One \
                restart at boot is harmless.",
            remedy: "Read the last lines of the container's previous run. On the node, `journalctl \
                -u ovs-configuration -u ovs-vswitchd` shows whether `br-ex` came up.",
            risk: Risk::ReadOnly,
            references: vec![
                "ovn-org/ovn-kubernetes go-controller/cmd/ovnkube/ovnkube.go",
                "openshift/sdn pkg/cmd/openshift-sdn-node/cmd.go",
            ],
        }
    }

    fn needs(&self) -> Needs {
        Needs::watching(&[&START_FAILED])
    }

    fn analyze(&self, cluster: &Cluster<'_>) -> Verdict {
        cluster.require_watched(&START_FAILED)?;
        let mut errors = cluster.sightings(&START_FAILED);
        errors.retain(|error| error.standing(&Persistence::USUAL).is_active());
        let crashing: Vec<(&Object, Node<'_>)> = NAMESPACES
            .iter()
            .flat_map(|namespace| cluster.objects_in(&kinds::POD, namespace))
            .filter(|pod| {
                let workload = cluster.model().workload_of(&(*pod).into());
                DAEMON_SETS.contains(&workload.name.as_str())
            })
            .filter_map(|pod| Some((pod, crashing_container(pod)?)))
            .collect();
        let placed = crashing.iter().filter_map(|(pod, _)| pods::node_name(pod));
        let nodes: BTreeSet<&str> = placed
            .chain(errors.iter().filter_map(Sighting::node))
            .collect();
        let title = match nodes.is_empty() {
            true => "A node's network pod fails to start".into(),
            false => format!("The network pod keeps crashing on {}", listed(&nodes, 3)),
        };
        let blank = Draft::new("the nodes' network pods", title).breaks(Topic::operator("network"));
        let mut draft =
            match blank
                .clone()
                .seen(&errors, &Persistence::USUAL, "why it cannot start")
            {
                Some(draft) => draft,
                None if crashing.is_empty() => return Ok(Vec::new()),
                None => blank.role(Role::Symptom),
            };
        if let Some((pod, status)) = crashing.first() {
            draft = with_crash(draft, pod, *status);
        }
        for (pod, _) in &crashing {
            // Another check may know what the fatal line means.
            draft = draft
                .breaks(*pod)
                .breaks(cluster.workload_of(&(*pod).into()))
                .suspects(*pod);
        }
        let mut namespaces = (crashing.iter().map(|(pod, _)| pod.namespace()))
            .chain(errors.iter().map(Sighting::namespace));
        if namespaces.any(|it| it == SDN) {
            draft = draft.component("Networking / openshift-sdn");
        }
        for node in nodes {
            draft = draft.breaks(Topic::NodeNetwork(node.into()));
        }
        let since = crashing
            .iter()
            .filter_map(|(pod, _)| pods::unready_since(pod))
            .min();
        Ok(vec![draft.since(since).grace(BOOT)])
    }
}

/// The metrics proxies beside it carry no traffic.
fn crashing_container(pod: &Object) -> Option<Node<'_>> {
    pods::container_statuses(pod).find(|status| {
        let looping = status.at("state.waiting.reason").str() == "CrashLoopBackOff"
            || (pods::is_down(*status) && status.get("restartCount").as_u64() >= Some(3));
        looping && !status.get("name").str().starts_with("kube-rbac-proxy")
    })
}

fn with_crash(draft: Draft, pod: &Object, status: Node<'_>) -> Draft {
    let container = status.get("name").str();
    let remedy = format!(
        "Read why it exits at the end of `oc -n {} logs {} -c {} --previous`. On the node, \
         `journalctl -u ovs-configuration -u ovs-vswitchd` shows whether Open vSwitch came up.",
        shell_word(pod.namespace()),
        shell_word(pod.name()),
        shell_word(container)
    );
    let label = format!("container {container} keeps exiting");
    draft
        .cite(Citation::field(status.get("restartCount"), label))
        .remedy(remedy)
}
