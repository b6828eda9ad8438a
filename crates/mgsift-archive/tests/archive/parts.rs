//! The pieces that `split` makes.

use std::fs;
use std::path::PathBuf;

use mgsift_archive::Input;
use tempfile::TempDir;

use crate::build::*;
use crate::harness::{Files, bytes, read};

fn sample() -> Files {
    (0..6).map(|n| (format!("f{n}"), noise(1536, n))).collect()
}

fn write<N: AsRef<str>>(names: &[N], pieces: &[&[u8]]) -> (TempDir, Vec<PathBuf>) {
    assert_eq!(names.len(), pieces.len());
    let directory = tempfile::tempdir().unwrap();
    let paths: Vec<PathBuf> = names
        .iter()
        .map(|name| directory.path().join(name.as_ref()))
        .collect();
    for (path, piece) in paths.iter().zip(pieces) {
        fs::write(path, piece).unwrap();
    }
    (directory, paths)
}

fn split(bytes: &[u8], count: usize) -> Vec<&[u8]> {
    (0..count)
        .map(|n| &bytes[bytes.len() * n / count..bytes.len() * (n + 1) / count])
        .collect()
}

#[test]
fn parts_are_joined_in_any_order() {
    let spell = |list: &str| list.split(' ').map(String::from).collect();
    let series: [Vec<String>; 9] = [
        spell("x.tar.gz.aa x.tar.gz.ab x.tar.gz.ac"),
        spell("xaa xab xac"),
        spell("dataaa dataab dataac"),
        spell("x.tgz.001 x.tgz.002 x.tgz.003"),
        spell("x.part-00 x.part-01 x.part-02"),
        spell("x.part1.tar.gz x.part2.tar.gz x.part3.tar.gz"),
        spell("case-1_aa.bin case-1_ab.bin case-1_ac.bin"),
        (1..=11).map(|n| format!("x.tgz.part{n}")).collect(),
        (0..90)
            .chain(9000..9002)
            .map(|n| format!("x{n:02}"))
            .collect(),
    ];
    for archive in [gzip(&tar(&sample())), zip(&sample(), stored())] {
        for names in &series {
            let (_directory, paths) = write(names, &split(&archive, names.len()));
            let reversed: Vec<PathBuf> = paths.iter().rev().cloned().collect();
            let inputs = Input::from_arguments(&reversed);
            assert_eq!(inputs, [Input::Parts(paths)]);
            read(&inputs[0]).assert_clean(&sample(), &names[0]);
        }
    }
}

#[test]
fn a_part_of_a_plain_tar_may_start_on_a_header() {
    let archive = tar(&sample());
    let (_directory, paths) = write(&["xaa", "xab"], &[&archive[..4096], &archive[4096..]]);
    assert_eq!(Input::from_arguments(&paths), [Input::Parts(paths)]);
}

#[test]
fn the_volumes_of_a_split_zip_end_with_the_zip() {
    let archive = [b"PK\x07\x08", &zip(&sample(), stored())[..]].concat();
    let header = position(&archive, b"PK\x03\x04", 4);
    let volumes = [&archive[..999], &archive[999..header], &archive[header..]];
    let (_directory, paths) = write(&["x.z01", "x.z02", "x.zip"], &volumes);
    let inputs = Input::from_arguments(&[2, 0, 1].map(|n| paths[n].clone()));
    assert_eq!(inputs, [Input::Parts(paths)]);
    read(&inputs[0]).assert_clean(&sample(), "volumes");
}

#[test]
fn numbered_inputs_that_are_not_parts_stay_apart() {
    let (plain, text) = (tar(&sample()), log(999));
    let packed = gzip(&plain);
    let pairs: [[&[u8]; 2]; 4] = [
        [&packed, &packed],
        [&plain, &plain],
        [&text, &text],
        [&packed, &text],
    ];
    for pair in pairs {
        let (_directory, mut paths) = write(&["gather1", "gather2"], &pair);
        let mut expected: Vec<Input> = paths.iter().cloned().map(Input::Path).collect();
        paths.push("-".into());
        expected.push(Input::Stdin);
        assert_eq!(Input::from_arguments(&paths), expected);
    }
}

#[test]
fn a_missing_part_is_a_loss() {
    let plain = tar(&sample());
    let cases = [
        (gzip(&plain), "f0 f1"),
        (plain, "f0 f1 f2 f5"),
        (zip(&sample(), stored()), "f0 f1 f2 f5"),
    ];
    for (archive, expected) in cases {
        let pieces = split(&archive, 20);
        let (before, after) = (
            pieces[..if archive[0] == 0x1f { 6 } else { 8 }].concat(),
            pieces[15..].concat(),
        );
        let (_directory, paths) = write(&["x.aa", "x.ac"], &[&before, &after]);
        let seen = read(&Input::from_arguments(&paths)[0]);
        assert_eq!(seen.paths().join(" "), expected);
        let gap = "x.aa: a part is missing between x.aa and x.ac".to_owned();
        assert!(seen.damage().contains(&gap), "{:?}", seen.damage());
    }
}

#[test]
fn parts_are_joined_inside_a_directory_or_an_archive() {
    let names = ["x.tgz.aa", "x.tgz.ab", "x.tgz.ac"];
    let expected = renamed(&sample(), |name| format!("x.tgz.aa!/{name}"));
    for archive in [gzip(&tar(&sample())), tar(&sample())] {
        let pieces = split(&archive, names.len());
        let (directory, paths) = write(&names, &pieces);
        let members = names.iter().zip(&pieces);
        let parts: Files = members
            .map(|(name, piece)| ((*name).into(), piece.to_vec()))
            .collect();
        let backwards = parts
            .iter()
            .rev()
            .flat_map(|(name, piece)| entry(name.as_bytes(), b'0', piece));
        let folder = Input::Path(directory.path().into());
        for input in [
            folder.clone(),
            bytes("case.zip", zip(&parts, deflated())),
            bytes("case.tar", backwards.chain([0; 1024]).collect()),
        ] {
            read(&input).assert_clean(&expected, &input.name());
        }
        fs::remove_file(&paths[1]).unwrap();
        let gapped = parts
            .into_iter()
            .filter(|(name, _)| name != names[1])
            .collect();
        for input in [folder, bytes("case.zip", zip(&gapped, stored()))] {
            let damage = read(&input).damage().concat();
            assert!(
                damage.contains("missing between x.tgz.aa and x.tgz.ac"),
                "{damage}"
            );
        }
    }
}
