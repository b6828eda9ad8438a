//! `pod-not-scheduled`

use mgsift_engine::wording::phrase;
use mgsift_engine::{
    Area, Citation, Cluster, Draft, Object, Risk, Role, Severity, Topic, kinds, pods,
};

use crate::check::Check;
use crate::commands::{means_of_editing, oc_command};
use crate::victims;

pub(crate) static CHECK: Check = Check {
    id: "pod-not-scheduled",
    title: "No scheduler has looked at a pod",
    area: Area::WORKLOADS,
    role: Role::Symptom,
    explanation: "A pod has no node, and neither a condition nor an event from a scheduler. So the scheduler that it names is not running, or does not exist. A pod with a scheduling gate waits on purpose until a controller removes the gate.",
    remedy: "Find out why the scheduler is not running, or correct the pod's schedulerName.",
    risk: Risk::Disruptive,
    references: &[],
    reads: &[&kinds::POD],
    find,
};

const DEFAULT: &str = "default-scheduler";
/// How long the API server keeps an event, by default.
const EVENTS_LAST: jiff::SignedDuration = jiff::SignedDuration::from_hours(1);

fn find(cluster: &Cluster<'_>) -> Vec<Draft> {
    let waiting = victims::unready_pods(cluster)
        .filter(|it| !pods::is_scheduled(it) && it.at("status.phase").str() == "Pending");
    let drafts = waiting.filter_map(|pod| {
        Some(victims::stops(
            cluster,
            pod,
            gated(cluster, pod).or_else(|| unseen(cluster, pod))?,
        ))
    });
    drafts.collect()
}

fn gated(cluster: &Cluster<'_>, pod: &Object) -> Option<Draft> {
    let gate = Some(pod.at("spec.schedulingGates.0.name")).filter(|it| it.exists())?;
    let (name, workload) = (phrase(gate.str(), 100), victims::workload_of(cluster, pod));
    let draft = Draft::new(format!("scheduling gate {name}"), format!("The scheduling gate {name} holds back {workload}"))
        .cite(Citation::field(gate, "no scheduler looks at it until this is removed"))
        .at_most(Severity::Warning)
        .remedy("See why the controller that owns the gate has not removed it. It may be waiting for quota or for a place in a queue.");
    Some(draft)
}

fn unseen<'a>(cluster: &Cluster<'a>, pod: &'a Object) -> Option<Draft> {
    let has_answer = pod.condition("PodScheduled").is_some()
        || cluster
            .events_of(&pod.into())
            .any(|it| it.reason().contains("Schedul"));
    // A row has no conditions, but a scheduler's event would be in a whole list of them.
    let is_on_record = cluster
        .index()
        .completeness(&kinds::EVENT, pod.namespace())
        .is_some()
        && cluster
            .age(pod.created_at())
            .is_some_and(|age| age < EVENTS_LAST);
    if has_answer || !(pod.shows("status.conditions") || is_on_record) {
        return None;
    }
    let workload = victims::workload_of(cluster, pod);
    let own = [pod.root()]
        .into_iter()
        .chain(pods::template(victims::runner_of(cluster, pod)));
    let field = own
        .map(|it| it.at("spec.schedulerName"))
        .find(|it| it.exists());
    let name = field.map_or(DEFAULT, |it| it.str());
    let shown = phrase(name, 100);
    let is_known = field.is_some() || pod.shows("spec.schedulerName");
    let title = match is_known {
        true => format!("Scheduler {shown} has not looked at the pods of {workload}"),
        false => format!("No scheduler has looked at the pods of {workload}"),
    };
    let draft = Draft::new(format!("scheduler {shown}"), title);
    let named = field.map(|it| Citation::field(it, "only this scheduler may place it"));
    let draft = named
        .into_iter()
        .fold(draft, Draft::cite)
        .cite(Citation::field(
            pod.at("status.phase"),
            "with no word from a scheduler",
        ));
    let is_it = |runner: &&Object| match name {
        DEFAULT => {
            let word = if is_known {
                "kube-scheduler"
            } else {
                "scheduler"
            };
            runner.name().contains(word) && !runner.name().contains("operator")
        }
        name => {
            let mentions = || {
                cluster
                    .model()
                    .settings(runner)
                    .iter()
                    .any(|it| it.field.str().contains(name))
            };
            runner.name() == name || (runner.name().contains("sched") && mentions())
        }
    };
    let schedulers: Vec<&Object> = cluster.model().all_runners().filter(is_it).collect();
    let draft = schedulers
        .iter()
        .fold(draft, |draft, it| draft.suspects(*it));
    Some(match (name, schedulers.first()) {
        (DEFAULT, _) => draft.suspects(Topic::operator("kube-scheduler")).remedy(
            "Find out why kube-scheduler is not running, or does not hold its lease: `oc get pods -A | grep kube-scheduler`",
        ),
        (_, Some(scheduler)) if pods::is_scaled_to_zero(scheduler) => draft
            .title(format!("{scheduler} is scaled to zero, so no scheduler places the pods of {workload}"))
            .cite(Citation::field(scheduler.at("spec.replicas"), "it wants no pod"))
            .role(Role::Cause)
            .remedy(format!("If it should run, start it with {}.", oc_command("scale --replicas=1", &(*scheduler).into()))),
        (_, Some(scheduler)) => draft.remedy(format!("See why it does not work: {}", oc_command("logs", &(*scheduler).into()))),
        (_, None) => draft
            .role(Role::Cause)
            .note("Nothing in the input runs a scheduler of that name.")
            .remedy(format!("Run that scheduler, or correct `schedulerName` with {}.", means_of_editing(&workload))),
    })
}
