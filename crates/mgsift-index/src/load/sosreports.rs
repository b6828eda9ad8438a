//! Ties the logs of a sosreport to its node, its time and its containers, once all of it is read.

use std::collections::{BTreeMap, HashMap};
use std::sync::LazyLock;

use jiff::civil::DateTime;
use jiff::tz::Offset;
use jiff::{SignedDuration, Timestamp};
use regex::Regex;

use super::{Harvest, Plan, kernel_log};
use crate::layout::sosreport::{self, COMMANDS, HostFact, INSPECTION};
use crate::{Container, Layout, Log, LogOrigin, Object, Run, Source};

/// The commands of one report run within this time of each other.
const COLLECTING: SignedDuration = SignedDuration::from_mins(15);

/// The reports of an input, by the path of their top directory.
#[derive(Default)]
pub(super) struct Reports(BTreeMap<String, Report>);

#[derive(Default)]
struct Report {
    host: Option<String>,
    universal_time: Option<Timestamp>,
    /// As if its zone were UTC, which is how the journal's times are read.
    local_time: Option<Timestamp>,
    /// By the short ID that names their files.
    containers: HashMap<String, Container>,
}

impl Reports {
    pub(super) fn learn(&mut self, path: &str, fact: HostFact, text: &str) {
        let root = path.split(COMMANDS).next().unwrap_or_default();
        let report = self.0.entry(root.into()).or_default();
        match fact {
            HostFact::Name => report.host = text.split_whitespace().next().map(Into::into),
            HostFact::UniversalTime => report.universal_time = time_in(text),
            HostFact::LocalTime => report.local_time = time_in(text),
            HostFact::Container => {
                let id = path.rsplit(INSPECTION).next().map(String::from);
                report.containers.extend(id.zip(container_in(text)));
            }
        }
    }

    pub(super) fn absorb(&mut self, other: Self) {
        for (root, other) in other.0 {
            let own = self.0.entry(root).or_default();
            own.host = own.host.take().or(other.host);
            own.universal_time = own.universal_time.or(other.universal_time);
            own.local_time = own.local_time.or(other.local_time);
            own.containers.extend(other.containers);
        }
    }

    pub(super) fn newest_time(&self) -> Option<Timestamp> {
        self.0.values().filter_map(|it| it.universal_time).max()
    }
}

pub(super) fn settle(harvest: &mut Harvest, plan: &Plan) {
    if !harvest.layouts.contains(&Layout::Sosreport) {
        return;
    }
    let reports = std::mem::take(&mut harvest.sosreports);
    for (root, report) in &reports.0 {
        let is_copy = |source: &Source| is_host_directory(top_of(source, root));
        forget_copies(harvest, root, is_copy);
        let (mut own, others) = std::mem::take(&mut harvest.logs)
            .into_iter()
            .partition(|log| is_copy(&log.source) || top_of(&log.source, root) == Some(COMMANDS));
        harvest.logs = others;
        report.place(&mut own, plan);
        drop_repeated_journals(&mut own);
        order_runs(&mut own);
        harvest.logs.extend(own);
    }
    harvest.sosreports = reports;
}

/// A host may know itself by a longer or a shorter name than its Node has.
pub(super) fn name_nodes(logs: &mut [Log], nodes: &[Object]) {
    let label = |name: &str| name.split('.').next().map(str::to_ascii_lowercase);
    for log in logs.iter_mut().filter(|log| log.first_origin.is_some()) {
        if let LogOrigin::Host {
            node: Some(host), ..
        } = &mut log.origin
            && nodes.iter().all(|node| node.name() != host)
            && let Some(node) = nodes.iter().find(|it| label(it.name()) == label(host))
        {
            *host = node.name().into();
        }
    }
}

/// The directory just below a report's own, if the file is in that report.
fn top_of<'a>(source: &'a Source, root: &str) -> Option<&'a str> {
    Some(source.path.strip_prefix(root)?.split_once('/')?.0)
}

fn is_host_directory(name: Option<&str>) -> bool {
    name.is_some_and(sosreport::is_host_directory)
}

/// If the report's directory has lost its name, the host's files were read as any others are.
fn forget_copies(harvest: &mut Harvest, root: &str, is_copy: impl Fn(&Source) -> bool) {
    harvest.objects.retain(|it| !is_copy(it.source()));
    harvest.identities.retain(|it| !is_copy(&it.source));
    harvest.problems.retain(|it| !is_copy(&it.source));
    harvest.left_out.retain(|(source, _)| !is_copy(source));
    harvest.logs.retain_mut(|log| {
        if log.origin != LogOrigin::Loose || !is_copy(&log.source) {
            return true;
        }
        let path = Vec::from_iter(log.source.path[root.len()..].split('/'));
        let origin = sosreport::copied_log(&path);
        origin.map(|origin| log.attribute_to(origin)).is_some()
    });
}

