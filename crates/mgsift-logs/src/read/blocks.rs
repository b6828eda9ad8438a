//! Divides a stream into blocks of whole lines, copying only a line that straddles two reads.

use std::io::{self, BufRead, ErrorKind, Read};
use std::ops::ControlFlow;

use memchr::{memchr, memrchr};

use super::encoding::{Encoding, Reader};

/// Small enough that the several passes over a block find it in the cache.
const BLOCK_BYTES: usize = 128 << 10;

/// One or more lines in UTF-8, each ending in a newline, even if the file's last does not.
pub(crate) struct Block<'a> {
    pub(crate) bytes: &'a [u8],
    /// The offset of its first byte in the file.
    pub(crate) start: u64,
    pub(crate) encoding: Encoding,
    /// Whether this is a single line that lost its end to the limit.
    pub(crate) cut: bool,
}

/// Passes every block to `visit`. After a read error, all that was read has been passed on.
pub(crate) fn for_each_block(
    reader: &mut dyn BufRead,
    line_bytes: usize,
    visit: &mut dyn FnMut(&Block<'_>) -> ControlFlow<()>,
) -> io::Result<()> {
    let mut head = Vec::new();
    let sniffed = reader
        .take(Encoding::MARK_BYTES as u64)
        .read_to_end(&mut head);
    let (encoding, mark) = Encoding::of(&head);
    let rest = reader.take(if sniffed.is_ok() { u64::MAX } else { 0 });
    let mut whole = head[mark..].chain(rest);
    let mut splitter = Splitter {
        line_bytes,
        encoding,
        start: mark as u64,
        partial: Vec::new(),
        partial_width: 0,
        visit,
    };
    let result = if encoding.is_utf8() {
        splitter.run(&mut whole)
    } else {
        splitter.run(&mut Reader::new(whole, encoding))
    };
    sniffed.and(result)
}

struct Splitter<'a> {
    line_bytes: usize,
    encoding: Encoding,
    start: u64,
    /// The start of an unfinished line: at most one byte more than the limit.
    partial: Vec<u8>,
    /// The bytes of the file that the unfinished line has taken, kept or not.
    partial_width: u64,
    visit: &'a mut dyn FnMut(&Block<'_>) -> ControlFlow<()>,
}

impl Splitter<'_> {
    fn run(&mut self, reader: &mut dyn BufRead) -> io::Result<()> {
        let result = loop {
            let buffer = match reader.fill_buf() {
                Ok([]) => break Ok(()),
                Ok(buffer) => buffer,
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                Err(error) => break Err(error),
            };
            let (taken, flow) = self.take(buffer);
            reader.consume(taken);
            if flow.is_break() {
                return Ok(());
            }
        };
        if !self.partial.is_empty() {
            // Nothing follows, so whether to go on is moot.
            let _ = self.finish_partial();
        }
        result
    }

    fn take(&mut self, buffer: &[u8]) -> (usize, ControlFlow<()>) {
        // No whole line within this window is over the limit.
        let window = buffer
            .len()
            .min(BLOCK_BYTES)
            .min(self.line_bytes.saturating_add(1));
        if self.partial.is_empty()
            && let Some(last) = memrchr(b'\n', &buffer[..window])
        {
            let block = Block {
                bytes: &buffer[..=last],
                start: self.start,
                encoding: self.encoding,
                cut: false,
            };
            self.start += self.encoding.width(block.bytes);
            return (last + 1, (self.visit)(&block));
        }
        let newline = memchr(b'\n', buffer);
        let piece = &buffer[..newline.unwrap_or(buffer.len())];
        let room = self.line_bytes.saturating_add(1) - self.partial.len();
        self.partial
            .extend_from_slice(&piece[..piece.len().min(room)]);
        self.partial_width += self.encoding.width(piece);
        match newline {
            Some(newline) => (newline + 1, self.finish_partial()),
            None => (buffer.len(), ControlFlow::Continue(())),
        }
    }

    fn finish_partial(&mut self) -> ControlFlow<()> {
        let cut = self.partial.len() > self.line_bytes;
        if cut {
            let starts_character = |&end: &usize| !(0x80..0xc0).contains(&self.partial[end]);
            let end = (0..=self.line_bytes).rev().take(4).find(starts_character);
            self.partial.truncate(end.unwrap_or(self.line_bytes));
        }
        self.partial.push(b'\n');
        let flow = (self.visit)(&Block {
            bytes: &self.partial,
            start: self.start,
            encoding: self.encoding,
            cut,
        });
        self.start += std::mem::take(&mut self.partial_width) + self.encoding.width(b"\n");
        self.partial.clear();
        flow
    }
}
