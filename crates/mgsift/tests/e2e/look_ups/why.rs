//! `why`

use serde_json::{Value, json};

use super::{look_up, look_up_in};
use crate::support::{command, run};

/// An API that crashes because its database does, in a real cluster.
const POSTGRES: &str = "testdata/lab/postgres-config.tar.gz";

const OBJECTS: &str = r#"
apiVersion: v1
kind: List
items:
- apiVersion: v1
  kind: Node
  metadata: {name: zeus.corp.example.org}
  status:
    conditions: [{type: Ready, status: Unknown, reason: NodeStatusUnknown, message: Kubelet stopped posting node status.}]
- apiVersion: v1
  kind: Pod
  metadata: {name: db, namespace: default, labels: {app: db}}
  spec: {nodeName: zeus.corp.example.org, containers: [{name: db}]}
  status: {phase: Running, conditions: [{type: Ready, status: "False"}]}
- apiVersion: v1
  kind: Service
  metadata: {name: db, namespace: default}
  spec: {selector: {app: db}, ports: [{port: 5432}]}
- apiVersion: v1
  kind: Pod
  metadata: {name: client, namespace: default}
  spec:
    containers:
    - name: app
      env: [{name: DATABASE_URL, value: "postgres://ana:url-pass-7x@db:5432/shop"}]
      envFrom: [{configMapRef: {name: settings}}]
  status: {phase: Running, conditions: [{type: Ready, status: "True"}]}
- apiVersion: example.com/v1
  kind: Widget
  metadata: {name: hen, namespace: default}
  spec: {peerRef: {apiVersion: example.com/v1, kind: Widget, name: egg}}
  status: {conditions: [{type: Ready, status: "False", message: "invalid login https://ana:url-pass-7x@example.com\e[2J"}]}
- apiVersion: example.com/v1
  kind: Widget
  metadata: {name: egg, namespace: default}
  spec: {peerRef: {apiVersion: example.com/v1, kind: Widget, name: hen}}
  status: {conditions: [{type: Ready, status: "False"}]}
- apiVersion: batch/v1
  kind: CronJob
  metadata: {name: nightly, namespace: default}
  spec: {suspend: true}
- apiVersion: example.com/v1
  kind: Widget
  metadata: {name: chick, namespace: default}
  spec: {clientSecret: abc7x}
  status: {phase: Provisioning}
"#;

fn item(objects: &str, arguments: &str) -> Value {
    look_up_in(objects, &format!("why {arguments} -o json")).json()["items"][0].take()
}

/// The edges from the first step to the one with the first cause.
fn way_to_cause(item: &Value) -> Vec<String> {
    let steps = item["steps"].as_array().expect("a list");
    let last = steps
        .iter()
        .find(|step| step["causes"][0] == item["causes"][0]);
    let above = |step: &&Value| steps.get(step["need"]["by"].as_u64()? as usize);
    let edge = |step: &Value| {
        let (relation, kind) = (&step["need"]["relation"], &step["object"]["kind"]);
        Some(format!("{} {}", relation.as_str()?, kind.as_str()?))
    };
    let mut way = Vec::from_iter(std::iter::successors(last, above).filter_map(edge));
    way.reverse();
    way
}

#[test]
fn leads_to_the_cause_that_the_report_gives() {
    let mut why = look_up(POSTGRES, "why deploy/api -n ebony -o json").json();
    let (item, findings) = (why["items"][0].take(), why["findings"].take());
    assert_eq!(item["answer"], "cause-found");
    assert_eq!(
        way_to_cause(&item)[..2],
        ["calls Service", "selects Deployment"]
    );
    let report = run(command().args([POSTGRES, "-o", "json"]), b"").json();
    assert_eq!(item["causes"], json!(["f1"]));
    assert_eq!(findings[0], report["findings"][0]);

    let text = look_up(POSTGRES, "why svc/db -n ebony").stdout;
    assert!(
        text.contains("spec.selector") && text.contains("shared_buffers"),
        "{text}"
    );
}

