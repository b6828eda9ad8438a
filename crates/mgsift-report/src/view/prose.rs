//! Sentences, in which commands and names may stand in backticks.

use super::columns::{clip_end, clip_middle, columns, head};
use crate::printable;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Piece {
    Words(String),
    /// What stood in backticks. It may hold archive text like any other piece.
    Code(String),
}

/// `text` as one printable line of at most `room` columns.
pub(crate) fn line(text: &str, room: usize) -> String {
    let words: Vec<_> = text.split_ascii_whitespace().collect();
    clip_end(&printable(&words.join(" ")), room)
}

/// A title as one printable line of at most `room` columns. A long one loses its middle, since its
/// start names the object and its end says why.
pub(crate) fn title(text: &str, room: usize) -> String {
    let whole = line(text, usize::MAX);
    if columns(&whole) <= room {
        return whole;
    }
    // Half a command must not look like a whole one.
    clip_middle(&whole.replace('`', "'"), room)
}

/// A title without the words that it quotes, for where another finding has said why.
pub(crate) fn claim(title: &str) -> &str {
    title.split_once(": ").map_or(title, |(claim, _)| claim)
}

/// The printable pieces of `text`, up to `room` columns. Code is kept whole or left out, since
/// half a command can do something else.
pub(crate) fn pieces(text: &str, mut room: usize) -> Vec<Piece> {
    let mut pieces = Vec::new();
    let mut rest = text.trim();
    while !rest.is_empty() {
        let (words, code, after) = next_code(rest).unwrap_or((rest, "", ""));
        let (words, code) = (single_spaced(words), printable(code.trim()));
        if columns(&words) + columns(&code) > room {
            pieces.push(Piece::Words(format!("{}…", head(&words, room))));
            break;
        }
        room -= columns(&words) + columns(&code);
        if !words.is_empty() {
            pieces.push(Piece::Words(words));
        }
        if !code.is_empty() {
            pieces.push(Piece::Code(code.into_owned()));
        }
        rest = after;
    }
    pieces
}

/// Splits at the first pair of backticks that has text inside. Runs of backticks are plain text.
fn next_code(text: &str) -> Option<(&str, &str, &str)> {
    let mut lone = text
        .match_indices('`')
        .map(|(at, _)| at)
        .filter(|&at| !text[..at].ends_with('`') && !text[at + 1..].starts_with('`'));
    let (open, close) = (lone.next()?, lone.next()?);
    Some((&text[..open], &text[open + 1..close], &text[close + 1..]))
}

fn single_spaced(text: &str) -> String {
    let mut spaced = String::with_capacity(text.len());
    for character in text.chars() {
        if !character.is_ascii_whitespace() {
            spaced.push(character);
        } else if !spaced.ends_with(' ') {
            spaced.push(' ');
        }
    }
    printable(&spaced).into_owned()
}

/// Breaks `pieces` into lines of `width` columns. A word or a command that is wider overflows,
/// so that it can still be pasted.
pub(crate) fn wrap(pieces: &[Piece], width: usize) -> Vec<String> {
    let mut words = Vec::new();
    let mut word = String::new();
    for piece in pieces {
        match piece {
            Piece::Code(code) => word.push_str(&format!("`{code}`")),
            Piece::Words(text) => {
                for (position, part) in text.split(' ').enumerate() {
                    if position > 0 {
                        words.push(std::mem::take(&mut word));
                    }
                    word.push_str(part);
                }
            }
        }
    }
    words.push(word);

    let mut lines: Vec<String> = Vec::new();
    for word in words.into_iter().filter(|word| !word.is_empty()) {
        match lines.last_mut() {
            Some(line) if columns(line) + 1 + columns(&word) <= width => {
                line.push(' ');
                line.push_str(&word);
            }
            _ => lines.push(word),
        }
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wrapping_keeps_commands_whole() {
        let text = "First\nrun `oc get  pods -A`, then wait for it. A ` stays.";
        assert_eq!(
            wrap(&pieces(text, 100), 12),
            [
                "First run",
                "`oc get  pods -A`,",
                "then wait",
                "for it. A `",
                "stays."
            ]
        );
    }

    #[test]
    fn a_command_is_never_cut_short() {
        assert_eq!(
            pieces("Run `oc delete pods -l app=a`.", 20),
            [Piece::Words("Run …".into())]
        );
    }
}
