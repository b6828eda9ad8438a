//! The tables of OpenShift's own kinds. Their descriptions have the generic form.

use super::Form;
use super::values::{age, column_condition, condition, number, set_text, text};
use crate::kinds;
use crate::transcript::entry::Entry;
use crate::transcript::field::Field;

#[rustfmt::skip]
pub(super) static TABLES: &[Form] = &[
    Form::new(&kinds::CLUSTER_OPERATOR, &["AVAILABLE", "PROGRESSING", "DEGRADED|FAILING"], &[&[
        ("VERSION", "status.versions", operator_version),
        ("", "status.conditions", operator_conditions),
    ]])
    .with_row(concat!(
        r"(?<NAME>[a-z][a-z./-]+) (?:(?<VERSION>[0-9]\S*) )?(?<AVAILABLE>{status}) (?<PROGRESSING>{status}) (?<DEGRADED>{status}) ",
        r"(?<SINCE>{age})(?: (?<MESSAGE>\S.*?))?",
    )),
    Form::new(&kinds::CLUSTER_VERSION, &["AVAILABLE", "PROGRESSING", "SINCE"], &[&[("", "status", version_status)]])
        .with_row(r"(?<NAME>version) (?:(?<VERSION>[0-9]\S*) )?(?<AVAILABLE>{status}) (?<PROGRESSING>{status}) (?<SINCE>{age}) (?<STATUS>\S.*?)"),
    Form::new(&kinds::MACHINE_CONFIG_POOL, &["UPDATED", "UPDATING"], &[&[
        ("CONFIG", "status.configuration.name", text),
        ("", "status.conditions", |row| Field::list(row.line, ["Updated", "Updating", "Degraded"].into_iter().filter_map(|it| column_condition(row, it)))),
        ("MACHINECOUNT", "status.machineCount", number),
        ("READYMACHINECOUNT", "status.readyMachineCount", number),
        ("UPDATEDMACHINECOUNT", "status.updatedMachineCount", number),
        ("DEGRADEDMACHINECOUNT", "status.degradedMachineCount", number),
    ]])
    .with_row(concat!(
        r"{name} (?:(?<CONFIG>rendered-\S+) )?(?<UPDATED>{status}) (?<UPDATING>{status}) (?<DEGRADED>{status}) (?<MACHINECOUNT>[0-9]+) ",
        r"(?<READYMACHINECOUNT>[0-9]+) (?<UPDATEDMACHINECOUNT>[0-9]+) (?<DEGRADEDMACHINECOUNT>[0-9]+)(?: (?<AGE>{age}))?",
    )),
    Form::new(&kinds::MACHINE_CONFIG, &["GENERATEDBYCONTROLLER"], &[]),
    Form::new(&kinds::MACHINE, &["PHASE", "REGION", "ZONE"], &[&[
        ("PHASE", "status.phase", text),
        ("NODE", "status.nodeRef.name", text),
        ("PROVIDERID", "spec.providerID", text),
    ]])
    .with_row(r"(?<NAME>[a-z0-9]+-[a-z0-9.-]+) (?<PHASE>Provisioned|Provisioning|Deleting) (?:[^\s/]+ ){0,3}(?<AGE>{age})"),
    Form::new(&kinds::MACHINE_SET, &[], &[&[
        ("DESIRED", "spec.replicas", number),
        ("CURRENT", "status.replicas", number),
        ("READY", "status.readyReplicas", number),
        ("AVAILABLE", "status.availableReplicas", number),
    ]]),
    Form::new(&kinds::CLUSTER_SERVICE_VERSION, &["DISPLAY", "REPLACES", "PHASE"], &[&[
        ("DISPLAY", "spec.displayName", text),
        ("VERSION", "spec.version", text),
        ("REPLACES", "spec.replaces", text),
        ("PHASE", "status.phase", text),
    ]]),
    Form::new(&kinds::SUBSCRIPTION, &["PACKAGE", "SOURCE", "CHANNEL"], &[&[
        ("PACKAGE", "spec.name", text),
        ("SOURCE", "spec.source", text),
        ("CHANNEL", "spec.channel", text),
    ]]),
    Form::new(&kinds::INSTALL_PLAN, &["CSV", "APPROVAL"], &[&[
        ("CSV", "spec.clusterServiceVersionNames", super::values::words),
        ("APPROVAL", "spec.approval", text),
        ("APPROVED", "spec.approved", super::values::boolean),
    ]]),
    Form::new(&kinds::CATALOG_SOURCE, &["DISPLAY", "PUBLISHER"], &[&[("TYPE", "spec.sourceType", text)]]),
];

fn operator_version<'a>(entry: &Entry<'a>) -> Option<Field<'a>> {
    let version = Field::map(entry.value).with("name", Field::word(entry.value, "operator"));
    Field::list(entry.value, [version.with("version", text(entry)?)])
}

/// The message is that of the worst condition, and the time is that of `Available`.
fn operator_conditions<'a>(row: &Entry<'a>) -> Option<Field<'a>> {
    let mut message = set_text(row.of("MESSAGE"));
    let read = |(name, healthy): (&str, &str)| {
        let mut condition = column_condition(row, name)?;
        if condition.str("status") != healthy && condition.str("status") != "Unknown" {
            condition.add("message", message.take());
        }
        let since = row.child("SINCE").filter(|_| name == "Available");
        Some(condition.with("lastTransitionTime", since.and_then(age)))
    };
    let healthy = [
        ("Available", "True"),
        ("Degraded", "False"),
        ("Failing", "False"),
        ("Progressing", "False"),
    ];
    Field::list(row.line, healthy.into_iter().filter_map(read))
}

/// The row gives the last version that completed. Its STATUS, which is the message of
/// `Progressing`, names the next one, and says so when the operator is failing.
fn version_status<'a>(row: &Entry<'a>) -> Option<Field<'a>> {
    let (message, since) = (row.of("STATUS"), row.child("SINCE").and_then(age));
    let progressing = column_condition(row, "Progressing")?
        .with("message", set_text(message))
        .with("lastTransitionTime", since.clone());
    let is_failing =
        message.starts_with("Unable to apply ") || message.starts_with("Error while reconciling");
    let failing = is_failing
        .then(|| condition(row.line, "Failing", "True").with("message", Field::text(message)));
    let target = ["Working towards ", "Unable to apply "]
        .iter()
        .find_map(|it| message.strip_prefix(it));
    let target = target.and_then(|rest| rest.split([':', ' ']).next());
    let entry = |version: &'a str, state: &str| {
        Some(
            Field::map(row.line)
                .with("state", Field::word(row.line, state))
                .with("version", set_text(version)?),
        )
    };
    let next = target
        .and_then(|it| entry(it, "Partial"))
        .map(|it| it.with("startedTime", since));
    let history = next
        .into_iter()
        .chain(entry(row.of("VERSION"), "Completed"));
    let conditions = [
        column_condition(row, "Available"),
        failing,
        Some(progressing),
    ];
    let status = Field::map(row.line)
        .with(
            "conditions",
            Field::list(row.line, conditions.into_iter().flatten()),
        )
        .with(
            "desired.version",
            set_text(target.unwrap_or(row.of("VERSION"))),
        )
        .with("history", Field::list(row.line, history));
    Some(status)
}
