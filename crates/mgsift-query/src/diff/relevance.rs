//! How likely a difference is to explain a fault.
//!
//! What people configure outweighs what controllers derive from it, a loss outweighs a gain, and
//! a rare difference outweighs one that many objects share.

use std::collections::{HashMap, HashSet};

use mgsift_diagnosis::Report;
use mgsift_index::{Kind, Object, Reading};

use super::fields::Difference;
use super::pairs::Pair;
use super::{Fate, FindingChange};
use crate::cited::Cited;

/// Kinds that mostly follow from others.
const DERIVED: [&str; 15] = [
    "Pod",
    "ReplicaSet",
    "ControllerRevision",
    "Job",
    "Endpoints",
    "EndpointSlice",
    "Lease",
    "CertificateSigningRequest",
    "PodNetworkConnectivityCheck",
    "APIRequestCount",
    "CustomResourceDefinition",
    "InstallPlan",
    "ImageStream",
    "Image",
    "PackageManifest",
];
const CITED: f64 = 100.0;

pub(super) struct Judge<'a> {
    /// In how many objects of a kind each field differs. The empty field counts lone objects.
    frequency: HashMap<(Kind, String), usize>,
    /// The evidence of the findings that are new or gone.
    cited: Cited<'a>,
}

impl<'a> Judge<'a> {
    pub(super) fn new(
        compared: &[(Pair<'_>, Vec<Difference<'_>>)],
        reports: [&'a Report; 2],
        findings: &[FindingChange],
    ) -> Self {
        let mut frequency = HashMap::new();
        for (pair, differences) in compared {
            let lasting = differences.iter().filter(|difference| !difference.volatile);
            let fields: HashSet<&str> = lasting
                .map(|difference| difference.field.as_str())
                .chain(pair.lone().map(|_| ""))
                .collect();
            for field in fields {
                *frequency
                    .entry((pair.newest().kind().clone(), field.to_owned()))
                    .or_default() += 1;
            }
        }
        let root = |change: &FindingChange| {
            let report = reports[usize::from(change.change <= Fate::UncheckedBefore)];
            report
                .finding(change.id)
                .filter(|finding| finding.explained_by.is_none())
        };
        Self {
            frequency,
            cited: Cited::by(findings.iter().filter_map(root)),
        }
    }

    /// Sorts an object's differences, and returns the object's own weight.
    pub(super) fn rank(&self, pair: Pair<'_>, differences: &mut [Difference<'_>]) -> f64 {
        let object = pair.newest();
        let rarity = |field: &str| {
            let objects = self
                .frequency
                .get(&(object.kind().clone(), field.to_owned()))
                .copied()
                .unwrap_or(1);
            1.0 / (1.0 + (objects as f64).ln() / 2.0)
        };
        let mut weights: HashMap<(String, [bool; 2]), f64> = HashMap::new();
        let key = |difference: &Difference<'_>| {
            (
                difference.field.clone(),
                difference.values.each_ref().map(Option::is_some),
            )
        };
        for difference in differences.iter().filter(|difference| !difference.volatile) {
            weights
                .entry(key(difference))
                .or_insert_with(|| weight(object, difference) * rarity(&difference.field));
        }
        let weight_of = |difference: &Difference<'_>| {
            if difference.volatile {
                0.0
            } else {
                weights[&key(difference)]
            }
        };
        // The bits of positive floats sort as the floats do.
        differences
            .sort_by_cached_key(|difference| std::cmp::Reverse(weight_of(difference).to_bits()));
        let own = match pair {
            Pair::Before(_) => 90.0 * rarity(""),
            Pair::After(_) => 45.0 * rarity(""),
            Pair::Both(..) => differences
                .iter()
                .zip([1.0, 0.1, 0.05])
                .map(|(difference, share)| weight_of(difference) * share)
                .sum(),
        };
        own * standing(object)
            + if own > 0.0 && self.is_cited(pair) {
                CITED
            } else {
                0.0
            }
    }

    fn is_cited(&self, pair: Pair<'_>) -> bool {
        let cites = |object: &Object| self.cited.in_object(object).next().is_some();
        cites(pair.newest()) || matches!(pair, Pair::Both(before, _) if cites(before))
    }
}

fn standing(object: &Object) -> f64 {
    let kind = object.kind();
    let is_numbered = object
        .name()
        .rsplit_once('-')
        .is_some_and(|(_, number)| number.parse::<u64>().is_ok());
    let is_copy = object.label("olm.copiedFrom").exists() || object.name().starts_with("rendered-");
    if DERIVED.contains(&kind.name())
        || is_copy
        || (is_numbered && matches!(kind.name(), "ConfigMap" | "Secret"))
    {
        0.3
    } else if kind.name() == "Secret" || kind.name() == "ServiceAccount" {
        0.6
    } else if matches!(
        kind.group(),
        "config.openshift.io" | "operator.openshift.io"
    ) || kind.name() == "Node"
    {
        1.3
    } else {
        1.0
    }
}

fn weight(object: &Object, difference: &Difference<'_>) -> f64 {
    let field = difference.field.as_str();
    if let Some((name, rest)) = field
        .strip_prefix("status.conditions[")
        .and_then(|rest| rest.split_once(']'))
    {
        let is_bad = object
            .condition(name)
            .is_some_and(|condition| condition.reading() == Reading::Bad);
        return match (is_bad, rest) {
            (true, "" | ".status") => 120.0,
            (true, _) => 40.0,
            (false, ".status") => 30.0,
            (false, _) => 3.0,
        };
    }
    match (field.split('.').next(), &difference.values) {
        _ if field == "metadata.deletionTimestamp" => 60.0,
        _ if field == "status.phase" || field.contains(".state.waiting") => 50.0,
        (Some("status"), _) => 10.0,
        (Some("metadata"), _) => 12.0,
        (_, [Some(_), None]) => 70.0,
        (_, [None, _]) => 45.0,
        (_, [Some(_), Some(_)]) => 55.0,
    }
}
