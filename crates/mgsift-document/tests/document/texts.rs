//! Encodings, offsets and lines.

use crate::text;

type Encode<'a> = &'a dyn Fn(&str) -> Vec<u8>;

#[test]
fn offsets_point_into_the_original_bytes() {
    let source = format!("a: é😀\r\n{}b: x\n", "# padding é\n".repeat(1000));
    let utf16 = |bytes: fn(u16) -> [u8; 2], text: &str| {
        text.encode_utf16().flat_map(bytes).collect::<Vec<u8>>()
    };
    let encodings: [Encode<'_>; 3] = [
        &|text| text.into(),
        &|text| utf16(u16::to_le_bytes, text),
        &|text| utf16(u16::to_be_bytes, text),
    ];
    for encode in encodings {
        // Only UTF-8 is read without a mark.
        for mark in ["\u{feff}", ""]
            .into_iter()
            .filter(|mark| !mark.is_empty() || encode("a") == b"a")
        {
            let bytes = encode(&format!("{mark}{source}"));
            let decoded = text(bytes.clone());
            assert_eq!(
                (decoded.as_str(), decoded.first_invalid()),
                (source.as_str(), None)
            );
            for (word, line) in [("a: ", 1), ("😀", 1), ("b: x\n", 1002)] {
                let start = source.find(word).unwrap();
                let [from, to] = [start, start + word.len()]
                    .map(|position| decoded.file_offset(position) as usize);
                assert_eq!(
                    (&bytes[from..to], decoded.line(start)),
                    (&encode(word)[..], line)
                );
            }
        }
    }
}

#[test]
fn each_invalid_byte_or_unit_is_one_question_mark() {
    let cases: [(&[u8], &str, usize); 3] = [
        (b"caf\xE9 \xF0\x9F\x98 x", "caf? ??? x", 3),
        (b"\xFF\xFEa\0\0\xD8b\0", "a?b", 1),
        (b"\xFF\xFEa\0b", "a?", 1),
    ];
    for (bytes, expected, first_invalid) in cases {
        let decoded = text(bytes);
        assert_eq!(
            (decoded.as_str(), decoded.first_invalid()),
            (expected, Some(first_invalid))
        );
        assert_eq!(decoded.file_offset(expected.len()), bytes.len() as u64);
    }
}
