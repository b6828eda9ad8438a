//! Every YAML and JSON file of whole archives, against serde's parsers and our full one.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use mgsift_document::differential::PROBE;
use mgsift_document::{Limits, ParseOptions, Tree, skim};
use serde::Deserialize;
use serde_json::Value;

#[test]
fn lab_archives_read_as_serde_reads_them() -> std::io::Result<()> {
    check_folder(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../../testdata/lab"))
}

#[test]
#[ignore = "needs MGSIFT_CORPUS"]
fn real_archives_read_as_serde_reads_them() -> std::io::Result<()> {
    check_folder(Path::new(
        &std::env::var_os("MGSIFT_CORPUS").expect("MGSIFT_CORPUS is set"),
    ))
}

fn check_folder(folder: &Path) -> std::io::Result<()> {
    let entries = folder.read_dir()?.collect::<std::io::Result<Vec<_>>>()?;
    let verdicts: std::io::Result<Vec<_>> = std::thread::scope(|scope| {
        let threads = (entries.iter()).map(|entry| scope.spawn(|| check_archive(&entry.path())));
        let threads = Vec::from_iter(threads).into_iter();
        threads.map(|it| it.join().expect("no panic")).collect()
    });
    let mut failed = verdicts?.concat();
    let checked = failed.len();
    failed.retain(|(_, is_sound)| !is_sound);
    assert!(checked > 0, "no files under {}", folder.display());
    assert!(
        failed.is_empty(),
        "{} of {checked} files fail: {failed:#?}",
        failed.len()
    );
    Ok(())
}

/// The name of each file that was checked, and whether it passed.
fn check_archive(path: &Path) -> std::io::Result<Vec<(String, bool)>> {
    let stream: Box<dyn Read> = match path.extension().and_then(|extension| extension.to_str()) {
        Some("gz") => Box::new(flate2::read::GzDecoder::new(File::open(path)?)),
        Some("xz") => Box::new(liblzma::read::XzDecoder::new(File::open(path)?)),
        _ => return Ok(Vec::new()),
    };
    let mut verdicts = Vec::new();
    for member in tar::Archive::new(stream).entries()? {
        let mut member = member?;
        let name = member.path()?.display().to_string();
        if name.ends_with(".yaml") || name.ends_with(".json") {
            let mut bytes = Vec::new();
            member.read_to_end(&mut bytes)?;
            let is_sound = std::panic::catch_unwind(|| check_file(&name, &bytes)).is_ok();
            verdicts.push((name, is_sound));
        }
    }
    Ok(verdicts)
}

fn check_file(name: &str, bytes: &[u8]) {
    let text = crate::text(bytes);
    crate::check(&text);
    let found = skim(&text, &PROBE, Limits::default());
    let Some(mut expected) = read_with_serde(name, bytes) else {
        return assert!(!found.damage.is_empty(), "only serde finds damage");
    };
    expected.retain(|value| value.is_object() || value.is_array());
    assert_eq!(found.damage, []);
    assert_eq!(found.documents.len(), expected.len());
    for (document, expected) in found.documents.iter().zip(expected) {
        let tree = Tree::parse(&text, &document.head.part, ParseOptions::default());
        assert!(
            tree.is_ok_and(|tree| tree.root().to_json() == expected),
            "the tree differs from serde's"
        );
    }
}

fn read_with_serde(name: &str, bytes: &[u8]) -> Option<Vec<Value>> {
    if name.ends_with(".json") {
        serde_json::Deserializer::from_slice(bytes)
            .into_iter()
            .map(Result::ok)
            .collect()
    } else {
        serde_yaml::Deserializer::from_slice(bytes)
            .map(|document| Value::deserialize(document).ok())
            .collect()
    }
}
