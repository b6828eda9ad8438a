//! Who etcd's members are, and what `etcd_info` and the etcd operator say of their health.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use mgsift_cluster::etcd::{self, host_of};
use mgsift_cluster::nodes::{addresses, is_down};
use mgsift_engine::wording::{listed, shell_word};
use mgsift_engine::{
    Channel, Citation, Cluster, Draft, Missing, Node, Object, Sighting, Topic, Unchecked, Watch,
    kinds, pods,
};
use mgsift_index::AttachmentKind;
use regex::Regex;

use super::NAMESPACE;

/// The member on the install's temporary host.
pub(crate) const BOOTSTRAP: &str = "etcd-bootstrap";

/// The operator's roll call, in its present wording and in that of 4.4.
pub(crate) static ROLL_CALL: LazyLock<Watch> = LazyLock::new(|| {
    Watch::new(concat!(
        r"(?P<available>\d+) of (?P<total>\d+) members are available",
        r"(?P<absent>(?:, [\w.:-]* ?(?:is unhealthy|has not started))+)",
        r"|EtcdMembersDegraded: (?P<unhealthy>[\w.,-]+) members are unhealthy",
    ))
    .on(&[Channel::Statuses])
});

/// A member, by its name, which is that of its node. Failing that, by its address or its ID.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Member {
    pub(crate) name: String,
}

impl Member {
    pub(crate) fn named(name: &str) -> Self {
        Self { name: name.into() }
    }

    /// The member whose log or status this is. `None` in pasted text.
    pub(super) fn speaking(sighting: &Sighting<'_>) -> Option<Self> {
        let speaker = sighting.speaker();
        let from_pod_name = || {
            let (_, pod) = speaker.as_ref()?.as_object(&kinds::POD)?;
            etcd::member_of_pod(pod)
        };
        sighting.node().or_else(from_pod_name).map(Self::named)
    }

    pub(super) fn with_id(cluster: &Cluster<'_>, id: u64) -> Option<Self> {
        let entry = entries(cluster).find(|entry| entry.get("ID").as_u64() == Some(id))?;
        match entry.get("name").str() {
            "" => Some(Self::at(cluster, host_of(entry.at("peerURLs.0").str()))),
            name => Some(Self::named(name)),
        }
    }

    pub(super) fn at(cluster: &Cluster<'_>, host: &str) -> Self {
        let listed = entries(cluster)
            .filter(|entry| host_of(entry.at("peerURLs.0").str()) == host)
            .map(|entry| entry.get("name").str());
        let nodes = cluster
            .objects(&kinds::NODE)
            .filter(|node| addresses(node).any(|address| address == host))
            .map(Object::name);
        let name = listed.chain(nodes).find(|name| !name.is_empty());
        Self::named(name.unwrap_or(host))
    }

    pub(super) fn node(&self) -> Topic {
        Topic::node(&self.name)
    }

    pub(super) fn pod(&self) -> Topic {
        Topic::object(&kinds::POD, NAMESPACE, &format!("etcd-{}", self.name))
    }

    /// Its client and peer addresses, as other components' errors spell them.
    pub(super) fn endpoints(&self, cluster: &Cluster<'_>) -> Vec<Topic> {
        let listed = entries(cluster)
            .filter(|entry| entry.get("name").str() == self.name)
            .map(|entry| host_of(entry.at("peerURLs.0").str()));
        let of_node = cluster.find(&self.node()).into_iter().flat_map(addresses);
        let endpoint = |host: &str, port: u16| match host.contains(':') {
            true => Topic::Address(format!("[{host}]:{port}")),
            false => Topic::Address(format!("{host}:{port}")),
        };
        listed
            .chain(of_node)
            .flat_map(|host| [endpoint(host, 2379), endpoint(host, 2380)])
            .collect()
    }

    /// Lets a fault of its node or its pod account for the draft.
    pub(super) fn suspected_by(&self, draft: Draft) -> Draft {
        draft.suspects(self.node()).suspects(self.pod())
    }

    pub(super) fn has_unready_node(&self, cluster: &Cluster<'_>) -> bool {
        cluster.find(&self.node()).is_some_and(is_down)
    }

    pub(super) fn log_command(&self) -> String {
        let pod = format!("etcd-{}", self.name);
        format!("oc -n {NAMESPACE} logs {} -c etcd", shell_word(&pod))
    }
}

/// `etcd member a`, `etcd members a and b`, or `etcd` when no name is known.
pub(super) fn naming<'m>(members: impl IntoIterator<Item = &'m Member>) -> String {
    let names: Vec<&str> = members
        .into_iter()
        .map(|member| member.name.as_str())
        .collect();
    match names.len() {
        0 => "etcd".into(),
        1 => format!("etcd member {}", names[0]),
        _ => format!("etcd members {}", listed(names, 3)),
    }
}

