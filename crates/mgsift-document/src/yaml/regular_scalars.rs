//! The keys and scalars of the regular reader. They are measured and checked, but not decoded.

use super::regular::Reader;
use super::{starts_with_token, trimmed_end};
use crate::arena::Kind;
use crate::lanes;
use crate::scalar::{self, Style};
use crate::text::{count_spaces, next_line};

/// YAML allows 1,024 characters from the start of a key to its colon.
const MAX_KEY_LENGTH: usize = 1000;

/// Whether a quoted scalar's text is what stands between its quotes.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Content {
    Verbatim,
    Escaped,
    Folded,
}

impl Reader<'_> {
    /// Adds the key at the cursor, and gives the position after its colon.
    #[inline]
    pub(super) fn key(&mut self) -> Option<usize> {
        let (start, (colon, content)) = (self.at, self.measure_key()?);
        match content {
            Some(content) => self.push_quoted(start, colon, content),
            None => _ = self.arena.push(Kind::Plain, start..colon),
        }
        Some(colon + 1)
    }

    pub(super) fn is_at_key(&self) -> bool {
        self.measure_key().is_some()
    }

    /// The position of the key's colon, and its content if it is quoted.
    #[inline]
    fn measure_key(&self) -> Option<(usize, Option<Content>)> {
        let (bytes, start) = (self.bytes, self.at);
        let (colon, content) = if matches!(bytes.get(start)?, b'"' | b'\'') {
            let (end, content) = self.measure_quoted(start, 0)?;
            let is_key = content != Content::Folded && starts_with_token(&bytes[end..], b":");
            is_key.then_some((end, Some(content)))?
        } else {
            let is_marker = self.indent == 0
                && matches!(
                    bytes[start..],
                    [b'-', b'-', b'-', ..] | [b'.', b'.', b'.', ..]
                );
            if !starts_plain(&bytes[start..]) || is_marker || bytes[start] == b'<' {
                return None;
            }
            let end = self.end_of_plain_run(start)?;
            (bytes.get(end) == Some(&b':') && !matches!(bytes[end - 1], b' ' | b'\t'))
                .then_some((end, None))?
        };
        (colon - start <= MAX_KEY_LENGTH && bytes.get(colon + 1) != Some(&b'\t'))
            .then_some((colon, content))
    }

    /// Adds the scalar at `start`, within a collection at `column`, and moves to the next line.
    #[inline]
    pub(super) fn scalar(&mut self, start: usize, column: usize) -> Option<()> {
        let end = match self.bytes[start..] {
            [b'"' | b'\'', ..] => {
                let (end, content) = self.measure_quoted(start, column)?;
                self.push_quoted(start, end, content);
                end
            }
            [b'{', b'}', ..] | [b'[', b']', ..] if self.has_depth_left() => {
                let kind = if self.bytes[start] == b'{' {
                    Kind::Mapping
                } else {
                    Kind::Sequence
                };
                self.arena.push(kind, start..start + 2);
                start + 2
            }
            [b'|' | b'>', ..] => return self.block(start, column),
            _ => return self.plain(start, column),
        };
        self.last_end = end;
        self.seek_line(self.end_of_line(end)?);
        Some(())
    }

    #[inline]
    fn plain(&mut self, start: usize, column: usize) -> Option<()> {
        if !starts_plain(&self.bytes[start..]) {
            return None;
        }
        let mut line = start;
        loop {
            let mut end = self.end_of_plain_run(line)?;
            self.seek_line(self.after_break(end)?);
            while matches!(self.bytes[end - 1], b' ' | b'\t' | b'\r') {
                end -= 1;
            }
            self.last_end = end;
            if self.indent <= column {
                break;
            }
            line = self.at;
            if self.bytes[line] == b'\t' {
                return None;
            }
        }
        if line == start {
            self.arena.push(Kind::Plain, start..self.last_end);
        } else {
            self.arena
                .push_lazy(Style::Plain, start..self.last_end, self.last_end);
        }
        Some(())
    }

    /// The newline or the `: ` that ends the plain text at `at`. A comment gives `None`.
    #[inline]
    fn end_of_plain_run(&self, mut at: usize) -> Option<usize> {
        let bytes = self.bytes;
        loop {
            let Some(found) = lanes::find(bytes, at, [b'\n', b':', b'#']) else {
                return Some(bytes.len());
            };
            at = found;
            match bytes[at] {
                b'\n' => return Some(at),
                b':' if starts_with_token(&bytes[at..], b":") => return Some(at),
                b'#' if matches!(bytes[at - 1], b' ' | b'\t') => return None,
                _ => at += 1,
            }
        }
    }

    /// The end of the quoted scalar at `start`, whose later lines must lie right of `column`.
    fn measure_quoted(&self, start: usize, column: usize) -> Option<(usize, Content)> {
        let (bytes, quote) = (self.bytes, self.bytes[start]);
        let escape = if quote == b'"' { b'\\' } else { quote };
        let (mut at, mut content) = (start + 1, Content::Verbatim);
        loop {
            at = lanes::find(bytes, at, [quote, escape, b'\n'])?;
            at += match &bytes[at..] {
                [b'\n', rest @ ..] => {
                    let spaces = count_spaces(rest);
                    if spaces <= column && !matches!(rest.get(spaces)?, b'\n' | b'\r') {
                        return None;
                    }
                    content = Content::Folded;
                    1 + spaces
                }
                [b'\'', b'\'', ..] => 2,
                [b'\\', b'\n' | b'\r', ..] => 1,
                rest @ [b'\\', ..] => scalar::escape(rest, Style::DoubleQuoted)?.1,
                _ => return Some((at + 1, content)),
            };
            if content == Content::Verbatim {
                content = Content::Escaped;
            }
        }
    }

    fn push_quoted(&mut self, start: usize, end: usize, content: Content) {
        match (content, self.bytes[start]) {
            (Content::Verbatim, _) => _ = self.arena.push(Kind::Quoted, start..end),
            (_, b'"') => self.arena.push_lazy(Style::DoubleQuoted, start..end, end),
            _ => self.arena.push_lazy(Style::SingleQuoted, start..end, end),
        }
    }

    fn block(&mut self, start: usize, column: usize) -> Option<()> {
        let bytes = self.bytes;
        let (header, step) = match bytes[start + 1..] {
            [b'+' | b'-', digit @ b'1'..=b'9', ..] | [digit @ b'1'..=b'9', b'+' | b'-', ..] => {
                (3, Some(digit - b'0'))
            }
            [digit @ b'1'..=b'9', ..] => (2, Some(digit - b'0')),
            [b'+' | b'-', ..] => (2, None),
            _ => (1, None),
        };
        let mut line = self.end_of_line(start + header)?;
        let indent = match step {
            Some(step) => column + usize::from(step),
            None => {
                let spaces = count_spaces(&bytes[line..]);
                (spaces > column && self.after_break(line + spaces).is_none()).then_some(spaces)?
            }
        };
        while line < bytes.len() {
            let spaces = count_spaces(&bytes[line..]);
            if spaces < indent && self.after_break(line + spaces).is_none() {
                break;
            }
            line = next_line(self.source, line + spaces);
        }
        // Parsers differ on a last line without a newline, so leave that to the full one.
        if bytes[line - 1] != b'\n' {
            return None;
        }
        self.last_end = trimmed_end(self.source, start..line);
        self.arena
            .push_lazy(Style::Block { indent }, start..self.last_end, line);
        self.seek_line(line);
        Some(())
    }
}

#[inline]
fn starts_plain(bytes: &[u8]) -> bool {
    match bytes {
        [b'-' | b'?' | b':', next, ..] => *next > b' ',
        [first, ..] => {
            first.is_ascii_alphanumeric()
                || (*first > b' ' && !b"-?:,[]{}#&*!|>'\"%@`".contains(first))
        }
        [] => false,
    }
}
