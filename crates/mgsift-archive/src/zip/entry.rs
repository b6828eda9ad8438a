//! One zip member: its local header, the extent of its data, and its checksum.
//!
//! A writer that cannot seek puts the sizes after the data, in a descriptor. Stored or encrypted
//! data does not mark its own end, so the end is the first descriptor that states the length so far.

use std::cell::Cell;

use super::{DESCRIPTOR, DIRECTORY_ENTRY, LOCAL_HEADER, find_record, number};
use crate::chunk::Chunk;
use crate::codec::Codec;
use crate::context::Context;
use crate::stream::{Fault, Next, Stream};

const ENCRYPTED: u64 = 1;
const HAS_DESCRIPTOR: u64 = 1 << 3;
const STORED: u64 = 0;
/// What a search for the descriptor must see around a signature: a zip64 descriptor before it, and
/// a checksum and a length after it.
const BEHIND: usize = 20;
const AHEAD: usize = 12;

pub(super) struct Entry {
    pub(super) name: Chunk,
    flags: u64,
    method: u64,
    /// Where the data starts in the stream.
    start: u64,
    /// `None` if a descriptor ends the data.
    length: Option<u64>,
    /// Set by the header, or once the descriptor is found.
    totals: Cell<Option<Totals>>,
}

#[derive(Clone, Copy)]
struct Totals {
    checksum: u64,
    size: u64,
}

impl Entry {
    pub(super) fn read(stream: &mut Stream<'_>) -> Result<Self, Fault> {
        let fixed = stream.exactly(30)?;
        let name = stream.exactly(number::<2>(&fixed, 26) as usize)?;
        let extra = stream.exactly(number::<2>(&fixed, 28) as usize)?;
        let mut wide = zip64_field(&extra).unwrap_or_default().as_chunks().0.iter();
        let both_wide = wide.len() >= 2;
        let [size, length] = [22, 18].map(|at| {
            let narrow = number::<4>(&fixed, at);
            let overflowed = narrow == u64::from(u32::MAX);
            let wide = (overflowed || both_wide).then(|| wide.next()).flatten();
            wide.filter(|_| overflowed)
                .map_or(narrow, |bytes| u64::from_le_bytes(*bytes))
        });
        let flags = number::<2>(&fixed, 6);
        let in_header = flags & HAS_DESCRIPTOR == 0;
        let checksum = number::<4>(&fixed, 14);
        Ok(Self {
            name,
            flags,
            method: number::<2>(&fixed, 8),
            start: stream.position(),
            length: in_header.then_some(length),
            totals: Cell::new(in_header.then_some(Totals { checksum, size })),
        })
    }

    pub(super) fn is_encrypted(&self) -> bool {
        self.flags & ENCRYPTED != 0
    }

    pub(super) fn size(&self) -> Option<u64> {
        self.totals.get().map(|totals| totals.size)
    }

    /// `None` for stored data.
    pub(super) fn codec(&self) -> Result<Option<Codec>, Fault> {
        match self.method {
            _ if self.length == Some(0) => Ok(None),
            STORED => Ok(None),
            8 => Ok(Some(Codec::Deflate)),
            9 => Ok(Some(Codec::Deflate64)),
            12 => Ok(Some(Codec::Bzip2)),
            93 => Ok(Some(Codec::Zstd)),
            95 => Ok(Some(Codec::Xz)),
            method => Err(Fault::Damaged(format!(
                "uses zip compression method {method}, which is not supported"
            ))),
        }
    }

