//! Builds a tree from the events of saphyr, which reads all of YAML.
//!
//! Its marks are exact only for the starts of tokens, so ends are worked out here. Offsets are in
//! the parser's [`Input`], and become positions as they enter the arena.

use std::collections::HashMap;
use std::ops::Range;

use saphyr_parser::{Event, Parser, ScalarStyle, ScanError, Tag};

use super::input::Input;
use super::measure::{block_indent, misplaced_line, next_token, quoted_length, unreadable};
use super::trimmed_end;
use crate::arena::{Arena, Encoded, Kind, Slots, Standing};
use crate::error::Fault;
use crate::scalar::Style;
use crate::text::line_start;
use crate::{ErrorKind, Limits};

/// An aliased string counts as one more node for each run of this many bytes.
const BYTES_PER_NODE: usize = 256;

pub(super) fn read(
    source: &str,
    input: &Input<'_>,
    limits: Limits,
    earlier_alias_nodes: usize,
) -> Result<Arena, Fault> {
    let mut builder = Builder {
        source,
        input,
        limits,
        earlier_alias_nodes,
        arena: Arena::default(),
        open: Vec::new(),
        anchors: HashMap::new(),
        last_anchored: 0,
        last_end: 0,
    };
    if let Some((cause, offset)) = unreadable(&input.text) {
        return Err(builder.invalid(cause, offset));
    }
    // A byte-order mark is text, except at the start.
    builder.arena.needs_context = input.text.contains('\u{feff}');
    let mut has_ended = false;
    for event in Parser::new_from_str(&input.text) {
        let (event, span) = event.map_err(|error| builder.explain(&error))?;
        let mut marks = input.offset(span.start)..input.offset(span.end);
        if let Event::Scalar(_, _, anchor, tag)
        | Event::MappingStart(anchor, tag)
        | Event::SequenceStart(anchor, tag) = &event
            && (*anchor != 0 || tag.is_some())
        {
            // The mark is on the anchor or the tag, which is no part of the value's span.
            marks.start = builder.next_token(marks.start).min(marks.end);
            builder.arena.needs_context = true;
        }
        match event {
            Event::Scalar(text, style, anchor, tag) => {
                builder.check_lines(style, marks.clone())?;
                builder.scalar(&text, style, anchor, tag.as_deref(), marks)
            }
            Event::MappingStart(anchor, _) => builder.open(Kind::Mapping, anchor, marks)?,
            Event::SequenceStart(anchor, _) => builder.open(Kind::Sequence, anchor, marks)?,
            Event::MappingEnd | Event::SequenceEnd => builder.close(marks),
            Event::Alias(anchor) => builder.alias(anchor, marks)?,
            Event::DocumentEnd if input.text[marks.start..].starts_with("...") => break,
            Event::DocumentEnd => has_ended = true,
            Event::DocumentStart(false) if has_ended => {
                return Err(builder.invalid("text after the end of the document", marks.start));
            }
            Event::DocumentStart(_) if has_ended => break,
            _ => {}
        }
    }
    if builder.arena.slots.is_empty() {
        return Ok(Arena::null(input.span(0..0)));
    }
    Ok(builder.arena)
}

struct Open {
    index: usize,
    anchor: usize,
    is_bracketed: bool,
    /// Whether it, or a collection around it, is bracketed.
    is_flow: bool,
    /// The column of the innermost block collection.
    column: Option<usize>,
    /// The key that waits for its value.
    key: Option<usize>,
    /// The most levels of collections in any child so far.
    height: usize,
}

struct Builder<'a> {
    source: &'a str,
    input: &'a Input<'a>,
    limits: Limits,
    earlier_alias_nodes: usize,
    arena: Arena,
    open: Vec<Open>,
    /// The slot and the height of each finished value that has an anchor.
    anchors: HashMap<usize, (usize, usize)>,
    last_anchored: usize,
    /// The end of the last token that is accounted for.
    last_end: usize,
}

