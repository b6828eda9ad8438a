//! `pod-changed-at-admission`

use mgsift_cluster::Difference;
use mgsift_engine::wording::{listed, phrase};
use mgsift_engine::{
    Area, Citation, Cluster, Detail, Draft, Node, Object, Risk, Role, kinds, pods,
};

use crate::check::Check;
use crate::commands::oc_command;
use crate::{own_words, victims};

pub(crate) static CHECK: Check = Check {
    id: "pod-changed-at-admission",
    title: "A failing pod was changed as it was created",
    area: Area::WORKLOADS,
    role: Role::Cause,
    explanation: "A pod is not ready, and differs from its own template in a way that an older, ready pod of the same workload does not. So something began to change pods between the two: a mutating webhook, a SecurityContextConstraints or a LimitRange. Sidecars that every pod gets are harmless.",
    remedy: "Correct what changes the pods, or exempt this workload from it.",
    risk: Risk::Disruptive,
    references: &[],
    reads: &[&kinds::POD],
    find,
};

fn find(cluster: &Cluster<'_>) -> Vec<Draft> {
    let pods = victims::unready_pods(cluster);
    pods.filter_map(|pod| draft(cluster, pod)).collect()
}

fn draft<'a>(cluster: &Cluster<'a>, pod: &'a Object) -> Option<Draft> {
    let changes = cluster.model().changes_at_admission(pod).into_iter();
    let (marks, changes): (Vec<_>, Vec<_>) = changes.partition(|it| it.is_annotation);
    if changes.is_empty() {
        return None;
    }
    let words = own_words::of_pod(cluster, pod);
    let mut said: Vec<&str> = victims::complaints(cluster, pod)
        .iter()
        .map(|it| it.str())
        .collect();
    said.extend(words.iter().flat_map(|it| it.all_texts()));
    let is_named = |change: &&Difference<'_>| {
        [values(change.own), values(change.other)]
            .concat()
            .iter()
            .any(|value| value.len() > 3 && said.iter().any(|it| it.contains(value)))
    };
    let named = changes.iter().find(is_named);
    let change = named.or(changes.first())?;
    let workload = victims::workload_of(cluster, pod);
    let mut hooks = cluster
        .model()
        .pod_webhooks(&kinds::MUTATING_WEBHOOK_CONFIGURATION, pod);
    // A webhook that is older than the ready pods has seen those too.
    let ready = cluster
        .model()
        .siblings(pod)
        .into_iter()
        .filter(|it| pods::is_ready(it));
    let last_unchanged = ready
        .filter_map(Object::created_at)
        .filter(|it| Some(*it) < pod.created_at())
        .max();
    if hooks
        .iter()
        .any(|(holder, _)| holder.created_at() > last_unchanged)
    {
        hooks.retain(|(holder, _)| holder.created_at() > last_unchanged);
    }
    let by = match &hooks[..] {
        [(holder, _)] => format!(", probably by {holder}"),
        _ => String::new(),
    };
    let title = format!(
        "The {} of {workload} was changed as its failing pod was created{by}",
        phrase(&change.name, 120)
    );
    let draft = Draft::new(&workload, title)
        .cite(match change.own.exists() {
            true => Citation::field(change.own, "what the pod has"),
            false => Citation::field(pod.at("metadata.name"), "this pod lacks it"),
        })
        .cite(Citation::field(change.other, "what its template says"))
        .cite_all(
            marks
                .first()
                .map(|it| Citation::field(it.own, "this was added too")),
        )
        .note(format!(
            "An older pod that is ready lacks the change to the {}.",
            phrase(&listed(changes.iter().map(|it| &it.name), 3), 300)
        ))
        .detail(named.map_or(Detail::Restates, |_| Detail::Underlies));
    let draft = match hooks.first() {
        Some((holder, hook)) => draft.cite(Citation::field(hook.get("name"), "this webhook may change such pods")).remedy(format!(
            "Correct what changes the pods, or exempt this workload from it. {} shows which pods it sees. Keep the ready pod until then.",
            oc_command("describe", &(*holder).into())
        )),
        None => draft,
    };
    Some(victims::stops(
        cluster,
        pod,
        words
            .into_iter()
            .fold(draft, |draft, it| draft.cite(it.citation)),
    ))
}

/// Every scalar within a field.
fn values(field: Node<'_>) -> Vec<&str> {
    let within = field.items().chain(field.entries().map(|(_, value)| value));
    within.flat_map(values).chain(field.as_str()).collect()
}
