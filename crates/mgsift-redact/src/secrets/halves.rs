//! The start or the end of a known secret, which is what a message that was cut short keeps.

use std::collections::{BTreeMap, HashSet};
use std::ops::Range;

use super::base64::{decode_exact, is_text};
use super::judge;

/// A shorter piece would also match by chance.
const PIECE: usize = 8;
/// A shorter piece is masked only as a word of its own, and below this length it gives nothing away.
const STUB: usize = 4;
/// A longer value is a document or a JWT, which starts like its harmless kin.
const MAX_VALUE: usize = 128;

#[derive(Clone, Default)]
pub(super) struct Halves {
    /// Each secret by its first and by its last few bytes.
    by_piece: BTreeMap<Vec<u8>, Vec<u8>>,
    stubs: HashSet<Vec<u8>>,
}

impl Halves {
    /// Returns the pieces to search for.
    pub(super) fn add(&mut self, value: &[u8]) -> Vec<Vec<u8>> {
        let is_encoded_text = decode_exact(value).is_some_and(|it| is_text(&it));
        // The lines of a key are found by their form, and share their ends with its certificate.
        let is_key_line = value.len() == 64 && !value.iter().all(u8::is_ascii_hexdigit);
        if !(PIECE + 4..=MAX_VALUE).contains(&value.len()) || is_encoded_text || is_key_line {
            return Vec::new();
        }
        let ends = [&value[..PIECE], &value[value.len() - PIECE..]];
        let pieces: Vec<Vec<u8>> = (ends.into_iter().filter(|it| is_distinctive(it)))
            .map(<[u8]>::to_vec)
            .collect();
        for length in STUB..PIECE {
            let stubs = [&value[..length], &value[value.len() - length..]];
            let telling = (ends.iter().zip(stubs))
                .filter(|(end, stub)| is_distinctive(end) && is_distinctive(stub));
            self.stubs.extend(telling.map(|(_, stub)| stub.to_vec()));
        }
        self.by_piece
            .extend(pieces.iter().map(|piece| (piece.clone(), value.to_vec())));
        pieces
    }

    /// The words that are the first or the last few characters of a secret.
    pub(super) fn stubs_in(&self, text: &[u8]) -> impl Iterator<Item = Range<usize>> {
        let searched = if self.stubs.is_empty() { &[] } else { text };
        let mut next = 0;
        // A part of a longer name or path would match by chance.
        let words = searched.split(|it| !it.is_ascii_alphanumeric() && !b"+/_-".contains(it));
        words.filter_map(move |word| {
            let start = next;
            next += word.len() + 1;
            ((STUB..PIECE).contains(&word.len()) && self.stubs.contains(word))
                .then_some(start..start + word.len())
        })
    }

    /// Grows a match over as much of its secret as the text has.
    pub(super) fn grow(&self, text: &[u8], found: Range<usize>) -> Range<usize> {
        let piece = &text[found.clone()];
        let same = |(ours, theirs): &(&u8, &u8)| ours == theirs;
        match self.by_piece.get(piece) {
            Some(value) if value.starts_with(piece) => {
                let shared = value.iter().zip(&text[found.start..]).take_while(same);
                found.start..found.start + shared.count()
            }
            Some(value) => {
                let shared = value.iter().rev().zip(text[..found.end].iter().rev());
                found.end - shared.take_while(same).count()..found.end
            }
            None => found,
        }
    }
}

/// Not a word, a number, or the prefix that all tokens of a kind have.
fn is_distinctive(piece: &[u8]) -> bool {
    let has = |class: fn(&u8) -> bool| piece.iter().any(class);
    let is_mixed =
        judge::is_mixed(piece) || (has(u8::is_ascii_digit) && has(u8::is_ascii_alphabetic));
    is_mixed
        && piece
            .iter()
            .all(|it| it.is_ascii_alphanumeric() || b"+/_-".contains(it))
        && !piece.starts_with(b"eyJ")
        && !judge::is_wordy(piece)
}
