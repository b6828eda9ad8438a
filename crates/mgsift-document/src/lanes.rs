//! Searches and compares many bytes at a time, in line. Tokens and lines are too short to repay a
//! call of `memchr` or `memcmp`.

use wide::u8x16;

const LANES: usize = 16;
const WINDOW: usize = u64::BITS as usize;
/// A deeper indentation is told by a closer look.
const MOST_SPACES: usize = 8;

/// One bit for each of the bytes from `at` that is one of `needles`. `None` near the end.
#[inline(always)]
fn lanes_of<const N: usize>(bytes: &[u8], at: usize, needles: [u8; N]) -> Option<u32> {
    let lanes = u8x16::from_array(*bytes.get(at..)?.first_chunk()?);
    let found = needles.map(|needle| lanes.simd_eq(u8x16::splat(needle)));
    Some(
        found
            .into_iter()
            .fold(u8x16::ZERO, |all, it| all | it)
            .to_bitmask(),
    )
}

/// One bit for each byte of `window` that is `needle`.
#[inline(always)]
fn bits_of(window: &[u8; WINDOW], needle: u8) -> u64 {
    let lanes = |at| u64::from(lanes_of(window, at, [needle]).unwrap_or(0)) << at;
    (0..WINDOW / LANES).fold(0, |all, index| all | lanes(index * LANES))
}

/// The first of `needles` at or after `at`.
#[inline(always)]
pub(crate) fn find<const N: usize>(bytes: &[u8], mut at: usize, needles: [u8; N]) -> Option<usize> {
    while let Some(found) = lanes_of(bytes, at, needles) {
        if found != 0 {
            return Some(at + found.trailing_zeros() as usize);
        }
        at += LANES;
    }
    (at..bytes.len()).find(|&at| needles.contains(&bytes[at]))
}

/// `one == other`. The start and the end of a key cover all of it, and may overlap.
#[inline(always)]
pub(crate) fn are_equal(one: &[u8], other: &[u8]) -> bool {
    fn ends<const N: usize>(bytes: &[u8]) -> (Option<&[u8; N]>, Option<&[u8; N]>) {
        (bytes.first_chunk(), bytes.last_chunk())
    }
    one.len() == other.len()
        && match one.len() {
            0..4 => one.iter().eq(other),
            4..8 => ends::<4>(one) == ends::<4>(other),
            8..=16 => ends::<8>(one) == ends::<8>(other),
            17..=32 => ends::<16>(one) == ends::<16>(other),
            _ => one == other,
        }
}

/// The next newline at or after `at`. It may pass over those that more than `column` spaces follow.
#[inline]
pub(crate) fn next_outdent(bytes: &[u8], mut at: usize, column: usize) -> Option<usize> {
    while column < MOST_SPACES
        && let Some(window) = bytes.get(at..)?.first_chunk::<WINDOW>()
    {
        // The last bytes are only read as the spaces after a newline.
        let newlines = bits_of(window, b'\n') << MOST_SPACES >> MOST_SPACES;
        let spaces = bits_of(window, b' ');
        let indented = (0..column + 1).fold(newlines, |all, step| all & spaces >> (step + 1));
        if newlines != indented {
            return Some(at + (newlines ^ indented).trailing_zeros() as usize);
        }
        at += WINDOW - MOST_SPACES;
    }
    find(bytes, at, [b'\n'])
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::text::count_spaces;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn a_difference_in_any_byte_is_seen(one in "[ab]{0,40}") {
            prop_assert!(are_equal(one.as_bytes(), one.as_bytes()));
            prop_assert!(!are_equal(one.as_bytes(), one.repeat(2).as_bytes()) || one.is_empty());
            for at in 0..one.len() {
                let other = format!("{}c{}", &one[..at], &one[at + 1..]);
                prop_assert!(!are_equal(one.as_bytes(), other.as_bytes()));
            }
        }

        #[test]
        fn agrees_with_memchr(text in "([a:#]{0,20}\n {0,11}){0,16}", start in 0_usize..40, column in 0_usize..10) {
            let (bytes, start) = (text.as_bytes(), start.min(text.len()));
            let expected = memchr::memchr2(b':', b'#', &bytes[start..]).map(|at| start + at);
            prop_assert_eq!(find(bytes, start, [b':', b'#']), expected);
            let is_outdent = |newline: &usize| count_spaces(&bytes[newline + 1..]) <= column;
            let mut newlines = memchr::memchr_iter(b'\n', bytes).filter(|at| *at >= start);
            let next = |newline: &usize| next_outdent(bytes, newline + 1, column);
            let mut stops = std::iter::successors(next_outdent(bytes, start, column), next);
            prop_assert_eq!(stops.find(is_outdent), newlines.find(is_outdent));
        }
    }
}
