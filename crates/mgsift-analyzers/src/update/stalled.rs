//! `update-stalled`

use jiff::{SignedDuration, Timestamp};
use mgsift_cluster::pools;
use mgsift_diagnosis::Update;
use mgsift_engine::progress::{OPERATOR_PATIENCE, last_finish};
use mgsift_engine::wording::{brief_duration, listed, shell_word};
use mgsift_engine::{
    Analyzer, Area, Citation, Cluster, Description, Direction, Draft, Facility, Layer, Object,
    Risk, Role, Severity, Verdict, kinds,
};

use super::{failing, holders};

/// A drain is retried for an hour before the pool says anything.
const NODE_PATIENCE: SignedDuration = SignedDuration::from_mins(75);
/// With no operator to show progress, only the length of the whole update tells.
const UPDATE_PATIENCE: SignedDuration = SignedDuration::from_hours(6);

pub(super) struct UpdateStalled;

impl Analyzer for UpdateStalled {
    fn describe(&self) -> Description<'_> {
        Description {
            id: "update-stalled",
            title: "An update has stopped making progress",
            area: Area::UPDATE,
            severity: Severity::Error,
            role: Role::SafetyNet,
            layer: Some(Layer::ClusterVersion),
            component: Some("Cluster Version Operator"),
            explanation: "No operator has finished for 45 minutes, or no node of an updating pool has rebooted for 75, although nothing reports a failure. The finding names the operators at the lowest run level that has not reached the target; those above it only wait. A long update that keeps advancing is normal.",
            remedy: "Find what the named operator or pool is waiting for.",
            risk: Risk::ReadOnly,
            references: vec![
                "openshift/cluster-version-operator pkg/cvo/status.go",
                "openshift/machine-config-operator pkg/daemon/drain.go",
            ],
        }
    }

    fn analyze(&self, cluster: &Cluster<'_>) -> Verdict {
        cluster
            .require(&kinds::CLUSTER_VERSION)
            .or_else(|missing| {
                cluster
                    .require(&kinds::MACHINE_CONFIG_POOL)
                    .or(Err(missing))
            })?;
        let pools = cluster
            .objects(&kinds::MACHINE_CONFIG_POOL)
            .filter_map(|pool| stalled_pool(cluster, pool));
        Ok(stalled_version(cluster).into_iter().chain(pools).collect())
    }
}

/// A large cluster may really take this long, so it is only a warning.
fn long_update(cluster: &Cluster<'_>, version: &Object, update: &Update) -> Option<Draft> {
    let age = cluster.age(update.started_at)?;
    let title = format!(
        "The update to {} has run for {}",
        update.target,
        brief_duration(age)
    );
    let draft = Draft::new(version, title)
        .cite(Citation::field(version.at("status.history.0.state"), "it has not completed"))
        .remedy("Find the operators that are not at the new version in `oc get clusteroperators`, and analyze that too.");
    (age >= UPDATE_PATIENCE).then(|| draft.severity(Severity::Warning).last_resort())
}

fn stalled_version(cluster: &Cluster<'_>) -> Option<Draft> {
    let update = cluster.update().filter(|update| {
        update.direction != Direction::Install && failing::failing(cluster).is_none()
    })?;
    let version = cluster.cluster_version()?;
    if cluster.objects(&kinds::CLUSTER_OPERATOR).next().is_none() {
        return long_update(cluster, version, update);
    }
    let holders = holders::of_update(cluster, &update.target);
    let at_the_nodes = holders
        .iter()
        .any(|operator| operator.name() == "machine-config");
    let (patience, reboot) = if at_the_nodes {
        (NODE_PATIENCE, last_reboot(cluster))
    } else {
        (OPERATOR_PATIENCE, None)
    };
    let since = update
        .started_at
        .max(last_finish(cluster, &update.target))
        .max(reboot);
    let idle = cluster.age(since).filter(|idle| *idle > patience)?;

    let names = listed(holders.iter().map(|operator| operator.name()), 4);
    let (waiting, remedy) = match holders.first() {
        Some(first) => (format!(", waiting on {names}"), format!("Find what the operator is waiting for: `oc describe clusteroperator {}`", shell_word(first.name()))),
        None => (String::new(), "Every operator is done, so read `oc -n openshift-cluster-version logs deployment/cluster-version-operator`".into()),
    };
    let progress = holders::progress(version);
    let mut draft = Draft::new(
        version,
        format!(
            "The update to {} has not advanced for {}{waiting}",
            update.target,
            brief_duration(idle)
        ),
    )
    .cite(Citation::field(progress, "where the update stands"))
    .since(since)
    .breaks(version)
    .remedy(remedy);
    if at_the_nodes {
        draft = draft.suspects_all(cluster.objects(&kinds::MACHINE_CONFIG_POOL));
    }
    Some(holders::blame(draft, &holders, &update.target))
}

fn stalled_pool(cluster: &Cluster<'_>, pool: &Object) -> Option<Draft> {
    let updating = pool.true_condition("Updating")?;
    let reported_otherwise = pools::is_paused(pool) || pool.true_condition("Degraded").is_some();
    let known = cluster.has_any(&kinds::NODE);
    let since = updating.since().max(last_reboot(cluster));
    let idle = cluster
        .age(since)
        .filter(|idle| known && !reported_otherwise && *idle > NODE_PATIENCE)?;
    let (updated, total) = (
        pool.at("status.updatedMachineCount"),
        pool.at("status.machineCount"),
    );
    let title = format!(
        "{pool} has not advanced for {}, with {} of {} nodes updated",
        brief_duration(idle),
        updated.str(),
        total.str()
    );
    let draft = Draft::new(pool, title)
        .cite(Citation::field(updated, "nodes updated so far"))
        .severity(if cluster.update().is_some() { Severity::Error } else { Severity::Warning })
        .layer(Layer::Services)
        .component("Machine Config Operator")
        .since(since)
        .breaks(pool)
        .suspects(Facility::AllNodes)
        .remedy("Look for a cordoned or unready node in `oc get nodes`, and for a blocked drain in `oc -n openshift-machine-config-operator logs deployment/machine-config-controller`");
    Some(draft)
}

/// A node that comes back from a reboot turns ready anew.
fn last_reboot(cluster: &Cluster<'_>) -> Option<Timestamp> {
    cluster
        .objects(&kinds::NODE)
        .filter_map(|node| node.true_condition("Ready")?.since())
        .max()
}
