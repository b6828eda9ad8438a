//! A validated regular expression, which is built only when some text might match it.

use std::ops::Range;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use memchr::memmem;
use mgsift_regex::{Choices, Outline};
use regex_automata::meta::{self, Cache, Regex};
use regex_automata::util::iter::Searcher;
use regex_automata::util::primitives::NonMaxUsize;
use regex_automata::{Anchored, Input};

use crate::filter::fold;

/// The range of each named capture, in the order of their names.
pub(crate) type Captures = Vec<Option<Range<usize>>>;

#[derive(Debug)]
pub(crate) struct Compiled {
    pub(crate) source: String,
    pub(crate) names: Arc<[String]>,
    /// Every match holds one literal of each of these. The most selective come first.
    pub(crate) required: Vec<Choices>,
    /// Whether swapping one digit for another can never change what matches.
    pub(crate) digits_alike: bool,
    groups: Vec<usize>,
    regex: OnceLock<Option<Regex>>,
    /// The automata that earlier searches built. The regex's own pool keeps some for each thread,
    /// so every new thread would build them again.
    #[expect(
        clippy::vec_box,
        reason = "a cache is large, and moves with each search"
    )]
    caches: Mutex<Vec<Box<Cache>>>,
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
            regex: OnceLock::new(),
            caches: Mutex::default(),
        }
    }

    /// Spares building the expression for text that lacks its literals. Once it is built, running
    /// it costs no more than this test would.
    pub(crate) fn might_match(&self, text: &str) -> bool {
        if self.regex.get().is_some() {
            return true;
        }
        let folded: Vec<u8> = text.bytes().map(fold).collect();
        let occurs = |literal: &Vec<u8>| memmem::find(&folded, literal).is_some();
        self.required
            .iter()
            .all(|choices| choices.iter().any(occurs))
    }

    /// The matches in clean text. Their ends may lie inside a character.
    pub(crate) fn matches<'a>(&'a self, text: &'a str) -> impl Iterator<Item = Range<usize>> + 'a {
        let mut searcher = Searcher::new(Input::new(text));
        std::iter::from_fn(move || {
            self.run(|regex, cache| searcher.advance(|input| Ok(regex.search_with(cache, input))))?
        })
        .map(|found| found.range())
    }

    /// Resolves the captures of one of [`Self::matches`], as whole characters.
    pub(crate) fn captures(&self, text: &str, found: Range<usize>, captures: &mut Captures) {
        captures.clear();
        let Some(last) = self.groups.last() else {
            return;
        };
        let mut slots: Vec<Option<NonMaxUsize>> = vec![None; 2 * last + 2];
        let input = Input::new(text).range(found).anchored(Anchored::Yes);
        self.run(|regex, cache| regex.search_slots_with(cache, &input, &mut slots));
        captures.extend(self.groups.iter().map(|group| {
            let range = whole_chars(text, slots[2 * group]?.get()..slots[2 * group + 1]?.get());
            let length = text[range.clone()].trim_end_matches('\\').len();
            Some(range.start..range.start + length)
        }));
    }

    fn run<T>(&self, search: impl FnOnce(&Regex, &mut Cache) -> T) -> Option<T> {
        let regex = self.regex()?;
        let caches = || self.caches.lock().unwrap_or_else(PoisonError::into_inner);
        let spare = caches().pop();
        let mut cache = spare.unwrap_or_else(|| Box::new(regex.create_cache()));
        let found = search(regex, &mut cache);
        caches().push(cache);
        Some(found)
    }

    fn regex(&self) -> Option<&Regex> {
        let build = || {
            let hir = mgsift_regex::syntax_tree(&self.source).ok()?;
            let config = meta::Config::new().utf8_empty(false).nfa_size_limit(None);
            Regex::builder().configure(config).build_from_hir(&hir).ok()
        };
        self.regex.get_or_init(build).as_ref()
    }
}

/// In ASCII mode `.` takes one byte, so a match can end inside a character.
pub(crate) fn whole_chars(text: &str, range: Range<usize>) -> Range<usize> {
    text.floor_char_boundary(range.start)..text.ceil_char_boundary(range.end)
}
