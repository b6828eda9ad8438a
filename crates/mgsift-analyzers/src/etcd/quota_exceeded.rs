//! A database that has reached its quota, and takes no more writes.

use std::sync::LazyLock;

use mgsift_engine::{
    Analyzer, Area, Cluster, Description, Draft, Layer, Needs, Persistence, Risk, Role, Severity,
    Topic, Verdict, Watch,
};
use mgsift_index::AttachmentKind;

use super::members::{self, etcdctl};
use super::store::{self, Alarm, Database};
use super::{COMPONENT, service};

static REFUSED_WRITE: LazyLock<Watch> = LazyLock::new(|| {
    Watch::new(
        r"(?:mvcc|etcdserver): database space exceeded|message exceeded backend quota|alarm:NOSPACE|ALARM NOSPACE",
    )
});

pub(super) struct QuotaExceeded;

impl Analyzer for QuotaExceeded {
    fn describe(&self) -> Description<'_> {
        Description {
            id: "etcd-quota-exceeded",
            title: "etcd's database has reached its quota",
            area: Area::ETCD,
            severity: Severity::Error,
            role: Role::Cause,
            layer: Some(Layer::Etcd),
            component: Some(COMPONENT),
            explanation: "At its quota, 8 GiB by default, etcd raises the NOSPACE alarm and \
                refuses all but reads and deletions. Leases and statuses are writes \
                too, so every controller stops. The alarm stays until someone \
                disarms it, even after room is made.",
            remedy: "Defragment one member at a time, the leader last, stop what fills the \
                database, and run `etcdctl alarm disarm`.",
            risk: Risk::Disruptive,
            references: vec![
                "etcd-io/etcd api/v3rpc/rpctypes/error.go",
                "etcd-io/etcd server/etcdserver/server.go",
                "openshift/openshift-docs modules/etcd-defrag.adoc",
            ],
        }
    }

    fn needs(&self) -> Needs {
        Needs::watching(&[&REFUSED_WRITE])
    }

    fn analyze(&self, cluster: &Cluster<'_>) -> Verdict {
        members::require(cluster, AttachmentKind::EtcdAlarms, &REFUSED_WRITE)?;
        let alarms = Alarm::NoSpace.raised(cluster);
        let blank = Draft::new(
            "etcd",
            "etcd refuses writes: its database has reached its quota",
        )
        .breaks(service())
        .breaks(Topic::operator("kube-apiserver"));
        let refusals = cluster.sightings(&REFUSED_WRITE);
        let seen = blank.clone().seen(
            &refusals,
            &Persistence::ONCE,
            "etcd has no room for the write",
        );
        let mut draft = match seen {
            Some(seen) if alarms.is_empty() || seen.is_active() => seen,
            None if alarms.is_empty() => return Ok(Vec::new()),
            _ => blank,
        };
        draft = draft.cite_all(alarms.into_iter().take(2).map(|(_, citation)| citation));
        if let Some(database) = Database::largest(cluster).filter(|_| draft.is_active()) {
            draft = database
                .notes(cluster)
                .fold(draft.cite(database.cite()), Draft::note);
        }
        let remedy = format!(
            "{} Last, run `{}`.",
            store::shrinking(cluster),
            etcdctl(cluster, "alarm disarm")
        );
        Ok(vec![draft.severity(Severity::Error).remedy(remedy)])
    }
}
