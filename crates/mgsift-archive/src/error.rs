//! Why an input was not read.

use std::{fmt, io};

/// A walk that gave no usable result. `input` is the argument as given.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{input}: no such file or directory")]
    Missing { input: String },
    #[error("{input}: cannot be read: {cause}")]
    Unreadable { input: String, cause: String },
    #[error("{input}: is empty")]
    Empty { input: String },
    #[error("{input}: {refusal}")]
    Refused { input: String, refusal: Refusal },
    #[error("{input}: {limit}; raise {} if that is expected", limit.flag())]
    Limit { input: String, limit: Limit },
}

impl Error {
    pub(crate) fn opening(input: String, error: &io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::NotFound => Self::Missing { input },
            _ => Self::Unreadable {
                input,
                cause: error.to_string(),
            },
        }
    }
}

/// A form that is recognised but cannot be opened.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error(
        "is a web page (HTML or XML), probably a login or error page; download the archive again"
    )]
    WebPage,
    #[error("is an encrypted zip; unpack it with its password and give the directory")]
    EncryptedZip,
    #[error(
        "is a 7z archive, which is not supported; unpack it with `7z x` and give the directory"
    )]
    SevenZip,
    #[error(
        "is a rar archive, which is not supported; unpack it with `unrar x` and give the directory"
    )]
    Rar,
    #[error("is compressed with lz4, which is not supported; decompress it with `lz4 -d`")]
    Lz4,
    #[error(
        "is named like an archive but does not start like one; its first bytes are damaged or missing"
    )]
    Unrecognised,
}

/// The limit that was passed, with its value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    ExpandedBytes(u64),
    ExpansionRatio(u64),
    BlankBytes(u64),
    Files(u64),
    Nesting(u32),
}

impl Limit {
    /// The command-line flag that raises this limit.
    pub fn flag(self) -> &'static str {
        match self {
            Self::ExpandedBytes(_) => "--max-expanded-bytes",
            Self::ExpansionRatio(_) => "--max-expansion-ratio",
            Self::BlankBytes(_) => "--max-blank-bytes",
            Self::Files(_) => "--max-files",
            Self::Nesting(_) => "--max-nesting",
        }
    }
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const GIB: u64 = 1 << 30;
        match *self {
            Self::ExpandedBytes(bytes) if bytes > 0 && bytes % GIB == 0 => {
                write!(f, "expands to more than {} GiB", bytes / GIB)
            }
            Self::ExpandedBytes(bytes) => write!(f, "expands to more than {bytes} bytes"),
            Self::ExpansionRatio(ratio) => write!(
                f,
                "expands to more than {ratio} times its size, as a compression bomb does"
            ),
            Self::BlankBytes(bytes) => write!(
                f,
                "holds more than {bytes} bytes of blank or very short lines"
            ),
            Self::Files(files) => write!(f, "holds more than {files} files"),
            Self::Nesting(depth) => write!(f, "nests archives more than {depth} deep"),
        }
    }
}
