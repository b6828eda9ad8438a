//! The names and sizes of the files.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::{Mutex, PoisonError};

use mgsift_archive::{File, Input, Options, Visitor};
use serde::Serialize;

use super::pattern::Pattern;
use super::{Error, Losses, walk_all};

pub struct Listing {
    /// Each file's size after decompression, by its path. A link has none.
    sizes: BTreeMap<String, Option<u64>>,
    pub losses: Losses,
}

#[derive(Debug, Serialize)]
pub struct Directory {
    /// Its whole path, which ends in `/` unless it is empty.
    pub path: String,
    pub entries: Vec<Entry>,
}

#[derive(Debug, Serialize)]
pub struct Entry {
    /// Its path below the directory.
    pub name: String,
    pub kind: EntryKind,
    /// Of all the files in it, after decompression.
    pub bytes: u64,
    pub files: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum EntryKind {
    File,
    Directory,
    Archive,
    Link,
}

struct Measurer<'a> {
    start: String,
    sizes: &'a Mutex<BTreeMap<String, Option<u64>>>,
}

impl Visitor for Measurer<'_> {
    fn wants(&self, _: &str) -> bool {
        true
    }

    fn visit(&self, file: File<'_>) -> ControlFlow<()> {
        let size = file.size_hint.unwrap_or_else(|| {
            let mut size = 0;
            // The walk reports damage.
            while let Ok(length @ 1..) = file.reader.fill_buf().map(<[u8]>::len) {
                file.reader.consume(length);
                size += length as u64;
            }
            size
        });
        let mut sizes = self.sizes.lock().unwrap_or_else(PoisonError::into_inner);
        let known = sizes
            .entry(format!("{}{}", self.start, file.path))
            .or_default();
        *known = Some(size).max(*known);
        ControlFlow::Continue(())
    }
}

impl Listing {
    pub fn read(inputs: &[Input], options: &Options) -> Result<Self, Error> {
        let sizes = Mutex::default();
        let losses = walk_all(inputs, options, |start| Measurer {
            start,
            sizes: &sizes,
        })?;
        let mut sizes = sizes.into_inner().unwrap_or_else(PoisonError::into_inner);
        for link in &losses.links {
            sizes.entry(link.clone()).or_default();
        }
        Ok(Self { sizes, losses })
    }

    /// The directories that wrap everything, with a `/` at the end.
    pub fn root(&self) -> &str {
        let (Some(first), Some(last)) = (self.sizes.keys().next(), self.sizes.keys().next_back())
        else {
            return "";
        };
        let mut ends = first.rmatch_indices('/').map(|(at, _)| &first[..=at]);
        ends.find(|it| last.starts_with(it)).unwrap_or_default()
    }

    /// What `path` names: each directory with its entries, and each file within its own. An empty
    /// path names the [root](Self::root).
    pub fn list(&self, path: &str, is_recursive: bool) -> Result<Vec<Directory>, Error> {
        let (pattern, root) = (Pattern::new(path), self.root());
        // The depth of each match, its directory, the file's path below that, and its size.
        let mut found = Vec::new();
        for (path, size) in &self.sizes {
            let (depth, below) = match pattern.matches(path).next() {
                _ if pattern.is_empty() => (0, &path[root.len()..]),
                Some(it) if it.below.is_empty() => {
                    (it.depth, path.rsplit('/').next().unwrap_or(path))
                }
                Some(it) => (it.depth, it.below),
                None => continue,
            };
            found.push((depth, &path[..path.len() - below.len()], below, *size));
        }
        let Some(shallowest) = found.iter().map(|it| it.0).min() else {
            return Err(Error::NotFound(format!(
                "the input has no file or directory {path}"
            )));
        };
        // A star asks for every match.
        found.retain(|it| it.0 == shallowest || pattern.has_star());
        let mut directories: BTreeMap<&str, BTreeMap<&str, Entry>> = BTreeMap::new();
        for (_, directory, below, size) in found {
            let (name, kind) = match below.split_once('/').filter(|_| !is_recursive) {
                Some((name, _)) => name
                    .strip_suffix('!')
                    .map_or((name, EntryKind::Directory), |name| {
                        (name, EntryKind::Archive)
                    }),
                None => (below, size.map_or(EntryKind::Link, |_| EntryKind::File)),
            };
            let entry = directories
                .entry(directory)
                .or_default()
                .entry(name)
                .or_insert_with(|| Entry {
                    name: name.into(),
                    kind,
                    bytes: 0,
                    files: 0,
                });
            entry.bytes = entry.bytes.saturating_add(size.unwrap_or(0));
            entry.files += 1;
        }
        let directory = |(path, entries): (&str, BTreeMap<_, _>)| Directory {
            path: path.into(),
            entries: entries.into_values().collect(),
        };
        Ok(directories.into_iter().map(directory).collect())
    }
}
