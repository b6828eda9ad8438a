//! A program that elects a leader, and all that shows which lock it uses.

use std::collections::{BTreeMap, BTreeSet};

use mgsift_engine::{Citation, Cluster, Object, Sighting, Topic, kinds};

use super::lock::Lock;

/// One container of a workload: its replicas share a lock, and its sidecars have their own.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Identity {
    /// Empty for loose text.
    pub(super) namespace: String,
    /// Empty for a static pod, whose name differs on each node.
    pub(super) workload: String,
    pub(super) name: String,
}

#[derive(Default)]
pub(super) struct Elector<'a> {
    pub(super) clues: Vec<Clue>,
    /// The lines in which it refuses its lock type.
    pub(super) refusals: Vec<Sighting<'a>>,
    /// The namespace and name of its lock.
    pub(super) lock_names: BTreeSet<(String, String)>,
    pub(super) pods: BTreeSet<String>,
    /// The ConfigMaps that it may read its configuration from.
    pub(super) config_maps: BTreeSet<String>,
    pub(super) has_config_file: bool,
    pub(super) is_disabled: bool,
    pub(super) topic: Option<Topic>,
}

pub(super) type Electors<'a> = BTreeMap<Identity, Elector<'a>>;

pub(super) struct Clue {
    pub(super) lock: Lock,
    pub(super) source: Source,
    pub(super) citation: Citation,
}

/// In the order in which they are cited.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Source {
    /// The flags that a program prints at its start, defaults included.
    FlagDump,
    Argument,
    Configuration,
    /// A lock object that is being renewed, or a log line about one.
    Use,
}

impl Identity {
    pub(super) fn of_container(cluster: &Cluster<'_>, pod: &Topic, container: &str) -> Self {
        Self::in_workload(&cluster.workload_of(pod), container)
    }

    pub(super) fn in_workload(workload: &Topic, container: &str) -> Self {
        let (id, controller) = (
            workload.id(),
            workload.id().filter(|id| !id.is(&kinds::POD)),
        );
        Self {
            namespace: id.map(|id| id.namespace.clone()).unwrap_or_default(),
            workload: controller.map(|id| id.name.clone()).unwrap_or_default(),
            name: container.into(),
        }
    }

    pub(super) fn of_object(object: &Object) -> Self {
        Self {
            namespace: object.namespace().into(),
            workload: String::new(),
            name: object.name().into(),
        }
    }
}

impl Elector<'_> {
    /// The clues to a wrong lock that nothing more telling contradicts.
    pub(super) fn wrong_clues(&self, kubernetes: Option<u32>) -> Vec<&Clue> {
        let overruled = |clue: &Clue| {
            let by = |source: Source| {
                let mut others = self
                    .clues
                    .iter()
                    .filter(|other| other.source == source)
                    .peekable();
                others.peek().is_some() && others.all(|other| !agrees(other, clue))
            };
            match clue.source {
                Source::FlagDump => by(Source::Configuration) || by(Source::Use),
                Source::Argument => {
                    self.has_config_file && (by(Source::Configuration) || by(Source::Use))
                }
                Source::Configuration | Source::Use => false,
            }
        };
        let counts = |clue: &&Clue| {
            clue.lock.is_wrong(kubernetes)
                && !overruled(clue)
                && (clue.source == Source::Use || !self.is_disabled)
        };
        let mut clues: Vec<&Clue> = self.clues.iter().filter(counts).collect();
        clues.sort_by_key(|clue| clue.source);
        clues
    }
}

/// An object shows only one half of a combined lock.
fn agrees(witness: &Clue, flag: &Clue) -> bool {
    witness.lock == flag.lock
        || witness.source == Source::Use
            && matches!(
                (witness.lock, flag.lock),
                (Lock::Endpoints, Lock::EndpointsLeases)
                    | (Lock::ConfigMapsLeases, Lock::ConfigMaps)
            )
}
