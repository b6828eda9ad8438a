//! The aggregated APIs, and who serves them.

use std::collections::BTreeSet;

use mgsift_engine::wording::listed;
use mgsift_engine::{Cluster, Draft, Facility, Object, Topic, components, kinds};

/// The APIServices that are served by pods, not by kube-apiserver itself.
pub(super) fn aggregated<'a>(cluster: &Cluster<'a>) -> impl Iterator<Item = &'a Object> + use<'a> {
    let all = cluster.objects(&kinds::API_SERVICE);
    all.filter(|api| !namespace_of(api).is_empty())
}

pub(super) fn namespace_of(api: &Object) -> &str {
    api.at("spec.service.namespace").str()
}

/// The pods behind an APIService.
pub(super) fn servers<'a>(cluster: &Cluster<'a>, api: &Object) -> Vec<&'a Object> {
    let namespace = namespace_of(api);
    let service = cluster.get(
        &kinds::SERVICE,
        namespace,
        api.at("spec.service.name").str(),
    );
    let selector = service.and_then(mgsift_cluster::selector_of);
    selector.map_or_else(Vec::new, |it| cluster.model().selected_pods(namespace, &it))
}

/// For a fault that every aggregated API shares.
pub(super) fn with_victims(cluster: &Cluster<'_>, draft: Draft) -> Draft {
    let apis: Vec<&Object> = aggregated(cluster).collect();
    if apis.is_empty() && draft.is_active() {
        let operators = ["openshift-apiserver", "authentication"].map(Topic::operator);
        return draft
            .breaks_all(operators)
            .note("The input lists no aggregated API. On OpenShift they include routes, images, projects, OAuth and metrics.");
    }
    with_apis(draft, &apis)
}

/// Names the APIs, and takes the blame for those that are unavailable.
pub(super) fn with_apis(mut draft: Draft, apis: &[&Object]) -> Draft {
    if apis.is_empty() || !draft.is_active() {
        return draft;
    }
    let is_down = |api: &&Object| api.false_condition("Available").is_some();
    let (down, up): (Vec<&Object>, Vec<&Object>) = apis.iter().copied().partition(is_down);
    for (apis, state) in [(&down, "are unavailable"), (&up, "depend on it")] {
        let groups: BTreeSet<&str> = apis.iter().map(|api| api.at("spec.group").str()).collect();
        if !groups.is_empty() {
            draft = draft.note(format!(
                "Aggregated APIs that {state}: {}.",
                listed(groups, 15)
            ));
        }
    }
    for api in down {
        let operator = components::operator_of(namespace_of(api));
        draft = draft
            .breaks_all(operator.map(|operator| Topic::operator(operator.name)))
            .breaks(api)
            .breaks(Topic::ApiGroup(api.at("spec.group").str().into()))
            .breaks(Facility::Discovery);
    }
    draft
}
