//! The custom resources of the operators that OpenShift installs, for an input without their CRDs.

use super::Cell::{Since, Status, Text, With};
use super::{AGE, Column, NAME, Tables, column, wide};

const CONSOLE: &str = "console.openshift.io";
const MONITORING: &str = "monitoring.coreos.com";
const OVN: &str = "k8s.ovn.org";
const SNAPSHOT: &str = "snapshot.storage.k8s.io";

const TEXT: Column = column("TEXT", Text("spec.text"));
const STATUS: Column = column("STATUS", Text("status.status"));
const READY_TO_USE: Column = column("READYTOUSE", Text("status.readyToUse"));
const RESTORE_SIZE: Column = column("RESTORESIZE", Text("status.restoreSize"));

const fn monitor(replicas: &'static str) -> [Column; 8] {
    [
        NAME,
        column("VERSION", Text("spec.version")),
        column(replicas, Text("spec.replicas")),
        column("READY", Text("status.availableReplicas")),
        column("RECONCILED", Status("Reconciled")),
        column("AVAILABLE", Status("Available")),
        AGE,
        wide("PAUSED", Text("status.paused")),
    ]
}

#[rustfmt::skip]
pub(super) const TABLES: Tables = &[
    ("apiserver.openshift.io", "APIRequestCount", &[
        NAME,
        column("REMOVEDINRELEASE", Text("status.removedInRelease")),
        column("REQUESTSINCURRENTHOUR", Text("status.currentHour.requestCount")),
        column("REQUESTSINLAST24H", Text("status.requestCount")),
    ]),
    ("autoscaling.openshift.io", "MachineAutoscaler", &[
        NAME,
        column("REF KIND", Text("spec.scaleTargetRef.kind")),
        column("REF NAME", Text("spec.scaleTargetRef.name")),
        column("MIN", Text("spec.minReplicas")),
        column("MAX", Text("spec.maxReplicas")),
        AGE,
    ]),
    (CONSOLE, "ConsoleLink", &[NAME, TEXT, column("URL", Text("spec.href")), column("MENU", Text("spec.menu")), AGE]),
    (CONSOLE, "ConsoleNotification", &[NAME, TEXT, column("LOCATION", Text("spec.location")), AGE]),
    (MONITORING, "Alertmanager", &monitor("REPLICAS")),
    (MONITORING, "Prometheus", &monitor("DESIRED")),
    (MONITORING, "ThanosRuler", &monitor("REPLICAS")),
    (OVN, "AdminPolicyBasedExternalRoute", &[NAME, column("LAST UPDATE", Since("status.lastTransitionTime")), STATUS]),
    (OVN, "EgressFirewall", &[NAME, column("EGRESSFIREWALL STATUS", Text("status.status"))]),
    (OVN, "EgressIP", &[
        NAME,
        column("EGRESSIPS", Text("spec.egressIPs.0")),
        column("ASSIGNED NODE", Text("status.items.0.node")),
        column("ASSIGNED EGRESSIPS", Text("status.items.0.egressIP")),
    ]),
    (OVN, "EgressQoS", &[NAME, STATUS]),
    ("policy.networking.k8s.io", "AdminNetworkPolicy", &[NAME, column("PRIORITY", Text("spec.priority")), AGE]),
    (SNAPSHOT, "VolumeSnapshot", &[
        NAME, READY_TO_USE,
        column("SOURCEPVC", Text("spec.source.persistentVolumeClaimName")),
        column("SOURCESNAPSHOTCONTENT", Text("spec.source.volumeSnapshotContentName")),
        RESTORE_SIZE,
        column("SNAPSHOTCLASS", Text("spec.volumeSnapshotClassName")),
        column("SNAPSHOTCONTENT", Text("status.boundVolumeSnapshotContentName")),
        column("CREATIONTIME", Since("status.creationTime")),
        AGE,
    ]),
    (SNAPSHOT, "VolumeSnapshotClass", &[
        NAME, column("DRIVER", Text("driver")), column("DELETIONPOLICY", Text("deletionPolicy")), AGE,
    ]),
    (SNAPSHOT, "VolumeSnapshotContent", &[
        NAME, READY_TO_USE, RESTORE_SIZE,
        column("DELETIONPOLICY", Text("spec.deletionPolicy")),
        column("DRIVER", Text("spec.driver")),
        column("VOLUMESNAPSHOTCLASS", Text("spec.volumeSnapshotClassName")),
        column("VOLUMESNAPSHOT", Text("spec.volumeSnapshotRef.name")),
        column("VOLUMESNAPSHOTNAMESPACE", Text("spec.volumeSnapshotRef.namespace")),
        AGE,
    ]),
    ("tuned.openshift.io", "Profile", &[
        NAME,
        column("TUNED", Text("spec.config.tunedProfile")),
        column("APPLIED", Status("Applied")),
        column("DEGRADED", Status("Degraded")),
        column("MESSAGE", With(|row| row.condition("Applied", "message").str().into())),
        AGE,
    ]),
];
