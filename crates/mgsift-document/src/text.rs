//! A file's content as UTF-8, and the way back to its original bytes.

use std::fmt;
use std::ops::Range;
use std::sync::OnceLock;

use crate::Source;

/// Lines and UTF-16 units are counted ahead once for each block of this many bytes.
const BLOCK: usize = 4096;
const UTF8_MARK: &[u8] = b"\xEF\xBB\xBF";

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
    units_before_block: OnceLock<Vec<u64>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Encoding {
    Utf8,
    Utf16Little,
    Utf16Big,
}

impl Text {
    /// Decodes UTF-8, in place, or UTF-16. Each invalid byte or unit becomes one `?`.
    pub fn decode(mut bytes: Vec<u8>) -> Text {
        let file_length = bytes.len();
        let (encoding, mark_length) = detect(&bytes);
        bytes.drain(..mark_length);
        let (content, first_invalid) = match encoding {
            Encoding::Utf8 => from_utf8(bytes),
            Encoding::Utf16Little => from_utf16(&bytes, u16::from_le_bytes),
            Encoding::Utf16Big => from_utf16(&bytes, u16::from_be_bytes),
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
            units_before_block: OnceLock::new(),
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
        let offset = match self.encoding {
            Encoding::Utf8 => position.min(self.content.len()) as u64,
            _ => 2 * self.count_before(position, &self.units_before_block, count_utf16_units),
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
        self.encoding != Encoding::Utf8
    }

    fn count_before(
        &self,
        position: usize,
        totals: &OnceLock<Vec<u64>>,
        count: fn(&[u8]) -> u64,
    ) -> u64 {
        let bytes = self.content.as_bytes();
        let position = position.min(bytes.len());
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

fn detect(bytes: &[u8]) -> (Encoding, usize) {
    match bytes {
        [0xFF, 0xFE, ..] => (Encoding::Utf16Little, 2),
        [0xFE, 0xFF, ..] => (Encoding::Utf16Big, 2),
        _ if bytes.starts_with(UTF8_MARK) => (Encoding::Utf8, UTF8_MARK.len()),
        // Without a mark, UTF-16 shows by the zero half of each ASCII character.
        [1..=127, 0, 1..=127, 0, ..] => (Encoding::Utf16Little, 0),
        [0, 1..=127, 0, 1..=127, ..] => (Encoding::Utf16Big, 0),
        _ => (Encoding::Utf8, 0),
    }
}

fn from_utf8(bytes: Vec<u8>) -> (String, Option<usize>) {
    let error = match String::from_utf8(bytes) {
        Ok(content) => return (content, None),
        Err(error) => error,
    };
    let mut content = String::with_capacity(error.as_bytes().len());
    for chunk in error.as_bytes().utf8_chunks() {
        content.push_str(chunk.valid());
        content.extend(chunk.invalid().iter().map(|_| '?'));
    }
    (content, Some(error.utf8_error().valid_up_to()))
}

fn from_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> (String, Option<usize>) {
    let (pairs, odd_byte) = bytes.as_chunks();
    let characters = char::decode_utf16(pairs.iter().copied().map(unit)).map(Result::ok);
    let mut content = String::with_capacity(pairs.len());
    let mut first_invalid = None;
    for character in characters.chain(odd_byte.iter().map(|_| None)) {
        if character.is_none() {
            first_invalid.get_or_insert(content.len());
        }
        content.push(character.unwrap_or('?'));
    }
    (content, first_invalid)
}

fn count_newlines(bytes: &[u8]) -> u64 {
    memchr::memchr_iter(b'\n', bytes).count() as u64
}

fn count_utf16_units(utf8: &[u8]) -> u64 {
    let units = |byte: &u8| match byte {
        0x80..=0xBF => 0,
        0xF0.. => 2,
        _ => 1,
    };
    utf8.iter().map(units).sum()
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
