//! A database that is close to its quota.

use mgsift_cluster::etcd::NEARLY_FULL;
use mgsift_engine::{
    Analyzer, Area, Cluster, Description, Draft, Layer, Risk, Role, Severity, Verdict,
};

use super::store::{self, Alarm, Database};
use super::{COMPONENT, members};

pub(super) struct DatabaseNearlyFull;

impl Analyzer for DatabaseNearlyFull {
    fn describe(&self) -> Description<'_> {
        Description {
            id: "etcd-database-nearly-full",
            title: "etcd's database is close to its quota",
            area: Area::ETCD,
            severity: Severity::Warning,
            role: Role::Cause,
            layer: Some(Layer::Etcd),
            component: Some(COMPONENT),
            explanation: "A member's database file is at 80% of its quota or more. Free pages \
                count until the member is defragmented. At the quota, etcd refuses \
                all writes.",
            remedy: "Defragment one member at a time, the leader last, and stop what fills the database.",
            risk: Risk::Disruptive,
            references: vec![
                "openshift/runbooks alerts/cluster-etcd-operator/etcdDatabaseQuotaLowSpace.md",
                "openshift/openshift-docs modules/etcd-defrag.adoc",
            ],
        }
    }
    fn analyze(&self, cluster: &Cluster<'_>) -> Verdict {
        let database = Database::largest(cluster).ok_or_else(members::not_collected)?;
        // Once the alarm is raised, etcd-quota-exceeded reports it.
        if database.fullness() < NEARLY_FULL || !Alarm::NoSpace.raised(cluster).is_empty() {
            return Ok(Vec::new());
        }
        let title = format!(
            "etcd's database is at {:.0}% of its quota",
            database.fullness() * 100.0
        );
        let draft = Draft::new("etcd", title)
            .cite(database.cite())
            .remedy(store::shrinking(cluster));
        Ok(vec![database.notes(cluster).fold(draft, Draft::note)])
    }
}
