//! `workload-stuck`

use jiff::{SignedDuration, Timestamp};
use mgsift_engine::pods::{self, Replicas};
use mgsift_engine::wording::shell_word;
use mgsift_engine::{
    Analyzer, Area, Citation, Cluster, Description, Draft, Needs, Node, Object, Role, Severity,
    Topic, Verdict, kinds,
};

use super::last_words;
use crate::joined;

/// The default progress deadline of a Deployment.
const PATIENCE: SignedDuration = SignedDuration::from_mins(10);
const QUOTED_PODS: usize = 8;

pub(super) struct WorkloadStuck;

impl Analyzer for WorkloadStuck {
    fn describe(&self) -> Description<'_> {
        Description {
            id: "workload-stuck",
            title: "A workload lacks ready pods",
            area: Area::Workloads,
            severity: Severity::Error,
            role: Role::SafetyNet,
            layer: None,
            component: None,
            explanation: "A Deployment, DaemonSet, StatefulSet or lone pod has been short of ready pods for ten minutes, or has missed its roll-out deadline. It is an error when no pod is ready, and a warning otherwise. The finding cites what the pods say, and folds under any check that explains it.",
            remedy: "Describe the workload's pods, and fix what their events name.",
            references: Vec::new(),
        }
    }

    fn needs(&self) -> Needs {
        Needs::default()
    }

    fn analyze(&self, cluster: &Cluster<'_>) -> Verdict {
        cluster
            .require(&kinds::POD)
            .or_else(|missing| cluster.require(&kinds::DEPLOYMENT).map_err(|_| missing))?;
        let workloads = [&kinds::DEPLOYMENT, &kinds::DAEMON_SET, &kinds::STATEFUL_SET]
            .into_iter()
            .flat_map(|kind| cluster.objects(kind));
        let short = workloads.filter_map(|workload| short_workload(cluster, workload));
        let lone = cluster
            .objects(&kinds::POD)
            .filter_map(|pod| lone_pod(cluster, pod));
        Ok(short.chain(lone).collect())
    }
}

fn short_workload(cluster: &Cluster<'_>, workload: &Object) -> Option<Draft> {
    let Replicas { wanted, ready, .. } = pods::replicas(workload)?;
    let overdue = workload
        .condition("Progressing")
        .filter(|progressing| progressing.is_false());
    if ready >= wanted && overdue.is_none() {
        return None;
    }
    let unready: Vec<&Object> = cluster
        .pods_of(&workload.into())
        .filter(|pod| pods::is_unready(pod))
        .collect();
    let troubled = workload
        .conditions()
        .filter(|condition| condition.reading() == mgsift_index::Reading::Bad);
    let since = unready
        .iter()
        .filter_map(|pod| pods::unready_since(pod))
        .chain(troubled.clone().filter_map(|condition| condition.since()))
        .min();
    // A shortfall that nothing dates is a moment in a roll-out, unless nothing runs at all.
    let lasting = overdue.is_some()
        || is_old(cluster, since)
        || (since.is_none() && ready == 0 && is_old(cluster, workload.created_at()));
    if !lasting {
        return None;
    }
    let title = match ready < wanted {
        true => format!("{workload} has {ready} of {wanted} pods ready"),
        false => format!("{workload} cannot finish its roll-out"),
    };
    let failure = troubled
        .max_by_key(|condition| joined::specificity(condition.message().str()))
        .map(|condition| condition.message());
    let reason = unready
        .iter()
        .find_map(|pod| complaint(cluster, pod))
        .or(failure);
    let count = [
        "status.numberReady",
        "status.readyReplicas",
        "status.unavailableReplicas",
        "status.replicas",
    ]
    .map(|path| workload.at(path));
    let count = count
        .into_iter()
        .find(|count| count.exists())
        .unwrap_or(workload.at("spec.replicas"));
    let severity = if ready == 0 {
        Severity::Error
    } else {
        Severity::Warning
    };
    let complaints = unready
        .iter()
        .take(QUOTED_PODS)
        .filter_map(|pod| complaint(cluster, pod));
    let mut draft = complaints
        .map(|said| said.str())
        .fold(explain(workload, title, reason), Draft::quoting);
    if let Some(words) = unready
        .iter()
        .find_map(|pod| last_words::of_pod(cluster, pod))
    {
        draft = words.support(draft);
    }
    Some(
        draft
            .cite(Citation::field(count, format!("{ready} of {wanted} ready")))
            .severity(severity)
            .since(since),
    )
}

