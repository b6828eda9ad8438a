//! The operators that OLM installed.

use std::collections::BTreeMap;

use mgsift_diagnosis::sheet::Grade;
use mgsift_index::{Index, Kind, Object, kinds};
use schemars::JsonSchema;
use serde::Serialize;

use super::Unusual;
use crate::Spot;
use crate::setting::{Collection, text};

/// What OLM v1 installs by.
pub(super) static CLUSTER_EXTENSION: Kind =
    Kind::new("olm.operatorframework.io", "ClusterExtension");
/// A part of OLM itself.
pub(crate) const BUILT_IN: &str = "packageserver";

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct AddOns {
    pub installed: Vec<AddOn>,
    /// Whether the input proves that OLM has installed no others.
    pub complete: bool,
    /// These, and the Subscriptions, that are not well.
    pub unusual: Vec<Unusual>,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct AddOn {
    /// With its version, as in `cert-manager-operator.v1.14.0`.
    pub name: String,
    /// `None` if it is known only from its copies, or has none.
    pub namespace: Option<String>,
    pub phase: Option<String>,
}

impl AddOns {
    pub(super) fn read(index: &Index, collection: Collection) -> Option<Self> {
        let extensions = index.objects(&CLUSTER_EXTENSION);
        let subscriptions = index.objects(&kinds::SUBSCRIPTION);
        let is_known = index.has_collected(&kinds::CLUSTER_SERVICE_VERSION);
        if !is_known && extensions.is_empty() && subscriptions.is_empty() {
            return None;
        }
        let originals = originals(index);
        let of_olm = originals.iter().map(|csv| AddOn {
            name: csv.name().into(),
            namespace: (!is_copy(csv)).then(|| csv.namespace().into()),
            phase: text(csv.at("status.phase")),
        });
        let of_v1 = extensions.iter().map(|extension| AddOn {
            name: text(extension.at("status.install.bundle.name"))
                .unwrap_or_else(|| extension.name().into()),
            namespace: None,
            phase: extension
                .true_condition("Installed")
                .map(|_| "Installed".into()),
        });
        let unusual = (originals.iter().copied().chain(extensions))
            .filter_map(|object| Unusual::of(object, collection))
            .chain(
                subscriptions
                    .iter()
                    .filter_map(|it| subscription(it, collection)),
            );
        Some(Self {
            installed: of_olm.chain(of_v1).collect(),
            complete: index
                .completeness(&kinds::CLUSTER_SERVICE_VERSION, "")
                .is_some(),
            unusual: Unusual::ranked(unusual),
        })
    }
}

fn is_copy(csv: &Object) -> bool {
    csv.at("status.reason").str() == "Copied" || csv.label("olm.copiedFrom").exists()
}

/// OLM copies an operator into every namespace that it serves. One copy stands in for an original
/// that was not collected.
fn originals(index: &Index) -> Vec<&Object> {
    let mut by_name: BTreeMap<&str, Vec<&Object>> = BTreeMap::new();
    let all = index.objects(&kinds::CLUSTER_SERVICE_VERSION).iter();
    for csv in all.filter(|csv| csv.name() != BUILT_IN) {
        by_name.entry(csv.name()).or_default().push(csv);
    }
    let mut originals = Vec::new();
    for mut all in by_name.into_values() {
        let first = all[0];
        all.retain(|csv| !is_copy(csv));
        originals.extend(all.is_empty().then_some(first).into_iter().chain(all));
    }
    originals
}

fn subscription(object: &Object, collection: Collection) -> Option<Unusual> {
    let pending = object.true_condition("InstallPlanPending");
    let unusual = match pending.filter(|it| it.reason() == "RequiresApproval") {
        Some(pending) => Unusual {
            since: collection.dated(pending.since()),
            source: Spot::of_field(pending.node()),
            ..Unusual::new(object, Grade::Plain, "waits for approval")
        },
        None => Unusual::of(object, collection)?,
    };
    Some(Unusual {
        state: format!("(Subscription) {}", unusual.state),
        ..unusual
    })
}
