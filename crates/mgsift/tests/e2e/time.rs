//! An input has one clock, which is the cluster's, and a fault is judged by it.

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::support::{folder, mgsift};

const LOG: &str = "namespaces/shop/pods/web/web/web/logs/current.log";
const DISK_FULL: &str = "write /data/x: no space left on device";

fn analyze(input: &TempDir) -> Value {
    mgsift([input.path(), "-ojson".as_ref()]).json()
}

/// The severity of the gravest active finding of a rule.
fn gravest<'a>(report: &'a Value, rule: &str) -> Option<&'a str> {
    let findings = report["findings"].as_array().expect("findings");
    let found = (findings.iter()).find(|it| it["rule"] == rule && it["state"] == "active");
    found?["severity"].as_str()
}

fn has_active_fault(report: &Value) -> bool {
    let mut findings = report["findings"].as_array().expect("findings").iter();
    findings.any(|it| it["state"] == "active" && it["severity"] != "info")
}

fn at(time: &str) -> String {
    format!("2026-03-01T{time}:00Z")
}

fn stamps(times: &[&str]) -> String {
    let line = |time| format!("2026-03-01 {time}:00.0 +0000 UTC m=+0.1\n");
    times.iter().map(line).collect()
}

fn node(heartbeat: &str) -> String {
    format!(
        "{{apiVersion: v1, kind: Node, metadata: {{name: a, creationTimestamp: '{}'}}, \
         status: {{conditions: [{{type: Ready, status: 'True', lastHeartbeatTime: '{}'}}]}}}}\n",
        at("11:00"),
        at(heartbeat)
    )
}

/// An error once a minute, for the ten minutes up to `last`.
fn errors_until(last: u8) -> String {
    let line = |minute| format!("{} {DISK_FULL}\n", at(&format!("11:{minute}")));
    (last - 10..=last).map(line).collect()
}

#[test]
fn the_collectors_clock_does_not_decide() {
    // The collector's stamps, those of the gather's pod, the right time, and the skew to mention.
    type Times = &'static [&'static str];
    #[rustfmt::skip]
    let cases: [(Times, Times, &str, Option<&str>); 8] = [
        (&["11:57", "12:01"], &["11:58", "12:00"], "12:01", None),
        (&["11:57", "12:40"], &["11:58", "12:00"], "12:00", Some("40m after")),
        (&["11:57", "13:15"], &["11:58", "12:00"], "12:00", Some("1h 15m after")),
        (&["11:57", "13:15"], &[], "11:59", Some("1h 16m after")),
        (&["12:04", "12:06"], &[], "11:59", Some("7m after")),
        (&["19:57", "20:01"], &["11:58", "12:00"], "11:59", Some("8h 2m after")),
        (&["11:27", "11:29"], &[], "11:59", Some("30m before")),
        (&["08:00", "08:05", "11:57", "12:01"], &[], "12:01", None),
    ];
    for (outer, inner, now, skew) in cases {
        let report = analyze(&folder([
            ("timestamp", stamps(outer)),
            ("image/timestamp", stamps(inner)),
            (
                "image/cluster-scoped-resources/core/nodes/a.yaml",
                node("11:58"),
            ),
            (&format!("image/{LOG}"), errors_until(59)),
        ]));
        assert_eq!(report["cluster"]["collected_at"], at(now), "{outer:?}");
        assert!(has_active_fault(&report), "{outer:?}");
        let problems = report["problems"].to_string();
        assert_eq!(problems.contains("clock skew"), skew.is_some(), "{outer:?}");
        assert!(problems.contains(skew.unwrap_or("[]")), "{problems}");
    }
}

#[test]
fn a_slow_download_shows_without_nodes() {
    let report = analyze(&folder([
        ("timestamp", stamps(&["11:57", "13:15"])),
        ("image/timestamp", stamps(&["11:58", "12:00"])),
        (&format!("image/{LOG}"), errors_until(59)),
    ]));
    assert!(has_active_fault(&report));
}

