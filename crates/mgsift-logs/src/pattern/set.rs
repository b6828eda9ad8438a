//! Many patterns behind one literal search.

use std::collections::BTreeMap;

use super::Pattern;
use super::clean::Cleaner;
use crate::filter::{Filter, Selection, fold, fold_into};

/// How Go and JSON escape the start of a colour code.
const ESCAPED_COLOURS: [&str; 2] = [r"\x1b[", r"\u001b["];

/// The patterns of a run. Build it once, and share it among threads.
#[derive(Debug)]
pub struct PatternSet {
    patterns: Vec<Pattern>,
    filter: Filter,
    everything: Selection,
    /// For each literal of the filter, what finding it means.
    clues: Vec<Vec<Clue>>,
    /// The patterns without a literal.
    pub(crate) unfiltered: Vec<usize>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Clue {
    /// This pattern may match.
    Pattern(usize),
    /// A colour code may be hiding a literal.
    Colour,
}

/// Scratch space for the search of one line.
#[derive(Default)]
pub(crate) struct Buffers {
    cleaner: Cleaner,
    folded: Vec<u8>,
}

impl PatternSet {
    pub fn new(patterns: Vec<Pattern>) -> PatternSet {
        let colours = ESCAPED_COLOURS.map(|code| code.bytes().map(fold).collect::<Vec<u8>>());
        let mut clues: BTreeMap<&[u8], Vec<Clue>> = BTreeMap::new();
        for code in &colours {
            clues.insert(code, vec![Clue::Colour]);
        }
        let mut unfiltered = Vec::new();
        for (index, pattern) in patterns.iter().enumerate() {
            let Some(choices) = pattern.compiled.required.first() else {
                unfiltered.push(index);
                continue;
            };
            for literal in choices {
                clues.entry(literal).or_default().push(Clue::Pattern(index));
            }
        }
        let filter = Filter::new(clues.keys().map(|literal| literal.to_vec()).collect());
        Self {
            everything: filter.select(|_| true),
            filter,
            clues: clues.into_values().collect(),
            unfiltered,
            patterns,
        }
    }

    pub fn patterns(&self) -> &[Pattern] {
        &self.patterns
    }

    /// Frees the automata that searches have built. A later search builds what it needs again.
    pub fn release_caches(&self) {
        self.patterns
            .iter()
            .for_each(|it| it.compiled.release_caches());
    }

    /// The sorted indexes of the patterns that may match `text`: those whose literals occur in it,
    /// and those that have none.
    pub fn candidates(&self, text: &str) -> Vec<usize> {
        let mut candidates = self.unfiltered.clone();
        self.add_candidates(
            &self.everything,
            text,
            &mut Buffers::default(),
            &mut candidates,
        );
        candidates
    }

    /// Adds the patterns whose literals occur in `text` once it is clean, and sorts them all.
    pub(crate) fn add_candidates(
        &self,
        selection: &Selection,
        text: &str,
        Buffers { cleaner, folded }: &mut Buffers,
        candidates: &mut Vec<usize>,
    ) {
        let clean = cleaner.clean(text, 0).text.as_bytes();
        self.search(selection, clean, folded, |_, clue| {
            if let Clue::Pattern(index) = clue
                && !candidates.contains(&index)
            {
                candidates.push(index);
            }
        });
        candidates.sort_unstable();
    }

    /// What to search a log for, given which patterns apply to it.
    pub(crate) fn select(&self, enabled: &[bool]) -> Selection {
        let applies = |clue: &Clue| match clue {
            Clue::Pattern(index) => enabled.get(*index) == Some(&true),
            Clue::Colour => true,
        };
        self.filter
            .select(|literal| self.clues[literal].iter().any(applies))
    }

    /// Reports an offset inside each literal found in `bytes`. `folded` is scratch space.
    pub(crate) fn search(
        &self,
        selection: &Selection,
        bytes: &[u8],
        folded: &mut Vec<u8>,
        mut report: impl FnMut(usize, Clue),
    ) {
        fold_into(bytes, folded);
        self.filter.search(selection, folded, |offset, literal| {
            for &clue in &self.clues[literal] {
                report(offset, clue);
            }
        });
    }
}
