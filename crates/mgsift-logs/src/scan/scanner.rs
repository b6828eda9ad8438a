//! Walks the planned lines of each block, giving them numbers, offsets and times.
//!
//! Where blocks begin depends on the reader, so nothing kept here may depend on it.

use std::collections::VecDeque;

use memchr::memmem;

use super::experience::Experience;
use super::extent::Extent;
use super::plan::{self, Plan, Reason, Visit};
use super::recorder::Recorder;
use super::sieve::Sieve;
use super::{Scan, ScanOptions, Strategy, TAIL_LINES};
use crate::ending::Pages;
use crate::filter::Selection;
use crate::format::prefix::{Collector, Prefix};
use crate::line::{self, Line};
use crate::pattern::{Buffers, PatternSet};
use crate::read::blocks::Block;
use crate::read::fold::Paragraph;
use crate::read::record::{self, Clock, Place, Record};
use crate::read::{Form, encoding};

/// A line's time is read at least this often, since a file may hold several logs in a row.
const SAMPLE_BYTES: u64 = 16 << 10;
/// A paste can be in any order, so all times are read this far into one.
const PASTE_SAMPLE_BYTES: u64 = 256 << 10;
/// Folded messages are joined this far into a paste. In any encoding, each such line is read.
const UNFOLDED_BYTES: u64 = PASTE_SAMPLE_BYTES / 2;

pub(super) struct Scanner<'a> {
    patterns: &'a PatternSet,
    options: ScanOptions<'a>,
    /// The patterns that run on every line.
    unfiltered: Vec<usize>,
    selection: Selection,
    sieve: &'a mut Sieve,
    recorder: Recorder<'a>,
    clock: Clock,
    extent: Extent,
    tail: VecDeque<Line>,
    pages: Pages,
    lines: u64,
    overlong_lines: u64,
    /// The bytes of all earlier blocks.
    passed: u64,
    /// Whether the first line has CRI's prefix, so that others may be partial.
    is_cri: bool,
    /// CRI's partial lines so far, as the file has them, and where they start.
    partial: Option<(String, Place)>,
    /// The last record of a paste, which the next line may continue.
    paragraph: Option<Paragraph>,
    /// The carriage returns that ended the previous line.
    returns: usize,
    plan: Plan,
    candidates: Vec<usize>,
    scratch: String,
    buffers: Buffers,
}

impl<'a> Scanner<'a> {
    pub(super) fn new(
        patterns: &'a PatternSet,
        options: ScanOptions<'a>,
        experience: &'a mut Experience,
    ) -> Self {
        let enabled = |index: &usize| options.enabled.get(*index) == Some(&true);
        Self {
            unfiltered: match options.strategy {
                Strategy::Fast => patterns
                    .unfiltered
                    .iter()
                    .copied()
                    .filter(enabled)
                    .collect(),
                Strategy::Plain => (0..patterns.patterns().len()).filter(enabled).collect(),
            },
            sieve: &mut experience.sieve,
            selection: patterns.select(options.enabled),
            patterns,
            options,
            recorder: Recorder::new(patterns.patterns(), options.strategy, &mut experience.memo),
            clock: Clock::default(),
            extent: Extent::default(),
            tail: VecDeque::new(),
            pages: Pages::default(),
            lines: 0,
            overlong_lines: 0,
            passed: 0,
            is_cri: false,
            partial: None,
            paragraph: None,
            returns: 0,
            plan: Plan::default(),
            candidates: Vec::new(),
            scratch: String::new(),
            buffers: Buffers::default(),
        }
    }

    pub(super) fn read(&mut self, block: &Block<'_>) {
        let mut plan = std::mem::take(&mut self.plan);
        let mut scratch = std::mem::take(&mut self.scratch);
        self.make_plan(block.bytes, &mut plan);
        let (mut from, mut start) = (0, block.start);
        let first_number = self.lines + 1;
        // A block's last line is always visited, for the tail, so every line gets counted.
        for (line, visits) in plan.by_line() {
            let skipped = &block.bytes[from..line.start];
            start += block.encoding.width(skipped);
            self.lines = first_number + visits[0].line as u64;
            let place = Place {
                number: self.lines,
                start,
                encoding: block.encoding,
            };
            let bytes = record::without_returns(&block.bytes[line.clone()]);
            let intact = !block.cut && bytes.len() == line.len();
            self.visit(
                encoding::as_text(bytes, &mut scratch),
                place,
                intact,
                skipped,
                visits,
            );
            self.returns = line.len() - bytes.len();
            if block.cut {
                self.match_paragraph();
            }
            from = line.end + 1;
            start += block.encoding.width(&block.bytes[line.start..from]);
        }
        self.pages
            .read(block, |offset| first_number + plan.line_at(offset) as u64);
        self.overlong_lines += u64::from(block.cut);
        self.passed += block.bytes.len() as u64;
        self.plan = plan;
        self.scratch = scratch;
    }

