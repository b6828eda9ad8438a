//! The size of each member's database, its quota, and the alarms that are raised.

use mgsift_cluster::etcd::{self, DEFAULT_QUOTA, statuses};
use mgsift_engine::wording::listed;
use mgsift_engine::{Citation, Cluster, Node};
use mgsift_index::AttachmentKind;

use super::NAMESPACE;
use super::members::{Member, etcdctl};

const GIB: f64 = (1u64 << 30) as f64;

#[derive(Clone, Copy)]
pub(super) enum Alarm {
    NoSpace,
    Corrupt,
}

impl Alarm {
    /// Each place that shows the alarm, with the member that raised it.
    pub(super) fn raised(self, cluster: &Cluster<'_>) -> Vec<(Option<Member>, Citation)> {
        let (code, name) = match self {
            Self::NoSpace => (1, "NOSPACE"),
            Self::Corrupt => (2, "CORRUPT"),
        };
        let label = format!("the {name} alarm is raised");
        let list = cluster.index().attachment(AttachmentKind::EtcdAlarms);
        let listed = list
            .into_iter()
            .flat_map(|list| list.root().get("alarms").items())
            .filter(|entry| {
                entry.get("alarm").as_u64() == Some(code) || entry.get("alarm").str() == name
            })
            .map(|entry| {
                let id = entry.get("memberID").as_u64();
                let member = id.and_then(|id| Member::with_id(cluster, id));
                (member, Citation::field(entry, &label))
            });
        // Every member repeats every alarm, so one of them is enough.
        let reported = statuses(cluster.index())
            .flat_map(|status| status.get("errors").items())
            .find(|error| error.str().contains(name))
            .map(|error| (None, Citation::field(error, &label)));
        listed.chain(reported).collect()
    }
}

/// The largest of the members' databases.
pub(super) struct Database<'a> {
    status: Node<'a>,
    size: u64,
    quota: u64,
}

impl<'a> Database<'a> {
    pub(super) fn largest(cluster: &Cluster<'a>) -> Option<Self> {
        let sized = statuses(cluster.index())
            .filter_map(|status| Some((status.get("dbSize").as_u64()?, status)));
        let (size, status) = sized.max_by_key(|(size, _)| *size)?;
        let quota = etcd::quota(cluster.index(), status).unwrap_or(DEFAULT_QUOTA);
        Some(Self {
            status,
            size,
            quota,
        })
    }

    /// From 0 for empty to 1 for full.
    pub(super) fn fullness(&self) -> f64 {
        self.size as f64 / self.quota as f64
    }

    pub(super) fn cite(&self) -> Citation {
        let label = format!(
            "{} of a quota of {}",
            gibibytes(self.size),
            gibibytes(self.quota)
        );
        Citation::field(self.status.get("dbSize"), label)
    }

    /// What defragmenting would gain, and what fills the rest.
    pub(super) fn notes(&self, cluster: &Cluster<'_>) -> impl Iterator<Item = String> + use<> {
        let in_use = self.status.get("dbSizeInUse").as_u64();
        let free = in_use.map(|in_use| {
            format!(
                "Defragmenting would free {}.",
                gibibytes(self.size.saturating_sub(in_use))
            )
        });
        free.into_iter().chain(commonest_objects(cluster))
    }
}

/// How to make room. The container's own `ETCDCTL_ENDPOINTS` names every member.
pub(super) fn shrinking(cluster: &Cluster<'_>) -> String {
    format!(
        "Defragment only if every member answers `{}`, since each stops serving meanwhile. Take \
         one member at a time, a minute apart, and the leader last: `oc -n {NAMESPACE} exec \
         etcd-<node> -c etcdctl -- env ETCDCTL_ENDPOINTS=https://localhost:2379 etcdctl \
         --command-timeout=60s defrag`. If that frees too little, find what keeps creating objects \
         and have its owner prune them.",
        etcdctl(cluster, "endpoint status -w table")
    )
}

fn commonest_objects(cluster: &Cluster<'_>) -> Option<String> {
    let counts = etcd::object_counts(cluster.index());
    let most = counts
        .iter()
        .take(3)
        .map(|(count, name)| format!("{count} {name}"));
    (!counts.is_empty()).then(|| format!("It holds {}.", listed(most, 3)))
}

fn gibibytes(bytes: u64) -> String {
    format!("{:.1} GiB", bytes as f64 / GIB)
}
