//! Times without a year (klog, journal, monitor), and how they get one.
//!
//! They are parsed into a placeholder leap year that no real stamp can have. Within a log, those
//! past New Year move a whole placeholder year on, so that they keep their order.

use jiff::tz::Offset;
use jiff::{SignedDuration, Timestamp};

pub(crate) const PLACEHOLDER_YEAR: i16 = 1904;
const PLACEHOLDER_START: i64 = -2_082_844_800;
const DAY: i64 = 86_400;
const LEAP_YEAR: i64 = 366 * DAY;
/// How far a line may lie before the log's first line and still be of the same year.
const DISORDER: i64 = 60 * DAY;

/// Whether a time from this crate has its true year, not the placeholder.
pub fn has_year(time: Timestamp) -> bool {
    !(-1..=1).contains(&lap(time))
}

/// Gives a time without a year the latest year that puts it no later than a day after `now`.
pub fn anchor_time(time: Timestamp, now: Timestamp) -> Timestamp {
    Anchor::new(time, now).apply(time)
}

/// Moves `time`, which has no year, into the twelve months that begin shortly before `first`.
pub(crate) fn follow(first: Timestamp, time: Timestamp) -> Timestamp {
    match (time.as_second() - first.as_second() + DISORDER).div_euclid(LEAP_YEAR) {
        0 => time,
        laps => shift(time, -laps * LEAP_YEAR),
    }
}

/// The same day and time of day, in the placeholder year.
pub fn without_year(time: Timestamp) -> Timestamp {
    let civil = Offset::UTC
        .to_datetime(time)
        .with()
        .year(PLACEHOLDER_YEAR)
        .build();
    civil
        .and_then(|civil| Offset::UTC.to_timestamp(civil))
        .unwrap_or(time)
}

/// The true year of the placeholder year, for one log.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Anchor {
    year: i64,
}

impl Anchor {
    /// `newest` is the log's newest time without a year. The day of slack allows for its zone.
    pub(crate) fn new(newest: Timestamp, now: Timestamp) -> Self {
        let limit = shift(now, DAY);
        let latest = i64::from(Offset::UTC.to_datetime(limit).year());
        // The 29th of February can be eight years away.
        let year = (latest - 8..=latest)
            .rev()
            .find(|&year| in_year(newest, year).is_some_and(|time| time <= limit))
            .unwrap_or(latest);
        Self {
            year: year - lap(newest),
        }
    }

    pub(crate) fn apply(self, time: Timestamp) -> Timestamp {
        if has_year(time) {
            return time;
        }
        let year = self.year + lap(time);
        in_year(time, year)
            .or_else(|| in_year(shift(time, -DAY), year))
            .unwrap_or(time)
    }
}

pub(crate) fn shift(time: Timestamp, seconds: i64) -> Timestamp {
    time.checked_add(SignedDuration::from_secs(seconds))
        .unwrap_or(time)
}

/// How many placeholder years `time` has been moved by.
fn lap(time: Timestamp) -> i64 {
    // Before 1970, `as_second` rounds up.
    let second = time.as_second() - i64::from(time.subsec_nanosecond() < 0);
    (second - PLACEHOLDER_START).div_euclid(LEAP_YEAR)
}

fn in_year(time: Timestamp, year: i64) -> Option<Timestamp> {
    let civil = Offset::UTC.to_datetime(shift(time, -lap(time) * LEAP_YEAR));
    let moved = civil.with().year(i16::try_from(year).ok()?).build().ok()?;
    Offset::UTC.to_timestamp(moved).ok()
}
