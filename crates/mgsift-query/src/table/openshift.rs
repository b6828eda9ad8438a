//! OpenShift's operators, machines, add-ons and routes. Most have a CRD, but many inputs lack it.

use mgsift_document::Node;
use mgsift_index::Reading;

use super::Cell::{Annotation, Label, Or, Status, Text, With};
use super::cells::{commas, or};
use super::{AGE, Column, NAME, Row, Tables, column, wide};

const CONFIG: &str = "config.openshift.io";
const MACHINE: &str = "machine.openshift.io";
const MACHINE_CONFIG: &str = "machineconfiguration.openshift.io";
const OLM: &str = "operators.coreos.com";

/// OpenShift's API server adds this column to those of the CRD.
pub(super) const OPERATOR_MESSAGE: Column = column("MESSAGE", With(operator_message));
const AVAILABLE: Column = column("AVAILABLE", Status("Available"));
const PROGRESSING: Column = column("PROGRESSING", Status("Progressing"));
const DEGRADED: Column = column("DEGRADED", Status("Degraded"));
const DESIRED: Column = column("DESIRED", Text("spec.replicas"));
const CURRENT: Column = column("CURRENT", Text("status.replicas"));
const READY: Column = column("READY", Text("status.readyReplicas"));
const DISPLAY: Column = column("DISPLAY", Text("spec.displayName"));

#[rustfmt::skip]
pub(super) const TABLES: Tables = &[
    (CONFIG, "ClusterOperator", &[
        NAME,
        column("VERSION", With(|row| version_where(row.at("status.versions"), "name", "operator"))),
        AVAILABLE, PROGRESSING, DEGRADED,
        column("SINCE", With(|row| row.since(row.condition("Available", "lastTransitionTime")))),
        OPERATOR_MESSAGE,
    ]),
    (CONFIG, "ClusterVersion", &[
        NAME,
        column("VERSION", With(|row| version_where(row.at("status.history"), "state", "Completed"))),
        AVAILABLE, PROGRESSING,
        column("SINCE", With(|row| row.since(row.condition("Progressing", "lastTransitionTime")))),
        column("STATUS", With(|row| row.condition("Progressing", "message").str().into())),
    ]),
    (MACHINE_CONFIG, "MachineConfigPool", &[
        NAME,
        column("CONFIG", Text("status.configuration.name")),
        column("UPDATED", Status("Updated")),
        column("UPDATING", Status("Updating")),
        DEGRADED,
        column("MACHINECOUNT", Text("status.machineCount")),
        column("READYMACHINECOUNT", Text("status.readyMachineCount")),
        column("UPDATEDMACHINECOUNT", Text("status.updatedMachineCount")),
        column("DEGRADEDMACHINECOUNT", Text("status.degradedMachineCount")),
        AGE,
    ]),
    (MACHINE_CONFIG, "MachineConfig", &[
        NAME,
        column("GENERATEDBYCONTROLLER", Annotation("machineconfiguration.openshift.io/generated-by-controller-version")),
        column("IGNITIONVERSION", Text("spec.config.ignition.version")),
        AGE,
    ]),
    (MACHINE, "Machine", &[
        NAME,
        column("PHASE", Text("status.phase")),
        column("TYPE", Label("machine.openshift.io/instance-type")),
        column("REGION", Label("machine.openshift.io/region")),
        column("ZONE", Label("machine.openshift.io/zone")),
        AGE,
        wide("NODE", Text("status.nodeRef.name")),
        wide("PROVIDERID", Text("spec.providerID")),
        wide("STATE", Annotation("machine.openshift.io/instance-state")),
    ]),
    (MACHINE, "MachineSet", &[
        NAME, DESIRED, CURRENT, READY, column("AVAILABLE", Text("status.availableReplicas")), AGE,
    ]),
    (MACHINE, "ControlPlaneMachineSet", &[
        NAME, DESIRED, CURRENT, READY,
        column("UPDATED", Text("status.updatedReplicas")),
        column("UNAVAILABLE", Text("status.unavailableReplicas")),
        column("STATE", Text("spec.state")),
        AGE,
    ]),
    (MACHINE, "MachineHealthCheck", &[
        NAME,
        column("MAXUNHEALTHY", Text("spec.maxUnhealthy")),
        column("EXPECTEDMACHINES", Text("status.expectedMachines")),
        column("CURRENTHEALTHY", Text("status.currentHealthy")),
    ]),
    ("metal3.io", "BareMetalHost", &[
        NAME,
        wide("STATUS", Text("status.operationalStatus")),
        column("STATE", Text("status.provisioning.state")),
        column("CONSUMER", Text("spec.consumerRef.name")),
        wide("BMC", Text("spec.bmc.address")),
        column("ONLINE", Text("spec.online")),
        column("ERROR", Text("status.errorType")),
        AGE,
    ]),
    (OLM, "ClusterServiceVersion", &[
        NAME, DISPLAY,
        column("VERSION", Text("spec.version")),
        column("REPLACES", Text("spec.replaces")),
        column("PHASE", Text("status.phase")),
    ]),
    (OLM, "Subscription", &[
        NAME,
        column("PACKAGE", Text("spec.name")),
        column("SOURCE", Text("spec.source")),
        column("CHANNEL", Text("spec.channel")),
    ]),
    (OLM, "InstallPlan", &[
        NAME,
        column("CSV", Text("spec.clusterServiceVersionNames.0")),
        column("APPROVAL", Text("spec.approval")),
        column("APPROVED", Text("spec.approved")),
    ]),
    (OLM, "CatalogSource", &[
        NAME, DISPLAY, column("TYPE", Text("spec.sourceType")), column("PUBLISHER", Text("spec.publisher")), AGE,
    ]),
    ("packages.operators.coreos.com", "PackageManifest", &[
        NAME, column("CATALOG", Text("status.catalogSourceDisplayName")), AGE,
    ]),
    ("route.openshift.io", "Route", &[
        NAME,
        column("HOST/PORT", With(route_host)),
        column("PATH", Text("spec.path")),
        column("SERVICES", With(route_backends)),
        column("PORT", Or("spec.port.targetPort", "<all>")),
        column("TERMINATION", With(route_termination)),
        column("WILDCARD", Text("spec.wildcardPolicy")),
    ]),
];

