//! Lets a caller read whole logs during the same pass that builds the index.

use std::io::{self, BufRead, Read};
use std::sync::mpsc::{self, Receiver, SyncSender};

use crate::{LogOrigin, Source};

/// Receives the logs that it asks for, on the worker threads and in any order.
///
/// A log is offered with the origin that its path gives, which is [`LogOrigin::Loose`] in an unknown
/// place. Each log that is read also appears in [`crate::Index::logs`], unless it repeats another.
/// There it may have a better origin: see [`crate::Log::offered_as`].
pub trait LogReader: Sync {
    /// Asked at least once about every log, even an empty one.
    fn wants(&self, source: &Source, origin: &LogOrigin) -> bool;

    /// Gets a log that is not empty, decompressed, from its first byte, and may stop early.
    /// A damaged log just ends, and the index lists the problem.
    fn read(&self, source: &Source, origin: &LogOrigin, log: &mut dyn BufRead);

    /// Asked about each file that the index has no use for, such as a node's `lscpu`.
    fn wants_other(&self, _: &Source) -> bool {
        false
    }

    /// Gets such a file, decompressed. It need not be text.
    fn read_other(&self, _: &Source, _: &mut dyn BufRead) {}

    /// Asked about each audit log that the index reads itself. Otherwise they are other files.
    fn wants_audit_log(&self, _: &Source) -> bool {
        false
    }

    /// Gets such a log, decompressed.
    fn read_audit_log(&self, _: &Source, _: &mut dyn BufRead) {}

    /// Gets each request of the audit logs once, if the needs have that
    /// [interest](mgsift_audit::Interest::Requests).
    fn requests(&self, _: &[mgsift_audit::Entry<'_>]) {}
}

/// Reads no log.
impl LogReader for () {
    fn wants(&self, _: &Source, _: &LogOrigin) -> bool {
        false
    }

    fn read(&self, _: &Source, _: &LogOrigin, _: &mut dyn BufRead) {}
}

/// A log up to this size is read twice from memory, which is cheaper than a thread.
const CHUNK_BYTES: u64 = 256 << 10;
const CHUNKS_IN_FLIGHT: usize = 4;

/// Gives the bytes of `log` to two consumers, in bounded memory. `first` must read to the end.
pub(super) fn share<T>(
    log: &mut dyn BufRead,
    first: impl FnOnce(&mut dyn BufRead) -> T,
    second: impl FnOnce(&mut dyn BufRead) + Send,
) -> T {
    let mut head = Vec::new();
    // The archive reports a read error itself, and what came before it is still of use.
    let ended = Read::take(&mut *log, CHUNK_BYTES)
        .read_to_end(&mut head)
        .map_or(true, |length| (length as u64) < CHUNK_BYTES);
    if ended {
        second(&mut head.as_slice());
        return first(&mut head.as_slice());
    }
    let (sender, receiver) = mpsc::sync_channel(CHUNKS_IN_FLIGHT);
    std::thread::scope(|scope| {
        scope.spawn(move || second(&mut Chunks::new(received(receiver))));
        first(&mut Chunks::new(copied(head, log, sender)))
    })
}

fn received(receiver: Receiver<Vec<u8>>) -> impl FnMut(&mut Vec<u8>) {
    move |chunk| *chunk = receiver.recv().unwrap_or_default()
}

fn copied(
    mut head: Vec<u8>,
    rest: &mut dyn BufRead,
    sender: SyncSender<Vec<u8>>,
) -> impl FnMut(&mut Vec<u8>) {
    let (mut failed, mut heard) = (false, true);
    move |chunk| {
        chunk.clear();
        chunk.append(&mut head);
        if chunk.is_empty() && !failed {
            failed = Read::take(&mut *rest, CHUNK_BYTES)
                .read_to_end(chunk)
                .is_err();
        }
        heard = heard && sender.send(chunk.clone()).is_ok();
    }
}

/// A stream whose buffer a function refills. An empty buffer is its end.
struct Chunks<F> {
    refill: F,
    chunk: Vec<u8>,
    taken: usize,
    ended: bool,
}

impl<F> Chunks<F> {
    fn new(refill: F) -> Self {
        Self {
            refill,
            chunk: Vec::new(),
            taken: 0,
            ended: false,
        }
    }
}

impl<F: FnMut(&mut Vec<u8>)> BufRead for Chunks<F> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        if self.taken == self.chunk.len() && !self.ended {
            (self.refill)(&mut self.chunk);
            (self.taken, self.ended) = (0, self.chunk.is_empty());
        }
        Ok(&self.chunk[self.taken..])
    }

    fn consume(&mut self, amount: usize) {
        self.taken += amount;
    }
}

impl<F: FnMut(&mut Vec<u8>)> Read for Chunks<F> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.fill_buf()?.read(buffer)?;
        self.consume(length);
        Ok(length)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(log: &mut dyn BufRead, most: u64) -> Vec<u8> {
        let mut bytes = Vec::new();
        log.take(most).read_to_end(&mut bytes).unwrap();
        bytes
    }

    #[test]
    fn both_consumers_get_every_byte_and_the_second_may_stop() {
        for length in [1, CHUNK_BYTES - 1, CHUNK_BYTES, 9 * CHUNK_BYTES + 7] {
            let log: Vec<u8> = (0..length).map(|at| (at % 251) as u8).collect();
            for most in [1, length] {
                let mut second = Vec::new();
                let first = share(
                    &mut log.as_slice(),
                    |log| read(log, u64::MAX),
                    |log| second = read(log, most),
                );
                assert!(first == log && second == log[..most as usize], "{length}");
            }
        }
    }
}
