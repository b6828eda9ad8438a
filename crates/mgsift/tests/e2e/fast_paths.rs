//! The fast paths give the same report as full parsing and matching every regex on every line.

use std::path::Path;

use mgsift_archive::Input;
use mgsift_diagnosis::Report;
use mgsift_index::{Options, Strategy};
use mgsift_logs::Tally;

use crate::planted::checks;
use crate::support::{corpus, samples};

fn diagnose(path: &Path, options: &Options) -> (Report, Vec<Vec<Tally>>) {
    let checks = checks();
    let needs = mgsift_engine::needs_of(checks.iter().copied());
    let index =
        mgsift_index::load(&[Input::Path(path.into())], needs, options).expect("a readable input");
    let tallies = index.logs().iter().map(|log| log.scan.tallies.clone());
    (mgsift_engine::diagnose(&index, &checks), tallies.collect())
}

/// With no more memory than `scarce_bytes`, most of it is kept as densely as a large cluster is.
fn assert_same_report(path: &Path, scarce_bytes: u64) {
    let mut scarce = Options::default();
    scarce.limits.retained_bytes = scarce_bytes;
    let strategy = Strategy::Plain;
    let plain = diagnose(
        path,
        &Options {
            strategy,
            ..Options::default()
        },
    );
    for fast in [Options::default(), scarce].map(|options| diagnose(path, &options)) {
        assert_eq!(fast.0, plain.0, "{}", path.display());
        assert!(
            fast.1 == plain.1,
            "the log matches differ in {}",
            path.display()
        );
    }
}

#[test]
fn on_the_samples() {
    samples().for_each(|path| assert_same_report(&path, 600_000));
}

#[test]
#[ignore = "needs MGSIFT_CORPUS"]
fn on_real_archives() {
    for name in [
        "rollout-gcp-4.18.tar.gz",
        "failed-install-aws-4.15.tar.gz",
        "insights-sample.tar.gz",
    ] {
        assert_same_report(&corpus(name), 100 << 20);
    }
}
