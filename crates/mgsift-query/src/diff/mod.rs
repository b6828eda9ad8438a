//! What differs between two collections, of one cluster or of two, the most telling first.

mod fields;
mod findings;
mod generic;
mod pairs;
mod relevance;
mod value;

use std::collections::BTreeMap;

use mgsift_diagnosis::Report;
use mgsift_index::{Index, Kind, Object, Presence, kinds};
use rayon::prelude::*;
use serde::Serialize;

use crate::{Mask, Place};
pub use findings::{Fate, FindingChange};
use generic::Generic;
use pairs::Pair;

/// One collection, loaded with every kind.
pub struct Side<'a> {
    pub index: &'a Index,
    pub report: &'a Report,
    pub mask: Mask,
}

#[derive(Debug)]
pub struct Request {
    pub namespace: Option<String>,
    pub volatile: Volatile,
}

/// What to do with fields that differ between any two collections.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Volatile {
    Ignored,
    RankedLast,
}

#[derive(Debug, Serialize)]
pub struct Diff {
    /// `None` when nothing tells.
    pub same_cluster: Option<bool>,
    pub findings: Vec<FindingChange>,
    pub versions: Vec<VersionChange>,
    /// Ranked.
    pub objects: Vec<ObjectChange>,
    /// Objects that only one side collected, and of which the other proves nothing.
    pub not_compared: Vec<NotCompared>,
    pub objects_compared: usize,
    pub volatile_fields: usize,
}

#[derive(Debug, Serialize)]
pub struct VersionChange {
    /// `OpenShift`, `operator` or `kubelet`.
    pub component: &'static str,
    /// The operators or the nodes.
    pub names: Vec<String>,
    pub before: String,
    pub after: String,
}

