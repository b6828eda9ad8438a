//! The header and the trailer around gzip's deflate data.
//!
//! The inflater could read them too, but its checksum is several times slower than `crc32fast`'s.

use std::io::{ErrorKind, Read};

use flate2::bufread::GzDecoder;

use crate::codec::Codec;
use crate::stream::{Fault, Stream};

pub(crate) fn skip_header(input: &mut Stream<'_>) -> Result<(), Fault> {
    // The library would make an inflater of its own, which `crate::inflater` exists to avoid.
    if let Some(length) = usual_header(input.peek(1)) {
        input.advance(length);
        return Ok(());
    }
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

/// The length of a whole header that has no field but maybe a name.
fn usual_header(bytes: &[u8]) -> Option<usize> {
    const FIXED: usize = 10;
    const HAS_NAME: u8 = 8;
    const LONGEST_NAME: usize = 255;
    match bytes.split_first_chunk::<FIXED>()? {
        ([0x1f, 0x8b, 8, 0, ..], _) => Some(FIXED),
        ([0x1f, 0x8b, 8, HAS_NAME, ..], rest) => {
            let name = memchr::memchr(0, &rest[..rest.len().min(LONGEST_NAME + 1)])?;
            Some(FIXED + name + 1)
        }
        _ => None,
    }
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_usual_header_ends_where_the_library_says() {
        let mut recognised = 0;
        for flags in 0..=u8::MAX {
            let whole = [
                &[0x1f, 0x8b, 8, flags, 0, 0, 0, 0, 0, 3][..],
                b"a.log\0data",
            ]
            .concat();
            for end in 0..=whole.len() {
                let Some(length) = usual_header(&whole[..end]) else {
                    continue;
                };
                let library = GzDecoder::new(&whole[..end]);
                assert!(library.header().is_some(), "{flags} {end}");
                assert_eq!(length, end - library.get_ref().len(), "{flags} {end}");
                recognised += usize::from(end == whole.len());
            }
        }
        assert_eq!(recognised, 2);
    }
}
