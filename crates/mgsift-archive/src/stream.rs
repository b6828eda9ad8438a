//! A forward-only byte stream with look-ahead, which every layer reads and produces.
//!
//! A stream yields all its readable bytes before its [`Fault`], and then repeats that fault.

use std::io::{self, BufRead, Read};
use std::mem;

use crate::chunk::Chunk;

/// Why a stream ended before its time.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Fault {
    #[error("cut short")]
    Cut,
    #[error("{0}")]
    Damaged(String),
    #[error("the walk has ended")]
    Halted,
}

/// What a fault says when the bytes before it cannot be trusted either.
pub(crate) const ALTERED: &str = ", so content may be altered";

impl Fault {
    pub(crate) fn altered(cause: impl std::fmt::Display) -> Self {
        Self::Damaged(format!("{cause}{ALTERED}"))
    }
}

impl From<Fault> for io::Error {
    fn from(fault: Fault) -> Self {
        let kind = match fault {
            Fault::Cut => io::ErrorKind::UnexpectedEof,
            Fault::Damaged(_) => io::ErrorKind::InvalidData,
            Fault::Halted => io::ErrorKind::Other,
        };
        io::Error::new(kind, fault)
    }
}

/// The next chunk, which may be empty, or `None` at the end.
pub(crate) type Next = Result<Option<Chunk>, Fault>;

pub(crate) struct Stream<'a> {
    source: Box<dyn FnMut() -> Next + 'a>,
    current: Chunk,
    /// What `peek` pulled beyond its needs.
    queued: Chunk,
    end: Option<Result<(), Fault>>,
    position: u64,
}

impl<'a> Stream<'a> {
    /// `source` is not called again after its end or fault.
    pub(crate) fn new(source: impl FnMut() -> Next + 'a) -> Self {
        Self {
            source: Box::new(source),
            current: Chunk::default(),
            queued: Chunk::default(),
            end: None,
            position: 0,
        }
    }

    pub(crate) fn of(content: Chunk, end: Result<(), Fault>) -> Self {
        Self {
            current: content,
            end: Some(end),
            ..Self::new(|| Ok(None))
        }
    }

    /// The rest of this stream, for a layer that wants to own its input.
    pub(crate) fn rest(&mut self) -> Stream<'_> {
        Stream::new(|| self.next(u64::MAX))
    }

    /// Exactly the next `length` bytes: fewer is a fault.
    pub(crate) fn section(&mut self, mut length: u64) -> Stream<'_> {
        Stream::new(move || {
            if length == 0 {
                return Ok(None);
            }
            let chunk = self.next(length)?.ok_or(Fault::Cut)?;
            length -= chunk.len() as u64;
            Ok(Some(chunk))
        })
    }

    /// How many bytes have been consumed.
    pub(crate) fn position(&self) -> u64 {
        self.position
    }

    /// The fault that waits behind the buffered bytes, if one has been met.
    pub(crate) fn status(&self) -> Result<(), Fault> {
        self.end.clone().unwrap_or(Ok(()))
    }

    /// At least `length` bytes in one piece, unless the stream ends first. Consumes nothing.
    pub(crate) fn peek(&mut self, length: usize) -> &[u8] {
        if self.current.is_empty() && length > 0 {
            self.current = self.pull().unwrap_or_default();
        }
        if self.current.len() < length {
            self.join(length);
        }
        &self.current
    }

    /// Like `peek`, for a search that always leaves `overlap` bytes unconsumed. Joining only that
    /// many each time would make it crawl.
    pub(crate) fn window(&mut self, overlap: usize) -> &[u8] {
        let enough = self.current.len() >= overlap;
        self.peek(if enough {
            overlap
        } else {
            overlap + (64 << 10)
        })
    }

    pub(crate) fn advance(&mut self, length: usize) {
        self.position += length.min(self.current.len()) as u64;
        self.current.advance(length);
    }

    /// Consumes up to `most` bytes, without copying them.
    pub(crate) fn next(&mut self, most: u64) -> Next {
        if self.peek(1).is_empty() {
            return self.status().map(|()| None);
        }
        let chunk = self
            .current
            .split_front(usize::try_from(most).unwrap_or(usize::MAX));
        self.position += chunk.len() as u64;
        Ok(Some(chunk))
    }

    /// Consumes exactly `length` bytes, which the caller has bounded.
    pub(crate) fn exactly(&mut self, length: usize) -> Result<Chunk, Fault> {
        if self.peek(length).len() < length {
            return self.status().and(Err(Fault::Cut));
        }
        self.position += length as u64;
        Ok(self.current.split_front(length))
    }

    pub(crate) fn skip_to(&mut self, position: u64) -> Result<(), Fault> {
        while self.position < position {
            self.next(position - self.position)?.ok_or(Fault::Cut)?;
        }
        Ok(())
    }

    /// Consumes the zeros ahead, and counts them.
    pub(crate) fn skip_zeros(&mut self) -> u64 {
        let start = self.position;
        loop {
            let zeros = self.peek(1).iter().take_while(|&&byte| byte == 0).count();
            if zeros == 0 {
                return self.position - start;
            }
            self.advance(zeros);
        }
    }

    /// Consumes bytes up to the first record of `size` bytes that `find` locates in a window, or to the end.
    pub(crate) fn seek(&mut self, size: usize, find: impl Fn(&[u8]) -> Option<usize>) -> bool {
        loop {
            let window = self.window(size);
            let (found, length) = (find(window), window.len());
            match found {
                Some(start) => self.advance(start),
                None if length < size => self.advance(length),
                None => {
                    self.advance(length + 1 - size);
                    continue;
                }
            }
            return found.is_some();
        }
    }

    /// Reads to the end, which is where checksums are.
    pub(crate) fn drain(&mut self) -> Result<(), Fault> {
        while self.next(u64::MAX)?.is_some() {}
        Ok(())
    }

    fn join(&mut self, length: usize) {
        let mut joined = Vec::new();
        while joined.len() < length
            && let Some(mut chunk) = self.pull()
        {
            if joined.is_empty() {
                joined.reserve(length.min(self.current.len() + chunk.len()));
                joined.extend_from_slice(&self.current);
            }
            joined.extend_from_slice(&chunk.split_front(length - joined.len()));
            self.queued = chunk;
        }
        if !joined.is_empty() {
            self.current = joined.into();
        }
    }

    fn pull(&mut self) -> Option<Chunk> {
        let mut chunk = mem::take(&mut self.queued);
        while chunk.is_empty() && self.end.is_none() {
            match (self.source)() {
                Ok(Some(next)) => chunk = next,
                Ok(None) => self.end = Some(Ok(())),
                Err(fault) => self.end = Some(Err(fault)),
            }
        }
        (!chunk.is_empty()).then_some(chunk)
    }
}

impl Read for Stream<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.fill_buf()?.read(buffer)?;
        self.advance(length);
        Ok(length)
    }

    fn read_to_end(&mut self, buffer: &mut Vec<u8>) -> io::Result<usize> {
        let start = buffer.len();
        while let Some(chunk) = self.next(u64::MAX)? {
            buffer.extend_from_slice(&chunk);
        }
        Ok(buffer.len() - start)
    }
}

impl BufRead for Stream<'_> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        if self.peek(1).is_empty() {
            self.status()?;
        }
        Ok(&self.current)
    }

    fn consume(&mut self, length: usize) {
        self.advance(length);
    }
}
