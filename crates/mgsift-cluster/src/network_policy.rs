//! Evaluates NetworkPolicies. A rule that might allow a flow counts as allowing it.

use mgsift_document::Node;
use mgsift_index::{Object, kinds};

use crate::{Model, Selector, pod_labels, pods};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Ingress,
    Egress,
}

/// The other end of a flow.
#[derive(Clone, Copy, Debug)]
pub enum Peer<'a> {
    Pod(&'a Object),
    /// Something that is not in the pod's own namespace.
    Outside,
}

impl Direction {
    /// The policy type, the list of rules, and the key of their peers.
    fn fields(self) -> (&'static str, &'static str, &'static str) {
        match self {
            Self::Ingress => ("Ingress", "spec.ingress", "from"),
            Self::Egress => ("Egress", "spec.egress", "to"),
        }
    }

    pub fn rules(self, policy: &Object) -> Node<'_> {
        policy.at(self.fields().1)
    }
}

impl<'a> Model<'a> {
    /// The newest policy that isolates a pod, if none of those that select it allows the flow.
    /// `port` is the receiver's, and `None` stands for any.
    pub fn blocking_policy(
        &self,
        pod: &Object,
        direction: Direction,
        peer: Peer<'_>,
        port: Option<u64>,
    ) -> Option<&'a Object> {
        if pods::uses_host_network(pod) {
            return None;
        }
        let policies = self
            .index
            .objects_in(&kinds::NETWORK_POLICY, pod.namespace());
        let isolating = policies.iter().filter(|policy| {
            let selector = Selector::of(policy.at("spec.podSelector")).unwrap_or_default();
            governs(policy, direction) && selector.matches(pod_labels(pod))
        });
        let (_, rules, peers) = direction.fields();
        let allows = |policy: &Object| {
            !policy.shows(rules)
                || policy.at(rules).items().any(|rule| {
                    let peers = rule.get(peers);
                    (peers.is_empty() || peers.items().any(|it| self.admits(it, policy, peer)))
                        && port.is_none_or(|port| opens(rule.get("ports"), port))
                })
        };
        if isolating.clone().any(allows) {
            return None;
        }
        isolating.max_by_key(|policy| policy.created_at())
    }

    fn admits(&self, entry: Node<'_>, policy: &Object, peer: Peer<'_>) -> bool {
        let namespaces = Selector::of(entry.get("namespaceSelector"));
        let Peer::Pod(peer) = peer else {
            return namespaces.is_some() || entry.get("ipBlock").exists();
        };
        let home = self.index.get(&kinds::NAMESPACE, "", peer.namespace());
        let in_namespace = match namespaces {
            Some(selector) => home
                .filter(|home| home.shows("metadata.labels"))
                .is_none_or(|home| selector.matches(home.at("metadata.labels"))),
            None => peer.namespace() == policy.namespace(),
        };
        let picked = Selector::of(entry.get("podSelector"))
            .filter(|_| pods::template_shows(peer, "metadata.labels"))
            .is_none_or(|selector| selector.matches(pod_labels(peer)));
        entry.get("ipBlock").exists() || (in_namespace && picked)
    }
}

fn governs(policy: &Object, direction: Direction) -> bool {
    let types = policy.at("spec.policyTypes");
    let by_default = direction == Direction::Ingress || !direction.rules(policy).is_empty();
    types.items().any(|it| it.str() == direction.fields().0) || (types.is_empty() && by_default)
}

fn opens(ports: Node<'_>, wanted: u64) -> bool {
    // An entry without a number opens every port, or a named one.
    let covers = |entry: Node<'_>| {
        entry.get("port").as_u64().is_none_or(|first| {
            (first..=entry.get("endPort").as_u64().unwrap_or(first)).contains(&wanted)
        })
    };
    ports.is_empty() || ports.items().any(covers)
}
