//! `mgsift analyze`

use std::path::PathBuf;

use clap::ValueEnum;
use mgsift_archive::Input;
use mgsift_diagnosis::Severity;
use mgsift_overview::for_reports::Extent;
use mgsift_report::{Detail, Format, Options};

use super::checks::Checks;
use super::output::Destination;
use super::reading::Reading;
use super::redacting::Redacting;
use super::{Exit, Failure};
use crate::pipeline;

pub(super) const EXAMPLES: &str = "\
Exit codes:
  0  nothing is active at the --fail-on level
  1  a finding is active at that level
  2  no analysis: bad usage or unusable input
  3  no such finding, but data was lost or a check failed

Examples:
  mgsift must-gather.tar.gz
  mgsift must-gather.tar.gz --all
  mgsift must-gather.tar.gz -o jira --redact
  oc logs -n openshift-etcd etcd-master-0 -c etcd | mgsift -";

#[derive(Debug, clap::Args)]
#[group(skip)]
#[command(after_help = EXAMPLES)]
pub(super) struct Arguments {
    /// Archives, directories or files from one cluster; - is standard input
    #[arg(value_name = "INPUT", required = true)]
    inputs: Vec<PathBuf>,
    /// The report's format
    #[arg(short, long, value_name = "FORMAT", value_enum, default_value_t = Output::Text)]
    output: Output,
    #[command(flatten)]
    destination: Destination,
    /// Also show recovered findings, each symptom's evidence, and every check's outcome
    #[arg(long)]
    all: bool,
    /// The least severity of an active finding that gives exit code 1
    #[arg(long, value_name = "LEVEL", value_enum, default_value_t = FailOn::Error)]
    fail_on: FailOn,
    #[command(flatten)]
    checks: Checks,
    #[command(flatten)]
    redacting: Redacting,
    #[command(flatten)]
    reading: Reading,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Output {
    Text,
    Json,
    Markdown,
    Jira,
    Junit,
    Html,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
pub(super) enum FailOn {
    Error,
    Warning,
    Never,
}

pub(super) fn run(arguments: &Arguments) -> Result<Exit, Failure> {
    let analyzers = arguments.checks.select()?;
    let overview = match arguments.output {
        Output::Html => Extent::Whole,
        _ => Extent::Brief,
    };
    let needs = analyzers.needs().and(overview.needs());
    let index = arguments
        .reading
        .load(&Input::from_arguments(&arguments.inputs), needs)?;
    let mut redactor = arguments.redacting.redactor(&index);
    let selection = arguments.checks.selection();
    let report = pipeline::report(&index, &analyzers, selection, overview, &mut redactor);
    // The process is about to end, and freeing a large index piece by piece takes a while.
    std::mem::forget(index);
    let options = Options {
        detail: if arguments.all {
            Detail::All
        } else {
            Detail::Active
        },
        colour: arguments.destination.colour(),
        width: arguments.destination.width(),
        fail_on: arguments.fail_on.severity(),
    };
    arguments.redacting.save_mapping_with(&redactor, || {
        arguments
            .destination
            .write(|out| mgsift_report::render(&report, arguments.output.into(), &options, out))
    })?;
    Ok(report.health(options.fail_on).into())
}

impl FailOn {
    pub(super) fn severity(self) -> Option<Severity> {
        match self {
            Self::Error => Some(Severity::Error),
            Self::Warning => Some(Severity::Warning),
            Self::Never => None,
        }
    }
}

impl From<Output> for Format {
    fn from(output: Output) -> Self {
        match output {
            Output::Text => Self::Text,
            Output::Json => Self::Json,
            Output::Markdown => Self::Markdown,
            Output::Jira => Self::Jira,
            Output::Junit => Self::Junit,
            Output::Html => Self::Html,
        }
    }
}
