//! What a tool finds, before it is masked and bounded.

use serde::Serialize;
use serde_json::Value;

use super::Window;
use crate::refusal::Refusal;

pub(crate) struct Answer {
    /// An object. Its list stands apart.
    pub(super) head: Value,
    pub(super) list: Option<List>,
    pub(super) notes: Vec<String>,
}

pub(super) struct List {
    pub(super) field: &'static str,
    /// From the window's start on, in the order of paging. There may be more than it asks for.
    pub(super) items: Vec<Value>,
    /// `None` if the tool stopped counting after the window.
    pub(super) total: Option<usize>,
    pub(super) first: First,
}

/// Which end of a list its first page shows. A page itself is always in the list's order.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum First {
    Start,
    /// For a list in order of time, whose newest items matter most.
    End,
}

impl Answer {
    pub(crate) fn new(data: &impl Serialize) -> Result<Self, Refusal> {
        Ok(Self {
            head: serde_json::to_value(data)?,
            list: None,
            notes: Vec::new(),
        })
    }

    /// Pages through a field of the data, which holds all items.
    pub(crate) fn paged(mut self, field: &'static str, window: Window, first: First) -> Self {
        let mut items = match self.head[field].take() {
            Value::Array(items) => items,
            _ => Vec::new(),
        };
        let total = items.len();
        if first == First::End {
            items.reverse();
        }
        items.drain(..window.start.min(total));
        self.list = Some(List {
            field,
            items,
            total: Some(total),
            first,
        });
        self
    }

    /// Pages through a field that holds only the window's items.
    pub(crate) fn windowed(self, field: &'static str, first: First) -> Self {
        let (start, length) = (0, 0);
        self.paged(field, Window { start, length }, first)
    }

    /// Corrects the count where the field did not hold all items.
    pub(crate) fn of_total(mut self, total: Option<usize>) -> Self {
        self.list.iter_mut().for_each(|list| list.total = total);
        self
    }

    /// They may quote the client, but of the inputs only names and paths.
    pub(crate) fn noting(mut self, notes: impl IntoIterator<Item = String>) -> Self {
        self.notes.extend(notes);
        self
    }
}
