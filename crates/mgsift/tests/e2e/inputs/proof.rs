//! Damaged or partial data proves nothing, and nothing is lost in silence.

use serde_json::{Value, json};

use super::gather::*;
use super::properties::lab;
use crate::support::{Run, command, mgsift, run};

fn outcome(run: &Run, rule: &str) -> Value {
    let report = run.json();
    let mut checks = report["checks"].as_array().expect("checks").iter();
    checks.find(|it| it["rule"] == rule).expect("the check")["outcome"].clone()
}

fn look_up(gather: &Gather, arguments: &str) -> Run {
    let mut command = command();
    command.args(arguments.split(' ')).args(["--from", "-"]);
    run(&mut command, &gather.tar())
}

fn named(api_version: &str, kind: &str, namespace: &str, name: &str) -> Value {
    json!({"apiVersion": api_version, "kind": kind, "metadata": {"namespace": namespace, "name": name}})
}

#[test]
fn a_flipped_bit_proves_no_absence() {
    let run = mgsift(["testdata/damaged/one-bit-flipped.tgz", "-ojson"]);
    assert_eq!(run.code, 3, "{:?}", titles(&run));
    assert!(!says(&run, "does not exist"), "{:?}", titles(&run));
}

#[test]
fn a_damaged_object_is_not_blamed_for_what_it_lacks() {
    let healthy = lab("healthy.tar.gz");
    let spoiled = healthy.recoded(|text| {
        let opened = text.replace("client-ca-file: |", "client-ca-file: \"");
        opened.into_bytes()
    });
    let run = spoiled.analyze();
    assert_eq!(run.code, 3, "{:?}", titles(&run));
    assert_eq!(outcome(&run, "aggregator-ca"), "not-collected");
}

#[test]
fn a_key_that_a_flipped_bit_has_spoiled_is_not_missing() {
    let spoiled = lab("healthy.tar.gz").recoded(|text| {
        let mut bytes = text.as_bytes().to_vec();
        for (at, _) in text.match_indices("requestheader-client-ca-file: |") {
            bytes[at] ^= 0x80;
        }
        bytes
    });
    let run = spoiled.analyze();
    assert_eq!(run.code, 3, "{:?}", titles(&run));
}

#[test]
fn a_list_keeps_its_items_or_names_their_loss() {
    let pods = ["a", "b", "c"].map(|name| {
        let mut pod = named("v1", "Pod", "shop", name);
        pod["status"] = json!({"phase": "Running"});
        pod
    });
    let whole = yaml(&list("Pod", pods));
    let last = |from: &str, to: &str| {
        let (before, after) = whole.rsplit_once(from).unwrap();
        format!("{before}{to}{after}")
    };
    for (text, kept) in [
        (whole.replacen("  status:", "status:", 1), "pod/b\npod/c"),
        (last("  status:", "status:"), "pod/a\npod/b"),
        (whole.replace("    name: b\n", ""), "pod/a\npod/c"),
        (last("- apiVersion", "  apiVersion"), "pod/a"),
        (
            whole
                .replace("items:", "Items:")
                .replace("    name: b\n", ""),
            "",
        ),
    ] {
        let gather = Gather::faulty().with(PODS, text.clone());
        let run = analyze(&gather.tar(), &["--fail-on", "never"]);
        assert_eq!(run.code, 3, "{text}");
        let listed = look_up(&gather, "get pods -n shop -oname");
        assert!(listed.stdout.contains(kept), "{text}{listed:?}");
        let lost = look_up(&gather, "get pod z -n shop");
        assert!(lost.stderr.contains("not collected"), "{text}{lost:?}");
    }
}

#[test]
fn files_that_hold_nothing_are_named() {
    let hollow = Gather::default()
        .with(PODS, yaml(&list("Pod", [])))
        .with(LOG, "");
    let mut linked = tar::Builder::new(Vec::new());
    let mut header = tar::Header::new_gnu();
    header.set_entry_type(tar::EntryType::Symlink);
    header.set_size(0);
    let link = format!("{ROOT}namespaces");
    linked.append_link(&mut header, link, "/elsewhere").unwrap();
    let linked = [linked.into_inner().unwrap(), Gather::faulty().tar()].concat();
    let zeroes = "\0".repeat(4096);
    for (bytes, words) in [
        (Gather::faulty().with(LOG, zeroes.clone()).tar(), "NUL"),
        (Gather::faulty().with(LOG, log() + &zeroes).tar(), "NUL"),
        (hollow.tar(), "every list and log is empty"),
        (linked, "a link"),
    ] {
        let run = analyze(&bytes, &["--fail-on", "never"]);
        assert_eq!(run.code, 3, "{words}: {:?}", problems(&run));
        assert!(problems(&run).concat().contains(words), "{words}");
    }
}

