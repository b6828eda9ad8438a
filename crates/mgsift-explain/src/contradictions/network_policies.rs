//! `networkpolicy-blocks-call`

use mgsift_cluster::{CallFailure, Direction, ObjectId, Peer, Selector, addresses};
use mgsift_engine::wording::phrase;
use mgsift_engine::{Area, Citation, Cluster, Detail, Draft, Object, Risk, Role, kinds, pods};

use super::listening;
use crate::callers::{Caller, Callers, Complaints, Need};
use crate::check::Check;
use crate::commands::oc_command;

pub(crate) static CHECK: Check = Check {
    id: "networkpolicy-blocks-call",
    title: "A NetworkPolicy blocks a call that a workload makes",
    area: Area::NETWORK,
    role: Role::Cause,
    explanation: "A workload calls a Service, and the NetworkPolicies that select either end allow no such traffic, or leave the caller no way to the name server. A rule that might allow the call is taken to allow it. It is an error when the caller fails.",
    remedy: "Add a rule that allows this call. Do not delete the policy, which would open all that it protects.",
    risk: Risk::Disruptive,
    references: &[],
    reads: &[&kinds::NETWORK_POLICY],
    find,
};

/// OpenShift's name servers listen on the second.
const DNS_PORTS: [u64; 2] = [53, 5353];

fn find(cluster: &Cluster<'_>) -> Vec<Draft> {
    let callers = Callers::of(cluster);
    let calls = cluster.objects(&kinds::SERVICE).flat_map(|service| {
        callers
            .all(service)
            .iter()
            .filter(|it| it.need > Need::Exposes)
            .map(move |it| (it, service))
    });
    let blocked = calls.filter_map(|(caller, service)| blocked_call(cluster, caller, service));
    blocked.chain(blocked_egress(cluster)).collect()
}

fn blocked_call(cluster: &Cluster<'_>, caller: &Caller, service: &Object) -> Option<Draft> {
    let model = cluster.model();
    let has_labels = |pod: &&Object| pod.shows("metadata.labels") && !pods::is_finished(pod);
    let described = |runner: &ObjectId| {
        model.pods_of(runner).find(has_labels).or(model
            .find(runner)
            .filter(|it| pods::template_shows(it, "metadata.labels")))
    };
    let from = described(&caller.id).filter(|it| !pods::uses_host_network(it))?;
    let to = described(&(*model.servers(service).first()?).into())?;
    if caller.failure == Some(CallFailure::Unresolved) {
        return None;
    }
    let ports = service.at("spec.ports").items().filter(|it| {
        caller
            .port
            .is_none_or(|port| it.get("port").as_u64() == Some(port.into()))
    });
    let targets: Vec<Option<u64>> = ports
        .map(|port| {
            let target = port.get("targetPort");
            let mut declared = listening::declared(to).into_iter();
            target.as_u64().or_else(|| {
                declared
                    .find(|it| listening::is_meant(*it, target))?
                    .get("containerPort")
                    .as_u64()
            })
        })
        .collect();
    let (policy, direction) = [
        (to, Direction::Ingress, from),
        (from, Direction::Egress, to),
    ]
    .into_iter()
    .find_map(|(pod, direction, peer)| {
        let blocking = targets
            .iter()
            .map(|port| model.blocking_policy(pod, direction, Peer::Pod(peer), *port));
        Some((*blocking.collect::<Option<Vec<_>>>()?.first()?, direction))
    })?;
    let draft = draft(
        policy,
        direction,
        format!("{policy} keeps {} from reaching {service}", caller.id),
    );
    // Only this caller is cut off, so the Service itself is not broken.
    let victims = model
        .pods_of(&caller.id)
        .filter(|_| caller.need >= Need::Fails);
    Some(caller.weigh(victims.fold(draft.concerns(service), Draft::breaks)))
}

/// Calls to the name server, and to addresses that no pod serves.
fn blocked_egress(cluster: &Cluster<'_>) -> Vec<Draft> {
    let (model, complaints) = (cluster.model(), Complaints::of(cluster));
    let drafts = complaints.0.iter().filter_map(|complaint| {
        let pod = model
            .find(&complaint.pod_id())
            .filter(|it| it.shows("metadata.labels"))?;
        let blocking = |port| model.blocking_policy(pod, Direction::Egress, Peer::Outside, port);
        let mut callees = complaint
            .callees
            .iter()
            .filter_map(|(id, _)| model.find(id));
        let (policy, callee, detail) = match complaint.words.call_failure()? {
            CallFailure::Unresolved => {
                let [first, second] = DNS_PORTS.map(|port| blocking(Some(port)));
                (
                    first.and(second)?,
                    "the name server".into(),
                    Detail::Underlies,
                )
            }
            // A Service may send the call on to another port, so all must be shut.
            CallFailure::TimedOut if callees.all(|it| model.servers(it).is_empty()) => {
                let mut texts = complaint.words.all_texts();
                let address = texts.find_map(|text| {
                    Some(&text[addresses(text).find(|it| it.is_explicit)?.range])
                })?;
                (blocking(None)?, phrase(address, 120), Detail::Usual)
            }
            _ => return None,
        };
        let title = format!(
            "{policy} keeps {} from reaching {callee}",
            model.workload_of(&pod.into())
        );
        let draft = draft(policy, Direction::Egress, title).cite(complaint.words.citation.clone());
        let is_for_all = Selector::of(policy.at("spec.podSelector")).is_none_or(|it| it.is_empty());
        let namespace = is_for_all.then(|| ObjectId::new(&kinds::NAMESPACE, "", pod.namespace()));
        Some(
            draft
                .breaks(pod)
                .breaks_all(namespace)
                .since(complaint.since)
                .detail(detail),
        )
    });
    drafts.collect()
}

fn draft(policy: &Object, direction: Direction, title: String) -> Draft {
    let rules = direction.rules(policy);
    let (field, label) = match rules.is_empty() {
        true => (policy.at("spec.policyTypes"), "and it allows nothing"),
        false => (rules, "and none of these allows the call"),
    };
    Draft::new(policy, title)
        .cite(Citation::field(policy.at("spec.podSelector"), "it isolates these pods"))
        .cite(Citation::field(field, label))
        .breaks(policy)
        .detail(Detail::Underlies)
        .remedy(format!(
            "If the call is meant to work, add a rule for it with {}. Do not delete the policy, which would open all that it protects.",
            oc_command("edit", &policy.into())
        ))
}
