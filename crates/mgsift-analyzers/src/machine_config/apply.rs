//! Why the machine config daemon cannot bring a node to its configuration.
//!
//! The daemon's error shows in its log, in the Node, in the pool and in the operator. All those
//! copies, from every node, become one finding.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use jiff::SignedDuration;
use mgsift_cluster::pools;
use mgsift_engine::joined::gist;
use mgsift_engine::wording::{listed, phrase, shell_word};
use mgsift_engine::{
    Analyzer, Area, Cluster, Description, Draft, Facility, Layer, Needs, Object, Persistence, Risk,
    Role, Severity, Sighting, Topic, Verdict, Watch, group_by, kinds,
};

use super::NAMESPACE;

/// Daemons fail for some minutes of every install, until the first configuration is rendered.
const STARTING: SignedDuration = SignedDuration::from_mins(10);

/// What the daemon logs once its node is as it should be.
static APPLIED: LazyLock<Watch> = LazyLock::new(|| watch("In desired (?:config|state)"));

fn watch(regex: &str) -> Watch {
    Watch::new(regex).in_namespaces(&[NAMESPACE])
}

pub(super) struct ApplyFault {
    description: Description<'static>,
    /// Its capture `what` tells one fault from another.
    watch: LazyLock<Watch>,
    /// Takes `what` and the nodes.
    title: fn(&str, &str) -> String,
    label: &'static str,
    /// Whether only the end of the message says why, so that the title quotes it.
    ends_in_reason: bool,
    /// Takes `what` and a node, as shell words.
    remedy: fn(&str, &str) -> String,
    suspects: Option<Facility>,
    references: &'static [&'static str],
}

const fn description(
    id: &'static str,
    title: &'static str,
    role: Role,
    risk: Risk,
    explanation: &'static str,
    remedy: &'static str,
) -> Description<'static> {
    Description {
        id,
        title,
        area: Area::MACHINE_CONFIG,
        severity: Severity::Error,
        role,
        layer: Some(Layer::Services),
        component: Some("Machine Config Operator"),
        explanation,
        remedy,
        risk,
        references: Vec::new(),
    }
}

pub(super) static ON_DISK_DRIFT: ApplyFault = ApplyFault {
    description: description(
        "on-disk-drift",
        "A file on a node differs from its machine config",
        Role::Cause,
        Risk::Disruptive,
        "Someone or something changed or deleted a file that a MachineConfig owns. The daemon refuses to go on, so the pool and any update stop at that node.",
        "Restore the file, or force the daemon to write the configuration again.",
    ),
    watch: LazyLock::new(|| {
        watch(
            r#"(?:(?:content|mode) mismatch for file:?|on-disk state validating against \S+ could not stat file) "?(?<what>/[^\s";:\\]+)"?|unexpected on-disk state validating against rendered-[a-z0-9.-]+(?:"|$)"#,
        )
    }),
    title: |file, nodes| match file {
        "" => format!("The disk differs from the machine config on {nodes}"),
        file => format!("{file} differs from the machine config on {nodes}"),
    },
    label: "changed outside the machine config",
    ends_in_reason: false,
    remedy: |_, node| {
        format!(
            "Restore the file, or have it rewritten, which reboots the node: `oc debug node/{node} -- chroot /host touch /run/machine-config-daemon-force`. To keep the change, put it in a MachineConfig."
        )
    },
    suspects: None,
    references: &[
        "openshift/machine-config-operator pkg/daemon/on_disk_validation.go",
        "openshift/openshift-docs modules/machine-config-drift-detection.adoc",
    ],
};

