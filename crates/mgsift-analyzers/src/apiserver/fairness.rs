//! Priority levels whose queues are full, from each API server's own dump.

use std::collections::BTreeMap;

use mgsift_engine::wording::{counted, phrase, shell_word};
use mgsift_engine::{
    Analyzer, Area, Citation, Cluster, Description, Draft, Facility, Layer, Missing, Needs, Risk,
    Role, Severity, Topic, Unchecked, Verdict,
};
use mgsift_index::{ApiRequest, Attachment, AttachmentKind, PriorityLevel};

/// A burst of clients, as when another server restarts, queues a few requests for a moment.
const BACKLOG: u64 = 20;
/// The counters run since the server started, and every start rejects some.
const FEWEST_REJECTED: u64 = 100;
const REJECTED_ONE_IN: u64 = 100;

pub(super) struct PriorityLevelSaturated;

impl Analyzer for PriorityLevelSaturated {
    fn describe(&self) -> Description<'_> {
        Description {
            id: "priority-level-saturated",
            title: "The API server queues and rejects the requests of a priority level",
            area: Area::API_SERVER,
            severity: Severity::Error,
            role: Role::Cause,
            layer: Some(Layer::ApiServer),
            component: Some("kube-apiserver"),
            explanation: "A level of API Priority and Fairness has used all its seats, so its clients wait or get 429. One client that floods it is named; if none stands out, etcd is probably slow. It is a warning while requests queue on several servers, or on one that has also rejected many. One server's backlog alone, or rejections at some time since a start, are only worth knowing.",
            remedy: "Find the client that fills the level, and make it ask less.",
            risk: Risk::ReadOnly,
            references: vec![
                "k8s.io/apiserver/pkg/util/flowcontrol/apf_controller_debug.go",
                "openshift/must-gather collection-scripts/gather_priority_and_fairness",
            ],
        }
    }

    fn needs(&self) -> Needs {
        Needs::default()
            .attachment(AttachmentKind::PriorityLevels)
            .attachment(AttachmentKind::ApiRequests)
    }

    fn analyze(&self, cluster: &Cluster<'_>) -> Verdict {
        let mut by_name: BTreeMap<&str, Vec<_>> = BTreeMap::new();
        for file in cluster
            .index()
            .attachments_of(AttachmentKind::PriorityLevels)
        {
            for level in file.priority_levels().filter(|it| !it.name.is_empty()) {
                by_name.entry(level.name).or_default().push((file, level));
            }
        }
        if by_name.is_empty() {
            return Err(Unchecked::NotCollected(Missing {
                what: "the API servers' priority levels".into(),
                command: "oc adm must-gather".into(),
            }));
        }
        Ok(by_name
            .into_iter()
            .filter_map(|(name, it)| draft(cluster, name, it))
            .collect())
    }
}

fn queues(level: &PriorityLevel<'_>) -> bool {
    level.waiting >= BACKLOG
}

fn rejects(level: &PriorityLevel<'_>) -> bool {
    level.rejected >= FEWEST_REJECTED.max(level.dispatched / REJECTED_ONE_IN)
}

fn draft(
    cluster: &Cluster<'_>,
    name: &str,
    mut servers: Vec<(&Attachment, PriorityLevel<'_>)>,
) -> Option<Draft> {
    servers.retain(|(_, level)| queues(level) || rejects(level));
    servers.first()?;
    let levels = || servers.iter().map(|(_, level)| level);
    let waiting = levels().map(|it| it.waiting).fold(0, u64::saturating_add);
    let rejected = levels().map(|it| it.rejected).fold(0, u64::saturating_add);
    let queueing = levels().filter(|it| queues(it)).count();
    let subject = format!("priority level {}", phrase(name, 100));
    let title = match queueing {
        0 => format!(
            "The API server has rejected {} of {subject}",
            counted(rejected, "request")
        ),
        _ => format!("{waiting} requests wait in {subject} of the API server"),
    };
    let rows = servers.iter().map(|(file, level)| {
        let label = format!(
            "{} waiting, {} rejected since the start",
            level.waiting, level.rejected
        );
        Citation::snippet(file, level.line, label)
    });
    let mut draft = Draft::new(&subject, &title)
        .cite_all(rows)
        .suspects_all([Topic::operator("etcd"), Facility::ApiCapacity.into()]);
    draft = match flood(cluster, name) {
        Some((file, request, count)) => {
            let flow = Some(request.flow).filter(|it| !it.is_empty());
            let flow = phrase(flow.unwrap_or(request.flow_schema), 200);
            let label = format!("one of its {count} waiting requests");
            draft
                .title(format!("{title}, most of them from {flow}"))
                .cite(Citation::snippet(file, request.line, label))
                .remedy(format!(
                    "Find out why {flow} asks so much: `oc get apirequestcounts -o yaml` shows what it asks for. `oc get flowschema {} -o yaml` shows who shares its level.",
                    shell_word(request.flow_schema)
                ))
        }
        None => draft.remedy(
            "Check etcd first, since slow requests hold their seats. Then see who asks most with `oc get apirequestcounts -o yaml`.",
        ),
    };
    Some(
        match queueing > 1 || levels().any(|it| queues(it) && rejects(it)) {
            true => draft
                .at_most(Severity::Warning)
                .breaks(Facility::ApiCapacity),
            false => draft.severity(Severity::Info),
        },
    )
}

/// A request of the flow that has over half of a level's backlog, and how many it has there.
fn flood<'a>(cluster: &Cluster<'a>, level: &str) -> Option<(&'a Attachment, ApiRequest<'a>, u64)> {
    let mut flows = BTreeMap::new();
    let mut total = 0;
    for file in cluster.index().attachments_of(AttachmentKind::ApiRequests) {
        for request in file
            .api_requests()
            .filter(|it| it.is_waiting && it.level == level)
        {
            let flow = flows.entry((request.flow_schema, request.flow));
            flow.or_insert((file, request, 0)).2 += 1;
            total += 1;
        }
    }
    let largest = flows.into_values().max_by_key(|(.., count)| *count);
    largest.filter(|(.., count)| *count >= BACKLOG / 2 && count * 2 > total)
}
