//! No answer depends on a secret, and under `--redact` none holds a name.

use serde_json::{Value, json};
use tempfile::TempDir;

use super::{Client, column, gather, log};

const NODE: &str = "db7-worker-1.prod.globex.com";
const ADDRESS: &str = "10.3.4.5";

/// A cluster with one secret, which stands wherever a secret can.
fn cluster(secret: &str) -> TempDir {
    let object = |kind: &str, name: &str, mut fields: Value| {
        fields["apiVersion"] = "v1".into();
        fields["kind"] = kind.into();
        fields["metadata"]["name"] = name.into();
        if kind != "Node" {
            fields["metadata"]["namespace"] = "shop".into();
        }
        serde_yaml::to_string(&fields).unwrap()
    };
    let pod = json!({
        "metadata": {"labels": {"app": "db", "host": "db7-worker-1", "copy": secret}},
        "spec": {"nodeName": NODE, "containers": [{"name": "main", "env": [{"name": "DB_PASSWORD", "value": secret}]}]},
        "status": {"phase": "Running", "podIP": ADDRESS},
    });
    let event = json!({
        "type": "Warning", "reason": "Failed", "lastTimestamp": "2024-05-02T11:00:00Z",
        "involvedObject": {"kind": "Node", "name": NODE}, "message": format!("{ADDRESS} refused {secret}"),
    });
    let settings =
        json!({"data": {"settings": format!("user = app\npassword = {secret}\nport = 5\n")}});
    let request = json!({
        "kind": "Event", "apiVersion": "audit.k8s.io/v1", "auditID": "1", "stage": "ResponseComplete",
        "requestURI": "/api/v1/namespaces/shop/configmaps/x", "verb": "delete",
        "user": {"username": "Zelda"}, "sourceIPs": [ADDRESS], "userAgent": format!("tool/{secret}"),
        "objectRef": {"resource": "configmaps", "namespace": "shop", "name": secret},
        "responseStatus": {"code": 200},
        "requestReceivedTimestamp": "2024-05-02T11:30:00Z", "stageTimestamp": "2024-05-02T11:30:00Z",
    });
    let ignition = json!({
        "apiVersion": "machineconfiguration.openshift.io/v1", "kind": "MachineConfig", "metadata": {"name": "m"},
        "spec": {"config": {"storage": {"files": [{"path": "/etc/x", "contents": {"source": format!("data:,password%3D{secret}")}}]}}},
    });
    gather(&[
        ("namespaces/shop/pods/db/db.yaml", object("Pod", "db", pod)),
        (
            "namespaces/shop/core/events.yaml",
            object("Event", "e", event),
        ),
        (
            "namespaces/shop/core/configmaps/c.yaml",
            object("ConfigMap", "c", settings),
        ),
        (
            "namespaces/shop/core/secrets/s.yaml",
            object("Secret", "s", json!({"stringData": {"blob": secret}})),
        ),
        (
            &format!("cluster-scoped-resources/core/nodes/{NODE}.yaml"),
            object("Node", NODE, json!({"status": {}})),
        ),
        (
            "cluster-scoped-resources/machineconfiguration.openshift.io/machineconfigs/m.yaml",
            ignition.to_string(),
        ),
        (
            "audit_logs/kube-apiserver/master-0-audit.log",
            format!("{request}\n"),
        ),
        ("nodes/notes", format!("token={secret}\n")),
        log([
            format!("error: login with password={secret} failed \x1b[2J\u{202e}"),
            format!("error: {secret} is wrong for Zelda"),
            format!("error: no route from {ADDRESS} to {NODE}"),
        ]),
    ])
}

fn every_tool(node: &str) -> Vec<(&'static str, Value)> {
    let plain = [
        "diagnose",
        "status",
        "errors",
        "timeline",
        "changes",
        "etcd",
        "upgrade-check",
    ];
    let asked = [
        ("why", json!({"object": "pod/db", "all": true})),
        ("why", json!({"object": format!("node/{node}")})),
        (
            "get",
            json!({"resource": "pods,nodes,events,secrets,cm,mc", "view": "object"}),
        ),
        (
            "get",
            json!({"resource": "pods,nodes,events", "view": "wide"}),
        ),
        (
            "get",
            json!({"resource": "pods", "fields": [".spec..value", ".spec.nodeName"]}),
        ),
        ("logs", json!({"target": "db"})),
        ("logs", json!({"target": format!("node/{node}")})),
        ("grep", json!({"pattern": ".", "limit": 500})),
        ("audit", json!({"events": true})),
        ("audit", json!({"top": "user"})),
    ];
    plain
        .map(|tool| (tool, json!({})))
        .into_iter()
        .chain(asked)
        .collect()
}

