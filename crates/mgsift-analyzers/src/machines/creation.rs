//! Machines whose instance the cloud will not create, or has lost.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use jiff::SignedDuration;
use mgsift_cluster::nodes::is_master;
use mgsift_engine::wording::shell_word;
use mgsift_engine::{
    Analyzer, Area, Citation, Cluster, Description, Draft, Facility, Layer, Needs, Node, Object,
    Persistence, Risk, Role, Severity, Sighting, Topic, Verdict, Watch, kinds,
};
use mgsift_index::LogOrigin;

use super::NAMESPACE;
use crate::etcd::members::Probes;
use crate::etcd::recovery;
use crate::joined;
use crate::names::named;

/// The controller retries errors that may pass.
const RETRYING: SignedDuration = SignedDuration::from_mins(10);

static NO_ROOM: LazyLock<Watch> = LazyLock::new(|| {
    Watch::new(concat!(
        r"InsufficientInstanceCapacity|do not have sufficient \S+ capacity|(?:Vcpu|Instance|Volume|Address|Vpc|NatGateway)LimitExceeded",
        r"|more vCPU capacity than your current|InsufficientFreeAddressesInSubnet|MaxSpotInstanceCountExceeded",
        // The AWS provider passes on a refusal's words without its code.
        r"|not enough free addresses in subnet|exceeded your maximum \w+ storage limit|Max spot instance count exceeded",
        r"|ZONE_RESOURCE_POOL_EXHAUSTED|does not have enough resources available to fulfill|Quota '\w+' exceeded|Quota exceeded\. Metric: \w+",
        r"|SkuNotAvailable|ZonalAllocationFailed|exceeding approved [a-z0-9 ]+ quota|exceeding quota limits? of \w+",
        r"|Quota exceeded for (?:cores|instances|ram|resources)|No valid host was found|Insufficient disk space on datastore|error\(MissingQuota\)",
    ))
    .in_namespaces(&[NAMESPACE])
});
static NOT_CREATED: LazyLock<Watch> = LazyLock::new(|| {
    Watch::new(r"(?:error launching instance|error creating EC2 instance|failed to create instance via compute service|reconciler failed to Create machine|InvalidConfiguration: failed to reconcile machine|failed to create vm |error creating Openstack instance)[^\n]*").in_namespaces(&[NAMESPACE])
});
static LOST: LazyLock<Watch> = LazyLock::new(|| {
    Watch::new("can'+t find created instance|Instance not found on provider")
        .in_namespaces(&[NAMESPACE])
});

/// Each failed Machine belongs to exactly one of these checks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Creation {
    Failed,
    NoRoom,
    InstanceLost,
}

impl Analyzer for Creation {
    fn describe(&self) -> Description<'_> {
        let (id, title, layer, explanation, remedy) = match self {
            Self::Failed => (
                "machine-create-failed",
                "A Machine cannot be created",
                Layer::Services,
                "The provider rejects the Machine's specification, such as its image, subnet or instance type, or the credentials. Without workers, ingress, authentication, the console, monitoring and the registry all fail. It is harmless once the MachineSet has all its nodes.",
                "Delete a failed Machine only if it is no master, and you have corrected the image, subnet, instance type or other setting that the provider rejects, in its MachineSet's providerSpec. It is then made again. This lists them: `oc -n openshift-machine-api get machines.machine.openshift.io`",
            ),
            Self::NoRoom => (
                "cloud-quota-or-capacity",
                "The cloud has no quota or capacity for an instance",
                Layer::Infrastructure,
                "The account has reached a limit, or the zone has no instances of that type left, so nodes are missing. It is harmless when a retry succeeded.",
                "Delete a failed Machine only if it is no master, and you have raised the quota or chosen another zone or instance type.",
            ),
            Self::InstanceLost => (
                "machine-instance-lost",
                "A Machine's instance no longer exists",
                Layer::Infrastructure,
                "The instance was deleted outside the cluster, or reclaimed by the cloud. Its Machine stays Failed, and is not replaced until someone deletes it.",
                "Delete the Machine only if it is no master, and the cloud's console confirms that its instance is gone. Its MachineSet then replaces it.",
            ),
        };
        Description {
            id,
            title,
            area: Area::MACHINES,
            severity: Severity::Error,
            role: Role::Cause,
            layer: Some(layer),
            component: Some("Cloud Compute / Machine API Providers"),
            explanation,
            remedy,
            risk: Risk::Destructive,
            references: vec![
                "openshift/machine-api-operator pkg/controller/machine/controller.go",
                "openshift/machine-api-provider-aws pkg/actuators/machine/instances.go",
                "openshift/machine-api-provider-azure pkg/cloud/azure/actuators/machine/reconciler.go",
                "openshift/machine-api-provider-gcp pkg/cloud/gcp/actuators/machine/reconciler.go",
                "openshift/machine-api-provider-openstack pkg/machine/actuator.go",
                "openshift/openshift-docs modules/machine-delete.adoc",
            ],
        }
    }

    fn needs(&self) -> Needs {
        Needs::default()
            .kinds([&kinds::MACHINE, &kinds::MACHINE_SET])
            .watch(self.watch())
    }

    fn analyze(&self, cluster: &Cluster<'_>) -> Verdict {
        if let Err(missing) = cluster.require(&kinds::MACHINE) {
            cluster.require_watched(self.watch()).map_err(|_| missing)?;
            return Ok(self.in_messages(cluster).into_iter().collect());
        }
        // Masters stand apart, since their remedy differs.
        let mut groups: BTreeMap<(bool, String), Vec<(&Object, Node<'_>)>> = BTreeMap::new();
        for machine in cluster
            .objects(&kinds::MACHINE)
            .filter(|machine| machine.deleted_at().is_none())
        {
            if let Some(error) =
                error_of(cluster, machine).filter(|error| Self::of(error.str()) == *self)
            {
                groups
                    .entry((is_master(machine), likeness(machine, error.str())))
                    .or_default()
                    .push((machine, error));
            }
        }
        Ok(groups
            .values()
            .filter_map(|failed| self.draft(cluster, failed))
            .collect())
    }
}

