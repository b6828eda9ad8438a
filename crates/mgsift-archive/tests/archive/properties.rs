//! Cut and corrupt archives: no panic, no hang, and no silent change.

use mgsift_archive::Limits;
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use crate::build::*;
use crate::harness::{Files, bytes, files, options, read, read_once, try_read};

/// The forms in which a checksum covers every byte of content.
fn checksummed(sample: &Files) -> Vec<Vec<u8>> {
    let mut forms = CODECS.map(|(_, compress)| compress(&tar(sample))).to_vec();
    forms.extend([
        gzip(&pax_tar(sample)),
        zip(sample, deflated().large_file(true)),
        zip(sample, stored()),
        piped_zip(sample, deflated()),
        piped_zip(sample, stored()),
        method_zip(sample, 9, DESCRIPTOR, deflate),
        piped_zip(&files([("in.tgz", gzip(&tar(sample)))]), stored()),
    ]);
    forms
}

#[test]
fn a_cut_at_any_byte_is_noticed_and_keeps_a_prefix() {
    let sample = small_sample();
    let plain = tar(&sample);
    // A cut in the second end block loses nothing, and one before the magic leaves no tar to recognise.
    let forms = [
        (plain[..plain.len() - 512].to_vec(), 263),
        (gzip(&plain), 4),
    ];
    let zips = [zip(&sample, deflated()), piped_zip(&sample, stored())].map(|form| (form, 4));
    for (archive, shortest) in forms.into_iter().chain(zips) {
        for length in shortest..archive.len() {
            let input = bytes("x.tgz", archive[..length].to_vec());
            let Ok(seen) = read_once(&input, &options(1)) else {
                assert!(length < 600, "refused at {length}");
                continue;
            };
            assert!(!seen.walk.damage.is_empty(), "no damage at {length}");
            for (path, content) in &sample {
                let whole = seen.paths().contains(&path.as_str()) && !seen.failed.contains(path);
                assert!(
                    !whole || seen.content(path) == content,
                    "{path} at {length}"
                );
                if seen.failed.contains(path) {
                    let kept = seen.content(path);
                    assert!(
                        content.starts_with(kept) || kept.starts_with(content),
                        "{path} at {length}"
                    );
                }
            }
        }
    }
}

#[derive(Clone, Debug)]
enum Edit {
    Cut,
    Flip(u8),
    Fill(u8, usize),
    Remove(usize),
    Insert(Vec<u8>),
}

fn edits() -> impl Strategy<Value = Vec<(Index, Edit)>> {
    let edit = prop_oneof![
        1 => Just(Edit::Cut),
        5 => (1..=255_u8).prop_map(Edit::Flip),
        2 => (prop_oneof![Just(0), Just(255)], 1..700_usize).prop_map(|(byte, n)| Edit::Fill(byte, n)),
        1 => (1..700_usize).prop_map(Edit::Remove),
        1 => prop::collection::vec(any::<u8>(), 1..9).prop_map(Edit::Insert),
    ];
    prop::collection::vec((any::<Index>(), edit), 1..4)
}

/// Spares the magic number, without which the input is a different kind of file.
fn damage(archive: &[u8], edits: Vec<(Index, Edit)>) -> Vec<u8> {
    const MAGIC: usize = 10;
    let mut bytes = archive.to_vec();
    for (place, edit) in edits {
        if bytes.len() > MAGIC {
            let at = MAGIC + place.index(bytes.len() - MAGIC);
            let range = |length: usize| at..(at + length).min(bytes.len());
            let (range, new) = match edit {
                Edit::Cut => (range(archive.len() + 99), Vec::new()),
                Edit::Flip(mask) => (range(1), vec![bytes[at] ^ mask]),
                Edit::Fill(byte, length) => (range(length), vec![byte; range(length).len()]),
                Edit::Remove(length) => (range(length), Vec::new()),
                Edit::Insert(new) => (range(0), new),
            };
            bytes.splice(range, new);
        }
    }
    bytes
}

fn runner() -> TestRunner {
    TestRunner::new(Config {
        cases: Config::default().cases * 8,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..Config::default()
    })
}

#[test]
fn damage_is_never_silent_where_there_is_a_checksum() {
    let forms = checksummed(&small_sample());
    let clean: Vec<Files> = forms
        .iter()
        .map(|form| read(&bytes("x", form.clone())).files)
        .collect();
    let result = runner().run(&(0..forms.len(), edits()), |(form, edits)| {
        let input = bytes("x.tgz", damage(&forms[form], edits));
        if let Ok(seen) = try_read(&input, Limits::default()) {
            // Damage to the name of a zip's directory can add an empty file, which loses nothing.
            let intact = clean[form].iter().all(|file| seen.files.contains(file));
            prop_assert!(intact || !seen.walk.damage.is_empty());
        }
        Ok(())
    });
    result.unwrap();
}

#[test]
fn a_plain_tar_never_loses_a_file_silently() {
    let sample = small_sample();
    let archive = tar(&sample);
    let result = runner().run(&edits(), |edits| {
        // Zeros over a header can spell an end marker, which no reader can tell from a real one.
        let forges_end = edits
            .iter()
            .any(|(_, edit)| matches!(edit, Edit::Fill(0, _)));
        let damaged = damage(&archive, edits);
        prop_assume!(damaged.len() >= 512, "less than a header is no tar");
        let input = bytes("x.tar", damaged);
        if let Ok(seen) = try_read(&input, Limits::default()) {
            prop_assert!(
                seen.files.len() == sample.len() || !seen.walk.damage.is_empty() || forges_end
            );
        }
        Ok(())
    });
    result.unwrap();
}
