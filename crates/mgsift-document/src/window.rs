//! A stretch of a text that can stand in for all of it, so that the rest need not be kept.

use std::num::NonZeroU32;
use std::ops::Range;

use crate::Text;

/// The lines on each side, which evidence shows around a span.
const MARGIN_LINES: usize = 2;
/// A margin has only whole lines, since redaction may miss half a secret. So it can be empty.
const MARGIN_BYTES: usize = 16 << 10;

/// Where a range and the lines around it stand, in their text and in its file.
#[derive(Clone, Copy, Debug)]
pub struct Window {
    start: u32,
    end: u32,
    bytes_before: u32,
    first_line: NonZeroU32,
}

impl Window {
    /// `None` if decoding changed the file's bytes, since only the whole text can map them back.
    pub fn around(text: &Text, range: Range<usize>) -> Option<Window> {
        if text.is_utf16() || text.first_invalid().is_some() {
            return None;
        }
        let bytes = text.as_str().as_bytes();
        let earliest = range.start.saturating_sub(MARGIN_BYTES);
        let start = memchr::memrchr_iter(b'\n', bytes.get(earliest..range.start)?)
            .map(|at| earliest + at + 1)
            .chain((earliest == 0).then_some(0))
            .take(MARGIN_LINES + 1)
            .last()
            .unwrap_or(range.start);
        let latest = bytes.len().min(range.end + MARGIN_BYTES);
        let end = memchr::memchr_iter(b'\n', bytes.get(range.end..latest)?)
            .map(|at| range.end + at + 1)
            .chain((latest == bytes.len()).then_some(latest))
            .take(MARGIN_LINES + 1)
            .last()
            .unwrap_or(range.end);
        Some(Window {
            start: start.try_into().ok()?,
            end: end.try_into().ok()?,
            bytes_before: text.file_offset(start).try_into().ok()?,
            first_line: NonZeroU32::new(text.line(start).try_into().ok()?)?,
        })
    }

    /// Its positions in the whole text.
    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    /// Turns positions in the whole text into positions in the window.
    pub fn inward(self, range: Range<usize>) -> Range<usize> {
        range.start - self.start as usize..range.end - self.start as usize
    }

    /// The offset in the file of a position in the window.
    pub fn file_offset(self, position: usize) -> u64 {
        u64::from(self.bytes_before) + position as u64
    }

    /// The window as a text, given what the whole text holds in [`Self::range`].
    pub fn text(self, content: String) -> Text {
        Text::after(
            self.bytes_before as usize,
            u64::from(self.first_line.get()) - 1,
            content,
        )
    }
}
