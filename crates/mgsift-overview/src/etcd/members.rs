//! The members, joined from what `etcdctl` answered, from their pods and from their logs.

use mgsift_cluster::etcd::{self, CONTAINERS, NAMESPACE, host_of};
use mgsift_cluster::{nodes, pods};
use mgsift_document::Node;
use mgsift_index::{AttachmentKind, Index, Object, kinds};
use schemars::JsonSchema;
use serde::Serialize;

use super::MemberLog;
use crate::setting::text;

#[derive(Clone, Debug, Default, Serialize, JsonSchema)]
pub struct Member {
    /// Its node's name. Failing that its address, or the name of a lone log.
    pub name: String,
    /// In hexadecimal, as logs write it.
    pub id: Option<String>,
    pub address: Option<String>,
    pub role: Option<Role>,
    /// Whether it passed the health check, which is a read through the leader while no alarm is raised.
    #[serde(rename = "healthy")]
    pub is_healthy: Option<bool>,
    pub errors: Vec<String>,
    pub version: Option<String>,
    pub term: Option<u64>,
    /// The ID of the member that it takes for the leader.
    pub leader_id: Option<String>,
    pub raft_index: Option<u64>,
    pub database_bytes: Option<u64>,
    pub database_bytes_in_use: Option<u64>,
    pub log: Option<MemberLog>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Role {
    Leader,
    Follower,
    /// It has no vote yet.
    Learner,
}

/// `logged` names the members that have a log.
pub(super) fn all<'a>(index: &'a Index, logged: impl Iterator<Item = &'a String>) -> Vec<Member> {
    let mut members = Vec::from_iter(etcd::listed_members(index).map(|it| listed(index, it)));
    let statuses = index.attachment(AttachmentKind::EtcdStatus);
    for item in statuses.into_iter().flat_map(|file| file.root().items()) {
        let (status, endpoint) = (item.get("Status"), item.get("Endpoint").str());
        let Some(id) = id(status.at("header.member_id")) else {
            continue;
        };
        let known = members.iter().position(|it| it.id.as_ref() == Some(&id));
        let position = known.unwrap_or_else(|| position_at(index, &mut members, host_of(endpoint)));
        members[position].take_status(id, status);
    }
    for probe in etcd::probes(index) {
        let position = position_at(index, &mut members, probe.host);
        let member = &mut members[position];
        member.is_healthy = Some(probe.has_passed());
        member.errors.extend(text(probe.node.get("error")));
    }
    for name in pods(index).map(|it| it.0).chain(logged.map(String::as_str)) {
        if members.iter().all(|member| member.name != name) {
            members.push(Member {
                name: name.into(),
                ..Member::default()
            });
        }
    }
    members.sort_by(|a, b| a.name.cmp(&b.name));
    members
}

/// The members' pods, each with its member's name.
pub(super) fn pods(index: &Index) -> impl Iterator<Item = (&str, &Object)> {
    let all = index.objects_in(&kinds::POD, NAMESPACE).iter();
    all.filter_map(|pod| {
        let name = etcd::member_of_pod(pod.name())?;
        // The guards' pods are named alike.
        let runs = |container: &&str| pods::container_status(pod, container).is_some();
        CONTAINERS.iter().any(runs).then_some((name, pod))
    })
}

pub(super) fn leader(members: &[Member]) -> Option<String> {
    let mut answered = members.iter().filter(|member| member.term.is_some());
    let id = answered.next()?.leader_id.as_ref()?;
    (answered.all(|it| it.leader_id.as_ref() == Some(id))).then(|| name_of(members, id))
}

/// A member that is gone is known only by its ID.
pub(super) fn name_of(members: &[Member], id: &str) -> String {
    let member = members.iter().find(|it| it.id.as_deref() == Some(id));
    member.map_or(id, |member| &member.name).into()
}

fn id(field: Node<'_>) -> Option<String> {
    let id = field.as_u64().filter(|id| *id != 0)?;
    Some(format!("{id:x}"))
}

fn listed(index: &Index, entry: Node<'_>) -> Member {
    // A member that has not started has neither a name nor an address for clients.
    let urls = (entry.get("clientURLs").items()).chain(entry.get("peerURLs").items());
    let url = urls.map(Node::str).find(|url| !url.starts_with("unix"));
    let host = url.map(host_of).unwrap_or_default();
    Member {
        name: text(entry.get("name")).unwrap_or_else(|| name_at(index, host)),
        id: id(entry.get("ID")),
        address: url.map(|_| host.into()),
        role: (entry.get("isLearner").as_bool() == Some(true)).then_some(Role::Learner),
        ..Member::default()
    }
}

fn name_at(index: &Index, host: &str) -> String {
    let mut all = index.objects(&kinds::NODE).iter();
    let node = all.find(|node| nodes::addresses(node).any(|address| address == host));
    node.map_or(host, Object::name).into()
}

/// Adds a member if none has the address.
fn position_at(index: &Index, members: &mut Vec<Member>, host: &str) -> usize {
    let known = (members.iter()).position(|it| it.address.as_deref() == Some(host));
    known.unwrap_or_else(|| {
        members.push(Member {
            name: name_at(index, host),
            address: Some(host.into()),
            ..Member::default()
        });
        members.len() - 1
    })
}

impl Member {
    fn take_status(&mut self, own_id: String, status: Node<'_>) {
        self.leader_id = id(status.get("leader"));
        self.role = match &self.leader_id {
            _ if status.get("isLearner").as_bool() == Some(true) => Some(Role::Learner),
            Some(leader) if *leader == own_id => Some(Role::Leader),
            Some(_) => Some(Role::Follower),
            None => None,
        };
        self.id = Some(own_id);
        self.version = text(status.get("version"));
        // A zero is left out.
        self.term = Some(status.get("raftTerm").as_u64().unwrap_or(0));
        self.raft_index = status.get("raftIndex").as_u64();
        self.database_bytes = status.get("dbSize").as_u64();
        self.database_bytes_in_use = status.get("dbSizeInUse").as_u64();
        self.errors = status.get("errors").items().filter_map(text).collect();
    }
}
