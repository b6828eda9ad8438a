//! The lines of chosen containers or journals.
//!
//! Files arrive in any order, and before the pods that tell which of them are meant. So a
//! [`Collector`] keeps the lines of every file that may be meant, and chooses at the end.

mod choice;
mod journal;
mod merge;
mod nodes;
mod stream;
mod wanted;

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::io::BufRead;
use std::ops::ControlFlow;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use jiff::Timestamp;
use mgsift_index::{Container, Index, Kind, LogOrigin, LogReader, Needs, Run, Source, kinds};
use schemars::JsonSchema;
use serde::Serialize;

use crate::log_lines::Entry;
use crate::place::{anchored, as_text, if_dated};
use crate::selectors::LabelSelector;
use crate::writers::Writers;
use crate::{Kept, LoadError, LogReading, Mask, Moment, MomentError, Place, Supply, TooManyLines};
pub use choice::owner_kind;
pub use journal::Journal;
pub use nodes::{NodeLogs, Nodes};
pub use stream::{Stream, Window};
pub use wanted::{Mismatch, Wanted};

/// How many lines away the name of a secret may stand from its value.
const CONTEXT_LINES: usize = 64;

#[derive(Debug)]
pub struct Request {
    pub subject: Subject,
    /// How many last lines to keep, of each container or of the journal.
    pub tail: Option<usize>,
    pub since: Option<Moment>,
}

#[derive(Debug)]
pub enum Subject {
    Pods(Pods),
    Journal(Journal),
}

#[derive(Debug)]
pub struct Pods {
    /// `None` searches every namespace.
    pub namespace: Option<String>,
    pub target: Target,
    pub containers: Containers,
    /// [`Run::Current`] or [`Run::Previous`]. Rotated parts go with their run.
    pub run: Run,
}

