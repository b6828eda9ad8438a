//! Log excerpts: the lines that the findings' checks look for, and enough around them to tell when
//! the log began and how it ended.

mod sample;
mod sampler;

use std::collections::BTreeMap;

use mgsift_index::{Log, Watch};
use mgsift_logs::Line;

pub use sampler::Sampler;

use crate::Original;
use sampler::{Sampled, Samples};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Density {
    Thinned,
    Full,
}

pub(crate) struct Excerpts<'a> {
    original: Original<'a>,
    /// Those of the checks with findings.
    watches: Vec<Watch>,
    samples: Samples,
}

impl<'a> Excerpts<'a> {
    pub(crate) fn new(original: Original<'a>, sampler: Sampler) -> Self {
        Self {
            original,
            watches: original.watches(),
            samples: sampler.finish(),
        }
    }

    /// The chosen lines in order, with a note in each gap.
    pub(crate) fn text(&self, log: &Log, density: Density) -> String {
        // The log may be one of several in its file, and the index counts from the file's start.
        let end = log.scan.tail().last().map_or(0, |line| line.number);
        let before = end.saturating_sub(log.scan.lines);
        let mut lines = self.kept_by_index(log, density, before);
        if let Some(Sampled { frame, matches }) = self.samples.of(log) {
            let wanted = matches
                .iter()
                .filter(|(watch, _)| self.watches.contains(watch));
            let matching = wanted.flat_map(|(_, sample)| sample.lines(density));
            for (number, text) in frame.iter().chain(matching) {
                lines.insert(*number, text.to_string());
            }
        }
        let (mut text, mut next) = (String::new(), 1);
        for (number, line) in lines {
            if number > next {
                text.extend([&mgsift_logs::omission(number - next), "\n"]);
            }
            text.extend([line.as_str(), "\n"]);
            next = number + 1;
        }
        text
    }

    /// The tail, the log's own errors, and the first and last matches. Of other checks' messages only the last is taken,
    /// as it may show a recovery.
    fn kept_by_index(&self, log: &Log, density: Density, before: u64) -> BTreeMap<u64, String> {
        let watches = self.original.index.watches();
        let hits = log.scan.tallies.iter().flat_map(|tally| {
            let all = density == Density::Full || self.watches.contains(&watches[tally.pattern]);
            tally
                .hits
                .iter()
                .rev()
                .take(if all { usize::MAX } else { 1 })
        });
        let errors = own_errors(log, density);
        let mut kept: Vec<&Line> = (log.scan.tail().iter().chain(&errors))
            .chain(hits.map(|hit| &hit.line))
            .collect();
        kept.sort_by_key(|line| line.file_range(0..0).start);
        kept.dedup_by_key(|line| line.file_range(0..0).start);
        let mut lines: BTreeMap<u64, String> = BTreeMap::new();
        for line in kept {
            // One pasted line can hold several records, and one record several of CRI's lines.
            for (number, part) in (line.number.saturating_sub(before)..).zip(line.text.split('\n'))
            {
                let text = lines.entry(number).or_default();
                text.extend([if text.is_empty() { "" } else { " " }, part]);
            }
        }
        lines
    }
}

/// The lines from which [`Log::crash`] and [`Log::lasting_errors`] give their first answers again.
fn own_errors(log: &Log, density: Density) -> Vec<Line> {
    let ending = log.scan.ending.lines();
    if density == Density::Full {
        return ending.collect();
    }
    let crash = log
        .crash()
        .and_then(|block| Some(block.lines.first()?.number));
    let lasting = log.lasting_errors().into_iter().take(1);
    ending
        .filter(|line| crash.is_some_and(|start| line.number >= start))
        .chain(lasting.flat_map(|error| error.lines))
        .collect()
}
