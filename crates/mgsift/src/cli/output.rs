//! Where results go.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use mgsift_report::Colour;

use super::Failure;
use super::files::{self, Overwrite, Readers, Staged};

/// The width for output that no terminal shows.
const USUAL_WIDTH: usize = 100;

#[derive(Debug, Default, clap::Args)]
pub(super) struct Destination {
    /// Write to this file instead of standard output
    #[arg(long, value_name = "FILE")]
    output_file: Option<PathBuf>,
}

impl Destination {
    fn is_terminal(&self) -> bool {
        self.output_file.is_none() && io::stdout().is_terminal()
    }

    pub(super) fn colour(&self) -> Colour {
        let refused = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
        let dumb = std::env::var_os("TERM").is_some_and(|term| term == "dumb");
        if self.is_terminal() && !refused && !dumb {
            Colour::On
        } else {
            Colour::Off
        }
    }

    pub(super) fn width(&self) -> usize {
        let size = self
            .is_terminal()
            .then(terminal_size::terminal_size)
            .flatten();
        size.map_or(USUAL_WIDTH, |(width, _)| width.0.into())
    }

    /// Calls `write` with the destination. A reader that has gone away is no failure.
    pub(super) fn write(
        &self,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), Failure> {
        match &self.output_file {
            Some(path) => Staged::new(path, Readers::Usual, write)?.commit(Overwrite::Allowed),
            None => files::to_stream(Ok(io::stdout().lock()), write).map_err(|error| {
                Failure::new(format_args!("cannot write standard output: {error}"))
            }),
        }
    }
}
