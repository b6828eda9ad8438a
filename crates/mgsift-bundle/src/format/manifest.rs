//! The manifest of an evidence bundle: what its files cannot say about the input that they were
//! cut from. The format is frozen. A field may be added if an older reader can safely ignore it;
//! any other change needs a new [`FORMAT_VERSION`].

use jiff::Timestamp;
use mgsift_index::{Clock, ClockBasis, Kind, Layout};
use serde::{Deserialize, Serialize};

pub(crate) const FORMAT_VERSION: u64 = 1;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Manifest {
    pub(crate) format_version: u64,
    /// The program that wrote it, with its version.
    pub(crate) written_by: String,
    /// Whether names and addresses are pseudonyms.
    pub(crate) pseudonymised: bool,
    pub(crate) clock: Option<Collection>,
    /// The original's layouts, by [`id_of`].
    pub(crate) layouts: Vec<String>,
    /// How the original was itself incomplete.
    pub(crate) shortfalls: Vec<String>,
    /// The original proved that these are all the objects of their kind, and the bundle has them.
    pub(crate) complete: Vec<Complete>,
    /// The original proved that these objects do not exist.
    pub(crate) absent: Vec<Absent>,
    /// The original covered these kinds, and held no object of them.
    pub(crate) empty: Vec<KindName>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Collection {
    pub(crate) began: Timestamp,
    pub(crate) ended: Timestamp,
    #[serde(with = "BasisName")]
    pub(crate) basis: ClockBasis,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "ClockBasis", rename_all = "kebab-case")]
enum BasisName {
    Recorded,
    Inferred,
    LowerBound,
    Yearless,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct KindName {
    /// Empty for the core group.
    pub(crate) group: String,
    pub(crate) kind: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Complete {
    #[serde(flatten)]
    pub(crate) kind: KindName,
    /// Empty for the whole cluster.
    pub(crate) namespace: String,
    /// The claim lapses if the bundle has lost any of them.
    pub(crate) count: usize,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Absent {
    #[serde(flatten)]
    pub(crate) kind: KindName,
    pub(crate) namespace: String,
    pub(crate) name: String,
}

impl From<&Kind> for KindName {
    fn from(kind: &Kind) -> Self {
        Self {
            group: kind.group().into(),
            kind: kind.name().into(),
        }
    }
}

impl From<&KindName> for Kind {
    fn from(name: &KindName) -> Self {
        Self::in_group(&name.group, &name.kind)
    }
}

impl From<Clock> for Collection {
    fn from(clock: Clock) -> Self {
        Self {
            began: clock.began,
            ended: clock.now,
            basis: clock.basis,
        }
    }
}

impl From<Collection> for Clock {
    fn from(collection: Collection) -> Self {
        Self {
            began: collection.began,
            now: collection.ended,
            basis: collection.basis,
        }
    }
}

const LAYOUT_IDS: [(Layout, &str); 14] = [
    (Layout::MustGather, "must-gather"),
    (Layout::Inspect, "inspect"),
    (Layout::Insights, "insights"),
    (Layout::GatherExtra, "gather-extra"),
    (Layout::BootstrapBundle, "bootstrap"),
    (Layout::ClusterInfoDump, "cluster-info-dump"),
    (Layout::SupportBundle, "support-bundle"),
    (Layout::Sonobuoy, "sonobuoy"),
    (Layout::HypershiftDump, "hypershift-dump"),
    (Layout::Sosreport, "sosreport"),
    (Layout::InstallerLog, "installer-log"),
    (Layout::Resources, "resources"),
    (Layout::Text, "text"),
    (Layout::AuditLogs, "audit-logs"),
];

/// A layout's name in a manifest, which never changes.
pub(crate) fn id_of(layout: Layout) -> Option<&'static str> {
    let (_, id) = LAYOUT_IDS.iter().find(|(known, _)| *known == layout)?;
    Some(id)
}

pub(crate) fn layout_of(id: &str) -> Option<Layout> {
    let (layout, _) = LAYOUT_IDS.iter().find(|(_, known)| *known == id)?;
    Some(*layout)
}
