//! The interface between the engine and a check.

use std::fmt;

use mgsift_diagnosis::{Missing, Risk, Severity};
use mgsift_index::Needs;

use crate::{Cluster, Draft, Layer};

/// One check, with one rule ID.
pub trait Analyzer: Send + Sync {
    fn describe(&self) -> Description<'_>;

    /// The kinds and messages that [`Self::analyze`] reads. The engine itself asks for the cluster's
    /// version, operators, nodes, pods, workloads and events.
    fn needs(&self) -> Needs {
        Needs::default()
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
    pub area: Area,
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

macro_rules! areas {
    ($($variant:ident $name:literal $heading:literal,)*) => {
        /// A part of the catalogue of checks.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub enum Area {
            $($variant,)*
        }

        impl Area {
            pub const ALL: &[Self] = &[$(Self::$variant,)*];

            /// The name of its directory of rules.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }

            pub fn heading(self) -> &'static str {
                match self {
                    $(Self::$variant => $heading,)*
                }
            }
        }
    };
}

areas! {
    Update "update" "Cluster version and updates",
    Operators "operators" "Operators in general",
    Etcd "etcd" "etcd",
    ApiServer "apiserver" "API server, aggregation and webhooks",
    Auth "auth" "RBAC, SCC, authentication and OAuth",
    Certificates "certificates" "Certificates and CSRs",
    Nodes "nodes" "Nodes, kubelet and CRI-O",
    MachineConfig "machine-config" "Machine config",
    Machines "machines" "Machine API and cloud",
    Workloads "workloads" "Scheduling and workloads",
    Images "images" "Images, registry and mirrors",
    Network "network" "Network, DNS, ingress and proxy",
    Storage "storage" "Storage",
    Monitoring "monitoring" "Monitoring",
    Olm "olm" "Operator Lifecycle Manager",
    Install "install" "Install and bootstrap",
    Other "other" "Other",
}

impl fmt::Display for Area {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}
