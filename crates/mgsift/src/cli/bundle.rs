//! `mgsift bundle`

use std::path::PathBuf;

use bytesize::ByteSize;
use mgsift_archive::Input;
use mgsift_bundle::{Bundle, Original, Sampler};
use mgsift_diagnosis::{ProblemKind, Report, RuleId};
use mgsift_engine::wording::counted;
use mgsift_index::{Index, Needs};
use mgsift_overview::for_reports::{self, Extent};

use super::checks::Checks;
use super::exit::complain;
use super::files::{self, Overwrite, Readers, Staged};
use super::reading::Reading;
use super::redacting::Redacting;
use super::{Exit, Failure};
use crate::privacy;

const DIFFERENCES_SHOWN: usize = 20;

const EXAMPLES: &str = "\
Exit codes:
  0  the bundle was written, whatever the findings
  2  nothing was written: bad usage, unusable input, or the file exists

Examples:
  mgsift bundle must-gather.tar.gz --to evidence.tar.gz
  mgsift bundle must-gather.tar.gz --to evidence.tar.gz --redact --redact-word acme
  mgsift evidence.tar.gz";

#[derive(Debug, clap::Args)]
#[group(skip)]
#[command(after_help = EXAMPLES)]
pub(super) struct Arguments {
    /// Archives, directories or files from one cluster; - is standard input
    #[arg(value_name = "INPUT", required = true)]
    inputs: Vec<PathBuf>,
    /// The file to write, which is a gzipped tar
    #[arg(long, value_name = "FILE")]
    to: PathBuf,
    /// Replace the file if it exists
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    checks: Checks,
    #[command(flatten)]
    redacting: Redacting,
    #[command(flatten)]
    reading: Reading,
}

pub(super) fn run(arguments: &Arguments) -> Result<Exit, Failure> {
    arguments.check_target()?;
    let checks = Chosen(arguments.checks.select()?);
    let needs = checks.0.needs();
    let inputs = Input::from_arguments(&arguments.inputs);
    // A pipe cannot be read again, so its logs are sampled before it is known which will matter.
    let is_piped = |path: &PathBuf| path.as_os_str() == "-" || !(path.is_file() || path.is_dir());
    let early = arguments
        .inputs
        .iter()
        .any(is_piped)
        .then(|| Sampler::of_every_log(&needs));
    let index = match &early {
        Some(sampler) => arguments.reading.load_with(&inputs, needs, sampler)?,
        None => arguments.reading.load(&inputs, needs)?,
    };
    let mut report = crate::pipeline::diagnose(&index, &checks.0, arguments.checks.selection());
    for_reports::add(&mut report, &index, Extent::Brief);
    let original = Original {
        index: &index,
        report: &report,
        checks: &checks,
        options: &arguments.reading.options(),
    };
    let sampler = match early {
        Some(sampler) => sampler,
        None => arguments.read_again(&inputs, original)?,
    };
    let mut redactor = arguments.redacting.redactor(&index);
    privacy::learn_cited(&mut redactor, &index, &report);
    let bundle = mgsift_bundle::cut(original, sampler, &mut redactor)?;
    arguments.redacting.save_mapping_with(&redactor, || {
        Staged::new(&arguments.to, Readers::Usual, |out| {
            out.write_all(&bundle.bytes)
        })?
        .commit(arguments.overwrite())
    })?;
    arguments.tell(&bundle, &report);
    // The process is about to end, and freeing a large index piece by piece takes a while.
    std::mem::forget(index);
    Ok(Exit::Sound)
}

impl Arguments {
    /// Refuses at once what would otherwise fail only after the input has been read.
    fn check_target(&self) -> Result<(), Failure> {
        if self.to.as_os_str() == "-" {
            return Err(Failure::new(
                "--to takes the name of a file, such as evidence.tar.gz",
            ));
        }
        let name = self.to.display();
        if self.to.metadata().is_ok_and(|found| !found.is_file()) {
            return Err(Failure::new(format_args!(
                "{name} is not a regular file; name the bundle's file, such as evidence.tar.gz"
            )));
        }
        if !self.force && self.to.symlink_metadata().is_ok() {
            return Err(Failure::new(format_args!(
                "{name} already exists; choose another name, or replace it with --force"
            )));
        }
        let directory = files::directory(&self.to).metadata();
        directory
            .map(drop)
            .map_err(|error| files::cannot_write(&self.to, &error))
    }

    fn overwrite(&self) -> Overwrite {
        if self.force {
            Overwrite::Allowed
        } else {
            Overwrite::Never
        }
    }

    fn read_again(&self, inputs: &[Input], original: Original<'_>) -> Result<Sampler, Failure> {
        let sampler = Sampler::of_evidence(original);
        if !sampler.is_idle() {
            let options = self.reading.options();
            super::reading::with_progress(inputs, &options.archive.progress, || {
                inputs.iter().try_for_each(|input| {
                    match mgsift_index::load_with(
                        std::slice::from_ref(input),
                        Needs::default(),
                        &options,
                        &sampler,
                    ) {
                        // Some text shows that it is about a cluster only by what matches in it.
                        Ok(_) | Err(mgsift_index::Error::NoClusterData { .. }) => Ok(()),
                        Err(error) => Err(error),
                    }
                })
            })?;
        }
        Ok(sampler)
    }

    fn tell(&self, bundle: &Bundle, report: &Report) {
        if report
            .problems
            .iter()
            .any(|problem| problem.kind == ProblemKind::Damage)
        {
            complain("warning: the input is damaged; the reports in the bundle say where");
        }
        if !bundle.differences.is_empty() {
            complain("warning: analysing the bundle gives other findings than the reports in it:");
        }
        for difference in bundle.differences.iter().take(DIFFERENCES_SHOWN) {
            complain(format_args!("  {difference}"));
        }
        if let more @ 1.. = bundle.differences.len().saturating_sub(DIFFERENCES_SHOWN) {
            complain(format_args!("  … and {more} more"));
        }
        complain(format_args!(
            "Wrote {} ({}): the reports, {} and {}.",
            self.to.display(),
            ByteSize(bundle.bytes.len() as u64),
            counted(bundle.objects, "object"),
            counted(bundle.logs, "log excerpt"),
        ));
    }
}

struct Chosen(crate::catalogue::Choice<'static>);

impl mgsift_bundle::Checks for Chosen {
    fn needs(&self) -> Needs {
        self.0.needs()
    }

    fn needs_of(&self, rule: &RuleId) -> Needs {
        let analyzers = self.0.iter().copied();
        mgsift_engine::needs_of(analyzers.filter(|it| it.describe().id == rule.as_str()))
    }

    fn diagnose(&self, index: &Index) -> Report {
        mgsift_engine::diagnose(index, &self.0)
    }

    fn is_aside(&self, rule: &RuleId) -> bool {
        rule.as_str() == mgsift_analyzers::CREDENTIALS_CHECK
    }
}
