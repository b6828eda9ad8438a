//! The last few pages of a log, kept unread until someone asks what they say.
//!
//! A page of nothing but stack frames or indented text is dropped, so that a dump of any length
//! does not push out the error that it follows.

use std::collections::VecDeque;

use jiff::Timestamp;
use memchr::{memchr, memchr_iter, memrchr_iter};
use mgsift_compressed::{Compressed, Density};

use crate::errors::trace;
use crate::format::prefix::Prefix;
use crate::format::year::Anchor;
use crate::line::{KEPT_BYTES, Line};
use crate::read::blocks::Block;
use crate::read::record::{self, Clock, Place, Record};
use crate::read::{Form, encoding};

/// A page ends with the line that makes it this long.
const PAGE_BYTES: usize = 8 << 10;
/// Older pages are let go while the others hold this much.
const ENDING_BYTES: usize = 32 << 10;

/// The end of a log: all of a short one, and at least 32 KiB of a longer one.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Ending {
    stretches: Box<[Stretch]>,
    form: Form,
    /// As [`Clock::first`].
    first_stamp: Option<Timestamp>,
    anchor: Option<Anchor>,
}

/// Lines that follow each other in the file, each with its newline.
#[derive(Clone, Debug, PartialEq)]
struct Stretch {
    /// Few endings are ever read.
    bytes: Compressed,
    place: Place,
}

/// A line, and how many columns of margin a paste had before it.
pub(crate) struct Indented {
    pub(crate) line: Line,
    pub(crate) margin: usize,
}

impl Ending {
    /// Takes text that is no file, such as a termination message. [`Line::file_range`] then gives
    /// offsets into `text`.
    pub fn of_text(text: &str) -> Self {
        let place = Place {
            number: 1,
            ..Place::default()
        };
        Self {
            stretches: [Stretch::new(text.as_bytes(), place, Density::Quick)].into(),
            ..Self::default()
        }
    }

    /// The length of its text.
    pub fn bytes(&self) -> usize {
        self.stretches.iter().map(|it| it.bytes.length()).sum()
    }

    /// Its lines, whose numbers jump where a part of a dump was dropped.
    pub fn lines(&self) -> impl Iterator<Item = Line> + use<> {
        self.indented_lines().into_iter().map(|it| it.line)
    }

    pub(crate) fn indented_lines(&self) -> Vec<Indented> {
        let texts = Vec::from_iter(self.stretches.iter().map(|it| (it.text(), it.place)));
        self.lines_of(&texts)
    }

    /// Up to `count` lines from the end, of which none takes its time from a line before them.
    pub(crate) fn last_lines(&self, count: usize) -> Vec<Line> {
        let Some(stretch) = self.stretches.last() else {
            return Vec::new();
        };
        let (mut text, mut place) = (stretch.text(), stretch.place);
        let before = memrchr_iter(b'\n', text.as_bytes()).nth(count);
        let skipped = &text.as_bytes()[..before.map_or(0, |at| at + 1)];
        place.number += memchr_iter(b'\n', skipped).count() as u64;
        place.start += place.encoding.width(skipped);
        text.drain(..skipped.len());
        let lines = self.lines_of(&[(text, place)]);
        lines.into_iter().map(|it| it.line).collect()
    }

    fn lines_of(&self, texts: &[(String, Place)]) -> Vec<Indented> {
        let mut clock = Clock {
            first: self.first_stamp,
            latest: None,
        };
        let mut lines = Vec::new();
        for (text, place) in texts.iter().flat_map(placed_lines) {
            let text = text.trim_end_matches(['\r', '\n']);
            for (position, mut record) in record::records(text, place, self.form).enumerate() {
                let time = clock.time(record.time, place.number);
                record.time = time.map(|time| self.anchor.map_or(time, |it| it.apply(time)));
                let mut line = Line::default();
                line.fill(&record, 0..record.text.len());
                let margin = match position {
                    0 => record.text.as_ptr().addr() - text.as_ptr().addr(),
                    _ => 0,
                };
                lines.push(Indented { line, margin });
            }
        }
        lines
    }

    /// The file's text from `first` to the end of `last`, or to a gap before that, as one line.
    pub(crate) fn quote(&self, first: &Line, last: &Line) -> Line {
        let mut stretches = self.stretches.iter();
        let stretch = stretches.rfind(|it| it.place.number <= first.number);
        let text = stretch.map(|it| (it.text(), it.place));
        let mut lines = (text.iter().flat_map(placed_lines))
            .filter(|(_, place)| (first.number..=last.number).contains(&place.number));
        let mut quote = first.clone();
        if first.number < last.number
            && let Some((opening, place)) = lines.next()
        {
            let mut text = opening.to_owned();
            text.extend(lines.map(|(text, _)| text));
            let record = Record {
                text: text.trim_end(),
                place,
                prefix: Prefix::parse(text.as_bytes()),
                time: first.time,
                folds: None,
            };
            quote.fill(&record, 0..record.text.len());
        }
        quote
    }

    pub(crate) fn shift(&mut self, bytes: u64, lines: u64) {
        for Stretch { place, .. } in &mut self.stretches {
            place.start += bytes;
            place.number += lines;
        }
    }

    pub(crate) fn anchor(&mut self, anchor: Anchor) {
        self.anchor.get_or_insert(anchor);
    }
}

impl Stretch {
    fn new(bytes: &[u8], place: Place, density: Density) -> Self {
        Self {
            bytes: Compressed::new(bytes, density),
            place,
        }
    }

