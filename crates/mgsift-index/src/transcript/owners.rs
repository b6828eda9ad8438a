//! Gives a row the owner that its generated name points to, if that owner is in the input.

use std::collections::{BTreeMap, BTreeSet};

use super::field::Field;
use super::forms::values::reference_to;
use super::view::{Key, View};
use crate::{Kind, Object, kinds};

type IsSuffix = fn(&str) -> bool;

/// A kind, the kind of its owner, and what that owner appends to its own name.
static NAMING: [(&Kind, &Kind, IsSuffix); 8] = [
    (&kinds::POD, &kinds::REPLICA_SET, is_random),
    (&kinds::POD, &kinds::JOB, is_random),
    (&kinds::POD, &kinds::DAEMON_SET, is_random),
    (&kinds::POD, &kinds::REPLICATION_CONTROLLER, is_random),
    (&kinds::POD, &kinds::STATEFUL_SET, is_number),
    (&kinds::REPLICA_SET, &kinds::DEPLOYMENT, is_hash),
    (&kinds::JOB, &kinds::CRON_JOB, is_number),
    (
        &kinds::REPLICATION_CONTROLLER,
        &kinds::DEPLOYMENT_CONFIG,
        is_number,
    ),
];

fn is_random(suffix: &str) -> bool {
    suffix.len() == 5
}

fn is_hash(suffix: &str) -> bool {
    (5..=10).contains(&suffix.len())
}

fn is_number(suffix: &str) -> bool {
    suffix.parse::<u64>().is_ok()
}

/// `is_listed` tells whether the input lists every object of a kind in a namespace.
pub(super) fn link(
    views: &mut BTreeMap<Key, View<'_>>,
    whole: &[&Object],
    is_listed: impl Fn(&Kind, &str) -> bool,
) {
    let whole = whole
        .iter()
        .map(|it| (it.kind().clone(), it.namespace().into(), it.name().into()));
    let mut present: BTreeSet<Key> = views.keys().cloned().chain(whole).collect();
    // A pod's name proves the ReplicaSet or the Job between it and a workload that is there.
    let mut between = Vec::new();
    for pod in views.values().filter(|view| view.kind == kinds::POD) {
        for key in possible_owners(&pod.key()) {
            let is_sure = possible_owners(&key).any(|it| present.contains(&it));
            if is_sure && !is_listed(&key.0, &key.1) && present.insert(key.clone()) {
                between.push((key.clone(), pod.beside(&key.0, key.2, pod.at)));
            }
        }
    }
    for (key, mut view) in between {
        view.namespace = Some(key.1.clone());
        views.insert(key, view);
    }
    for (key, view) in views
        .iter_mut()
        .filter(|it| !it.1.shown.covers("metadata.ownerReferences"))
    {
        if let Some((kind, _, name)) = possible_owners(key).find(|it| present.contains(it)) {
            let owner = reference_to(view.at, &kind)
                .with("name", Field::word(view.at, name))
                .with("controller", Field::plain(view.at, true));
            view.root
                .add("metadata.ownerReferences", Field::list(view.at, [owner]));
        }
    }
    inherit(views);
}

fn possible_owners((kind, namespace, name): &Key) -> impl Iterator<Item = Key> + use<> {
    let (stem, suffix) = name.rsplit_once('-').unwrap_or_default();
    let namings = NAMING.iter().filter(|it| it.0 == kind && it.2(suffix));
    let owners: Vec<Key> = namings
        .map(|it| (it.1.clone(), namespace.clone(), stem.into()))
        .collect();
    owners.into_iter()
}

/// A pod has the labels that its owners select, and a lone container has its template's name.
fn inherit(views: &mut BTreeMap<Key, View<'_>>) {
    let rows = views
        .iter()
        .filter(|(key, view)| key.0 == kinds::POD && view.root.get("spec.containers").is_none());
    let mut inherited = Vec::new();
    for (key, pod) in rows {
        let owners = std::iter::successors(Some(pod), |view| {
            let owner = view.root.get("metadata.ownerReferences.0")?;
            let kind = Kind::from_api_version(owner.str("apiVersion"), owner.str("kind"));
            views.get(&(kind, key.1.clone(), owner.str("name").into()))
        });
        for owner in owners.take(3).skip(1) {
            let labels = owner
                .root
                .get("spec.selector.matchLabels")
                .filter(|_| !pod.shown.covers("metadata.labels"));
            let containers = ["spec", "likely.spec"]
                .iter()
                .find_map(|it| owner.root.get(&format!("{it}.template.spec.containers")));
            let container = match containers.map(|it| it.items("")) {
                Some([only]) => only.get("name"),
                _ => None,
            };
            inherited.push((key.clone(), labels.cloned(), container.cloned()));
        }
    }
    for (key, labels, container) in inherited {
        if let Some(pod) = views.get_mut(&key) {
            pod.root.add("metadata.labels", labels);
            if let Some(status) = pod.root.get_mut("status.containerStatuses.0") {
                status.add("name", container);
            }
        }
    }
}
