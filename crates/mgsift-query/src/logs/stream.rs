//! One container's log or one node's journal, a line at a time, in memory that does not grow with it.

use std::collections::{BTreeSet, HashMap, VecDeque};
use std::hash::BuildHasher;
use std::io;
use std::ops::ControlFlow;
use std::sync::mpsc;

use jiff::Timestamp;
use mgsift_index::{Container, Log, LogOrigin, Run};
use regex::Regex;

use super::{CONTEXT_LINES, Error, Journal, Line, Part, choice, journal, mask_together, merge};
use crate::place::anchored;
use crate::{Loaded, Mask, Secrets};

/// How much text is masked together.
const BATCH_BYTES: usize = 128 << 10;
/// How far the reading of each file of several runs ahead.
const LINES_IN_FLIGHT: usize = 256;
/// Files without times are one long moment, in which repeats are found only this far back.
const MOST_REMEMBERED: usize = 1 << 16;

type Visit<'a> = &'a mut dyn FnMut(Line) -> ControlFlow<()>;

pub struct Stream<'a> {
    loaded: &'a Loaded,
    /// Oldest first.
    logs: Vec<&'a Log>,
    /// `None` for a container's log.
    journal: Option<Journal>,
}

/// Which lines are wanted. The default is all.
#[derive(Debug, Default)]
pub struct Window {
    pub since: Option<Timestamp>,
    pub until: Option<Timestamp>,
    pub pattern: Option<Regex>,
    /// Of those that the other fields leave.
    pub tail: Option<usize>,
}

impl<'a> Stream<'a> {
    /// One run of a container, with its rotated parts.
    pub fn of_container(
        loaded: &'a Loaded,
        container: &Container,
        run: Run,
    ) -> Result<Self, Error> {
        let index = loaded.index();
        let whole_pod = Container {
            name: String::new(),
            ..container.clone()
        };
        let files = match index.logs_of(container) {
            [] => index.logs_of(&whole_pod),
            files => files,
        };
        let outline = |log: &Log| Part {
            origin: log.origin.clone(),
            source: log.source.clone(),
            extent: log.scan.first_time.zip(log.scan.last_time),
            lines: VecDeque::new(),
        };
        let parts = merge::of_run(files.iter().map(outline).collect(), run);
        if parts.is_empty() {
            let origin = LogOrigin::Container(container.clone(), run);
            let origins: BTreeSet<LogOrigin> = loaded
                .origins()
                .filter(|it| **it == origin)
                .cloned()
                .collect();
            if run == Run::Previous || origins.is_empty() {
                return Err(Error::NotFound(choice::why_no_log(
                    container, run, &origins, index,
                )));
            }
        }
        let is_part = |log: &&Log| {
            parts
                .iter()
                .any(|it| it.source == log.source && it.origin == log.origin)
        };
        Ok(Self::new(loaded, files.iter().filter(is_part), None))
    }

    pub fn of_journal(loaded: &'a Loaded, journal: Journal) -> Result<Self, Error> {
        let index = loaded.index();
        let files = Vec::from_iter(
            index
                .logs()
                .iter()
                .filter(|it| journal.may_mean(&it.origin)),
        );
        let stream = Self::new(loaded, files.into_iter(), Some(journal));
        // One file may hold several nodes, so only its lines tell whether it has this one.
        let has_a_line = |log: &&Log| {
            let mut found = false;
            let read = stream.read_file(log, Secrets::Shown, &mut |_| {
                found = true;
                ControlFlow::Break(())
            });
            found || read.is_err()
        };
        match &stream.journal {
            Some(journal) if !stream.logs.iter().any(has_a_line) => {
                let origins = loaded.origins().cloned().collect();
                Err(Error::NotFound(journal.why_none(&origins, index)))
            }
            _ => Ok(stream),
        }
    }

    fn new(
        loaded: &'a Loaded,
        logs: impl Iterator<Item = &'a Log>,
        journal: Option<Journal>,
    ) -> Self {
        let mut logs = Vec::from_iter(logs);
        logs.sort_by_key(|log| log.scan.first_time);
        Self {
            loaded,
            logs,
            journal,
        }
    }

    /// Gives `visit` the lines of `window`, masked, at its own pace.
    pub fn read(
        &self,
        window: &Window,
        secrets: Secrets,
        mut mask: Mask,
        visit: &mut dyn FnMut(&Line) -> ControlFlow<()>,
    ) -> io::Result<()> {
        if let Some(Container { namespace, pod, .. }) =
            self.logs.first().and_then(|it| it.container())
        {
            mask.learn_pod(self.loaded.index(), namespace, pod);
        }
        // A tail can be any length, so the lines are counted rather than held.
        let mut before_tail = 0_usize;
        if let Some(tail) = window.tail {
            let mut is_wanted = window.test();
            self.read_all(secrets, &mut |line| {
                before_tail += usize::from(is_wanted(&line));
                ControlFlow::Continue(())
            })?;
            before_tail = before_tail.saturating_sub(tail);
        }
        let (mut batch, mut is_wanted) = (Batch::default(), window.test());
        let mut flow = ControlFlow::Continue(());
        self.read_all(secrets, &mut |line| {
            let is_wanted = is_wanted(&line);
            batch.bytes += line.text.len() + size_of::<Line>();
            batch.shown.push(is_wanted && before_tail == 0);
            batch.lines.push(line);
            before_tail = before_tail.saturating_sub(is_wanted.into());
            if batch.bytes >= BATCH_BYTES && flow.is_continue() {
                flow = batch.pass_on(batch.context(), &mut mask, visit);
            }
            flow
        })?;
        if flow.is_continue() {
            // Nothing follows, so whether to go on is moot.
            let _ = batch.pass_on(0, &mut mask, visit);
        }
        Ok(())
    }

