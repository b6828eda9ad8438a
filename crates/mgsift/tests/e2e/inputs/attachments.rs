//! Files that are neither resources nor logs, wherever they are saved.

use serde_json::{Value, json};

use super::gather::*;
use crate::bundle::Cut;
use crate::support::mgsift;

fn alert(name: &str, labels: Value) -> Value {
    let mut alert = json!({"annotations": {}, "labels": labels, "state": "firing", "activeAt": "2024-05-02T09:40:00Z"});
    alert["labels"]["alertname"] = name.into();
    alert["labels"]["severity"] = "critical".into();
    alert
}

#[test]
fn alerts_of_several_files_count_once_each() {
    let [one, other] = ["One", "Other"].map(|name| alert(name, json!({})));
    let answer = |alerts: Value| json!({"data": {"alerts": alerts}}).to_string();
    let run = Gather::faulty()
        .with("monitoring/alerts.json", answer(json!([one])))
        .with("saved.json", answer(json!([one, other])))
        .analyze();
    assert!(says(&run, "Alert One") && says(&run, "Alert Other"));
    assert!(!run.stdout.contains("2 instances"));
    let run = analyze(json!([one]).to_string().as_bytes(), &[]);
    assert!(says(&run, "Alert One"), "Alertmanager's list: {run:?}");
}

#[test]
fn an_alert_is_shown_under_the_object_of_any_kind_that_it_names() {
    let widget = json!({"apiVersion": "example.com/v1", "kind": "Widget", "metadata": {"namespace": "shop", "name": "blue"}, "status": {"conditions": [
        {"type": "Degraded", "status": "True", "lastTransitionTime": "2024-05-02T09:10:00Z", "message": "the licence has run out"}]}});
    for labels in [
        json!({"namespace": "shop", "widget": "blue", "pod": "exporter-0"}),
        json!({"namespace": "widgets", "exported_namespace": "shop", "name": "blue"}),
    ] {
        let alerts = json!({"data": {"alerts": [alert("WidgetStalled", labels)]}});
        let report = Gather::faulty()
            .with(
                "namespaces/shop/example.com/widgets/blue.yaml",
                yaml(&widget),
            )
            .with("monitoring/alerts.json", alerts.to_string())
            .analyze()
            .json();
        let findings = report["findings"].as_array().unwrap();
        let of = |rule: &str| findings.iter().find(|it| it["rule"] == rule).unwrap();
        assert_eq!(
            of("alert-firing")["explained_by"],
            of("resource-unhealthy")["id"]
        );
    }
}

#[test]
fn targets_that_are_cut_short_are_a_loss() {
    let cut = r#"{"status":"success","data":{"activeTargets":[{"labels":{"job":"dns"}"#;
    let path = "monitoring/prometheus/prometheus-k8s-0/active-targets.json";
    let problems = problems(&Gather::faulty().with(path, cut).analyze());
    assert!(problems.concat().contains(path), "{problems:?}");
}

#[test]
fn a_nodes_own_machine_config_never_shows_its_pull_secret() {
    const SECRET: &str = "c2hvcDpodW50ZXIyLXRoZS1wYXNzd29yZA";
    let config = |name: &str, proxy: &str| {
        let pull_secret = format!(
            "data:,%7B%22auths%22%3A%7B%22quay.io%22%3A%7B%22auth%22%3A%22{SECRET}%22%7D%7D%7D"
        );
        json!({"apiVersion": "machineconfiguration.openshift.io/v1", "kind": "MachineConfig", "metadata": {"name": name}, "spec": {"config": {"storage": {"files": [
            {"path": "/etc/mco/proxy.env", "contents": {"source": format!("data:,{proxy}")}},
            {"path": "/var/lib/kubelet/config.json", "contents": {"source": pull_secret}}]}}}})
    };
    let mut node = node();
    node["metadata"]["annotations"] =
        json!({"machineconfiguration.openshift.io/currentConfig": "rendered-worker-1a"});
    let pool = json!({"apiVersion": "machineconfiguration.openshift.io/v1", "kind": "MachineConfigPool", "metadata": {"name": "worker"}, "spec": {"configuration": {"name": "rendered-worker-2b"}}});
    let group = "cluster-scoped-resources/machineconfiguration.openshift.io";
    let gather = Gather::faulty()
        .with(NODE, yaml(&node))
        .with(
            &format!("{group}/machineconfigpools/worker.yaml"),
            yaml(&pool),
        )
        .with(
            &format!("{group}/machineconfigs/rendered-worker-2b.yaml"),
            yaml(&config("rendered-worker-2b", "b")),
        )
        .with(
            "machine_config_ondisk/worker-1/mcs-machine-config-content.json",
            config("rendered-worker-1a", "a").to_string(),
        );
    let run = gather.analyze();
    assert!(says(&run, "/etc/mco/proxy.env") && !run.stdout.contains(SECRET));

    let folder = tempfile::tempdir().unwrap();
    gather.unpack(folder.path());
    let cut = Cut::of(folder.path(), &[]);
    let members = cut.members();
    assert!(
        members
            .keys()
            .any(|it| it.contains("machine_config_ondisk/worker-1/"))
    );
    assert!(members.values().all(|text| !text.contains(SECRET)));
    let run = mgsift([
        "grep".as_ref(),
        "auths".as_ref(),
        "--from".as_ref(),
        folder.path().as_os_str(),
    ]);
    assert!(!run.stdout.contains(SECRET), "{run:?}");
}
