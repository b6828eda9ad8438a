//! The overview with which a report opens.

use mgsift_diagnosis as internal;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// How the cluster is set up, how it is, and what is in motion. Unknown facts are null.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
#[serde(default)]
pub struct Overview {
    /// The update channel, which is empty when none is set.
    pub channel: Option<String>,
    pub network_type: Option<String>,
    /// Of the control plane, such as `HighlyAvailable` or `SingleReplica`.
    pub topology: Option<String>,
    /// Whether a cluster-wide proxy is set.
    pub proxy: Option<bool>,
    pub ready_nodes: Option<Share>,
    pub available_operators: Option<Share>,
    /// Null when `available_operators` is.
    pub degraded_operators: Option<usize>,
    pub healthy_etcd_members: Option<Share>,
    /// Without Watchdog, which always fires.
    pub firing_alerts: Option<usize>,
    /// The update, the operators and the pools that are under way, a phrase each.
    pub in_motion: Vec<String>,
}

/// So many of those that were collected.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
#[serde(default)]
pub struct Share {
    pub count: usize,
    pub of: usize,
    /// Whether the input proves that there are no others.
    pub complete: bool,
}

pub(super) fn overview(overview: &internal::Overview) -> Overview {
    let share = |share: internal::Share| Share {
        count: share.well,
        of: share.collected,
        complete: share.is_complete,
    };
    Overview {
        channel: overview.channel.clone(),
        network_type: overview.network_type.clone(),
        topology: overview.topology.clone(),
        proxy: overview.has_proxy,
        ready_nodes: overview.nodes.map(share),
        available_operators: overview.operators.map(share),
        degraded_operators: overview.operators.map(|_| overview.degraded_operators),
        healthy_etcd_members: overview.etcd_members.map(share),
        firing_alerts: overview.firing_alerts,
        in_motion: overview.in_motion.clone(),
    }
}
