//! The objects that need an explanation, and what they complain of.

use jiff::{SignedDuration, Timestamp};
use mgsift_cluster::{ObjectId, WORKLOADS};
use mgsift_engine::{Cluster, Draft, Node, Object, Persistence, Severity, kinds, pods};
use mgsift_index::Event;

/// Objects that are applied together arrive within this time of each other.
pub(crate) const SETTLING: SignedDuration = SignedDuration::from_mins(3);

pub(crate) fn unready_pods<'a>(
    cluster: &Cluster<'a>,
) -> impl Iterator<Item = &'a Object> + use<'a> {
    let pods = cluster.objects(&kinds::POD);
    pods.filter(|pod| pods::is_unready(pod) && pod.deleted_at().is_none())
}

pub(crate) fn pending_claims<'a>(
    cluster: &Cluster<'a>,
) -> impl Iterator<Item = &'a Object> + use<'a> {
    let claims = cluster.objects(&kinds::PERSISTENT_VOLUME_CLAIM);
    claims.filter(|claim| matches!(claim.at("status.phase").str(), "Pending" | "Lost"))
}

/// The unready pods that mount a claim.
pub(crate) fn users_of<'a>(cluster: &Cluster<'a>, claim: &Object) -> Vec<&'a Object> {
    let neighbours = cluster.index().objects_in(&kinds::POD, claim.namespace());
    let mounts = |pod: &&Object| {
        let names = pod
            .root()
            .all_at("spec.volumes.*.persistentVolumeClaim.claimName");
        pods::is_unready(pod) && names.iter().any(|name| name.str() == claim.name())
    };
    neighbours.iter().filter(mounts).collect()
}

/// A workload whose controller has not made all of its pods.
pub(crate) struct Shortfall<'a> {
    pub(crate) workload: &'a Object,
    /// What the controller was told, if that was collected.
    pub(crate) refusal: Option<Node<'a>>,
    since: Option<Timestamp>,
}

pub(crate) fn shortfalls<'a>(cluster: &Cluster<'a>) -> Vec<Shortfall<'a>> {
    let workloads = WORKLOADS.iter().flat_map(|kind| cluster.objects(kind));
    workloads.filter_map(|it| shortfall(cluster, it)).collect()
}

pub(crate) fn shortfall<'a>(cluster: &Cluster<'a>, workload: &'a Object) -> Option<Shortfall<'a>> {
    let replicas = pods::replicas(workload)?;
    if let Some(failure) = workload.true_condition("ReplicaFailure") {
        return Some(Shortfall {
            workload,
            refusal: Some(failure.message()).filter(|it| !it.str().is_empty()),
            since: failure.since(),
        });
    }
    if replicas.ready >= replicas.wanted {
        return None;
    }
    let listed = cluster.pods_of(&workload.into()).count() as u64;
    let is_counted = workload.shows("status.replicas")
        || (cluster
            .index()
            .completeness(&kinds::POD, workload.namespace()))
        .is_some();
    if !is_counted || replicas.created.max(listed) >= replicas.wanted {
        return None;
    }
    let makers = cluster.model().revisions(workload).pop().into_iter();
    let refusal = (makers.chain([workload]))
        .flat_map(|maker| warnings(cluster, maker))
        .find(|event| event.reason() == "FailedCreate");
    Some(Shortfall {
        workload,
        refusal: refusal.map(Event::message),
        since: refusal.and_then(Event::first_time),
    })
}

impl Shortfall<'_> {
    /// Makes a draft the reason for it.
    pub(crate) fn explained_by(&self, draft: Draft) -> Draft {
        let is_up = pods::replicas(self.workload).is_some_and(|count| count.ready > 0);
        let draft = draft
            .breaks(self.workload)
            .since(self.since)
            .grace(SETTLING);
        match is_up {
            true => draft.at_most(Severity::Warning),
            false => draft,
        }
    }
}

/// Makes a draft the reason why a pod is not ready.
pub(crate) fn stops(cluster: &Cluster<'_>, pod: &Object, draft: Draft) -> Draft {
    let since = pods::unready_since(pod).filter(|_| pods::is_unready(pod));
    let draft = draft.breaks(pod).since(since).grace(SETTLING);
    let is_up = cluster
        .model()
        .siblings(pod)
        .into_iter()
        .any(pods::is_ready);
    match is_up {
        true => draft.at_most(Severity::Warning),
        false => draft,
    }
}

/// The workload of a pod, if it was collected, and else the pod. A fix is made there.
pub(crate) fn runner_of<'a>(cluster: &Cluster<'a>, pod: &'a Object) -> &'a Object {
    cluster
        .model()
        .find(&workload_of(cluster, pod))
        .unwrap_or(pod)
}

pub(crate) fn workload_of(cluster: &Cluster<'_>, object: &Object) -> ObjectId {
    cluster.model().workload_behind(object)
}

/// The Warning events about an object that may still hold, the newest first.
pub(crate) fn warnings<'a>(cluster: &Cluster<'a>, object: &Object) -> Vec<Event<'a>> {
    // The kubelet stops repeating why a pod waits long before the pod stops waiting.
    let waits = *object.kind() == kinds::POD && pods::is_unready(object);
    let waits_since = pods::unready_since(object)
        .filter(|_| waits)
        .or(Some(Timestamp::MAX));
    let is_current = |event: &Event<'_>| {
        let last = event.last_time();
        let uid = event.involved().map_or("", |it| it.uid);
        // A static pod's events carry the UID of its manifest.
        let is_its = [uid, object.uid()].contains(&"")
            || uid == object.uid()
            || pods::static_name(object).is_some();
        event.is_warning()
            && is_its
            && (last.is_none()
                || last >= waits_since
                || cluster.is_recent(last, Persistence::EVENT_PAUSE))
    };
    let mut events: Vec<Event<'a>> = cluster
        .events_of(&object.into())
        .filter(is_current)
        .collect();
    events.sort_by_key(|event| std::cmp::Reverse(event.last_time()));
    events
}

/// What the kubelet and the scheduler say of an unready pod, the most direct first.
pub(crate) fn complaints<'a>(cluster: &Cluster<'a>, pod: &'a Object) -> Vec<Node<'a>> {
    let waiting = pods::container_statuses(pod).map(|status| status.at("state.waiting.message"));
    let unscheduled = pod.condition("PodScheduled").filter(|it| it.is_false());
    let events = warnings(cluster, pod).into_iter().map(Event::message);
    let all = waiting
        .chain(unscheduled.map(|it| it.message()))
        .chain(events);
    all.filter(|message| !message.str().is_empty()).collect()
}
