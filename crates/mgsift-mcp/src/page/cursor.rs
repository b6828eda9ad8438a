//! Where in an answer a call goes on. The server remembers nothing, so a cursor says it all.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use serde_json::{Map, Value};

use crate::refusal::Refusal;
use crate::tools::Listed;

pub(crate) const MOST_ITEMS: usize = 500;
/// To reach a page, a tool may hold all items before it.
const FURTHEST_ITEM: usize = 100_000;

/// The items that a tool is asked for.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Window {
    pub(crate) start: usize,
    pub(crate) length: usize,
}

impl Window {
    pub(crate) fn end(self) -> usize {
        self.start + self.length
    }
}

/// The rest of a value that was cut.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Rest {
    pub(super) origin: Origin,
    /// The position of each field or element on the way down.
    pub(super) steps: Vec<usize>,
    /// How many of its bytes, fields or elements have been shown.
    pub(super) shown: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Origin {
    /// The answer without its list.
    Head,
    /// The first item of the window.
    Item,
}

pub(crate) struct Paging {
    /// A digest of the tool and its arguments, so that a cursor is not taken for another question's.
    question: String,
    pub(super) start: usize,
    length: usize,
    pub(super) rest: Option<Rest>,
}

impl Paging {
    /// Takes `cursor` and `limit` out of the arguments.
    pub(crate) fn take(tool: &Listed, arguments: &mut Map<String, Value>) -> Result<Self, Refusal> {
        let limit = tool.usual_items.and_then(|_| arguments.remove("limit"));
        let length = match limit.map(|it| it.as_u64()) {
            None => tool.usual_items.unwrap_or(1),
            Some(Some(limit @ 1..)) => limit.min(MOST_ITEMS as u64) as usize,
            Some(_) => return Err(Refusal::new("`limit` must be a whole number above 0")),
        };
        let cursor = arguments.remove("cursor");
        arguments.sort_keys();
        let spelled = (tool.name, serde_json::to_string(arguments)?);
        let digest = BuildHasherDefault::<DefaultHasher>::new().hash_one(spelled);
        let mut paging = Self {
            question: format!("{:06x}", digest >> 40),
            start: 0,
            length,
            rest: None,
        };
        if let Some(cursor) = cursor {
            (cursor.as_str().and_then(|cursor| paging.resume(cursor))).ok_or_else(|| {
                Refusal::new(
                    "`cursor` must come from a result of this tool with the same other arguments",
                )
            })?;
        }
        if paging.start > FURTHEST_ITEM {
            return Err(Refusal::new(format_args!(
                "paging ends after {FURTHEST_ITEM} items; narrow the question"
            )));
        }
        Ok(paging)
    }

    fn resume(&mut self, cursor: &str) -> Option<()> {
        let mut parts = cursor
            .strip_prefix(&self.question)?
            .strip_prefix('.')?
            .split('.');
        self.start = parts.next()?.parse().ok()?;
        let origin = match parts.next() {
            None => return Some(()),
            Some("h") => Origin::Head,
            Some("i") => Origin::Item,
            Some(_) => return None,
        };
        let mut steps: Vec<usize> = parts.map(|it| it.parse().ok()).collect::<Option<_>>()?;
        let shown = steps.pop()?;
        self.rest = Some(Rest {
            origin,
            steps,
            shown,
        });
        Some(())
    }

    pub(crate) fn window(&self) -> Window {
        let is_in_item = self
            .rest
            .as_ref()
            .is_some_and(|it| it.origin == Origin::Item);
        Window {
            start: self.start,
            length: if is_in_item { 1 } else { self.length },
        }
    }

    pub(super) fn cursor(&self, start: usize, rest: Option<&Rest>) -> String {
        let mut cursor = format!("{}.{start}", self.question);
        if let Some(rest) = rest {
            cursor += match rest.origin {
                Origin::Head => ".h",
                Origin::Item => ".i",
            };
            cursor.extend((rest.steps.iter().chain([&rest.shown])).map(|it| format!(".{it}")));
        }
        cursor
    }
}
