//! The description of a pod, whose spec a workload's template repeats.

use super::values::{self, conditions, deletion, if_true, labels, number, set_text, text, time};
use super::{Form, Rule, apply, container};
use crate::kinds;
use crate::transcript::entry::Entry;
use crate::transcript::field::{Field, Value};
use crate::transcript::view::{Aside, View};

pub(super) static DESCRIPTIONS: &[Form] = &[Form::new(
    &kinds::POD,
    &["Node|Start Time|Containers", "Status|Containers|IP"],
    &[POD],
)
.settling(&[
    "metadata.ownerReferences",
    "metadata.deletionTimestamp",
    "spec.runtimeClassName",
    "status.conditions",
    "status.containerStatuses",
    "status.initContainerStatuses",
    "status.reason",
    "status.message",
])
.finishing(finish)];

static POD: &[Rule] = &[
    ("Node", "spec.nodeName", |it| {
        set_text(it.value.split('/').next()?)
    }),
    ("Node", "status.hostIP", |it| {
        set_text(it.value.split_once('/')?.1)
    }),
    ("Start Time", "status.startTime", time),
    ("Start Time", "likely.metadata.creationTimestamp", time),
    ("Status", "status.phase", phase),
    ("Status", "metadata.deletionTimestamp", deletion),
    (
        "Termination Grace Period",
        "metadata.deletionGracePeriodSeconds",
        number,
    ),
    ("Reason", "status.reason", text),
    ("Message", "status.message", text),
    ("IP", "status.podIP", text),
    ("NominatedNodeName", "status.nominatedNodeName", text),
    (
        "Init Containers",
        "status.initContainerStatuses",
        container::statuses,
    ),
    (
        "Containers",
        "status.containerStatuses",
        container::statuses,
    ),
    ("Conditions", "status.conditions", conditions),
    ("QoS Class", "status.qosClass", text),
];

/// The keys that a pod and a template share, with their paths in the pod's `spec`.
static SPEC: &[Rule] = &[
    ("Priority", "priority", number),
    ("Priority Class Name", "priorityClassName", text),
    ("PriorityClassName", "priorityClassName", text),
    ("Runtime Class Name", "runtimeClassName", text),
    ("Service Account", "serviceAccountName", text),
    ("Init Containers", "initContainers", container::specs),
    ("Containers", "containers", container::specs),
    ("Volumes", "volumes", volumes),
    ("Node-Selectors", "nodeSelector.*", labels),
    ("Tolerations", "tolerations.*", tolerations),
    (
        "Topology Spread Constraints",
        "topologySpreadConstraints",
        spread,
    ),
];

/// Each type of volume, its key in the API, and its fields. The others keep only their name.
#[rustfmt::skip]
static VOLUMES: &[(&str, &str, &[Rule])] = &[
    ("Secret", "secret", &[("SecretName", "secretName", text), ("Optional", "optional", if_true)]),
    ("ConfigMap", "configMap", &[("Name", "name", text), ("Optional", "optional", if_true)]),
    ("PersistentVolumeClaim", "persistentVolumeClaim", &[("ClaimName", "claimName", text), ("ReadOnly", "readOnly", if_true)]),
    ("EmptyDir", "emptyDir", &[("Medium", "medium", text), ("SizeLimit", "sizeLimit", text)]),
    ("HostPath", "hostPath", &[("Path", "path", text), ("HostPathType", "type", text)]),
    ("LocalVolume", "local", &[("Path", "path", text)]),
    ("NFS", "nfs", &[("Server", "server", text), ("Path", "path", text)]),
    ("CSI", "csi", &[("Driver", "driver", text), ("VolumeHandle", "volumeHandle", text), ("FSType", "fsType", text)]),
    ("Projected", "projected", &[("", "sources", projections)]),
    ("DownwardAPI", "downwardAPI", &[]),
    ("EphemeralVolume", "ephemeral", &[("StorageClass", "volumeClaimTemplate.spec.storageClassName", text)]),
];

/// Reads the spec of a pod or of a template into `view`, at `path`.
pub(super) fn read_spec<'a>(view: &mut View<'a>, path: &str, entry: &Entry<'a>) {
    view.read_at(path, SPEC, entry);
    if !view.is_whole {
        return;
    }
    let mut shown: Vec<String> = ["initContainers", "priorityClassName"]
        .map(String::from)
        .into();
    for list in ["containers", "initContainers"] {
        shown.extend(container::SHOWN.map(|field| format!("{list}.{field}")));
    }
    let containers = view.root.items(&format!("{path}.containers"));
    let mut ports = containers
        .iter()
        .flat_map(|container| container.items("ports"));
    if ports.any(|port| port.get("name").is_some()) {
        shown.push("containers.ports.*".into());
    }
    // The keys that a volume takes from a Secret or a ConfigMap are not shown.
    for (_, key, rules) in VOLUMES {
        shown.push(format!("volumes.{key}"));
        shown.extend(rules.iter().map(|rule| format!("volumes.{key}.{}", rule.1)));
    }
    for source in ["secret", "configMap"] {
        let fields = ["", ".name", ".optional"];
        shown.extend(fields.map(|field| format!("volumes.projected.sources.{source}{field}")));
    }
    view.shown
        .0
        .extend(shown.iter().map(|field| format!("{path}.{field}")));
}

