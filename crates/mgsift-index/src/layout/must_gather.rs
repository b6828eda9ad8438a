//! `oc adm must-gather` and `oc adm inspect`.

use super::{Extent, Layout, Placement, Role, below, structured_stem};
use crate::{AttachmentKind, Kind, LogOrigin, Run, kinds};

pub(super) fn place(segments: &[&str]) -> Option<Placement> {
    // Innermost first, since a plug-in may nest a whole root under its own `namespaces`.
    let inspected = below(segments, "namespaces")
        .rev()
        .find_map(namespaced)
        .or_else(|| {
            below(segments, "cluster-scoped-resources")
                .rev()
                .find_map(cluster_scoped)
        });
    match inspected {
        // Insights archives borrow these directories, with JSON in them.
        Some(role) if segments.last()?.ends_with(".json") || segments.contains(&"conditional") => {
            role.anywhere()
        }
        Some(role) => Layout::Inspect.has(role),
        None => gathered(segments),
    }
}

fn namespaced(segments: &[&str]) -> Option<Role> {
    let (&namespace, rest) = segments.split_first()?;
    let scope = (namespace != "all").then_some(namespace);
    let log = |pod, container, run| {
        Some(Role::Log(LogOrigin::container(
            namespace, pod, container, run,
        )))
    };
    match rest {
        ["pods", pod, _, container, "logs", "rotated", _] => log(pod, container, Run::Rotated),
        ["pods", pod, .., container, "logs", name] if name.starts_with("previous") => {
            log(pod, container, Run::Previous)
        }
        ["pods", pod, .., container, "logs", _] => log(pod, container, Run::Current),
        ["pods", pod, "containers", container, logs, _] if logs.starts_with("logs") => {
            log(pod, container, Run::Previous)
        }
        ["pods", pod, name] if structured_stem(name) == Some(pod) => Some(Role::objects(
            Some(&kinds::POD),
            scope,
            extent(name, Extent::One),
        )),
        ["pods", .., "api_priority_and_fairness", "priority_levels"] => {
            Some(Role::Attachment(AttachmentKind::PriorityLevels))
        }
        ["pods", .., "api_priority_and_fairness", "requests"] => {
            Some(Role::Attachment(AttachmentKind::ApiRequests))
        }
        ["pods", _, _, _, _, ..] => Some(Role::Irrelevant),
        [name] if structured_stem(name) == Some(namespace) => Some(Role::objects(
            Some(&kinds::NAMESPACE),
            None,
            extent(name, Extent::One),
        )),
        _ => resources(rest, scope),
    }
}

fn cluster_scoped(segments: &[&str]) -> Option<Role> {
    resources(segments, None)
}

fn resources(segments: &[&str], namespace: Option<&str>) -> Option<Role> {
    let name = segments.last()?;
    let stem = structured_stem(name)?;
    let kind = |group: &str, plural: &str| {
        Kind::from_resource(plural, Some(if group == "core" { "" } else { group }))
    };
    let (kind, usual) = match *segments {
        [group, plural, _] => (kind(group, plural), Extent::One),
        [directory, _] => match directory
            .split_once('.')
            .and_then(|(plural, group)| kind(group, plural))
        {
            Some(kind) => (Some(kind), Extent::One),
            None => (kind(directory, stem), Extent::All),
        },
        _ => return None,
    };
    // Plug-ins write anything under these directories.
    let extent = if kind.is_some() || segments[0].contains('.') {
        extent(name, usual)
    } else {
        Extent::Anything
    };
    Some(Role::objects(kind, namespace, extent))
}

/// `oc adm inspect` writes only YAML, so any other file makes no promise.
fn extent(name: &str, usual: Extent) -> Extent {
    if name.ends_with(".yaml") {
        usual
    } else {
        Extent::Anything
    }
}

/// The files that the collection scripts add.
fn gathered(segments: &[&str]) -> Option<Placement> {
    // `insights-data` holds older snapshots, which would be dropped after reading.
    const UNREAD: [&str; 5] = [
        "audit_logs",
        "insights-data",
        "ingress_controllers",
        "machine_config_ondisk",
        "network_logs",
    ];
    let attachment = |kind| Role::Attachment(kind).anywhere();
    let host = |unit, node| Layout::MustGather.has(Role::Log(LogOrigin::host(unit, node)));
    if let Some([node, _, ..]) = below(segments, "machine_config_termination_logs").next() {
        return host("machine-config-daemon", Some(node));
    }
    match *segments {
        [.., "timestamp"] => Role::Timestamps.anywhere(),
        [.., "audit_logs", _, name] | [.., "audit_logs", name]
            if name.contains("audit") && name.ends_with(".log") =>
        {
            Role::Audit.anywhere()
        }
        [.., "gather.logs" | "must-gather.logs"] => {
            Layout::MustGather.has(Role::Log(LogOrigin::Collector))
        }
        [.., "member_list.json"] => attachment(AttachmentKind::EtcdMembers),
        [.., "endpoint_status.json"] => attachment(AttachmentKind::EtcdStatus),
        [.., "endpoint_health.json"] => attachment(AttachmentKind::EtcdHealth),
        [.., "alarm_list.json"] => attachment(AttachmentKind::EtcdAlarms),
        [.., "etcd_info", "object_count.json"] => attachment(AttachmentKind::EtcdObjectCount),
        [.., "monitoring", "alerts.json"] | [.., "prometheus", "rules.json"] => {
            attachment(AttachmentKind::PrometheusRules)
        }
        [.., "active-targets.json"] => attachment(AttachmentKind::PrometheusTargets),
        [.., "haproxy.config"] => attachment(AttachmentKind::RouterConfig),
        [.., "mcs-machine-config-content.json"] => attachment(AttachmentKind::ServedMachineConfig),
        [.., "nodes", node, "dmesg"] => {
            Role::Log(LogOrigin::host(LogOrigin::KERNEL, Some(node))).anywhere()
        }
        [.., "host_service_logs", _, name] => {
            host(name.strip_suffix("_service.log").unwrap_or(name), None)
        }
        [.., "static-pods", component, name] => host(
            component,
            name.split("-termination").next()?.split("-startup").next(),
        ),
        [.., "nodes", node, name] if name.ends_with("_logs_kubelet") => host("kubelet", Some(node)),
        [.., "nodes", "debug"] => Role::Irrelevant.anywhere(),
        [.., "nodes", _, name] if is_node_inventory(name) => Role::Irrelevant.anywhere(),
        [.., name] if name.starts_with("aggregated-discovery-") => Role::Irrelevant.anywhere(),
        [
            ..,
            "monitoring",
            "prometheus" | "alertmanager" | "metrics",
            _,
        ]
        | [.., "monitoring", "prometheus", _, _]
        | [.., "monitoring", "prometheus", _, "status", _] => Role::Irrelevant.anywhere(),
        [ref directories @ .., _]
            if directories
                .iter()
                .rev()
                .take(4)
                .any(|directory| UNREAD.contains(directory)) =>
        {
            Role::Irrelevant.anywhere()
        }
        _ => None,
    }
}

fn is_node_inventory(name: &str) -> bool {
    [
        "sysinfo.",
        "dmesg",
        "lscpu",
        "lspci",
        "proc_cmdline",
        "ethtool_",
        "cpu_affinities",
        "irq_affinities",
        "podresources",
        "pods_info",
    ]
    .iter()
    .any(|start| name.starts_with(start))
}
