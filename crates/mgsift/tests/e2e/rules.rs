//! `--rules`, `rules` and `explain`, and the documents that they generate.

use std::collections::BTreeSet;
use std::fs;

use tempfile::TempDir;

use crate::planted::checks;
use crate::support::{command, mgsift, root, run};

/// The first rule in the guide, in a directory of its own.
fn example(edit: impl Fn(&str) -> String) -> (TempDir, String) {
    let guide = fs::read_to_string(root().join("docs/writing-rules.md")).expect("the guide");
    let block = guide
        .split("```yaml\n")
        .nth(1)
        .and_then(|rest| rest.split("```").next());
    let directory = TempDir::new().expect("a directory");
    fs::write(
        directory.path().join("ledger-locked.yaml"),
        edit(block.expect("an example")),
    )
    .expect("a file");
    let path = directory.path().to_string_lossy().into_owned();
    (directory, path)
}

#[test]
fn the_guides_rule_is_tested_listed_explained_and_run() {
    let (_directory, rules) = example(str::to_owned);
    let tested = mgsift(["rules", "test", &rules]);
    assert_eq!(
        (tested.code, &*tested.stdout),
        (0, "1 rule, 2 cases, 0 failures\n")
    );
    assert!(
        mgsift(["rules", "list", "--rules", &rules])
            .stdout
            .contains("\nledger-locked ")
    );
    let explained = mgsift(["explain", "ledger-locked", "--rules", &rules]).stdout;
    assert!(
        explained.contains("`oc -n <namespace> delete pod <holder>`"),
        "{explained}"
    );

    let line = b"E0312 09:14:07.113 1 store.go:88] cannot open ledger \"orders\": lock held by replica web-7\n";
    let analysed = run(command().args(["-", "-o", "json", "--rules", &rules]), line);
    let finding = &analysed.json()["findings"][0];
    assert_eq!(analysed.code, 1);
    assert_eq!(finding["rule"], "ledger-locked");
    assert_eq!(finding["evidence"][0]["text"], "web-7");
}

#[test]
fn a_failing_case_gives_exit_code_1_and_an_invalid_file_2() {
    let (_directory, rules) = example(|rule| rule.replace("expect: recovered", "expect: error"));
    let missed = mgsift(["rules", "test", &rules]);
    assert!(
        missed.code == 1 && missed.stdout.contains("a miss"),
        "{missed:?}"
    );

    let (_directory, rules) = example(|rule| rule.replace("severity:", "gravity:"));
    for arguments in [["rules", "test", &rules], ["-", "--rules", &rules]] {
        let refused = mgsift(arguments);
        assert!(
            refused.code == 2 && refused.stderr.contains("ledger-locked.yaml:4:1"),
            "{refused:?}"
        );
    }
}

#[test]
fn a_rule_replaces_the_built_in_check_with_its_id() {
    let line = b"E0312 09:14:07.113 1 store.go:88] cannot open ledger \"orders\": lock held by replica web-7\n";
    // One is written in Rust, and the other is a rule file.
    for id in ["crash-loop", "orphaned-csv"] {
        let (_directory, rules) =
            example(|rule| rule.replace("id: ledger-locked", &format!("id: {id}")));
        let notice = format!("ledger-locked.yaml replaces the built-in check {id};");
        for arguments in [
            &["-", "-o", "json", "--rules"][..],
            &["rules", "list", "--rules"],
            &["explain", id, "--rules"],
        ] {
            let shown = run(command().args(arguments).arg(&rules), line);
            assert_eq!(shown.stderr.matches(&notice).count(), 1, "{shown:?}");
            let titles = shown
                .stdout
                .matches("A ledger is locked by another replica");
            assert_eq!(titles.count(), 1, "{shown:?}");
        }
        let analysed = run(
            command().args(["-", "-o", "json", "--only", id, "--rules", &rules]),
            line,
        );
        assert_eq!(analysed.json()["checks"].as_array().unwrap().len(), 1);
        assert_eq!(analysed.json()["findings"][0]["subject"], "ledger orders");
        let tested = mgsift(["rules", "test", &rules]);
        assert!(
            tested.code == 0 && tested.stderr.contains(&notice),
            "{tested:?}"
        );
    }
    assert_eq!(mgsift(["rules", "test", "packs/core/etcd"]).stderr, "");
}

#[test]
fn two_rules_of_a_user_cannot_share_an_id() {
    let (_directory, rules) = example(|rule| rule.replace("id: ledger-locked", "id: crash-loop"));
    let refused = mgsift(["-", "--rules", &rules, "--rules", &rules]);
    assert!(
        refused.code == 2 && refused.stderr.contains("ledger-locked.yaml:2:5"),
        "{refused:?}"
    );
}

#[test]
fn a_condition_that_fails_leaves_health_unproven() {
    let (_directory, rules) = example(|rule| {
        rule.replace(
            "recovered_by: ledger opened for writing",
            "when: ledger > 3",
        )
    });
    let line = b"E0312 09:14:07.113 1 store.go:88] cannot open ledger \"orders\": lock held by replica web-7\n";
    let analysed = run(
        command().args([
            "-",
            "-o",
            "json",
            "--rules",
            &rules,
            "--only",
            "ledger-locked",
        ]),
        line,
    );
    assert_eq!(analysed.code, 3);
    assert_eq!(analysed.json()["checks"][0]["outcome"], "failed");
}

#[test]
fn what_does_not_exist_is_refused() {
    let empty = TempDir::new().expect("a directory");
    let empty = empty.path().to_string_lossy();
    for (arguments, says) in [
        (&["explain", "no-such-check"][..], "no check has the ID"),
        (
            &["rules", "test", "no/such/directory"],
            "cannot read no/such/directory",
        ),
        (&["rules", "test", &empty], "holds no .yaml file"),
    ] {
        let refused = mgsift(arguments);
        assert!(
            refused.code == 2 && refused.stderr.contains(says),
            "{refused:?}"
        );
    }
}

#[test]
fn every_check_is_listed_under_an_id_of_its_own() {
    let listed = mgsift(["rules", "list"]).stdout;
    let mut ids = BTreeSet::new();
    for id in listed
        .lines()
        .skip(1)
        .filter_map(|line| line.split(' ').next())
    {
        assert!(ids.insert(id), "two checks have the ID {id}");
    }
    assert!(ids.contains("crash-loop") && ids.contains("orphaned-csv"));
}

#[test]
fn the_schema_is_fresh() {
    assert_fresh("docs/rule.schema.json", &mgsift(["rules", "schema"]).stdout);
}

#[test]
fn the_reference_is_fresh() {
    assert_fresh("docs/rules.md", &mgsift_rules::reference(&checks()));
}

#[track_caller]
pub(crate) fn assert_fresh(path: &str, generated: &str) {
    if std::env::var_os("MGSIFT_BLESS").is_some() {
        fs::write(root().join(path), generated).expect("a writable file");
    }
    assert!(
        fs::read_to_string(root().join(path)).is_ok_and(|written| written == generated),
        "{path} is out of date: run `MGSIFT_BLESS=1 cargo test -p mgsift --test e2e is_fresh`"
    );
}

#[test]
fn a_rule_file_is_found_in_any_case() {
    let (directory, rules) = example(str::to_owned);
    let path = |name| directory.path().join(name);
    fs::rename(path("ledger-locked.yaml"), path("a.YAML")).expect("a new name");
    let listed = mgsift(["rules", "list", "--rules", &rules]);
    assert!(listed.stdout.contains("\nledger-locked "), "{listed:?}");
}
