//! Each tool gives what its command gives.

use serde_json::{Value, json};

use super::{Client, column};
use crate::support::{corpus, mgsift};

const DELETED: &str = "testdata/audit/secret-deleted.tar.gz";
const OUTAGE: &str = "testdata/lab/apiserver-outage.tar.gz";

/// Puts back what results leave out of each place, and takes the input's name out of it.
fn with_whole_paths(value: &mut Value, root: &str) {
    if let Some(fields) = value.as_object_mut().filter(|it| it.contains_key("file")) {
        fields.shift_remove("input");
        if let Value::String(file) = &mut fields["file"] {
            file.insert_str(0, root);
        }
    }
    match value {
        Value::Array(items) => items.iter_mut().for_each(|it| with_whole_paths(it, root)),
        Value::Object(fields) => fields
            .values_mut()
            .for_each(|it| with_whole_paths(it, root)),
        _ => {}
    }
}

/// Each row has a tool, its arguments, a command, and the part of both answers that must be equal.
fn compare(input: &str, rows: &[(&str, Value, &str, &str)]) {
    let mut client = Client::start([input]);
    for (tool, arguments, line, part) in rows {
        let from = ["--from"].into_iter().filter(|_| *tool != "diagnose");
        let run = mgsift(
            line.split(' ')
                .chain(["-o", "json"])
                .chain(from)
                .chain([input]),
        );
        let mut expected = run.json().pointer(part).unwrap().clone();
        with_whole_paths(&mut expected, "");
        let mut pages = client.pages(tool, arguments);
        if ["logs", "timeline", "changes"].contains(tool) {
            pages.reverse();
        }
        let mut parts = pages.iter().map(|page| {
            let mut part = page["data"].pointer(part).unwrap().clone();
            with_whole_paths(&mut part, page["root"].as_str().unwrap_or_default());
            part
        });
        let found = match &expected {
            Value::Array(items) => {
                assert!(!items.is_empty(), "{line}");
                parts
                    .flat_map(|it| it.as_array().unwrap().clone())
                    .collect()
            }
            _ => parts.next().unwrap(),
        };
        assert_eq!(found, expected, "{line}");
    }
}

#[test]
fn the_pages_of_each_tool_add_up_to_the_json_of_its_command() {
    #[rustfmt::skip]
    compare(OUTAGE, &[
        ("diagnose", json!({"finding": "f1"}), "analyze", "/findings/0"),
        ("logs", json!({"target": "kube-scheduler-master-0", "limit": 100}), "logs kube-scheduler-master-0", "/lines"),
        ("grep", json!({"pattern": "etcdserver|[Ll]ease", "within": "objects"}), "grep etcdserver|[Ll]ease --objects", "/total"),
        ("grep", json!({"pattern": "acquired lease", "limit": 1}), "grep acquired.lease", "/matches"),
        ("errors", json!({"limit": 50}), "errors --all", "/templates"),
        ("timeline", json!({"limit": 3}), "timeline", "/entries"),
        ("status", json!({}), "status", "/lacking"),
        ("etcd", json!({}), "etcd", ""),
        ("upgrade-check", json!({"to": "4.19"}), "upgrade-check --to 4.19", ""),
    ]);
    #[rustfmt::skip]
    compare(DELETED, &[
        ("changes", json!({"routine": true, "limit": 40}), "changes --all", "/changes"),
        ("changes", json!({"resource": "secrets", "users": ["!system:*"]}), "changes secrets --user !system:*", "/changes"),
        ("why", json!({"object": "deploy/web", "namespace": "aspen", "all": true}), "why deploy/web -n aspen", "/items"),
    ]);
}

