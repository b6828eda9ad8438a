//! The packs in the binary: as the build prepared them for a run, and as their sources.

use std::path::Path;
use std::sync::{Arc, LazyLock};

use include_dir::{Dir, DirEntry, include_dir};
use mgsift_logs::{Outline, Pattern};
use mgsift_pack::Pack;
use serde::de::DeserializeOwned;

use crate::source::Source;
use crate::{Complaint, Folder, Rule};

const ROOT: &str = "packs";
static FILES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/packs");
static PREPARED: &[PreparedPack] = include!(concat!(env!("OUT_DIR"), "/prepared.rs"));

struct PreparedPack {
    manifest: Prepared,
    rules: &'static [Prepared],
}

/// A file without its cases.
struct Prepared {
    path: &'static str,
    json: &'static str,
    patterns: &'static [PreparedPattern],
}

/// An [`Outline`] that is part of the program.
struct PreparedPattern {
    source: &'static str,
    groups: &'static [(usize, &'static str)],
    required: &'static [&'static [&'static [u8]]],
    digits_alike: bool,
}

/// The built-in rules, in order of path. Every run pays for this, so it neither validates them nor
/// compiles their expressions: the tests have done both.
pub fn built_in() -> Result<Vec<Rule>, Complaint> {
    let packs = PREPARED.iter().zip(built_in_packs());
    let files = packs.flat_map(|(prepared, pack)| prepared.rules.iter().map(move |it| (it, pack)));
    files.map(|(file, pack)| file.rule(pack)).collect()
}

/// In order of name.
///
/// # Panics
/// If one is invalid, which the tests rule out.
pub fn built_in_packs() -> &'static [Arc<Pack>] {
    static PACKS: LazyLock<Vec<Arc<Pack>>> = LazyLock::new(|| {
        let core = mgsift_pack::core();
        let home = Path::new(ROOT).join(&core.name);
        let read = |pack: &PreparedPack| match Path::new(pack.manifest.path).starts_with(&home) {
            true => Arc::clone(core),
            false => Arc::new(pack.manifest.parse().expect("a valid built-in pack")),
        };
        PREPARED.iter().map(read).collect()
    });
    &PACKS
}

impl Prepared {
    fn rule(&self, pack: &Arc<Pack>) -> Result<Rule, Complaint> {
        let compile = |source: &str| match self.patterns.iter().find(|it| it.source == source) {
            Some(prepared) => Ok(Pattern::outlined(source, prepared.outline())),
            None => Pattern::new(source),
        };
        let pack = Some(Arc::clone(pack));
        Rule::new(self.parse()?, Path::new(self.path), pack, &compile)
            .map_err(|mistake| self.head().locate(mistake))
    }

    /// YAML gives any scalar as text on request, as the `4.10` of a version. JSON refuses, since it
    /// has lost the spelling.
    fn parse<T: DeserializeOwned>(&self) -> Result<T, Complaint> {
        serde_json::from_str(self.json).or_else(|_| self.head().parse())
    }

    fn head(&self) -> Source {
        let path = Path::new(self.path);
        let file = FILES.get_file(path.strip_prefix(ROOT).unwrap_or(path));
        let text = file.and_then(|it| it.contents_utf8()?.split("\ntests:").next());
        Source {
            path: path.into(),
            text: text.unwrap_or_default().into(),
        }
    }
}

impl PreparedPattern {
    fn outline(&self) -> Outline {
        let owned = |choices: &&[&[u8]]| choices.iter().map(|it| it.to_vec()).collect();
        let groups = self.groups.iter();
        Outline {
            groups: groups
                .map(|(index, name)| (*index, (*name).into()))
                .collect(),
            required: self.required.iter().map(owned).collect(),
            digits_alike: self.digits_alike,
        }
    }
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
                    path: Path::new(ROOT).join(file.path()),
                    text: String::from_utf8_lossy(file.contents()),
                });
            }
            DirEntry::File(_) => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::expression::Parser;
    use crate::validate::validate_with;

    /// The comparison covers every key, the outline of every pattern and the term of every expression.
    #[test]
    fn what_the_build_prepared_is_what_the_sources_say() {
        let folder = Folder::built_in().unwrap();
        let packs = Vec::from_iter(folder.packs.iter().map(|file| Arc::clone(&file.pack)));
        assert_eq!(built_in_packs(), packs);
        let rules = built_in().unwrap();
        assert_eq!(rules.len(), folder.rules.len());
        for (mut prepared, file) in rules.into_iter().zip(&folder.rules) {
            let mut plain = file.compile(&[]).unwrap();
            plain.definition.tests.clear();
            (plain.pack, prepared.pack) = (None, None);
            validate_with(&prepared, Parser::Quick).unwrap();
            assert_eq!(
                format!("{prepared:?}"),
                format!("{plain:?}"),
                "{}",
                file.path().display()
            );
        }
    }
}
