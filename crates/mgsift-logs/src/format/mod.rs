//! The parts of a log line: the collector's prefix, the program's header, and the message.
//!
//! ```text
//! 2024-10-24T14:42:19.754403091Z I1024 14:42:19.754299       1 file.go:53] text
//! prefix                         payload, starting with its header         message
//! ```

pub(crate) mod cursor;
pub(crate) mod header;
pub(crate) mod paste;
pub(crate) mod prefix;
pub(crate) mod time;
pub(crate) mod year;

use std::ops::Range;

use jiff::Timestamp;

use header::Header;
use prefix::Prefix;

/// What a line says about itself. Offsets are bytes from the start of the line.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct LineFormat {
    /// The prefix's time, else the header's. See [`LineFormat::has_year`].
    pub time: Option<Timestamp>,
    /// The host of a journal line.
    pub host: Option<Range<usize>>,
    /// The process of a journal line, without its ID.
    pub process: Option<Range<usize>>,
    pub level: Option<Level>,
    /// Where the program's own output starts, after the kubelet, CRI or journal prefix.
    pub payload: usize,
    /// Where the message starts, after the program's header too.
    pub message: usize,
}

impl LineFormat {
    /// Whether the line has a time with a year. [`crate::anchor_time`] supplies a missing one.
    pub fn has_year(&self) -> bool {
        self.time.is_some_and(year::has_year)
    }
}

/// The severity that a line gives itself. Debug and trace lines are `Info`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Level {
    Info,
    Warning,
    Error,
    Fatal,
}

/// Finds the parts of one line. A line in no known format is all message.
pub fn parse_line(line: &str) -> LineFormat {
    let prefix = Prefix::parse(line.as_bytes());
    let header = Header::parse(line.as_bytes(), prefix.end);
    let (host, process) = prefix.origin.map(|from| (from.host, from.process)).unzip();
    LineFormat {
        time: prefix.time.or(header.time),
        host,
        process,
        level: header.level,
        payload: prefix.end,
        message: header.end,
    }
}

/// The time of a line, reading its header only if the prefix has none.
pub(crate) fn own_time(line: &[u8], prefix: &Prefix) -> Option<Timestamp> {
    prefix.time.or_else(|| Header::parse(line, prefix.end).time)
}
