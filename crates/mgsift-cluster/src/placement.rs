//! Which nodes a pod may use, by its selectors and tolerations.

use mgsift_document::Node;
use mgsift_index::Object;

use crate::Selector;

const REQUIRED_TERMS: &str =
    "spec.affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms";

/// The `nodeSelector` of a pod or a template.
pub fn node_selector(template: Node<'_>) -> Selector<'_> {
    Selector::of_map(template.at("spec.nodeSelector"))
}

/// Its required node affinity. A node must fit one of the terms.
pub fn affinity_terms(template: Node<'_>) -> Node<'_> {
    template.at(REQUIRED_TERMS)
}

/// Whether a node fits any of a list of node selector terms. No terms allow every node.
pub fn fits_terms(terms: Node<'_>, node: &Object) -> bool {
    let fits = |term: Node<'_>| {
        // A DaemonSet ties each pod to its node in this way.
        let named = term.get("matchFields").items().all(|field| {
            let listed = field
                .get("values")
                .items()
                .any(|it| it.str() == node.name());
            listed == (field.get("operator").str() == "In")
        });
        named && Selector::of(term).is_some_and(|it| it.matches(node.at("metadata.labels")))
    };
    terms.is_empty() || terms.items().any(fits)
}

/// Whether a node fits the selector and the affinity of a pod or a template.
pub fn selects(template: Node<'_>, node: &Object) -> bool {
    node_selector(template).matches(node.at("metadata.labels"))
        && fits_terms(affinity_terms(template), node)
}

/// The taints of a node that keep a pod away.
pub fn untolerated<'n>(template: Node<'_>, node: &'n Object) -> Vec<Node<'n>> {
    let tolerates = |toleration: Node<'_>, taint: Node<'_>| {
        let fits = |key| [taint.get(key).str(), ""].contains(&toleration.get(key).str());
        let any_value = toleration.get("operator").str() == "Exists";
        fits("key")
            && fits("effect")
            && (any_value || toleration.get("value").str() == taint.get("value").str())
    };
    let tolerations = template.at("spec.tolerations").items();
    node.at("spec.taints")
        .items()
        .filter(|taint| taint.get("effect").str() != "PreferNoSchedule")
        .filter(|taint| !tolerations.clone().any(|it| tolerates(it, *taint)))
        .collect()
}

/// `key=value:Effect`, as `oc adm taint` takes it.
pub fn taint_name(taint: Node<'_>) -> String {
    let [key, value, effect] = ["key", "value", "effect"].map(|key| taint.get(key).str());
    match value {
        "" => format!("{key}:{effect}"),
        value => format!("{key}={value}:{effect}"),
    }
}
