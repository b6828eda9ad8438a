//! Decodes a stream.

use std::io::{self, BufRead, Read};

use encoding_rs::Decoder;

use crate::{Encoding, append};

const STEP: usize = 64 << 10;

/// Reads what follows a file's mark as UTF-8. Half a unit at the end is dropped, since a `?` for
/// it would reach past the file.
pub struct Reader<R> {
    inner: R,
    /// `None` once the input has ended.
    decoder: Option<Decoder>,
    unit: usize,
    /// The bytes read of an unfinished unit.
    spare: usize,
    decoded: String,
    consumed: usize,
}

impl<R: BufRead> Reader<R> {
    pub fn new(inner: R, encoding: Encoding) -> Self {
        Self {
            inner,
            decoder: Some(encoding.decoder()),
            unit: encoding.unit(),
            spare: 0,
            decoded: String::new(),
            consumed: 0,
        }
    }
}

impl<R: BufRead> BufRead for Reader<R> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        while self.consumed == self.decoded.len()
            && let Some(decoder) = &mut self.decoder
        {
            let input = self.inner.fill_buf()?;
            let taken = input.len().min(STEP);
            self.decoded.clear();
            self.consumed = 0;
            append(decoder, &input[..taken], taken == 0, &mut self.decoded);
            self.inner.consume(taken);
            self.spare = (self.spare + taken) % self.unit;
            if taken == 0 {
                self.decoder = None;
                self.decoded
                    .truncate(self.decoded.len().saturating_sub(self.spare));
            }
        }
        Ok(&self.decoded.as_bytes()[self.consumed..])
    }

    fn consume(&mut self, amount: usize) {
        self.consumed += amount;
    }
}

impl<R: BufRead> Read for Reader<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.fill_buf()?.read(buffer)?;
        self.consume(count);
        Ok(count)
    }
}
