//! How far an outage reaches, which tells a failed API server from a broken path to it.

use std::collections::BTreeSet;

use mgsift_engine::wording::shell_word;
use mgsift_engine::{Cluster, Draft, Layer, Risk, Topic, kinds};

use super::failure::{Endpoint, Failure};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Reach<'a> {
    /// Nothing confines it, so the API server is the first suspect.
    Everywhere,
    Node(&'a str),
    Namespace(&'a str),
    /// One namespace on one node, which could be either's fault.
    Spot {
        node: &'a str,
        namespace: &'a str,
    },
}

impl<'a> Reach<'a> {
    pub(super) fn of(
        cluster: &Cluster<'_>,
        endpoint: Endpoint<'_>,
        failures: &[Failure<'a>],
    ) -> Self {
        // An event's pod is not who failed: that is the kubelet, or a controller.
        let clients = || {
            failures
                .iter()
                .map(|failure| failure.sighting)
                .filter(|sighting| !sighting.container().is_empty())
        };
        let nodes: BTreeSet<&str> = clients().filter_map(|client| client.node()).collect();
        let namespaces: BTreeSet<&str> = clients()
            .map(|client| client.namespace())
            .filter(|name| !name.is_empty())
            .collect();
        let only = |names: &BTreeSet<&'a str>| names.first().copied().filter(|_| names.len() == 1);
        let refused = failures.iter().any(Failure::is_refused);
        let has_other_nodes = !cluster.is_single_node() && cluster.summary().nodes != Some(1);
        let has_policy = |namespace| {
            !cluster
                .index()
                .objects_in(&kinds::NETWORK_POLICY, namespace)
                .is_empty()
        };
        match (only(&nodes).filter(|_| has_other_nodes), only(&namespaces)) {
            _ if !matches!(endpoint, Endpoint::Service(_)) => Self::Everywhere,
            (Some(node), None) => Self::Node(node),
            // A network policy drops packets, and never answers them.
            _ if refused => Self::Everywhere,
            (Some(node), Some(namespace)) if !has_policy(namespace) => {
                Self::Spot { node, namespace }
            }
            (_, Some(namespace)) => Self::Namespace(namespace),
            (None, None) => Self::Everywhere,
        }
    }

    /// Who cannot reach the API, if the outage is confined.
    pub(super) fn clients(self) -> Option<String> {
        match self {
            Self::Everywhere => None,
            Self::Node(node) => Some(format!("Pods on node {node}")),
            Self::Namespace(namespace) => Some(format!("Pods in namespace {namespace}")),
            Self::Spot { node, namespace } => {
                Some(format!("Pods of namespace {namespace} on node {node}"))
            }
        }
    }

    /// Adds the suspects, the owner and the remedy.
    pub(super) fn blame(self, draft: Draft, failures: &[Failure<'_>]) -> Draft {
        let in_network = |draft: Draft| {
            draft
                .component("Networking / cluster-network-operator")
                .layer(Layer::Network)
        };
        let on_node = |draft: Draft, node: &str| {
            draft
                .suspects(Topic::NodeNetwork(node.into()))
                .suspects(Topic::node(node))
        };
        let in_namespace =
            |draft: Draft, name: &str| draft.suspects(Topic::object(&kinds::NAMESPACE, "", name));
        let check_node = |node: &str| {
            format!(
                "Check the network pods on that node, and restart them if they look well: `oc get pods -A -o wide --field-selector spec.nodeName={}`.",
                shell_word(node)
            )
        };
        let check_policies = |namespace: &str| {
            format!(
                "Allow egress to the API servers on port 6443 in the namespace's policies: `oc -n {} get networkpolicy -o yaml`. Check any egress firewall too.",
                shell_word(namespace)
            )
        };
        match self {
            Self::Everywhere if failures.iter().any(Failure::is_refused) => draft.suspects(Topic::operator("kube-apiserver")),
            Self::Everywhere => draft
                .suspects(Topic::operator("kube-apiserver"))
                .suspects(Topic::operator("network"))
                .note("Nothing answers at all, so the network may be at fault instead of the API server."),
            Self::Node(node) => on_node(in_network(draft), node)
                .note("No pod on another node complains, which points to this node's network.")
                .risk(Risk::Disruptive).remedy(check_node(node)),
            Self::Namespace(namespace) => in_namespace(in_network(draft), namespace)
                .note("No pod in another namespace complains, which points to a network policy.")
                .risk(Risk::Disruptive).remedy(check_policies(namespace)),
            Self::Spot { node, namespace } => in_namespace(on_node(in_network(draft), node), namespace)
                .note("No other pod complains, which points to their network and not to the API server.")
                .risk(Risk::Disruptive).remedy(format!("{} {}", check_node(node), check_policies(namespace))),
        }
    }
}
