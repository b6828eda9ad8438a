//! Reads each file of one input in the way that its role calls for.

use std::io::{BufRead, Read};
use std::ops::ControlFlow;

use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};

use mgsift_archive::{File, Input, Origin, Visitor};
use mgsift_compressed::Density;
use mgsift_document::{ParseOptions, Text};
use mgsift_logs::{Scan, ScanOptions};

use super::budget::Budget;
use super::excerpts::Manifest;
use super::log_reader::{self, LogReader};
use super::objects::ObjectFile;
use super::{Harvest, Options, Plan, Strategy, audit, losses, notes, sosreports};
use crate::clock::Stamp;
use crate::layout::{self, Expected, Extent, Role};
use crate::object::READ_IN_FULL;
use crate::store::BlockPool;
use crate::{Attachment, AttachmentKind, Error, Log, LogOrigin, Problem, Source, kinds};

/// Far more than the few dozen lines of a real `timestamp` file.
const TIMESTAMP_BYTES: u64 = 1 << 20;

/// Harvests one input. `already_retained` is what earlier inputs count against the limit.
pub(super) fn read(
    input: &Input,
    plan: &Plan,
    options: &Options,
    logs: &dyn LogReader,
    already_retained: u64,
) -> Result<Harvest, Error> {
    let mut reader = Reader::new(input.name(), plan, options, logs, already_retained);
    reader.budget.foresee(input);
    let walk = mgsift_archive::walk(input, &options.archive, &reader)?;
    if walk.stopped {
        return Err(Error::TooMuchRetained {
            input: input.name(),
            limit: options.limits.retained_bytes,
        });
    }
    if reader.budget.density() == Density::Dense {
        plan.patterns.release_caches();
    }
    let mut harvest = std::mem::take(&mut *reader.harvest());
    notes::settle(&mut harvest);
    reader.release_held(&mut harvest);
    sosreports::settle(&mut harvest, plan);
    losses::of_walk(input, walk, options, &mut harvest);
    Ok(harvest)
}

/// Reads the files that had to wait for all inputs.
pub(super) fn finish(harvest: &mut Harvest, plan: &Plan, options: &Options, logs: &dyn LogReader) {
    if !harvest.held.is_empty() {
        Reader::new(String::new(), plan, options, logs, harvest.retained_bytes)
            .transcripts(harvest);
    }
}

pub(super) struct Reader<'a> {
    input: Arc<str>,
    plan: &'a Plan,
    options: &'a Options,
    logs: &'a dyn LogReader,
    pub(super) budget: Budget,
    /// A look-up reads all that it keeps, so packing would only cost time.
    packs: bool,
    pool: BlockPool,
    harvest: Mutex<Harvest>,
}

impl Visitor for Reader<'_> {
    fn wants(&self, path: &str) -> bool {
        let placement = self.place(path);
        let is_audit = placement.role == Role::Audit;
        let is_unread =
            self.is_unneeded(&placement.role) || (is_audit && self.plan.audit.is_none());
        if !is_unread || self.logs.wants_other(&self.source(path)) {
            return true;
        }
        let mut harvest = Harvest {
            layouts: placement.layout.into_iter().collect(),
            ..Harvest::default()
        };
        if is_audit {
            audit::count(&mut harvest);
        }
        self.keep(harvest);
        false
    }

    fn visit(&self, mut file: File<'_>) -> ControlFlow<()> {
        let placement = self.place(&file.path);
        let source = self.source(&file.path);
        let mut harvest = Harvest {
            layouts: placement.layout.into_iter().collect(),
            ..Harvest::default()
        };
        match placement.role {
            Role::Objects(expected) => {
                let text = self.read_text(&source, &mut file)?;
                self.object_file(&source, &text, &expected)
                    .harvest(&mut harvest);
            }
            Role::Log(origin)
                if !self.logs.wants(&source, &origin) && self.plan.watches.is_empty() =>
            {
                harvest.data_seen = 1;
                harvest.log_ends.extend(self.end_of(&origin, file.reader));
            }
            Role::Log(origin) => self.log(source, origin, file.reader, &mut harvest),
            ref role if self.is_unneeded(role) && file.origin != Origin::Lone => {
                self.other(&source, file.reader)
            }
            Role::HostFact(fact) => {
                let text = self.read_text(&source, &mut file)?;
                harvest.sosreports.learn(&source.path, fact, text.as_str());
            }
            Role::Attachment(kind) => {
                let text = self.read_text(&source, &mut file)?;
                self.attachment(source, kind, &text, &mut harvest)
            }
            Role::Manifest => {
                let options = ParseOptions {
                    limits: self.options.yaml_limits(),
                    skip_keys: &[],
                };
                let text = self.read_text(&source, &mut file)?;
                if let Some(format) = self.options.excerpts {
                    Manifest::read(format, source, text, options, &mut harvest)
                }
            }
            Role::Audit => self.audit(&source, file.reader, &mut harvest),
            Role::Timestamps => harvest.stamps = Stamp::pairs(&source, &timestamps(file.reader)),
            Role::Unknown | Role::Irrelevant => self.unplaced(source, &mut file, &mut harvest)?,
        }
        let retained = harvest.retained_bytes;
        self.keep(harvest);
        self.budget.spend(retained)
    }
}

