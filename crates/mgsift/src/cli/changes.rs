//! `mgsift changes`

use std::io::{self, Write};

use mgsift_query::Moment;
use mgsift_query::changes::{Entry, Field, Request};
use mgsift_query::selection::Target;
use mgsift_report::{clip_middle, printable};
use serde_json::Value;

use super::digging::{Format, stamp, where_they_part, write_json};
use super::exit::complain;
use super::lookup::Lookup;
use super::one_question::OneQuestion;
use super::redacting::Redacting;
use super::{Exit, Failure};

const FIELDS_SHOWN: usize = 8;
const VALUE_COLUMNS: usize = 90;

const EXAMPLES: &str = "\
A TIME is in UTC (2024-10-24T14:42:00Z, or 14:42), or a duration before the collection (30m).
In a USER, * stands for any text, and a leading ! excludes.

Examples:
  export MGSIFT_FROM=must-gather.tar.gz
  mgsift changes --since 1h
  mgsift changes secret/db-password -n shop
  mgsift changes --user alice --all";

#[derive(Debug, clap::Args)]
#[group(skip)]
#[command(after_help = EXAMPLES)]
pub(super) struct Arguments {
    /// TYPE[,TYPE...] and any NAMEs, or TYPE/NAME for each object [default: every object]
    #[arg(value_name = "TYPE|NAME")]
    targets: Vec<String>,
    /// Show only this namespace's objects [default: every namespace]
    #[arg(short, long, value_name = "NAME")]
    namespace: Option<String>,
    /// Start at this time
    #[arg(long, value_name = "TIME")]
    since: Option<Moment>,
    /// End at this time
    #[arg(long, value_name = "TIME")]
    until: Option<Moment>,
    /// Show only what this user or program did (repeat for more)
    #[arg(long)]
    user: Vec<String>,
    /// Add controllers' routine writes, status updates and leases, and show every field
    #[arg(long)]
    all: bool,
    /// The output's format
    #[arg(short, long, value_name = "FORMAT", value_enum, default_value_t)]
    output: Format,
    #[command(flatten)]
    lookup: Lookup,
    #[command(flatten)]
    redacting: Redacting,
}

pub(super) fn run(arguments: &Arguments) -> Result<Exit, Failure> {
    let request = Request {
        targets: match &arguments.targets[..] {
            [] => Vec::new(),
            words => Target::parse_all(words)?,
        },
        namespace: arguments.namespace.clone(),
        since: arguments.since,
        until: arguments.until,
        users: arguments.user.clone(),
        with_routine: arguments.all,
    };
    let inputs = OneQuestion::new(&arguments.lookup);
    let audited = request.read(&inputs)?;
    let most_fields = if arguments.all {
        usize::MAX
    } else {
        FIELDS_SHOWN
    };
    let mut remarks = Vec::new();
    (arguments.redacting).answer(&arguments.lookup, audited.index, |mask| {
        let (history, mut out) = (request.answer(&audited, mask)?, Vec::new());
        match arguments.output {
            Format::Json => write_json(&mut out, &history)?,
            Format::Text => {
                (history.changes.iter()).try_for_each(|it| write(&mut out, it, most_fields))?
            }
        }
        let routine = (history.routine > 0)
            .then(|| format!("--all adds routine writes: {}.", history.routine));
        remarks = history.remarks(routine);
        Ok(out)
    })?;
    inputs.report_damage();
    remarks.iter().for_each(complain);
    Ok(Exit::Sound)
}

fn write(out: &mut dyn Write, entry: &Entry, most_fields: usize) -> io::Result<()> {
    write!(
        out,
        "{} {:10} {}",
        stamp(entry.time),
        entry.actor,
        printable(&entry.statement)
    )?;
    match entry.client.as_ref().filter(|_| entry.user.is_some()) {
        Some(client) => writeln!(out, " with {}", printable(client))?,
        None => writeln!(out)?,
    }
    let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), Into::into);
    let shown = |text: String| clip_middle(&printable(&text), VALUE_COLUMNS).to_string();
    for Field {
        path,
        before,
        after,
    } in entry.fields.iter().take(most_fields)
    {
        let values = match (before.as_ref().map(text), after.as_ref().map(text)) {
            (Some(before), Some(after)) => {
                let [before, after] = where_they_part([&before, &after], VALUE_COLUMNS);
                format!(": {} → {}", shown(before), shown(after))
            }
            (Some(before), None) => format!(": {} → unset", shown(before)),
            (None, Some(after)) => format!(": → {}", shown(after)),
            (None, None) => String::new(),
        };
        writeln!(out, "    {}{values}", printable(path))?;
    }
    match entry.fields.len().saturating_sub(most_fields) {
        0 => Ok(()),
        more => writeln!(out, "    and {more} more"),
    }
}
