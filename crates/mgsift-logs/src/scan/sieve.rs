//! Finds the literals in each line of a block, without searching a repeated line again.
//!
//! Once folded, most lines equal a recent one, since only their times and counters differ. A line
//! is known by 64 bits of a hash with a random seed, which is cheaper than keeping its text.

use std::hash::{BuildHasher, Hasher};
use std::ops::Range;

use foldhash::quality::RandomState;

use crate::filter::{Selection, fold_into};
use crate::pattern::{Clue, PatternSet};

const SLOTS: usize = 8 << 10;
/// All is forgotten at this many lines or clues.
const MOST_REMEMBERED: usize = 32 << 10;

/// It serves one set of patterns.
#[derive(Default)]
pub(super) struct Sieve {
    hasher: RandomState,
    /// The hash of a recent line, and its place in `searched`.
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

impl Sieve {
    /// Each clue once, with the index of its line, in the order of the lines.
    pub(super) fn sift<'s>(
        &'s mut self,
        patterns: &PatternSet,
        selection: &Selection,
        block: &[u8],
        newlines: &[usize],
    ) -> impl Iterator<Item = (usize, Clue)> + use<'s> {
        self.make_room();
        self.gather_new_lines(selection, block, newlines);
        self.search_new_lines(patterns, selection);
        self.places.iter().enumerate().flat_map(|(line, &place)| {
            let part = self.searched[place as usize].clone();
            let clues = &self.clues[part.start as usize..part.end as usize];
            clues.iter().map(move |&clue| (line, clue))
        })
    }

    fn make_room(&mut self) {
        if self.searched.len().max(self.clues.len()) >= MOST_REMEMBERED {
            self.recent.clear();
            self.searched.clear();
            self.clues.clear();
        }
        self.recent.resize(SLOTS, None);
    }

    fn gather_new_lines(&mut self, selection: &Selection, block: &[u8], newlines: &[usize]) {
        fold_into(block, &mut self.new_text);
        self.new_ends.clear();
        self.places.clear();
        let (mut start, mut kept) = (0, 0);
        for &newline in newlines {
            let line = std::mem::replace(&mut start, newline + 1)..newline + 1;
            let mut hasher = self.hasher.build_hasher();
            hasher.write_usize(selection.id());
            hasher.write(&self.new_text[line.clone()]);
            let hash = hasher.finish();
            let slot = hash as usize % SLOTS;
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

    fn search_new_lines(&mut self, patterns: &PatternSet, selection: &Selection) {
        let first_place = self.searched.len() - self.new_ends.len();
        let mut found: Vec<(u32, Clue)> = Vec::new();
        patterns.search(selection, &self.new_text, |offset, clue| {
            let line = self.new_ends.partition_point(|&end| end <= offset);
            let place = (first_place + line) as u32;
            // A long line may hold one literal a million times.
            let mut of_line = found.iter().rev().take_while(|it| it.0 == place);
            if of_line.all(|it| it.1 != clue) {
                found.push((place, clue));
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
