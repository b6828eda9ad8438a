//! What only audit logs show.

mod denials;
mod evictions;
mod fight;
mod flood;
mod pod_security;
mod removed_apis;
mod slow_webhooks;

use jiff::SignedDuration;
use mgsift_audit::{COLLECTION_COMMAND, Request, Sign, Tally};
use mgsift_engine::wording::{brief_duration, phrase};
use mgsift_engine::{Analyzer, Cluster, Draft, Missing, Object, Unchecked, kinds};

pub(crate) const ANALYZERS: &[&dyn Analyzer] = &[
    &denials::DeniedAfterRbacChange,
    &evictions::EvictionsRefused,
    &fight::ControllersFight,
    &flood::ClientFloodsApi,
    &pod_security::PodSecurityViolations,
    &removed_apis::RemovedApiInUse,
    &slow_webhooks::WebhookSlow,
];

/// Requests that stopped this long before the end of the logs belong to the past.
const SILENCE: SignedDuration = SignedDuration::from_mins(5);
/// Logs that ended this long before the collection say nothing of its time.
const STALE: SignedDuration = SignedDuration::from_hours(1);
const LONGEST_NAME: usize = 200;

fn tallies<'a>(cluster: &Cluster<'a>, sign: Sign) -> Result<&'a [Tally], Unchecked> {
    match cluster.index().has_api_audit_logs() {
        true => Ok(cluster.index().audit().tallies(sign)),
        false => Err(Unchecked::NotCollected(Missing {
            what: "audit logs".into(),
            command: COLLECTION_COMMAND.into(),
        })),
    }
}

fn length(tally: &Tally) -> SignedDuration {
    tally.last.time.duration_since(tally.first.time)
}

fn lasts(tally: &Tally, least_count: u64, least_minutes: i64) -> bool {
    tally.count >= least_count && length(tally) >= SignedDuration::from_mins(least_minutes)
}

/// Such as `132 times in 11m`.
fn how_often(tally: &Tally) -> String {
    format!("{} times in {}", tally.count, brief_duration(length(tally)))
}

fn goes_on(cluster: &Cluster<'_>, tally: &Tally) -> bool {
    // A bundle keeps only the lines that were cited, so its logs end early.
    let logged = cluster
        .summary()
        .audited
        .filter(|_| !cluster.index().is_excerpt());
    let ends = logged.map(|(_, end)| end).into_iter().chain(cluster.now());
    let is_silent = ends
        .min()
        .is_some_and(|end| end.duration_since(tally.last.time) > SILENCE);
    !is_silent && cluster.is_recent(Some(tally.last.time), STALE)
}

/// Gives a draft the times of its requests.
fn dated(cluster: &Cluster<'_>, draft: Draft, tally: &Tally) -> Draft {
    let draft = draft.since(Some(tally.first.time));
    match goes_on(cluster, tally) {
        true => draft,
        false => draft.recovered(Some(tally.last.time)),
    }
}

/// Who made a request, for a sentence.
fn user(request: &Request<'_>) -> String {
    phrase(&request.user.text(), LONGEST_NAME)
}

/// The pods that run as the service account of a request.
fn pods_behind<'a>(cluster: &Cluster<'a>, request: &Request<'_>) -> Vec<&'a Object> {
    let Some((namespace, account)) = request.service_account() else {
        return Vec::new();
    };
    let pods = cluster.objects_in(&kinds::POD, namespace);
    let mut pods: Vec<_> = pods
        .filter(|it| it.at("spec.serviceAccountName").str() == account)
        .collect();
    // Many workloads may share an account, and a token names its pod.
    if let Some(known) = pods.iter().find(|pod| pod.name() == request.pod.raw()) {
        let workload = |pod: &Object| cluster.model().workload_of(&pod.into());
        let own = workload(known);
        pods.retain(|pod| workload(pod) == own);
    }
    pods
}
