//! What the checks on blocked drains share: the pod, its node, and what waits for the drain.

use jiff::SignedDuration;
use mgsift_cluster::nodes::is_cordoned;
use mgsift_cluster::pools;
use mgsift_engine::wording::listed;
use mgsift_engine::{
    Cluster, Draft, Object, Persistence, Severity, Sighting, Topic, Watch, group_by, kinds, pods,
};

use super::NAMESPACE;
use crate::workloads::placement::{self, Obstacle};

/// Guard pods and routers hold every drain for some minutes.
pub(super) const PATIENCE: SignedDuration = SignedDuration::from_mins(15);
/// The controller waits five minutes between attempts, once ten have passed.
const RETRIES: Persistence<'static> = Persistence {
    window: SignedDuration::from_mins(8),
    ..Persistence::USUAL
};

/// A pod that holds up a drain.
pub(super) struct Holdout<'a> {
    /// Empty in the messages of old releases.
    pub(super) namespace: &'a str,
    pub(super) name: &'a str,
    pub(super) pod: Option<&'a Object>,
    pub(super) sightings: Vec<Sighting<'a>>,
}

/// The regex captures `pod` and `namespace`.
pub(super) fn watch(regex: &str) -> Watch {
    Watch::new(regex).in_namespaces(&[NAMESPACE, "openshift-machine-api"])
}

pub(super) fn holdouts<'a>(cluster: &'a Cluster<'_>, watch: &Watch) -> Vec<Holdout<'a>> {
    let by_name = group_by(cluster.sightings(watch), |sighting| sighting.capture("pod"));
    let mut holdouts = Vec::new();
    for (name, sightings) in by_name {
        let named = sightings
            .iter()
            .map(|sighting| sighting.capture("namespace"))
            .max()
            .unwrap_or_default();
        let or_named = |sighting: &Sighting<'a>| {
            Some(sighting.capture("namespace"))
                .filter(|own| !own.is_empty())
                .unwrap_or(named)
        };
        for (namespace, sightings) in group_by(sightings, or_named) {
            let pod = match namespace {
                "" => cluster.objects(&kinds::POD).find(|pod| pod.name() == name),
                _ => cluster.get(&kinds::POD, namespace, name),
            };
            holdouts.push(Holdout {
                namespace: pod.map_or(namespace, Object::namespace),
                name,
                pod,
                sightings,
            });
        }
    }
    holdouts
}

/// The nodes that an update has cordoned.
pub(super) fn draining<'a>(cluster: &Cluster<'a>) -> impl Iterator<Item = &'a Object> + use<'a> {
    cluster
        .objects(&kinds::NODE)
        .filter(|node| is_cordoned(node) && pools::is_updating(node))
}

impl<'a> Holdout<'a> {
    pub(super) fn topic(&self) -> Topic {
        Topic::object(&kinds::POD, self.namespace, self.name)
    }

    /// Its node, or every node that it could be on.
    fn nodes(&self, cluster: &Cluster<'a>) -> Vec<&'a Object> {
        match self.pod.and_then(pods::node_name) {
            Some(node) => cluster.get(&kinds::NODE, "", node).into_iter().collect(),
            None if self.is_for_deletion() => Vec::new(),
            None => draining(cluster).collect(),
        }
    }

    fn is_for_deletion(&self) -> bool {
        self.sightings
            .iter()
            .any(|sighting| sighting.namespace() == "openshift-machine-api")
    }

    /// The node or nodes, for a title.
    pub(super) fn place(&self, cluster: &Cluster<'a>) -> String {
        match (self.pod.and_then(pods::node_name), self.nodes(cluster)) {
            (Some(node), _) => node.into(),
            (None, nodes) if nodes.len() == 1 => listed(nodes.iter().map(|node| node.name()), 1),
            _ => "a node".into(),
        }
    }

    /// Rests a draft on the messages, if any. `None` for a wait that was brief and is over.
    pub(super) fn judge(&self, cluster: &Cluster<'a>, draft: Draft, label: &str) -> Option<Draft> {
        let draft = match self.sightings.is_empty() {
            true => draft,
            false => draft.seen(&self.sightings, &RETRIES, label)?,
        };
        let nodes = self.nodes(cluster);
        let gone =
            !self.namespace.is_empty() && cluster.is_absent(&kinds::POD, self.namespace, self.name);
        let uncordoned = !nodes.is_empty() && !nodes.iter().any(|node| is_cordoned(node));
        if !draft.is_active() || gone || uncordoned {
            let (first, last) = Sighting::period_of(&self.sightings)?;
            return (last.duration_since(first) >= PATIENCE).then(|| draft.recovered(Some(last)));
        }
        let draft = draft.breaks_all(self.waiting(cluster, &nodes));
        Some(draft.severity(Severity::Error).grace(PATIENCE))
    }

    /// The pools, the Machines being deleted and the pending pods that wait for the drain to end.
    fn waiting(&self, cluster: &Cluster<'a>, nodes: &[&Object]) -> Vec<Topic> {
        let pools = nodes
            .iter()
            .filter(|node| pools::is_updating(node))
            .filter_map(|node| pools::pool_of(node));
        let machines = cluster.objects(&kinds::MACHINE).filter(|machine| {
            let hosts = nodes
                .iter()
                .any(|node| node.name() == machine.at("status.nodeRef.name").str());
            machine.deleted_at().is_some()
                && (hosts || (nodes.is_empty() && self.is_for_deletion()))
        });
        let mut waiting: Vec<Topic> = pools
            .map(Topic::pool)
            .chain(machines.map(Topic::from))
            .collect();
        if waiting.is_empty() && !self.is_for_deletion() {
            waiting.push(Topic::operator("machine-config"));
        }
        let pending = placement::refusals(cluster).into_iter().filter(|refusal| {
            refusal.blamed().obstacle == Obstacle::Cordon
                && nodes.iter().any(|node| refusal.waits_for_cordoned(node))
        });
        waiting.extend(pending.filter_map(|refusal| refusal.sighting.speaker()));
        waiting
    }
}
