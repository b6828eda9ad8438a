//! Runs every check on each fault in `testdata/planted`, whose cause must come first.
//!
//! `MGSIFT_CASES=etcd,olm` runs only the files whose name contains one of those words.

use std::fs;
use std::ops::ControlFlow;
use std::sync::Mutex;

use mgsift_archive::{File, Input, Visitor};
use mgsift_engine::{Analyzer, Area, Needs};
use mgsift_rules::case::{Failure, Planted};

use crate::support::{corpus, root};

#[test]
fn each_planted_cause_comes_first() {
    run_each(|planted, checks| planted.run(checks));
}

#[test]
#[ignore = "needs MGSIFT_CORPUS"]
fn each_planted_cause_comes_first_in_a_real_cluster() {
    let archive = [Input::Path(corpus("rollout-gcp-4.18.tar.gz"))];
    let index = mgsift_index::load(&archive, Needs::default(), &Default::default())
        .expect("a readable archive");
    let now = index.clock().expect("a collection time").now;
    let contents = Contents::default();
    mgsift_archive::walk(&archive[0], &Default::default(), &contents).expect("a readable archive");
    let files = contents.0.into_inner().expect("no panic");
    run_each(|planted, checks| planted.run_over(files.clone(), now, checks));
}

#[test]
fn every_area_has_a_planted_cause() {
    let faults = faults().into_iter().filter_map(|(_, planted)| planted.ok());
    let causes: Vec<String> = faults.filter_map(|planted| planted.first).collect();
    let checks = checks().into_iter().map(|check| check.describe());
    let covered: Vec<Area<'_>> = checks
        .filter(|check| causes.iter().any(|id| id == check.id))
        .map(|check| check.area)
        .collect();
    let areas = mgsift_pack::core()
        .areas
        .iter()
        .map(|area| Area(&area.name));
    let bare: Vec<Area<'_>> = areas
        .filter(|area| *area != Area::OTHER && !covered.contains(area))
        .collect();
    assert!(
        bare.is_empty(),
        "no planted fault has its cause in {bare:?}"
    );
}

fn run_each(run: impl Fn(&Planted, &[&dyn Analyzer]) -> Result<(), Failure>) {
    let filter = std::env::var("MGSIFT_CASES").unwrap_or_default();
    let mut faults = faults();
    faults.retain(|(name, _)| filter.split(',').any(|word| name.contains(word)));
    assert!(
        !faults.is_empty(),
        "no planted fault's name matches {filter}"
    );
    let checks = checks();
    let failure = |(name, planted): (String, serde_yaml::Result<Planted>)| match planted {
        Ok(planted) => Some(format!("{name}: {}", run(&planted, &checks).err()?)),
        Err(error) => Some(format!("{name}: {error}")),
    };
    let failures: Vec<String> = faults.into_iter().filter_map(failure).collect();
    assert!(failures.is_empty(), "\n{}\n", failures.join("\n\n"));
}

/// Every built-in check.
pub(crate) fn checks() -> Vec<&'static dyn Analyzer> {
    let rules = mgsift_rules::built_in().expect("valid rules").leak();
    let mut checks = mgsift_analyzers::all();
    checks.extend(rules.iter().map(|rule| rule as &dyn Analyzer));
    checks
}

/// In order of file name.
pub(crate) fn faults() -> Vec<(String, serde_yaml::Result<Planted>)> {
    let entries =
        fs::read_dir(root().join("testdata/planted")).expect("a directory of planted faults");
    let mut faults: Vec<_> = entries
        .map(|entry| {
            let entry = entry.expect("a readable entry");
            let text = fs::read_to_string(entry.path()).expect("a readable file");
            (
                entry.file_name().to_string_lossy().into_owned(),
                serde_yaml::from_str(&text),
            )
        })
        .collect();
    faults.sort_by(|a, b| a.0.cmp(&b.0));
    faults
}

/// Every file of an archive, so that it is inflated only once.
#[derive(Default)]
struct Contents(Mutex<Vec<(String, Vec<u8>)>>);

impl Visitor for Contents {
    fn wants(&self, _: &str) -> bool {
        true
    }

    fn visit(&self, file: File<'_>) -> ControlFlow<()> {
        let mut bytes = Vec::new();
        file.reader
            .read_to_end(&mut bytes)
            .expect("a readable member");
        let path = file
            .path
            .strip_suffix(".gz")
            .unwrap_or(&file.path)
            .replace("!/", "/");
        self.0.lock().expect("no panic").push((path, bytes));
        ControlFlow::Continue(())
    }
}
