//! Nodes whose `Ready` condition is not true.

use std::sync::LazyLock;

use jiff::SignedDuration;
use mgsift_cluster::nodes::{is_master, is_worker};
use mgsift_cluster::pools;
use mgsift_engine::wording::{phrase, shell_word};
use mgsift_engine::{
    Analyzer, Area, Channel, Citation, Cluster, Description, Draft, Facility, Layer, Needs, Object,
    ObjectId, Persistence, Risk, Role, Severity, Verdict, Watch, kinds,
};
use mgsift_index::Condition;

use super::together;
use crate::joined;
use crate::names::named;

/// How long a reboot into a new machine config may take.
const REBOOT: SignedDuration = SignedDuration::from_mins(15);
/// How long a new node may take to get its network.
const JOINING: SignedDuration = SignedDuration::from_mins(10);

static SILENT: LazyLock<Watch> = LazyLock::new(|| {
    Watch::new(r"Kubelet (?:stopped posting|never posted) node status|had (?:untolerated )?taint \{node\.kubernetes\.io/unreachable").on(&[Channel::Pastes])
});

pub(super) struct NodeUnreachable;

impl Analyzer for NodeUnreachable {
    fn describe(&self) -> Description<'_> {
        Description {
            id: "node-unreachable",
            title: "A node has stopped reporting",
            area: Area::NODES,
            severity: Severity::Error,
            role: Role::Cause,
            layer: Some(Layer::Nodes),
            component: Some("Node / Kubelet"),
            explanation: "The kubelet no longer posts its status, so the node is off, cut off or hung. Every operator with a DaemonSet degrades, its pods hang in Terminating, and on a master etcd and the kube-* operators degrade too. Three or more that fell silent together are one finding. Up to 15 minutes is normal while the node reboots into a new machine config.",
            remedy: "Check the machine's power and network, then its kubelet (`systemctl status kubelet`), and approve that node's own pending requests in `oc get csr`.",
            risk: Risk::Disruptive,
            references: vec![
                "k8s.io/kubernetes/pkg/controller/nodelifecycle/node_lifecycle_controller.go",
                "openshift/runbooks alerts/cluster-monitoring-operator/KubeNodeNotReady.md",
                "openshift/openshift-docs modules/dr-recover-expired-control-plane-certs.adoc",
            ],
        }
    }

    fn needs(&self) -> Needs {
        Needs::watching(&[&SILENT]).kinds([&kinds::MACHINE])
    }

    fn analyze(&self, cluster: &Cluster<'_>) -> Verdict {
        cluster.require_either(&kinds::NODE, &SILENT)?;
        let (planned, failed): (Vec<_>, Vec<_>) = unready(cluster)
            .filter(|(_, ready)| !ready.is_false())
            .partition(|&(node, ready)| is_planned(cluster, node, ready));
        let (alone, groups) = together::split(failed.into_iter().map(|(node, _)| node).collect());
        let singles = planned.into_iter().map(|(node, _)| node).chain(alone);
        let mut drafts: Vec<Draft> = singles
            .filter_map(|node| silent_node(cluster, node))
            .chain(groups.iter().flat_map(|group| silent_group(cluster, group)))
            .collect();
        let pasted = cluster.sightings(&SILENT);
        // An operator's message names the node, and master-not-ready-echo reports that.
        if !cluster.has_any(&kinds::NODE)
            && !pasted
                .iter()
                .any(|sighting| sighting.text().contains("not ready since"))
        {
            let draft =
                Draft::new("A node", "A node has stopped reporting").breaks(Facility::AllNodes);
            drafts.extend(draft.seen(&pasted, &Persistence::ONCE, "the kubelet is silent"));
        }
        Ok(drafts)
    }
}

fn silent_node(cluster: &Cluster<'_>, node: &Object) -> Option<Draft> {
    let title = format!("{} has stopped reporting", role_and_name(node));
    let remedy = format!(
        "Check that {} is powered on and reachable, then its kubelet: `ssh core@{} systemctl status kubelet`. After a long shutdown, check and approve its own requests in `oc get csr`.",
        phrase(node.name(), 253),
        shell_word(node.name())
    );
    let draft = draft(cluster, node, node.condition("Ready")?, title);
    Some(draft.suspects(node).remedy(remedy))
}

/// A draft for each node, under one subject so that they merge.
fn silent_group(cluster: &Cluster<'_>, group: &[&Object]) -> Vec<Draft> {
    let subject = named(group.iter().copied());
    let title = match together::common_ground(cluster, group) {
        Some(ground) => format!("{subject} stopped reporting together: {ground}"),
        None => format!("{subject} stopped reporting together"),
    };
    let remedy = format!(
        "Look at what they share: power, hypervisor, storage, or the route to `api-int`. A kubelet's journal tells which: `ssh core@{} journalctl -u kubelet -n 50`. After a long shutdown, check and approve their own requests in `oc get csr`.",
        shell_word(group[0].name())
    );
    let drafts = group.iter().filter_map(|node| silent_node(cluster, node));
    drafts
        .map(|draft| draft.subject(&subject).title(&title).remedy(&remedy))
        .collect()
}

