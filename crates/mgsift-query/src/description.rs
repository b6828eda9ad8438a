//! Everything that an input says about one object.

use mgsift_cluster::pods::node_name;
use mgsift_cluster::{Model, ObjectId};
use mgsift_diagnosis::{Evidence, Finding, Report};
use mgsift_index::{Index, Needs, Object, Presence, kinds};
use rayon::prelude::*;

use crate::events::{self, Events};

#[derive(Debug)]
pub struct Description<'a> {
    pub object: &'a Object,
    /// Where it starts in its source file, from 1.
    pub line: u64,
    /// Each owner, followed by that one's owners.
    pub owners: Vec<Owner<'a>>,
    /// The pods on a node, or those that a workload owns.
    pub pods: Vec<&'a Object>,
    pub events: Events<'a>,
    /// Those that name or cite it, its events or its logs, in the report's order.
    pub findings: Vec<&'a Finding>,
}

#[derive(Debug)]
pub struct Owner<'a> {
    pub id: ObjectId,
    /// 0 for a direct owner.
    pub depth: usize,
    pub presence: Presence<'a>,
}

/// What [`describe`] reads, beyond the object itself.
pub fn needs() -> Needs {
    Needs::default().custom_kinds().kinds([
        &kinds::EVENT,
        &kinds::POD,
        &kinds::NODE,
        &kinds::NAMESPACE,
        &kinds::SERVICE,
        &kinds::CONFIG_MAP,
        &kinds::REPLICATION_CONTROLLER,
        &kinds::DEPLOYMENT,
        &kinds::REPLICA_SET,
        &kinds::DAEMON_SET,
        &kinds::STATEFUL_SET,
        &kinds::JOB,
        &kinds::CRON_JOB,
    ])
}

pub fn describe<'a>(index: &'a Index, object: &'a Object, report: &'a Report) -> Description<'a> {
    let model = Model::new(index);
    let events = events::about(index, object);
    let subject = object.to_string();
    let cites_it = |evidence: &Evidence| {
        let objects = std::iter::once(&object).chain(&events.events);
        objects.into_iter().any(|object| cites(evidence, object))
            || cites_log(index, evidence, object)
    };
    let findings = (report.findings.iter())
        .filter(|finding| finding.subject == subject || finding.evidence.iter().any(cites_it))
        .collect();
    Description {
        object,
        line: object.text().line(object.root().span().start),
        owners: owners(&model, object),
        pods: pods(index, &model, object),
        events,
        findings,
    }
}

fn cites(evidence: &Evidence, object: &Object) -> bool {
    let (source, bytes) = (object.source(), object.file_range());
    evidence.file == *source.path
        && evidence.input == *source.input
        && bytes.contains(&evidence.bytes.start)
}

fn cites_log(index: &Index, evidence: &Evidence, pod: &Object) -> bool {
    *pod.kind() == kinds::POD
        && index.logs().iter().any(|log| {
            let its_own = |it: &mgsift_index::Container| {
                *it.namespace == *pod.namespace() && *it.pod == *pod.name()
            };
            log.container().is_some_and(its_own) && evidence.file == *log.source.path
        })
}

fn owners<'a>(model: &Model<'a>, object: &Object) -> Vec<Owner<'a>> {
    let mut owners = Vec::new();
    for direct in model.direct_owners(object) {
        let chain = std::iter::once(direct.clone()).chain(model.owners(&direct));
        owners.extend(chain.enumerate().map(|(depth, id)| Owner {
            presence: model.presence(&id),
            id,
            depth,
        }));
    }
    owners
}

fn pods<'a>(index: &'a Index, model: &Model<'a>, object: &Object) -> Vec<&'a Object> {
    if *object.kind() == kinds::NODE {
        let pods = index.objects(&kinds::POD).par_iter();
        return pods
            .filter(|pod| node_name(pod) == Some(object.name()))
            .collect();
    }
    let id = ObjectId::from(object);
    let pods = index.objects_in(&kinds::POD, object.namespace()).iter();
    pods.filter(|pod| owners(model, pod).iter().any(|owner| owner.id == id))
        .collect()
}
