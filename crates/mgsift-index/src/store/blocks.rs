//! A text in blocks that take less memory, any range of which can be read back.

use std::cell::RefCell;
use std::ops::Range;
use std::sync::{Arc, Mutex, PoisonError};

use foldhash::HashSet;

/// Reading one event back costs a whole block, and a smaller one compresses worse.
const COMPRESSED_BYTES: usize = 16 << 10;
const SHARED_BYTES: usize = 4 << 10;

thread_local! {
    /// Holds one block, packed or not.
    static BUFFER: RefCell<Vec<u8>> =
        RefCell::new(vec![0; lz4_flex::block::get_maximum_output_size(COMPRESSED_BYTES)]);
}

#[derive(Clone, Copy)]
pub(crate) enum Packing<'a> {
    Compressed,
    /// Equal blocks are kept once. That suits certificates, which many namespaces hold a copy of,
    /// and which hardly compress. Blocks start and end with each of the ranges, so that copies of
    /// one give equal blocks.
    Shared(&'a BlockPool, &'a [Range<usize>]),
}

/// The distinct blocks of all files.
#[derive(Default)]
pub(crate) struct BlockPool(Mutex<HashSet<Arc<[u8]>>>);

impl BlockPool {
    fn intern(&self, bytes: &[u8]) -> Arc<[u8]> {
        let mut pool = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        pool.get(bytes).cloned().unwrap_or_else(|| {
            let new: Arc<[u8]> = bytes.into();
            pool.insert(Arc::clone(&new));
            new
        })
    }
}

pub(super) struct Blocks {
    blocks: Box<[Block]>,
    is_compressed: bool,
}

struct Block {
    range: Range<usize>,
    bytes: Arc<[u8]>,
}

/// Stands for the start of an object. Two are equal only if that text is.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Opening {
    /// The addresses of its blocks, which live as long as the index does.
    blocks: Vec<usize>,
    /// How long the text is.
    pub bytes: usize,
}

impl Blocks {
    /// Each of the large `objects` starts a block, so that it is read back alone.
    pub(super) fn pack(
        text: &str,
        objects: impl Iterator<Item = Range<usize>>,
        packing: Packing<'_>,
    ) -> Self {
        let (size, copies) = match packing {
            Packing::Compressed => (COMPRESSED_BYTES, &[][..]),
            Packing::Shared(_, copies) => (SHARED_BYTES, copies),
        };
        let large = objects.filter(|object| object.len() >= size);
        let mut cuts: Vec<usize> = large.map(|it| it.start).chain([0, text.len()]).collect();
        cuts.extend(copies.iter().flat_map(|it| [it.start, it.end]));
        cuts.sort_unstable();
        let ranges = cuts.array_windows().flat_map(|&[from, to]| {
            (from..to)
                .step_by(size)
                .map(move |at| at..to.min(at + size))
        });
        let block = |range: Range<usize>| {
            let bytes = &text.as_bytes()[range.clone()];
            let bytes = match packing {
                Packing::Compressed => BUFFER.with_borrow_mut(|buffer| {
                    let length = lz4_flex::block::compress_into(bytes, buffer);
                    buffer[..length.expect("room for any block")].into()
                }),
                Packing::Shared(pool, _) => pool.intern(bytes),
            };
            Block { range, bytes }
        };
        Self {
            blocks: ranges.map(block).collect(),
            is_compressed: matches!(packing, Packing::Compressed),
        }
    }

    /// The shared blocks from `start`, up to the first that was cut short.
    pub(super) fn opening(&self, start: usize) -> Option<Opening> {
        let first = self
            .blocks
            .binary_search_by_key(&start, |it| it.range.start);
        let rest = &self.blocks[first.ok().filter(|_| !self.is_compressed)?..];
        let last = rest.iter().position(|it| it.range.len() < SHARED_BYTES)?;
        Some(Opening {
            blocks: (rest[..=last].iter())
                .map(|it| it.bytes.as_ptr().addr())
                .collect(),
            bytes: rest[last].range.end - start,
        })
    }

    pub(super) fn read(&self, range: Range<usize>) -> String {
        let first = self
            .blocks
            .partition_point(|it| it.range.end <= range.start);
        let blocks = self.blocks[first..].iter();
        let mut content = Vec::with_capacity(range.len());
        for block in blocks.take_while(|it| it.range.start < range.end) {
            let from = range.start.saturating_sub(block.range.start);
            let to = range.end.min(block.range.end) - block.range.start;
            if !self.is_compressed {
                content.extend_from_slice(&block.bytes[from..to]);
                continue;
            }
            BUFFER.with_borrow_mut(|buffer| {
                lz4_flex::block::decompress_into(&block.bytes, buffer)
                    .expect("a block that was compressed here");
                content.extend_from_slice(&buffer[from..to]);
            });
        }
        String::from_utf8(content).expect("a range of whole characters")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_range_reads_back() {
        let text: String = (0..9000).map(|number| format!("é{number}\n")).collect();
        let pool = BlockPool::default();
        for packing in [Packing::Compressed, Packing::Shared(&pool, &[])] {
            let blocks = Blocks::pack(&text, [0..4, 4..30_000].into_iter(), packing);
            let edges = [0, 4, 5, 4100, 16_388, 16_389, 40_000, text.len()];
            let edges = edges.map(|at| text.floor_char_boundary(at));
            for (position, &start) in edges.iter().enumerate() {
                for &end in &edges[position..] {
                    assert_eq!(blocks.read(start..end), text[start..end]);
                }
            }
        }
    }

    #[test]
    fn copies_of_an_object_share_their_blocks() {
        let data: String = (0..5000).map(|number| format!("{number:04}")).collect();
        let pool = BlockPool::default();
        let pack = |before: &str, data: &str| {
            let text = format!("{before}{data}{before}");
            let copy = before.len()..before.len() + data.len();
            let packing = Packing::Shared(&pool, std::slice::from_ref(&copy));
            let blocks = Blocks::pack(&text, std::iter::empty(), packing);
            blocks.opening(copy.start).unwrap()
        };
        let opening = pack("one", &data);
        assert_eq!(opening.bytes, data.len());
        assert_eq!(opening, pack("another", &data));
        let kept: usize = pool.0.lock().unwrap().iter().map(|it| it.len()).sum();
        assert!(kept < data.len() + SHARED_BYTES, "{kept}");
        assert_ne!(opening, pack("one", &data.replace("4999", "4998")));
    }
}
