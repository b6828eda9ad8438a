//! Reads a file whose path does not say what it is.

use std::io::{BufRead, Read};
use std::ops::ControlFlow;
use std::sync::Arc;

use mgsift_archive::{File, Origin};
use mgsift_document::Text;

use super::reader::Reader;
use super::sniff::{self, Content};
use super::transcripts::Held;
use super::{Harvest, notes};
use crate::layout::{Expected, dump, structured_stem};
use crate::transcript::Transcript;
use crate::{Layout, LogOrigin, Problem, ProblemKind, Source};

/// Anything larger is no paste, so it is not kept to be read again as text.
const LARGEST_PASTE: usize = 16 << 20;
const LARGEST_TRANSCRIPT: u64 = 256 << 20;
/// A larger log streams past at once, and so stays loose whatever its name.
const LARGEST_HELD_LOG: u64 = 4 << 20;

impl Reader<'_> {
    pub(super) fn unplaced(
        &self,
        source: Source,
        file: &mut File<'_>,
        harvest: &mut Harvest,
    ) -> ControlFlow<()> {
        let head = file.reader.fill_buf().unwrap_or_default();
        if mgsift_audit::is_audit_log(head) {
            self.audit(&source, file.reader, harvest);
            return ControlFlow::Continue(());
        }
        if sniff::has_bare_returns(head) {
            let mut bytes = self.budget.read(file.reader, file.size_hint)?;
            let returns = bytes.iter_mut().filter(|byte| **byte == b'\r');
            returns.for_each(|byte| *byte = b'\n');
            let mut mended = File {
                path: file.path.clone(),
                reader: &mut bytes.as_slice(),
                ..*file
            };
            return self.unplaced(source, &mut mended, harvest);
        }
        let content = sniff::content(&file.path, head);
        let is_named_text = file.path.ends_with(".log") || structured_stem(&file.path).is_some();
        if content == Content::Binary && is_named_text && file.origin == Origin::Member {
            let problem = Problem::notice(&source, "not read, since it is not text");
            harvest.problems.push(problem);
        }
        let limit = match content {
            Content::Binary | Content::InstallerLog => None,
            _ if self.harvest().is_gathered() => None,
            _ if sniff::opens_transcript(&file.path, head) => Some(LARGEST_TRANSCRIPT),
            Content::Structured => None,
            _ => Some(LARGEST_HELD_LOG),
        };
        let is_chosen = file.origin == Origin::Lone
            || file.path.ends_with(".log")
            || file.path.ends_with(".txt");
        let mut held = Held {
            source,
            bytes: Vec::new(),
            content,
            is_chosen,
            is_transcript: false,
        };
        if let Some(limit) = limit {
            held.bytes = self
                .budget
                .read(&mut Read::take(&mut *file.reader, limit), None)?;
            let is_whole = (held.bytes.len() as u64) < limit;
            held.is_transcript = is_whole
                && Transcript::recognises(&file.path, Text::decode(held.bytes.clone()).as_str());
            let is_text = is_whole && !matches!(content, Content::Structured | Content::Mixed);
            if held.is_transcript || is_text {
                harvest.retained_bytes += held.bytes.len() as u64;
                harvest.held.push(held);
                return ControlFlow::Continue(());
            }
        }
        let reader = &mut held.bytes.as_slice().chain(&mut *file.reader);
        if !notes::is_note(&file.path, content) {
            return self.by_content(&held, reader, file.size_hint, harvest);
        }
        let mut note = Harvest::default();
        self.by_content(&held, reader, file.size_hint, &mut note)?;
        harvest.retained_bytes += std::mem::take(&mut note.retained_bytes);
        harvest.notes.push((held.source, note));
        ControlFlow::Continue(())
    }

    /// Once an input is read, lets go of its files if they are in a gather or can mean nothing
    /// more than they say alone, and counts those that stay.
    pub(super) fn release_held(&self, harvest: &mut Harvest) {
        let held = || harvest.held.iter();
        let texts = held()
            .filter(|it| it.is_transcript || it.content != Content::Other)
            .count() as u64;
        if harvest.is_gathered() || harvest.data_seen + texts == 0 {
            for held in std::mem::take(&mut harvest.held) {
                self.plain_text(&held, harvest);
            }
        } else {
            harvest.texts_seen += texts;
        }
    }

    /// Reads a file that was held for nothing.
    pub(super) fn plain_text(&self, held: &Held, harvest: &mut Harvest) {
        let mut own = Harvest::default();
        // It was within the budget when it was held.
        let _ = self.by_content(held, &mut held.bytes.as_slice(), None, &mut own);
        if harvest.is_gathered() && notes::is_note(&held.source.path, held.content) {
            harvest.left_out.push((held.source.clone(), own));
        } else {
            harvest.absorb(own);
        }
    }

    fn by_content(
        &self,
        file: &Held,
        reader: &mut dyn BufRead,
        size_hint: Option<u64>,
        harvest: &mut Harvest,
    ) -> ControlFlow<()> {
        let (source, content, chosen) = (file.source.clone(), file.content, file.is_chosen);
        match content {
            Content::Binary => self.other(&source, reader),
            Content::Other if !chosen => self.other(&source, reader),
            Content::Other | Content::Log | Content::Prose | Content::Report => {
                self.log(source, LogOrigin::Loose, reader, harvest);
                harvest.texts_seen = u64::from(content != Content::Other || has_matches(harvest));
            }
            Content::InstallerLog => {
                harvest.layouts.insert(Layout::InstallerLog);
                self.log(source, LogOrigin::Installer, reader, harvest);
            }
            Content::Structured | Content::Mixed => {
                let mut bytes = self.budget.read(reader, size_hint)?;
                if let Some(kind) = sniff::monitoring_response(&bytes) {
                    let text = Arc::new(Text::decode(bytes).of(&source));
                    self.attachment(source, kind, &text, harvest);
                    return ControlFlow::Continue(());
                }
                self.dumped_logs(&source, &mut bytes, harvest);
                let pasted = (chosen || content == Content::Mixed) && bytes.len() <= LARGEST_PASTE;
                let original = pasted.then(|| bytes.clone());
                let expected = Expected::by_name(&source.path);
                let text = Arc::new(Text::decode(bytes).of(&source));
                self.loose_file(&source, &text, &expected).harvest(harvest);
                if harvest.data_seen > 0 {
                    harvest.layouts.insert(Layout::Resources);
                } else if !pasted {
                    self.other(&source, &mut text.as_str().as_bytes());
                }
                let surrounded = content == Content::Mixed && !harvest.problems.is_empty();
                if let Some(original) = original.filter(|_| harvest.data_seen == 0 || surrounded) {
                    self.reread_as_text(source, &original, surrounded, harvest);
                }
            }
        }
        ControlFlow::Continue(())
    }

    /// A fragment of an object, or the text around one, may still quote an error.
    fn reread_as_text(
        &self,
        source: Source,
        mut bytes: &[u8],
        surrounded: bool,
        harvest: &mut Harvest,
    ) {
        if surrounded {
            note_searched_as_text(harvest);
        }
        self.log(source, LogOrigin::Loose, &mut bytes, harvest);
        harvest.texts_seen = u64::from(surrounded || has_matches(harvest));
    }

    /// Scans the logs of a `cluster-info dump` that went to one stream, and blanks them out.
    fn dumped_logs(&self, source: &Source, bytes: &mut [u8], harvest: &mut Harvest) {
        let (mark, space, newline): (&[u8], &[u8], &[u8]) = match bytes {
            [0xff, 0xfe, ..] => (b"\xff\xfe", b" \0", b"\n\0"),
            [0xfe, 0xff, ..] => (b"\xfe\xff", b"\0 ", b"\0\n"),
            _ => (b"", b" ", b"\n"),
        };
        let sections = match mark {
            [] => dump::sections(bytes),
            _ => dump::sections_in(&Text::decode(bytes.to_vec())),
        };
        for section in sections {
            let known = harvest.logs.len();
            let log = [mark, &bytes[section.log.clone()]].concat();
            self.log(source.clone(), section.origin, &mut log.as_slice(), harvest);
            let start = (section.log.start - mark.len()) as u64;
            for added in &mut harvest.logs[known..] {
                added.scan.shift(start, section.lines_before);
            }
            bytes[section.whole]
                .chunks_exact_mut(space.len())
                .filter(|unit| *unit != newline)
                .for_each(|unit| unit.copy_from_slice(space));
            harvest.layouts.insert(Layout::ClusterInfoDump);
        }
    }
}

/// Prose is no valid YAML, but nothing is lost when all of it is searched.
pub(super) fn note_searched_as_text(harvest: &mut Harvest) {
    harvest.problems.truncate(1);
    for problem in &mut harvest.problems {
        problem.message = format!(
            "searched as text, since not all of it is YAML or JSON ({})",
            problem.message
        );
        problem.kind = ProblemKind::Notice;
    }
}

fn has_matches(harvest: &Harvest) -> bool {
    let mut logs = harvest.logs.iter();
    logs.any(|log| !log.scan.tallies.is_empty() || log.crash().is_some_and(|it| it.is_fatal))
}
