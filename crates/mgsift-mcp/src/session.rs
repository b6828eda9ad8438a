//! Loads the inputs in the background, and answers each call once they are there.

use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::time::Duration;

use mgsift_query::Veil;
use mgsift_redact::Redactor;
use serde_json::{Map, Value};

use crate::Case;
use crate::archive::Archive;
use crate::page::{self, Paging};
use crate::refusal::Refusal;
use crate::tools::Listed;

/// Clients commonly give up on a call after a minute.
const LONGEST_WAIT: Duration = Duration::from_secs(45);
/// As JSON. No question needs more, and messages quote them.
const ARGUMENT_BYTES: usize = 4096;

pub(crate) struct Session {
    case: Arc<dyn Case>,
    /// `None` while the inputs load. The error is fit to show.
    archive: Mutex<Option<Result<Arc<Archive>, String>>>,
    loaded: Condvar,
}

impl Session {
    pub(crate) fn start(case: Arc<dyn Case>) -> io::Result<Arc<Self>> {
        let session = Arc::new(Self {
            case,
            archive: Mutex::default(),
            loaded: Condvar::new(),
        });
        let shared = Arc::clone(&session);
        std::thread::Builder::new().spawn(move || shared.load())?;
        Ok(session)
    }

    fn load(&self) {
        let load = AssertUnwindSafe(|| Archive::load(Arc::clone(&self.case)));
        let crashed = |_| Err(Refusal::new("internal error while reading the input"));
        let archive = (catch_unwind(load).unwrap_or_else(crashed).map(Arc::new))
            .map_err(|it| Veil::new(Redactor::default(), self.case.names(None)).message(&it.0));
        *self.archive.lock().unwrap_or_else(PoisonError::into_inner) = Some(archive);
        self.loaded.notify_all();
    }

    /// Why the inputs were refused, if they were.
    pub(crate) fn failure(&self) -> Option<String> {
        let archive = self.archive.lock().unwrap_or_else(PoisonError::into_inner);
        archive.clone()?.err()
    }

    /// The reply or the error, fit to show.
    pub(crate) fn call(
        &self,
        tool: &Listed,
        arguments: Map<String, Value>,
    ) -> Result<Value, String> {
        let archive = self.archive()?;
        let reply = answer(&archive, tool, arguments);
        let reply = reply.map_err(|refusal| page::error(&archive.veil, &refusal));
        if let Some(names) = archive.veil.names() {
            self.case.save_pseudonyms(&names);
        }
        reply
    }

    fn archive(&self) -> Result<Arc<Archive>, String> {
        let archive = self.archive.lock().unwrap_or_else(PoisonError::into_inner);
        let waited = (self.loaded).wait_timeout_while(archive, LONGEST_WAIT, |it| it.is_none());
        match &*waited.unwrap_or_else(PoisonError::into_inner).0 {
            Some(Ok(archive)) => Ok(Arc::clone(archive)),
            Some(Err(reason)) => Err(format!("No tool can answer: {reason}")),
            None => Err(format!(
                "The input is still loading, with {} MB read so far. Call again.",
                self.case.bytes_read() / 1_000_000
            )),
        }
    }
}

fn answer(
    archive: &Archive,
    tool: &Listed,
    mut arguments: Map<String, Value>,
) -> Result<Value, Refusal> {
    if page::size(&arguments) > ARGUMENT_BYTES {
        return Err(Refusal::new(format_args!(
            "the arguments are longer than {ARGUMENT_BYTES} bytes"
        )));
    }
    // Some clients fill in every argument.
    arguments.retain(|_, value| !value.is_null() && value != "");
    let paging = Paging::take(tool, &mut arguments)?;
    let answer = (tool.answer)(arguments, archive, paging.window())?;
    page::reply(archive, tool, answer, &paging)
}
