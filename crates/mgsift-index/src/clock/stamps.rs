//! The times that a gather wrote down. `oc` takes some from the collector's own clock, and writes
//! the last one after the download.

use jiff::{SignedDuration, Timestamp};

use crate::Source;

/// Stamps further apart than this belong to separate collections, unless they are one's two ends.
const LONGEST_PAUSE: SignedDuration = SignedDuration::from_hours(1);
const LONGEST_COLLECTION: SignedDuration = SignedDuration::from_hours(12);

/// The start and the end of a collection, or of one of its parts.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Stamp {
    pub(super) start: Timestamp,
    pub(super) end: Timestamp,
    pub(super) source: Source,
}

impl Stamp {
    /// Each run appends two lines to a `timestamp` file, or one if it is killed.
    pub(crate) fn pairs(source: &Source, times: &[Timestamp]) -> Vec<Self> {
        let runs = times.chunk_by(|a, b| a <= b && b.duration_since(*a) <= LONGEST_COLLECTION);
        runs.flat_map(|run| run.rchunks(2))
            .map(|pair| Self {
                start: pair[0],
                end: pair[pair.len() - 1],
                source: source.clone(),
            })
            .collect()
    }
}

/// The stamps of the newest collection, in order of their ends.
pub(super) fn newest_collection(stamps: &[Stamp]) -> Vec<&Stamp> {
    let mut sorted: Vec<&Stamp> = stamps.iter().collect();
    sorted.sort();
    let (mut first, mut reach) = (0, Timestamp::MIN);
    for (position, stamp) in sorted.iter().enumerate() {
        if stamp.start.duration_since(reach) > LONGEST_PAUSE {
            first = position;
        }
        reach = reach.max(stamp.end);
    }
    let mut newest = sorted.split_off(first);
    newest.sort_by_key(|stamp| stamp.end);
    newest
}
