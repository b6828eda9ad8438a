//! "Now" for an archive: never the wall clock, and never a file's mtime.

mod stamps;
mod witnesses;

use jiff::{SignedDuration, Timestamp};

pub(crate) use self::stamps::Stamp;
pub(crate) use self::witnesses::Witnesses;
use crate::{Kind, Problem, kinds};

/// When the collection ran.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clock {
    pub began: Timestamp,
    /// The end of the collection. Ages are measured from it.
    pub now: Timestamp,
    pub basis: ClockBasis,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ClockBasis {
    /// The gather wrote it down.
    Recorded,
    /// The newest of many events, heartbeats or log lines, which is close to the truth.
    Inferred,
    /// The newest change to a few objects. The collection may have run much later.
    LowerBound,
    /// Only ages and log lines without a year tell, so the year is a placeholder.
    Yearless,
}

/// A kubelet reports its status this often, so a live cluster's newest data is no older.
const HEARTBEAT: SignedDuration = SignedDuration::from_mins(5);
/// Data older than this shows a cluster that has stopped, rather than a wrong clock.
const LARGEST_SKEW: SignedDuration = SignedDuration::from_hours(26);
/// Any more of a collection's length is taken to be its download.
const LONGEST_READING: SignedDuration = SignedDuration::from_mins(15);
/// How long a collection is taken to have run when it did not say.
const USUAL_LENGTH: SignedDuration = SignedDuration::from_mins(2);

impl Clock {
    /// The kinds that tell the time of a gather. Whoever reads the clock must load them.
    pub const KINDS: [&Kind; 7] = [
        &kinds::EVENT,
        &kinds::NODE,
        &kinds::LEASE,
        &kinds::POD,
        &kinds::CLUSTER_VERSION,
        &kinds::CLUSTER_OPERATOR,
        &kinds::MACHINE_CONFIG_POOL,
    ];

    /// Whether something happened within `window` before the gather began, or later.
    pub fn is_recent(self, time: Timestamp, window: SignedDuration) -> bool {
        self.began.duration_since(time) <= window
    }

    /// The time to report, which is unknown when the year is.
    pub fn collected_at(self) -> Option<Timestamp> {
        (self.basis != ClockBasis::Yearless).then_some(self.now)
    }

    /// For audit logs alone, which end when they were collected.
    pub(crate) fn audited(end: Timestamp) -> Self {
        Self {
            began: end,
            now: end,
            basis: ClockBasis::Inferred,
        }
    }

    pub(crate) fn recorded_at(now: Timestamp) -> Self {
        Self {
            began: now,
            now,
            basis: ClockBasis::Recorded,
        }
    }

    /// The newest collection that `timestamp` files record, corrected by the cluster's own data,
    /// and a notice of any correction.
    pub(crate) fn recorded(
        stamps: &[Stamp],
        witnesses: &Witnesses<'_>,
    ) -> Option<(Self, Option<Problem>)> {
        let stamps = stamps::newest_collection(stamps);
        let (last, earlier) = stamps.split_last()?;
        let written = Self {
            began: stamps.iter().map(|stamp| stamp.start).min()?,
            now: last.end,
            basis: ClockBasis::Recorded,
        };
        let clock = (written.if_behind(witnesses))
            .or_else(|| written.if_ahead(earlier.last().map(|stamp| stamp.end), witnesses))
            .unwrap_or(written);
        let skew = written.now.duration_since(clock.now);
        let why = match skew.is_positive() {
            true => {
                "after the cluster's data ends, so the collector's clock is fast or the download was slow"
            }
            false => {
                "before the cluster's data ends, so the collector's clock is slow or the gather was cut short"
            }
        };
        let notice = (!skew.is_zero()).then(|| {
            let skew = SignedDuration::from_mins(skew.abs().as_mins());
            let message = format!(
                "clock skew: its last time is {skew:#} {why}; times follow the cluster's clock"
            );
            Problem::notice(&last.source, message)
        });
        Some((clock, notice))
    }

    /// The correction for stamps that end before the nodes last reported.
    fn if_behind(self, witnesses: &Witnesses<'_>) -> Option<Self> {
        let heartbeat = witnesses.heartbeat()?;
        if heartbeat.duration_since(self.now) <= HEARTBEAT {
            return None;
        }
        let latest = heartbeat.saturating_add(HEARTBEAT).ok()?;
        Some(self.moved_to(witnesses.newest()?.min(latest)))
    }

    /// The correction for stamps that go on after the cluster's data ends.
    fn if_ahead(self, earlier_end: Option<Timestamp>, witnesses: &Witnesses<'_>) -> Option<Self> {
        let is_near = |time: Timestamp, later: Timestamp| later.duration_since(time) <= HEARTBEAT;
        // Logs usually confirm the stamps, which saves parsing every pod and event.
        let line = witnesses.newest_line();
        if line.is_some_and(|line| line >= self.began && is_near(line, self.now)) {
            return None;
        }
        let (newest, is_proof) = (witnesses.newest()?, witnesses.never_rest());
        let began = match is_proof {
            true => self.began.min(newest),
            false => self.began,
        };
        if is_near(newest, self.now) {
            return Some(Self { began, ..self });
        }
        // The gather's pod wrote its own end, by the cluster's clock and before the download.
        let pods_end = earlier_end
            .filter(|end| is_near(*end, newest) && (!is_proof || is_near(newest, self.began)));
        match pods_end {
            Some(end) if is_near(end, self.now) => Some(Self { began, ..self }),
            Some(end) => Some(Self {
                began,
                now: end.max(newest),
                ..self
            }),
            None if is_proof && self.now.duration_since(newest) <= LARGEST_SKEW => {
                let moved = self.moved_to(newest);
                Some(Self {
                    began: moved.began.min(began),
                    ..moved
                })
            }
            None => None,
        }
    }

    /// A collection of the same length that ended at `now`.
    fn moved_to(self, now: Timestamp) -> Self {
        let length = (self.now.duration_since(self.began)).clamp(USUAL_LENGTH, LONGEST_READING);
        Self {
            began: now.checked_sub(length).unwrap_or(now),
            now,
            basis: ClockBasis::Inferred,
        }
    }

    /// The clock of a transcript, whose ages count back from `now`.
    pub(crate) fn ending_at(now: Timestamp) -> Self {
        Self {
            began: now.checked_sub(USUAL_LENGTH).unwrap_or(now),
            now,
            basis: match mgsift_logs::has_year(now) {
                true => ClockBasis::Inferred,
                false => ClockBasis::Yearless,
            },
        }
    }

    /// The newest moment that objects and logs record as past.
    pub(crate) fn inferred(witnesses: &Witnesses<'_>) -> Option<Self> {
        let (now, basis) = match witnesses.newest() {
            Some(now) if witnesses.tick() => (now, ClockBasis::Inferred),
            Some(now) => (now, ClockBasis::LowerBound),
            None => (*witnesses.log_ends.iter().max()?, ClockBasis::Yearless),
        };
        Some(Self {
            began: now.checked_sub(USUAL_LENGTH).unwrap_or(now),
            now,
            basis,
        })
    }
}
