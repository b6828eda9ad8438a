//! A place in a tree: its value, and its bytes.

use std::fmt;
use std::ops::Range;
use std::str::Split;
use std::sync::Arc;

use crate::arena::{Arena, Kind, Slots};
use crate::text::first_line;
use crate::{Text, Tree, lanes, resolve, scalar};

/// The type of a [`Node`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Shape {
    Missing,
    Null,
    Bool,
    Integer,
    Float,
    String,
    Sequence,
    Mapping,
}

/// A value in a [`Tree`], or a *missing* one, so that look-ups chain without options.
///
/// A missing node remembers its nearest existing ancestor, and its spans point there.
#[derive(Clone, Copy)]
pub struct Node<'a> {
    tree: &'a Tree,
    index: u32,
    /// Whether the slot before `index` is its key.
    has_key: bool,
    exists: bool,
}

impl<'a> Node<'a> {
    /// The root, or an item of a sequence.
    pub(crate) fn alone(tree: &'a Tree, index: usize) -> Node<'a> {
        Node {
            tree,
            index: index as u32,
            has_key: false,
            exists: true,
        }
    }

    /// The value of `key` in a mapping. Of duplicate keys, the last wins.
    pub fn get(self, key: &str) -> Node<'a> {
        let found = self.slot().and_then(|index| self.tree.get(index, key));
        found.map_or(self.missing(), |index| self.value_at(index))
    }

    /// [`Node::get`] for each of several keys, in one pass over the mapping.
    #[inline(always)]
    pub fn fields<const N: usize>(self, keys: [&str; N]) -> [Node<'a>; N] {
        let mut values = [self.missing(); N];
        if let Some(index) = self.slot() {
            self.tree.for_each_key(index, |own, value| {
                let is_it = |key: &&str| lanes::are_equal(key.as_bytes(), own);
                if let Some(at) = keys.iter().position(is_it) {
                    values[at] = self.value_at(value);
                }
            });
        }
        values
    }

