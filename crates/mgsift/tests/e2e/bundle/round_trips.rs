//! A bundle gives the findings of the input that it was cut from.

use std::fs;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::{Path, PathBuf};

use mgsift_archive::Input;
use serde_json::{Value, json};

use super::{Cut, MANIFEST, RBAC, analyse, verdict};
use crate::support::{command, corpus, folder, root, rule, run};

const MOST_BYTES: u64 = 500_000;

fn assert_round_trips(name: &str, input: &Path, checks: &[&str]) {
    for redact in [&[][..], &["--redact"]] {
        let cut = Cut::of(input, &[checks, redact].concat());
        assert!(
            !cut.run.stderr.contains("other findings"),
            "{name} {redact:?}: {}",
            cut.run.stderr
        );
        assert!(cut.path().metadata().unwrap().len() < MOST_BYTES, "{name}");
        let members = cut.members();
        assert!(members["mgsift-bundle/report.html"].contains("</html>"));
        let inside: Value = serde_json::from_str(&members["mgsift-bundle/report.json"]).unwrap();
        let again = analyse(cut.path(), checks).json();
        let (mut expected, mut found) = (verdict(&inside), verdict(&again));
        if redact.is_empty() {
            assert_eq!(inside, analyse(input, checks).json(), "{name}");
        } else {
            // New names can change the order, and break a link to a name inside a certificate.
            for findings in [&mut expected, &mut found] {
                findings.iter_mut().for_each(|(_, cause)| *cause = None);
                findings.sort();
            }
        }
        assert_eq!(found, expected, "{name} {redact:?}");
        assert_eq!(again["problems"], json!([]), "{name}");
        for fact in ["version", "platform", "collected_at"] {
            assert_eq!(again["cluster"][fact], inside["cluster"][fact], "{name}");
        }
        assert!(
            again["cluster"].to_string().contains("an excerpt"),
            "{name}"
        );
        assert!(
            !again["findings"]
                .to_string()
                .contains("archive-holds-credentials"),
            "{name}"
        );
    }
}

fn assert_each_round_trips(directory: PathBuf, ending: &str) {
    let mut inputs: Vec<PathBuf> = fs::read_dir(directory)
        .unwrap()
        .map(|it| it.unwrap().path())
        .collect();
    inputs.retain(|path| path.file_name().unwrap().to_string_lossy().contains(ending));
    assert!(!inputs.is_empty());
    for input in inputs {
        assert_round_trips(&input.to_string_lossy(), &input, &[]);
    }
}

#[test]
fn each_lab_case_round_trips() {
    assert_each_round_trips(root().join("testdata/lab"), ".tar.");
}

#[test]
fn each_incident_round_trips() {
    assert_each_round_trips(root().join("testdata/incidents"), ".");
}

#[test]
#[ignore = "needs MGSIFT_CORPUS"]
fn each_real_archive_round_trips() {
    assert_each_round_trips(corpus(""), ".tar.");
}

#[test]
fn each_planted_fault_round_trips() {
    for (name, planted) in crate::planted::faults() {
        match planted.unwrap().input().unwrap() {
            Input::Files { files, .. } => assert_round_trips(&name, folder(files).path(), &[]),
            Input::Bytes { bytes, .. } => {
                let directory = folder([("paste.txt", bytes)]);
                assert_round_trips(&name, &directory.path().join("paste.txt"), &[]);
            }
            other => panic!("{other:?}"),
        }
    }
}

/// An hour of one line, up to the collection.
fn log(line: &str, repeats: usize) -> String {
    let at = |repeat| repeat * 3600 / repeats;
    let stamped = |second: usize| {
        format!(
            "2024-05-06T07:{:02}:{:02}Z {line}\n",
            second / 60,
            second % 60
        )
    };
    (0..repeats).map(at).map(stamped).collect()
}