    /// Interleaves the files by time, each in its own order, and leaves out what two of them share.
    fn read_all(&self, secrets: Secrets, visit: Visit<'_>) -> io::Result<()> {
        if let [only] = self.logs[..] {
            return self.read_file(only, secrets, visit);
        }
        std::thread::scope(|scope| {
            let start = |log| {
                let (sender, receiver) = mpsc::sync_channel(LINES_IN_FLIGHT);
                let reader = scope.spawn(move || {
                    self.read_file(log, secrets, &mut |line| match sender.send(line) {
                        Ok(()) => ControlFlow::Continue(()),
                        Err(_) => ControlFlow::Break(()),
                    })
                });
                (receiver.into_iter(), reader)
            };
            let (files, readers): (Vec<_>, Vec<_>) = self.logs.iter().copied().map(start).unzip();
            interleave(files, visit);
            let joined = |reader: std::thread::ScopedJoinHandle<'_, _>| {
                (reader.join()).unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            };
            readers.into_iter().try_for_each(joined)
        })
    }

    fn read_file(&self, log: &Log, secrets: Secrets, visit: Visit<'_>) -> io::Result<()> {
        let mut file = self.loaded.open(log).ok_or(io::ErrorKind::NotFound)?;
        let mut filter = journal::Filter::new(self.journal.as_ref(), &log.origin);
        let reading = self.loaded.log_reading(secrets);
        reading.read(&mut file, &log.origin, |entry| {
            let Some(speaker) = filter.speaker(entry) else {
                return ControlFlow::Continue(());
            };
            let mut line = Line::new(entry, speaker, &log.source);
            line.time = line.time.map(|time| anchored(time, self.loaded.index()));
            visit(line)
        });
        file.failure.map_or(Ok(()), Err)
    }
}

impl Window {
    /// It must see the lines in order, since one without a time goes with the one before it.
    fn test(&self) -> impl FnMut(&Line) -> bool {
        let mut reached = None;
        move |line| {
            reached = line.time.or(reached);
            let is_within = |time| {
                self.since.is_none_or(|it| time >= it) && self.until.is_none_or(|it| time <= it)
            };
            reached.is_none_or(is_within)
                && (self.pattern.as_ref()).is_none_or(|it| it.is_match(&line.text))
        }
    }
}

/// Lines that are masked together. Those that are not shown may still tell what a secret is.
#[derive(Default)]
struct Batch {
    lines: Vec<Line>,
    shown: Vec<bool>,
    /// Since lines were last passed on.
    bytes: usize,
}

impl Batch {
    /// How many of its last lines to mask again with the next. Long ones would be masked too often.
    fn context(&self) -> usize {
        let mut bytes = 0;
        let last = self.lines.iter().rev().take(CONTEXT_LINES);
        let fitting = last.take_while(|line| {
            let had_room = bytes < BATCH_BYTES / 2;
            bytes += line.text.len();
            had_room
        });
        fitting.count()
    }

    /// The last `kept` lines stay, as the context of those to come.
    fn pass_on(
        &mut self,
        kept: usize,
        mask: &mut Mask,
        visit: &mut dyn FnMut(&Line) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        if self.shown.contains(&true) {
            mask_together(&mut self.lines, mask);
        }
        self.bytes = 0;
        let done = ..self.lines.len().saturating_sub(kept);
        let lines = self.lines.drain(done).zip(self.shown.drain(done));
        lines
            .filter(|(_, shown)| *shown)
            .try_for_each(|(line, _)| visit(&line))
    }
}

fn interleave(mut files: Vec<impl Iterator<Item = Line>>, visit: Visit<'_>) {
    // The next line of each file, with the latest time that the file has reached.
    let dated = |reached: Option<Timestamp>, line: Line| (reached.max(line.time), line);
    let mut heads = Vec::from_iter(files.iter_mut().map(|it| Some(dated(None, it.next()?))));
    // How often each file has had each line, at the present time.
    let (mut copies, mut present) = (HashMap::<u64, Vec<u32>>::new(), None);
    loop {
        let times =
            (heads.iter().enumerate()).filter_map(|(file, it)| Some((it.as_ref()?.0, file)));
        let Some((time, file)) = times.min() else {
            return;
        };
        let next = files[file].next().map(|line| dated(time, line));
        let Some((_, line)) = std::mem::replace(&mut heads[file], next) else {
            return;
        };
        if std::mem::replace(&mut present, time) != time || copies.len() > MOST_REMEMBERED {
            copies.clear();
        }
        let key = copies.hasher().hash_one((line.time, &line.text));
        let counts = copies.entry(key).or_insert_with(|| vec![0; files.len()]);
        let is_new = counts.iter().max() == Some(&counts[file]);
        counts[file] += 1;
        if is_new && visit(line).is_break() {
            return;
        }
    }
}
