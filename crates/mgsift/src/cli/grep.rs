//! `mgsift grep`

use std::io::{self, Write};

use mgsift_diagnosis::wording::counted;
use mgsift_index::Index;
use mgsift_query::grep::{Case, Match, Matches, Request, Scope, Search, Syntax};
use mgsift_report::{printable, short_path};

use super::digging::{Format, place, write_json};
use super::exit::complain;
use super::lookup::{Lookup, report_damage};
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
    let index = lookup.load_with(search.needs(), &search)?;
    let found = search.finish(&index, &mut lookup.mask(&index));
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
    report_damage(&index);
    std::mem::forget::<Index>(index);
    if found.total == 0 {
        complain(why_none(&found, &request));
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
    let text = one.text.as_str();
    let matched = || search.locate(text).map_or(0, |found| found.start);
    let start = match text.len().checked_sub(SHOWN_BYTES) {
        Some(last_start) => {
            text.floor_char_boundary(matched().saturating_sub(SHOWN_BYTES / 2).min(last_start))
        }
        None => 0,
    };
    let end = text.ceil_char_boundary(start + SHOWN_BYTES);
    let mark = |is_cut| if is_cut { "…" } else { "" };
    writeln!(
        out,
        " {}{}{}",
        mark(start > 0),
        printable(&text[start..end]),
        mark(end < text.len())
    )
}

fn why_none(found: &Matches, request: &Request) -> String {
    let within = request
        .namespace
        .as_ref()
        .map(|name| format!(" of namespace {name}"))
        .unwrap_or_default();
    let parts = [
        (Scope::Objects, found.logs_searched, "log"),
        (Scope::Logs, found.objects_searched, "object"),
    ];
    let sentences = parts
        .into_iter()
        .filter(|(other, ..)| request.scope != *other)
        .map(|(_, count, noun)| match count {
            0 => format!("No {noun}s{within} were collected."),
            _ => format!("No match in {}{within}.", counted(count, noun)),
        });
    let others = (found.other_files_searched > 0).then(|| {
        let files = counted(found.other_files_searched, "other file");
        format!("No match in {files}.")
    });
    let skipped = found.skipped.first().map(|first| {
        format!(
            "Skipped {}, such as {}; -o json lists them.",
            counted(found.skipped.len(), "file"),
            short_path(first)
        )
    });
    let sentences: Vec<String> = sentences.chain(others).chain(skipped).collect();
    sentences.join(" ")
}
