//! Where each piece goes. Names come from an untrusted archive, so each becomes exactly one
//! harmless segment of a path.

use mgsift_index::{Attachment, AttachmentKind, Log, LogOrigin, Object, Run, kinds};

use crate::format::layout::{LOG_DIRECTORY, ROOT, UNKNOWN};

/// File systems allow 255 bytes.
const SEGMENT_BYTES: usize = 230;

/// Redacts a name.
pub(crate) type Hide<'a> = dyn FnMut(&str) -> String + 'a;

pub(crate) enum Place {
    Alone(String),
    InList(String),
}

pub(crate) fn of_object(object: &Object, hide: &mut Hide<'_>) -> Place {
    let kind = object.kind();
    let mut safe = |name: &str| segment(&hide(name));
    let group = safe(if kind.group().is_empty() {
        "core"
    } else {
        kind.group()
    });
    let (plural, name) = (safe(&kind.plural()), safe(object.name()));
    if object.namespace().is_empty() {
        return Place::Alone(format!(
            "{ROOT}/cluster-scoped-resources/{group}/{plural}/{name}.yaml"
        ));
    }
    let directory = format!("{ROOT}/namespaces/{}", safe(object.namespace()));
    if *kind == kinds::POD {
        Place::Alone(format!("{directory}/pods/{name}/{name}.yaml"))
    } else {
        Place::InList(format!("{directory}/{group}/{plural}.yaml"))
    }
}

/// `copy` counts from 1, and tells apart logs that would share a path.
pub(crate) fn of_log(log: &Log, copy: usize, hide: &mut Hide<'_>) -> String {
    let mut safe = |name: &str| segment(&hide(name));
    let other = format!("{ROOT}/{LOG_DIRECTORY}");
    let file = log.source.path.rsplit('/').next().unwrap_or_default();
    match &log.origin {
        LogOrigin::Container(container, run) => {
            let [namespace, pod, name] =
                [&container.namespace, &container.pod, &container.name].map(|it| safe(it));
            let run_name = match run {
                Run::Rotated => "rotated",
                Run::Previous => "previous",
                Run::Current => "current",
            };
            let usual =
                format!("{ROOT}/namespaces/{namespace}/pods/{pod}/{name}/{name}/logs/{run_name}");
            match run {
                _ if [&namespace, &pod, &name].iter().any(|it| *it == UNKNOWN) => {
                    format!("{other}/pods/{namespace}/{pod}/{name}/{run_name}/{copy:03}.log")
                }
                Run::Rotated => format!("{usual}/{copy:03}.log"),
                _ if copy == 1 => format!("{usual}.log"),
                _ => format!("{usual}_{copy:03}.log"),
            }
        }
        LogOrigin::Host { unit, node } => {
            let node = safe(node.as_deref().unwrap_or_default());
            format!("{other}/hosts/{node}/{}/{copy:03}.log", safe(unit))
        }
        LogOrigin::Output(output) => {
            let node = output.node.as_deref().unwrap_or_default();
            let [namespace, node, command] = [&output.namespace, node, &output.command].map(safe);
            format!("{other}/outputs/{namespace}/{node}/{command}/{copy:03}.log")
        }
        // Findings are named after these files.
        LogOrigin::Installer => format!("{other}/installer/{copy:03}/{}", safe(file)),
        LogOrigin::Loose => format!("{other}/given/{copy:03}/{}", safe(file)),
        LogOrigin::Stray | LogOrigin::Collector => {
            format!("{other}/other/{copy:03}/{}", safe(file))
        }
    }
}

/// `copy` counts from 1, and tells apart attachments that would share a path.
pub(crate) fn of_attachment(attachment: &Attachment, copy: usize, hide: &mut Hide<'_>) -> String {
    let mut safe = |name: Option<&str>| segment(&hide(name.unwrap_or_default()));
    let (instance, above) = (safe(attachment.instance()), safe(attachment.directory(2)));
    let fairness = |table| {
        let pod = format!("namespaces/openshift-kube-apiserver/pods/{instance}");
        format!("{pod}/kube-apiserver/kube-apiserver/api_priority_and_fairness/{table}")
    };
    let path = match attachment.kind {
        AttachmentKind::EtcdMembers => "etcd_info/member_list.json",
        AttachmentKind::EtcdStatus => "etcd_info/endpoint_status.json",
        AttachmentKind::EtcdHealth => "etcd_info/endpoint_health.json",
        AttachmentKind::EtcdAlarms => "etcd_info/alarm_list.json",
        AttachmentKind::EtcdObjectCount => "etcd_info/object_count.json",
        AttachmentKind::PrometheusRules => "monitoring/prometheus/rules.json",
        AttachmentKind::AlertList => "config/alerts.json",
        AttachmentKind::PrometheusTargets => {
            &format!("monitoring/prometheus/{instance}/active-targets.json")
        }
        AttachmentKind::RouterConfig => {
            &format!("ingress_controllers/{above}/{instance}/haproxy.config")
        }
        AttachmentKind::PriorityLevels => &fairness("priority_levels"),
        AttachmentKind::ApiRequests => &fairness("requests"),
        AttachmentKind::ServedMachineConfig => {
            &format!("machine_config_ondisk/{instance}/mcs-machine-config-content.json")
        }
    };
    match copy {
        1 => format!("{ROOT}/{path}"),
        _ => format!("{ROOT}/copy-{copy:03}/{path}"),
    }
}

fn segment(name: &str) -> String {
    let name = &name[..name.floor_char_boundary(SEGMENT_BYTES)];
    if name.bytes().all(|byte| byte == b'.') {
        return UNKNOWN.into();
    }
    name.replace(|it: char| it.is_control() || "/\\!".contains(it), "_")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_name_is_one_harmless_segment() {
        for (name, expected) in [
            ("etcd-master-0.example.com", "etcd-master-0.example.com"),
            ("", "_"),
            ("..", "_"),
            ("../../etc/passwd", ".._.._etc_passwd"),
            ("/a\\b\n\0", "_a_b__"),
        ] {
            assert_eq!(segment(name), expected);
        }
        assert_eq!(segment(&"é".repeat(400)).len(), SEGMENT_BYTES);
    }
}
