//! `serve` and `shell`.

pub(crate) mod client;
mod guards;
mod logs;
mod objects;
pub(crate) mod real_clients;
mod sessions;

use serde_json::Value;

use crate::digging::{Gather, stamped};
use client::Server;

const PASSWORD: &str = "Zq8vN3xK7pLw2RtY";
const PODS: &str = "/api/v1/namespaces/shop/pods";

/// A node, three pods with logs, and an object of each shape that is served in its own way.
fn shop() -> Gather {
    let pod = |state: &str| {
        format!(
            "spec: {{nodeName: worker-0, containers: [{{name: main, image: shop, env: [{{name: DB_PASSWORD, value: {PASSWORD}}}]}}]}}, \
             status: {{phase: Running, containerStatuses: [{{name: main, ready: true, restartCount: 0, state: {{{state}: {{}}}}}}]}}"
        )
    };
    let metadata = |name, app| {
        format!(
            "name: {name}, uid: {name}-uid, resourceVersion: '7', labels: {{app: {app}}}, creationTimestamp: '2024-05-02T11:00:00Z'"
        )
    };
    let event = |name| {
        format!(
            "involvedObject: {{apiVersion: v1, kind: Pod, namespace: shop, name: {name}, uid: {name}-uid}}, reason: BackOff, type: Warning, message: {name} waits, lastTimestamp: '2024-05-02T11:55:00Z'"
        )
    };
    let journal = |unit: &str, lines: &[(&str, &str, &str)]| {
        let line = |(time, node, text): &(&str, &str, &str)| {
            format!("May 02 {time}.000000 {node} {unit}[1]: {text}\n")
        };
        String::from_iter(lines.iter().map(line))
    };
    let (running, ended) = (pod("running"), pod("terminated"));
    Gather::new()
        .list("Pod", &[
            (&metadata("db", "db"), &ended),
            (&metadata("web-0", "web"), &running),
            (&metadata("web-1", "web"), &running),
        ])
        .list("Event", &[("name: db.1", &event("db")), ("name: web-0.1", &event("web-0"))])
        .list("Service", &[])
        .list("Secret", &[("name: login", "type: Opaque, data: {password: aHVudGVyMg==, key: 12 bytes long}")])
        .file("namespaces/shop/shop.yaml", "apiVersion: v1\nkind: Namespace\nmetadata: {name: shop}\nstatus: {phase: Active}\n")
        .file("cluster-scoped-resources/core/nodes/worker-0.yaml", NODE)
        .file("cluster-scoped-resources/apiextensions.k8s.io/customresourcedefinitions/widgets.example.com.yaml", DEFINITION)
        .file("namespaces/depot/example.com/widgets/bolt.yaml", WIDGET)
        .file("namespaces/shop/metrics.k8s.io/pods/web-0.yaml", METRICS)
        .log("web-0", "rotated/0.log.20240502-110000", "2024-05-02T10:00:00.000000000Z stdout F one\n2024-05-02T11:00:00.000000000Z stdout F two\n")
        .log("web-0", "current.log", stamped(&[
            ("11:00:00", "two"),
            ("11:30:00", &format!("connecting as {PASSWORD}")),
            ("11:59:00", "\tat \x1b[2Jfour"),
        ]))
        .log("db", "current.log", stamped(&[("11:50:00", "done")]))
        .log("db", "previous.log", stamped(&[("11:40:00", "crashed")]))
        .file("host_service_logs/masters/kubelet_service.log", journal("kubenswrapper", &[
            ("10:00:00", "worker-0", "Starting"),
            ("10:30:00", "worker-1", "Elsewhere"),
            ("11:45:00", "worker-0", "Syncing"),
        ]))
        .file("host_service_logs/masters/crio_service.log", journal("crio", &[("11:00:00", "worker-0", "Pulling")]))
}

const NODE: &str = "\
apiVersion: v1
kind: Node
metadata: {name: worker-0}
status: {nodeInfo: {kubeletVersion: v1.29.5+abc}}
";
const DEFINITION: &str = "\
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Widget, plural: widgets, shortNames: [wg]}
  versions:
  - name: v1beta1
    additionalPrinterColumns:
    - {name: Size, type: string, jsonPath: .spec.size, priority: 1}
    - {name: Colour, type: string, jsonPath: .spec.colour}
";
const WIDGET: &str = "\
apiVersion: example.com/v1beta1
kind: Widget
metadata:
  name: bolt
  namespace: depot
  managedFields: [{manager: ana, operation: Update}]
spec: {size: M6, colour: grey}
";
const METRICS: &str = "\
apiVersion: metrics.k8s.io/v1beta1
kind: PodMetrics
metadata: {name: web-0, namespace: shop}
timestamp: '2024-05-02T11:59:00Z'
window: 5m
containers: [{name: main, usage: {cpu: 25m, memory: 64Mi}}]
";

/// The gather may go once it is read.
fn serve(gather: &Gather) -> Server {
    Server::start([gather.path()])
}

fn names(list: &Value) -> Vec<&str> {
    let items = list["items"].as_array().expect("a list").iter();
    let name = |item| Value::pointer(item, "/metadata/name").and_then(Value::as_str);
    items.filter_map(name).collect()
}
