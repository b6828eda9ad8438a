//! `resource-unhealthy`

mod draft;
mod fault;
mod overseers;
mod runs;

use std::collections::BTreeMap;

use mgsift_cluster::{HealthState, health};
use mgsift_engine::{
    Analyzer, Area, Cluster, Description, Kind, Needs, Object, Risk, Role, Severity, Unchecked,
    Verdict, components, kinds,
};
use rayon::prelude::*;

use fault::Fault;
use overseers::Overseers;
use runs::Runs;

/// The kinds whose health other checks judge, with more to go by than a status.
static DEDICATED: [&Kind; 17] = [
    &kinds::CERTIFICATE_SIGNING_REQUEST,
    &kinds::CLUSTER_OPERATOR,
    &kinds::CLUSTER_SERVICE_VERSION,
    &kinds::CLUSTER_VERSION,
    &kinds::CRON_JOB,
    &kinds::DAEMON_SET,
    &kinds::DEPLOYMENT,
    &kinds::EVENT,
    &kinds::JOB,
    &kinds::MACHINE_CONFIG_POOL,
    &kinds::NAMESPACE,
    &kinds::PERSISTENT_VOLUME_CLAIM,
    &kinds::POD,
    &kinds::POD_NETWORK_CONNECTIVITY_CHECK,
    &kinds::REPLICA_SET,
    &kinds::REPLICATION_CONTROLLER,
    &kinds::STATEFUL_SET,
];

pub(crate) struct ResourceUnhealthy;

impl Analyzer for ResourceUnhealthy {
    fn describe(&self) -> Description<'_> {
        Description {
            id: "resource-unhealthy",
            title: "A resource says that it has failed, or is stuck",
            area: Area::OPERATORS,
            severity: Severity::Error,
            role: Role::SafetyNet,
            layer: None,
            component: None,
            explanation: "The status of a resource that no other check covers, such as an operator's custom resource, shows a failure in its conditions, phase or error fields. It is an error when the whole object has failed. It is a warning when a part or a one-off run has, when it is unready without saying why, or when it has been progressing, unreconciled or held by a finalizer for half an hour. Paused objects and superseded runs are not faults.",
            remedy: "Start from the cited message. Describe the object, and read the lines that name it in its controller's log.",
            risk: Risk::ReadOnly,
            references: Vec::new(),
        }
    }

    fn needs(&self) -> Needs {
        Needs::default()
    }

    fn analyze(&self, cluster: &Cluster<'_>) -> Verdict {
        let index = cluster.index();
        let others = index.kinds().filter(|kind| !DEDICATED.contains(kind));
        let objects: Vec<&Object> = others.flat_map(|kind| index.objects(kind)).collect();
        if objects.is_empty() {
            let reason = "the input holds no resource of a kind that other checks leave out";
            return Err(Unchecked::NotApplicable(reason.into()));
        }
        let judged: Vec<_> = objects
            .into_par_iter()
            .map(|object| (object, health(object)))
            .filter(|(_, health)| health.state != HealthState::Unknown)
            .collect();
        let (overseers, runs) = (Overseers::new(cluster), Runs::new(&judged));
        let faults = judged
            .iter()
            .filter_map(|(object, health)| Fault::of(cluster, &runs, object, health))
            .filter(|fault| !is_going_away(cluster, fault.object) && !overseers.answer_for(fault));
        let mut alike: BTreeMap<_, Vec<Fault<'_>>> = BTreeMap::new();
        for fault in faults {
            alike.entry(fault.likeness()).or_default().push(fault);
        }
        let drafts = alike
            .values()
            .filter_map(|it| draft::of(cluster, &overseers, it));
        Ok(drafts.collect())
    }
}

/// What holds up a namespace's deletion is reported with the namespace.
fn is_going_away(cluster: &Cluster<'_>, object: &Object) -> bool {
    let namespace = cluster.get(&kinds::NAMESPACE, "", object.namespace());
    components::is_transient(object.namespace())
        || namespace.is_some_and(|namespace| namespace.deleted_at().is_some())
}
