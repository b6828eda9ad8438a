//! Who owns whom.

use std::collections::HashMap;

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
        let groups = self.pods_by_workload.get_or_init(|| {
            let mut groups: HashMap<ObjectId, Vec<usize>> = HashMap::new();
            for (position, pod) in pods.iter().enumerate() {
                let workload = self.workload_of(&pod.into());
                groups.entry(workload).or_default().push(position);
            }
            groups
        });
        let positions = groups.get(workload).into_iter().flatten();
        positions.map(|&position| &pods[position])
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
        let groups = self.owned_by_owner.get_or_init(|| {
            let mut groups: HashMap<ObjectId, Vec<ObjectId>> = HashMap::new();
            for object in self.index.all_objects() {
                if let Some(owner) = self.declared_owner(object) {
                    groups.entry(owner).or_default().push(object.into());
                }
            }
            groups
        });
        let owned = groups.get(owner).into_iter().flatten();
        owned.filter_map(|id| self.find(id))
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
