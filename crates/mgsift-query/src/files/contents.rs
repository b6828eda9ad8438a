//! The contents of chosen files, masked. They wait in an unlinked temporary file, since what to mask
//! and which file was meant are known only when the input has been read to its end.

use std::collections::BTreeSet;
use std::fs;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::ops::{ControlFlow, Range};
use std::sync::{Mutex, MutexGuard, PoisonError};

use mgsift_archive::{File, Input, Options, Visitor};
use mgsift_diagnosis::wording::{listed, shell_word};
use mgsift_encoding::Encoding;
use mgsift_redact::Redactor;

use super::pattern::Pattern;
use super::pieces::{next_piece, without_secret_files};
use super::{Error, Losses, walk_all};

const BLOCK_BYTES: u64 = 1 << 20;
/// A file with one of these endings is no archive, so it is opened only if it is asked for.
const PLAIN: [&str; 5] = [".log", ".yaml", ".json", ".log.gz", "_logs_kubelet.gz"];

pub struct RawFiles {
    /// In the order in which they were asked for.
    pub files: Vec<RawFile>,
    /// What was chosen, where a path could have meant something else.
    pub notes: Vec<String>,
    pub losses: Losses,
    spool: Mutex<Spool>,
}

#[derive(Clone)]
pub struct RawFile {
    pub path: String,
    /// After decompression.
    pub bytes: u64,
    pub form: Form,
    blocks: Vec<Range<u64>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Text,
    Binary,
}

struct Spool {
    file: fs::File,
    kept: Vec<RawFile>,
    /// The positions of the patterns that name a directory.
    directories: BTreeSet<usize>,
    failure: Option<io::Error>,
}

struct Keeper<'a> {
    start: String,
    patterns: &'a [Pattern],
    spool: &'a Mutex<Spool>,
}

fn lock(spool: &Mutex<Spool>) -> MutexGuard<'_, Spool> {
    spool.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The depth at which a pattern names this very file.
fn depth(pattern: &Pattern, path: &str) -> Option<usize> {
    pattern
        .matches(path)
        .find(|it| it.below.is_empty())
        .map(|it| it.depth)
}

impl Keeper<'_> {
    fn is_asked_for(&self, path: &str) -> bool {
        for (position, pattern) in self.patterns.iter().enumerate() {
            if pattern.matches(path).any(|it| !it.below.is_empty()) {
                lock(self.spool).directories.insert(position);
            }
        }
        self.patterns.iter().any(|it| depth(it, path).is_some())
    }

    fn keep(&self, path: String, reader: &mut dyn BufRead) -> io::Result<()> {
        let mut kept = RawFile {
            path,
            bytes: 0,
            form: Form::Text,
            blocks: Vec::new(),
        };
        loop {
            let mut block = Vec::new();
            // The walk reports damage, and what came before it is still of use.
            let is_damaged = Read::take(&mut *reader, BLOCK_BYTES)
                .read_to_end(&mut block)
                .is_err();
            if kept.blocks.is_empty() {
                kept.form = Form::of(&block);
            }
            let mut spool = lock(self.spool);
            let start = spool.file.seek(SeekFrom::End(0))?;
            spool.file.write_all(&block)?;
            kept.bytes += block.len() as u64;
            kept.blocks.push(start..start + block.len() as u64);
            if is_damaged || (block.len() as u64) < BLOCK_BYTES {
                spool.kept.push(kept);
                return Ok(());
            }
        }
    }
}

impl Visitor for Keeper<'_> {
    fn wants(&self, path: &str) -> bool {
        self.is_asked_for(&format!("{}{path}", self.start))
            || !PLAIN.iter().any(|it| path.ends_with(it))
    }

    fn visit(&self, file: File<'_>) -> ControlFlow<()> {
        let path = format!("{}{}", self.start, file.path);
        if self.is_asked_for(&path)
            && let Err(error) = self.keep(path, file.reader)
        {
            lock(self.spool).failure = Some(error);
            return ControlFlow::Break(());
        }
        ControlFlow::Continue(())
    }
}

impl Form {
    fn of(head: &[u8]) -> Self {
        let head = &head[..head.len().min(8 << 10)];
        let text = String::from_utf8_lossy(head);
        let is_odd = |it: &char| {
            *it == char::REPLACEMENT_CHARACTER || (it.is_control() && !"\t\n\r\x1b".contains(*it))
        };
        let odd = text.chars().filter(is_odd).count();
        // A log may have a few stray bytes, and an old one is not in UTF-8.
        let tolerated = head.len() / if head.contains(&0) { 50 } else { 5 };
        match !Encoding::of(head).0.is_utf8() || odd <= tolerated {
            true => Self::Text,
            false => Self::Binary,
        }
    }
}

