//! `pods-fail-on-one-node`

use std::collections::{BTreeMap, BTreeSet};

use jiff::SignedDuration;
use mgsift_cluster::ObjectId;
use mgsift_engine::wording::{listed, shell_word};
use mgsift_engine::{
    Area, Citation, Cluster, Detail, Draft, Layer, Node, Object, Risk, Role, Topic, joined, kinds,
    pods,
};

use crate::check::Check;
use crate::{own_words, victims};

pub(crate) static CHECK: Check = Check {
    id: "pods-fail-on-one-node",
    title: "Pods fail on one node and work on the others",
    area: Area::NODES,
    role: Role::Symptom,
    explanation: "A node reports itself ready, but the pods of three or more workloads fail on it while their replicas on other nodes are ready. The fault is then in that node, and the finding quotes what most of those pods say. It is harmless for some minutes after the node has booted.",
    remedy: "Read the node's journal from the time at which the pods began to fail.",
    risk: Risk::ReadOnly,
    references: &[],
    reads: &[&kinds::POD],
    find,
};

const FEWEST_WORKLOADS: usize = 3;
const PATIENCE: SignedDuration = SignedDuration::from_mins(10);

fn find(cluster: &Cluster<'_>) -> Vec<Draft> {
    let mut by_node: BTreeMap<&str, Vec<&Object>> = BTreeMap::new();
    for pod in victims::unready_pods(cluster) {
        let Some(node) = pods::node_name(pod) else {
            continue;
        };
        let mut elsewhere = cluster.model().siblings(pod);
        elsewhere.retain(|it| pods::node_name(it).is_some_and(|it| it != node));
        // Replicas of an older revision prove nothing about the node.
        let is_peer = |it: &&Object| pods::static_name(pod).is_some() || it.owner() == pod.owner();
        if elsewhere.iter().any(is_peer) && !elsewhere.iter().any(|it| pods::is_unready(it)) {
            by_node.entry(node).or_default().push(pod);
        }
    }
    by_node
        .into_iter()
        .filter_map(|(node, pods)| draft(cluster, node, &pods))
        .collect()
}

fn draft<'a>(cluster: &Cluster<'a>, node: &str, failing: &[&'a Object]) -> Option<Draft> {
    let workloads: BTreeSet<ObjectId> = failing
        .iter()
        .map(|it| victims::workload_of(cluster, it))
        .collect();
    let ready = cluster
        .get(&kinds::NODE, "", node)
        .and_then(|it| it.condition("Ready"));
    if workloads.len() < FEWEST_WORKLOADS || ready.is_some_and(|it| !it.is_true()) {
        return None;
    }
    let said: Vec<(String, Citation)> = failing
        .iter()
        .filter_map(|pod| match own_words::of_pod(cluster, pod) {
            Some(words) => Some((words.text, words.citation)),
            None => {
                let message: Node<'_> = *victims::complaints(cluster, pod)
                    .iter()
                    .find(|it| joined::says_why(it.str()))?;
                Some((
                    message.str().into(),
                    Citation::field(message, "what a pod there says"),
                ))
            }
        })
        .collect();
    let ending = |text: &str| text.rsplit(": ").next().unwrap_or_default().to_owned();
    let commonest = said.iter().max_by_key(|(one, _)| {
        said.iter()
            .filter(|(other, _)| ending(one) == ending(other))
            .count()
    });
    let title = format!(
        "The pods of {} workloads fail on node {node} and nowhere else",
        workloads.len()
    );
    let draft = Draft::new(Topic::node(node), &title).concerns(Topic::node(node));
    let draft = match commonest {
        Some((text, citation)) => draft
            .title(format!("{title}: {}", joined::gist(text)))
            .cite(citation.clone())
            .quoting(text),
        None => draft,
    };
    let places = failing.iter().take(FEWEST_WORKLOADS).map(|pod| {
        Citation::field(
            pod.at("spec.nodeName"),
            format!("{} is not ready here", pod.name()),
        )
    });
    let since = failing
        .iter()
        .filter_map(|it| pods::unready_since(it))
        .max();
    let draft = failing
        .iter()
        .copied()
        .fold(places.fold(draft, Draft::cite), Draft::breaks);
    Some(
        draft
            .note(format!(
                "They are {}.",
                listed(workloads.iter().map(ToString::to_string), 3)
            ))
            .remedy(format!(
                "Read its journal from the time at which they began to fail: `oc adm node-logs {}`",
                shell_word(node)
            ))
            .detail(Detail::Underlies)
            .layer(Layer::Nodes)
            .since(since)
            .grace(PATIENCE),
    )
}
