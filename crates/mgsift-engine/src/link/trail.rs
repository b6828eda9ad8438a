//! Says where the trail ends, when the deepest finding does not tell why.

use mgsift_cluster::{ObjectId, pods};
use mgsift_diagnosis::{Missing, Relation, Severity, TrailEnd};
use mgsift_index::{Container, Log, Object, Presence, kinds};

use super::chain::main_object;
use super::walk::Walker;
use crate::findings::Candidate;
use crate::wording::shell_word;
use crate::{Cluster, Role, Topic, components, joined};

/// Words that say why without any word for failing.
const LACKS: [&str; 4] = ["missing ", "does not exist", "unsupported", "not supported"];
const SCHEDULER: &str = "openshift-kube-scheduler";
const CONTROLLERS: &str = "openshift-kube-controller-manager";

pub(super) fn end(
    cluster: &Cluster<'_>,
    walker: &mut Walker<'_, '_>,
    root: &Candidate,
) -> Option<TrailEnd> {
    let says_why = match root.role {
        Role::Cause => true,
        Role::Symptom => !root.messages.is_empty() || root.breaks.is_empty(),
        Role::SafetyNet => root.messages.iter().any(|it| gives_reason(it)),
    };
    if says_why || root.finding.severity == Severity::Info {
        return None;
    }
    if let Some(operator) = awaited(cluster, walker, root) {
        return Some(ending_at(cluster, operator));
    }
    let reached = walker
        .paths(root)
        .into_iter()
        .filter_map(|mut path| path.pop());
    let mut reached: Vec<ObjectId> = reached.map(|edge| edge.to).collect();
    reached.retain(|id| cluster.model().find(id).is_some() && walker.is_troubled(id));
    let start = main_object(root);
    Some(ending_at(cluster, reached.last().or(start)?))
}

fn gives_reason(message: &str) -> bool {
    let lowercase = message.to_ascii_lowercase();
    let names_a_lack = LACKS.iter().any(|words| lowercase.contains(words));
    joined::says_why(message) || (names_a_lack && joined::specificity(message) >= 0)
}

/// The cluster version owns every operator, so only the ones that it names are on its trail.
fn awaited<'r>(
    cluster: &Cluster<'_>,
    walker: &mut Walker<'_, '_>,
    root: &'r Candidate,
) -> Option<&'r ObjectId> {
    main_object(root).filter(|id| id.is(&kinds::CLUSTER_VERSION))?;
    let suspects = root.suspects.iter().filter_map(Topic::id);
    let operators = suspects.filter(|id| id.is(&kinds::CLUSTER_OPERATOR));
    operators.min_by_key(|id| (!walker.is_troubled(id), cluster.model().find(id).is_some()))
}

pub(super) fn ending_at(cluster: &Cluster<'_>, id: &ObjectId) -> TrailEnd {
    TrailEnd {
        object: id.into(),
        missing: missing(cluster, id),
    }
}

