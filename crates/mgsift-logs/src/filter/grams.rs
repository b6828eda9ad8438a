//! Finds long literals by looking at every fourth offset.
//!
//! Wherever a literal lies, the offsets probed fall on every fourth of its bytes. So the table
//! holds four of its 8-byte grams, one for each alignment, and exactly one of them is probed.

use super::rarity;

pub(super) const GRAM: usize = 8;
pub(super) const STRIDE: usize = 4;
/// Probes between two branches.
const BATCH: usize = 8;
/// The bit table takes 32 KiB, to stay in the first-level cache.
const WORD_BITS: u32 = 12;
const WORDS: usize = 1 << WORD_BITS;

#[derive(Debug)]
pub(super) struct Grams {
    bits: Box<[u64; WORDS]>,
    /// Sorted by word; `starts` holds where each word's entries begin.
    entries: Vec<Entry>,
    starts: Vec<u32>,
}

#[derive(Debug)]
struct Entry {
    gram: u64,
    literal: usize,
    offset: usize,
}

impl Grams {
    pub(super) fn new(literals: &[Vec<u8>], chosen: &[usize]) -> Self {
        let mut bits = Box::new([0; WORDS]);
        let mut entries = Vec::new();
        for &literal in chosen {
            let bytes = &literals[literal];
            let rarities = rarity::of_windows(bytes, GRAM);
            for alignment in 0..STRIDE {
                let offsets = (alignment..rarities.len()).step_by(STRIDE);
                // A gram that is taken already is common among messages, and slower to verify.
                let merit = |&offset: &usize| {
                    rarities[offset] - 3 * probe(&bits, load(bytes, offset)) as i32
                };
                let offset = offsets.max_by_key(merit).unwrap_or(alignment);
                let gram = load(bytes, offset);
                let (word, [one, other]) = place(gram);
                bits[word] |= 1 << one | 1 << other;
                entries.push(Entry {
                    gram,
                    literal,
                    offset,
                });
            }
        }
        entries.sort_by_key(|entry| place(entry.gram).0);
        let mut starts = vec![0; WORDS + 1];
        for entry in &entries {
            starts[place(entry.gram).0 + 1] += 1;
        }
        for word in 0..WORDS {
            starts[word + 1] += starts[word];
        }
        Self {
            bits,
            entries,
            starts,
        }
    }

    pub(super) fn search(
        &self,
        literals: &[Vec<u8>],
        text: &[u8],
        report: &mut impl FnMut(usize, usize),
    ) {
        let mut at = 0;
        while let Some(batch) = text[at..].first_chunk::<{ (BATCH - 1) * STRIDE + GRAM }>() {
            let mut hits = 0;
            for index in (0..BATCH).rev() {
                hits = hits * 2 + probe(&self.bits, load(batch, index * STRIDE));
            }
            while hits != 0 {
                self.verify(
                    literals,
                    text,
                    at + hits.trailing_zeros() as usize * STRIDE,
                    report,
                );
                hits &= hits - 1;
            }
            at += BATCH * STRIDE;
        }
        while at + GRAM <= text.len() {
            self.verify(literals, text, at, report);
            at += STRIDE;
        }
    }

    #[inline(never)]
    fn verify(
        &self,
        literals: &[Vec<u8>],
        text: &[u8],
        at: usize,
        report: &mut impl FnMut(usize, usize),
    ) {
        let gram = load(text, at);
        let (word, _) = place(gram);
        for entry in &self.entries[self.starts[word] as usize..self.starts[word + 1] as usize] {
            if entry.gram == gram
                && let Some(start) = at.checked_sub(entry.offset)
                && let literal = &literals[entry.literal]
                // Many literals share a gram, and their last byte spares most of them a `memcmp`.
                && text.get(start + literal.len() - 1) == literal.last()
                && text[start..].starts_with(literal)
            {
                report(at, entry.literal);
            }
        }
    }
}

#[inline]
fn load(bytes: &[u8], at: usize) -> u64 {
    bytes[at..]
        .first_chunk()
        .map_or(0, |gram| u64::from_le_bytes(*gram))
}

/// The word and the bits of a gram, by multiplicative hashing. With one bit, most hits are false.
#[inline]
fn place(gram: u64) -> (usize, [u64; 2]) {
    let hash = gram.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - WORD_BITS - 12);
    ((hash >> 12) as usize, [hash & 63, hash >> 6 & 63])
}

#[inline]
fn probe(bits: &[u64; WORDS], gram: u64) -> u64 {
    let (word, [one, other]) = place(gram);
    (bits[word] >> one) & (bits[word] >> other) & 1
}
