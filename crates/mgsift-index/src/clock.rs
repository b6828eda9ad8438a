//! "Now" for an archive: never the wall clock, and never a file's mtime.

use jiff::{SignedDuration, Timestamp};
use mgsift_document::Node;
use rayon::prelude::*;

use crate::{Event, Log, Object, kinds, time_of};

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

/// Stamps further apart than this belong to separate collections.
const LONGEST_PAUSE: SignedDuration = SignedDuration::from_hours(1);
/// How long a collection is taken to have run when it did not say.
const USUAL_LENGTH: SignedDuration = SignedDuration::from_mins(2);

impl Clock {
    /// Whether something happened within `window` before the gather began, or later.
    pub fn is_recent(self, time: Timestamp, window: SignedDuration) -> bool {
        self.began.duration_since(time) <= window
    }

    /// The time to report, which is unknown when the year is.
    pub fn collected_at(self) -> Option<Timestamp> {
        (self.basis != ClockBasis::Yearless).then_some(self.now)
    }

    /// The newest collection among the times that `timestamp` files hold.
    pub(crate) fn recorded(mut stamps: Vec<Timestamp>) -> Option<Self> {
        stamps.sort_unstable();
        let newest = stamps
            .chunk_by(|a, b| b.duration_since(*a) <= LONGEST_PAUSE)
            .next_back()?;
        Some(Self {
            began: *newest.first()?,
            now: *newest.last()?,
            basis: ClockBasis::Recorded,
        })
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
    pub(crate) fn inferred(objects: &[&Object], logs: &[Log]) -> Option<Self> {
        let (dated, yearless): (Vec<&Log>, Vec<&Log>) =
            logs.iter().partition(|log| log.scan.has_year());
        let newest_line = |logs: &[&Log]| logs.iter().filter_map(|log| log.scan.last_time).max();
        let newest_change = objects
            .par_iter()
            .filter_map(|object| newest_time(object))
            .max();
        let ticks = |object: &&Object| {
            [&kinds::EVENT, &kinds::NODE, &kinds::LEASE].contains(&object.kind())
        };
        let (now, basis) = match newest_change.max(newest_line(&dated)) {
            Some(now) if newest_line(&dated).is_some() || objects.iter().any(ticks) => {
                (now, ClockBasis::Inferred)
            }
            Some(now) => (now, ClockBasis::LowerBound),
            None => (newest_line(&yearless)?, ClockBasis::Yearless),
        };
        Some(Self {
            began: now.checked_sub(USUAL_LENGTH).unwrap_or(now),
            now,
            basis,
        })
    }
}

/// Deletion times are left out: they lie in the future.
fn newest_time(object: &Object) -> Option<Timestamp> {
    const IN_CONDITIONS: [&str; 4] = [
        "lastTransitionTime",
        "lastHeartbeatTime",
        "lastUpdateTime",
        "lastProbeTime",
    ];
    const IN_STATES: [&str; 3] = [
        "state.running.startedAt",
        "state.terminated.finishedAt",
        "lastState.terminated.finishedAt",
    ];
    let kind = object.kind();
    if *kind == kinds::EVENT {
        return Event(object).last_time();
    }
    let conditions = object
        .conditions()
        .flat_map(|condition| IN_CONDITIONS.map(|key| condition.node().get(key)));
    let others: Vec<Node<'_>> = if *kind == kinds::POD {
        let statuses = object.at("status.containerStatuses").items();
        statuses
            .flat_map(|status| IN_STATES.map(|path| status.at(path)))
            .collect()
    } else if *kind == kinds::CLUSTER_VERSION {
        let history = object.at("status.history").items();
        history
            .flat_map(|entry| [entry.get("startedTime"), entry.get("completionTime")])
            .collect()
    } else if *kind == kinds::LEASE {
        vec![object.at("spec.renewTime")]
    } else {
        Vec::new()
    };
    let fields = conditions.chain(others);
    fields.filter_map(time_of).chain(object.created_at()).max()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_earlier_collection_does_not_move_the_start() {
        let stamps = [
            "2024-05-02T10:04:00Z",
            "2024-05-01T09:00:00Z",
            "2024-05-02T10:00:00Z",
        ]
        .map(|text| text.parse().unwrap());
        let clock = Clock::recorded(stamps.to_vec()).unwrap();
        assert_eq!((clock.began, clock.now), (stamps[2], stamps[0]));
    }
}
