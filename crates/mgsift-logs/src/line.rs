//! A line that was kept, and the way back to its bytes in the file.

use std::ops::Range;
use std::sync::Arc;

use jiff::Timestamp;
use memchr::{memchr, memchr_iter, memrchr};

use crate::format::prefix::Prefix;
use crate::format::{Level, LineFormat, parse_line};
use crate::read::encoding::Encoding;
use crate::read::fold::Folds;
use crate::read::record::Record;

/// A scan keeps at most this much of a line.
pub(crate) const KEPT_BYTES: usize = 16 << 10;
/// What it keeps of a longer line on each side of a match.
const CONTEXT_BYTES: usize = 1 << 10;

/// A line of a log, or one record of a pasted line.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Line {
    /// The physical line, counted from 1.
    pub number: u64,
    /// Its own time, else that of the nearest stamped line shortly before it.
    pub time: Option<Timestamp>,
    /// The text without its line ending, and with `?` for each invalid byte.
    ///
    /// Of a line over 16 KiB, a scan keeps a window around the match, or in the tail its start.
    /// If a match runs across CRI's partial lines, this holds them as the file does.
    /// A pasted message that was folded is on one line here: see [`Line::as_written`].
    pub text: String,
    start: u64,
    encoding: Encoding,
    /// Set for a window that has lost the start of its line.
    lost_header: Option<Box<LineFormat>>,
    folds: Option<Arc<Folds>>,
}

impl Line {
    /// The offsets in the original file of a range of [`Line::text`].
    pub fn file_range(&self, range: Range<usize>) -> Range<u64> {
        let (written, range) = self.as_written(range);
        let bytes = written.as_bytes();
        let offset = |at: usize| self.start + self.encoding.width(&bytes[..at.min(bytes.len())]);
        offset(range.start)..offset(range.end)
    }

    /// The text as the file has it, with any folds, and where a range of [`Line::text`] is in that.
    pub fn as_written(&self, range: Range<usize>) -> (&str, Range<usize>) {
        match &self.folds {
            Some(folds) => (&folds.written, folds.written_range(range)),
            None => (&self.text, range),
        }
    }

    /// The text after the kubelet, CRI or journal prefix.
    pub fn payload(&self) -> Range<usize> {
        self.format().payload..self.text.len()
    }

    /// The text after the header of klog or another logging library too.
    pub fn message(&self) -> Range<usize> {
        self.format().message..self.text.len()
    }

    pub fn level(&self) -> Option<Level> {
        self.format().level
    }

    /// The host of a journal line, unless the text is a window without it.
    pub fn host(&self) -> Option<&str> {
        self.text.get(self.format().host?)
    }

    pub(crate) fn shift(&mut self, bytes: u64, lines: u64) {
        self.start += bytes;
        self.number += lines;
    }

    fn format(&self) -> LineFormat {
        (self.lost_header.as_deref().cloned()).unwrap_or_else(|| parse_line(&self.text))
    }

    /// Becomes a window of `record`, reusing the buffer.
    pub(crate) fn fill(&mut self, record: &Record<'_>, window: Range<usize>) {
        let before = &record.text.as_bytes()[..window.start];
        self.number = record.place.number;
        self.time = record.time;
        self.encoding = record.place.encoding;
        self.start = record.place.start + self.encoding.width(before);
        self.lost_header = None;
        self.folds.clone_from(&record.folds);
        if window.start > 0 {
            self.number += memchr_iter(b'\n', before).count() as u64;
            let format = parse_line(record.text);
            let inside = |offset: usize| offset.clamp(window.start, window.end) - window.start;
            self.lost_header = Some(Box::new(LineFormat {
                level: format.level,
                payload: inside(format.payload),
                message: inside(format.message),
                ..LineFormat::default()
            }));
        }
        self.text.clear();
        self.text.push_str(&record.text[window]);
    }
}

/// The part of `record` to keep for the tail.
pub(crate) fn opening(record: &Record<'_>) -> Range<usize> {
    0..record.text.floor_char_boundary(KEPT_BYTES)
}

/// The part of `record` to keep for a match at `focus`.
pub(crate) fn window(record: &Record<'_>, focus: &Range<usize>) -> Range<usize> {
    let text = record.text;
    let mut window = 0..text.len();
    if record.prefix.is_cri() {
        // Of joined partial lines, keep those that the match touches.
        let bytes = text.as_bytes();
        if let Some(seam) = memrchr(b'\n', &bytes[..focus.start]) {
            window.start = focus
                .start
                .min(seam + 1 + Prefix::parse(&bytes[seam + 1..]).end);
        }
        window.end = memchr(b'\n', &bytes[focus.end..]).map_or(text.len(), |seam| focus.end + seam);
    }
    if window.len() > KEPT_BYTES {
        let start = window.start.max(focus.start.saturating_sub(CONTEXT_BYTES));
        let end = window
            .end
            .min(focus.end + CONTEXT_BYTES)
            .min(start + KEPT_BYTES);
        window = text.ceil_char_boundary(start)..text.floor_char_boundary(end);
    }
    window
}
