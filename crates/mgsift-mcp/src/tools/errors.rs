//! The templates of `mgsift errors`.

use std::sync::{Arc, PoisonError};

use mgsift_query::errors;
use schemars::JsonSchema;
use serde::Deserialize;

use super::Tool;
use crate::archive::Archive;
use crate::page::{Answer, First, Window};
use crate::refusal::Refusal;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Errors {
    /// Only this namespace's container logs.
    namespace: Option<String>,
}

impl Tool for Errors {
    const NAME: &str = "errors";
    const TITLE: &str = "Group the errors in the logs";
    const DESCRIPTION: &str = "What are the logs complaining about? Groups the error lines of all logs into \
        templates, each with a count, its first and last time, who logs it and an example. Those that are \
        `lasting` up to the collection come first. Use it when `diagnose` names no cause. Healthy clusters \
        log many errors too, so one that has `ended` seldom matters.";
    const USUAL_ITEMS: Option<usize> = Some(10);

    type Data = errors::Errors;

    fn answer(self, archive: &Archive, window: Window) -> Result<Answer, Refusal> {
        let namespace = archive.original(self.namespace.as_ref());
        let found = match &namespace {
            Some(namespace) => Arc::new(errors::errors(archive, Some(namespace))?),
            None => match &mut *archive
                .errors
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
            {
                Some(known) => Arc::clone(known),
                none => Arc::clone(none.insert(Arc::new(errors::errors(archive, None)?))),
            },
        };
        let answer = Answer::new(&*found)?.paged("templates", window, First::Start);
        Ok(answer.noting(found.why_none(namespace.as_deref())))
    }
}
