//! What an alert is on. Most of its labels only tell where the metric was scraped.

use mgsift_index::Alert;

/// Labels that name an object in the alert's namespace, with the word that `oc` takes for its kind.
const NAMESPACED: [(&str, &str); 9] = [
    ("deployment", "deployment"),
    ("statefulset", "statefulset"),
    ("daemonset", "daemonset"),
    ("job_name", "job"),
    ("cronjob", "cronjob"),
    ("persistentvolumeclaim", "pvc"),
    ("poddisruptionbudget", "pdb"),
    ("horizontalpodautoscaler", "hpa"),
    ("resourcequota", "resourcequota"),
];
/// What the `name` label names, by the start of the alert's own name.
const NAMED: [(&str, &str); 5] = [
    ("ClusterOperator", "clusteroperator"),
    ("KubeAggregatedAPI", "apiservice"),
    ("AggregatedAPI", "apiservice"),
    ("IngressController", "ingresscontroller"),
    ("Machine", "machine"),
];
/// Labels that tell apart the alerts on one object.
const QUALIFIERS: [&str; 4] = ["mountpoint", "device", "resource", "reason"];
/// The container through which the metrics of all objects are scraped.
const EXPORTER: &str = "kube-rbac-proxy-main";

pub(super) fn of(alert: Alert<'_>) -> Option<String> {
    let qualifiers = (QUALIFIERS.into_iter())
        .filter_map(|key| Some(format!("{key} {}", label(alert, key)?)))
        .take(1);
    let parts = Vec::from_iter(object(alert).into_iter().chain(qualifiers));
    (!parts.is_empty()).then(|| parts.join(", "))
}

fn label<'a>(alert: Alert<'a>, key: &str) -> Option<&'a str> {
    Some(alert.label(key)).filter(|value| !value.is_empty())
}

fn object(alert: Alert<'_>) -> Option<String> {
    let label = |key| label(alert, key);
    // Prometheus renames a metric's own label where the target has one too.
    let namespace = label("exported_namespace").or(label("namespace"));
    let within = |kind: &str, name: &str| match namespace {
        Some(namespace) => format!("{kind} {namespace}/{name}"),
        None => format!("{kind} {name}"),
    };
    let workload = || (NAMESPACED.iter()).find_map(|(key, kind)| Some(within(kind, label(key)?)));
    let named = || match NAMED.iter().find(|it| alert.name().starts_with(it.0)) {
        Some((_, kind)) => Some(format!("{kind} {}", label("name")?)),
        None if alert.name().starts_with("Csv") => Some(within("csv", label("name")?)),
        None => None,
    };
    let node = || {
        let exporter = label("instance").filter(|_| label("job") == Some("node-exporter"));
        let node = label("exported_node").or(label("node")).or(exporter);
        Some(format!("node {}", node?))
    };
    let is_on_pod = ["Pod", "Container"]
        .iter()
        .any(|it| alert.name().contains(it));
    let pod = || {
        let pod = within("pod", label("exported_pod").or(label("pod"))?);
        Some(
            match label("container").filter(|it| is_on_pod && *it != EXPORTER) {
                Some(container) => format!("{pod}, container {container}"),
                None => pod,
            },
        )
    };

    workload()
        .or_else(named)
        .or_else(|| pod().filter(|_| is_on_pod))
        .or_else(node)
        .or_else(|| Some(format!("pool {}", label("pool")?)))
        .or_else(pod)
        .or_else(|| Some(within("service", label("service")?)))
        .or_else(|| Some(format!("instance {}", label("instance")?)))
        .or_else(|| Some(within("scrape job", label("job")?)))
        .or_else(|| Some(format!("namespace {}", namespace?)))
}
