//! Cuts the evidence for a report out of an index, as a small must-gather.
//!
//! It knows no check. [`cut`] starts from what the findings cite, analyses that candidate with the
//! caller's [`Checks`], and widens it until the findings are the same. Then it drops what turns out
//! not to matter, redacts the rest, and analyses the result once more.

mod abridge;
mod audit;
mod error;
mod files;
mod format;
mod likeness;
mod logs;
mod manifest;
mod objects;
mod pack;
mod paths;
mod search;
mod selection;

use std::collections::BTreeSet;

use mgsift_diagnosis::{Report, RuleId};
use mgsift_index::{Index, Needs, Options, Watch};
use mgsift_redact::Redactor;
use mgsift_report::{Format, Redacted};

pub use error::Error;
pub use format::BundleFormat;
pub use likeness::Difference;
pub use logs::Sampler;

use files::{Cutter, Files};
use format::layout::ROOT;
use likeness::Goal;
use search::{Candidate, Search};

/// A bundle gives up likeness, first in detail and then in number, rather than grow past this.
const SMALL_BYTES: usize = 450_000;

/// The checks that made the report.
pub trait Checks {
    /// What the index was loaded with.
    fn needs(&self) -> Needs;

    /// What one check reads, with what the engine reads on its behalf.
    fn needs_of(&self, rule: &RuleId) -> Needs;

    fn diagnose(&self, index: &Index) -> Report;

    /// Whether a rule's findings are about the input rather than the cluster. Their evidence is
    /// left out.
    fn is_aside(&self, rule: &RuleId) -> bool;
}

/// An analysis to cut a bundle from.
#[derive(Clone, Copy)]
pub struct Original<'a> {
    pub index: &'a Index,
    /// Not yet redacted.
    pub report: &'a Report,
    pub checks: &'a dyn Checks,
    pub options: &'a Options,
}

impl Original<'_> {
    /// The messages that the checks with findings look for.
    fn watches(&self) -> Vec<Watch> {
        let rules: BTreeSet<&RuleId> = self.findings().map(|finding| &finding.rule).collect();
        let needs = rules.into_iter().map(|rule| self.checks.needs_of(rule));
        needs
            .fold(Needs::default(), Needs::and)
            .watches()
            .cloned()
            .collect()
    }

    fn findings(&self) -> impl Iterator<Item = &mgsift_diagnosis::Finding> {
        let findings = self.report.findings.iter();
        findings.filter(|finding| !self.checks.is_aside(&finding.rule))
    }

    fn analyse(&self, files: Files) -> Result<(Index, Report), Error> {
        let input = mgsift_archive::Input::Files {
            name: "the bundle".into(),
            files: files.into_members(),
        };
        let options = Options {
            excerpts: Some(&BundleFormat),
            ..self.options.clone()
        };
        let index = mgsift_index::load(&[input], self.checks.needs(), &options)?;
        let report = self.checks.diagnose(&index);
        Ok((index, report))
    }
}

#[derive(Debug)]
pub struct Bundle {
    /// A gzipped tar.
    pub bytes: Vec<u8>,
    pub objects: usize,
    pub logs: usize,
    /// How its active errors and warnings differ from the original's. Normally empty.
    pub differences: Vec<Difference>,
}

/// Cuts a bundle. Logs that `sampler` has not read give only the few lines that the index kept.
pub fn cut(
    original: Original<'_>,
    sampler: Sampler,
    redactor: &mut Redactor,
) -> Result<Bundle, Error> {
    let cutter = Cutter::new(original, sampler);
    let search = Search::run(&cutter)?;
    for goal in [Goal::Details, Goal::Findings] {
        let mut trial = redactor.clone();
        let bundle = finish(&cutter, &search.narrow(goal)?, &mut trial)?;
        if bundle.bytes.len() <= SMALL_BYTES {
            *redactor = trial;
            return Ok(bundle);
        }
    }
    finish(&cutter, &search.sample()?, redactor)
}

fn finish(
    cutter: &Cutter<'_>,
    candidate: &Candidate,
    redactor: &mut Redactor,
) -> Result<Bundle, Error> {
    let original = cutter.original;
    // Everything is learned before anything is replaced, so that the files agree with each other.
    cutter.teach(candidate, redactor);
    let report = Redacted::new(original.report.clone(), redactor);
    let mut files = cutter.files(candidate, Some(redactor));
    let abridged = abridge::abridged(original.report).map(|it| Redacted::new(it, redactor));
    for (name, format, report) in [
        ("report.html", Format::Html, &report),
        (
            "report.json",
            Format::Json,
            abridged.as_ref().unwrap_or(&report),
        ),
    ] {
        let mut rendered = Vec::new();
        mgsift_report::render(report, format, &Default::default(), &mut rendered)
            .map_err(Error::Render)?;
        files.add(format!("{ROOT}/{name}"), rendered);
    }
    let bytes = pack::tarball(&files, original.index.clock()).map_err(Error::Render)?;
    let (index, again) = original.analyse(files)?;
    Ok(Bundle {
        bytes,
        objects: index.all_objects().count(),
        logs: index.logs().len(),
        differences: likeness::differences(
            &report,
            &Redacted::new(again, &mut Redactor::default()),
        ),
    })
}
