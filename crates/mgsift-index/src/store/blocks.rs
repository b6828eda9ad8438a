//! A text in blocks that take less memory, any range of which can be read back.

use std::ops::Range;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use foldhash::HashSet;
use mgsift_compressed::{Compressed, Density, Primer};

/// Reading one event back costs a whole block, and a smaller one compresses worse.
const COMPRESSED_BYTES: usize = 64 << 10;
const SHARED_BYTES: usize = 4 << 10;

#[derive(Clone, Copy)]
pub(crate) struct Packing<'a> {
    pub(crate) density: Density,
    /// Whether it is a file of pods, which are most of a large cluster's text, and much alike.
    pub(crate) holds_pods: bool,
    /// Ranges that other files may hold too, in order. Their equal blocks are kept once, in the
    /// pool. That suits certificates, which many namespaces hold a copy of, and which hardly compress.
    pub(crate) copies: &'a [Range<usize>],
    pub(crate) pool: &'a BlockPool,
}

/// What the blocks of all files share.
#[derive(Default)]
pub(crate) struct BlockPool {
    distinct: Mutex<HashSet<Arc<[u8]>>>,
    /// From the first dense file of pods.
    primer: OnceLock<Arc<Primer>>,
}

impl BlockPool {
    fn intern(&self, bytes: &[u8]) -> Arc<[u8]> {
        let mut pool = self.distinct.lock().unwrap_or_else(PoisonError::into_inner);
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
        let large = objects.filter(|object| object.len() >= COMPRESSED_BYTES);
        let mut cuts: Vec<usize> = large.map(|it| it.start).chain([0, text.len()]).collect();
        cuts.extend(packing.copies.iter().flat_map(|it| [it.start, it.end]));
        cuts.sort_unstable();
        let primer = (packing.holds_pods && packing.density == Density::Dense)
            .then(|| packing.pool.primer.get_or_init(|| Primer::new(text).into()));
        let blocks = cuts.array_windows().flat_map(|&[from, to]| {
            let copy = packing.copies.binary_search_by_key(&from, |it| it.start);
            let size = copy.map_or(COMPRESSED_BYTES, |_| SHARED_BYTES);
            (from..to).step_by(size).map(move |start| {
                let bytes = &text.as_bytes()[start..to.min(start + size)];
                let bytes = match (copy, primer) {
                    (Ok(_), _) => Bytes::Shared(packing.pool.intern(bytes)),
                    (_, Some(primer)) => Bytes::Compressed(Compressed::primed(bytes, primer)),
                    _ => Bytes::Compressed(Compressed::new(bytes, packing.density)),
                };
                Block { start, bytes }
            })
        });
        Self(blocks.collect())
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
        for (density, holds_pods, copies) in [
            (Density::Quick, false, &[][..]),
            (Density::Dense, false, &[]),
            (Density::Dense, true, &[]),
            (Density::Quick, false, &[4..9000, 80_000..100_000]),
        ] {
            let packing = Packing {
                density,
                holds_pods,
                copies,
                pool: &pool,
            };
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
            let packing = Packing {
                density: Density::Quick,
                holds_pods: false,
                copies: std::slice::from_ref(&copy),
                pool: &pool,
            };
            let blocks = Blocks::pack(&text, std::iter::empty(), packing);
            blocks.opening(copy.start).unwrap()
        };
        let opening = pack("one", &data);
        assert_eq!(opening.bytes, data.len());
        assert_eq!(opening, pack("another", &data));
        let kept: usize = pool
            .distinct
            .lock()
            .unwrap()
            .iter()
            .map(|it| it.len())
            .sum();
        assert!(kept < data.len() + SHARED_BYTES, "{kept}");
        assert_ne!(opening, pack("one", &data.replace("4999", "4998")));
    }
}
