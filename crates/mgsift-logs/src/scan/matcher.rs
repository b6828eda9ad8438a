//! Runs patterns on lines, unless their results for a line of the same shape are remembered.
//!
//! A line's shape is its text with all digits made alike. A program that repeats itself changes only
//! times, ports and counters, and a pattern that treats all digits alike matches every line of one
//! shape at the same offsets.

use std::collections::BTreeMap;
use std::ops::Range;

use super::Strategy;
use super::memo::{Fingerprint, Memo};
use super::runner::{Haystack, Runner};
use crate::filter::fold_into;
use crate::pattern::Pattern;
use crate::pattern::compiled::Captures;

pub(super) struct Matcher<'a> {
    /// `None` if every line is to be searched.
    memo: Option<&'a mut Memo>,
    shape: Vec<u8>,
    shape_fingerprint: Option<Fingerprint>,
    folded: Vec<u8>,
    recased: String,
    /// For each match of one pattern in the current line, its range and then its captures.
    found: Captures,
    /// By the index of their pattern.
    runners: BTreeMap<usize, Option<Runner<'a>>>,
}

impl<'a> Matcher<'a> {
    pub(super) fn new(strategy: Strategy, memo: &'a mut Memo) -> Self {
        Self {
            memo: (strategy == Strategy::Fast).then_some(memo),
            shape: Vec::new(),
            shape_fingerprint: None,
            folded: Vec::new(),
            recased: String::new(),
            found: Captures::new(),
            runners: BTreeMap::new(),
        }
    }

    /// Moves on to the line whose clean text is `text`.
    pub(super) fn start_line(&mut self, text: &str) {
        let alike = |byte: u8| if byte.is_ascii_digit() { b'0' } else { byte };
        self.shape.clear();
        self.shape.extend(text.bytes().map(alike));
        self.shape_fingerprint = self.memo.as_ref().map(|it| it.fingerprint(&self.shape));
    }

    /// Reports the matches of a pattern in the current line: all if it has a subject, else the first.
    pub(super) fn run(
        &mut self,
        index: usize,
        pattern: &'a Pattern,
        text: &str,
        mut report: impl FnMut(Range<usize>, &[Option<Range<usize>>]),
    ) {
        self.found.clear();
        let memo = self.memo.as_ref();
        let line = memo.map(|it| it.fingerprint((index, self.shape_fingerprint)));
        if !(memo.zip(line)).is_some_and(|(memo, line)| memo.recall(line, 0, &mut self.found))
            && self.search(index, pattern, text) == Holds::ForShape
            && let Some((memo, line)) = self.memo.as_mut().zip(line)
        {
            memo.remember(line, 0, &self.found);
        }
        for found in self.found.chunks(1 + pattern.compiled.names.len()) {
            report(found[0].clone().unwrap_or_default(), &found[1..]);
        }
    }

    fn search(&mut self, index: usize, pattern: &'a Pattern, text: &str) -> Holds {
        let regex = &*pattern.compiled;
        if self.memo.is_some() && !regex.is_built() {
            fold_into(text.as_bytes(), &mut self.folded);
            if !regex.has_literals(&self.folded) {
                return Holds::ForShape;
            }
        }
        let (likeness, holds) = match regex.digits_alike {
            true => (self.shape.as_slice(), Holds::ForShape),
            false => (text.as_bytes(), Holds::ForLine),
        };
        let begin = || Runner::new(index, pattern);
        if let Some(runner) = self.runners.entry(index).or_insert_with(begin) {
            let line = Haystack {
                text: runner.recase(text, &mut self.recased),
                likeness,
            };
            runner.add_matches(line, self.memo.as_deref_mut(), &mut self.found);
        }
        holds
    }
}

/// How far the result of a search holds.
#[derive(PartialEq, Eq)]
enum Holds {
    ForShape,
    ForLine,
}
