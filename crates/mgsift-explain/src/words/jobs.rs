//! `job-failing`

use std::collections::BTreeMap;

use jiff::{SignedDuration, Timestamp};
use mgsift_cluster::ObjectId;
use mgsift_engine::wording::phrase;
use mgsift_engine::{
    Area, Citation, Cluster, Draft, Node, Object, Risk, Role, Severity, kinds, pods,
};
use mgsift_index::time_of;

use crate::check::Check;
use crate::commands::oc_command;
use crate::{own_words, victims};

pub(crate) static CHECK: Check = Check {
    id: "job-failing",
    title: "A Job keeps failing",
    area: Area::WORKLOADS,
    role: Role::Symptom,
    explanation: "A Job has given up or keeps losing its pods, or the latest runs of a CronJob have failed. The finding quotes the error of the newest failed pod. It is an error when several runs of a CronJob have failed in a row. A failure that a later run has made good is harmless, and a lone Job that failed more than a day ago is history.",
    remedy: "Compare its image and settings with those of the last run that worked. If the error names another service, check that one first. A Job that has given up does not run again by itself.",
    risk: Risk::ReadOnly,
    references: &[
        "k8s.io/kubernetes/pkg/controller/cronjob/cronjob_controllerv2.go",
        "openshift/runbooks alerts/cluster-monitoring-operator/KubeJobFailed.md",
    ],
    reads: &[&kinds::JOB],
    find,
};

const HISTORY: SignedDuration = SignedDuration::from_hours(24);
/// A Job that is still trying may lose a pod or two to a drain.
const FEWEST_FAILED_PODS: u64 = 3;

fn find(cluster: &Cluster<'_>) -> Vec<Draft> {
    let mut by_owner: BTreeMap<ObjectId, Vec<&Object>> = BTreeMap::new();
    for job in cluster.objects(&kinds::JOB) {
        by_owner
            .entry(victims::workload_of(cluster, job))
            .or_default()
            .push(job);
    }
    let drafts = by_owner.into_iter().filter_map(|(owner, mut jobs)| {
        jobs.sort_by_key(|job| std::cmp::Reverse((job.created_at(), job.name())));
        let last_success = cluster
            .model()
            .find(&owner)
            .and_then(|it| time_of(it.at("status.lastSuccessfulTime")));
        let since_success = jobs.into_iter().take_while(|job| {
            !has_succeeded(job) && (last_success.is_none() || job.created_at() > last_success)
        });
        let failed: Vec<&Object> = since_success.filter(|job| failure(job).is_some()).collect();
        draft(cluster, &owner, &failed)
    });
    drafts.collect()
}

fn has_succeeded(job: &Object) -> bool {
    job.true_condition("Complete").is_some()
        || (job.at("status.succeeded").as_u64() > Some(0) && failure(job).is_none())
}

/// The field that shows a Job to be failing, and since when.
fn failure(job: &Object) -> Option<(Node<'_>, Option<Timestamp>)> {
    if let Some(failed) = job.true_condition("Failed") {
        let message = Some(failed.message()).filter(|it| it.exists());
        return Some((
            message.unwrap_or(failed.node()),
            failed.since().or(job.created_at()),
        ));
    }
    let count = job.at("status.failed");
    let is_done =
        job.true_condition("Complete").is_some() || job.at("status.succeeded").as_u64() > Some(0);
    (count.as_u64() >= Some(FEWEST_FAILED_PODS) && !is_done).then(|| (count, job.created_at()))
}

/// A CronJob keeps only its last failed Job, but the events of the others remain for a while.
fn pruned_failures(cluster: &Cluster<'_>, owner: &ObjectId) -> Vec<Timestamp> {
    let schedule = cluster
        .model()
        .find(owner)
        .filter(|it| it.shows("status.lastSuccessfulTime"));
    let Some(schedule) = schedule else {
        return Vec::new();
    };
    let last_success = time_of(schedule.at("status.lastSuccessfulTime"));
    let events = cluster.events_of(&schedule.into());
    let ended =
        events.filter(|it| it.reason() == "SawCompletedJob" && it.last_time() > last_success);
    let failed = ended.filter(|it| it.text().ends_with("Failed"));
    failed.filter_map(|it| it.last_time()).collect()
}

/// `failed` has the newest first.
fn draft(cluster: &Cluster<'_>, owner: &ObjectId, failed: &[&Object]) -> Option<Draft> {
    let (field, ended) = failure(failed.first()?)?;
    let mut lost: Vec<&Object> = cluster
        .model()
        .pods_of(owner)
        .filter(|it| !pods::is_ready(it) && it.at("status.phase").str() != "Succeeded")
        .collect();
    lost.sort_by_key(|pod| std::cmp::Reverse(pod.created_at()));
    let words = lost.iter().find_map(|pod| own_words::of_pod(cluster, pod));
    let is_scheduled = owner.is(&kinds::CRON_JOB);
    let endings = pruned_failures(cluster, owner);
    let runs = failed.len().max(endings.len());
    let what = match runs {
        _ if !is_scheduled => format!("{owner} fails"),
        1 => format!("{owner} has failed its last run"),
        _ => format!("{owner} has failed its last {runs} runs"),
    };
    let draft = Draft::new(owner, &what).concerns(
        lost.first()
            .map_or_else(|| owner.clone(), |it| (*it).into()),
    );
    let message = field.as_str().filter(|it| it.contains(' '));
    let draft = match words {
        Some(words) => {
            let title = format!("{what}: {}", words.gist());
            words.support(draft.title(title))
        }
        None => draft
            .title(format!(
                "{what}: {}",
                phrase(message.unwrap_or("its pods keep failing"), 140)
            ))
            .remedy(format!(
                "Read the log of a failed run, if its pod is still there: {}",
                oc_command("logs", &(*failed.first()?).into())
            )),
    };
    let draft = (failed.iter().chain(&lost).copied())
        .fold(draft.breaks(owner.clone()), Draft::breaks)
        .cite(Citation::field(field, "the Job's status"))
        .since(endings.into_iter().chain(failed.last()?.created_at()).min());
    let is_suspended = cluster
        .model()
        .find(owner)
        .is_some_and(|it| it.at("spec.suspend").as_bool() == Some(true));
    let is_history = cluster.age(ended).is_some_and(|age| age > HISTORY);
    Some(match is_scheduled && !is_suspended {
        true if runs > 1 => draft,
        false if is_history => draft.recovered(ended),
        _ => draft.at_most(Severity::Warning),
    })
}
