//! Masks the parts of logs and objects that a look-up prints, judging each by its surroundings.

use std::collections::HashMap;
use std::ops::Range;

use mgsift_diagnosis::shorten_quotes;
use mgsift_document::Node;
use mgsift_index::{Index, Kind, Object, kinds};
use mgsift_redact::{MASK, Redactor};
use serde_json::{Map, Value};

use crate::manifest::manifest;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Secrets {
    Masked,
    Shown,
}

impl Secrets {
    /// For use while logs stream past, when nothing has been learned from the objects yet.
    pub(crate) fn mask(self) -> Mask {
        Mask::new((self == Self::Masked).then(Redactor::default))
    }
}

/// Without a redactor, it changes nothing.
pub struct Mask {
    redactor: Option<Redactor>,
    /// The last object that was asked about, by its address, and what masking makes of its values.
    recent: Option<(usize, HashMap<String, String>)>,
}

impl Mask {
    pub fn new(redactor: Option<Redactor>) -> Self {
        Self {
            redactor,
            recent: None,
        }
    }

    pub fn text(&mut self, text: &str) -> String {
        let Some(redactor) = &mut self.redactor else {
            return text.to_owned();
        };
        let redaction = redactor.redact(text);
        if !redaction.changed() {
            return redaction.text;
        }
        // An error often quotes a secret twice, and shows only once what it is.
        let mut repeats = Redactor::default();
        repeats.learn_from(text);
        repeats.mask_secrets(&redaction.text)
    }

    pub fn into_redactor(self) -> Option<Redactor> {
        self.redactor
    }

    /// A user's name is replaced only once it is known to be one.
    pub fn learn_user(&mut self, name: &str) {
        if let Some(redactor) = &mut self.redactor {
            redactor.learn_user(name);
        }
    }

    /// Masks the secrets of an object, or of a patch or a list of that kind. Its names stay.
    pub(crate) fn body(&self, kind: &Kind, body: Value) -> Value {
        match &self.redactor {
            Some(redactor) => redactor.mask_body(kind.group(), kind.name(), body),
            None => body,
        }
    }

    /// Masks a value as the text that it is written as.
    pub(crate) fn json(&mut self, value: &Value) -> Value {
        serde_json::from_str(&self.text(&value.to_string())).unwrap_or_else(|_| MASK.into())
    }

    /// Masks each text of an answer by itself.
    pub fn value(&mut self, value: Value) -> Value {
        match value {
            Value::String(text) => self.text(&text).into(),
            Value::Array(items) => items.into_iter().map(|it| self.value(it)).collect(),
            Value::Object(fields) => Value::from_iter(fields.into_iter().map(|(key, field)| {
                let field = match field {
                    Value::Object(labels) if key == "labels" => self.labels(labels),
                    _ => self.value(field),
                };
                (key, field)
            })),
            other => other,
        }
    }

    /// Only its name may show that a label is secret.
    fn labels(&mut self, labels: Map<String, Value>) -> Value {
        Value::from_iter(labels.into_iter().map(|(key, value)| {
            let pair = self.text(&format!("{key}={}", value.as_str().unwrap_or_default()));
            let (key, value) = pair.split_once('=').unwrap_or((&pair, ""));
            (key.to_owned(), value.to_owned())
        }))
    }

    /// Masks a title or a subject, and shortens its quotes.
    pub fn sentence(&mut self, sentence: &str) -> String {
        let shortened = shorten_quotes(sentence, |quote| match &self.redactor {
            Some(redactor) => redactor.mask_secrets(quote),
            None => quote.to_owned(),
        });
        self.text(&shortened)
    }

    /// Masks a log line, whose secret may be named by the line before it.
    pub(crate) fn after(&mut self, before: &str, line: &str) -> String {
        if self.redactor.is_none() || before.is_empty() {
            return self.text(line);
        }
        let mut both = self.text(&format!("{before}\n{line}"));
        both.split_off(both.find('\n').map_or(0, |end| end + 1))
    }

    pub(crate) fn learn_from(&mut self, text: &str) {
        if let Some(redactor) = &mut self.redactor {
            redactor.learn_from(text);
        }
    }

    /// A program may print, bare, what only its pod's environment shows to be secret.
    pub(crate) fn learn_pod(&mut self, index: &Index, namespace: &str, name: &str) {
        if let Some((redactor, pod)) =
            self.redactor
                .as_mut()
                .zip(index.get(&kinds::POD, namespace, name))
        {
            redactor.learn_object(&pod.glance(|root| root.to_json()));
        }
    }

