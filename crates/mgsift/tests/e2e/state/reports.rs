use serde_json::{Value, json};

use super::{Gather, SAMPLE, assert_holds, assert_says};
use crate::support::{command, mgsift, run};

#[test]
fn every_format_for_people_opens_with_the_overview() {
    for format in ["text", "markdown", "jira"] {
        let text = mgsift([SAMPLE, "-o", format]).stdout;
        let opening = Vec::from_iter(text.lines().take(7)).join("\n");
        assert_says(
            &opening,
            &[
                "behind a proxy",
                "etcd members healthy",
                "the upgrade is at 12",
            ],
        );
    }
    assert_holds(
        &mgsift([SAMPLE, "-o", "json"]).json(),
        json!({
            "/overview/channel": "stable-4.17",
            "/overview/ready_nodes": {"count": 5, "of": 5, "complete": true},
            "/overview/firing_alerts": 1,
            "/overview/in_motion/1": "operator kube-apiserver is progressing",
        }),
    );
}

#[test]
fn an_input_that_is_no_cluster_has_none() {
    let node = "{apiVersion: v1, kind: Node, metadata: {name: a}, status: {conditions: [{type: Ready, status: 'True'}]}}";
    for input in [node, "E0304 10:00:00.000000 1 main.go:1] failed to sync\n"] {
        let report = |format| run(command().args(["-", "-o", format]), input.as_bytes());
        assert_eq!(report("json").json().get("overview"), Some(&Value::Null));
        assert!(!report("text").stdout.contains("state:"));
        assert!(!report("html").stdout.contains("class=\"sheet\""));
    }
}

#[test]
fn a_bundle_does_not_pass_its_few_objects_for_the_cluster() {
    let folder = tempfile::tempdir().unwrap();
    let bundle = folder.path().join("bundle.tar.gz");
    mgsift(["bundle", SAMPLE, "--to", bundle.to_str().unwrap()]);
    let [whole, cut] =
        [SAMPLE, bundle.to_str().unwrap()].map(|it| mgsift([it, "-o", "json"]).json());
    assert_eq!(cut["findings"][0]["title"], whole["findings"][0]["title"]);
    for count in [
        "ready_nodes",
        "available_operators",
        "healthy_etcd_members",
        "firing_alerts",
    ] {
        let given = &cut["overview"][count];
        assert!(
            given.is_null() || *given == whole["overview"][count],
            "{count}: {given}"
        );
    }
    let etcd = mgsift(["etcd", "-o", "json", "--from", bundle.to_str().unwrap()]).json();
    assert_says(&etcd["lacking"].to_string(), &["a bundle"]);
}

#[test]
fn html_holds_the_whole_and_clears_etcd_only_if_its_checks_ran() {
    let html = mgsift([SAMPLE, "-o", "html"]).stdout;
    for id in ["status", "etcd", "alerts", "upgrade"] {
        assert_says(
            &html,
            &[&format!("<section id=\"{id}\""), &format!("href=\"#{id}\"")],
        );
    }
    assert_eq!(html.matches("class=\"series\"").count(), 6);
    assert_says(
        &html,
        &[
            "<b>In motion:</b> the upgrade",
            "etcd needs attention. Disk writes are too slow",
        ],
    );

    let gather = Gather::new();
    gather.firing([]);
    let html = mgsift([gather.path(), "-o", "html", "--only", "etcd-quorum-lost"]).stdout;
    assert_says(&html, &["cannot show whether etcd is healthy"]);
}
