//! `mgsift manual`, with which a release gets its man pages.

use std::fs;
use std::path::{Path, PathBuf};

use clap::builder::Resettable;
use clap::{Command, CommandFactory};
use clap_mangen::Man;
use clap_mangen::roff::{Roff, roman};

use super::files::{self, Overwrite, Readers, Staged};
use super::{Exit, Failure};

const EXAMPLES: &str = "\
Examples:
  mgsift manual ~/.local/share/man/man1";

#[derive(Debug, clap::Args)]
#[group(skip)]
#[command(after_help = EXAMPLES)]
pub(super) struct Arguments {
    /// Where to write a page for each command
    #[arg(value_name = "DIR")]
    directory: PathBuf,
}

pub(super) fn run(Arguments { directory }: &Arguments) -> Result<Exit, Failure> {
    let mut command = super::Arguments::command().disable_help_subcommand(true);
    command.build();
    fs::create_dir_all(directory).map_err(|error| files::cannot_write(directory, &error))?;
    write_pages(&command, directory)?;
    Ok(Exit::Sound)
}

fn write_pages(command: &Command, directory: &Path) -> Result<(), Failure> {
    let ending = command.get_after_help().map(ToString::to_string);
    let man = Man::new(command.clone().after_help(Resettable::Reset))
        .source(concat!("mgsift ", env!("CARGO_PKG_VERSION")));
    let path = directory.join(man.get_filename());
    let page = Staged::new(&path, Readers::Usual, |out| {
        man.render(out)?;
        sections(&ending.unwrap_or_default()).to_writer(out)
    })?;
    page.commit(Overwrite::Allowed)?;
    command
        .get_subcommands()
        .filter(|subcommand| !subcommand.is_hide_set())
        .try_for_each(|subcommand| write_pages(subcommand, directory))
}

/// The end of a help text as sections with their lines intact, which `Man` would run together.
fn sections(ending: &str) -> Roff {
    let mut roff = Roff::new();
    for paragraph in ending.split("\n\n") {
        let (heading, body) = paragraph.split_once(":\n").unwrap_or(("Notes", paragraph));
        roff.control("SH", [heading.to_uppercase().as_str()])
            .control("nf", []);
        for line in body.lines() {
            roff.text([roman(line.strip_prefix("  ").unwrap_or(line))]);
        }
        roff.control("fi", []);
    }
    roff
}
