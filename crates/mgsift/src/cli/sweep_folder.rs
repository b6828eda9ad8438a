//! Tells a folder of many clusters from the directory of one.

use std::fs;
use std::path::{Path, PathBuf};

use mgsift_archive::Input;

/// Only a gather's own directory has one of these.
const GATHER_MARKS: [&str; 3] = ["timestamp", "namespaces", "cluster-scoped-resources"];

/// The input itself, or its entries if several of them are whole collections or saved results.
pub(super) fn expand(input: Input, is_saved: fn(&Input) -> bool) -> Vec<Input> {
    let stands_alone = |entry: &&Input| match entry {
        // A gather has a directory for each image, named after its digest.
        Input::Path(path) if path.is_dir() => {
            is_gather(path) && !entry.own_name().contains("sha256")
        }
        _ => entry.is_archive() || is_saved(entry),
    };
    entries(&input)
        .filter(|entries| entries.iter().filter(stands_alone).nth(1).is_some())
        .unwrap_or_else(|| vec![input])
}

/// What `FOLDER/*` gives, unless the input is no folder, or is a gather's own.
pub(super) fn entries(input: &Input) -> Option<Vec<Input>> {
    let Input::Path(folder) = input else {
        return None;
    };
    let listing = fs::read_dir(folder).ok().filter(|_| !is_gather(folder))?;
    let visible = listing
        .flatten()
        .filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    // A link could lead out of the folder, or back to it, and a pipe could block.
    let mut paths: Vec<PathBuf> = visible
        .filter(|entry| {
            entry
                .file_type()
                .is_ok_and(|it| it.is_dir() || it.is_file())
        })
        .map(|entry| entry.path())
        .collect();
    paths.sort();
    Some(Input::from_arguments(&paths))
}

fn is_gather(directory: &Path) -> bool {
    GATHER_MARKS
        .iter()
        .any(|mark| directory.join(mark).exists())
}
