//! Inflaters, of which each thread keeps one for its next stream.
//!
//! An inflater's memory is aligned, and glibc's allocator seldom reuses such a block whole. So a new
//! one for each member of a zip leaves the heap full of holes.

use std::cell::Cell;

use flate2::Decompress;

thread_local! {
    static SPARE: Cell<Option<Decompress>> = const { Cell::new(None) };
}

/// For deflate data without a header.
pub(crate) fn take() -> Decompress {
    SPARE.take().unwrap_or_else(|| Decompress::new(false))
}

pub(crate) fn give_back(mut inflater: Decompress) {
    inflater.reset(false);
    SPARE.set(Some(inflater));
}
