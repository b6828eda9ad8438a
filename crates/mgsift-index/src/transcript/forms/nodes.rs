//! Nodes, and the requests for their certificates.

use super::values::{condition, conditions, if_true, quantities, set_text, text};
use super::{Form, Rule, apply, pod};
use crate::kinds;
use crate::transcript::entry::{Entry, is_set};
use crate::transcript::field::{Field, Value};
use crate::transcript::view::{Aside, View};

#[rustfmt::skip]
pub(super) static TABLES: &[Form] = &[
    Form::new(&kinds::NODE, &["STATUS", "ROLES", "VERSION"], &[&[
        ("", "status.conditions", readiness),
        ("STATUS", "spec.unschedulable", |it| it.value.contains("SchedulingDisabled").then(|| Field::plain(it.value, true))),
        ("ROLES", "likely.metadata.labels", roles),
        ("VERSION", "status.nodeInfo.kubeletVersion", text),
        ("", "status.addresses", row_addresses),
        ("OS-IMAGE", "status.nodeInfo.osImage", text),
        ("KERNEL-VERSION", "status.nodeInfo.kernelVersion", text),
        ("CONTAINER-RUNTIME", "status.nodeInfo.containerRuntimeVersion", text),
    ]])
    .with_row(concat!(
        r"{name} (?<STATUS>(?:Ready|NotReady|Unknown)(?:,SchedulingDisabled)?) (?<ROLES>\S+) (?<AGE>{age}) (?<VERSION>v[0-9]\S*)",
        r"(?: (?<INTERNAL_IP>{address}) .*| (?<LABELS>\S+=\S*))?",
    )),
    Form::new(&kinds::CERTIFICATE_SIGNING_REQUEST, &["REQUESTOR", "CONDITION"], &[&[
        ("SIGNERNAME", "spec.signerName", text),
        ("REQUESTOR", "spec.username", text),
        ("CONDITION", "status.conditions", verdicts),
    ]])
    .finishing(unissued)
    .with_row(concat!(
        r"{name} (?<AGE>{age}) (?:(?<SIGNERNAME>[a-z0-9.-]+/\S+) )?(?<REQUESTOR>[a-z]\S+) (?:(?:{age}|<none>) )?",
        r"(?<CONDITION>Pending|(?:Approved|Denied)(?:,[A-Za-z]+)*)",
    )),
];

#[rustfmt::skip]
pub(super) static DESCRIPTIONS: &[Form] = &[
    Form::new(&kinds::NODE, &["Roles|Taints|System Info"], &[&[
        ("Taints", "spec.taints.*", |it| Field::list(it.extent(), it.values().map(pod::taint))),
        ("Unschedulable", "spec.unschedulable", if_true),
        ("Conditions", "status.conditions.*", conditions),
        ("Addresses", "status.addresses.*", addresses),
        ("Capacity", "status.capacity.*", quantities),
        ("Allocatable", "status.allocatable.*", quantities),
        ("System Info", "status.nodeInfo", |it| Some(apply(SYSTEM, it))),
        ("PodCIDR", "spec.podCIDR", text),
        ("ProviderID", "spec.providerID", text),
    ]])
    .settling(&["spec.providerID", "spec.podCIDR"]),
    Form::new(&kinds::CERTIFICATE_SIGNING_REQUEST, &["Requesting User"], &[&[
        ("Requesting User", "spec.username", text),
        ("Signer", "spec.signerName", text),
        ("Status", "status.conditions", verdicts),
    ]])
    .finishing(unissued),
];

static SYSTEM: &[Rule] = &[
    ("Boot ID", "bootID", text),
    ("Kernel Version", "kernelVersion", text),
    ("OS Image", "osImage", text),
    ("Operating System", "operatingSystem", text),
    ("Architecture", "architecture", text),
    ("Container Runtime Version", "containerRuntimeVersion", text),
    ("Kubelet Version", "kubeletVersion", text),
];

/// `NotReady` stands for both `False` and `Unknown`, and `Unknown` for no condition at all.
fn readiness<'a>(row: &Entry<'a>) -> Option<Field<'a>> {
    let status = match row.of("STATUS").split(',').next()? {
        "Ready" => "True",
        "NotReady" => "False",
        _ => return None,
    };
    let ready = Field::map(row.line).with("status", Field::word(row.of("STATUS"), status));
    Field::list(
        row.line,
        [ready.with("", condition(row.line, "Ready", status))],
    )
}

fn roles<'a>(entry: &Entry<'a>) -> Option<Field<'a>> {
    let label = |role| {
        (
            format!("node-role.kubernetes.io/{role}"),
            Field::word(role, ""),
        )
    };
    let labels = entry
        .value
        .split(',')
        .filter(|role| is_set(role))
        .map(label);
    Some(Field::new(entry.value, Value::Map(labels.collect())))
}

fn address<'a>(at: &'a str, kind: &str, address: &'a str) -> Option<Field<'a>> {
    let fields = Field::map(at).with("type", Field::word(at, kind));
    Some(fields.with("address", set_text(address)?))
}

fn addresses<'a>(entry: &Entry<'a>) -> Option<Field<'a>> {
    let addresses = entry
        .children
        .iter()
        .filter_map(|it| address(it.line, it.key, it.value));
    Field::list(entry.extent(), addresses)
}

fn row_addresses<'a>(row: &Entry<'a>) -> Option<Field<'a>> {
    let columns = [("INTERNAL-IP", "InternalIP"), ("EXTERNAL-IP", "ExternalIP")];
    let addresses = columns.map(|(column, kind)| address(row.of(column), kind, row.of(column)));
    Field::list(row.line, addresses.into_iter().flatten())
}

/// `Approved,Issued`, where the last is no condition. A pending request has none.
fn verdicts<'a>(entry: &Entry<'a>) -> Option<Field<'a>> {
    let words = entry
        .value
        .split(',')
        .filter(|it| !matches!(*it, "Pending" | "Issued"));
    Field::list(entry.value, words.map(|word| condition(word, word, "True")))
}

/// The text shows only whether there is a certificate, so one that was issued stays unknown.
fn unissued<'a>(view: &mut View<'a>, entry: &Entry<'a>) -> Vec<Aside<'a>> {
    let verdict = entry.child("CONDITION").or(entry.child("Status"));
    if verdict.is_some_and(|it| !it.value.contains("Issued")) {
        view.shown.0.insert("status.certificate".into());
    }
    Vec::new()
}
