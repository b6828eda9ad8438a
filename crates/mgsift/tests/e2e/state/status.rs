use serde_json::json;

use super::{Gather, assert_holds, assert_says};
use crate::support::{command, mgsift, run, samples};

#[test]
fn tells_what_an_update_waits_on() {
    assert_holds(
        &Gather::new().json("status"),
        json!({
            "/schema_version": 1,
            "/release/version": "4.16.30",
            "/release/channel": "stable-4.17",
            "/release/history/2/version": "4.16.8",
            "/release/update/percent": 12,
            "/release/update/waiting_on": ["kube-apiserver"],
            "/release/update/operators_behind": ["dns", "kube-apiserver"],
            "/platform/type": "VSphere",
            "/network/pod_networks": ["10.128.0.0/14"],
            "/nodes/roles": {"master": 3, "worker": 2},
            "/operators/unusual/0/state": "is Progressing",
            "/pools/unusual/0/state": "is paused",
            "/add_ons/installed/0/name": "widget-operator.v2.1.0",
            "/lacking": [],
        }),
    );
}

#[test]
fn what_is_unusual_is_named_and_the_rest_is_counted() {
    let gather = Gather::new();
    gather.edit("cluster-scoped-resources/core/nodes.yaml", |list| {
        list["items"][3]["status"]["conditions"][0]["status"] = json!("Unknown");
        list["items"][4]["spec"] = json!({"unschedulable": true});
        list["items"][4]["metadata"]["annotations"] =
            json!({"machineconfiguration.openshift.io/state": "Working"});
    });
    let pod = |name: &str, created: &str, status| {
        let created = format!("2025-03-04T{created}:00Z");
        json!({"metadata": {"name": name, "namespace": "shop", "creationTimestamp": created}, "status": status})
    };
    let running = |container| json!({"phase": "Running", "containerStatuses": [container]});
    let died = json!({"terminated": {"exitCode": 1, "finishedAt": "2025-03-04T10:29:00Z"}});
    let mut stuck = pod(
        "stuck",
        "08:00",
        running(json!({"name": "a", "ready": true})),
    );
    stuck["metadata"]["deletionTimestamp"] = json!("2025-03-04T09:30:00Z");
    let pods = [
        pod("new", "10:29", json!({"phase": "Pending"})),
        pod("late", "09:00", json!({"phase": "Pending"})),
        pod("old-job", "09:00", json!({"phase": "Failed"})),
        pod(
            "crashing",
            "10:28",
            running(
                json!({"name": "a", "lastState": died, "state": {"waiting": {"reason": "CrashLoopBackOff"}}}),
            ),
        ),
        pod(
            "between",
            "09:00",
            running(json!({"name": "a", "ready": true, "restartCount": 9, "lastState": died})),
        ),
        stuck,
    ];
    gather.write(
        "namespaces/shop/core/pods.yaml",
        json!({"apiVersion": "v1", "items": pods, "kind": "PodList"}),
    );
    for (namespace, reason) in [
        ("a", "Copied"),
        ("b", "InstallCheckFailed"),
        ("c", "Copied"),
    ] {
        let csv = json!({
            "apiVersion": "operators.coreos.com/v1alpha1", "kind": "ClusterServiceVersion",
            "metadata": {"name": "gadget.v1", "namespace": namespace},
            "status": {"phase": "Failed", "reason": reason},
        });
        gather.write(
            &format!(
                "namespaces/{namespace}/operators.coreos.com/clusterserviceversions/gadget.v1.yaml"
            ),
            csv,
        );
    }
    let text = gather.run("status").stdout;
    assert_says(
        &text,
        &[
            "× Nodes 4 of 5 ready",
            "× worker-0 has Ready=Unknown",
            "↻ worker-1 is being updated, and is cordoned",
            "2: gadget.v1 and widget-operator.v2.1.0 × b/gadget.v1",
            "9 from 2 namespaces: 4 ready, 3 unready, 1 terminating, 1 failed",
            "× shop/crashing",
            "⚠ shop/late is Pending for 90m",
            "⚠ shop/stuck is past its time to terminate for 60m",
            "⚠ shop/between has just restarted container a, 9 times in all",
            "↻ shop/new is Pending",
        ],
    );
    for usual in ["old-job", "a/gadget", "master-0"] {
        assert!(!text.contains(usual), "{usual} in {text}");
    }
}

#[test]
fn a_table_tells_the_update_but_no_history() {
    let table = "$ oc get clusterversion
NAME      VERSION   AVAILABLE   PROGRESSING   SINCE   STATUS
version   4.14.10   True        True          3h      Working towards 4.15.3: 7 of 8 done (87% complete), waiting on dns
";
    let answer = run(
        command().args(["status", "-o", "json", "--from", "-"]),
        table.as_bytes(),
    );
    assert_holds(
        &answer.json(),
        json!({
            "/release/update/waiting_on": ["dns"],
            "/release/update/started_at": null,
            "/release/history": [],
            "/release/channel": null,
        }),
    );
}

#[test]
fn every_sample_gets_an_answer_that_admits_its_gaps() {
    for sample in samples() {
        for command in ["status", "etcd", "alerts"] {
            let run = mgsift([command.as_ref(), "--from".as_ref(), sample.as_os_str()]);
            assert_eq!(run.code, 0, "{run:?}");
            assert_says(&run.stdout, &["Lacking: "]);
            assert!(
                run.stdout.lines().all(|it| it.chars().count() <= 100),
                "{run:?}"
            );
        }
    }
}
