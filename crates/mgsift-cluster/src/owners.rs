//! Who owns whom.

use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};
use std::sync::Arc;

use mgsift_index::{Kind, Object, Reach, kinds};

use crate::{Model, ObjectId, pods};

/// Owner references may form a circle, and no real chain is this long.
const MOST_OWNERS: usize = 16;

/// The kinds that keep pods running, from a template.
pub static WORKLOADS: [&Kind; 5] = [
    &kinds::DEPLOYMENT,
    &kinds::STATEFUL_SET,
    &kinds::DAEMON_SET,
    &kinds::DEPLOYMENT_CONFIG,
    &kinds::CRON_JOB,
];

/// Which pods belong to which workload. Pods are positions among the index's, since borrows would
/// make the model's lifetime invariant.
#[derive(Default)]
pub(crate) struct Replicas {
    workloads: Vec<Arc<ObjectId>>,
    by_workload: HashMap<Arc<ObjectId>, Vec<usize>>,
}

/// The objects that have an owner. They are many, so no names are copied.
#[derive(Default)]
pub(crate) struct Owned {
    kinds: Vec<Kind>,
    hasher: RandomState,
    /// The hash of an object's owner, the position of its kind, and its own within that. Sorted.
    entries: Vec<(u64, usize, usize)>,
}

impl<'a> Model<'a> {
    /// An object's controller, that one's controller, and so on.
    pub fn owners(&self, id: &ObjectId) -> impl Iterator<Item = ObjectId> + use<'a, '_> {
        std::iter::successors(self.owner(id), |id| self.owner(id)).take(MOST_OWNERS)
    }

    /// Every owner that an object names itself, its controller among them.
    pub fn direct_owners(&self, object: &Object) -> Vec<ObjectId> {
        let owners = object.owners();
        owners
            .map(|it| self.beside(object, &it.kind, it.name))
            .collect()
    }

    /// The Deployment, DaemonSet, StatefulSet or CronJob behind a pod, a ReplicaSet or a Job. An
    /// object without such an owner, like a static pod, is its own workload.
    pub fn workload_of(&self, id: &ObjectId) -> ObjectId {
        let is_part = |id: &ObjectId| {
            let parts = [
                &kinds::POD,
                &kinds::REPLICA_SET,
                &kinds::JOB,
                &kinds::REPLICATION_CONTROLLER,
            ];
            parts.contains(&&id.kind)
        };
        let runs_pods = |id: &ObjectId| {
            matches!(id.kind.group(), "apps" | "batch" | "apps.openshift.io")
                || id.is(&kinds::REPLICATION_CONTROLLER)
        };
        let mut workload = id.clone();
        if is_part(id) {
            for owner in self.owners(id).take_while(runs_pods) {
                workload = owner;
                if !is_part(&workload) {
                    break;
                }
            }
        }
        workload
    }

