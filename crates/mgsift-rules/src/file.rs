//! One rule file.

use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use mgsift_engine::Analyzer;
use mgsift_pack::Pack;

use crate::complaint::Mistake;
use crate::format::Definition;
use crate::source::Source;
use crate::{Complaint, Folder, Rule, case, validate};

/// The text of one rule, and the pack that it lies in.
#[derive(Debug)]
pub struct RuleFile {
    pub(crate) source: Source,
    pub(crate) pack: Option<Arc<Pack>>,
}

impl RuleFile {
    /// A rule outside any pack.
    pub fn new(path: impl Into<PathBuf>, text: impl Into<Cow<'static, str>>) -> Self {
        let (path, text) = (path.into(), text.into());
        Self {
            source: Source { path, text },
            pack: None,
        }
    }

    /// In order of path.
    ///
    /// # Panics
    /// If a built-in pack is invalid, which the tests rule out.
    pub fn built_in() -> Vec<Self> {
        Folder::built_in().expect("valid built-in packs").rules
    }

    pub fn path(&self) -> &Path {
        &self.source.path
    }

    /// Reads and validates the rule. Its ID must not be among those `taken`.
    pub fn compile(&self, taken: &[&str]) -> Result<Rule, Complaint> {
        let locate = |mistake| self.source.locate(mistake);
        let definition = self
            .source
            .parse_format("rule", |it: &Definition| it.format)?;
        let compile = &mgsift_logs::Pattern::new;
        let rule =
            Rule::new(definition, self.path(), self.pack.clone(), compile).map_err(locate)?;
        validate::validate(&rule).map_err(locate)?;
        let id = rule.describe().id;
        if taken.contains(&id) {
            let message = format!("another check already has the ID {id}");
            return Err(locate(Mistake::new("id", message)));
        }
        Ok(rule)
    }

    /// What is legal in this file's rule, but unwise.
    pub fn warnings(&self, rule: &Rule) -> Vec<Complaint> {
        self.as_warnings(validate::warnings(rule))
    }

    /// A warning for each field that the rule reads and none of its cases has.
    pub fn untested_fields(&self, rule: &Rule) -> Vec<Complaint> {
        let cases = self
            .source
            .text
            .split_once("\ntests:")
            .unwrap_or_default()
            .1;
        self.as_warnings(validate::untested_fields(rule, cases))
    }

    fn as_warnings(&self, mistakes: Vec<Mistake>) -> Vec<Complaint> {
        let located = mistakes
            .into_iter()
            .map(|mistake| self.source.locate(mistake));
        located.map(Complaint::into_warning).collect()
    }

    /// Runs the cases of this file's rule, and returns a complaint for each that fails.
    pub fn test(&self, rule: &Rule) -> Vec<Complaint> {
        let failures = rule
            .cases()
            .iter()
            .enumerate()
            .filter_map(|(position, case)| {
                let failure = case.run(rule).err()?;
                Some(Mistake::new(
                    format!("tests.{position}.name"),
                    failure.to_string(),
                ))
            });
        let lacking = case::lacking(rule.cases()).map(|lack| Mistake::new("tests", lack));
        failures
            .chain(lacking)
            .map(|mistake| self.source.locate(mistake))
            .collect()
    }
}
