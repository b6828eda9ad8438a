//! Groups the error lines of all logs into templates, for failures that no check knows.
//!
//! Each log is reduced to a capped number of templates as it streams past. They are merged in
//! the order of their files afterwards, so the result does not depend on which came first.

mod rank;

use std::collections::HashMap;
use std::io::BufRead;
use std::ops::ControlFlow;
use std::sync::{Mutex, PoisonError};

use jiff::Timestamp;
use mgsift_diagnosis::wording::counted;
use mgsift_index::{Index, LogOrigin, LogReader, Needs, Source, kinds};
use mgsift_logs::template::{self, Template};
use mgsift_logs::{Level, Times, error_level};
use schemars::JsonSchema;
use serde::Serialize;

use crate::log_lines::Entry;
use crate::place::if_dated;
use crate::secrets::whole_words;
use crate::writers::{self, Writers};
use crate::{LoadError, LogReading, Mask, Place, Supply, TooManyLines};

/// Past this many in one log, the templates that have been silent longest are let go.
const TEMPLATES_PER_LOG: usize = 1024;
const EXAMPLE_BYTES: usize = 2048;

#[derive(Debug, Default, Serialize, JsonSchema)]
pub struct Errors {
    /// Ranked: those that last to the end first.
    pub templates: Vec<Group>,
    pub logs: usize,
    /// All the error lines, including the ungrouped ones.
    pub lines: u64,
    /// Lines whose template was let go, because their log had too many.
    pub ungrouped_lines: u64,
    /// The start of every [`Group::activity`].
    #[serde(serialize_with = "if_dated")]
    #[schemars(with = "Option<String>")]
    pub from: Option<Timestamp>,
    #[serde(serialize_with = "if_dated")]
    #[schemars(with = "Option<String>")]
    pub to: Option<Timestamp>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct Group {
    /// With `<*>` where the lines differ.
    pub template: String,
    pub state: State,
    pub count: u64,
    #[serde(serialize_with = "if_dated")]
    #[schemars(with = "Option<String>")]
    pub first: Option<Timestamp>,
    #[serde(serialize_with = "if_dated")]
    #[schemars(with = "Option<String>")]
    pub last: Option<Timestamp>,
    /// Counts in equal steps from [`Errors::from`] to [`Errors::to`].
    pub activity: Vec<u64>,
    /// The `namespace/container` or the unit of each program that logs it, the noisiest first.
    pub sources: Vec<String>,
    /// In how many pods or hosts it was logged.
    pub spread: usize,
    /// In how many of those it lasts to the end.
    pub lasting_spread: usize,
    /// The newest line.
    pub example: Example,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum State {
    /// It repeats until the collection, or it ended a container that is still down.
    Lasting,
    /// It was logged shortly before the collection, but does not keep repeating.
    Recent,
    /// Its lines have no times.
    Untimed,
    Ended,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Example {
    #[serde(flatten)]
    pub place: Place,
    pub text: String,
}

struct Miner {
    namespace: Option<String>,
    reading: LogReading,
    logs: Mutex<Vec<Mined>>,
}

/// What one log yielded.
struct Mined {
    source: Source,
    origin: LogOrigin,
    began: Option<Timestamp>,
    /// By the template's key and the journal's host.
    tallies: HashMap<(String, String), Tally>,
    dropped_lines: u64,
}

struct Tally {
    template: Template,
    level: Level,
    count: u64,
    times: Times,
    example: Example,
}

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    TooManyLines(#[from] TooManyLines),
    #[error(transparent)]
    Load(#[from] LoadError),
}

/// The errors of all logs, or of one namespace's containers.
pub fn errors(supply: &dyn Supply, namespace: Option<&str>) -> Result<Errors, Error> {
    let miner = Miner {
        namespace: namespace.map(Into::into),
        reading: supply.log_reading(),
        logs: Mutex::default(),
    };
    let index = supply.read(Needs::default().kinds([&kinds::POD]), &miner)?;
    Ok(miner.finish(index, &mut supply.mask(index))?)
}

impl Errors {
    /// Why there is no template, if there is none.
    pub fn why_none(&self, namespace: Option<&str>) -> Option<String> {
        let within = namespace.map_or_else(String::new, |name| format!(" of namespace {name}"));
        match (self.logs, self.lines) {
            (0, _) => Some(format!("No logs{within} were collected.")),
            (logs, 0) => Some(format!(
                "No error line in {}{within}.",
                counted(logs, "log")
            )),
            _ => None,
        }
    }
}

impl Miner {
    fn finish(self, index: &Index, mask: &mut Mask) -> Result<Errors, TooManyLines> {
        self.reading.within_limit()?;
        let mut logs = self
            .logs
            .into_inner()
            .unwrap_or_else(PoisonError::into_inner);
        let writers = Writers::new(index);
        for log in &mut logs {
            if let Some(origin) = writers.of(&log.source, &log.origin) {
                log.origin = origin;
            }
        }
        if let Some(namespace) = &self.namespace {
            logs.retain(|log| writers::is_in(&log.origin, namespace));
        }
        logs.sort_by(|a, b| (&a.origin, &a.source, a.began).cmp(&(&b.origin, &b.source, b.began)));
        let mut errors = rank::rank(logs, index);
        for group in &mut errors.templates {
            group.template = mask.text(&group.template);
            group.example.text = mask.text(&group.example.text);
        }
        Ok(errors)
    }
}

impl LogReader for Miner {
    fn wants(&self, _: &Source, origin: &LogOrigin) -> bool {
        match (origin, &self.namespace) {
            _ if writers::is_unplaced(origin) => true,
            (LogOrigin::Container(container, _), Some(wanted)) => container.namespace == *wanted,
            // The collection's own pods fail in ways that say nothing of the cluster.
            (LogOrigin::Container(container, _), None) => {
                !container.namespace.starts_with("openshift-must-gather")
            }
            (LogOrigin::Collector, _) | (_, Some(_)) => false,
            (_, None) => true,
        }
    }

    fn read(&self, source: &Source, origin: &LogOrigin, log: &mut dyn BufRead) {
        let mut mined = Mined {
            source: source.clone(),
            origin: origin.clone(),
            began: None,
            tallies: HashMap::new(),
            dropped_lines: 0,
        };
        let mut mask = self.reading.secrets.mask();
        self.reading.read(log, origin, |entry| {
            mined.began = mined.began.or(entry.time);
            if let Some(level) = error_level(entry.text) {
                let message = mask.text(&entry.text[entry.message..]);
                mined.add(entry, level, &message);
            }
            ControlFlow::Continue(())
        });
        let size = |((key, _), tally): (&(String, String), &Tally)| {
            key.len() + tally.template.size() + tally.example.text.len()
        };
        if self.reading.hold(mined.tallies.iter().map(size).sum()) {
            self.logs
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
                .push(mined);
        }
    }
}

impl Mined {
    fn add(&mut self, entry: &Entry<'_>, level: Level, message: &str) {
        let tokens = template::tokens(message);
        let host = entry.journal.map_or("", |(host, _)| host);
        let key = (template::key(message, &tokens), host.to_owned());
        if self.tallies.len() >= TEMPLATES_PER_LOG && !self.tallies.contains_key(&key) {
            self.let_go();
        }
        let tally = self.tallies.entry(key).or_insert_with(|| Tally {
            template: Template::new(message, &tokens),
            level,
            count: 0,
            times: Times::default(),
            example: Example {
                place: Place::new(&self.source, 0),
                text: String::new(),
            },
        });
        tally.template.widen(message, &tokens);
        tally.level = tally.level.max(level);
        tally.count += 1;
        if let Some(time) = entry.time {
            tally.times.add(time);
        }
        tally.example.place.line = entry.number;
        tally.example.text.clear();
        if message.len() <= EXAMPLE_BYTES {
            tally.example.text.push_str(message);
        } else {
            let start = &message[whole_words(message, 0..EXAMPLE_BYTES / 2)];
            let end =
                &message[whole_words(message, message.len() - EXAMPLE_BYTES / 2..message.len())];
            tally.example.text.extend([start, " … ", end]);
        }
    }

    /// Drops half of the templates: first those seen once, and of those the oldest.
    fn let_go(&mut self) {
        let worth = |tally: &Tally| (tally.count > 1, tally.example.place.line);
        let mut worths: Vec<_> = self.tallies.values().map(worth).collect();
        let (_, &mut median, _) = worths.select_nth_unstable(TEMPLATES_PER_LOG / 2);
        let dropped = self.tallies.extract_if(|_, tally| worth(tally) <= median);
        self.dropped_lines += dropped.map(|(_, tally)| tally.count).sum::<u64>();
    }
}
