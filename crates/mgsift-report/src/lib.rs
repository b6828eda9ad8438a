//! Renders a redacted report, for a terminal, a program, a bug tracker or a browser.
//!
//! Every string in a report may come from the archive, so each format escapes all of them.

mod html;
pub mod json;
mod junit;
mod options;
mod printable;
mod redaction;
pub mod sweep;
mod table;
mod text;
mod ticket;
mod view;

use std::io;

pub use options::{Colour, Detail, Format, Options};
pub use printable::printable;
pub use redaction::{Redacted, unredacted};
pub use table::aligned;
pub use text::{Length, sheet, traces};
pub use view::columns::clip_middle;
pub use view::short_path;

/// Writes `report` to `out`. A write error is returned as it is, so a closed pipe keeps its kind.
pub fn render(
    report: &Redacted,
    format: Format,
    options: &Options,
    out: &mut dyn io::Write,
) -> io::Result<()> {
    let rendered = match format {
        Format::Text => text::render(report, options),
        Format::Json => json::render(report)?,
        Format::Markdown => ticket::render(report, options.detail, &ticket::Markdown),
        Format::Jira => ticket::render(report, options.detail, &ticket::Jira),
        Format::Junit => junit::render(report, options.fail_on)?,
        Format::Html => html::render(report)?,
    };
    out.write_all(rendered.as_bytes())?;
    out.flush()
}