/// A static or bare pod, or one whose workload was not collected.
fn lone_pod(cluster: &Cluster<'_>, pod: &Object) -> Option<Draft> {
    // Guards mirror their static pod, and default catalogs never start without the internet.
    let expected = pod.label("app").str() == "guard" || pod.label("olm.catalogSource").exists();
    let since = pods::unready_since(pod);
    let refusal = unexplained_refusal(pod);
    if !pods::is_unready(pod) || expected || !(is_old(cluster, since) || refusal.is_some()) {
        return None;
    }
    let (own, workload) = (Topic::from(pod), cluster.workload_of(&pod.into()));
    let batch = [&kinds::JOB, &kinds::CRON_JOB]
        .iter()
        .any(|kind| workload.as_object(kind).is_some());
    if workload != own && !batch && cluster.find(&workload).is_some() {
        return None;
    }
    if let Some(reason) = refusal {
        let title = format!("{workload} is stuck in {}", reason.str());
        let draft = explain(pod, title, complaint(cluster, pod)).subject(workload.to_string());
        let draft = draft.cite(Citation::field(reason, "it does not start"));
        return Some(draft.since(since).severity(Severity::Warning));
    }
    let phase = pod.at("status.phase");
    let initialising = pod
        .at("status.initContainerStatuses")
        .items()
        .any(|status| status.get("restartCount").as_u64() > Some(0));
    let title = match phase.str() {
        "Pending" if initialising => format!("{pod} cannot get past its init containers"),
        "Pending" => format!("{pod} is still pending"),
        _ => format!("{pod} is not ready"),
    };
    let is_static = pod.annotation("kubernetes.io/config.mirror").exists();
    let status = pod
        .condition("Ready")
        .map_or(phase, |ready| ready.node().get("status"));
    let draft = explain(pod, title, complaint(cluster, pod))
        .cite(Citation::field(status, "not ready"))
        .since(since);
    Some(draft.severity(if is_static {
        Severity::Error
    } else {
        Severity::Warning
    }))
}

/// The reason for which the kubelet cannot start a container, where its message is not there for
/// another check to read.
fn unexplained_refusal(pod: &Object) -> Option<Node<'_>> {
    let is_refusal = |reason: &str| reason.contains("Err") || reason.contains("Image");
    pods::container_statuses(pod)
        .map(|status| status.at("state.waiting"))
        .find(|waiting| is_refusal(waiting.get("reason").str()) && !waiting.get("message").exists())
        .map(|waiting| waiting.get("reason"))
}

fn is_old(cluster: &Cluster<'_>, since: Option<Timestamp>) -> bool {
    cluster.age(since).is_some_and(|age| age >= PATIENCE)
}

fn explain(object: &Object, title: String, reason: Option<Node<'_>>) -> Draft {
    let (namespace, name) = (shell_word(object.namespace()), shell_word(object.name()));
    let kind = object.kind().name().to_ascii_lowercase();
    let remedy = format!(
        "Fix what it is waiting for: `oc -n {namespace} describe {kind} {name}` and `oc -n {namespace} get events`"
    );
    let draft = Draft::new(object, &title).breaks(object).remedy(remedy);
    match reason.filter(|reason| !reason.str().is_empty()) {
        Some(reason) => draft
            .title(format!("{title}: {}", joined::gist(reason.str())))
            .cite(Citation::field(reason, "why"))
            .quoting(reason.str()),
        None => draft,
    }
}

/// The most direct word on why a pod is not ready.
fn complaint<'a>(cluster: &Cluster<'a>, pod: &'a Object) -> Option<Node<'a>> {
    let waiting = pods::container_statuses(pod).map(|status| status.at("state.waiting.message"));
    let unscheduled = pod
        .condition("PodScheduled")
        .filter(|scheduled| scheduled.is_false())
        .map(|scheduled| scheduled.message());
    let warnings = cluster
        .events_of(&pod.into())
        .filter(|event| event.is_warning() && event.last_time() >= pods::unready_since(pod));
    let newest = warnings
        .max_by_key(|event| event.last_time())
        .map(|event| event.message());
    waiting
        .chain(unscheduled)
        .chain(newest)
        .find(|message| !message.str().is_empty())
}
