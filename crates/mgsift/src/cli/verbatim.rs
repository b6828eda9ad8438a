//! Prints the contents of a file: exactly where that is safe, and harmlessly elsewhere.

use std::io::{self, IsTerminal, Write};

use super::encoding::plain;

#[derive(Debug, clap::Args)]
#[group(skip)]
pub(super) struct Verbatim {
    /// Keep control characters, and print binary files to a terminal (credentials stay masked)
    #[arg(long)]
    raw: bool,
}

impl Verbatim {
    /// A pipe often ends in a terminal, so only a file gets control characters unasked.
    pub(super) fn text(&self, out: &mut dyn Write, bytes: &[u8]) -> io::Result<()> {
        if self.raw || is_redirected_to_file() {
            return out.write_all(bytes);
        }
        let text = String::from_utf8_lossy(bytes);
        let lines = text.trim_start_matches('\u{feff}').split("\r\n").map(plain);
        out.write_all(Vec::from_iter(lines).join("\r\n").as_bytes())
    }

    pub(super) fn takes_binary(&self) -> bool {
        self.raw || !io::stdout().is_terminal()
    }
}

/// Why a binary file is not shown on a terminal, as the end of a sentence about it.
pub(super) fn binary_notice(bytes: u64) -> String {
    format!("is binary ({bytes} bytes); redirect it to a file or a program, or add --raw")
}

fn is_redirected_to_file() -> bool {
    let metadata = same_file::Handle::stdout().and_then(|it| it.as_file().metadata());
    metadata.is_ok_and(|it| it.is_file())
}
