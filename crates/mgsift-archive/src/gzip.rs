//! The header and the trailer around gzip's deflate data.
//!
//! The inflater could read them too, but its checksum is several times slower than `crc32fast`'s.

use std::io::{ErrorKind, Read};

use flate2::bufread::GzDecoder;

use crate::codec::Codec;
use crate::stream::{Fault, Stream};

pub(crate) fn skip_header(input: &mut Stream<'_>) -> Result<(), Fault> {
    // It parses the header when it is made, and tells of a failure when it is read.
    let Err(error) = GzDecoder::new(&mut *input).read(&mut []) else {
        return Ok(());
    };
    Err(match error.downcast::<Fault>() {
        Ok(fault) => fault,
        Err(error) if error.kind() == ErrorKind::UnexpectedEof => Fault::Cut,
        Err(_) => Codec::Gzip.undecodable(),
    })
}

/// What the trailer must say of the bytes that were inflated.
#[derive(Default)]
pub(crate) struct Trailer {
    checksum: crc32fast::Hasher,
    length: u32,
}

impl Trailer {
    pub(crate) fn add(&mut self, inflated: &[u8]) {
        self.checksum.update(inflated);
        self.length = self.length.wrapping_add(inflated.len() as u32);
    }

    pub(crate) fn verify(self, input: &mut Stream<'_>) -> Result<(), Fault> {
        for word in [self.checksum.finalize(), self.length].map(u32::to_le_bytes) {
            if *input.exactly(word.len())? != word {
                return Err(Codec::Gzip.corrupt("bad checksum"));
            }
        }
        Ok(())
    }
}