/// The nearest data that the input lacks.
fn missing(cluster: &Cluster<'_>, id: &ObjectId) -> Missing {
    let model = cluster.model();
    let Some(object) = model.find(id) else {
        return itself(id);
    };
    let mut backends = model.dependencies(object).into_iter();
    let unseen = backends.find(|edge| {
        edge.relation == Relation::IsServedBy
            && !edge.to.namespace.is_empty()
            && matches!(model.presence(&edge.to), Presence::NotCollected)
    });
    let has_logs = |namespace: &str| first_logged(cluster, namespace, "").is_some();
    let has_namespace = (cluster.index().completeness(&kinds::POD, &id.namespace)).is_some()
        && (cluster.index().completeness(&kinds::EVENT, &id.namespace)).is_some();
    let is_operators =
        |namespace: &str| components::operator_of(namespace).is_some_and(|it| it.name == id.name);
    if let Some(edge) = unseen {
        namespace(&format!("what serves it, {}", edge.to), &edge.to.namespace)
    } else if let Some(missing) = of_pod(cluster, object) {
        missing
    } else if id.is(&kinds::NODE) {
        journal(&id.name)
    } else if id.is(&kinds::CLUSTER_OPERATOR) {
        let what = match containers(cluster).any(|it| is_operators(&it.namespace)) {
            true => "the operator's logs once more, since those in the input give no reason",
            false => "the operator's pods and logs",
        };
        Missing {
            what: what.into(),
            ..itself(id)
        }
    } else if !id.namespace.is_empty() && !has_namespace {
        namespace(
            "the objects, events and logs of its namespace",
            &id.namespace,
        )
    } else if id.kind.reach().is_none() {
        Missing {
            what: "the logs of the operator that manages it".into(),
            command: "oc adm must-gather --all-images".into(),
        }
    } else if id.namespace.is_empty() {
        itself(id)
    } else if id.is(&kinds::POD) && !has_logs(SCHEDULER) {
        namespace("the scheduler's log", SCHEDULER)
    } else if !id.is(&kinds::POD) && pods::template(object).is_some() && !has_logs(CONTROLLERS) {
        namespace(
            "the log of the controller that creates its pods",
            CONTROLLERS,
        )
    } else {
        let what = "its namespace once more, since the input gives no reason";
        namespace(what, &id.namespace)
    }
}

/// `None` for another kind, and for a pod that is on no known node and has no log to give.
fn of_pod(cluster: &Cluster<'_>, pod: &Object) -> Option<Missing> {
    if *pod.kind() != kinds::POD {
        return None;
    }
    let has_log =
        first_logged(cluster, pod.namespace(), pod.name()).is_some_and(|it| it.pod == pod.name());
    let has_died = pods::container_statuses(pod).any(|it| it.at("lastState.terminated").exists());
    if has_log || !(has_died || pods::has_run(pod)) {
        return pods::node_name(pod)
            .filter(|_| !pod.is_partial())
            .map(journal);
    }
    let (what, flag) = match has_died {
        true => ("the log of its last run", " --previous"),
        false => ("its log", ""),
    };
    let (namespace, name) = (shell_word(pod.namespace()), shell_word(pod.name()));
    Some(Missing {
        what: what.into(),
        command: format!("oc -n {namespace} logs {name} --all-containers{flag}"),
    })
}

/// Those whose logs the input holds.
fn containers<'a>(cluster: &Cluster<'a>) -> impl Iterator<Item = &'a Container> {
    cluster.index().logs().iter().filter_map(Log::container)
}

/// A namespace's first container with a log, from this pod's name on.
fn first_logged<'a>(cluster: &Cluster<'a>, namespace: &str, pod: &str) -> Option<&'a Container> {
    let logs = cluster.index().logs();
    let is_before = |it: &Container| (it.namespace.as_str(), it.pod.as_str()) < (namespace, pod);
    let first = logs.get(logs.partition_point(|log| log.container().is_some_and(is_before)))?;
    first.container().filter(|it| it.namespace == namespace)
}

fn journal(node: &str) -> Missing {
    Missing {
        what: format!("the journal of the kubelet and the runtime on {node}"),
        command: format!("oc adm node-logs {} -u kubelet -u crio", shell_word(node)),
    }
}

fn namespace(what: &str, name: &str) -> Missing {
    Missing {
        what: what.into(),
        command: format!("oc adm inspect {}", shell_word(&format!("ns/{name}"))),
    }
}

fn itself(id: &ObjectId) -> Missing {
    let target = format!("{}/{}", id.kind.resource(), id.name);
    let flag = match id.namespace.as_str() {
        "" => String::new(),
        namespace => format!(" -n {}", shell_word(namespace)),
    };
    Missing {
        what: "it, with what it lists as related".into(),
        command: format!("oc adm inspect {}{flag}", shell_word(&target)),
    }
}
