//! etcd without a leader, or too slow to commit anything.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use jiff::SignedDuration;
use mgsift_engine::{
    Analyzer, Area, Citation, Cluster, Description, Draft, Layer, Needs, Persistence, Risk, Role,
    Severity, Sighting, Topic, Verdict, Watch,
};
use mgsift_index::AttachmentKind;

use super::members::{self, Member, Probes, ROLL_CALL, RollCall};
use super::{COMPONENT, NAMESPACE, service};

static FAILED_REQUEST: LazyLock<Watch> = LazyLock::new(|| {
    Watch::new(
        r"etcdserver: (?:(?P<leaderless>no leader)|request timed out)|etcd member \S+ has no leader",
    )
});

/// An election takes seconds, and fails every request that is under way.
const SUSTAINED: Persistence<'_> = Persistence {
    count: 5,
    ..Persistence::USUAL
};

pub(super) struct QuorumLost;

impl Analyzer for QuorumLost {
    fn describe(&self) -> Description<'_> {
        Description {
            id: "etcd-quorum-lost",
            title: "etcd has lost its quorum, or commits nothing in time",
            area: Area::ETCD,
            severity: Severity::Error,
            role: Role::Symptom,
            layer: Some(Layer::Etcd),
            component: Some(COMPONENT),
            explanation: "etcd serves nothing without a majority of its members and a leader. \
                The API then fails, and every controller loses its lease. Requests \
                time out in the same way when the members' disks stall. A few \
                seconds of these errors follow any election.",
            remedy: "Restore from a backup only if a majority is lost for good and the API no longer \
                answers. First, on each master, read `crictl ps -a --name etcd` and that container's \
                log, and bring a majority of the members back. If they all run, \
                check their disks and port 2380 between them. Remove no member and delete no Machine meanwhile.",
            risk: Risk::Destructive,
            references: vec![
                "etcd-io/etcd api/v3rpc/rpctypes/error.go",
                "openshift/runbooks alerts/cluster-etcd-operator/etcdNoLeader.md",
                "openshift/runbooks alerts/cluster-etcd-operator/etcdInsufficientMembers.md",
            ],
        }
    }

    fn needs(&self) -> Needs {
        Needs::watching(&[&FAILED_REQUEST, &ROLL_CALL])
    }

    fn analyze(&self, cluster: &Cluster<'_>) -> Verdict {
        members::require(cluster, AttachmentKind::EtcdHealth, &FAILED_REQUEST)?;
        let probes = Probes::read(cluster);
        let drafts = [
            missing_majority(cluster, &probes),
            failed_requests(cluster, &probes),
        ];
        Ok(drafts.into_iter().flatten().collect())
    }
}

fn outage(title: impl Into<String>) -> Draft {
    Draft::new("etcd", title).breaks(service())
}

/// From the members' own answers, and from the operator.
fn missing_majority(cluster: &Cluster<'_>, probes: &Probes) -> Option<Draft> {
    if probes.prove_quorum() {
        return None;
    }
    let mut calls = RollCall::all(cluster);
    calls.retain(RollCall::lacks_quorum);
    let statuses: Vec<_> = mgsift_cluster::etcd::statuses(cluster.index()).collect();
    let led = statuses
        .iter()
        .any(|status| status.get("leader").as_u64().is_some_and(|id| id > 0));
    let leaderless = statuses.iter().filter(|_| !led).map(|status| {
        let errors = status.get("errors");
        Citation::field(
            if errors.exists() { errors } else { *status },
            "the member knows no leader",
        )
    });
    // With a leader, the checks failed for another reason, such as an alarm.
    let probed = probes.failed.iter().filter(|_| !led);
    let citations: Vec<Citation> = calls
        .iter()
        .map(|call| call.sighting.cite("no majority is left"))
        .chain(leaderless)
        .chain(probed.clone().map(|(_, citation)| citation.clone()))
        .collect();
    if citations.is_empty() {
        return None;
    }
    let absent: BTreeSet<&Member> = calls
        .iter()
        .flat_map(|call| &call.absent)
        .chain(probed.map(|(member, _)| member))
        .collect();
    let title = match absent.is_empty() {
        true => "etcd has no leader".into(),
        false => format!(
            "etcd has lost its quorum: no answer from {}",
            members::naming(absent.iter().copied())
        ),
    };
    let draft = outage(title)
        .breaks(Topic::operator("kube-apiserver"))
        .since(
            calls
                .iter()
                .filter_map(|call| call.sighting.first_time())
                .min(),
        );
    let draft = draft.cite_all(citations);
    Some(
        absent
            .into_iter()
            .fold(draft, |draft, member| member.suspected_by(draft)),
    )
}

/// From the errors that etcd's clients get.
fn failed_requests(cluster: &Cluster<'_>, probes: &Probes) -> Option<Draft> {
    let mut sightings = cluster.sightings(&FAILED_REQUEST);
    // A member that is cut off says this of itself while the others serve.
    sightings.retain(|sighting| !(probes.prove_quorum() && sighting.namespace() == NAMESPACE));
    let (current, mut past): (Vec<_>, Vec<_>) = sightings
        .into_iter()
        .partition(|sighting| sighting.standing(&SUSTAINED).is_active());
    past.retain(lasted);
    let sightings = if current.is_empty() { past } else { current };
    let leaderless = sightings
        .iter()
        .any(|sighting| sighting.matched().ends_with("no leader"));
    let title = match leaderless {
        true => "Requests fail because etcd has no leader",
        false => "Requests to etcd time out",
    };
    let draft = outage(title).seen(&sightings, &SUSTAINED, "etcd fails the request")?;
    Some(match (draft.is_active(), probes.prove_quorum()) {
        (true, true) => slow(draft)
            .note("etcd had a quorum when the gather probed it, so the fault comes and goes."),
        (true, false) if leaderless => draft
            .severity(Severity::Error)
            .breaks(Topic::operator("kube-apiserver")),
        _ => slow(draft),
    })
}

/// Nothing shows that a majority is lost, so a restore would only lose data.
fn slow(draft: Draft) -> Draft {
    draft.risk(Risk::ReadOnly).remedy(
        "See that the members run with `oc -n openshift-etcd get pods -l app=etcd -o wide`, or with \
         `crictl ps -a --name etcd` on each master. Then check their disks' latency, their CPU, and \
         port 2380 between them. Timeouts alone are no reason to restore etcd or remove a member.",
    )
}

fn lasted(sighting: &Sighting<'_>) -> bool {
    let bursts = sighting.times().bursts(SignedDuration::from_mins(1));
    bursts.iter().any(|burst| SUSTAINED.is_sustained(burst))
}
