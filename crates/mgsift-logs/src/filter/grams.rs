//! Finds long literals by looking at every fourth offset.
//!
//! Wherever a literal lies, the offsets probed fall on every fourth of its bytes. So the table
//! holds four of its 8-byte grams, one for each alignment, and exactly one of them is probed.

use super::rarity;

pub(super) const GRAM: usize = 8;
pub(super) const STRIDE: usize = 4;
/// Probes between two checks of bounds.
const BATCH: usize = 8;
/// The bit table takes 32 KiB, to stay in the first-level cache.
const WORD_BITS: u32 = 13;
const WORDS: usize = 1 << WORD_BITS;
const MASK_BITS: u32 = 10;
/// Sets of up to three bits. With one bit for each gram, most hits would be false.
static MASKS: [u32; 1 << MASK_BITS] = {
    let mut masks = [0; _];
    let mut index = 0;
    while index < masks.len() {
        let (low, high) = (index % 32, index / 32);
        masks[index] = 1 << low | 1 << high | 1 << ((low * 5 + high * 11 + 3) % 32);
        index += 1;
    }
    masks
};

#[derive(Debug)]
pub(super) struct Grams {
    /// The bits that no gram has taken.
    vacant: Box<[u32; WORDS]>,
    /// Sorted by word; `starts` holds where each word's entries begin.
    entries: Vec<Entry>,
    starts: Vec<u32>,
}

#[derive(Debug)]
struct Entry {
    gram: u64,
    literal: usize,
    offset: usize,
    /// The literal's last gram, and how far after `gram` that starts. Many literals share a gram,
    /// and this spares most of them a look at their text.
    last: (u64, usize),
}

impl Grams {
    /// Whether a literal is long, and has a gram with a letter in each alignment. Digits are all
    /// alike here, so a gram without one would be found in the time of every line.
    pub(super) fn suit(literal: &[u8]) -> bool {
        let has_letter = |alignment| {
            let mut grams = literal.windows(GRAM).skip(alignment).step_by(STRIDE);
            grams.any(|gram| gram.iter().any(u8::is_ascii_alphabetic))
        };
        (0..STRIDE).all(has_letter)
    }

    pub(super) fn new(literals: &[Vec<u8>], chosen: &[usize]) -> Self {
        let mut vacant = Box::new([u32::MAX; WORDS]);
        let mut entries = Vec::new();
        for &literal in chosen {
            let bytes = &literals[literal];
            let rarities = rarity::of_windows(bytes, GRAM);
            for alignment in 0..STRIDE {
                let offsets = (alignment..rarities.len()).step_by(STRIDE);
                // A gram that is taken already is common among messages, and slower to verify.
                let merit = |&offset: &usize| {
                    rarities[offset] - 3 * i32::from(probe(&vacant, load(bytes, offset)))
                };
                let offset = offsets.max_by_key(merit).unwrap_or(alignment);
                let gram = load(bytes, offset);
                let (word, mask) = place(gram);
                vacant[word] &= !mask;
                entries.push(Entry {
                    gram,
                    literal,
                    offset,
                    last: (load(bytes, bytes.len() - GRAM), bytes.len() - GRAM - offset),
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
            vacant,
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
            for offset in (0..BATCH).map(|index| index * STRIDE) {
                if probe(&self.vacant, load(batch, offset)) {
                    std::hint::cold_path();
                    self.verify(literals, text, at + offset, report);
                }
            }
            at += BATCH * STRIDE;
        }
        while at + GRAM <= text.len() {
            if probe(&self.vacant, load(text, at)) {
                self.verify(literals, text, at, report);
            }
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
            let (last, distance) = entry.last;
            if entry.gram == gram
                && load(text, text.len().min(at + distance)) == last
                && let Some(start) = at.checked_sub(entry.offset)
                && text[start..].starts_with(&literals[entry.literal])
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

/// The word of a gram and its bits in that, by multiplicative hashing.
#[inline]
fn place(gram: u64) -> (usize, u32) {
    let hash = gram.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - WORD_BITS - MASK_BITS);
    let (word, mask) = (hash >> MASK_BITS, hash as usize % MASKS.len());
    (word as usize, MASKS[mask])
}

#[inline]
fn probe(vacant: &[u32; WORDS], gram: u64) -> bool {
    let (word, mask) = place(gram);
    vacant[word] & mask == 0
}
