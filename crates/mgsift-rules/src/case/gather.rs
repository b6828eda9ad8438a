//! Writes a scene as the files of a must-gather.

use jiff::{SignedDuration, Timestamp};
use mgsift_archive::Input;

use super::format::Scene;
use super::{logs, objects, requests};
use crate::duration::Duration;

/// When a case's cluster was collected: 2025-06-15 12:00:00 UTC.
pub const COLLECTED_AT: Timestamp = Timestamp::constant(1_749_988_800, 0);

pub(super) type Files = Vec<(String, Vec<u8>)>;

/// Whether a scene is all there is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Setting {
    Alone,
    /// It joins a real archive, whose objects of the same name it replaces.
    Overlay,
}

impl Scene<'_> {
    pub(super) fn input(self, now: Timestamp) -> Result<Input, String> {
        let Some(paste) = self.paste else {
            return Ok(Input::Files {
                name: "case".into(),
                files: self.files(now, Setting::Alone)?,
            });
        };
        let gathered = self.objects.len() + self.events.len() + self.logs.len() + self.files.len();
        if gathered > 0 || self.version.or(self.updating_to).is_some() {
            return Err(
                "`paste` stands in place of a version, objects, events, logs and files".into(),
            );
        }
        Ok(Input::Bytes {
            name: "paste.txt".into(),
            bytes: with_times(paste, now)?.into_bytes(),
        })
    }

    /// Paths start below the root of the must-gather.
    pub(super) fn files(self, now: Timestamp, setting: Setting) -> Result<Files, String> {
        let mut files = objects::files(self, now, setting)?;
        files.extend(logs::files(self.logs, now)?);
        files.extend(requests::file(self.requests, now)?);
        if setting == Setting::Alone && !self.files.contains_key("timestamp") {
            let stamp = now.strftime("%Y-%m-%d %H:%M:%S.%6f +0000 UTC m=+0.000000001\n");
            files.push(("timestamp".into(), stamp.to_string().into_bytes()));
        }
        for (path, text) in self.files {
            files.push((path.clone(), with_times(text, now)?.into_bytes()));
        }
        Ok(files)
    }
}

/// Replaces each `ago(20m)` with the time that long before `now`.
pub(super) fn with_times(text: &str, now: Timestamp) -> Result<String, String> {
    const OPENING: &str = "ago(";
    let mut written = String::new();
    let mut rest = text;
    while let Some((before, after)) = rest.split_once(OPENING) {
        written.push_str(before);
        let is_length = after.starts_with(|next: char| next.is_ascii_digit() || next == '-');
        match after.split_once(')').filter(|_| is_length) {
            Some((length, after)) => {
                let time = before_now(now, length.parse::<Duration>()?.0)?;
                written.push_str(&time.strftime("%Y-%m-%dT%H:%M:%SZ").to_string());
                rest = after;
            }
            None => {
                written.push_str(OPENING);
                rest = after;
            }
        }
    }
    Ok(written + rest)
}

/// The first and last time of something that happened `count` times.
pub(super) fn period(
    from: Option<Duration>,
    until: Option<Duration>,
    count: u32,
    now: Timestamp,
) -> Result<(Timestamp, Timestamp), String> {
    const JUST_NOW: SignedDuration = SignedDuration::from_mins(1);
    const A_WHILE: SignedDuration = SignedDuration::from_mins(29);
    let (from, until) = (from.map(|from| from.0), until.map(|until| until.0));
    let (from, until) = if count > 1 {
        let until = until.unwrap_or(from.map_or(JUST_NOW, |from| from.min(JUST_NOW)));
        (from.unwrap_or(until.saturating_add(A_WHILE)), until)
    } else {
        let until = until.or(from).unwrap_or(JUST_NOW);
        (from.unwrap_or(until), until)
    };
    if from < until {
        return Err(
            "`from` and `until` count back from the collection, so `from` is the greater".into(),
        );
    }
    Ok((before_now(now, from)?, before_now(now, until)?))
}

fn before_now(now: Timestamp, length: SignedDuration) -> Result<Timestamp, String> {
    now.checked_sub(length)
        .map_err(|_| format!("{length:#} is too long ago"))
}
