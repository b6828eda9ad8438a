//! `repeating-warning`

use std::collections::BTreeMap;

use jiff::SignedDuration;
use mgsift_cluster::{HealthState, ObjectId, health};
use mgsift_engine::wording::{counted, phrase};
use mgsift_engine::{
    Area, Citation, Cluster, Detail, Draft, Object, Persistence, Risk, Role, Severity, components,
    joined, kinds, pods, successes,
};
use mgsift_index::{Event, Presence};

use crate::callers::is_core;
use crate::check::Check;
use crate::commands::oc_command;

pub(crate) static CHECK: Check = Check {
    id: "repeating-warning",
    title: "A Warning event keeps repeating",
    area: Area::WORKLOADS,
    role: Role::Symptom,
    explanation: "A controller has reported the same Warning about an object at least five times, over five minutes or more, and still does. It is an error when the object is unhealthy or still waits, and a warning when its status cannot tell. Events about an object that is gone or is healthy now are harmless, and those about a pod are quoted by workload-stuck.",
    remedy: "Describe the object, and read the lines that name it in the log of the controller that reports the event.",
    risk: Risk::ReadOnly,
    references: &[],
    reads: &[&kinds::EVENT],
    find,
};

const FEWEST_REPEATS: u64 = 5;
const SHORTEST_RUN: SignedDuration = SignedDuration::from_mins(5);
/// For an object whose status cannot confirm that the event still holds.
const LATELY: SignedDuration = SignedDuration::from_mins(10);

fn find(cluster: &Cluster<'_>) -> Vec<Draft> {
    let mut groups: BTreeMap<(ObjectId, &str), Vec<Event<'_>>> = BTreeMap::new();
    for event in cluster.index().events().filter(|it| it.is_warning()) {
        if let Some(about) = event
            .involved()
            .filter(|it| it.kind != kinds::POD && !components::is_transient(it.namespace))
        {
            let id = ObjectId::new(&about.kind, about.namespace, about.name);
            groups.entry((id, event.reason())).or_default().push(event);
        }
    }
    groups
        .iter()
        .filter_map(|((id, _), events)| draft(cluster, id, events))
        .collect()
}

/// What an object's present state says of an event about it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Confirmation {
    Harmed,
    Unknown,
}

fn draft(cluster: &Cluster<'_>, id: &ObjectId, events: &[Event<'_>]) -> Option<Draft> {
    let newest = *events.iter().max_by_key(|it| it.last_time())?;
    let count = events
        .iter()
        .map(|it| it.count())
        .fold(0, u64::saturating_add);
    let (first, last) = (
        events.iter().filter_map(|it| it.first_time()).min(),
        newest.last_time(),
    );
    let has_lasted = first
        .zip(last)
        .is_some_and(|(first, last)| last.duration_since(first) >= SHORTEST_RUN);
    if count < FEWEST_REPEATS || !has_lasted || !cluster.is_recent(last, Persistence::EVENT_PAUSE) {
        return None;
    }
    let confirmation = match cluster.model().presence(id) {
        Presence::Present(object) => confirm(cluster, object, newest)?,
        Presence::Absent(_) => return None,
        Presence::NotCollected => Confirmation::Unknown,
    };
    if confirmation == Confirmation::Unknown && successes::follow(cluster, newest) {
        return None;
    }
    // The platform's operators report what matters in their conditions.
    let is_platforms = is_core(&id.namespace) || (id.namespace.is_empty() && !id.is(&kinds::NODE));
    if confirmation == Confirmation::Unknown && (is_platforms || !cluster.is_recent(last, LATELY)) {
        return None;
    }
    let (subject, text) = (cluster.model().workload_of(id), newest.text());
    let title = format!(
        "{subject} keeps reporting {}: {}",
        phrase(newest.reason(), 60),
        joined::gist(text)
    );
    let draft = Draft::new(&subject, title)
        .cite(Citation::field(
            newest.message(),
            format!("reported {}", counted(count, "time")),
        ))
        .quoting(text)
        .breaks(id.clone())
        .breaks(subject.clone())
        .detail(Detail::Restates)
        .since(first)
        .remedy(format!(
            "{} shows whether it still repeats, and which controller reports it. Read the lines that name the object in that controller's log.",
            oc_command("describe", id)
        ));
    Some(match confirmation {
        Confirmation::Harmed => draft,
        Confirmation::Unknown => draft.at_most(Severity::Warning),
    })
}

/// `None` if the object has got past the event.
fn confirm(cluster: &Cluster<'_>, object: &Object, event: Event<'_>) -> Option<Confirmation> {
    if *object.kind() == kinds::SERVICE && object.at("spec.type").str() == "LoadBalancer" {
        let waits = object.at("status.loadBalancer.ingress").is_empty();
        return Some(if waits {
            Confirmation::Harmed
        } else {
            Confirmation::Unknown
        });
    }
    if event.reason() == "FailedCreate" {
        let replicas = pods::replicas(object).filter(|it| it.created < it.wanted);
        let workload = cluster
            .find(&cluster.workload_of(&object.into()))
            .and_then(pods::replicas);
        return match (replicas, workload) {
            (Some(_), Some(all)) if all.ready > 0 => Some(Confirmation::Unknown),
            (Some(_), _) => Some(Confirmation::Harmed),
            (None, _) => pods::replicas(object)
                .is_none()
                .then_some(Confirmation::Unknown),
        };
    }
    if *object.kind() == kinds::NODE {
        // Programs that cannot find their own pod file their events under their node.
        let source =
            ["source.component", "reportingComponent"].map(|it| event.object().at(it).str());
        return source.contains(&"kubelet").then_some(Confirmation::Unknown);
    }
    let is_claim = *object.kind() == kinds::PERSISTENT_VOLUME_CLAIM;
    match health(object).state {
        // An operator's events about its own Deployment are not about that Deployment's pods.
        _ if pods::replicas(object).is_some() => Some(Confirmation::Unknown),
        HealthState::Failed => Some(Confirmation::Harmed),
        HealthState::Progressing if is_claim => Some(Confirmation::Harmed),
        HealthState::Healthy | HealthState::Suspended => None,
        _ => Some(Confirmation::Unknown),
    }
}
