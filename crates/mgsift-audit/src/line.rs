//! An event with its place in a file: in passing, and kept.

use std::cmp::Ordering;
use std::ops::Range;

use jiff::Timestamp;
use mgsift_document::Source;
use mgsift_encoding::Encoding;

use crate::Request;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Place {
    /// From 1.
    pub(crate) number: u64,
    pub(crate) offset: u64,
    pub(crate) encoding: Encoding,
}

/// A request while its file streams past.
#[derive(Clone, Debug)]
pub struct Entry<'a> {
    pub request: Request<'a>,
    pub source: &'a Source,
    pub(crate) text: &'a str,
    pub(crate) place: Place,
}

impl Entry<'_> {
    pub(crate) fn keep(&self) -> Line {
        Line {
            time: self.request.received_at,
            source: self.source.clone(),
            text: self.text.into(),
            place: self.place,
        }
    }
}

/// An event that was kept. Lines sort by time.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    /// When the request was received.
    pub time: Timestamp,
    pub source: Source,
    text: Box<str>,
    place: Place,
}

impl Line {
    /// Parses it again, which is cheaper than keeping its fields.
    pub fn request(&self) -> Request<'_> {
        Request::parse(&self.text).unwrap_or_default()
    }

    /// The event's JSON, unmasked. If it was pretty-printed, that is several lines.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The line of the file on which it starts, from 1.
    pub fn number(&self) -> u64 {
        self.place.number
    }

    /// Where a field of [`Self::request`] stands in the text. `None` for one that the event lacks.
    pub fn span_of(&self, field: &str) -> Option<Range<usize>> {
        let start = (field.as_ptr().addr()).checked_sub(self.text.as_ptr().addr())?;
        let span = start..start + field.len();
        (span.end <= self.text.len() && !span.is_empty()).then_some(span)
    }

    /// The stretch that says what was asked of which object, and by whom.
    pub fn gist(&self) -> Range<usize> {
        let request = self.request();
        let fields = [request.uri.raw(), request.verb, request.user.raw()];
        let spans = fields.into_iter().filter_map(|field| self.span_of(field));
        let bodies = self.bodies();
        let joined = |all: Range<usize>, next: Range<usize>| {
            let wider = all.start.min(next.start)..all.end.max(next.end);
            let holds_body = bodies.iter().any(|body| wider.contains(&body.start));
            if holds_body { all } else { wider }
        };
        spans.reduce(joined).unwrap_or_default()
    }

    /// Where the request's and the response's bodies stand, in order.
    pub fn bodies(&self) -> Vec<Range<usize>> {
        let request = self.request();
        let bodies = [request.request_body, request.response_body].into_iter();
        let mut spans: Vec<_> = bodies.filter_map(|body| self.span_of(body)).collect();
        spans.sort_by_key(|span| span.start);
        spans
    }

    /// The offset in the original file of a position in the text.
    pub fn file_offset(&self, position: usize) -> u64 {
        let before = &self.text.as_bytes()[..position.min(self.text.len())];
        self.place.offset + self.place.encoding.width(before)
    }

    pub(crate) fn entry(&self) -> Entry<'_> {
        Entry {
            request: self.request(),
            source: &self.source,
            text: &self.text,
            place: self.place,
        }
    }

    pub(crate) fn bytes(&self) -> usize {
        self.text.len() + size_of::<Self>()
    }
}

impl Ord for Line {
    fn cmp(&self, other: &Self) -> Ordering {
        (self.time.cmp(&other.time))
            .then_with(|| self.source.cmp(&other.source))
            .then_with(|| (self.place.offset, &self.text).cmp(&(other.place.offset, &other.text)))
    }
}

impl PartialOrd for Line {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// The server that wrote a file, such as `kube-apiserver`, if its path tells.
pub fn server_of(source: &Source) -> Option<&str> {
    let mut directories = source.path.rsplit('/').skip(1);
    let (own, parent) = (directories.next()?, directories.next());
    let is_server = own.ends_with("-apiserver") || own == "oauth-server";
    (is_server || parent == Some("audit_logs")).then_some(own)
}
