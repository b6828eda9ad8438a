//! Who changed what: on findings, in `changes` and `audit`, and in bundles.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::support::{Run, command, corpus, empty_folder, mgsift, root, run};

const DELETED: &str = "testdata/audit/secret-deleted.tar.gz";
const LOG: &str = "audit_logs/kube-apiserver/master-0-audit.log";

fn ask(input: impl AsRef<Path>, line: &str) -> Run {
    run(command().args(line.split(' ')).arg(input.as_ref()), b"")
}

fn write(folder: &Path, path: &str, text: &str) {
    let path = folder.join(path);
    fs::create_dir_all(path.parent().expect("a parent")).expect("a folder");
    fs::write(path, text).expect("a file");
}

/// A request of zelda's for Secret `shop/db` at 11:`minute`, with `changes` laid over it.
fn event(minute: u32, verb: &str, changes: Value) -> String {
    let time = format!("2025-06-15T11:{minute:02}:00Z");
    let mut event = json!({
        "kind": "Event", "apiVersion": "audit.k8s.io/v1", "auditID": format!("{minute}-{verb}"),
        "stage": "ResponseComplete", "requestURI": "/api/v1/namespaces/shop/secrets/db", "verb": verb,
        "user": {"username": "zelda"}, "sourceIPs": ["172.19.4.77"], "userAgent": "oc/4.18",
        "objectRef": {"resource": "secrets", "namespace": "shop", "name": "db"},
        "responseStatus": {"status": "Success", "code": 200},
        "requestReceivedTimestamp": time, "stageTimestamp": time,
    });
    for (key, value) in changes.as_object().into_iter().flatten() {
        event[key] = value.clone();
    }
    format!("{event}\n")
}

/// A gather of 12:00 with these events, in which a pod has waited for Secret `shop/db` since 11:41.
fn gather(events: &[String]) -> TempDir {
    let folder = empty_folder();
    let pod = json!({
        "apiVersion": "v1", "kind": "Pod",
        "metadata": {"namespace": "shop", "name": "web", "creationTimestamp": "2025-06-15T11:41:00Z"},
        "spec": {"nodeName": "w", "containers": [{"name": "web", "envFrom": [{"secretRef": {"name": "db"}}]}]},
        "status": {
            "phase": "Pending",
            "conditions": [{"type": "Ready", "status": "False", "lastTransitionTime": "2025-06-15T11:41:00Z"}],
            "containerStatuses": [{"name": "web", "state": {"waiting": {"reason": "CreateContainerConfigError"}}}],
        },
    });
    write(
        folder.path(),
        "timestamp",
        "2025-06-15 12:00:00 +0000 UTC m=+0.1\n",
    );
    write(
        folder.path(),
        "namespaces/shop/pods/web/web.yaml",
        &pod.to_string(),
    );
    write(folder.path(), LOG, &events.concat());
    folder
}

fn heartbeat(minute: u32) -> String {
    event(minute, "get", json!({}))
}

#[test]
fn every_format_says_who_made_the_change_and_cites_it() {
    for format in ["text", "markdown", "jira", "html", "junit"] {
        let printed = mgsift([DELETED, "-o", format]).stdout;
        let words = Vec::from_iter(printed.split_whitespace()).join(" ");
        let words = words.replace(['`', '{', '}', '\\'], "");
        assert!(
            words.contains("alice deleted it at 16:23:00, 10s before"),
            "{printed}"
        );
        assert!(printed.contains("master-0-audit.log.gz"), "{printed}");
    }
    let report = mgsift([DELETED, "-o", "json"]).json();
    let changed = &report["findings"][0]["changed"];
    assert_eq!(
        (&changed["user"], &changed["action"]),
        (&json!("alice"), &json!("deleted"))
    );
    assert_eq!(report["timeline"][0]["name"], "Changes");
    for line in [
        "why deploy/web -n aspen --from",
        "timeline --category change --from",
    ] {
        assert!(
            ask(DELETED, line).stdout.contains("alice deleted"),
            "{line}"
        );
    }
}

