//! What each release accepted and wrote, as `testdata/released` holds it, still works.
//!
//! Wording, further fields and further findings are free to change. If one of these tests fails,
//! mend the product and never the fixture.

#![allow(clippy::unwrap_used, reason = "a failure in a helper fails its test")]

mod json;
mod schema;

#[rustfmt::skip]
#[allow(warnings, reason = "it is frozen")]
#[path = "../../../../../testdata/released/0.1.0/library.rs"]
mod library_0_1_0;

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use flate2::read::GzDecoder;
use mgsift_report::json::Report;
use rayon::prelude::*;
use serde::Deserialize;
use serde_json::Value;

use crate::support::{mgsift, root};
use json::{Fields, lost_values};

/// A command line, and what the release made of it.
#[derive(Deserialize)]
struct Recorded {
    arguments: String,
    exit: i32,
    /// The file that holds its standard output.
    output: Option<String>,
}

fn releases() -> Vec<PathBuf> {
    let mut folders = entries(&root().join("testdata/released"));
    folders.retain(|path| path.is_dir());
    folders
}

fn entries(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap();
    let paths: Vec<PathBuf> = entries.map(|entry| entry.unwrap().path()).collect();
    assert!(!paths.is_empty(), "{} is empty", folder.display());
    paths
}

fn read(path: impl AsRef<Path>) -> String {
    fs::read_to_string(path).unwrap()
}

/// One JSON value, or one for each line, as a list.
fn values(text: &str) -> Value {
    let stream = serde_json::Deserializer::from_str(text).into_iter::<Value>();
    stream.map(Result::unwrap).collect()
}

#[track_caller]
fn assert_opens_whole(report: &Value, path: &Path) {
    let reopened = serde_json::to_value(Report::deserialize(report).unwrap()).unwrap();
    assert_eq!(lost_values(report, &reopened), [""; 0], "{path:?}");
}

#[test]
fn commands_keep_their_exit_codes_and_json_fields() {
    for release in releases() {
        let recorded: Vec<Recorded> =
            serde_json::from_str(&read(release.join("runs.json"))).unwrap();
        let runs: Vec<_> = recorded
            .par_iter()
            .map(|it| mgsift(it.arguments.split(' ')))
            .collect();
        let mut faults = Vec::new();
        let mut formats: BTreeMap<&str, (Fields, Fields)> = BTreeMap::new();
        for (recorded, run) in recorded.iter().zip(runs) {
            let Recorded {
                arguments,
                exit,
                output,
            } = recorded;
            if run.code != *exit {
                faults.push(format!("mgsift {arguments} gave {exit}, and now {run:?}"));
                continue;
            }
            let Some(output) = output else { continue };
            let (then, now) = (values(&read(release.join(output))), values(&run.stdout));
            // Saved results are only read, so nothing that comes of them may change.
            if output.starts_with("reopened/") {
                let lost = lost_values(&then, &now).into_iter();
                faults.extend(lost.map(|path| format!("{output}: {path} has changed")));
            }
            // Findings change, so a field of theirs need only show in one of the reports.
            let format = if output.starts_with("reports/") {
                "reports"
            } else {
                output
            };
            let (released, today) = formats.entry(format).or_default();
            released.add(&then);
            today.add(&now);
        }
        for (format, (released, today)) in formats {
            faults.extend(
                released
                    .broken_in(&today)
                    .map(|fault| format!("{format}: {fault}")),
            );
        }
        assert!(faults.is_empty(), "{faults:#?}");
    }
}

#[test]
fn reports_open_whole() {
    for path in releases()
        .iter()
        .flat_map(|it| entries(&it.join("reports")))
    {
        assert_opens_whole(&values(&read(&path))[0], &path);
    }
}