    fn text(&self) -> String {
        (self.bytes).read(|bytes| encoding::as_text(bytes, &mut String::new()).into())
    }
}

fn placed_lines((text, start): &(String, Place)) -> impl Iterator<Item = (&str, Place)> {
    let mut next = *start;
    text.split_inclusive('\n').map(move |text| {
        let place = next;
        next.number += 1;
        next.start += next.encoding.width(text.as_bytes());
        (text, place)
    })
}

/// Gathers an [`Ending`] as the log streams past.
#[derive(Default)]
pub(crate) struct Pages {
    full: VecDeque<Page>,
    open: Page,
}

#[derive(Default)]
struct Page {
    bytes: Vec<u8>,
    place: Place,
}

impl Pages {
    /// `number_at` gives that of the line at an offset in `block`.
    pub(crate) fn read(&mut self, block: &Block<'_>, number_at: impl Fn(usize) -> u64) {
        let (skipped, mut rest) = block.bytes.split_at(self.pushed_out(block));
        if !skipped.is_empty() {
            self.open.bytes.clear();
        }
        let mut start = block.start + block.encoding.width(skipped);
        while !rest.is_empty() {
            if self.open.bytes.is_empty() {
                self.open.place = Place {
                    number: number_at(block.bytes.len() - rest.len()),
                    start,
                    encoding: block.encoding,
                };
            }
            let end = page_end(rest, self.open.bytes.len()).unwrap_or(rest.len());
            let taken;
            (taken, rest) = rest.split_at(end);
            start += block.encoding.width(taken);
            self.open.add(taken);
            if block.cut || self.open.bytes.len() >= PAGE_BYTES {
                self.turn();
            }
        }
    }

    /// How much of a block's start its later pages are sure to push out, so that it need not be read.
    fn pushed_out(&self, block: &Block<'_>) -> usize {
        const PAGES: usize = ENDING_BYTES / PAGE_BYTES;
        let bytes = block.bytes;
        let next = |&end: &usize| Some(end + page_end(&bytes[end..], 0)?);
        let ends = std::iter::successors(page_end(bytes, self.open.bytes.len()), next);
        let ends = Vec::from_iter(ends);
        let is_kept = |&[start, end]: &[usize; 2]| {
            end - start <= PAGE_BYTES + KEPT_BYTES && !is_dump(&bytes[start..end])
        };
        let last = ends.last_chunk::<{ PAGES + 1 }>();
        (last.filter(|ends| ends.array_windows().all(is_kept))).map_or(0, |ends| ends[0])
    }

    fn turn(&mut self) {
        if is_dump(&self.open.bytes) {
            self.open.bytes.clear();
            return;
        }
        self.full.push_back(std::mem::take(&mut self.open));
        let newer_bytes = |full: &VecDeque<Page>| -> usize {
            full.iter().skip(1).map(|page| page.bytes.len()).sum()
        };
        while newer_bytes(&self.full) >= ENDING_BYTES {
            self.open = self.full.pop_front().unwrap_or_default();
            self.open.bytes.clear();
        }
    }

    pub(crate) fn finish(
        mut self,
        form: Form,
        first_stamp: Option<Timestamp>,
        density: Density,
    ) -> Ending {
        if !self.open.bytes.is_empty() {
            self.full.push_back(self.open);
        }
        let adjoin = |page: &Page, next: &Page| {
            page.place.start + page.place.encoding.width(&page.bytes) == next.place.start
        };
        let stretch = |pages: &[Page]| {
            let parts = Vec::from_iter(pages.iter().map(|page| page.bytes.as_slice()));
            Stretch::new(&parts.concat(), pages[0].place, density)
        };
        let pages = self.full.make_contiguous();
        Ending {
            stretches: pages.chunk_by(adjoin).map(stretch).collect(),
            form,
            first_stamp,
            anchor: None,
        }
    }
}

impl Page {
    /// Takes whole lines, of which only the last can be so long that its end is lost.
    fn add(&mut self, lines: &[u8]) {
        let room = PAGE_BYTES + KEPT_BYTES - self.bytes.len();
        if lines.len() <= room {
            return self.bytes.extend_from_slice(lines);
        }
        // Cutting between words leaves no part of a character, or of a secret.
        let kept = &lines[..room - 1];
        let near_end = kept.len() - (KEPT_BYTES - PAGE_BYTES) / 2;
        let between = |byte: &u8| b" ,\t".contains(byte);
        let in_character = |byte: &u8| (0x80..0xc0).contains(byte);
        let end = (kept[near_end..].iter().rposition(between))
            .or_else(|| kept[near_end..].iter().rposition(|it| !in_character(it)))
            .unwrap_or(0);
        self.bytes.extend_from_slice(&kept[..near_end + end]);
        self.bytes.push(b'\n');
    }
}

/// Where in `lines` a page ends that already holds so many bytes, if it does.
fn page_end(lines: &[u8], held: usize) -> Option<usize> {
    let least = PAGE_BYTES - held - 1;
    Some(least + memchr(b'\n', lines.get(least..)?)? + 1)
}

fn is_dump(page: &[u8]) -> bool {
    let mut from = 0;
    memchr_iter(b'\n', page).all(|end| {
        let line = &page[std::mem::replace(&mut from, end + 1)..end];
        str::from_utf8(&line[Prefix::parse(line).end..]).is_ok_and(trace::is_filler)
    })
}