impl Creation {
    fn watch(self) -> &'static Watch {
        match self {
            Self::Failed => &NOT_CREATED,
            Self::NoRoom => &NO_ROOM,
            Self::InstanceLost => &LOST,
        }
    }

    fn of(error: &str) -> Self {
        [Self::NoRoom, Self::InstanceLost]
            .into_iter()
            .find(|check| check.watch().pattern.find(error).is_some())
            .unwrap_or(Self::Failed)
    }

    fn in_messages(self, cluster: &Cluster<'_>) -> Option<Draft> {
        let mut sightings = cluster.sightings(self.watch());
        sightings.retain(|sighting| self != Self::Failed || Self::of(sighting.text()) == self);
        sightings.retain(|sighting| !only_waits(sighting.text()));
        let first = sightings.first()?;
        let title = format!(
            "{}: {}",
            self.describe().title,
            joined::gist(first.matched())
        );
        let mut draft = Draft::new("A Machine", title).breaks(Facility::Capacity);
        let is_installers = |sighting: &Sighting<'_>| {
            sighting.text().contains("failed to generate asset")
                || sighting
                    .log()
                    .is_some_and(|log| log.origin == LogOrigin::Installer)
        };
        if self == Self::NoRoom && sightings.iter().all(is_installers) {
            draft = draft.risk(Risk::Disruptive).remedy(
                "Raise the quota, or choose another zone or instance type in install-config.yaml, and install again.",
            );
        }
        draft.seen(&sightings, &Persistence::USUAL, "the provider's answer")
    }

    fn draft(self, cluster: &Cluster<'_>, failed: &[(&Object, Node<'_>)]) -> Option<Draft> {
        let &(first, error) = failed.first()?;
        let machines = || failed.iter().map(|(machine, _)| *machine);
        let names = named(machines());
        let delete = format!(
            "`oc -n {NAMESPACE} delete machine.machine.openshift.io {}`",
            shell_word(first.name())
        );
        let edit = set_of(first).map_or("the Machine's providerSpec".into(), |set| {
            format!(
                "`oc -n {NAMESPACE} edit machineset.machine.openshift.io {}`",
                shell_word(set)
            )
        });
        let why = joined::gist(error.str().lines().next().unwrap_or_default());
        let (title, repair) = match self {
            Self::Failed => (
                format!("{names} cannot be created: {why}"),
                match is_about_credentials(error.str()) {
                    true => "its credentials Secret exists, and the cloud gives that account the rights that it needs".into(),
                    false => format!("you have corrected the setting that the provider rejects in {edit}"),
                },
            ),
            Self::NoRoom => (
                format!("The cloud has no quota or capacity for {names}: {why}"),
                format!(
                    "you have raised the quota, or chosen another zone or instance type in {edit}"
                ),
            ),
            Self::InstanceLost => (
                format!("The cloud no longer has the instance of {names}"),
                "the cloud's console confirms that its instance is gone".into(),
            ),
        };
        let draft = Draft::new(&names, title).quoting(error.str());
        let mut draft = match (is_master(first), lost_quorum(cluster)) {
            (true, Some(loss)) => draft.note(loss).remedy(recovery::DISASTER_RECOVERY),
            (true, None) => draft.remedy(format!(
                "Go on only if {repair}. {}",
                recovery::replacing_master(cluster, &delete)
            )),
            (false, _) => draft.remedy(format!(
                "Delete a Machine only if {repair}. Take one at a time, and a MachineSet makes it again: {delete}"
            )),
        };
        for (_, error) in failed.iter().take(3) {
            let found = self
                .watch()
                .pattern
                .find(error.str())
                .filter(|_| self != Self::Failed);
            draft = draft.cite(Citation::fragment(
                *error,
                found.map_or(0..error.str().len(), |found| found.range),
                "the provider's answer",
            ));
        }
        if machines().all(|machine| is_replaced(cluster, machine)) {
            return Some(draft.recovered(None));
        }
        if self != Self::InstanceLost {
            draft = draft.since(machines().filter_map(Object::created_at).min());
        }
        if machines().all(|machine| machine.at("status.phase").str() != "Failed") {
            draft = draft.grace(RETRYING);
        }
        if is_about_credentials(error.str()) {
            draft = draft.suspects(Topic::operator("cloud-credential"));
        }
        let nodes = machines()
            .filter_map(|machine| machine.at("status.nodeRef.name").as_str())
            .map(Topic::node);
        let capacity = machines()
            .any(|machine| !is_master(machine))
            .then_some(Facility::Capacity.into());
        Some(draft.breaks_all(machines().map(Topic::from).chain(nodes).chain(capacity)))
    }
}