#[test]
fn a_quiet_log_is_no_sign_of_skew() {
    let report = analyze(&folder([
        ("timestamp", stamps(&["11:58", "12:00"])),
        (LOG, errors_until(30)),
    ]));
    assert_eq!(report["cluster"]["collected_at"], at("12:00"));
    assert!(!has_active_fault(&report));
}

#[test]
fn a_look_up_tells_the_reports_time() {
    let newest = format!(
        "{{apiVersion: apps/v1, kind: Deployment, metadata: {{name: web, namespace: shop, creationTimestamp: '{}'}}}}\n",
        at("11:59")
    );
    let gather = [
        ("cluster-scoped-resources/core/nodes/a.yaml", node("11:40")),
        (LOG, errors_until(59)),
    ];
    let loose = [("nodes.yaml", node("11:40")), ("web.yaml", newest)];
    for input in [folder(gather), folder(loose)] {
        let path = input.path().to_str().expect("a plain path");
        let report = mgsift([path]).stdout;
        assert!(report.contains("data up to 2026-03-01 11:59"), "{report}");
        let table = mgsift(["get", "nodes", "--from", path]).stdout;
        assert!(table.contains(" 59m"), "{table}");
    }
}

/// A cluster at noon, whose operator has been failing since `failed`.
fn changing_cluster(history: &str, finished: &str, failed: &str) -> TempDir {
    let (finished, failed) = (at(finished), at(failed));
    let objects = format!(
        r#"apiVersion: config.openshift.io/v1
kind: ClusterVersion
metadata: {{name: version}}
status: {{history: {history}}}
---
apiVersion: config.openshift.io/v1
kind: ClusterOperator
metadata: {{name: etcd}}
status:
  versions: [{{name: operator, version: 4.15.2}}]
  conditions: [{{type: Progressing, status: 'False', lastTransitionTime: '{finished}'}}]
---
apiVersion: config.openshift.io/v1
kind: ClusterOperator
metadata: {{name: dns}}
status:
  conditions:
  - type: Degraded
    status: 'True'
    lastTransitionTime: '{failed}'
    message: 'dial tcp: lookup api-int.example.com on 10.0.0.2:53: no such host'
"#
    );
    folder([
        ("timestamp", stamps(&["11:59", "12:00"])),
        ("objects.yaml", objects),
    ])
}

#[test]
fn a_cause_gets_patience_only_while_the_change_advances() {
    let partial = |start| {
        format!(
            "{{state: Partial, version: 4.15.2, startedTime: '{}'}}",
            at(start)
        )
    };
    let install = |start| format!("[{}]", partial(start));
    let update = |start| {
        format!(
            "[{}, {{state: Completed, version: 4.15.1}}]",
            partial(start)
        )
    };
    let cases = [
        (install("11:30"), "11:55", "11:58", "info"),
        (install("11:10"), "11:55", "11:30", "error"),
        (install("11:10"), "11:20", "11:58", "error"),
        (install("09:00"), "11:55", "11:58", "error"),
        (update("11:30"), "11:55", "11:58", "warning"),
        (update("11:30"), "11:55", "11:40", "error"),
        (update("11:57"), "11:59", "11:55", "error"),
        (update("09:00"), "09:30", "11:58", "error"),
    ];
    for (history, finished, failed, severity) in cases {
        let report = analyze(&changing_cluster(&history, finished, failed));
        let found = gravest(&report, "api-int-unreachable");
        assert_eq!(found, Some(severity), "{history} {finished} {failed}");
    }
}

