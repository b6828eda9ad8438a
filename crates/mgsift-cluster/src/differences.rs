//! How one pod differs from its template, its siblings or its last revision.

use std::collections::BTreeMap;

use mgsift_document::Node;
use mgsift_index::{Object, kinds};

use crate::{Model, pods};

#[derive(Clone, Debug)]
pub struct Difference<'a> {
    /// Such as `image of container web`.
    pub name: String,
    /// Either may be missing, and then stands for its parent.
    pub own: Node<'a>,
    pub other: Node<'a>,
    pub is_annotation: bool,
}

/// The roll-out that made a pod, against the one before it.
pub struct Revision<'a> {
    /// The earlier ReplicaSet, or a ready pod of the earlier revision.
    pub previous: &'a Object,
    pub differences: Vec<Difference<'a>>,
}

#[rustfmt::skip]
const OF_POD: [&str; 13] = [
    "serviceAccountName", "securityContext", "nodeSelector", "tolerations", "affinity", "dnsPolicy",
    "dnsConfig", "hostAliases", "hostNetwork", "runtimeClassName", "priorityClassName",
    "schedulerName", "imagePullSecrets",
];
#[rustfmt::skip]
const OF_CONTAINER: [&str; 12] = [
    "image", "command", "args", "workingDir", "envFrom", "ports", "resources", "securityContext",
    "livenessProbe", "readinessProbe", "startupProbe", "lifecycle",
];
/// The API server and the controllers set these in each pod by themselves.
const SET_PER_POD: [&str; 4] = [
    "affinity",
    "tolerations",
    "imagePullSecrets",
    "nodeSelector",
];