#[test]
fn bundles_give_the_cause_and_the_cluster_of_the_report_inside_them() {
    let verdict = |report: &Value| {
        let findings = report["findings"].as_array().unwrap();
        let mut active = findings.iter().filter(|it| it["state"] == "active");
        let cause = active.find(|it| it["severity"] == "error");
        let facts = ["version", "collected_at"].map(|fact| report["cluster"][fact].clone());
        (cause.map(|it| it["rule"].clone()), facts)
    };
    for path in releases()
        .iter()
        .flat_map(|it| entries(&it.join("bundles")))
    {
        let mut archive = tar::Archive::new(GzDecoder::new(File::open(&path).unwrap()));
        let mut members = archive.entries().unwrap().map(Result::unwrap);
        let inside = members.find(|it| it.path().unwrap().ends_with("report.json"));
        let inside: Value = serde_json::from_reader(inside.unwrap()).unwrap();
        assert_opens_whole(&inside, &path);

        let today = mgsift([path.to_str().unwrap(), "-o", "json"]).json();
        assert_eq!(verdict(&today), verdict(&inside), "{path:?}");
        assert_eq!(today["problems"], Value::Array(Vec::new()), "{path:?}");
    }
}

#[test]
fn every_flag_and_value_is_accepted() {
    // The words before `--help` are parsed first, so it hides no mistake.
    let is_accepted = |usage: &str| {
        let words = shlex::split(usage).unwrap();
        mgsift(words.iter().map(String::as_str).chain(["--help"])).code == 0
    };
    for mistake in [
        "get --no-such-flag",
        "get -o pdf",
        "logs --since soon",
        "rules burn",
    ] {
        assert!(!is_accepted(mistake), "{mistake}");
    }
    for release in releases() {
        let usages = read(release.join("usages.txt"));
        let refused: Vec<&str> = usages.par_lines().filter(|it| !is_accepted(it)).collect();
        assert_eq!(refused, [""; 0]);
    }
}

#[test]
fn every_rule_id_exists() {
    let listed = mgsift(["rules", "list"]).stdout;
    let today: BTreeSet<&str> = listed
        .lines()
        .filter_map(|it| it.split(' ').next())
        .collect();
    for release in releases() {
        let ids = read(release.join("rule-ids.txt"));
        let lost: Vec<&str> = ids.lines().filter(|id| !today.contains(id)).collect();
        assert_eq!(lost, [""; 0]);
    }
}

#[test]
fn the_report_schema_promises_all_that_it_did() {
    let today = schema::Outline::of(&mgsift_report::json::schema());
    for release in releases() {
        let released = schema::Outline::of(&values(&read(release.join("report.schema.json")))[0]);
        assert_eq!(released.broken_for_readers(&today), [""; 0]);
    }
}

#[test]
fn the_rule_schema_allows_all_that_it_did() {
    let today = schema::Outline::of(&mgsift(["rules", "schema"]).json());
    for release in releases() {
        let released = schema::Outline::of(&values(&read(release.join("rule.schema.json")))[0]);
        assert_eq!(released.broken_for_writers(&today), [""; 0]);
    }
}

/// Their cases run among the recorded commands.
#[test]
fn the_rule_files_use_every_key_of_their_format() {
    for release in releases() {
        let mut used = Fields::default();
        for file in walkdir::WalkDir::new(release.join("rules")) {
            let path = file.unwrap().into_path();
            if path.is_file() {
                used.add(&serde_yaml::from_str(&read(path)).unwrap());
            }
        }
        let schema = schema::Outline::of(&values(&read(release.join("rule.schema.json")))[0]);
        assert_eq!(&schema.keys() - &used.keys(), BTreeSet::new());
    }
}

#[test]
fn a_program_on_the_library_compiles_and_runs() {
    library_0_1_0::main(&root().join("testdata/released/0.1.0")).unwrap();
}

/// PowerShell saves what a command prints in this way.
#[test]
fn rule_files_and_sweep_rows_open_as_utf16() {
    let folder = tempfile::tempdir().unwrap();
    for (command, file) in [
        (&["rules", "test"][..], "rules/acme-ledger-locked.yaml"),
        (&["sweep"], "sweeps/rows.jsonl"),
    ] {
        let original = root().join("testdata/released/0.1.0").join(file);
        let copy = folder.path().join(original.file_name().unwrap());
        let text = format!("\u{feff}{}", read(&original).replace('\n', "\r\n"));
        fs::write(
            &copy,
            Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes)),
        )
        .unwrap();
        let [expected, found] =
            [original, copy].map(|path| mgsift([command, &[path.to_str().unwrap()]].concat()));
        assert_eq!((found.code, found.stdout), (expected.code, expected.stdout));
    }
}
