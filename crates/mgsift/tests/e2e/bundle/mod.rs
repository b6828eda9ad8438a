//! `mgsift bundle`: cuts bundles, and reads what they hold.

#![allow(clippy::unwrap_used, reason = "a failure in a helper fails its test")]

mod file;
mod round_trips;

use std::collections::BTreeMap;
use std::fs;
use std::io::Read;
use std::path::{Component, Path, PathBuf};

use flate2::read::GzDecoder;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::support::{Run, command, run};

const MANIFEST: &str = "mgsift-bundle/mgsift-bundle.json";
const RBAC: &str = "testdata/lab/rbac-roles-deleted.tar.gz";

/// A bundle in a directory of its own.
pub(crate) struct Cut {
    directory: TempDir,
    pub(crate) run: Run,
}

impl Cut {
    pub(crate) fn of(input: impl AsRef<Path>, flags: &[&str]) -> Self {
        Self::fed(input.as_ref(), flags, b"")
    }

    fn fed(input: &Path, flags: &[&str], stdin: &[u8]) -> Self {
        let directory = TempDir::new().unwrap();
        let to = directory.path().join("evidence.tar.gz");
        let run = run(
            command()
                .arg("bundle")
                .arg(input)
                .arg("--to")
                .arg(to)
                .args(flags),
            stdin,
        );
        assert_eq!(
            (run.code, run.stdout.as_str()),
            (0, ""),
            "{input:?}: {run:?}"
        );
        Self { directory, run }
    }

    pub(crate) fn path(&self) -> PathBuf {
        self.directory.path().join("evidence.tar.gz")
    }

    pub(crate) fn members(&self) -> BTreeMap<String, String> {
        let mut archive = tar::Archive::new(GzDecoder::new(fs::File::open(self.path()).unwrap()));
        let members = archive.entries().unwrap().map(|entry| {
            let (mut entry, mut text) = (entry.unwrap(), String::new());
            entry.read_to_string(&mut text).unwrap();
            let path = entry.path().unwrap();
            let is_plain = path
                .components()
                .all(|part| matches!(part, Component::Normal(_)));
            assert!(is_plain && path.starts_with("mgsift-bundle"), "{path:?}");
            (path.to_str().unwrap().to_owned(), text)
        });
        members.collect()
    }
}

fn analyse(input: impl AsRef<Path>, flags: &[&str]) -> Run {
    run(
        command()
            .arg(input.as_ref())
            .args(["-o", "json"])
            .args(flags),
        b"",
    )
}

/// The active errors and warnings in order, each with the rule that explains it.
fn verdict(report: &Value) -> Vec<(String, Option<String>)> {
    let findings = report["findings"].as_array().unwrap();
    let grave = findings
        .iter()
        .filter(|it| it["state"] == "active" && it["severity"] != "info");
    let line = |it: &Value| {
        let cause = findings
            .iter()
            .find(|cause| cause["id"] == it["explained_by"]);
        let claim = json!([it["rule"], it["severity"], it["subject"]]);
        (
            claim.to_string(),
            cause.map(|cause| cause["rule"].to_string()),
        )
    };
    grave.map(line).collect()
}
