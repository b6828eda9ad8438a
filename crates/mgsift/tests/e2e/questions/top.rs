use serde_json::{Value, json};

use super::{GATHER, ask, flowed, item, with, write};

const MEBIBYTE: u64 = 1 << 20;

fn database(input: impl AsRef<std::ffi::OsStr>) -> Value {
    ask(input, "top pods db-0 -o json").json()["pods"][0]["resources"].take()
}

#[test]
fn a_pod_counts_as_it_does_for_the_scheduler() {
    // An init container beside the sidecar needs the most CPU, and the running pod the most memory.
    let usual = database(GATHER);
    assert_eq!(usual["cpu"]["requests"], 2.15);
    assert_eq!(usual["memory"]["requests"], (1024 + 64 + 32) * MEBIBYTE);
    assert_eq!(
        (&usual["cpu"]["limits"], &usual["memory"]["limits"]),
        (&json!(0), &json!((2048 + 32) * MEBIBYTE))
    );
    let pooled = with("db-0: {/spec/resources: {requests: {cpu: 3}}}");
    assert_eq!(database(pooled.path())["cpu"]["requests"], 3.05);
    let shrinking = with(
        "db-0: {/status/containerStatuses: [{name: db, resources: {requests: {memory: 2Gi}}}]}",
    );
    assert_eq!(
        database(shrinking.path())["memory"]["requests"],
        (2048 + 64 + 32) * MEBIBYTE
    );
}

#[test]
fn a_node_counts_its_own_list_and_no_finished_pod() {
    let nodes = &ask(GATHER, "top nodes -o json").json()["nodes"];
    let worker = item(nodes, "name", "worker-0");
    assert_eq!(
        (&worker["pods"], &worker["is_complete"]),
        (&json!(4), &json!(true))
    );
    assert_eq!(worker["resources"]["cpu"]["requests"], 3.25);
    let text = flowed(&ask(GATHER, "adm top nodes").stdout);
    assert!(
        text.contains("master-0 3500m ≥ 10m (0%)") && text.contains("⚠ worker-0 3500m 3250m (92%)"),
        "{text}"
    );
    assert!(
        text.contains("lower bounds") && text.contains("the usage of 2 nodes"),
        "{text}"
    );
}

#[test]
fn usage_comes_from_tables_and_from_the_metrics_api() {
    let gather = with("{}");
    write(
        &gather,
        "top-nodes.txt",
        "NAME CPU(cores) CPU% MEMORY(bytes) MEMORY%\nmaster-0 700m 20% 8192Mi 50%\nworker-0 <unknown> <unknown> <unknown> <unknown>\n",
    );
    let metrics = json!({"apiVersion": "metrics.k8s.io/v1beta1", "kind": "PodMetrics", "metadata": {"namespace": "shop", "name": "db-0"},
        "containers": [{"name": "db", "usage": {"cpu": "90000000n", "memory": "1024Ki"}}, {"name": "proxy", "usage": {"cpu": "10m", "memory": "0"}}]});
    write(&gather, "usage.json", metrics.to_string());
    assert_eq!(database(gather.path())["cpu"]["usage"], 0.1);
    let nodes = &ask(gather.path(), "top nodes -o json").json()["nodes"];
    assert_eq!(
        [0, 1].map(|at| &nodes[at]["resources"]["cpu"]["usage"]),
        [&json!(0.7), &Value::Null]
    );
    let pods = &ask(gather.path(), "top pods -n shop --sort-by memory -o json").json()["pods"];
    assert_eq!(
        [0, 1, 2].map(|at| &pods[at]["name"]),
        ["web-a", "web-b", "db-0"]
    );
}

#[test]
fn pods_are_chosen_as_with_oc() {
    let count = |flags: &str| {
        ask(GATHER, &format!("top pods -o json {flags}")).json()["pods"]
            .as_array()
            .unwrap()
            .len()
    };
    assert_eq!(
        ["", "-l app=web", "--node master-0", "-n blog"].map(count),
        [5, 2, 1, 1]
    );
    assert_eq!(ask(GATHER, "top pod report-done").code, 1);
    assert!(flowed(&ask(GATHER, "top pods -n other").stdout).contains("oc -n other get pods"));
}

#[test]
fn a_pod_that_was_only_measured_is_listed() {
    let gather = with("{}");
    write(
        &gather,
        "top-pods.txt",
        "NAMESPACE NAME CPU(cores) MEMORY(bytes)\nother cache-0 40m 1Mi\n",
    );
    let cpu =
        &ask(gather.path(), "top pods -n other -o json").json()["pods"][0]["resources"]["cpu"];
    assert_eq!(
        [&cpu["usage"], &cpu["requests"]],
        [&json!(0.04), &Value::Null]
    );
}
