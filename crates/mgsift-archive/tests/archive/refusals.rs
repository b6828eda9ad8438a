//! What cannot be opened is an error as the input, and damage as a member.

use mgsift_archive::Input;

use crate::build::*;
use crate::harness::{bytes, files, read, refusal};

#[test]
fn unopenable_forms_name_their_cause() {
    let sample = small_sample();
    let wide_zstd = b"\x28\xb5\x2f\xfd\x00\xa8\x09\0\0x".to_vec();
    let cases: [(Vec<u8>, &str); 13] = [
        (
            b"\xef\xbb\xbf\n <!DOCTYPE HTML><title>Log in</title>".into(),
            "is a web page",
        ),
        (b"<!-- portal -->\n<html lang=en>".into(), "is a web page"),
        (
            b"<?xml version=\"1.0\"?>\n<Error><Code>AccessDenied".into(),
            "is a web page",
        ),
        (b"7z\xbc\xaf\x27\x1c\0\x04".into(), "is a 7z archive"),
        (gzip(b"Rar!\x1a\x07\x01\0"), "is a rar archive"),
        (b"\x04\x22\x4d\x18\x64".into(), "is compressed with lz4"),
        (
            method_zip(&sample, 8, ENCRYPTED, deflate),
            "is an encrypted zip",
        ),
        (
            method_zip(&sample, 99, ENCRYPTED | DESCRIPTOR, deflate),
            "is an encrypted zip",
        ),
        (noise(999, 1), "does not start like one"),
        (vec![0; 9999], "does not start like one"),
        (gzip(&log(99))[..9].into(), "cut short"),
        (wide_zstd, "zstd window needs more than 128 MiB"),
        (wide_xz(), "xz window needs more than 128 MiB"),
    ];
    for (content, cause) in cases {
        let message = refusal(&bytes("in/x.tar.gz", content.clone()));
        assert!(
            message.starts_with("in/x.tar.gz: ") && message.contains(cause),
            "{message}"
        );

        let seen = read(&bytes(
            "outer",
            tar(&files([("x.tar.gz", content), ("z", log(9))])),
        ));
        let [damage] = &seen.damage()[..] else {
            panic!("{cause}: {:?}", seen.damage());
        };
        assert!(
            damage.starts_with("x.tar.gz: ") && damage.contains(cause),
            "{damage}"
        );
        assert_eq!(seen.content("z"), log(9));
    }
}

/// An xz stream whose block header asks for a 3 GiB dictionary.
fn wide_xz() -> Vec<u8> {
    let mut bytes = xz(b"text");
    let end = 12 + usize::from(bytes[12]) * 4;
    let dictionary = 12 + position(&bytes[12..], b"\x21\x01", 0) + 2;
    bytes[dictionary] = 39;
    let mut checksum = flate2::Crc::new();
    checksum.update(&bytes[12..end]);
    bytes[end..end + 4].copy_from_slice(&checksum.sum().to_le_bytes());
    bytes
}

#[test]
fn a_web_page_is_refused_under_any_name() {
    assert!(refusal(&bytes("download", gzip(b"<html>"))).contains("is a web page"));
}

#[test]
fn missing_and_empty_inputs() {
    assert_eq!(refusal(&bytes("x", Vec::new())), "x: is empty");
    assert_eq!(refusal(&bytes("x", gzip(b""))), "x: is empty");
    let directory = tempfile::tempdir().unwrap();
    let empty = Input::Path(directory.path().into());
    assert_eq!(refusal(&empty), format!("{}: is empty", empty.name()));
    let missing = Input::Path(directory.path().join("gone"));
    assert_eq!(
        refusal(&missing),
        format!("{}: no such file or directory", missing.name())
    );
}
