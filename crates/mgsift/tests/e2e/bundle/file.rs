//! How a bundle's file is written and opened.

use std::fs;
use std::path::Path;

use flate2::read::GzDecoder;
use serde_json::json;
use tempfile::TempDir;

use super::{Cut, MANIFEST, RBAC, analyse, verdict};
use crate::support::{command, folder, mgsift, root, run};

#[test]
fn standard_input_gives_the_same_findings() {
    for input in [RBAC, "testdata/incidents/scheduler-rbac.txt"] {
        let bytes = fs::read(root().join(input)).unwrap();
        let expected = verdict(&run(command().args(["-", "-o", "json"]), &bytes).json());
        let cut = Cut::fed(Path::new("-"), &[], &bytes);
        assert!(!expected.is_empty());
        assert_eq!(verdict(&analyse(cut.path(), &[]).json()), expected);
    }
}

#[test]
fn the_same_input_gives_the_same_bytes() {
    let bytes =
        |threads| fs::read(Cut::of(RBAC, &["--redact", "--threads", threads]).path()).unwrap();
    assert!(bytes("1") == bytes("4"));
}

#[test]
fn a_bundle_can_be_unpacked_or_cut_again() {
    let cut = Cut::of(RBAC, &[]);
    let expected = verdict(&analyse(RBAC, &[]).json());
    let unpacked = folder(cut.members());
    for input in [
        unpacked.path(),
        &unpacked.path().join("mgsift-bundle"),
        &Cut::of(cut.path(), &[]).path(),
    ] {
        assert_eq!(verdict(&analyse(input, &[]).json()), expected);
    }
}

#[test]
fn a_bundle_inside_a_gather_is_left_out() {
    let gather = TempDir::new().unwrap();
    let healthy = fs::File::open(root().join("testdata/lab/healthy.tar.gz")).unwrap();
    tar::Archive::new(GzDecoder::new(healthy))
        .unpack(gather.path())
        .unwrap();
    fs::copy(
        Cut::of(RBAC, &[]).path(),
        gather.path().join("evidence.tar.gz"),
    )
    .unwrap();
    let report = analyse(gather.path(), &[]).json();
    assert!(verdict(&report).is_empty() && !report["cluster"].to_string().contains("excerpt"));
    assert!(report["problems"].to_string().contains("left out"));
}

#[test]
fn names_from_the_archive_cannot_escape_the_bundle() {
    let node = |name: &str| json!({"apiVersion": "v1", "kind": "Node", "metadata": {"name": name}});
    let items = ["..", ".", "../../outside", "/etc/passwd", &"n".repeat(5000)].map(node);
    let input = folder([(
        "nodes.json",
        json!({"apiVersion": "v1", "kind": "List", "items": items}).to_string(),
    )]);
    let members = Cut::of(input.path(), &[]).members();
    assert_eq!(
        members
            .values()
            .filter(|text| text.contains("\nkind: Node\n"))
            .count(),
        5
    );
    folder(members);
}

#[test]
fn a_file_is_replaced_only_when_forced() {
    let directory = folder([("taken", "mine"), ("empty", "")]);
    let path = |name: &str| directory.path().join(name).to_str().unwrap().to_owned();
    let (taken, force) = (path("taken"), "--force");
    for (arguments, reason) in [
        (&[RBAC, "--to", &taken][..], "--force"),
        (&[&taken, "--to", &taken, force], "is an input"),
        (&[&path("empty"), "--to", &taken, force], "empty"),
        (&[RBAC, "--to", &path(""), force], "not a regular file"),
        (&[RBAC, "--to", &path("no/such.tar.gz")], "cannot write"),
    ] {
        let refusal = mgsift([&["bundle"], arguments].concat());
        assert!(
            refusal.code == 2 && refusal.stderr.contains(reason),
            "{refusal:?}"
        );
        assert_eq!(fs::read(&taken).unwrap(), b"mine");
    }
    assert_eq!(mgsift(["bundle", RBAC, "--to", &taken, force]).code, 0);
    assert_eq!(analyse(&taken, &[]).code, 1);
    assert_eq!(fs::read_dir(directory.path()).unwrap().count(), 2);
}

/// The file was cut from the lab's `rbac-roles-deleted`. It stands for released bundles: never redo it.
#[test]
fn a_bundle_of_format_1_opens() {
    let report = analyse("testdata/bundles/format-1.tar.gz", &[]).json();
    assert_eq!(
        report["findings"][0]["rule"],
        analyse(RBAC, &[]).json()["findings"][0]["rule"]
    );
    assert_eq!(report["problems"], json!([]));
    assert!(report["cluster"].to_string().contains("an excerpt"));
}

#[test]
fn a_newer_format_is_refused_and_a_damaged_manifest_is_reported() {
    let members = Cut::of(RBAC, &[]).members();
    let with_manifest = |text: &str| {
        let mut members = members.clone();
        members.insert(MANIFEST.into(), text.into());
        analyse(folder(members).path(), &["--fail-on", "never"])
    };
    let newer = with_manifest(r#"{"format_version": 2, "absent": "anything"}"#);
    assert!(
        newer.code == 2 && newer.stderr.contains("update mgsift"),
        "{newer:?}"
    );
    let damaged = with_manifest("{");
    assert!(
        damaged.code == 3 && damaged.json()["problems"][0]["file"] == MANIFEST,
        "{damaged:?}"
    );
}
