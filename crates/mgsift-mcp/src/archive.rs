//! The loaded inputs, and what every tool shares of them.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use mgsift_audit::{Entry, Interest};
use mgsift_diagnosis::Report;
use mgsift_document::Node;
use mgsift_engine::components::is_platform;
use mgsift_index::{Index, LogOrigin, LogReader, Needs, Object, Source, kinds};
use mgsift_query::errors::Errors;
use mgsift_query::{Audited, Kept, LoadError, Loaded, LogReading, Mask, Secrets, Supply, Veil};
use mgsift_redact::Redactor;
use mgsift_report::{Redacted, short_path};
use rayon::prelude::*;

use crate::refusal::Refusal;
use crate::{Case, tools};

pub(crate) struct Archive {
    pub(crate) case: Arc<dyn Case>,
    pub(crate) veil: Veil,
    /// The directories that wrap most files, which results name once instead of in each path.
    pub(crate) root: String,
    /// The name of the only input, which results then leave out.
    pub(crate) only_input: Option<String>,
    /// The errors of all logs, which take long to find.
    pub(crate) errors: Mutex<Option<Arc<Errors>>>,
    loaded: Loaded,
    diagnosis: OnceLock<Report>,
}

impl Archive {
    pub(crate) fn load(case: Arc<dyn Case>) -> Result<Self, Refusal> {
        let loaded = case.load(tools::needs())?;
        let index = loaded.index();
        let mut secrets = case.secrets(index);
        learn_environments(&mut secrets, index);
        let sources = || {
            let logs = index.logs().iter().map(|log| &log.source);
            index.all_objects().map(Object::source).chain(logs)
        };
        let inputs = BTreeSet::from_iter(sources().map(|source| &*source.input));
        let archive = Self {
            veil: Veil::new(secrets, case.names(Some(index))),
            root: commonest_root(sources()),
            only_input: (inputs.first().map(|it| it.to_string())).filter(|_| inputs.len() == 1),
            errors: Mutex::default(),
            diagnosis: OnceLock::new(),
            case,
            loaded,
        };
        if archive.veil.names().is_some() {
            archive.learn_names()?;
        }
        Ok(archive)
    }

    /// A name must be hidden from the first answer on, even if only a later one would reveal it.
    fn learn_names(&self) -> Result<(), LoadError> {
        let users = Users::default();
        self.loaded.replay_audit(Interest::Requests, &users)?;
        let mut users = users.0.into_inner().unwrap_or_else(PoisonError::into_inner);
        let accounts = (self.index().kinds())
            .filter(|kind| (kind.group(), kind.name()) == ("user.openshift.io", "User"));
        let accounts = accounts.flat_map(|kind| self.index().objects(kind));
        users.extend(accounts.map(|user| user.name().to_owned()));
        self.redact(self.diagnosis().clone());
        if let Some(mut names) = self.veil.names() {
            users.iter().for_each(|user| names.learn_user(user));
        }
        Ok(())
    }

    pub(crate) fn index(&self) -> &Index {
        self.loaded.index()
    }

    /// Before redaction.
    pub(crate) fn diagnosis(&self) -> &Report {
        self.diagnosis
            .get_or_init(|| self.case.diagnose(self.index()))
    }

    pub(crate) fn redact(&self, report: Report) -> Redacted {
        let masked = (self.case).redact(self.index(), report, &mut self.veil.secrets().clone());
        match self.veil.names() {
            Some(mut names) => Redacted::new(Report::clone(&masked), &mut names),
            None => masked,
        }
    }

    /// The name or the selector that the client means.
    pub(crate) fn original(&self, text: Option<&String>) -> Option<String> {
        text.map(|text| self.veil.original(text))
    }

    /// A selector that tests a masked value would confirm a guess at it, whatever is shown.
    pub(crate) fn refuse_guessing<'a>(
        &self,
        objects: &[&'a Object],
        tested: impl Fn(&'a Object) -> Vec<Node<'a>> + Sync,
    ) -> Result<(), Refusal> {
        // What one object shows in these fields is no secret in the next of its kind.
        let mut seen = BTreeSet::new();
        let values = |object| Vec::from_iter(tested(object).iter().map(|it| it.str().to_owned()));
        let mut objects = objects.to_vec();
        objects.retain(|object| seen.insert((object.kind(), values(object))));
        match (objects.par_iter()).find_first(|object| self.veil.hides(object, &tested(object))) {
            Some(object) => Err(Refusal::new(format_args!(
                "the selector tests a value that is masked in {object}; select by another"
            ))),
            None => Ok(()),
        }
    }
}

impl Supply for Archive {
    fn read(&self, _: Needs, reader: &dyn LogReader) -> Result<&Index, LoadError> {
        self.loaded.replay(reader).map(|()| self.index())
    }

    fn read_audit(
        &self,
        _: Needs,
        interest: Interest,
        reader: &dyn LogReader,
    ) -> Result<Audited<'_>, LoadError> {
        self.loaded.replay_audit(interest, reader)
    }

    fn preview(&self, _: Needs, _: Kept<'_>) -> Result<&Index, LoadError> {
        Ok(self.index())
    }

    fn log_reading(&self) -> LogReading {
        self.loaded.log_reading(Secrets::Masked)
    }

    fn mask(&self, _: &Index) -> Mask {
        self.veil.mask()
    }
}

/// What one tool masks in a user's pod, another must not show in some other log.
fn learn_environments(secrets: &mut Redactor, index: &Index) {
    for pod in (index.objects(&kinds::POD).iter()).filter(|pod| !is_platform(pod.namespace())) {
        pod.glance(|root| {
            let paths = ["spec.containers.*.env.*", "spec.initContainers.*.env.*"];
            for variable in paths.into_iter().flat_map(|path| root.all_at(path)) {
                secrets.learn_named(variable.get("name").str(), variable.get("value").str());
            }
        });
    }
}

fn commonest_root<'a>(sources: impl Iterator<Item = &'a Source>) -> String {
    let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
    for path in sources.map(|source| &*source.path) {
        *counts
            .entry(&path[..path.len() - short_path(path).len()])
            .or_default() += 1;
    }
    let commonest = counts.into_iter().max_by_key(|(_, count)| *count);
    commonest.map_or_else(String::new, |(root, _)| root.into())
}

/// The people in the audit logs.
#[derive(Default)]
struct Users(Mutex<BTreeSet<String>>);

impl LogReader for Users {
    fn wants(&self, _: &Source, _: &LogOrigin) -> bool {
        false
    }

    fn read(&self, _: &Source, _: &LogOrigin, _: &mut dyn std::io::BufRead) {}

    fn requests(&self, entries: &[Entry<'_>]) {
        let names = (entries.iter()).flat_map(|it| [it.request.user, it.request.impersonated]);
        let people = names
            .map(|it| it.text())
            .filter(|it| !it.starts_with("system:"));
        let mut users = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        users.extend(people.map(Into::into));
    }
}
