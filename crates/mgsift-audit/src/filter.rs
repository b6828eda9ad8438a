//! Picks requests.

use jiff::{SignedDuration, Timestamp};

use crate::{Entry, Quoted, Request, server_of};

/// A request must meet every field that is set, and any one word of a list. In a word, `*` stands for
/// any text. A word that starts with `!` excludes what it matches.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Filter {
    /// Who authenticated, or who was impersonated.
    pub users: Vec<String>,
    pub verbs: Vec<String>,
    /// Plural names, with or without their group and subresource.
    pub resources: Vec<String>,
    pub namespaces: Vec<String>,
    pub names: Vec<String>,
    pub codes: Vec<String>,
    pub agents: Vec<String>,
    pub servers: Vec<String>,
    pub only_failed: bool,
    pub slower_than: Option<SignedDuration>,
    pub since: Option<Timestamp>,
    pub until: Option<Timestamp>,
}

impl Filter {
    pub fn admits(&self, entry: &Entry<'_>) -> bool {
        let it = &entry.request;
        let says = |word: &str, field: Quoted<'_>| !field.is_empty() && fits(word, &field.text());
        let is_slow = |least| it.latency().is_some_and(|latency| latency > least);
        self.since.is_none_or(|since| it.received_at >= since)
            && (self.until).is_none_or(|until| it.received_at.as_second() <= until.as_second())
            && (!self.only_failed || it.has_failed())
            && self.slower_than.is_none_or(is_slow)
            && picks(&self.verbs, |word| fits(word, it.verb))
            && picks(&self.namespaces, |word| fits(word, it.namespace))
            && picks(&self.names, |word| says(word, it.name))
            && picks(&self.agents, |word| {
                fits(word, it.client()) || says(word, it.agent)
            })
            && picks(&self.codes, |word| fits(word, &it.code.to_string()))
            && picks(&self.resources, |word| is_resource(word, it))
            && picks(&self.users, |word| {
                says(word, it.user) || says(word, it.impersonated)
            })
            && picks(&self.servers, |word| {
                fits(word, server_of(entry.source).unwrap_or_default())
            })
    }

    /// Whether a list of words admits something that has these names.
    pub fn lists(words: &[String], names: &[&str]) -> bool {
        picks(words, |word| names.iter().any(|name| fits(word, name)))
    }
}

fn picks(words: &[String], matches: impl Fn(&str) -> bool) -> bool {
    let mut wanted = words
        .iter()
        .filter(|word| !word.starts_with('!'))
        .peekable();
    let mut excluded = words.iter().filter_map(|word| word.strip_prefix('!'));
    (wanted.peek().is_none() || wanted.any(|word| matches(word))) && !excluded.any(&matches)
}

fn is_resource(word: &str, request: &Request<'_>) -> bool {
    let target = request.target();
    let (resource, part) = word.split_once('/').unwrap_or((word, "*"));
    let qualified = target.split('/').next().unwrap_or_default();
    let is_named = fits(resource, request.resource) || fits(resource, qualified);
    fits(word, &target) || (!resource.is_empty() && is_named && fits(part, request.subresource))
}

fn fits(pattern: &str, text: &str) -> bool {
    let Some((start, rest)) = pattern.split_once('*') else {
        return pattern == text;
    };
    let (middle, end) = rest.rsplit_once('*').unwrap_or(("", rest));
    let inner = text.strip_prefix(start).and_then(|it| it.strip_suffix(end));
    let after = |text: &'_ str, piece: &str| Some(text.find(piece)? + piece.len());
    let consume = |at: usize, piece| Some(at + after(inner?.get(at..)?, piece)?);
    middle.split('*').try_fold(0, consume).is_some()
}
