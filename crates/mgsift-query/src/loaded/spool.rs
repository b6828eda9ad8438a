//! Files as compressed blocks in one temporary file, which has no name and so ends with the process.

use std::fs::File;
use std::io::{self, BufRead, Read, Seek, SeekFrom, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};

use lz4_flex::block;

/// As much as the first read of an archive's member gives, which readers sniff.
pub(super) const BLOCK_BYTES: usize = 256 << 10;

/// Any number of threads may write and read at once.
pub(super) struct Spool(Mutex<File>);

#[derive(Clone, Copy)]
pub(super) struct Block {
    offset: u64,
    stored: usize,
    plain: usize,
}

impl Spool {
    pub(super) fn new() -> io::Result<Self> {
        tempfile::tempfile().map(Self::in_file)
    }

    pub(super) fn in_file(file: File) -> Self {
        Self(Mutex::new(file))
    }

    /// Stores what `file` yields. A read error ends it, since the archive reports that itself.
    pub(super) fn store(&self, file: &mut dyn BufRead) -> io::Result<Vec<Block>> {
        let (mut blocks, mut plain, mut stored) = (Vec::new(), Vec::new(), Vec::new());
        loop {
            plain.clear();
            let read = Read::take(&mut *file, BLOCK_BYTES as u64).read_to_end(&mut plain);
            if !plain.is_empty() {
                blocks.push(self.append(&plain, &mut stored)?);
            }
            if read.is_err() || plain.len() < BLOCK_BYTES {
                return Ok(blocks);
            }
        }
    }

    fn append(&self, plain: &[u8], buffer: &mut Vec<u8>) -> io::Result<Block> {
        buffer.resize(block::get_maximum_output_size(plain.len()), 0);
        let stored = block::compress_into(plain, buffer).map_err(io::Error::other)?;
        let mut file = self.file();
        let offset = file.seek(SeekFrom::End(0))?;
        file.write_all(&buffer[..stored])?;
        Ok(Block {
            offset,
            stored,
            plain: plain.len(),
        })
    }

    pub(super) fn open<'a>(&'a self, blocks: &'a [Block]) -> Reread<'a> {
        Reread {
            spool: self,
            blocks,
            stored: Vec::new(),
            plain: Vec::new(),
            taken: 0,
            failure: None,
        }
    }

    fn file(&self) -> MutexGuard<'_, File> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// A kept file, from its first byte. It holds one block at a time.
pub struct Reread<'a> {
    spool: &'a Spool,
    /// Those still to read.
    blocks: &'a [Block],
    stored: Vec<u8>,
    plain: Vec<u8>,
    taken: usize,
    /// A reader of logs takes an error for the end, so the first is kept here too.
    pub(crate) failure: Option<io::Error>,
}

impl Reread<'_> {
    fn load(&mut self, block: Block) -> io::Result<()> {
        self.stored.resize(block.stored, 0);
        {
            let mut file = self.spool.file();
            file.seek(SeekFrom::Start(block.offset))?;
            file.read_exact(&mut self.stored)?;
        }
        self.plain.resize(block.plain, 0);
        block::decompress_into(&self.stored, &mut self.plain).map_err(io::Error::other)?;
        Ok(())
    }
}

impl BufRead for Reread<'_> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        if self.taken == self.plain.len()
            && let Some(block) = self.blocks.split_off_first()
        {
            self.taken = 0;
            if let Err(error) = self.load(*block) {
                (self.blocks, self.plain) = (&[], Vec::new());
                let copy = io::Error::new(error.kind(), error.to_string());
                self.failure = Some(error);
                return Err(copy);
            }
        }
        Ok(&self.plain[self.taken..])
    }

    fn consume(&mut self, amount: usize) {
        self.taken += amount;
    }
}

impl Read for Reread<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.fill_buf()?.read(buffer)?;
        self.consume(length);
        Ok(length)
    }
}
