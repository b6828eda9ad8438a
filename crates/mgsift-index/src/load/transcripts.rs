//! Adds what text files show to the harvest. They are held until every input has been read,
//! because one file may name the namespace, the pod or the time that another lacks.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use mgsift_document::Text;

use super::Harvest;
use super::reader::Reader;
use super::sniff::Content;
use crate::clock::Witnesses;
use crate::coverage::ListingText;
use crate::layout::Expected;
use crate::store::Stored;
use crate::strings::Strings;
use crate::transcript::{Partial, Place, Screen, Transcript};
use crate::{Clock, Listing, LogOrigin, Object, Problem, ProblemKind, Source};

/// A text file that may be a transcript, or a log that one of those explains.
pub(super) struct Held {
    pub(super) source: Source,
    pub(super) bytes: Vec<u8>,
    pub(super) content: Content,
    /// Whether someone picked it, so that it is searched whatever it looks like.
    pub(super) is_chosen: bool,
    pub(super) is_transcript: bool,
}

struct File {
    held: Held,
    text: Text,
    screen: Screen,
}

impl Reader<'_> {
    pub(super) fn transcripts(&self, harvest: &mut Harvest) {
        let mut held = std::mem::take(&mut harvest.held);
        held.sort_by(|a, b| a.source.cmp(&b.source));
        let files: Vec<File> = held.into_iter().map(File::new).collect();
        let mut transcript = Transcript::default();
        for file in &files {
            transcript.add(&file.held.source.path, &file.screen);
        }
        transcript.load_documents(|place| self.document(&files[place.file], place, harvest));
        // What was not read is blanked, so that no quotation reaches into it: it may be a secret.
        let texts: Vec<Arc<Text>> = (files.iter().enumerate())
            .map(|(number, file)| {
                let read = transcript.read().iter().filter(|it| it.file == number);
                file.text_of(read.map(|it| it.range.clone()))
            })
            .collect();

        let whole: Vec<&Object> = harvest.objects.iter().collect();
        let absences = transcript.absences(&whole);
        let witnesses = Witnesses {
            objects: whole.clone(),
            log_ends: &harvest.log_ends,
            attachments: &harvest.attachments,
            is_gathered: harvest.is_gathered(),
        };
        let known = || Clock::inferred(&witnesses).map(|clock| clock.now);
        let mut partials = Vec::new();
        if transcript.has_objects() {
            let recorded = Clock::recorded(&harvest.stamps, &witnesses).map(|(clock, _)| clock);
            let clock = recorded.unwrap_or_else(|| Clock::ending_at(transcript.now(known())));
            let texts: Vec<&Text> = texts.iter().map(Arc::as_ref).collect();
            partials = transcript.partials(&whole, &absences, &texts, clock.now);
            harvest.clock = Some(clock);
        }
        let mut strings = Strings::default();
        let object = |it: Partial| {
            let (source, text) = (&files[it.file].held.source, &texts[it.file]);
            partial_object(it, source, text, &mut strings)
        };
        let partials: Vec<Object> = partials.into_iter().map(object).collect();
        let logs = transcript.logs(&whole.into_iter().chain(&partials).collect::<Vec<_>>());

        self.logs(&files, logs, harvest);
        let needs = self.needs();
        let partials = partials.into_iter().filter(|it| needs.retains(it.kind()));
        harvest.objects.extend(partials);
        for absence in absences.into_iter().filter(|it| needs.retains(&it.kind)) {
            let source = &files[absence.place.file].held.source;
            let is_damage = |it: &Problem| it.source == *source && it.kind == ProblemKind::Damage;
            if harvest.problems.iter().any(is_damage) {
                continue;
            }
            let listing = Listing {
                kind: absence.kind,
                namespace: absence.namespace,
                source: source.clone(),
                text: ListingText::Whole(Arc::clone(&texts[absence.place.file])),
                closing: absence.place.range,
            };
            match absence.name {
                Some(name) => harvest.not_found.push((name, listing)),
                None => harvest.listings.push(listing),
            }
        }
    }

    /// The namespace of its objects, if all of it could be read.
    fn document(&self, file: &File, place: &Place, harvest: &mut Harvest) -> Option<String> {
        let mut own = Harvest::default();
        let text = file.text_of([place.range.clone()]);
        self.loose_file(&file.held.source, &text, &Expected::default())
            .harvest(&mut own);
        let is_whole = own.data_seen > 0 && own.problems.is_empty();
        let namespace = own.objects.first().map_or("", Object::namespace).to_owned();
        super::unplaced::note_searched_as_text(&mut own);
        harvest.absorb(own);
        is_whole.then_some(namespace)
    }

    /// Scans each container's log by itself, and all the loose text of a file as one log.
    fn logs(&self, files: &[File], logs: Vec<(Place, LogOrigin)>, harvest: &mut Harvest) {
        let mut loose: BTreeMap<usize, Vec<Range<usize>>> = BTreeMap::new();
        let mut is_plain: Vec<bool> = files.iter().map(|it| !it.held.is_transcript).collect();
        for (place, origin) in logs {
            let file = &files[place.file];
            if origin == LogOrigin::Loose {
                loose.entry(place.file).or_default().push(place.range);
            } else {
                is_plain[place.file] = false;
                self.log_in(file, &file.held.bytes, place.range, origin, harvest);
            }
        }
        for (number, file) in files.iter().enumerate() {
            if is_plain[number] {
                self.plain_text(&file.held, harvest);
            } else if let Some(ranges) = loose.remove(&number) {
                let start = ranges.iter().map(|it| it.start).min().unwrap_or(0);
                let end = ranges.iter().map(|it| it.end).max().unwrap_or(0);
                self.log_in(
                    file,
                    &file.keeping(ranges),
                    start..end,
                    LogOrigin::Loose,
                    harvest,
                );
            }
        }
    }

    /// Scans a range of `file`, whose content `bytes` stand in for.
    fn log_in(
        &self,
        file: &File,
        bytes: &[u8],
        range: Range<usize>,
        origin: LogOrigin,
        harvest: &mut Harvest,
    ) {
        let (mark, start) = (file.offset(0), file.offset(range.start));
        let log = [&bytes[..mark], &bytes[start..file.offset(range.end)]].concat();
        let known = harvest.logs.len();
        self.log(
            file.held.source.clone(),
            origin,
            &mut log.as_slice(),
            harvest,
        );
        for added in &mut harvest.logs[known..] {
            added
                .scan
                .shift((start - mark) as u64, file.text.line(range.start) - 1);
        }
    }
}

