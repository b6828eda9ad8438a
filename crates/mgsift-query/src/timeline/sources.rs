//! The entries that objects, events and findings give.

use mgsift_cluster::changes::Change;
use mgsift_cluster::{Model, history, pods};
use mgsift_diagnosis::{Action, Finding, Report, Severity};
use mgsift_document::Node;
use mgsift_index::{Event, Index, Kind, Object, Reading, kinds, time_of};
use rayon::prelude::*;

use super::{Category, Entry, Witness};
use crate::Place;

/// The kinds whose every condition is news. Of the others, only bad ones are.
static CLUSTER_WIDE: [&Kind; 4] = [
    &kinds::CLUSTER_VERSION,
    &kinds::CLUSTER_OPERATOR,
    &kinds::NODE,
    &kinds::MACHINE_CONFIG_POOL,
];
/// Kinds that are large or many, and have no conditions to speak of.
static SILENT: [&Kind; 5] = [
    &kinds::EVENT,
    &kinds::CONFIG_MAP,
    &kinds::SECRET,
    &kinds::CUSTOM_RESOURCE_DEFINITION,
    &kinds::MACHINE_CONFIG,
];

pub(super) fn all(index: &Index, report: &Report) -> Vec<Entry> {
    let speaking = index.kinds().filter(|kind| !SILENT.contains(kind));
    let objects: Vec<&Object> = speaking.flat_map(|kind| index.objects(kind)).collect();
    let mut entries: Vec<Entry> = objects.into_par_iter().flat_map_iter(conditions).collect();
    entries.par_extend(index.objects(&kinds::EVENT).par_iter().filter_map(event));
    entries.extend(
        index
            .objects(&kinds::CLUSTER_VERSION)
            .iter()
            .flat_map(updates),
    );
    entries.extend(index.objects(&kinds::POD).iter().flat_map(restarts));
    let now = index.clock().map(|clock| clock.now);
    entries.extend(report.findings.iter().flat_map(|each| finding(each, now)));
    entries
}

/// The cluster's own updates have a category to themselves.
pub(super) fn changes(index: &Index) -> Vec<Entry> {
    let mut changes = Model::new(index).changes(&|_| true);
    changes.retain(|it| {
        it.is_notable() && !(it.object.is(&kinds::CLUSTER_VERSION) && it.action == Action::Updated)
    });
    let entry = |change: &Change<'_>| {
        let remark = change.remark.as_deref();
        let message = (change.actor).statement(change.action, "it", remark, &change.paths());
        let (subject, place) = (change.object.to_string(), Place::of_change(change)?);
        Some(Entry::new(
            change.time,
            Category::Change,
            subject,
            message,
            place,
        ))
    };
    changes.iter().filter_map(entry).collect()
}

pub(super) fn at_field(
    object: &Object,
    time: Node<'_>,
    category: Category,
    message: String,
) -> Option<Entry> {
    let place = Place::of_field(object, time);
    Some(Entry::new(
        time_of(time)?,
        category,
        object.to_string(),
        message,
        place,
    ))
}

fn joined(parts: &[&str]) -> String {
    let parts: Vec<&str> = parts
        .iter()
        .map(|part| part.trim())
        .filter(|part| !part.is_empty())
        .collect();
    parts.join(": ")
}

fn conditions(object: &Object) -> impl Iterator<Item = Entry> {
    let is_pod = *object.kind() == kinds::POD;
    object.conditions().filter_map(move |condition| {
        let is_bad = condition.reading() == Reading::Bad;
        // A finished pod is not ready by design, and `Ready` says all that `ContainersReady` does.
        let is_routine = is_pod
            && (condition.reason() == "PodCompleted"
                || !matches!(condition.name(), "Ready" | "PodScheduled"));
        if is_routine || !(is_bad || CLUSTER_WIDE.contains(&object.kind())) {
            return None;
        }
        let state = format!("{}={}", condition.name(), condition.status());
        let message = joined(&[&state, condition.reason(), condition.message().str()]);
        let time = condition.node().get("lastTransitionTime");
        Some(at_field(object, time, Category::Condition, message)?.warning_if(is_bad))
    })
}

