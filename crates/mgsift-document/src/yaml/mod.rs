//! Reads one YAML document: by hand where it is as regular as `oc` writes it, else with saphyr.

mod full;
mod input;
mod measure;
mod regular;
mod regular_scalars;

use std::ops::Range;

use crate::arena::Arena;
use crate::error::Fault;
use crate::text::line_start;
use crate::want::Want;
use crate::{Limits, Strategy};

/// Reads the first document in `pieces` of `source`, taken together.
///
/// The tree may hold more than is wanted. Earlier documents count towards the alias limit.
pub(crate) fn read(
    source: &str,
    pieces: &[Range<usize>],
    want: Want<'_>,
    limits: Limits,
    earlier_alias_nodes: usize,
) -> Result<Arena, Fault> {
    let start = pieces.first().map_or(0, |piece| piece.start);
    // A block collection can start after a `- `, and its later lines align with that column.
    let column = match source.as_bytes().get(start) {
        Some(b'{' | b'[') => 0,
        _ => start - line_start(source, start),
    };
    if let (Strategy::Fast, [range]) = (limits.strategy, pieces)
        && let Some(arena) = regular::read(source, range.clone(), column, want, limits)
    {
        return Ok(arena);
    }
    let input = input::Input::new(source, pieces, column);
    let mut arena = full::read(source, &input, limits, earlier_alias_nodes)?;
    arena.has_gaps = pieces.len() > 1;
    Ok(arena)
}

/// Reads all of `source`, if it is one regular document. A marker between documents is irregular.
pub(crate) fn read_sole(source: &str, want: Want<'_>, limits: Limits) -> Option<Arena> {
    let read = || regular::read(source, 0..source.len(), 0, want, limits);
    (limits.strategy == Strategy::Fast).then(read)?
}

/// Whether `bytes` starts with an indicator such as `-` or `---`, and not with a longer word.
#[inline]
pub(crate) fn starts_with_token(bytes: &[u8], token: &[u8]) -> bool {
    let rest = bytes.strip_prefix(token);
    rest.is_some_and(|rest| matches!(rest.first(), None | Some(b' ' | b'\t' | b'\r' | b'\n')))
}

/// The end of `range` without its trailing blanks.
pub(crate) fn trimmed_end(source: &str, range: Range<usize>) -> usize {
    range.start
        + source[range]
            .trim_end_matches([' ', '\t', '\r', '\n'])
            .len()
}
