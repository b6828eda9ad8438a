//! The inputs of a command, which asks them one thing and so seldom needs a temporary file.

use std::cell::OnceCell;

use mgsift_audit::Interest;
use mgsift_index::{Index, LogReader, Needs};
use mgsift_query::{Audited, Kept, LoadError, Loaded, LogReading, Mask, Supply};

use super::lookup::{Lookup, report_damage};

pub(super) struct OneQuestion<'a> {
    lookup: &'a Lookup,
    /// What the command needs beside its look-up.
    needs: Needs,
    previewed: OnceCell<&'static Loaded>,
    streamed: OnceCell<&'static Index>,
}

impl<'a> OneQuestion<'a> {
    pub(super) fn new(lookup: &'a Lookup) -> Self {
        Self::needing(lookup, Needs::default())
    }

    pub(super) fn needing(lookup: &'a Lookup, needs: Needs) -> Self {
        Self {
            lookup,
            needs,
            previewed: OnceCell::new(),
            streamed: OnceCell::new(),
        }
    }

    /// Warns of lost data, if anything has been read.
    pub(super) fn report_damage(&self) {
        let previewed = self.previewed.get().map(|loaded| loaded.index());
        (previewed.or(self.streamed.get().copied()).into_iter()).for_each(report_damage);
    }

    fn stream(&self, needs: Needs, reader: &dyn LogReader) -> Result<&'static Index, LoadError> {
        let needs = needs.and(self.needs.clone());
        Ok(until_exit(self.lookup.stream(needs, reader)?))
    }
}

impl Supply for OneQuestion<'_> {
    fn read(&self, needs: Needs, reader: &dyn LogReader) -> Result<&Index, LoadError> {
        if let Some(loaded) = self.previewed.get() {
            return loaded.replay(reader).map(|()| loaded.index());
        }
        let index = self.stream(needs, reader)?;
        self.streamed.get_or_init(|| index);
        Ok(index)
    }

    fn read_audit(
        &self,
        needs: Needs,
        interest: Interest,
        reader: &dyn LogReader,
    ) -> Result<Audited<'_>, LoadError> {
        match self.previewed.get() {
            Some(loaded) => loaded.replay_audit(interest, reader),
            None => Ok(Audited {
                index: self.read(needs.audit(interest), reader)?,
                replayed: None,
            }),
        }
    }

    fn preview(&self, needs: Needs, kept: Kept<'_>) -> Result<&Index, LoadError> {
        let all = needs.clone().and(self.needs.clone());
        match self.lookup.keep(all, kept) {
            Ok(loaded) => Ok(self.previewed.get_or_init(|| until_exit(loaded)).index()),
            // Reading twice is slower, but takes no room.
            Err(LoadError::Keeping { .. }) if self.lookup.can_reread() => self.stream(needs, &()),
            Err(error) => Err(error),
        }
    }

    fn log_reading(&self) -> LogReading {
        self.lookup.log_reading()
    }

    fn mask(&self, index: &Index) -> Mask {
        self.lookup.mask(index)
    }
}

/// The process is about to end, and freeing a large index piece by piece takes a while.
fn until_exit<T>(value: T) -> &'static T {
    Box::leak(Box::new(value))
}
