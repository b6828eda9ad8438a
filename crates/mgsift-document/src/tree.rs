//! Parses one part of a text.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::Range;
use std::sync::{Arc, Mutex, PoisonError};

use crate::arena::{Arena, Kind, Slots};
use crate::compact::Compact;
use crate::error::Fault;
use crate::part::Form;
use crate::scalar::Origins;
use crate::text::first_line;
use crate::want::Want;
use crate::{Error, ErrorKind, Limits, Node, Part, Strategy, Text, json, yaml};

#[derive(Clone, Copy, Debug, Default)]
pub struct ParseOptions<'a> {
    pub limits: Limits,
    /// Keys to pass over and leave out, in the mappings that are values of the root.
    pub skip_keys: &'a [&'a str],
}

/// One parsed YAML or JSON value. It keeps its [`Text`] alive, unless a
/// [`Compactor`](crate::Compactor) made it.
pub struct Tree(Body);

enum Body {
    Spanned(Spanned),
    Compact(Compact),
}

struct Spanned {
    text: Arc<Text>,
    arena: Arena,
    /// Of the long scalars in which something was located, by slot.
    origins: Mutex<BTreeMap<usize, Arc<Origins>>>,
}

impl Tree {
    /// Parses a part of `text`.
    pub fn parse(text: &Arc<Text>, part: &Part, options: ParseOptions<'_>) -> Result<Tree, Error> {
        let mut tree = Self::parse_in_passing(text, part, options)?;
        if let Body::Spanned(spanned) = &mut tree.0 {
            spanned.arena.shrink_to_fit();
        }
        Ok(tree)
    }

    /// As [`Self::parse`], for a tree that is soon dropped.
    pub fn parse_in_passing(
        text: &Arc<Text>,
        part: &Part,
        options: ParseOptions<'_>,
    ) -> Result<Tree, Error> {
        let source = text.as_str();
        let mut arena = build(source, part, options).map_err(|fault| fault.into_error(text))?;
        if !options.skip_keys.is_empty() {
            arena.hide_second_level(source, options.skip_keys);
        }
        Ok(Tree::new(text, arena))
    }

    pub(crate) fn new(text: &Arc<Text>, arena: Arena) -> Tree {
        let text = Arc::clone(text);
        let origins = Mutex::default();
        Tree(Body::Spanned(Spanned {
            text,
            arena,
            origins,
        }))
    }

    pub(crate) fn of_compact(compact: Compact) -> Tree {
        Tree(Body::Compact(compact))
    }

    fn spanned(&self) -> &Spanned {
        match &self.0 {
            Body::Spanned(spanned) => spanned,
            Body::Compact(compact) => compact.original.spanned(),
        }
    }

    /// The slots with their spans.
    pub(crate) fn arena(&self) -> &Arena {
        &self.spanned().arena
    }

    /// The decoded text of a scalar. Anything else has none.
    #[inline]
    pub(crate) fn scalar(&self, index: usize) -> &str {
        match &self.0 {
            Body::Spanned(Spanned { text, arena, .. }) => arena.text(text.as_str(), index),
            Body::Compact(compact) => compact.text(index),
        }
    }

    /// The value of `key` in the mapping at `index`.
    pub(crate) fn get(&self, index: usize, key: &str) -> Option<usize> {
        match &self.0 {
            Body::Spanned(Spanned { text, arena, .. }) => arena.get(text.as_str(), index, key),
            Body::Compact(compact) => compact.get(index, key),
        }
    }

    /// Visits each key of the mapping at `index`, with the slot of its value.
    #[inline(always)]
    pub(crate) fn for_each_key(&self, index: usize, mut visit: impl FnMut(&[u8], usize)) {
        match &self.0 {
            Body::Spanned(Spanned { text, arena, .. }) => {
                for key in arena.keys(index) {
                    visit(arena.bytes(text.as_str(), key), key + 1);
                }
            }
            Body::Compact(compact) => {
                for key in compact.keys(index) {
                    visit(compact.text(key).as_bytes(), key + 1);
                }
            }
        }
    }

    /// Traces a long scalar only once, since each of its lines may be looked for.
    pub(crate) fn origins(
        &self,
        slot: usize,
        bytes: usize,
        trace: impl FnOnce() -> Origins,
    ) -> Arc<Origins> {
        const WORTH_KEEPING: usize = 4 << 10;
        if bytes < WORTH_KEEPING {
            return Arc::new(trace());
        }
        let origins = &self.spanned().origins;
        let mut kept = origins.lock().unwrap_or_else(PoisonError::into_inner);
        Arc::clone(kept.entry(slot).or_insert_with(|| Arc::new(trace())))
    }

