//! Skims a stream of YAML documents.

use std::ops::Range;
use std::sync::Arc;

use memchr::memmem;

use super::{Skimmer, chatter};
use crate::arena::{Arena, Kind, Slots};
use crate::error::Fault;
use crate::part::Form;
use crate::text::{line_start, next_line};
use crate::tree::with_blank_lines;
use crate::yaml::{self, starts_with_token};
use crate::{ErrorKind, Part, resolve};

impl Skimmer<'_, '_> {
    pub(super) fn yaml_stream(&mut self) {
        let bytes = self.source.as_bytes();
        // Most files are one document, and need no search for the markers between several.
        if let Some(arena) = yaml::read_sole(self.source, self.want(), self.limits) {
            return self.yaml_document(0..bytes.len(), Ok(arena));
        }
        // At the start of a line, these end a document even within a scalar.
        let markers = |needle: &'static [u8]| {
            let lines = memmem::find_iter(bytes, needle).map(|newline| newline + 1);
            lines.filter(move |&line| starts_with_token(&bytes[line..], &needle[1..]))
        };
        let mut boundaries: Vec<usize> = markers(b"\n---").collect();
        boundaries.extend(markers(b"\n...").map(|line| next_line(self.source, line)));
        boundaries.sort_unstable();
        let mut start = 0;
        for end in boundaries.into_iter().chain([bytes.len()]) {
            // Directives belong to the document after them.
            let is_preamble = |line: &str| {
                line.starts_with("%YAML") || line.starts_with("%TAG") || is_blank(line)
            };
            if !self.source[start..end].lines().all(is_preamble) {
                let read = self.read_yaml(std::slice::from_ref(&(start..end)));
                self.yaml_document(start..end, read);
                start = end;
            }
        }
    }

    fn yaml_document(&mut self, range: Range<usize>, read: Result<Arena, Fault>) {
        let pieces = std::slice::from_ref(&range);
        match read {
            Err(fault) if fault.kind.is_limit() => self.report(fault),
            Ok(arena) if !self.has_chatter(&arena) && self.cut_key(&arena).is_none() => {
                self.accept_yaml(arena, pieces, true);
            }
            read => self.mend(range, read.err()),
        }
    }

    fn read_yaml(&self, pieces: &[Range<usize>]) -> Result<Arena, Fault> {
        yaml::read(
            self.source,
            pieces,
            self.want(),
            self.limits,
            self.alias_nodes,
        )
    }

    /// Records the document that was read from `pieces`.
    pub(super) fn accept_yaml(&mut self, arena: Arena, pieces: &[Range<usize>], whole: bool) {
        let (source, root) = (self.source, arena.slots[0]);
        if !root.is_collection() {
            // Almost any text is a plain scalar, but a quoted one or a number is a value.
            let is_plain = matches!(root.kind, Kind::Plain | Kind::EncodedPlain);
            let text = arena.text(source, 0);
            let is_typed = resolve::float(text).is_some() || resolve::boolean(text).is_some();
            if is_plain && !is_typed && !arena.is_null(source, 0) {
                self.report(ErrorKind::StrayText.at(root.span().start));
            }
            return;
        }
        self.alias_nodes += arena.alias_nodes;
        let context = arena.needs_context.then(|| Arc::new(arena.clone()));
        self.accept(arena, whole, |arena, index| {
            let range = arena.slots[index].span();
            let form = match &context {
                Some(context) => Form::Built(Arc::clone(context), index as u32),
                None => form_within(source, pieces, range.clone()),
            };
            Part::new(range, form)
        });
    }

    /// Much that a terminal adds is valid YAML, such as `error: the server is gone`.
    fn has_chatter(&self, arena: &Arena) -> bool {
        let is_chatter = |index: usize| {
            let start = arena.slots[index].span().start;
            let starts_line = start == 0 || self.source.as_bytes()[start - 1] == b'\n';
            starts_line && chatter::classify(&self.source[start..]).is_some()
        };
        !arena.slots[0].is_collection() || arena.keys(0).any(is_chatter)
    }

    /// Finds the stub of a first key, which is valid YAML: a lone word that ends the file, on a line
    /// of its own under a key, or as an item where a mapping is due.
    pub(super) fn cut_key(&self, arena: &Arena) -> Option<Fault> {
        let (source, last) = (self.source, arena.slots.len() - 1);
        let span = arena.slots[last].span();
        let is_word = matches!(arena.slots[last].kind, Kind::Plain | Kind::Empty)
            && !source[span.clone()].contains(' ');
        if last == 0 || !is_word || !matches!(&source[span.end..], "" | " ") {
            return None;
        }
        let is_stub = match source[line_start(source, span.start)..span.start].trim_ascii() {
            "" => !span.is_empty(),
            "-" => {
                let encloses = |&index: &usize| {
                    arena.slots[index].is_collection() && arena.after(index) > last
                };
                let parent = (0..last).rev().find(encloses)?;
                arena.slots[parent + 1].kind == Kind::Mapping
                    || (parent > 0 && self.list(arena) == Some(parent))
            }
            _ => false,
        };
        is_stub.then(|| ErrorKind::Cut.at(span.start))
    }
}

/// Whether `line` holds at most a comment.
pub(super) fn is_blank(line: &str) -> bool {
    let text = line.trim_start_matches([' ', '\t', '\r', '\n']);
    text.is_empty() || (text.starts_with('#') && !text.trim_ascii_end().contains('\r'))
}

/// How to read `range` again, given the `pieces` of the source that were kept.
fn form_within(source: &str, pieces: &[Range<usize>], range: Range<usize>) -> Form {
    let mut kept = Vec::new();
    for piece in &pieces[pieces.partition_point(|piece| piece.end <= range.start)..] {
        let end = with_blank_lines(source, range.start..range.end.max(piece.start)).end;
        if kept.is_empty()
            && (end < piece.end || (end == piece.end && pieces.last() == Some(piece)))
        {
            return Form::Yaml;
        }
        kept.push(piece.start.max(range.start)..piece.end.min(end));
        if end < piece.end {
            break;
        }
    }
    Form::MendedYaml(kept.into())
}
