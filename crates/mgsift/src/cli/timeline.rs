//! `mgsift timeline`

use std::io::{self, Write};

use clap::ValueEnum;
use jiff::SignedDuration;
use mgsift_query::timeline::{self, Category, Entry, Focus, Request, Tone, Window};
use mgsift_query::{Moment, parse_duration};
use mgsift_report::{clip_middle, printable};

use super::checks::Checks;
use super::digging::{Format, end_stamp, stamp, write_json};
use super::exit::complain;
use super::lookup::{Lookup, report_damage};
use super::output::Destination;
use super::selecting::type_and_name;
use super::{Exit, Failure};

const SHOWN_COLUMNS: usize = 300;

const EXAMPLES: &str = "\
A TIME is in UTC (2024-10-24T14:42:00Z, or 14:42), or a duration before the collection (30m).

Examples:
  export MGSIFT_FROM=must-gather.tar.gz
  mgsift timeline --since 30m --warnings
  mgsift timeline --around 14:42 --window 2m
  mgsift timeline --for deployment/console -n openshift-console
  mgsift timeline --node worker-0 --since 2h
  mgsift timeline --category update,condition,finding";

#[derive(Debug, clap::Args)]
#[group(skip)]
#[command(after_help = EXAMPLES)]
pub(super) struct Arguments {
    /// Start at this time
    #[arg(long, value_name = "TIME")]
    since: Option<Moment>,
    /// End at this time
    #[arg(long, value_name = "TIME")]
    until: Option<Moment>,
    /// Show what happened near this time
    #[arg(long, value_name = "TIME", conflicts_with_all = ["since", "until"])]
    around: Option<Moment>,
    /// How far --around looks on each side
    #[arg(long, value_name = "DURATION", value_parser = parse_duration, default_value = "5m", requires = "around")]
    window: SignedDuration,
    /// Show only these categories (repeat the flag, or separate them with commas)
    #[arg(long, value_enum, value_delimiter = ',')]
    category: Vec<Choice>,
    /// Show only bad news
    #[arg(long)]
    warnings: bool,
    /// Show only what concerns this namespace's objects
    #[arg(short, long)]
    namespace: Option<String>,
    /// Show only what concerns this object and all that it owns (repeat for more)
    #[arg(long = "for", value_name = "TYPE/NAME", value_parser = type_and_name)]
    about: Vec<(String, String)>,
    /// Show only what concerns this node, its Machine and its pods
    #[arg(long, value_name = "NAME")]
    node: Option<String>,
    /// The output's format
    #[arg(short, long, value_name = "FORMAT", value_enum, default_value_t)]
    output: Format,
    #[command(flatten)]
    lookup: Lookup,
    #[command(flatten)]
    checks: Checks,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Choice {
    Update,
    Condition,
    Restart,
    Leader,
    Event,
    Finding,
    Change,
}

impl From<Choice> for Category {
    fn from(choice: Choice) -> Self {
        match choice {
            Choice::Update => Self::Update,
            Choice::Condition => Self::Condition,
            Choice::Restart => Self::Restart,
            Choice::Leader => Self::Leader,
            Choice::Event => Self::Event,
            Choice::Finding => Self::Finding,
            Choice::Change => Self::Change,
        }
    }
}

pub(super) fn run(arguments: &Arguments) -> Result<Exit, Failure> {
    let lookup = &arguments.lookup;
    let analyzers = arguments.checks.select()?;
    let needs = timeline::needs().and(Focus::needs(&arguments.about));
    let index = lookup.load(analyzers.needs().and(needs))?;
    let report = mgsift_engine::diagnose(&index, &analyzers);
    let on_objects = (!arguments.about.is_empty())
        .then(|| Focus::on_objects(&index, &report, &arguments.about))
        .transpose()?;
    let on_node = (arguments.node.as_ref()).map(|node| Focus::on_node(&index, &report, node));
    let request = Request {
        window: match arguments.around {
            Some(moment) => Window::Around(moment, arguments.window),
            None => Window::Between(arguments.since, arguments.until),
        },
        categories: arguments.category.iter().copied().map(Into::into).collect(),
        namespace: arguments.namespace.clone(),
        least_tone: if arguments.warnings {
            Tone::Warning
        } else {
            Tone::Normal
        },
        focus: on_objects.into_iter().chain(on_node).collect(),
    };
    let timeline = timeline::timeline(&index, &report, &request, &mut lookup.mask(&index))?;
    Destination::default().write(|out| match arguments.output {
        Format::Json => write_json(out, &timeline),
        Format::Text => timeline
            .entries
            .iter()
            .try_for_each(|entry| write_entry(out, entry)),
    })?;
    report_damage(&index);
    std::mem::forget(index);
    timeline.gaps().iter().for_each(complain);
    Ok(Exit::Sound)
}

fn write_entry(out: &mut dyn Write, entry: &Entry) -> io::Result<()> {
    let mark = if entry.tone == Tone::Warning {
        '!'
    } else {
        ' '
    };
    let category = format!("{:?}", entry.category).to_lowercase();
    let message = entry
        .message
        .split_whitespace()
        .collect::<Vec<_>>()
        .join(" ");
    let (subject, message) = (
        printable(&entry.subject),
        clip_middle(&printable(&message), SHOWN_COLUMNS),
    );
    write!(
        out,
        "{} {mark} {category:9} {subject}  {message}",
        stamp(entry.time)
    )?;
    if let Some(began) = entry.began {
        let (began, last) = (stamp(began), end_stamp(began, entry.last));
        write!(out, " (×{} from {began} until {last})", entry.count)?;
    } else if entry.count > 1 {
        write!(
            out,
            " (×{} until {})",
            entry.count,
            end_stamp(entry.time, entry.last)
        )?;
    }
    writeln!(out)
}