#[test]
fn each_state_gets_its_own_answer() {
    for (target, answer, code, words) in [
        ("node/worker-0", "healthy", 0, "is healthy"),
        ("cm/db-conf", "no-sign", 0, "reports no health of its own"),
        ("cm/none", "absent", 1, "does not exist"),
        (
            "pv/none",
            "not-collected",
            1,
            "`oc adm inspect persistentvolumes/none`",
        ),
    ] {
        let json = look_up(POSTGRES, &format!("why {target} -n ebony -o json")).json();
        assert_eq!(json["items"][0]["answer"], answer, "{target}");
        let text = look_up(POSTGRES, &format!("why {target} -n ebony"));
        assert!(text.code == code && text.stdout.contains(words), "{text:?}");
    }
    assert_eq!(item(OBJECTS, "cronjob/nightly")["answer"], "suspended");
    assert_eq!(item(OBJECTS, "widget/chick")["answer"], "progressing");
}

#[test]
fn a_healthy_object_shows_the_dependency_that_fails() {
    let item = item(OBJECTS, "pod/client");
    assert_eq!(item["answer"], "dependency-fails");
    assert_eq!(
        way_to_cause(&item),
        ["calls Service", "selects Pod", "runs-on Node"]
    );
    let fields = item["steps"].as_array().expect("a list").iter();
    let fields = Vec::from_iter(fields.map(|it| (&it["need"]["field"], &it["health"])));
    for (field, health) in [
        ("spec.containers[0].env[0].value", "failed"),
        (
            "spec.containers[0].envFrom[0].configMapRef.name",
            "not-collected",
        ),
    ] {
        assert!(
            fields.contains(&(&json!(field), &json!(health))),
            "{fields:?}"
        );
    }
}

#[test]
fn what_is_missing_starts_the_chain_and_ends_the_walk() {
    let pod = r#"
apiVersion: v1
kind: Pod
metadata: {name: web, namespace: default}
spec: {containers: [{name: app, envFrom: [{secretRef: {name: login}}]}]}
status:
  phase: Pending
  containerStatuses:
  - name: app
    state: {waiting: {reason: CreateContainerConfigError, message: secret "login" not found}}
"#;
    assert_eq!(way_to_cause(&item(pod, "pod/web")), ["refers-to Secret"]);
    let secret = item(pod, "secret/login");
    assert_eq!(secret["causes"], json!(["f1"]));
    assert!(secret["steps"][1].is_null(), "{secret}");

    let report = |format| run(command().args(["-", "-o", format]), pod.as_bytes());
    let chain = report("json").json()["findings"][0]["chain"].take();
    assert_eq!(chain[0]["object"]["kind"], "Secret");
    assert_eq!(chain[1]["dependency"]["relation"], "refers-to");
    let text = report("text").stdout;
    assert_eq!(text.matches("cannot start").count(), 1, "{text}");
}

#[test]
fn without_a_cause_it_says_where_the_trail_ends() {
    let text = look_up_in(OBJECTS, "why svc/db --only etcd-member-unhealthy").stdout;
    let text = Vec::from_iter(text.split_whitespace()).join(" ");
    for words in [
        "or finds its cause. The trail ends at Node zeus",
        "`oc adm node-logs zeus",
    ] {
        assert!(text.contains(words), "{text}");
    }
}

#[test]
fn a_trail_asks_for_no_log_that_the_input_holds() {
    let line = "why svc/db -n ebony -o json --only etcd-member-unhealthy";
    let end = look_up(POSTGRES, line).json()["items"][0]["trail_end"].take();
    assert_eq!(end["object"]["kind"], "Pod");
    assert_eq!(
        end["command"],
        "oc adm node-logs worker-0 -u kubelet -u crio"
    );
}

#[test]
fn a_circle_of_custom_resources_is_walked_once() {
    let item = item(OBJECTS, "widget/hen");
    let steps = item["steps"].as_array().expect("a list").iter();
    let steps = Vec::from_iter(steps.map(|it| json!([it["object"]["name"], it["repeat"]])));
    assert_eq!(
        json!(steps),
        json!([["hen", false], ["egg", false], ["hen", true]])
    );
}