impl RawFiles {
    pub fn find(inputs: &[Input], options: &Options, paths: &[String]) -> Result<Self, Error> {
        let patterns = Vec::from_iter(paths.iter().map(|it| Pattern::new(it)));
        let spool = Mutex::new(Spool {
            file: tempfile::tempfile()?,
            kept: Vec::new(),
            directories: BTreeSet::new(),
            failure: None,
        });
        let losses = walk_all(inputs, options, |start| Keeper {
            start,
            patterns: &patterns,
            spool: &spool,
        })?;
        let (mut files, mut notes) = (Vec::new(), Vec::new());
        let mut all = lock(&spool);
        if let Some(error) = all.failure.take() {
            return Err(error.into());
        }
        all.kept
            .sort_by(|one, other| (&one.path, one.bytes).cmp(&(&other.path, other.bytes)));
        for (position, pattern) in patterns.iter().enumerate() {
            let found = Vec::from_iter(
                all.kept
                    .iter()
                    .filter_map(|it| Some((depth(pattern, &it.path)?, it))),
            );
            let shallowest = found.iter().map(|it| it.0).min();
            let meant = Vec::from_iter(
                found
                    .iter()
                    .filter(|it| Some(it.0) == shallowest || pattern.has_star())
                    .map(|it| it.1),
            );
            let (text, names) = (
                &pattern.text,
                BTreeSet::from_iter(meant.iter().map(|it| &it.path)),
            );
            let why = match names.len() {
                0 if all.directories.contains(&position) => format!(
                    "{text} is a directory or an archive; `mgsift ls {}` lists it",
                    shell_word(text)
                ),
                0 if losses.links.iter().any(|it| depth(pattern, it).is_some()) => {
                    format!("{text} is a link, and links are not followed")
                }
                0 if !losses.damage.is_empty() => format!(
                    "the input has no file {text}, but it is damaged: {}: {}",
                    losses.damage[0].0, losses.damage[0].1
                ),
                0 => format!("the input has no file {text}; `mgsift ls -R` lists them all"),
                2.. if !pattern.has_star() => format!(
                    "{text} could be {}; give more of the path, or a * for all",
                    listed(names, 3)
                ),
                _ => {
                    if meant.len() < found.len() {
                        notes.push(format!(
                            "This is {}. Paths further down end in {text} too.",
                            meant[0].path
                        ));
                    }
                    files.extend(meant.into_iter().cloned());
                    continue;
                }
            };
            return Err(Error::NotFound(why));
        }
        drop(all);
        Ok(Self {
            files,
            notes,
            losses,
            spool,
        })
    }

    /// The file as it is.
    pub fn open<'a>(&'a self, file: &'a RawFile) -> impl BufRead + 'a {
        BufReader::new(Blocks {
            spool: &self.spool,
            rest: file.blocks.iter().rev().cloned().collect(),
        })
    }

    /// Whether a binary file must be withheld.
    pub fn is_secret(&self, file: &RawFile, redactor: &Redactor) -> io::Result<bool> {
        let mut reader = self.open(file);
        while let Some(piece) = next_piece(&mut reader)? {
            if redactor.is_secret_binary(&file.path, &piece) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Hands out a text file in pieces that end at the ends of lines. A piece in UTF-8 or the like
    /// keeps its bytes unless something in it is masked.
    pub fn each_piece(
        &self,
        file: &RawFile,
        redactor: Option<&Redactor>,
        mut take: impl FnMut(&[u8]) -> io::Result<()>,
    ) -> io::Result<()> {
        let mut raw = self.open(file);
        let mut reader: Box<dyn BufRead> = match Encoding::of(raw.fill_buf()?) {
            (encoding, _) if encoding.is_utf8() => Box::new(raw),
            (encoding, mark) => {
                raw.consume(mark);
                Box::new(BufReader::new(mgsift_encoding::Reader::new(raw, encoding)))
            }
        };
        while let Some(piece) = next_piece(&mut reader)? {
            let text = String::from_utf8_lossy(&piece);
            let masked = redactor.map(|it| it.mask_file(&file.path, &without_secret_files(&text)));
            take(
                masked
                    .as_ref()
                    .filter(|it| **it != text)
                    .map_or(&piece, |it| it.as_bytes()),
            )?;
        }
        Ok(())
    }
}

struct Blocks<'a> {
    spool: &'a Mutex<Spool>,
    /// The next one is last.
    rest: Vec<Range<u64>>,
}

impl Read for Blocks<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.rest.pop_if(|it| it.is_empty()).is_some() {}
        let Some(block) = self.rest.last_mut() else {
            return Ok(0);
        };
        let mut spool = lock(self.spool);
        spool.file.seek(SeekFrom::Start(block.start))?;
        let length = (&spool.file).take(block.end - block.start).read(buffer)?;
        block.start += length as u64;
        Ok(length)
    }
}
