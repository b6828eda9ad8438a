//! Matches the decoded keys and values of objects, so that folding and escapes do not matter.

use std::fmt::Write;
use std::ops::Range;

use mgsift_document::Node;
use mgsift_index::{Index, Object, Source, kinds};
use rayon::prelude::*;
use regex::{Regex, RegexBuilder};

use super::shown::Field;
use super::{Case, Found, Match, Request, Search, Syntax, files};
use crate::{Mask, Place};

/// One matching line of a value, or a matching key.
struct Hit<'a> {
    node: Node<'a>,
    field: String,
    /// The line within the decoded value.
    line: Range<usize>,
    /// Where the match starts in the file's text.
    position: usize,
    /// The line as it is shown, if that is what matched.
    shown: Option<String>,
}

/// Returns how many objects it searched.
pub(super) fn search(
    search: &Search<'_>,
    index: &Index,
    mask: &mut Mask,
    found: &mut Found,
) -> usize {
    let Request {
        namespace, limit, ..
    } = search.request;
    let objects: Vec<&Object> = index
        .all_objects()
        .filter(|object| {
            namespace
                .as_ref()
                .is_none_or(|wanted| object.namespace() == wanted)
        })
        .collect();
    let word = match &search.shown {
        Some(shown) => Some(shown.sieve.words().clone()),
        None => required_word(search.request),
    };
    let may_match = |object: &&&Object| {
        word.as_ref()
            .is_none_or(|word| word.is_match(&object.raw()))
            && (search.shown.as_ref())
                .is_none_or(|it| object.glance(|root| it.may_match(None, root)))
    };
    let mut record = |source: &Source, object: Option<&Object>, hit: Hit<'_>| {
        *found.counts.entry(source.clone()).or_default() += 1;
        let place = Place::new(source, hit.node.source().line(hit.position));
        if found.first.len() < *limit || found.first.last().is_some_and(|last| place <= last.place)
        {
            let text = match (hit.shown, object) {
                (Some(shown), _) => shown,
                (None, Some(object)) => mask.fragment(object, hit.node, hit.line),
                (None, None) => mask.text(&hit.node.str()[hit.line]),
            };
            let one = Match {
                place,
                object: object.map(Object::to_string),
                field: Some(mask.text(&hit.field)),
                text: search.kept(text),
            };
            found.add([one], *limit);
        }
    };
    // In batches, so that a pattern that matches everything does not hold every hit at once.
    for batch in objects.chunks(512) {
        let hits: Vec<(&Object, Vec<Hit<'_>>)> = (batch.par_iter().filter(may_match))
            .map(|object| (*object, hits(search, Some(object), object.root())))
            .collect();
        for (object, hits) in hits {
            hits.into_iter()
                .for_each(|hit| record(object.source(), Some(object), hit));
        }
    }
    for attachment in index.attachments().iter().filter(|_| namespace.is_none()) {
        for hit in hits(search, None, attachment.root()) {
            record(&attachment.source, None, hit);
        }
    }
    let configs = objects
        .iter()
        .filter(|it| *it.kind() == kinds::MACHINE_CONFIG);
    configs.for_each(|config| search_ignition(search, config, mask, found));
    objects.len()
}

/// Searches the files that a MachineConfig writes. Each is masked whole before it is searched, since
/// one line of a key does not look like a secret.
fn search_ignition(search: &Search<'_>, config: &Object, mask: &mut Mask, found: &mut Found) {
    for file in config.at("spec.config.storage.files").items() {
        let url = file.at("contents.source");
        let may_match = |text: String| match &search.shown {
            Some(shown) => shown.sieve.passes(&text),
            None => search.regex.is_match(&text),
        };
        if !files::embedded(url.str()).is_some_and(may_match) {
            continue;
        }
        let masked = mask.fragment(config, url, 0..url.str().len());
        let Some(text) = files::embedded(&masked).map(|text| mask.text(&text)) else {
            // To name it would tell that its secret matched.
            if search.shown.is_none() {
                found.skipped.insert(config.source().clone());
            }
            continue;
        };
        let lines = text.lines().filter_map(|line| match &search.shown {
            Some(shown) => shown.masked_line(line),
            None => Some(line.into()),
        });
        for line in lines.filter(|line| search.regex.is_match(line)) {
            *found.counts.entry(config.source().clone()).or_default() += 1;
            let one = Match {
                place: Place::new(config.source(), url.source().line(url.span().start)),
                object: Some(config.to_string()),
                field: Some(mask.text(file.get("path").str())),
                text: search.kept(line),
            };
            found.add([one], search.request.limit);
        }
    }
}

