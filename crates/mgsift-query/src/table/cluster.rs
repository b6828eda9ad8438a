//! Nodes, events, configuration and access control.

use std::collections::BTreeSet;

use jiff::SignedDuration;
use mgsift_diagnosis::wording::human_duration;
use mgsift_document::Node;
use mgsift_index::Event;

use super::Cell::{self, Count, Length, Or, Text, With};
use super::cells::{NONE, UNKNOWN, age, commas, or};
use super::{AGE, CREATED_AT, Column, NAME, Row, Tables, column, wide};

const RBAC: &str = "rbac.authorization.k8s.io";
const WEBHOOKS: &[Column] = &[NAME, column("WEBHOOKS", Length("webhooks")), AGE];
#[rustfmt::skip]
const BINDINGS: &[Column] = &[
    NAME,
    column("ROLE", With(|row| format!("{}/{}", row.text("roleRef.kind"), row.text("roleRef.name")))),
    AGE,
    wide("USERS", With(|row| subjects(row, "User"))),
    wide("GROUPS", With(|row| subjects(row, "Group"))),
    wide("SERVICEACCOUNTS", With(|row| subjects(row, "ServiceAccount"))),
];

#[rustfmt::skip]
pub(super) const TABLES: Tables = &[
    ("", "Node", &[
        NAME,
        column("STATUS", With(node_status)),
        column("ROLES", With(node_roles)),
        AGE,
        column("VERSION", Text("status.nodeInfo.kubeletVersion")),
        wide("INTERNAL-IP", With(|row| node_address(row, "InternalIP"))),
        wide("EXTERNAL-IP", With(|row| node_address(row, "ExternalIP"))),
        wide("OS-IMAGE", Or("status.nodeInfo.osImage", UNKNOWN)),
        wide("KERNEL-VERSION", Or("status.nodeInfo.kernelVersion", UNKNOWN)),
        wide("CONTAINER-RUNTIME", Or("status.nodeInfo.containerRuntimeVersion", UNKNOWN)),
    ]),
    ("", "Namespace", &[NAME, column("STATUS", Text("status.phase")), AGE]),
    ("", "Event", &[
        column("LAST SEEN", With(|row| age(Event::new(row.object).last_time(), row.now))),
        column("TYPE", Text("type")),
        column("REASON", Text("reason")),
        column("OBJECT", With(involved)),
        wide("SUBOBJECT", With(|row| or(row.text("involvedObject.fieldPath"), row.text("regarding.fieldPath")))),
        wide("SOURCE", With(event_source)),
        column("MESSAGE", With(|row| Event::new(row.object).message().str().trim().into())),
        wide("FIRST SEEN", With(|row| age(Event::new(row.object).first_time(), row.now))),
        wide("COUNT", With(|row| Event::new(row.object).count().to_string())),
        wide("NAME", Cell::Name),
    ]),
    ("", "ConfigMap", &[
        NAME, column("DATA", With(|row| (row.at("data").len() + row.at("binaryData").len()).to_string())), AGE,
    ]),
    ("", "Secret", &[NAME, column("TYPE", Text("type")), column("DATA", Length("data")), AGE]),
    ("", "ServiceAccount", &[NAME, column("SECRETS", Length("secrets")), AGE]),
    ("", "LimitRange", &[NAME, CREATED_AT]),
    ("", "ResourceQuota", &[
        NAME,
        column("REQUEST", With(|row| quotas(row, |name| !name.starts_with("limits.")))),
        column("LIMIT", With(|row| quotas(row, |name| name.starts_with("limits.")))),
        AGE,
    ]),
    (RBAC, "Role", &[NAME, CREATED_AT]),
    (RBAC, "ClusterRole", &[NAME, CREATED_AT]),
    (RBAC, "RoleBinding", BINDINGS),
    (RBAC, "ClusterRoleBinding", BINDINGS),
    ("coordination.k8s.io", "Lease", &[NAME, column("HOLDER", Text("spec.holderIdentity")), AGE]),
    ("certificates.k8s.io", "CertificateSigningRequest", &[
        NAME, AGE,
        column("SIGNERNAME", Or("spec.signerName", NONE)),
        column("REQUESTOR", Text("spec.username")),
        column("REQUESTEDDURATION", With(requested_duration)),
        column("CONDITION", With(signing_state)),
    ]),
    ("apiextensions.k8s.io", "CustomResourceDefinition", &[NAME, CREATED_AT]),
    ("apiregistration.k8s.io", "APIService", &[
        NAME, column("SERVICE", With(api_backend)), column("AVAILABLE", With(api_availability)), AGE,
    ]),
    ("admissionregistration.k8s.io", "MutatingWebhookConfiguration", WEBHOOKS),
    ("admissionregistration.k8s.io", "ValidatingWebhookConfiguration", WEBHOOKS),
    ("scheduling.k8s.io", "PriorityClass", &[
        NAME,
        column("VALUE", Count("value")),
        column("GLOBAL-DEFAULT", Or("globalDefault", "false")),
        AGE,
        column("PREEMPTIONPOLICY", Text("preemptionPolicy")),
    ]),
    ("node.k8s.io", "RuntimeClass", &[NAME, column("HANDLER", Text("handler")), AGE]),
    ("flowcontrol.apiserver.k8s.io", "FlowSchema", &[
        NAME,
        column("PRIORITYLEVEL", Text("spec.priorityLevelConfiguration.name")),
        column("MATCHINGPRECEDENCE", Count("spec.matchingPrecedence")),
        column("DISTINGUISHERMETHOD", Or("spec.distinguisherMethod.type", NONE)),
        AGE,
        column("MISSINGPL", With(|row| or(row.condition("Dangling", "status").str(), "?"))),
    ]),
    ("flowcontrol.apiserver.k8s.io", "PriorityLevelConfiguration", &[
        NAME,
        column("TYPE", Text("spec.type")),
        column("NOMINALCONCURRENCYSHARES", With(concurrency_shares)),
        column("QUEUES", Or("spec.limited.limitResponse.queuing.queues", NONE)),
        column("HANDSIZE", Or("spec.limited.limitResponse.queuing.handSize", NONE)),
        column("QUEUELENGTHLIMIT", Or("spec.limited.limitResponse.queuing.queueLengthLimit", NONE)),
        AGE,
    ]),
];

