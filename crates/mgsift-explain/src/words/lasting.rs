//! `lasting-error`

use std::collections::BTreeSet;

use mgsift_cluster::ObjectId;
use mgsift_engine::{Area, Cluster, Detail, Draft, Risk, Role, Severity, joined, kinds};

use crate::callers::{Complaint, Complaints, Speaker};
use crate::check::Check;
use crate::own_words::OwnWords;

pub(crate) static CHECK: Check = Check {
    id: "lasting-error",
    title: "A ready container keeps logging an error",
    area: Area::WORKLOADS,
    role: Role::Symptom,
    explanation: "An error repeats up to the end of the log of a container that passes its probes. Healthy programs log such errors too. So it is an error only if a failing caller tells of the same, and a warning only if it names a Service that is in trouble, or if it is a failed call, a refused login or most of what a user's workload logs. The ready pods of the core platform are not read.",
    remedy: "Find in its log when the error began, and what changed then. If it names another service, check that service and the credentials for it first.",
    risk: Risk::ReadOnly,
    references: &[],
    reads: &[&kinds::POD],
    find,
};

/// How many telling words two errors must share to be one.
const FEWEST_SHARED_WORDS: usize = 3;

fn find(cluster: &Cluster<'_>) -> Vec<Draft> {
    let complaints = Complaints::of(cluster);
    let (failing, ready): (Vec<&Complaint>, Vec<&Complaint>) = complaints
        .0
        .iter()
        .partition(|it| it.speaker == Speaker::Failing);
    ready
        .iter()
        .filter_map(|it| draft(cluster, it, &failing))
        .collect()
}

fn draft(cluster: &Cluster<'_>, complaint: &Complaint, failing: &[&Complaint]) -> Option<Draft> {
    let (model, words) = (cluster.model(), &complaint.words);
    let workload = model.workload_of(&complaint.pod_id());
    let subject = crate::containers::subject(&complaint.container.name, &workload);
    let draft = Draft::new(
        &subject,
        format!("{subject} keeps logging: {}", words.gist()),
    )
    .heard_from(&complaint.container)
    .since(complaint.since);
    let draft = words.clone().support(draft);
    let mut echoes = failing
        .iter()
        .filter(|it| is_echo(&it.words, words) && calls(cluster, it, &workload))
        .peekable();
    if echoes.peek().is_some() {
        let draft = draft.breaks(complaint.pod_id()).detail(Detail::Underlies);
        return Some(echoes.fold(draft, |draft, echo| {
            let citation = echo
                .words
                .citation
                .clone()
                .labelled("a caller fails with the same");
            draft.cite(citation).breaks(echo.pod_id())
        }));
    }
    let troubled: Vec<&ObjectId> = complaint
        .callees
        .iter()
        .map(|(id, _)| id)
        .filter(|id| model.trouble(id).is_some())
        .collect();
    let is_telling = complaint.speaker == Speaker::Preoccupied
        || !complaint.callees.is_empty()
        || joined::tells_of_refused_login(&words.text);
    let has_lasted = cluster
        .age(complaint.since)
        .is_none_or(|age| age >= mgsift_engine::Persistence::USUAL.span);
    if troubled.is_empty()
        && !(is_telling && has_lasted && cluster.is_users_namespace(&workload.namespace))
    {
        return None;
    }
    // A server that cannot reach its own backend fails its callers, however ready it is.
    let fronts = model
        .fronts(&workload)
        .into_iter()
        .filter(|_| !troubled.is_empty());
    let draft = draft
        .breaks_all(fronts.map(|it| it.from))
        .suspects_all(troubled.into_iter().cloned());
    Some(
        draft
            .breaks(complaint.pod_id())
            .detail(Detail::Restates)
            .at_most(Severity::Warning),
    )
}

/// Whether a complaint's pod names, or is set up to call, a Service in front of a workload.
fn calls(cluster: &Cluster<'_>, caller: &Complaint, callee: &ObjectId) -> bool {
    let model = cluster.model();
    let configured = model
        .find(&caller.pod_id())
        .map(|pod| model.calls(pod))
        .unwrap_or_default();
    model.fronts(callee).iter().any(|front| {
        let service = ObjectId::from(front.from);
        caller.names(&service) || configured.iter().any(|edge| edge.to == service)
    })
}

/// A server logs the error with which it answers, and its caller quotes that.
fn is_echo(caller: &OwnWords, server: &OwnWords) -> bool {
    let telling = |text: &str| -> BTreeSet<String> {
        let words = text
            .split(|it: char| !it.is_alphabetic())
            .filter(|word| word.len() > 3);
        words.map(str::to_lowercase).collect()
    };
    let logged = telling(&server.text);
    caller.all_texts().any(|text| {
        let shared = telling(text).intersection(&logged).count();
        shared >= FEWEST_SHARED_WORDS && shared * 2 > logged.len()
    })
}
