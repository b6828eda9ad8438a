//! Many patterns behind one literal search.

use std::collections::BTreeMap;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering};

use super::Pattern;
use super::clean::Cleaner;
use crate::filter::{Filter, Selection, fold, fold_into};

/// How Go and JSON escape the start of a colour code.
const ESCAPED_COLOURS: [&str; 2] = [r"\x1b[", r"\u001b["];

/// The patterns of a run. Build it once, and share it among threads.
#[derive(Debug)]
pub struct PatternSet {
    pub(crate) id: SetId,
    patterns: Vec<Pattern>,
    /// Made at first use, so that the input is read meanwhile.
    literals: OnceLock<Literals>,
    /// The patterns without a literal.
    pub(crate) unfiltered: Vec<usize>,
}

/// Tells a set from every other that the process has made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct SetId(u64);

#[derive(Debug)]
struct Literals {
    filter: Filter,
    everything: Selection,
    /// For each literal of the filter, what finding it means.
    clues: Vec<Vec<Clue>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Clue {
    /// This pattern may match.
    Pattern(usize),
    /// A colour code may be hiding a literal.
    Colour,
}

impl Clue {
    /// Whether it matters in a log to which the `enabled` patterns apply.
    pub(crate) fn applies(self, enabled: &[bool]) -> bool {
        match self {
            Self::Pattern(index) => enabled.get(index) == Some(&true),
            Self::Colour => true,
        }
    }
}

/// Scratch space for the search of one line.
#[derive(Default)]
pub(crate) struct Buffers {
    cleaner: Cleaner,
    folded: Vec<u8>,
}

impl Literals {
    fn of(patterns: &[Pattern]) -> Self {
        let colours = ESCAPED_COLOURS.map(|code| code.bytes().map(fold).collect::<Vec<u8>>());
        let mut clues: BTreeMap<&[u8], Vec<Clue>> = BTreeMap::new();
        for code in &colours {
            clues.insert(code, vec![Clue::Colour]);
        }
        for (index, pattern) in patterns.iter().enumerate() {
            for literal in pattern.compiled.required.first().into_iter().flatten() {
                clues.entry(literal).or_default().push(Clue::Pattern(index));
            }
        }
        let filter = Filter::new(clues.keys().map(|literal| literal.to_vec()).collect());
        Self {
            everything: filter.select(|_| true),
            filter,
            clues: clues.into_values().collect(),
        }
    }
}

impl PatternSet {
    pub fn new(patterns: Vec<Pattern>) -> PatternSet {
        static MADE: AtomicU64 = AtomicU64::new(0);
        let unfiltered = (0..patterns.len()).filter(|&index| !patterns[index].has_literal());
        Self {
            id: SetId(MADE.fetch_add(1, Ordering::Relaxed)),
            unfiltered: unfiltered.collect(),
            literals: OnceLock::new(),
            patterns,
        }
    }

    fn literals(&self) -> &Literals {
        self.literals.get_or_init(|| Literals::of(&self.patterns))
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
            &self.literals().everything,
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
        fold_into(cleaner.clean(text, 0).text.as_bytes(), folded);
        self.search(selection, folded, |_, clue| {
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
        let applies = |clue: &Clue| clue.applies(enabled);
        let Literals { filter, clues, .. } = self.literals();
        filter.select(|literal| clues[literal].iter().any(applies))
    }

    /// Reports an offset inside each literal found in folded text.
    pub(crate) fn search(
        &self,
        selection: &Selection,
        folded: &[u8],
        mut report: impl FnMut(usize, Clue),
    ) {
        let Literals { filter, clues, .. } = self.literals();
        filter.search(selection, folded, |offset, literal| {
            for &clue in &clues[literal] {
                report(offset, clue);
            }
        });
    }
}
