//! `mgsift diff`

use std::io::{self, Write};
use std::path::PathBuf;

use mgsift_archive::Input;
use mgsift_diagnosis::wording::counted;
use mgsift_diagnosis::{ClusterSummary, Report};
use mgsift_index::Index;
use mgsift_query::Mask;
use mgsift_query::diff::{
    self, Change, Diff, Fate, FieldChange, ObjectChange, Request, Side, Volatile,
};
use mgsift_report::{clip_middle, printable};

use super::checks::Checks;
use super::digging::{Format, place, some_of, stamp, where_they_part, write_json};
use super::lookup::report_damage;
use super::output::Destination;
use super::reading::Reading;
use super::{Exit, Failure};
use crate::privacy;

const FIELDS_SHOWN: usize = 8;
const VALUE_COLUMNS: usize = 120;

const EXAMPLES: &str = "\
Examples:
  mgsift diff monday.tar.gz tuesday.tar.gz
  mgsift diff good-cluster.tar.gz broken-cluster.tar.gz -n kube-system
  mgsift diff before/ after/ --all -o json";

#[derive(Debug, clap::Args)]
#[group(skip)]
#[command(after_help = EXAMPLES)]
pub(super) struct Arguments {
    /// The earlier collection, or that of a good cluster
    before: PathBuf,
    /// The later collection, or that of the broken cluster
    after: PathBuf,
    /// Compare only this namespace's objects
    #[arg(short, long)]
    namespace: Option<String>,
    /// Show this many objects (JSON has them all)
    #[arg(long, value_name = "N", default_value_t = 25, conflicts_with = "all")]
    top: usize,
    /// Show every object and every field that differs
    #[arg(long)]
    all: bool,
    /// Also compare times, UIDs, certificates and other fields that always differ
    #[arg(long)]
    volatile: bool,
    /// Print credentials instead of masking them
    #[arg(long)]
    show_secrets: bool,
    /// The output's format
    #[arg(short, long, value_name = "FORMAT", value_enum, default_value_t)]
    output: Format,
    #[command(flatten)]
    checks: Checks,
    #[command(flatten)]
    reading: Reading,
}

pub(super) fn run(arguments: &Arguments) -> Result<Exit, Failure> {
    if arguments.before.as_os_str() == "-" && arguments.after.as_os_str() == "-" {
        return Err(Failure::new("only one side can be standard input"));
    }
    let analyzers = arguments.checks.select()?;
    let needs = analyzers.needs();
    let analyse = |path: &PathBuf| -> Result<(Index, Report), Failure> {
        let index = arguments.reading.load(
            &Input::from_arguments(std::slice::from_ref(path)),
            needs.clone(),
        )?;
        let report = mgsift_engine::diagnose(&index, &analyzers);
        Ok((index, report))
    };
    let sides = [analyse(&arguments.before)?, analyse(&arguments.after)?];
    let [before, after] = sides.each_ref().map(|(index, report)| {
        let mask = Mask::new((!arguments.show_secrets).then(|| privacy::masking(index)));
        Side {
            index,
            report,
            mask,
        }
    });
    let request = Request {
        namespace: arguments.namespace.clone(),
        volatile: if arguments.volatile {
            Volatile::RankedLast
        } else {
            Volatile::Ignored
        },
    };
    let diff = diff::diff(before, after, &request);
    Destination::default().write(|out| match arguments.output {
        Format::Json => write_json(out, &diff),
        Format::Text => {
            write_side(out, "before", &arguments.before, &sides[0].1.cluster)?;
            write_side(out, "after", &arguments.after, &sides[1].1.cluster)?;
            write_verdicts(out, &diff)?;
            arguments.write_objects(out, &diff)
        }
    })?;
    sides.iter().for_each(|(index, _)| report_damage(index));
    std::mem::forget(sides);
    Ok(Exit::Sound)
}

fn write_side(
    out: &mut dyn Write,
    side: &str,
    path: &std::path::Path,
    cluster: &ClusterSummary,
) -> io::Result<()> {
    let facts = [
        Some(path.display().to_string()),
        cluster
            .version
            .as_ref()
            .map(|version| format!("OpenShift {version}")),
        cluster.platform.clone(),
        cluster.nodes.map(|nodes| counted(nodes, "node")),
        cluster
            .collected_at
            .map(|time| format!("{} {} UTC", cluster.time_label(), stamp(time))),
    ];
    writeln!(
        out,
        "{side:6}  {}",
        printable(&Vec::from_iter(facts.into_iter().flatten()).join(" · "))
    )
}