fn partial_object(it: Partial, source: &Source, text: &Arc<Text>, strings: &mut Strings) -> Object {
    let stored = || Stored::built(source, text, it.part.clone());
    let (namespace, name, outline) = (&it.namespace, &it.name, stored());
    Object::new(it.kind, namespace, name, outline.root(), stored(), strings).showing(it.shown)
}

impl File {
    fn new(held: Held) -> Self {
        let text = Text::decode(held.bytes.clone());
        let screen = Screen::new(text.as_str());
        Self { held, text, screen }
    }

    fn offset(&self, position: usize) -> usize {
        self.text.file_offset(position) as usize
    }

    fn text_of(&self, ranges: impl IntoIterator<Item = Range<usize>>) -> Arc<Text> {
        Arc::new(Text::decode(self.keeping(ranges)).of(&self.held.source))
    }

    /// Its bytes up to the end of the last of the ranges' lines, with spaces for all that is
    /// outside them. Every position, offset and line number stays what it was.
    fn keeping(&self, ranges: impl IntoIterator<Item = Range<usize>>) -> Vec<u8> {
        let (original, text) = (&self.held.bytes, self.text.as_str());
        let mut ranges: Vec<Range<usize>> = ranges.into_iter().collect();
        ranges.sort_by_key(|range| range.start);
        let last = ranges.iter().map(|range| range.end).max().unwrap_or(0);
        let end = text[last..]
            .find('\n')
            .map_or(text.len(), |at| last + at + 1);
        let mut bytes = original[..self.offset(end)].to_vec();
        let mut from = 0;
        for range in ranges.into_iter().chain(std::iter::once(end..end)) {
            let gap = &mut bytes[self.offset(from)..self.offset(range.start.max(from))];
            for unit in gap.chunks_mut(if self.text.is_utf16() { 2 } else { 1 }) {
                // In UTF-16 a wider character stays, since a space would be shorter in the text.
                let is_narrow = unit.len() == 1 || (unit.contains(&0) && unit.is_ascii());
                let is_shown = |byte: &&mut u8| !matches!(**byte, 0 | b'\n' | b'\r') && is_narrow;
                unit.iter_mut()
                    .filter(is_shown)
                    .for_each(|byte| *byte = b' ');
            }
            from = from.max(range.end);
        }
        bytes
    }
}
