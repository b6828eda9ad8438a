//! Every check there is, and the choice among them.

use std::fmt;
use std::path::{Path, PathBuf};

use mgsift_engine::Analyzer;
use mgsift_rules::{Complaint, Rule, RuleFile};

use crate::{Error, ErrorKind};

/// Checks with distinct IDs. A user's check takes the place of a built-in one with its ID, so
/// that no check of a later release can break a user's own.
pub(crate) struct Catalogue {
    built_in_rules: Vec<Rule>,
    own: Vec<Box<dyn Analyzer>>,
    replacements: Vec<Replacement>,
}

/// A user's check that has the ID of a built-in one.
pub(crate) struct Replacement {
    id: String,
    /// `None` for an analyzer.
    file: Option<PathBuf>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Selection {
    /// When empty, every check.
    pub(crate) only: Vec<String>,
    pub(crate) skip: Vec<String>,
}

impl Catalogue {
    pub(crate) fn built_in() -> Result<Self, Error> {
        Ok(Self {
            built_in_rules: mgsift_rules::built_in().map_err(invalid_rule)?,
            own: Vec::new(),
            replacements: Vec::new(),
        })
    }

    /// `advise` hears of what is legal in these rules, but unwise.
    pub(crate) fn add_rules(
        &mut self,
        path: &Path,
        advise: impl Fn(Complaint),
    ) -> Result<(), Error> {
        let files =
            RuleFile::read_all(path).map_err(|error| Error::new(ErrorKind::Checks, error))?;
        for file in files {
            let rule = file
                .compile(&ids(self.own_checks()))
                .map_err(invalid_rule)?;
            file.warnings(&rule).into_iter().for_each(&advise);
            self.push(Box::new(rule), Some(file.path()));
        }
        Ok(())
    }

    pub(crate) fn add(&mut self, analyzer: impl Analyzer + 'static) -> Result<(), Error> {
        let id = analyzer.describe().id;
        if ids(self.own_checks()).contains(&id) {
            return Err(Error::new(
                ErrorKind::Checks,
                format_args!("another check already has the ID {id}"),
            ));
        }
        self.push(Box::new(analyzer), None);
        Ok(())
    }

    fn push(&mut self, check: Box<dyn Analyzer>, file: Option<&Path>) {
        self.replacements.extend(self.replacement_by(&*check, file));
        self.own.push(check);
    }

    /// What adding this check would replace.
    pub(crate) fn replacement_by(
        &self,
        check: &dyn Analyzer,
        file: Option<&Path>,
    ) -> Option<Replacement> {
        let id = check.describe().id;
        ids(self.built_in_checks())
            .contains(&id)
            .then(|| Replacement {
                id: id.into(),
                file: file.map(Into::into),
            })
    }

    pub(crate) fn replacements(&self) -> &[Replacement] {
        &self.replacements
    }

    pub(crate) fn all(&self) -> Vec<&dyn Analyzer> {
        let own = ids(self.own_checks());
        self.built_in_checks()
            .filter(|check| !own.contains(&check.describe().id))
            .chain(self.own_checks())
            .collect()
    }

    pub(crate) fn select(&self, selection: &Selection) -> Result<Vec<&dyn Analyzer>, Error> {
        let mut analyzers = self.all();
        let ids = ids(analyzers.iter().copied());
        let mut named = selection.only.iter().chain(&selection.skip);
        if let Some(unknown) = named.find(|id| !ids.contains(&id.as_str())) {
            return Err(unknown_id(unknown));
        }
        analyzers.retain(|analyzer| selection.admits(analyzer.describe().id));
        Ok(analyzers)
    }

    fn built_in_checks(&self) -> impl Iterator<Item = &dyn Analyzer> {
        let analyzers: Vec<&dyn Analyzer> = mgsift_analyzers::all();
        analyzers
            .into_iter()
            .chain(self.built_in_rules.iter().map(|rule| rule as _))
    }

    fn own_checks(&self) -> impl Iterator<Item = &dyn Analyzer> {
        self.own.iter().map(|check| &**check)
    }
}

fn ids<'a>(checks: impl Iterator<Item = &'a dyn Analyzer>) -> Vec<&'a str> {
    checks.map(|check| check.describe().id).collect()
}

impl fmt::Display for Replacement {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.file {
            Some(file) => write!(formatter, "{}", file.display())?,
            None => write!(formatter, "your analyzer")?,
        }
        write!(
            formatter,
            " replaces the built-in check {}; give it another ID to run both",
            self.id
        )
    }
}

impl Selection {
    pub(crate) fn admits(&self, id: &str) -> bool {
        let named_in = |ids: &[String]| ids.iter().any(|named| named == id);
        (self.only.is_empty() || named_in(&self.only)) && !named_in(&self.skip)
    }
}

pub(crate) fn unknown_id(id: &str) -> Error {
    Error::new(
        ErrorKind::Checks,
        format_args!("no check has the ID {id}; `mgsift rules list` shows them all"),
    )
}

fn invalid_rule(complaint: Complaint) -> Error {
    Error::new(
        ErrorKind::Checks,
        format_args!("a rule file is invalid\n{}", complaint.render()),
    )
}
