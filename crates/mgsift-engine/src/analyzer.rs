//! The interface between the engine and a check.

use std::fmt;
use std::sync::Arc;

use mgsift_diagnosis::{Missing, Risk, Severity};
use mgsift_index::Needs;
use mgsift_pack::Pack;

use crate::{Cluster, Draft, Layer};

/// One check, with one rule ID.
pub trait Analyzer: Send + Sync {
    fn describe(&self) -> Description<'_>;

    /// The kinds and messages that [`Self::analyze`] reads. The engine itself asks for the cluster's
    /// version, operators, nodes, pods, workloads and events.
    fn needs(&self) -> Needs {
        Needs::default()
    }

    /// The check does not run on a cluster that lacks the products of its pack.
    fn pack(&self) -> Option<&Arc<Pack>> {
        None
    }

    /// One draft for each fault. Drafts with the same subject are merged.
    fn analyze(&self, cluster: &Cluster<'_>) -> Verdict;
}

/// No drafts means that the check passed.
pub type Verdict = Result<Vec<Draft>, Unchecked>;

/// Why a check can neither pass nor fail.
#[derive(Debug)]
pub enum Unchecked {
    NotApplicable(String),
    NotCollected(Missing),
    /// It could not be evaluated everywhere. What it found elsewhere still stands.
    Failed {
        reason: String,
        found: Vec<Draft>,
    },
}

/// What a check is. `explain` and the rule reference print it, and findings take defaults from it.
#[derive(Clone, Debug)]
pub struct Description<'a> {
    pub id: &'a str,
    /// The fault in general, as a short sentence without a full stop.
    pub title: &'a str,
    pub area: Area<'a>,
    /// The severity when the fault does harm.
    pub severity: Severity,
    pub role: Role,
    /// The layer at fault. With `None`, it is that of whatever a finding concerns.
    pub layer: Option<Layer>,
    /// The owning component. With `None`, it is the owner of whatever a finding concerns.
    pub component: Option<&'a str>,
    /// What goes wrong, what follows from it, and when it is harmless.
    pub explanation: &'a str,
    pub remedy: &'a str,
    /// The remedy's mark. It also holds for a draft's own remedy, unless the draft sets another.
    pub risk: Risk,
    pub references: Vec<&'a str>,
}

/// How much a finding says about why something fails. Of two findings on the same object, the
/// lesser role explains the greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    /// It names a fault that someone can fix.
    Cause,
    /// It names a way of failing that usually has a cause of its own, such as a crash loop.
    Symptom,
    /// It only says that something is unhealthy.
    SafetyNet,
}

/// A part of the catalogue of checks, by the name that a pack gives it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Area<'a>(pub &'a str);

/// The areas of the core pack that checks in Rust use.
impl Area<'static> {
    pub const UPDATE: Self = Self("update");
    pub const OPERATORS: Self = Self("operators");
    pub const ETCD: Self = Self("etcd");
    pub const API_SERVER: Self = Self("apiserver");
    pub const AUTH: Self = Self("auth");
    pub const CERTIFICATES: Self = Self("certificates");
    pub const NODES: Self = Self("nodes");
    pub const MACHINE_CONFIG: Self = Self("machine-config");
    pub const MACHINES: Self = Self("machines");
    pub const WORKLOADS: Self = Self("workloads");
    pub const IMAGES: Self = Self("images");
    pub const NETWORK: Self = Self("network");
    pub const STORAGE: Self = Self("storage");
    pub const MONITORING: Self = Self("monitoring");
    pub const OLM: Self = Self("olm");
    pub const INSTALL: Self = Self("install");
    pub const OTHER: Self = Self("other");
}

impl fmt::Display for Area<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.0)
    }
}
