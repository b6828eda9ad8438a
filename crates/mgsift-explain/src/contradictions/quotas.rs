//! `quota-exhausted`

use mgsift_cluster::Quantity;
use mgsift_engine::wording::phrase;
use mgsift_engine::{
    Area, Citation, Cluster, Detail, Draft, Node, Object, Risk, Role, kinds, pods,
};

use crate::check::Check;
use crate::commands::oc_command;
use crate::victims::{self, Shortfall};

pub(crate) static CHECK: Check = Check {
    id: "quota-exhausted",
    title: "A quota has no room for a workload's next pod",
    area: Area::WORKLOADS,
    role: Role::Cause,
    explanation: "A workload has fewer pods than it wants, and one more would pass a limit of its namespace's ResourceQuota. This is worked out from the two objects, so it is found after the controller's events have expired. A full quota is harmless while no pod is missing.",
    remedy: "Raise the quota, or lower what the namespace's pods ask for.",
    risk: Risk::Disruptive,
    references: &["k8s.io/apiserver/pkg/admission/plugin/resourcequota/controller.go"],
    reads: &[&kinds::RESOURCE_QUOTA],
    find,
};

fn find(cluster: &Cluster<'_>) -> Vec<Draft> {
    let mut drafts = Vec::new();
    for shortfall in victims::shortfalls(cluster) {
        let quotas = cluster
            .index()
            .objects_in(&kinds::RESOURCE_QUOTA, shortfall.workload.namespace());
        drafts.extend(quotas.iter().filter_map(|quota| draft(quota, &shortfall)));
    }
    drafts
}

fn draft(quota: &Object, shortfall: &Shortfall<'_>) -> Option<Draft> {
    let workload = shortfall.workload;
    let is_scoped = !quota.at("spec.scopes").is_empty() || quota.at("spec.scopeSelector").exists();
    if !shortfall
        .refusal
        .map_or(!is_scoped, |it| it.str().contains(quota.name()))
    {
        return None;
    }
    let (resource, hard, used) =
        quota
            .at("status.hard")
            .entries()
            .find_map(|(resource, hard)| {
                let used = quota.at("status.used").get(resource);
                let needed = needed(pods::template(workload), resource)
                    .filter(|it| *it > Quantity::default())?;
                (Quantity::of(used)?.plus(needed) > Quantity::of(hard)?)
                    .then_some((resource, hard, used))
            })?;
    let amounts = phrase(&format!("{} of {} {resource}", used.str(), hard.str()), 100);
    let draft = Draft::new(
        quota,
        format!("{quota} has no room for a pod of {workload}: {amounts} are in use"),
    )
    .cite(Citation::field(hard, "the limit"))
    .cite(Citation::field(used, "in use"))
    .detail(Detail::Restates)
    .remedy(format!(
        "Compare use and limit with {}. Raise the quota, or lower what the pods ask for.",
        oc_command("describe", &quota.into())
    ));
    Some(shortfall.explained_by(draft))
}

/// How much of a quota's resource one pod takes.
fn needed(template: Option<Node<'_>>, resource: &str) -> Option<Quantity> {
    let (bound, resource) = match resource.split_once('.') {
        _ if matches!(resource, "pods" | "count/pods") => return Some(Quantity::ONE),
        Some((bound @ ("requests" | "limits"), resource)) => (bound, resource),
        _ => ("requests", resource),
    };
    Some(Quantity::asked_by(template?, bound, resource))
}
