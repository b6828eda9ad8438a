//! Matches text as a [`Veil`] shows it, so that no answer depends on what that hides.

use mgsift_document::Node;
use mgsift_index::{Index, LogOrigin, Object, Source};

use super::sieve::Sieve;
use crate::log_lines::Entry;
use crate::writers::Writers;
use crate::{Mask, Veil};

pub(super) struct AsShown<'a> {
    pub(super) index: &'a Index,
    pub(super) writers: Writers<'a>,
    pub(super) veil: &'a Veil,
    pub(super) sieve: Sieve,
}

/// A value and its key, as they are shown.
pub(super) struct Field {
    pub(super) key: Option<String>,
    pub(super) value: String,
}

impl AsShown<'_> {
    /// The line, and where its payload starts, unless it cannot match. `mask` is that of this log.
    pub(super) fn line(
        &self,
        entry: &Entry<'_>,
        source: &Source,
        origin: &LogOrigin,
        mask: &mut Option<Mask>,
    ) -> Option<(String, usize)> {
        if !self.sieve.passes(entry.text) {
            return None;
        }
        let mask = mask.get_or_insert_with(|| {
            let mut mask = self.veil.mask();
            if let Some(LogOrigin::Container(container, _)) = self.writers.of(source, origin) {
                mask.learn_pod(self.index, &container.namespace, &container.pod);
            }
            mask
        });
        let (prefix, payload) = entry.text.split_at(entry.payload);
        let masked = format!("{prefix}{}", mask.after(entry.before, payload));
        let shown = self.veil.rename(masked);
        let payload = if shown.starts_with(prefix) {
            prefix.len()
        } else {
            0
        };
        (self.sieve.confirms(entry.text, &shown)).then_some((shown, payload))
    }

    /// Whether any field might match. It spares the others a tree that stays in memory.
    pub(super) fn may_match(&self, key: Option<&str>, node: Node<'_>) -> bool {
        self.sieve.passes(&entry(key, node.str()))
            || (node.entries()).any(|(key, value)| self.may_match(Some(key), value))
            || node.items().any(|item| self.may_match(None, item))
    }

    /// `None` if it cannot match. An attachment's field has no `object`.
    pub(super) fn field(
        &self,
        object: Option<&Object>,
        key: Option<&str>,
        node: Node<'_>,
        mask: &mut Mask,
    ) -> Option<Field> {
        let stored = entry(key, node.str());
        if !self.sieve.passes(&stored) {
            return None;
        }
        let value = match object {
            Some(object) => mask.fragment(object, node, 0..node.str().len()),
            // Only its key may show that it is secret.
            None => {
                (mask.text(&stored).split_once(": ")).map_or_else(String::new, |it| it.1.into())
            }
        };
        let field = Field {
            key: key.map(|key| self.veil.text(key)),
            value: self.veil.rename(value),
        };
        let shown = entry(field.key.as_deref(), &field.value);
        self.sieve.confirms(&stored, &shown).then_some(field)
    }

    /// A line whose secrets are masked already, unless it cannot match.
    pub(super) fn masked_line(&self, line: &str) -> Option<String> {
        let shown = (self.sieve.passes(line)).then(|| self.veil.rename(line.into()))?;
        self.sieve.confirms(line, &shown).then_some(shown)
    }
}

fn entry(key: Option<&str>, value: &str) -> String {
    [key.unwrap_or_default(), ": ", value].concat()
}
