//! `mgsift ls` and `mgsift cat`

use std::io::{self, Read, Write};

use bytesize::ByteSize;
use mgsift_archive::Input;
use mgsift_diagnosis::wording::counted;
use mgsift_query::files::{Directory, EntryKind, Form, Listing, Losses, RawFile, RawFiles};
use mgsift_redact::Redactor;
use mgsift_report::printable;
use serde_json::json;

use super::digging::{Format, write_json};
use super::exit::complain;
use super::lookup::Lookup;
use super::output::Destination;
use super::reading::with_progress;
use super::verbatim::{Verbatim, binary_notice};
use super::{Exit, Failure};
use crate::privacy;

/// Masking takes a second reading, so this much of a pipe is held in memory.
const LARGEST_PIPE: u64 = 1 << 30;
const DAMAGE_SHOWN: usize = 5;

const LS_EXAMPLES: &str = "\
A PATH may leave out the directories above it, and * stands for any text in a name. An archive
inside the input is a directory. Sizes are after decompression.

Examples:
  export MGSIFT_FROM=must-gather.tar.gz
  mgsift ls
  mgsift ls 'nodes/*master-0'
  mgsift ls -R1 | grep haproxy";

const CAT_EXAMPLES: &str = "\
A PATH may leave out the directories above it, and * stands for any text in a name. A compressed
file is decompressed.

Examples:
  export MGSIFT_FROM=must-gather.tar.gz
  mgsift cat etcd_info/member_list.json | jq .
  mgsift cat 'nodes/*/proc_cmdline'";

#[derive(Debug, clap::Args)]
#[group(skip)]
#[command(after_help = LS_EXAMPLES)]
pub(super) struct Ls {
    /// Directories or files [default: the top of the input]
    #[arg(value_name = "PATH")]
    paths: Vec<String>,
    /// List every file below, too
    #[arg(short = 'R', long)]
    recursive: bool,
    /// Print only the names
    #[arg(short = '1', long)]
    names: bool,
    /// The listing always has sizes, and every file
    #[arg(short, short_alias = 'a', hide = true, action = clap::ArgAction::Count)]
    long: u8,
    /// The output's format
    #[arg(short, long, value_name = "FORMAT", value_enum, default_value_t)]
    output: Format,
    #[command(flatten)]
    lookup: Lookup,
}

#[derive(Debug, clap::Args)]
#[group(skip)]
#[command(after_help = CAT_EXAMPLES)]
pub(super) struct Cat {
    /// The files
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<String>,
    /// The output's format
    #[arg(short, long, value_name = "FORMAT", value_enum, default_value_t)]
    output: Format,
    #[command(flatten)]
    verbatim: Verbatim,
    #[command(flatten)]
    lookup: Lookup,
}

impl Ls {
    pub(super) fn run(&self) -> Result<Exit, Failure> {
        let (inputs, options) = (self.lookup.inputs(), self.lookup.reading.options().archive);
        let listing = with_progress(&inputs, &options.progress, || {
            Listing::read(&inputs, &options)
        })?;
        let top = [String::new()];
        let (mut directories, mut exit) = (Vec::new(), Exit::Sound);
        for path in if self.paths.is_empty() {
            &top[..]
        } else {
            &self.paths
        } {
            match listing.list(path, self.recursive) {
                Ok(found) => directories.extend(found),
                Err(error) => exit = not_found(&error),
            }
        }
        Destination::default().write(|out| match self.output {
            Format::Json => {
                let damage = listing.losses.damage.iter().map(|(path, message)| json!({ "path": path, "message": message }));
                write_json(out, &json!({ "schema_version": 1, "directories": directories, "damage": Vec::from_iter(damage) }))
            }
            Format::Text => directories.iter().try_for_each(|it| {
                // With several, each name needs its directory to tell them apart.
                let start = it.path.strip_prefix(listing.root()).unwrap_or(&it.path);
                self.write(out, it, if directories.len() > 1 { start } else { "" })
            }),
        })?;
        warn(&listing.losses);
        Ok(exit)
    }

    fn write(&self, out: &mut dyn Write, directory: &Directory, start: &str) -> io::Result<()> {
        for entry in &directory.entries {
            let (mark, about) = match entry.kind {
                EntryKind::File => ("", String::new()),
                EntryKind::Link => ("", "link".into()),
                EntryKind::Directory => ("/", counted(entry.files, "file")),
                EntryKind::Archive => ("!/", counted(entry.files, "file")),
            };
            if !self.names {
                write!(
                    out,
                    "{:>10}  {about:>11}  ",
                    ByteSize(entry.bytes).to_string()
                )?;
            }
            writeln!(out, "{}{}{mark}", printable(start), printable(&entry.name))?;
        }
        Ok(())
    }
}

