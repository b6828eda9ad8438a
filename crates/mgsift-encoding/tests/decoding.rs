//! Decoding agrees with the standard library on any bytes, however a stream is divided.

use std::io::{BufReader, Read};

use mgsift_encoding::{Encoding, Reader};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

const MARKS: [&[u8]; 4] = [b"", b"\xef\xbb\xbf", b"\xff\xfe", b"\xfe\xff"];
/// These start, continue and break sequences of UTF-8, and make both halves of a surrogate pair.
const BYTES: &[u8] = b"\0a\n\x80\x9f\xa0\xc3\xd8\xdc\xe2\xed\xf0\xff";

fn expected(mark: &[u8], bytes: &[u8]) -> String {
    let unit = match mark {
        b"\xff\xfe" => u16::from_le_bytes,
        b"\xfe\xff" => u16::from_be_bytes,
        _ => {
            let chunks = bytes.utf8_chunks();
            return chunks
                .map(|it| it.valid().to_owned() + &"?".repeat(it.invalid().len()))
                .collect();
        }
    };
    let units = bytes.as_chunks().0.iter().copied().map(unit);
    char::decode_utf16(units)
        .map(|it| it.unwrap_or('?'))
        .collect()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 4000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn each_invalid_byte_or_unit_is_one_question_mark(
        mark in select(&MARKS[..]),
        bytes in vec(select(BYTES), 0..24),
        repeats in select(&[1, 1, 1, 300][..]),
        capacity in 1..40_usize,
    ) {
        let bytes = bytes.repeat(repeats);
        let (encoding, length) = Encoding::of(&[mark, &bytes].concat());
        prop_assert_eq!(length, mark.len());
        let mut expected = expected(mark, &bytes);

        let mut streamed = String::new();
        Reader::new(BufReader::with_capacity(capacity, &bytes[..]), encoding).read_to_string(&mut streamed)?;
        prop_assert_eq!(&streamed, &expected);
        let spare = if encoding.is_utf8() { 0 } else { bytes.len() % 2 };
        prop_assert_eq!(encoding.width(streamed.as_bytes()) as usize, bytes.len() - spare);

        expected += &"?".repeat(spare);
        let first_invalid = expected.find('?');
        prop_assert_eq!(encoding.decode(&bytes), (expected, first_invalid));
    }
}