pub(super) static OS_IMAGE_MISMATCH: ApplyFault = ApplyFault {
    description: description(
        "os-image-mismatch",
        "A node booted the wrong operating system image",
        Role::Cause,
        Risk::Disruptive,
        "The new deployment was staged but not finalised, often for want of space in /boot, so the node rebooted into the old one. The pool stops there.",
        "Find why the deployment was not finalised, then force the update again.",
    ),
    watch: LazyLock::new(|| {
        watch(r#"expected target osImageURL "?(?<what>[^\s",\\]+)"?(?:,? have "[^"]*")?"#)
    }),
    title: |_, nodes| format!("The old operating system image is still booted on {nodes}"),
    label: "the image that should have booted",
    ends_in_reason: false,
    remedy: |_, node| {
        format!(
            "Find why it was not finalised: `oc adm node-logs {node} -u ostree-finalize-staged`. Once that is mended, retry, which reboots the node: `oc debug node/{node} -- chroot /host touch /run/machine-config-daemon-force`"
        )
    },
    suspects: None,
    references: &[
        "openshift/machine-config-operator pkg/daemon/daemon.go",
        "openshift/runbooks alerts/machine-config-operator/MachineConfigDaemonPivotError.md",
    ],
};

pub(super) static RENDERED_CONFIG_MISSING: ApplyFault = ApplyFault {
    description: description(
        "rendered-config-missing",
        "A node runs a rendered machine config that does not exist",
        Role::Cause,
        Risk::Disruptive,
        "The daemon cannot compare the node with a configuration that is gone, so the pool is degraded. Either it was deleted, or during the install the bootstrap host and the cluster rendered different configurations. A daemon that only saw it late is harmless.",
        "Recreate the rendered MachineConfig, or correct the node's annotation.",
    ),
    watch: LazyLock::new(|| {
        watch(
            r#"(?:machineconfig\.machineconfiguration\.openshift\.io "|missing MachineConfig |bootstrap generated MC )(?<what>rendered-[a-z0-9.-]+)(?:" not found)?"#,
        )
    }),
    title: |config, nodes| {
        format!("MachineConfig {config} does not exist, but is needed on {nodes}")
    },
    label: "the daemon cannot find it",
    ends_in_reason: false,
    remedy: |config, node| {
        format!(
            "Recreate {config} from the node's copy: `oc debug node/{node} -- chroot /host cat /etc/machine-config-daemon/currentconfig`. In an install, read /etc/machine-config-daemon/bootstrapconfigdiff there, or compare /etc/mcs-machine-config-content.json with the pool's rendered MachineConfig, and fix the manifest that differs."
        )
    },
    suspects: None,
    references: &["openshift/machine-config-operator pkg/daemon/daemon.go"],
};

pub(super) static OS_UPDATE_FAILED: ApplyFault = ApplyFault {
    description: description(
        "os-update-failed",
        "A node cannot update its operating system",
        Role::Cause,
        Risk::Disruptive,
        "rpm-ostree cannot rebase to the new image, so the pool stops. The end of the message is usually a pull error or a conflict with a layered package. One failure that a retry mends is harmless.",
        "Fix the pull, or remove the layered packages.",
    ),
    watch: LazyLock::new(|| {
        watch(
            r#"(?:failed to update OS (?:to|from local storage:) (?<what>[^\s"]+[^\s":])|(?:error running|failed to execute) rpm-ostree \W{0,3}(?:update|install|override|kargs)\b)[^\n]*"#,
        )
    }),
    title: |_, nodes| format!("The operating system cannot be updated on {nodes}"),
    label: "the end says why",
    ends_in_reason: true,
    remedy: |_, node| {
        format!(
            "If the image cannot be pulled, fix the pull secret, mirror or proxy. If a transaction is in progress, restart rpm-ostreed on the node. For a package conflict, list the layers with `oc debug node/{node} -- chroot /host rpm-ostree status` and remove those that were added by hand. A conflict in an extension or kernel that a MachineConfig asks for is a bug to report."
        )
    },
    suspects: Some(Facility::ImagePulls),
    references: &[
        "openshift/machine-config-operator pkg/daemon/update.go",
        "openshift/runbooks alerts/machine-config-operator/MachineConfigDaemonPivotError.md",
    ],
};

pub(super) static CONFIG_UNRECONCILABLE: ApplyFault = ApplyFault {
    description: description(
        "config-unreconcilable",
        "A machine config holds a change that a running node cannot take",
        Role::Cause,
        Risk::Disruptive,
        "Disks, file systems, links, directories, appended files and users other than core can be set only when a node is first provisioned. A MachineConfig that changes them degrades the pool, which takes no further configuration.",
        "Delete or correct the MachineConfig that makes the change.",
    ),
    watch: LazyLock::new(|| {
        watch(r#"can'+t reconcile config \S+ with (?<what>rendered-[a-z0-9.-]+): [^"\\\n]*"#)
    }),
    title: |config, nodes| format!("{config} holds a change that cannot be made on {nodes}"),
    label: "the end names the change",
    ends_in_reason: false,
    remedy: |_, _| {
        "Correct the MachineConfig that makes the change, which is probably the newest in `oc get machineconfigs --sort-by=.metadata.creationTimestamp`".into()
    },
    suspects: None,
    references: &["openshift/machine-config-operator pkg/daemon/update.go"],
};

pub(super) static DRAIN_FAILED: ApplyFault = ApplyFault {
    description: description(
        "drain-failed",
        "A node cannot be drained for an update",
        Role::Symptom,
        Risk::ReadOnly,
        "The machine config operator has tried for an hour to empty the node, which stays cordoned while its pool waits. The finding folds under the check that names the pod, when the controller's log was collected.",
        "Find the pod in the machine config controller's log.",
    ),
    watch: LazyLock::new(|| {
        watch(r"(?<what>failed to drain node)(?: ?: \S+)? (?:after \d+ \w+|\(\d+ tries\))")
    }),
    title: |_, nodes| format!("The drain of {nodes} has failed"),
    label: "the daemon gave up",
    ends_in_reason: false,
    remedy: |_, _| {
        format!(
            "Find the pod that cannot be evicted: `oc -n {NAMESPACE} logs deployment/machine-config-controller -c machine-config-controller --tail=50`. Up to 4.10 it is in the log of the node's machine config daemon."
        )
    },
    suspects: None,
    references: &[
        "openshift/machine-config-operator pkg/daemon/drain.go",
        "openshift/runbooks alerts/machine-config-operator/MachineConfigControllerDrainError.md",
    ],
};

impl ApplyFault {
    fn draft(
        &self,
        cluster: &Cluster<'_>,
        what: &str,
        sightings: &[Sighting<'_>],
    ) -> Option<Draft> {
        let nodes: BTreeSet<&str> = sightings.iter().filter_map(node_of).collect();
        let collected: Vec<&Object> = nodes
            .iter()
            .filter_map(|node| cluster.get(&kinds::NODE, "", node))
            .collect();
        let names = if nodes.is_empty() {
            "a node".into()
        } else {
            listed(&nodes, 2)
        };
        let subject = match nodes.len() {
            0 if what.is_empty() => "A node".into(),
            0 => phrase(what, 253),
            1 => format!("Node {names}"),
            _ => format!("Nodes {names}"),
        };
        let persistence = Persistence {
            recovered_by: Some(&APPLIED),
            ..Persistence::USUAL
        };
        let mut title = (self.title)(&phrase(what, 253), &names);
        if let Some(reason) = last_words(sightings).filter(|_| self.ends_in_reason) {
            title = format!("{title}: {reason}");
        }
        let draft = Draft::new(subject, title)
            .remedy((self.remedy)(
                &shell_word(what),
                &shell_word(nodes.first().unwrap_or(&"NODE")),
            ))
            .seen(sightings, &persistence, self.label)?;
        // Early releases give the detail on a line of its own, which another check may know.
        let draft = match what {
            "" => draft.role(Role::Symptom),
            _ => draft,
        };
        let only_logged = sightings
            .iter()
            .all(|sighting| sighting.log().is_some() || !sighting.namespace().is_empty());
        let done = !collected.is_empty() && collected.iter().all(|node| !pools::is_updating(node));
        if !draft.is_active() || (only_logged && done) {
            let (first, last) = Sighting::period_of(sightings)?;
            return (last.duration_since(first) >= STARTING).then(|| draft.recovered(Some(last)));
        }
        let mut pools: Vec<Topic> = collected
            .iter()
            .filter_map(|node| pools::pool_of(node))
            .chain(pools::pool_of_config(what))
            .map(Topic::pool)
            .collect();
        if pools.is_empty() {
            pools.push(Topic::operator("machine-config"));
        }
        let draft = draft.breaks_all(pools).severity(Severity::Error);
        Some(draft.suspects_all(self.suspects))
    }
}

impl Analyzer for ApplyFault {
    fn describe(&self) -> Description<'_> {
        Description {
            references: self.references.to_vec(),
            ..self.description.clone()
        }
    }

    fn needs(&self) -> Needs {
        Needs::default().watch(&self.watch).watch(&APPLIED)
    }

    fn analyze(&self, cluster: &Cluster<'_>) -> Verdict {
        cluster.require_watched(&self.watch)?;
        let mut sightings = cluster.sightings(&self.watch);
        // The controller logs the same words of any node, for a moment, while its cache fills.
        sightings.retain(|sighting| {
            !matches!(
                sighting.container(),
                "machine-config-controller" | "machine-config-server"
            )
        });
        let groups = group_by(sightings, |sighting| sighting.capture("what"));
        Ok(groups
            .iter()
            .filter(|(_, sightings)| !sightings.iter().all(is_retried))
            .filter_map(|(what, sightings)| self.draft(cluster, what, sightings))
            .collect())
    }
}

/// The end of the fullest copy of an error. Pools and logs spell its line breaks `\n`.
fn last_words(sightings: &[Sighting<'_>]) -> Option<String> {
    let errors = sightings.iter().map(Sighting::with_reason);
    let error = errors.max_by_key(|it| it.len())?.replace("\\n", "\n");
    let lines = error
        .lines()
        .map(|it| it.trim_matches([' ', '-', ':', '"', '\\']));
    let last = lines
        .rev()
        .find(|it| !it.is_empty() && !it.starts_with("exit status"))?;
    Some(gist(last))
}

/// The daemon tries a pull five times, and fails only after the last. These lines hold the reason.
fn is_retried(sighting: &Sighting<'_>) -> bool {
    !sighting.is_pasted() && sighting.matched().contains(" (will retry): ")
}

/// A pool says `Node <name> is reporting: "<error>"`, and only the daemon speaks of its own node.
fn node_of<'a>(sighting: &Sighting<'a>) -> Option<&'a str> {
    let before = sighting.before();
    let quoted = before
        .rsplit_once(" is reporting")
        .and_then(|(before, _)| before.rsplit_once("Node "))
        .map(|(_, node)| node);
    let own = matches!(sighting.container(), "" | "machine-config-daemon");
    quoted.or_else(|| sighting.node().filter(|_| own))
}