fn pod(name: &str, ready_since: &str) -> String {
    let ready = json!({"type": "Ready", "status": "True", "lastTransitionTime": ready_since});
    let metadata = json!({"namespace": "shop", "name": name});
    json!({"apiVersion": "v1", "kind": "Pod", "metadata": metadata, "status": {"conditions": [ready]}}).to_string()
}

const STAMP: (&str, &str) = ("timestamp", "2024-05-06 08:00:00.000000000 +0000 UTC\n");

#[test]
fn a_users_rule_keeps_the_count_that_it_needs_and_a_lesser_one_is_thinned() {
    let (lines, pod) = (
        log("the ledger is locked by another replica", 30_000),
        pod("web", "2024-05-01T00:00:00Z"),
    );
    let input = folder([
        STAMP,
        ("namespaces/shop/pods/web/web.yaml", &pod),
        ("namespaces/shop/pods/web/web/web/logs/current.log", &lines),
    ]);
    for (count, kept) in [(20_000, 20_000..30_001), (3, 100..400)] {
        let select = json!([{"messages": "the ledger is locked", "count": count, "evidence": [{"label": "here"}]}]);
        let rules = rule(select, json!({}));
        let checks = ["--rules", rules.path().to_str().unwrap(), "--only", "mine"];
        let cut = Cut::of(input.path(), &checks);
        assert_eq!(verdict(&analyse(cut.path(), &checks).json()).len(), 1);
        let excerpt =
            &cut.members()["mgsift-bundle/namespaces/shop/pods/web/web/web/logs/current.log"];
        assert!(
            kept.contains(&excerpt.matches("is locked").count()),
            "{count}"
        );
    }
}

