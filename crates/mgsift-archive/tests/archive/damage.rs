//! Everything readable is delivered, and the damage names the rest.

use std::io::Write;

use crate::build::*;
use crate::harness::{Files, bytes, files, read};

fn abc() -> Files {
    files([("a", log(600)), ("b", log(700)), ("c", log(800))])
}

/// `whole` lists the files of `abc` that must arrive intact.
#[track_caller]
fn check(archive: &[u8], whole: &str, damage: &[&str]) {
    let seen = read(&bytes("dir/x", archive.to_vec()));
    assert_eq!(seen.damage(), damage);
    let intact = abc().into_iter().filter(|file| seen.files.contains(file));
    assert_eq!(intact.map(|(path, _)| path).collect::<String>(), whole);
}

const SECOND_HEADER: usize = 3 * 512;
const CUT_AFTER_A: &str = "x: cut short; any files after a are lost";
const CUT_AFTER_B: &str = "x: cut short; any files after b are lost";
const CUT_AFTER_C: &str = "x: cut short; any files after c are lost";

#[test]
fn cut_tar() {
    let archive = tar(&abc());
    check(
        &archive[..300],
        "",
        &["x: cut short; no file could be read"],
    );
    check(&archive[..SECOND_HEADER - 1], "a", &[CUT_AFTER_A]);
    check(&archive[..SECOND_HEADER], "a", &[CUT_AFTER_A]);
    check(&gzip(&archive[..SECOND_HEADER]), "a", &[CUT_AFTER_A]);
    check(&archive[..SECOND_HEADER + 400], "a", &[CUT_AFTER_A]);
    check(
        &archive[..SECOND_HEADER + 600],
        "a",
        &["b: cut short", CUT_AFTER_B],
    );
    check(&archive[..archive.len() - 1024], "abc", &[CUT_AFTER_C]);
    let compressed = gzip(&archive);
    check(
        &compressed[..compressed.len() - 3],
        "abc",
        &["x: cut short"],
    );
}

#[test]
fn corrupt_tar_headers() {
    let archive = tar(&abc());
    let lost_b = "x: corrupt tar header at byte 1536, after a; 1536 bytes are lost";
    check(
        &flipped(archive.clone(), SECOND_HEADER + 125),
        "ac",
        &[lost_b],
    );

    let mut zeroed = archive.clone();
    zeroed[SECOND_HEADER..][..1024].fill(0);
    check(&zeroed, "ac", &[lost_b]);

    let lost_a = "x: corrupt tar header at byte 0; 1536 bytes are lost";
    check(&flipped(archive.clone(), 0), "bc", &[lost_a]);
    check(&flipped(archive.clone(), 258), "bc", &[lost_a]);

    let shifted = [
        &archive[..SECOND_HEADER],
        b"stray",
        &archive[SECOND_HEADER..],
    ]
    .concat();
    check(
        &shifted,
        "abc",
        &["x: corrupt tar header at byte 1536, after a; 5 bytes are lost"],
    );

    let lost_c = "x: corrupt tar header at byte 3072, after b; 2560 bytes are lost";
    check(&flipped(archive, 2 * SECOND_HEADER), "ab", &[lost_c]);
}

#[test]
fn bad_extended_headers() {
    let archive = tar(&abc());
    let misnamed = |end: usize| {
        format!(
            "x: the extended tar header before byte {end} is corrupt or over 1 MiB, so the next file may be misnamed"
        )
    };
    check(
        &[entry(b"p", b'x', b"99 path=x\n"), archive.clone()].concat(),
        "abc",
        &[&misnamed(1024)],
    );
    let huge = entry(b"p", b'L', &vec![b'n'; 2 << 20]);
    check(
        &[huge, archive.clone()].concat(),
        "abc",
        &[&misnamed((2 << 20) + 512)],
    );
    let long = format!(
        "{}: skipped: its name is longer than 4096 bytes",
        "n".repeat(200)
    );
    check(
        &[entry(b"p", b'L', &[b'n'; 5000]), archive.clone()].concat(),
        "bc",
        &[&long],
    );
    let overlapping = pax(&[("GNU.sparse.size", "600"), ("GNU.sparse.map", "0,9,5,9")]);
    check(
        &[overlapping, archive].concat(),
        "bc",
        &["a: its map of sparse data is corrupt"],
    );
}

#[test]
fn bad_checksums_lose_no_bytes() {
    let archive = tar(&abc());
    for (codec, compress) in CODECS {
        let packed = compress(&archive);
        let checksum_at = packed.len() - if codec == "gzip" { 6 } else { 3 };
        let seen = read(&bytes("x", flipped(packed, checksum_at)));
        assert!(seen.files == abc(), "{codec}");
        let [damage] = &seen.damage()[..] else {
            panic!("{codec}: {:?}", seen.damage());
        };
        assert!(
            damage.starts_with(&format!("x: corrupt {codec} data")),
            "{damage}"
        );
    }
    let trailing = [gzip(&archive), b"tar: error".to_vec()].concat();
    check(
        &trailing,
        "abc",
        &["x: unreadable bytes follow the gzip data"],
    );
}