impl<'a> Reader<'a> {
    fn new(
        input: String,
        plan: &'a Plan,
        options: &'a Options,
        logs: &'a dyn LogReader,
        already_retained: u64,
    ) -> Self {
        Self {
            input: input.into(),
            plan,
            options,
            logs,
            budget: Budget::new(options.limits.retained_bytes, already_retained),
            packs: plan.needs.retains_every_kind() && options.strategy == Strategy::Fast,
            pool: BlockPool::default(),
            harvest: Mutex::default(),
        }
    }

    pub(super) fn needs(&self) -> &crate::Needs {
        &self.plan.needs
    }

    pub(super) fn harvest(&self) -> MutexGuard<'_, Harvest> {
        self.harvest.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn place(&self, path: &str) -> layout::Placement {
        let placement = layout::place(path, self.options.excerpts);
        layout::packs::refine(placement, path, &self.plan.needs.packs)
    }

    fn source(&self, path: &str) -> Source {
        Source {
            input: Arc::clone(&self.input),
            path: path.into(),
        }
    }

    fn is_unneeded(&self, role: &Role) -> bool {
        match role {
            Role::Attachment(kind) => !self.plan.needs.retains_attachment(*kind),
            role => matches!(role, Role::Irrelevant),
        }
    }

    fn keep(&self, harvest: Harvest) {
        self.harvest().absorb(harvest);
    }

    fn read_text(&self, source: &Source, file: &mut File<'_>) -> ControlFlow<(), Arc<Text>> {
        let bytes = self.budget.read(file.reader, file.size_hint)?;
        ControlFlow::Continue(Arc::new(Text::decode(bytes).of(source)))
    }

