//! Durations, rounded as `oc` rounds them.

use jiff::SignedDuration;

/// A number of seconds, and its letter.
type Unit = (i64, char);

const SECOND: Unit = (1, 's');
const MINUTE: Unit = (60, 'm');
const HOUR: Unit = (3600, 'h');
const DAY: Unit = (86_400, 'd');
const YEAR: Unit = (365 * DAY.0, 'y');

/// A duration in its one most telling unit: `45s`, `60m`, `5h`, `12d`.
pub fn brief_duration(duration: SignedDuration) -> String {
    // What changed while the gather ran is `0s` old.
    let seconds = duration.as_secs().max(0);
    let ((size, letter), _) = units(seconds);
    format!("{}{letter}", seconds / size)
}

/// As in the AGE column, which adds a second unit while the first number is small: `9m59s`.
pub fn human_duration(duration: SignedDuration) -> String {
    let (seconds, whole) = (duration.as_secs().max(0), brief_duration(duration));
    let ((size, _), finer) = units(seconds);
    match finer.map(|(finer, letter)| (seconds % size / finer, letter)) {
        Some((rest @ 1.., letter)) => format!("{whole}{rest}{letter}"),
        _ => whole,
    }
}

fn units(seconds: i64) -> (Unit, Option<Unit>) {
    match seconds {
        _ if seconds < 2 * MINUTE.0 => (SECOND, None),
        _ if seconds < 10 * MINUTE.0 => (MINUTE, Some(SECOND)),
        _ if seconds < 3 * HOUR.0 => (MINUTE, None),
        _ if seconds < 8 * HOUR.0 => (HOUR, Some(MINUTE)),
        _ if seconds < 2 * DAY.0 => (HOUR, None),
        _ if seconds < 8 * DAY.0 => (DAY, Some(HOUR)),
        _ if seconds < 2 * YEAR.0 => (DAY, None),
        _ if seconds < 8 * YEAR.0 => (YEAR, Some(DAY)),
        _ => (YEAR, None),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rounds_as_oc_does() {
        for (seconds, brief, human) in [
            (-30, "0s", "0s"),
            (119, "119s", "119s"),
            (120, "2m", "2m"),
            (599, "9m", "9m59s"),
            (601, "10m", "10m"),
            (10_799, "179m", "179m"),
            (10_800, "3h", "3h"),
            (28_799, "7h", "7h59m"),
            (180_000, "2d", "2d2h"),
        ] {
            let duration = SignedDuration::from_secs(seconds);
            assert_eq!(brief_duration(duration), brief);
            assert_eq!(human_duration(duration), human);
        }
    }
}