impl Cat {
    pub(super) fn run(&self) -> Result<Exit, Failure> {
        let (inputs, options) = (
            self.rereadable_inputs()?,
            self.lookup.reading.options().archive,
        );
        let found = match with_progress(&inputs, &options.progress, || {
            RawFiles::find(&inputs, &options, &self.paths)
        }) {
            Err(error @ mgsift_query::files::Error::NotFound(_)) => return Ok(not_found(&error)),
            found => found?,
        };
        let redactor = self.redactor(&inputs)?;
        let mut withheld = Vec::new();
        Destination::default().write(|out| {
            let mut documents = Vec::new();
            for file in &found.files {
                let refusal = self.refusal(&found, file, redactor.as_ref())?;
                withheld.extend(refusal.as_ref().map(|why| format!("error: {} {why}", file.path)));
                match (self.output, file.form) {
                    (Format::Json, form) => {
                        let mut text = String::new();
                        if form == Form::Text {
                            found.each_piece(file, redactor.as_ref(), |piece| {
 text += &String::from_utf8_lossy(piece);
 Ok(())
})?;
                        }
                        documents.push(json!({ "path": file.path, "bytes": file.bytes, "text": (form == Form::Text).then_some(text) }));
                    }
                    _ if refusal.is_some() => {}
                    (_, Form::Binary) => drop(io::copy(&mut found.open(file), out)?),
                    (_, Form::Text) => {
                        if found.files.len() > 1 {
                            writeln!(out, "==> {} <==", printable(mgsift_report::short_path(&file.path)))?;
                        }
                        let mut is_open = false;
                        found.each_piece(file, redactor.as_ref(), |piece| {
                            is_open = !piece.ends_with(b"\n");
                            self.verbatim.text(out, piece)
                        })?;
                        if is_open && found.files.len() > 1 {
                            writeln!(out)?;
                        }
                    }
                }
            }
            match self.output {
                Format::Json => write_json(out, &json!({ "schema_version": 1, "files": documents })),
                Format::Text => Ok(()),
            }
        })?;
        found.notes.iter().chain(&withheld).for_each(complain);
        warn(&found.losses);
        let is_damaged = found
            .losses
            .damage
            .iter()
            .any(|(path, _)| found.files.iter().any(|it| it.path == *path));
        Ok(match (withheld.is_empty(), is_damaged) {
            (false, _) => Exit::Refused,
            (true, true) => Exit::Unproven,
            (true, false) => Exit::Sound,
        })
    }

    /// Why a file is not printed, as the end of a sentence about it.
    fn refusal(
        &self,
        found: &RawFiles,
        file: &RawFile,
        redactor: Option<&Redactor>,
    ) -> io::Result<Option<String>> {
        Ok(match redactor {
            _ if file.form == Form::Text || self.output == Format::Json => None,
            _ if !self.verbatim.takes_binary() => Some(binary_notice(file.bytes)),
            Some(redactor) if found.is_secret(file, redactor)? => {
                Some("is binary and may hold a credential; --show-secrets prints it".into())
            }
            _ => None,
        })
    }

    /// The cluster's objects show which values are secret wherever they recur.
    fn redactor(&self, inputs: &[Input]) -> Result<Option<Redactor>, Failure> {
        if self.lookup.show_secrets {
            return Ok(None);
        }
        let options = self.lookup.reading.options();
        let needs = privacy::secret_needs().packs(mgsift_rules::built_in_packs());
        match with_progress(inputs, &options.archive.progress, || {
            mgsift_index::load(inputs, needs, &options)
        }) {
            Ok(index) => {
                let redactor = privacy::masking(&index);
                std::mem::forget(index);
                Ok(Some(redactor))
            }
            Err(mgsift_index::Error::NoClusterData { .. }) => Ok(Some(Redactor::default())),
            Err(error) => Err(error.into()),
        }
    }

    fn rereadable_inputs(&self) -> Result<Vec<Input>, Failure> {
        let hold = |input: Input| {
            let reader: Box<dyn Read> = match &input {
                _ if self.lookup.show_secrets => return Ok(input),
                Input::Stdin => Box::new(io::stdin()),
                Input::Path(path) if path.exists() && !path.is_file() && !path.is_dir() => {
                    Box::new(std::fs::File::open(path)?)
                }
                _ => return Ok(input),
            };
            let mut bytes = Vec::new();
            match reader.take(LARGEST_PIPE).read_to_end(&mut bytes)? as u64 {
                LARGEST_PIPE => Err(Failure::new(
                    "cat takes at most 1 GiB from a pipe; save the input to a file first",
                )),
                _ => Ok(Input::Bytes {
                    name: input.own_name(),
                    bytes,
                }),
            }
        };
        self.lookup.inputs().into_iter().map(hold).collect()
    }
}

fn not_found(error: &mgsift_query::files::Error) -> Exit {
    complain(format_args!("error: {error}"));
    Exit::Faulty
}

fn warn(losses: &Losses) {
    for (path, message) in losses.damage.iter().take(DAMAGE_SHOWN) {
        complain(format_args!("warning: {path}: {message}"));
    }
    if let more @ 1.. = losses.damage.len().saturating_sub(DAMAGE_SHOWN) {
        complain(format_args!(
            "warning: {more} more problems with the input; `mgsift ls -o json` lists them all"
        ));
    }
}
