//! Disks that stall etcd's writes for longer than an election takes.

use std::sync::LazyLock;

use mgsift_cluster::etcd::{LATE_HEARTBEAT, SLOW_SYNC};
use mgsift_engine::wording::shell_word;
use mgsift_engine::{
    Analyzer, Area, Channel, Cluster, Description, Draft, Layer, Needs, Persistence, Risk, Role,
    Severity, Verdict, Watch,
};

use super::episode::{self, Bar, Series, Wording};
use super::members::{self, Member};
use super::{COMPONENT, service};

static OPERATOR_VERDICT: LazyLock<Watch> = LazyLock::new(|| {
    Watch::new(
        r"etcd disk metrics exceeded known(?: th?resholds:? *(?:fsync duration value: [0-9.]+)?)?",
    )
    .on(&[Channel::Statuses])
});

/// etcd logs a sync only past 1 s, which is a hundred times what it needs.
const STALLS: Bar = Bar {
    lines: 5,
    minutes: 3,
};
/// From this many stalls in an hour, clients meet them all the time.
const HARMFUL_STALLS: u64 = 20;
/// A heartbeat is late after 200 ms, and is logged once for each follower.
const HEARTBEATS: Bar = Bar {
    lines: 30,
    minutes: 5,
};

const STALL: Wording = Wording {
    noun: "slow sync",
    label: "a write took over a second to reach the disk",
};
const HEARTBEAT: Wording = Wording {
    noun: "late heartbeat",
    label: "the leader was held up",
};

pub(super) struct SlowDisk;

impl Analyzer for SlowDisk {
    fn describe(&self) -> Description<'_> {
        Description {
            id: "etcd-slow-disk",
            title: "etcd's disk is too slow",
            area: Area::ETCD,
            severity: Severity::Error,
            role: Role::Cause,
            layer: Some(Layer::Infrastructure),
            component: Some(COMPONENT),
            explanation: "etcd syncs each write to disk, and needs 99% of syncs to take under \
                10 ms. Stalls of a second bring elections, API timeouts, lost leases \
                and restarts in every namespace. A handful at a start, a \
                defragmentation or a backup is harmless.",
            remedy: "Give `/var/lib/etcd` on each master a dedicated SSD or more \
                provisioned IOPS, and look for backups, snapshots or neighbours that \
                share its storage.",
            risk: Risk::Disruptive,
            references: vec![
                "etcd-io/etcd server/storage/wal/wal.go",
                "openshift/cluster-etcd-operator pkg/operator/metriccontroller/fsync_controller.go",
                "etcd-io/etcd server/etcdserver/raft.go",
                "openshift/runbooks alerts/cluster-etcd-operator/etcdHighFsyncDurations.md",
            ],
        }
    }

    fn needs(&self) -> Needs {
        Needs::watching(&[&SLOW_SYNC, &LATE_HEARTBEAT, &OPERATOR_VERDICT])
    }

    fn analyze(&self, cluster: &Cluster<'_>) -> Verdict {
        let verdicts = cluster.sightings(&OPERATOR_VERDICT);
        // The operator speaks only of the worst disks, so its silence clears none.
        if verdicts.is_empty() {
            cluster.require_watched(&SLOW_SYNC)?;
        }
        let degraded = slow_disk(&[]).seen(
            &verdicts,
            &Persistence::ONCE,
            "the operator measured syncs of over 3 s",
        );
        Ok(from_logs(cluster).into_iter().chain(degraded).collect())
    }
}

fn from_logs(cluster: &Cluster<'_>) -> Option<Draft> {
    let syncs = Series::per_member(cluster.sightings(&SLOW_SYNC));
    let heartbeats = Series::per_member(cluster.sightings(&LATE_HEARTBEAT));
    let mut episodes = Vec::new();
    for (all, bar, wording) in [
        (&syncs, STALLS, &STALL),
        (&heartbeats, HEARTBEATS, &HEARTBEAT),
    ] {
        let found = all
            .iter()
            .filter_map(|series| series.excerpt().or(series.episode(cluster, bar)));
        episodes.extend(found.map(|episode| (episode, wording)));
    }
    episode::keep_current(&mut episodes);
    if episodes.is_empty() {
        return None;
    }
    let harmful = episodes.iter().any(|(episode, wording)| {
        wording.noun == STALL.noun
            && (episode.lines >= HARMFUL_STALLS || episode.series.excerpt().is_some())
    });
    let draft = episode::rest_on(slow_disk(&episode::members_of(&episodes)), &episodes);
    Some(draft.severity(if harmful {
        Severity::Error
    } else {
        Severity::Warning
    }))
}

/// Masters usually share their kind of storage, so all of them make one finding.
fn slow_disk(slow: &[&Member]) -> Draft {
    let title = format!(
        "Disk writes are too slow for {}",
        members::naming(slow.iter().copied())
    );
    let draft = Draft::new("etcd's disks", title).breaks(service());
    let Some(first) = slow.first() else {
        return draft;
    };
    draft.remedy(format!(
        "Give `/var/lib/etcd` a dedicated SSD or more provisioned IOPS, and look for backups, \
         snapshots or neighbours that share its storage. To measure it, run `oc debug node/{} -- \
         chroot /host podman run --rm -v /var/lib/etcd:/var/lib/etcd:Z \
         quay.io/cloud-bulldozer/etcd-perf`: the 99th percentile must be under 10 ms. The test loads the disk, so run it on \
             one master at a time.",
        shell_word(&first.name)
    ))
}
