//! Skims a stream of JSON values.

use super::Skimmer;
use super::chatter::{self, Chatter};
use crate::json::{self, Reading};
use crate::part::Form;
use crate::text::next_line;
use crate::{ErrorKind, Part};

/// YAML in flow style is written by hand, so a larger text is JSON, however damaged.
const MAX_FLOW_YAML: usize = 1 << 20;

impl Skimmer<'_, '_> {
    /// Whether JSON comes first, but for lines that cannot be YAML data.
    pub(super) fn starts_as_json(&self) -> bool {
        let mut rest = self.source.trim_ascii_start();
        loop {
            let (line, after) = rest.split_at(next_line(rest, 0));
            let is_chatter = chatter::classify(line).is_some();
            if !is_chatter && json::is_likely(rest) {
                return true;
            }
            let is_prose = line.starts_with(char::is_alphabetic) && !line.contains([':', '{', '[']);
            if !(is_chatter || is_prose || line.starts_with('#')) {
                return false;
            }
            rest = after.trim_ascii_start();
        }
    }

    /// Skims as JSON, unless that fails and the text is faultless as YAML.
    pub(super) fn json_or_flow_yaml(mut self) -> Self {
        self.json_stream();
        if self.faults.is_empty() || self.source.len() > MAX_FLOW_YAML {
            return self;
        }
        let mut as_yaml = Skimmer::new(self.text, self.probe, self.limits);
        as_yaml.yaml_stream();
        if as_yaml.faults.is_empty() {
            as_yaml
        } else {
            self
        }
    }

    fn json_stream(&mut self) {
        let source = self.source;
        let mut at = 0;
        // The lines that follow a fault are part of the same loss, until a value starts a line.
        let mut is_lost = false;
        loop {
            let rest = source[at..]
                .trim_ascii_start()
                .trim_start_matches('\u{feff}');
            let start = source.len() - rest.len();
            if rest.is_empty() {
                return;
            }
            if json::is_likely(rest) && (!is_lost || source[..start].ends_with('\n')) {
                let faults = self.fault_count();
                at = self.json_value(start);
                is_lost = self.fault_count() > faults;
                continue;
            }
            at = next_line(source, start);
            let kind = match chatter::classify(rest) {
                Some(Chatter::Error) => ErrorKind::ErrorText,
                None if !is_lost && !rest.starts_with('#') => ErrorKind::StrayText,
                _ => continue,
            };
            is_lost = true;
            self.report(kind.at(start));
            if let Some(last) = self.documents.last_mut() {
                last.whole = false;
            }
        }
    }

    /// Skims the value at `start`, and gives the position to go on from.
    fn json_value(&mut self, start: usize) -> usize {
        let read = |end: usize, list_key| {
            json::read(
                &self.source[..end],
                start,
                self.want(),
                self.limits,
                list_key,
            )
        };
        let mut limit = self.source.len();
        let mut reading = read(limit, None);
        if !reading.faults.is_empty() {
            // A cut line of JSON Lines would swallow the lines after it.
            limit = self.next_json_document(start, reading.end);
            reading = read(limit, Some(self.probe.list_key));
        }
        let Reading { arena, end, faults } = reading;
        let whole = faults.is_empty();
        let list_key = self.probe.list_key;
        if !faults.iter().any(|fault| fault.kind.is_limit()) {
            self.accept(arena, whole, |arena, index| match index {
                0 if !whole => {
                    Part::new(start..limit, Form::DamagedJson(list_key.to_owned().into()))
                }
                _ => Part::new(arena.slots[index].span(), Form::Json),
            });
        }
        faults.into_iter().for_each(|fault| self.report(fault));
        if whole { end } else { limit }
    }

    /// The next line after `start` that begins a document, given that reading stopped at `stop`.
    fn next_json_document(&self, start: usize, stop: usize) -> usize {
        let source = self.source;
        let mut lines =
            memchr::memchr_iter(b'\n', &source.as_bytes()[start..]).map(|found| start + found + 1);
        let begins_document = |&line: &usize| {
            let rest = &source[line..];
            rest.starts_with(['{', '['])
                && json::is_likely(rest)
                && (line >= stop || !source[..line].trim_ascii_end().ends_with([',', '[']))
        };
        lines.find(begins_document).unwrap_or(source.len())
    }
}
