//! What was slow, from the tallies that the checks of etcd keep too.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use jiff::{SignedDuration, Timestamp};
use mgsift_cluster::etcd::{
    self, CONTAINERS, LATE_HEARTBEAT, LEADER_KNOWN, SLOW_APPLY, SLOW_READ, SLOW_SYNC,
    in_member_logs,
};
use mgsift_index::{Index, Log, LogOrigin, Needs, Watch};
use mgsift_logs::{Histogram, Tally, Times, parse_duration};
use schemars::JsonSchema;
use serde::Serialize;

use crate::setting::Collection;

static COMPACTED: LazyLock<Watch> = LazyLock::new(|| {
    in_member_logs(
        r#"finished scheduled compaction.{0,60}?took(?:": ?"| )(?P<took>[0-9][0-9.hm]*s)?"#,
    )
    .measuring("took")
});
static DEFRAGMENTED: LazyLock<Watch> = LazyLock::new(|| {
    in_member_logs(
        r#"finished defragmenting (?:directory|the storage backend)|"msg": ?"defragmented""#,
    )
});

const STEPS: i32 = 48;
/// The ranges of duration that are counted apart, each with its start in seconds.
pub(super) const BANDS: [(f64, &str); 7] = [
    (0.0, "<0.2s"),
    (0.2, "0.2s"),
    (0.3, "0.3s"),
    (0.5, "0.5s"),
    (1.0, "1s"),
    (2.0, "2s"),
    (5.0, "≥5s"),
];
/// A shorter log shows too little to clear a member.
const ENOUGH: SignedDuration = SignedDuration::from_mins(10);
/// A member logs a compaction every 5 minutes, so a longer silence is a log that was cut off.
const SILENCE: SignedDuration = SignedDuration::from_mins(20);

pub(super) type Logs<'a> = BTreeMap<String, Vec<&'a Log>>;

/// What all the logs of one member hold.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct MemberLog {
    pub files: Vec<String>,
    #[schemars(with = "Option<String>")]
    pub from: Option<Timestamp>,
    #[schemars(with = "Option<String>")]
    pub to: Option<Timestamp>,
    /// Without the gaps between its files.
    pub covered_seconds: i64,
    /// A quicker request is not logged. Only JSON logs tell it, and only in the line of a slow one.
    pub apply_threshold_seconds: Option<f64>,
    pub slow_applies: Slow,
    /// Those of over a second, since no other is logged.
    pub slow_fsyncs: Slow,
    pub late_heartbeats: u64,
    pub delayed_reads: u64,
    pub compactions: u64,
    pub compaction_seconds: Option<Durations>,
    /// When each ended. Those within a minute count as one.
    #[schemars(with = "Vec<String>")]
    pub defragmentations: Vec<Timestamp>,
}

/// The operations of one kind that were slow enough to be logged.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Slow {
    pub count: u64,
    /// Those of a second or more.
    pub long: u64,
    pub seconds: Option<Durations>,
    #[schemars(with = "Option<String>")]
    pub last_at: Option<Timestamp>,
    #[schemars(with = "Option<String>")]
    pub last_long_at: Option<Timestamp>,
    /// The count in each equal step of the [`Period`], or `None` where there is no log.
    pub steps: Vec<Option<u64>>,
    pub long_steps: Vec<Option<u64>>,
    #[serde(skip)]
    pub(super) bands: Vec<u64>,
}

/// The maximum is exact. The percentiles come from a histogram, and are within 7%.
#[derive(Clone, Copy, Debug, Serialize, JsonSchema)]
pub struct Durations {
    pub p50: f64,
    pub p99: f64,
    pub max: f64,
}

#[derive(Clone, Copy, Debug, Serialize, JsonSchema)]
pub struct Period {
    #[schemars(with = "String")]
    pub from: Timestamp,
    /// The second after the last line.
    #[schemars(with = "String")]
    pub to: Timestamp,
}