fn node_status(node: Row<'_>) -> String {
    let readiness = match node.object.condition("Ready") {
        Some(ready) if ready.is_true() => "Ready",
        Some(_) => "NotReady",
        None => "Unknown",
    };
    let cordoned = node.at("spec.unschedulable").as_bool() == Some(true);
    commas(std::iter::once(readiness).chain(cordoned.then_some("SchedulingDisabled")))
}

fn node_roles(node: Row<'_>) -> String {
    let roles: BTreeSet<&str> = (node.at("metadata.labels").entries())
        .filter_map(|(key, value)| match key {
            "kubernetes.io/role" => value.as_str(),
            key => key.strip_prefix("node-role.kubernetes.io/"),
        })
        .filter(|role| !role.is_empty())
        .collect();
    or(commas(roles), NONE)
}

fn node_address(node: Row<'_>, wanted: &str) -> String {
    let mut addresses = node.at("status.addresses").items();
    let found = addresses.find(|address| address.get("type").str() == wanted);
    found
        .map_or(NONE, |address| address.get("address").str())
        .into()
}

fn involved(event: Row<'_>) -> String {
    match Event::new(event.object).involved() {
        Some(object) => format!("{}/{}", object.kind.name().to_lowercase(), object.name),
        None => event.text("involvedObject.kind").to_lowercase(),
    }
}

fn event_source(event: Row<'_>) -> String {
    let component = or(
        event.text("source.component"),
        &or(
            event.text("reportingComponent"),
            event.text("reportingController"),
        ),
    );
    match or(event.text("source.host"), event.text("reportingInstance")).as_str() {
        "" => component,
        host => format!("{component}, {host}"),
    }
}

fn quotas(quota: Row<'_>, wanted: fn(&str) -> bool) -> String {
    let mut limits: Vec<_> = quota
        .at("status.hard")
        .entries()
        .filter(|(name, _)| wanted(name))
        .collect();
    limits.sort_by_key(|(name, _)| *name);
    let usage = |(name, hard): (&str, Node<'_>)| {
        let used = or(quota.at("status.used").get(name).str(), "0");
        format!("{name}: {used}/{}", hard.str())
    };
    Vec::from_iter(limits.into_iter().map(usage)).join(", ")
}

fn subjects(binding: Row<'_>, kind: &str) -> String {
    let subjects = binding
        .at("subjects")
        .items()
        .filter(|it| it.get("kind").str() == kind);
    let names = subjects.map(|subject| match (kind, subject.get("name").str()) {
        ("ServiceAccount", name) => format!("{}/{name}", subject.get("namespace").str()),
        (_, name) => name.into(),
    });
    Vec::from_iter(names).join(", ")
}

fn requested_duration(request: Row<'_>) -> String {
    let seconds = request.at("spec.expirationSeconds").as_i64();
    seconds.map_or(NONE.into(), |seconds| {
        human_duration(SignedDuration::from_secs(seconds))
    })
}

fn signing_state(request: Row<'_>) -> String {
    let has = |name: &&str| request.object.condition(name).is_some();
    let decision = ["Denied", "Approved"]
        .into_iter()
        .find(has)
        .unwrap_or("Pending");
    let issued = (!request.text("status.certificate").is_empty()).then_some("Issued");
    commas(
        std::iter::once(decision)
            .chain(Some("Failed").filter(has))
            .chain(issued),
    )
}

fn api_backend(api: Row<'_>) -> String {
    match api.text("spec.service.name") {
        "" => "Local".into(),
        name => format!("{}/{name}", api.text("spec.service.namespace")),
    }
}

fn api_availability(api: Row<'_>) -> String {
    match ["status", "reason"].map(|field| api.condition("Available", field).str()) {
        [status @ "True", _] | [status, ""] => or(status, "Unknown"),
        [status, reason] => format!("{status} ({reason})"),
    }
}

/// The field was renamed in Kubernetes 1.26.
fn concurrency_shares(level: Row<'_>) -> String {
    let older = or(level.text("spec.limited.assuredConcurrencyShares"), NONE);
    or(level.text("spec.limited.nominalConcurrencyShares"), &older)
}
