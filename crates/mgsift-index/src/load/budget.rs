//! Keeps what the index holds in memory within its limit.

use std::io::BufRead;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering};

use mgsift_archive::Input;
use mgsift_compressed::Density;

/// A cluster that has given this much text is large, and its memory matters more than a little time.
const LARGE_BYTES: u64 = 96 << 20;

/// A small cluster's pods and workloads fit in this, and packing them would only cost time.
const UNPACKED_BYTES: u64 = 16 << 20;

/// Shared by the workers. `Break` means that the limit has been passed.
pub(super) struct Budget {
    limit: u64,
    used: AtomicU64,
    /// How much of it makes the cluster large.
    large: u64,
    unpacked: AtomicU64,
}

impl Budget {
    pub(super) fn new(limit: u64, used: u64) -> Self {
        Self {
            limit,
            used: AtomicU64::new(used),
            // A low limit says that memory is scarce.
            large: LARGE_BYTES.min(limit / 8),
            unpacked: AtomicU64::new(0),
        }
    }

    /// An archive can be large by its size alone, before any of it is read.
    pub(super) fn foresee(&mut self, input: &Input) {
        if input.is_archive() && input.size() >= Some(LARGE_BYTES) {
            self.large = 0;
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
        match self.used.load(Ordering::Relaxed) < self.large {
            true => Density::Quick,
            false => Density::Dense,
        }
    }

    /// Whether there is room to leave a text of this length unpacked. If so, it takes that room.
    pub(super) fn affords_unpacked(&self, length: u64) -> bool {
        self.density() == Density::Quick
            && self.unpacked.fetch_add(length, Ordering::Relaxed) + length <= UNPACKED_BYTES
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_first_text_of_a_small_cluster_stays_unpacked() {
        let small = Budget::new(u64::MAX, 0);
        let afforded = [UNPACKED_BYTES - 1, 1, 1].map(|length| small.affords_unpacked(length));
        assert_eq!(afforded, [true, true, false]);
        assert!(!Budget::new(u64::MAX, LARGE_BYTES).affords_unpacked(1));
    }

    #[test]
    fn a_large_archive_is_dense_from_its_start() {
        for (size, density) in [
            (LARGE_BYTES - 1, Density::Quick),
            (LARGE_BYTES, Density::Dense),
        ] {
            let part = tempfile::NamedTempFile::new().unwrap();
            part.as_file().set_len(size).unwrap();
            let mut budget = Budget::new(u64::MAX, 0);
            budget.foresee(&Input::Parts(vec![part.path().into()]));
            assert_eq!(budget.density(), density);
        }
    }
}
