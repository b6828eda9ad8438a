//! `mgsift get`

mod format;

use std::io::{self, Write};

use mgsift_index::{Index, Object};
use mgsift_query::Mask;
use mgsift_query::jsonpath::Path;
use mgsift_query::manifest::{Managers, manifest_with};
use mgsift_query::resource::typed_name;
use mgsift_query::selection::{Naming, Query, Scope, Selection};
use mgsift_query::table::{self, Extras, Table};
use mgsift_redact::Redactor;
use mgsift_report::printable;
use rayon::prelude::*;
use serde_json::Value;

use super::lookup::{Lookup, report_damage, write_table};
use super::output::Destination;
use super::selecting::{Selecting, conclude, qualify_ages};
use super::{Exit, Failure, encoding};
use format::{Choice, Format, Picker};

const EXAMPLES: &str = "\
Exit codes: 0 done, 1 a named object is missing, 2 bad usage or unusable input

Examples:
  export MGSIFT_FROM=must-gather.tar.gz
  mgsift get co
  mgsift get pods -A --field-selector status.phase!=Running -o wide
  mgsift get clusterversion version -o jsonpath='{.status.history[*].version}'
  mgsift get nodes -o go-template='{{range .items}}{{println .metadata.name}}{{end}}'";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES, args_override_self = true)]
pub(super) struct Arguments {
    #[command(flatten)]
    selecting: Selecting,
    /// wide, yaml, json, name, jsonpath=TEMPLATE, go-template=TEMPLATE or custom-columns=HEADER:PATH,...; the last three also as in go-template-file=FILE
    #[arg(short, long, value_name = "FORMAT")]
    output: Option<Choice>,
    /// The template of -o go-template or -o jsonpath; alone, it is a Go template
    #[arg(long, value_name = "TEMPLATE", allow_hyphen_values = true)]
    template: Option<String>,
    /// Keep metadata.managedFields in YAML and JSON
    #[arg(long)]
    show_managed_fields: bool,
    /// Sort by this field, as in .metadata.creationTimestamp
    #[arg(long, value_name = "JSONPATH")]
    sort_by: Option<Path>,
    /// Leave out the header row
    #[arg(long)]
    no_headers: bool,
    /// Add a column with all labels
    #[arg(long)]
    show_labels: bool,
    /// Add a column for each of these labels
    #[arg(short = 'L', long, value_name = "KEY", value_delimiter = ',')]
    label_columns: Vec<String>,
    /// Put the type before each name
    #[arg(long)]
    show_kind: bool,
    /// Say nothing, and exit with 0, when a named object is missing
    #[arg(long)]
    ignore_not_found: bool,
    #[command(flatten)]
    lookup: Lookup,
}

pub(super) fn run(arguments: &Arguments) -> Result<Exit, Failure> {
    let format = Format::new(arguments.output.as_ref(), arguments.template.as_deref())?;
    let query = arguments.selecting.query(Naming::Exact)?;
    let index = arguments.lookup.load(query.needs())?;
    let mut selection = query
        .select(&index)
        .inspect_err(|_| report_damage(&index))?;
    if let Some(path) = &arguments.sort_by {
        selection.sort_by(path);
    }
    if arguments.ignore_not_found {
        selection.missing.clear();
    }
    let masking = arguments.lookup.masking(&index);
    let printer = Printer {
        arguments,
        format: &format,
        query: &query,
        index: &index,
        selection: &selection,
        masking: masking.as_ref(),
    };
    printer.print()?;
    report_damage(&index);
    let exit = conclude(&selection);
    // The process is about to end, and freeing a large index piece by piece takes a while.
    std::mem::forget(index);
    Ok(exit)
}

struct Printer<'a> {
    arguments: &'a Arguments,
    format: &'a Format,
    query: &'a Query,
    index: &'a Index,
    selection: &'a Selection<'a>,
    masking: Option<&'a Redactor>,
}

impl Printer<'_> {
    fn print(&self) -> Result<(), Failure> {
        let objects: Vec<&Object> = self.selection.objects().collect();
        let managers = match self.format {
            _ if self.arguments.show_managed_fields => Managers::Shown,
            Format::Picked(_, managers) => *managers,
            _ => Managers::Omitted,
        };
        let document = || self.document(&objects, managers);
        let destination = Destination::default();
        let text = match self.format {
            Format::Table | Format::Wide => return destination.write(|out| self.tables(out)),
            Format::Picked(Picker::Columns(columns), _) => {
                let table = columns.table(&objects, managers, self.masking);
                return destination.write(|out| self.table(out, table));
            }
            Format::Yaml => document().map(|it| encoding::yaml(&it)),
            Format::Json => document().map(|it| encoding::json(&it)),
            Format::Name => {
                let name = |it: &&Object| typed_name(it.kind(), it.name());
                let names = objects.iter().map(name);
                Some(names.map(|it| format!("{}\n", printable(&it))).collect())
            }
            Format::Picked(Picker::JsonPath(template), _) => {
                document().map(|it| encoding::plain(&template.render(&it)))
            }
            Format::Picked(Picker::JsonPathAsJson(template), _) => document().map(|it| {
                template
                    .selections(&it)
                    .iter()
                    .map(encoding::json)
                    .collect()
            }),
            Format::Picked(Picker::Go(template), _) => {
                let mut mask = Mask::new(self.masking.cloned());
                let text = document().map(|it| template.render(&it, &mut mask));
                text.transpose()?.map(|it| encoding::plain(&it))
            }
        };
        destination.write(|out| out.write_all(text.unwrap_or_default().as_bytes()))
    }

    /// One named object stands alone, and anything else in a list.
    fn document(&self, objects: &[&Object], managers: Managers) -> Option<Value> {
        let mut items: Vec<Value> = objects
            .par_iter()
            .map(|it| manifest_with(it, managers, self.masking))
            .collect();
        let names_one = matches!(&self.query.targets[..], [target] if target.name.is_some());
        if names_one && items.len() <= 1 {
            return items.pop();
        }
        Some(encoding::list(items))
    }

    fn tables(&self, out: &mut dyn Write) -> io::Result<()> {
        let extras = Extras {
            wide: matches!(self.format, Format::Wide),
            namespace: self.query.scope == Scope::All,
            kind: self.arguments.show_kind || self.selection.several_types,
            label_columns: self.arguments.label_columns.clone(),
            labels: self.arguments.show_labels,
        };
        for (position, group) in self.selection.groups.iter().enumerate() {
            match position {
                0 => qualify_ages(self.index),
                _ if self.arguments.no_headers => {}
                _ => writeln!(out)?,
            }
            self.table(out, table::table(self.index, group, &extras, self.masking))?;
        }
        Ok(())
    }

    fn table(&self, out: &mut dyn Write, mut table: Table) -> io::Result<()> {
        if !self.arguments.no_headers {
            table.rows.insert(0, table.headers);
        }
        write_table(out, &table.rows)
    }
}
