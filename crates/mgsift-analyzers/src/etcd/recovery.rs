//! What to do about members that are lost, which turns on whether the others hold a quorum.

use std::collections::BTreeSet;

use mgsift_cluster::nodes::is_master;
use mgsift_engine::wording::{listed, shell_word};
use mgsift_engine::{Cluster, Draft, Object, kinds, pods};

use super::NAMESPACE;
use super::members::{self, BOOTSTRAP, Member, Probes, etcdctl_without};

/// Every supported control plane but a single node has at least this many members.
pub(crate) const USUAL_SIZE: usize = 3;

pub(crate) const DISASTER_RECOVERY: &str = "Restore etcd only if a majority of its members is \
    lost for good and the API no longer answers. Remove no member, and delete no Machine and no \
    data. First try to bring a lost member back. Failing that, follow the documentation's disaster \
    recovery, from a surviving member or from a backup. A restore loses all that was written since.";

pub(super) const REPLACEMENT: &str = "\"Replacing an unhealthy etcd member\"";

/// Every member that the inputs name.
pub(super) fn roster(cluster: &Cluster<'_>) -> BTreeSet<Member> {
    let listed = members::entries(cluster).map(|entry| entry.get("name").str());
    let mut names: Vec<&str> = listed.collect();
    if names.is_empty() {
        let masters = cluster.objects(&kinds::NODE).filter(|node| is_master(node));
        let running = cluster
            .objects_in(&kinds::POD, NAMESPACE)
            .filter_map(|pod| pod.name().strip_prefix("etcd-"))
            .filter(|name| !name.starts_with("guard-") && !name.starts_with("quorum-guard-"));
        names.extend(masters.map(Object::name).chain(running));
    }
    names.retain(|name| !["", BOOTSTRAP].contains(name));
    names.into_iter().map(Member::named).collect()
}

/// The members whose pod, node or health check shows that they do not serve.
pub(super) fn down(cluster: &Cluster<'_>) -> BTreeSet<Member> {
    let probes = Probes::read(cluster);
    let mut members = roster(cluster);
    members.retain(|member| {
        probes.failed.contains_key(member)
            || member.has_unready_node(cluster)
            || cluster.find(&member.pod()).is_some_and(pods::is_unready)
    });
    members
}

/// Advises on a member whose data is of no use. `unfit` are all the members with that fault.
pub(super) fn advise(
    cluster: &Cluster<'_>,
    draft: Draft,
    member: Option<&Member>,
    unfit: &BTreeSet<Member>,
) -> Draft {
    if cluster.is_single_node() {
        return draft.remedy(
            "Restore etcd only if you have a backup of this release, since a single node has no \
             other member to copy from. Keep a copy of `/var/lib/etcd`, and follow the \
             documentation's disaster recovery. A restore loses all that was written since.",
        );
    }
    let size = roster(cluster).len().max(USUAL_SIZE);
    let out = &down(cluster) | unfit;
    let names = listed(out.iter().map(|member| &member.name), 4);
    // A member that is unfit may still vote, so a passed health check does not make removal safe.
    if out.len() * 2 >= size {
        return draft.remedy(DISASTER_RECOVERY).note(format!(
            "Of {size} members, {names} are down or have this fault, so no quorum is left to \
             replace one."
        ));
    }
    let Some(member) = member else {
        return draft.remedy(format!(
            "Replace a member only if it alone has this fault, the others are healthy and you have \
             an etcd backup. The input does not say which it is: read each member's log and `{}`. \
             Then follow {REPLACEMENT} in the documentation.",
            etcdctl_without(cluster, &out, "endpoint status -w table")
        ));
    };
    let id = members::entries(cluster)
        .find(|entry| entry.get("name").str() == member.name)
        .and_then(|entry| entry.get("ID").as_u64())
        .map_or("<id>".into(), |id| format!("{id:x}"));
    let others = roster(cluster).difference(&out).count();
    let checked = match others * 2 > size {
        true => format!("The input shows no fault in {others} of the {size} members."),
        false => "The input does not show whether the other members are healthy.".into(),
    };
    draft.note(checked).remedy(format!(
        "Replace this member only if `{}` shows the others healthy, and you have an etcd backup. \
         Follow {REPLACEMENT} in the documentation, on {} alone: move \
         `/etc/kubernetes/manifests/etcd-pod.yaml` and then `/var/lib/etcd` aside, run `{}` if it \
         is still listed, turn the quorum guard off where the release has one, delete the member's \
         old Secrets, force a redeployment, and turn the guard on again.",
        etcdctl_without(cluster, &out, "endpoint health"),
        shell_word(&member.name),
        etcdctl_without(cluster, &out, &format!("member remove {id}")),
    ))
}

/// Advises on a master's Machine that has failed while the others hold a quorum.
pub(crate) fn replacing_master(cluster: &Cluster<'_>, deletion: &str) -> String {
    format!(
        "Delete this master's Machine only if `{}` shows the other members healthy, and you have \
         an etcd backup. Follow {REPLACEMENT} in the documentation, for one master at a time: \
         remove its member if it has one, save the Machine, then run {deletion}. Without an active \
         ControlPlaneMachineSet, create the new Machine yourself.",
        etcdctl_without(cluster, &down(cluster), "endpoint health")
    )
}

/// The names of the members that are down, which are those of their nodes.
pub(crate) fn members_down(cluster: &Cluster<'_>) -> impl Iterator<Item = String> {
    down(cluster).into_iter().map(|member| member.name)
}
