//! Streams the lines of a log, whatever its encoding, line endings and line lengths.

pub(crate) mod blocks;
pub(crate) mod fold;
pub(crate) mod record;

use std::io::BufRead;
use std::ops::ControlFlow;

use memchr::memchr_iter;
pub(crate) use mgsift_encoding as encoding;

use crate::format::parse_line;
use crate::line::Line;
use record::{Clock, Place};

/// The default limit on the length of a line. Real logs have lines of 2 MB.
pub const DEFAULT_LINE_BYTES: usize = 16 << 20;

/// How a file's lines relate to its records.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Form {
    /// As collected: each line is a record.
    #[default]
    Log,
    /// A lone file, or text from a bug report. A line may be indented or quoted with `>`, and each
    /// log header inside it, after a space or a `\n` escape, starts a record. A scan also
    /// matches a message that is folded over several lines as one.
    Paste,
}

/// How [`read_lines`] went.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ReadSummary {
    pub lines: u64,
    /// Lines whose end was lost to the limit.
    pub overlong_lines: u64,
    /// What ended the reading early.
    pub read_error: Option<String>,
}

/// Passes each record to `visit`, whole up to `line_bytes`, until `visit` breaks.
///
/// Times without a year are left so: see [`crate::anchor_time`].
pub fn read_lines(
    reader: &mut dyn BufRead,
    line_bytes: usize,
    form: Form,
    mut visit: impl FnMut(&Line) -> ControlFlow<()>,
) -> ReadSummary {
    let mut summary = ReadSummary::default();
    let mut clock = Clock::default();
    let mut line = Line::default();
    let mut scratch = String::new();
    let result = blocks::for_each_block(reader, line_bytes, &mut |block| {
        summary.overlong_lines += u64::from(block.cut);
        let (mut from, mut start) = (0, block.start);
        for end in memchr_iter(b'\n', block.bytes) {
            summary.lines += 1;
            let place = Place {
                number: summary.lines,
                start,
                encoding: block.encoding,
            };
            let bytes = record::without_returns(&block.bytes[from..end]);
            for mut record in record::records(encoding::as_text(bytes, &mut scratch), place, form) {
                record.time = clock.time(record.time, place.number);
                line.fill(&record, 0..record.text.len());
                visit(&line)?;
            }
            start += block.encoding.width(&block.bytes[from..=end]);
            from = end + 1;
        }
        ControlFlow::Continue(())
    });
    summary.read_error = result.err().map(|error| error.to_string());
    summary
}

/// Whether a file that starts with `head` is a log: its first line has a time, or a third of its
/// first lines have a time or a level. A few kilobytes are enough.
pub fn looks_like_log(mut head: &[u8]) -> bool {
    const SAMPLE_LINES: usize = 60;
    let (mut lines, mut formatted, mut opens_with_time) = (0, 0, false);
    read_lines(&mut head, DEFAULT_LINE_BYTES, Form::Log, |line| {
        let is_journal_marker = line.text.starts_with("-- ");
        // Indented lines do not count, since YAML quotes logs that way.
        if !line.text.trim().is_empty() && !is_journal_marker {
            let format = parse_line(&line.text);
            opens_with_time |= lines == 0 && format.time.is_some();
            lines += 1;
            formatted += usize::from(format.time.is_some() || format.level.is_some());
        }
        if lines < SAMPLE_LINES {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        }
    });
    opens_with_time || (formatted > 1 && formatted * 3 >= lines)
}
