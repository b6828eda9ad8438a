//! The health of the kinds whose status means more, or less, than the conventions suggest.

use mgsift_index::{Object, Reading, time_of};

use super::replicas::{self, Replicas};
use super::sign::{Meaning, Sign};
use super::{conventions, lifecycle, pod};

/// `None` if its status says nothing of health.
pub(super) fn signs(object: &Object) -> Option<Vec<Sign<'_>>> {
    let kind = object.kind();
    match (kind.group(), kind.name()) {
        ("", "Pod") => pod::signs(object),
        ("apps", "Deployment" | "StatefulSet" | "DaemonSet" | "ReplicaSet")
        | ("", "ReplicationController")
        | ("apps.openshift.io", "DeploymentConfig") => workload(object),
        ("batch", "Job") => job(object),
        ("batch", "CronJob") => Some(cron_job(object)),
        ("", "Node") => node(object),
        ("", "PersistentVolume") => volume(object),
        ("", "Namespace")
        | ("apiextensions.k8s.io", "CustomResourceDefinition")
        | ("apiregistration.k8s.io", "APIService")
        | ("config.openshift.io", "ClusterVersion") => by_polarity(object),
        ("config.openshift.io", "ClusterOperator") => operator(object),
        ("machineconfiguration.openshift.io", "MachineConfigPool") => {
            let mut signs = by_polarity(object)?;
            signs.extend(lifecycle::pause(object));
            Some(signs)
        }
        ("machine.openshift.io", "Machine") => machine(object),
        ("operators.coreos.com", "Subscription") => subscription(object),
        ("policy", "PodDisruptionBudget") => budget(object),
        ("autoscaling", "HorizontalPodAutoscaler") => autoscaler(object),
        // Its status is statistics, and large.
        ("apiserver.openshift.io", "APIRequestCount") => None,
        _ => conventions::signs(object),
    }
}

/// For kinds whose conditions mean just what their types say.
fn by_polarity(object: &Object) -> Option<Vec<Sign<'_>>> {
    let signs = object.conditions().filter_map(|condition| {
        let meaning = match condition.reading() {
            Reading::Bad => Meaning::Failure,
            Reading::Changing => Meaning::Progress,
            _ => return None,
        };
        Some(Sign::of_condition(meaning, condition))
    });
    let speaks = object.conditions().next().is_some() || object.at("status.phase").exists();
    speaks.then(|| signs.collect())
}

/// An operator's further conditions tell of optional features, which fail on a healthy cluster.
fn operator(operator: &Object) -> Option<Vec<Sign<'_>>> {
    let mut signs = by_polarity(operator)?;
    signs.retain(|sign| {
        ["Available", "Degraded", "Failing", "Progressing"].contains(&sign.node.str())
    });
    Some(signs)
}

fn workload(workload: &Object) -> Option<Vec<Sign<'_>>> {
    if let Some(sign) = replicas::scaled_to_zero(workload) {
        return Some(vec![sign]);
    }
    if workload.at("status").is_empty() {
        return None;
    }
    let progressing = workload.condition("Progressing");
    let is_rolling =
        progressing.is_some_and(|it| it.is_true() && !it.reason().ends_with("Available"));
    let unavailable = workload.condition("Available").filter(|it| it.is_false());
    let bad = workload
        .conditions()
        .filter(|it| it.reading() == Reading::Bad);
    let mut signs: Vec<Sign<'_>> = bad
        .filter(|it| it.name() != "Available")
        .map(|it| Sign::of_condition(Meaning::Failure, it))
        .collect();
    let replicas = Replicas::of_workload(workload);
    let is_down = unavailable.is_some() || replicas.as_ref().is_some_and(|it| it.ready == 0);
    let meaning = match is_down && !is_rolling {
        true => Meaning::Unready,
        false => Meaning::Progress,
    };
    let shortfall = replicas.as_ref().and_then(|it| it.shortfall(meaning));
    match shortfall {
        Some(sign) => signs.push(sign.since(unavailable.and_then(|it| it.since()))),
        None => signs.extend(unavailable.map(|it| Sign::of_condition(meaning, it))),
    }
    if let Some(rolling) = progressing.filter(|_| is_rolling && signs.is_empty()) {
        signs.push(Sign::of_condition(Meaning::Progress, rolling));
    }
    // A pause holds back only the next roll-out.
    signs.extend(lifecycle::pause(workload));
    signs.extend(lifecycle::stale_status(workload));
    (replicas.is_some() || progressing.is_some() || !signs.is_empty()).then_some(signs)
}

