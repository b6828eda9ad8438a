//! Reads one JSON value. It checks all of it, builds what is wanted, and keeps what precedes a fault.

use crate::arena::{Arena, Kind};
use crate::error::Fault;
use crate::scalar::{self, Style};
use crate::text::count_spaces;
use crate::want::Want;
use crate::{ErrorKind, Limits};

pub(crate) struct Reading {
    /// What was readable. It is never without a root.
    pub(crate) arena: Arena,
    /// Where reading stopped.
    pub(crate) end: usize,
    pub(crate) faults: Vec<Fault>,
}

impl Reading {
    pub(crate) fn into_result(self) -> Result<Arena, Fault> {
        self.faults.into_iter().next().map_or(Ok(self.arena), Err)
    }
}

/// Reads the value at `start`.
///
/// Given a `list_key`, a damaged item of that list, or of a root array, is dropped, and reading
/// goes on with the next item if that can be found.
pub(crate) fn read(
    source: &str,
    start: usize,
    want: Want<'_>,
    limits: Limits,
    list_key: Option<&str>,
) -> Reading {
    let mut reader = Reader::new(source, start, limits, list_key);
    let _ = reader.value(want, 0, list_key.map_or(Role::Value, |_| Role::List));
    if reader.arena.slots.is_empty() {
        reader.arena = Arena::null(start..start);
    }
    Reading {
        arena: reader.arena,
        end: reader.at,
        faults: reader.faults,
    }
}

/// Reads the key and the value at `start` as an object that has no others.
pub(crate) fn read_entry(
    source: &str,
    start: usize,
    want: Want<'_>,
    limits: Limits,
) -> Result<Arena, Fault> {
    let mut reader = Reader::new(source, start, limits, None);
    let root = reader.arena.push(Kind::Mapping, start..start);
    let _ = reader.member(want, 1);
    reader.arena.close(source, root, reader.at);
    let fault = reader.faults.into_iter().next();
    fault.map_or(Ok(reader.arena), Err)
}

/// Whether `text` starts as a JSON object or array does, rather than as YAML or a log line.
pub(crate) fn is_likely(text: &str) -> bool {
    let Some((opener, rest)) = text.trim_ascii_start().as_bytes().split_first() else {
        return false;
    };
    matches!(
        (opener, rest.trim_ascii_start().first()),
        (b'{', None | Some(b'"' | b'}'))
            | (
                b'[',
                None | Some(b'{' | b'[' | b']' | b'"' | b'-' | b'0'..=b'9')
            )
    )
}

/// Reading met a fault, which is in `Reader::faults`.
struct Stopped;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Value,
    /// If it is an array, its items are kept whole or not at all.
    List,
}

struct Reader<'a> {
    source: &'a str,
    bytes: &'a [u8],
    at: usize,
    arena: Arena,
    max_depth: usize,
    list_key: Option<&'a str>,
    faults: Vec<Fault>,
}

impl<'a> Reader<'a> {
    fn new(source: &'a str, start: usize, limits: Limits, list_key: Option<&'a str>) -> Self {
        Reader {
            source,
            bytes: source.as_bytes(),
            at: start,
            arena: Arena::default(),
            max_depth: limits.max_depth(),
            list_key,
            faults: Vec::new(),
        }
    }

    fn value(&mut self, want: Want<'_>, depth: usize, role: Role) -> Result<(), Stopped> {
        let kind = match self.peek() {
            Some(b'{') => Kind::Mapping,
            Some(b'[') => Kind::Sequence,
            Some(b'"') => return self.string(),
            _ => return self.literal(),
        };
        if depth >= self.max_depth {
            return self.stop(ErrorKind::TooDeep {
                limit: self.max_depth,
            });
        }
        let index = self.arena.push(kind, self.at..self.at);
        self.at += 1;
        let result = match kind {
            Kind::Mapping => self.members(want, depth + 1),
            _ => self.elements(want.of_item(), depth + 1, role),
        };
        self.arena.close(
            self.source,
            index,
            self.source[..self.at].trim_ascii_end().len(),
        );
        result
    }

    fn members(&mut self, want: Want<'_>, depth: usize) -> Result<(), Stopped> {
        if self.take(b'}') {
            return Ok(());
        }
        loop {
            self.member(want, depth)?;
            if self.take(b'}') {
                return Ok(());
            }
            if !self.take(b',') {
                return self.invalid("expected ',' or '}'");
            }
        }
    }

    #[inline]
    fn member(&mut self, want: Want<'_>, depth: usize) -> Result<(), Stopped> {
        let key = self.arena.slots.len();
        if self.peek() != Some(b'"') {
            return self.invalid("expected a key in double quotes");
        }
        self.string()?;
        let name = self.arena.bytes(self.source, key);
        let wanted = want.of_entry(name);
        let is_list = depth == 1 && self.list_key.is_some_and(|list| list.as_bytes() == name);
        let result = if self.take(b':') {
            self.value(
                wanted,
                depth,
                if is_list { Role::List } else { Role::Value },
            )
        } else {
            self.invalid("expected ':' after a key")
        };
        if matches!(wanted, Want::Nothing | Want::Place) || self.arena.slots.len() == key + 1 {
            self.arena.truncate(key + 1);
            match (wanted, &result) {
                (Want::Place, Ok(())) => _ = self.arena.push(Kind::Empty, self.at..self.at),
                _ => self.arena.truncate(key),
            }
        }
        result
    }

