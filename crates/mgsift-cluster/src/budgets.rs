//! Which pods a disruption budget covers, and which of them the eviction API lets go.

use mgsift_index::{Index, Object, kinds};

use crate::{Model, Selector, pod_labels, pods};

/// The budgets of a namespace that allow no eviction.
pub fn exhausted<'a>(
    index: &'a Index,
    namespace: &str,
) -> impl Iterator<Item = &'a Object> + Clone + use<'a> {
    let budgets = index.objects_in(&kinds::POD_DISRUPTION_BUDGET, namespace);
    budgets.iter().filter(|budget| is_exhausted(budget))
}

pub fn covers(budget: &Object, pod: &Object) -> bool {
    budget.namespace() == pod.namespace()
        && Selector::of(budget.at("spec.selector")).is_some_and(|it| it.matches(pod_labels(pod)))
}

/// The pods that a budget covers and that a drain must move.
pub fn evictable_under<'a>(model: &Model<'a>, budget: &Object) -> Vec<&'a Object> {
    let selector = Selector::of(budget.at("spec.selector"));
    let covered = selector.map(|it| model.selected_pods(budget.namespace(), &it));
    let covered = covered.into_iter().flatten();
    covered.filter(|pod| is_evictable(pod)).collect()
}

/// The eviction API asks no budget about a pod that has not started.
pub fn is_guarded(pod: &Object) -> bool {
    pod.at("status.phase").str() != "Pending"
}

/// The budgets that the eviction API consults for a pod.
pub fn consulted<'a>(index: &'a Index, pod: &Object) -> Vec<&'a Object> {
    if !is_guarded(pod) {
        return Vec::new();
    }
    let budgets = index
        .objects_in(&kinds::POD_DISRUPTION_BUDGET, pod.namespace())
        .iter();
    budgets.filter(|budget| covers(budget, pod)).collect()
}

/// Whether a pod's only budget refuses its eviction.
pub fn refuses(budget: &Object, pod: &Object) -> bool {
    let count = |path| budget.at(path).as_u64().unwrap_or(0);
    let desired = count("status.desiredHealthy");
    let lets_unready_go = budget.at("spec.unhealthyPodEvictionPolicy").str() == "AlwaysAllow"
        || (desired > 0 && count("status.currentHealthy") >= desired);
    is_exhausted(budget) && !(pods::is_unready(pod) && lets_unready_go)
}

pub fn is_exhausted(budget: &Object) -> bool {
    budget.at("status.disruptionsAllowed").as_u64() == Some(0)
}

/// Whether a drain must move the pod. It leaves those of DaemonSets, and static ones.
pub fn is_evictable(pod: &Object) -> bool {
    let owner = pod.owner();
    !pods::is_finished(pod)
        && pod.deleted_at().is_none()
        && owner.is_none_or(|(kind, _)| kind != kinds::DAEMON_SET && kind != kinds::NODE)
}