fn event(object: &Object) -> Option<Entry> {
    let event = Event::new(object);
    let subject = match event.involved() {
        Some(about) if about.namespace.is_empty() => format!("{} {}", about.kind, about.name),
        Some(about) => format!("{} {}/{}", about.kind, about.namespace, about.name),
        None => object.to_string(),
    };
    let category = if event.reason() == "LeaderElection" {
        Category::Leader
    } else {
        Category::Event
    };
    let message = joined(&[event.reason(), event.text()]);
    let place = Place::new(object.source(), event.line());
    let entry = Entry::new(event.first_time()?, category, subject, message, place);
    Some(
        Entry {
            count: event.count(),
            last: event.last_time()?,
            witness: (event.host()).map_or(Witness::Cluster, |host| Witness::Host(host.into())),
            ..entry
        }
        .warning_if(event.is_warning()),
    )
}

fn updates(cluster_version: &Object) -> Vec<Entry> {
    let history = history::of(cluster_version);
    let mut entries = Vec::new();
    for (position, step) in history.iter().enumerate() {
        let version = step
            .version
            .as_str()
            .filter(|version| !version.is_empty())
            .unwrap_or(step.image.str());
        let what = match history.get(position + 1) {
            Some(before) => format!("The update from {} to {version}", before.version.str()),
            None => format!("The install of {version}"),
        };
        let is_complete = step.is_complete;
        let ending = if is_complete {
            "completed"
        } else {
            "was abandoned before it completed"
        };
        let entry = |field, verb| {
            at_field(
                cluster_version,
                field,
                Category::Update,
                format!("{what} {verb}"),
            )
        };
        entries.extend(entry(step.started, "started"));
        entries.extend(entry(step.ended, ending).map(|entry| entry.warning_if(!is_complete)));
    }
    entries
}

/// A pod remembers only the last run before the current one.
fn restarts(pod: &Object) -> impl Iterator<Item = Entry> {
    pods::container_statuses(pod).flat_map(move |status| {
        let name = status.get("name").str();
        let restarts = status.get("restartCount").as_u64().unwrap_or(0);
        let exit = move |state: Node<'_>, sequel: &str| {
            let (code, reason) = (state.get("exitCode").str(), state.get("reason").str());
            let message = format!("Container {name} exited with code {code} ({reason}){sequel}");
            Some(
                at_field(pod, state.get("finishedAt"), Category::Restart, message)?
                    .warning_if(code != "0"),
            )
        };
        let failed =
            Some(status.at("state.terminated")).filter(|state| state.get("exitCode").str() != "0");
        let restarted = format!("Container {name} started again (restart {restarts})");
        [
            exit(status.at("lastState.terminated"), ""),
            failed.and_then(|state| exit(state, " and has not run since")),
            at_field(
                pod,
                status.at("state.running.startedAt"),
                Category::Restart,
                restarted,
            )
            .filter(|_| restarts > 0),
        ]
        .into_iter()
        .flatten()
    })
}

fn finding(finding: &Finding, now: Option<jiff::Timestamp>) -> Vec<Entry> {
    let Some(evidence) = finding.evidence.first() else {
        return Vec::new();
    };
    let entry = |time, what: &str| {
        let place = Place::of_evidence(evidence);
        let message = format!("{} {what}: {}", finding.rule, finding.title);
        let subject = finding.subject.clone();
        Entry {
            witness: Witness::Finding(finding.id),
            ..Entry::new(time, Category::Finding, subject, message, place)
        }
    };
    let start = match finding.since {
        Some(since) => Some(entry(since, "began")),
        None => now
            .filter(|_| finding.is_active())
            .map(|now| entry(now, "holds at the collection")),
    };
    let end = finding
        .until
        .filter(|_| !finding.is_active())
        .map(|until| entry(until, "ended"));
    start
        .map(|entry| entry.warning_if(finding.severity > Severity::Info))
        .into_iter()
        .chain(end)
        .collect()
}
