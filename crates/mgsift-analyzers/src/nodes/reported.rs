//! What the checks on kubelets and CRI-O share: a message, counted for each node.

use std::sync::LazyLock;

use jiff::SignedDuration;
use mgsift_cluster::nodes::{is_down, is_master};
use mgsift_engine::wording::{listed, shell_word};
use mgsift_engine::{
    Analyzer, Citation, Cluster, Description, Draft, Needs, Object, Persistence, Place, Risk,
    Sighting, Topic, Verdict, Watch, group_by, kinds,
};
use mgsift_index::Condition;

use super::readiness;
use crate::names::named;

/// Pods queue up for some minutes after every reboot.
const SETTLING: SignedDuration = SignedDuration::from_mins(5);

/// A fault that a node reports of itself.
pub(super) struct NodeFault {
    pub(super) description: Description<'static>,
    pub(super) watch: LazyLock<Watch>,
    pub(super) sign: Sign,
    /// The source files that write the messages.
    pub(super) references: &'static [&'static str],
    /// Goes on from the names of the nodes, in a title.
    pub(super) predicate: &'static str,
    pub(super) label: &'static str,
    /// Takes the node as a shell word.
    pub(super) remedy: fn(&str) -> String,
    /// What would account for the fault on a node.
    pub(super) suspects: fn(&Cluster<'_>, &str) -> Vec<Topic>,
}

/// How the fault shows in the Node.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Sign {
    /// In the message of `Ready`. Every boot logs it, so a ready node refutes it.
    NotReady,
    /// In the message of `Ready`, though the node may be ready between bouts.
    Flapping,
    /// This condition is true.
    Pressure(&'static str),
    /// Not at all: only its pods and its journal tell.
    None,
}

impl Analyzer for NodeFault {
    fn describe(&self) -> Description<'_> {
        Description {
            references: self.references.to_vec(),
            ..self.description.clone()
        }
    }

    fn needs(&self) -> Needs {
        Needs::default().watch(&self.watch)
    }

    fn analyze(&self, cluster: &Cluster<'_>) -> Verdict {
        cluster
            .require_watched(&self.watch)
            .or_else(|missing| match self.sign {
                Sign::Pressure(_) => cluster.require(&kinds::NODE),
                _ => Err(missing),
            })?;
        let own = cluster
            .sightings(&self.watch)
            .into_iter()
            .filter(|sighting| !is_quotation(sighting) && !is_probe(sighting));
        let mut by_node = group_by(own, Sighting::node);
        let mut affected = Vec::new();
        for node in cluster.objects(&kinds::NODE) {
            let sightings = by_node
                .get(&Some(node.name()))
                .map_or(&[][..], Vec::as_slice);
            if let Some(affected_node) = self.in_status(node, sightings) {
                affected.push(affected_node);
                by_node.remove(&Some(node.name()));
            } else if self.sign == Sign::NotReady {
                by_node.remove(&Some(node.name()));
            }
        }
        // A message that names no node adds nothing to those that do.
        if !affected.is_empty() {
            by_node.remove(&None);
        }
        let said = by_node
            .iter()
            .filter_map(|(node, sightings)| self.in_messages(cluster, *node, sightings));
        let (planned, unplanned) = affected.into_iter().partition(|affected: &Affected<'_>| {
            affected.condition.name() == "Ready"
                && readiness::is_planned(cluster, affected.node, affected.condition)
        });
        let held = [planned, unplanned]
            .into_iter()
            .filter_map(|nodes| self.on_nodes(cluster, nodes));
        Ok(held.chain(said).collect())
    }
}

/// A node whose status shows the fault.
struct Affected<'a> {
    node: &'a Object,
    condition: Condition<'a>,
    citation: Citation,
}

