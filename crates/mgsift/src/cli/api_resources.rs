//! `mgsift api-resources`

use clap::ValueEnum;
use mgsift_index::Needs;
use mgsift_query::resource::{self, Listed};
use mgsift_report::printable;
use serde_json::json;

use super::digging::write_json;
use super::exit::complain;
use super::lookup::{Lookup, report_damage, write_table};
use super::output::Destination;
use super::{Exit, Failure};

/// All that an archive allows.
const VERBS: [&str; 2] = ["get", "list"];

const EXAMPLES: &str = "\
It lists the types that the input defines, holds objects of, or proves to be empty.

Examples:
  export MGSIFT_FROM=must-gather.tar.gz
  mgsift api-resources -o wide
  mgsift api-resources --api-group machine.openshift.io
  mgsift api-resources --namespaced=false -o name";

#[derive(Debug, clap::Args)]
#[group(skip)]
#[command(after_help = EXAMPLES)]
pub(super) struct Arguments {
    /// Only the types of this API group; '' is the core group
    #[arg(long, value_name = "GROUP")]
    api_group: Option<String>,
    /// Only the types whose objects live in namespaces, or with =false only the others
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    namespaced: Option<bool>,
    /// Only the types in all of these categories, such as olm
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    categories: Vec<String>,
    /// Only the types that allow these verbs; an archive allows get and list
    #[arg(long, value_name = "VERB", value_delimiter = ',')]
    verbs: Vec<String>,
    /// Sort by this column [default: by group, then by name]
    #[arg(long, value_name = "COLUMN", value_enum)]
    sort_by: Option<Order>,
    /// The list's format; wide also counts the collected objects
    #[arg(short, long, value_name = "FORMAT", value_enum)]
    output: Option<Output>,
    /// Leave out the header row
    #[arg(long)]
    no_headers: bool,
    #[command(flatten)]
    lookup: Lookup,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Order {
    Name,
    Kind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
enum Output {
    Wide,
    Name,
    Json,
}

pub(super) fn run(arguments: &Arguments) -> Result<Exit, Failure> {
    let index = arguments.lookup.load(Needs::default().every_kind())?;
    let mut types = resource::list(&index);
    let collected = types.len();
    types.retain(|listed| arguments.admits(listed));
    match arguments.sort_by {
        Some(Order::Name) => types.sort_by(|a, b| a.name.cmp(&b.name)),
        Some(Order::Kind) => types.sort_by(|a, b| a.kind.cmp(&b.kind)),
        None => {}
    }
    Destination::default().write(|out| match arguments.output {
        Some(Output::Json) => write_json(out, &json!({"schema_version": 1, "resources": types})),
        Some(Output::Name) => types
            .iter()
            .try_for_each(|listed| writeln!(out, "{}", printable(&listed.qualified()))),
        None | Some(Output::Wide) => write_table(out, &arguments.table(&types)),
    })?;
    report_damage(&index);
    if types.is_empty() {
        complain(format_args!("No type matches, of {collected} collected."));
    }
    Ok(Exit::Sound)
}

impl Arguments {
    fn admits(&self, listed: &Listed) -> bool {
        (self.api_group.as_ref()).is_none_or(|group| *group == listed.group)
            && self.namespaced.is_none_or(|it| it == listed.namespaced)
            && (self.categories.iter()).all(|it| listed.categories.contains(it))
            && self.verbs.iter().all(|it| VERBS.contains(&it.as_str()))
    }

    fn table(&self, types: &[Listed]) -> Vec<Vec<String>> {
        #[rustfmt::skip]
        let headers = [
            "NAME", "SHORTNAMES", "APIVERSION", "NAMESPACED", "KIND", "VERBS", "CATEGORIES", "COLLECTED",
        ];
        let row = |listed: &Listed| {
            [
                listed.name.clone(),
                listed.short_names.join(","),
                listed.api_version(),
                listed.namespaced.to_string(),
                listed.kind.clone(),
                VERBS.join(","),
                listed.categories.join(","),
                listed.collected.to_string(),
            ]
        };
        let width = match self.output {
            Some(Output::Wide) => headers.len(),
            _ => 5,
        };
        let headers = (!self.no_headers && !types.is_empty()).then(|| headers.map(String::from));
        let rows = headers.into_iter().chain(types.iter().map(row));
        rows.map(|row| row[..width].to_vec()).collect()
    }
}
