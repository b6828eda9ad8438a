//! Bytes that are kept compressed in memory until they are read.

use std::cell::RefCell;
use std::sync::{Arc, Weak};

use zstd::bulk::{Compressor, Decompressor};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Density {
    /// LZ4.
    Quick,
    /// Zstandard, which leaves a third less of YAML or a log, and takes up to twice as long.
    Dense,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Compressed {
    bytes: Arc<[u8]>,
    length: usize,
    density: Density,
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
    static COMPRESSOR: RefCell<Compressor<'static>> =
        RefCell::new(Compressor::new(1).expect("a valid level"));
    static DECOMPRESSOR: RefCell<Decompressor<'static>> = RefCell::default();
}

impl Compressed {
    pub fn new(bytes: &[u8], density: Density) -> Self {
        let compressed = BUFFER.with_borrow_mut(|buffer| {
            let written = match density {
                Density::Quick => {
                    let room = buffer.clear(lz4_flex::block::get_maximum_output_size(bytes.len()));
                    lz4_flex::block::compress_into(bytes, room).ok()
                }
                Density::Dense => {
                    let room = buffer.clear(zstd::zstd_safe::compress_bound(bytes.len()));
                    COMPRESSOR.with_borrow_mut(|it| it.compress_to_buffer(bytes, room).ok())
                }
            };
            buffer.bytes[..written.expect("room for any input")].into()
        });
        Self {
            bytes: compressed,
            length: bytes.len(),
            density,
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
                let written = match self.density {
                    Density::Quick => lz4_flex::block::decompress_into(&self.bytes, room).ok(),
                    Density::Dense => DECOMPRESSOR
                        .with_borrow_mut(|it| it.decompress_to_buffer(&self.bytes, room).ok()),
                };
                written.expect("bytes that were compressed here");
                buffer.of = Some(this);
            }
            read(&buffer.bytes[..self.length])
        })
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
}