impl Report {
    fn place(&self, logs: &mut Vec<Log>, plan: &Plan) {
        logs.retain_mut(|log| {
            let origin = match &log.origin {
                LogOrigin::Host { unit, .. } => LogOrigin::host(unit, self.host.as_deref()),
                LogOrigin::Container(known, run) if known.name.is_empty() => {
                    match self.containers.get(&known.pod) {
                        Some(container) => LogOrigin::Container(container.clone(), *run),
                        None => return false,
                    }
                }
                origin => origin.clone(),
            };
            log.attribute_to(origin);
            // The report may be days younger than the gather beside it.
            if let Some(time) = self.universal_time {
                self.date_journal(log, time);
                kernel_log::date(log, &plan.watches, time);
            }
            true
        });
    }

    fn date_journal(&self, log: &mut Log, now: Timestamp) {
        if log.scan.has_year() {
            return;
        }
        log.scan.anchor(now);
        // Zones are whole quarters of an hour apart, and the two commands a moment.
        let ahead = self
            .local_time
            .map_or(0.0, |it| it.duration_since(now).as_secs_f64());
        let zone = SignedDuration::from_mins((ahead / 900.0).round() as i64 * 15);
        let moved = |time: Timestamp| time.checked_sub(zone).unwrap_or(time);
        let scan = &mut log.scan;
        scan.tallies.iter_mut().for_each(|it| it.times.map(moved));
        let hits = scan.tallies.iter_mut().flat_map(|tally| &mut tally.hits);
        let times = hits.map(|hit| &mut hit.line.time);
        for time in times.chain([&mut scan.first_time, &mut scan.last_time]) {
            *time = time.map(moved);
        }
        for line in scan.tail_mut() {
            line.time = line.time.map(moved);
        }
    }
}

/// The journal is collected whole, for this boot, for the last, and for each unit.
fn drop_repeated_journals(logs: &mut Vec<Log>) {
    let is_whole =
        |log: &Log| matches!(&log.origin, LogOrigin::Host { unit, .. } if unit.is_empty());
    let period = |log: &Log| log.scan.first_time.zip(log.scan.last_time);
    logs.sort_by_cached_key(|log| (!is_whole(log), log.scan.first_time, log.source.clone()));
    let mut covered: Vec<(Timestamp, Timestamp)> = Vec::new();
    logs.retain(|log| {
        // The kernel's buffer has what a failed disk kept from the journal.
        let is_journal = log.container().is_none() && !log.origin.is_kernel();
        let Some((first, last)) = period(log).filter(|_| is_journal) else {
            return true;
        };
        let holds = |(from, to): &(Timestamp, Timestamp)| {
            *from <= first && last.duration_since(*to) <= COLLECTING
        };
        let is_repeated = covered.iter().any(holds);
        covered.extend(
            is_whole(log)
                .then_some((first, last))
                .filter(|_| !is_repeated),
        );
        !is_repeated
    });
}

/// A node keeps a log for each run of a container, and names none of them current.
fn order_runs(logs: &mut [Log]) {
    logs.sort_by_cached_key(|log| {
        let newest_first = std::cmp::Reverse(log.scan.last_time);
        (log.container().cloned(), newest_first, log.source.clone())
    });
    for runs in logs.chunk_by_mut(|a, b| a.container() == b.container()) {
        for (log, run) in runs.iter_mut().zip([Run::Current, Run::Previous]) {
            if let LogOrigin::Container(_, own) = &mut log.origin {
                *own = run;
            }
        }
    }
}

/// Reads `Thu Oct 24 14:43:52 UTC 2024`, and passes over the zone.
fn time_in(date: &str) -> Option<Timestamp> {
    let [_, month, day, time, _, year] = date.split_whitespace().collect::<Vec<_>>()[..] else {
        return None;
    };
    let time = DateTime::strptime("%Y %b %d %H:%M:%S", [year, month, day, time].join(" "));
    Offset::UTC.to_timestamp(time.ok()?).ok()
}

/// Takes three labels and nothing else, since the rest has the container's secrets.
fn container_in(inspection: &str) -> Option<Container> {
    static LABEL: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#""io\.kubernetes\.([a-z.]+)": ?"([^"\\]+)""#).expect("a valid regex")
    });
    let label = |key: &str| {
        let mut labels = LABEL.captures_iter(inspection);
        Some(labels.find(|label| &label[1] == key)?[2].to_owned())
    };
    Some(Container {
        namespace: label("pod.namespace")?,
        pod: label("pod.name")?,
        name: label("container.name")?,
    })
}
