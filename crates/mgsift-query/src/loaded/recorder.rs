//! Notes each file that the index offers while it is built, and spools those that are to be kept.

use std::collections::BTreeMap;
use std::io::{self, BufRead, Read};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use mgsift_index::{LogOrigin, LogReader, Source};

use super::Kept;
use super::spool::{BLOCK_BYTES, Block, Spool};
use crate::grep::files::{is_searchable, is_text};

/// As what a file was offered.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Role {
    Log(LogOrigin),
    Audit,
    Other,
}

/// Each offer has no copy if the file was empty or not kept, and several if an archive repeats a path.
pub(super) type Offers = BTreeMap<(Source, Role), Vec<Vec<Block>>>;

pub(super) struct Recorder<'a> {
    kept: Kept<'a>,
    spool: &'a Spool,
    offers: Mutex<Offers>,
    failure: OnceLock<io::Error>,
}

impl<'a> Recorder<'a> {
    pub(super) fn new(kept: Kept<'a>, spool: &'a Spool) -> Self {
        Self {
            kept,
            spool,
            offers: Mutex::default(),
            failure: OnceLock::new(),
        }
    }

    pub(super) fn finish(self) -> io::Result<Offers> {
        let offers = std::mem::take(&mut *self.offers());
        self.failure.into_inner().map_or(Ok(offers), Err)
    }

    /// Whether there is still room to keep it.
    fn note(&self, source: &Source, role: Role) -> bool {
        self.offers().entry((source.clone(), role)).or_default();
        self.failure.get().is_none()
    }

    fn store(&self, source: &Source, role: Role, file: &mut dyn BufRead) {
        match self.spool.store(file) {
            Ok(blocks) => (self.offers().entry((source.clone(), role)).or_default()).push(blocks),
            Err(error) => drop(self.failure.set(error)),
        }
    }

    fn offers(&self) -> MutexGuard<'_, Offers> {
        self.offers.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl LogReader for Recorder<'_> {
    fn wants(&self, source: &Source, origin: &LogOrigin) -> bool {
        self.note(source, Role::Log(origin.clone()))
            && match self.kept {
                Kept::Logs | Kept::Everything => true,
                Kept::LogsFor(reader) => reader.wants(source, origin),
                Kept::AuditLogs => false,
            }
    }

    fn read(&self, source: &Source, origin: &LogOrigin, log: &mut dyn BufRead) {
        self.store(source, Role::Log(origin.clone()), log);
    }

    fn wants_other(&self, source: &Source) -> bool {
        // A file that may hold bare secrets is never shown, so it is not written anywhere either.
        matches!(self.kept, Kept::Everything)
            && self.note(source, Role::Other)
            && is_searchable(&source.path)
    }

    fn read_other(&self, source: &Source, file: &mut dyn BufRead) {
        // The start of a database or an image is enough to show that it is no text.
        let most = match file.fill_buf().is_ok_and(is_text) {
            true => u64::MAX,
            false => BLOCK_BYTES as u64,
        };
        self.store(source, Role::Other, &mut Read::take(file, most));
    }

    fn wants_audit_log(&self, source: &Source) -> bool {
        matches!(self.kept, Kept::AuditLogs | Kept::Everything) && self.note(source, Role::Audit)
    }

    fn read_audit_log(&self, source: &Source, log: &mut dyn BufRead) {
        self.store(source, Role::Audit, log);
    }
}
