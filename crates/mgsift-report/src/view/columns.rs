//! Measuring and cutting printable text by terminal columns.

use unicode_width::UnicodeWidthChar;

/// The columns that `text` needs. A combining mark counts too, so columns also bound the length.
pub(crate) fn columns(text: &str) -> usize {
    text.chars().map(cost).sum()
}

/// The longest start of `text` that fits in `room`.
pub(crate) fn head(text: &str, room: usize) -> &str {
    &text[..fitting_bytes(text.chars(), room)]
}

/// The longest end of `text` that fits in `room`.
pub(crate) fn tail(text: &str, room: usize) -> &str {
    &text[text.len() - fitting_bytes(text.chars().rev(), room)..]
}

pub(crate) fn clip_end(text: &str, room: usize) -> String {
    if head(text, room) == text {
        return text.to_owned();
    }
    format!("{}…", head(text, room.saturating_sub(1)))
}

pub(crate) fn clip_start(text: &str, room: usize) -> String {
    if tail(text, room) == text {
        return text.to_owned();
    }
    format!("…{}", tail(text, room.saturating_sub(1)))
}

/// Keeps more of the end, because a wrapped error names its cause last.
pub fn clip_middle(text: &str, room: usize) -> String {
    if head(text, room) == text {
        return text.to_owned();
    }
    let kept = room.saturating_sub(3);
    let start = kept * 2 / 5;
    let (mut start, mut end) = (head(text, start), tail(text, kept - start));
    // A cut falls between words, if that costs little.
    let spare = kept / 8;
    if let Some(space) = start.rfind(' ').filter(|at| start.len() - at <= spare)
        && !text[start.len()..].starts_with(' ')
    {
        start = &start[..space];
    }
    if let Some(space) = end.find(' ').filter(|at| *at < spare)
        && !text[..text.len() - end.len()].ends_with(' ')
    {
        end = &end[space + 1..];
    }
    format!("{start} … {end}")
}

fn fitting_bytes(characters: impl Iterator<Item = char>, room: usize) -> usize {
    let mut used = 0;
    characters
        .take_while(|&character| {
            used += cost(character);
            used <= room
        })
        .map(char::len_utf8)
        .sum()
}

fn cost(character: char) -> usize {
    character.width().unwrap_or(1).max(1)
}
