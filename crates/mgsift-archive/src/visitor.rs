//! What a walk hands out: files while it runs, and damage when it ends.

use std::io::BufRead;
use std::ops::ControlFlow;

/// Receives the files of an input. A panic in either method becomes [`Damage`] to that file.
pub trait Visitor: Sync {
    /// Whether to read this member. Nested archives and compressed members are asked about by their
    /// own path. A lone file is visited without asking.
    fn wants(&self, path: &str) -> bool;

    /// Called concurrently and in any order. `Break` ends the walk.
    fn visit(&self, file: File<'_>) -> ControlFlow<()>;
}

/// One file, decompressed.
pub struct File<'a> {
    /// The member's whole path, with `/` separators and `!/` entering a nested archive. Bytes that
    /// are not UTF-8 are spelled `%E9`. An archive may hold a path twice; both files are visited.
    pub path: String,
    pub origin: Origin,
    /// The size that the container declares, when it is known up front. It may be a lie, so it is no
    /// size to allocate.
    pub size_hint: Option<u64>,
    /// The first `fill_buf` returns all of a file up to 256 KiB, and at least 8 KiB of a larger one.
    /// A damaged file yields every readable byte and then an error; the walk records the damage.
    pub reader: &'a mut dyn BufRead,
}

/// Where a file came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// The input itself was one file, perhaps compressed. The path is its own name, or `-`.
    Lone,
    /// The file was in a directory or an archive.
    Member,
}

/// Something that could not be read, or cannot be trusted.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Damage {
    /// The member, or the archive's own name.
    pub path: String,
    pub message: String,
}

impl Damage {
    /// Whether the bytes that were delivered from here may be wrong, and not merely incomplete.
    pub fn alters_content(&self) -> bool {
        self.message.contains(crate::stream::ALTERED)
    }
}

/// How a walk ended. Each list keeps its first 10,000 entries, and the damage says when there was more.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Walk {
    /// Sorted.
    pub damage: Vec<Damage>,
    /// Symbolic and hard links, sorted. A target inside the input is visited under its own name.
    pub skipped_links: Vec<String>,
    /// The visitor ended the walk, so the lists are incomplete.
    pub stopped: bool,
}
