//! `status`, `etcd`, `alerts`, and the overview in reports.

mod alerts;
mod archives;
mod etcd;
mod reports;
mod status;

use std::fs;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::support::{Run, empty_folder, mgsift, root};

const SAMPLE: &str = "testdata/overview/updating.tar.gz";
const RULES: &str = "monitoring/prometheus/rules.json";

/// The sample, unpacked so that a test can change it. It was collected at 10:30 on 2025-03-04.
struct Gather(TempDir);

impl Gather {
    fn new() -> Self {
        let folder = empty_folder();
        let packed = fs::File::open(root().join(SAMPLE)).expect("the sample");
        let mut archive = tar::Archive::new(flate2::read::GzDecoder::new(packed));
        archive.unpack(folder.path()).expect("an archive");
        Self(folder)
    }

    fn at(&self, path: &str) -> std::path::PathBuf {
        self.0.path().join("must-gather").join(path)
    }

    fn path(&self) -> &str {
        self.0.path().to_str().expect("a path in UTF-8")
    }

    fn write(&self, path: &str, content: impl ToString) {
        let path = self.at(path);
        fs::create_dir_all(path.parent().expect("a parent")).expect("directories");
        fs::write(path, content.to_string()).expect("a file");
    }

    fn read(&self, path: &str) -> String {
        fs::read_to_string(self.at(path)).expect("a file")
    }

    fn edit(&self, path: &str, change: impl FnOnce(&mut Value)) {
        let mut value = serde_json::from_str(&self.read(path)).expect("JSON");
        change(&mut value);
        self.write(path, format!("{value:#}"));
    }

    fn remove(&self, path: &str) {
        let path = self.at(path);
        (fs::remove_file(&path).or_else(|_| fs::remove_dir_all(&path))).expect("a file");
    }

    /// Makes these the only alerts, each given by its labels.
    fn firing(&self, alerts: impl IntoIterator<Item = Value>) {
        let alert = |labels| json!({"labels": labels, "state": "firing", "activeAt": "2025-03-04T10:00:00Z"});
        let rule = json!({"alerts": Vec::from_iter(alerts.into_iter().map(alert))});
        self.write(
            RULES,
            json!({"status": "success", "data": {"groups": [{"rules": [rule]}]}}),
        );
    }

    /// Runs a command whose words are separated by spaces.
    fn run(&self, command: &str) -> Run {
        let run = mgsift(command.split(' ').chain(["--from", self.path()]));
        assert_eq!(run.code, 0, "{run:?}");
        run
    }

    fn json(&self, command: &str) -> Value {
        self.run(&format!("{command} -o json")).json()
    }
}

/// Asserts the value at each JSON pointer.
#[track_caller]
fn assert_holds(answer: &Value, expected: Value) {
    for (pointer, value) in expected.as_object().expect("an object") {
        assert_eq!(
            answer.pointer(pointer),
            Some(value),
            "{pointer} of {answer:#}"
        );
    }
}

/// Asserts that the text holds each phrase, wherever its lines are broken.
#[track_caller]
fn assert_says(text: &str, phrases: &[&str]) {
    let words = Vec::from_iter(text.split_whitespace()).join(" ");
    for phrase in phrases {
        assert!(words.contains(phrase), "no {phrase:?} in\n{text}");
    }
}

#[test]
fn secrets_are_masked_and_names_can_be_hidden() {
    let gather = Gather::new();
    gather.firing([json!({"alertname": "A", "node": "master-1", "password": "Zq4hT8mVx2"})]);
    gather.edit("etcd_info/endpoint_health.json", |answers| {
        answers[1] =
            json!({"endpoint": "https://10.0.0.11:2379", "error": "bad password=Zq9rL3nWc5"});
    });
    let report = |flags: &str| mgsift([gather.path()].into_iter().chain(flags.split(' '))).stdout;
    let mut outputs = vec![(report("-o html"), report("-o html --redact"))];
    for command in [
        "status --all",
        "status -o json",
        "etcd",
        "etcd -o json",
        "alerts",
        "alerts -o json",
    ] {
        outputs.push((
            gather.run(command).stdout,
            gather.run(&format!("{command} --redact")).stdout,
        ));
    }
    for (masked, redacted) in outputs {
        assert!(
            masked.contains("master-1") && !masked.contains("Zq"),
            "{masked}"
        );
        for name in ["Zq", "master-1", "10.0.0.11"] {
            assert!(!redacted.contains(name), "{name} in {redacted}");
        }
    }
    assert_says(
        &gather.run("status --show-secrets").stdout,
        &["ana:Zq7pW2xK9v@"],
    );
}

#[test]
fn an_input_of_a_commands_name_is_still_analysed() {
    let folder = empty_folder();
    for name in ["status", "etcd", "alerts"] {
        fs::copy(root().join(SAMPLE), folder.path().join(name)).unwrap();
        let mut command = crate::support::command();
        let run = crate::support::run(command.current_dir(&folder).args([name, "-o", "json"]), b"");
        assert_eq!(run.json()["findings"][0]["rule"], "etcd-slow-disk");
    }
}
