//! `machine-never-joins`

use std::sync::LazyLock;

use jiff::SignedDuration;
use mgsift_cluster::nodes::{addresses, is_master};
use mgsift_engine::wording::shell_word;
use mgsift_engine::{
    Analyzer, Area, Channel, Citation, Cluster, Description, Draft, Facility, Layer, Needs, Object,
    Persistence, Risk, Role, Severity, Topic, Verdict, Watch, kinds,
};

use super::{NAMESPACE, controllers, creation};
use crate::names::named;

const BOOTING: SignedDuration = SignedDuration::from_mins(15);
/// A physical host is inspected, imaged and rebooted twice.
const BOOTING_METAL: SignedDuration = SignedDuration::from_mins(60);

/// The alert, as a bug report quotes it.
static PASTED: LazyLock<Watch> = LazyLock::new(|| {
    Watch::new(r"machine \S+ does not have valid node reference").on(&[Channel::Pastes])
});

pub(super) struct MachineNeverJoins;

impl Analyzer for MachineNeverJoins {
    fn describe(&self) -> Description<'_> {
        Description {
            id: "machine-never-joins",
            title: "A Machine never becomes a node",
            area: Area::MACHINES,
            severity: Severity::Error,
            role: Role::Symptom,
            layer: Some(Layer::Services),
            component: Some("Cloud Compute / Machine API Providers"),
            explanation: "The Machine reports no error, but has had no node for 15 minutes, or an hour on bare metal. If it is Provisioned and has made no certificate request, it did not get its Ignition configuration from port 22623, or its boot image is too old.",
            remedy: "Approve the pending request in `oc get csr` that comes from this Machine's host. If there is none, read the instance's console log, and check that it reaches api-int on port 22623.",
            risk: Risk::Disruptive,
            references: vec![
                "openshift/machine-api-operator install/0000_90_machine-api-operator_04_alertrules.yaml",
                "openshift/machine-api-operator docs/user/Alerts.md",
            ],
        }
    }

    fn needs(&self) -> Needs {
        Needs::watching(&[&PASTED]).kinds([&kinds::MACHINE])
    }

    fn analyze(&self, cluster: &Cluster<'_>) -> Verdict {
        if let Err(missing) = cluster.require(&kinds::MACHINE) {
            cluster.require_watched(&PASTED).map_err(|_| missing)?;
            let draft = Draft::new("A Machine", self.describe().title)
                .breaks(Facility::Capacity)
                .suspects(Facility::NodeAdmission);
            return Ok(draft
                .seen(
                    &cluster.sightings(&PASTED),
                    &Persistence::ONCE,
                    "it has no node",
                )
                .into_iter()
                .collect());
        }
        let (booted, unborn): (Vec<&Object>, Vec<&Object>) = cluster
            .objects(&kinds::MACHINE)
            .filter(|machine| is_overdue(cluster, machine))
            .partition(|machine| machine.at("status.phase").str() == "Provisioned");
        let booted = draft(&booted, "got an instance, but never joined the cluster")
            .map(|draft| draft.suspects(Facility::NodeAdmission));
        let unborn = draft(&unborn, "never got an instance").map(|draft| {
            draft.suspects(controllers()).suspects(Topic::operator("cloud-credential")).risk(Risk::ReadOnly).remedy(format!(
                "Find what the controller waits for: `oc -n {NAMESPACE} describe machine.machine.openshift.io {}` and `oc -n {NAMESPACE} logs deployment/machine-api-controllers -c machine-controller`",
                shell_word(unborn[0].name())
            ))
        });
        Ok(booted.into_iter().chain(unborn).collect())
    }
}

fn is_overdue(cluster: &Cluster<'_>, machine: &Object) -> bool {
    let on_metal = machine.at("spec.providerSpec.value.kind").str()
        == "BareMetalMachineProviderSpec"
        || machine.annotation("metal3.io/BareMetalHost").exists();
    let patience = if on_metal { BOOTING_METAL } else { BOOTING };
    matches!(
        machine.at("status.phase").str(),
        "" | "Provisioning" | "Provisioned"
    ) && machine.at("status.nodeRef").is_null()
        && machine.deleted_at().is_none()
        && cluster.is_older(machine.created_at(), patience)
        && creation::error_of(cluster, machine).is_none()
        && !has_unlinked_node(cluster, machine)
}

/// Hosts that were installed by hand run well beside Machines that were never linked to them.
fn has_unlinked_node(cluster: &Cluster<'_>, machine: &Object) -> bool {
    let masters = |kind| cluster.objects(kind).filter(|it| is_master(it)).count();
    let is_its_host = |node: &Object| {
        node.name() == machine.name()
            || addresses(node).any(|one| addresses(machine).any(|other| one == other))
    };
    (is_master(machine) && masters(&kinds::NODE) >= masters(&kinds::MACHINE))
        || cluster.objects(&kinds::NODE).any(is_its_host)
}

fn draft(machines: &[&Object], predicate: &str) -> Option<Draft> {
    let names = named(machines.iter().copied());
    let mut draft = Draft::new(&names, format!("{names} {predicate}")).since(Some(
        machines
            .iter()
            .filter_map(|machine| machine.created_at())
            .min()?,
    ));
    for machine in machines.iter().take(3) {
        let phase = Some(machine.at("status.phase")).filter(|phase| phase.exists());
        draft = draft.cite(Citation::field(
            phase.unwrap_or(machine.at("metadata.creationTimestamp")),
            "and still no node",
        ));
    }
    Some(
        draft
            .breaks_all(machines.iter().copied())
            .breaks(Facility::Capacity),
    )
}
