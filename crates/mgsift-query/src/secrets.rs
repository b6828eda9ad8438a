//! Masks the parts of logs and objects that a look-up prints, judging each by its surroundings.

use std::borrow::Cow;
use std::ops::Range;

use mgsift_diagnosis::shorten_quotes;
use mgsift_document::Node;
use mgsift_index::Object;
use mgsift_redact::{Redaction, Redactor};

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
    /// The last object that was asked about, by the address of its text.
    recent: Option<(Range<usize>, Redaction)>,
}

impl Mask {
    pub fn new(redactor: Option<Redactor>) -> Self {
        Self {
            redactor,
            recent: None,
        }
    }

    pub fn text(&mut self, text: &str) -> String {
        match &mut self.redactor {
            Some(redactor) => redactor.redact(text).text,
            None => text.to_owned(),
        }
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

    /// A range of a scalar's value. Where it holds a secret, it is spelled as in the file.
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
        let (start, text) = whole_lines(object);
        let address = text.as_bytes().as_ptr_range();
        let address = address.start.addr()..address.end.addr();
        self.recent.take_if(|(recent, _)| *recent != address);
        let (_, redaction) = self
            .recent
            .get_or_insert_with(|| (address, redactor.redact(text)));
        let span = node.locate(range);
        let span = span.start.saturating_sub(start)..span.end.saturating_sub(start);
        let shown = if redaction.touches(span.clone()) {
            let masked = redaction
                .text
                .get(redaction.map(span))
                .unwrap_or(mgsift_redact::MASK);
            Cow::Owned(masked.split_whitespace().collect::<Vec<_>>().join(" "))
        } else {
            Cow::Borrowed(plain)
        };
        redactor.redact(&shown).text
    }
}

/// An object's text with the indentation of its first line, and where that starts.
fn whole_lines(object: &Object) -> (usize, &str) {
    let (text, range) = (object.text().as_str(), object.part().range());
    let start = text[..range.start].trim_end_matches([' ', '-']).len();
    (start, &text[start..range.end])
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