pub(super) fn needs() -> Needs {
    Needs::watching(&[&SLOW_APPLY, &SLOW_SYNC, &SLOW_READ, &LATE_HEARTBEAT])
        .and(Needs::watching(&[&COMPACTED, &DEFRAGMENTED]))
}

pub(super) fn by_member(index: &Index) -> Logs<'_> {
    let mut logs = Logs::new();
    for log in index.logs() {
        let Some(member) = writer(index, log) else {
            continue;
        };
        let own = logs.entry(member.into()).or_default();
        // A crashed container's current log is often a copy of its previous one.
        let extent = |log: &Log| (log.scan.lines, log.scan.first_time, log.scan.last_time);
        if log.scan.last_time.is_none() || own.iter().all(|it| extent(it) != extent(log)) {
            own.push(log);
        }
    }
    logs
}

fn writer<'a>(index: &Index, log: &'a Log) -> Option<&'a str> {
    if !SLOW_APPLY.covers_log(&log.origin) {
        return None;
    }
    match &log.origin {
        LogOrigin::Container(container, _) => match etcd::member_of_pod(&container.pod) {
            Some(name) if name.starts_with("guard-") || name.starts_with("quorum-guard-") => None,
            Some(name) => Some(name),
            None => CONTAINERS
                .contains(&&*container.name)
                .then_some(&container.pod),
        },
        LogOrigin::Host { unit, node } if CONTAINERS.contains(&&**unit) => {
            Some(node.as_deref().unwrap_or(unit))
        }
        // Text that was given by itself is a member's if it reads like it.
        LogOrigin::Loose => {
            let watches = [&SLOW_APPLY, &SLOW_SYNC, &SLOW_READ, &LATE_HEARTBEAT];
            let mut watches = watches.into_iter().chain([&COMPACTED, &LEADER_KNOWN]);
            let is_etcd = watches.any(|watch| tallies(index, &[log], watch).next().is_some());
            log.source.path.rsplit('/').next().filter(|_| is_etcd)
        }
        _ => None,
    }
}

pub(super) fn tallies<'a, 'l>(
    index: &Index,
    logs: &'l [&'a Log],
    watch: &Watch,
) -> impl Iterator<Item = &'a Tally> + use<'a, 'l> {
    let position = index.watches().binary_search(watch).ok();
    let all = logs.iter().flat_map(|log| &log.scan.tallies);
    all.filter(move |tally| Some(tally.pattern) == position)
}

fn extent(log: &Log, collection: Collection) -> Option<(Timestamp, Timestamp)> {
    (collection.dated(log.scan.first_time)).zip(collection.dated(log.scan.last_time))
}

impl Period {
    pub(super) fn of<'a>(
        logs: impl Iterator<Item = &'a Log>,
        collection: Collection,
    ) -> Option<Self> {
        let extents = logs.filter_map(|log| extent(log, collection));
        let (from, last) = extents.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))?;
        let to = last.checked_add(SignedDuration::from_secs(1)).ok()?;
        Some(Self { from, to })
    }

    fn steps(self) -> impl Iterator<Item = (Timestamp, Timestamp)> {
        let length = self.to.duration_since(self.from);
        let edge = move |step| self.from + length * step / STEPS;
        (0..STEPS).map(move |step| (edge(step), edge(step + 1)))
    }
}

/// Several tallies as one.
#[derive(Default)]
struct Sum {
    count: u64,
    times: Times,
    durations: Histogram,
}

impl<'a> FromIterator<&'a Tally> for Sum {
    fn from_iter<Tallies: IntoIterator<Item = &'a Tally>>(tallies: Tallies) -> Self {
        let mut sum = Self::default();
        for tally in tallies {
            sum.count += tally.count;
            sum.times.merge(&tally.times);
            if let Some(histogram) = &tally.histogram {
                sum.durations.merge(histogram);
            }
        }
        sum
    }
}

impl Sum {
    fn seconds(&self) -> Option<Durations> {
        let at = |share| Some((self.durations.quantile(share)? * 1e6).round() / 1e6);
        Some(Durations {
            p50: at(0.5)?,
            p99: at(0.99)?,
            max: at(1.0)?,
        })
    }

