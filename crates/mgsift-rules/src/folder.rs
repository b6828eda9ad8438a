//! A directory of rule files and packs.

use std::path::Path;
use std::sync::Arc;

use walkdir::WalkDir;

use crate::complaint::Mistake;
use crate::source::{Source, unreadable};
use crate::{Complaint, PackFile, RuleFile};

const FIXTURE_NAME: &str = "healthy.yaml";
/// How far above a rule file or a directory its pack is looked for.
const LEVELS_UP: usize = 3;

/// Both lists are in order of path. Each rule belongs to the nearest pack above it, if any.
#[derive(Debug)]
pub struct Folder {
    pub packs: Vec<PackFile>,
    pub rules: Vec<RuleFile>,
}

impl Folder {
    /// Every YAML file below a directory, or the one file that `path` names.
    pub fn read(path: &Path) -> Result<Self, Complaint> {
        let hidden = |entry: &walkdir::DirEntry| {
            entry.depth() > 0 && entry.file_name().as_encoded_bytes().starts_with(b".")
        };
        let mut sources = Vec::new();
        let entries = WalkDir::new(path)
            .follow_links(true)
            .sort_by_file_name()
            .into_iter();
        for entry in entries.filter_entry(|entry| !hidden(entry)) {
            let entry = entry.map_err(|error| match error.io_error() {
                Some(cause) => unreadable(error.path().unwrap_or(path), cause),
                None => unreadable(path, &error),
            })?;
            if entry.file_type().is_file() && is_yaml(entry.path()) {
                sources.push(Source::read(entry.path())?);
            }
        }
        if sources.is_empty() {
            let message = format!("{} holds no .yaml file", path.display());
            return Err(Complaint::new(message));
        }
        let is_root =
            |it: &Source| is_pack(it) && (it.path == path || it.path.parent() == Some(path));
        let outer = match sources.iter().any(is_root) {
            true => None,
            false => enclosing_pack(path),
        };
        Self::of(sources, outer)
    }

    /// `outer` is the pack of the files that have none among the `sources`.
    pub(crate) fn of(sources: Vec<Source>, outer: Option<Source>) -> Result<Self, Complaint> {
        let (inner, others): (Vec<Source>, Vec<Source>) = sources.into_iter().partition(is_pack);
        let (inner_count, has_outer) = (inner.len(), outer.is_some());
        let mut packs: Vec<PackFile> = Vec::new();
        for source in inner.into_iter().chain(outer) {
            let file = PackFile::new(source)?;
            if packs.iter().any(|known| known.pack.name == file.pack.name) {
                let message = format!("another pack already has the name {}", file.pack.name);
                return Err(file.source.locate(Mistake::new("name", message)));
            }
            packs.push(file);
        }
        let mut rules = Vec::new();
        for source in others {
            let directory = |position: &usize| packs[*position].path().parent();
            let above = (0..inner_count)
                .filter(|it| directory(it).is_some_and(|it| source.path.starts_with(it)));
            let nearest = above.max_by_key(|it| directory(it).map(|it| it.as_os_str().len()));
            let home = nearest.or(has_outer.then_some(inner_count));
            match home.map(|position| &mut packs[position]) {
                Some(home) if is_named(&source, FIXTURE_NAME) => home.fixtures.push(source),
                home => rules.push(RuleFile {
                    source,
                    pack: home.map(|home| Arc::clone(&home.pack)),
                }),
            }
        }
        Ok(Self { packs, rules })
    }
}

/// A part of a pack, given alone, still belongs to it. Other tools have a `pack.yaml` too.
fn enclosing_pack(path: &Path) -> Option<Source> {
    let path = path.canonicalize().ok()?;
    let directories = path.ancestors().skip(1).take(LEVELS_UP);
    let mut files =
        directories.filter_map(|it| Source::read(&it.join(mgsift_pack::FILE_NAME)).ok());
    files.find(|it| is_pack(it) && it.has_key("format") && it.has_key("covers"))
}

fn is_pack(source: &Source) -> bool {
    is_named(source, mgsift_pack::FILE_NAME)
}

/// A rule may have any file name, and is known by its `id`.
fn is_named(source: &Source, name: &str) -> bool {
    source.path.ends_with(name) && !source.has_key("id")
}

fn is_yaml(path: &Path) -> bool {
    path.extension().is_some_and(|extension| {
        extension.eq_ignore_ascii_case("yaml") || extension.eq_ignore_ascii_case("yml")
    })
}
