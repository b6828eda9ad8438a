//! Claims, volumes and storage classes.

use super::network::namespaced;
use super::values::{access_modes, boolean, conditions, deletion, labels, requirement, text};
use super::{Form, pod};
use crate::kinds;
use crate::transcript::entry::Entry;
use crate::transcript::field::{Field, Value};

#[rustfmt::skip]
pub(super) static TABLES: &[Form] = &[
    Form::new(&kinds::PERSISTENT_VOLUME_CLAIM, &["STATUS", "VOLUME", "CAPACITY"], &[&[
        ("STATUS", "status.phase", phase),
        ("STATUS", "metadata.deletionTimestamp", deletion),
        ("VOLUME", "spec.volumeName", text),
        ("CAPACITY", "status.capacity.storage", text),
        ("ACCESS MODES", "status.accessModes", access_modes),
        ("STORAGECLASS", "spec.storageClassName", text),
        ("VOLUMEMODE", "spec.volumeMode", text),
    ]])
    .with_row(concat!(
        r"{name} (?<STATUS>Bound|Pending|Lost|Terminating) (?:(?<VOLUME>\S+) (?<CAPACITY>[0-9]\S*) (?<ACCESS_MODES>R[A-Z,]+) )?",
        r"(?:(?<STORAGECLASS>[a-z]\S*) )?(?:<unset> )?(?<AGE>{age})",
    )),
    Form::new(&kinds::PERSISTENT_VOLUME, &["RECLAIM POLICY", "CLAIM"], &[&[
        ("CAPACITY", "spec.capacity.storage", text),
        ("ACCESS MODES", "spec.accessModes.*", access_modes),
        ("RECLAIM POLICY", "spec.persistentVolumeReclaimPolicy", text),
        ("STATUS", "status.phase", phase),
        ("STATUS", "metadata.deletionTimestamp", deletion),
        ("CLAIM", "spec.claimRef", namespaced),
        ("STORAGECLASS", "spec.storageClassName", text),
        ("REASON", "status.reason", text),
        ("VOLUMEMODE", "spec.volumeMode", text),
    ]]),
    Form::new(&kinds::STORAGE_CLASS, &["PROVISIONER"], &[&[
        ("NAME", "metadata.annotations", |it| default_class(it.value, it.value.ends_with("(default)"))),
        ("PROVISIONER", "provisioner", text),
        ("RECLAIMPOLICY", "reclaimPolicy", text),
        ("VOLUMEBINDINGMODE", "volumeBindingMode", text),
        ("ALLOWVOLUMEEXPANSION", "allowVolumeExpansion", boolean),
    ]]),
    Form::new(&kinds::VOLUME_ATTACHMENT, &["ATTACHER", "ATTACHED"], &[&[
        ("ATTACHER", "spec.attacher", text),
        ("PV", "spec.source.persistentVolumeName", text),
        ("NODE", "spec.nodeName", text),
        ("ATTACHED", "status.attached", boolean),
    ]]),
    Form::new(&kinds::CSI_DRIVER, &["ATTACHREQUIRED"], &[&[("ATTACHREQUIRED", "spec.attachRequired", boolean)]]),
];

#[rustfmt::skip]
pub(super) static DESCRIPTIONS: &[Form] = &[
    Form::new(&kinds::PERSISTENT_VOLUME_CLAIM, &["StorageClass", "Volume"], &[&[
        ("StorageClass", "spec.storageClassName", text),
        ("Status", "status.phase", phase),
        ("Status", "metadata.deletionTimestamp", deletion),
        ("Volume", "spec.volumeName", text),
        ("Capacity", "status.capacity.storage", text),
        ("Access Modes", "status.accessModes", access_modes),
        ("VolumeMode", "spec.volumeMode", text),
        ("Conditions", "status.conditions", conditions),
    ]]),
    Form::new(&kinds::PERSISTENT_VOLUME, &["Claim", "Reclaim Policy"], &[&[
        ("StorageClass", "spec.storageClassName", text),
        ("Status", "status.phase", phase),
        ("Status", "metadata.deletionTimestamp", deletion),
        ("Claim", "spec.claimRef", namespaced),
        ("Reclaim Policy", "spec.persistentVolumeReclaimPolicy", text),
        ("Access Modes", "spec.accessModes.*", access_modes),
        ("VolumeMode", "spec.volumeMode", text),
        ("Capacity", "spec.capacity.storage", text),
        ("Node Affinity", "spec.nodeAffinity.*", node_affinity),
        ("Message", "status.message", text),
        ("Source", "spec", pod::source),
    ]]),
    Form::new(&kinds::STORAGE_CLASS, &["IsDefaultClass"], &[&[
        ("IsDefaultClass", "metadata.annotations", |it| default_class(it.value, it.value == "Yes")),
        ("Provisioner", "provisioner", text),
        ("Parameters", "parameters.*", labels),
        ("AllowVolumeExpansion", "allowVolumeExpansion", boolean),
        ("ReclaimPolicy", "reclaimPolicy", text),
        ("VolumeBindingMode", "volumeBindingMode", text),
    ]]),
];

fn phase<'a>(entry: &Entry<'a>) -> Option<Field<'a>> {
    text(entry).filter(|_| !entry.value.starts_with("Terminating"))
}

fn default_class(at: &str, is_default: bool) -> Option<Field<'_>> {
    let key = "storageclass.kubernetes.io/is-default-class".into();
    is_default.then(|| Field::new(at, Value::Map(vec![(key, Field::word(at, "true"))])))
}

fn node_affinity<'a>(entry: &Entry<'a>) -> Option<Field<'a>> {
    let term = |term: &Entry<'a>| {
        let requirements = Field::list(term.extent(), term.values().map(requirement));
        Field::map(term.whole).with("matchExpressions", requirements)
    };
    let terms = entry.child("Required Terms")?;
    let terms = Field::list(terms.extent(), terms.children.iter().map(term))?;
    Some(Field::map(entry.extent()).with("required.nodeSelectorTerms", terms))
}
