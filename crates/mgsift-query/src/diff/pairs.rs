//! Finds each object's counterpart on the other side.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use mgsift_cluster::{Model, ObjectId};
use mgsift_index::{Index, Kind, Object, kinds};

use super::generic::Generic;

#[derive(Clone, Copy, Debug)]
pub(super) enum Pair<'a> {
    Before(&'a Object),
    After(&'a Object),
    Both(&'a Object, &'a Object),
}

impl<'a> Pair<'a> {
    /// An object without a counterpart, and its side: 0 before, 1 after.
    pub(super) fn lone(self) -> Option<(usize, &'a Object)> {
        match self {
            Self::Before(object) => Some((0, object)),
            Self::After(object) => Some((1, object)),
            Self::Both(..) => None,
        }
    }

    pub(super) fn newest(self) -> &'a Object {
        let (Self::Before(object) | Self::After(object) | Self::Both(_, object)) = self;
        object
    }
}

/// Events are left out: they are history, not state. So is what the collection itself made.
pub(super) fn of<'a>(
    indexes: [&'a Index; 2],
    generics: &[Generic; 2],
    namespace: Option<&str>,
) -> Vec<Pair<'a>> {
    let kinds: BTreeSet<&Kind> = indexes
        .iter()
        .flat_map(|index| index.kinds())
        .filter(|kind| **kind != kinds::EVENT)
        .collect();
    let objects = |kind| {
        indexes.map(|index| {
            namespace.map_or(index.objects(kind), |namespace| {
                index.objects_in(kind, namespace)
            })
        })
    };
    let is_collectors =
        |name: &str| name.starts_with("openshift-must-gather-") || name.starts_with("must-gather-");
    (kinds
        .into_iter()
        .flat_map(|kind| of_kind(indexes, objects(kind), generics)))
    .filter(|pair| {
        !is_collectors(pair.newest().namespace()) && !is_collectors(pair.newest().name())
    })
    .collect()
}

/// Pairs by name, and what is left by what its generated name stands for, newest with newest.
pub(super) fn of_kind<'a>(
    indexes: [&Index; 2],
    sides: [&'a [Object]; 2],
    generics: &[Generic; 2],
) -> Vec<Pair<'a>> {
    let mut pairs = Vec::new();
    let mut left: BTreeMap<(&str, String), [Vec<&Object>; 2]> = BTreeMap::new();
    for (side, objects) in sides.into_iter().enumerate() {
        let (others, model) = (sides[1 - side], Model::new(indexes[side]));
        for object in objects {
            let identity = (object.namespace(), object.name());
            match others.binary_search_by(|other| (other.namespace(), other.name()).cmp(&identity))
            {
                Ok(other) if side == 0 => pairs.push(Pair::Both(object, &others[other])),
                Ok(_) => {}
                Err(_) => left
                    .entry((object.namespace(), stem(object, &model, &generics[side])))
                    .or_default()[side]
                    .push(object),
            }
        }
    }
    for mut alike in left.into_values() {
        alike
            .iter_mut()
            .for_each(|objects| objects.sort_by_key(|object| Reverse(object.created_at())));
        let [before, after] = alike;
        pairs.extend(
            before
                .iter()
                .zip(&after)
                .map(|(before, after)| Pair::Both(before, after)),
        );
        pairs.extend(before.iter().skip(after.len()).copied().map(Pair::Before));
        pairs.extend(after.iter().skip(before.len()).copied().map(Pair::After));
    }
    pairs
}

fn stem(object: &Object, model: &Model<'_>, generic: &Generic) -> String {
    let kind = object.kind();
    let workload = model.workload_of(&object.into());
    // A StatefulSet's pods keep their names.
    let is_replica = workload != ObjectId::from(object) && !workload.is(&kinds::STATEFUL_SET);
    match workload.name {
        name if is_replica && workload.kind == kinds::DAEMON_SET => {
            generic.text(&format!("{name} on {}", object.at("spec.nodeName").str()))
        }
        name if is_replica => generic.text(&name),
        // On one cluster, a node or a machine with a new name is a new one.
        _ if !generic.is_other_cluster() && (*kind == kinds::NODE || *kind == kinds::MACHINE) => {
            object.name().to_owned()
        }
        _ => generic.text(object.name()),
    }
}
