//! Matches the decoded keys and values of objects, so that folding and escapes do not matter.

use std::fmt::Write;
use std::ops::Range;

use mgsift_document::Node;
use mgsift_index::{Index, Object, Source, kinds};
use rayon::prelude::*;
use regex::{Regex, RegexBuilder};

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
    let word = required_word(search.request);
    let may_match = |object: &&&Object| {
        word.as_ref()
            .is_none_or(|word| word.is_match(&object.raw()))
    };
    let mut record = |source: &Source, object: Option<&Object>, hit: Hit<'_>| {
        *found.counts.entry(source.clone()).or_default() += 1;
        let place = Place::new(source, hit.node.source().line(hit.position));
        if found.first.len() < *limit || found.first.last().is_some_and(|last| place <= last.place)
        {
            let text = match object {
                Some(object) => mask.fragment(object, hit.node, hit.line),
                None => mask.text(&hit.node.str()[hit.line]),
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
            .map(|object| (*object, hits(&search.regex, object.root())))
            .collect();
        for (object, hits) in hits {
            hits.into_iter()
                .for_each(|hit| record(object.source(), Some(object), hit));
        }
    }
    for attachment in index.attachments().iter().filter(|_| namespace.is_none()) {
        for hit in hits(&search.regex, attachment.root()) {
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
        if !files::embedded(url.str()).is_some_and(|text| search.regex.is_match(&text)) {
            continue;
        }
        let masked = mask.fragment(config, url, 0..url.str().len());
        let Some(text) = files::embedded(&masked).map(|text| mask.text(&text)) else {
            found.skipped.insert(config.source().clone());
            continue;
        };
        for line in text.lines().filter(|line| search.regex.is_match(line)) {
            *found.counts.entry(config.source().clone()).or_default() += 1;
            let one = Match {
                place: Place::new(config.source(), url.source().line(url.span().start)),
                object: Some(config.to_string()),
                field: Some(mask.text(file.get("path").str())),
                text: search.kept(line.into()),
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
    let words = request
        .pattern
        .split(|character: char| !character.is_ascii_alphanumeric());
    let longest = words.max_by_key(|word| word.len()).filter(|_| is_literal)?;
    RegexBuilder::new(longest)
        .case_insensitive(request.case == Case::Ignored)
        .build()
        .ok()
}

fn hits<'a>(regex: &Regex, root: Node<'a>) -> Vec<Hit<'a>> {
    let mut walk = Walk {
        regex,
        field: String::new(),
        entry: String::new(),
        hits: Vec::new(),
    };
    walk.visit(None, root);
    walk.hits
}

struct Walk<'r, 'a> {
    regex: &'r Regex,
    field: String,
    /// A buffer for `key: value`.
    entry: String,
    hits: Vec<Hit<'a>>,
}

impl<'a> Walk<'_, 'a> {
    fn visit(&mut self, key: Option<&str>, node: Node<'a>) {
        let known = self.hits.len();
        if let Some(value) = node.as_str() {
            self.match_lines(node, value);
        }
        if let Some(key) = key.filter(|_| self.hits.len() == known) {
            let first_line = node.str().lines().next().unwrap_or_default();
            self.entry.clear();
            self.entry.extend([key, ": ", first_line]);
            if self.regex.is_match(&self.entry) || self.regex.is_match(key) {
                self.hit(node, 0..first_line.len(), node.key_span().start);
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

    fn match_lines(&mut self, node: Node<'a>, value: &str) {
        let mut from = 0;
        while let Some(found) = self.regex.find_at(value, from) {
            let start = value[..found.start()].rfind('\n').map_or(0, |end| end + 1);
            let end = value[found.start()..]
                .find('\n')
                .map_or(value.len(), |end| found.start() + end);
            self.hit(node, start..end, node.locate(found.range()).start);
            from = end + 1;
            if from >= value.len() {
                break;
            }
        }
    }

    fn hit(&mut self, node: Node<'a>, line: Range<usize>, position: usize) {
        self.hits.push(Hit {
            node,
            field: self.field.clone(),
            line,
            position,
        });
    }
}
