//! Reads the block style that `oc` writes, several times faster than the full parser.
//!
//! It gives the same tree as the full parser or, as `None`, gives up: on comments, anchors, tags,
//! flow collections that are not empty, and anything invalid. Unwanted values are passed over by
//! their indentation alone, so damage within them goes unseen.

use std::collections::HashSet;
use std::ops::Range;

use super::{starts_with_token, trimmed_end};
use crate::arena::{Arena, Glances, Kind};
use crate::text::count_spaces;
use crate::want::Want;
use crate::{Limits, lanes};

pub(super) fn read(
    source: &str,
    range: Range<usize>,
    column: usize,
    want: Want<'_>,
    limits: Limits,
) -> Option<Arena> {
    let bytes = source[range.clone()].as_bytes();
    if has_odd_characters(bytes) || (want.is_skim() && may_have_aliases(bytes)) {
        return None;
    }
    let mut reader = Reader {
        source: &source[..range.end],
        bytes: &source.as_bytes()[..range.end],
        at: range.start,
        indent: column,
        last_end: range.start,
        depth_left: limits.max_depth(),
        checks_the_end: want.is_skim(),
        arena: Arena::default(),
    };
    reader.arena.slots.reserve(if want.is_skim() {
        64
    } else {
        (bytes.len() / 16).min(4096)
    });
    if column == 0 {
        let has_marker = starts_with_token(bytes, b"---");
        reader.seek_line(if has_marker {
            reader.end_of_line(range.start + 3)?
        } else {
            range.start
        });
    }
    reader.collection(want)?;
    reader.is_done().then_some(reader.arena)
}

/// Whether there is a zero byte, a byte-order mark or a line that ends in a lone carriage return.
fn has_odd_characters(bytes: &[u8]) -> bool {
    memchr::memchr3_iter(0, b'\r', 0xEF, bytes).any(|at| match &bytes[at..] {
        [b'\r', b'\n', ..] => false,
        rest @ [0xEF, ..] => rest.starts_with("\u{feff}".as_bytes()),
        _ => true,
    })
}

/// Whether some word follows both a `&` and a `*`. An alias ties together items that a skim splits.
fn may_have_aliases(bytes: &[u8]) -> bool {
    let names = |sigil: u8| {
        let ends_name = |byte: &u8| b" \t\r\n,[]{}".contains(byte);
        memchr::memchr_iter(sigil, bytes)
            .filter(move |&at| at == 0 || ends_name(&bytes[at - 1]) || bytes[at - 1] == b':')
            .filter_map(move |at| {
                bytes[at + 1..bytes.len().min(at + 64)]
                    .split(ends_name)
                    .next()
            })
            .filter(|name| !name.is_empty())
    };
    let anchors: HashSet<&[u8]> = names(b'&').collect();
    !anchors.is_empty() && names(b'*').any(|name| anchors.contains(name))
}

pub(super) struct Reader<'a> {
    pub(super) source: &'a str,
    pub(super) bytes: &'a [u8],
    /// The next token. After a value, it is the first of a line, or the end of the text.
    pub(super) at: usize,
    /// The column of `at`, or 0 at the end of the text.
    pub(super) indent: usize,
    /// The end of the last value.
    pub(super) last_end: usize,
    depth_left: usize,
    /// Whether to build the last value even if unwanted, since that is where a cut shows.
    checks_the_end: bool,
    pub(super) arena: Arena,
}

