//! `pods-keep-failing`

use std::collections::BTreeMap;

use jiff::Timestamp;
use mgsift_cluster::ObjectId;
use mgsift_engine::wording::{counted, phrase};
use mgsift_engine::{
    Area, Citation, Cluster, Detail, Draft, Object, Persistence, Risk, Role, Severity, Topic,
    joined, kinds, pods,
};

use crate::check::Check;
use crate::commands::oc_command;
use crate::victims;

pub(crate) static CHECK: Check = Check {
    id: "pods-keep-failing",
    title: "The kubelet keeps evicting or refusing a workload's pods",
    area: Area::WORKLOADS,
    role: Role::Symptom,
    explanation: "Three or more pods of a workload have lately been ended by their kubelet, for passing a limit on local storage, for a node's shortage, or because it would not admit them. Each is replaced, so the workload can look well at any one moment. Pods that ended with a node's shutdown, or long ago, are harmless.",
    remedy: "Compare the limit or the resource in the pods' status with what they ask for and what their node has.",
    risk: Risk::ReadOnly,
    references: &[
        "k8s.io/kubernetes/pkg/kubelet/eviction/helpers.go",
        "k8s.io/kubernetes/pkg/kubelet/nodeshutdown/nodeshutdown_manager.go",
    ],
    reads: &[&kinds::POD],
    find,
};

const FEWEST_PODS: usize = 3;
/// The reasons of pods that a node takes with it as it stops or starts.
const OF_REBOOTS: [&str; 4] = ["Terminated", "Shutdown", "NodeShutdown", "NodeAffinity"];

fn find(cluster: &Cluster<'_>) -> Vec<Draft> {
    let mut groups: BTreeMap<(ObjectId, &str), Vec<&Object>> = BTreeMap::new();
    for pod in cluster
        .objects(&kinds::POD)
        .filter(|it| pods::is_finished(it))
    {
        let reason = pod.at("status.reason").str();
        if !reason.is_empty() && !OF_REBOOTS.contains(&reason) {
            groups
                .entry((victims::workload_of(cluster, pod), reason))
                .or_default()
                .push(pod);
        }
    }
    groups
        .iter()
        .filter_map(|((workload, _), failed)| draft(cluster, workload, failed))
        .collect()
}

fn ended_at(pod: &Object) -> Option<Timestamp> {
    let changes = pod.conditions().filter_map(|it| it.since());
    changes.max().or(pod.created_at())
}

fn draft(cluster: &Cluster<'_>, workload: &ObjectId, failed: &[&Object]) -> Option<Draft> {
    let is_recent = |pod: &&&Object| cluster.is_recent(ended_at(pod), Persistence::EVENT_PAUSE);
    let recent: Vec<&Object> = failed.iter().filter(is_recent).copied().collect();
    let newest = recent
        .iter()
        .max_by_key(|it| ended_at(it))
        .filter(|_| recent.len() >= FEWEST_PODS)?;
    let (reason, message) = (newest.at("status.reason"), newest.at("status.message"));
    let title = format!(
        "{workload} has lost {} as {}",
        counted(failed.len(), "pod"),
        phrase(reason.str(), 60)
    );
    let draft = match message.as_str() {
        Some(text) => Draft::new(workload, format!("{title}: {}", joined::gist(text)))
            .cite(Citation::field(message, "why the kubelet ended it"))
            .quoting(text),
        None => Draft::new(workload, title).cite(Citation::field(reason, "the kubelet ended it")),
    };
    let is_up = cluster.model().pods_of(workload).any(pods::is_ready);
    Some(
        draft
            .breaks(workload.clone())
            .suspects_all(pods::node_name(newest).map(Topic::node))
            .since(recent.iter().filter_map(|it| ended_at(it)).min())
            .at_most(if is_up {
                Severity::Warning
            } else {
                Severity::Error
            })
            .detail(Detail::Restates)
            .remedy(format!(
                "Compare the limit or the resource in its status with what it asks for, in {}. If its node is short, look there instead.",
                oc_command("describe", &(*newest).into())
            )),
    )
}
