//! `mgsift events`

use clap::ValueEnum;
use mgsift_query::events::{self, EventQuery};
use mgsift_query::manifest::manifest;
use mgsift_query::selection::Scope;
use rayon::prelude::*;

use super::exit::complain;
use super::lookup::{Lookup, report_damage, write_table};
use super::output::Destination;
use super::selecting::{Namespaces, type_and_name};
use super::{Exit, Failure, encoding};

const EXAMPLES: &str = "\
Examples:
  mgsift events -A --types Warning --from must-gather.tar.gz
  mgsift events -n openshift-etcd --for pod/etcd-master-0 --from must-gather.tar.gz";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Arguments {
    #[command(flatten)]
    namespaces: Namespaces,
    /// Only the events about this object
    #[arg(long = "for", value_name = "TYPE/NAME", value_parser = type_and_name)]
    about: Option<(String, String)>,
    /// Only the events of these types
    #[arg(long, value_name = "TYPE", value_delimiter = ',', ignore_case = true, value_parser = ["Normal", "Warning"])]
    types: Vec<String>,
    /// Print whole events instead of a table
    #[arg(short, long, value_name = "FORMAT", value_enum)]
    output: Option<Output>,
    /// Leave out the header row
    #[arg(long)]
    no_headers: bool,
    #[command(flatten)]
    lookup: Lookup,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Output {
    Json,
    Yaml,
}

pub(super) fn run(arguments: &Arguments) -> Result<Exit, Failure> {
    let query = EventQuery {
        scope: arguments.namespaces.scope(),
        about: arguments.about.clone(),
        types: arguments.types.clone(),
    };
    let index = arguments.lookup.load(query.needs())?;
    let found = query
        .select(&index)
        .inspect_err(|_| report_damage(&index))?;
    let masking = arguments.lookup.masking(&index);
    let masking = masking.as_ref();
    let list = || {
        encoding::list(
            found
                .events
                .par_iter()
                .map(|it| manifest(it, masking))
                .collect(),
        )
    };
    Destination::default().write(|out| match arguments.output {
        Some(Output::Json) => out.write_all(encoding::json(&list()).as_bytes()),
        Some(Output::Yaml) => out.write_all(encoding::yaml(&list()).as_bytes()),
        None => {
            let table = events::table(&index, &found.events, masking);
            let headers =
                (!arguments.no_headers && !table.rows.is_empty()).then_some(&table.headers);
            let first_column = usize::from(query.scope != Scope::All);
            let rows = headers.into_iter().chain(&table.rows);
            write_table(
                out,
                &Vec::from_iter(rows.map(|row| row[first_column..].to_vec())),
            )
        }
    })?;
    report_damage(&index);
    found.absence.iter().for_each(complain);
    Ok(Exit::Sound)
}
