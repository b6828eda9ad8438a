//! The one pass over each file.

use std::io::BufRead;
use std::sync::Mutex;

use mgsift_document::Source;

use crate::newest::Newest;
use crate::pressure::Pressure;
use crate::signs::Tallies;
use crate::stages::{Flight, Seams};
use crate::writes::Writers;
use crate::{Audit, Class, Coverage, Effect, Entry, Filter, Line, Sign, Write};
use crate::{lock, records};

/// What to keep of the requests.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Interest {
    /// Nothing: the caller hears them itself, and only then.
    Requests,
    /// The signs of trouble, and every write but [upkeep](Class::Upkeep).
    Diagnosis,
    /// The writes that a filter admits, which then have all the room to themselves.
    Writes(Box<Filter>),
}

/// Reads the audit logs of one cluster, from any number of threads.
pub struct Collector {
    interest: Interest,
    line_bytes: usize,
    /// In the order of [`Class::ALL`].
    writes: Mutex<[Newest; 5]>,
    finished: Mutex<Finished>,
}

#[derive(Default)]
struct Finished {
    files: Vec<Coverage>,
    seams: Seams,
    tallies: Tallies,
}

/// What is worked out within one file, where the order of requests is known.
#[derive(Default)]
struct Pass {
    writers: Writers,
    tallies: Tallies,
    pressure: Pressure,
}

/// Two users who answer each other this often in a row are counted from then on.
const LEAST_EXCHANGES: u32 = 10;

impl Collector {
    /// An event longer than `line_bytes` is lost.
    pub fn new(interest: Interest, line_bytes: usize) -> Self {
        Self {
            interest,
            line_bytes,
            writes: Mutex::new(Class::ALL.map(|class| Newest::new(class.room(), Line::bytes))),
            finished: Mutex::default(),
        }
    }

    /// Reads one file, and hands `hear` the requests that end in it. A read error ends the file.
    pub fn read(
        &self,
        source: &Source,
        reader: &mut dyn BufRead,
        hear: &dyn Fn(&[Entry<'_>]),
    ) -> Coverage {
        let (mut flight, mut pass) = (Flight::default(), Pass::default());
        let mut period = None;
        let loss = records::read(source, reader, self.line_bytes, &mut |batch| {
            for time in batch.iter().map(|entry| entry.request.logged_at) {
                let (first, last) = period.unwrap_or((time, time));
                period = Some((first.min(time), last.max(time)));
            }
            // Only a caller that counts requests has a use for those that never end.
            if self.interest == Interest::Requests {
                batch.retain(|entry| flight.admits(entry));
                hear(batch);
            } else {
                self.digest(&mut pass, batch);
            }
        });
        let coverage = Coverage {
            source: source.clone(),
            period,
            loss,
        };
        let mut finished = lock(&self.finished);
        finished.files.push(coverage.clone());
        finished.seams.absorb(flight);
        if let Some(flood) = pass.pressure.close_minute() {
            pass.tallies.add(Sign::Flood, flood);
        }
        finished.tallies.absorb(pass.tallies);
        coverage
    }

    fn digest(&self, pass: &mut Pass, batch: &[Entry<'_>]) {
        let filter = match &self.interest {
            Interest::Writes(filter) => Some(filter),
            _ => None,
        };
        let mut writes = Vec::new();
        for entry in batch.iter().filter(|entry| entry.request.is_final()) {
            let request = &entry.request;
            if filter.is_none() {
                pass.tallies.note(entry);
                if let Some(flood) = pass.pressure.note(entry) {
                    pass.tallies.add(Sign::Flood, flood);
                }
            }
            let is_upkeep = Class::is_upkeep(request);
            let effect = (filter.is_some() || !is_upkeep).then(|| Effect::of(request));
            let Some(effect) = effect.flatten() else {
                continue;
            };
            let class = if is_upkeep {
                Class::Upkeep
            } else {
                let turns = pass.writers.note(request);
                if turns.exchanges >= LEAST_EXCHANGES && !request.name.is_empty() {
                    pass.tallies.count(Sign::Exchange, entry, 1);
                }
                Class::of(request, effect, turns.is_repeat())
            };
            if filter.is_none_or(|filter| filter.admits(entry)) {
                writes.push((class, entry));
            }
        }
        if !writes.is_empty() {
            let mut kept = lock(&self.writes);
            for (class, entry) in writes {
                kept[class as usize].offer(entry);
            }
        }
    }

    /// Hands `hear` the requests that no file finishes, such as running watches.
    pub fn finish(self, hear: &dyn Fn(&[Entry<'_>])) -> Audit {
        let finished = std::mem::take(&mut *lock(&self.finished));
        for lines in finished.seams.unfinished().chunks(256) {
            hear(&Vec::from_iter(lines.iter().map(Line::entry)));
        }
        let (mut writes, mut horizons) = (Vec::new(), Vec::new());
        for (class, kept) in Class::ALL.into_iter().zip(&mut *lock(&self.writes)) {
            let (lines, horizon) = std::mem::replace(kept, Newest::new(0, Line::bytes)).finish();
            writes.extend(lines.map(|line| Write { line, class }));
            horizons.extend(horizon.map(|line| (class, line.time)));
        }
        Audit::new(finished.files, writes, horizons, finished.tallies)
    }
}
