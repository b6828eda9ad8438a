//! Counts, rates and latencies of requests, by one of their fields.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::sync::Mutex;

use jiff::{SignedDuration, Timestamp};

use crate::{Entry, Filter, Map, Request, lock};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dimension {
    User,
    Verb,
    Resource,
    Namespace,
    Code,
    Agent,
}

impl Dimension {
    pub fn name(self) -> &'static str {
        match self {
            Self::User => "user",
            Self::Verb => "verb",
            Self::Resource => "resource",
            Self::Namespace => "namespace",
            Self::Code => "code",
            Self::Agent => "agent",
        }
    }

    fn of<'a>(self, request: &Request<'a>) -> Cow<'a, str> {
        match self {
            Self::User => request.user.text(),
            Self::Verb => request.verb.into(),
            Self::Resource => request.target(),
            Self::Namespace => request.namespace.into(),
            Self::Code if request.code == 0 => "".into(),
            Self::Code => request.code.to_string().into(),
            Self::Agent => request.client().into(),
        }
    }
}

/// The requests that share one value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Group {
    /// Empty for requests that lack the field.
    pub value: String,
    pub requests: u64,
    pub failed: u64,
    /// The 50th, 90th and 99th percentile, each at most a quarter too high, and the exact maximum.
    /// `None` for watches.
    pub latencies: Option<[SignedDuration; 4]>,
    /// The requests in each [slot](Ranking::slot) of time.
    pub course: Vec<u64>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ranking {
    /// The greatest first.
    pub groups: Vec<Group>,
    /// How many values there were.
    pub values: usize,
    pub requests: u64,
    /// Requests that are in no group, because the values were too many.
    pub ungrouped: u64,
    /// When the first and the last request were received.
    pub period: Option<(Timestamp, Timestamp)>,
    pub slot: SignedDuration,
}

const SLOTS: i64 = 32;
/// Four to each doubling, from 64 µs to over a minute.
const LATENCY_STEPS: usize = 80;
const MOST_VALUES: usize = 250_000;

/// It may hear from many threads at once.
pub struct Top {
    filter: Filter,
    dimension: Dimension,
    table: Mutex<Table>,
}

#[derive(Default)]
struct Table {
    counts: Map<Box<str>, Box<Counts>>,
    period: Option<(Timestamp, Timestamp)>,
    /// A slot is two to this power of seconds long. It grows until the period fits the slots.
    scale: u32,
    requests: u64,
    ungrouped: u64,
}

struct Counts {
    requests: u64,
    failed: u64,
    slowest: SignedDuration,
    /// A ring, by the number of the slot since the epoch.
    slots: [u32; SLOTS as usize],
    latencies: [u32; LATENCY_STEPS],
}

impl Top {
    pub fn new(filter: Filter, dimension: Dimension) -> Self {
        Self {
            filter,
            dimension,
            table: Mutex::default(),
        }
    }

    pub fn hear(&self, entries: &[Entry<'_>]) {
        let admitted = entries.iter().filter(|entry| self.filter.admits(entry));
        let valued = admitted.map(|it| (self.dimension.of(&it.request), &it.request));
        let valued: Vec<_> = valued.collect();
        let mut table = lock(&self.table);
        for (value, request) in valued {
            table.count(&value, request);
        }
    }

    pub fn ranking(&self, most: usize) -> Ranking {
        let table = lock(&self.table);
        let all = table.counts.iter();
        let mut all: Vec<(&str, &Counts)> = all.map(|(key, it)| (&**key, &**it)).collect();
        all.sort_unstable_by_key(|(value, counts)| (Reverse(counts.requests), *value));
        let group = |(value, counts): (&str, &Counts)| Group {
            value: value.to_string(),
            requests: counts.requests,
            failed: counts.failed,
            latencies: counts.percentiles(),
            course: (table.slots().map(|slot| counts.slots[ring(slot)].into())).collect(),
        };
        Ranking {
            values: all.len(),
            groups: all.into_iter().take(most).map(group).collect(),
            requests: table.requests,
            ungrouped: table.ungrouped,
            period: table.period,
            slot: SignedDuration::from_secs(1 << table.scale),
        }
    }
}

impl Table {
    fn count(&mut self, value: &str, request: &Request<'_>) {
        self.cover(request.received_at);
        self.requests += 1;
        let slot = ring(request.received_at.as_second() >> self.scale);
        if let Some(counts) = self.counts.get_mut(value) {
            counts.add(request, slot);
        } else if self.counts.len() < MOST_VALUES {
            let mut counts = Box::new(Counts {
                requests: 0,
                failed: 0,
                slowest: SignedDuration::ZERO,
                slots: [0; _],
                latencies: [0; _],
            });
            counts.add(request, slot);
            self.counts.insert(value.into(), counts);
        } else {
            self.ungrouped += 1;
        }
    }

    fn slots(&self) -> std::ops::Range<i64> {
        let slot = |time: Timestamp| time.as_second() >> self.scale;
        (self.period).map_or(0..0, |(first, last)| slot(first)..slot(last) + 1)
    }

    /// Makes the period take in `time`, and merges slots if they then no longer fit.
    fn cover(&mut self, time: Timestamp) {
        let (before, scale) = (self.slots(), self.scale);
        let (first, last) = self.period.unwrap_or((time, time));
        self.period = Some((first.min(time), last.max(time)));
        while self.slots().end - self.slots().start > SLOTS {
            self.scale += 1;
        }
        if self.scale > scale {
            for counts in self.counts.values_mut() {
                let old = std::mem::take(&mut counts.slots);
                for slot in before.clone() {
                    let merged = &mut counts.slots[ring(slot >> (self.scale - scale))];
                    *merged = merged.saturating_add(old[ring(slot)]);
                }
            }
        }
    }
}

fn ring(slot: i64) -> usize {
    slot.rem_euclid(SLOTS) as usize
}

impl Counts {
    fn add(&mut self, request: &Request<'_>, slot: usize) {
        self.requests += 1;
        self.failed += u64::from(request.has_failed());
        self.slots[slot] = self.slots[slot].saturating_add(1);
        if let Some(latency) = request.latency() {
            self.slowest = self.slowest.max(latency);
            let micros = latency.as_micros().max(64) as u64;
            let doublings = micros.ilog2();
            let step = (doublings - 6) as usize * 4 + (micros >> (doublings - 2)) as usize % 4;
            let count = &mut self.latencies[step.min(LATENCY_STEPS - 1)];
            *count = count.saturating_add(1);
        }
    }

    fn percentiles(&self) -> Option<[SignedDuration; 4]> {
        let timed: u64 = self.latencies.iter().copied().map(u64::from).sum();
        let percentile = |share: u64| {
            let mut seen = 0;
            let step = self.latencies[..LATENCY_STEPS - 1]
                .iter()
                .position(|count| {
                    seen += u64::from(*count);
                    seen * 100 >= timed * share
                });
            let end =
                |step: usize| SignedDuration::from_micros((5 + step as i64 % 4) << (step / 4 + 4));
            step.map_or(self.slowest, |step| end(step).min(self.slowest))
        };
        (timed > 0).then(|| [50, 90, 99, 100].map(percentile))
    }
}
