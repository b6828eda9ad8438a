//! Runs patterns on lines, remembering the results for recent line shapes.
//!
//! A line's shape is its text with all digits made alike. A program that repeats itself changes only
//! times, ports and counters, and a pattern that treats all digits alike matches every line of one
//! shape at the same offsets. Any other pattern still cannot match a shape that lacks its literals.

use std::collections::BTreeMap;
use std::ops::Range;

use super::Strategy;
use super::runner::Runner;
use crate::filter::fold_into;
use crate::pattern::Pattern;
use crate::pattern::compiled::Captures;

const SHAPES: usize = 64;
const MAX_SHAPE_BYTES: usize = 4 << 10;

pub(super) struct Matcher<'a> {
    strategy: Strategy,
    shapes: Vec<Shape>,
    oldest: usize,
    /// The shape of the current line, unless it is not to be remembered.
    current: Option<usize>,
    scratch: Vec<u8>,
    recased: String,
    /// As [`Shape::ranges`], of one pattern in the current line.
    found: Captures,
    /// By the index of their pattern.
    runners: BTreeMap<usize, Option<Runner<'a>>>,
}

#[derive(Default)]
struct Shape {
    text: Vec<u8>,
    /// Each pattern that has run on this shape, and its part of `ranges`, if every line has the same.
    results: Vec<(usize, Option<Range<usize>>)>,
    /// For each match, its range and then its captures.
    ranges: Vec<Option<Range<usize>>>,
}

impl<'a> Matcher<'a> {
    pub(super) fn new(strategy: Strategy) -> Self {
        Self {
            strategy,
            shapes: Vec::new(),
            oldest: 0,
            current: None,
            scratch: Vec::new(),
            recased: String::new(),
            found: Captures::new(),
            runners: BTreeMap::new(),
        }
    }

    /// Moves on to the line whose clean text is `text`.
    pub(super) fn start_line(&mut self, text: &str) {
        if self.strategy == Strategy::Plain || text.len() > MAX_SHAPE_BYTES {
            self.current = None;
            return;
        }
        self.scratch.clear();
        self.scratch.extend(
            text.bytes()
                .map(|byte| if byte.is_ascii_digit() { b'0' } else { byte }),
        );
        let known = self
            .shapes
            .iter()
            .position(|shape| shape.text == self.scratch);
        self.current = Some(known.unwrap_or_else(|| self.add_shape()));
    }

    /// Reports the matches of a pattern in the current line: all if it has a subject, else the first.
    pub(super) fn run(
        &mut self,
        index: usize,
        pattern: &'a Pattern,
        text: &str,
        mut report: impl FnMut(Range<usize>, &[Option<Range<usize>>]),
    ) {
        let regex = &*pattern.compiled;
        let mut report_all = |ranges: &[Option<Range<usize>>]| {
            for found in ranges.chunks(1 + regex.names.len()) {
                report(found[0].clone().unwrap_or_default(), &found[1..]);
            }
        };
        let mut shape = self.current.map(|current| &mut self.shapes[current]);
        let known = (shape.iter().flat_map(|it| &it.results)).find(|(known, _)| *known == index);
        match (known, &shape) {
            (Some((_, Some(part))), Some(shape)) => return report_all(&shape.ranges[part.clone()]),
            (Some(_), _) => shape = None,
            (None, _) if self.strategy == Strategy::Plain => {}
            (None, _) => {
                let is_decisive = !regex.is_built() || (shape.is_some() && !regex.digits_alike);
                let lacks_literals = is_decisive && {
                    fold_into(text.as_bytes(), &mut self.scratch);
                    !regex.has_literals(&self.scratch)
                };
                if let Some(shape) = shape.take_if(|_| lacks_literals || !regex.digits_alike) {
                    shape.results.push((index, lacks_literals.then_some(0..0)));
                }
                if lacks_literals {
                    return;
                }
            }
        }
        let begin = || Runner::new(pattern, self.strategy);
        self.found.clear();
        if let Some(runner) = self.runners.entry(index).or_insert_with(begin) {
            runner.add_matches(text, &mut self.recased, &mut self.found);
        }
        if let Some(shape) = shape {
            let start = shape.ranges.len();
            shape.ranges.extend_from_slice(&self.found);
            shape.results.push((index, Some(start..shape.ranges.len())));
        }
        report_all(&self.found);
    }

    fn add_shape(&mut self) -> usize {
        let index = self.oldest;
        self.oldest = (index + 1) % SHAPES;
        if index == self.shapes.len() {
            self.shapes.push(Shape::default());
        }
        let shape = &mut self.shapes[index];
        std::mem::swap(&mut shape.text, &mut self.scratch);
        shape.results.clear();
        shape.ranges.clear();
        index
    }
}
