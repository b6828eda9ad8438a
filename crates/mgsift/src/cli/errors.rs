//! `mgsift errors`

use std::io::{self, Write};

use mgsift_diagnosis::wording::counted;
use mgsift_query::errors::{self, Errors, Group, State};
use mgsift_report::{clip_middle, printable};

use super::digging::{Format, period, place, some_of, sparkline, write_json};
use super::exit::complain;
use super::lookup::Lookup;
use super::one_question::OneQuestion;
use super::output::Destination;
use super::{Exit, Failure};

const SHOWN_COLUMNS: usize = 300;

const EXAMPLES: &str = "\
Examples:
  mgsift errors --from must-gather.tar.gz
  mgsift errors --from must-gather.tar.gz -n openshift-etcd --top 5
  mgsift errors --from kubelet.log --all -o json";

#[derive(Debug, clap::Args)]
#[group(skip)]
#[command(after_help = EXAMPLES)]
pub(super) struct Arguments {
    /// Read only this namespace's container logs
    #[arg(short, long)]
    namespace: Option<String>,
    /// Show this many templates
    #[arg(long, value_name = "N", default_value_t = 20, conflicts_with = "all")]
    top: usize,
    /// Show every template
    #[arg(long)]
    all: bool,
    /// The output's format
    #[arg(short, long, value_name = "FORMAT", value_enum, default_value_t)]
    output: Format,
    #[command(flatten)]
    lookup: Lookup,
}

pub(super) fn run(arguments: &Arguments) -> Result<Exit, Failure> {
    let inputs = OneQuestion::new(&arguments.lookup);
    let namespace = arguments.namespace.as_deref();
    let mut errors = errors::errors(&inputs, namespace)?;
    let summary = summary(&errors);
    let hidden = if arguments.all {
        0
    } else {
        errors.templates.len().saturating_sub(arguments.top)
    };
    errors.templates.truncate(errors.templates.len() - hidden);
    Destination::default().write(|out| match arguments.output {
        Format::Json => write_json(out, &errors),
        Format::Text if errors.lines == 0 => Ok(()),
        Format::Text => {
            writeln!(out, "{summary}")?;
            errors
                .templates
                .iter()
                .try_for_each(|group| write_group(out, group))
        }
    })?;
    inputs.report_damage();
    if let Some(reason) = errors.why_none(namespace) {
        complain(reason);
    } else if hidden > 0 {
        complain(format_args!(
            "{}; --top or --all shows them.",
            counted(hidden, "more template")
        ));
    }
    Ok(Exit::Sound)
}

fn summary(errors: &Errors) -> String {
    let lasting = errors
        .templates
        .iter()
        .filter(|group| group.state == State::Lasting)
        .count();
    let mut summary = format!(
        "{} in {}: {}, {lasting} lasting to the end.",
        counted(errors.lines, "error line"),
        counted(errors.logs, "log"),
        counted(errors.templates.len(), "template")
    );
    if errors.ungrouped_lines > 0 {
        summary += &format!(
            "\n{} of the lines are not grouped: their logs had too many templates.",
            errors.ungrouped_lines
        );
    }
    if let Some((from, to)) = errors.from.zip(errors.to) {
        summary += &format!("\nSparklines run from {} UTC.", period(from, to));
    }
    summary
}

fn write_group(out: &mut dyn Write, group: &Group) -> io::Result<()> {
    let shown = |text: &str| clip_middle(&printable(text), SHOWN_COLUMNS);
    let state = match group.state {
        State::Lasting => "lasting",
        State::Recent => "recent",
        State::Untimed => "untimed",
        State::Ended => "ended",
    };
    write!(out, "\n{state:7}  {}", counted(group.count, "line"))?;
    if let Some((first, last)) = group.first.zip(group.last) {
        write!(
            out,
            "  {}  {}",
            sparkline(&group.activity),
            period(first, last)
        )?;
    }
    writeln!(out, "\n  {}", shown(&group.template))?;
    write!(out, "  from:    {}", shown(&some_of(&group.sources, 3)))?;
    match (group.spread, group.lasting_spread) {
        (1, _) => writeln!(out)?,
        (spread, lasting) if lasting == 0 || lasting == spread => {
            writeln!(out, " ({spread} pods or hosts)")?
        }
        (spread, lasting) => writeln!(out, " ({spread} pods or hosts, lasting in {lasting})")?,
    }
    writeln!(out, "  example: {}", place(&group.example.place))?;
    if group.example.text != group.template {
        writeln!(out, "           {}", shown(&group.example.text))?;
    }
    Ok(())
}