#[test]
fn a_check_passes_only_on_the_data_that_would_show_its_fault() {
    let statuses = Gather::faulty().without(PODS).without(EVENTS).without(LOG);
    let etcd_log = "namespaces/openshift-etcd/pods/etcd-a/etcd/etcd/logs/current.log";
    let with_etcd = statuses.clone().with(etcd_log, log()).analyze();
    let (statuses, shop) = (statuses.analyze(), Gather::faulty().analyze());
    for rule in ["etcd-slow-disk", "etcd-member-removed"] {
        assert_eq!(outcome(&statuses, rule), "not-collected", "{rule}");
        assert_eq!(outcome(&shop, rule), "not-collected", "{rule}");
        assert_eq!(outcome(&with_etcd, rule), "passed", "{rule}");
    }
    assert_eq!(outcome(&statuses, "image-not-found"), "not-collected");
    assert_eq!(outcome(&shop, "image-not-found"), "passed");
    let logless = Gather::faulty().without(LOG).analyze();
    assert_eq!(outcome(&logless, "lasting-error"), "not-collected");
    assert_eq!(outcome(&shop, "lasting-error"), "passed");
}

#[test]
fn notes_and_reports_in_the_folder_change_no_finding() {
    let clean = titles(&Gather::faulty().analyze());
    let error = "2024-05-02T09:59:00Z E0502 09:59:00.000000 1 a.go:1] x509: certificate signed by unknown authority\n";
    let quoted = format!(
        "From another cluster:\n\n{}",
        yaml(&operator("dns2", "True"))
    );
    let other = ["testdata/lab/rbac-roles-deleted.tar.gz", "-o"];
    let report = |format| mgsift(other.into_iter().chain([format])).stdout;
    for (name, text) in [
        ("notes.txt", error.repeat(30)),
        ("case", quoted.replace("---\n", "")),
        ("report.log", report("text")),
        ("report.md", report("markdown")),
        ("report.json", report("json")),
    ] {
        let gather = Gather::faulty().with(name, text);
        let run = analyze(&gather.tar(), &["--fail-on", "never"]);
        assert_eq!((run.code, &titles(&run)), (0, &clean), "{name}");
    }
}

#[test]
fn a_bootstrap_bundles_containers_are_seen_by_checks_of_a_namespace() {
    let line = r#"{"level":"fatal","ts":"2024-05-02T09:59:00.000Z","msg":"discovery failed","error":"member 8e9e05c52164694d has already been bootstrapped"}"#;
    let path = "log-bundle-1/control-plane/10.0.0.5/containers/etcd-0a1b.log";
    let run = Gather::default()
        .with_raw(path, format!("{line}\n"))
        .analyze();
    assert_eq!(outcome(&run, "etcd-member-removed"), "found");
    assert_eq!(run.code, 1, "{:?}", titles(&run));
}

#[test]
fn what_operators_name_is_not_all_there_is() {
    const RBAC: &str = "rbac.authorization.k8s.io";
    let add = |gather: Gather, place: &str, object: Value| {
        let name = object["metadata"]["name"].as_str().unwrap();
        gather.with(&format!("{place}/{name}.yaml"), yaml(&object))
    };
    let rbac = |kind, namespace, name: &str| named(&format!("{RBAC}/v1"), kind, namespace, name);
    let (roles, bindings) = (
        format!("cluster-scoped-resources/{RBAC}/clusterroles"),
        format!("cluster-scoped-resources/{RBAC}/clusterrolebindings"),
    );
    let mut gather = Gather::default();
    for number in 0..20 {
        let name = format!("system:controller:c{number}");
        gather = add(gather, &roles, rbac("ClusterRole", "", &name));
        gather = add(gather, &bindings, rbac("ClusterRoleBinding", "", &name));
        let operators = OPERATORS.trim_end_matches(".yaml");
        gather = add(gather, operators, operator(&format!("o{number}"), "False"));
    }
    let mut role = rbac("ClusterRole", "", "nodes");
    role["rules"] = json!([{"verbs": ["get"], "apiGroups": [""], "resources": ["nodes"]}]);
    let mut binding = rbac("ClusterRoleBinding", "", "system:openshift:ops");
    binding["roleRef"] = json!({"kind": "ClusterRole", "name": "nodes"});
    binding["subjects"] = json!([{"kind": "Group", "name": "ops"}]);
    gather = add(add(gather, &roles, role), &bindings, binding);
    let picked = format!("namespaces/openshift-a/{RBAC}/rolebindings");
    gather = add(gather, &picked, rbac("RoleBinding", "openshift-a", "own"));
    let csv = "ClusterServiceVersion";
    let csvs = "namespaces/olm/operators.coreos.com/clusterserviceversions";
    gather = add(
        gather,
        csvs,
        named("operators.coreos.com/v1alpha1", csv, "olm", "a"),
    );

    for (question, answer) in [
        ("get nodes --as ann", "unknown"),
        ("delete nodes --as ann", "no"),
        (
            "list pods -n openshift-a --as system:serviceaccount:b:c",
            "unknown",
        ),
    ] {
        let run = look_up(&gather, &format!("can-i {question}"));
        assert_eq!(run.stdout.lines().next(), Some(answer), "{question}");
    }
    let missing = look_up(&gather, "get csv my-op.v1 -n shop");
    assert!(missing.stderr.contains("not collected"), "{missing:?}");
}

