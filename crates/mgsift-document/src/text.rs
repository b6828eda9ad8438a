//! A file's content as UTF-8, and the way back to its original bytes.

use std::fmt;
use std::ops::Range;
use std::sync::OnceLock;

use mgsift_encoding::Encoding;

use crate::Source;

/// Lines and offsets are counted ahead once for each block of this many bytes.
const BLOCK: usize = 4096;

/// A file's content as UTF-8, without its byte-order mark, or one [window](crate::Window) of it. A
/// *position* is a byte index into the text, whereas lines and offsets are always those of the file.
pub struct Text {
    content: String,
    encoding: Encoding,
    source: Option<Source>,
    /// How much of the file precedes the content.
    bytes_before: usize,
    lines_before: u64,
    file_length: usize,
    first_invalid: Option<usize>,
    lines_before_block: OnceLock<Vec<u64>>,
    offsets_of_blocks: OnceLock<Vec<u64>>,
}

impl Text {
    /// Decodes UTF-8, or UTF-16 after its mark. Each invalid byte or unit becomes one `?`.
    pub fn decode(mut bytes: Vec<u8>) -> Text {
        let file_length = bytes.len();
        let (encoding, mark_length) = Encoding::of(&bytes);
        bytes.drain(..mark_length);
        // Valid UTF-8 is kept in place, since a file of objects can be large.
        let (content, first_invalid) = match String::from_utf8(bytes) {
            Ok(content) if encoding.is_utf8() => (content, None),
            Ok(content) => encoding.decode(content.as_bytes()),
            Err(invalid) => encoding.decode(invalid.as_bytes()),
        };
        Text {
            content,
            encoding,
            source: None,
            bytes_before: mark_length,
            lines_before: 0,
            file_length,
            first_invalid,
            lines_before_block: OnceLock::new(),
            offsets_of_blocks: OnceLock::new(),
        }
    }

    /// A stretch of a file that is UTF-8.
    pub(crate) fn after(bytes_before: usize, lines_before: u64, content: String) -> Text {
        Text {
            file_length: bytes_before + content.len(),
            content,
            bytes_before,
            lines_before,
            ..Text::decode(Vec::new())
        }
    }

    /// Records which file this is, so that its nodes can be cited.
    pub fn of(mut self, source: &Source) -> Text {
        self.source = Some(source.clone());
        self
    }

    /// `None` for a text that is in no file.
    pub fn source(&self) -> Option<&Source> {
        self.source.as_ref()
    }

    pub fn as_str(&self) -> &str {
        &self.content
    }

    /// The offset of `position` in the bytes that were decoded.
    pub fn file_offset(&self, position: usize) -> u64 {
        let offset = if self.encoding.is_utf8() {
            position.min(self.content.len()) as u64
        } else {
            self.count_before(position, &self.offsets_of_blocks, |text| {
                self.encoding.width(text)
            })
        };
        (self.bytes_before as u64 + offset).min(self.file_length as u64)
    }

    /// The line of `position`, from 1.
    pub fn line(&self, position: usize) -> u64 {
        1 + self.lines_before
            + self.count_before(position, &self.lines_before_block, count_newlines)
    }

    /// The position of the first `?` that stands for an invalid byte.
    pub fn first_invalid(&self) -> Option<usize> {
        self.first_invalid
    }

    /// Whether the file was UTF-16, so that its bytes differ from those of [`Text::as_str`].
    pub fn is_utf16(&self) -> bool {
        !self.encoding.is_utf8()
    }

    fn count_before(
        &self,
        position: usize,
        totals: &OnceLock<Vec<u64>>,
        count: impl Fn(&[u8]) -> u64,
    ) -> u64 {
        let bytes = self.content.as_bytes();
        let position = position.min(bytes.len());
        if position < BLOCK {
            return count(&bytes[..position]);
        }
        let totals = totals.get_or_init(|| {
            let running = bytes.chunks(BLOCK).scan(0, |total, block| {
                *total += count(block);
                Some(*total)
            });
            std::iter::once(0).chain(running).collect()
        });
        totals[position / BLOCK] + count(&bytes[position - position % BLOCK..position])
    }
}

impl fmt::Debug for Text {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            file_length,
            encoding,
            ..
        } = self;
        write!(formatter, "Text({file_length} bytes of {encoding:?})")
    }
}

fn count_newlines(bytes: &[u8]) -> u64 {
    memchr::memchr_iter(b'\n', bytes).count() as u64
}

/// The start of the line that holds `position`.
pub(crate) fn line_start(source: &str, position: usize) -> usize {
    memchr::memrchr2(b'\n', b'\r', &source.as_bytes()[..position]).map_or(0, |found| found + 1)
}

/// The start of the line after the one that holds `position`, or the end of `source`.
pub(crate) fn next_line(source: &str, position: usize) -> usize {
    memchr::memchr(b'\n', &source.as_bytes()[position..])
        .map_or(source.len(), |found| position + found + 1)
}

/// The first line of `range` that has text, without the blanks around it.
pub(crate) fn first_line(source: &str, range: Range<usize>) -> Range<usize> {
    let rest = source.get(range.clone()).unwrap_or("").trim_ascii_start();
    let start = range.end - rest.len();
    start..start + rest.lines().next().unwrap_or("").trim_ascii_end().len()
}

/// The number of spaces that `bytes` starts with.
#[inline]
pub(crate) fn count_spaces(bytes: &[u8]) -> usize {
    let mut count = 0;
    while let Some(word) = bytes[count..].first_chunk() {
        let others = u64::from_le_bytes(*word) ^ u64::from_le_bytes([b' '; 8]);
        if others != 0 {
            return count + others.trailing_zeros() as usize / 8;
        }
        count += 8;
    }
    count
        + bytes[count..]
            .iter()
            .take_while(|&&byte| byte == b' ')
            .count()
}
