//! The steps from inputs to a redacted report, for the command line and the library alike.

use mgsift_bundle::BundleFormat;
use mgsift_diagnosis::{Report, Selection, in_the_past};
use mgsift_engine::Analyzer;
use mgsift_index::{Index, Options};
use mgsift_overview::for_reports::{self, Extent};
use mgsift_redact::Redactor;
use mgsift_report::Redacted;

use crate::{memory, privacy};

/// How inputs are read by default.
pub(crate) fn options() -> Options {
    let mut options = Options {
        excerpts: Some(&BundleFormat),
        ..Options::default()
    };
    // Parsed objects take about as much again as their text, and a refusal beats being killed.
    let affordable = memory::cap().map_or(u64::MAX, |cap| cap / 3);
    options.limits.retained_bytes = options.limits.retained_bytes.min(affordable);
    if let Some(threads) = memory::affordable_threads() {
        options.archive.threads = threads;
    }
    options
}

pub(crate) fn report(
    index: &Index,
    analyzers: &[&dyn Analyzer],
    selection: Selection,
    overview: Extent,
    redactor: &mut Redactor,
) -> Redacted {
    let mut report = diagnose(index, analyzers, selection);
    for_reports::add(&mut report, index, overview);
    redact(index, report, redactor)
}

/// The whole report, before redaction.
pub(crate) fn diagnose(index: &Index, analyzers: &[&dyn Analyzer], selection: Selection) -> Report {
    let mut report = mgsift_engine::diagnose(index, analyzers);
    report.selection = selection;
    // This is not the engine's to do, since a rule's cases quote its title as it was written.
    for finding in report.findings.iter_mut().filter(|it| !it.is_active()) {
        finding.title = in_the_past(&finding.title);
    }
    report
}

pub(crate) fn redact(index: &Index, report: Report, redactor: &mut Redactor) -> Redacted {
    privacy::learn_cited(redactor, index, &report);
    Redacted::new(report, redactor)
}
