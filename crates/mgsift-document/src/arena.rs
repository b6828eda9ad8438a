//! The storage of a tree: one slot for each key and value, in document order.
//!
//! A collection's slot is followed by those of its children, and a key's by that of its value.
//! Sizes are relative, so a subtree can be copied as it is.

use std::ops::Range;
use std::sync::OnceLock;

use foldhash::{HashSet, HashSetExt};

use crate::error::Fault;
use crate::scalar::{self, Style};
use crate::{ErrorKind, lanes};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Mapping,
    Sequence,
    /// A null that is not written out, or a value that was passed over.
    Empty,
    /// A scalar whose type depends on its text, which is its span.
    Plain,
    /// A string whose text is its span without the quotes.
    Quoted,
    /// Like `Plain`, but its text is in an [`Encoded`].
    EncodedPlain,
    /// A string whose text is in an [`Encoded`].
    EncodedString,
}

impl Kind {
    #[inline]
    pub(crate) fn is_collection(self) -> bool {
        matches!(self, Kind::Mapping | Kind::Sequence)
    }

    #[inline]
    pub(crate) fn is_null<'a>(self, text: impl FnOnce() -> &'a [u8]) -> bool {
        match self {
            Kind::Empty => true,
            Kind::Plain => matches!(text(), b"null" | b"~" | b"Null" | b"NULL"),
            _ => false,
        }
    }
}

/// The shape of a tree, however its slots are stored.
pub(crate) trait Slots {
    fn kind(&self, index: usize) -> Kind;

    /// The index that follows the subtree at `index`.
    fn after(&self, index: usize) -> usize;

    fn is_hidden(&self, index: usize) -> bool;

    /// The items of the slot at `index`, if it is a sequence.
    #[inline]
    fn items(&self, index: usize) -> impl Iterator<Item = usize> + Clone {
        children(self, index, Kind::Sequence, 0)
    }

    /// The visible keys of the slot at `index`, if it is a mapping.
    #[inline]
    fn keys(&self, index: usize) -> impl Iterator<Item = usize> + Clone {
        children(self, index, Kind::Mapping, 1).filter(|&key| !self.is_hidden(key))
    }
}

#[inline]
fn children<S: Slots + ?Sized>(
    slots: &S,
    index: usize,
    kind: Kind,
    key_slots: usize,
) -> impl Iterator<Item = usize> + Clone {
    let mut next = index + 1;
    let end = if slots.kind(index) == kind {
        slots.after(index)
    } else {
        next
    };
    std::iter::from_fn(move || {
        let child = (next < end).then_some(next)?;
        next = slots.after(child + key_slots);
        Some(child)
    })
}

/// The standing of a key in its mapping.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Standing {
    Own,
    /// Brought in by `<<`, so it yields to the mapping's own keys.
    Merged,
    /// Overridden by a duplicate, or left out on request.
    Hidden,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Slot {
    start: u32,
    end: u32,
    /// A collection's number of descendants, or the index of a scalar's [`Encoded`].
    link: u32,
    pub(crate) kind: Kind,
    pub(crate) standing: Standing,
}

impl Slot {
    pub(crate) fn span(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    pub(crate) fn is_collection(self) -> bool {
        self.kind.is_collection()
    }

    fn is_encoded(self) -> bool {
        matches!(self.kind, Kind::EncodedPlain | Kind::EncodedString)
    }
}

/// A scalar whose text differs from its source. It is decoded when first asked for.
#[derive(Clone, Debug)]
pub(crate) struct Encoded {
    pub(crate) style: Style,
    /// The end of its source, which for a block scalar takes in the blank lines after its span.
    pub(crate) stop: usize,
    pub(crate) text: OnceLock<Box<str>>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Arena {
    pub(crate) slots: Vec<Slot>,
    encoded: Vec<Encoded>,
    /// Whether a value may mean something else when read alone, as one with an alias does.
    pub(crate) needs_context: bool,
    /// What its aliases expanded to, as the limit counts it.
    pub(crate) alias_nodes: usize,
    /// Whether lines were left out of its source, so that a span may cover more than its value.
    pub(crate) has_gaps: bool,
}

impl Slots for Arena {
    #[inline]
    fn kind(&self, index: usize) -> Kind {
        self.slots[index].kind
    }

