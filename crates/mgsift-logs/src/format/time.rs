//! Times and durations as logs spell them. A time without a zone is UTC.

use jiff::civil::DateTime;
use jiff::tz::Offset;
use jiff::{SignedDuration, Span, SpanRelativeTo, Timestamp};

use super::cursor::Cursor;
use super::year::PLACEHOLDER_YEAR;

/// Parses RFC 3339, Go's `2021-08-03 12:11:56.9 +0200 CEST m=+1.6`, and `2021-08-03 12:11:56Z`.
pub fn parse_time(text: &str) -> Option<Timestamp> {
    let mut cursor = Cursor::new(text.trim().as_bytes(), 0);
    let time = cursor.date_time()?;
    (cursor.peek().is_none() || cursor.eat(" m=").is_some()).then_some(time)
}

/// Parses a Go duration that may have days, such as `1m30.5s` or `1.5d`, or words such as `2 hours`.
pub fn parse_duration(text: &str) -> Option<SignedDuration> {
    if let Some(seconds) = go_seconds(text) {
        return SignedDuration::try_from_secs_f64(seconds).ok();
    }
    let span: Span = text.parse().ok()?;
    span.to_duration(SpanRelativeTo::days_are_24_hours()).ok()
}

/// Unlike jiff, Go takes `0`, `.5h` and `1.5h30m`.
fn go_seconds(text: &str) -> Option<f64> {
    let (sign, mut rest) = match text.strip_prefix('-') {
        Some(rest) => (-1.0, rest),
        None => (1.0, text.strip_prefix('+').unwrap_or(text)),
    };
    if rest == "0" {
        return Some(0.0);
    }
    let numeric = |c: char| c.is_ascii_digit() || c == '.';
    let mut seconds = 0.0;
    loop {
        let (number, tail) = rest.split_at(rest.find(|c| !numeric(c))?);
        let (unit, tail) = tail.split_at(tail.find(numeric).unwrap_or(tail.len()));
        let number: f64 = number.parse().ok()?;
        seconds += match unit {
            "ns" => number / 1e9,
            "us" | "\u{b5}s" | "\u{3bc}s" => number / 1e6,
            "ms" => number / 1e3,
            "s" => number,
            "m" => number * 60.0,
            "h" => number * 3600.0,
            "d" => number * 86_400.0,
            _ => return None,
        };
        if tail.is_empty() {
            return Some(sign * seconds);
        }
        rest = tail;
    }
}

const MONTHS: [&[u8; 3]; 12] = [
    b"Jan", b"Feb", b"Mar", b"Apr", b"May", b"Jun", b"Jul", b"Aug", b"Sep", b"Oct", b"Nov", b"Dec",
];

impl Cursor<'_> {
    /// Takes a date with a year, a time of day, and the zone if there is one.
    pub(crate) fn date_time(&mut self) -> Option<Timestamp> {
        let year = self.digits::<4>()?;
        let separator = self.one_of(b"-/")?;
        let month = self.digits::<2>()?;
        self.one_of(&[separator])?;
        let day = self.digits::<2>()?;
        let spaced = self.one_of(b"T ")? == b' ';
        let local = self.time_on(year as i16, month, day)?;
        let mut offset = self.attempt(Self::zone);
        if offset.is_none() && spaced {
            offset = self.attempt(Self::go_zone);
        }
        offset.unwrap_or(Offset::UTC).to_timestamp(local).ok()
    }

    /// Like [`Self::date_time`], but refuses what no log line is stamped with, such as Go's zero time.
    pub(crate) fn stamp(&mut self) -> Option<Timestamp> {
        self.date_time().filter(|time| time.as_second() >= 0)
    }

    /// Takes klog's `1024 14:42:19.754299`.
    pub(crate) fn klog_time(&mut self) -> Option<Timestamp> {
        let month = self.digits::<2>()?;
        let day = self.digits::<2>()?;
        self.yearless(month, day)
    }

    /// Takes syslog's `Oct 24 12:57:27`, with or without a fraction.
    pub(crate) fn syslog_time(&mut self) -> Option<Timestamp> {
        let name = self.rest().first_chunk::<3>()?;
        let month = MONTHS.iter().position(|month| *month == name)? + 1;
        self.at += 3;
        self.blanks()?;
        let day = self.digits::<2>().or_else(|| self.digits::<1>())?;
        self.yearless(month as i32, day)
    }

    /// Takes a time since 1970 in seconds or milliseconds, as zap and klog's JSON write it.
    pub(crate) fn epoch(&mut self) -> Option<Timestamp> {
        let number = self.run(|byte| byte.is_ascii_digit() || b".e+".contains(&byte))?;
        let value: f64 = str::from_utf8(&self.bytes[number]).ok()?.parse().ok()?;
        let micros = [1e6, 1e3]
            .into_iter()
            .map(|scale| value * scale)
            .find(|micros| (1e15..4e15).contains(micros))?;
        Timestamp::from_microsecond(micros.round() as i64).ok()
    }

    fn yearless(&mut self, month: i32, day: i32) -> Option<Timestamp> {
        self.eat(" ")?;
        let local = self.time_on(PLACEHOLDER_YEAR, month, day)?;
        Offset::UTC.to_timestamp(local).ok()
    }

    #[inline]
    fn time_on(&mut self, year: i16, month: i32, day: i32) -> Option<DateTime> {
        let hour = self.digits::<2>()? as i8;
        self.eat(":")?;
        let minute = self.digits::<2>()? as i8;
        self.eat(":")?;
        let second = self.digits::<2>()? as i8;
        let second = if second == 60 { 59 } else { second };
        let nanos = self.attempt(Self::fraction).unwrap_or(0);
        DateTime::new(year, month as i8, day as i8, hour, minute, second, nanos).ok()
    }

    #[inline]
    fn fraction(&mut self) -> Option<i32> {
        self.one_of(b".,")?;
        let digits = &self.bytes[self.run(|byte| byte.is_ascii_digit())?];
        let digit = |index| digits.get(index).map_or(0, |byte| i32::from(byte - b'0'));
        Some((0..9).fold(0, |nanos, index| nanos * 10 + digit(index)))
    }

    fn zone(&mut self) -> Option<Offset> {
        let sign = match self.one_of(b"Z+-")? {
            b'Z' => return Some(Offset::UTC),
            b'+' => 1,
            _ => -1,
        };
        let hours = self.digits::<2>()?;
        self.eat(":");
        let minutes = self.digits::<2>().filter(|minutes| *minutes < 60)?;
        Offset::from_seconds(sign * (hours * 3600 + minutes * 60)).ok()
    }

    /// Takes ` +0200 CEST`, ` +0300 +03` or ` UTC`.
    fn go_zone(&mut self) -> Option<Offset> {
        if self.eat(" UTC").is_some() {
            return Some(Offset::UTC);
        }
        self.eat(" ")?;
        self.peek().filter(|byte| *byte != b'Z')?;
        let offset = self.zone()?;
        self.attempt(|name| {
            name.eat(" ")?;
            name.peek().filter(|byte| !byte.is_ascii_lowercase())?;
            name.run(|byte| byte.is_ascii_alphanumeric() || b"+-".contains(&byte))
                .filter(|name| name.len() <= 5)
        });
        Some(offset)
    }
}