#[test]
fn a_deletion_proves_absence_only_if_the_logs_are_whole() {
    let deletion = || event(40, "delete", json!({}));
    let held = event(40, "delete", json!({"responseStatus": {"code": 200}}));
    let creation = event(50, "create", json!({"user": {"username": "system:node:w"}}));
    for (name, events, is_proof) in [
        ("whole", vec![deletion(), heartbeat(59)], true),
        ("ends early", vec![deletion(), heartbeat(45)], false),
        (
            "a line is lost",
            vec![deletion(), "{\"kind\n".into(), heartbeat(59)],
            false,
        ),
        (
            "created again",
            vec![deletion(), creation, heartbeat(59)],
            false,
        ),
        ("held by a finalizer", vec![held, heartbeat(59)], false),
    ] {
        let folder = gather(&events);
        let answer = ask(&folder, "why secret/db -n shop --from");
        assert_eq!(
            answer.stdout.contains("not created since"),
            is_proof,
            "{name}: {answer:?}"
        );
        let report = ask(&folder, "-o json").json();
        let first = &report["findings"][0];
        assert_eq!(
            first["title"].to_string().contains("does not exist"),
            is_proof,
            "{name}"
        );
        if is_proof {
            let (evidence, log) = (&first["changed"]["evidence"], events.concat());
            let offset = |key: &str| evidence[key].as_u64().expect("an offset") as usize;
            assert_eq!(evidence["text"], log[offset("start")..offset("end")]);
            assert_eq!(first["changed"]["seconds_before"], 60);
        }
    }
}

#[test]
fn a_change_that_is_unrelated_late_or_long_past_is_not_blamed() {
    let other = json!({"objectRef": {"resource": "configmaps", "namespace": "shop", "name": "db"}});
    for change in [
        event(40, "delete", other),
        event(50, "delete", json!({})),
        event(1, "delete", json!({})),
    ] {
        let folder = gather(&[change, heartbeat(59)]);
        write(
            folder.path(),
            "namespaces/shop/core/secrets.yaml",
            "apiVersion: v1\nitems: []\nkind: SecretList\n",
        );
        let report = ask(&folder, "-o json").json();
        assert_eq!(report["findings"][0]["severity"], "error");
        assert_eq!(report["findings"][0]["changed"], Value::Null);
    }
}

#[test]
fn objects_remember_changes_without_audit_logs() {
    let folder = empty_folder();
    let objects = fs::read_to_string(root().join("testdata/audit/revisions.yaml")).expect("a file");
    write(folder.path(), "objects.yaml", &objects);
    let answer = ask(&folder, "changes --from");
    let expected = "\
2025-06-15 10:00:00 unknown    ClusterVersion version was updated (from 4.18.1 to 4.18.2)
2025-06-15 10:10:00 unknown    MachineConfigPool worker was rolled out (rendered-worker-b)
    spec.config.storage.files[/etc/chrony.conf].mode: 420 → 384
2025-06-15 10:20:00 unknown    KubeAPIServer cluster was rolled out (revision 2, as configmap/config has changed)
    config.config.yaml.servingInfo.minTLSVersion: VersionTLS12 → VersionTLS13
    config.hosts: b → x
2025-06-15 10:30:00 unknown    DaemonSet shop/agent was rolled out (revision 2)
    spec.template.spec.containers[agent].env[DB_PASSWORD].value: REDACTED → REDACTED
2025-06-15 11:00:00 person     kubectl-set rolled out Deployment shop/web (revision 2)
    spec.template.spec.containers[web].image: web:1 → web:2
";
    assert_eq!(answer.stdout, expected);
    assert!(answer.stderr.contains("Without audit logs"), "{answer:?}");
    assert_eq!(
        ask(&folder, "changes --user kubectl* --from")
            .stdout
            .lines()
            .count(),
        2
    );
    assert_eq!(ask(&folder, "changes deploy/web -n blog --from").stdout, "");
}

