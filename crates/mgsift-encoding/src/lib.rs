//! A file's bytes as text, and the way back to their offsets.
//!
//! A file is UTF-8, unless its byte-order mark says UTF-16. Each invalid byte or unit becomes one
//! `?`. The usual replacement character is wider than a byte, and would shift the offsets after it.

mod reader;

use encoding_rs::{Decoder, DecoderResult, UTF_8};

pub use reader::Reader;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding(&'static encoding_rs::Encoding);

impl Default for Encoding {
    fn default() -> Self {
        Self(UTF_8)
    }
}

impl Encoding {
    /// The length of the longest byte-order mark.
    pub const MARK_BYTES: usize = 3;

    /// The encoding of a file that starts with `head`, and the length of its byte-order mark.
    pub fn of(head: &[u8]) -> (Self, usize) {
        let (encoding, mark) = encoding_rs::Encoding::for_bom(head).unwrap_or((UTF_8, 0));
        (Self(encoding), mark)
    }

    #[inline]
    pub fn is_utf8(self) -> bool {
        self.0 == UTF_8
    }

    /// How many bytes of the file became `decoded`.
    #[inline]
    pub fn width(self, decoded: &[u8]) -> u64 {
        let utf16_width = |byte: &u8| match byte {
            0x80..0xc0 => 0,
            0xf0.. => 4,
            _ => 2,
        };
        if self.is_utf8() {
            decoded.len() as u64
        } else {
            decoded.iter().map(utf16_width).sum()
        }
    }

    /// The text of all that follows the mark, and where its first `?` for invalid input is.
    pub fn decode(self, bytes: &[u8]) -> (String, Option<usize>) {
        let mut text = String::with_capacity(bytes.len() / self.unit());
        let first_invalid = append(&mut self.decoder(), bytes, true, &mut text);
        (text, first_invalid)
    }

    fn decoder(self) -> Decoder {
        self.0.new_decoder_without_bom_handling()
    }

    fn unit(self) -> usize {
        if self.is_utf8() { 1 } else { 2 }
    }
}

/// UTF-8 as text of the same length. It is copied, into `scratch`, only if it is invalid.
#[inline]
pub fn as_text<'a>(bytes: &'a [u8], scratch: &'a mut String) -> &'a str {
    simdutf8::basic::from_utf8(bytes).unwrap_or_else(|_| {
        *scratch = Encoding::default().decode(bytes).0;
        scratch
    })
}

/// Returns where in `text` the first `?` for invalid input went.
fn append(
    decoder: &mut Decoder,
    mut bytes: &[u8],
    is_last: bool,
    text: &mut String,
) -> Option<usize> {
    let unit = Encoding(decoder.encoding()).unit();
    let mut piece = String::with_capacity(4096);
    let mut first_invalid = None;
    loop {
        piece.clear();
        let (result, read) =
            decoder.decode_to_string_without_replacement(bytes, &mut piece, is_last);
        bytes = &bytes[read..];
        text.push_str(&piece);
        match result {
            DecoderResult::InputEmpty => return first_invalid,
            DecoderResult::OutputFull => {}
            DecoderResult::Malformed(length, _) => {
                first_invalid.get_or_insert(text.len());
                text.extend(std::iter::repeat_n('?', usize::from(length).div_ceil(unit)));
            }
        }
    }
}
