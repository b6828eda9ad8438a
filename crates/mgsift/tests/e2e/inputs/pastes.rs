//! Text that someone picked out and pasted.

use super::gather::*;
use crate::support::{command, run};

const UNKNOWN_ERROR: &str = "E0312 09:14:07.000000 1 main.go:2] the ledger \"a b\" is invalid\n";

#[test]
fn a_table_with_nothing_wrong_is_not_refused() {
    let table =
        "NAME       STATUS   ROLES    AGE   VERSION\nworker-1   Ready    worker   3d    v1.31.1\n";
    let run = analyze(table.as_bytes(), &[]);
    assert_eq!((run.code, titles(&run).len()), (0, 0), "{run:?}");
}

#[test]
fn an_unknown_error_is_shown_with_its_line() {
    let run = run(command().arg("-"), UNKNOWN_ERROR.as_bytes());
    assert_eq!(run.code, 0);
    assert!(run.stdout.contains("1 │ E0312"), "{}", run.stdout);
}

#[test]
fn an_unknown_error_gives_way_to_a_known_fault() {
    let text = format!("Kubelet stopped posting node status.\n{UNKNOWN_ERROR}");
    let report = analyze(text.as_bytes(), &[]).json();
    let findings = report["findings"].as_array().expect("a list");
    let last = &findings[findings.len() - 1];
    assert_ne!(findings[0]["rule"], "unrecognised-error");
    assert_eq!(last["rule"], "unrecognised-error");
    assert_eq!(last["severity"], "info");
}

#[test]
fn a_lone_resource_is_not_taken_for_a_whole_cluster() {
    let report = analyze(yaml(&operator("dns", "False")).as_bytes(), &[]).json();
    let shortfalls = report["cluster"]["gather"]["shortfalls"].to_string();
    assert!(shortfalls.contains("no pods, events or logs"), "{report}");
}
