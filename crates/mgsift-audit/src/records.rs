//! Cuts a stream into events, however they were saved.

use std::io::{BufRead, Read};

use memchr::{memchr, memchr_iter, memmem, memrchr};
use mgsift_document::Source;
use mgsift_encoding::Encoding;

use crate::line::Place;
use crate::{Entry, Loss, Request};

/// The longest that a node's name or a log's time stamp before an event can be.
const PREFIX_BYTES: usize = 320;

/// Whether a file that starts with these bytes is an audit log. Some lines may be cut, but a text
/// that only quotes an event is none.
pub fn is_audit_log(head: &[u8]) -> bool {
    const HEAD_BYTES: usize = 8192;
    let (encoding, mark) = Encoding::of(head);
    let head = &head[mark..head.len().min(HEAD_BYTES)];
    if encoding.is_utf8() && memmem::find(head, b"\"auditID\"").is_none() {
        return false;
    }
    let (head, _) = encoding.decode(head);
    let opens_event = |line: &str| {
        let event = line.find('{').filter(|start| *start <= PREFIX_BYTES);
        event.is_some_and(|start| line[start..].contains("\"audit.k8s.io/"))
    };
    let is_indented = head.trim_start().lines().next() == Some("{")
        && head.contains("\n  \"apiVersion\": \"audit.k8s.io/");
    let lines = head.lines().filter(|line| !line.trim().is_empty());
    let (events, others): (Vec<&str>, Vec<&str>) = lines.partition(|line| opens_event(line));
    head.contains("\"auditID\"") && (is_indented || events.len() >= others.len())
}

/// Hands `hear` the events of a file in batches, and tells what could not be read.
pub(crate) fn read(
    source: &Source,
    reader: &mut dyn BufRead,
    line_bytes: usize,
    hear: &mut dyn FnMut(&mut Vec<Entry<'_>>),
) -> Option<Loss> {
    let mut head = Vec::new();
    // The archive reports a read error itself.
    let _ = Read::take(&mut *reader, Encoding::MARK_BYTES as u64).read_to_end(&mut head);
    let (encoding, mark) = Encoding::of(&head);
    let mut splitter = Splitter {
        source,
        line_bytes,
        next: Place {
            number: 1,
            offset: mark as u64,
            encoding,
        },
        indented: None,
        loss: None,
        hear,
    };
    let mut reader = head[mark..].chain(reader);
    if encoding.is_utf8() {
        splitter.read(&mut reader);
    } else {
        splitter.read(&mut mgsift_encoding::Reader::new(reader, encoding));
    }
    splitter.loss
}

struct Splitter<'a> {
    source: &'a Source,
    line_bytes: usize,
    /// Of the next line.
    next: Place,
    /// The lines so far of an event that `jq` or the like has spread over many.
    indented: Option<(Place, Vec<u8>)>,
    loss: Option<Loss>,
    hear: &'a mut dyn FnMut(&mut Vec<Entry<'_>>),
}

impl Splitter<'_> {
    fn read(&mut self, reader: &mut dyn BufRead) {
        let mut carried = Vec::new();
        let mut is_overlong = false;
        while let Ok(chunk @ [_, ..]) = reader.fill_buf() {
            let first_end = memchr(b'\n', chunk).map(|at| at + 1);
            let (head, rest) = chunk.split_at(first_end.unwrap_or(chunk.len()));
            carried.extend_from_slice(head);
            if is_overlong || carried.len() > self.line_bytes.saturating_add(1) {
                self.next.offset += self.next.encoding.width(&carried);
                carried.clear();
                if !is_overlong {
                    self.lose(self.next, true);
                }
                is_overlong = first_end.is_none();
                self.next.number += u64::from(!is_overlong);
            }
            if first_end.is_some() {
                let (whole, tail) = rest.split_at(memrchr(b'\n', rest).map_or(0, |at| at + 1));
                self.lines(&carried);
                self.lines(whole);
                carried.clear();
                carried.extend_from_slice(tail);
            }
            let length = chunk.len();
            reader.consume(length);
        }
        self.lines(&carried);
        if let Some((place, _)) = self.indented.take() {
            self.lose(place, false);
        }
    }

    fn lines(&mut self, bytes: &[u8]) {
        let mut batch = Vec::with_capacity(bytes.len() / 512);
        let mut start = 0;
        let ends = memchr_iter(b'\n', bytes).map(|at| at + 1);
        for end in ends.chain((!bytes.ends_with(b"\n")).then_some(bytes.len())) {
            let line = &bytes[start..end];
            let place = self.next;
            start = end;
            self.next.number += u64::from(line.ends_with(b"\n"));
            self.next.offset += place.encoding.width(line);
            let content = line.trim_ascii_end();
            if line.len() > self.line_bytes.saturating_add(1) {
                self.lose(place, true);
            } else if content == b"{" || (self.indented.is_some() && !line.starts_with(b"{")) {
                (self.hear)(&mut batch);
                batch.clear();
                self.indent(line, place);
            } else if !content.is_empty() {
                match event(self.source, content, place) {
                    Some(entry) => batch.push(entry),
                    None => self.lose(place, false),
                }
            }
        }
        (self.hear)(&mut batch);
    }

    fn indent(&mut self, line: &[u8], place: Place) {
        if line.starts_with(b"{")
            && let Some((cut, _)) = self.indented.take()
        {
            self.lose(cut, false);
        }
        let (_, text) = self.indented.get_or_insert_with(|| (place, Vec::new()));
        if text.len() <= self.line_bytes {
            text.extend_from_slice(line);
        }
        if let Some((place, text)) = self.indented.take_if(|_| line.starts_with(b"}")) {
            match event(self.source, text.trim_ascii_end(), place) {
                Some(entry) => (self.hear)(&mut vec![entry]),
                None => self.lose(place, text.len() > self.line_bytes),
            }
        }
    }

    fn lose(&mut self, place: Place, is_overlong: bool) {
        let loss = self.loss.get_or_insert(Loss {
            first_line: place.number,
            lines: 0,
            overlong: 0,
        });
        loss.first_line = loss.first_line.min(place.number);
        loss.lines += 1;
        loss.overlong += u64::from(is_overlong);
    }
}

/// `oc adm node-logs` puts the node's name before each line, and a container's log the time.
fn event<'a>(source: &'a Source, line: &'a [u8], mut place: Place) -> Option<Entry<'a>> {
    let start = (line.iter().take(PREFIX_BYTES + 1)).position(|byte| b"{\"".contains(byte))?;
    let (prefix, text) = line.split_at(start);
    let text = str::from_utf8(text).ok()?;
    place.offset += place.encoding.width(prefix);
    Some(Entry {
        request: Request::parse(text)?,
        source,
        text,
        place,
    })
}
