//! Finds every occurrence of hundreds of literals in folded text.
//!
//! An Aho-Corasick automaton takes a dependent step for each byte, and its SIMD searcher holds only
//! a few dozen literals. So long literals, which are most, go to a table that is probed at every
//! fourth byte, and only the others to the SIMD searcher.

mod grams;
mod short;

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use grams::Grams;
pub(crate) use mgsift_regex::fold;
use mgsift_regex::{LONG_LITERAL, rarity};
use short::Short;

const _: () = assert!(LONG_LITERAL == grams::GRAM + grams::STRIDE - 1);

pub(crate) fn fold_into(bytes: &[u8], folded: &mut Vec<u8>) {
    folded.clear();
    folded.extend(bytes.iter().map(|&byte| fold(byte)));
}

#[derive(Debug)]
pub(crate) struct Filter {
    literals: Vec<Vec<u8>>,
    long: Grams,
    /// With the long ones that [`Grams`] do not suit.
    short: Vec<usize>,
    /// By the short literals in them. Scopes are few, so most logs share one.
    selections: Mutex<HashMap<Vec<usize>, Selection>>,
}

/// Searchers for some of the short literals. Each costs time, where a long literal is almost free.
#[derive(Clone, Debug)]
pub(crate) struct Selection(Arc<[Short]>);

impl Selection {
    /// Tells it from the others of its filter, which keeps them all.
    pub(crate) fn id(&self) -> usize {
        Arc::as_ptr(&self.0).addr()
    }
}

impl Filter {
    /// Takes distinct, folded literals.
    pub(crate) fn new(literals: Vec<Vec<u8>>) -> Self {
        let (long, short): (Vec<usize>, Vec<usize>) =
            (0..literals.len()).partition(|&index| Grams::suit(&literals[index]));
        Self {
            long: Grams::new(&literals, &long),
            short,
            selections: Mutex::default(),
            literals,
        }
    }

    pub(crate) fn select(&self, is_wanted: impl Fn(usize) -> bool) -> Selection {
        let wanted: Vec<usize> = self
            .short
            .iter()
            .copied()
            .filter(|&literal| is_wanted(literal))
            .collect();
        let mut selections = self
            .selections
            .lock()
            .unwrap_or_else(PoisonError::into_inner);
        let build =
            |wanted: &Vec<usize>| Selection(Short::groups(&self.literals, wanted.clone()).into());
        selections.entry(wanted).or_insert_with_key(build).clone()
    }

    /// Reports an offset inside each occurrence of a long or a selected literal, and the literal's
    /// index. Offsets come in a few ascending runs.
    pub(crate) fn search(
        &self,
        selection: &Selection,
        folded: &[u8],
        mut report: impl FnMut(usize, usize),
    ) {
        self.long.search(&self.literals, folded, &mut report);
        for group in selection.0.iter() {
            group.search(&self.literals, folded, &mut report);
        }
    }
}

#[cfg(test)]
mod tests {
    use aho_corasick::AhoCorasick;
    use proptest::collection::{btree_set, vec};
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::Filter;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn finds_what_aho_corasick_finds(
            literals in btree_set(vec(prop::sample::select(b"a::".as_slice()), 3..20), 1..150),
            picks in vec((any::<prop::sample::Index>(), vec(prop::sample::select(b"a:c".as_slice()), 0..5)), 0..12),
        ) {
            let literals: Vec<Vec<u8>> = literals.into_iter().collect();
            let text: Vec<u8> = picks.iter().flat_map(|(pick, gap)| [&pick.get(&literals)[..], gap].concat()).collect();
            let mut expected = vec![0; literals.len()];
            for found in AhoCorasick::new(&literals)?.find_overlapping_iter(&text) {
                expected[found.pattern().as_usize()] += 1;
            }
            let mut counts = vec![0; literals.len()];
            let filter = Filter::new(literals);
            filter.search(&filter.select(|_| true), &text, |_, literal| counts[literal] += 1);
            prop_assert_eq!(counts, expected);
        }
    }
}
