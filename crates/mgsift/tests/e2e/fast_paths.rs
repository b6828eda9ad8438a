//! The fast paths give the same report as full parsing and matching every regex on every line.

use std::path::PathBuf;

use mgsift_archive::Input;
use mgsift_index::{Options, Strategy};

use crate::planted::checks;
use crate::support::{corpus, samples};

fn assert_same_report(path: PathBuf) {
    let checks = checks();
    let [fast, plain] = [Strategy::Fast, Strategy::Plain].map(|strategy| {
        let needs = mgsift_engine::needs_of(checks.iter().copied());
        let options = Options {
            strategy,
            ..Options::default()
        };
        let index = mgsift_index::load(&[Input::Path(path.clone())], needs, &options)
            .expect("a readable input");
        let scans: Vec<_> = index
            .logs()
            .iter()
            .map(|log| log.scan.tallies.clone())
            .collect();
        (mgsift_engine::diagnose(&index, &checks), scans)
    });
    assert_eq!(fast.0, plain.0, "{}", path.display());
    assert!(
        fast.1 == plain.1,
        "the log matches differ in {}",
        path.display()
    );
}

#[test]
fn on_the_samples() {
    samples().for_each(assert_same_report);
}

#[test]
#[ignore = "needs MGSIFT_CORPUS"]
fn on_real_archives() {
    for name in [
        "rollout-gcp-4.18.tar.gz",
        "failed-install-aws-4.15.tar.gz",
        "insights-sample.tar.gz",
    ] {
        assert_same_report(corpus(name));
    }
}
