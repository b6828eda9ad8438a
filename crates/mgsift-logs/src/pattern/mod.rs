//! Regular expressions for log lines and messages.

pub(crate) mod clean;
pub(crate) mod compiled;
mod set;

use std::cmp::Ordering;
use std::hash::{Hash, Hasher};
use std::ops::Range;
use std::sync::Arc;

pub use mgsift_regex::{Outline, PatternError};
pub use set::PatternSet;
pub(crate) use set::{Buffers, Clue, SetId};

use crate::format::prefix::Prefix;
use crate::format::time::parse_duration;
use clean::{Clean, Cleaner};
use compiled::{Captures, Compiled, searcher, whole_chars};

/// A regular expression, the captures that split its tallies, and the one that it measures.
///
/// - Case is ignored unless the pattern says `(?-i)`, and classes are ASCII.
/// - Write a plain `"`: it matches however deeply the text escapes it. Colour codes are skipped,
///   and one space after a full stop matches several.
/// - The kubelet, CRI or journal prefix is never matched, and `^` anchors after it. In a message of
///   several lines, `^` and `$` anchor at each, and `.` stays within one.
///
/// Clones share the expression, which is built at first use.
#[derive(Clone, Debug)]
pub struct Pattern {
    pub(crate) compiled: Arc<Compiled>,
    /// Indexes into the capture names.
    pub(crate) keys: Arc<[usize]>,
    keys_chosen: bool,
    pub(crate) measured: Option<usize>,
    exceptions: Arc<[Pattern]>,
}

/// Where a pattern matched. All ranges are whole characters of the text as it was given.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Match {
    pub range: Range<usize>,
    pub(crate) names: Arc<[String]>,
    pub(crate) captures: Vec<Capture>,
}

/// Where a capture starts and ends, counted from the start of its match. Logs keep very many.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Capture(u32, u32);

impl Capture {
    const MISSING: Self = Self(u32::MAX, 0);

    /// Keeps what lies within `whole`, and within its first 4 GiB.
    fn new(range: Option<Range<usize>>, whole: &Range<usize>) -> Self {
        let inward = |at: usize| {
            u32::try_from(at.clamp(whole.start, whole.end) - whole.start).unwrap_or(u32::MAX)
        };
        range.map_or(Self::MISSING, |it| Self(inward(it.start), inward(it.end)))
    }

    fn range(self, whole: &Range<usize>) -> Option<Range<usize>> {
        let outward = |at: u32| whole.start + at as usize;
        (self != Self::MISSING).then(|| outward(self.0)..outward(self.1))
    }
}

impl Pattern {
    /// Validates `regex`. Every named capture splits its tallies.
    pub fn new(regex: &str) -> Result<Pattern, PatternError> {
        Ok(Self::outlined(regex, Outline::of(regex)?))
    }

    /// As [`Self::new`], for a regex whose outline was worked out before.
    pub fn outlined(regex: &str, outline: Outline) -> Pattern {
        let compiled = Compiled::new(regex, outline);
        Self {
            keys: (0..compiled.names.len()).collect(),
            keys_chosen: false,
            measured: None,
            exceptions: Arc::default(),
            compiled: Arc::new(compiled),
        }
    }

    /// Chooses the captures that split tallies, and their order in a subject.
    pub fn keyed_by(mut self, captures: &[&str]) -> Result<Pattern, PatternError> {
        self.keys = captures
            .iter()
            .map(|name| self.index_of(name))
            .collect::<Result<_, _>>()?;
        self.keys_chosen = true;
        Ok(self)
    }

    /// Chooses the capture for the histogram: a number, or a Go duration, as seconds.
    pub fn measuring(mut self, capture: &str) -> Result<Pattern, PatternError> {
        let measured = self.index_of(capture)?;
        self.measured = Some(measured);
        if !self.keys_chosen {
            self.keys = (0..self.compiled.names.len())
                .filter(|&key| key != measured)
                .collect();
        }
        Ok(self)
    }

    /// Tallies apart the lines that also match one of `exceptions`, so that they can be passed over.
    pub fn unless(mut self, exceptions: Vec<Pattern>) -> Pattern {
        self.exceptions = exceptions.into();
        self
    }

    pub fn source(&self) -> &str {
        &self.compiled.source
    }

    pub fn capture_names(&self) -> impl Iterator<Item = &str> {
        self.compiled.names.iter().map(String::as_str)
    }

    /// The names of a subject's parts, in order.
    pub fn subject_names(&self) -> impl Iterator<Item = &str> {
        self.keys
            .iter()
            .map(|&key| self.compiled.names[key].as_str())
    }

    /// Whether every match holds some fixed text. If not, the pattern runs on every line, slowly.
    pub fn has_literal(&self) -> bool {
        !self.compiled.required.is_empty()
    }

    /// Whether a line holds one of the exceptions.
    pub fn excepts(&self, line: &str) -> bool {
        self.exceptions.iter().any(|it| it.find(line).is_some())
    }

