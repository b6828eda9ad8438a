//! Decodes a scalar from its source, piece by piece, so that each piece can be traced back.

use std::ops::Range;

use crate::text::count_spaces;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Style {
    Plain,
    SingleQuoted,
    DoubleQuoted,
    Json,
    /// Text as it stands, but for its carriage returns.
    Lines,
    /// `|` or `>`, with the indentation of its content.
    Block {
        indent: usize,
    },
}

/// The text of the scalar whose whole source, with quotes or header, is `raw`.
pub(crate) fn decode(raw: &str, style: Style) -> String {
    let mut text = String::with_capacity(raw.len());
    walk(raw, style, &mut |piece, _| text.push_str(piece));
    text
}

/// Where each piece of a scalar's text comes from.
pub(crate) struct Origins {
    pieces: Vec<Piece>,
    /// How many pieces agree with the text, from the first.
    faithful: usize,
    raw_length: usize,
}

struct Piece {
    text: Range<usize>,
    raw: Range<usize>,
    /// A piece that was copied can be split. An escape or a fold is all or nothing.
    is_copied: bool,
}

impl Origins {
    pub(crate) fn of(raw: &str, style: Style, text: &str) -> Self {
        let (mut pieces, mut faithful, mut offset) = (Vec::new(), 0, 0);
        walk(raw, style, &mut |piece, from| {
            let range = offset..offset + piece.len();
            offset = range.end;
            faithful +=
                usize::from(faithful == pieces.len() && text.get(range.clone()) == Some(piece));
            pieces.push(Piece {
                text: range,
                is_copied: raw.get(from.clone()) == Some(piece),
                raw: from,
            });
        });
        Self {
            pieces,
            faithful,
            raw_length: raw.len(),
        }
    }

    /// The range of the source that yields `fragment`, unless the source decodes to another text.
    pub(crate) fn locate(&self, fragment: Range<usize>) -> Option<Range<usize>> {
        let first = self
            .pieces
            .partition_point(|it| it.text.end <= fragment.start);
        let last = first + self.pieces[first..].partition_point(|it| it.text.end < fragment.end);
        let piece = self.pieces.get(first)?;
        let start = piece.raw.start
            + if piece.is_copied {
                fragment.start - piece.text.start
            } else {
                0
            };
        // The final newline of a block scalar may have no source, at the end of a file.
        let end = self.pieces.get(last).map_or(self.raw_length, |piece| {
            piece.raw.end
                - if piece.is_copied {
                    piece.text.end - fragment.end
                } else {
                    0
                }
        });
        let is_faithful = self.faithful >= (last + 1).min(self.pieces.len());
        is_faithful.then_some(start..if fragment.is_empty() { start } else { end })
    }
}

/// Receives each piece of decoded text, with the range of the source that it stands for.
trait Sink: FnMut(&str, Range<usize>) {}
impl<F: FnMut(&str, Range<usize>)> Sink for F {}

fn walk(raw: &str, style: Style, emit: &mut impl FnMut(&str, Range<usize>)) {
    match style {
        Style::Block { indent } => walk_block(raw, indent, emit),
        Style::Lines => {
            let mut at = 0;
            for piece in raw.split('\r') {
                emit(piece, at..at + piece.len());
                at += piece.len() + 1;
            }
        }
        Style::Plain => walk_flow(raw, 0, style, emit),
        _ => {
            let unclosed = raw.strip_suffix(['"', '\'']).unwrap_or(raw);
            walk_flow(
                unclosed,
                raw.ceil_char_boundary(1).min(unclosed.len()),
                style,
                emit,
            );
        }
    }
}

fn walk_flow(raw: &str, mut at: usize, style: Style, emit: &mut impl Sink) {
    let bytes = raw.as_bytes();
    while at < bytes.len() {
        let rest = &bytes[at..];
        let special = match style {
            Style::Json => memchr::memchr(b'\\', rest),
            Style::DoubleQuoted => memchr::memchr3(b'\n', b'\r', b'\\', rest),
            Style::SingleQuoted => memchr::memchr3(b'\n', b'\r', b'\'', rest),
            _ => memchr::memchr2(b'\n', b'\r', rest),
        };
        let Some(special) = special.map(|found| at + found) else {
            return emit(&raw[at..], at..raw.len());
        };
        let run = match bytes[special] {
            b'\n' | b'\r' => raw[at..special].trim_end_matches([' ', '\t']),
            _ => &raw[at..special],
        };
        emit(run, at..at + run.len());
        at = match &bytes[special..] {
            [b'\'', b'\'', ..] => {
                emit("'", special..special + 2);
                special + 2
            }
            [b'\\', b'\n' | b'\r', ..] => fold(bytes, special, special + 1, "", emit),
            [b'\n' | b'\r', ..] => fold(bytes, at + run.len(), special, " ", emit),
            rest => {
                let (character, length) = escape(rest, style).unwrap_or((char::from(rest[0]), 1));
                emit(
                    character.encode_utf8(&mut [0; 4]),
                    special..special + length,
                );
                special + length
            }
        };
    }
}

