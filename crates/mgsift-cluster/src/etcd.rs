//! What etcd's members log, and what `etcdctl` answered to the gather.

use std::sync::LazyLock;

use mgsift_document::Node;
use mgsift_index::{AttachmentKind, Channel, Index, Watch, kinds};

pub const NAMESPACE: &str = "openshift-etcd";
/// The container was `etcd-member` until 4.3.
pub const CONTAINERS: &[&str] = &["etcd", "etcd-member"];
/// What OpenShift sets unless it is told otherwise.
pub const DEFAULT_QUOTA: u64 = 8 << 30;
/// The share of the quota past which one burst of writes can fill the rest.
pub const NEARLY_FULL: f64 = 0.8;

/// Keying on the unit tallies the requests of a second or more apart, with their own times.
pub static SLOW_APPLY: LazyLock<Watch> = LazyLock::new(|| {
    in_member_logs(concat!(
        r#"(?:apply request took too long.{0,12}"took": ?"|" took too long \(|apply entries took too long \[)"#,
        r"(?P<took>[0-9.]+(?P<subsecond>ms)|[0-9][0-9.hm]*s)",
    ))
    .keyed_by(&["subsecond"])
    .measuring("took")
});
pub static SLOW_READ: LazyLock<Watch> = LazyLock::new(|| {
    in_member_logs(
        r"waiting for ReadIndex response took too long|timed out waiting for read index response",
    )
});
pub static SLOW_SYNC: LazyLock<Watch> = LazyLock::new(|| {
    in_member_logs(r#"(?:slow fdatasync|sync duration of)(?:(?:.{0,12}"took": ?"| )(?P<took>[0-9][0-9.hm]*s))?"#)
        .measuring("took")
});
pub static LATE_HEARTBEAT: LazyLock<Watch> = LazyLock::new(|| {
    in_member_logs(concat!(
        r"failed to send out heartbeat on time(?:; took too long, leader is overloaded likely from slow disk)?",
        r"|leader is overloaded likely from slow disk",
    ))
});
/// Every member says so, which keeps a term whose leader's own log is gone.
pub static LEADER_KNOWN: LazyLock<Watch> = LazyLock::new(|| {
    Watch::new("(?:elected leader|changed leader from [0-9a-f]+ to) (?<member>[0-9a-f]+) at term (?<term>[0-9]+)")
        .on(&[Channel::Logs])
        .in_containers(CONTAINERS)
});
pub static ELECTION_WON: LazyLock<Watch> = LazyLock::new(|| {
    Watch::new("(?<member>[0-9a-f]+) became leader at term (?<term>[0-9]+)")
        .on(&[Channel::Logs])
        .in_containers(CONTAINERS)
});

/// Watches what the members themselves log.
pub fn in_member_logs(regex: &str) -> Watch {
    Watch::new(regex)
        .on(&[Channel::Logs])
        .in_containers(CONTAINERS)
        .in_namespaces(&[NAMESPACE, "kube-system"])
}

/// A member is named after its node, and so is its pod.
pub fn member_of_pod(pod: &str) -> Option<&str> {
    pod.strip_prefix("etcd-member-")
        .or(pod.strip_prefix("etcd-"))
}

/// The items of `member_list.json`.
pub fn listed_members(index: &Index) -> impl Iterator<Item = Node<'_>> {
    let list = index.attachment(AttachmentKind::EtcdMembers);
    list.into_iter()
        .flat_map(|list| list.root().get("members").items())
}

/// The `Status` of each item of `endpoint_status.json`.
pub fn statuses(index: &Index) -> impl Iterator<Item = Node<'_>> {
    let file = index.attachment(AttachmentKind::EtcdStatus);
    let items = file.into_iter().flat_map(|file| file.root().items());
    items.map(|item| item.get("Status"))
}

/// An item of `endpoint_health.json`.
#[derive(Clone, Copy)]
pub struct Probe<'a> {
    pub node: Node<'a>,
    pub host: &'a str,
    pub has_answered: bool,
}

impl Probe<'_> {
    pub fn has_passed(self) -> bool {
        self.node.get("health").as_bool() == Some(true)
    }
}

pub fn probes(index: &Index) -> impl Iterator<Item = Probe<'_>> {
    let file = index.attachment(AttachmentKind::EtcdHealth);
    let items = file.into_iter().flat_map(|file| file.root().items());
    items.filter_map(|node| {
        // Some releases also advertise a Unix socket, which never answers.
        let endpoint = (node.get("endpoint").as_str()).filter(|it| !it.starts_with("unix"))?;
        // An alarm fails the check of a member that did answer.
        let is_alarmed = node.get("error").str().starts_with("Active Alarm");
        Some(Probe {
            node,
            host: host_of(endpoint),
            has_answered: is_alarmed || node.get("health").as_bool() == Some(true),
        })
    })
}

/// The quota that a member's status gives, or else the least that the pods are given.
pub fn quota(index: &Index, status: Node<'_>) -> Option<u64> {
    let configured = || {
        let pods = index.objects_in(&kinds::POD, NAMESPACE).iter();
        pods.flat_map(|pod| pod.at("spec.containers").items())
            .flat_map(|container| container.get("env").items())
            .filter(|variable| variable.get("name").str() == "ETCD_QUOTA_BACKEND_BYTES")
            .filter_map(|variable| variable.get("value").str().parse().ok())
            .min()
    };
    let quota = status.get("dbSizeQuota").as_u64().or_else(configured);
    quota.filter(|quota| *quota > 0)
}

/// The keys of each resource in either form of `object_count.json`, the commonest first.
pub fn object_counts(index: &Index) -> Vec<(u64, &str)> {
    let Some(file) = index.attachment(AttachmentKind::EtcdObjectCount) else {
        return Vec::new();
    };
    let rows = file.root().get("etcd_resources").items();
    let rows = rows.map(|row| (row.get("object_name").str(), row.get("object_count")));
    let mut counts: Vec<(u64, &str)> = (file.root().entries().chain(rows))
        .filter_map(|(name, count)| Some((count.as_u64()?, name)))
        .collect();
    counts.sort_unstable_by(|a, b| b.cmp(a));
    counts
}

pub fn host_of(url: &str) -> &str {
    let address = url.split_once("://").map_or(url, |(_, address)| address);
    let host = address.rsplit_once(':').map_or(address, |(host, _)| host);
    host.trim_matches(['[', ']'])
}
