//! What a report says of itself, and how it words and quotes its findings.

use serde_json::{Value, json};

use crate::support::{Run, folder, mgsift};

const RESTORED: &str = "testdata/lab/rbac-roles-restored.tar.gz";

fn operator(name: &str, message: &str) -> Value {
    let degraded = json!({"type": "Degraded", "status": "True", "message": message, "lastTransitionTime": "2024-05-02T08:00:00Z"});
    let upgradeable = json!({"type": "Upgradeable", "status": "True", "lastTransitionTime": "2024-05-02T10:00:00Z"});
    json!({"apiVersion": "config.openshift.io/v1", "kind": "ClusterOperator", "metadata": {"name": name},
        "status": {"conditions": [degraded, upgradeable]}})
}

fn report(text: String, flags: &[&str]) -> Run {
    let input = folder([("objects.yaml", text)]);
    mgsift([&[input.path().to_str().expect("UTF-8")], flags].concat())
}

#[test]
fn every_format_records_which_checks_were_left_out() {
    for format in ["text", "markdown", "jira", "junit", "html"] {
        let run = mgsift([
            RESTORED,
            "--only",
            "rbac-denied,crash-loop",
            "--skip",
            "crash-loop",
            "-o",
            format,
        ]);
        let words = Vec::from_iter(run.stdout.split_whitespace())
            .join(" ")
            .replace(['\\', '`', '{', '}'], "");
        assert!(
            words.contains("--only rbac-denied,crash-loop --skip crash-loop"),
            "{run:?}"
        );
    }
    let json = mgsift([RESTORED, "--skip", "crash-loop", "-ojson"]).json();
    assert_eq!(
        json["selection"],
        json!({"only": [], "skip": ["crash-loop"]})
    );
}

#[test]
fn json_marks_a_time_that_is_inferred() {
    let is_inferred = |run: Run| run.json()["cluster"]["collected_at_inferred"].as_bool();
    assert_eq!(is_inferred(mgsift([RESTORED, "-ojson"])), Some(false));
    assert_eq!(
        is_inferred(report(operator("dns", "a").to_string(), &["-ojson"])),
        Some(true)
    );
}

#[test]
fn a_recovered_finding_speaks_in_the_past() {
    let json = mgsift([RESTORED, "-ojson"]).json();
    let findings = json["findings"].as_array().expect("findings").iter();
    let recovered = findings.filter(|it| it["state"] == "recovered");
    let titles: Vec<&str> = recovered.filter_map(|it| it["title"].as_str()).collect();
    let is_present = |title: &&str| {
        [" is ", " are ", " cannot ", " does "]
            .iter()
            .any(|it| title.contains(it))
    };
    assert!(
        !titles.is_empty() && !titles.iter().any(is_present),
        "{titles:?}"
    );
}

#[test]
fn a_message_that_several_objects_carry_is_quoted_once() {
    let message = "NodeControllerDegraded: The master nodes not ready: node \"m-1\" not ready since 2024-05-02 08:00:00 +0000 UTC \
        because KubeletNotReady (the runtime of this node has given up for good)";
    let operators =
        json!(["etcd", "kube-apiserver", "kube-scheduler"].map(|name| operator(name, message)));
    let text = serde_yaml::to_string(&operators).expect("YAML");
    let quotes = |flags| report(text.clone(), flags).stdout.matches("╭─[").count();
    assert_eq!(quotes(&[]), 1);
    assert!(quotes(&["--all"]) >= 3);
}

#[test]
fn a_gap_never_hides_the_end_of_a_folded_error() {
    let filler =
        "        and then it went on to try something else that takes a whole line to describe\n";
    for lines in [1, 9] {
        let text = format!(
            "apiVersion: config.openshift.io/v1\nkind: ClusterOperator\nmetadata:\n  name: dns\nstatus:\n  conditions:\n    - type: Degraded\n      status: 'True'\n      \
            message: it began\n{}        but the owner is invalid, because its QUUX must\n        be set\n",
            filler.repeat(lines)
        );
        let run = report(text, &[]);
        let is_quoted = |line: &str| line.contains('│') && line.contains("QUUX");
        assert!(run.stdout.lines().any(is_quoted), "{run:?}");
    }
}

#[test]
fn a_fault_without_a_cause_is_not_counted_as_one() {
    let run = report(operator("dns", "it is not ready").to_string(), &[]);
    assert!(run.stdout.contains("\n1 error of unknown cause"), "{run:?}");
}