impl Builder<'_> {
    fn scalar(
        &mut self,
        text: &str,
        style: ScalarStyle,
        anchor: usize,
        tag: Option<&Tag>,
        marks: Range<usize>,
    ) {
        let index = self.arena.slots.len();
        let is_string = style != ScalarStyle::Plain || tag.is_some_and(|tag| tag.suffix == "str");

        if text.is_empty() && style == ScalarStyle::Plain {
            self.empty(is_string);
            return self.finish(index, anchor, 0);
        }
        let rest = &self.input.text[marks.start..];
        let (style, length) = match style {
            ScalarStyle::Plain => (Style::Plain, marks.len()),
            ScalarStyle::SingleQuoted => (Style::SingleQuoted, quoted_length(rest)),
            ScalarStyle::DoubleQuoted => (Style::DoubleQuoted, quoted_length(rest)),
            ScalarStyle::Literal | ScalarStyle::Folded => (
                Style::Block {
                    indent: block_indent(&rest[..marks.len()], text),
                },
                marks.len(),
            ),
        };
        self.last_end = trimmed_end(&self.input.text, marks.start..marks.start + length);
        let span = self.input.span(marks.start..self.last_end);
        let raw = &self.source[span.clone()];
        let is_quoted = matches!(style, Style::SingleQuoted | Style::DoubleQuoted);
        if !is_string && raw == text {
            self.arena.push(Kind::Plain, span);
        } else if is_quoted && raw.get(1..raw.len().saturating_sub(1)) == Some(text) {
            self.arena.push(Kind::Quoted, span);
        } else {
            let kind = if is_string {
                Kind::EncodedString
            } else {
                Kind::EncodedPlain
            };
            let stop = self.input.end(marks.start + length);
            self.arena.push_encoded(
                kind,
                span,
                Encoded {
                    style,
                    stop,
                    text: Box::<str>::from(text).into(),
                },
            );
        }
        self.finish(index, anchor, 0);
    }

    /// Rejects what YAML forbids but the parser lets by, since the skim relies on indentation.
    fn check_lines(&self, style: ScalarStyle, marks: Range<usize>) -> Result<(), Fault> {
        let Some(parent) = self.open.last() else {
            return Ok(());
        };
        let from = if parent.is_flow {
            self.last_end.min(marks.start)
        } else {
            marks.start
        };
        misplaced_line(&self.input.text, from, marks, style, parent.column)
            .map_or(Ok(()), |line| Err(self.invalid("wrong indentation", line)))
    }

    /// A value that is not written out lies just after the `:` or `-` that calls for it.
    fn empty(&mut self, is_string: bool) {
        let next = self.next_token(self.last_end);
        // A `? key` may lack its `:`, and the next one then belongs to a mapping further out.
        let is_outer = |open: &Open| {
            !open.is_flow && Some(next - line_start(&self.input.text, next)) < open.column
        };
        let indicator = match self.open.last() {
            Some(open) if open.key.is_some() => (!is_outer(open)).then_some(':'),
            Some(open) if self.arena.slots[open.index].kind == Kind::Sequence => Some('-'),
            Some(_) => Some('?'),
            None => None,
        };
        if indicator.is_some_and(|indicator| self.input.text[next..].starts_with(indicator)) {
            self.last_end = next + 1;
        }
        let span = self.input.span(self.last_end..self.last_end);
        if is_string {
            let encoded = Encoded {
                style: Style::Plain,
                stop: span.end,
                text: Box::<str>::default().into(),
            };
            self.arena.push_encoded(Kind::EncodedString, span, encoded);
        } else {
            self.arena.push(Kind::Empty, span);
        }
    }

    fn open(&mut self, kind: Kind, anchor: usize, marks: Range<usize>) -> Result<(), Fault> {
        self.admit_collection(1, marks.start)?;
        let text = self.input.text.as_bytes();
        let mut start = marks.start;
        // A sequence that is not indented under its key is marked after its first dash.
        if kind == Kind::Sequence && matches!(self.open.last(), Some(Open { key: Some(_), .. })) {
            let colon = self.next_token(self.last_end);
            if text.get(colon) == Some(&b':') {
                start = start.min(self.next_token(colon + 1));
            }
        }
        let bracket = if kind == Kind::Mapping { b'{' } else { b'[' };
        let is_bracketed = text.get(start) == Some(&bracket);
        // The pair in `[a: b]` is a mapping only within its brackets.
        self.arena.needs_context |=
            !is_bracketed && self.open.last().is_some_and(|open| open.is_bracketed);
        if !is_bracketed {
            self.check_lines(ScalarStyle::Plain, start..start)?;
        }
        self.last_end = start + usize::from(is_bracketed);
        let is_flow = is_bracketed || self.open.last().is_some_and(|open| open.is_flow);
        let column = match self.open.last() {
            parent if is_flow => parent.and_then(|open| open.column),
            _ => Some(start - line_start(&self.input.text, start)),
        };
        let position = self.input.start(start);
        let index = self.arena.push(kind, position..position);
        self.open.push(Open {
            index,
            anchor,
            is_bracketed,
            is_flow,
            column,
            key: None,
            height: 0,
        });
        Ok(())
    }

    fn close(&mut self, marks: Range<usize>) {
        let Some(open) = self.open.pop() else { return };
        if open.is_bracketed {
            let mut bracket = self.next_token(marks.start);
            if self.input.text[bracket..].starts_with(',') {
                bracket = self.next_token(bracket + 1);
            }
            self.last_end = self.input.text.ceil_char_boundary(bracket + 1);
        }
        self.arena
            .close(self.source, open.index, self.input.end(self.last_end));
        self.finish(open.index, open.anchor, open.height + 1);
    }

    fn alias(&mut self, anchor: usize, marks: Range<usize>) -> Result<(), Fault> {
        let Some(&(original, height)) = self.anchors.get(&anchor) else {
            return Err(self.invalid("an alias within the value that it names", marks.start));
        };
        if height > 0 {
            self.admit_collection(height, marks.start)?;
        }
        let slots = original..self.arena.after(original);
        let weight = |index| 1 + self.arena.bytes(self.source, index).len() / BYTES_PER_NODE;
        self.arena.alias_nodes += slots.clone().map(weight).sum::<usize>();
        if self.earlier_alias_nodes + self.arena.alias_nodes > self.limits.alias_nodes {
            let limit = self.limits.alias_nodes;
            return Err(ErrorKind::TooManyAliases { limit }.at(self.input.start(marks.start)));
        }
        let index = self.arena.slots.len();
        self.arena.slots.extend_from_within(slots);
        self.arena.slots[index].standing = Standing::Own;
        self.last_end = marks.end;
        self.finish(index, 0, height);
        Ok(())
    }

    fn admit_collection(&self, height: usize, offset: usize) -> Result<(), Fault> {
        let limit = self.limits.max_depth();
        if self.open.len() + height > limit {
            return Err(ErrorKind::TooDeep { limit }.at(self.input.start(offset)));
        }
        match self.open.last() {
            Some(Open {
                index, key: None, ..
            }) if self.arena.slots[*index].kind == Kind::Mapping => {
                Err(self.invalid("a key that is not a scalar", offset))
            }
            _ => Ok(()),
        }
    }

    /// Hands the finished value at `index` to its parent. Anchor 0 is none.
    fn finish(&mut self, index: usize, anchor: usize, height: usize) {
        if anchor != 0 {
            self.anchors.insert(anchor, (index, height));
            self.last_anchored = self.last_anchored.max(index);
        }
        let Some(parent) = self.open.last_mut() else {
            return;
        };
        parent.height = parent.height.max(height);
        if self.arena.slots[parent.index].kind == Kind::Mapping {
            match parent.key.take() {
                None => parent.key = Some(index),
                Some(key) => self.merge(key),
            }
        }
    }

    /// Replaces an entry `<<: mapping` or `<<: [mappings]` with the entries that it brings.
    fn merge(&mut self, key: usize) {
        let arena = &mut self.arena;
        let is_merge =
            arena.slots[key].kind == Kind::Plain && arena.bytes(self.source, key) == b"<<";
        // Moving an anchored value would leave its later aliases astray.
        if !is_merge || self.last_anchored >= key {
            return;
        }
        let mappings: Vec<usize> = match arena.slots[key + 1].kind {
            Kind::Sequence => arena.items(key + 1).collect(),
            _ => vec![key + 1],
        };
        if mappings
            .iter()
            .any(|&index| arena.slots[index].kind != Kind::Mapping)
        {
            return;
        }
        let mut merged = Vec::new();
        for entry in mappings.into_iter().flat_map(|index| arena.keys(index)) {
            let first = merged.len();
            merged.extend_from_slice(&arena.slots[entry..arena.after(entry + 1)]);
            merged[first].standing = Standing::Merged;
        }
        arena.slots.splice(key.., merged);
        arena.needs_context = true;
    }

    fn next_token(&self, offset: usize) -> usize {
        next_token(&self.input.text, offset)
    }

    fn explain(&self, error: &ScanError) -> Fault {
        let (cause, offset) = (error.info(), self.input.offset(*error.marker()));
        if cause.contains("recursion limit") {
            ErrorKind::TooDeep {
                limit: self.limits.max_depth(),
            }
            .at(self.input.start(offset))
        } else if cause.contains("end of stream") {
            ErrorKind::Cut.at(self.input.start(offset))
        } else if cause.contains("simple key") {
            // This one is noticed only on a later line.
            let mut key = self.next_token(self.last_end);
            if self.input.text[key..].starts_with(':') {
                key = self.next_token(key + 1);
            }
            if !self.input.text[key..].contains('\n') {
                return ErrorKind::Cut.at(self.input.start(key));
            }
            self.invalid("a key without ':'", key.min(offset))
        } else {
            // What follows a backtick is quoted from the input.
            self.invalid(
                cause
                    .split('`')
                    .next()
                    .unwrap_or(cause)
                    .trim_end_matches([':', ' ']),
                offset,
            )
        }
    }

    fn invalid(&self, cause: &str, offset: usize) -> Fault {
        ErrorKind::Yaml(cause.to_owned()).at(self.input.start(offset))
    }
}
