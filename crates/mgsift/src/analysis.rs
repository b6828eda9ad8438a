//! The library's entry point.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use mgsift_archive::Input;
use mgsift_diagnosis::{Problem, ProblemKind, Selection};
use mgsift_overview::for_reports::{self, Extent};

use crate::catalogue::Catalogue;
use crate::custom::Adapter;
use crate::{Analyzer, Error, ErrorKind, Report, pipeline, privacy};

/// A choice of checks and of redaction, which can be run on any number of clusters.
#[derive(Clone, Default)]
#[must_use]
pub struct Analysis {
    rules: Vec<PathBuf>,
    analyzers: Vec<Arc<dyn Analyzer>>,
    selection: Selection,
    /// `None` leaves names as they are.
    redacted_words: Option<Vec<String>>,
}

impl Analysis {
    /// Every built-in check, with secrets masked.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds the rule files and packs below a directory, or one rule file, as `--rules` does.
    /// A rule replaces the built-in check with its ID, and the [problems](Report::problems) say so.
    pub fn rules(mut self, path: impl AsRef<Path>) -> Self {
        self.rules.push(path.as_ref().into());
        self
    }

    /// Adds a check of your own. Like a rule, it replaces the built-in check with its ID.
    pub fn analyzer(mut self, analyzer: impl Analyzer + 'static) -> Self {
        self.analyzers.push(Arc::new(analyzer));
        self
    }

    /// Runs only the checks with these IDs, and those of earlier calls, as `--only` does.
    pub fn only(mut self, ids: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.selection.only.extend(ids.into_iter().map(Into::into));
        self
    }

    /// Leaves out the checks with these IDs, as `--skip` does.
    pub fn skip(mut self, ids: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.selection.skip.extend(ids.into_iter().map(Into::into));
        self
    }

    /// Also replaces the cluster's names and addresses with pseudonyms, as `--redact` does.
    pub fn redact(mut self) -> Self {
        self.redacted_words.get_or_insert_default();
        self
    }

    /// Also replaces this word, and implies [`redact`](Self::redact).
    pub fn redact_word(mut self, word: impl Into<String>) -> Self {
        self.redacted_words
            .get_or_insert_default()
            .push(word.into());
        self
    }

    /// Diagnoses the one cluster that these archives, directories or files describe. The path `-`
    /// is standard input.
    ///
    /// # Errors
    /// If a check is invalid or unknown, or the inputs cannot be used at all. Damage that leaves
    /// something to read is among the report's [problems](Report::problems) instead.
    pub fn run(&self, inputs: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<Report, Error> {
        let paths: Vec<PathBuf> = inputs
            .into_iter()
            .map(|path| path.as_ref().into())
            .collect();
        if paths.is_empty() {
            return Err(Error::new(ErrorKind::Input, "no input was given"));
        }
        let catalogue = self.catalogue()?;
        let analyzers = catalogue.select(&self.selection)?;
        let inputs = Input::from_arguments(&paths);
        // The report outlives the index, and may be rendered as HTML.
        let needs = analyzers.needs().and(Extent::Whole.needs());
        let index = mgsift_index::load(&inputs, needs, &pipeline::options())
            .map_err(|error| Error::new(ErrorKind::Input, error))?;
        let mut redactor = privacy::masking(&index);
        if let Some(words) = &self.redacted_words {
            privacy::pseudonymise(&mut redactor, &index, words);
        }
        let mut report = pipeline::diagnose(&index, &analyzers, self.selection.clone());
        for_reports::add(&mut report, &index, Extent::Whole);
        let notices = catalogue.replacements().iter().map(|replacement| Problem {
            input: String::new(),
            file: String::new(),
            message: replacement.to_string(),
            kind: ProblemKind::Notice,
        });
        report.problems.extend(notices);
        Ok(Report::new(pipeline::redact(&index, report, &mut redactor)))
    }

    fn catalogue(&self) -> Result<Catalogue, Error> {
        let mut catalogue = Catalogue::built_in()?;
        for path in &self.rules {
            // Advice on a valid rule is for its author, who gets it from `mgsift rules test`.
            catalogue.add_rules(path, |_advice| {})?;
        }
        for analyzer in &self.analyzers {
            catalogue.add(Adapter::new(Arc::clone(analyzer))?)?;
        }
        Ok(catalogue)
    }
}

impl fmt::Debug for Analysis {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Analysis")
            .field("rules", &self.rules)
            .field("selection", &self.selection)
            .finish_non_exhaustive()
    }
}
