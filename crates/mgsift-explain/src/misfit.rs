//! Why no node fits a pod, worked out from the pod and the nodes. A scheduler's refusal only
//! counts the nodes that each of its filters turned down.

use mgsift_cluster::{Quantity, Selector, placement};
use mgsift_engine::wording::{listed, phrase};
use mgsift_engine::{Citation, Cluster, Node, Object, kinds, pods};

pub struct Misfit {
    /// A clause that follows "cannot be scheduled:".
    pub reason: String,
    pub citations: Vec<Citation>,
}

/// Every node, if the input lists them all and shows this field of each.
fn nodes_showing<'a>(cluster: &Cluster<'a>, field: &str) -> Option<Vec<&'a Object>> {
    cluster.index().completeness(&kinds::NODE, "")?;
    let nodes = cluster.objects(&kinds::NODE);
    nodes
        .map(|node| node.shows(field).then_some(node))
        .collect()
}

/// A taint that someone has put on the nodes that the pod would otherwise use.
pub fn taint(cluster: &Cluster<'_>, pod: &Object) -> Option<Misfit> {
    let template = pods::template(cluster.model().with_containers(pod))?;
    let is_built_in = |taint: &Node<'_>| {
        let key = taint.get("key").str();
        [
            "node-role.kubernetes.io/master",
            "node-role.kubernetes.io/control-plane",
        ]
        .contains(&key)
            || key.starts_with("node.kubernetes.io/")
    };
    let selected = cluster
        .objects(&kinds::NODE)
        .filter(|it| !it.shows("metadata.labels") || placement::selects(template, it));
    let tainted: Vec<(&Object, Node<'_>)> = selected
        .map(|node| (node, placement::untolerated(template, node)))
        .filter(|(_, taints)| !taints.iter().any(is_built_in))
        .filter_map(|(node, taints)| Some((node, *taints.first()?)))
        .collect();
    let first = tainted.first()?.1;
    let name = placement::taint_name(first);
    let nodes = tainted
        .iter()
        .filter(|(_, it)| placement::taint_name(*it) == name);
    let mut citations = vec![Citation::field(first, "the taint")];
    let tolerations = Some(template.at("spec.tolerations")).filter(|it| it.exists());
    citations.extend(tolerations.map(|it| Citation::key(it, "none of these tolerates it")));
    Some(Misfit {
        reason: format!(
            "it does not tolerate the taint {} of {}",
            phrase(&name, 120),
            listed(nodes.map(|(it, _)| it.name()), 2)
        ),
        citations,
    })
}

/// A label that its node selector or its affinity demands, and that no node has.
pub fn labels(cluster: &Cluster<'_>, pod: &Object) -> Option<Misfit> {
    let template = pods::template(cluster.model().with_containers(pod))?;
    let nodes = nodes_showing(cluster, "metadata.labels")?;
    if nodes.iter().any(|node| placement::selects(template, node)) {
        return None;
    }
    let term = Selector::of(placement::affinity_terms(template).item(0)).unwrap_or_default();
    let selector = placement::node_selector(template);
    let all: Selector<'_> = selector
        .requirements()
        .iter()
        .chain(term.requirements())
        .cloned()
        .collect();
    let lacking = all.requirements().iter().find(|it| {
        !nodes
            .iter()
            .any(|node| it.holds(node.at("metadata.labels")))
    });
    let cited = lacking.or(all.requirements().first())?;
    let mut citations = vec![Citation::field(cited.field?, "no node matches this")];
    let nearest = lacking.and_then(|it| nodes.iter().find(|node| node.label(&it.key).exists()));
    citations.extend(
        nearest.map(|node| Citation::field(node.label(&cited.key), format!("what {node} has"))),
    );
    let labels = lacking.map_or_else(|| format!("all of {all}"), ToString::to_string);
    Some(Misfit {
        reason: format!("no node is labelled {}", phrase(&labels, 200)),
        citations,
    })
}

/// A request that not even an empty node could meet.
pub fn size(cluster: &Cluster<'_>, pod: &Object, resource: &str) -> Option<Misfit> {
    let template = pods::template(cluster.model().with_containers(pod))?;
    let mut nodes = nodes_showing(cluster, "status.allocatable")?;
    nodes.retain(|node| {
        placement::selects(template, node) && placement::untolerated(template, node).is_empty()
    });
    let room = |node: &Object| Quantity::of(node.at("status.allocatable").get(resource));
    let largest = nodes.into_iter().max_by_key(|node| room(node))?;
    if Quantity::asked_by(template, "requests", resource) <= room(largest).unwrap_or_default() {
        return None;
    }
    let requests = pods::containers(template).map(|it| it.at("resources.requests").get(resource));
    let request = requests.max_by_key(|it| Quantity::of(*it))?;
    let has = largest.at("status.allocatable").get(resource);
    let reason = format!(
        "it requests {} {resource}, and the largest node that it may use has {}",
        request.str(),
        has.as_str().unwrap_or("none")
    );
    Some(Misfit {
        reason: phrase(&reason, 200),
        citations: vec![
            Citation::field(request, "what it asks for"),
            Citation::field(has, format!("all that {largest} has")),
        ],
    })
}

/// A pod that it must run beside and that does not exist, or one that it must avoid.
pub fn neighbours(cluster: &Cluster<'_>, pod: &Object) -> Option<Misfit> {
    let terms = |kind| {
        pod.at("spec.affinity")
            .get(kind)
            .get("requiredDuringSchedulingIgnoredDuringExecution")
            .items()
    };
    let judge = |term: Node<'_>, is_wanted: bool| {
        let selector = Selector::of(term.get("labelSelector"))?;
        let is_local = !term.get("namespaces").exists() && !term.get("namespaceSelector").exists();
        let mut found = cluster.model().selected_pods(pod.namespace(), &selector);
        found.retain(|it| pods::is_scheduled(it));
        let [labels, place] =
            [&selector.to_string(), term.get("topologyKey").str()].map(|it| phrase(it, 100));
        let reason = match (is_wanted, found.len()) {
            (true, 0) if is_local && cluster.model().knows_pod_labels(pod.namespace()) => {
                format!("it must run beside a pod labelled {labels}, and none runs")
            }
            (false, count @ 1..) => format!(
                "it may not share a {place} with a pod labelled {labels}, of which there are already {count}"
            ),
            _ => return None,
        };
        Some(Misfit {
            reason,
            citations: vec![Citation::field(
                term.get("labelSelector"),
                "the rule that no node meets",
            )],
        })
    };
    (terms("podAffinity").find_map(|it| judge(it, true)))
        .or_else(|| terms("podAntiAffinity").find_map(|it| judge(it, false)))
}