    #[inline]
    fn after(&self, index: usize) -> usize {
        let slot = self.slots[index];
        index + 1 + usize::from(slot.is_collection()) * slot.link as usize
    }

    #[inline]
    fn is_hidden(&self, index: usize) -> bool {
        self.slots[index].standing == Standing::Hidden
    }
}

impl Arena {
    /// Refuses a text whose positions do not fit in a slot.
    pub(crate) fn check_size(source: &str) -> Result<(), Fault> {
        match u32::try_from(source.len()) {
            Ok(_) => Ok(()),
            Err(_) => Err(ErrorKind::TooLarge.at(0)),
        }
    }

    /// A tree that is one null.
    pub(crate) fn null(span: Range<usize>) -> Arena {
        let mut arena = Arena::default();
        arena.push(Kind::Empty, span);
        arena
    }

    #[inline]
    pub(crate) fn push(&mut self, kind: Kind, span: Range<usize>) -> usize {
        self.slots.push(Slot {
            start: span.start as u32,
            end: span.end as u32,
            link: 0,
            kind,
            standing: Standing::Own,
        });
        self.slots.len() - 1
    }

    pub(crate) fn push_encoded(&mut self, kind: Kind, span: Range<usize>, encoded: Encoded) {
        let index = self.push(kind, span);
        self.slots[index].link = self.encoded.len() as u32;
        self.encoded.push(encoded);
    }

    /// Adds a scalar to be decoded on demand from `span.start..stop`.
    pub(crate) fn push_lazy(&mut self, style: Style, span: Range<usize>, stop: usize) {
        let kind = match style {
            Style::Plain => Kind::EncodedPlain,
            _ => Kind::EncodedString,
        };
        let text = OnceLock::new();
        self.push_encoded(kind, span, Encoded { style, stop, text });
    }

    /// Ends the collection at `index`, whose children are all the slots after it.
    pub(crate) fn close(&mut self, source: &str, index: usize, end: usize) {
        self.close_unchecked(index, end);
        let mut glances = Glances::default();
        (self.keys(index)).for_each(|key| glances.add(self.bytes(source, key)));
        self.check_keys(source, index, &glances);
    }

    /// As [`Self::close`], for a reader that goes on to call [`Self::check_keys`].
    #[inline]
    pub(crate) fn close_unchecked(&mut self, index: usize, end: usize) {
        let descendants = self.slots.len() - index - 1;
        let slot = &mut self.slots[index];
        slot.end = slot.start.max(end as u32);
        slot.link = descendants as u32;
    }

    /// Hides the repeated keys of a collection, given the glances at all of its keys.
    #[inline]
    pub(crate) fn check_keys(&mut self, source: &str, index: usize, glances: &Glances) {
        if glances.has_repeat {
            self.hide_repeated_keys(source, index);
        }
    }

    /// Forgets the slots from `index` on. Not for trees with aliases, which share scalars.
    #[inline]
    pub(crate) fn truncate(&mut self, index: usize) {
        if let Some(first) = self.slots[index..].iter().find(|slot| slot.is_encoded()) {
            self.encoded.truncate(first.link as usize);
        }
        self.slots.truncate(index);
    }

    pub(crate) fn shrink_to_fit(&mut self) {
        self.slots.shrink_to_fit();
        self.encoded.shrink_to_fit();
    }

    /// The value of `key` in the mapping at `index`.
    pub(crate) fn get(&self, source: &str, index: usize, key: &str) -> Option<usize> {
        if self.slots[index].kind != Kind::Mapping {
            return None;
        }
        let (mut at, end) = (index + 1, self.after(index));
        while at < end {
            let slot = self.slots[at];
            // Most keys are plain, and told apart by their length without a look at the source.
            let may_be = slot.kind != Kind::Plain || (slot.end - slot.start) as usize == key.len();
            if may_be
                && slot.standing != Standing::Hidden
                && lanes::are_equal(self.bytes(source, at), key.as_bytes())
            {
                return Some(at + 1);
            }
            at = self.after(at + 1);
        }
        None
    }

