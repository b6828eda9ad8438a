//! The few facts with which a report opens.

/// A fact is `None` when the input lacks it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Overview {
    /// Empty when none is set.
    pub channel: Option<String>,
    pub network_type: Option<String>,
    /// Of the control plane, such as `SingleReplica`.
    pub topology: Option<String>,
    pub has_proxy: Option<bool>,
    /// Those that are ready.
    pub nodes: Option<Share>,
    /// Those that are available.
    pub operators: Option<Share>,
    pub degraded_operators: usize,
    /// Those that passed the health check.
    pub etcd_members: Option<Share>,
    /// Without the one that always fires.
    pub firing_alerts: Option<usize>,
    /// The update, the operators and the pools that are under way, a phrase each.
    pub in_motion: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Share {
    pub well: usize,
    pub collected: usize,
    /// Whether the input proves that there are no others.
    pub is_complete: bool,
}