#[test]
fn an_uncited_object_is_kept_if_it_refutes_a_finding() {
    let config_map = |name: &str, data: Value| json!({"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"namespace": "shop", "name": name}, "data": data});
    let items = [
        config_map("asks", json!({"needs": "given", "broken": "yes"})),
        config_map("given", json!({})),
        config_map("unrelated", json!({"filler": "x".repeat(100_000)})),
    ];
    let list = json!({"apiVersion": "v1", "items": items, "kind": "ConfigMapList"}).to_string();
    let input = folder([STAMP, ("namespaces/shop/core/configmaps.yaml", &list)]);
    let selector = |when: &str, subject: &str| {
        json!({"objects": "ConfigMap", "when": when, "finding": {"subject": subject},
            "evidence": [{"field": "object.data", "label": "here"}]})
    };
    let lacks =
        "name == 'asks' && !objects('ConfigMap').exists(other, other.metadata.name == 'given')";
    let rules = rule(
        json!([
            selector("name == 'asks'", "broken"),
            selector(lacks, "lacking")
        ]),
        json!({}),
    );
    let checks = ["--rules", rules.path().to_str().unwrap(), "--only", "mine"];
    assert_eq!(verdict(&analyse(input.path(), &checks).json()).len(), 1);
    assert_round_trips("refuted", input.path(), &checks);
    let kept = &Cut::of(input.path(), &checks).members()["mgsift-bundle/namespaces/shop/core/configmaps.yaml"];
    assert!(kept.contains("name: given") && !kept.contains("unrelated"));
}

#[test]
fn what_was_left_out_is_not_taken_for_absent() {
    let ask = |input: &Path| {
        let arguments = ["get", "clusterroles", "admin", "--from"];
        run(command().args(arguments).arg(input), b"")
    };
    let healthy = root().join("testdata/lab/healthy.tar.gz");
    assert_eq!(ask(&healthy).code, 0);
    let answer = ask(&Cut::of(&healthy, &[]).path());
    assert!(
        answer.code != 0 && answer.stderr.contains("collected"),
        "{answer:?}"
    );
    let manifest: Value = serde_json::from_str(&Cut::of(RBAC, &[]).members()[MANIFEST]).unwrap();
    let absent = manifest["absent"].as_array().unwrap();
    assert!(
        absent
            .iter()
            .any(|it| it["kind"] == "ClusterRole" && it["name"] == "system:kube-scheduler")
    );
}

#[test]
fn a_mask_that_changes_the_findings_is_reported() {
    let input = folder([(
        "paste.log",
        "E0506 07:08:09.000000 1 x.go:1] the ledger is locked by acme\n",
    )]);
    let rules = rule(
        json!([{"messages": "the ledger is locked by acme", "evidence": [{"label": "here"}]}]),
        json!({}),
    );
    let cut = Cut::of(
        input.path(),
        &[
            "--rules",
            rules.path().to_str().unwrap(),
            "--redact-word",
            "acme",
        ],
    );
    assert!(
        cut.run
            .stderr
            .contains("it lacks the warning mine on paste.log"),
        "{:?}",
        cut.run
    );
}

#[test]
fn a_failing_operator_brings_its_configuration_its_pod_and_its_warnings() {
    let related = json!([{"group": "operator.openshift.io", "resource": "kubeschedulers", "name": "cluster"},
        {"group": "", "resource": "namespaces", "name": "ours"}]);
    let event = |namespace: &str| {
        json!({"apiVersion": "v1", "kind": "Event", "type": "Warning", "reason": format!("In-{namespace}"),
        "metadata": {"name": "e", "namespace": namespace}})
    };
    let objects = json!([
        {"apiVersion": "config.openshift.io/v1", "kind": "ClusterOperator", "metadata": {"name": "kube-scheduler"},
            "status": {"relatedObjects": related, "conditions": [{"type": "Degraded", "status": "True", "message": "uid must not be empty"}]}},
        {"apiVersion": "operator.openshift.io/v1", "kind": "KubeScheduler", "metadata": {"name": "cluster"}, "spec": {"logLevel": "Loud"}},
        {"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "its-own-pod", "namespace": "ours"}},
        event("ours"),
        event("theirs"),
    ]);
    let input = folder([("objects.json", objects.to_string())]);
    let held: String = Cut::of(input.path(), &[]).members().into_values().collect();
    let found = ["Loud", "its-own-pod", "In-ours", "In-theirs"].map(|word| held.contains(word));
    assert_eq!(found, [true, true, true, false]);
}

#[test]
fn a_failure_too_large_to_hold_is_sampled() {
    // Hashes do not compress.
    let noise = |seed: u64| -> String {
        let hash = |n| BuildHasherDefault::<DefaultHasher>::default().hash_one((seed, n));
        (0..400).map(|n| format!("{:x} ", hash(n))).collect()
    };
    let resource = |n| {
        json!({"apiVersion": "a.test/v1", "kind": format!("Kind{n}"), "metadata": {"name": format!("w{n}"), "namespace": format!("n{n}")},
        "spec": {"noise": noise(n)}, "status": {"conditions": [{"type": "Failed", "status": "True", "message": format!("fault {n}")}]}})
    };
    let objects = serde_json::to_string_pretty(&Vec::from_iter((0..160).map(resource))).unwrap();
    let input = folder([("objects.json", objects)]);
    let cut = Cut::of(input.path(), &[]);
    assert!(fs::metadata(cut.path()).unwrap().len() < MOST_BYTES);
    assert!(cut.run.stderr.contains("it lacks"), "{:?}", cut.run);
    let first = |input: &Path| verdict(&analyse(input, &[]).json()).remove(0);
    assert_eq!(first(&cut.path()), first(input.path()));
}

#[test]
#[ignore = "slow in a debug build"]
fn a_thousand_dead_nodes_fit_and_keep_their_findings() {
    let cut = Cut::of(root().join("testdata/growth/dead-nodes-10x.tgz"), &[]);
    assert!(fs::metadata(cut.path()).unwrap().len() < MOST_BYTES);
    assert!(!cut.run.stderr.contains("warning"), "{:?}", cut.run);
    assert!(cut.members()["mgsift-bundle/report.json"].contains("has 400 of its"));
}
