//! Reads logs as they stream past, and keeps a bounded sample of the lines that matter.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::io::BufRead;
use std::ops::{ControlFlow, Range};
use std::sync::{Arc, Mutex, PoisonError};

use mgsift_index::{Log, LogOrigin, LogReader, Needs, Source, Watch};
use mgsift_logs::{Form, Line, PatternSet};
use mgsift_redact::Redactor;

use super::sample::{Numbered, Sample};
use crate::{Original, selection};

/// The memory for all samples, where the number of logs is known, and the bounds on each one's.
const TOTAL_BYTES: usize = 256 << 20;
const LOG_BYTES: Range<usize> = 512 << 10..16 << 20;
/// Of a longer line, this much is kept around its match.
const LINE_BYTES: usize = 16 << 10;
/// Enough for the header of a line that is clipped.
const HEADER_BYTES: usize = 200;
/// Text that someone chose to hand over is kept whole, up to this many last lines.
const GIVEN_TAIL: usize = 300;
const TAIL: usize = 20;
/// What follows a cited line is often its stack trace.
const LINES_BEFORE: u64 = 2;
const LINES_AFTER: u64 = 10;

/// With the origin that the log is offered with, since a better one is known only at the end.
type Key = (Source, LogOrigin);

fn key(source: &Source, origin: &LogOrigin) -> Key {
    (source.clone(), origin.clone())
}

/// A [`LogReader`] that gathers the lines for a bundle's log excerpts.
pub struct Sampler {
    watches: Vec<Watch>,
    patterns: PatternSet,
    /// The logs to read, each with the numbers of its cited lines. `None` stands for all logs.
    wanted: Option<BTreeMap<Key, BTreeSet<u64>>>,
    log_bytes: usize,
    samples: Mutex<BTreeMap<Key, Sampled>>,
}

pub(super) struct Samples(BTreeMap<Key, Sampled>);

pub(super) struct Sampled {
    /// The first line with a time, the last lines, and those around each cited one.
    pub(super) frame: Vec<Numbered>,
    pub(super) matches: Vec<(Watch, Sample)>,
}

impl Sampler {
    /// For an input that can be read only once, before the findings are known.
    pub fn of_every_log(needs: &Needs) -> Self {
        Self::new(needs.watches().cloned().collect(), None, LOG_BYTES.start)
    }

    /// For a second pass, over the logs that the findings cite or that have their messages.
    pub fn of_evidence(original: Original<'_>) -> Self {
        let (index, watches) = (original.index, original.watches());
        let seeded: BTreeSet<usize> = selection::logs(&selection::seed(original)).collect();
        let has_message = |log: &Log| {
            let mut tallies = log.scan.tallies.iter();
            tallies.any(|tally| watches.contains(&index.watches()[tally.pattern]))
        };
        let cited_lines = |log: &Log| {
            let evidence = original.findings().flat_map(|finding| &finding.evidence);
            let here = evidence
                .filter(|it| *it.file == *log.source.path && *it.input == *log.source.input);
            here.map(|evidence| evidence.line).collect()
        };
        let wanted: BTreeMap<Key, BTreeSet<u64>> = (index.logs().iter().enumerate())
            .filter(|(position, log)| seeded.contains(position) || has_message(log))
            .map(|(_, log)| (key(&log.source, log.offered_as()), cited_lines(log)))
            .collect();
        let log_bytes = (TOTAL_BYTES / wanted.len().max(1)).min(LOG_BYTES.end);
        Self::new(watches, Some(wanted), log_bytes)
    }

    /// Whether it wants no log at all, so that the pass can be skipped.
    pub fn is_idle(&self) -> bool {
        self.wanted.as_ref().is_some_and(BTreeMap::is_empty)
    }

    fn new(
        watches: Vec<Watch>,
        wanted: Option<BTreeMap<Key, BTreeSet<u64>>>,
        log_bytes: usize,
    ) -> Self {
        Self {
            patterns: PatternSet::new(watches.iter().map(|watch| watch.pattern.clone()).collect()),
            watches,
            wanted,
            log_bytes,
            samples: Mutex::default(),
        }
    }

    pub(super) fn finish(self) -> Samples {
        Samples(
            self.samples
                .into_inner()
                .unwrap_or_else(PoisonError::into_inner),
        )
    }

    /// The enabled patterns that match a line, each with where.
    fn matches(&self, text: &str, enabled: &[bool], form: Form) -> Vec<(usize, usize)> {
        let candidates = self.patterns.candidates(text).into_iter();
        let locate = |position: usize| {
            let pattern = &self.watches[position].pattern;
            // A pasted line may hold several records, and a pattern may match just one of them.
            let assumed = (form == Form::Paste && pattern.has_literal()).then_some(0);
            Some((
                position,
                pattern
                    .find(text)
                    .map(|found| found.range.start)
                    .or(assumed)?,
            ))
        };
        candidates
            .filter(|position| enabled[*position])
            .filter_map(locate)
            .collect()
    }
}