    pub(super) fn finish(mut self) -> Scan {
        self.match_partial();
        self.match_paragraph();
        self.extent.include(self.clock.latest.map(|(time, _)| time));
        for line in &mut self.tail {
            self.extent.include(line.time);
            line.text.shrink_to_fit();
        }
        let mut scan = Scan {
            lines: self.lines,
            tail: Vec::from(self.tail).into(),
            ending: self
                .pages
                .finish(self.options.form, self.clock.first, self.options.density),
            tallies: self.recorder.finish(),
            overlong_lines: self.overlong_lines,
            ..Scan::default()
        };
        self.extent.settle(&mut scan);
        scan
    }

    fn make_plan(&mut self, block: &[u8], plan: &mut Plan) {
        let ScanOptions {
            enabled,
            form,
            strategy,
            ..
        } = self.options;
        plan.start(block);
        if self.lines == 0 {
            let first = plan.lines().next().unwrap_or_default();
            self.is_cri = Prefix::parse(&block[first]).is_cri();
        }
        if strategy == Strategy::Fast && enabled.contains(&true) {
            let clues = (self.sieve).sift(self.patterns, &self.selection, block, plan.newlines());
            plan.add_clues(clues.filter(|(_, clue)| clue.applies(enabled)));
            plan.add_hiders(block);
        }
        let has_partial = || self.partial.is_some() || has_partial_tag(block);
        if !self.unfiltered.is_empty() || (self.is_cri && has_partial()) {
            plan.add_last_lines(usize::MAX, Reason::Every);
        }
        let is_stamped = |line: &std::ops::Range<usize>| {
            record::stamps(&block[line.clone()], form).next().is_some()
        };
        let find_first = || plan.lines().find(is_stamped);
        if let Some(first) = self.clock.first.is_none().then(find_first).flatten() {
            plan.add_line_at(first.start, Reason::Sample);
        }
        let mut offset = 0;
        loop {
            let position = self.passed + offset as u64;
            if form == Form::Log || position >= PASTE_SAMPLE_BYTES {
                offset += (position.next_multiple_of(SAMPLE_BYTES) - position) as usize;
            }
            if offset >= block.len() {
                break;
            }
            offset = plan.add_line_at(offset, Reason::Sample);
        }
        plan.add_last_lines(TAIL_LINES, Reason::Tail);
    }

    /// Reads one line. `skipped` holds the unread lines just before it.
    fn visit(
        &mut self,
        text: &str,
        place: Place,
        intact: bool,
        mut skipped: &[u8],
        visits: &[Visit],
    ) {
        let has = |reason| visits.iter().any(|visit| visit.reason == reason);
        self.candidates.clone_from(&self.unfiltered);
        for visit in visits {
            if let Reason::Pattern(index) = visit.reason
                && !self.candidates.contains(&index)
            {
                self.candidates.push(index);
            }
        }
        if has(Reason::Colour) {
            self.add_hidden_candidates(text);
        }
        if !self.candidates.is_empty() && self.is_ignored(text) {
            self.candidates.clear();
        }
        let unfolding = self.options.form == Form::Paste
            && !self.is_cri
            && place.start < UNFOLDED_BYTES
            && !self.is_ignored(text);
        let continued = unfolding && self.extend_paragraph(text);
        if !continued {
            self.match_paragraph();
        }
        for mut record in record::records(text, place, self.options.form) {
            if record.time.is_none() {
                self.catch_up(skipped, place.number);
            }
            skipped = &[];
            record.time = self.clock.time(record.time, place.number);
            let whole_line = record.text.len() == text.len();
            if unfolding && !continued {
                self.match_paragraph();
                self.paragraph = Some(Paragraph::new(&record, text));
            }
            let joined =
                unfolding || (self.is_cri && self.join_partial(&record, intact && whole_line));
            let matched = !joined && self.recorder.record(&record, &self.candidates);
            if matched || has(Reason::Sample) {
                self.extent.include(record.time);
            }
            if has(Reason::Tail) {
                let oldest = (self.tail.len() == TAIL_LINES).then(|| self.tail.pop_front());
                let mut line = oldest.flatten().unwrap_or_default();
                line.fill(&record, line::opening(&record));
                self.tail.push_back(line);
            }
        }
    }

