//! Which operators an unfinished install or update is waiting for.

use mgsift_engine::progress::{is_done, version};
use mgsift_engine::{Citation, Cluster, Draft, Node, Object, components, kinds};

/// The cluster version operator applies manifests in this order; the rest are at level 50.
const RUN_LEVELS: [(&str, u8); 10] = [
    ("config-operator", 10),
    ("etcd", 20),
    ("kube-apiserver", 20),
    ("kube-controller-manager", 25),
    ("kube-scheduler", 25),
    ("cloud-controller-manager", 26),
    ("machine-api", 30),
    ("network", 70),
    ("dns", 70),
    ("machine-config", 80),
];

fn run_level(operator: &Object) -> u8 {
    RUN_LEVELS
        .iter()
        .find(|(name, _)| *name == operator.name())
        .map_or(50, |(_, level)| *level)
}

/// Every operator that is not done, the most basic first. An install starts them all at once.
pub(crate) fn of_install<'a>(cluster: &Cluster<'a>, target: &str) -> Vec<&'a Object> {
    let mut waiting: Vec<&Object> = cluster
        .objects(&kinds::CLUSTER_OPERATOR)
        .filter(|operator| !is_done(operator, target))
        .collect();
    waiting.sort_by_key(|operator| {
        components::operator(operator.name())
            .map_or(components::Layer::Applications, |known| known.layer)
    });
    waiting
}

/// The operators at the lowest run level that is not done. Those above it only wait their turn.
pub(crate) fn of_update<'a>(cluster: &Cluster<'a>, target: &str) -> Vec<&'a Object> {
    let mut waiting = of_install(cluster, target);
    let lowest = waiting.iter().map(|operator| run_level(operator)).min();
    waiting.retain(|operator| Some(run_level(operator)) == lowest);
    waiting
}

/// The field of the ClusterVersion that tells how far it has got.
pub(crate) fn progress(version: &Object) -> Node<'_> {
    let progressing = version.condition("Progressing");
    progressing.map_or(version.at("status.history.0.state"), |it| it.message())
}

/// Makes the holders suspects, and cites the first one's version.
pub(crate) fn blame(draft: Draft, holders: &[&Object], target: &str) -> Draft {
    let behind = holders
        .iter()
        .find(|operator| version(operator).str() != target);
    let citation = behind.map(|operator| {
        Citation::field(
            version(operator),
            format!("{} has not reached the target version", operator.name()),
        )
    });
    let draft = draft.cite_all(citation);
    draft.suspects_all(holders.iter().copied())
}
