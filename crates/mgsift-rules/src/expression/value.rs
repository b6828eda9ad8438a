//! What an expression gives.

use std::cmp::Ordering;
use std::collections::HashMap;
use std::rc::Rc;

use cel::Value as Plain;
use cel::objects::Key;
use jiff::Timestamp;
use mgsift_document::{Node, Shape};
use mgsift_engine::wording::{brief_duration, listed};

use super::budget::SLOT_BYTES;

/// How many items of a list a sentence names.
const NAMED_ITEMS: usize = 4;

#[derive(Clone, Debug)]
pub(crate) enum Value<'a> {
    /// A place in an object, which may be absent.
    Field(Node<'a>),
    List(Rc<Vec<Value<'a>>>),
    /// Never a list.
    Plain(Plain),
}

impl<'a> Value<'a> {
    pub(crate) const ABSENT: Self = Self::Plain(Plain::Null);

    pub(crate) fn of(value: impl Into<Plain>) -> Self {
        match value.into() {
            Plain::List(items) => Self::list(items.iter().map(Self::of)),
            plain => Self::Plain(plain),
        }
    }

    pub(crate) fn list(items: impl IntoIterator<Item = Self>) -> Self {
        Self::List(Rc::new(items.into_iter().collect()))
    }

    pub(crate) fn time(time: Option<Timestamp>) -> Self {
        let time = time.and_then(|time| chrono::DateTime::from_timestamp(time.as_second(), 0));
        time.map_or(Self::ABSENT, |time| {
            Self::Plain(Plain::Timestamp(time.fixed_offset()))
        })
    }

    pub(crate) fn is_absent(&self) -> bool {
        match self {
            Self::Field(node) => node.is_null(),
            Self::List(_) => false,
            Self::Plain(plain) => matches!(plain, Plain::Null),
        }
    }

    /// Whether it is absent, an empty string or an empty list.
    pub(crate) fn is_blank(&self) -> bool {
        match self {
            Self::Field(node) => node.str().is_empty() && node.is_empty(),
            Self::List(items) => items.is_empty(),
            Self::Plain(_) => self.text() == Some(""),
        }
    }

    /// A string, any scalar field as it is written, or the empty string for what is absent.
    pub(crate) fn text(&self) -> Option<&str> {
        match self {
            Self::Field(node) => node.as_str().or_else(|| node.is_null().then_some("")),
            Self::Plain(Plain::String(text)) => Some(text),
            Self::Plain(Plain::Null) => Some(""),
            _ => None,
        }
    }

    pub(crate) fn string(&self) -> Result<&str, String> {
        self.text().ok_or_else(|| self.is_not("a string"))
    }

    pub(crate) fn truth(&self) -> Result<bool, String> {
        let truth = match self {
            Self::Plain(Plain::Bool(truth)) => Some(*truth),
            _ if self.is_absent() => Some(false),
            Self::Field(node) => node.as_bool(),
            _ => None,
        };
        truth.ok_or_else(|| self.is_not("true or false"))
    }

    /// A time, or `None` for what is absent or is text of another sort.
    pub(crate) fn timestamp(&self) -> Result<Option<Timestamp>, String> {
        match self {
            Self::Field(node) if node.is_empty() => Ok(mgsift_index::time_of(*node)),
            Self::Plain(Plain::Timestamp(time)) => {
                Ok(Timestamp::from_second(time.timestamp()).ok())
            }
            _ => {
                let text = self.text().ok_or_else(|| self.is_not("a time"))?;
                Ok(text.parse().ok().or_else(|| mgsift_logs::parse_time(text)))
            }
        }
    }

    pub(crate) fn field(&self, key: &str) -> Result<Self, String> {
        match self {
            Self::Field(node)
                if matches!(node.shape(), Shape::Mapping | Shape::Missing | Shape::Null) =>
            {
                Ok(Self::Field(node.get(key)))
            }
            Self::Plain(Plain::Null) => Ok(Self::ABSENT),
            Self::Plain(Plain::Map(map)) => {
                Ok(map.map.get(&Key::from(key)).map_or(Self::ABSENT, Self::of))
            }
            _ => Err(format!("{} has no field `{key}`", self.sort())),
        }
    }

    /// As the key of a mapping. A field counts as it is written.
    pub(super) fn key(&self) -> Result<Key, String> {
        match self {
            Self::Plain(Plain::Int(number)) => Ok(Key::Int(*number)),
            Self::Plain(Plain::UInt(number)) => Ok(Key::Uint(*number)),
            Self::Plain(Plain::Bool(truth)) => Ok(Key::Bool(*truth)),
            _ => (self.text().map(Key::from))
                .ok_or_else(|| self.is_not("a string, an integer or a boolean")),
        }
    }

    /// The bytes that it takes to go through its text, or to list its items.
    pub(super) fn breadth(&self) -> usize {
        match (self, self.text()) {
            (_, Some(text)) => text.len(),
            (Self::Field(node), _) => node.len() * SLOT_BYTES,
            (Self::Plain(Plain::Map(map)), _) => map.map.len() * SLOT_BYTES,
            _ => 0,
        }
    }

    /// The items of a list, or the keys of a mapping.
    pub(crate) fn items(&self) -> Result<Rc<Vec<Self>>, String> {
        Ok(Rc::new(match self {
            Self::List(items) => return Ok(Rc::clone(items)),
            _ if self.is_absent() => Vec::new(),
            Self::Field(node) if node.as_str().is_none() => {
                let keys = node.entries().map(|(key, _)| Self::of(key));
                node.items().map(Self::Field).chain(keys).collect()
            }
            Self::Plain(Plain::Map(map)) => {
                let mut keys: Vec<&Key> = map.map.keys().collect();
                keys.sort();
                keys.into_iter().map(Self::of).collect()
            }
            _ => return Err(self.is_not("a list")),
        }))
    }

    pub(crate) fn is_list(&self) -> bool {
        matches!(self, Self::List(_))
            || matches!(self, Self::Field(node) if node.shape() == Shape::Sequence)
    }

    pub(super) fn equals(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Field(_), Self::Plain(Plain::String(text))) => self.text() == Some(text),
            (Self::Field(_), Self::Plain(Plain::Bool(truth))) => self.truth() == Ok(*truth),
            (Self::Plain(_), Self::Field(_)) => other.equals(self),
            (_, Self::Plain(Plain::Null)) => self.is_absent(),
            (Self::Plain(Plain::Null), _) => other.plain().is_zero(),
            _ if self.is_absent() => other.plain().is_zero(),
            _ if other.is_absent() => self.plain().is_zero(),
            _ => self.plain() == other.plain(),
        }
    }

    /// `None` when a time or a length of time is compared with one that is not known.
    pub(super) fn compare(&self, other: &Self) -> Result<Option<Ordering>, String> {
        let (left, right) = (self.plain(), other.plain());
        let (left, right) = (or_zero(&left, &right), or_zero(&right, &left));
        match left.partial_cmp(&right) {
            None if left != Plain::Null && right != Plain::Null => Err(format!(
                "{} cannot be compared with {}",
                self.sort(),
                other.sort()
            )),
            order => Ok(order),
        }
    }

    /// Converts a field whole, for the standard functions.
    pub(super) fn plain(&self) -> Plain {
        let node = match self {
            Self::Plain(plain) => return plain.clone(),
            Self::List(items) => return items.iter().map(Self::plain).collect::<Vec<_>>().into(),
            Self::Field(node) => *node,
        };
        let inner = |node| Self::Field(node).plain();
        match node.shape() {
            Shape::Missing | Shape::Null => Plain::Null,
            Shape::Bool => node.as_bool().into(),
            Shape::Integer if node.as_i64().is_some() => node.as_i64().into(),
            Shape::Integer | Shape::Float => node.as_f64().into(),
            Shape::String => node.str().into(),
            Shape::Sequence => node.items().map(inner).collect::<Vec<_>>().into(),
            Shape::Mapping => node
                .entries()
                .map(|(key, value)| (key, inner(value)))
                .collect::<HashMap<_, _>>()
                .into(),
        }
    }

    /// As it reads in a sentence.
    pub(crate) fn display(&self) -> Result<String, String> {
        if let Some(text) = self.text() {
            return Ok(text.into());
        }
        if self.is_list() {
            let items: Result<Vec<String>, String> =
                self.items()?.iter().map(Self::display).collect();
            return Ok(listed(items?, NAMED_ITEMS));
        }
        Ok(match self.plain() {
            Plain::Int(number) => number.to_string(),
            Plain::UInt(number) => number.to_string(),
            Plain::Float(number) => number.to_string(),
            Plain::Bool(truth) => truth.to_string(),
            Plain::Duration(length) => {
                brief_duration(jiff::SignedDuration::from_secs(length.num_seconds()))
            }
            Plain::Timestamp(_) => self
                .timestamp()?
                .map(|time| time.to_string())
                .unwrap_or_default(),
            _ => return Err(format!("{} cannot be shown in a sentence", self.sort())),
        })
    }

    pub(super) fn is_not(&self, wanted: &str) -> String {
        format!("expected {wanted}, found {}", self.sort())
    }

    /// Errors name the type and not the value, which may be a secret.
    pub(super) fn sort(&self) -> &'static str {
        match self {
            _ if self.is_list() => return "a list",
            Self::Field(node) if node.shape() == Shape::Mapping => return "a mapping",
            _ => {}
        }
        match self.plain() {
            Plain::Null => "nothing",
            Plain::Bool(_) => "a boolean",
            Plain::Int(_) | Plain::UInt(_) => "an integer",
            Plain::Float(_) => "a fraction",
            Plain::String(_) => "a string",
            Plain::Map(_) => "a mapping",
            Plain::Duration(_) => "a duration",
            Plain::Timestamp(_) => "a timestamp",
            _ => "a value of another type",
        }
    }
}

/// What is absent, as the zero of the type that it meets. Times have no zero.
pub(super) fn or_zero(value: &Plain, other: &Plain) -> Plain {
    match (value, other) {
        (Plain::Null, Plain::Int(_) | Plain::Null) => Plain::Int(0),
        (Plain::Null, Plain::UInt(_)) => Plain::UInt(0),
        (Plain::Null, Plain::Float(_)) => Plain::Float(0.0),
        (Plain::Null, Plain::String(_)) => "".into(),
        _ => value.clone(),
    }
}
