//! When something happened, in bounded space.

mod buckets;

use jiff::{SignedDuration, Timestamp};

use buckets::Buckets;

const MINUTE: i64 = 60;
const MAX_BUCKETS: usize = 128;
/// The newest buckets, which are never coarsened.
const FINE_BUCKETS: usize = 24;

/// Counts in time buckets, each with its exact first and last time.
///
/// A bucket starts as one minute. Past the cap, old neighbours merge: first those with no silence
/// between them, which leaves bursts exact, and then those with the shortest silence for their age.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Times {
    buckets: Buckets,
}

/// A run of occurrences.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Burst {
    pub start: Timestamp,
    pub end: Timestamp,
    pub count: u64,
}

impl Burst {
    pub fn length(&self) -> SignedDuration {
        self.end.duration_since(self.start)
    }
}

impl Times {
    pub fn add(&mut self, time: Timestamp) {
        let buckets = self.buckets.open();
        let single = Burst {
            start: time,
            end: time,
            count: 1,
        };
        let after = match buckets.last() {
            Some(last) if last.start <= time => buckets.len(),
            _ => buckets.partition_point(|bucket| bucket.start <= time),
        };
        if after > 0 && buckets[after - 1].takes(&single) {
            buckets[after - 1].absorb(&single);
        } else if buckets.get(after).is_some_and(|next| single.takes(next)) {
            buckets[after].absorb(&single);
        } else {
            buckets.insert(after, single);
            coarsen(buckets);
        }
    }

    /// Past the cap, the result depends on the order of merging, so merge in a fixed order.
    pub fn merge(&mut self, other: &Times) {
        let buckets = self.buckets.open();
        buckets.extend(other.buckets.iter());
        restore_order(buckets);
    }

    pub fn first(&self) -> Option<Timestamp> {
        self.buckets.iter().next().map(|bucket| bucket.start)
    }

    pub fn last(&self) -> Option<Timestamp> {
        self.buckets.iter().next_back().map(|bucket| bucket.end)
    }

    pub fn count(&self) -> u64 {
        self.buckets.iter().map(|bucket| bucket.count).sum()
    }

    /// The occurrences at or after `since`. Those inside a bucket are taken to be evenly spread.
    pub fn count_since(&self, since: Timestamp) -> u64 {
        let share = |bucket: Burst| {
            if since <= bucket.start {
                return bucket.count;
            }
            let part = seconds(since, bucket.end) / seconds(bucket.start, bucket.end);
            let intervals = bucket.count - 1;
            intervals.min(1 + (intervals as f64 * part) as u64)
        };
        self.buckets
            .iter()
            .rev()
            .take_while(|bucket| bucket.end >= since)
            .map(share)
            .sum()
    }

    /// The runs with no silence longer than `gap`, oldest first. A gap under a minute counts as one.
    pub fn bursts(&self, gap: SignedDuration) -> Vec<Burst> {
        let gap = gap.max(SignedDuration::from_secs(MINUTE));
        let mut bursts = Vec::from_iter(self.buckets.iter());
        join(&mut bursts, |burst, next| {
            next.start.duration_since(burst.end) <= gap
        });
        bursts
    }

    /// Moves every time, as when it gets its year.
    pub fn map(&mut self, change: impl Fn(Timestamp) -> Timestamp) {
        let buckets = self.buckets.open();
        for bucket in buckets.iter_mut() {
            let (start, end) = (change(bucket.start), change(bucket.end));
            (bucket.start, bucket.end) = (start.min(end), start.max(end));
        }
        restore_order(buckets);
        self.pack();
    }

    /// Takes less memory, until it is next changed.
    pub(crate) fn pack(&mut self) {
        self.buckets.pack();
    }
}

fn restore_order(buckets: &mut Vec<Burst>) {
    buckets.sort();
    join(buckets, Burst::takes);
    coarsen(buckets);
}

fn coarsen(buckets: &mut Vec<Burst>) {
    while buckets.len() > MAX_BUCKETS {
        let newest = buckets[buckets.len() - 1].end.as_second();
        let old = &buckets[..buckets.len() - FINE_BUCKETS];
        let mut cheapest = (f64::INFINITY, 0);
        for (index, [older, newer]) in old.array_windows().enumerate() {
            let cost = merge_cost(older, newer, newest);
            if cost < cheapest.0 {
                cheapest = (cost, index);
            }
        }
        let newer = buckets.remove(cheapest.1 + 1);
        buckets[cheapest.1].absorb(&newer);
    }
}

/// Under 1 for neighbours with no silence between them, and over 1 for all others.
fn merge_cost(older: &Burst, newer: &Burst, newest: i64) -> f64 {
    let age = (newest - older.start.as_second() + MINUTE) as f64;
    if newer.start.duration_since(older.end) <= SignedDuration::from_secs(MINUTE) {
        (newer.end.as_second() - older.start.as_second()) as f64 / age
    } else {
        1.0 + (newer.start.as_second() - older.end.as_second()) as f64 / age.sqrt()
    }
}

impl Burst {
    /// Whether `next`, which starts no earlier, belongs in the same bucket.
    fn takes(&self, next: &Burst) -> bool {
        let minute = |time: Timestamp| time.as_second().div_euclid(MINUTE);
        next.start <= self.end || minute(self.start) == minute(next.end)
    }

    fn absorb(&mut self, other: &Burst) {
        self.start = self.start.min(other.start);
        self.end = self.end.max(other.end);
        self.count += other.count;
    }
}

fn join(bursts: &mut Vec<Burst>, together: impl Fn(&Burst, &Burst) -> bool) {
    bursts.dedup_by(|next, kept| {
        let joined = together(kept, next);
        if joined {
            kept.absorb(next);
        }
        joined
    });
}

fn seconds(from: Timestamp, to: Timestamp) -> f64 {
    to.duration_since(from).as_secs_f64()
}
