//! The cluster as analyzers see it.

use std::any::{Any, TypeId};
use std::collections::HashMap;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use jiff::{SignedDuration, Timestamp};
use mgsift_cluster::Model;
use mgsift_cluster::ObjectId;
use mgsift_diagnosis::{ClusterSummary, Direction, Update};
use mgsift_index::{Clock, Event, Index, Kind, Log, Object, Watch, kinds};
use mgsift_logs::Tally;

use crate::coverage::Standard;
use crate::messages::{self, Said};
use crate::{Release, Sighting, Topic, components, summary};

/// An index, with its messages matched and the facts that many checks share.
pub struct Cluster<'a> {
    index: &'a Index,
    summary: ClusterSummary,
    /// Both are in the order of the index's watches.
    said: Vec<Vec<Said<'a>>>,
    logged: Vec<Vec<(&'a Log, &'a Tally)>>,
    model: Model<'a>,
    pub(crate) standard: Standard,
    shared: Mutex<HashMap<TypeId, Arc<dyn Any + Send + Sync>>>,
}

impl<'a> Cluster<'a> {
    pub fn new(index: &'a Index) -> Self {
        let mut logged: Vec<Vec<_>> = index.watches().iter().map(|_| Vec::new()).collect();
        let lasting = |log: &&Log| {
            log.container()
                .is_none_or(|container| !components::is_transient(&container.namespace))
        };
        for log in index.logs().iter().filter(lasting) {
            for tally in &log.scan.tallies {
                logged[tally.pattern].push((log, tally));
            }
        }
        Self {
            index,
            summary: summary::summarise(index),
            said: messages::match_all(index),
            logged,
            model: Model::new(index),
            standard: Standard::Search,
            shared: Mutex::default(),
        }
    }

