//! What a caller may set for one walk.

use std::num::NonZeroUsize;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::thread;

/// The settings of one walk. The default uses every core.
#[derive(Clone, Debug)]
pub struct Options {
    pub limits: Limits,
    /// How many visits may run at once. With 1, everything happens on the calling thread;
    /// otherwise that thread reads ahead of the workers.
    pub threads: NonZeroUsize,
    pub progress: Progress,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            limits: Limits::default(),
            threads: thread::available_parallelism().unwrap_or(NonZeroUsize::MIN),
            progress: Progress::default(),
        }
    }
}

/// The most that one input may hold. Members that the visitor does not want count too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// The output of every decompressor, plus the input itself unless it is one compressed stream.
    pub expanded_bytes: u64,
    /// How many times its size compressed data may expand to, but for 512 MiB in all.
    pub expansion_ratio: u64,
    /// Long stretches of blank or very short lines, which are slow to read.
    pub blank_bytes: u64,
    /// Files and links, at every depth.
    pub files: u64,
    /// Archives inside the input, one within the other. Compressing a file twice counts as a level.
    pub nesting: u32,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            expanded_bytes: 128 << 30,
            expansion_ratio: 200,
            blank_bytes: 32 << 20,
            files: 2_000_000,
            nesting: 5,
        }
    }
}

/// A count of the input bytes consumed so far, shared between its clones.
#[derive(Clone, Debug, Default)]
pub struct Progress(Arc<AtomicU64>);

impl Progress {
    /// An input that is read to its end adds its [`Input::size`](crate::Input::size).
    pub fn bytes(&self) -> u64 {
        self.0.load(Ordering::Relaxed)
    }

    pub(crate) fn advance(&self, bytes: u64) {
        self.0.fetch_add(bytes, Ordering::Relaxed);
    }
}
