//! `mgsift audit`

use std::io::{self, Write};

use clap::ValueEnum;
use jiff::SignedDuration;
use mgsift_audit::{Dimension, Filter, Line, Ranking};
use mgsift_index::{Index, Needs};
use mgsift_query::audit::{self, Found, Request};
use mgsift_query::{Mask, Moment, parse_duration};
use mgsift_report::json::terminal_safe;

use super::digging::{Format, period, sparkline, stamp};
use super::exit::complain;
use super::lookup::{Lookup, write_table};
use super::one_question::OneQuestion;
use super::redacting::Redacting;
use super::{Exit, Failure};

const USUAL_ROWS: usize = 1000;
const USUAL_GROUPS: usize = 20;

const EXAMPLES: &str = "\
Repeat a filter to allow more values. In a value, * stands for any text, and a leading ! excludes.
A TIME is in UTC (2024-10-24T14:42:00Z, or 14:42), or a duration before the collection (30m).

Examples:
  export MGSIFT_FROM=must-gather.tar.gz
  mgsift audit --verb delete --resource secrets -n shop
  mgsift audit --top user --code 429
  mgsift audit --user '!system:*' --failed -o json";

#[derive(Debug, clap::Args)]
#[group(skip)]
#[command(after_help = EXAMPLES)]
pub(super) struct Arguments {
    /// Only requests by or as this user
    #[arg(long)]
    user: Vec<String>,
    /// Only this verb, such as get, list or delete
    #[arg(long, value_delimiter = ',')]
    verb: Vec<String>,
    /// Only this type, such as secrets, deploy or pods/eviction
    #[arg(long, value_name = "TYPE", value_delimiter = ',')]
    resource: Vec<String>,
    /// Only requests within this namespace
    #[arg(short, long, value_name = "NAME", value_delimiter = ',')]
    namespace: Vec<String>,
    /// Only requests for an object of this name
    #[arg(long)]
    name: Vec<String>,
    /// Only this status code, such as 429 or '5*'
    #[arg(long, value_delimiter = ',')]
    code: Vec<String>,
    /// Only this program, such as oc, or this whole user agent
    #[arg(long)]
    agent: Vec<String>,
    /// Only this server's logs, such as kube-apiserver or oauth-server
    #[arg(long, value_delimiter = ',')]
    server: Vec<String>,
    /// Only requests with a code from 400 on, and refused logins
    #[arg(long)]
    failed: bool,
    /// Only requests that took longer, watches aside
    #[arg(long, value_name = "DURATION", value_parser = parse_duration)]
    slower_than: Option<SignedDuration>,
    /// Start at this time
    #[arg(long, value_name = "TIME")]
    since: Option<Moment>,
    /// End at this time
    #[arg(long, value_name = "TIME")]
    until: Option<Moment>,
    /// Count the requests by this field, with rates, latencies and their course over time
    #[arg(long, value_name = "FIELD", value_enum)]
    top: Option<Field>,
    /// Show the last N requests, or the top N values; 0 is all [default: 1000, or 20 with --top]
    #[arg(long, value_name = "N")]
    limit: Option<usize>,
    /// The output's format; json is one object a line
    #[arg(short, long, value_name = "FORMAT", value_enum, default_value_t)]
    output: Format,
    #[command(flatten)]
    lookup: Lookup,
    #[command(flatten)]
    redacting: Redacting,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Field {
    User,
    Verb,
    Resource,
    Namespace,
    Code,
    Agent,
}

impl From<Field> for Dimension {
    fn from(field: Field) -> Self {
        match field {
            Field::User => Self::User,
            Field::Verb => Self::Verb,
            Field::Resource => Self::Resource,
            Field::Namespace => Self::Namespace,
            Field::Code => Self::Code,
            Field::Agent => Self::Agent,
        }
    }
}

pub(super) fn run(arguments: &Arguments) -> Result<Exit, Failure> {
    let most = match (arguments.limit, arguments.top) {
        (Some(0), _) => usize::MAX,
        (Some(limit), _) => limit,
        (None, Some(_)) => USUAL_GROUPS,
        (None, None) => USUAL_ROWS,
    };
    let request = Request {
        filter: arguments.filter(),
        screen: None,
        since: arguments.since,
        until: arguments.until,
        top: arguments.top.map(Into::into),
        most,
    };
    let inputs = OneQuestion::needing(&arguments.lookup, arguments.needs());
    let answer = (request.answer(&inputs)).inspect_err(|_| inputs.report_damage())?;
    let (first, last) = answer.period;
    let mut remarks = Vec::new();
    (arguments.redacting).answer(&arguments.lookup, answer.index, |mask| {
        let mut out = Vec::new();
        answer.found.teach(mask);
        let (shown, matched, noun) = match &answer.found {
            Found::Requests(lines, matched) => {
                arguments.write_rows(&mut out, lines, answer.index, mask)?;
                (lines.len(), *matched, "requests")
            }
            Found::Values(dimension, ranking) => {
                arguments.write_ranking(&mut out, *dimension, ranking, mask)?;
                remarks.extend(scale(ranking));
                (ranking.groups.len(), ranking.values as u64, "values")
            }
        };
        if matched == 0 {
            remarks.push(format!(
                "No request matches. The logs cover {}.",
                period(first, last)
            ));
        } else if (shown as u64) < matched {
            remarks.push(format!(
                "That is {shown} of {matched} {noun}; --limit 0 shows all."
            ));
        }
        Ok(out)
    })?;
    inputs.report_damage();
    remarks.iter().for_each(complain);
    Ok(Exit::Sound)
}

impl Arguments {
    fn needs(&self) -> Needs {
        let needs = Needs::default();
        // The cluster's names are in objects of many kinds.
        if self.redacting.is_asked() {
            needs.every_kind()
        } else {
            needs
        }
    }

