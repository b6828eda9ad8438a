//! A text in blocks that take less memory, any range of which can be read back.

use std::ops::Range;
use std::sync::{Arc, Mutex, PoisonError};

use foldhash::HashSet;
use mgsift_compressed::{Compressed, Density};

/// Reading one event back costs a whole block, and a smaller one compresses worse.
const COMPRESSED_BYTES: usize = 64 << 10;
const SHARED_BYTES: usize = 4 << 10;

#[derive(Clone, Copy)]
pub(crate) enum Packing<'a> {
    Compressed(Density),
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

pub(super) struct Blocks(Box<[Block]>);

struct Block {
    start: usize,
    bytes: Bytes,
}

enum Bytes {
    Compressed(Compressed),
    Shared(Arc<[u8]>),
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
            Packing::Compressed(_) => (COMPRESSED_BYTES, &[][..]),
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
            let (start, bytes) = (range.start, &text.as_bytes()[range]);
            let bytes = match packing {
                Packing::Compressed(density) => Bytes::Compressed(Compressed::new(bytes, density)),
                Packing::Shared(pool, _) => Bytes::Shared(pool.intern(bytes)),
            };
            Block { start, bytes }
        };
        Self(ranges.map(block).collect())
    }

    /// The shared blocks from `start`, up to the first that was cut short.
    pub(super) fn opening(&self, start: usize) -> Option<Opening> {
        let first = self.0.binary_search_by_key(&start, |it| it.start).ok()?;
        let (mut blocks, mut bytes) = (Vec::new(), 0);
        for block in &self.0[first..] {
            let Bytes::Shared(shared) = &block.bytes else {
                break;
            };
            blocks.push(shared.as_ptr().addr());
            bytes += shared.len();
            if shared.len() < SHARED_BYTES {
                return Some(Opening { blocks, bytes });
            }
        }
        None
    }

    pub(super) fn read(&self, range: Range<usize>) -> String {
        let after = self.0.partition_point(|it| it.start <= range.start);
        let blocks = self.0[after.saturating_sub(1)..].iter();
        let mut content = Vec::with_capacity(range.len());
        for block in blocks.take_while(|it| it.start < range.end) {
            let mut copy = |bytes: &[u8]| {
                let from = range.start.saturating_sub(block.start);
                content.extend_from_slice(&bytes[from..bytes.len().min(range.end - block.start)]);
            };
            match &block.bytes {
                Bytes::Compressed(compressed) => compressed.read(copy),
                Bytes::Shared(shared) => copy(shared),
            }
        }
        String::from_utf8(content).expect("a range of whole characters")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_range_reads_back() {
        let text: String = (0..19_000).map(|number| format!("é{number}\n")).collect();
        let pool = BlockPool::default();
        let [quick, dense] = [Density::Quick, Density::Dense].map(Packing::Compressed);
        for packing in [quick, dense, Packing::Shared(&pool, &[])] {
            let blocks = Blocks::pack(&text, [0..4, 4..70_000].into_iter(), packing);
            let edges = [0, 4, 5, 4100, 65_540, 65_541, 90_000, text.len()];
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
