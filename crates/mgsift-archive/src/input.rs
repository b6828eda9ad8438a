//! The things that can be walked.

use std::fs;
use std::path::{Path, PathBuf};

use crate::{directory, names, parts};

/// One directory, archive, file or stream.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Input {
    Path(PathBuf),
    /// The pieces of one archive, in order. A gap in their numbering is damage.
    Parts(Vec<PathBuf>),
    Stdin,
    /// Acts like a directory. Its files may be archives.
    Files {
        name: String,
        files: Vec<(String, Vec<u8>)>,
    },
    /// Acts like a lone file or archive.
    Bytes {
        name: String,
        bytes: Vec<u8>,
    },
}

impl Input {
    /// Reads `-` as standard input, and joins the parts that `split` made, in whatever order they are given.
    pub fn from_arguments(arguments: &[PathBuf]) -> Vec<Input> {
        parts::group(arguments, &parts::Disk)
            .into_iter()
            .map(|group| match group.as_slice() {
                [path] if path.as_os_str() == "-" => Self::Stdin,
                [path] => Self::Path(path.clone()),
                _ => Self::Parts(group),
            })
            .collect()
    }

    /// The argument as given; for parts, the first one.
    pub fn name(&self) -> String {
        let show = |path: &PathBuf| names::text(path.as_os_str().as_encoded_bytes());
        match self {
            Self::Path(path) => show(path),
            Self::Parts(parts) => parts.first().map(show).unwrap_or_default(),
            Self::Stdin => "-".to_owned(),
            Self::Files { name, .. } | Self::Bytes { name, .. } => name.clone(),
        }
    }

    /// The bytes that a walk will consume, unknown for a pipe. For a directory this lists every file.
    pub fn size(&self) -> Option<u64> {
        match self {
            Self::Path(path) if path.is_dir() => Some(directory::size(path)),
            Self::Path(path) => file_size(path),
            Self::Parts(parts) => parts.iter().map(|part| file_size(part)).sum(),
            Self::Stdin => None,
            Self::Files { files, .. } => Some(files.iter().map(|(_, b)| b.len() as u64).sum()),
            Self::Bytes { bytes, .. } => Some(bytes.len() as u64),
        }
    }

    /// Whether it is an archive on disk, by its first bytes.
    pub fn is_archive(&self) -> bool {
        match self {
            Self::Path(path) => path.is_file() && directory::looks_like_archive(path),
            Self::Parts(_) => true,
            Self::Stdin | Self::Files { .. } | Self::Bytes { .. } => false,
        }
    }

    /// The name without its directories.
    pub fn own_name(&self) -> String {
        names::file_name(Path::new(&self.name()))
    }
}

fn file_size(path: &Path) -> Option<u64> {
    let metadata = fs::metadata(path).ok()?;
    metadata.is_file().then_some(metadata.len())
}
