//! Finds the literals in each line of a log, without searching a repeated line again.
//!
//! Once folded, most lines equal a recent one, since only their times and counters differ. A line
//! is known by 64 bits of a hash with a random seed, which is cheaper than keeping its text.

use std::hash::{BuildHasher, Hasher};
use std::ops::Range;

use foldhash::quality::RandomState;

use crate::filter::{Selection, fold_into};
use crate::pattern::{Clue, PatternSet};

/// A short log gets a small table, which is made sooner.
const BLOCK_BYTES_A_SLOT: usize = 32;
const MOST_SLOTS: usize = 4 << 10;
/// All is forgotten at this many lines or clues.
const MOST_REMEMBERED: usize = 16 << 10;

pub(super) struct Sieve<'a> {
    patterns: &'a PatternSet,
    selection: Selection,
    enabled: &'a [bool],
    hasher: RandomState,
    /// The hash of a recent line, and its place in `searched`. The length is a power of two.
    recent: Vec<Option<(u64, u32)>>,
    /// For each line that was searched, its part of `clues`.
    searched: Vec<Range<u32>>,
    clues: Vec<Clue>,
    /// For each line of the block, its place in `searched`.
    places: Vec<u32>,
    /// The block's new lines, folded, and where each ends in that.
    new_text: Vec<u8>,
    new_ends: Vec<usize>,
}

impl<'a> Sieve<'a> {
    pub(super) fn new(patterns: &'a PatternSet, selection: Selection, enabled: &'a [bool]) -> Self {
        Self {
            patterns,
            selection,
            enabled,
            hasher: RandomState::default(),
            recent: Vec::new(),
            searched: Vec::new(),
            clues: Vec::new(),
            places: Vec::new(),
            new_text: Vec::new(),
            new_ends: Vec::new(),
        }
    }

    /// Reports each clue once, with the index of its line, in the order of the lines.
    pub(super) fn sift(
        &mut self,
        block: &[u8],
        newlines: &[usize],
        mut report: impl FnMut(usize, Clue),
    ) {
        self.make_room(block.len());
        self.gather_new_lines(block, newlines);
        self.search_new_lines();
        for (line, &place) in self.places.iter().enumerate() {
            for clue in self.searched[place as usize].clone() {
                report(line, self.clues[clue as usize]);
            }
        }
    }

    fn make_room(&mut self, block_bytes: usize) {
        let slots = (block_bytes / BLOCK_BYTES_A_SLOT).next_power_of_two();
        let slots = slots.clamp(self.recent.len(), MOST_SLOTS);
        let is_full = self.searched.len().max(self.clues.len()) >= MOST_REMEMBERED;
        if is_full || slots > self.recent.len() {
            self.recent.clear();
            self.recent.resize(slots, None);
            self.searched.clear();
            self.clues.clear();
        }
    }

    fn gather_new_lines(&mut self, block: &[u8], newlines: &[usize]) {
        fold_into(block, &mut self.new_text);
        self.new_ends.clear();
        self.places.clear();
        let (mut start, mut kept) = (0, 0);
        for &newline in newlines {
            let line = std::mem::replace(&mut start, newline + 1)..newline + 1;
            let mut hasher = self.hasher.build_hasher();
            hasher.write(&self.new_text[line.clone()]);
            let hash = hasher.finish();
            let slot = hash as usize & (self.recent.len() - 1);
            let place = match self.recent[slot] {
                Some((known, place)) if known == hash => place,
                _ => {
                    let place = self.searched.len() as u32;
                    self.recent[slot] = Some((hash, place));
                    self.searched.push(0..0);
                    self.new_text.copy_within(line.clone(), kept);
                    kept += line.len();
                    self.new_ends.push(kept);
                    place
                }
            };
            self.places.push(place);
        }
        self.new_text.truncate(kept);
    }

    fn search_new_lines(&mut self) {
        let first_place = self.searched.len() - self.new_ends.len();
        let mut found: Vec<(u32, Clue)> = Vec::new();
        (self.patterns).search(&self.selection, &self.new_text, |offset, clue| {
            if clue.applies(self.enabled) {
                let line = self.new_ends.partition_point(|&end| end <= offset);
                let place = (first_place + line) as u32;
                // A long line may hold one literal a million times.
                let mut of_line = found.iter().rev().take_while(|it| it.0 == place);
                if of_line.all(|it| it.1 != clue) {
                    found.push((place, clue));
                }
            }
        });
        found.sort_unstable();
        found.dedup();
        for of_line in found.chunk_by(|a, b| a.0 == b.0) {
            let start = self.clues.len() as u32;
            self.clues.extend(of_line.iter().map(|it| it.1));
            self.searched[of_line[0].0 as usize] = start..self.clues.len() as u32;
        }
    }
}