    /// Follows keys and indexes, as in `spec.containers.0.name`. An empty path is the node itself.
    pub fn at(self, dotted: &str) -> Node<'a> {
        // For steps this short, a set of characters is found sooner than one is by `memchr`.
        dotted
            .split_terminator(['.'])
            .fold(self, |node, step| match node.kind() {
                Some(Kind::Sequence) => step
                    .parse()
                    .map_or(node.missing(), |index| node.item(index)),
                _ => node.get(step),
            })
    }

    /// Follows a dotted path in which `*` is every item of a list or value of a map.
    pub fn all_at(self, dotted: &str) -> Vec<Node<'a>> {
        let mut found = Vec::new();
        self.add_all_at(dotted.split('.'), &mut found);
        found
    }

    fn add_all_at(mut self, mut steps: Split<'_, char>, found: &mut Vec<Node<'a>>) {
        while let Some(step) = steps.next() {
            if step == "*" {
                let values = self.entries().map(|(_, value)| value);
                let children = self.items().chain(values);
                return children.for_each(|child| child.add_all_at(steps.clone(), found));
            }
            self = self.get(step);
        }
        found.push(self);
    }

    /// The item at `index` of a sequence.
    pub fn item(self, index: usize) -> Node<'a> {
        self.items().nth(index).unwrap_or(self.missing())
    }

    /// Whether it is present, even if null.
    pub fn exists(self) -> bool {
        self.exists
    }

    /// Whether it is missing or null.
    pub fn is_null(self) -> bool {
        let text = || self.tree.scalar(self.index as usize).as_bytes();
        self.kind().is_none_or(|kind| kind.is_null(text))
    }

    pub fn shape(self) -> Shape {
        match self.kind() {
            None => Shape::Missing,
            Some(Kind::Mapping) => Shape::Mapping,
            Some(Kind::Sequence) => Shape::Sequence,
            Some(Kind::Quoted | Kind::EncodedString) => Shape::String,
            Some(Kind::Empty | Kind::Plain | Kind::EncodedPlain) => match self.as_str() {
                None => Shape::Null,
                Some(text) if resolve::boolean(text).is_some() => Shape::Bool,
                Some(text) if resolve::is_zero_padded(text) => Shape::String,
                Some(text) if resolve::integer(text).is_some() => Shape::Integer,
                Some(text) if resolve::float(text).is_some() => Shape::Float,
                Some(_) => Shape::String,
            },
        }
    }

    /// The decoded text of any scalar but null, including numbers and booleans.
    pub fn as_str(self) -> Option<&'a str> {
        let kind = self.kind().filter(|kind| !kind.is_collection())?;
        let text = self.tree.scalar(self.index as usize);
        (!kind.is_null(|| text.as_bytes())).then_some(text)
    }

    /// [`Node::as_str`], or the empty string.
    pub fn str(self) -> &'a str {
        self.as_str().unwrap_or("")
    }

    /// A boolean, even if quoted, as in `"True"`.
    pub fn as_bool(self) -> Option<bool> {
        resolve::boolean(self.as_str()?)
    }

    /// An integer, even if quoted.
    pub fn as_i64(self) -> Option<i64> {
        resolve::integer(self.as_str()?)?.try_into().ok()
    }

    /// An integer, even if quoted.
    pub fn as_u64(self) -> Option<u64> {
        resolve::integer(self.as_str()?)?.try_into().ok()
    }

    /// Any number, even if quoted.
    pub fn as_f64(self) -> Option<f64> {
        let text = self.as_str()?;
        resolve::float(text).or_else(|| Some(resolve::integer(text)? as f64))
    }

    /// The items of a sequence. Anything else has none.
    pub fn items(self) -> impl Iterator<Item = Node<'a>> + Clone + 'a {
        let items = self
            .tree
            .items(self.index as usize)
            .take_while(move |_| self.exists);
        items.map(move |index| Node {
            has_key: false,
            ..self.value_at(index)
        })
    }

    /// The entries of a mapping, in order, each key once. Anything else has none.
    pub fn entries(self) -> impl Iterator<Item = (&'a str, Node<'a>)> + Clone + 'a {
        let keys = self
            .tree
            .keys(self.index as usize)
            .take_while(move |_| self.exists);
        keys.map(move |key| (self.tree.scalar(key), self.value_at(key + 1)))
    }

    /// The number of items or entries, which are counted on each call.
    pub fn len(self) -> usize {
        self.items().count() + self.entries().count()
    }

    /// Whether it has no items or entries, which holds for every scalar.
    pub fn is_empty(self) -> bool {
        self.items().next().is_none() && self.entries().next().is_none()
    }

    /// Whether both are the same place in the same tree.
    pub fn is(self, other: Node<'_>) -> bool {
        std::ptr::eq(self.tree, other.tree)
            && (self.index, self.exists) == (other.index, other.exists)
    }

    /// About how many bytes it takes to write out, found without its text.
    pub fn weight(self) -> usize {
        let slots = self
            .slot()
            .map_or(0..0, |index| index..self.tree.after(index));
        slots.map(|index| self.tree.scalar(index).len() + 2).sum()
    }

    /// The positions of the value, with its quotes or block header, and no trailing blank.
    ///
    /// A missing node, or a null that is not written out, gives its [`Node::key_span`].
    pub fn span(self) -> Range<usize> {
        let span = self.own_span();
        if !self.exists || span.is_empty() {
            self.key_span()
        } else {
            span
        }
    }

    /// From its key to the end of its value. Without a key, this is its [`Node::span`].
    pub fn entry_span(self) -> Range<usize> {
        if !self.exists || !self.has_key {
            return self.span();
        }
        // The value of an alias lies before its key.
        let key = self.key_span();
        key.start..key.end.max(self.own_span().end)
    }

    /// The positions of its key. The root and the items of a sequence give their first line.
    pub fn key_span(self) -> Range<usize> {
        if self.has_key {
            self.arena().slots[self.index as usize - 1].span()
        } else {
            first_line(self.text(), self.own_span())
        }
    }

    /// The positions that yield `fragment`, a byte range of [`Node::str`].
    ///
    /// An escape or a folded line break is covered whole. A fragment that is not in the text gives
    /// the [`Node::span`].
    pub fn locate(self, fragment: Range<usize>) -> Range<usize> {
        self.try_locate(fragment).unwrap_or_else(|| self.span())
    }

    fn try_locate(self, fragment: Range<usize>) -> Option<Range<usize>> {
        let (index, decoded) = (self.slot()?, self.as_str()?);
        decoded.get(fragment.clone())?;
        let (base, found) = match self.arena().verbatim(index) {
            Some(range) => (range.start, fragment),
            None => {
                let (base, encoded) = (self.own_span().start, self.arena().encoded(index)?);
                let raw = self.text().get(base..encoded.stop)?;
                let trace = || scalar::Origins::of(raw, encoded.style, decoded);
                (
                    base,
                    self.tree
                        .origins(index, raw.len(), trace)
                        .locate(fragment)?,
                )
            }
        };
        Some(base + found.start..base + found.end)
    }

    /// Its path from a node above it, as in `spec.ports[0].name`. `None` if it is not below that.
    pub fn path_from(self, above: Node<'_>) -> Option<String> {
        if !self.exists || !std::ptr::eq(self.tree, above.tree) {
            return None;
        }
        let (mut path, mut node) = (String::new(), above);
        while node.index != self.index {
            let entries = node.entries().map(|(key, it)| (format!(".{key}"), it));
            let items = (0..)
                .zip(node.items())
                .map(|(at, it)| (format!("[{at}]"), it));
            // Slots are in the order of the text, so the last child that starts in time holds it.
            let holds = |child: &Node<'_>| (node.index + 1..=self.index).contains(&child.index);
            let (step, child) = entries.chain(items).filter(|it| holds(&it.1)).last()?;
            path.push_str(&step);
            node = child;
        }
        Some(path.strip_prefix('.').unwrap_or(&path).into())
    }

    /// The text that its spans refer to.
    pub fn source(self) -> &'a Arc<Text> {
        self.tree.text()
    }

    fn arena(self) -> &'a Arena {
        self.tree.arena()
    }

    fn text(self) -> &'a str {
        self.tree.text().as_str()
    }

    fn slot(self) -> Option<usize> {
        self.exists.then_some(self.index as usize)
    }

    fn kind(self) -> Option<Kind> {
        self.slot().map(|index| self.tree.kind(index))
    }

    fn own_span(self) -> Range<usize> {
        self.arena().slots[self.index as usize].span()
    }

    fn value_at(self, index: usize) -> Node<'a> {
        Node {
            tree: self.tree,
            index: index as u32,
            has_key: true,
            exists: true,
        }
    }

    fn missing(self) -> Node<'a> {
        Node {
            exists: false,
            ..self
        }
    }
}

impl fmt::Debug for Node<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{:?} at {:?}", self.shape(), self.span())
    }
}
