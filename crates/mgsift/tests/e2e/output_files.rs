//! An output takes the place of nothing that the user still needs.

#![cfg(unix)]
#![allow(clippy::unwrap_used, reason = "a failure in a helper fails its test")]

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::Path;

use tempfile::TempDir;

use crate::support::{Run, command, run};

const NODE: &str = "apiVersion: v1\nkind: Node\nmetadata:\n  name: zeus\n";

fn workplace() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    let at = |name| folder.path().join(name);
    fs::create_dir_all(at("gather/deep")).unwrap();
    fs::write(at("gather/deep/node.yaml"), NODE).unwrap();
    fs::write(at("older"), "older").unwrap();
    symlink("gather/deep/node.yaml", at("to-input")).unwrap();
    symlink("gather", at("to-gather")).unwrap();
    symlink("older", at("to-older")).unwrap();
    symlink("new", at("to-new")).unwrap();
    folder
}

fn mgsift_in(folder: &Path, line: &str) -> Run {
    run(command().current_dir(folder).args(line.split(' ')), b"")
}

#[test]
#[rustfmt::skip]
fn a_refused_or_failed_run_changes_no_file() {
    let folder = workplace();
    let read = |name| fs::read_to_string(folder.path().join(name)).unwrap();
    for (line, reason) in [
        ("gather --output-file gather/deep/node.yaml", "is an input"),
        ("gather --output-file to-input", "is an input"),
        ("to-gather --redact-map gather/deep/../deep/node.yaml", "is an input"),
        ("sweep gather --output-file to-gather/deep/node.yaml", "is an input"),
        ("bundle gather --force --to gather/deep/node.yaml", "is an input"),
        ("gather --redact-map new --output-file ./new", "two outputs"),
        ("gather --redact-map new --output-file to-new", "two outputs"),
        ("gather --redact-map older --output-file to-older", "two outputs"),
        ("bundle gather --redact-map new --to new", "two outputs"),
        ("gather --redact-map older --output-file no/folder", "cannot write no/folder"),
        ("gather --redact-map no/folder --output-file older", "cannot write no/folder"),
    ] {
        let refused = mgsift_in(folder.path(), line);
        assert!(refused.code == 2 && refused.stderr.contains(reason), "{line}: {refused:?}");
        assert_eq!([read("gather/deep/node.yaml"), read("older")], [NODE, "older"], "{line}");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 6, "{line}");
    }
}

#[test]
fn a_replaced_file_keeps_its_link_and_its_mode_but_a_map_is_private() {
    let folder = workplace();
    let older = folder.path().join("older");
    let mode = || older.metadata().unwrap().permissions().mode() & 0o777;
    fs::set_permissions(&older, PermissionsExt::from_mode(0o640)).unwrap();
    mgsift_in(folder.path(), "gather --output-file gather/../to-older");
    let report = mgsift_in(folder.path(), "gather").stdout;
    assert_eq!(
        (fs::read_to_string(&older).unwrap(), mode()),
        (report, 0o640)
    );
    mgsift_in(folder.path(), "gather --redact-map older");
    assert!(fs::read_to_string(&older).unwrap().contains("zeus"));
    assert_eq!(mode(), 0o600);
}
