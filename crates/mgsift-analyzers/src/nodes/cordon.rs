//! `node-left-cordoned`

use jiff::SignedDuration;
use mgsift_cluster::nodes::{cordoned_since, is_cordoned, is_down, taint};
use mgsift_cluster::pools;
use mgsift_engine::wording::shell_word;
use mgsift_engine::{
    Analyzer, Area, Citation, Cluster, Description, Draft, Facility, Layer, Needs, Object,
    Persistence, Risk, Role, Severity, Verdict, kinds,
};

use crate::names::named;
use crate::workloads::placement::{self, Obstacle};

/// Long enough for a drain and a reboot by hand.
const MAINTENANCE: SignedDuration = SignedDuration::from_mins(30);

pub(super) struct NodeLeftCordoned;

impl Analyzer for NodeLeftCordoned {
    fn describe(&self) -> Description<'_> {
        Description {
            id: "node-left-cordoned",
            title: "A node is left cordoned",
            area: Area::NODES,
            severity: Severity::Warning,
            role: Role::Cause,
            layer: Some(Layer::Nodes),
            component: Some("Node / Kubelet"),
            explanation: "The node is unschedulable although no update or deletion is draining it. It takes no pods, and it counts against its pool's maxUnavailable, so an update of the pool waits for it. Half an hour is allowed for planned maintenance.",
            remedy: "When the maintenance is over, uncordon the node: `oc get nodes` shows it as SchedulingDisabled, and `oc adm uncordon NODE` frees it.",
            risk: Risk::Disruptive,
            references: Vec::new(),
        }
    }

    fn needs(&self) -> Needs {
        placement::needs().kinds([&kinds::MACHINE])
    }

    fn analyze(&self, cluster: &Cluster<'_>) -> Verdict {
        if let Err(missing) = cluster.require(&kinds::NODE) {
            placement::require(cluster).map_err(|_| missing)?;
            let draft = Draft::new(
                "A node",
                "Pods cannot be scheduled because nodes are cordoned",
            );
            let refusals = placement::refusals(cluster);
            let blaming = refusals
                .iter()
                .filter(|refusal| refusal.blamed().obstacle == Obstacle::Cordon);
            return Ok(placement::rest_on(draft, blaming, &Persistence::USUAL)
                .into_iter()
                .collect());
        }
        let left: Vec<&Object> = cluster
            .objects(&kinds::NODE)
            .filter(|node| is_left_cordoned(cluster, node))
            .collect();
        Ok(draft(cluster, &left).into_iter().collect())
    }
}

fn is_left_cordoned(cluster: &Cluster<'_>, node: &Object) -> bool {
    let leaving = || {
        node.deleted_at().is_some()
            || taint(node, "ToBeDeletedByClusterAutoscaler").is_some()
            || cluster.objects(&kinds::MACHINE).any(|machine| {
                machine.deleted_at().is_some()
                    && machine.at("status.nodeRef.name").str() == node.name()
            })
    };
    // Uncordoning a node that is down would free nothing.
    is_cordoned(node) && !is_down(node) && !pools::is_updating(node) && !leaving()
}

fn draft(cluster: &Cluster<'_>, nodes: &[&Object]) -> Option<Draft> {
    let names = named(nodes.iter().copied());
    let words: Vec<_> = nodes.iter().map(|node| shell_word(node.name())).collect();
    let verb = if nodes.get(1).is_some() { "are" } else { "is" };
    let title = format!("{names} {verb} left cordoned");
    let mut draft = Draft::new(&names, &title)
        .concerns(*nodes.first()?)
        .since(nodes.iter().filter_map(|node| cordoned_since(node)).min())
        .grace(MAINTENANCE)
        .suspects(Facility::Drains)
        .remedy(format!(
            "When the maintenance is over: `oc adm uncordon {}`",
            words.join(" ")
        ));
    for node in nodes {
        draft = draft.cite(Citation::field(
            node.at("spec.unschedulable"),
            "cordoned, with no update under way",
        ));
    }
    let refusals = placement::refusals(cluster);
    let waiting: Vec<_> = refusals
        .iter()
        .filter(|refusal| nodes.iter().any(|node| refusal.waits_for_cordoned(node)))
        .collect();
    if let Some(first) = waiting.first() {
        draft = draft
            .title(format!("{title}, so pods cannot be scheduled"))
            .breaks(Facility::Capacity);
        draft = draft.cite_all(first.cite(Obstacle::Cordon));
    }
    // A pod that also lacks room has a finding of its own, which suspects capacity.
    let blaming = waiting
        .iter()
        .filter(|refusal| refusal.blamed().obstacle == Obstacle::Cordon);
    draft = draft.breaks_all(blaming.filter_map(|refusal| refusal.sighting.speaker()));
    for pool in cluster
        .objects(&kinds::MACHINE_CONFIG_POOL)
        .filter(|pool| waits_for(cluster, pool, nodes))
    {
        draft = draft
            .title(format!("{title}, so {pool} cannot update"))
            .cite(Citation::field(
                pool.at("status.unavailableMachineCount"),
                "this uses up maxUnavailable",
            ))
            .breaks(pool);
        if cluster.update().is_some() {
            draft = draft.severity(Severity::Error);
        }
    }
    Some(draft)
}

/// Whether a pool has nodes to update, and may start on none while these are cordoned.
fn waits_for(cluster: &Cluster<'_>, pool: &Object, cordoned: &[&Object]) -> bool {
    let member = |node: &Object| pools::pool_of(node) == Some(pool.name());
    let held = cordoned.iter().filter(|node| member(node)).count() as u64;
    pools::is_behind(pool)
        && !pools::is_paused(pool)
        && held >= pools::max_unavailable(pool)
        && !cluster
            .objects(&kinds::NODE)
            .any(|node| member(node) && pools::is_updating(node))
}
