//! `mgsift logs`

use std::io::{self, Write};

use jiff::SignedDuration;
use mgsift_index::Run;
use mgsift_query::logs::{self, Containers, Line, Replicas, Request, Wanted};
use mgsift_query::selectors::LabelSelector;
use mgsift_query::{Moment, parse_duration};
use mgsift_report::printable;

use super::digging::{Format, stamp, write_json};
use super::exit::complain;
use super::lookup::Lookup;
use super::one_question::OneQuestion;
use super::output::Destination;
use super::selecting::preferred_namespace;
use super::{Exit, Failure};

const EXAMPLES: &str = "\
Examples:
  export MGSIFT_FROM=must-gather.tar.gz
  mgsift logs -n openshift-etcd etcd-master-0 -c etcd --tail 50
  mgsift logs deployment/dns-operator --previous
  mgsift logs -n openshift-dns -l dns.operator.openshift.io/daemonset-dns --prefix --since 10m
  mgsift logs node/master-0 -u kubelet";

#[derive(Debug, clap::Args)]
#[group(skip)]
#[command(after_help = EXAMPLES)]
pub(super) struct Arguments {
    /// A pod, a workload or Service such as deployment/NAME, or node/NAME for its journal
    #[arg(value_name = "POD | TYPE/NAME", required_unless_present_any = ["selector", "node", "unit"], conflicts_with_all = ["selector", "node"])]
    target: Option<String>,
    /// The container, as with -c
    #[arg(value_name = "CONTAINER", conflicts_with_all = ["container", "all_containers", "unit"])]
    container_name: Option<String>,
    /// The pod's namespace [default: $MGSIFT_NAMESPACE, or else whichever has the pod]
    #[arg(short, long)]
    namespace: Option<String>,
    /// Merge the logs of the pods with these labels, by time
    #[arg(short = 'l', long, value_name = "LABELS", conflicts_with_all = ["node", "unit"])]
    selector: Option<LabelSelector>,
    /// The container [default: the pod's default one]
    #[arg(short, long, conflicts_with_all = ["all_containers", "node", "unit"])]
    container: Option<String>,
    /// Merge the logs of all containers, by time
    #[arg(long)]
    all_containers: bool,
    /// Merge the logs of all of a workload's pods, with --prefix
    #[arg(long)]
    all_pods: bool,
    /// The log of the run before the last restart
    #[arg(short, long, conflicts_with_all = ["node", "unit"])]
    previous: bool,
    /// This node's journal
    #[arg(long, value_name = "NAME")]
    node: Option<String>,
    /// Only this systemd unit's journal (repeatable); without a node, that of every node
    #[arg(short, long)]
    unit: Vec<String>,
    /// Only the last lines of each container, or of the journal; -1 is all
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = clap::value_parser!(i64).range(-1..))]
    tail: Option<i64>,
    /// Only the lines from this long before the collection, such as 10m
    #[arg(long, value_name = "DURATION", value_parser = parse_duration, conflicts_with = "since_time")]
    since: Option<SignedDuration>,
    /// Only the lines from this time on, such as 2024-10-24T14:42:00Z or 14:42
    #[arg(long, value_name = "TIME")]
    since_time: Option<Moment>,
    /// Start each line with its time
    #[arg(long)]
    timestamps: bool,
    /// Start each line with its pod and container
    #[arg(long)]
    prefix: bool,
    /// The output's format
    #[arg(short, long, value_name = "FORMAT", value_enum, default_value_t)]
    output: Format,
    #[command(flatten)]
    lookup: Lookup,
}

pub(super) fn run(arguments: &Arguments) -> Result<Exit, Failure> {
    let request = Request {
        subject: arguments.wanted().subject()?,
        tail: arguments.tail.and_then(|tail| tail.try_into().ok()),
        since: arguments.since.map(Moment::Before).or(arguments.since_time),
    };
    let inputs = OneQuestion::new(&arguments.lookup);
    let result = request.answer(&inputs);
    inputs.report_damage();
    let logs = match result {
        Err(logs::Error::NotFound(reason)) => {
            complain(reason);
            return Ok(Exit::Faulty);
        }
        other => other?,
    };
    logs.notes.iter().for_each(complain);
    Destination::default().write(|out| match arguments.output {
        Format::Json => write_json(out, &logs),
        Format::Text => logs
            .lines
            .iter()
            .try_for_each(|line| arguments.write_line(out, line)),
    })?;
    Ok(Exit::Sound)
}

impl Arguments {
    fn wanted(&self) -> Wanted {
        Wanted {
            target: self.target.clone(),
            labels: self.selector.clone(),
            namespace: self.namespace.clone().or_else(preferred_namespace),
            containers: match self.container.as_ref().or(self.container_name.as_ref()) {
                Some(name) => Containers::Named(name.clone()),
                None if self.all_containers => Containers::All,
                None => Containers::Default,
            },
            replicas: if self.all_pods {
                Replicas::All
            } else {
                Replicas::One
            },
            run: if self.previous {
                Run::Previous
            } else {
                Run::Current
            },
            node: self.node.clone(),
            units: self.unit.clone(),
        }
    }

    fn write_line(&self, out: &mut dyn Write, line: &Line) -> io::Result<()> {
        if self.prefix || self.all_pods {
            write!(out, "[{}] ", printable(&line.source))?;
        }
        match line.time.filter(|_| self.timestamps) {
            Some(time) if mgsift_logs::has_year(time) => write!(out, "{time:.9} ")?,
            Some(time) => write!(out, "{} ", stamp(time))?,
            None => {}
        }
        // Tabs lay out stack traces, and cannot steer a terminal.
        for (position, cell) in line.text.split('\t').enumerate() {
            write!(
                out,
                "{}{}",
                if position == 0 { "" } else { "\t" },
                printable(cell)
            )?;
        }
        writeln!(out)
    }
}