#[derive(Debug)]
pub enum Target {
    Pod(String),
    /// The pods of a workload or a Service.
    Owner {
        kind: &'static Kind,
        name: String,
        replicas: Replicas,
    },
    Labels(LabelSelector),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Replicas {
    One,
    All,
}

#[derive(Debug)]
pub enum Containers {
    Default,
    Named(String),
    All,
}

#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// It says whether the thing was absent or not collected.
    #[error("{0}")]
    NotFound(String),
    #[error("{0}")]
    Ambiguous(String),
    #[error(transparent)]
    Moment(#[from] MomentError),
    #[error(transparent)]
    TooManyLines(#[from] TooManyLines),
    #[error(transparent)]
    Load(#[from] LoadError),
}

#[derive(Debug, Default, Serialize, JsonSchema)]
pub struct Logs {
    pub lines: Vec<Line>,
    /// What was chosen for the user, and why lines are missing.
    pub notes: Vec<String>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct Line {
    #[serde(serialize_with = "if_dated")]
    #[schemars(with = "Option<String>")]
    pub time: Option<Timestamp>,
    /// `pod/NAME/CONTAINER`, or `node/NAME/UNIT`.
    #[serde(serialize_with = "as_text")]
    pub source: Arc<str>,
    /// Without the kubelet's or CRI's prefix. A journal line is whole.
    pub text: String,
    #[serde(flatten)]
    pub place: Place,
}

pub struct Collector<'a> {
    request: &'a Request,
    reading: LogReading,
    /// The pods that may be meant, if an earlier pass has told.
    chosen: Option<BTreeSet<choice::PodName>>,
    /// The last second that is wanted, and the index that gives lines their year.
    end: Option<(Timestamp, &'a Index)>,
    seen: Mutex<Seen>,
}

#[derive(Default)]
struct Seen {
    /// Every log of the input, read or not.
    origins: BTreeSet<LogOrigin>,
    parts: Vec<Part>,
}

/// What was kept of one file.
struct Part {
    origin: LogOrigin,
    source: Source,
    /// The times of its first and last line, kept or not.
    extent: Option<(Timestamp, Timestamp)>,
    lines: VecDeque<Line>,
}

impl Seen {
    /// Takes over what the index has found out about whose each log is.
    fn attribute(&mut self, index: &Index, subject: &Subject) {
        let Subject::Pods(_) = subject else { return };
        let writers = Writers::new(index);
        self.parts.retain_mut(|part| {
            let origin = writers.of(&part.source, &part.origin);
            let Some(origin @ LogOrigin::Container(container, _)) = &origin else {
                return false;
            };
            if *origin != part.origin {
                let speaker = journal::speaker_of(container);
                (part.lines.iter_mut()).for_each(|line| line.source = Arc::clone(&speaker));
                part.origin = origin.clone();
                self.origins.insert(origin.clone());
            }
            true
        });
    }
}

impl Request {
    pub fn needs(&self) -> Needs {
        match &self.subject {
            Subject::Journal(_) => Needs::default().kinds([&kinds::NODE]),
            Subject::Pods(Pods {
                target: Target::Owner { kind, .. },
                ..
            }) => Needs::default().kinds([&kinds::POD, &kinds::REPLICA_SET, &kinds::JOB, kind]),
            Subject::Pods(_) => Needs::default().kinds([&kinds::POD]),
        }
    }

    pub fn answer(&self, supply: &dyn Supply) -> Result<Logs, Error> {
        self.answer_until(supply, None)
    }

    /// As if each log ended at this time, so that the tail is what led up to it.
    pub fn answer_until(&self, supply: &dyn Supply, end: Option<Moment>) -> Result<Logs, Error> {
        let mut collector = Collector::new(self, supply.log_reading());
        if self.selects_by_label() || end.is_some() {
            let index = supply.preview(self.needs(), Kept::LogsFor(&collector))?;
            if self.selects_by_label() {
                collector.narrow(index);
            }
            let now = index.clock().map(|clock| clock.now);
            let end = end.map(|end| end.resolve(now)).transpose()?;
            collector.end = end.map(|end| (end, index));
        }
        let index = supply.read(self.needs(), &collector)?;
        collector.finish(index, &mut supply.mask(index))
    }

    /// Whether only objects tell which logs are meant, so that a first pass saves much memory.
    pub fn selects_by_label(&self) -> bool {
        matches!(&self.subject, Subject::Pods(pods) if pods.name_prefix().is_none())
    }
}

impl<'a> Collector<'a> {
    pub fn new(request: &'a Request, reading: LogReading) -> Self {
        Self {
            request,
            reading,
            chosen: None,
            end: None,
            seen: Mutex::default(),
        }
    }

    /// Reads only the logs of the pods that an earlier index shows to be meant.
    pub fn narrow(&mut self, index: &Index) {
        if let Subject::Pods(pods) = &self.request.subject {
            self.chosen = Some(pods.candidates(index, &BTreeSet::new()));
        }
    }

    pub fn finish(self, index: &Index, mask: &mut Mask) -> Result<Logs, Error> {
        self.reading.within_limit()?;
        let mut seen = self
            .seen
            .into_inner()
            .unwrap_or_else(PoisonError::into_inner);
        seen.attribute(index, &self.request.subject);
        let Seen { origins, mut parts } = seen;
        let now = index.clock().map(|clock| clock.now);
        let since = self
            .request
            .since
            .map(|since| since.resolve(now))
            .transpose()?;
        parts.iter_mut().for_each(|part| part.anchor(index));
        let mut notes = Vec::new();
        let streams = match &self.request.subject {
            Subject::Journal(journal) => vec![journal.lines(parts, &origins, index)?],
            Subject::Pods(pods) => {
                let containers = pods.choose(index, &origins, &mut notes)?;
                for container in &containers {
                    mask.learn_pod(index, &container.namespace, &container.pod);
                }
                container_streams(&containers, pods.run, parts, &origins, index, &mut notes)?
            }
        };
        let any_kept = streams.iter().any(|lines| !lines.is_empty());
        let cut = |mut lines: Vec<Line>| {
            mask_together(&mut lines, mask);
            merge::keep_since(&mut lines, since);
            lines.drain(
                ..lines
                    .len()
                    .saturating_sub(self.request.tail.unwrap_or(usize::MAX)),
            );
            lines
        };
        let lines = merge::by_time(streams.into_iter().map(cut).collect());
        if let Some(since) = since.filter(|_| any_kept && lines.is_empty()) {
            notes.push(format!(
                "The log was collected, and has no line since {since:.0}."
            ));
        }
        Ok(Logs { lines, notes })
    }

    fn seen(&self) -> MutexGuard<'_, Seen> {
        self.seen.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl LogReader for Collector<'_> {
    fn wants(&self, source: &Source, origin: &LogOrigin) -> bool {
        self.seen().origins.insert(origin.clone());
        match (&self.request.subject, origin) {
            (Subject::Pods(pods), _) if pods.may_claim(source, origin, self.chosen.as_ref()) => {
                true
            }
            (Subject::Pods(pods), LogOrigin::Container(container, _)) => {
                let pod = (container.namespace.clone(), container.pod.clone());
                pods.may_mean(container)
                    && self
                        .chosen
                        .as_ref()
                        .is_none_or(|chosen| chosen.contains(&pod))
            }
            (Subject::Journal(journal), _) => journal.may_mean(origin),
            (Subject::Pods(_), _) => false,
        }
    }

    fn read(&self, source: &Source, origin: &LogOrigin, log: &mut dyn BufRead) {
        let mut part = Part {
            origin: origin.clone(),
            source: source.clone(),
            extent: None,
            lines: VecDeque::new(),
        };
        let journal = match &self.request.subject {
            Subject::Journal(journal) => Some(journal),
            Subject::Pods(_) => None,
        };
        let mut filter = journal::Filter::new(journal, origin);
        let tail = self.request.tail.unwrap_or(usize::MAX);
        let (mut bytes, mut most_bytes, mut is_late) = (0, 0, false);
        let size = |line: &Line| line.text.len() + size_of::<Line>();
        self.reading.read(log, origin, |entry| {
            let Some(speaker) = filter.speaker(entry) else {
                return ControlFlow::Continue(());
            };
            if let Some(time) = entry.time {
                part.extent.get_or_insert((time, time)).1 = time;
                is_late = (self.end).is_some_and(|(end, index)| {
                    anchored(time, index).as_second() > end.as_second()
                });
            }
            if is_late {
                return ControlFlow::Continue(());
            }
            let line = Line::new(entry, speaker, source);
            bytes += size(&line);
            part.lines.push_back(line);
            // The lines before the tail may show that its first line is a secret.
            if part.lines.len() > tail.saturating_add(CONTEXT_LINES) {
                bytes -= part.lines.pop_front().as_ref().map_or(0, size);
            }
            let growth = bytes.saturating_sub(most_bytes);
            most_bytes += growth;
            if growth == 0 || self.reading.hold(growth) {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        });
        self.seen().parts.push(part);
    }
}

impl Line {
    fn new(entry: &Entry<'_>, speaker: Arc<str>, file: &Source) -> Self {
        let start = if entry.journal.is_some() {
            0
        } else {
            entry.payload
        };
        Self {
            time: entry.time,
            source: speaker,
            text: entry.text[start..].to_owned(),
            place: Place::new(file, entry.number),
        }
    }
}

impl Part {
    fn anchor(&mut self, index: &Index) {
        self.extent = self
            .extent
            .map(|(first, last)| (anchored(first, index), anchored(last, index)));
        for line in &mut self.lines {
            line.time = line.time.map(|time| anchored(time, index));
        }
    }
}

/// The lines of each container. It is an error if none of them has a log.
fn container_streams(
    containers: &[Container],
    run: Run,
    parts: Vec<Part>,
    origins: &BTreeSet<LogOrigin>,
    index: &Index,
    notes: &mut Vec<String>,
) -> Result<Vec<Vec<Line>>, Error> {
    let mut by_container: BTreeMap<Container, Vec<Part>> = BTreeMap::new();
    for part in parts {
        if let LogOrigin::Container(container, _) = &part.origin {
            by_container
                .entry(container.clone())
                .or_default()
                .push(part);
        }
    }
    let (mut streams, mut lacks) = (Vec::new(), Vec::new());
    for container in containers {
        let parts = merge::of_run(by_container.remove(container).unwrap_or_default(), run);
        if !parts.is_empty() {
            streams.push(merge::without_repeats(parts));
            continue;
        }
        lacks.push(choice::why_no_log(container, run, origins, index));
        if run == Run::Current && origins.contains(&LogOrigin::Container(container.clone(), run)) {
            streams.push(Vec::new());
        }
    }
    if streams.is_empty() {
        return Err(Error::NotFound(lacks.join("\n")));
    }
    notes.append(&mut lacks);
    Ok(streams)
}

/// Masks lines as one text, since a secret may be named on one line and stand on the next.
fn mask_together(lines: &mut [Line], mask: &mut Mask) {
    const BATCH: usize = 4096;
    for start in (0..lines.len()).step_by(BATCH) {
        let end = lines.len().min(start + BATCH + CONTEXT_LINES);
        let batch = &mut lines[start..end];
        let texts: Vec<&str> = batch.iter().map(|line| line.text.as_str()).collect();
        let masked = mask.text(&texts.join("\n"));
        for (line, text) in batch.iter_mut().zip(masked.split('\n')) {
            text.clone_into(&mut line.text);
        }
    }
}
