//! `mgsift grep`

use std::io::{self, Write};

use mgsift_query::grep::{Case, Match, Request, Scope, Search, Syntax};
use mgsift_report::{printable, short_path};

use super::digging::{Format, place, write_json};
use super::exit::complain;
use super::lookup::Lookup;
use super::one_question::OneQuestion;
use super::output::Destination;
use super::{Exit, Failure};

/// A longer line is cut to the surroundings of its match.
const SHOWN_BYTES: usize = 600;

const EXAMPLES: &str = "\
Exit codes:
  0  something matched    1  nothing matched    2  bad usage or unusable input

Examples:
  export MGSIFT_FROM=must-gather.tar.gz
  mgsift grep -i 'x509: certificate (has expired|signed by unknown)'
  mgsift grep -F 'field is immutable' --objects
  mgsift grep -n openshift-etcd --logs --count 'took too long'";

#[derive(Debug, clap::Args)]
#[group(skip)]
#[command(after_help = EXAMPLES)]
pub(super) struct Arguments {
    /// A regular expression
    pattern: String,
    /// Ignore case
    #[arg(short, long)]
    ignore_case: bool,
    /// Take the pattern as plain text
    #[arg(short = 'F', long)]
    fixed_strings: bool,
    /// Search only this namespace's objects and container logs
    #[arg(short, long)]
    namespace: Option<String>,
    /// Search only logs
    #[arg(long, conflicts_with = "objects")]
    logs: bool,
    /// Search only objects
    #[arg(long)]
    objects: bool,
    /// Print how many lines match in each file, instead of the lines
    #[arg(short, long)]
    count: bool,
    /// Print at most this many matches; the rest are counted
    #[arg(short, long, value_name = "N", default_value_t = 10_000)]
    max_count: usize,
    /// The output's format
    #[arg(short, long, value_name = "FORMAT", value_enum, default_value_t)]
    output: Format,
    #[command(flatten)]
    lookup: Lookup,
}

pub(super) fn run(arguments: &Arguments) -> Result<Exit, Failure> {
    let lookup = &arguments.lookup;
    let request = Request {
        pattern: arguments.pattern.clone(),
        syntax: if arguments.fixed_strings {
            Syntax::Fixed
        } else {
            Syntax::Regex
        },
        case: if arguments.ignore_case {
            Case::Ignored
        } else {
            Case::Exact
        },
        namespace: arguments.namespace.clone(),
        scope: match (arguments.logs, arguments.objects) {
            (true, _) => Scope::Logs,
            (_, true) => Scope::Objects,
            _ => Scope::Everything,
        },
        limit: if arguments.count {
            0
        } else {
            arguments.max_count
        },
    };
    let search = Search::new(&request, lookup.log_reading()).map_err(|error| {
        Failure::new(format_args!("{error}\n-F takes the pattern as plain text"))
    })?;
    let inputs = OneQuestion::new(lookup);
    let found = search.answer(&inputs)?;
    Destination::default().write(|out| match arguments.output {
        Format::Json => write_json(out, &found),
        Format::Text if arguments.count => found.files.iter().try_for_each(|file| {
            writeln!(out, "{}:{}", printable(short_path(&file.file)), file.count)
        }),
        Format::Text => found
            .matches
            .iter()
            .try_for_each(|one| write_match(out, one, &search)),
    })?;
    inputs.report_damage();
    if found.total == 0 {
        complain(found.why_none(&request, short_path));
        return Ok(Exit::Faulty);
    }
    if !arguments.count && found.total > request.limit as u64 {
        complain(format_args!(
            "Showing the first {} of {} matches; --max-count shows more.",
            found.matches.len(),
            found.total
        ));
    }
    Ok(Exit::Sound)
}

fn write_match(out: &mut dyn Write, one: &Match, search: &Search<'_>) -> io::Result<()> {
    write!(out, "{}:", place(&one.place))?;
    for label in one.object.iter().chain(&one.field) {
        write!(out, " {}:", printable(label))?;
    }
    writeln!(
        out,
        " {}",
        printable(&search.around_match(&one.text, SHOWN_BYTES))
    )
}
