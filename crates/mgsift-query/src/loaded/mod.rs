//! Loads the inputs once, to ask them many things.
//!
//! The index holds no log's text. So while it is built, the logs go as compressed blocks to a
//! temporary file, from which any [`LogReader`] can have them again.

mod recorder;
mod spool;
#[cfg(test)]
mod tests;

use std::io;
use std::path::PathBuf;

use mgsift_archive::Input;
use mgsift_audit::{Collector, Entry, Interest};
use mgsift_index::{Index, Limits, Log, LogOrigin, LogReader, Needs, Options, Source};
use rayon::prelude::*;

use crate::{Audited, LogReading, Secrets};
use recorder::{Offers, Recorder, Role};
pub use spool::Reread;
use spool::{Block, Spool};

/// An index, with the files that streamed past while it was built. Threads may share it.
pub struct Loaded {
    index: Index,
    limits: Limits,
    spool: Spool,
    offers: Offers,
}

/// Which files can be read again.
#[derive(Clone, Copy)]
pub enum Kept<'a> {
    /// Those of containers and hosts, and loose ones.
    Logs,
    /// The logs that this reader wants. It is not given them yet.
    LogsFor(&'a dyn LogReader),
    /// They are read only if the needs have an [interest](Needs::audit) in them.
    AuditLogs,
    /// Logs, audit logs, and the other files that a search covers.
    Everything,
}

#[derive(Debug, thiserror::Error)]
pub enum LoadError {
    #[error(transparent)]
    Input(#[from] mgsift_index::Error),
    #[error(
        "cannot keep the logs in a temporary file in {}: {cause}; set TMPDIR to a directory with room for them, compressed",
        directory.display()
    )]
    Keeping {
        directory: PathBuf,
        cause: io::Error,
    },
    #[error("cannot read {file} back from the temporary file: {cause}")]
    Rereading { file: String, cause: io::Error },
}

impl LoadError {
    fn keeping(cause: io::Error) -> Self {
        Self::Keeping {
            directory: tempfile::env::temp_dir(),
            cause,
        }
    }
}

impl Loaded {
    /// Reads the inputs once, so a pipe will do.
    pub fn new(
        inputs: &[Input],
        needs: Needs,
        options: &Options,
        kept: Kept<'_>,
    ) -> Result<Self, LoadError> {
        let spool = Spool::new().map_err(LoadError::keeping)?;
        Self::with_spool(spool, inputs, needs, options, kept)
    }

    fn with_spool(
        spool: Spool,
        inputs: &[Input],
        needs: Needs,
        options: &Options,
        kept: Kept<'_>,
    ) -> Result<Self, LoadError> {
        let recorder = Recorder::new(kept, &spool);
        let index = mgsift_index::load_with(inputs, needs, options, &recorder)?;
        let offers = recorder.finish().map_err(LoadError::keeping)?;
        Ok(Self {
            index,
            limits: options.limits,
            spool,
            offers,
        })
    }

    pub fn index(&self) -> &Index {
        &self.index
    }

    /// For one question, since it counts the lines that are held against the limit.
    pub fn log_reading(&self, secrets: Secrets) -> LogReading {
        LogReading::new(secrets, self.limits)
    }

    /// Offers `reader` each log and other file as loading would, and reads only those that it wants.
    /// Several are read at once on rayon's threads, so a reader must not wait for a client.
    pub fn replay(&self, reader: &dyn LogReader) -> Result<(), LoadError> {
        let is_wanted = |source: &Source, role: &Role| match role {
            Role::Log(origin) => reader.wants(source, origin),
            Role::Audit | Role::Other => reader.wants_other(source),
        };
        self.reread(is_wanted, |source, role, file| match role {
            Role::Log(origin) => reader.read(source, origin, file),
            Role::Audit | Role::Other => reader.read_other(source, file),
        })
    }

    /// Reads the audit logs again with another interest. With [`Interest::Requests`], `reader` hears
    /// each request.
    pub fn replay_audit(
        &self,
        interest: Interest,
        reader: &dyn LogReader,
    ) -> Result<Audited<'_>, LoadError> {
        let collector = Collector::new(interest, self.limits.line_bytes);
        let hear = |entries: &[Entry<'_>]| reader.requests(entries);
        self.reread(
            |_, role| *role == Role::Audit,
            |source, _, file| drop(collector.read(source, file, &hear)),
        )?;
        Ok(Audited {
            index: &self.index,
            replayed: Some(collector.finish(&hear)),
        })
    }

    /// The bytes of one of the index's logs, unmasked, to read at the caller's own pace. `None` if it
    /// was not kept.
    pub fn open(&self, log: &Log) -> Option<Reread<'_>> {
        let offer = (log.source.clone(), Role::Log(log.offered_as().clone()));
        let blocks = self.offers.get(&offer)?.iter().max_by_key(|it| it.len())?;
        Some(self.spool.open(blocks))
    }

    /// What wrote each log that was offered, even an empty one.
    pub(crate) fn origins(&self) -> impl Iterator<Item = &LogOrigin> {
        self.offers.keys().filter_map(|(_, role)| match role {
            Role::Log(origin) => Some(origin),
            Role::Audit | Role::Other => None,
        })
    }

    fn reread(
        &self,
        is_wanted: impl Fn(&Source, &Role) -> bool,
        read: impl Fn(&Source, &Role, &mut Reread<'_>) + Sync,
    ) -> Result<(), LoadError> {
        let wanted = (self.offers.iter()).filter(|((source, role), _)| is_wanted(source, role));
        let files: Vec<(&(Source, Role), &Vec<Block>)> = wanted
            .flat_map(|(offer, copies)| copies.iter().map(move |blocks| (offer, blocks)))
            .collect();
        // Sizes differ by far, so each file is a task of its own.
        (files.into_par_iter().with_max_len(1)).try_for_each(|((source, role), blocks)| {
            let mut file = self.spool.open(blocks);
            read(source, role, &mut file);
            file.failure.map_or(Ok(()), |cause| {
                let file = source.path.to_string();
                Err(LoadError::Rereading { file, cause })
            })
        })
    }
}
