//! Searches sixteen bytes at a time, in line. Tokens and lines are too short to repay a call of `memchr`.

use wide::u8x16;

const LANES: usize = 16;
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

/// The next newline at or after `at`. It may pass over those that more than `column` spaces follow.
#[inline]
pub(crate) fn next_outdent(bytes: &[u8], mut at: usize, column: usize) -> Option<usize> {
    while column < MOST_SPACES
        && let Some(window) = bytes.get(at..)?.first_chunk::<{ LANES + MOST_SPACES }>()
    {
        let newlines = lanes_of(window, 0, [b'\n'])?;
        // One bit for each space in the window.
        let spaces =
            lanes_of(window, 0, [b' '])? | lanes_of(window, MOST_SPACES, [b' '])? << MOST_SPACES;
        let indented = (1..=column + 1).fold(newlines, |all, step| all & spaces >> step);
        if newlines != indented {
            return Some(at + (newlines ^ indented).trailing_zeros() as usize);
        }
        at += LANES;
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
        fn agrees_with_memchr(text in "([a:#]{0,20}\n {0,11}){0,8}", start in 0_usize..40, column in 0_usize..10) {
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