impl Samples {
    pub(super) fn of(&self, log: &Log) -> Option<&Sampled> {
        self.0.get(&key(&log.source, log.offered_as()))
    }
}

impl LogReader for Sampler {
    fn wants(&self, source: &Source, origin: &LogOrigin) -> bool {
        let wanted = self.wanted.as_ref();
        wanted.is_none_or(|wanted| wanted.contains_key(&key(source, origin)))
    }

    fn read(&self, source: &Source, origin: &LogOrigin, log: &mut dyn BufRead) {
        let key = key(source, origin);
        let cited = self.wanted.as_ref().and_then(|wanted| wanted.get(&key));
        let enabled: Vec<bool> = self
            .watches
            .iter()
            .map(|watch| watch.covers_log(origin))
            .collect();
        let mut frame = Frame::new(origin);
        let mut samples: BTreeMap<usize, Sample> = BTreeMap::new();
        mgsift_logs::read_lines(log, mgsift_logs::DEFAULT_LINE_BYTES, Form::Log, |line| {
            let matches = self.matches(&line.text, &enabled, origin.form());
            let near = line.number.saturating_sub(LINES_AFTER)..=line.number + LINES_BEFORE;
            let near_cited = cited.is_some_and(|cited| cited.range(near).next().is_some());
            // Of a long line that does not matter, the index's part will do if one is needed.
            if line.text.len() > LINE_BYTES && matches.is_empty() {
                return ControlFlow::Continue(());
            }
            let focus = matches.first().map_or(0, |(_, start)| *start);
            let numbered = (line.number, clip(&line.text, focus));
            let stamp = frame.add(line, &numbered, near_cited);
            for (position, _) in &matches {
                samples
                    .entry(*position)
                    .or_default()
                    .add(numbered.clone(), stamp.clone());
            }
            if !matches.is_empty()
                && samples.values().map(Sample::older_bytes).sum::<usize>() > self.log_bytes
                && let Some(largest) = samples.values_mut().max_by_key(|it| it.older_bytes())
            {
                largest.halve();
            }
            ControlFlow::Continue(())
        });
        let by_watch =
            |(position, sample): (usize, Sample)| (self.watches[position].clone(), sample);
        let sampled = Sampled {
            frame: frame.kept.into_iter().chain(frame.tail).collect(),
            matches: samples.into_iter().map(by_watch).collect(),
        };
        let mut all = self.samples.lock().unwrap_or_else(PoisonError::into_inner);
        all.insert(key, sampled);
    }
}

/// The lines that are kept whether or not they match.
struct Frame {
    kept: Vec<Numbered>,
    tail: VecDeque<Numbered>,
    tail_lines: usize,
    /// The newest line with a time of its own.
    stamp: Option<Numbered>,
}

impl Frame {
    fn new(origin: &LogOrigin) -> Self {
        Self {
            kept: Vec::new(),
            tail: VecDeque::new(),
            tail_lines: if *origin == LogOrigin::Loose {
                GIVEN_TAIL
            } else {
                TAIL
            },
            stamp: None,
        }
    }

    /// Returns the earlier line that lends this one its time, if any does.
    fn add(&mut self, line: &Line, numbered: &Numbered, near_cited: bool) -> Option<Numbered> {
        let is_stamped = line.time.is_some() && mgsift_logs::parse_line(&line.text).time.is_some();
        if near_cited || (is_stamped && self.stamp.is_none()) {
            self.kept.push(numbered.clone());
        }
        if self.tail.len() == self.tail_lines {
            self.tail.pop_front();
        }
        self.tail.push_back(numbered.clone());
        if is_stamped {
            self.stamp = Some(numbered.clone());
        }
        self.stamp
            .clone()
            .filter(|_| !is_stamped && line.time.is_some())
    }
}

/// A long line's header and the stretch around `focus`. Secrets are masked first, while they are
/// whole enough to be recognised.
fn clip(text: &str, focus: usize) -> Arc<str> {
    if text.len() <= LINE_BYTES {
        return text.into();
    }
    let masked = Redactor::default().redact(text);
    let (focus, text) = (masked.map(focus..focus).start, masked.text.as_str());
    let header = text.floor_char_boundary(HEADER_BYTES);
    let start = text
        .floor_char_boundary(focus.saturating_sub(LINE_BYTES / 8))
        .max(header);
    let end = text.floor_char_boundary(start + LINE_BYTES / 2);
    // Cutting between words leaves no part of a name or an address that redaction would miss.
    let in_word = |it: char| it.is_alphanumeric() || "-._:+/=%~".contains(it);
    let (header, rest) = match start > header {
        true => (
            format!("{} … ", text[..header].trim_end_matches(in_word)),
            text[start..end].trim_start_matches(in_word),
        ),
        false => (String::new(), &text[..end]),
    };
    match end < text.len() {
        true => format!("{header}{} …", rest.trim_end_matches(in_word)).into(),
        false => format!("{header}{rest}").into(),
    }
}