    /// Parses the first document of `source`. A source without one gives null.
    pub fn parse_str(source: &str) -> Result<Tree, Error> {
        let text = Arc::new(Text::decode(source.into()));
        Tree::parse(&text, &Part::whole(&text), ParseOptions::default())
    }

    /// A null that spans the first line of `part`, to stand in for a part that did not parse.
    pub fn empty(text: &Arc<Text>, part: &Part) -> Tree {
        Tree::new(text, Arena::null(first_line(text.as_str(), part.range())))
    }

    pub fn root(&self) -> Node<'_> {
        Node::alone(self, 0)
    }

    pub fn text(&self) -> &Arc<Text> {
        &self.spanned().text
    }
}

impl Slots for Tree {
    #[inline]
    fn kind(&self, index: usize) -> Kind {
        match &self.0 {
            Body::Spanned(spanned) => spanned.arena.kind(index),
            Body::Compact(compact) => compact.kind(index),
        }
    }

    #[inline]
    fn after(&self, index: usize) -> usize {
        match &self.0 {
            Body::Spanned(spanned) => spanned.arena.after(index),
            Body::Compact(compact) => compact.after(index),
        }
    }

    #[inline]
    fn is_hidden(&self, index: usize) -> bool {
        match &self.0 {
            Body::Spanned(spanned) => spanned.arena.is_hidden(index),
            Body::Compact(compact) => compact.is_hidden(index),
        }
    }
}

impl fmt::Debug for Tree {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("Tree").field(&self.root()).finish()
    }
}

fn build(source: &str, part: &Part, options: ParseOptions<'_>) -> Result<Arena, Fault> {
    Arena::check_size(source)?;
    let (range, limits) = (part.range(), options.limits);
    if source.get(range.clone()).is_none() {
        return Err(ErrorKind::Cut.at(range.start));
    }
    let want = match limits.strategy {
        Strategy::Fast if !options.skip_keys.is_empty() => {
            Want::AllButGrandchildren(options.skip_keys)
        }
        _ => Want::All,
    };
    match &part.form {
        Form::Unknown => first_document(source, want, limits),
        Form::Yaml => yaml::read(source, &[with_blank_lines(source, range)], want, limits, 0),
        Form::MendedYaml(pieces) => yaml::read(source, pieces, want, limits, 0),
        Form::Json => {
            json::read(&source[..range.end], range.start, want, limits, None).into_result()
        }
        Form::JsonEntry => json::read_entry(&source[..range.end], range.start, want, limits),
        Form::DamagedJson(list_key) => Ok(json::read(
            &source[..range.end],
            range.start,
            want,
            limits,
            Some(list_key),
        )
        .arena),
        Form::Built(arena, index) => Ok(arena.extract(*index as usize)),
    }
}

fn first_document(source: &str, want: Want<'_>, limits: Limits) -> Result<Arena, Fault> {
    let as_yaml = || {
        yaml::read(
            source,
            std::slice::from_ref(&(0..source.len())),
            want,
            limits,
            0,
        )
    };
    if !json::is_likely(source) {
        return as_yaml();
    }
    let start = source.len() - source.trim_ascii_start().len();
    let reading = json::read(source, start, want, limits, None);
    let rest = source[reading.end..].trim_ascii_start();
    match reading.into_result() {
        Ok(arena) if rest.is_empty() || json::is_likely(rest) => Ok(arena),
        Ok(_) => as_yaml(),
        Err(fault) if fault.kind.is_limit() || fault.kind == ErrorKind::Cut => Err(fault),
        Err(fault) => as_yaml().map_err(|_| fault),
    }
}

/// A span stops at its last character, but the blank lines after it can belong to a block scalar.
pub(crate) fn with_blank_lines(source: &str, range: Range<usize>) -> Range<usize> {
    let rest = &source.as_bytes()[range.end..];
    let is_blank = |byte: &u8| matches!(byte, b' ' | b'\t' | b'\r' | b'\n');
    let length = match rest.iter().position(|byte| !is_blank(byte)) {
        Some(text) => memchr::memrchr2(b'\n', b'\r', &rest[..text]).map_or(0, |found| found + 1),
        None => rest.len(),
    };
    range.start..range.end + length
}