#[test]
fn a_crowd_is_counted_and_hides_no_fault() {
    let pod = |number: usize| {
        let ready = if number == 999 { "False" } else { "True" };
        json!({
            "apiVersion": "v1", "kind": "Pod",
            "metadata": {"name": format!("p{number}"), "namespace": "default", "labels": {"a": "b"}},
            "status": {"phase": "Running", "conditions": [{"type": "Ready", "status": ready}]},
        })
    };
    let service = json!({
        "apiVersion": "v1", "kind": "Service",
        "metadata": {"name": "all", "namespace": "default"}, "spec": {"selector": {"a": "b"}},
    });
    let items = Vec::from_iter((0..1000).map(pod).chain([service]));
    let objects = json!({"apiVersion": "v1", "kind": "List", "items": items}).to_string();
    let text = look_up_in(&objects, "why svc/all --only etcd-member-unhealthy").stdout;
    for words in [
        "p999, which is not Ready",
        "more like it",
        "did not follow 700",
    ] {
        assert!(text.contains(words), "{text}");
    }
    assert!(text.lines().count() < 15, "{text}");
}

#[test]
fn reads_a_transcript() {
    let transcript = "\
$ oc get deployments -n shop -o wide
NAME   READY   UP-TO-DATE   AVAILABLE   AGE   CONTAINERS   IMAGES   SELECTOR
web    0/1     1            0           2d    web          web:1    app=web
$ oc get pods -n shop
NAME                   READY   STATUS             RESTARTS      AGE
web-6d8f7c9b5d-x7k2p   0/1     CrashLoopBackOff   40 (2m ago)   2d
$ oc get services -n shop -o wide
NAME   TYPE        CLUSTER-IP   EXTERNAL-IP   PORT(S)   AGE   SELECTOR
web    ClusterIP   172.30.0.9   <none>        80/TCP    2d    app=web
";
    let item = item(transcript, "svc/web -n shop");
    assert_eq!(way_to_cause(&item), ["selects Deployment", "owns Pod"]);
    assert_eq!(item["steps"][1]["need"]["field"], "spec.selector");
}

#[test]
fn secrets_are_masked_unless_asked_for() {
    for line in [
        "why widget/hen",
        "why widget/hen -o json",
        "why pod/client -o json",
    ] {
        let masked = look_up_in(OBJECTS, line).stdout;
        let shown = look_up_in(OBJECTS, &format!("{line} --show-secrets")).stdout;
        assert!(!masked.contains("url-pass-7x"), "{line}: {masked}");
        assert!(shown.contains("url-pass-7x"), "{line}: {shown}");
        assert!(!(masked + &shown).contains(['\x1b', '\u{fdd0}']), "{line}");
    }
}

#[test]
fn a_secret_is_never_taken_for_the_name_of_one() {
    let text = look_up_in(OBJECTS, "why widget/chick").stdout;
    assert!(
        text.contains("Provisioning") && !text.contains("abc7x"),
        "{text}"
    );
}

#[test]
fn redact_hides_the_names_in_a_chain() {
    for format in ["text", "json", "markdown", "jira", "junit", "html"] {
        let report = |flags: &[&str]| {
            let mut command = command();
            run(
                command.args(["-", "-o", format]).args(flags),
                OBJECTS.as_bytes(),
            )
            .stdout
        };
        let (plain, redacted) = (report(&[]), report(&["--redact-word", "default"]));
        for output in [&plain, &redacted] {
            assert!(output.contains("has no ready endpoint"), "{output}");
        }
        for name in [
            "zeus",
            "default/db",
            "default&#x2f;db",
            "\"default\"",
            "url-pass-7x",
        ] {
            assert!(!redacted.contains(name), "{name} in {redacted}");
        }
        assert!(plain.contains("zeus"));
    }
}