#[test]
fn a_dump_in_one_stream_keeps_its_logs_as_people_save_it() {
    let marker = "logs for container web of pod shop/web-0 ====";
    let dump = format!(
        "{:#}\n==== START {marker}\n{}==== END {marker}\nCluster info dumped to standard output\n",
        list("Pod", pods()),
        log()
    );
    let units = format!("\u{feff}{dump}");
    let utf16 = units.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [dump.into_bytes(), utf16] {
        let run = analyze(&bytes, &["--fail-on", "never"]);
        assert!(run.code == 0 && says(&run, FATAL), "{run:?}");
    }
}

#[test]
fn a_paste_may_end_its_lines_in_carriage_returns() {
    let path = crate::support::root().join("testdata/incidents/scheduler-rbac.txt");
    let paste = std::fs::read_to_string(path).unwrap();
    let found = |text: &str| titles(&analyze(text.as_bytes(), &[]));
    assert_eq!(found(&paste.replace('\n', "\r")), found(&paste));
}

#[test]
fn files_that_lie_deep_are_placed() {
    let etcd = json!({"metadata": {"name": "cluster"}, "status": {"readyReplicas": 3}});
    let class = json!({"metadata": {"name": "fast"}, "provisioner": "a"});
    let insights = Gather::default()
        .with_raw("config/version.json", version("a").to_string())
        .with_raw(
            "config/clusteroperator/operator.openshift.io/etcd/cluster.json",
            etcd.to_string(),
        )
        .with_raw("config/storage/storageclasses/fast.json", class.to_string());
    for (kind, name) in [("etcd", "/cluster"), ("storageclass", "/fast")] {
        let run = look_up(&insights, &format!("get {kind} -oname"));
        assert!(run.stdout.contains(name), "{run:?}");
    }
    let drift = "2024-05-02T09:59:00.000000000Z stderr F E0502 09:59:00.000000 1 writer.go:226] Marking Degraded due to: \
        unexpected on-disk state validating against rendered-worker-a: content mismatch for file \"/etc/a\"\n";
    let path = "machine_config_termination_logs/worker-1/ns_pod_1/machine-config-daemon/0.log";
    let at = |minute| drift.replace("09:59", &format!("09:{minute}"));
    let repeated: String = (30..60).map(at).collect();
    let run = Gather::faulty().with(path, repeated).analyze();
    assert_eq!(outcome(&run, "on-disk-drift"), "found");
}

#[test]
fn a_list_with_gos_field_names_is_read() {
    let status = json!({"Name": "app", "RestartCount": 9, "State": {"Running": null, "Waiting": {"Reason": "CrashLoopBackOff"}},
        "LastTerminationState": {"Terminated": {"ExitCode": 1, "Message": "fatal: schema is too new"}}});
    let pod = json!({"name": "old", "namespace": "shop", "labels": {"Tier": "a"},
        "Spec": {"NodeName": "worker-1", "DNSPolicy": "Default", "Containers": [{"Name": "app"}]},
        "Status": {"Phase": "Running", "PodIP": "10.0.0.1", "ContainerStatuses": [status]}});
    let gather = Gather::faulty().with(
        PODS,
        json!({"resourceVersion": "1", "Items": [pod]}).to_string(),
    );
    let fields = "{.metadata.labels.Tier},{.spec.dnsPolicy},{.status.podIP}";
    let got = look_up(&gather, &format!("get pod old -n shop -ojsonpath={fields}"));
    assert_eq!(got.stdout.trim(), "a,Default,10.0.0.1", "{got:?}");
    let run = gather.analyze();
    assert!(problems(&run).is_empty(), "{:?}", problems(&run));
    assert!(says(&run, "schema is too new"), "{:?}", titles(&run));
}

#[test]
fn an_insights_archive_gives_its_signing_requests() {
    let outcome_with = |certificate: Value| {
        let request = json!({"TypeMeta": {}, "ObjectMeta": {"name": "csr-a", "creationTimestamp": "2024-05-02T08:00:00Z"},
            "Spec": {"Username": "system:node:worker-1", "Usages": ["server auth"]},
            "Status": {"Conditions": null, "Cert": certificate}});
        let later = json!({"items": [{"namespace": "a", "lastTimestamp": "2024-05-02T10:00:00Z", "reason": "A", "type": "Normal"}]});
        let run = Gather::default()
            .with_raw("config/version.json", version("a").to_string())
            .with_raw("events/a.json", later.to_string())
            .with_raw(
                "config/certificatesigningrequests/csr-a.json",
                request.to_string(),
            )
            .analyze();
        assert!(problems(&run).is_empty(), "{:?}", problems(&run));
        outcome(&run, "kubelet-serving-csr-pending")
    };
    assert_eq!(outcome_with(Value::Null), "found");
    assert_ne!(outcome_with(json!({"Verified": true})), "found");
}
