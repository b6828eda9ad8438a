//! Which pods a disruption budget covers, and which of them the eviction API lets go.

use mgsift_cluster::{Selector, pod_labels};
use mgsift_engine::{Cluster, Object, kinds, pods};

/// The budgets of a namespace that allow no eviction.
pub(super) fn exhausted<'a>(
    cluster: &Cluster<'a>,
    namespace: &str,
) -> impl Iterator<Item = &'a Object> + Clone + use<'a> {
    let budgets = cluster
        .index()
        .objects_in(&kinds::POD_DISRUPTION_BUDGET, namespace);
    budgets.iter().filter(|budget| is_exhausted(budget))
}

pub(super) fn covers(budget: &Object, pod: &Object) -> bool {
    budget.namespace() == pod.namespace()
        && Selector::of(budget.at("spec.selector")).is_some_and(|it| it.matches(pod_labels(pod)))
}

/// The budgets that the eviction API consults for a pod. It asks none about a pod that has not started.
pub(super) fn consulted<'a>(cluster: &Cluster<'a>, pod: &Object) -> Vec<&'a Object> {
    if pod.at("status.phase").str() == "Pending" {
        return Vec::new();
    }
    let budgets = cluster.objects_in(&kinds::POD_DISRUPTION_BUDGET, pod.namespace());
    budgets.filter(|budget| covers(budget, pod)).collect()
}

/// Whether a pod's only budget refuses its eviction.
pub(super) fn refuses(budget: &Object, pod: &Object) -> bool {
    let count = |path| budget.at(path).as_u64().unwrap_or(0);
    let desired = count("status.desiredHealthy");
    let lets_unready_go = budget.at("spec.unhealthyPodEvictionPolicy").str() == "AlwaysAllow"
        || (desired > 0 && count("status.currentHealthy") >= desired);
    is_exhausted(budget) && !(pods::is_unready(pod) && lets_unready_go)
}

fn is_exhausted(budget: &Object) -> bool {
    budget.at("status.disruptionsAllowed").as_u64() == Some(0)
}