fn version_where(list: Node<'_>, key: &str, value: &str) -> String {
    let found = list.items().find(|item| item.get(key).str() == value);
    found.map_or("", |item| item.get("version").str()).into()
}

fn operator_message(operator: Row<'_>) -> String {
    let worst_first = ["Available", "Degraded", "Progressing"];
    let is_amiss = |name: &&str| {
        let status = operator.condition(name, "status").str();
        !status.is_empty() && Reading::of(name, status) != Reading::Good
    };
    let words = worst_first
        .into_iter()
        .filter(is_amiss)
        .flat_map(|name| ["message", "reason"].map(|field| operator.condition(name, field).str()));
    let mut words = words.filter(|words| !words.is_empty());
    words.next().unwrap_or_default().into()
}

/// The host that routers admitted, or why they did not.
fn route_host(route: Row<'_>) -> String {
    let (asked, routers) = (route.text("spec.host"), route.at("status.ingress"));
    let verdicts = routers.items().filter_map(|router| {
        let mut conditions = router.get("conditions").items();
        Some((
            router,
            conditions.find(|it| it.get("type").str() == "Admitted")?,
        ))
    });
    let with = |status| {
        verdicts
            .clone()
            .filter(move |(_, it)| it.get("status").str() == status)
    };
    let hosts: Vec<&str> = with("True")
        .map(|(router, _)| router.get("host").str())
        .collect();
    let refusals: Vec<&str> = with("False")
        .map(|(_, it)| it.get("reason").str())
        .collect();
    let host = hosts.iter().find(|host| **host == asked).or(hosts.last());
    match (host, refusals.as_slice()) {
        _ if routers.is_null() => asked.into(),
        (None, []) => "Pending".into(),
        (None, [.., reason]) => (*reason).into(),
        (Some(host), []) if hosts.len() == 1 => (*host).into(),
        (Some(host), []) => format!("{host} ... {} more", hosts.len() - 1),
        (Some(host), _) => format!("{host} ... {} rejected", refusals.len()),
    }
}

fn route_backends(route: Row<'_>) -> String {
    let backends =
        std::iter::once(route.at("spec.to")).chain(route.at("spec.alternateBackends").items());
    let weight = |backend: Node<'_>| backend.get("weight").as_u64().map(u128::from);
    let total: u128 = backends.clone().filter_map(weight).sum();
    let takes_all = total > 0 && backends.clone().count() == 1;
    commas(backends.map(
        |backend| match (backend.get("name").str(), weight(backend)) {
            (name, Some(weight)) if !takes_all => {
                format!("{name}({}%)", weight * 100 / total.max(1))
            }
            (name, _) => name.into(),
        },
    ))
}

fn route_termination(route: Row<'_>) -> String {
    let termination = route.text("spec.tls.termination");
    match route.text("spec.tls.insecureEdgeTerminationPolicy") {
        "" => termination.into(),
        insecure => format!("{}/{insecure}", or(termination, "default")),
    }
}
