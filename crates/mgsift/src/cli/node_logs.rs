//! `mgsift adm node-logs`

use clap::{ArgAction, ValueEnum};
use mgsift_query::logs::{self, Collector, Line, NodeLogs, Nodes};
use mgsift_query::selectors::LabelSelector;
use mgsift_query::{Moment, MomentError};
use regex::RegexBuilder;

use super::digging::write_json;
use super::exit::complain;
use super::lookup::{Lookup, report_damage};
use super::output::Destination;
use super::{Exit, Failure, encoding};

const JOURNAL: &str = "journal";

const EXAMPLES: &str = "\
A TIME is in UTC (2024-10-24 14:42:00, or 14:42), or a duration before the collection (-1h, or '1 hour ago').

Examples:
  export MGSIFT_FROM=must-gather.tar.gz
  mgsift adm node-logs master-0 -u kubelet --tail 50
  mgsift adm node-logs --role master -u crio --since -1h --grep 'error|fail'
  mgsift adm node-logs master-0 --path kube-apiserver/termination.log";

#[derive(Debug, clap::Args)]
#[group(skip)]
#[command(after_help = EXAMPLES)]
pub(super) struct Arguments {
    /// The nodes [default: every node]
    #[arg(value_name = "NODE", conflicts_with_all = ["role", "selector"])]
    nodes: Vec<String>,
    /// The nodes with this role, such as master
    #[arg(long, conflicts_with = "selector")]
    role: Option<String>,
    /// The nodes with these labels
    #[arg(short = 'l', long, value_name = "LABELS")]
    selector: Option<LabelSelector>,
    /// Only this systemd unit's journal (repeatable)
    #[arg(short, long, value_delimiter = ',')]
    unit: Vec<String>,
    /// journal, or a static pod's termination log, as in kube-apiserver/termination.log
    #[arg(long, default_value = JOURNAL)]
    path: String,
    /// Start at this time
    #[arg(long, value_name = "TIME", allow_hyphen_values = true, value_parser = journal_time)]
    since: Option<Moment>,
    /// End at this time
    #[arg(long, value_name = "TIME", allow_hyphen_values = true, value_parser = journal_time)]
    until: Option<Moment>,
    /// Only the lines that match this regular expression
    #[arg(short, long, value_name = "PATTERN")]
    grep: Option<String>,
    /// With =false, --grep ignores case
    #[arg(long, value_name = "BOOL", action = ArgAction::Set, num_args = 0..=1, require_equals = true, default_value = "true", default_missing_value = "true")]
    case_sensitive: bool,
    /// Only the last lines of each node; 0 is all
    #[arg(long, value_name = "N", default_value_t = 0)]
    tail: usize,
    /// The output's format; cat leaves out each line's time, host and process
    #[arg(short, long, value_name = "FORMAT", value_enum, default_value_t)]
    output: Output,
    /// The lines are always merged by time
    #[arg(long, hide = true)]
    unify: bool,
    #[command(flatten)]
    lookup: Lookup,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
enum Output {
    #[default]
    #[value(alias = "text")]
    Short,
    Cat,
    Json,
}

pub(super) fn run(arguments: &Arguments) -> Result<Exit, Failure> {
    let (lookup, wanted) = (&arguments.lookup, arguments.wanted()?);
    let request = wanted.request();
    let collector = Collector::new(&request, lookup.log_reading());
    let index = lookup.load_with(request.needs(), &collector)?;
    let result = collector.finish(&index, &mut lookup.mask(&index));
    report_damage(&index);
    let logs = match result.and_then(|logs| wanted.narrow(&index, logs)) {
        Err(logs::Error::NotFound(reason)) => {
            complain(reason);
            return Ok(Exit::Faulty);
        }
        other => other?,
    };
    logs.notes.iter().for_each(complain);
    Destination::default().write(|out| match arguments.output {
        Output::Json => write_json(out, &logs),
        _ => (logs.lines.iter()).try_for_each(|line| writeln!(out, "{}", arguments.text(line))),
    })?;
    Ok(Exit::Sound)
}

impl Arguments {
    fn wanted(&self) -> Result<NodeLogs, Failure> {
        let name = |word: &String| {
            let typed = word.split_once('/');
            let typed = typed.filter(|(kind, _)| matches!(*kind, "no" | "node" | "nodes"));
            typed.map_or(word.as_str(), |(_, name)| name).to_owned()
        };
        let pattern = |text: &String| {
            let mut builder = RegexBuilder::new(text);
            builder.case_insensitive(!self.case_sensitive).build()
        };
        Ok(NodeLogs {
            nodes: match (&self.role, &self.selector) {
                (Some(role), _) => Nodes::Role(role.clone()),
                (_, Some(selector)) => Nodes::Labels(selector.clone()),
                _ if self.nodes.is_empty() => Nodes::All,
                _ => Nodes::Named(self.nodes.iter().map(name).collect()),
            },
            units: self.units()?,
            since: self.since,
            until: self.until,
            pattern: self.grep.as_ref().map(pattern).transpose()?,
            tail: Some(self.tail).filter(|tail| *tail > 0),
        })
    }

    fn units(&self) -> Result<Vec<String>, Failure> {
        match self.path.trim_start_matches('/').split_once('/') {
            _ if self.path == JOURNAL => Ok(self.unit.clone()),
            _ if !self.unit.is_empty() => {
                Err(Failure::new("-u goes with the journal, not with --path"))
            }
            Some((component, "termination.log")) => Ok(vec![component.into()]),
            Some((_, file)) if file.starts_with("audit") => Err(Failure::new(
                "`mgsift audit` reads the audit logs that were collected",
            )),
            _ => Err(Failure::new(
                "a gather does not copy a node's /var/log; `mgsift ls` lists the files that it has, and `mgsift cat` prints one",
            )),
        }
    }

    fn text(&self, line: &Line) -> String {
        // A journal's prefix ends at the first colon and blank after the host, as in `crio[7]: `.
        let is_bare = self.output == Output::Cat && self.path == JOURNAL;
        let message = line.text.split_once(": ").filter(|_| is_bare);
        encoding::plain(message.map_or(&line.text, |(_, message)| message))
    }
}

/// Also as `journalctl` takes it: `-1h`, or `2 days ago`.
fn journal_time(text: &str) -> Result<Moment, MomentError> {
    let Some(length) = text.strip_prefix('-').or(text.strip_suffix(" ago")) else {
        return text.parse();
    };
    let letter = |word: &str| match word.trim_end_matches('s') {
        "day" => Some('d'),
        "hour" => Some('h'),
        "min" | "minute" => Some('m'),
        "sec" | "second" => Some('s'),
        _ => None,
    };
    let unit = length.trim_start_matches(|it: char| it.is_ascii_digit());
    match letter(unit.trim()) {
        Some(letter) => format!("{}{letter}", &length[..length.len() - unit.len()]).parse(),
        None => length.parse(),
    }
}
