//! Rewrites an expression that ignores case into one for text in lower case.
//!
//! Ignoring case makes a class of each letter. Whole words give a smaller automaton, which is built
//! sooner, and a faster search for where a match could start.

use std::ops::RangeInclusive;

use regex_syntax::hir::{Capture, Class, Hir, HirKind, Repetition};

/// Matches text in lower case wherever `hir` matches the text itself. `None` if `hir` tells the two
/// cases of some ASCII letter apart.
pub fn lower_case(hir: &Hir) -> Option<Hir> {
    let all = |subs: &[Hir]| subs.iter().map(lower_case).collect::<Option<Vec<Hir>>>();
    Some(match hir.kind() {
        HirKind::Literal(literal) if literal.0.iter().any(u8::is_ascii_alphabetic) => return None,
        HirKind::Empty | HirKind::Look(_) | HirKind::Literal(_) => hir.clone(),
        HirKind::Class(class) => {
            let (ascii, is_all_ascii) = match class {
                Class::Bytes(it) => (
                    bits(
                        it.iter()
                            .map(|range| range.start().into()..=range.end().into()),
                    ),
                    it.is_ascii(),
                ),
                Class::Unicode(it) => (
                    bits(
                        it.iter()
                            .map(|range| range.start().into()..=range.end().into()),
                    ),
                    it.is_ascii(),
                ),
            };
            let letters = |first: u8| (ascii >> first) & ((1 << 26) - 1);
            let lower = letters(b'a');
            if lower != letters(b'A') {
                return None;
            }
            match is_all_ascii && ascii.count_ones() == 2 && lower != 0 {
                true => Hir::literal([b'a' + lower.trailing_zeros() as u8]),
                false => hir.clone(),
            }
        }
        HirKind::Repetition(repetition) => Hir::repetition(Repetition {
            sub: Box::new(lower_case(&repetition.sub)?),
            ..*repetition
        }),
        HirKind::Capture(capture) => Hir::capture(Capture {
            index: capture.index,
            name: capture.name.clone(),
            sub: Box::new(lower_case(&capture.sub)?),
        }),
        HirKind::Concat(parts) => Hir::concat(all(parts)?),
        HirKind::Alternation(branches) => Hir::alternation(all(branches)?),
    })
}

/// One bit for each ASCII character in the ranges.
fn bits(ranges: impl Iterator<Item = RangeInclusive<u32>>) -> u128 {
    let members = ranges.flat_map(|range| range.take_while(|&member| member < u128::BITS));
    members.fold(0, |all, member| all | 1 << member)
}
