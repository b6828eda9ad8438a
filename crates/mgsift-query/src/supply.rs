//! Where a look-up gets its index and its logs.

use mgsift_audit::{Audit, Interest};
use mgsift_index::{Index, LogReader, Needs};

use crate::{Kept, LoadError, LogReading, Mask};

/// The inputs, to a look-up that reads logs. A command asks one thing, so it reads them as it is
/// told to here. A server has [`Loaded`](crate::Loaded) them with all needs, and replays.
pub trait Supply {
    /// Hands `reader` the files that it wants.
    fn read(&self, needs: Needs, reader: &dyn LogReader) -> Result<&Index, LoadError>;

    /// Reads the audit logs with this interest, and hands `reader` the requests if it is in those.
    fn read_audit(
        &self,
        needs: Needs,
        interest: Interest,
        reader: &dyn LogReader,
    ) -> Result<Audited<'_>, LoadError>;

    /// The index ahead of the files, for a look-up that must see it to know what it wants of them.
    /// `kept` covers all that it may read next, with the same needs.
    fn preview(&self, needs: Needs, kept: Kept<'_>) -> Result<&Index, LoadError>;

    fn log_reading(&self) -> LogReading;

    fn mask(&self, index: &Index) -> Mask;
}

/// An index, and what its audit logs gave.
pub struct Audited<'a> {
    pub index: &'a Index,
    /// `None` if the index was loaded with the interest that was asked for.
    pub replayed: Option<Audit>,
}

impl Audited<'_> {
    pub fn audit(&self) -> &Audit {
        self.replayed.as_ref().unwrap_or(self.index.audit())
    }
}
