//! The library's view of a redacted report.

use mgsift_diagnosis as diagnosis;
use mgsift_report::{Options, Redacted};

use crate::{Error, ErrorKind, Finding, Severity};

/// What an [`Analysis`](crate::Analysis) found, and what it could not check.
///
/// Secrets are masked in every string. Strings may still hold any other text from the archive,
/// including control characters and markup, which only [`render`](Self::render) escapes.
#[derive(Clone, Debug)]
pub struct Report(Redacted);

impl Report {
    pub(crate) fn new(report: Redacted) -> Self {
        Self(report)
    }

    /// The most probable active root cause first, and recovered findings last.
    pub fn findings(&self) -> impl Iterator<Item = Finding<'_>> {
        self.0
            .findings
            .iter()
            .map(|finding| Finding::new(&self.0, finding))
    }

    /// The verdict, counting active findings of this severity and above, as `--fail-on` does.
    pub fn health(&self, fail_on: Severity) -> Health {
        match self.0.health(Some(fail_on.internal())) {
            diagnosis::Health::Sound => Health::Sound,
            diagnosis::Health::Faulty => Health::Faulty,
            diagnosis::Health::Unproven => Health::Unproven,
        }
    }

    /// The ID and outcome of each check that was run, in order of ID.
    pub fn checks(&self) -> impl Iterator<Item = (&str, Outcome)> {
        self.0.checks.iter().map(|check| {
            let outcome = match check.outcome {
                diagnosis::Outcome::Passed => Outcome::Passed,
                diagnosis::Outcome::Found => Outcome::Found,
                diagnosis::Outcome::NotApplicable(_) => Outcome::NotApplicable,
                diagnosis::Outcome::NotCollected(_) => Outcome::NotCollected,
                diagnosis::Outcome::Failed(_) => Outcome::Failed,
            };
            (check.rule.as_str(), outcome)
        })
    }

    /// What was wrong with the input itself, why any check failed, and which built-in checks
    /// yours replaced.
    pub fn problems(&self) -> impl Iterator<Item = Problem<'_>> {
        self.0.problems.iter().map(Problem)
    }

    /// The report as `mgsift -o FORMAT` writes it to a file. JSON holds every detail.
    ///
    /// # Errors
    /// Only through a bug in the format's writer.
    pub fn render(&self, format: Format) -> Result<String, Error> {
        let format = match format {
            Format::Text => mgsift_report::Format::Text,
            Format::Json => mgsift_report::Format::Json,
            Format::Markdown => mgsift_report::Format::Markdown,
            Format::Jira => mgsift_report::Format::Jira,
            Format::Junit => mgsift_report::Format::Junit,
            Format::Html => mgsift_report::Format::Html,
        };
        let mut bytes = Vec::new();
        mgsift_report::render(&self.0, format, &Options::default(), &mut bytes)
            .map_err(|error| Error::new(ErrorKind::Render, error))?;
        String::from_utf8(bytes).map_err(|error| Error::new(ErrorKind::Render, error))
    }
}

/// The verdict on a report as a whole.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Health {
    /// Nothing is active at the given severity. The command line exits with 0.
    Sound,
    /// A finding is active at that severity. The command line exits with 1.
    Faulty,
    /// There is no such finding, but input was lost or a check failed. The command line exits with 3.
    Unproven,
}

/// What became of one check.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Outcome {
    /// It had its data, and found nothing.
    Passed,
    /// It has a finding, active or recovered.
    Found,
    /// It does not concern this cluster.
    NotApplicable,
    /// The input lacks the data that it reads.
    NotCollected,
    /// It crashed or could not be evaluated.
    Failed,
}

/// A form in which a report can be [rendered](Report::render).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// For a terminal of 100 columns, without colour.
    Text,
    /// For programs. Its fields never change.
    Json,
    /// For a bug description.
    Markdown,
    /// For a bug description, in Jira's wiki markup.
    Jira,
    /// One test case for each check, which fails on an active error.
    Junit,
    /// One page that loads nothing.
    Html,
}

/// Something that went wrong with the input or with a check.
#[derive(Clone, Copy, Debug)]
pub struct Problem<'a>(&'a diagnosis::Problem);

impl<'a> Problem<'a> {
    /// The file concerned, or the empty string.
    pub fn file(&self) -> &'a str {
        &self.0.file
    }

    /// What went wrong.
    pub fn message(&self) -> &'a str {
        &self.0.message
    }
}
