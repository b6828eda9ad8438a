//! A value within a text that can be parsed alone.

use std::ops::Range;
use std::sync::Arc;

use crate::arena::Arena;
use crate::tree::with_blank_lines;
use crate::{Node, Text, Window};

/// A value within a [`Text`] that can be parsed alone.
#[derive(Clone, Debug)]
pub struct Part {
    range: Range<u32>,
    pub(crate) form: Form,
}

/// Each payload is one pointer wide, since every object holds a form.
#[derive(Clone, Debug)]
pub(crate) enum Form {
    /// The first document of the range, in either syntax.
    Unknown,
    Yaml,
    /// YAML that is readable once its damaged lines are left out. These ranges remain.
    MendedYaml(Arc<Vec<Range<usize>>>),
    Json,
    /// A key and its value, to be read as an object of their own.
    JsonEntry,
    /// JSON of which the readable start, and the whole items under this list key, are kept.
    DamagedJson(Arc<String>),
    /// A slot of a tree from a [`crate::Builder`], or of one that the skim had to build because
    /// its values refer to each other.
    Built(Arc<Arena>, u32),
}

impl Part {
    /// A text whose positions do not fit is refused when it is parsed.
    pub(crate) fn new(range: Range<usize>, form: Form) -> Part {
        let narrow = |position: usize| u32::try_from(position).unwrap_or(u32::MAX);
        let range = narrow(range.start)..narrow(range.end);
        Part { range, form }
    }

    /// All of `text`. Parsing it gives the first document.
    pub fn whole(text: &Text) -> Part {
        Part::new(0..text.as_str().len(), Form::Unknown)
    }

    /// Its positions in the text. For an item of a YAML list, these start after the `- `.
    pub fn range(&self) -> Range<usize> {
        self.range.start as usize..self.range.end as usize
    }

    /// Whether it was found to be JSON.
    pub fn is_json(&self) -> bool {
        matches!(
            self.form,
            Form::Json | Form::JsonEntry | Form::DamagedJson(_)
        )
    }

    /// The part that parses to this mapping with only one entry left, given that entry's value.
    /// `None` if the entry could mean something else alone.
    pub fn entry(&self, value: Node<'_>) -> Option<Part> {
        let (source, range) = (value.source().as_str(), value.entry_span());
        let is_simple_key = source[value.key_span().end..].starts_with(':');
        let form = match self.form {
            _ if !value.exists() || !is_simple_key => return None,
            Form::Json => Form::JsonEntry,
            Form::Yaml if !self.is_flow(source) => Form::Yaml,
            _ => return None,
        };
        Some(Part::new(range, form))
    }

    /// A window that is enough to parse it, and the same part within that window. `None` if it
    /// needs more of the text than that.
    pub fn isolate(&self, text: &Text) -> Option<(Window, Part)> {
        let source = text.as_str();
        let window = match self.form {
            Form::Json | Form::JsonEntry => Window::around(text, self.range())?,
            Form::Yaml => {
                let window = Window::around(text, with_blank_lines(source, self.range()))?;
                // The column of its first line decides what its other lines mean.
                let before = &source[..window.range().start];
                (before.is_empty() || before.ends_with('\n')).then_some(window)?
            }
            _ => return None,
        };
        let part = Part::new(window.inward(self.range()), self.form.clone());
        Some((window, part))
    }

    /// Undoes [`Self::isolate`].
    pub fn outside(&self, window: Window) -> Part {
        let (start, inner) = (window.range().start, self.range());
        Part::new(start + inner.start..start + inner.end, self.form.clone())
    }

    fn is_flow(&self, source: &str) -> bool {
        source[self.range()].starts_with(['{', '['])
    }
}