fn finish<'a>(view: &mut View<'a>, entry: &Entry<'a>) -> Vec<Aside<'a>> {
    read_spec(view, "spec", entry);
    if view.root.get("status.phase").is_none() {
        view.shown.0.remove("status.phase");
    }
    // The table of a pod's conditions has no column for the reason.
    if let Some(Value::List(conditions)) = view
        .root
        .get_mut("status.conditions")
        .map(|it| &mut it.value)
    {
        let is_refusal =
            |it: &&mut Field<'_>| (it.str("type"), it.str("status")) == ("PodScheduled", "False");
        let reason = match entry.child("SchedulingGates") {
            Some(_) => "SchedulingGated",
            None => "Unschedulable",
        };
        for condition in conditions.iter_mut().filter(is_refusal) {
            condition.add("reason", Field::word(condition.at, reason));
        }
    }
    Vec::new()
}

fn phase<'a>(entry: &Entry<'a>) -> Option<Field<'a>> {
    text(entry).filter(|_| !entry.value.starts_with("Terminating"))
}

fn volumes<'a>(entry: &Entry<'a>) -> Option<Field<'a>> {
    let volume = |entry: &Entry<'a>| {
        let volume = Field::map(entry.whole).with("name", Field::text(entry.key));
        volume.with("", source(entry))
    };
    Field::list(entry.extent(), entry.children.iter().map(volume))
}

/// Where a volume's data comes from.
pub(super) fn source<'a>(entry: &Entry<'a>) -> Option<Field<'a>> {
    let name = entry.of("Type").split(' ').next()?;
    let (_, key, rules) = VOLUMES.iter().find(|volume| volume.0 == name)?;
    Some(Field::map(entry.whole).with(key, apply(rules, entry)))
}

/// The sources of a projected volume follow each other with nothing between them.
fn projections<'a>(entry: &Entry<'a>) -> Option<Field<'a>> {
    let source = |(at, child): (usize, &Entry<'a>)| {
        let (key, field) = match child.key {
            "SecretName" => ("secret", "name"),
            "ConfigMapName" => ("configMap", "name"),
            "TokenExpirationSeconds" => ("serviceAccountToken", "expirationSeconds"),
            _ => return None,
        };
        let next = entry
            .children
            .get(at + 1)
            .filter(|it| it.key.ends_with("Optional"));
        // Older clients print the address of the flag, and only when it is set.
        let optional = next.filter(|it| it.value == "true" || it.value.starts_with("0x"));
        let fields = Field::map(child.line)
            .with(
                field,
                values::number_or_text(child).map(|it| it.labelled(child.label)),
            )
            .with("optional", optional.map(|it| Field::plain(it.value, true)));
        Some(Field::map(child.line).with(key, fields))
    };
    Field::list(
        entry.extent(),
        entry.children.iter().enumerate().filter_map(source),
    )
}

/// `key=value:Effect`, any part of which may be missing.
pub(super) fn taint(written: &str) -> Field<'_> {
    let (pair, effect) = written.split_once(':').unwrap_or((written, ""));
    let (key, value) = pair.split_once('=').unwrap_or((pair, ""));
    Field::map(written)
        .with("key", set_text(key))
        .with("value", set_text(value))
        .with("effect", set_text(effect))
}

/// `key=value:Effect op=Exists for 300s`
fn tolerations<'a>(entry: &Entry<'a>) -> Option<Field<'a>> {
    let toleration = |line: &'a str| {
        let mut toleration = Field::map(line);
        for (position, word) in line.split_whitespace().enumerate() {
            match word.strip_prefix("op=") {
                Some(operator) => toleration.add("operator", Field::text(operator)),
                None if position == 0 => toleration.add("", taint(word)),
                None => toleration.add(
                    "tolerationSeconds",
                    Field::number(word.trim_end_matches('s')),
                ),
            }
        }
        toleration
    };
    Field::list(entry.extent(), entry.values().map(toleration))
}

/// `zone:DoNotSchedule when max skew 1 is exceeded for selector app=web`
fn spread<'a>(entry: &Entry<'a>) -> Option<Field<'a>> {
    let constraint = |line: &'a str| {
        let (key, rest) = line.split_once(':')?;
        let (action, rest) = rest.split_once(" when max skew ")?;
        let selector = rest.split_once(" for selector ");
        let constraint = Field::map(line)
            .with("topologyKey", Field::text(key))
            .with("whenUnsatisfiable", Field::text(action))
            .with("maxSkew", Field::number(rest.split(' ').next()?))
            .with(
                "labelSelector",
                selector.and_then(|it| values::selector(&Entry::cell("", it.1))),
            );
        Some(constraint)
    };
    Field::list(entry.extent(), entry.values().filter_map(constraint))
}