#[test]
fn no_output_shows_a_body_secret_or_a_redacted_user() {
    let secret =
        |value| json!({"kind": "Secret", "data": {"motto": value}, "stringData": {"a": value}});
    let folder = gather(&[
        event(30, "create", json!({"requestObject": secret("ZqFirst1")})),
        event(31, "update", json!({"requestObject": secret("ZqSecond")})),
        event(
            32,
            "patch",
            json!({"requestObject": {"data": {"motto": "ZqThird3"}}}),
        ),
        event(
            33,
            "patch",
            json!({"requestObject": [{"op": "add", "path": "/data", "value": {"b": "ZqFourth"}}]}),
        ),
        event(
            34,
            "list",
            json!({"responseObject": {"items": [secret("ZqFifth5")]}}),
        ),
        event(
            40,
            "delete",
            json!({"responseObject": secret("ZqSixth6"), "impersonatedUser": {"username": "yusuf"}}),
        ),
        heartbeat(59),
    ]);
    #[rustfmt::skip]
    let lines = [
        "--all", "-o json", "-o html", "changes --from", "changes -o json --from", "audit --from",
        "audit -o json --from", "audit --top user --from",
    ];
    for line in lines {
        let plain = ask(&folder, line).stdout;
        assert!(
            plain.contains("zelda") && !plain.contains("Zq"),
            "{line}: {plain}"
        );
        let hidden = ask(
            &folder,
            &line
                .replace("--from", "--redact --from")
                .replace("--all", "--all --redact"),
        );
        if line.contains("--from") || line == "--all" {
            let shows = |word| hidden.stdout.contains(word);
            assert!(shows("anon-user-"), "{line}: {hidden:?}");
            assert!(
                !["Zq", "zelda", "yusuf", "172.19.4.77"]
                    .into_iter()
                    .any(shows),
                "{hidden:?}"
            );
        }
    }
    assert!(
        ask(&folder, "changes --from")
            .stdout
            .contains("data.motto: REDACTED → REDACTED")
    );
    assert!(
        ask(&folder, "changes --show-secrets --from")
            .stdout
            .contains("ZqFirst1 → ZqSecond")
    );
}

#[test]
fn a_bundle_keeps_the_cited_events() {
    let throttled = |user: &str, second: u32| {
        let time = format!("2025-06-15T11:{:02}:{:02}Z", 50 + second / 60, second % 60);
        let times = json!({
            "user": {"username": user}, "responseStatus": {"code": 429}, "requestObject": "ZqBody",
            "requestReceivedTimestamp": time, "stageTimestamp": time,
        });
        event(0, "list", times)
    };
    let mut events = vec![event(40, "delete", json!({}))];
    events.extend(
        (0..590).map(|second| throttled(if second % 10 == 0 { "yusuf" } else { "zelda" }, second)),
    );
    let (folder, out) = (gather(&events), empty_folder());
    let bundle = out.path().join("bundle.tar.gz");
    let cut = run(
        command()
            .args(["bundle", "--redact", "--to"])
            .args([&bundle, folder.path()]),
        b"",
    );
    assert!(cut.code == 0 && !cut.stderr.contains("differ"), "{cut:?}");
    let report = ask(&bundle, "-o json").json();
    let told = |rule: &str| {
        let mut findings = report["findings"].as_array().into_iter().flatten();
        findings
            .find(|it| it["rule"] == rule)
            .unwrap_or_else(|| panic!("{rule}: {report:#}"))
    };
    assert_eq!(told("client-floods-api")["severity"], "error");
    assert_eq!(told("reference-missing")["changed"]["action"], "deleted");
    let kept = ask(&bundle, "audit -o json --show-secrets --from").stdout;
    assert!(
        kept.lines().count() < 10 && !kept.contains("zelda") && !kept.contains("Zq"),
        "{kept}"
    );
}

