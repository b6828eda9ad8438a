//! Turns a selection into files.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use mgsift_redact::Redactor;

use crate::format::layout::{FILE_NAME, ROOT};
use crate::logs::{Density, Excerpts};
use crate::paths::{self, Place};
use crate::search::Candidate;
use crate::selection::Piece;
use crate::{Original, Sampler, audit, manifest, objects};

#[derive(Default)]
pub(crate) struct Files(BTreeMap<String, Vec<u8>>);

impl Files {
    pub(crate) fn add(&mut self, path: String, content: impl Into<Vec<u8>>) {
        self.0.insert(path, content.into());
    }

    /// The top level first, so that an archive that was cut short still has its manifest.
    pub(crate) fn iter(&self) -> impl Iterator<Item = (&str, &[u8])> {
        let files = self
            .0
            .iter()
            .map(|(path, bytes)| (path.as_str(), bytes.as_slice()));
        let is_top = |(path, _): &(&str, &[u8])| path.matches('/').count() == 1;
        files
            .clone()
            .filter(is_top)
            .chain(files.filter(move |file| !is_top(file)))
    }

    pub(crate) fn into_members(self) -> Vec<(String, Vec<u8>)> {
        self.0.into_iter().collect()
    }

    /// The first path that is free, of those that `numbered` gives for 1, 2 and so on.
    fn free_path(&self, numbered: impl FnMut(usize) -> String) -> String {
        let mut paths = (1..).map(numbered);
        paths
            .find(|path| !self.0.contains_key(path))
            .unwrap_or_default()
    }
}

pub(crate) struct Cutter<'a> {
    pub(crate) original: Original<'a>,
    excerpts: Excerpts<'a>,
    /// By server. Every candidate has them, since they are few.
    audit: BTreeMap<&'static str, String>,
    /// Each piece is written out once, however many candidates hold it.
    texts: RefCell<BTreeMap<Piece, Option<Rc<str>>>>,
}

impl<'a> Cutter<'a> {
    pub(crate) fn new(original: Original<'a>, sampler: Sampler) -> Self {
        Self {
            original,
            excerpts: Excerpts::new(original, sampler),
            audit: audit::excerpts(original),
            texts: RefCell::default(),
        }
    }

    /// About how many bytes a piece adds.
    pub(crate) fn size(&self, piece: &Piece) -> usize {
        let length = |piece| self.text(piece).map_or(0, |text| text.len());
        match piece {
            Piece::Object(kind, position) => self.original.index.objects(kind)[*position]
                .part()
                .range()
                .len(),
            Piece::FullerLog(position) => {
                length(piece).saturating_sub(length(&Piece::Log(*position)))
            }
            Piece::Log(_) | Piece::Attachment(_) => length(piece),
        }
    }

    /// Shows `redactor` the secrets and names in a candidate.
    pub(crate) fn teach(&self, candidate: &Candidate, redactor: &mut Redactor) {
        self.audit
            .values()
            .for_each(|text| redactor.learn_from(text));
        for (piece, text) in self.texts_of(candidate) {
            if let Piece::Object(kind, position) = piece {
                redactor.learn_object(
                    &self.original.index.objects(kind)[*position]
                        .root()
                        .to_json(),
                );
            }
            redactor.learn_from(&text);
        }
    }

    /// The files, with their manifest. Without a redactor they must not leave the process.
    pub(crate) fn files(
        &self,
        candidate: &Candidate,
        mut redactor: Option<&mut Redactor>,
    ) -> Files {
        let index = self.original.index;
        let mut manifest = manifest::of(self.original, candidate);
        manifest.pseudonymised = redactor.as_deref().is_some_and(Redactor::pseudonymises);
        let texts: Vec<(&Piece, Rc<str>)> = (self.texts_of(candidate))
            .filter_map(|(piece, text)| match (piece, redactor.as_deref()) {
                (Piece::Object(kind, position), masking @ Some(_)) => Some((
                    piece,
                    objects::yaml(&index.objects(kind)[*position], masking)?.into(),
                )),
                (Piece::Attachment(position), Some(redactor)) => {
                    let masked = objects::masked(&index.attachments()[*position], redactor);
                    Some((piece, masked.map_or(text, Rc::from)))
                }
                _ => Some((piece, text)),
            })
            .collect();
        let mut hide = |text: &str| match &mut redactor {
            Some(redactor) => redactor.redact(text).text,
            None => text.to_owned(),
        };
        let mut files = Files::default();
        let mut lists: BTreeMap<String, Vec<String>> = BTreeMap::new();
        for (piece, text) in texts {
            let text = hide(&text);
            let path = match piece {
                Piece::Object(kind, position) => {
                    match paths::of_object(&index.objects(kind)[*position], &mut hide) {
                        Place::Alone(path) if !files.0.contains_key(&path) => path,
                        // Two names that were made safe can be the same. An object's text names it.
                        Place::Alone(_) => {
                            files.free_path(|copy| format!("{ROOT}/objects/{copy:03}.yaml"))
                        }
                        Place::InList(path) => {
                            lists.entry(path).or_default().push(text);
                            continue;
                        }
                    }
                }
                Piece::Attachment(position) => {
                    let attachment = &index.attachments()[*position];
                    files.free_path(|copy| paths::of_attachment(attachment, copy, &mut hide))
                }
                Piece::Log(position) | Piece::FullerLog(position) => {
                    files.free_path(|copy| paths::of_log(&index.logs()[*position], copy, &mut hide))
                }
            };
            files.add(path, text);
        }
        for (path, items) in lists {
            files.add(path, objects::list(items.iter().map(String::as_str)));
        }
        for (server, text) in &self.audit {
            files.add(format!("{ROOT}/audit_logs/{server}/audit.log"), hide(text));
        }
        manifest::redact(&mut manifest, hide);
        let json =
            serde_json::to_string_pretty(&manifest).expect("a manifest has only string keys");
        files.add(format!("{ROOT}/{FILE_NAME}"), json + "\n");
        files
    }

    /// In the index's order, with each log once.
    fn texts_of<'c>(&self, candidate: &'c Candidate) -> impl Iterator<Item = (&'c Piece, Rc<str>)> {
        candidate.pieces.iter().filter_map(|piece| {
            let fuller = match piece {
                Piece::FullerLog(_) => return None,
                Piece::Log(position) => candidate.pieces.get(&Piece::FullerLog(*position)),
                _ => None,
            };
            Some((piece, self.text(fuller.unwrap_or(piece))?))
        })
    }

    fn text(&self, piece: &Piece) -> Option<Rc<str>> {
        let index = self.original.index;
        let write = || match piece {
            Piece::Object(kind, position) => {
                objects::yaml(&index.objects(kind)[*position], None).map(Rc::from)
            }
            Piece::Attachment(position) => {
                Some(index.attachments()[*position].text().as_str().into())
            }
            Piece::Log(position) => Some(
                self.excerpts
                    .text(&index.logs()[*position], Density::Thinned)
                    .into(),
            ),
            Piece::FullerLog(position) => Some(
                self.excerpts
                    .text(&index.logs()[*position], Density::Full)
                    .into(),
            ),
        };
        self.texts
            .borrow_mut()
            .entry(piece.clone())
            .or_insert_with(write)
            .clone()
    }
}
