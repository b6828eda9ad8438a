//! What the look-up commands share: their input, their masking and their tables.

use std::io::{self, Write};
use std::path::PathBuf;

use mgsift_archive::Input;
use mgsift_index::{Clock, Index, LogReader, Needs, ProblemKind};
use mgsift_query::{Kept, LoadError, Loaded, LogReading, Mask, Secrets};
use mgsift_redact::Redactor;
use mgsift_report::aligned;

use super::Failure;
use super::exit::complain;
use super::reading::Reading;
use crate::privacy;

/// Beyond this many, damaged files are only counted.
const DAMAGE_SHOWN: usize = 5;

#[derive(Debug, clap::Args)]
#[group(skip)]
pub(super) struct Lookup {
    /// The archive, directory or file to read; - is standard input (repeat for more of one cluster)
    #[arg(long, value_name = "INPUT", env = "MGSIFT_FROM", required = true)]
    from: Vec<PathBuf>,
    /// Print credentials instead of masking them
    #[arg(long)]
    pub(super) show_secrets: bool,
    #[command(flatten)]
    pub(super) reading: Reading,
}

impl Lookup {
    pub(super) fn inputs(&self) -> Vec<Input> {
        Input::from_arguments(&self.from)
    }

    /// False if an input is a pipe.
    pub(super) fn can_reread(&self) -> bool {
        let is_pipe = |path: &PathBuf| {
            path.as_os_str() == "-" || (path.exists() && !path.is_file() && !path.is_dir())
        };
        !self.from.iter().any(is_pipe)
    }

    /// Loads `needs`, and with them what the clock and the masking rely on.
    pub(super) fn load(&self, needs: Needs) -> Result<Index, Failure> {
        self.load_with(needs, &())
    }

    /// As [`Self::load`], and also hands `logs` the logs that it wants.
    pub(super) fn load_with(&self, needs: Needs, logs: &dyn LogReader) -> Result<Index, Failure> {
        Ok(self.stream(needs, logs)?)
    }

    pub(super) fn stream(&self, needs: Needs, logs: &dyn LogReader) -> Result<Index, LoadError> {
        Ok((self.reading).load_with(&self.inputs(), with_basics(needs), logs)?)
    }

    /// As [`Self::load`], and keeps files to read again.
    pub(super) fn keep(&self, needs: Needs, kept: Kept<'_>) -> Result<Loaded, LoadError> {
        self.reading.keep(&self.inputs(), with_basics(needs), kept)
    }

    pub(super) fn log_reading(&self) -> LogReading {
        let secrets = if self.show_secrets {
            Secrets::Shown
        } else {
            Secrets::Masked
        };
        LogReading::new(secrets, self.reading.options().limits)
    }

    pub(super) fn mask(&self, index: &Index) -> Mask {
        Mask::new(self.masking(index))
    }

    /// `None` with `--show-secrets`.
    pub(super) fn masking(&self, index: &Index) -> Option<Redactor> {
        (!self.show_secrets).then(|| privacy::masking(index))
    }
}

/// Adds what the clock and the masking rely on.
pub(super) fn with_basics(needs: Needs) -> Needs {
    needs.kinds(Clock::KINDS).and(privacy::secret_needs())
}

/// Warns of lost data. Call it after the look-up, since objects are parsed only when read.
pub(super) fn report_damage(index: &Index) {
    let mut damage = index.problems();
    damage.retain(|problem| problem.kind == ProblemKind::Damage);
    let mut redactor = Redactor::default();
    for damage in damage.iter().take(DAMAGE_SHOWN) {
        let warning = format!("warning: {}: {}", damage.source.path, damage.message);
        complain(redactor.redact(&warning).text);
    }
    if damage.len() > DAMAGE_SHOWN {
        complain(format_args!(
            "warning: {} more problems with the input; `mgsift analyze -o json` lists them all",
            damage.len() - DAMAGE_SHOWN
        ));
    }
}

pub(super) fn write_table<Cell: AsRef<str>>(
    out: &mut dyn Write,
    rows: &[Vec<Cell>],
) -> io::Result<()> {
    aligned(rows).try_for_each(|line| writeln!(out, "{line}"))
}
