//! The packs in the binary.

use std::path::Path;
use std::sync::{Arc, LazyLock};

use include_dir::{Dir, DirEntry, include_dir};
use mgsift_pack::Pack;

use crate::source::Source;
use crate::{Complaint, Folder, Rule};

static FILES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/packs");

/// The built-in rules.
pub fn built_in() -> Result<Vec<Rule>, Complaint> {
    let load = |file: crate::RuleFile| {
        let head = file
            .source
            .text
            .split("\ntests:")
            .next()
            .unwrap_or_default();
        let head = Source {
            path: file.path().into(),
            text: head.to_owned().into(),
        };
        Rule::new(
            head.parse()?,
            file.path(),
            file.pack.clone(),
            &mgsift_logs::Pattern::new,
        )
        .map_err(|mistake| head.locate(mistake))
    };
    Folder::built_in()?.rules.into_iter().map(load).collect()
}

/// In order of name.
pub fn built_in_packs() -> &'static [Arc<Pack>] {
    static PACKS: LazyLock<Vec<Arc<Pack>>> = LazyLock::new(|| {
        let packs = Folder::built_in().expect("valid built-in packs").packs;
        packs.into_iter().map(|file| file.pack).collect()
    });
    &PACKS
}

impl Folder {
    /// The sources of the built-in packs, with their cases.
    pub fn built_in() -> Result<Self, Complaint> {
        let mut sources = Vec::new();
        add_sources(&FILES, &mut sources);
        Self::of(sources, None)
    }
}

fn add_sources(directory: &'static Dir<'static>, sources: &mut Vec<Source>) {
    for entry in directory.entries() {
        match entry {
            DirEntry::Dir(inner) => add_sources(inner, sources),
            DirEntry::File(file) if file.path().extension().is_some_and(|it| it == "yaml") => {
                sources.push(Source {
                    path: Path::new("packs").join(file.path()),
                    text: String::from_utf8_lossy(file.contents()),
                });
            }
            DirEntry::File(_) => {}
        }
    }
}