    fn filter(&self) -> Filter {
        Filter {
            users: self.user.clone(),
            verbs: self.verb.clone(),
            resources: self.resource.clone(),
            namespaces: self.namespace.clone(),
            names: self.name.clone(),
            codes: self.code.clone(),
            agents: self.agent.clone(),
            servers: self.server.clone(),
            only_failed: self.failed,
            slower_than: self.slower_than,
            ..Filter::default()
        }
    }

    fn write_rows(
        &self,
        out: &mut dyn Write,
        lines: &[Line],
        index: &Index,
        mask: &mut Mask,
    ) -> io::Result<()> {
        if self.output == Format::Json {
            let mut events = lines.iter().map(|line| audit::event(line, index, mask));
            return events.try_for_each(|event| write_line(out, &event));
        }
        let cells = |line: &Line| {
            let row = audit::row(line, mask);
            let code = match row.code {
                0 => String::new(),
                code if row.refused_login => format!("{code} denied"),
                code => code.to_string(),
            };
            let took = row.latency.map(brief).unwrap_or_default();
            let (time, user) = (stamp(row.time), row.user);
            vec![
                time,
                row.verb,
                code,
                took,
                row.target,
                row.object,
                user,
                row.address,
                row.client,
            ]
        };
        let heading = "TIME VERB CODE TOOK RESOURCE OBJECT USER FROM CLIENT";
        write_headed(out, heading, lines.iter().map(cells).collect())
    }

    fn write_ranking(
        &self,
        out: &mut dyn Write,
        dimension: Dimension,
        ranking: &Ranking,
        mask: &mut Mask,
    ) -> io::Result<()> {
        if self.output == Format::Json {
            let mut values =
                (ranking.groups.iter()).map(|it| audit::value(dimension, ranking, it, mask));
            return values.try_for_each(|value| write_line(out, &value));
        }
        let mut rows = Vec::new();
        for group in &ranking.groups {
            let (value, rate) = (mask.text(&group.value), audit::rate(ranking, group));
            let latency = |at: usize| group.latencies.map(|all| all[at]);
            let share = 100.0 * group.requests as f64 / ranking.requests as f64;
            let counts = [
                group.requests.to_string(),
                format!("{share:.1}%"),
                format!("{rate:.2}"),
                group.failed.to_string(),
            ];
            let latencies = [0, 1, 2, 3].map(|at| latency(at).map(brief).unwrap_or_default());
            rows.push([&counts[..], &latencies, &[sparkline(&group.course), value]].concat());
        }
        let heading = format!(
            "REQUESTS SHARE PER-SEC FAILED P50 P90 P99 MAX COURSE {}",
            dimension.name().to_uppercase()
        );
        write_headed(out, &heading, rows)
    }
}

fn write_line(out: &mut dyn Write, value: &serde_json::Value) -> io::Result<()> {
    writeln!(out, "{}", terminal_safe(&value.to_string()).trim_end())
}

/// Nothing without rows. An empty cell is a dash, so that the columns can be cut.
fn write_headed(out: &mut dyn Write, heading: &str, mut rows: Vec<Vec<String>>) -> io::Result<()> {
    let empty = rows.iter_mut().flatten().filter(|cell| cell.is_empty());
    empty.for_each(|cell| cell.push('-'));
    if !rows.is_empty() {
        rows.insert(0, heading.split(' ').map(Into::into).collect());
    }
    write_table(out, &rows)
}

fn brief(latency: SignedDuration) -> String {
    match latency.as_secs_f64() {
        seconds @ ..0.01 => format!("{:.1}ms", seconds * 1e3),
        seconds @ ..1.0 => format!("{:.0}ms", seconds * 1e3),
        seconds => format!("{seconds:.1}s"),
    }
}

/// What the numbers and the course refer to.
fn scale(ranking: &Ranking) -> Option<String> {
    let (first, last) = ranking.period?;
    let mut remark = format!(
        "{} requests, {}. A mark of the course is {}.",
        ranking.requests,
        period(first, last),
        mgsift_diagnosis::wording::human_duration(ranking.slot)
    );
    remark.extend(audit::ungrouped(ranking).map(|it| format!(" {it}")));
    Some(remark)
}