    fn is_ignored(&self, text: &str) -> bool {
        let mut markers = self.options.ignored.iter();
        markers.any(|marker| text.contains(marker))
    }

    /// Tells whether `line` continues the open paragraph, and has become a part of it.
    fn extend_paragraph(&mut self, line: &str) -> bool {
        let ending = "\r".repeat(self.returns) + "\n";
        let is_one_record = || {
            let mut records = record::records(line, Place::default(), Form::Paste);
            records.nth(1).is_none()
        };
        let paragraph = self.paragraph.as_mut();
        paragraph.is_some_and(|paragraph| is_one_record() && paragraph.extend(&ending, line))
    }

    fn match_paragraph(&mut self) {
        let Some(paragraph) = self.paragraph.take() else {
            return;
        };
        let (place, time) = (paragraph.place, paragraph.time);
        let (text, folds) = paragraph.unfold();
        let of_current_line = std::mem::replace(&mut self.candidates, self.unfiltered.clone());
        self.add_hidden_candidates(&text);
        let record = Record {
            prefix: Prefix::parse(text.as_bytes()),
            text: &text,
            place,
            time,
            folds,
        };
        self.recorder.record(&record, &self.candidates);
        self.candidates = of_current_line;
    }

    /// Shows the clock the last stamp among the lines skipped before line `number`.
    fn catch_up(&mut self, skipped: &[u8], number: u64) {
        // The log's first stamp is always visited, so before it there is nothing to find.
        if self.clock.first.is_none() {
            return;
        }
        for (line, number) in plan::lines_backwards(skipped).zip((0..number).rev()) {
            if let Some(stamp) = record::stamps(&skipped[line], self.options.form).last() {
                self.clock.time(Some(stamp), number);
                return;
            }
        }
    }

    /// Adds the patterns whose literals show only once the text is cleaned.
    fn add_hidden_candidates(&mut self, text: &str) {
        let candidates = &mut self.candidates;
        (self.patterns).add_candidates(&self.selection, text, &mut self.buffers, candidates);
        candidates.retain(|index| self.options.enabled.get(*index) == Some(&true));
    }

    /// Gathers a line that CRI has split, to match it whole. Tells whether `record` is part of one.
    fn join_partial(&mut self, record: &Record<'_>, intact: bool) -> bool {
        let joinable = intact && record.prefix.is_cri();
        let full =
            |(text, _): &(String, Place)| text.len() + record.text.len() > self.options.line_bytes;
        if !joinable || self.partial.as_ref().is_some_and(full) {
            self.match_partial();
        }
        let continues = record.prefix.collector == Some(Collector::CriPartial);
        match &mut self.partial {
            Some((text, _)) => text.extend(["\n", record.text]),
            None if joinable && continues => {
                self.partial = Some((record.text.to_owned(), record.place))
            }
            None => return false,
        }
        if !continues {
            self.match_partial();
        }
        true
    }

    fn match_partial(&mut self) {
        let Some((text, place)) = self.partial.take() else {
            return;
        };
        let of_current_line = std::mem::replace(&mut self.candidates, self.unfiltered.clone());
        self.add_hidden_candidates(&text);
        for record in record::records(&text, place, Form::Log) {
            if self.recorder.record(&record, &self.candidates) {
                self.extent.include(record.time);
            }
        }
        self.candidates = of_current_line;
    }
}

fn has_partial_tag(block: &[u8]) -> bool {
    [b"stdout P", b"stderr P"]
        .iter()
        .any(|tag| memmem::find(block, *tag).is_some())
}
