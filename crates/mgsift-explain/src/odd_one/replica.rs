//! `one-replica-logs-errors`

use std::collections::BTreeMap;

use mgsift_engine::wording::counted;
use mgsift_engine::{Area, Cluster, Detail, Draft, Persistence, Risk, Role, Severity, kinds, pods};
use mgsift_index::{Log, LogOrigin, Run};

use crate::check::Check;
use crate::own_words;

pub(crate) static CHECK: Check = Check {
    id: "one-replica-logs-errors",
    title: "One replica floods its log with an error that the others do not have",
    area: Area::WORKLOADS,
    role: Role::Symptom,
    explanation: "Of three or more pods that run the same container, one logs little else than one error, up to the collection, and has logged ten times as much as any other. It passes its probes, so this is a warning. A leader that is merely busier than its stand-bys is harmless.",
    remedy: "Compare this replica, its configuration and its node with the others.",
    risk: Risk::ReadOnly,
    references: &[],
    reads: &[&kinds::POD],
    find,
};

const FEWEST_REPLICAS: usize = 3;
const FEWEST_REPEATS: usize = 20;
/// How many times as many lines as the next replica it has logged.
const FLOOD: u64 = 10;

fn find(cluster: &Cluster<'_>) -> Vec<Draft> {
    let model = cluster.model();
    let mut replicas: BTreeMap<(&str, String, &str), Vec<&Log>> = BTreeMap::new();
    for log in cluster.index().logs() {
        let LogOrigin::Container(container, Run::Current) = &log.origin else {
            continue;
        };
        let pod = cluster.get(&kinds::POD, &container.namespace, &container.pod);
        if let Some(pod) = pod.filter(|it| pods::is_ready(it)) {
            let workload = model.workload_of(&pod.into());
            let name = match pods::static_name(pod) {
                Some(name) if workload == pod.into() => name.into(),
                _ => workload.name,
            };
            let key = (pod.namespace(), name, container.name.as_str());
            replicas.entry(key).or_default().push(log);
        }
    }
    let groups = replicas
        .into_values()
        .filter(|it| it.len() >= FEWEST_REPLICAS);
    groups.filter_map(|logs| draft(cluster, logs)).collect()
}

fn draft(cluster: &Cluster<'_>, mut logs: Vec<&Log>) -> Option<Draft> {
    logs.sort_by_key(|log| log.scan.lines);
    let (odd, others) = logs.split_last()?;
    if odd.scan.lines < others.last()?.scan.lines.saturating_mul(FLOOD) {
        return None;
    }
    let error = odd.lasting_errors().into_iter().find(|error| {
        error.count >= FEWEST_REPEATS
            && own_words::fills_its_log(odd, error)
            && cluster.is_recent(error.last_time, Persistence::USUAL.window)
    })?;
    if others.iter().any(|log| !log.lasting_errors().is_empty()) {
        return None;
    }
    let container = odd.container()?;
    let pod = cluster.get(&kinds::POD, &container.namespace, &container.pod)?;
    let words = own_words::of_lasting(odd, error);
    let subject = format!("Container {} of {pod}", container.name);
    let draft = Draft::new(
        &subject,
        format!("{subject} keeps logging: {}", words.gist()),
    )
    .note(format!(
        "Its {} do not.",
        counted(others.len(), "other replica")
    ))
    .heard_from(container)
    .detail(Detail::Restates)
    .at_most(Severity::Warning);
    Some(words.support(draft))
}
