//! Times as people read them.

use jiff::Timestamp;

/// A time in UTC, to the second. A year that is not known is left out.
pub fn stamp(time: Timestamp) -> String {
    let format = if mgsift_logs::has_year(time) {
        "%F %T"
    } else {
        "%m-%d %T"
    };
    time.strftime(format).to_string()
}

/// `first to last`, without repeating the day.
pub fn period(first: Timestamp, last: Timestamp) -> String {
    match stamp(first) {
        start if start == stamp(last) => start,
        start => format!("{start} to {}", end_stamp(first, last)),
    }
}

pub fn end_stamp(first: Timestamp, last: Timestamp) -> String {
    let day = |time: Timestamp| time.strftime("%F").to_string();
    if day(first) == day(last) {
        last.strftime("%T").to_string()
    } else {
        stamp(last)
    }
}
