//! A member whose log or database is damaged.

use std::sync::LazyLock;

use mgsift_engine::{
    Analyzer, Area, Cluster, Description, Draft, Layer, Needs, Persistence, Risk, Role, Severity,
    Topic, Verdict, Watch, group_by,
};
use mgsift_index::AttachmentKind;

use super::members::{self, Member};
use super::store::Alarm;
use super::{COMPONENT, NAMESPACE, recovery, service};

/// A torn last record gives `[wal] max entry size limit exceeded`, which etcd also logs once it has
/// repaired it. So the verdict on the log is matched, and not that error.
static DAMAGE: LazyLock<Watch> = LazyLock::new(|| {
    Watch::new(concat!(
        r"wal(?:pb)?: crc mismatch|snap: crc mismatch|wal: max entry size limit exceeded",
        r"|failed to read WAL, cannot be repaired|failed to repair WAL|wal error \(.*\) (?:and )?cannot be repaired",
        r"|invalid freelist page|open database.*(?:invalid database|checksum error)",
        r"|failed to recover v3 backend from snapshot|recovering backend from snapshot error",
        r"|failed to find database snapshot file|freepages: failed to get all reachable pages",
        r"|Was the raft log corrupted, truncated, or lost|tocommit\(\d+\) is out of range|found data inconsistency with peers",
    ))
    .in_namespaces(&[NAMESPACE])
});
/// What clients are told while the CORRUPT alarm is raised.
static REFUSAL: LazyLock<Watch> = LazyLock::new(|| Watch::new(r"etcdserver: corrupt cluster"));

pub(super) struct DataCorrupt;

impl Analyzer for DataCorrupt {
    fn describe(&self) -> Description<'_> {
        Description {
            id: "etcd-data-corrupt",
            title: "An etcd member's data is corrupt",
            area: Area::ETCD,
            severity: Severity::Error,
            role: Role::Cause,
            layer: Some(Layer::Etcd),
            component: Some(COMPONENT),
            explanation: "A power cut, a full disk or a disk that loses writes has damaged a \
                member's write-ahead log or database, and the member crashes at each \
                start. If the members' data differ instead, etcd raises the CORRUPT \
                alarm and refuses all requests.",
            remedy: "Replace the member only if the others are healthy and you have an etcd backup. \
                If no majority is sound, follow the documentation's disaster recovery.",
            risk: Risk::Destructive,
            references: vec![
                "etcd-io/etcd server/storage/wal/walpb/record.go",
                "etcd-io/etcd server/etcdserver/bootstrap.go",
                "etcd-io/etcd api/v3rpc/rpctypes/error.go",
                "etcd-io/etcd server/storage/backend/backend.go",
                "etcd-io/bbolt internal/freelist/shared.go",
                "openshift/openshift-docs modules/restore-replace-crashlooping-etcd-member.adoc",
            ],
        }
    }

    fn needs(&self) -> Needs {
        Needs::watching(&[&DAMAGE, &REFUSAL])
    }

    fn analyze(&self, cluster: &Cluster<'_>) -> Verdict {
        members::require(cluster, AttachmentKind::EtcdAlarms, &REFUSAL)?;
        let damaged: Vec<(Option<Member>, Draft)> =
            group_by(cluster.sightings(&DAMAGE), Member::speaking)
                .into_iter()
                .filter_map(|(member, sightings)| {
                    let draft = corrupt(member.as_ref()).seen(
                        &sightings,
                        &Persistence::ONCE,
                        "etcd cannot use its data",
                    )?;
                    Some((member, draft))
                })
                .collect();
        let alarms = Alarm::Corrupt.raised(cluster);
        let alarmed = || alarms.iter().filter_map(|(member, _)| member.clone());
        let active = damaged.iter().filter(|(_, draft)| draft.is_active());
        let unfit = active
            .filter_map(|(member, _)| member.clone())
            .chain(alarmed())
            .collect();
        let advise = |(member, draft): (Option<Member>, Draft)| {
            recovery::advise(cluster, draft, member.as_ref(), &unfit)
        };
        let mut drafts: Vec<Draft> = damaged.into_iter().map(advise).collect();
        let culprit = alarmed().next();
        let refusing = corrupt(culprit.as_ref())
            .breaks(Topic::operator("kube-apiserver"))
            .note("The CORRUPT alarm stays until it is disarmed, after the repair.");
        let refusing = advise((culprit, refusing));
        drafts.extend(
            alarms
                .into_iter()
                .map(|(_, citation)| refusing.clone().cite(citation)),
        );
        let refusals = cluster.sightings(&REFUSAL);
        drafts.extend(refusing.seen(&refusals, &Persistence::ONCE, "etcd refuses the request"));
        Ok(drafts)
    }
}

fn corrupt(member: Option<&Member>) -> Draft {
    let subject = members::naming(member);
    Draft::new(&subject, format!("The data of {subject} is corrupt"))
        .breaks(service())
        .breaks_all(member.map(Member::pod))
}
