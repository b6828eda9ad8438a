//! Lets the engine run a user's analyzer.

use std::collections::BTreeMap;
use std::sync::Arc;

use mgsift_engine::{self as engine, Area, Kind, Needs, Role, Unchecked, Watch};
use mgsift_index::Scope;
use mgsift_logs::Pattern;

use super::{Analyzer, Cluster, Description, Fault};
use crate::{Error, ErrorKind};

pub(crate) struct Adapter {
    analyzer: Arc<dyn Analyzer>,
    description: Description,
    /// Both are keyed by the words that declared them.
    pub(super) kinds: BTreeMap<String, Kind>,
    pub(super) watches: BTreeMap<String, Watch>,
}

impl Adapter {
    pub(crate) fn new(analyzer: Arc<dyn Analyzer>) -> Result<Self, Error> {
        let description = analyzer.describe();
        let id = &description.id;
        let invalid = |why: String| {
            Error::new(
                ErrorKind::Checks,
                format_args!("the analyzer {id} is invalid: {why}"),
            )
        };
        let is_word = |word: &str| {
            !word.is_empty()
                && word
                    .bytes()
                    .all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9'))
        };
        if !id.split('-').all(is_word) {
            return Err(invalid(
                "an ID is lower-case words and digits joined by hyphens".into(),
            ));
        }
        let mut kinds = BTreeMap::new();
        for name in &description.kinds {
            let kind = Kind::parse(name).ok_or_else(|| {
                invalid(format!(
                    "{name} is not a well-known kind; write it as Kind.group"
                ))
            })?;
            kinds.insert(name.clone(), kind);
        }
        let mut watches = BTreeMap::new();
        for regex in &description.patterns {
            let pattern = Pattern::new(regex)
                .map_err(|error| invalid(format!("in the pattern {regex}: {error}")))?;
            watches.insert(
                regex.clone(),
                Watch {
                    pattern,
                    scope: Scope::default(),
                },
            );
        }
        Ok(Self {
            analyzer,
            description,
            kinds,
            watches,
        })
    }
}

impl engine::Analyzer for Adapter {
    fn describe(&self) -> engine::Description<'_> {
        let description = &self.description;
        engine::Description {
            id: &description.id,
            title: &description.title,
            area: Area::OTHER,
            severity: description.severity.internal(),
            role: Role::Cause,
            layer: None,
            component: description.component.as_deref(),
            explanation: &description.title,
            remedy: &description.remedy,
            risk: description.risk.internal(),
            references: Vec::new(),
        }
    }

    fn needs(&self) -> Needs {
        let kinds = Needs::default().kinds(self.kinds.values());
        self.watches.values().fold(kinds, Needs::watch)
    }

    fn analyze(&self, cluster: &engine::Cluster<'_>) -> engine::Verdict {
        self.kinds
            .values()
            .try_for_each(|kind| cluster.require(kind))?;
        self.watches
            .values()
            .try_for_each(|watch| cluster.require_watched(watch))?;
        match self.analyzer.analyze(&Cluster::new(cluster, self)) {
            Ok(faults) => Ok(faults.into_iter().filter_map(Fault::into_draft).collect()),
            Err(error) => Err(Unchecked::Failed {
                reason: error.to_string(),
                found: Vec::new(),
            }),
        }
    }
}
