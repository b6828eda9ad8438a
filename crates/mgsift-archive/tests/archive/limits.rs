//! Each limit admits exactly its value, and names its flag when it is passed.

use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;
use mgsift_archive::{Input, Limits};
use tar::Header;

use crate::build::*;
use crate::harness::{bytes, files, folder, refusal, try_read};

#[track_caller]
fn check(input: &Input, needed: u64, flag: &str) {
    let limited = |value: u64| {
        let mut limits = Limits::default();
        match flag {
            "--max-expanded-bytes" => limits.expanded_bytes = value,
            "--max-files" => limits.files = value,
            _ => limits.nesting = value as u32,
        }
        try_read(input, limits).map(|seen| seen.damage())
    };
    assert_eq!(limited(needed), Ok(Vec::new()), "{}", input.name());
    let message = limited(needed - 1).unwrap_err();
    assert!(
        message.starts_with(&input.name()) && message.contains(flag),
        "{message}"
    );
}

#[test]
fn expanded_bytes() {
    let flag = "--max-expanded-bytes";
    let unwanted = files([("unwanted", log(700_000))]);
    let plain = tar(&unwanted);
    check(&bytes("tar", plain.clone()), plain.len() as u64, flag);
    check(&bytes("tgz", gzip(&plain)), plain.len() as u64, flag);
    check(&bytes("lone", log(700_000)), 700_000, flag);
    check(&bytes("lone.gz", gzip(&log(700_000))), 700_000, flag);
    check(&folder(unwanted.clone()), 700_000, flag);
    for archive in [zip(&unwanted, deflated()), piped_zip(&unwanted, deflated())] {
        // The entry of a directory is stored, so it adds nothing.
        check(
            &bytes("zip", archive.clone()),
            archive.len() as u64 + 700_000,
            flag,
        );
    }
    let nested = tar(&files([("log.gz", gzip(&log(700_000)))]));
    check(
        &bytes("nested", gzip(&nested)),
        nested.len() as u64 + 700_000,
        flag,
    );
}

#[test]
fn a_huge_declared_size_is_refused_without_reading_it() {
    let sparse = [
        pax(&[("GNU.sparse.size", "900000000000000")]),
        entry(b"holes", b'0', b""),
    ];
    let cases = [
        header(Header::new_gnu(), b"file", b'0', u64::MAX),
        header(Header::new_gnu(), b"name", b'L', 1 << 50),
        sparse.concat(),
    ];
    for archive in cases {
        assert_eq!(
            refusal(&bytes("x", archive)),
            "x: expands to more than 128 GiB; raise --max-expanded-bytes if that is expected"
        );
    }
}

#[test]
fn file_count() {
    let members = files([
        ("._litter", log(1)),
        ("in", tar(&small_sample())),
        ("unwanted", log(1)),
    ]);
    check(&bytes("tar", tar(&members)), 7, "--max-files");
    check(&bytes("zip", zip(&members, stored())), 7, "--max-files");
    check(&folder(members), 7, "--max-files");
}

#[test]
fn nesting() {
    let wrap = |inner: Vec<u8>| files([("in", inner)]);
    let archives = gzip(&tar(&wrap(zip(
        &wrap(gzip(&tar(&wrap(gzip(&log(9)))))),
        stored(),
    ))));
    check(&bytes("archives", archives), 2, "--max-nesting");
    check(
        &bytes("layers", gzip(&xz(&gzip(&log(9))))),
        2,
        "--max-nesting",
    );
}

#[test]
fn no_setting_lets_nesting_exhaust_the_stack() {
    let archive = (0..70).fold(log(9), |inner, _| tar(&files([("in", inner)])));
    let limits = Limits {
        nesting: u32::MAX,
        ..Limits::default()
    };
    let message = try_read(&bytes("x", archive), limits)
        .map(|seen| seen.damage())
        .unwrap_err();
    assert!(message.contains("more than 64 deep"), "{message}");
}

#[test]
fn a_bomb_is_refused_long_before_its_end() {
    let mut tight = GzEncoder::new(Vec::new(), Compression::best());
    tight.write_all(&vec![0; 16 << 20]).expect("room in memory");
    let zeros = tight.finish().expect("room in memory").repeat(64);
    let start = header(Header::new_gnu(), b"unwanted", b'0', 100 << 30);
    assert_eq!(
        refusal(&bytes("x", [gzip(&start), zeros].concat())),
        "x: expands to more than 200 times its size, as a compression bomb does; \
         raise --max-expansion-ratio if that is expected"
    );
}

#[test]
fn blank_lines_are_refused_in_any_form() {
    let limits = Limits {
        blank_bytes: 1 << 20,
        ..Limits::default()
    };
    let blank = [log(100), b"\r\n".repeat(2 << 20)].concat();
    let members = files([("a.log", blank.clone())]);
    for input in [
        bytes("lone.gz", gzip(&blank)),
        bytes("lone", blank),
        bytes("tgz", gzip(&tar(&members))),
        folder(members),
    ] {
        let read = |limits| try_read(&input, limits).map(|seen| seen.damage());
        assert_eq!(read(Limits::default()), Ok(Vec::new()));
        assert!(read(limits).unwrap_err().contains("--max-blank-bytes"));
    }
}

#[test]
fn very_short_lines_count_as_blank() {
    let limits = Limits {
        blank_bytes: 1 << 20,
        ..Limits::default()
    };
    let read = |line: &[u8]| {
        try_read(
            &bytes("a.gz", gzip(&line.repeat((2 << 20) / line.len()))),
            limits,
        )
        .map(drop)
    };
    for line in [&b"a\n"[..], b"- error\r\n"] {
        assert!(read(line).unwrap_err().contains("--max-blank-bytes"));
    }
    assert_eq!(read(b"  name: worker-1\n"), Ok(()));
}
