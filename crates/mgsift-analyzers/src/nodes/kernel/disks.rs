//! Disks and file systems that fail.
//!
//! Volumes come and go on a node, and one that is torn off logs the same errors as a failing disk.

use std::sync::LazyLock;

use jiff::SignedDuration;
use mgsift_engine::wording::{listed, phrase};
use mgsift_engine::{
    Analyzer, Area, Cluster, Description, Detail, Draft, Layer, Needs, Persistence, Place, Risk,
    Role, Severity, Sighting, Standing, Topic, Verdict, Watch, group_by,
};

use super::{Host, commonest, require_log, watch};

static FAILED_IO: LazyLock<Watch> = LazyLock::new(|| {
    watch(r"(?:I/O|critical (?:medium|target)) error, dev (?<device>[\w-]+), sector \d+")
});

static DAMAGED: LazyLock<Watch> = LazyLock::new(|| {
    watch(concat!(
        r"(?:XFS \(|EXT4-fs \(|EXT4-fs error \(device )(?<device>[\w-]+)\)",
        r"(?:: [^\n]*(?:Shutting down filesystem|has been shut down)",
        r"|: (?:Metadata (?:corruption|CRC error)|Corruption) detected[^\n]*",
        r"|: Remounting filesystem read-only|: ext4_[^\n]+| in ext4_[^\n]+)",
    ))
});

/// After either, what was said of the device no longer holds.
static REMOUNTED: LazyLock<Watch> = LazyLock::new(|| {
    watch(concat!(
        r"(?:XFS|EXT4-fs) \((?<device>[\w-]+)\): (?:Unmounting file|Ending clean mount|Ending recovery|mounted filesystem)",
        r"|(?<boot>Linux version) \d",
    ))
});

/// What a program is told by a disk that has failed.
static FELT: LazyLock<Watch> =
    LazyLock::new(|| Watch::new("input/output error|structure needs cleaning"));

/// A file system stays shut down in silence, but a disk that still fails says so at each use.
const DAMAGE: Persistence<'_> = Persistence {
    window: SignedDuration::from_hours(24),
    ..Persistence::ONCE
};
const ERRORS: Persistence<'_> = Persistence {
    count: 3,
    window: SignedDuration::from_mins(15),
    ..Persistence::ONCE
};
/// Empty floppy and optical drives fail whenever they are probed.
const DRIVES: [&str; 2] = ["fd", "sr"];
const HOST_SERVICES: [&str; 3] = ["kubelet", "crio", ""];

pub(in crate::nodes) struct DiskErrors;

impl Analyzer for DiskErrors {
    fn describe(&self) -> Description<'_> {
        Description {
            id: "kernel-disk-errors",
            title: "A disk or a file system fails on a node",
            area: Area::NODES,
            severity: Severity::Error,
            role: Role::Cause,
            layer: Some(Layer::Infrastructure),
            component: Some("RHCOS"),
            explanation: "The kernel reports I/O errors or corruption, or has shut a file system down. The node may stay Ready while its pods fail with \"input/output error\". It is an error when such a pod or the node fails. Errors of an empty drive, or of a volume that was unmounted since, are harmless.",
            remedy: "Find what the device backs, and check the disk or the storage behind it.",
            risk: Risk::ReadOnly,
            references: vec![
                "https://github.com/kubernetes/kubernetes/issues/101655",
                "https://github.com/kubernetes/node-problem-detector/pull/845",
                "https://github.com/longhorn/longhorn/issues/6650",
            ],
        }
    }

    fn needs(&self) -> Needs {
        Needs::watching(&[&FAILED_IO, &DAMAGED, &REMOUNTED, &FELT])
    }

    fn analyze(&self, cluster: &Cluster<'_>) -> Verdict {
        require_log(cluster, &DAMAGED)?;
        let remounts = cluster.sightings(&REMOUNTED);
        let mut drafts = Vec::new();
        for (watch, persistence, what, label) in [
            (
                &DAMAGED,
                DAMAGE,
                "The file system on",
                "it cannot be used safely",
            ),
            (&FAILED_IO, ERRORS, "I/O to", "the device fails requests"),
        ] {
            let mut errors = cluster.sightings(watch);
            errors.retain(|it| {
                !DRIVES
                    .iter()
                    .any(|drive| it.capture("device").starts_with(drive))
            });
            for (node, mut errors) in group_by(errors, Sighting::node) {
                let host = Host::new(cluster, node);
                // A reboot mends nothing if the node has not come back.
                if host.down.is_none() {
                    errors.retain(|error| !remounts.iter().any(|it| ends(it, error)));
                }
                let devices = phrase(&listed(commonest(&errors, "device"), 2), 100);
                let title = format!("{what} {devices} fails on {}", host.shown());
                let draft = host.judge(cluster, title, &errors, persistence, label);
                drafts.extend(draft.map(|draft| with_victims(cluster, &host, draft)));
            }
        }
        Ok(drafts)
    }
}

fn ends(remount: &Sighting<'_>, error: &Sighting<'_>) -> bool {
    let (
        Place::Log { log, tally, hit },
        Place::Log {
            log: own,
            hit: last,
            ..
        },
    ) = (remount.place(), error.place())
    else {
        return false;
    };
    // The errors of a disk are those of its partitions too.
    let (mounted, failed) = (remount.capture("device"), error.capture("device"));
    let is_part = |rest: &str| {
        rest.trim_start_matches('p')
            .bytes()
            .all(|it| it.is_ascii_digit())
    };
    let is_same = mounted == failed
        || (failed.starts_with(['s', 'v', 'x', 'n'])
            && mounted.strip_prefix(failed).is_some_and(is_part));
    std::ptr::eq(log, own)
        && remount.node() == error.node()
        && hit.line.number > last.line.number
        && (is_same || tally.overflow || mounted.is_empty())
}

/// Blames the disk for the pods on its node that fail with its error, and for the node if the
/// node's own services do.
fn with_victims(cluster: &Cluster<'_>, host: &Host<'_>, draft: Draft) -> Draft {
    let node = host.word();
    let mut draft = draft.detail(Detail::Underlies).remedy(format!(
        "See what the device backs with `oc debug node/{node} -- chroot /host cat /proc/mounts`, and check that disk, or the array and the paths to it. Mend the storage first. Repair a file system only when it is unmounted and has a backup or a snapshot."
    ));
    let Some(name) = host.name.filter(|_| draft.is_active()) else {
        return draft;
    };
    for felt in cluster
        .sightings(&FELT)
        .iter()
        .filter(|it| it.node() == Some(name))
    {
        let standing = felt.standing(&Persistence::USUAL);
        // The kubelet also relays the errors of its pods' volumes.
        let is_hosts_own = felt.log().is_some_and(|log| log.container().is_none())
            && HOST_SERVICES.contains(&felt.container())
            && felt.text().contains("/var/lib/containers");
        let victim = match felt.pod() {
            Some(pod) if standing == Standing::Harmful => Topic::from(pod),
            None if is_hosts_own && standing.is_active() => Topic::node(name),
            _ => continue,
        };
        let citation = felt.cite(format!("{} fails with it", felt.origin()));
        draft = draft
            .cite(citation)
            .breaks(victim)
            .severity(Severity::Error);
    }
    draft
}
