//! `workload-scaled-to-zero`

use mgsift_cluster::{Backend, ObjectId};
use mgsift_engine::{
    Area, Citation, Cluster, Detail, Draft, Object, Risk, Role, Severity, kinds, pods,
};

use crate::callers::{Callers, Need};
use crate::check::Check;
use crate::commands::{oc_command, oc_in};

pub(crate) static CHECK: Check = Check {
    id: "workload-scaled-to-zero",
    title: "A workload that others need is scaled to zero",
    area: Area::WORKLOADS,
    role: Role::Cause,
    explanation: "Every workload behind a Service has no replicas, while another workload, a webhook or an aggregated API needs that Service. It is an error when a caller fails. A workload that is idled, or that nothing calls, is harmless, and one that only a route leads to is worth knowing.",
    remedy: "Find out why it was stopped, and scale it up if it should run.",
    risk: Risk::Disruptive,
    references: &[],
    reads: &[&kinds::DEPLOYMENT, &kinds::STATEFUL_SET],
    find,
};

fn find(cluster: &Cluster<'_>) -> Vec<Draft> {
    let model = cluster.model();
    let stopped = model
        .all_runners()
        .filter(|it| pods::is_scaled_to_zero(it) && !wakes_by_itself(it));
    let fronts = stopped.flat_map(|it| {
        model
            .fronts(&it.into())
            .into_iter()
            .map(move |edge| (it, edge.from))
    });
    fronts
        .filter_map(|(workload, service)| draft(cluster, workload, service))
        .collect()
}

/// OpenShift's idling, Knative and KEDA start it when a request comes.
fn wakes_by_itself(workload: &Object) -> bool {
    let marks = ["metadata.annotations", "metadata.labels"].map(|path| workload.at(path));
    let mut keys = marks.iter().flat_map(|it| it.entries()).map(|(key, _)| key);
    keys.any(|key| {
        [
            "idling.alpha.openshift.io/",
            "serving.knative.dev/",
            "keda.sh/",
        ]
        .iter()
        .any(|it| key.contains(it))
    })
}

fn draft(cluster: &Cluster<'_>, workload: &Object, service: &Object) -> Option<Draft> {
    let model = cluster.model();
    let is_all = model
        .servers(service)
        .into_iter()
        .all(pods::is_scaled_to_zero);
    if !is_all || model.backend(service) == Backend::Ready {
        return None;
    }
    let callers = Callers::of(cluster);
    let caller = callers.neediest(service)?;
    let id = ObjectId::from(workload);
    let title = format!(
        "{workload} is scaled to zero, but {} needs it through {service}",
        caller.id
    );
    let draft = Draft::new(workload, title)
        .cite(Citation::field(
            workload.at("spec.replicas"),
            "it wants no pod",
        ))
        .breaks(workload)
        .breaks(service)
        .detail(Detail::Underlies)
        .remedy(format!(
            "Find out why it was stopped: `{} get events`. If it should run, start it with {}.",
            oc_in(workload.namespace()),
            oc_command("scale --replicas=1", &id),
        ));
    let draft = caller.weigh(draft);
    Some(match caller.need {
        Need::Exposes => draft.at_most(Severity::Info),
        _ => draft,
    })
}