#[test]
fn two_clusters_that_differ_in_a_secret_give_the_same_answers() {
    let secrets = ["Tr0ub4dor3xyzQ", "Kx9mWq2LpZv7Ua"];
    let inputs = secrets.map(cluster);
    let mut clients = inputs.each_ref().map(|input| Client::start([input.path()]));
    let guess = secrets[0];
    let mut questions = every_tool(NODE);
    for pattern in [
        guess,
        "Tr0ub",
        "(?i)tr0",
        "^T",
        r"r\d",
        "password=(T|REDACTED)",
        r"password ?= ?\b[T-Z]",
        "blob|Tr0ub",
        "Tr0ub|port",
        "Tr0ub|REDACTED",
        "value: T",
        "token=(Tr|RE)",
        "(Q|D) (is|failed)",
        "password=R",
    ] {
        questions.push(("grep", json!({"pattern": pattern, "limit": 500})));
        questions.push(("grep", json!({"pattern": pattern, "count": true})));
    }
    questions.extend([
        ("upgrade-check", json!({"to": format!("4.19.0-{guess}")})),
        ("get", json!({"resource": "secrets", "field_selector": format!("stringData.blob={guess}")})),
        ("get", json!({"resource": "pods", "selector": format!("copy in (a,{guess})")})),
        ("get", json!({"resource": "pods", "fields": [format!(".spec..env[?(@.value==\"{guess}\")].name")]})),
        ("get", json!({"resource": "pods", "name": guess})),
        ("get", json!({"resource": guess})),
        ("why", json!({"object": format!("pod/{guess}"), "namespace": "shop"})),
        ("logs", json!({"selector": format!("copy={guess}")})),
        ("logs", json!({"target": guess})),
        ("audit", json!({"names": ["Tr*"]})),
        ("audit", json!({"agents": ["tool/Tr*"]})),
        ("changes", json!({"resource": format!("pod/{guess}")})),
        ("changes", json!({"users": ["*Tr0*"]})),
        ("timeline", json!({"object": format!("pod/{guess}")})),
    ]);
    for (tool, arguments) in questions {
        let [first, second] = clients
            .each_mut()
            .map(|it| it.try_call(tool, arguments.clone()));
        assert_eq!(first, second, "{tool} {arguments}");
        assert!(!format!("{second:?}").contains(secrets[1]), "{second:?}");
    }
    // What is shown can be found, across a mask too.
    for (pattern, lines) in [
        ("password=REDACTED failed", 1),
        ("login.*failed", 1),
        ("error: ", 3),
    ] {
        let found = clients[0].call("grep", json!({"pattern": pattern, "within": "logs"}));
        assert_eq!(found["total"], lines, "{pattern}");
    }
    let found =
        clients[0].call("grep", json!({"pattern": "port = 5"}))["data"]["matches"][0].take();
    assert_eq!(
        (&found["field"], &found["line"]),
        (&json!("data.settings"), &json!(5))
    );
}

#[test]
fn pseudonyms_hold_across_tools_and_errors_and_work_as_arguments() {
    let (input, scratch) = (cluster("Tr0ub4dor3xyzQ"), TempDir::new().unwrap());
    let map = scratch.path().join("map.json");
    let flags = [
        "--redact-word",
        "shop",
        "--redact-word",
        "line",
        "--redact-map",
        map.to_str().unwrap(),
    ];
    let mut client = Client::start(flags.into_iter().chain(input.path().to_str()));
    // No answer before this one has shown that Zelda is a user.
    let lines = client.call("logs", json!({"target": "db"}))["data"]["lines"].take();
    assert_eq!(
        lines[1]["text"],
        "error: REDACTED is wrong for anon-user-001"
    );
    assert_eq!(lines[1]["line"], 2);

    let fields = json!({"resource": "pods", "fields": [".spec.nodeName", ".status.podIP", ".metadata.labels.host"]});
    let pod = client.call("get", fields)["data"]["items"][0].take();
    let [node, address, host] = [0, 1, 2].map(|at| pod["fields"][at].as_str().unwrap());
    let namespace = pod["namespace"].as_str().unwrap();
    assert_eq!(
        lines[2]["text"],
        format!("error: no route from {address} to {node}")
    );
    for (tool, arguments, total) in [
        ("get", json!({"resource": "node", "name": node}), 1),
        (
            "get",
            json!({"resource": "pods", "namespace": namespace, "selector": format!("host={host}")}),
            1,
        ),
        (
            "get",
            json!({"resource": "pods", "field_selector": format!("spec.nodeName={node},status.podIP={address}")}),
            1,
        ),
        (
            "logs",
            json!({"selector": format!("host={host}"), "namespace": namespace}),
            3,
        ),
        (
            "grep",
            json!({"pattern": format!("{address} to {node}"), "fixed": true}),
            1,
        ),
        (
            "grep",
            json!({"pattern": regex::escape(address), "namespace": namespace}),
            3,
        ),
        (
            "grep",
            json!({"pattern": r"anon-worker-\d+", "within": "logs"}),
            1,
        ),
        ("grep", json!({"pattern": "globex|db7|Zelda"}), 0),
        (
            "timeline",
            json!({"node": node, "categories": ["event"]}),
            1,
        ),
        (
            "audit",
            json!({"users": ["anon-user-001"], "namespaces": [namespace]}),
            1,
        ),
        ("audit", json!({"users": ["Z*"]}), 0),
        (
            "changes",
            json!({"users": ["anon-user-001"], "namespace": namespace}),
            1,
        ),
    ] {
        assert_eq!(
            client.call(tool, arguments.clone())["total"],
            total,
            "{tool} {arguments}"
        );
    }
    let walks =
        client.call("why", json!({"object": format!("node/{node}")}))["data"]["items"].take();
    assert_eq!(column(&walks, "steps")[0][0]["object"]["name"], node);

    let mut questions = every_tool(node);
    questions.extend([
        ("logs", json!({"target": format!("x{host}y")})),
        ("get", json!({"resource": host})),
        (
            "get",
            json!({"resource": "pods", "selector": format!("{host} {address}")}),
        ),
        (
            "get",
            json!({"resource": "pod/db", "namespace": "elsewhere"}),
        ),
        ("grep", json!({"pattern": format!("({node}")})),
    ]);
    for (tool, arguments) in questions {
        let shown = format!("{:?}", client.try_call(tool, arguments)).to_lowercase();
        for name in ["globex", "db7", ADDRESS, "zelda", "shop", "tr0ub"] {
            assert!(!shown.contains(name), "{name} in {tool}: {shown}");
        }
    }
    let saved: Value = serde_json::from_slice(&std::fs::read(map).unwrap()).unwrap();
    assert_eq!(
        (&saved[ADDRESS], &saved["db7-worker-1"]),
        (&json!(address), &json!(host))
    );
}
