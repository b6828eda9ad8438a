//! Bytes that are kept compressed in memory until they are read.

use std::cell::RefCell;
use std::fmt;
use std::sync::{Arc, Weak};

use zstd::zstd_safe::{self, CCtx, CDict, DCtx, DDict};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Density {
    /// LZ4.
    Quick,
    /// Zstandard, which leaves a third less of YAML or a log, and takes up to twice as long.
    Dense,
}

/// One of many small texts that are alike, from which the others borrow their common parts.
pub struct Primer {
    for_writing: CDict<'static>,
    for_reading: DDict<'static>,
}

#[derive(Clone)]
pub struct Compressed {
    bytes: Arc<[u8]>,
    length: usize,
    codec: Codec,
}

#[derive(Clone)]
enum Codec {
    Lz4,
    Zstd,
    PrimedZstd(Arc<Primer>),
}

#[derive(Default)]
struct Buffer {
    /// It only grows, so that it is seldom filled with zeroes.
    bytes: Vec<u8>,
    /// What it holds decompressed. The small objects of one block are mostly read in turn.
    of: Option<Weak<[u8]>>,
}

thread_local! {
    static BUFFER: RefCell<Buffer> = RefCell::default();
    static COMPRESSOR: RefCell<CCtx<'static>> = RefCell::default();
    static DECOMPRESSOR: RefCell<DCtx<'static>> = RefCell::default();
}

impl Primer {
    pub fn new(sample: &str) -> Self {
        const MOST_BYTES: usize = 32 << 10;
        /// With a primer, this is about as fast as LZ4.
        const LEVEL: i32 = -1;
        // No text starts with the number that marks a trained dictionary, so any is valid.
        let sample = &sample.as_bytes()[..sample.len().min(MOST_BYTES)];
        Self {
            for_writing: CDict::create(sample, LEVEL),
            for_reading: DDict::create(sample),
        }
    }
}

impl Compressed {
    pub fn new(bytes: &[u8], density: Density) -> Self {
        match density {
            Density::Quick => Self::with(bytes, Codec::Lz4),
            Density::Dense => Self::with(bytes, Codec::Zstd),
        }
    }

    pub fn primed(bytes: &[u8], primer: &Arc<Primer>) -> Self {
        Self::with(bytes, Codec::PrimedZstd(Arc::clone(primer)))
    }

    fn with(bytes: &[u8], codec: Codec) -> Self {
        let compressed = BUFFER.with_borrow_mut(|buffer| {
            let for_lz4 = lz4_flex::block::get_maximum_output_size(bytes.len());
            let room = buffer.clear(for_lz4.max(zstd_safe::compress_bound(bytes.len())));
            let written = codec.compress(bytes, room).expect("room for any input");
            buffer.bytes[..written].into()
        });
        Self {
            bytes: compressed,
            length: bytes.len(),
            codec,
        }
    }

    /// How many bytes it stands for.
    pub fn length(&self) -> usize {
        self.length
    }

    /// Lends out the bytes. `read` must not use another [`Compressed`].
    pub fn read<T>(&self, read: impl FnOnce(&[u8]) -> T) -> T {
        BUFFER.with_borrow_mut(|buffer| {
            let this = Arc::downgrade(&self.bytes);
            if !buffer.of.as_ref().is_some_and(|of| of.ptr_eq(&this)) {
                let room = buffer.clear(self.length);
                let written = self.codec.decompress(&self.bytes, room);
                written.expect("bytes that were compressed here");
                buffer.of = Some(this);
            }
            read(&buffer.bytes[..self.length])
        })
    }
}

/// Whatever their codecs, two are equal if they stand for the same bytes.
impl PartialEq for Compressed {
    fn eq(&self, other: &Self) -> bool {
        self.read(<[u8]>::to_vec) == other.read(<[u8]>::to_vec)
    }
}

impl fmt::Debug for Compressed {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} bytes in {}", self.length, self.bytes.len())
    }
}

impl Codec {
    fn compress(&self, bytes: &[u8], room: &mut [u8]) -> Option<usize> {
        match self {
            Self::Lz4 => lz4_flex::block::compress_into(bytes, room).ok(),
            Self::Zstd => COMPRESSOR.with_borrow_mut(|it| it.compress(room, bytes, 1).ok()),
            Self::PrimedZstd(primer) => COMPRESSOR.with_borrow_mut(|it| {
                it.compress_using_cdict(room, bytes, &primer.for_writing)
                    .ok()
            }),
        }
    }

    fn decompress(&self, bytes: &[u8], room: &mut [u8]) -> Option<usize> {
        match self {
            Self::Lz4 => lz4_flex::block::decompress_into(bytes, room).ok(),
            Self::Zstd => DECOMPRESSOR.with_borrow_mut(|it| it.decompress(room, bytes).ok()),
            Self::PrimedZstd(primer) => DECOMPRESSOR.with_borrow_mut(|it| {
                it.decompress_using_ddict(room, bytes, &primer.for_reading)
                    .ok()
            }),
        }
    }
}

impl Buffer {
    fn clear(&mut self, room: usize) -> &mut [u8] {
        self.of = None;
        self.bytes.resize(room.max(self.bytes.len()), 0);
        &mut self.bytes
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bytes_read_back_at_each_density() {
        let text: String = (0..9000).map(|number| format!("line {number}\n")).collect();
        let sizes = [Density::Quick, Density::Dense].map(|density| {
            for length in [text.len(), 0, 1, 5000] {
                let bytes = &text.as_bytes()[..length];
                let compressed = Compressed::new(bytes, density);
                assert!(compressed.length() == length && compressed.read(|it| it == bytes));
            }
            let [whole, end] =
                [&text, &text[9..]].map(|it| Compressed::new(it.as_bytes(), density));
            for (compressed, from) in [(&whole, 0), (&whole, 0), (&end, 9), (&whole, 0)] {
                assert!(compressed.read(|it| it == &text.as_bytes()[from..]));
            }
            Compressed::new(b"takes the buffer", density);
            assert!(whole.read(|it| it == text.as_bytes()));
            whole.bytes.len()
        });
        assert!(sizes[1] < sizes[0] && sizes[0] < text.len(), "{sizes:?}");
    }

    #[test]
    fn a_primer_holds_what_texts_have_in_common() {
        let common: String = (0..900).map(|it| format!("{} ", it * 7919)).collect();
        let [sample, text] = ["one", "another"].map(|name| format!("{name}: {common}"));
        let primed = Compressed::primed(text.as_bytes(), &Arc::new(Primer::new(&sample)));
        let alone = Compressed::new(text.as_bytes(), Density::Dense);
        assert!(primed == alone && primed.read(|it| it == text.as_bytes()));
        assert!(primed.bytes.len() * 10 < alone.bytes.len(), "{primed:?}");
    }
}
