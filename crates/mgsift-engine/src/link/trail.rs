//! Says where the trail ends, when the deepest finding does not tell why.

use mgsift_cluster::{ObjectId, pods};
use mgsift_diagnosis::{Missing, Severity, TrailEnd};
use mgsift_index::{Object, kinds};

use super::walk::Walker;
use crate::findings::Candidate;
use crate::wording::shell_word;
use crate::{Cluster, Role, Topic, components, joined};

pub(super) fn end(
    cluster: &Cluster<'_>,
    walker: &mut Walker<'_, '_>,
    root: &Candidate,
) -> Option<TrailEnd> {
    let says_why = match root.role {
        Role::Cause => true,
        Role::Symptom => !root.messages.is_empty() || root.breaks.is_empty(),
        Role::SafetyNet => root.messages.iter().any(|it| joined::says_why(it)),
    };
    if says_why || root.finding.severity == Severity::Info {
        return None;
    }
    let reached = walker
        .paths(root)
        .into_iter()
        .filter_map(|mut path| path.pop());
    let mut reached: Vec<ObjectId> = reached.map(|edge| edge.to).collect();
    reached.retain(|id| cluster.model().find(id).is_some() && walker.is_troubled(id));
    let start = root.concerns.iter().find_map(Topic::id);
    let last = reached.last().or(start)?;
    Some(TrailEnd {
        object: last.into(),
        missing: missing(cluster, last),
    })
}

fn missing(cluster: &Cluster<'_>, id: &ObjectId) -> Missing {
    let (namespace, name) = (shell_word(&id.namespace), shell_word(&id.name));
    let pod = cluster.model().find(id).filter(|_| id.is(&kinds::POD));
    let restarted = |pod: &Object| pods::container_statuses(pod).any(|it| pods::is_down(it));
    let (what, command) = match (pod, pod.and_then(pods::node_name)) {
        (Some(pod), _) if restarted(pod) => (
            "the log of its last run".into(),
            format!("oc -n {namespace} logs {name} --all-containers --previous"),
        ),
        (Some(pod), Some(node)) if !pod.is_partial() => (
            format!("the kubelet's journal on {node}"),
            format!("oc adm node-logs {} -u kubelet -u crio", shell_word(node)),
        ),
        _ if id.is(&kinds::NODE) => (
            "the node's journal".into(),
            format!("oc adm node-logs {name}"),
        ),
        _ if id.namespace.is_empty() => (
            match components::operator(&id.name).filter(|_| id.is(&kinds::CLUSTER_OPERATOR)) {
                Some(_) => "the operator's pods and logs".into(),
                None => "it, with what it lists as related".into(),
            },
            format!("oc adm inspect {}/{name}", shell_word(&id.kind.resource())),
        ),
        _ => (
            "the objects, events and logs of its namespace".into(),
            format!("oc adm inspect ns/{namespace}"),
        ),
    };
    Missing { what, command }
}