    pub(crate) fn encoded(&self, index: usize) -> Option<&Encoded> {
        let slot = self.slots[index];
        slot.is_encoded().then(|| &self.encoded[slot.link as usize])
    }

    /// Where a scalar's text stands in the source, if it stands there unchanged.
    #[inline]
    pub(crate) fn verbatim(&self, index: usize) -> Option<Range<usize>> {
        let slot = self.slots[index];
        let span = slot.span();
        match slot.kind {
            Kind::Plain => Some(span),
            Kind::Quoted => Some(span.start + 1..span.end - 1),
            _ => None,
        }
    }

    /// The decoded text of a scalar. Anything else has none.
    pub(crate) fn text<'a>(&'a self, source: &'a str, index: usize) -> &'a str {
        if let Some(range) = self.verbatim(index) {
            return &source[range];
        }
        self.encoded(index).map_or("", |encoded| {
            let raw = self.slots[index].span().start..encoded.stop;
            encoded
                .text
                .get_or_init(|| scalar::decode(&source[raw], encoded.style).into())
        })
    }

    /// [`Arena::text`] without the checks of slicing a string.
    #[inline]
    pub(crate) fn bytes<'a>(&'a self, source: &'a str, index: usize) -> &'a [u8] {
        match self.verbatim(index) {
            Some(range) => &source.as_bytes()[range],
            None => self.text(source, index).as_bytes(),
        }
    }

    pub(crate) fn is_null(&self, source: &str, index: usize) -> bool {
        self.kind(index).is_null(|| self.bytes(source, index))
    }

    /// A copy of the subtree at `index`.
    pub(crate) fn extract(&self, index: usize) -> Arena {
        let mut copy = Arena::default();
        for mut slot in self.slots[index..self.after(index)].iter().copied() {
            if slot.is_encoded() {
                copy.encoded.push(self.encoded[slot.link as usize].clone());
                slot.link = copy.encoded.len() as u32 - 1;
            }
            copy.slots.push(slot);
        }
        copy
    }

    /// Hides the given keys in the mappings that are values of the root.
    pub(crate) fn hide_second_level(&mut self, source: &str, names: &[&str]) {
        let second_level = self.keys(0).flat_map(|key| self.keys(key + 1));
        let named = second_level.filter(|&key| names.contains(&self.text(source, key)));
        self.hide(named.collect());
    }

    fn hide(&mut self, keys: Vec<usize>) {
        for key in keys {
            self.slots[key].standing = Standing::Hidden;
        }
    }

    /// The last of a mapping's own keys wins, and failing that the first merged one.
    fn hide_repeated_keys(&mut self, source: &str, index: usize) {
        let (own, merged): (Vec<usize>, Vec<usize>) = self
            .keys(index)
            .partition(|&key| self.slots[key].standing == Standing::Own);
        let mut seen = HashSet::with_capacity(own.len());
        let by_rank = own.into_iter().rev().chain(merged);
        let losers = by_rank
            .filter(|&key| !seen.insert(self.bytes(source, key)))
            .collect();
        self.hide(losers);
    }
}

/// A quick test that most mappings pass: no two keys look alike at a glance.
#[derive(Default)]
pub(crate) struct Glances {
    seen: [u64; 16],
    has_repeat: bool,
}

impl Glances {
    #[inline]
    pub(crate) fn add(&mut self, key: &[u8]) {
        let byte = |at: usize| key.get(at).map_or(0, |&byte| usize::from(byte));
        let length = key.len();
        let glance =
            length * 131 + byte(0) * 31 + byte(length / 2) * 7 + byte(length.wrapping_sub(1));
        let (word, bit) = (&mut self.seen[glance / 64 % 16], 1 << (glance % 64));
        self.has_repeat |= *word & bit != 0;
        *word |= bit;
    }
}