/// Whether two values are equal, wherever they stand. Missing, null and empty are one.
pub fn is_same(one: Node<'_>, other: Node<'_>) -> bool {
    let has_all = |one: Node<'_>, other: Node<'_>| {
        (one.entries()).all(|(key, value)| is_same(value, other.get(key)))
    };
    let adds_nothing =
        |(key, value): (&str, Node<'_>)| one.get(key).exists() || is_same(value, one.get(key));
    one.str() == other.str()
        && one.items().count() == other.items().count()
        && one
            .items()
            .zip(other.items())
            .all(|(one, other)| is_same(one, other))
        && has_all(one, other)
        && other.entries().all(adds_nothing)
}

/// The settings of two pods or templates that are not the same.
fn between<'a>(own: Node<'a>, other: Node<'a>) -> Vec<Difference<'a>> {
    let mut all = Vec::new();
    let mut compare = |name: String, own: Node<'a>, other: Node<'a>| {
        if !is_same(own, other) {
            all.push(Difference {
                is_annotation: name.starts_with("annotation "),
                name,
                own,
                other,
            });
        }
    };
    for list in ["spec.initContainers", "spec.containers"] {
        for (name, own, other) in paired(own.at(list), other.at(list), "name") {
            if !(own.exists() && other.exists()) {
                compare(
                    format!("container {name}"),
                    own.get("name"),
                    other.get("name"),
                );
                continue;
            }
            for key in OF_CONTAINER {
                compare(
                    format!("{key} of container {name}"),
                    own.get(key),
                    other.get(key),
                );
            }
            for (list, key, noun) in [
                ("env", "name", "variable"),
                ("volumeMounts", "mountPath", "mount"),
            ] {
                for (item, own, other) in paired(own.get(list), other.get(list), key) {
                    if !item.starts_with("/var/run/secrets/") {
                        compare(format!("{noun} {item} of container {name}"), own, other);
                    }
                }
            }
        }
    }
    for (name, own, other) in paired(own.at("spec.volumes"), other.at("spec.volumes"), "name") {
        if !name.starts_with("kube-api-access-") && !name.contains("-token-") {
            compare(format!("volume {name}"), own, other);
        }
    }
    for key in OF_POD {
        compare(
            key.into(),
            own.get("spec").get(key),
            other.get("spec").get(key),
        );
    }
    for (key, value) in own.at("metadata.annotations").entries() {
        compare(
            format!("annotation {key}"),
            value,
            other.at("metadata.annotations").get(key),
        );
    }
    all
}

/// The items of two lists, matched by the value of `key`.
fn paired<'a>(own: Node<'a>, other: Node<'a>, key: &str) -> Vec<(&'a str, Node<'a>, Node<'a>)> {
    let lacking = [own, other].map(|list| list.get(key));
    let mut pairs: BTreeMap<&str, [Node<'a>; 2]> = BTreeMap::new();
    for (side, list) in [own, other].into_iter().enumerate() {
        for item in list.items() {
            pairs.entry(item.get(key).str()).or_insert(lacking)[side] = item;
        }
    }
    pairs
        .into_iter()
        .map(|(name, [own, other])| (name, own, other))
        .collect()
}

impl<'a> Model<'a> {
    /// A Deployment's ReplicaSets, the oldest revision first.
    pub fn revisions(&self, workload: &Object) -> Vec<&'a Object> {
        if *workload.kind() != kinds::DEPLOYMENT {
            return Vec::new();
        }
        let sets = self
            .index
            .objects_in(&kinds::REPLICA_SET, workload.namespace())
            .iter();
        let mut sets: Vec<&Object> = sets
            .filter(|set| set.name().starts_with(workload.name()))
            .filter(|set| self.workload_of(&(*set).into()) == workload.into())
            .collect();
        sets.sort_by_key(|set| {
            let revision = set.annotation("deployment.kubernetes.io/revision").as_u64();
            (revision, set.created_at())
        });
        sets
    }

    /// The object that controls a pod or a ReplicaSet, if it was collected.
    pub fn controller(&self, pod: &Object) -> Option<&'a Object> {
        self.find(&self.owners(&pod.into()).next()?)
    }

    /// Where a pod departs from its template although an older, ready sibling does not.
    pub fn changes_at_admission(&self, pod: &'a Object) -> Vec<Difference<'a>> {
        let is_witness = |it: &&Object| {
            pods::is_ready(it) && !it.is_partial() && it.created_at() < pod.created_at()
        };
        let template = self
            .controller(pod)
            .filter(|it| !it.is_partial())
            .and_then(pods::template);
        let sibling = self.siblings(pod).into_iter().find(is_witness);
        let (Some(template), Some(sibling), false) = (template, sibling, pod.is_partial()) else {
            return Vec::new();
        };
        let usual = between(sibling.root(), template);
        let mut changes = between(pod.root(), template);
        changes.retain(|change| {
            !SET_PER_POD.contains(&change.name.as_str())
                && usual.iter().all(|it| it.name != change.name)
        });
        changes
    }

    /// What the roll-out that made a pod changed, if the revision before it was collected.
    pub fn last_revision(&self, pod: &'a Object) -> Option<Revision<'a>> {
        let controller = self.controller(pod).filter(|it| !it.is_partial())?;
        let (previous, mut differences) = if *controller.kind() == kinds::REPLICA_SET {
            let sets = self.revisions(self.controller(controller)?);
            let position = sets.iter().position(|it| it.name() == controller.name())?;
            let previous = sets[position.checked_sub(1)?];
            let own = pods::template(controller)?;
            (
                previous,
                between(
                    own,
                    pods::template(previous).filter(|_| !previous.is_partial())?,
                ),
            )
        } else {
            let revision = |pod: &'a Object| pod.label("controller-revision-hash").str();
            let is_earlier = |it: &&'a Object| {
                pods::is_ready(it) && !it.is_partial() && revision(it) != revision(pod)
            };
            let previous = self.siblings(pod).into_iter().find(is_earlier)?;
            let mut differences = between(pod.root(), previous.root());
            let claims = |it: &Difference<'_>| it.own.get("persistentVolumeClaim").exists();
            differences.retain(|it| !SET_PER_POD.contains(&it.name.as_str()) && !claims(it));
            (previous, differences)
        };
        differences.retain(|it| !it.is_annotation);
        Some(Revision {
            previous,
            differences,
        })
    }
}