#[test]
fn a_later_success_of_the_installer_ends_its_stages_errors() {
    const NO_API: &str = "Failed waiting for Kubernetes API. This error usually happens when there is a problem on the bootstrap host";
    const NO_BOOTSTRAP: &str = "Bootstrap failed to complete: timed out waiting for the condition";
    const NO_CLUSTER: &str =
        "failed to initialize the cluster: Cluster operator console is not available";
    const BOOTSTRAPPED: &str = "It is now safe to remove the bootstrap resources";
    let cases = [
        (NO_API, "API v1.28.3 up", false),
        (NO_BOOTSTRAP, "API v1.28.3 up", true),
        (NO_BOOTSTRAP, BOOTSTRAPPED, false),
        (NO_CLUSTER, BOOTSTRAPPED, true),
        (NO_CLUSTER, "Install complete!", false),
    ];
    for (failure, success, is_active) in cases {
        let line =
            |time, level, text| format!("time=\"{}\" level={level} msg=\"{text}\"\n", at(time));
        let log = [
            line("11:00", "debug", "OpenShift Installer 4.15.2"),
            line("11:30", "fatal", failure),
            line("11:35", "debug", "OpenShift Installer 4.15.2"),
            line("11:36", "info", success),
        ];
        let report = analyze(&folder([(".openshift_install.log", log.concat())]));
        assert_eq!(has_active_fault(&report), is_active, "{failure}, {success}");
    }
}

#[test]
fn a_later_success_ends_an_event() {
    #[rustfmt::skip]
    let cases = [
        ("Pod", "FailedScheduling", "0/3 nodes are available: 3 Insufficient cpu.", "Scheduled"),
        ("Pod", "FailedAttachVolume", "AttachVolume.Attach failed for volume \"data\" : rpc error: timed out", "SuccessfulAttachVolume"),
        ("Pod", "Failed", "Failed to pull image \"quay.io/a/b:1\": manifest unknown", "Pulled"),
        ("Service", "SyncLoadBalancerFailed", "Error syncing load balancer: LimitExceeded", "EnsuredLoadBalancer"),
    ];
    for (kind, failure, message, success) in cases {
        let event = |kind_of_event, reason, message, last| {
            format!(
                "---\n{{apiVersion: v1, kind: Event, metadata: {{name: {reason}, namespace: shop}}, \
                 involvedObject: {{apiVersion: v1, kind: {kind}, name: web, namespace: shop}}, type: {kind_of_event}, \
                 reason: {reason}, message: '{message}', count: 30, firstTimestamp: '{}', lastTimestamp: '{}'}}\n",
                at("11:00"),
                at(last)
            )
        };
        for (succeeded, is_active) in [("11:59", false), ("11:10", true)] {
            let events = event("Warning", failure, message, "11:58")
                + &event("Normal", success, "done", succeeded);
            let report = analyze(&folder([("events.yaml", events)]));
            assert_eq!(
                has_active_fault(&report),
                is_active,
                "{failure} {succeeded}"
            );
        }
    }
}

#[test]
fn status_changes_chart_an_operator_and_keep_their_text() {
    // Long enough for the file to be packed.
    let quoted = format!("(\"{}\")", "no DNS pods are available. ".repeat(100));
    let messages = [
        (
            "11:00",
            format!("Degraded changed from False to True {quoted},Available set to False"),
        ),
        (
            "11:10",
            format!("Degraded message changed from {quoted} to \"\""),
        ),
        ("11:20", "Degraded changed from True to False".into()),
    ]
    .map(|(time, change)| {
        (
            time,
            format!("Status for clusteroperator/dns changed: {change}"),
        )
    });
    let event = |(time, message): &(&str, String)| {
        json!({
            "apiVersion": "v1", "kind": "Event", "metadata": {"name": time, "namespace": "default"},
            "type": "Normal", "reason": "OperatorStatusChanged", "message": message, "lastTimestamp": at(time),
        })
    };
    let events =
        json!({"apiVersion": "v1", "kind": "List", "items": messages.each_ref().map(event)});
    let input = folder([("events.json", format!("{events:#}"))]);
    let periods = json!([
        {"start": at("11:00"), "end": null, "label": "Unavailable", "tone": "down"},
        {"start": at("11:00"), "end": at("11:20"), "label": "Degraded", "tone": "degraded"},
    ]);
    assert_eq!(
        analyze(&input)["timeline"],
        json!([{"name": "dns", "periods": periods}])
    );
    let listed = mgsift(["events".as_ref(), "--from".as_ref(), input.path()]).stdout;
    for (_, message) in &messages {
        assert!(listed.contains(message), "{listed}");
    }
}
