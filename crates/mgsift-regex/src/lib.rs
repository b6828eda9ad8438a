//! What can be known of a regular expression without building it.
//!
//! It is apart from `mgsift-logs`, which builds and runs expressions, so that the build can work out
//! the [`Outline`] of each built-in one.

mod error;
mod literals;
mod lower_case;
mod outline;
pub mod rarity;

pub use error::PatternError;
pub use literals::Choices;
pub use outline::{Outline, SyntaxTree};

/// Clean text has one space after a full stop, where raw text may have more.
pub const WIDE_STOP: &str = ".  ";

const SHORTEST_LITERAL: usize = 3;
/// Searching for a literal of this length is almost free.
pub const LONG_LITERAL: usize = 11;

/// Makes both cases of a letter alike, and all digits. Some punctuation merges too, which is harmless.
#[inline]
pub const fn fold(byte: u8) -> u8 {
    if byte.is_ascii_digit() {
        // Cheap to vectorise, and unlike `0` it shares no half-byte with a space, which the SIMD
        // searcher would confuse it with.
        u8::MAX
    } else {
        byte | 0x20
    }
}
