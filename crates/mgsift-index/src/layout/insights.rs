//! The archives of the Insights operator: a selection, in which objects may lack their `kind`.

use super::{Extent, Layout, Placement, Role, below};
use crate::{AttachmentKind, Kind, LogOrigin, Run, kinds};

/// Paths spell these in lower case, and the objects do not state them.
static OPERATOR_KINDS: [Kind; 22] = [
    Kind::new("operator.openshift.io", "Authentication"),
    Kind::new("operator.openshift.io", "CloudCredential"),
    Kind::new("operator.openshift.io", "ClusterCSIDriver"),
    Kind::new("operator.openshift.io", "Config"),
    Kind::new("operator.openshift.io", "Console"),
    Kind::new("operator.openshift.io", "CSISnapshotController"),
    Kind::new("operator.openshift.io", "DNS"),
    Kind::new("operator.openshift.io", "Etcd"),
    Kind::new("operator.openshift.io", "InsightsOperator"),
    Kind::new("operator.openshift.io", "KubeAPIServer"),
    Kind::new("operator.openshift.io", "KubeControllerManager"),
    Kind::new("operator.openshift.io", "KubeScheduler"),
    Kind::new("operator.openshift.io", "KubeStorageVersionMigrator"),
    Kind::new("operator.openshift.io", "MachineConfiguration"),
    Kind::new("operator.openshift.io", "Network"),
    Kind::new("operator.openshift.io", "OpenShiftAPIServer"),
    Kind::new("operator.openshift.io", "OpenShiftControllerManager"),
    Kind::new("operator.openshift.io", "ServiceCA"),
    Kind::new("operator.openshift.io", "Storage"),
    Kind::new("imageregistry.operator.openshift.io", "Config"),
    Kind::new("imageregistry.operator.openshift.io", "ImagePruner"),
    Kind::new("samples.operator.openshift.io", "Config"),
];

pub(super) fn place(segments: &[&str]) -> Option<Placement> {
    match *segments {
        [.., "insights-operator", "gathers.json"] | [.., "config", "id"] => {
            Layout::Insights.has(Role::Irrelevant)
        }
        [.., "events", name] => {
            let namespace = name.strip_suffix(".json")?;
            Role::objects(Some(&kinds::EVENT), Some(namespace), Extent::Selection).anywhere()
        }
        _ => below(segments, "config").rev().find_map(config),
    }
}

fn config(segments: &[&str]) -> Option<Placement> {
    let selection = |kind, namespace| Role::objects(Some(kind), namespace, Extent::Selection);
    match *segments {
        ["version.json"] => Layout::Insights.has(selection(&kinds::CLUSTER_VERSION, None)),
        ["alerts.json"] => Layout::Insights.has(Role::Attachment(AttachmentKind::AlertList)),
        ["metrics" | "dvo_metrics"] | ["configmaps" | "secrets", _, _, _] => {
            Role::Irrelevant.anywhere()
        }
        ["pod", namespace, "logs", pod, name] => {
            let (container, run) = match name.strip_suffix("_previous.log") {
                Some(container) => (container, Run::Previous),
                None => (
                    name.strip_suffix("_current.log").unwrap_or(""),
                    Run::Current,
                ),
            };
            Layout::Insights.has(Role::Log(LogOrigin::container(
                namespace, pod, container, run,
            )))
        }
        ["node", "logs", name] => {
            Layout::Insights.has(Role::Log(LogOrigin::host("", name.strip_suffix(".log"))))
        }
        [name] => {
            let kind =
                Kind::from_resource(name.strip_suffix(".json")?, Some("config.openshift.io"))?;
            selection(kind, None).anywhere()
        }
        [directory, name] if name.ends_with(".json") => {
            selection(kind_in(directory)?, None).anywhere()
        }
        ["clusteroperator", group, kind, ref namespace @ .., name] if name.ends_with(".json") => {
            let is_named = |it: &&Kind| it.group() == group && it.name().eq_ignore_ascii_case(kind);
            let kind = Kind::from_resource(kind, Some(group))
                .or_else(|| OPERATOR_KINDS.iter().find(is_named));
            Role::objects(kind, namespace.first().copied(), Extent::Selection).anywhere()
        }
        ["clusteroperator", ..] => None,
        ["storage", "storageclasses", _] => selection(&kinds::STORAGE_CLASS, None).anywhere(),
        [directory, namespace, name] if name.ends_with(".json") => {
            selection(kind_in(directory)?, Some(namespace)).anywhere()
        }
        _ => None,
    }
}

fn kind_in(directory: &str) -> Option<&'static Kind> {
    match directory {
        "pdbs" => Some(&kinds::POD_DISRUPTION_BUDGET),
        "crd" => Some(&kinds::CUSTOM_RESOURCE_DEFINITION),
        "securitycontextconstraint" => Some(&kinds::SECURITY_CONTEXT_CONSTRAINTS),
        _ => Kind::from_resource(directory, None),
    }
}
