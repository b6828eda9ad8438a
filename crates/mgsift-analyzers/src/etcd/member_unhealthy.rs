//! A member that is down while the others still form a quorum.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use jiff::SignedDuration;
use mgsift_engine::wording::{phrase, shell_word};
use mgsift_engine::{
    Analyzer, Area, Channel, Cluster, Description, Draft, Layer, Needs, Persistence, Risk, Role,
    Severity, Sighting, Verdict, Watch, kinds, pods,
};
use mgsift_index::{AttachmentKind, Presence};

use super::members::{self, BOOTSTRAP, Member, Probes, ROLL_CALL, RollCall, etcdctl};
use super::{COMPONENT, recovery, service};

/// Longer than a member takes to restart on a new revision.
const RESTART: SignedDuration = SignedDuration::from_mins(5);

/// The words of `etcdctl endpoint health` and `endpoint status`.
static PASTED_PROBE: LazyLock<Watch> = LazyLock::new(|| {
    Watch::new(r"https?://(?<unhealthy>\S+:2379) is unhealthy: .*|Failed to get the status of endpoint https?://(?<silent>\S+:2379).*")
        .on(&[Channel::Pastes])
});
static PASTED_HEALTH: LazyLock<Watch> =
    LazyLock::new(|| Watch::new("etcd cluster up").on(&[Channel::Pastes]));

pub(super) struct MemberUnhealthy;

impl Analyzer for MemberUnhealthy {
    fn describe(&self) -> Description<'_> {
        Description {
            id: "etcd-member-unhealthy",
            title: "An etcd member is unhealthy",
            area: Area::ETCD,
            severity: Severity::Error,
            role: Role::Symptom,
            layer: Some(Layer::Etcd),
            component: Some(COMPONENT),
            explanation: "The etcd operator or the gather's own health check finds a member \
                down. With three members, the next failure stops the cluster, so new \
                revisions and the drains of masters wait. Each reboot of a master \
                and each revision takes one member down for a few minutes.",
            remedy: "Check the member's node first, then its etcd container. Reboot no other \
                master until it is back.",
            risk: Risk::ReadOnly,
            references: vec![
                "openshift/cluster-etcd-operator pkg/etcdcli/health.go",
                "openshift/runbooks alerts/cluster-etcd-operator/etcdMembersDown.md",
                "etcd-io/etcd etcdctl/ctlv3/command/ep_command.go",
            ],
        }
    }

    fn needs(&self) -> Needs {
        Needs::watching(&[&ROLL_CALL, &PASTED_PROBE, &PASTED_HEALTH])
    }

    fn analyze(&self, cluster: &Cluster<'_>) -> Verdict {
        members::require(cluster, AttachmentKind::EtcdHealth, &ROLL_CALL)?;
        let probes = Probes::read(cluster);
        let mut calls = RollCall::all(cluster);
        // Without a quorum every member fails, which is etcd-quorum-lost's to report.
        calls.retain(|call| probes.prove_quorum() || !call.lacks_quorum());
        let probed = probes.failed.keys().filter(|_| probes.prove_quorum());
        let absent: BTreeSet<&Member> = calls
            .iter()
            .flat_map(|call| &call.absent)
            .chain(probed)
            .collect();
        let drafts = absent.into_iter().filter(|member| member.name != BOOTSTRAP);
        Ok(drafts
            .filter_map(|member| unhealthy(cluster, member, &calls, &probes))
            .chain(
                cluster
                    .sightings(&PASTED_PROBE)
                    .into_iter()
                    .filter_map(pasted),
            )
            .collect())
    }
}

/// bootkube probes like this until the first members are up.
fn pasted(probe: Sighting<'_>) -> Option<Draft> {
    let address = probe.capture("unhealthy").max(probe.capture("silent"));
    let subject = format!("The etcd member at {}", phrase(address, 253));
    let persistence = Persistence {
        recovered_by: Some(&PASTED_HEALTH),
        ..Persistence::ONCE
    };
    Draft::new(&subject, format!("{subject} is unhealthy"))
        .breaks(service())
        .seen(&[probe], &persistence, "it fails etcdctl's probe")
}

fn unhealthy(
    cluster: &Cluster<'_>,
    member: &Member,
    calls: &[RollCall<'_>],
    probes: &Probes,
) -> Option<Draft> {
    let naming = calls.iter().filter(|call| call.absent.contains(member));
    let reports: Vec<Sighting<'_>> = naming.map(|call| call.sighting).collect();
    let subject = members::naming([member]);
    let mut draft = Draft::new(&subject, format!("{subject} is unhealthy")).breaks(service());
    if reports.is_empty() {
        let pod = cluster
            .find(&member.pod())
            .filter(|pod| pods::is_unready(pod));
        let since = pod.and_then(pods::unready_since);
        let progressing = cluster
            .find(&service())
            .and_then(|operator| operator.condition("Progressing"));
        let restarting =
            since.is_none() && progressing.is_some_and(|progressing| progressing.is_true());
        draft = draft.since(since).severity(if restarting {
            Severity::Info
        } else {
            Severity::Warning
        });
    } else {
        draft = draft.seen(
            &reports,
            &Persistence::ONCE,
            "the etcd operator cannot reach the member",
        )?;
    }
    let draft = member
        .suspected_by(draft)
        .cite_all(probes.failed.get(member).cloned())
        .breaks_all(member.endpoints(cluster));
    Some(advise(cluster, draft.grace(RESTART), member))
}

fn advise(cluster: &Cluster<'_>, draft: Draft, member: &Member) -> Draft {
    match cluster.index().presence(&kinds::NODE, "", &member.name) {
        Presence::Absent(_) => draft.risk(Risk::Destructive).remedy(format!(
            "Remove the member only if its machine is gone for good, the others are healthy and \
             you have an etcd backup. The cluster has no node of that name. Find its ID with `{}`, \
             and give that one to `etcdctl member remove <id>`. Then follow {} in the documentation \
             to add another.",
            etcdctl(cluster, "member list -w table"),
            recovery::REPLACEMENT
        )),
        _ => draft.remedy(format!(
            "Check its node with `oc describe node {}`, then the member with `{}`. Reboot no other \
             master until it is back. If either is lost for good, read {} in the documentation.",
            shell_word(&member.name),
            member.log_command(),
            recovery::REPLACEMENT
        )),
    }
}