    /// The decompressed data, which ends in a fault if its checksum is wrong.
    pub(super) fn content<'s>(
        &'s self,
        codec: Option<Codec>,
        context: &'s Context<'_>,
        stream: &'s mut Stream<'_>,
    ) -> Stream<'s> {
        let mut content = self.data(stream);
        if let Some(codec) = codec {
            content = codec.decode(context, content);
        }
        let mut checksum = crc32fast::Hasher::new();
        Stream::new(move || {
            let chunk = content.next(u64::MAX)?;
            match (&chunk, self.totals.get()) {
                (Some(chunk), _) => checksum.update(chunk),
                (None, Some(totals))
                    if totals.checksum == u64::from(checksum.clone().finalize()) => {}
                (None, _) => {
                    return Err(Fault::altered("bad zip checksum"));
                }
            }
            Ok(chunk)
        })
    }

    /// Passes over the data, and counts what it would have expanded to.
    pub(super) fn skip(&self, context: &Context<'_>, stream: &mut Stream<'_>) -> Result<(), Fault> {
        self.data(stream).drain()?;
        let expanded = self.size().filter(|_| self.method != STORED);
        context.ledger.count_bytes(expanded.unwrap_or(0))
    }

    /// Moves to the next record, given how reading the content ended.
    pub(super) fn leave(
        &self,
        stream: &mut Stream<'_>,
        read: Result<(), Fault>,
    ) -> Result<(), Fault> {
        match self.length {
            Some(length) => stream.skip_to(self.start.saturating_add(length)),
            None => {
                // The descriptor may be what is damaged, and a search for it would pass every other member.
                if read.is_err() && self.totals.get().is_none() {
                    stream.seek(4, find_record);
                }
                Ok(())
            }
        }
    }

    fn data<'s>(&'s self, stream: &'s mut Stream<'_>) -> Stream<'s> {
        match self.length {
            Some(length) => stream.section(length),
            None => Stream::new(move || self.next_before_descriptor(stream)),
        }
    }

    fn next_before_descriptor(&self, stream: &mut Stream<'_>) -> Next {
        let passed = stream.position() - self.start;
        let window = stream.window(BEHIND + AHEAD + 1);
        let length = match find_end(window, passed) {
            Some(End::Descriptor { at: 0, signature }) => {
                stream.advance(signature);
                self.totals.set(Some(read_descriptor(stream)?));
                return Ok(None);
            }
            Some(End::Descriptor { at, .. } | End::Suspected { at }) => at,
            None if window.len() > BEHIND + AHEAD => window.len() - BEHIND - AHEAD,
            None => window.len(),
        };
        stream.next(length as u64)?.ok_or(Fault::Cut).map(Some)
    }
}

enum End {
    /// `signature` is the length of the descriptor's signature, which is optional.
    Descriptor { at: usize, signature: usize },
    /// A header with no fitting descriptor. It is data, unless the decoder has ended by then.
    Suspected { at: usize },
}

/// `passed` bytes of the data came before `window`.
fn find_end(window: &[u8], passed: u64) -> Option<End> {
    // The low half of a zip64 length is in the same place.
    let states_length = |at: usize, signature: usize| {
        let fits = number::<4>(window, at + signature + 4) as u32 == (passed + at as u64) as u32;
        fits.then_some(End::Descriptor { at, signature })
    };
    memchr::memmem::find_iter(window, b"PK").find_map(|at| {
        match &window.get(at..at + AHEAD)?[..4] {
            DESCRIPTOR => states_length(at, DESCRIPTOR.len()),
            LOCAL_HEADER | DIRECTORY_ENTRY => [12, BEHIND]
                .into_iter()
                .find_map(|size| states_length(at.checked_sub(size)?, 0))
                .or((at > 0).then_some(End::Suspected { at })),
            _ => None,
        }
    })
}

fn read_descriptor(stream: &mut Stream<'_>) -> Result<Totals, Fault> {
    // Writers disagree on when the sizes are 8 bytes wide, so go by where the next record starts.
    let ahead = stream.peek(24);
    let record_at = |at: usize| ahead.get(at..at + 4).and_then(find_record).is_some();
    let wide = !record_at(12) && record_at(20);
    let fields = stream.exactly(if wide { 20 } else { 12 })?;
    Ok(Totals {
        checksum: number::<4>(&fields, 0),
        size: if wide {
            number::<8>(&fields, 12)
        } else {
            number::<4>(&fields, 8)
        },
    })
}

fn zip64_field(mut extra: &[u8]) -> Option<&[u8]> {
    loop {
        let (header, rest) = extra.split_at_checked(4)?;
        let (field, rest) = rest.split_at_checked(number::<2>(header, 2) as usize)?;
        if number::<2>(header, 0) == 1 {
            return Some(field);
        }
        extra = rest;
    }
}