/// One line break becomes `joint`; with blank lines after it, each of those is a newline instead.
fn fold(bytes: &[u8], start: usize, line_break: usize, joint: &str, emit: &mut impl Sink) -> usize {
    let skip_blanks = |at: usize| {
        at + bytes[at..]
            .iter()
            .take_while(|byte| matches!(byte, b' ' | b'\t'))
            .count()
    };
    let mut at = skip_blanks(line_break + break_length(&bytes[line_break..]));
    if break_length(&bytes[at..]) == 0 {
        emit(joint, start..at);
    }
    while let length @ 1.. = break_length(&bytes[at..]) {
        emit("\n", at..at + length);
        at = skip_blanks(at + length);
    }
    at
}

fn break_length(bytes: &[u8]) -> usize {
    match bytes {
        [b'\r', b'\n', ..] => 2,
        [b'\r' | b'\n', ..] => 1,
        _ => 0,
    }
}

/// The character and the length of the escape that `bytes` starts with, if it is valid.
pub(crate) fn escape(bytes: &[u8], style: Style) -> Option<(char, usize)> {
    let code = |digits: usize| Some((char::from_u32(hex(bytes.get(2..2 + digits)?)?)?, 2 + digits));
    let character = match *bytes.strip_prefix(b"\\")?.first()? {
        literal @ (b'"' | b'\\' | b'/') => char::from(literal),
        b'b' => '\x08',
        b'f' => '\x0c',
        b'n' => '\n',
        b'r' => '\r',
        b't' => '\t',
        b'u' if style == Style::Json => return utf16_escape(bytes),
        _ if style == Style::Json => return None,
        literal @ (b' ' | b'\t') => char::from(literal),
        b'0' => '\0',
        b'a' => '\x07',
        b'v' => '\x0b',
        b'e' => '\x1b',
        b'N' => '\u{85}',
        b'_' => '\u{a0}',
        b'L' => '\u{2028}',
        b'P' => '\u{2029}',
        b'x' => return code(2),
        b'u' => return code(4),
        b'U' => return code(8),
        _ => return None,
    };
    Some((character, 2))
}

/// Half a surrogate pair becomes U+FFFD, as it does in Go.
fn utf16_escape(bytes: &[u8]) -> Option<(char, usize)> {
    let unit = |at: usize| Some(hex(bytes.get(at..at + 6)?.strip_prefix(b"\\u")?)? as u16);
    let units = std::iter::once(unit(0)?).chain(unit(6));
    let character = char::decode_utf16(units)
        .next()?
        .unwrap_or(char::REPLACEMENT_CHARACTER);
    Some((character, 6 * character.len_utf16()))
}

fn hex(digits: &[u8]) -> Option<u32> {
    digits.iter().try_fold(0, |value, &digit| {
        Some(value << 4 | char::from(digit).to_digit(16)?)
    })
}

fn walk_block(raw: &str, indent: usize, emit: &mut impl Sink) {
    let bytes = raw.as_bytes();
    let line_end = |at: usize| {
        memchr::memchr2(b'\n', b'\r', &bytes[at..]).map_or(bytes.len(), |found| at + found)
    };
    let header = raw[..line_end(0)].split([' ', '\t']).next().unwrap_or("");
    let folds = header.starts_with('>');
    // The line breaks since the last line of content, and whether that line can be folded.
    let mut breaks: Vec<Range<usize>> = Vec::new();
    let mut previous_folds = None;
    let mut at = line_end(0);
    at += break_length(&bytes[at..]);
    while at < bytes.len() {
        let (start, end) = (at + count_spaces(&bytes[at..]).min(indent), line_end(at));
        if start < end {
            let this_folds = folds && !matches!(bytes[start], b' ' | b'\t');
            let joined = this_folds && previous_folds == Some(true);
            if let (true, [only]) = (joined, breaks.as_slice()) {
                emit(" ", only.start..start);
            }
            breaks
                .drain(..)
                .skip(usize::from(joined))
                .for_each(|range| emit("\n", range));
            emit(&raw[start..end], start..end);
            previous_folds = Some(this_folds);
        }
        at = end + break_length(&bytes[end..]);
        if at > end {
            breaks.push(end..at);
        }
    }
    if !header.contains('+') {
        breaks.truncate(usize::from(
            previous_folds.is_some() && !header.contains('-'),
        ));
    }
    breaks.into_iter().for_each(|range| emit("\n", range));
}