/// An `etcdctl` command line for a member that works, as far as is known.
pub(crate) fn etcdctl(cluster: &Cluster<'_>, arguments: &str) -> String {
    etcdctl_without(cluster, &BTreeSet::new(), arguments)
}

/// The same, run in the pod of none of the `shunned` members.
pub(super) fn etcdctl_without(
    cluster: &Cluster<'_>,
    shunned: &BTreeSet<Member>,
    arguments: &str,
) -> String {
    let pods = cluster.index().objects_in(&kinds::POD, NAMESPACE);
    let pod = pods
        .iter()
        .filter(|pod| pods::container_status(pod, "etcdctl").is_some())
        .filter(|pod| {
            !shunned
                .iter()
                .any(|member| member.pod() == Topic::from(*pod))
        })
        .min_by_key(|pod| !pods::is_ready(pod));
    let pod = pod.map_or("etcd-<healthy-node>".into(), |pod| shell_word(pod.name()));
    format!("oc -n {NAMESPACE} exec {pod} -c etcdctl -- etcdctl {arguments}")
}

/// The items of `member_list.json`.
pub(crate) fn entries<'a>(cluster: &Cluster<'a>) -> impl Iterator<Item = Node<'a>> + use<'a> {
    etcd::listed_members(cluster.index())
}

/// Ends a check as `not-collected` unless the inputs hold this file or a place for this message.
pub(crate) fn require(
    cluster: &Cluster<'_>,
    file: AttachmentKind,
    watch: &Watch,
) -> Result<(), Unchecked> {
    match cluster.index().attachment(file) {
        Some(_) => Ok(()),
        None => cluster.require_watched(watch),
    }
}

pub(super) fn not_collected() -> Unchecked {
    Unchecked::NotCollected(Missing {
        what: "etcd_info".into(),
        command: "oc adm must-gather".into(),
    })
}

/// The answers to `etcdctl endpoint health`.
pub(crate) struct Probes {
    pub(super) healthy: usize,
    pub(super) failed: BTreeMap<Member, Citation>,
}

impl Probes {
    pub(crate) fn read(cluster: &Cluster<'_>) -> Self {
        let mut probes = Self {
            healthy: 0,
            failed: BTreeMap::new(),
        };
        for probe in etcd::probes(cluster.index()) {
            if probe.has_answered {
                probes.healthy += 1;
            } else {
                let citation = Citation::field(probe.node, "the member failed its health check");
                probes
                    .failed
                    .insert(Member::at(cluster, probe.host), citation);
            }
        }
        probes
    }

    /// The check is a read through the leader, so one answer proves a quorum.
    pub(crate) fn prove_quorum(&self) -> bool {
        self.healthy > 0
    }
}

/// One report by the operator that members are missing.
pub(crate) struct RollCall<'a> {
    pub(crate) sighting: Sighting<'a>,
    pub(crate) absent: Vec<Member>,
}

impl<'a> RollCall<'a> {
    pub(crate) fn all(cluster: &'a Cluster<'_>) -> Vec<Self> {
        // A pasted status change quotes the old message before the new one.
        let superseded = |sighting: &Sighting<'_>| {
            let (before, after) = sighting.text().split_at(sighting.range().start);
            before.contains("changed from") && after.contains("\" to ")
        };
        let read = |sighting: Sighting<'a>| {
            let clauses = sighting.capture("absent").split(", ");
            let names = clauses
                .filter_map(|clause| clause.split(' ').next())
                .chain(sighting.capture("unhealthy").split(','))
                .filter(|name| !["", "is", "has"].contains(name));
            let member = |name: &str| match name.strip_prefix("NAME-PENDING-") {
                Some(host) => Member::at(cluster, host),
                None => Member::named(name),
            };
            Self {
                sighting,
                absent: names.map(member).collect(),
            }
        };
        let sightings = cluster.sightings(&ROLL_CALL).into_iter();
        sightings
            .filter(|sighting| !superseded(sighting))
            .map(read)
            .collect()
    }

    /// A member that has not started is a learner, and has no vote.
    pub(super) fn lacks_quorum(&self) -> bool {
        let available = self.sighting.capture("available").parse::<usize>();
        let unhealthy = self
            .sighting
            .capture("absent")
            .matches("is unhealthy")
            .count();
        available.is_ok_and(|available| unhealthy > 0 && available <= unhealthy)
    }
}

/// The host of the first peer address in a message.
pub(super) fn peer_host_in(message: &str) -> Option<&str> {
    static PEER: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?-u)(?:\[([0-9a-f:]+)\]|([\w.-]+)):2380\b").expect("a valid regex")
    });
    let captures = PEER.captures(message)?;
    Some(captures.get(1).or(captures.get(2))?.as_str())
}