fn job(job: &Object) -> Option<Vec<Sign<'_>>> {
    let holding = |names: [&str; 2]| {
        job.conditions()
            .find(|it| it.is_true() && names.contains(&it.name()))
    };
    if let Some(failed) = holding(["Failed", "FailureTarget"]) {
        return Some(vec![Sign::of_condition(Meaning::Failure, failed)]);
    }
    let count = |path| job.at(path).as_u64().unwrap_or(0);
    let is_done = count("status.succeeded") >= count("spec.completions").max(1);
    if is_done || holding(["Complete", "SuccessCriteriaMet"]).is_some() {
        return Some(Vec::new());
    }
    let running = match count("status.failed") {
        0 => Sign::new(
            Meaning::Progress,
            job.at("status.active"),
            "has not finished",
        ),
        failed => {
            let statement = format!("has not finished, and {failed} of its pods failed");
            Sign::new(Meaning::Progress, job.at("status.failed"), statement)
        }
    };
    let started = time_of(job.at("status.startTime"));
    let running = job.has_status().then(|| running.since(started));
    Some(vec![lifecycle::pause(job).or(running)?])
}

fn cron_job(cron_job: &Object) -> Vec<Sign<'_>> {
    let scheduled = cron_job.at("status.lastScheduleTime");
    // Before Kubernetes 1.21 no success was recorded, so its absence shows nothing.
    let succeeded = time_of(cron_job.at("status.lastSuccessfulTime"));
    let has_failed = succeeded.is_some()
        && succeeded < time_of(scheduled)
        && cron_job.shows("status.active")
        && cron_job.at("status.active").is_empty();
    let failed = has_failed.then(|| {
        let statement = "did not succeed in its last run";
        Sign::new(Meaning::PartialFailure, scheduled, statement).since(time_of(scheduled))
    });
    lifecycle::pause(cron_job).or(failed).into_iter().collect()
}

fn node(node: &Object) -> Option<Vec<Sign<'_>>> {
    let mut signs = by_polarity(node)?;
    signs.sort_by_key(|sign| sign.node.str() != "Ready");
    let cordon = node.at("spec.unschedulable");
    if cordon.as_bool() == Some(true) {
        signs.push(Sign::new(Meaning::Pause, cordon, "is cordoned"));
    }
    Some(signs)
}

fn volume(volume: &Object) -> Option<Vec<Sign<'_>>> {
    let phase = volume.at("status.phase");
    match phase.str() {
        "Released" => Some(vec![Sign::new(Meaning::Pause, phase, "is Released")]),
        _ => conventions::signs(volume),
    }
}

fn machine(machine: &Object) -> Option<Vec<Sign<'_>>> {
    let phase = machine.at("status.phase");
    match phase.str() {
        // Its provider's conditions keep the errors of earlier attempts.
        "Running" => Some(Vec::new()),
        "Provisioned" => {
            let sign = Sign::new(Meaning::Progress, phase, "is Provisioned, but has no node");
            Some(vec![sign.since(machine.created_at())])
        }
        _ => conventions::signs(machine),
    }
}

fn subscription(subscription: &Object) -> Option<Vec<Sign<'_>>> {
    let mut signs = conventions::signs(subscription)?;
    // A plan that has been carried out may be deleted.
    if subscription.at("status.state").str() == "AtLatestKnown" {
        signs.retain(|sign| sign.node.str() != "InstallPlanMissing");
    }
    Some(signs)
}

/// A budget that allows no disruption is doing its job.
fn budget(budget: &Object) -> Option<Vec<Sign<'_>>> {
    if let Some(failed) = budget.conditions().find(|it| it.reason() == "SyncFailed") {
        return Some(vec![Sign::of_condition(Meaning::Failure, failed)]);
    }
    let shortfall = Replicas::stated(budget)?.shortfall(Meaning::Unready);
    let guards_pods = budget.at("status.expectedPods").as_u64() != Some(0);
    Some(shortfall.filter(|_| guards_pods).into_iter().collect())
}

/// Its target keeps running when it cannot be scaled.
fn autoscaler(autoscaler: &Object) -> Option<Vec<Sign<'_>>> {
    let mut signs = by_polarity(autoscaler)?;
    for sign in &mut signs {
        sign.meaning = match sign.reason {
            "ScalingDisabled" => Meaning::Pause,
            reason if reason.starts_with("Backoff") => Meaning::Progress,
            _ => Meaning::PartialFailure,
        };
    }
    Some(signs)
}
