//! How a pack divides up the platform, and orders its parts.

use std::str::FromStr;

use schemars::JsonSchema;
use serde::Deserialize;

use crate::{KindName, List, written_as_string};

/// A level in the order of dependence. A failure explains failures in later layers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Layer {
    /// Hosts, disks, clocks, outside DNS, load balancers, proxies, mirrors and the cloud.
    Infrastructure,
    Nodes,
    Etcd,
    ApiServer,
    /// The scheduler, the controller manager and cloud credentials.
    Controllers,
    Network,
    /// DNS, serving certificates, machines and storage.
    Services,
    AggregatedApis,
    Ingress,
    Authentication,
    /// Everything that little else needs, including users' workloads.
    Applications,
    ClusterVersion,
}

/// A part of the catalogue of checks.
#[derive(Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Area {
    /// Also the name of its directory of rules.
    pub name: String,
    pub heading: String,
    /// Without logs and events, its checks of messages pass only on the statuses of one of these kinds.
    #[serde(default)]
    pub speakers: List<KindName>,
}

/// A cluster operator.
#[derive(Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Operator {
    pub name: String,
    /// The component in Red Hat's bug tracker.
    pub component: String,
    pub layer: Layer,
    /// Each also stands for its `-operator` namespace.
    #[serde(default)]
    pub namespaces: List<String>,
    /// Whether operands run in its `-operator` namespace too.
    #[serde(default)]
    pub beside_operands: bool,
}

#[derive(Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Telltale {
    /// It explains an error with one of the phrases, if it is itself found broken.
    pub of: Culprit,
    /// Plain text in lower case.
    pub phrases: List<String>,
}

#[derive(Debug, PartialEq)]
pub enum Culprit {
    Operator(String),
    /// Any object of this kind.
    Kind(KindName),
    AllNodes,
    AllMasters,
    Capacity,
    ImagePulls,
    Discovery,
}

const CULPRITS: &str =
    "operator NAME, a kind, all-nodes, all-masters, capacity, image-pulls or discovery";

impl FromStr for Culprit {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        Ok(match text {
            "all-nodes" => Self::AllNodes,
            "all-masters" => Self::AllMasters,
            "capacity" => Self::Capacity,
            "image-pulls" => Self::ImagePulls,
            "discovery" => Self::Discovery,
            _ if text.starts_with(char::is_uppercase) => Self::Kind(KindName(text.into())),
            _ => match text.strip_prefix("operator ") {
                Some(name) => Self::Operator(name.into()),
                None => return Err(format!("unknown culprit `{text}`, expected {CULPRITS}")),
            },
        })
    }
}

written_as_string!(Culprit, "Culprit", {"type": "string", "description": format!("One of {CULPRITS}.")});