    /// For what is not offered here: proofs of absence, attachments and logs.
    pub fn index(&self) -> &'a Index {
        self.index
    }

    /// The edges between objects.
    pub fn model(&self) -> &Model<'a> {
        &self.model
    }

    /// A table that several checks read, worked out by the first that asks for its type.
    pub fn shared<Table: Send + Sync + 'static>(&self, make: fn(&Self) -> Table) -> Arc<Table> {
        let mut slots = self.shared.lock().unwrap_or_else(PoisonError::into_inner);
        let empty = || Arc::new(OnceLock::<Arc<Table>>::new()) as _;
        let slot = Arc::clone(slots.entry(TypeId::of::<Table>()).or_insert_with(empty));
        drop(slots);
        let slot: &OnceLock<Arc<Table>> = slot.downcast_ref().expect("a slot of its key's type");
        Arc::clone(slot.get_or_init(|| Arc::new(make(self))))
    }

    pub fn summary(&self) -> &ClusterSummary {
        &self.summary
    }

    /// Every object of a kind, but for those that the collection itself made.
    pub fn objects(&self, kind: &Kind) -> impl Iterator<Item = &'a Object> + Clone + use<'a> {
        self.index
            .objects(kind)
            .iter()
            .filter(|object| !components::is_transient(object.namespace()))
    }

    pub fn objects_in(&self, kind: &Kind, namespace: &str) -> std::slice::Iter<'a, Object> {
        self.index.objects_in(kind, namespace).iter()
    }

    /// Whether the inputs hold any object of a kind.
    pub fn has_any(&self, kind: &Kind) -> bool {
        self.objects(kind).next().is_some()
    }

    /// Whether the inputs prove that an object does not exist, as opposed to not holding it.
    pub fn is_absent(&self, kind: &Kind, namespace: &str, name: &str) -> bool {
        self.model.is_absent(&ObjectId::new(kind, namespace, name))
    }

    /// Journals and connectivity checks give only the first label of a node's name.
    pub fn full_node_name<'n>(&self, short: &'n str) -> &'n str
    where
        'a: 'n,
    {
        let mut names = self.objects(&kinds::NODE).map(Object::name);
        names
            .find(|name| name.split('.').next() == Some(short))
            .unwrap_or(short)
    }

    /// The namespace of a cluster-scoped object is empty.
    pub fn get(&self, kind: &Kind, namespace: &str, name: &str) -> Option<&'a Object> {
        self.index.get(kind, namespace, name)
    }

    /// The object that a topic stands for, if it was collected.
    pub fn find(&self, topic: &Topic) -> Option<&'a Object> {
        self.model.find(topic.id()?)
    }

    pub fn cluster_version(&self) -> Option<&'a Object> {
        self.get(&kinds::CLUSTER_VERSION, "", "version")
    }

    /// Everywhere that a watch matched: once for each subject in each status, event and log.
    ///
    /// # Panics
    /// If the analyzer did not declare the watch as a need.
    pub fn sightings(&self, watch: &Watch) -> Vec<Sighting<'_>> {
        let position = self
            .index
            .watches()
            .binary_search(watch)
            .expect("a watch that is declared as a need");
        let said = self.said[position]
            .iter()
            .map(|said| Sighting::of_message(self, said));
        let logged = self.logged[position]
            .iter()
            .filter_map(|(log, tally)| Sighting::of_tally(self, log, tally));
        said.chain(logged).collect()
    }

    /// `None` when nothing in the inputs has a time.
    pub fn clock(&self) -> Option<Clock> {
        self.index.clock()
    }

    /// The collection time.
    pub fn now(&self) -> Option<Timestamp> {
        self.clock().map(|clock| clock.now)
    }

    /// How long before the collection something happened.
    pub fn age(&self, time: Option<Timestamp>) -> Option<SignedDuration> {
        Some(self.now()?.duration_since(time?))
    }

    /// False when the time or the collection time is not known.
    pub fn is_younger(&self, time: Option<Timestamp>, limit: SignedDuration) -> bool {
        self.age(time).is_some_and(|age| age < limit)
    }

    /// False when the time or the collection time is not known.
    pub fn is_older(&self, time: Option<Timestamp>, limit: SignedDuration) -> bool {
        self.age(time).is_some_and(|age| age >= limit)
    }

    /// Whether something happened within `window` before the gather began, or later.
    pub fn is_recent(&self, time: Option<Timestamp>, window: SignedDuration) -> bool {
        self.clock()
            .zip(time)
            .is_some_and(|(clock, time)| clock.is_recent(time, window))
    }

    /// The last version that was applied completely, or the one being installed.
    pub fn release(&self) -> Option<Release> {
        Release::parse(self.summary.version.as_deref()?)
    }

    /// The install, upgrade or downgrade that has not completed.
    pub fn update(&self) -> Option<&Update> {
        self.summary.update.as_ref()
    }

    /// The install, while it has not completed.
    pub fn install(&self) -> Option<&Update> {
        self.update()
            .filter(|update| update.direction == Direction::Install)
    }

    /// The `N` of Kubernetes 1.N, from the release or else from the newest kubelet.
    pub fn kubernetes_minor(&self) -> Option<u32> {
        let kubelets = || {
            self.objects(&kinds::NODE)
                .filter_map(|node| Release::parse(node.at("status.nodeInfo.kubeletVersion").str()))
        };
        self.release()
            .and_then(Release::kubernetes_minor)
            .or_else(|| Some(kubelets().max()?.minor))
    }

    /// Whether a namespace holds neither the platform nor an installed operator.
    pub fn is_users_namespace(&self, namespace: &str) -> bool {
        let installed = self
            .index
            .objects_in(&kinds::CLUSTER_SERVICE_VERSION, namespace);
        !namespace.is_empty()
            && !components::is_platform(namespace)
            && installed
                .iter()
                .all(|csv| csv.at("status.reason").str() == "Copied")
    }

    pub fn is_single_node(&self) -> bool {
        let infrastructure = self.get(&kinds::INFRASTRUCTURE, "", "cluster");
        infrastructure
            .is_some_and(|object| object.at("status.controlPlaneTopology").str() == "SingleReplica")
    }

    /// The events about an object, in no order of time.
    pub fn events_of(&self, topic: &Topic) -> impl Iterator<Item = Event<'a>> + Clone + use<'a> {
        let events = match topic {
            Topic::Object(ObjectId {
                kind,
                namespace,
                name,
            }) => Some(self.index.events_about(kind, namespace, name)),
            _ => None,
        };
        events.into_iter().flatten()
    }

    /// The pods for which [`Self::workload_of`] gives this workload.
    pub fn pods_of(
        &self,
        workload: &Topic,
    ) -> impl Iterator<Item = &'a Object> + Clone + use<'a, '_> {
        let id = workload.id().into_iter();
        let pods: Vec<&Object> = id.flat_map(|id| self.model.pods_of(id)).collect();
        pods.into_iter()
    }

    /// The Deployment, DaemonSet, StatefulSet or CronJob behind a pod, a ReplicaSet or a Job. An
    /// object without such an owner, like a static pod, is its own workload.
    pub fn workload_of(&self, topic: &Topic) -> Topic {
        topic
            .id()
            .map_or_else(|| topic.clone(), |id| self.model.workload_of(id).into())
    }
}
