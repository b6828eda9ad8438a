//! The accounts of one walk, shared by its threads: limits, damage, and whether it has ended.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::mem;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock};

use crate::chunk::lock;
use crate::stream::Fault;
use crate::{Damage, Error, Input, Limit, Limits, Walk};

/// Each level of nesting takes stack, so no setting goes past this.
const DEEPEST: u32 = 64;
const LONGEST_LIST: usize = 10_000;
/// How much may expand beyond the ratio, since a real log can hold a long run of NULs.
const FREE_EXPANSION: u64 = 512 << 20;
/// The memory for the parts of split archives that lie inside other archives.
const MOST_HELD: u64 = 512 << 20;
/// A line costs as much time as many bytes. No log or object has lines this short for long.
const SHORT_LINE: usize = 12;
const SAMPLE: usize = 1 << 10;

pub(crate) struct Ledger<'a> {
    input: &'a Input,
    limits: Limits,
    expanded_bytes: AtomicU64,
    bytes_beyond_ratio: AtomicU64,
    blank_bytes: AtomicU64,
    held_bytes: AtomicU64,
    files: AtomicU64,
    halt: OnceLock<Halt>,
    damage: Shortlist<Damage>,
    links: Shortlist<String>,
}

enum Halt {
    Stopped,
    Passed(Limit),
}

impl<'a> Ledger<'a> {
    pub(crate) fn new(input: &'a Input, limits: Limits) -> Self {
        Self {
            input,
            limits,
            expanded_bytes: AtomicU64::new(0),
            bytes_beyond_ratio: AtomicU64::new(0),
            blank_bytes: AtomicU64::new(0),
            held_bytes: AtomicU64::new(0),
            files: AtomicU64::new(0),
            halt: OnceLock::new(),
            damage: Shortlist::new(),
            links: Shortlist::new(),
        }
    }

    pub(crate) fn running(&self) -> Result<(), Fault> {
        self.halt.get().map_or(Ok(()), |_| Err(Fault::Halted))
    }

    pub(crate) fn stop(&self) {
        self.halt.get_or_init(|| Halt::Stopped);
    }

    pub(crate) fn count_bytes(&self, bytes: u64) -> Result<(), Fault> {
        let before = self.expanded_bytes.fetch_add(bytes, Relaxed);
        self.check_size(before.saturating_add(bytes))
    }

    /// Refuses a size that passes the limit by itself, without the wait of reading that far.
    pub(crate) fn check_size(&self, bytes: u64) -> Result<(), Fault> {
        let most = self.limits.expanded_bytes;
        self.enforce(bytes <= most, Limit::ExpandedBytes(most))
    }

    /// Counts what a decoder wrote beyond the `credit` that its reading has earned. Credit is
    /// capped, so that ordinary data does not pay for a bomb that follows it.
    pub(crate) fn count_expansion(
        &self,
        credit: &mut u64,
        read: u64,
        written: u64,
    ) -> Result<(), Fault> {
        let ratio = self.limits.expansion_ratio;
        let earned = credit.saturating_add(read.saturating_mul(ratio));
        *credit = earned
            .saturating_sub(written)
            .min(ratio.saturating_mul(1 << 20));
        let beyond = written.saturating_sub(earned);
        let total = self.bytes_beyond_ratio.fetch_add(beyond, Relaxed) + beyond;
        self.enforce(total <= FREE_EXPANSION, Limit::ExpansionRatio(ratio))
    }

    /// Counts a chunk if it is blank, or nearly so, throughout. Any other is told by its first bytes.
    pub(crate) fn count_if_blank(&self, chunk: &[u8]) -> Result<(), Fault> {
        let has_short_lines =
            |bytes: &[u8]| memchr::memchr_iter(b'\n', bytes).count() * SHORT_LINE > bytes.len();
        let is_nearly_blank =
            chunk.get(..SAMPLE).is_some_and(has_short_lines) && has_short_lines(chunk);
        if !is_nearly_blank && !chunk.trim_ascii_start().is_empty() {
            return Ok(());
        }
        let (bytes, most) = (chunk.len() as u64, self.limits.blank_bytes);
        let total = self.blank_bytes.fetch_add(bytes, Relaxed) + bytes;
        self.enforce(total <= most, Limit::BlankBytes(most))
    }

    pub(crate) fn may_hold(&self, bytes: usize) -> bool {
        self.held_bytes.fetch_add(bytes as u64, Relaxed) + bytes as u64 <= MOST_HELD
    }

    pub(crate) fn count_file(&self) -> Result<(), Fault> {
        let most = self.limits.files;
        self.enforce(self.files.fetch_add(1, Relaxed) < most, Limit::Files(most))
    }

    pub(crate) fn check_depth(&self, depth: u32) -> Result<(), Fault> {
        let most = self.limits.nesting.min(DEEPEST);
        self.enforce(depth <= most, Limit::Nesting(most))
    }

    fn enforce(&self, within: bool, limit: Limit) -> Result<(), Fault> {
        if !within {
            self.halt.get_or_init(|| Halt::Passed(limit));
        }
        self.running()
    }

    /// Layers that meet the same fault may each report it; it is listed once.
    pub(crate) fn damaged(&self, path: &str, message: impl Display) {
        // Halting cuts every open stream, which is no damage.
        if self.running().is_ok() {
            self.damage.insert(Damage {
                path: path.to_owned(),
                message: message.to_string(),
            });
        }
    }

    pub(crate) fn skip_link(&self, path: String) {
        self.links.insert(path);
    }

    pub(crate) fn close(&self) -> Result<Walk, Error> {
        if let Some(&Halt::Passed(limit)) = self.halt.get() {
            let input = self.input.name();
            return Err(Error::Limit { input, limit });
        }
        let mut damage = self.damage.take();
        if self.damage.overflowed.load(Relaxed) {
            damage.insert(Damage {
                path: self.input.own_name(),
                message: format!("has more damage than the {LONGEST_LIST} places listed"),
            });
        }
        Ok(Walk {
            damage: damage.into_iter().collect(),
            skipped_links: self.links.take().into_iter().collect(),
            stopped: self.halt.get().is_some(),
        })
    }
}

/// Keeps the entries that sort first, so that it is bounded yet the same in any order of arrival.
struct Shortlist<T> {
    entries: Mutex<BTreeSet<T>>,
    overflowed: AtomicBool,
}

impl<T: Ord> Shortlist<T> {
    fn new() -> Self {
        Self {
            entries: Mutex::default(),
            overflowed: AtomicBool::new(false),
        }
    }

    fn insert(&self, entry: T) {
        let mut entries = lock(&self.entries);
        entries.insert(entry);
        if entries.len() > LONGEST_LIST {
            entries.pop_last();
            self.overflowed.store(true, Relaxed);
        }
    }

    fn take(&self) -> BTreeSet<T> {
        mem::take(&mut lock(&self.entries))
    }
}
