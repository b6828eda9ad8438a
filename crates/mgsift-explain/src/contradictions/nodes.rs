//! `pod-fits-no-node`

use mgsift_cluster::placement;
use mgsift_engine::{Area, Citation, Cluster, Detail, Draft, Object, Risk, Role, kinds, pods};

use crate::check::Check;
use crate::commands::means_of_editing;
use crate::misfit::{self, Misfit};
use crate::victims;

pub(crate) static CHECK: Check = Check {
    id: "pod-fits-no-node",
    title: "A pod asks for a node that the cluster does not have",
    area: Area::WORKLOADS,
    role: Role::Cause,
    explanation: "A pod has no node, and its selector, its affinity, its tolerations or its requests rule out every node, however empty. This is worked out from the pod and the nodes, so it needs no word from the scheduler. It is harmless for some minutes while an autoscaler adds such a node.",
    remedy: "Correct what the pod asks for, or provide such a node.",
    risk: Risk::Disruptive,
    references: &[],
    reads: &[&kinds::NODE],
    find,
};

/// An autoscaler adds a node within this time.
const PATIENCE: jiff::SignedDuration = jiff::SignedDuration::from_mins(10);

fn find(cluster: &Cluster<'_>) -> Vec<Draft> {
    let unplaced = |pod: &&Object| {
        pods::node_name(pod).is_none() && pod.shows("spec.nodeName") && !pods::has_run(pod)
    };
    let pods = victims::unready_pods(cluster).filter(unplaced);
    pods.filter_map(|pod| draft(cluster, pod)).collect()
}

fn draft<'a>(cluster: &Cluster<'a>, pod: &'a Object) -> Option<Draft> {
    cluster.index().completeness(&kinds::NODE, "")?;
    let mut selected = cluster
        .objects(&kinds::NODE)
        .filter(|it| !it.shows("metadata.labels") || placement::selects(pod.root(), it));
    let is_repelled = pod.shows("spec.tolerations")
        && selected.all(|it| !placement::untolerated(pod.root(), it).is_empty());
    let requests = pod.root().all_at("spec.containers.*.resources.requests");
    let mut resources = requests.iter().flat_map(|it| it.entries());
    let Misfit { reason, citations } = misfit::labels(cluster, pod)
        .or_else(|| misfit::taint(cluster, pod).filter(|_| is_repelled))
        .or_else(|| resources.find_map(|(resource, _)| misfit::size(cluster, pod, resource)))?;
    let workload = victims::workload_of(cluster, pod);
    let said = victims::complaints(cluster, pod).into_iter().next();
    let draft = Draft::new(&workload, format!("{workload} fits no node: {reason}"))
        .cite_all(citations)
        .cite_all(said.map(|it| Citation::field(it, "the scheduler agrees")))
        .detail(Detail::Restates)
        .suspects(mgsift_engine::Facility::Capacity)
        .remedy(format!(
            "Correct what it asks for with {}, or provide such a node.",
            means_of_editing(&workload)
        ));
    Some(victims::stops(cluster, pod, draft).grace(PATIENCE))
}