/// The longest word of a literal pattern. Emitters neither fold nor escape within a word, so an
/// object without it need not be parsed.
fn required_word(request: &Request) -> Option<Regex> {
    let is_literal = request.syntax == Syntax::Fixed
        || !request
            .pattern
            .contains(['\\', '|', '(', '[', '{', '?', '*']);
    let longest = is_literal.then(|| longest_word(&request.pattern))?;
    RegexBuilder::new(longest)
        .case_insensitive(request.case == Case::Ignored)
        .build()
        .ok()
}

pub(super) fn longest_word(text: &str) -> &str {
    let words = text.split(|character: char| !character.is_ascii_alphanumeric());
    words.max_by_key(|word| word.len()).unwrap_or_default()
}

fn hits<'a>(search: &Search<'_>, object: Option<&Object>, root: Node<'a>) -> Vec<Hit<'a>> {
    let mut walk = Walk {
        search,
        object,
        mask: None,
        field: String::new(),
        entry: String::new(),
        hits: Vec::new(),
    };
    walk.visit(None, root);
    walk.hits
}

struct Walk<'r, 'a> {
    search: &'r Search<'r>,
    object: Option<&'r Object>,
    /// Made when a value must first be shown.
    mask: Option<Mask>,
    field: String,
    /// A buffer for `key: value`.
    entry: String,
    hits: Vec<Hit<'a>>,
}

impl<'a> Walk<'_, 'a> {
    fn visit(&mut self, key: Option<&str>, node: Node<'a>) {
        match &self.search.shown {
            None => self.match_field(key, node, node.str()),
            Some(shown) => {
                let mask = self.mask.get_or_insert_with(|| shown.veil.mask());
                if let Some(Field { key, value }) = shown.field(self.object, key, node, mask) {
                    self.match_field(key.as_deref(), node, &value);
                }
            }
        }
        let length = self.field.len();
        for (key, value) in node.entries() {
            self.field.extend([if length == 0 { "" } else { "." }, key]);
            self.visit(Some(key), value);
            self.field.truncate(length);
        }
        for (position, item) in node.items().enumerate() {
            // Writing to a string cannot fail.
            let _ = write!(self.field, "[{position}]");
            self.visit(None, item);
            self.field.truncate(length);
        }
    }

    /// `value` is the node's, as it is stored or as it is shown.
    fn match_field(&mut self, key: Option<&str>, node: Node<'a>, value: &str) {
        let (known, regex) = (self.hits.len(), &self.search.regex);
        if node.as_str().is_some() {
            self.match_lines(node, value);
        }
        if let Some(key) = key.filter(|_| self.hits.len() == known) {
            let first_line = value.lines().next().unwrap_or_default();
            self.entry.clear();
            self.entry.extend([key, ": ", first_line]);
            if regex.is_match(&self.entry) || regex.is_match(key) {
                self.hit(node, value, 0..first_line.len(), node.key_span().start);
            }
        }
    }

    fn match_lines(&mut self, node: Node<'a>, value: &str) {
        let is_stored = value == node.str();
        let mut stored_lines = node.str().split_inclusive('\n').map(str::len);
        let (mut from, mut counted, mut stored_start) = (0, 0, 0);
        while let Some(found) = self.search.regex.find_at(value, from) {
            let start = value[..found.start()].rfind('\n').map_or(0, |end| end + 1);
            let end = value[found.start()..]
                .find('\n')
                .map_or(value.len(), |end| found.start() + end);
            let stored = if is_stored {
                found.range()
            } else {
                // Masks move all offsets, but keep the lines.
                let passed = value[counted..start].matches('\n').count();
                stored_start += stored_lines.by_ref().take(passed).sum::<usize>();
                counted = start;
                stored_start..stored_start
            };
            self.hit(node, value, start..end, node.locate(stored).start);
            from = end + 1;
            if from >= value.len() {
                break;
            }
        }
    }

    fn hit(&mut self, node: Node<'a>, value: &str, line: Range<usize>, position: usize) {
        self.hits.push(Hit {
            node,
            field: self.field.clone(),
            shown: (self.search.shown.is_some()).then(|| value[line.clone()].to_owned()),
            line,
            position,
        });
    }
}