#[test]
fn an_assistant_gets_from_the_symptom_to_who_caused_it() {
    // With one thread, the one that speaks the protocol must not count as the worker.
    let mut client = Client::start([DELETED, "--threads", "1"]);
    let diagnosis = client.call("diagnose", json!({}))["data"].take();
    assert_eq!(diagnosis["verdict"], "faulty");
    let cause = &diagnosis["findings"][0];
    let explained = client.call("explain", json!({"rule": cause["rule"]}));
    assert!(explained["data"]["explanation"].as_str().unwrap().len() > 50);

    let walk = client.call("why", json!({"object": "deploy/web"}))["data"]["items"][0].take();
    assert_eq!(
        (&walk["answer"], &walk["causes"][0]),
        (&json!("cause-found"), &cause["id"])
    );
    let steps = walk["steps"].as_array().unwrap();
    let secret = steps
        .iter()
        .find(|step| step["health"] == "absent")
        .unwrap();
    assert_eq!(
        steps[secret["need"]["by"].as_u64().unwrap() as usize]["object"]["kind"],
        "Deployment"
    );

    let name = &secret["object"]["name"];
    let gone = client.call(
        "get",
        json!({"resource": "secret", "name": name, "namespace": "aspen"}),
    );
    assert!(
        gone["notes"][0]
            .as_str()
            .unwrap()
            .contains("does not exist"),
        "{gone}"
    );
    let deletions = json!({"verbs": ["delete"], "names": [name], "since": "1d", "events": true});
    let request = client.call("audit", deletions)["data"]["requests"][0].take();
    assert_eq!(request["user"], request["event"]["user"]["username"]);
    assert_eq!(request["line"], cause["changed"]["evidence"]["line"]);

    let top = client.call("audit", json!({"top": "verb", "limit": 1}))["data"]["values"][0].take();
    let line = [
        "audit", "--top", "verb", "--limit", "1", "-o", "json", "--from", DELETED,
    ];
    assert_eq!(top, mgsift(line).json());
    let events = client.pages("audit", &json!({"verbs": ["create"], "limit": 7}));
    let lines = events
        .iter()
        .rev()
        .flat_map(|page| column(&page["data"]["requests"], "verb"));
    let printed = mgsift(["audit", "--verb", "create", "-o", "json", "--from", DELETED]).stdout;
    assert_eq!(lines.count(), printed.lines().count());

    let pods =
        json!({"resource": "pods", "namespace": "aspen", "field_selector": "status.phase=Pending"});
    let pod = client.call("get", pods)["data"]["items"][0].take();
    assert_eq!(pod["columns"]["STATUS"], "CreateContainerConfigError");
    let named = json!({"resource": "pod", "name": pod["name"]});
    let object = client.call("get", named)["data"]["items"][0]["object"].take();
    let line = [
        "get",
        "pod",
        pod["name"].as_str().unwrap(),
        "-n",
        "aspen",
        "-o",
        "json",
        "--from",
        DELETED,
    ];
    assert_eq!(object, mgsift(line).json());
}

#[test]
#[ignore = "needs the real archives"]
fn a_real_gather_is_paged_and_its_names_stay_hidden() {
    let input = corpus("rollout-gcp-4.18.tar.gz");
    let mut client = Client::start([input.as_os_str(), "--redact".as_ref()]);
    // A debug build on a busy machine takes longer to load than one call waits.
    while client
        .try_call("status", json!({}))
        .is_err_and(|it| it.contains("still loading"))
    {}
    let pages = client.pages("get", &json!({"resource": "pods", "limit": 500}));
    let pods = pages
        .iter()
        .flat_map(|page| column(&page["data"]["items"], "name"));
    assert_eq!(pods.count(), 314);
    let mut shown = pages.clone();
    let etcd = "etcd-anon-master-001";
    for (tool, arguments) in [
        ("diagnose", json!({})),
        ("status", json!({})),
        ("etcd", json!({})),
        ("upgrade-check", json!({})),
        ("get", json!({"resource": "node/anon-master-001"})),
        ("logs", json!({"target": etcd})),
        (
            "grep",
            json!({"pattern": etcd, "namespace": "openshift-etcd"}),
        ),
        ("errors", json!({"namespace": "openshift-etcd"})),
        (
            "timeline",
            json!({"node": "anon-master-001", "categories": ["event"]}),
        ),
    ] {
        let result = client.call(tool, arguments);
        assert!(result["total"] != 0, "{tool}: {result}");
        shown.push(result);
    }
    let line = [
        "get",
        "infrastructure/cluster",
        "-o",
        "jsonpath={.status.infrastructureName}",
        "--from",
    ];
    let name = mgsift(line.into_iter().chain(input.to_str())).stdout;
    assert!(name.len() > 10 && !Value::from(shown).to_string().contains(name.trim()));
}