    fn bands(&self) -> Vec<u64> {
        let from = |band: usize| match BANDS.get(band) {
            Some((start, _)) => self.durations.count_above(start.next_down()),
            None => 0,
        };
        Vec::from_iter((0..BANDS.len()).map(|band| from(band).saturating_sub(from(band + 1))))
    }
}

impl MemberLog {
    pub(super) fn read(
        index: &Index,
        logs: &[&Log],
        period: Option<Period>,
        collection: Collection,
    ) -> Self {
        let extents = Vec::from_iter(logs.iter().filter_map(|log| extent(log, collection)));
        let steps = |times: &Times| {
            let steps = period.into_iter().flat_map(Period::steps);
            Vec::from_iter(steps.map(|(start, end)| {
                let count = (times.count_since(start)).saturating_sub(times.count_since(end));
                let is_covered = extents.iter().any(|(from, to)| *from < end && start <= *to);
                (is_covered || count > 0).then_some(count)
            }))
        };
        let slow = |all: &Sum, long: &Sum| Slow {
            count: all.count,
            long: long.count,
            seconds: all.seconds(),
            last_at: collection.dated(all.times.last()),
            last_long_at: collection.dated(long.times.last()),
            steps: steps(&all.times),
            long_steps: steps(&long.times),
            bands: all.bands(),
        };
        let of = |watch: &Watch| tallies(index, logs, watch);
        let sum = |watch: &Watch| Sum::from_iter(of(watch));
        let long = of(&SLOW_APPLY).filter(|it| it.subject.iter().all(String::is_empty));
        let (syncs, compactions) = (sum(&SLOW_SYNC), sum(&COMPACTED));
        let defragmentations = sum(&DEFRAGMENTED).times.bursts(SignedDuration::ZERO);
        Self {
            files: logs.iter().map(|log| log.source.path.to_string()).collect(),
            from: extents.iter().map(|it| it.0).min(),
            to: extents.iter().map(|it| it.1).max(),
            covered_seconds: covered(extents.clone()).as_secs(),
            apply_threshold_seconds: (of(&SLOW_APPLY).flat_map(|tally| &tally.hits))
                .filter_map(|hit| threshold(&hit.line.text))
                .reduce(f64::max),
            slow_applies: slow(&sum(&SLOW_APPLY), &long.collect()),
            slow_fsyncs: slow(&syncs, &syncs),
            late_heartbeats: sum(&LATE_HEARTBEAT).count,
            delayed_reads: sum(&SLOW_READ).count,
            compactions: compactions.count,
            compaction_seconds: compactions.seconds(),
            defragmentations: (defragmentations.iter())
                .filter_map(|it| collection.dated(Some(it.end)))
                .collect(),
        }
    }

    /// What is lacking of it, if it cannot clear its member.
    pub(super) fn shortcoming(&self, index: &Index) -> Option<&'static str> {
        match index.clock().zip(self.to) {
            None => Some("the times in the log"),
            Some((clock, end)) if !clock.is_recent(end, SILENCE) => Some("the end of the log"),
            _ if self.covered_seconds < ENOUGH.as_secs() => Some("10 minutes or more of the log"),
            _ => None,
        }
    }
}

/// The length of the union of these periods.
fn covered(mut extents: Vec<(Timestamp, Timestamp)>) -> SignedDuration {
    extents.sort();
    let (mut sum, mut reached) = (SignedDuration::ZERO, Timestamp::MIN);
    for (from, to) in extents {
        sum += to.max(reached).duration_since(from.max(reached));
        reached = reached.max(to);
    }
    sum
}

fn threshold(line: &str) -> Option<f64> {
    let (_, rest) = line.split_once("expected-duration")?;
    let value = rest.trim_start_matches(['\\', '"', ':', ' ']);
    Some(parse_duration(value.split(['\\', '"']).next()?)?.as_secs_f64())
}
