//! Sessions that the real `oc` prints, from archives whose YAML is known.

use std::path::{Path, PathBuf};

use mgsift_archive::Input;
use mgsift_index::kinds;
use serde::Deserialize;
use serde_json::Value;

use super::fidelity::differences;
use super::oc::Oc;
use super::{load, load_text, styles};
use crate::support::{corpus, in_parallel, mgsift, root};

#[test]
#[ignore = "needs oc"]
fn the_recordings_are_what_oc_prints() {
    let folder = root().join("testdata/transcripts");
    let objects = folder.join("objects.yaml");
    let whole = load(Input::Path(objects.clone()));
    let oc = Oc::serving(&objects, &whole);
    for (verb, flags) in [("get", " -o wide --show-labels"), ("describe", "")] {
        let commands = whole
            .kinds()
            .filter(|kind| verb == "get" || **kind != kinds::EVENT);
        let commands = commands.map(|kind| format!("oc {verb} {} -n shop{flags}", kind.resource()));
        let session = oc.session(&commands.collect::<Vec<_>>());
        if std::env::var_os("MGSIFT_BLESS").is_some() {
            std::fs::write(folder.join(format!("{verb}.txt")), &session).expect("a file");
        }
        // Other releases of `oc` print other text, but it must mean the same.
        let (differences, count) = differences(&load_text(session), &whole);
        assert!(
            differences.is_empty() && count >= 30,
            "{count}: {differences:#?}"
        );
    }
}

#[test]
#[ignore = "needs oc and the real archives"]
fn descriptions_of_a_real_cluster_agree_with_its_yaml() {
    let archive = corpus("rollout-gcp-4.18.tar.gz");
    let whole = load(Input::Path(archive.clone()));
    let oc = Oc::serving(&archive, &whole);
    let commands = [
        "describe nodes,co,mcp,sc,validatingwebhookconfigurations",
        "describe pods,deploy,ds,sts,pdb,svc,routes -n openshift-monitoring",
        "describe pods,jobs,cronjobs,deploy -n openshift-operator-lifecycle-manager",
        "get nodes,co,mcp,clusterversion,apiservices -o wide",
        "get pods,svc,deploy,ds,sts,rs -A -o wide",
    ];
    let session = oc.session(&commands.map(|it| format!("oc {it}")));
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR"));
    std::fs::write(folder.join("rollout.txt"), &session).expect("a file");
    let (differences, count) = differences(&load_text(session), &whole);
    assert!(
        differences.is_empty() && count > 500,
        "{count}: {differences:#?}"
    );
}

/// The cases, or their styles, whose text does not hold the cause.
const OUT_OF_SIGHT: &[&str] = &[
    "api-service-unavailable/triage.txt",
    "budget-blocks-drain/documents.txt",
    "budget-blocks-drain/tables.txt",
    "budget-blocks-drain/triage.txt",
    "client-floods-api",
    "cron-job-password-rotated/triage.txt",
    "database-oom-killed/tables.txt",
    "etcd-over-quota",
    "finalizer-without-controller/tables.txt",
    "finalizer-without-controller/triage.txt",
    "kubelet-stopped/tables.txt",
    "kubelet-stopped/triage.txt",
    "node-tainted/tables.txt",
    "node-tainted/triage.txt",
    "probe-on-wrong-port/tables.txt",
];

#[derive(Deserialize)]
struct Label {
    cause_text: Vec<String>,
    healthy: bool,
}

impl Label {
    fn is_first_in(&self, input: &Path) -> bool {
        first_cause(input).map_or(self.healthy, |cause| {
            self.cause_text.iter().any(|it| cause.contains(it))
        })
    }
}

/// The title and the evidence of the first finding, if that is an active error or warning.
fn first_cause(input: &Path) -> Option<String> {
    let report = mgsift([input.as_os_str(), "-o".as_ref(), "json".as_ref()]).json();
    let first = &report["findings"][0];
    let evidence = first["evidence"].as_array()?.iter().map(|it| &it["text"]);
    let words: Vec<&str> = [&first["title"]]
        .into_iter()
        .chain(evidence)
        .filter_map(Value::as_str)
        .collect();
    (first["state"] == "active" && first["severity"] != "info").then(|| words.join(" "))
}

#[test]
#[ignore = "needs oc and the real archives"]
fn a_cluster_gets_the_same_cause_from_its_transcript_as_from_its_yaml() {
    let cases = std::fs::read_dir(corpus("../lab/cases")).expect("the lab's cases");
    let verdicts = in_parallel(&Vec::from_iter(cases.flatten()), |case| {
        let archive = case.path().join("gather.tar.gz");
        let label = std::fs::read(case.path().join("case.json")).expect("a label");
        let label: Label = serde_json::from_slice(&label).expect("JSON");
        // They are kept, for whoever has to find out why this failed.
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR"))
            .join("transcripts")
            .join(case.file_name());
        let cluster = load(Input::Path(archive.clone()));
        let inputs = styles::write_all(&Oc::serving(&archive, &cluster), &cluster, &folder);
        let is_diagnosed = label.is_first_in(&archive);
        let shows_it = |input: &PathBuf| {
            let hides = |it: &&str| input.ends_with(it) || folder.ends_with(it);
            is_diagnosed && !OUT_OF_SIGHT.iter().any(hides)
        };
        let inputs = inputs.into_iter().filter(shows_it);
        Vec::from_iter(inputs.map(|input| (label.is_first_in(&input), input)))
    });
    let mut wrong = verdicts.concat();
    let compared = wrong.len();
    wrong.retain(|(is_right, _)| !is_right);
    assert!(wrong.is_empty() && compared >= 85, "{compared}: {wrong:#?}");
}