pub(super) struct NodeNotReady;

impl Analyzer for NodeNotReady {
    fn describe(&self) -> Description<'_> {
        Description {
            id: "node-not-ready",
            title: "A node is not ready",
            area: Area::NODES,
            severity: Severity::Error,
            role: Role::SafetyNet,
            layer: Some(Layer::Nodes),
            component: Some("Node / Kubelet"),
            explanation: "The kubelet runs but reports Ready=False, so the node takes no new pods. The finding cites the kubelet's own reason, and folds under any check that explains it. Some minutes are normal for a new or rebooting node.",
            remedy: "Read the journals of the kubelet and CRI-O from the time at which the node turned unready.",
            risk: Risk::ReadOnly,
            references: vec![
                "k8s.io/kubernetes/pkg/kubelet/nodestatus/setters.go",
                "openshift/runbooks alerts/machine-config-operator/KubeletHealthState.md",
            ],
        }
    }

    fn needs(&self) -> Needs {
        Needs::default().kinds([&kinds::MACHINE])
    }

    fn analyze(&self, cluster: &Cluster<'_>) -> Verdict {
        cluster.require(&kinds::NODE)?;
        let reporting = unready(cluster).filter(|(_, ready)| ready.is_false());
        let drafts = reporting.map(|(node, ready)| {
            let title = match joined::gist(ready.message().str()).as_str() {
                "" => format!("{} is not ready", role_and_name(node)),
                why => format!("{} is not ready: {why}", role_and_name(node)),
            };
            draft(cluster, node, ready, title).remedy(format!(
                "Read what led to it, from the time at which the node turned unready: `oc adm node-logs {} -u kubelet -u crio`",
                shell_word(node.name())
            ))
        });
        Ok(drafts.collect())
    }
}

fn unready<'a>(
    cluster: &Cluster<'a>,
) -> impl Iterator<Item = (&'a Object, Condition<'a>)> + use<'a> {
    cluster.objects(&kinds::NODE).filter_map(|node| {
        Some((
            node,
            node.condition("Ready").filter(|ready| !ready.is_true())?,
        ))
    })
}

fn role_and_name(node: &Object) -> String {
    let role = if is_master(node) { "Master" } else { "Node" };
    format!("{role} {}", phrase(node.name(), 253))
}

fn draft(cluster: &Cluster<'_>, node: &Object, ready: Condition<'_>, title: String) -> Draft {
    let draft = Draft::new(node, title)
        .cite(Citation::condition(ready))
        .since(ready.since())
        .suspects_all(machine_of(cluster, node));
    not_ready(cluster, draft, node, ready)
}

/// Makes a draft break an unready node, as planned work if that is what it is.
pub(super) fn not_ready(
    cluster: &Cluster<'_>,
    draft: Draft,
    node: &Object,
    ready: Condition<'_>,
) -> Draft {
    let draft = out_of_service(draft, node);
    if is_rebooting(cluster, node, ready) {
        draft.planned().cite(Citation::field(
            pools::annotation(node, "state"),
            "it is rebooting into a new machine config",
        ))
    } else if is_planned(cluster, node, ready) {
        draft.planned().note(format!(
            "{} is joining or leaving the cluster.",
            role_and_name(node)
        ))
    } else {
        draft
    }
}

pub(super) fn out_of_service(draft: Draft, node: &Object) -> Draft {
    if is_worker(node) {
        draft.breaks(node).breaks(Facility::Capacity)
    } else {
        draft.breaks(node)
    }
}

/// Whether the node is unready because it reboots, joins or leaves.
pub(super) fn is_planned(cluster: &Cluster<'_>, node: &Object, ready: Condition<'_>) -> bool {
    let is_new = cluster.is_younger(node.created_at(), JOINING);
    is_rebooting(cluster, node, ready)
        || is_leaving(cluster, node, ready)
        || (ready.is_false() && is_new)
}

/// A Machine that was deleted only after its node failed is a repair, not a scale-down.
fn is_leaving(cluster: &Cluster<'_>, node: &Object, ready: Condition<'_>) -> bool {
    let deleted = machine_of(cluster, node).and_then(|id| cluster.model().find(&id)?.deleted_at());
    let scaled_down = deleted.is_some_and(|deleted| Some(deleted) <= ready.since())
        && cluster.is_younger(ready.since(), REBOOT);
    scaled_down || node.deleted_at().is_some()
}

fn machine_of(cluster: &Cluster<'_>, node: &Object) -> Option<ObjectId> {
    let mut named = cluster
        .model()
        .references(node)
        .into_iter()
        .map(|edge| edge.to);
    named.find(|id| id.is(&kinds::MACHINE))
}

fn is_rebooting(cluster: &Cluster<'_>, node: &Object, ready: Condition<'_>) -> bool {
    pools::annotation(node, "state").str() == "Working" && cluster.is_younger(ready.since(), REBOOT)
}
