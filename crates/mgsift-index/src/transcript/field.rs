//! The tree of a partial object while it is being put together.

use std::ops::Range;

use jiff::{SignedDuration, Timestamp};
use mgsift_document::Builder;

use super::screen::Screen;

#[derive(Clone, Debug)]
pub(super) struct Field<'a> {
    /// The words that stand for its key.
    pub(super) label: &'a str,
    /// The words that its value was read from.
    pub(super) at: &'a str,
    pub(super) value: Value<'a>,
}

#[derive(Clone, Debug)]
pub(super) enum Value<'a> {
    Text(String),
    /// A number or a boolean.
    Plain(String),
    /// A time, once the clock is known.
    Age(Age),
    List(Vec<Field<'a>>),
    Map(Vec<(String, Field<'a>)>),
}

/// How long ago something was. `oc` rounds that down to a whole `unit`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Age {
    pub(super) length: SignedDuration,
    pub(super) unit: SignedDuration,
}

impl<'a> Field<'a> {
    pub(super) fn new(at: &'a str, value: Value<'a>) -> Self {
        let label = at;
        Self { label, at, value }
    }

    pub(super) fn text(at: &'a str) -> Self {
        Self::word(at, at)
    }

    /// A string that the words `at` imply.
    pub(super) fn word(at: &'a str, text: impl Into<String>) -> Self {
        Self::new(at, Value::Text(text.into()))
    }

    pub(super) fn plain(at: &'a str, value: impl ToString) -> Self {
        Self::new(at, Value::Plain(value.to_string()))
    }

    pub(super) fn number(at: &'a str) -> Option<Self> {
        Some(Self::plain(at, at.parse::<i64>().ok()?))
    }

    pub(super) fn number_or_text(at: &'a str) -> Self {
        Self::number(at).unwrap_or_else(|| Self::text(at))
    }

    pub(super) fn map(at: &'a str) -> Self {
        Self::new(at, Value::Map(Vec::new()))
    }

    /// `None` without items, since the API leaves an empty list out.
    pub(super) fn list(at: &'a str, items: impl IntoIterator<Item = Self>) -> Option<Self> {
        let items: Vec<Self> = items.into_iter().collect();
        (!items.is_empty()).then(|| Self::new(at, Value::List(items)))
    }

    /// `None` without entries.
    pub(super) fn pairs(
        at: &'a str,
        pairs: impl IntoIterator<Item = (&'a str, Self)>,
    ) -> Option<Self> {
        let entry = |(key, field): (&'a str, Self)| (key.to_owned(), field.labelled(key));
        let entries: Vec<_> = pairs.into_iter().map(entry).collect();
        (!entries.is_empty()).then(|| Self::new(at, Value::Map(entries)))
    }

    pub(super) fn labelled(self, label: &'a str) -> Self {
        Self { label, ..self }
    }

    pub(super) fn with(mut self, path: &str, field: impl Into<Option<Self>>) -> Self {
        self.add(path, field);
        self
    }

    /// Adds a field at a dotted path. What is there already stays.
    pub(super) fn add(&mut self, path: &str, field: impl Into<Option<Self>>) {
        let Some(field) = field.into() else { return };
        let keys = path.split_terminator('.').rev();
        let nested = keys.fold(field, |inner, key| Self {
            label: inner.label,
            at: inner.at,
            value: Value::Map(vec![(key.to_owned(), inner)]),
        });
        self.fill(nested, "", &|_| false);
    }

    /// Takes what it lacks from `other`, except at the paths that are `settled` without it.
    pub(super) fn fill(&mut self, other: Self, path: &str, settled: &dyn Fn(&str) -> bool) {
        match (&mut self.value, other.value) {
            (Value::Map(own), Value::Map(others)) => {
                for (key, other) in others {
                    let path = format!("{path}{key}");
                    match own.iter_mut().find(|(own, _)| *own == key) {
                        Some((_, own)) => own.fill(other, &format!("{path}."), settled),
                        None if settled(&path) => {}
                        None => own.push((key, other)),
                    }
                }
            }
            (Value::List(own), Value::List(others)) if path.ends_with("conditions.") => {
                for other in others {
                    let is_same = |own: &Self| own.str("type") == other.str("type");
                    if !own.iter().any(is_same) && !settled(path.trim_end_matches('.')) {
                        own.push(other);
                    }
                }
            }
            _ => {}
        }
    }

    pub(super) fn get(&self, path: &str) -> Option<&Self> {
        path.split_terminator('.')
            .try_fold(self, |field, key| match &field.value {
                Value::Map(entries) => entries.iter().find(|it| it.0 == key).map(|it| &it.1),
                Value::List(items) => items.get(key.parse::<usize>().ok()?),
                _ => None,
            })
    }

    pub(super) fn get_mut(&mut self, path: &str) -> Option<&mut Self> {
        path.split_terminator('.')
            .try_fold(self, |field, key| match &mut field.value {
                Value::Map(entries) => entries
                    .iter_mut()
                    .find(|it| it.0 == key)
                    .map(|it| &mut it.1),
                Value::List(items) => items.get_mut(key.parse::<usize>().ok()?),
                _ => None,
            })
    }

    /// Removes one entry of a map.
    pub(super) fn take(&mut self, key: &str) -> Option<Self> {
        let Value::Map(entries) = &mut self.value else {
            return None;
        };
        let position = entries.iter().position(|it| it.0 == key)?;
        Some(entries.remove(position).1)
    }

    /// The text of the scalar at a path, or else the empty string.
    pub(super) fn str(&self, path: &str) -> &str {
        match self.get(path).map(|field| &field.value) {
            Some(Value::Text(text) | Value::Plain(text)) => text,
            _ => "",
        }
    }

    pub(super) fn items(&self, path: &str) -> &[Self] {
        match self.get(path).map(|field| &field.value) {
            Some(Value::List(items)) => items,
            _ => &[],
        }
    }

    pub(super) fn age(&self, path: &str) -> Option<Age> {
        match self.get(path)?.value {
            Value::Age(age) => Some(age),
            _ => None,
        }
    }

    /// A tree has one text, so a field from another file gets the span `elsewhere`.
    pub(super) fn build(
        &self,
        builder: &mut Builder<'_>,
        screen: &Screen,
        elsewhere: &Range<usize>,
        now: Timestamp,
    ) {
        let span = |words| screen.span(words).unwrap_or_else(|| elsewhere.clone());
        match &self.value {
            Value::Text(text) => builder.string(text, span(self.at)),
            Value::Plain(text) => builder.plain(text, span(self.at)),
            Value::Age(age) => {
                let time = now.checked_sub(age.length).unwrap_or(now);
                builder.string(&time.to_string(), span(self.at));
            }
            Value::List(items) => builder.sequence(span(self.at), |builder| {
                for item in items {
                    item.build(builder, screen, elsewhere, now);
                }
            }),
            Value::Map(entries) => builder.mapping(span(self.at), |builder| {
                for (key, field) in entries {
                    builder.string(key, span(field.label));
                    field.build(builder, screen, elsewhere, now);
                }
            }),
        }
    }
}
