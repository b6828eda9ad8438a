//! The cluster on one screen: what it is, what is unusual, and a count of the rest.

pub(crate) mod add_ons;
mod census;
mod platform;
pub(crate) mod release;
mod sheet;

use mgsift_index::{Index, Needs, kinds};
use schemars::JsonSchema;
use serde::Serialize;

pub use self::add_ons::{AddOn, AddOns};
pub use self::census::{Census, Nodes, Pods, Pool, Pools, Unusual};
pub use self::platform::{Network, Platform, Proxy};
pub use self::release::{Release, Rollout, Update};
use crate::Gap;
use crate::alerts::{self, Alerts};
use crate::etcd;
use crate::setting::Collection;

/// A part is `None` when the input lacks it.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Status {
    #[serde(flatten)]
    pub collection: Collection,
    pub release: Option<Release>,
    pub platform: Option<Platform>,
    pub network: Option<Network>,
    pub proxy: Option<Proxy>,
    pub nodes: Option<Nodes>,
    pub operators: Option<Census>,
    pub pools: Option<Pools>,
    pub add_ons: Option<AddOns>,
    pub pods: Option<Pods>,
    pub etcd: etcd::Facts,
    pub alerts: Alerts,
    /// How the collection itself failed or was partial.
    pub shortfalls: Vec<String>,
    pub lacking: Vec<Gap>,
}

pub fn needs() -> Needs {
    etcd::needs().kinds([
        &kinds::CLUSTER_VERSION,
        &kinds::INFRASTRUCTURE,
        &kinds::NETWORK_CONFIG,
        &kinds::PROXY,
        &kinds::FEATURE_GATE,
        &kinds::MACHINE_CONFIG_POOL,
        &kinds::CLUSTER_SERVICE_VERSION,
        &kinds::SUBSCRIPTION,
        &add_ons::CLUSTER_EXTENSION,
    ])
}

pub fn status(index: &Index) -> Status {
    let collection = Collection::of(index);
    let alerts = alerts::alerts(index);
    let mut status = Status {
        collection,
        release: Release::read(index, collection),
        platform: Platform::read(index),
        network: Network::read(index),
        proxy: Proxy::read(index),
        nodes: Nodes::read(index, collection),
        operators: census::operators(index, collection),
        pools: Pools::read(index, collection),
        add_ons: AddOns::read(index, collection),
        pods: Pods::read(index, collection),
        etcd: etcd::facts(index, &alerts),
        alerts,
        shortfalls: index.shortfalls().to_vec(),
        lacking: Vec::new(),
    };
    status.lacking = status.gaps();
    status
}

impl Status {
    fn gaps(&self) -> Vec<Gap> {
        let inspected = [
            (self.release.is_none(), "the version", "clusterversion"),
            (self.platform.is_none(), "the platform", "infrastructures"),
            (
                self.network.is_none(),
                "the network",
                "networks.config.openshift.io",
            ),
            (self.proxy.is_none(), "the proxy", "proxies"),
            (self.nodes.is_none(), "nodes", "nodes"),
            (self.operators.is_none(), "operators", "clusteroperators"),
            (self.pools.is_none(), "pools", "machineconfigpools"),
            (self.add_ons.is_none(), "add-on operators", "csv -A"),
            (self.pods.is_none(), "pods", "pods -A"),
        ];
        let inspected = inspected.into_iter().filter(|it| it.0);
        let inspected =
            inspected.map(|(_, what, kind)| Gap::new(what, format!("oc adm inspect {kind}")));
        let has_health = self.etcd.members.iter().any(|it| it.is_healthy.is_some());
        let etcd = (!has_health).then(|| Gap::new("etcd's health", "oc adm must-gather"));
        let mut gaps = Vec::from_iter(inspected.chain(etcd).chain(self.alerts.lacking.clone()));
        // One gather brings them all.
        if gaps.len() > 3 {
            gaps.iter_mut()
                .for_each(|gap| gap.command = Some("oc adm must-gather".into()));
        }
        gaps
    }
}
