use serde_json::json;

use super::{Gather, RULES, assert_holds, assert_says};

#[test]
fn tells_since_when_and_when_a_pending_one_would_fire() {
    let gather = Gather::new();
    let answer = gather.json("alerts");
    assert_holds(
        &answer,
        json!({
            "/server": "prometheus",
            "/alerts/0/name": "etcdHighFsyncDurations",
            "/alerts/0/since": "2025-03-04T10:06:00Z",
            "/alerts/0/fires_at": "2025-03-04T10:16:00Z",
            "/alerts/1/name": "Watchdog",
            "/alerts/2/state": "pending",
            "/lacking": [],
        }),
    );
    let line = answer["alerts"][0]["source"]["line"].as_u64().unwrap() as usize;
    let cited = gather.read(RULES).lines().nth(line - 1).unwrap().to_owned();
    assert_says(&cited, &[r#""alertname": "etcdHighFsyncDurations""#]);
    assert_says(
        &gather.run("alerts").stdout,
        &["1 firing, 1 pending", "would fire in 11m"],
    );
}

#[test]
fn names_the_object_and_not_its_exporter() {
    #[rustfmt::skip]
    let cases = [
        ("A deployment=web pod=metrics-1 namespace=shop", "deployment shop/web"),
        ("ClusterOperatorDown name=dns pod=cvo-1 namespace=cvo", "clusteroperator dns"),
        ("CsvAbnormal name=a.v1 namespace=olm exported_namespace=shop", "csv shop/a.v1"),
        ("KubeNodeNotReady node=w0 pod=metrics-1 namespace=monitoring", "node w0"),
        ("KubePodCrashLooping pod=p container=c node=w0 namespace=shop", "pod shop/p, container c"),
        ("KubePodNotScheduled pod=p container=kube-rbac-proxy-main namespace=shop", "pod shop/p"),
        ("NodeFilesystemFull job=node-exporter instance=w0 pod=x mountpoint=/var", "node w0, mountpoint /var"),
        ("TargetDown job=dns service=dns-default namespace=dns", "service dns/dns-default"),
    ];
    let gather = Gather::new();
    gather.firing(cases.map(|(labels, _)| {
        let labels = format!("alertname={labels}");
        labels
            .split(' ')
            .filter_map(|it| it.split_once('='))
            .collect()
    }));
    let answer = gather.json("alerts");
    for (position, (_, on)) in cases.into_iter().enumerate() {
        assert_eq!(answer["alerts"][position]["on"], on);
    }
}

#[test]
fn silence_is_no_all_clear() {
    let gather = Gather::new();
    let rule = json!({"name": "DiskFull", "health": "err", "lastError": "many-to-many matching"});
    gather.write(RULES, json!({"data": {"groups": [{"rules": [rule]}]}}));
    let phrases = [
        "0 firing",
        "DiskFull many-to-many matching",
        "is absent, so others may be too",
    ];
    assert_says(&gather.run("alerts").stdout, &phrases);

    gather.write(RULES, json!({"status": "error", "error": "unavailable"}));
    assert_says(
        &gather.run("alerts").stdout,
        &["No alerts were collected", "Lacking: alerts"],
    );
}