fn write_verdicts(out: &mut dyn Write, diff: &Diff) -> io::Result<()> {
    if diff.same_cluster == Some(false) {
        writeln!(
            out,
            "These are two clusters, so their own names and addresses are not compared."
        )?;
    }
    if !diff.findings.is_empty() {
        writeln!(out, "\nFindings")?;
    }
    for finding in &diff.findings {
        let (sign, fate) = match finding.change {
            Fate::New => ('+', "new"),
            Fate::UncheckedBefore => ('+', "could not be checked before"),
            Fate::Gone => ('-', "gone"),
            Fate::UncheckedAfter => ('?', "could not be checked after"),
        };
        writeln!(
            out,
            "  {sign} {} ({}, {fate}): {}",
            finding.rule,
            finding.severity,
            printable(&finding.title)
        )?;
    }
    if !diff.versions.is_empty() {
        writeln!(out, "\nVersions")?;
    }
    for version in &diff.versions {
        let line = format!(
            "  {} {} → {}",
            version.component, version.before, version.after
        );
        let names = if version.names.is_empty() {
            String::new()
        } else {
            format!(": {}", some_of(&version.names, 3))
        };
        writeln!(out, "{}{}", printable(&line), printable(&names))?;
    }
    Ok(())
}

impl Arguments {
    fn write_objects(&self, out: &mut dyn Write, diff: &Diff) -> io::Result<()> {
        let (objects, fields) = if self.all {
            (usize::MAX, usize::MAX)
        } else {
            (self.top, FIELDS_SHOWN)
        };
        if !diff.objects.is_empty() {
            writeln!(out, "\nObjects")?;
        }
        for object in diff.objects.iter().take(objects) {
            write_object(out, object, fields)?;
        }
        write!(
            out,
            "\n{} of {} differ",
            diff.objects.len(),
            counted(diff.objects_compared, "object")
        )?;
        if diff.objects.len() > objects {
            write!(
                out,
                " (--all shows the other {})",
                diff.objects.len() - objects
            )?;
        }
        if diff.volatile_fields > 0 && !self.volatile {
            write!(
                out,
                "; {} ignored (--volatile shows them)",
                counted(diff.volatile_fields, "volatile field")
            )?;
        }
        writeln!(out, ".")?;
        for side in ["before", "after"] {
            let count = |lack: &diff::NotCompared| {
                if side == "before" {
                    lack.only_after
                } else {
                    lack.only_before
                }
            };
            let mut lacking: Vec<_> = diff
                .not_compared
                .iter()
                .filter(|lack| count(lack) > 0)
                .collect();
            lacking.sort_by_key(|lack| std::cmp::Reverse(count(lack)));
            let names: Vec<String> = lacking
                .iter()
                .map(|lack| format!("{} ({})", lack.resource, count(lack)))
                .collect();
            if !names.is_empty() {
                writeln!(
                    out,
                    "Not collected {side}, so not compared: {}.",
                    printable(&some_of(&names, if self.all { usize::MAX } else { 5 }))
                )?;
            }
        }
        Ok(())
    }
}

fn write_object(out: &mut dyn Write, object: &ObjectChange, fields: usize) -> io::Result<()> {
    let (sign, fate) = match (object.change, &object.name_before) {
        (Change::Added, _) => ('+', " (added)".into()),
        (Change::Removed, _) => ('-', " (removed)".into()),
        (Change::Changed, Some(name)) => ('~', format!(" (was {name})")),
        (Change::Changed, None) => ('~', String::new()),
    };
    let slash = if object.namespace.is_empty() { "" } else { "/" };
    let title = format!(
        "{} {}{slash}{}{fate}",
        object.kind, object.namespace, object.name
    );
    let source = object
        .after
        .as_ref()
        .or(object.before.as_ref())
        .map(place)
        .unwrap_or_default();
    writeln!(out, "  {sign} {}  {source}", printable(&title))?;
    for field in object.fields.iter().take(fields) {
        writeln!(out, "      {}", field_line(field))?;
    }
    match object.fields.len().saturating_sub(fields) {
        0 => Ok(()),
        more => writeln!(out, "      and {}", counted(more, "more field")),
    }
}

fn field_line(change: &FieldChange) -> String {
    let field = printable(&change.field);
    let shown = |value: &str| {
        if value.is_empty() {
            "\"\"".into()
        } else {
            clip_middle(&printable(value.trim()), VALUE_COLUMNS)
        }
    };
    match (change.before.as_deref(), change.after.as_deref()) {
        (Some(before), Some(after)) => {
            let [before, after] = where_they_part([before, after], VALUE_COLUMNS);
            format!("~ {field}: {} → {}", shown(&before), shown(&after))
        }
        (Some(before), None) => format!("- {field}: {}", shown(before)),
        (None, after) => format!("+ {field}: {}", shown(after.unwrap_or_default())),
    }
}