    pub fn find(&self, text: &str) -> Option<Match> {
        self.find_up_to(text, 1).pop()
    }

    pub fn find_all(&self, text: &str) -> Vec<Match> {
        self.find_up_to(text, usize::MAX)
    }

    /// The captures that split tallies, without escapes or colour; empty for one that did not match.
    pub fn subject(&self, found: &Match, text: &str) -> Vec<String> {
        self.subject_names()
            .map(|name| found.value(name, text).unwrap_or_default())
            .collect()
    }

    pub fn measure(&self, found: &Match, text: &str) -> Option<f64> {
        parse_measure(&found.value(&self.compiled.names[self.measured?], text)?)
    }

    fn find_up_to(&self, text: &str, limit: usize) -> Vec<Match> {
        let mut cleaner = Cleaner::default();
        let clean = cleaner.clean(text, Prefix::parse(text.as_bytes()).end);
        let is_worthwhile = self.compiled.might_match(clean.text);
        let Some(mut search) = is_worthwhile.then(|| self.compiled.search()).flatten() else {
            return Vec::new();
        };
        let mut buffer = String::new();
        let recased = search.recase(clean.text, &mut buffer);
        let (mut searcher, mut captures) = (searcher(recased, 0), Captures::new());
        let next = || {
            let range = search.next(&mut searcher)?;
            captures.clear();
            search.add_captures(recased, range.clone(), &mut captures);
            let mut found = self.empty_match();
            found.set(&clean, range, &captures);
            Some(found)
        };
        std::iter::from_fn(next).take(limit).collect()
    }

    /// [`Self::excepts`], for a line that is clean already.
    pub(crate) fn excepts_clean(&self, line: &str) -> bool {
        let mut exceptions = self.exceptions.iter().map(|it| &it.compiled);
        let first = |it: &Compiled| {
            let mut search = it.search()?;
            search.next(&mut searcher(search.recase(line, &mut String::new()), 0))
        };
        exceptions.any(|it| it.might_match(line) && first(it).is_some())
    }

    pub(crate) fn empty_match(&self) -> Match {
        Match {
            range: 0..0,
            names: Arc::clone(&self.compiled.names),
            captures: Vec::new(),
        }
    }

    fn index_of(&self, capture: &str) -> Result<usize, PatternError> {
        self.capture_names()
            .position(|name| name == capture)
            .ok_or_else(|| {
                let known = match self.compiled.names.join(", ") {
                    names if names.is_empty() => "it has no named captures".to_owned(),
                    names => format!("it has {names}"),
                };
                PatternError::new(format!(
                    "the pattern has no capture named `{capture}`: {known}"
                ))
            })
    }

    fn identity(&self) -> (&str, &[usize], Option<usize>, &[Pattern]) {
        (self.source(), &self.keys, self.measured, &self.exceptions)
    }
}

impl Match {
    /// The range of a named capture, if it took part in the match.
    pub fn capture(&self, name: &str) -> Option<Range<usize>> {
        let index = self.names.iter().position(|known| known == name)?;
        self.captures.get(index)?.range(&self.range)
    }

    /// The text of a named capture as the pattern saw it, without escapes or colour.
    pub fn value(&self, name: &str, text: &str) -> Option<String> {
        let raw = text.get(self.capture(name)?)?;
        Some(Cleaner::default().clean(raw, 0).text.to_owned())
    }

    /// Takes ranges in clean text, and holds them as ranges in the original.
    pub(crate) fn set(
        &mut self,
        clean: &Clean<'_>,
        range: Range<usize>,
        captures: &[Option<Range<usize>>],
    ) {
        self.range = clean.original_range(whole_chars(clean.text, range));
        let original = |capture: &Option<Range<usize>>| {
            let range = capture.clone().map(|it| clean.original_range(it));
            Capture::new(range, &self.range)
        };
        self.captures.clear();
        self.captures.reserve_exact(captures.len());
        self.captures.extend(captures.iter().map(original));
    }

    /// Makes its ranges those of a window of the text.
    pub(crate) fn confine(&mut self, window: Range<usize>) {
        let inside = |at: usize| at.clamp(window.start, window.end);
        let kept = inside(self.range.start)..inside(self.range.end);
        if kept != self.range {
            for capture in &mut self.captures {
                *capture = Capture::new(capture.range(&self.range), &kept);
            }
        }
        self.range = kept.start - window.start..kept.end - window.start;
    }
}

pub(crate) fn parse_measure(text: &str) -> Option<f64> {
    let number = text.parse().ok().filter(|number: &f64| number.is_finite());
    number.or_else(|| Some(parse_duration(text)?.as_secs_f64()))
}

impl PartialEq for Pattern {
    fn eq(&self, other: &Self) -> bool {
        self.identity() == other.identity()
    }
}

impl Eq for Pattern {}

impl Hash for Pattern {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.identity().hash(state);
    }
}

impl PartialOrd for Pattern {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for Pattern {
    fn cmp(&self, other: &Self) -> Ordering {
        self.identity().cmp(&other.identity())
    }
}
