//! Remembers what an expression found in recent stretches of text, since logs repeat themselves.
//!
//! What is found in a stretch depends only on its text and its two neighbouring characters.

use std::ops::Range;

use crate::pattern::compiled::Captures;

const ENTRIES: usize = 16;
const MAX_TEXT_BYTES: usize = 2 << 10;

#[derive(Default)]
pub(super) struct Memo {
    entries: Vec<Entry>,
    oldest: usize,
}

#[derive(Default)]
struct Entry {
    /// The stretch and its neighbours. The ranges below are within it.
    text: String,
    stretch: Range<usize>,
    found: Captures,
}

impl Memo {
    /// Does what `search` does, which is to add to `found` the ranges that it finds in a stretch.
    pub(super) fn add_found(
        &mut self,
        text: &str,
        stretch: Range<usize>,
        found: &mut Captures,
        search: impl FnOnce(&str, Range<usize>, &mut Captures),
    ) {
        if stretch.len() > MAX_TEXT_BYTES {
            return search(text, stretch, found);
        }
        let cut = text.floor_char_boundary(stretch.start.saturating_sub(1));
        let text = &text[cut..text.ceil_char_boundary(stretch.end + 1)];
        let stretch = stretch.start - cut..stretch.end - cut;
        let is_it = |entry: &Entry| entry.stretch == stretch && entry.text == text;
        let index = self.entries.iter().position(is_it).unwrap_or_else(|| {
            let index = self.oldest;
            self.oldest = (index + 1) % ENTRIES;
            if index == self.entries.len() {
                self.entries.push(Entry::default());
            }
            let entry = &mut self.entries[index];
            text.clone_into(&mut entry.text);
            entry.stretch = stretch.clone();
            entry.found.clear();
            search(text, stretch, &mut entry.found);
            index
        });
        let moved = |range: &Range<usize>| range.start + cut..range.end + cut;
        let ranges = self.entries[index].found.iter();
        found.extend(ranges.map(|range| range.as_ref().map(moved)));
    }
}