    /// A range of a scalar's value, as the object's [`manifest`] has it.
    pub(crate) fn fragment(
        &mut self,
        object: &Object,
        node: Node<'_>,
        range: Range<usize>,
    ) -> String {
        let plain = node.str().get(range.clone()).unwrap_or_default();
        let Some(redactor) = self.redactor.as_mut().filter(|_| !plain.is_empty()) else {
            return plain.to_owned();
        };
        let address = std::ptr::from_ref(object).addr();
        self.recent.take_if(|(recent, _)| *recent != address);
        let (_, changes) = self.recent.get_or_insert_with(|| {
            let mut changes = HashMap::new();
            note_changes(
                &manifest(object, None),
                &manifest(object, Some(redactor)),
                &mut changes,
            );
            (address, changes)
        });
        if let Some(masked) = changes.get(node.str()) {
            return counterpart(node.str(), masked, range);
        }
        // A file may spell a number otherwise than JSON does.
        let is_masked_number = !changes.is_empty()
            && matches!(node.to_json(), Value::Number(it) if changes.contains_key(&it.to_string()));
        redactor
            .redact(if is_masked_number { MASK } else { plain })
            .text
    }
}

/// Pairs each value that masking changed with what it became.
fn note_changes(plain: &Value, masked: &Value, changes: &mut HashMap<String, String>) {
    let hidden = Value::from(MASK);
    match plain {
        Value::Array(items) => {
            for (position, item) in items.iter().enumerate() {
                note_changes(item, masked.get(position).unwrap_or(&hidden), changes);
            }
        }
        Value::Object(fields) => {
            for (key, field) in fields {
                note_changes(field, masked.get(key).unwrap_or(&hidden), changes);
            }
        }
        _ if plain == masked => {}
        _ => {
            let text = plain
                .as_str()
                .map_or_else(|| plain.to_string(), str::to_owned);
            changes.insert(text, masked.as_str().unwrap_or(MASK).to_owned());
        }
    }
}

/// What stands in `masked` for a range of `plain`.
fn counterpart(plain: &str, masked: &str, range: Range<usize>) -> String {
    if plain.split('\n').count() != masked.split('\n').count() {
        return between_changes(plain, masked, range).replace('\n', " ");
    }
    let mut start = 0;
    let lines = plain
        .split('\n')
        .zip(masked.split('\n'))
        .filter_map(|(line, masked)| {
            let (from, end) = (start, start + line.len());
            start = end + 1;
            let part = || range.start.max(from) - from..range.end.min(end) - from;
            (range.start <= end && from <= range.end).then(|| between_changes(line, masked, part()))
        });
    lines.collect::<Vec<_>>().join("\n")
}

/// A range that reaches into the changed stretch grows to hold all of that.
fn between_changes<'a>(plain: &'a str, masked: &'a str, range: Range<usize>) -> &'a str {
    let same = |(ours, theirs): &(u8, u8)| ours == theirs;
    let head = plain.bytes().zip(masked.bytes()).take_while(same).count();
    let tail = plain
        .bytes()
        .rev()
        .zip(masked.bytes().rev())
        .take_while(same)
        .count();
    let tail = tail.min(plain.len().min(masked.len()) - head);
    if range.end <= head || range.start >= plain.len() - tail {
        return &plain[range];
    }
    let end = masked.len() - tail.min(plain.len() - range.end);
    &masked[masked.floor_char_boundary(range.start.min(head))..masked.ceil_char_boundary(end)]
}

/// Shrinks a range to whole words, so that a cut leaves no half of a secret that is learned later.
pub(crate) fn whole_words(text: &str, range: Range<usize>) -> Range<usize> {
    let is_gap = |character: char| character.is_ascii_whitespace() || "\"',{}".contains(character);
    let (mut start, mut end) = (
        text.ceil_char_boundary(range.start),
        text.floor_char_boundary(range.end),
    );
    if start > 0 {
        start += text[start..end].find(is_gap).unwrap_or(0);
    }
    if end < text.len() {
        end = text[start..end]
            .rfind(is_gap)
            .filter(|gap| *gap > 0)
            .map_or(end, |gap| start + gap);
    }
    start..end
}