    fn elements(&mut self, want: Want<'_>, depth: usize, role: Role) -> Result<(), Stopped> {
        if self.take(b']') {
            return Ok(());
        }
        loop {
            self.peek();
            let (item, start) = (self.arena.slots.len(), self.at);
            let result = self.value(want, depth, Role::Value);
            if matches!(want, Want::Nothing) || (result.is_err() && role == Role::List) {
                self.arena.truncate(item);
            }
            if result.is_err() {
                let end = (role == Role::List).then(|| self.end_of_damaged_item(start));
                self.at = end.flatten().ok_or(Stopped)?;
            }
            if self.take(b']') {
                return Ok(());
            }
            if !self.take(b',') {
                return self.invalid("expected ',' or ']'");
            }
        }
    }

    /// Goes by indentation if the text has it, since damage can unbalance quotes and brackets.
    fn end_of_damaged_item(&self, start: usize) -> Option<usize> {
        let indent = self.bytes[..start]
            .iter()
            .rev()
            .take_while(|byte| matches!(byte, b' ' | b'\t'))
            .count();
        let opening = self.bytes.get((start - indent).checked_sub(1)?..=start)?;
        if opening[0] == b'\n' && matches!(self.bytes.get(start + 1), Some(b'\n' | b'\r')) {
            let closing = [&opening[..=indent], b"}"].concat();
            return Some(
                start + memchr::memmem::find(&self.bytes[start..], &closing)? + closing.len(),
            );
        }
        let (mut depth, mut in_string, mut escaped) = (0_usize, false, false);
        for (at, byte) in (start..).zip(&self.bytes[start..]) {
            match byte {
                _ if escaped => escaped = false,
                b'\\' => escaped = in_string,
                b'"' => in_string = !in_string,
                _ if in_string => {}
                b'{' | b'[' => depth += 1,
                b'}' | b']' if depth <= 1 => return (depth == 1).then_some(at + 1),
                b'}' | b']' => depth -= 1,
                _ => {}
            }
        }
        None
    }

    fn string(&mut self) -> Result<(), Stopped> {
        let start = self.at;
        let mut escaped = false;
        self.at += 1;
        loop {
            let rest = &self.bytes[self.at..];
            self.at += memchr::memchr3(b'"', b'\\', b'\n', rest).unwrap_or(rest.len());
            match &self.bytes[self.at..] {
                [b'"', ..] => break,
                rest @ [b'\\', ..] => match scalar::escape(rest, Style::Json) {
                    Some((_, length)) => (self.at, escaped) = (self.at + length, true),
                    None => return self.invalid("unknown escape in a string"),
                },
                _ => return self.invalid("a string is not closed"),
            }
        }
        self.at += 1;
        if escaped {
            self.arena.push_lazy(Style::Json, start..self.at, self.at);
        } else {
            self.arena.push(Kind::Quoted, start..self.at);
        }
        Ok(())
    }

    fn literal(&mut self) -> Result<(), Stopped> {
        let rest = &self.bytes[self.at..];
        let in_word =
            |byte: &&u8| byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'+' | b'.');
        let word = &rest[..rest.iter().take_while(in_word).count()];
        // A number that ends the text may have lost digits.
        if word.len() == rest.len() {
            return self.stop(ErrorKind::Cut);
        }
        if !matches!(word, b"true" | b"false" | b"null") && after_number(word) != Some(&[]) {
            return self.invalid("expected a value");
        }
        self.arena.push(Kind::Plain, self.at..self.at + word.len());
        self.at += word.len();
        Ok(())
    }

    /// Skips blanks, and gives the next byte.
    #[inline]
    fn peek(&mut self) -> Option<u8> {
        loop {
            match *self.bytes.get(self.at)? {
                b'\n' => self.at += 1 + count_spaces(&self.bytes[self.at + 1..]),
                b' ' | b'\t' | b'\r' => self.at += 1,
                byte => return Some(byte),
            }
        }
    }

    #[inline]
    fn take(&mut self, byte: u8) -> bool {
        let found = self.peek() == Some(byte);
        self.at += usize::from(found);
        found
    }

    #[cold]
    fn invalid(&mut self, cause: &'static str) -> Result<(), Stopped> {
        let at_end = self.bytes[self.at..].trim_ascii_start().is_empty();
        self.stop(if at_end {
            ErrorKind::Cut
        } else {
            ErrorKind::Json(cause)
        })
    }

    #[cold]
    fn stop(&mut self, kind: ErrorKind) -> Result<(), Stopped> {
        let position = match kind {
            ErrorKind::Cut => self.bytes.trim_ascii_end().len(),
            _ => self.at,
        };
        self.faults.push(kind.at(position));
        Err(Stopped)
    }
}

/// What follows the number that `word` starts with.
fn after_number(word: &[u8]) -> Option<&[u8]> {
    fn after_digits(bytes: &[u8]) -> Option<&[u8]> {
        let count = bytes
            .iter()
            .take_while(|byte| byte.is_ascii_digit())
            .count();
        (count > 0).then(|| &bytes[count..])
    }
    let mut rest = after_digits(word.strip_prefix(b"-").unwrap_or(word))?;
    if let [b'.', fraction @ ..] = rest {
        rest = after_digits(fraction)?;
    }
    match rest {
        [b'e' | b'E', b'+' | b'-', exponent @ ..] | [b'e' | b'E', exponent @ ..] => {
            after_digits(exponent)
        }
        _ => Some(rest),
    }
}