/// Says so if half of the masters, or more, are lost or down.
fn lost_quorum(cluster: &Cluster<'_>) -> Option<String> {
    let is_lost = |machine: &Object| {
        error_of(cluster, machine).map(|error| Creation::of(error.str()) == Creation::InstanceLost)
    };
    // A Machine that never got an instance never had a vote.
    let voters: Vec<&Object> = cluster
        .objects(&kinds::MACHINE)
        .filter(|machine| is_master(machine) && is_lost(machine) != Some(false))
        .collect();
    let lost = voters
        .iter()
        .filter(|machine| is_lost(machine) == Some(true));
    let node = |machine: &&Object| {
        let name = machine.at("status.nodeRef.name").as_str();
        name.unwrap_or(machine.name()).to_owned()
    };
    let out: BTreeSet<String> = lost
        .map(node)
        .chain(recovery::members_down(cluster))
        .collect();
    let size = match cluster.is_single_node() {
        true => 1,
        false => voters.len().max(recovery::USUAL_SIZE),
    };
    let answers = Probes::read(cluster).prove_quorum();
    (out.len() * 2 >= size && !answers).then(|| {
        format!(
            "Quorum is lost: {} of {size} masters are gone or down.",
            out.len()
        )
    })
}

/// Why a Machine has failed, or still has no instance.
pub(super) fn error_of<'a>(cluster: &Cluster<'a>, machine: &'a Object) -> Option<Node<'a>> {
    let said = |message: &Node<'_>| !message.str().is_empty();
    let phase = machine.at("status.phase");
    if !matches!(phase.str(), "" | "Provisioning" | "Failed") {
        return None;
    }
    let conditions = machine.at("status.providerStatus.conditions").items();
    let failed = conditions
        .filter(|condition| condition.get("reason").str().contains("Fail"))
        .map(|condition| condition.get("message"));
    let refusals = cluster
        .events_of(&machine.into())
        .filter(|event| event.reason() == "FailedCreate" && !only_waits(event.message().str()));
    let newest = refusals
        .max_by_key(|event| event.last_time())
        .map(|event| event.message());
    let mut messages = [machine.at("status.errorMessage")]
        .into_iter()
        .chain(failed)
        .chain(newest);
    messages
        .find(said)
        .or(Some(phase).filter(|phase| phase.str() == "Failed"))
}

/// Some providers report each wait for a booting instance as a failure.
fn only_waits(message: &str) -> bool {
    message.contains("failed to Create machine: requeue in")
}

fn set_of(machine: &Object) -> Option<&str> {
    let owner = machine
        .owner()
        .filter(|(kind, _)| kind.name() == "MachineSet")
        .map(|(_, name)| name);
    owner.or(machine
        .label("machine.openshift.io/cluster-api-machineset")
        .as_str())
}

/// Whether its MachineSet has every node that it wants, even so.
fn is_replaced(cluster: &Cluster<'_>, machine: &Object) -> bool {
    let set = set_of(machine)
        .and_then(|name| cluster.get(&kinds::MACHINE_SET, machine.namespace(), name));
    set.is_some_and(|set| {
        // The set's own count lags, and is frozen while its controller is down.
        let running = cluster.objects(&kinds::MACHINE).filter(|other| {
            set_of(other) == Some(set.name()) && other.at("status.phase").str() == "Running"
        });
        let ready = set.at("status.readyReplicas").as_u64().unwrap_or(0);
        ready.min(running.count() as u64) >= set.at("spec.replicas").as_u64().unwrap_or(1)
    })
}

fn is_about_credentials(error: &str) -> bool {
    let error = error.to_ascii_lowercase();
    [
        "authfailure",
        "unauthorized",
        "not authorized",
        "authorizationfailed",
        "credential",
        "invalid_grant",
    ]
    .iter()
    .any(|word| error.contains(word))
}

/// The error without the names, zones and request IDs that differ between Machines.
fn likeness(machine: &Object, error: &str) -> String {
    let error = error.replace(machine.name(), "");
    error
        .split_whitespace()
        .filter(|word| !word.contains(|character: char| character.is_ascii_digit()))
        .collect()
}
