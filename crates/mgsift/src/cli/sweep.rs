//! `mgsift sweep`

use std::fs::File;
use std::io::{self, BufRead, BufReader, IsTerminal, Write};
use std::num::NonZeroUsize;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::sync::Mutex;

use clap::ValueEnum;
use indicatif::ProgressBar;
use mgsift_archive::Input;
use mgsift_diagnosis::wording::counted;
use mgsift_engine::Analyzer;
use mgsift_index::{Error, Needs, Options};
use mgsift_overview::for_reports::Extent;
use mgsift_query::Signature;
use mgsift_redact::Redactor;
use mgsift_report::json;
use mgsift_report::sweep::{self, Row, Status, Sweep};

use super::checks::Checks;
use super::digging::write_json;
use super::exit::complain;
use super::output::Destination;
use super::reading::Reading;
use super::{Exit, Failure, sweep_folder, sweep_table};
use crate::{pipeline, privacy};

const EXAMPLES: &str = "\
Exit codes:
  0  every input was analysed
  2  none was, or bad usage
  3  some were damaged or unreadable

Examples:
  mgsift sweep runs/
  mgsift sweep runs/*.tar.gz --match 'etcdserver: leader changed' -o html --output-file week.html
  parallel mgsift sweep {} -o jsonl ::: runs/*.tar.gz | mgsift sweep -";

#[derive(Debug, clap::Args)]
#[group(skip)]
#[command(after_help = EXAMPLES)]
pub(super) struct Arguments {
    /// Archives or directories of one cluster each, folders of those, or files of saved JSON reports or rows
    #[arg(value_name = "INPUT", required = true)]
    inputs: Vec<PathBuf>,
    /// Also count the inputs whose logs, events or conditions match this, in any case (repeatable)
    #[arg(long = "match", value_name = "REGEX", value_parser = Signature::new)]
    signatures: Vec<Signature>,
    /// Read this many inputs at once; memory grows with it [default: one for each thread]
    #[arg(short, long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// The output's format
    #[arg(short, long, value_name = "FORMAT", value_enum, default_value_t = Output::Text)]
    output: Output,
    #[command(flatten)]
    destination: Destination,
    #[command(flatten)]
    checks: Checks,
    #[command(flatten)]
    reading: Reading,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Output {
    #[value(alias = "table")]
    Text,
    Json,
    /// One row for each input
    Jsonl,
    Html,
}

/// What is done with each input.
struct Job<'a> {
    arguments: &'a Arguments,
    analyzers: &'a [&'a dyn Analyzer],
    needs: Needs,
    options: Options,
}

pub(super) fn run(arguments: &Arguments) -> Result<Exit, Failure> {
    let analyzers = arguments.checks.select()?;
    let inputs: Vec<Input> = Input::from_arguments(&arguments.inputs)
        .into_iter()
        .flat_map(|input| sweep_folder::expand(input, |it| open_saved(it).is_some()))
        .collect();
    if inputs
        .iter()
        .filter(|input| **input == Input::Stdin)
        .count()
        > 1
    {
        return Err(Failure::new("standard input can be read only once"));
    }
    let mut options = arguments.reading.options();
    let threads = options.archive.threads;
    let workers = arguments
        .jobs
        .unwrap_or(threads)
        .min(threads)
        .get()
        .min(inputs.len())
        .max(1);
    options.archive.threads =
        NonZeroUsize::new(threads.get() / workers).unwrap_or(NonZeroUsize::MIN);
    let needs = analyzers.needs();
    let needs = arguments
        .signatures
        .iter()
        .map(Signature::needs)
        .fold(needs, Needs::and);
    let job = Job {
        arguments,
        analyzers: &analyzers,
        needs,
        options,
    };
    let sweep = Sweep::new(job.run_all(&inputs, workers));
    arguments.destination.write(|out| match arguments.output {
        Output::Text => sweep_table::write(out, &sweep),
        Output::Json => write_json(out, &sweep),
        Output::Jsonl => sweep.inputs.iter().try_for_each(|row| write_row(out, row)),
        Output::Html => out.write_all(sweep::html(&sweep)?.as_bytes()),
    })?;
    for pattern in arguments.signatures.iter().map(Signature::source) {
        let searched = sweep
            .inputs
            .iter()
            .filter(|row| row.matches.contains_key(pattern))
            .count();
        if searched < sweep.clusters.total {
            let saved = counted(sweep.clusters.total - searched, "saved result");
            complain(format_args!(
                "warning: {saved} cannot be searched for /{pattern}/; give --match to the run that reads the archives"
            ));
        }
    }
    match sweep.count(Status::Analysed) {
        all if all == sweep.inputs.len() => Ok(Exit::Sound),
        _ if sweep.clusters.total == 0 => Err(Failure::new("no input could be analysed")),
        _ => Ok(Exit::Unproven),
    }
}

fn write_row(out: &mut dyn Write, row: &Row) -> io::Result<()> {
    out.write_all(json::terminal_safe(&serde_json::to_string(row)?).as_bytes())
}

impl Job<'_> {
    /// Each worker holds one index at a time, and keeps only its row.
    fn run_all(&self, inputs: &[Input], workers: usize) -> Vec<Row> {
        let progress = if io::stderr().is_terminal() {
            ProgressBar::new(inputs.len() as u64)
        } else {
            ProgressBar::hidden()
        };
        let queue = Mutex::new(inputs.iter());
        let work = || -> Vec<Row> {
            let taken = std::iter::from_fn(|| queue.lock().ok()?.next());
            let rows = taken.flat_map(|input| {
                let crashed = |_| {
                    vec![Row::unreadable(
                        input.name(),
                        "internal error; report it".into(),
                    )]
                };
                let rows =
                    catch_unwind(AssertUnwindSafe(|| self.rows(input))).unwrap_or_else(crashed);
                progress.inc(1);
                rows
            });
            rows.collect()
        };
        let rows = std::thread::scope(|scope| {
            let others: Vec<_> = (1..workers).map(|_| scope.spawn(work)).collect();
            let mut rows = work();
            for other in others {
                rows.extend(
                    other
                        .join()
                        .unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
                );
            }
            rows
        });
        progress.finish_and_clear();
        rows
    }

    fn rows(&self, input: &Input) -> Vec<Row> {
        let Some(saved) = open_saved(input) else {
            return self
                .analyse(input)
                .map_or_else(|error| self.refused(input, &error), |row| vec![row]);
        };
        let mut rows = sweep::read_saved(&input.name(), saved);
        for row in &mut rows {
            row.retain_checks(|rule| self.arguments.checks.admits(rule));
        }
        rows
    }

    fn refused(&self, input: &Input, error: &Error) -> Vec<Row> {
        let reason = match (error, sweep_folder::entries(input)) {
            (Error::DifferentClusters { .. }, Some(entries)) => {
                return entries.iter().flat_map(|entry| self.rows(entry)).collect();
            }
            (Error::DifferentClusters { first, second, .. }, None) => format!(
                "{first} and {second} come from different clusters; give each cluster an archive or a directory of its own"
            ),
            _ => error.to_string(),
        };
        let reason = Redactor::default().redact(&reason).text;
        vec![Row::unreadable(input.name(), reason)]
    }

    fn analyse(&self, input: &Input) -> Result<Row, Error> {
        let inputs = std::slice::from_ref(input);
        let index = mgsift_index::load(inputs, self.needs.clone(), &self.options)?;
        let (selection, mut masking) =
            (self.arguments.checks.selection(), privacy::masking(&index));
        let report = pipeline::report(
            &index,
            self.analyzers,
            selection,
            Extent::Brief,
            &mut masking,
        );
        let counts = self
            .arguments
            .signatures
            .iter()
            .map(|signature| (signature.source().to_owned(), signature.count(&index)));
        Ok(Row {
            matches: counts.collect(),
            ..Row::new(input.name(), &json::Report::from(&report))
        })
    }
}

/// Opens an input that holds saved results. Any other input is left unread.
fn open_saved(input: &Input) -> Option<Box<dyn BufRead>> {
    let mut reader: Box<dyn BufRead> = match input {
        // Standard input keeps what is only looked at, but any other pipe would lose it.
        Input::Stdin => Box::new(io::stdin().lock()),
        Input::Path(path) if path.is_file() => Box::new(BufReader::new(File::open(path).ok()?)),
        _ => return None,
    };
    sweep::is_saved(reader.fill_buf().ok()?).then_some(reader)
}
