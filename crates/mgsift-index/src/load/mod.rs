//! The one pass over the inputs.
//!
//! The archive's worker threads call [`reader::Reader`] on each file. What they bring back is in
//! no particular order, so [`assemble`] sorts and merges it.

mod assemble;
mod attribution;
mod audit;
mod budget;
mod excerpts;
mod go_names;
mod identity;
mod kernel_log;
mod log_reader;
mod losses;
mod notes;
mod objects;
mod reader;
mod routes;
mod shortfalls;
mod sniff;
mod sosreports;
mod transcripts;
mod unplaced;

use std::collections::BTreeSet;

use jiff::Timestamp;
use mgsift_archive::Input;
use mgsift_audit::{Audit, Collector};
use mgsift_logs::PatternSet;

use crate::clock::Stamp;
use crate::{
    Attachment, Error, ExcerptFormat, Index, Kind, Layout, Listing, Log, Needs, Object, Problem,
    Watch,
};

pub use log_reader::LogReader;

#[derive(Clone, Debug, Default)]
pub struct Options {
    pub archive: mgsift_archive::Options,
    pub limits: Limits,
    pub strategy: Strategy,
    /// Without one, an excerpt is taken for an ordinary collection.
    pub excerpts: Option<&'static dyn ExcerptFormat>,
}

impl Options {
    fn yaml_limits(&self) -> mgsift_document::Limits {
        let strategy = match self.strategy {
            Strategy::Fast => mgsift_document::Strategy::Fast,
            Strategy::Plain => mgsift_document::Strategy::Plain,
        };
        mgsift_document::Limits {
            strategy,
            ..self.limits.yaml
        }
    }
}

/// The limits on what files hold. Those on containers are in [`mgsift_archive::Limits`].
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// Bytes of objects and log matches held in memory.
    pub retained_bytes: u64,
    pub line_bytes: usize,
    pub yaml: mgsift_document::Limits,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            retained_bytes: 8 << 30,
            line_bytes: mgsift_logs::DEFAULT_LINE_BYTES,
            yaml: mgsift_document::Limits::default(),
        }
    }
}

/// How files are read. Both ways give the same index.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Strategy {
    #[default]
    Fast,
    /// Nothing packed, the full parser on every file and every regex on every line, to
    /// test the fast paths by.
    Plain,
}

/// Reads inputs that describe one cluster.
pub fn load(inputs: &[Input], needs: Needs, options: &Options) -> Result<Index, Error> {
    load_with(inputs, needs, options, &())
}

/// As [`load`], and also hands `logs` the logs that it wants.
pub fn load_with(
    inputs: &[Input],
    needs: Needs,
    options: &Options,
    logs: &dyn LogReader,
) -> Result<Index, Error> {
    let mut watches: Vec<Watch> = needs.watches().cloned().collect();
    let reads_logs = !watches.is_empty();
    if reads_logs {
        watches.extend([shortfalls::watch(), kernel_log::CLOCK_SET.clone()]);
        watches.sort();
    }
    let patterns = PatternSet::new(watches.iter().map(|watch| watch.pattern.clone()).collect());
    let mut plan = Plan {
        audit: (needs.audit.clone()).map(|it| Collector::new(it, options.limits.line_bytes)),
        needs,
        watches,
        patterns,
        routes: routes::Routes::default(),
    };
    let mut harvest = Harvest::default();
    for input in inputs {
        let one = reader::read(input, &plan, options, logs, harvest.retained_bytes)?;
        harvest.absorb(assemble::settle(input, one, &plan)?);
    }
    attribution::attribute(&mut harvest, &plan);
    reader::finish(&mut harvest, &plan, options, logs);
    identity::require_one_cluster(&mut harvest.identities)?;
    if let Some(collector) = plan.audit.take() {
        harvest.audit = collector.finish(&|requests| logs.requests(requests));
    }
    Ok(assemble::index(harvest, plan))
}

/// What to look for.
struct Plan {
    needs: Needs,
    watches: Vec<Watch>,
    patterns: PatternSet,
    routes: routes::Routes,
    audit: Option<Collector>,
}

/// What some files yielded, unsorted and with duplicates.
#[derive(Default)]
struct Harvest {
    objects: Vec<Object>,
    listings: Vec<Listing>,
    /// Lists that are whole, and named empty files, which mean something only in some layouts.
    named_listings: Vec<Listing>,
    named_blanks: Vec<String>,
    not_found: Vec<(String, Listing)>,
    logs: Vec<Log>,
    held: Vec<transcripts::Held>,
    /// The one that the ages in transcripts were counted by.
    clock: Option<crate::Clock>,
    attachments: Vec<Attachment>,
    manifests: Vec<excerpts::Manifest>,
    stamps: Vec<Stamp>,
    /// The time of the last line of every log, including those that are not kept.
    log_ends: Vec<Timestamp>,
    identities: Vec<identity::Identity>,
    layouts: BTreeSet<Layout>,
    shortfalls: BTreeSet<String>,
    problems: Vec<Problem>,
    damaged_kinds: BTreeSet<Option<Kind>>,
    lost_members: bool,
    altered: Vec<crate::integrity::Altered>,
    has_blank_log: bool,
    /// What was read from files that count only outside a gather.
    notes: Vec<(crate::Source, Harvest)>,
    /// Those of them that lie in a gather. A pod may yet claim one as its log.
    left_out: Vec<(crate::Source, Harvest)>,
    sosreports: sosreports::Reports,
    /// Objects, lists and logs seen, whether or not they were retained.
    data_seen: u64,
    /// How many of them are audit logs.
    audit_logs: u64,
    /// Set once, when all inputs have been read.
    audit: Audit,
    /// Files of unknown origin that read like a cluster's output.
    texts_seen: u64,
    retained_bytes: u64,
}

impl Harvest {
    /// Whether a collector made the input, rather than a person.
    fn is_gathered(&self) -> bool {
        self.layouts
            .iter()
            .any(|layout| *layout < Layout::InstallerLog)
    }

    fn absorb(&mut self, mut other: Self) {
        // Their order does not matter, and a whole input's are many to copy.
        if self.objects.len() < other.objects.len() {
            std::mem::swap(&mut self.objects, &mut other.objects);
        }
        self.objects.extend(other.objects);
        self.listings.extend(other.listings);
        self.named_listings.extend(other.named_listings);
        self.named_blanks.extend(other.named_blanks);
        self.logs.extend(other.logs);
        self.held.extend(other.held);
        self.attachments.extend(other.attachments);
        self.manifests.extend(other.manifests);
        self.stamps.extend(other.stamps);
        self.log_ends.extend(other.log_ends);
        self.identities.extend(other.identities);
        self.layouts.extend(other.layouts);
        self.shortfalls.extend(other.shortfalls);
        self.problems.extend(other.problems);
        self.damaged_kinds.extend(other.damaged_kinds);
        self.lost_members |= other.lost_members;
        self.altered.extend(other.altered);
        self.has_blank_log |= other.has_blank_log;
        self.notes.extend(other.notes);
        self.left_out.extend(other.left_out);
        self.sosreports.absorb(other.sosreports);
        self.data_seen += other.data_seen;
        self.audit_logs += other.audit_logs;
        self.texts_seen += other.texts_seen;
        self.retained_bytes += other.retained_bytes;
    }
}
