//! The network, DNS, ingress and proxies.

mod networkpolicy_blocks_platform;
mod overlay_blocked_or_mtu;
mod ovn_node_crashing;
mod router_config_stale;
mod routes;

use mgsift_engine::Analyzer;

pub(crate) const ANALYZERS: &[&dyn Analyzer] = &[
    &networkpolicy_blocks_platform::NetworkPolicyBlocksPlatform,
    &overlay_blocked_or_mtu::OverlayBlockedOrMtu,
    &ovn_node_crashing::OvnNodeCrashing,
    &router_config_stale::RouterConfigStale,
    &routes::RouteWithoutBackend,
];
