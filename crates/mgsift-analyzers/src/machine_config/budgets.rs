//! Which pods a disruption budget covers.

use mgsift_cluster::{Selector, pod_labels};
use mgsift_engine::{Cluster, Object, kinds};

/// The budgets of a namespace that allow no eviction.
pub(super) fn exhausted<'a>(
    cluster: &Cluster<'a>,
    namespace: &str,
) -> impl Iterator<Item = &'a Object> + Clone + use<'a> {
    let budgets = cluster
        .index()
        .objects_in(&kinds::POD_DISRUPTION_BUDGET, namespace);
    budgets
        .iter()
        .filter(|budget| budget.at("status.disruptionsAllowed").as_u64() == Some(0))
}

pub(super) fn covers(budget: &Object, pod: &Object) -> bool {
    budget.namespace() == pod.namespace()
        && Selector::of(budget.at("spec.selector")).is_some_and(|it| it.matches(pod_labels(pod)))
}
