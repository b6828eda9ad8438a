//! Lone custom resources get findings that agree with the health that Argo CD's contributors gave them.

use std::collections::BTreeMap;
use std::process::Command;

use serde_json::Value;

use crate::support::{corpus, mgsift};

#[derive(Debug, Default)]
struct Tally {
    files: usize,
    /// With an active error or warning.
    flagged: usize,
    errors: usize,
}

#[test]
#[ignore = "needs MGSIFT_CORPUS and tar"]
fn findings_agree_with_the_labels() {
    let scratch = tempfile::tempdir().unwrap();
    let mut tar = Command::new("tar");
    tar.arg("xf")
        .arg(corpus("../field/custom-resources.tar.xz"));
    assert!(tar.current_dir(&scratch).status().unwrap().success());
    let folder = scratch.path().join("custom-resources");
    let labels = std::fs::read_to_string(folder.join("labels.tsv")).unwrap();

    let mut tallies: BTreeMap<&str, Tally> = BTreeMap::new();
    for (file, label) in labels.lines().map(|line| line.split_once('\t').unwrap()) {
        let run = mgsift([folder.join(file), "-ojson".into()]);
        // A file with neither a name nor a status is refused, and so has no finding.
        let report = if run.code == 2 {
            Value::Null
        } else {
            run.json()
        };
        let has = |severity: &str| {
            let mut findings = report["findings"].as_array().into_iter().flatten();
            findings.any(|it| it["state"] == "active" && it["severity"] == severity)
        };
        let tally = tallies.entry(label).or_default();
        tally.files += 1;
        tally.flagged += usize::from(has("error") || has("warning"));
        tally.errors += usize::from(has("error"));
    }
    println!("{tallies:#?}");
    let (degraded, healthy) = (&tallies["Degraded"], &tallies["Healthy"]);
    assert!(degraded.flagged * 100 >= degraded.files * 80);
    assert!(healthy.flagged * 100 <= healthy.files * 2);
    assert_eq!(
        tallies["Progressing"].errors + tallies["Suspended"].errors,
        0
    );
}
