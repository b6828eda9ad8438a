//! A validated regular expression, which is built only when some text might match it.

use std::ops::Range;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use memchr::memmem::Finder;
use mgsift_regex::{Choices, Outline, SyntaxTree};
use regex_automata::meta::{self, Cache, Regex};
use regex_automata::util::iter::Searcher;
use regex_automata::util::prefilter::Prefilter;
use regex_automata::util::primitives::NonMaxUsize;
use regex_automata::{Anchored, Input, MatchKind};

use crate::filter::fold;

/// The range of each named capture, in the order of their names.
pub(crate) type Captures = Vec<Option<Range<usize>>>;

/// Boxed, since a cache is large, and moves with each search.
type Caches = Vec<Box<Cache>>;

#[derive(Debug)]
pub(crate) struct Compiled {
    pub(crate) source: String,
    pub(crate) names: Arc<[String]>,
    /// Every match holds one literal of each of these. The most selective come first.
    pub(crate) required: Vec<Choices>,
    /// Whether swapping one digit for another can never change what matches.
    pub(crate) digits_alike: bool,
    groups: Vec<usize>,
    /// Of the `required` literals.
    finders: OnceLock<Vec<Vec<Finder<'static>>>>,
    built: OnceLock<Option<Built>>,
    /// The automata that earlier searches built. The regex's own pool keeps some for each thread,
    /// so every new thread would build them again.
    caches: Mutex<Caches>,
}

#[derive(Debug)]
struct Built {
    regex: Regex,
    /// Finds the places where a match could start.
    openings: Option<Prefilter>,
    /// Whether it was built for text in lower case.
    is_lower_case: bool,
}

impl Compiled {
    pub(crate) fn new(source: &str, outline: Outline) -> Self {
        let (groups, names): (Vec<usize>, Vec<String>) = outline.groups.into_iter().unzip();
        Self {
            source: source.to_owned(),
            names: names.into(),
            required: outline.required,
            digits_alike: outline.digits_alike,
            groups,
            finders: OnceLock::new(),
            built: OnceLock::new(),
            caches: Mutex::default(),
        }
    }

    /// Spares building the expression for text that lacks its literals. Once it is built, running
    /// it costs no more than this test would.
    pub(crate) fn might_match(&self, text: &str) -> bool {
        self.is_built() || self.has_literals(&Vec::from_iter(text.bytes().map(fold)))
    }

    pub(crate) fn is_built(&self) -> bool {
        self.built.get().is_some()
    }

    pub(crate) fn has_literals(&self, folded: &[u8]) -> bool {
        let finders = self.finders.get_or_init(|| {
            let of_choices = |choices: &Choices| {
                choices
                    .iter()
                    .map(|it| Finder::new(it).into_owned())
                    .collect()
            };
            self.required.iter().map(of_choices).collect()
        });
        let occurs = |literal: &Finder<'_>| literal.find(folded).is_some();
        finders.iter().all(|choices| choices.iter().any(occurs))
    }

    /// Builds the expression, if this is its first use.
    pub(crate) fn search(&self) -> Option<Search<'_>> {
        let built = self.built()?;
        let spare = self.caches().pop();
        Some(Search {
            compiled: self,
            built,
            cache: Some(spare.unwrap_or_else(|| Box::new(built.regex.create_cache()))),
            slots: Vec::new(),
        })
    }

    pub(crate) fn release_caches(&self) {
        self.caches().clear();
    }

    fn caches(&self) -> MutexGuard<'_, Caches> {
        self.caches.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn built(&self) -> Option<&Built> {
        let build = || {
            let SyntaxTree { hir, is_lower_case } = SyntaxTree::of(&self.source).ok()?;
            let openings = Prefilter::from_hir_prefix(MatchKind::LeftmostFirst, &hir);
            let config = meta::Config::new()
                .prefilter(openings.clone())
                .auto_prefilter(false)
                .utf8_empty(false)
                .nfa_size_limit(None);
            let regex = Regex::builder().configure(config).build_from_hir(&hir);
            Some(Built {
                regex: regex.ok()?,
                openings,
                is_lower_case,
            })
        };
        self.built.get_or_init(build).as_ref()
    }
}

/// An expression with a cache of its own, for any number of texts. It searches only texts that
/// [`Self::recase`] gave.
pub(crate) struct Search<'a> {
    compiled: &'a Compiled,
    built: &'a Built,
    /// Present until it is given back.
    cache: Option<Box<Cache>>,
    slots: Vec<Option<NonMaxUsize>>,
}

impl Search<'_> {
    /// Clean text in the case that the expression was built for. Its offsets stay the same.
    pub(crate) fn recase<'t>(&self, text: &'t str, buffer: &'t mut String) -> &'t str {
        if !self.built.is_lower_case {
            return text;
        }
        text.clone_into(buffer);
        buffer.make_ascii_lowercase();
        buffer
    }

    /// No match starts before this. `None` if there is none.
    pub(crate) fn earliest_start(&self, text: &str) -> Option<usize> {
        let first = |it: &Prefilter| Some(it.find(text.as_bytes(), (0..text.len()).into())?.start);
        self.built.openings.as_ref().map_or(Some(0), first)
    }

    /// The next match in the text of `searcher`. Its ends may lie inside a character.
    pub(crate) fn next(&mut self, searcher: &mut Searcher<'_>) -> Option<Range<usize>> {
        let cache = self.cache.as_mut()?;
        let found = searcher.advance(|input| Ok(self.built.regex.search_with(cache, input)));
        Some(found?.range())
    }

    /// Adds the captures of a match, as whole characters.
    pub(crate) fn add_captures(
        &mut self,
        text: &str,
        found: Range<usize>,
        captures: &mut Captures,
    ) {
        let (groups, slots) = (&self.compiled.groups, &mut self.slots);
        let (Some(last), Some(cache)) = (groups.last(), &mut self.cache) else {
            return;
        };
        slots.clear();
        slots.resize(2 * last + 2, None);
        let input = Input::new(text).range(found).anchored(Anchored::Yes);
        self.built.regex.search_slots_with(cache, &input, slots);
        captures.extend(groups.iter().map(|group| {
            let range = whole_chars(text, slots[2 * group]?.get()..slots[2 * group + 1]?.get());
            let length = text[range.clone()].trim_end_matches('\\').len();
            Some(range.start..range.start + length)
        }));
    }
}

impl Drop for Search<'_> {
    fn drop(&mut self) {
        self.compiled.caches().extend(self.cache.take());
    }
}

pub(crate) fn searcher(text: &str, start: usize) -> Searcher<'_> {
    Searcher::new(Input::new(text).range(start..))
}

/// In ASCII mode `.` takes one byte, so a match can end inside a character.
pub(crate) fn whole_chars(text: &str, range: Range<usize>) -> Range<usize> {
    text.floor_char_boundary(range.start)..text.ceil_char_boundary(range.end)
}
