//! The ClusterOperators that list a resource among their related objects, and so report on it.

use mgsift_cluster::Meaning;
use mgsift_engine::{Cluster, Node, Object, kinds};

use super::fault::Fault;

/// Each entry of `relatedObjects`, with its operator.
pub(super) struct Overseers<'a>(Vec<(&'a Object, Node<'a>)>);

impl<'a> Overseers<'a> {
    pub(super) fn new(cluster: &Cluster<'a>) -> Self {
        let entries = cluster
            .objects(&kinds::CLUSTER_OPERATOR)
            .flat_map(|operator| {
                let related = operator.at("status.relatedObjects").items();
                related.map(move |entry| (operator, entry))
            });
        Self(entries.collect())
    }

    /// An entry without a name or a namespace stands for all.
    pub(super) fn of(&self, object: &Object) -> Option<&'a Object> {
        let plural = object.kind().plural();
        let found = self.0.iter().find(|(_, entry)| {
            let allows = |key, own| ["", own].contains(&entry.get(key).str());
            entry.get("resource").str() == plural
                && entry.get("group").str() == object.kind().group()
                && allows("namespace", object.namespace())
                && allows("name", object.name())
        });
        // Not every operator lists its own configuration, which is named after it.
        let configured = || {
            let kind = object.kind().name().to_ascii_lowercase();
            let name = kind.strip_suffix("operator").unwrap_or(&kind);
            self.0.iter().find(|(operator, _)| operator.name() == name)
        };
        found
            .or_else(|| is_configuration(object).then(configured)?)
            .map(|(operator, _)| *operator)
    }

    /// Whether to go by the operator's status instead. It knows which faults of its own objects
    /// matter, but often ignores those that users add, and an outage is worth telling in any case.
    pub(super) fn answer_for(&self, fault: &Fault<'_>) -> bool {
        let Fault { object, health, .. } = fault;
        if fault.sign.meaning == Meaning::Deletion || self.of(object).is_none() {
            return false;
        }
        let is_down = ["Available", "Ready"]
            .into_iter()
            .any(|name| object.condition(name).is_some_and(|it| it.is_false()));
        let is_a_users_failure =
            object.owner().is_none() && health.sign(Meaning::Failure).is_some();
        is_configuration(object) || !(is_down || is_a_users_failure)
    }
}

/// An operator's conditions are a summary of those of its configuration.
fn is_configuration(object: &Object) -> bool {
    object.namespace().is_empty() && object.kind().group().ends_with("operator.openshift.io")
}
