//! Lets each request be heard once: at its last stage, in whichever file that is.

use jiff::Timestamp;

use crate::{Entry, Line, Map, fingerprint};

/// More than the watches of a large cluster take. Only a log that was filtered by stage passes it.
const OPEN_BYTES: usize = 48 << 20;
const MOST_REMEMBERED: usize = 1 << 20;

/// The requests in flight within one file.
#[derive(Default)]
pub(crate) struct Flight {
    /// When the file's first event was logged.
    start: Option<Timestamp>,
    open: Map<u64, Line>,
    open_bytes: usize,
    /// Requests that were heard before their end, for want of room.
    heard: Map<u64, ()>,
    /// Requests that began in an earlier file and ended in this one.
    carried: Vec<u64>,
}

impl Flight {
    /// Whether this is the entry by which its request is heard.
    pub(crate) fn admits(&mut self, entry: &Entry<'_>) -> bool {
        let request = &entry.request;
        let start = *self.start.get_or_insert(request.logged_at);
        let is_carried = request.received_at < start;
        if request.is_final() && self.open.is_empty() && self.heard.is_empty() && !is_carried {
            return true;
        }
        let key = fingerprint((request.id, request.received_at));
        if self.heard.contains_key(&key) {
            return false;
        }
        self.open_bytes -= self.open.remove(&key).map_or(0, |line| line.bytes());
        if request.is_final() {
            self.carried.extend(is_carried.then_some(key));
            self.carried.truncate(MOST_REMEMBERED);
            return true;
        }
        if self.open_bytes > OPEN_BYTES {
            if self.heard.len() == MOST_REMEMBERED {
                self.heard.clear();
            }
            self.heard.insert(key, ());
            return true;
        }
        let line = entry.keep();
        self.open_bytes += line.bytes();
        self.open.insert(key, line);
        false
    }
}

/// The requests that some file left open, and those that another finished.
#[derive(Default)]
pub(crate) struct Seams {
    open: Map<u64, Line>,
    carried: Map<u64, ()>,
}

impl Seams {
    pub(crate) fn absorb(&mut self, flight: Flight) {
        for key in flight.carried {
            self.open.remove(&key);
            self.carried.insert(key, ());
        }
        let stage = |line: &Line| (line.request().logged_at, line.clone());
        for (key, line) in flight.open {
            let is_later = (self.open.get(&key)).is_none_or(|known| stage(known) < stage(&line));
            if is_later && !self.carried.contains_key(&key) {
                self.open.insert(key, line);
            }
        }
    }

    /// The requests that no file finishes, in order of time.
    pub(crate) fn unfinished(self) -> Vec<Line> {
        let mut lines: Vec<Line> = self.open.into_values().collect();
        lines.sort_unstable();
        lines
    }
}