    /// The pods for which [`Self::workload_of`] gives this workload.
    pub fn pods_of(
        &self,
        workload: &ObjectId,
    ) -> impl Iterator<Item = &'a Object> + Clone + use<'a, '_> {
        let pods = self.index.objects(&kinds::POD);
        let positions = self
            .replicas()
            .by_workload
            .get(workload)
            .into_iter()
            .flatten();
        positions.map(|&position| &pods[position])
    }

    /// [`Self::workload_of`], for a check that asks it of every pod.
    pub fn workload_behind(&self, object: &Object) -> ObjectId {
        match self.index.objects(&kinds::POD).element_offset(object) {
            Some(position) => ObjectId::clone(&self.replicas().workloads[position]),
            None => self.workload_of(&object.into()),
        }
    }

    fn replicas(&self) -> &Replicas {
        self.replicas.get_or_init(|| {
            let mut replicas = Replicas::default();
            for (position, pod) in self.index.objects(&kinds::POD).iter().enumerate() {
                let entry = replicas
                    .by_workload
                    .entry(self.workload_of(&pod.into()).into());
                replicas.workloads.push(Arc::clone(entry.key()));
                entry.or_default().push(position);
            }
            replicas
        })
    }

    /// The pod or the workload itself, if the input shows its containers. A row does not, and then
    /// the template that a pod was made from, or a workload's newest pod, stands in for it.
    pub fn with_containers<'o>(&self, object: &'o Object) -> &'o Object
    where
        'a: 'o,
    {
        let shows = |it: &&Object| pods::template_shows(it, "spec.containers");
        if shows(&object) {
            return object;
        }
        let id = ObjectId::from(object);
        let stand_in = if id.is(&kinds::POD) {
            // In a roll-out, a workload's template is not that of all its pods.
            let is_alike = self
                .siblings(object)
                .iter()
                .all(|it| it.owner() == object.owner());
            let owners = self.owners(&id).take(1 + usize::from(is_alike));
            owners.filter_map(|id| self.find(&id)).find(shows)
        } else {
            self.pods_of(&id)
                .filter(shows)
                .max_by_key(|pod| pod.created_at())
        };
        stand_in.unwrap_or(object)
    }

    /// The other pods of a pod's workload, or the same static pod on other nodes.
    pub fn siblings(&self, pod: &Object) -> Vec<&'a Object> {
        let (own, name) = (ObjectId::from(pod), pods::static_name(pod));
        let workload = self.workload_of(&own);
        let mut all: Vec<&Object> = if workload == own && name.is_some() {
            let neighbours = self.index.objects_in(&kinds::POD, pod.namespace()).iter();
            neighbours
                .filter(|other| pods::static_name(other) == name)
                .collect()
        } else {
            self.pods_of(&workload).collect()
        };
        all.retain(|other| other.name() != pod.name());
        all
    }

    /// The objects whose controller this is.
    pub fn owned_by(&self, owner: &ObjectId) -> impl Iterator<Item = &'a Object> + use<'a, '_> {
        let owned = self.owned.get_or_init(|| self.all_owned());
        let hash = owned.hasher.hash_one(owner);
        let rest = &owned.entries[owned.entries.partition_point(|it| it.0 < hash)..];
        let alike = rest.iter().take_while(move |it| it.0 == hash);
        let owner = owner.clone();
        alike
            .map(|&(_, kind, position)| &self.index.objects(&owned.kinds[kind])[position])
            .filter(move |object| self.declared_owner(object).as_ref() == Some(&owner))
    }

    fn all_owned(&self) -> Owned {
        let mut owned = Owned {
            kinds: self.index.kinds().cloned().collect(),
            ..Owned::default()
        };
        for (number, kind) in owned.kinds.iter().enumerate() {
            for (position, object) in self.index.objects(kind).iter().enumerate() {
                let hash = self
                    .declared_owner(object)
                    .map(|it| owned.hasher.hash_one(it));
                owned
                    .entries
                    .extend(hash.map(|hash| (hash, number, position)));
            }
        }
        owned.entries.sort_unstable();
        owned
    }

    fn owner(&self, id: &ObjectId) -> Option<ObjectId> {
        match self.find(id) {
            Some(object) if object.shows("metadata.ownerReferences") => self.declared_owner(object),
            Some(object) => self.declared_owner(object).or(self.owner_by_name(id)),
            None => self.owner_by_name(id),
        }
    }

    fn declared_owner(&self, object: &Object) -> Option<ObjectId> {
        let (kind, name) = object.owner()?;
        Some(self.beside(object, &kind, name))
    }

    /// The object that a reference without a namespace means.
    pub(crate) fn beside(&self, object: &Object, kind: &Kind, name: &str) -> ObjectId {
        let is_global = match kind.reach() {
            Some(reach) => reach == Reach::Cluster,
            None => (self.index.objects(kind).first()).is_some_and(|it| it.namespace().is_empty()),
        };
        ObjectId::new(kind, if is_global { "" } else { object.namespace() }, name)
    }

    /// The object is gone or was not collected, but generated names tell their owner.
    fn owner_by_name(&self, id: &ObjectId) -> Option<ObjectId> {
        let (stem, suffix) = id.name.rsplit_once('-')?;
        let owner = |kind: &Kind| ObjectId::new(kind, &id.namespace, stem);
        let first_collected = |kinds: &[&Kind]| {
            let mut owners = kinds.iter().map(|kind| owner(kind));
            owners.find(|owner| self.find(owner).is_some())
        };
        let generated = |suffix: &str| {
            suffix
                .bytes()
                .all(|byte| b"bcdfghjklmnpqrstvwxz2456789".contains(&byte))
        };
        let is_hash = |suffix: &str| (6..=10).contains(&suffix.len()) && generated(suffix);
        if id.is(&kinds::REPLICA_SET) {
            ((4..=10).contains(&suffix.len()) && generated(suffix))
                .then(|| owner(&kinds::DEPLOYMENT))
        } else if id.is(&kinds::JOB) {
            // A CronJob numbers its Jobs by the minutes since 1970.
            (suffix.len() >= 8 && suffix.parse::<u64>().is_ok()).then(|| owner(&kinds::CRON_JOB))
        } else if id.is(&kinds::REPLICATION_CONTROLLER) {
            (suffix.parse::<u64>().is_ok()).then(|| owner(&kinds::DEPLOYMENT_CONFIG))
        } else if id.is(&kinds::POD) {
            let replica =
                suffix.len() == 5 && generated(suffix) && is_hash(stem.rsplit('-').next()?);
            let controllers = [
                &kinds::REPLICA_SET,
                &kinds::DAEMON_SET,
                &kinds::STATEFUL_SET,
                &kinds::JOB,
            ];
            first_collected(&controllers).or(replica.then(|| owner(&kinds::REPLICA_SET)))
        } else {
            None
        }
    }
}