#[test]
fn audit_reads_lone_files_and_streams_and_reports_losses() {
    let log = [
        heartbeat(1),
        "{\"kind\":\"Ev\n".into(),
        event(50, "delete", json!({})),
        heartbeat(59),
    ]
    .concat();
    let piped = |line: &str| run(command().args(line.split(' ')), log.as_bytes());
    let rows = piped("audit --verb get --from -");
    assert_eq!((rows.code, rows.stdout.lines().count()), (0, 3));
    assert!(
        rows.stderr.contains("line 2 is no whole audit event"),
        "{rows:?}"
    );
    assert_eq!(piped("-").code, 3);
    let rows = |since| piped(&format!("audit --since {since} --from -")).stdout;
    assert_eq!(rows("1d"), rows("2000-01-01"));
    assert!(rows("0s").len() < rows("1d").len());
    let folder = empty_folder();
    write(folder.path(), "saved.json", &log);
    let top = ask(
        &folder,
        "audit --since 30m --resource secret --top verb --limit 1 -o json --from",
    );
    assert_eq!(
        (&top.json()["verb"], &top.json()["requests"]),
        (&json!("delete"), &json!(1))
    );
    assert_eq!(ask("testdata/lab/healthy.tar.gz", "audit --from").code, 2);
}

#[test]
fn audit_logs_that_were_gathered_later_leave_the_clock_alone() {
    let folder = empty_folder();
    write(
        folder.path(),
        "timestamp",
        "2031-01-01 00:00:00 +0000 UTC m=+0.1\n",
    );
    write(folder.path(), LOG, &heartbeat(1).replace("2025-", "2030-"));
    let time = |run: Run| run.json()["cluster"]["collected_at"].take();
    let healthy = "testdata/lab/healthy.tar.gz";
    assert_eq!(
        time(ask(&folder, &format!("-o json {healthy}"))),
        time(ask(healthy, "-o json"))
    );
    assert_eq!(time(ask(&folder, "-o json")), "2030-06-15T11:01:00Z");
}

#[test]
fn an_input_that_is_named_like_a_new_command_is_still_analysed() {
    let folder = empty_folder();
    for name in ["audit", "changes"] {
        fs::copy(root().join(DELETED), folder.path().join(name)).expect("a copy");
        let within = |words: &[&str]| run(command().current_dir(&folder).args(words), b"");
        assert_eq!(within(&[name, "-o", "json"]).json()["schema_version"], 1);
        assert!(within(&[name, "--from", name]).stdout.contains("alice"));
    }
}

#[test]
#[ignore = "needs the real archives"]
fn the_first_finding_names_who_broke_each_lab_cluster() {
    let (mut named, mut wrong) = (0, Vec::new());
    for case in fs::read_dir(corpus("../lab/cases")).expect("the cases") {
        let case = case.expect("a case").path();
        let truth = fs::read(case.join("case.json")).expect("a label");
        let truth: Value = serde_json::from_slice(&truth).expect("JSON");
        let report = ask(case.join("gather.tar.gz"), "-o json").json();
        let first = &report["findings"][0];
        let findings = report["findings"].as_array().into_iter().flatten();
        let mut others = findings.skip(1).filter(|it| it["explained_by"].is_null());
        let is_loud = |it: &Value| it["state"] == "active" && it["severity"] != "info";
        assert!(!others.any(is_loud), "a second cause in {}", case.display());
        // A flood is its subject's own doing.
        let user = match first["rule"] == "client-floods-api" {
            true => &first["subject"],
            false => &first["changed"]["user"],
        };
        named += usize::from(user.is_string() && *user == truth["changed_by"]);
        if user.is_string() && *user != truth["changed_by"] {
            wrong.push(format!("{}: {user}", case.display()));
        }
    }
    assert!(
        named >= 15 && wrong.is_empty(),
        "{named} named, and wrongly {wrong:?}"
    );
}

#[test]
#[ignore = "needs the real archives"]
fn a_real_gather_remembers_the_edit_behind_its_roll_out() {
    let answer = ask(
        corpus("rollout-gcp-4.18.tar.gz"),
        "changes apiserver/cluster --from",
    );
    assert!(
        answer
            .stdout
            .contains("14:42:25 pipeline   e2e.test changed APIServer cluster"),
        "{answer:?}"
    );
}