impl NodeFault {
    fn in_status<'a>(&self, node: &'a Object, sightings: &[Sighting<'_>]) -> Option<Affected<'a>> {
        let (condition, citation) = match self.sign {
            Sign::None => return None,
            Sign::Pressure(name) => {
                let condition = node.true_condition(name)?;
                let said = Some(condition.message()).filter(|message| !message.is_null());
                (
                    condition,
                    Citation::field(said.unwrap_or(condition.node()), format!("{name}=True")),
                )
            }
            Sign::NotReady | Sign::Flapping => {
                let own = sightings
                    .iter()
                    .find(|sighting| status_kind(sighting) == Some(&kinds::NODE))?;
                (
                    node.condition("Ready").filter(|ready| !ready.is_true())?,
                    own.cite(self.label),
                )
            }
        };
        Some(Affected {
            node,
            condition,
            citation,
        })
    }

    /// Nodes that fail in the same way at once have one problem.
    fn on_nodes(&self, cluster: &Cluster<'_>, nodes: Vec<Affected<'_>>) -> Option<Draft> {
        let first = nodes.first()?.node;
        let names = named(nodes.iter().map(|affected| affected.node));
        let draft = Draft::new(
            &names,
            format!(
                "{} on {}",
                self.predicate,
                listed(nodes.iter().map(|affected| affected.node.name()), 3)
            ),
        )
        .remedy((self.remedy)(&shell_word(first.name())));
        let since = nodes
            .iter()
            .filter_map(|affected| affected.condition.since())
            .min();
        let draft = nodes.into_iter().fold(draft, |draft, it| {
            let draft = draft
                .cite(it.citation)
                .suspects_all((self.suspects)(cluster, it.node.name()));
            match self.sign {
                Sign::Pressure(_) => readiness::out_of_service(draft, it.node),
                _ => readiness::not_ready(cluster, draft, it.node, it.condition),
            }
        });
        Some(draft.since(since))
    }

    /// A destructive remedy takes the node out of service, which a master's peers must allow for.
    fn advise(&self, cluster: &Cluster<'_>, draft: Draft, node: &str) -> Draft {
        let is_at_stake = self.description.risk == Risk::Destructive
            && cluster.get(&kinds::NODE, "", node).is_some_and(is_master);
        let is_lost_peer = |it: &&Object| is_master(it) && is_down(it) && it.name() != node;
        let peers = cluster.objects(&kinds::NODE).filter(|_| is_at_stake);
        let lost: Vec<&Object> = peers.filter(is_lost_peer).collect();
        if lost.is_empty() {
            return draft.remedy((self.remedy)(&shell_word(node)));
        }
        draft.risk(Risk::ReadOnly).remedy(format!(
            "Do not take this master out of service yet, since etcd could lose its quorum. First bring back {}, which `oc get nodes` shows as not ready.",
            named(lost.into_iter())
        ))
    }

    fn in_messages(
        &self,
        cluster: &Cluster<'_>,
        node: Option<&str>,
        sightings: &[Sighting<'_>],
    ) -> Option<Draft> {
        let draft = match node {
            Some(node) => {
                let draft = Draft::new(Topic::node(node), format!("{} on {node}", self.predicate));
                self.advise(cluster, draft, node)
                    .suspects_all((self.suspects)(cluster, node))
            }
            None => Draft::new("A node", format!("{} on a node", self.predicate))
                .remedy((self.remedy)("NODE")),
        };
        // Each eviction or kill is an event of its own, so they repeat only taken together.
        let (draft, persistence) = match self.sign {
            Sign::Pressure(_) if sightings.len() as u64 >= Persistence::USUAL.count => {
                (draft, Persistence::ONCE)
            }
            _ => (draft.grace(SETTLING), Persistence::USUAL),
        };
        let draft = draft.seen(sightings, &persistence, self.label)?;
        (draft.is_active() || self.sign != Sign::NotReady).then_some(draft)
    }
}

/// The kind of the object in whose status the message stands.
fn status_kind<'a>(sighting: &Sighting<'a>) -> Option<&'a mgsift_engine::Kind> {
    match sighting.place() {
        Place::Object { object, .. } => Some(object.kind()).filter(|kind| **kind != kinds::EVENT),
        Place::Log { .. } => None,
    }
}

/// Operators quote a master's status, and `master-not-ready-echo` reports that. An evicted pod
/// keeps its message for good. The scheduler's word on a node serves only in a paste.
fn is_quotation(sighting: &Sighting<'_>) -> bool {
    let finished = sighting.pod().is_some_and(mgsift_engine::pods::is_finished);
    sighting.text().contains("not ready since")
        || (sighting.text().contains(" nodes are available: ") && !sighting.is_pasted())
        || status_kind(sighting)
            .is_some_and(|kind| finished || ![&kinds::NODE, &kinds::POD].contains(&kind))
}

/// The kubelet's statistics collector tries the socket of every runtime, used or not.
fn is_probe(sighting: &Sighting<'_>) -> bool {
    sighting.text().contains("container factory failed")
}
