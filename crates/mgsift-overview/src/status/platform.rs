//! What the cluster runs on, and how it is networked.

use mgsift_index::{Index, kinds};
use schemars::JsonSchema;
use serde::Serialize;

use crate::setting::text;

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Platform {
    /// Such as `AWS`, or `None` without a provider.
    #[serde(rename = "type")]
    pub kind: Option<String>,
    pub region: Option<String>,
    /// Of the control plane: `HighlyAvailable`, `SingleReplica`, `External` and so on.
    pub topology: Option<String>,
    pub api_url: Option<String>,
    /// `None` for the default one.
    pub feature_set: Option<String>,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Network {
    #[serde(rename = "type")]
    pub kind: Option<String>,
    pub pod_networks: Vec<String>,
    pub service_networks: Vec<String>,
    pub mtu: Option<u64>,
    /// The type to which a migration is under way.
    pub migrating_to: Option<String>,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Proxy {
    pub http: Option<String>,
    pub https: Option<String>,
    pub no_proxy: Option<String>,
    /// The ConfigMap of further authorities to trust.
    pub trusted_ca: Option<String>,
}

impl Platform {
    pub(crate) fn read(index: &Index) -> Option<Self> {
        let status = index
            .get(&kinds::INFRASTRUCTURE, "", "cluster")?
            .at("status");
        let providers = status.get("platformStatus");
        let gate = index.get(&kinds::FEATURE_GATE, "", "cluster");
        Some(Self {
            kind: text(providers.get("type")).or_else(|| text(status.get("platform"))),
            region: providers
                .entries()
                .find_map(|(_, it)| text(it.get("region"))),
            topology: text(status.get("controlPlaneTopology")),
            api_url: text(status.get("apiServerURL")),
            feature_set: gate.and_then(|gate| text(gate.at("spec.featureSet"))),
        })
    }
}

impl Network {
    pub(crate) fn read(index: &Index) -> Option<Self> {
        let config = index.get(&kinds::NETWORK_CONFIG, "", "cluster")?;
        // The status is empty until the network operator has run.
        let is_applied = text(config.at("status.networkType")).is_some();
        let part = config.at(if is_applied { "status" } else { "spec" });
        let all = |path| part.all_at(path).into_iter().filter_map(text).collect();
        Some(Self {
            kind: text(part.get("networkType")),
            pod_networks: all("clusterNetwork.*.cidr"),
            service_networks: all("serviceNetwork.*"),
            mtu: part.get("clusterNetworkMTU").as_u64(),
            migrating_to: text(part.at("migration.networkType")),
        })
    }
}

impl Proxy {
    pub(crate) fn read(index: &Index) -> Option<Self> {
        let proxy = index.get(&kinds::PROXY, "", "cluster")?;
        // A row of a table says nothing of the settings.
        let spec = proxy.shows("spec.httpProxy").then(|| proxy.at("spec"))?;
        Some(Self {
            http: text(spec.get("httpProxy")),
            https: text(spec.get("httpsProxy")),
            no_proxy: text(spec.get("noProxy")),
            trusted_ca: text(spec.at("trustedCA.name")),
        })
    }

    pub fn is_set(&self) -> bool {
        self.http.is_some() || self.https.is_some()
    }
}
