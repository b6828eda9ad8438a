//! Remembers what patterns found in recent texts, since logs repeat themselves and each other.
//!
//! A text is known by 64 bits of a hash with a random seed, which is cheaper than keeping it.

use std::hash::{BuildHasher, Hash};
use std::ops::Range;

use foldhash::HashMap;
use foldhash::quality::RandomState;

use crate::pattern::compiled::Captures;

/// All is forgotten at this many texts, or at this many ranges.
const MOST_TEXTS: usize = 7 << 10;
const MOST_RANGES: usize = 16 << 10;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Fingerprint(u64);

#[derive(Default)]
pub(super) struct Memo {
    hasher: RandomState,
    /// Each text's part of `ranges`.
    known: HashMap<Fingerprint, Range<u32>>,
    /// Counted from the start of their text.
    ranges: Captures,
}

impl Memo {
    pub(super) fn fingerprint(&self, text: impl Hash) -> Fingerprint {
        Fingerprint(self.hasher.hash_one(text))
    }

    /// Adds to `found` what was found in a text, which now lies at `start`. Tells whether it is known.
    pub(super) fn recall(&self, text: Fingerprint, start: usize, found: &mut Captures) -> bool {
        let Some(part) = self.known.get(&text) else {
            return false;
        };
        let ranges = self.ranges[part.start as usize..part.end as usize].iter();
        let moved = |range: &Range<usize>| range.start + start..range.end + start;
        found.extend(ranges.map(|range| range.as_ref().map(moved)));
        true
    }

    /// Keeps what was found in a text that lay at `start`.
    pub(super) fn remember(
        &mut self,
        text: Fingerprint,
        start: usize,
        found: &[Option<Range<usize>>],
    ) {
        if found.len() > MOST_RANGES {
            return;
        }
        if self.known.len() == MOST_TEXTS || self.ranges.len() + found.len() > MOST_RANGES {
            self.known.clear();
            self.ranges.clear();
        }
        let first = self.ranges.len() as u32;
        let moved = |range: &Range<usize>| range.start - start..range.end - start;
        (self.ranges).extend(found.iter().map(|range| range.as_ref().map(moved)));
        self.known.insert(text, first..self.ranges.len() as u32);
    }
}
