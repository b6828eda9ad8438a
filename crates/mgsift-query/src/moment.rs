//! Times and durations as a user writes them.

use std::str::FromStr;

use jiff::civil::{DateTime, Time};
use jiff::tz::Offset;
use jiff::{SignedDuration, Timestamp};

use crate::stamps::stamp;

const DAY: SignedDuration = SignedDuration::from_hours(24);

/// A point in time that may depend on when the collection ran. Times without a zone are UTC.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Moment {
    At(Timestamp),
    /// The latest such time of day, up to the collection.
    OfDay(Time),
    Before(SignedDuration),
}

#[derive(Debug, thiserror::Error)]
pub enum MomentError {
    #[error("expected a duration such as 90s, 1h30m or 2d")]
    Duration,
    #[error(
        "expected a time such as 2024-10-24T14:42:00Z or 14:42, or a duration before the collection such as 30m"
    )]
    Time,
    #[error("nothing in the input tells when it was collected, so give a full date and time")]
    NoClock,
    #[error("--since ({}) is later than --until ({})", stamp(*.0), stamp(*.1))]
    Reversed(Timestamp, Timestamp),
}

impl Moment {
    /// The bounds of a period, which must be in order.
    pub fn resolve_period(
        since: Option<Self>,
        until: Option<Self>,
        now: Option<Timestamp>,
    ) -> Result<(Option<Timestamp>, Option<Timestamp>), MomentError> {
        let resolve = |moment: Option<Self>| moment.map(|it| it.resolve(now)).transpose();
        match (resolve(since)?, resolve(until)?) {
            (Some(since), Some(until)) if since > until => Err(MomentError::Reversed(since, until)),
            bounds => Ok(bounds),
        }
    }

    /// `now` is the collection time.
    pub fn resolve(self, now: Option<Timestamp>) -> Result<Timestamp, MomentError> {
        let now = now.ok_or(MomentError::NoClock);
        Ok(match self {
            // Beside times without a year, only the day and the time of day can be compared.
            Self::At(time) => match now {
                Ok(now) if !mgsift_logs::has_year(now) => mgsift_logs::without_year(time),
                _ => time,
            },
            Self::Before(duration) => earlier(now?, duration),
            Self::OfDay(time) => {
                let now = now?;
                let ahead = time.duration_since(Offset::UTC.to_datetime(now).time());
                earlier(
                    now,
                    if ahead.is_positive() {
                        DAY - ahead
                    } else {
                        -ahead
                    },
                )
            }
        })
    }
}

pub(crate) fn earlier(time: Timestamp, by: SignedDuration) -> Timestamp {
    let bound = if by.is_negative() {
        Timestamp::MAX
    } else {
        Timestamp::MIN
    };
    time.checked_sub(by).unwrap_or(bound)
}

/// Reads a length of time, which cannot be negative.
pub fn parse_duration(text: &str) -> Result<SignedDuration, MomentError> {
    mgsift_logs::parse_duration(text)
        .filter(|length| !length.is_negative())
        .ok_or(MomentError::Duration)
}

impl FromStr for Moment {
    type Err = MomentError;

    fn from_str(text: &str) -> Result<Self, MomentError> {
        let civil = || {
            Offset::UTC
                .to_timestamp(text.parse::<DateTime>().ok()?)
                .ok()
        };
        let of_day = || text.contains(':').then(|| text.parse().ok())?;
        (text.parse().ok().or_else(civil).map(Self::At))
            .or_else(|| of_day().map(Self::OfDay))
            .or_else(|| {
                parse_duration(text)
                    .ok()
                    .filter(|_| !text.contains(':'))
                    .map(Self::Before)
            })
            .ok_or(MomentError::Time)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_from_the_collection() {
        let now = "2024-05-02T10:00:00Z".parse().ok();
        for (text, time) in [
            ("90s", "2024-05-02T09:58:30Z"),
            ("1d2h", "2024-05-01T08:00:00Z"),
            ("09:15", "2024-05-02T09:15:00Z"),
            ("23:15:01", "2024-05-01T23:15:01Z"),
            ("2024-04-01 08:00", "2024-04-01T08:00:00Z"),
            ("2024-04-01", "2024-04-01T00:00:00Z"),
            ("2024-04-01T08:00:00+02:00", "2024-04-01T06:00:00Z"),
        ] {
            let moment: Moment = text.parse().unwrap();
            assert_eq!(moment.resolve(now).unwrap().to_string(), time, "{text}");
        }
        for text in ["", "soon", "15", "-5m", "25:00", "1e99d"] {
            assert!(text.parse::<Moment>().is_err(), "{text}");
        }
    }
}
