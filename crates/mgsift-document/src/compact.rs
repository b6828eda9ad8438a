//! Trees without their text: four bytes for each key and value, and words that many trees share.
//!
//! A compact tree has the slots of the tree that it was made from, in their order. So a span is
//! found by parsing the text again, which only the few trees that are cited ever need.

use std::hash::BuildHasher;
use std::ops::Range;
use std::sync::{Arc, LazyLock};

use foldhash::fast::RandomState;
use hashbrown::HashTable;

use crate::arena::{Kind, Slots};
use crate::{Tree, lanes};

/// Gives the same tree again.
pub type Reparse = Box<dyn FnOnce() -> Tree + Send>;

pub(crate) struct Compact {
    cells: Box<[Cell]>,
    words: Arc<Words>,
    pub(crate) original: LazyLock<Box<Tree>, Box<dyn FnOnce() -> Box<Tree> + Send>>,
}

/// A slot's kind, whether it is hidden, and a collection's descendants or a scalar's word.
#[derive(Clone, Copy)]
struct Cell(u32);

const KINDS: [Kind; 8] = [
    Kind::Mapping,
    Kind::Sequence,
    Kind::Empty,
    Kind::Plain,
    Kind::Quoted,
    Kind::EncodedPlain,
    Kind::EncodedString,
    Kind::Empty,
];
const HIDDEN: u32 = KINDS.len() as u32;
const LINK_SHIFT: u32 = 4;

impl Cell {
    fn new(kind: Kind, is_hidden: bool, link: usize) -> Option<Self> {
        let link = u32::try_from(link).ok()?.checked_mul(1 << LINK_SHIFT)?;
        Some(Self(
            link | if is_hidden { HIDDEN } else { 0 } | kind as u32,
        ))
    }

    fn kind(self) -> Kind {
        KINDS[self.0 as usize % KINDS.len()]
    }

    fn link(self) -> usize {
        (self.0 >> LINK_SHIFT) as usize
    }
}

/// The distinct texts of some scalars, end to end.
struct Words {
    text: String,
    /// One more than there are words.
    starts: Vec<u32>,
}

impl Words {
    #[inline]
    fn range(&self, word: usize) -> Range<usize> {
        self.starts[word] as usize..self.starts[word + 1] as usize
    }

    #[inline]
    fn is(&self, word: usize, text: &str) -> bool {
        lanes::are_equal(&self.text.as_bytes()[self.range(word)], text.as_bytes())
    }
}

/// Makes trees compact together, so that they share their words.
pub struct Compactor {
    words: Words,
    /// The number of each of the words.
    numbers: HashTable<usize>,
    hasher: RandomState,
    trees: Vec<(Box<[Cell]>, Reparse)>,
}

impl Default for Compactor {
    fn default() -> Self {
        Self {
            words: Words {
                text: String::new(),
                starts: vec![0],
            },
            numbers: HashTable::new(),
            hasher: RandomState::default(),
            trees: Vec::new(),
        }
    }
}

impl Compactor {
    /// Tells whether it took the tree, which it does unless there are gigabytes of words.
    pub fn add(&mut self, tree: &Tree, reparse: Reparse) -> bool {
        let cells = self.cells(tree);
        cells.map(|it| self.trees.push((it, reparse))).is_some()
    }

    /// The trees that it took, in their order.
    pub fn finish(mut self) -> impl Iterator<Item = Tree> {
        self.words.text.shrink_to_fit();
        self.words.starts.shrink_to_fit();
        let words = Arc::new(self.words);
        self.trees.into_iter().map(move |(cells, reparse)| {
            Tree::of_compact(Compact {
                cells,
                words: Arc::clone(&words),
                original: LazyLock::new(Box::new(|| Box::new(reparse()))),
            })
        })
    }

    fn cells(&mut self, tree: &Tree) -> Option<Box<[Cell]>> {
        let (arena, source) = (tree.arena(), tree.text().as_str());
        let mut cells = Vec::with_capacity(arena.slots.len());
        for (index, slot) in arena.slots.iter().enumerate() {
            let link = match slot.is_collection() {
                true => arena.after(index) - index - 1,
                false => self.number(arena.text(source, index), index)?,
            };
            cells.push(Cell::new(slot.kind, arena.is_hidden(index), link)?);
        }
        Some(cells.into())
    }

    fn number(&mut self, word: &str, slot: usize) -> Option<usize> {
        // Replicas have most words in the same places.
        let last = self.trees.last().and_then(|(cells, _)| cells.get(slot));
        if let Some(cell) = last.filter(|cell| !cell.kind().is_collection())
            && self.words.is(cell.link(), word)
        {
            return Some(cell.link());
        }
        let Self {
            words,
            numbers,
            hasher,
            ..
        } = self;
        let hash = hasher.hash_one(word.as_bytes());
        if let Some(&known) = numbers.find(hash, |&it| words.is(it, word)) {
            return Some(known);
        }
        let number = numbers.len();
        words
            .starts
            .push(u32::try_from(words.text.len() + word.len()).ok()?);
        words.text.push_str(word);
        let rehash = |&it: &usize| hasher.hash_one(&words.text.as_bytes()[words.range(it)]);
        numbers.insert_unique(hash, number, rehash);
        Some(number)
    }
}

impl Slots for Compact {
    #[inline]
    fn kind(&self, index: usize) -> Kind {
        self.cells[index].kind()
    }

    #[inline]
    fn after(&self, index: usize) -> usize {
        let cell = self.cells[index];
        index + 1 + usize::from(cell.kind().is_collection()) * cell.link()
    }

    #[inline]
    fn is_hidden(&self, index: usize) -> bool {
        self.cells[index].0 & HIDDEN != 0
    }
}

impl Compact {
    #[inline]
    pub(crate) fn text(&self, index: usize) -> &str {
        let cell = self.cells[index];
        match cell.kind().is_collection() {
            true => "",
            false => &self.words.text[self.words.range(cell.link())],
        }
    }

    pub(crate) fn get(&self, index: usize, key: &str) -> Option<usize> {
        let is_it = |&at: &usize| self.words.is(self.cells[at].link(), key);
        Some(self.keys(index).find(is_it)? + 1)
    }
}