impl Reader<'_> {
    fn collection(&mut self, want: Want<'_>) -> Option<()> {
        self.depth_left = self.depth_left.checked_sub(1)?;
        let column = self.indent;
        let kind = if self.is_at(b'-') {
            Kind::Sequence
        } else {
            Kind::Mapping
        };
        let index = self.arena.push(kind, self.at..self.at);
        let mut glances = Glances::default();
        loop {
            match kind {
                Kind::Sequence => self.after_indicator(column, want.of_item())?,
                _ => self.entry(column, want, &mut glances)?,
            }
            if self.indent > column {
                return None;
            }
            if self.indent < column
                || self.is_done()
                || (kind == Kind::Sequence && !self.is_at(b'-'))
            {
                break;
            }
        }
        self.arena.close_unchecked(index, self.last_end);
        self.arena.check_keys(self.source, index, &glances);
        self.depth_left += 1;
        Some(())
    }

    #[inline]
    fn entry(&mut self, column: usize, want: Want<'_>, glances: &mut Glances) -> Option<()> {
        let key = self.arena.slots.len();
        if self.is_at(b'?') {
            self.bytes[self.at..].strip_prefix(b"? ")?;
            self.scalar(self.at + 2, column)?;
            if self.indent != column || !self.is_at(b':') || self.arena.slots[key].is_collection() {
                return None;
            }
            glances.add(self.arena.bytes(self.source, key));
            return self.after_indicator(column, Want::All);
        }
        let after_colon = self.key()?;
        let name = self.arena.bytes(self.source, key);
        glances.add(name);
        let wanted = match want {
            Want::All => want,
            _ => want.of_entry(name),
        };
        if !matches!(wanted, Want::Nothing | Want::Place) {
            return self.value(after_colon, column, wanted);
        }
        if self.pass_over(after_colon, column).is_none() {
            return self.value(after_colon, column, Want::All);
        }
        match wanted {
            Want::Place => _ = self.arena.push(Kind::Empty, self.last_end..self.last_end),
            _ => self.arena.truncate(key),
        }
        Some(())
    }

    /// The value of a key at `column`.
    #[inline]
    fn value(&mut self, after_colon: usize, column: usize, want: Want<'_>) -> Option<()> {
        let start = after_colon + count_spaces(&self.bytes[after_colon..]);
        let Some(next_line) = self.after_break(start) else {
            return self.scalar(start, column);
        };
        self.seek_line(next_line);
        if self.indent > column || (self.indent == column && self.is_at(b'-')) {
            return self.collection(want);
        }
        self.last_end = after_colon;
        self.arena.push(Kind::Empty, after_colon..after_colon);
        Some(())
    }

    /// The value on the line of a `- ` or `: `, which may be a collection.
    fn after_indicator(&mut self, column: usize, want: Want<'_>) -> Option<()> {
        let gap = count_spaces(&self.bytes[self.at + 1..]);
        if gap == 0 {
            return None;
        }
        self.at += 1 + gap;
        self.indent = column + 1 + gap;
        if self.is_at(b'-') || self.is_at(b'?') || self.is_at_key() {
            self.collection(want)
        } else {
            self.scalar(self.at, column)
        }
    }

    /// Moves past the value of a key at `column`. If its end needs a closer look, gives `None`.
    #[inline]
    fn pass_over(&mut self, after_colon: usize, column: usize) -> Option<()> {
        let bytes = self.bytes;
        let may_be_sequence = self.end_of_line(after_colon).is_some();
        let mut end = bytes.len();
        let mut line = after_colon;
        while let Some(newline) = lanes::next_outdent(bytes, line, column) {
            line = newline + 1;
            let spaces = count_spaces(&bytes[line..]);
            let rest = &bytes[line + spaces..];
            if matches!(rest.first(), None | Some(b'\n' | b'\r')) {
                continue;
            }
            if spaces < column
                || (spaces == column && !(may_be_sequence && starts_with_token(rest, b"-")))
            {
                (end, self.at, self.indent) = (line, line + spaces, spaces);
                break;
            }
        }
        if end == bytes.len() {
            if self.checks_the_end {
                return None;
            }
            (self.at, self.indent) = (end, 0);
        }
        self.last_end = trimmed_end(self.source, after_colon..end);
        // A comment, an anchor or a tag is no part of a span, and tabs may stand for blank lines.
        let written = self.source[after_colon..end].trim_end_matches([' ', '\r', '\n']);
        let last_line = memchr::memrchr(b'\n', written.as_bytes()).map_or(0, |at| at + 1);
        let last_line = after_colon + last_line;
        let mark = || lanes::find(bytes, last_line, [b'#', b'&', b'!', b'\n']);
        (last_line <= self.last_end && mark().is_none_or(|at| bytes[at] == b'\n')).then_some(())
    }

    /// Moves to the first token at or after the line that starts at `line`.
    #[inline]
    pub(super) fn seek_line(&mut self, mut line: usize) {
        loop {
            let spaces = count_spaces(&self.bytes[line..]);
            match self.bytes.get(line + spaces) {
                Some(b'\n' | b'\r') => line += spaces + 1,
                Some(_) => return (self.at, self.indent) = (line + spaces, spaces),
                None => return (self.at, self.indent) = (self.bytes.len(), 0),
            }
        }
    }

    /// The start of the next line, if this one has only spaces from `at` on.
    #[inline]
    pub(super) fn end_of_line(&self, at: usize) -> Option<usize> {
        self.after_break(at + count_spaces(&self.bytes[at..]))
    }

    #[inline]
    pub(super) fn after_break(&self, at: usize) -> Option<usize> {
        match self.bytes.get(at) {
            Some(b'\n') => Some(at + 1),
            Some(b'\r') => Some(at + 2),
            Some(_) => None,
            None => Some(at),
        }
    }

    #[inline]
    fn is_at(&self, indicator: u8) -> bool {
        starts_with_token(&self.bytes[self.at..], &[indicator])
    }

    pub(super) fn is_done(&self) -> bool {
        self.at == self.bytes.len()
    }

    /// Counts an empty flow collection against the depth limit.
    pub(super) fn has_depth_left(&self) -> bool {
        self.depth_left > 0
    }
}
