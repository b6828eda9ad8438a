//! `mgsift mcp`

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};

use mgsift_archive::Input;
use mgsift_diagnosis::{Report, Selection};
use mgsift_engine::Analyzer;
use mgsift_index::{Index, Needs, Options};
use mgsift_query::{Kept, LoadError, Loaded};
use mgsift_redact::Redactor;
use mgsift_report::Redacted;

use super::checks::Checks;
use super::exit::complain;
use super::reading::Reading;
use super::redacting::Redacting;
use super::{Exit, Failure};
use crate::catalogue::Choice;
use crate::{pipeline, privacy};

const EXAMPLES: &str = r#"An assistant starts this command itself, and speaks to it on standard input and output.

In its settings:
  {"mcpServers": {"mgsift": {"command": "mgsift", "args": ["mcp", "/cases/must-gather.tar.gz"]}}}

Examples:
  mgsift mcp /cases/must-gather.tar.gz
  mgsift mcp /cases/must-gather.tar.gz --redact"#;

#[derive(Debug, clap::Args)]
#[group(skip)]
#[command(after_help = EXAMPLES)]
pub(super) struct Arguments {
    /// Archives, directories or files from one cluster
    #[arg(value_name = "INPUT", required = true)]
    inputs: Vec<PathBuf>,
    #[command(flatten)]
    checks: Checks,
    #[command(flatten)]
    redacting: Redacting,
    #[command(flatten)]
    reading: Reading,
}

struct Case {
    inputs: Vec<Input>,
    options: Options,
    checks: Choice<'static>,
    selection: Selection,
    redacting: Redacting,
    saved_pseudonyms: AtomicUsize,
}

pub(super) fn run(arguments: Arguments) -> Result<Exit, Failure> {
    // A client shows why a server did not start, but the inputs load only once it has.
    arguments.inputs.iter().try_for_each(|it| vet(it))?;
    (arguments.redacting).save_mapping_with(&Redactor::default(), || Ok(()))?;
    mgsift_mcp::serve(Case {
        inputs: Input::from_arguments(&arguments.inputs),
        options: arguments.reading.options_for_server(),
        checks: arguments.checks.select()?,
        selection: arguments.checks.selection(),
        redacting: arguments.redacting,
        saved_pseudonyms: AtomicUsize::new(0),
    })?;
    Ok(Exit::Sound)
}

fn vet(input: &Path) -> Result<(), Failure> {
    let refuse =
        |why: &dyn std::fmt::Display| Failure::new(format_args!("{}: {why}", input.display()));
    if input == Path::new("-") || is_standard_input(input) {
        return Err(refuse(
            &"standard input carries the protocol, so it cannot be an input",
        ));
    }
    input.metadata().map(drop).map_err(|error| refuse(&error))
}

/// By another name. It is not opened, since that would wait for the writer of a named pipe.
#[cfg(unix)]
fn is_standard_input(path: &Path) -> bool {
    use std::os::unix::fs::MetadataExt;

    let identity = |path: &Path| path.metadata().ok().map(|it| (it.dev(), it.ino()));
    identity(path).is_some_and(|own| identity(Path::new("/dev/stdin")) == Some(own))
}

#[cfg(not(unix))]
fn is_standard_input(_: &Path) -> bool {
    false
}

impl mgsift_mcp::Case for Case {
    fn load(&self, needs: Needs) -> Result<Loaded, LoadError> {
        let needs = self.checks.needs().and(needs);
        Loaded::new(&self.inputs, needs, &self.options, Kept::Everything)
    }

    fn bytes_read(&self) -> u64 {
        self.options.archive.progress.bytes()
    }

    fn checks(&self) -> &[&dyn Analyzer] {
        &self.checks
    }

    fn diagnose(&self, index: &Index) -> Report {
        pipeline::diagnose(index, &self.checks, self.selection.clone())
    }

    fn redact(&self, index: &Index, report: Report, redactor: &mut Redactor) -> Redacted {
        pipeline::redact(index, report, redactor)
    }

    fn secrets(&self, index: &Index) -> Redactor {
        privacy::masking(index)
    }

    fn names(&self, index: Option<&Index>) -> Option<Redactor> {
        self.redacting.names_alone(index)
    }

    fn save_pseudonyms(&self, names: &Redactor) {
        if !self.redacting.saves_mapping() {
            return;
        }
        let issued = names.mapping().len();
        if self.saved_pseudonyms.load(Ordering::Relaxed) != issued {
            match self.redacting.save_mapping_with(names, || Ok(())) {
                Ok(()) => self.saved_pseudonyms.store(issued, Ordering::Relaxed),
                Err(failure) => complain(format_args!("warning: {}", failure.message())),
            }
        }
    }
}
