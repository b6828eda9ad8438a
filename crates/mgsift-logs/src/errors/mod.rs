//! What a log says about why its program fails, whatever the wording.
//!
//! `statement` finds a line's level and message in any format, and `wording` tells how much a
//! message says. `entry` groups each line with those that continue it, such as its stack trace.
//! From the entries, `crash` picks the error that ended the log and `lasting` those that recur.

mod crash;
mod entry;
mod fields;
mod lasting;
mod statement;
pub(crate) mod trace;
mod wording;

pub use crash::ErrorBlock;
pub use entry::{Headline, omission};
pub use lasting::LastingError;

use crate::format::Level;
use statement::Statement;

/// How grave a line is, if it reports an error. Many programs log errors at a lower level, which
/// is then the answer, or at none, which counts as a warning.
pub fn error_level(line: &str) -> Option<Level> {
    let payload = statement::payload(line);
    // Indented lines continue a stack trace or a dump.
    let is_indented = payload.starts_with("  ") || payload.starts_with('\t');
    let statement = Statement::parse(payload.trim());
    (statement.error_level()).filter(|_| !is_indented || statement.is_stamped)
}