    pub(super) fn object_file<'f>(
        &'f self,
        source: &'f Source,
        text: &'f Arc<Text>,
        expected: &'f Expected,
    ) -> ObjectFile<'f> {
        // A gather also has each pod in a file of its own, and that copy is the one that is read.
        let is_spare = expected.kind == Some(&kinds::POD) && expected.extent == Extent::All;
        // Its objects would all be unpacked again.
        let stays_unpacked = (expected.kind).is_some_and(|kind| READ_IN_FULL.contains(&kind))
            && !is_spare
            && self.budget.affords_unpacked(text.as_str().len() as u64);
        ObjectFile {
            source,
            text,
            expected,
            needs: &self.plan.needs,
            pool: (self.packs && !stays_unpacked).then_some(&self.pool),
            density: self.budget.density(),
            limits: self.options.yaml_limits(),
        }
    }

    pub(super) fn audit(&self, source: &Source, reader: &mut dyn BufRead, harvest: &mut Harvest) {
        audit::read(self.plan, self.logs, source, reader, harvest);
    }

    /// Offers the caller a file that the index has no use for.
    pub(super) fn other(&self, source: &Source, reader: &mut dyn BufRead) {
        if self.logs.wants_other(source) {
            self.logs.read_other(source, reader);
        }
    }

    /// Keeps every kind, since any object outside a gather's layout may be the one to tell the time.
    pub(super) fn loose_file<'f>(
        &'f self,
        source: &'f Source,
        text: &'f Arc<Text>,
        expected: &'f Expected,
    ) -> ObjectFile<'f> {
        static EVERY_KIND: LazyLock<crate::Needs> =
            LazyLock::new(|| crate::Needs::default().every_kind());
        ObjectFile {
            needs: &EVERY_KIND,
            ..self.object_file(source, text, expected)
        }
    }

    pub(super) fn log(
        &self,
        source: Source,
        origin: LogOrigin,
        reader: &mut dyn BufRead,
        harvest: &mut Harvest,
    ) {
        let wanted = self.logs.wants(&source, &origin);
        if reader.fill_buf().is_ok_and(<[u8]>::is_empty) {
            harvest.has_blank_log |= matches!(origin, LogOrigin::Container(..));
            return;
        }
        let is_zeroed = reader.fill_buf().is_ok_and(losses::is_zeroed);
        let enabled = self.plan.routes.of(&self.plan.watches, &origin);
        let options = self.scan_options(&origin, &enabled);
        let scan = |log: &mut dyn BufRead| mgsift_logs::scan(log, &self.plan.patterns, options);
        let mut scan = if wanted {
            log_reader::share(reader, scan, |log| self.logs.read(&source, &origin, log))
        } else {
            scan(reader)
        };
        if scan.overlong_lines > 0 {
            let (lines, limit) = (scan.overlong_lines, options.line_bytes);
            let message = format!(
                "only the first {limit} bytes of {lines} line(s) were read; raise --max-line-bytes to read more"
            );
            harvest.problems.push(Problem::damage(&source, message));
        }
        let zeroes = losses::of_zeroes(&source, &scan, is_zeroed);
        harvest.problems.extend(zeroes);
        if is_zeroed && scan.lines <= 1 && scan.last_time.is_none() && scan.tallies.is_empty() {
            return;
        }
        harvest.data_seen += u64::from(!matches!(origin, LogOrigin::Loose | LogOrigin::Collector));
        harvest.retained_bytes += retained_by(&scan);
        harvest.log_ends.extend(scan.last_time);
        if options.density == Density::Dense {
            scan.release_tail();
        }
        harvest.logs.push(Log {
            source,
            origin,
            first_origin: None,
            scan,
            noise: Vec::new(),
        });
    }

    /// The clock needs every log, or a look-up would tell another time than the report.
    fn end_of(&self, origin: &LogOrigin, log: &mut dyn BufRead) -> Option<jiff::Timestamp> {
        mgsift_logs::scan(log, &self.plan.patterns, self.scan_options(origin, &[])).last_time
    }

    fn scan_options<'o>(&self, origin: &LogOrigin, enabled: &'o [bool]) -> ScanOptions<'o> {
        ScanOptions {
            enabled,
            ignored: quotations(origin),
            line_bytes: self.options.limits.line_bytes,
            form: origin.form(),
            density: match self.packs {
                true => self.budget.density(),
                false => Density::Quick,
            },
            strategy: match self.options.strategy {
                Strategy::Fast => mgsift_logs::Strategy::Fast,
                Strategy::Plain => mgsift_logs::Strategy::Plain,
            },
        }
    }

    pub(super) fn attachment(
        &self,
        source: Source,
        kind: AttachmentKind,
        text: &Arc<Text>,
        harvest: &mut Harvest,
    ) {
        if text.as_str().trim().is_empty() {
            let name = source.path.rsplit('/').next().unwrap_or_default();
            harvest
                .shortfalls
                .insert(super::shortfalls::failed_command(name));
            return;
        }
        if !self.plan.needs.retains_attachment(kind) {
            harvest.data_seen += 1;
            return self.other(&source, &mut text.as_str().as_bytes());
        }
        match Attachment::read(kind, source.clone(), text, self.options.yaml_limits()) {
            Ok(attachment) => {
                harvest.data_seen += 1;
                harvest.retained_bytes += text.as_str().len() as u64;
                harvest.attachments.push(attachment);
            }
            Err(error) => harvest
                .problems
                .push(Problem::damage(&source, format!("cannot be read: {error}"))),
        }
    }
}

/// The marks of lines in which an operator reports a change of its status. They quote the old
/// message too, so they hold errors that have just gone.
fn quotations(origin: &LogOrigin) -> &'static [&'static str] {
    match origin {
        LogOrigin::Container(container, _) if container.pod.contains("operator") => {
            &["OperatorStatusChanged", "] clusteroperator/"]
        }
        _ => &[],
    }
}

fn timestamps(reader: &mut dyn BufRead) -> Vec<jiff::Timestamp> {
    let mut bytes = Vec::new();
    // The archive reports a read error itself.
    let _ = Read::take(reader, TIMESTAMP_BYTES).read_to_end(&mut bytes);
    Text::decode(bytes)
        .as_str()
        .lines()
        .filter_map(|line| mgsift_logs::parse_time(line.trim()))
        .collect()
}

fn retained_by(scan: &Scan) -> u64 {
    let hits = scan
        .tallies
        .iter()
        .flat_map(|tally| &tally.hits)
        .map(|hit| &hit.line);
    let lines = hits.chain(scan.tail()).map(|line| line.text.len());
    (lines.sum::<usize>() + scan.ending.bytes()) as u64
}
