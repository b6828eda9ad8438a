//! The lines of a tree, joined by guides.

use super::page::{Page, Paint};
use crate::view::columns::columns;

/// Deeper entries are indented no further, so that their words keep some room.
const DEEPEST: usize = 10;

pub(super) struct Entry {
    /// For each level down to its own, whether the entry at that level is the last of its siblings.
    pub(super) levels: Vec<bool>,
    /// One column ahead of the text.
    pub(super) mark: Option<(Paint, &'static str)>,
    pub(super) text: String,
    /// Stays in one piece, after the text. It is printable already.
    pub(super) remark: String,
    /// Further sentences, each from a new line.
    pub(super) more: Vec<(Paint, String)>,
}

/// The printable lines of `entries`, which are depth first, with `taken` columns left free.
pub(super) fn lines(page: &Page, entries: &[Entry], taken: usize) -> Vec<String> {
    let mut lines = Vec::new();
    for (position, entry) in entries.iter().enumerate() {
        let levels = &entry.levels[entry.levels.len().saturating_sub(DEEPEST)..];
        let guide = |is_last: &bool| if *is_last { "  " } else { "│ " };
        let mut onward: String = levels.iter().map(guide).collect();
        let mut lead = match levels.split_last() {
            None => String::new(),
            Some((is_last, above)) => (above.iter().map(guide))
                .chain([if *is_last { "└ " } else { "├ " }])
                .collect(),
        };
        lead = page.paint(Paint::Faint, &lead);
        if let Some((paint, mark)) = entry.mark {
            lead.push_str(&format!("{} ", page.paint(paint, mark)));
        }
        let next = entries.get(position + 1);
        let is_leaf = next.is_none_or(|next| next.levels.len() <= entry.levels.len());
        onward.push_str(guide(&is_leaf));
        let taken = taken + columns(&onward);
        let mut wrapped = page.wrap(&entry.text, taken);
        let remark = page.paint(Paint::Faint, &entry.remark);
        match wrapped.last_mut() {
            _ if entry.remark.is_empty() => {}
            Some(last) if taken + columns(last) + columns(&entry.remark) < page.width() => {
                last.push_str(&format!(" {remark}"));
            }
            _ => wrapped.push(remark),
        }
        for (paint, text) in &entry.more {
            let further = page.wrap(text, taken).into_iter();
            wrapped.extend(further.map(|line| page.paint(*paint, &line)));
        }
        for line in wrapped {
            lines.push(format!("{lead}{line}"));
            lead = page.paint(Paint::Faint, &onward);
        }
    }
    lines
}
