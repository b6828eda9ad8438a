//! `mgsift audit`

use std::io::{self, Write};

use clap::ValueEnum;
use jiff::{SignedDuration, Timestamp};
use mgsift_audit::{COLLECTION_COMMAND, Dimension, Filter, Interest, Line, Ranking, Rows, Top};
use mgsift_index::{Index, Needs};
use mgsift_query::audit::{self, Listener};
use mgsift_query::{Mask, Moment, parse_duration};
use mgsift_report::json::terminal_safe;
use serde_json::json;

use super::digging::{Format, period, sparkline, stamp};
use super::exit::complain;
use super::lookup::{Lookup, report_damage, write_table};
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
    let filter = arguments.filter()?;
    let listener = match arguments.top {
        Some(field) => Listener::Top(Top::new(filter, field.into())),
        None => Listener::Rows(Rows::new(filter, most)),
    };
    let index = arguments.lookup.load_with(arguments.needs(), &listener)?;
    let Some((first, last)) = index.audit().period() else {
        report_damage(&index);
        return Err(Failure::new(format_args!(
            "the input has no audit logs; `{COLLECTION_COMMAND}` collects them"
        )));
    };
    let mut remarks = Vec::new();
    (arguments.redacting).answer(&arguments.lookup, &index, |mask| {
        let mut out = Vec::new();
        let (shown, matched, noun) = match &listener {
            Listener::Rows(rows) => {
                let (lines, matched) = rows.finish();
                arguments.write_rows(&mut out, &lines, &index, mask)?;
                (lines.len(), matched, "requests")
            }
            Listener::Top(top) => {
                let ranking = top.ranking(most);
                arguments.write_ranking(&mut out, &ranking, mask)?;
                remarks.extend(scale(&ranking));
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
    report_damage(&index);
    std::mem::forget(index);
    remarks.iter().for_each(complain);
    Ok(Exit::Sound)
}

impl Arguments {
    fn needs(&self) -> Needs {
        let needs = Needs::default().audit(Interest::Requests);
        // The cluster's names are in objects of many kinds.
        if self.redacting.is_asked() {
            needs.every_kind()
        } else {
            needs
        }
    }

    fn filter(&self) -> Result<Filter, Failure> {
        let now = self.collection_time()?;
        let resolve = |moment: Option<Moment>| moment.map(|it| it.resolve(now)).transpose();
        let (since, until) = (resolve(self.since)?, resolve(self.until)?);
        if let Some((since, until)) = since.zip(until).filter(|(since, until)| since > until) {
            let (since, until) = (stamp(since), stamp(until));
            return Err(Failure::new(format_args!(
                "--since ({since}) is later than --until ({until})"
            )));
        }
        Ok(Filter {
            users: self.user.clone(),
            verbs: self.verb.clone(),
            resources: audit::resource_words(&self.resource),
            namespaces: self.namespace.clone(),
            names: self.name.clone(),
            codes: self.code.clone(),
            agents: self.agent.clone(),
            servers: self.server.clone(),
            only_failed: self.failed,
            slower_than: self.slower_than,
            since,
            until,
        })
    }

    /// Requests are not kept, so a time that counts from the collection takes a pass of its own.
    fn collection_time(&self) -> Result<Option<Timestamp>, Failure> {
        let mut moments = self.since.iter().chain(&self.until);
        if moments.all(|moment| matches!(moment, Moment::At(_))) {
            return Ok(None);
        }
        if !self.lookup.can_reread() {
            return Err(Failure::new(
                "a stream can be read only once, so give --since and --until a full date and time",
            ));
        }
        let index = self
            .lookup
            .load(Needs::default().audit(Interest::Requests))?;
        Ok(index.clock().map(|clock| clock.now))
    }

    fn write_rows(
        &self,
        out: &mut dyn Write,
        lines: &[Line],
        index: &Index,
        mask: &mut Mask,
    ) -> io::Result<()> {
        audit::teach(lines, mask);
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
        ranking: &Ranking,
        mask: &mut Mask,
    ) -> io::Result<()> {
        let field = self.top.and_then(|it| it.to_possible_value());
        let field = field.as_ref().map_or("", |it| it.get_name());
        if matches!(self.top, Some(Field::User)) {
            ranking
                .groups
                .iter()
                .for_each(|it| mask.learn_user(&it.value));
        }
        let length = ranking
            .period
            .map(|(first, last)| last.duration_since(first));
        let seconds = length.unwrap_or_default().as_secs_f64().max(1.0);
        let mut rows = Vec::new();
        for group in &ranking.groups {
            let (value, rate) = (mask.text(&group.value), group.requests as f64 / seconds);
            let latency = |at: usize| group.latencies.map(|all| all[at]);
            if self.output == Format::Json {
                let [p50, p90, p99, max] =
                    [0, 1, 2, 3].map(|at| latency(at).map(|it| it.as_secs_f64()));
                write_line(
                    out,
                    &json!({
                        field: value, "requests": group.requests, "failed": group.failed, "per_second": rate,
                        "seconds": {"p50": p50, "p90": p90, "p99": p99, "max": max},
                        "course": group.course, "slot_seconds": ranking.slot.as_secs(),
                    }),
                )?;
                continue;
            }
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
            field.to_uppercase()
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
    if ranking.ungrouped > 0 {
        remark += &format!(
            " The values were too many to count {} of them; add a filter.",
            ranking.ungrouped
        );
    }
    Some(remark)
}
