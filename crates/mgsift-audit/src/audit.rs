//! What remains of a cluster's audit logs.

use std::collections::BTreeMap;
use std::fmt;

use jiff::Timestamp;
use mgsift_document::Source;

use crate::signs::Tallies;
use crate::{Class, Effect, Line, Map, Request, Sign, Tally, Write, fingerprint};

/// What one file covers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Coverage {
    pub source: Source,
    /// When its first and last events were logged.
    pub period: Option<(Timestamp, Timestamp)>,
    pub loss: Option<Loss>,
}

/// The lines of a file that could not be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Loss {
    pub lines: u64,
    pub first_line: u64,
    /// How many of them passed the limit on a line's length.
    pub overlong: u64,
}

impl fmt::Display for Loss {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let first = self.first_line;
        match self.lines {
            1 => write!(formatter, "line {first} is no whole audit event")?,
            all => write!(
                formatter,
                "{all} lines from line {first} on are no whole audit events"
            )?,
        }
        match self.overlong {
            0 => write!(formatter, "; the rest was read"),
            long => write!(formatter, "; raise --max-line-bytes to read {long} of them"),
        }
    }
}

/// It is empty for an input without audit logs.
#[derive(Debug, Default)]
pub struct Audit {
    files: Vec<Coverage>,
    writes: Vec<Write>,
    /// Positions among the writes.
    by_object: Map<u64, Vec<usize>>,
    horizons: Vec<(Class, Timestamp)>,
    tallies: BTreeMap<Sign, Vec<Tally>>,
}

impl Audit {
    pub(crate) fn new(
        mut files: Vec<Coverage>,
        mut writes: Vec<Write>,
        horizons: Vec<(Class, Timestamp)>,
        tallies: Tallies,
    ) -> Self {
        files.sort_by(|a, b| (&a.source, a.period).cmp(&(&b.source, b.period)));
        writes.sort_unstable_by(|a, b| a.line.cmp(&b.line));
        let writes = without_copies(writes);
        let mut by_object: Map<u64, Vec<usize>> = Map::default();
        for (position, write) in writes.iter().enumerate() {
            let request = write.line.request();
            let key = key(
                request.group,
                request.resource,
                request.home(),
                &request.name.text(),
            );
            by_object.entry(key).or_default().push(position);
        }
        Self {
            files,
            writes,
            by_object,
            horizons,
            tallies: tallies.ranked(),
        }
    }

    /// By input and path.
    pub fn files(&self) -> &[Coverage] {
        &self.files
    }

    /// From the first event to the last. `None` if there is none.
    pub fn period(&self) -> Option<(Timestamp, Timestamp)> {
        let periods = self.files.iter().filter_map(|file| file.period);
        periods.reduce(|all, next| (all.0.min(next.0), all.1.max(next.1)))
    }

    /// In order of time.
    pub fn writes(&self) -> &[Write] {
        &self.writes
    }

    /// The writes of one object, in order of time. The namespace of a cluster-scoped one is empty.
    pub fn writes_of(
        &self,
        group: &str,
        resource: &str,
        namespace: &str,
        name: &str,
    ) -> impl DoubleEndedIterator<Item = &Write> + use<'_> {
        let positions = self.by_object.get(&key(group, resource, namespace, name));
        positions.into_iter().flatten().map(|at| &self.writes[*at])
    }

    /// The time up to which writes of `least` or a weightier class were dropped for want of room.
    pub fn horizon(&self, least: Class) -> Option<Timestamp> {
        let horizons = self.horizons.iter().filter(|(class, _)| *class <= least);
        horizons.map(|(_, time)| *time).max()
    }

    /// The write that removed an object for good, if no creation of it that these logs hold can have
    /// followed. Whether they hold everything is for the caller to judge.
    pub fn last_removal(
        &self,
        group: &str,
        resource: &str,
        namespace: &str,
        name: &str,
    ) -> Option<&Line> {
        let line = &self
            .writes_of(group, resource, namespace, name)
            .next_back()?
            .line;
        let request = line.request();
        let is_followed = |time| time >= line.time;
        // An object that finalizers hold is sent back in place of a Status. So is any of these
        // kinds, which seldom have one.
        let is_gone = request.outcome == "Success"
            || (group.is_empty() && ["serviceaccounts", "resourcequotas"].contains(&resource));
        (Effect::of(&request) == Some(Effect::Deleted)
            && is_gone
            && Class::follows_lifecycle(&request)
            && !self.horizon(Class::Lifecycle).is_some_and(is_followed))
        .then_some(line)
    }

    /// The greatest first.
    pub fn tallies(&self, sign: Sign) -> &[Tally] {
        self.tallies.get(&sign).map_or(&[], Vec::as_slice)
    }
}

fn key(group: &str, resource: &str, namespace: &str, name: &str) -> u64 {
    fingerprint((group, resource, namespace, name))
}

/// A request for an aggregated API is logged by both servers under one ID, and a file may be given
/// twice. Of the copies, this keeps the one that says the most.
fn without_copies(writes: Vec<Write>) -> Vec<Write> {
    let worth = |it: &Request<'_>| (!it.name.is_empty(), it.request_body.len());
    let mut best: Map<u64, (_, usize)> = Map::default();
    for (position, write) in writes.iter().enumerate() {
        let request = write.line.request();
        let this = (worth(&request), position);
        let known = best
            .entry(fingerprint((request.id, request.uri)))
            .or_insert(this);
        if this.0 > known.0 {
            *known = this;
        }
    }
    let mut is_kept = vec![false; writes.len()];
    best.into_values().for_each(|(_, at)| is_kept[at] = true);
    let marked = writes.into_iter().zip(is_kept);
    marked
        .filter_map(|(write, is_kept)| is_kept.then_some(write))
        .collect()
}
