//! Log line formats, and one streaming pass for all patterns.
//!
//! [`scan`] reads a log once and returns a small, capped summary: a [`Tally`] for each
//! [`Pattern`] and captured subject, the log's time range, and its [`Ending`], which tells on
//! request with what error the log ends and which errors last. [`read_lines`] streams every line
//! instead, [`parse_line`] explains one, and [`error_level`] tells whether it is an error.
//!
//! Results depend only on the bytes read, never on how the reader divides them. This crate knows
//! nothing of rules or archives.

mod ending;
mod errors;
mod filter;
mod format;
mod histogram;
mod line;
mod pattern;
mod read;
mod scan;
pub mod template;
mod times;

pub use ending::Ending;
pub use errors::{ErrorBlock, Headline, LastingError, error_level, omission};
pub use format::time::{parse_duration, parse_time};
pub use format::year::{anchor_time, has_year, without_year};
pub use format::{Level, LineFormat, parse_line};
pub use histogram::Histogram;
pub use line::Line;
pub use mgsift_compressed::Density;
pub use pattern::{Match, Outline, Pattern, PatternError, PatternSet};
pub use read::{DEFAULT_LINE_BYTES, Form, ReadSummary, looks_like_log, read_lines};
pub use scan::{Hit, Scan, ScanOptions, Strategy, Tally, scan};
pub use times::{Burst, Times};
