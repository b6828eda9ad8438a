//! What a failing pod was given: its rights, its credentials, and its last changes.

use jiff::SignedDuration;
use mgsift_cluster::pods;
use mgsift_document::Node;
use mgsift_index::{Object, kinds};

use crate::wording::{listed, phrase};
use crate::{Citation, Cluster};

/// A pod that has failed since this soon after its creation has never worked.
const START_UP: SignedDuration = SignedDuration::from_mins(2);
const CITED_DIFFERENCES: usize = 2;

/// A note, and the fields that show it.
type Remark = (String, Vec<Citation>);

/// The SecurityContextConstraints that admitted a pod which lacks some right.
pub(super) fn constraint(pod: &Object, said: &[&str]) -> Option<Citation> {
    const WORDS: [&str; 4] = [
        "runasnonroot",
        "permission denied",
        "not permitted",
        "eacces",
    ];
    let lacks_a_right = |text: &&str| {
        WORDS
            .iter()
            .any(|it| text.to_ascii_lowercase().contains(it))
    };
    let name = pod.annotation("openshift.io/scc");
    (name.exists() && said.iter().any(lacks_a_right))
        .then(|| Citation::field(name, "this constraint decides its user and its rights"))
}

/// The Secret from which a pod takes the password that was refused.
pub(super) fn password<'a>(cluster: &Cluster<'a>, pod: &'a Object) -> Option<Remark> {
    let mut secrets = cluster.model().references(pod);
    secrets.retain(|edge| edge.to.is(&kinds::SECRET));
    let variables = pods::containers(pod.root()).flat_map(|it| it.get("env").items());
    let mut passwords = variables.filter(|variable| {
        let name = variable.get("name").str().to_ascii_lowercase();
        ["pass", "token", "secret", "auth"]
            .iter()
            .any(|word| name.contains(word))
    });
    let field = passwords
        .find_map(|it| Some(it.at("valueFrom.secretKeyRef.name")).filter(|it| it.exists()));
    let whole = pods::containers(pod.root()).flat_map(|it| it.all_at("envFrom.*.secretRef.name"));
    let field: Node<'_> = field.or({ whole }.next())?;
    let edge = secrets.iter().find(|edge| edge.to.name == field.str())?;
    let note = format!(
        "It takes its credentials from {}. Compare that with what the server expects.",
        edge.to
    );
    Some((
        note,
        vec![Citation::field(field, "where its credentials come from")],
    ))
}

/// The webhook that may have added a failing container which the pod's template lacks.
pub(super) fn injection<'a>(cluster: &Cluster<'a>, pod: &'a Object) -> Option<Remark> {
    let model = cluster.model();
    let controller = model.controller(pod).filter(|it| !it.is_partial())?;
    let own = pods::containers(pods::template(controller)?).map(|it| it.get("name").str());
    let own: Vec<&str> = own.collect();
    let mut failing = pods::container_statuses(pod).filter(|it| {
        let is_waiting = it
            .at("state.waiting.reason")
            .as_str()
            .is_some_and(|it| it != "PodInitializing");
        is_waiting || pods::is_down(*it)
    });
    let added = failing
        .find(|it| !own.contains(&it.get("name").str()))?
        .get("name")
        .str();
    let hooks = model.pod_webhooks(&kinds::MUTATING_WEBHOOK_CONFIGURATION, pod);
    let (holder, hook) = hooks.iter().max_by_key(|(holder, _)| holder.created_at())?;
    let note = format!(
        "Container {} is not in the pod's template. {holder} may have added it.",
        phrase(added, 63)
    );
    Some((
        note,
        vec![Citation::field(
            hook.get("name"),
            "this webhook may change such pods",
        )],
    ))
}

/// What changed in the roll-out that made a pod, if that pod has never worked.
pub(super) fn last_roll_out<'a>(cluster: &Cluster<'a>, pod: &'a Object) -> Option<Remark> {
    let since = pods::unready_since(pod).filter(|_| pods::is_unready(pod))?;
    let model = cluster.model();
    let controller = model.controller(pod)?;
    let is_proven = model.siblings(pod).into_iter().any(|it| {
        let revision = |pod: &Object| {
            ["pod-template-hash", "controller-revision-hash"]
                .map(|key| pod.label(key).str().to_owned())
        };
        pods::is_ready(it) && revision(it) == revision(pod)
    });
    // An old ReplicaSet has had time to prove itself, and only this pod of it is new.
    let born = if *controller.kind() == kinds::REPLICA_SET {
        controller
    } else {
        pod
    };
    let is_new = since.duration_since(born.created_at()?) <= START_UP
        || pods::container_statuses(pod).any(pods::is_down)
            && cluster.is_recent(born.created_at(), SignedDuration::from_hours(1));
    if is_proven || !is_new {
        return None;
    }
    let differences = model.last_revision(pod)?.differences;
    let what = listed(differences.iter().map(|it| phrase(&it.name, 100)), 3);
    let cited = differences
        .iter()
        .take(CITED_DIFFERENCES)
        .map(|difference| match difference.own.exists() {
            true => Citation::field(difference.own, "new in this revision"),
            false => Citation::field(difference.other, "this revision dropped it"),
        });
    (!differences.is_empty()).then(|| {
        (
            format!("The roll-out that made this pod changed the {what}."),
            cited.collect(),
        )
    })
}