#[derive(Debug, Serialize)]
pub struct ObjectChange {
    pub change: Change,
    pub kind: String,
    pub group: String,
    pub namespace: String,
    pub name: String,
    /// Set when its counterpart before had another generated name.
    pub name_before: Option<String>,
    pub before: Option<Place>,
    pub after: Option<Place>,
    /// Ranked.
    pub fields: Vec<FieldChange>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Change {
    Added,
    Removed,
    Changed,
}

#[derive(Debug, Serialize)]
pub struct FieldChange {
    /// Such as `spec.containers[etcd].image`.
    pub field: String,
    pub before: Option<String>,
    pub after: Option<String>,
    pub volatile: bool,
}

#[derive(Debug, Serialize)]
pub struct NotCompared {
    pub resource: String,
    pub only_before: usize,
    pub only_after: usize,
}

pub fn diff(before: Side<'_>, after: Side<'_>, request: &Request) -> Diff {
    let indexes = [before.index, after.index];
    let reports = [before.report, after.report];
    let mut masks = [before.mask, after.mask];
    let same_cluster = same_cluster(indexes, reports);
    let generics = Generic::of_both(indexes, reports, same_cluster);
    let findings = findings::changes(reports, &generics, &mut masks);
    let pairs = pairs::of(indexes, &generics, request.namespace.as_deref());
    let compared: Vec<(Pair<'_>, Vec<fields::Difference<'_>>)> = pairs
        .into_par_iter()
        .map(|pair| match pair {
            Pair::Both(before, after) => (pair, fields::differences([before, after], &generics)),
            Pair::Before(_) | Pair::After(_) => (pair, Vec::new()),
        })
        .collect();
    let judge = relevance::Judge::new(&compared, reports, &findings);
    let (mut objects_compared, mut volatile_fields) = (0, 0);
    let mut unproven: BTreeMap<String, [usize; 2]> = BTreeMap::new();
    let mut ranked: Vec<(f64, ObjectChange)> = Vec::new();
    for (pair, mut differences) in compared {
        if let Some((side, object)) = pair.lone()
            && !is_absent(object, indexes[1 - side])
        {
            unproven.entry(object.kind().resource()).or_default()[side] += 1;
            continue;
        }
        objects_compared += 1;
        volatile_fields += differences
            .iter()
            .filter(|difference| difference.volatile)
            .count();
        differences
            .retain(|difference| !difference.volatile || request.volatile == Volatile::RankedLast);
        if pair.lone().is_some() || !differences.is_empty() {
            let score = judge.rank(pair, &mut differences);
            ranked.push((score, describe(pair, &differences, &mut masks)));
        }
    }
    ranked.sort_by(|(a, _), (b, _)| b.total_cmp(a));
    let lacking = |(resource, [only_before, only_after]): (String, [usize; 2])| NotCompared {
        resource,
        only_before,
        only_after,
    };
    Diff {
        same_cluster,
        findings,
        versions: versions(indexes, reports, &generics),
        objects: ranked.into_iter().map(|(_, change)| change).collect(),
        not_compared: unproven.into_iter().map(lacking).collect(),
        objects_compared,
        volatile_fields,
    }
}

fn same_cluster(indexes: [&Index; 2], reports: [&Report; 2]) -> Option<bool> {
    let uid = |index: &Index, name| {
        Some(index.get(&kinds::NAMESPACE, "", name)?.uid().to_owned()).filter(|uid| !uid.is_empty())
    };
    let by_namespace = || {
        ["kube-system", "default"]
            .into_iter()
            .find_map(|name| Some(uid(indexes[0], name)? == uid(indexes[1], name)?))
    };
    let ids = reports[0]
        .cluster
        .id
        .as_ref()
        .zip(reports[1].cluster.id.as_ref());
    ids.map(|(before, after)| before == after)
        .or_else(by_namespace)
}

fn is_absent(object: &Object, other: &Index) -> bool {
    matches!(
        other.presence(object.kind(), object.namespace(), object.name()),
        Presence::Absent(_)
    )
}

fn describe(
    pair: Pair<'_>,
    differences: &[fields::Difference<'_>],
    masks: &mut [Mask; 2],
) -> ObjectChange {
    let (change, before, after) = match pair {
        Pair::Before(object) => (Change::Removed, Some(object), None),
        Pair::After(object) => (Change::Added, None, Some(object)),
        Pair::Both(before, after) => (Change::Changed, Some(before), Some(after)),
    };
    let object = pair.newest();
    let place = |object: &Object| {
        Place::new(
            object.source(),
            object.text().line(object.part().range().start),
        )
    };
    let [mask_before, mask_after] = masks;
    let field = |difference: &fields::Difference<'_>| FieldChange {
        field: mask_after.text(&difference.field),
        before: before
            .zip(difference.values[0].as_ref())
            .map(|(object, value)| value.show(object, mask_before)),
        after: after
            .zip(difference.values[1].as_ref())
            .map(|(object, value)| value.show(object, mask_after)),
        volatile: difference.volatile,
    };
    ObjectChange {
        change,
        kind: object.kind().name().into(),
        group: object.kind().group().into(),
        namespace: object.namespace().into(),
        name: object.name().into(),
        name_before: before
            .map(Object::name)
            .filter(|name| *name != object.name())
            .map(Into::into),
        before: before.map(place),
        after: after.map(place),
        fields: differences.iter().map(field).collect(),
    }
}

fn versions(
    indexes: [&Index; 2],
    reports: [&Report; 2],
    generics: &[Generic; 2],
) -> Vec<VersionChange> {
    let release = |report: &Report| match (&report.cluster.version, &report.cluster.update) {
        (Some(version), Some(update)) if update.target != *version => {
            Some(format!("{version} (updating to {})", update.target))
        }
        (version, _) => version.clone(),
    };
    let whole = release(reports[0])
        .zip(release(reports[1]))
        .filter(|(before, after)| before != after);
    let mut changes = Vec::from_iter(whole.map(|(before, after)| VersionChange {
        component: "OpenShift",
        names: Vec::new(),
        before,
        after,
    }));
    type VersionOf = fn(&Object) -> Option<&str>;
    let parts: [(&str, &Kind, VersionOf); 2] = [
        ("operator", &kinds::CLUSTER_OPERATOR, |operator| {
            let mut versions = operator.at("status.versions").items();
            versions
                .find(|entry| entry.get("name").str() == "operator")?
                .get("version")
                .as_str()
        }),
        ("kubelet", &kinds::NODE, |node| {
            node.at("status.nodeInfo.kubeletVersion").as_str()
        }),
    ];
    for (component, kind, version_of) in parts {
        let mut steps: BTreeMap<(&str, &str), Vec<String>> = BTreeMap::new();
        for pair in pairs::of_kind(indexes, indexes.map(|index| index.objects(kind)), generics) {
            if let Pair::Both(before, after) = pair
                && let Some(step) = version_of(before)
                    .zip(version_of(after))
                    .filter(|(old, new)| old != new)
            {
                steps.entry(step).or_default().push(after.name().into());
            }
        }
        changes.extend(
            steps
                .into_iter()
                .map(|((before, after), names)| VersionChange {
                    component,
                    names,
                    before: before.into(),
                    after: after.into(),
                }),
        );
    }
    changes
}
