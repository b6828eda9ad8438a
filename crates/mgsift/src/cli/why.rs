//! `mgsift why`

use mgsift_diagnosis::Report;
use mgsift_query::selection::Naming;
use mgsift_report::{Detail, Options, json};

use super::checks::Checks;
use super::lookup::{Lookup, report_damage};
use super::output::Destination;
use super::selecting::{Selecting, TextOrJson, conclude};
use super::{Exit, Failure, encoding};
use crate::pipeline;

const EXAMPLES: &str = "\
A NAME that no object has selects the objects whose names start with it.

Exit codes: 0 done, 1 a named object is missing, 2 bad usage or unusable input

Examples:
  mgsift why co/console --from must-gather.tar.gz
  mgsift why route/web -n shop --from must-gather.tar.gz";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Arguments {
    #[command(flatten)]
    selecting: Selecting,
    /// The answer's format
    #[arg(short, long, value_name = "FORMAT", value_enum, default_value_t)]
    output: TextOrJson,
    /// Give each dependency its own line, instead of counting those that are well or alike
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    lookup: Lookup,
    #[command(flatten)]
    checks: Checks,
}

pub(super) fn run(arguments: &Arguments) -> Result<Exit, Failure> {
    let query = arguments.selecting.query(Naming::OrPrefix)?;
    let analyzers = arguments.checks.select()?;
    let needs = analyzers.needs().and(query.needs());
    let index = arguments.lookup.load(needs)?;
    let selection = query
        .select(&index)
        .inspect_err(|_| report_damage(&index))?;
    let report = mgsift_engine::diagnose_and_trace(&index, &analyzers, &selection.named());
    let report = match arguments.lookup.masking(&index) {
        Some(mut redactor) => Report::clone(&pipeline::redact(&index, report, &mut redactor)),
        None => mgsift_report::unredacted(report),
    };
    let destination = Destination::default();
    let options = Options {
        detail: if arguments.all {
            Detail::All
        } else {
            Detail::Active
        },
        colour: destination.colour(),
        width: destination.width(),
        ..Options::default()
    };
    let answer = match arguments.output {
        TextOrJson::Text => mgsift_report::traces(&report, &options),
        TextOrJson::Json => encoding::json(&json::traces(&report)),
    };
    destination.write(|out| out.write_all(answer.as_bytes()))?;
    report_damage(&index);
    Ok(conclude(&selection))
}
