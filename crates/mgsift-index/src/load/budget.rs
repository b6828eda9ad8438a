//! Keeps what the index holds in memory within its limit.

use std::io::BufRead;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering};

use mgsift_compressed::Density;

/// A cluster that has given this much text is large, and its memory matters more than a little time.
const LARGE_BYTES: u64 = 96 << 20;

/// Shared by the workers. `Break` means that the limit has been passed.
pub(super) struct Budget {
    limit: u64,
    used: AtomicU64,
}

impl Budget {
    pub(super) fn new(limit: u64, used: u64) -> Self {
        Self {
            limit,
            used: AtomicU64::new(used),
        }
    }

    pub(super) fn spend(&self, bytes: u64) -> ControlFlow<()> {
        let used = self
            .used
            .fetch_add(bytes, Ordering::Relaxed)
            .saturating_add(bytes);
        if used > self.limit {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }

    /// How to keep what comes next.
    pub(super) fn density(&self) -> Density {
        // A low limit says that memory is scarce.
        match self.used.load(Ordering::Relaxed) < LARGE_BYTES.min(self.limit / 8) {
            true => Density::Quick,
            false => Density::Dense,
        }
    }

    /// Reads a whole file, which counts against the limit only while it is being read.
    pub(super) fn read(
        &self,
        reader: &mut dyn BufRead,
        size_hint: Option<u64>,
    ) -> ControlFlow<(), Vec<u8>> {
        // A header can claim any size.
        const MOST_RESERVED: u64 = 64 << 20;
        let mut bytes =
            Vec::with_capacity(size_hint.unwrap_or(0).min(MOST_RESERVED).min(self.limit) as usize);
        // The archive reports a read error itself, and what came before it is still of use.
        while let Ok(chunk @ [_, ..]) = reader.fill_buf() {
            let length = chunk.len();
            self.spend(length as u64)?;
            if bytes.try_reserve(length).is_err() {
                return ControlFlow::Break(());
            }
            bytes.extend_from_slice(chunk);
            reader.consume(length);
        }
        self.used.fetch_sub(bytes.len() as u64, Ordering::Relaxed);
        bytes.shrink_to_fit();
        ControlFlow::Continue(bytes)
    }
}
