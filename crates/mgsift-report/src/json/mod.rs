//! The JSON report, version 1.
//!
//! These types are the format, and their comments are its published schema. Fields may be added,
//! always with a default, and none is ever changed or removed. Reading ignores unknown fields.

mod changes;
mod convert;
mod overview;
mod traces;
mod types;

use std::io;

pub use changes::{AuditedPeriod, Change, Trigger};
pub use overview::{Overview, Share};
pub use traces::traces;
pub use types::*;

use crate::Redacted;
use crate::printable::is_unprintable;

pub const SCHEMA_VERSION: u32 = 1;

/// The JSON Schema of a [`Report`].
pub fn schema() -> serde_json::Value {
    schemars::schema_for!(Report).to_value()
}

impl From<&Redacted> for Report {
    fn from(report: &Redacted) -> Self {
        convert::report(report)
    }
}

pub(crate) fn render(report: &Redacted) -> io::Result<String> {
    Ok(terminal_safe(&serde_json::to_string_pretty(
        &Report::from(report),
    )?))
}

/// Escapes the C1 controls and bidirectional overrides that JSON allows bare, and ends the line.
pub fn terminal_safe(json: &str) -> String {
    let mut escaped = String::with_capacity(json.len() + 1);
    for character in json.chars() {
        if character != '\n' && is_unprintable(character) {
            for unit in character.encode_utf16(&mut [0; 2]) {
                escaped.push_str(&format!("\\u{unit:04x}"));
            }
        } else {
            escaped.push(character);
        }
    }
    escaped.push('\n');
    escaped
}