#[test]
fn the_header_and_trailer_of_gzip_are_checked() {
    let archive = tar(&abc());
    let (first, rest) = archive.split_at(SECOND_HEADER);
    let fields = flate2::GzBuilder::new()
        .extra("extra")
        .filename("name")
        .comment("comment");
    let mut encoder = fields.write(Vec::new(), flate2::Compression::fast());
    encoder.write_all(rest).unwrap();
    let (first, rest) = (gzip(first), encoder.finish().unwrap());
    let joined = |rest: &[u8]| [&first, rest].concat();
    check(&joined(&rest), "abc", &[]);

    let header_bytes = 10 + "..extraname.comment.".len();
    for kept in 2..=header_bytes {
        check(&joined(&rest[..kept]), "a", &[CUT_AFTER_A]);
    }
    // The method, and the reserved flags.
    for at in [2, 3] {
        let mut wrong = rest.clone();
        wrong[at] |= 0xe0;
        let damage = "x: corrupt gzip data (it cannot be decoded), so content may be altered; \
            any files after a are lost";
        check(&joined(&wrong), "a", &[damage]);
    }
    for at in rest.len() - 8..rest.len() {
        check(&joined(&rest[..at]), "abc", &["x: cut short"]);
        let damage = "x: corrupt gzip data (bad checksum), so content may be altered";
        check(&joined(&flipped(rest.clone(), at)), "abc", &[damage]);
    }
}

#[test]
fn a_cut_file_yields_every_readable_byte_and_then_an_error() {
    let content = log(900_000);
    let archive = tar(&files([("big", content.clone())]));
    for kept in [0, 100, 700_000] {
        let seen = read(&bytes("x", archive[..512 + kept].to_vec()));
        assert!(seen.content("big") == &content[..kept]);
        assert_eq!(seen.failed, ["big"]);
    }
    for (codec, compress) in CODECS {
        let packed = compress(&content);
        let cut = packed[..packed.len() - 1].to_vec();
        let member = bytes("x", tar(&files([("big", cut.clone()), ("next", log(9))])));
        for (input, count) in [(bytes("big", cut), 1), (member, 2)] {
            let seen = read(&input);
            assert!(seen.content("big") == content, "{codec}");
            assert_eq!(seen.failed, ["big"], "{codec}");
            assert_eq!(seen.damage(), ["big: cut short"], "{codec}");
            assert_eq!(seen.files.len(), count, "{codec}");
        }
    }
}

#[test]
fn cut_zip() {
    for archive in [
        zip(&abc(), deflated()),
        piped_zip(&abc(), deflated()),
        piped_zip(&abc(), stored()),
    ] {
        let directory = position(&archive, b"PK\x01\x02", 0);
        let third = position(&archive, b"PK\x03\x04", 3);
        check(&archive[..directory], "abc", &[CUT_AFTER_C]);
        check(
            &archive[..directory + 60],
            "abc",
            &["x: cut short, in the zip's directory"],
        );
        check(&archive[..third + 9], "ab", &[CUT_AFTER_B]);
        check(&archive[..third - 50], "a", &["b: cut short", CUT_AFTER_B]);
    }
}

#[test]
fn corrupt_zip() {
    let archive = zip(&abc(), stored());
    let second = position(&archive, b"PK\x03\x04", 2);
    let not_found = "b: the zip's directory lists it, but its data was not found";
    let header = format!("x: corrupt zip header at byte {second}; 731 bytes are lost");
    check(
        &flipped(archive.clone(), second),
        "ac",
        &[not_found, &header],
    );
    check(&flipped(archive.clone(), second + 30), "ac", &[not_found]);
    check(
        &flipped(archive.clone(), second + 99),
        "ac",
        &["b: bad zip checksum, so content may be altered"],
    );
    check(
        &flipped(archive, second + 8),
        "ac",
        &["b: uses zip compression method 85, which is not supported"],
    );

    let piped = piped_zip(&abc(), deflated());
    let length_of_b = position(&piped, b"PK\x03\x04", 3) - 8;
    check(
        &flipped(piped, length_of_b),
        "abc",
        &["b: unreadable bytes follow the deflate data"],
    );

    let members = [
        zip_members(&abc()[..1].to_vec(), 8, ENCRYPTED | DESCRIPTOR, deflate),
        zip_members(&abc()[1..].to_vec(), 8, 0, deflate),
    ];
    let skipped = "x: encrypted files were skipped: 1 in all, the first a";
    check(&with_directory(members.concat(), &abc()), "bc", &[skipped]);
}

#[test]
fn damage_in_a_nested_archive_stays_there() {
    let mut outer = files([("in", gzip(&tar(&abc())[..SECOND_HEADER + 600]))]);
    outer.extend(abc());
    let damage = [
        "in: cut short; any files after b are lost",
        "in!/b: cut short",
    ];
    check(&tar(&outer), "abc", &damage);
}

#[test]
fn the_list_of_losses_is_bounded() {
    let broken: Files = (0..10_050)
        .map(|n| (format!("{n:05}"), b"Rar!\x1a\x07".to_vec()))
        .collect();
    let damage = read(&bytes("x", tar(&broken))).damage();
    assert_eq!(damage.len(), 10_001);
    assert_eq!(
        damage[10_000],
        "x: has more damage than the 10000 places listed"
    );
}
