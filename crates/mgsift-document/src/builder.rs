//! Builds a tree from text that is neither YAML nor JSON, with the spans that the caller gives.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use crate::arena::{Arena, Encoded, Kind};
use crate::part::Form;
use crate::scalar::Style;
use crate::{Part, Text};

/// Takes the values of one tree in document order. In a mapping, each follows the string that is
/// its key. A value need not be the text of its span.
pub struct Builder<'t> {
    source: &'t str,
    arena: Arena,
}

impl<'t> Builder<'t> {
    /// The part that parses to the one value that `build` adds. Spans are positions in `text`.
    pub fn part(text: &'t Text, range: Range<usize>, build: impl FnOnce(&mut Self)) -> Part {
        let mut builder = Builder {
            source: text.as_str(),
            arena: Arena::default(),
        };
        build(&mut builder);
        let arena = match builder.arena.slots.is_empty() {
            true => Arena::null(range.clone()),
            false => builder.arena,
        };
        let form = Form::Built(Arc::new(arena), 0);
        Part::new(range, form)
    }

    pub fn string(&mut self, text: &str, span: Range<usize>) {
        self.scalar(Kind::EncodedString, text, span);
    }

    /// A scalar whose type follows from its text, such as a number.
    pub fn plain(&mut self, text: &str, span: Range<usize>) {
        self.scalar(Kind::EncodedPlain, text, span);
    }

    pub fn mapping(&mut self, span: Range<usize>, entries: impl FnOnce(&mut Self)) {
        self.collection(Kind::Mapping, span, entries);
    }

    pub fn sequence(&mut self, span: Range<usize>, items: impl FnOnce(&mut Self)) {
        self.collection(Kind::Sequence, span, items);
    }

    fn scalar(&mut self, kind: Kind, text: &str, span: Range<usize>) {
        let encoded = Encoded {
            style: Style::Lines,
            stop: span.end,
            text: OnceLock::from(Box::from(text)),
        };
        self.arena.push_encoded(kind, span, encoded);
    }

    fn collection(&mut self, kind: Kind, span: Range<usize>, children: impl FnOnce(&mut Self)) {
        let index = self.arena.push(kind, span.clone());
        children(self);
        self.arena.close(self.source, index, span.end);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{ParseOptions, Tree};

    #[test]
    fn a_fragment_is_located_only_where_the_span_holds_it() {
        let source = "Said:  one\r\ntwo\r\nAge:   5m";
        let text = Arc::new(Text::decode(source.into()));
        let part = Builder::part(&text, 0..source.len(), |builder| {
            builder.mapping(0..source.len(), |builder| {
                builder.string("message", 0..4);
                builder.string("one\ntwo", 7..15);
                builder.string("seconds", 17..20);
                builder.plain("300", 24..26);
            });
        });
        let tree = Tree::parse(&text, &part, ParseOptions::default()).unwrap();
        let (message, seconds) = (tree.root().get("message"), tree.root().get("seconds"));
        assert_eq!(&source[message.locate(4..7)], "two");
        assert_eq!(&source[seconds.locate(0..1)], "5m");
        assert_eq!(tree.root().to_json()["seconds"], 300);
    }
}
