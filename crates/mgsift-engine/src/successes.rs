//! Which event shows that the failure in an earlier one is over.

use mgsift_index::Event;

use crate::Cluster;

/// The reasons of events that a pod has got past once a container runs.
pub(crate) const BEFORE_START: [&str; 6] = [
    "FailedMount",
    "FailedAttachVolume",
    "FailedCreatePodSandBox",
    "NetworkNotReady",
    "ErrorAddingLogicalPort",
    "ErrorAddingResource",
];

/// Whether the event's object cannot start until it is over.
pub(crate) fn is_before_start(reason: &str) -> bool {
    [
        "FailedScheduling",
        "FailedCreate",
        "ProvisioningFailed",
        "Failed",
    ]
    .contains(&reason)
        || BEFORE_START.contains(&reason)
}

/// Whether a later event about the same object reports that the failed step succeeded.
pub fn follow(cluster: &Cluster<'_>, failure: Event<'_>) -> bool {
    failure.involved().is_some_and(|about| {
        let (index, failed_at) = (cluster.index(), failure.last_time());
        let mut others = index.events_about(&about.kind, about.namespace, about.name);
        others.any(|it| !it.is_warning() && it.last_time() >= failed_at && ends(it, failure))
    })
}

fn ends(success: Event<'_>, failure: Event<'_>) -> bool {
    // This parses both events, so it is asked last.
    let is_elsewhere = || {
        let [succeeded_in, failed_in] =
            [success, failure].map(|it| it.object().at("involvedObject.fieldPath").str());
        !succeeded_in.is_empty() && !failed_in.is_empty() && succeeded_in != failed_in
    };
    let answers = match (failure.reason(), success.reason()) {
        ("FailedScheduling", "Scheduled")
        | ("SyncLoadBalancerFailed", "EnsuredLoadBalancer")
        | ("FailedBinding", "ProvisioningSucceeded")
        | ("NodeNotReady", "NodeReady")
        | ("Failed", "Started") => true,
        ("FailedGetResourceMetric" | "FailedComputeMetricsReplicas", "SuccessfulRescale") => true,
        ("Failed" | "BackOff", "Pulled") => ["pull", "Pull"]
            .iter()
            .any(|it| failure.text().contains(it)),
        (reason, "Started") => BEFORE_START.contains(&reason),
        (failed, succeeded) => {
            let attempt = action(failed, &["Failed", "Failure", "Error"]);
            attempt.is_some()
                && attempt == action(succeeded, &["Successful", "Succeeded", "Success"])
        }
    };
    answers && !is_elsewhere()
}

/// `Create` for `FailedCreate` or `CreateFailed`, given the word `Failed`.
fn action<'a>(reason: &'a str, outcomes: &[&str]) -> Option<&'a str> {
    (outcomes.iter()).find_map(|it| reason.strip_prefix(it).or(reason.strip_suffix(it)))
}
