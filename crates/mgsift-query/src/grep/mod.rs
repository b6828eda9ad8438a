//! Finds text in logs, and in the decoded values of objects.

pub(crate) mod files;
mod objects;
mod shown;
mod sieve;

use std::collections::{BTreeMap, BTreeSet};
use std::io::BufRead;
use std::ops::{ControlFlow, Range};
use std::sync::{Mutex, MutexGuard, PoisonError};

use mgsift_diagnosis::wording::counted;
use mgsift_index::{Index, LogOrigin, LogReader, Needs, Source, kinds};
use regex::{Regex, RegexBuilder};
use schemars::JsonSchema;
use serde::Serialize;

use crate::secrets::whole_words;
use crate::writers::{self, Writers};
use crate::{LoadError, LogReading, Mask, Place, Supply, Veil};
use shown::AsShown;
use sieve::Sieve;

/// What is kept on each side of a match in a very long line.
const KEPT_BYTES: usize = 2048;

#[derive(Debug)]
pub struct Request {
    pub pattern: String,
    pub syntax: Syntax,
    pub case: Case,
    pub namespace: Option<String>,
    pub scope: Scope,
    /// How many matches to keep. All are counted.
    pub limit: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Syntax {
    Regex,
    Fixed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Case {
    Exact,
    Ignored,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    Everything,
    Logs,
    Objects,
}

#[derive(Debug, Default, Serialize, JsonSchema)]
pub struct Matches {
    /// The first ones by file and line, up to the limit.
    pub matches: Vec<Match>,
    pub total: u64,
    /// How many lines matched in each file that has any.
    pub files: Vec<FileCount>,
    pub logs_searched: usize,
    pub objects_searched: usize,
    pub other_files_searched: usize,
    /// The files that are not text, may hold bare secrets, or are archives beside the cluster's data.
    pub skipped: Vec<String>,
}

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
pub struct Match {
    #[serde(flatten)]
    pub place: Place,
    /// Such as `ClusterOperator dns`. `None` in a log.
    pub object: Option<String>,
    /// Such as `status.conditions[0].message`.
    pub field: Option<String>,
    /// The log's line, or the line of the decoded value.
    pub text: String,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct FileCount {
    pub input: String,
    pub file: String,
    pub count: u64,
}

impl Matches {
    /// What was searched in vain. `short_path` spells a file.
    pub fn why_none(&self, request: &Request, short_path: fn(&str) -> &str) -> String {
        let within = request
            .namespace
            .as_ref()
            .map(|name| format!(" of namespace {name}"))
            .unwrap_or_default();
        let parts = [
            (Scope::Objects, self.logs_searched, "log"),
            (Scope::Logs, self.objects_searched, "object"),
        ];
        let sentences = parts
            .into_iter()
            .filter(|(other, ..)| request.scope != *other)
            .map(|(_, count, noun)| match count {
                0 => format!("No {noun}s{within} were collected."),
                _ => format!("No match in {}{within}.", counted(count, noun)),
            });
        let others = (self.other_files_searched > 0).then(|| {
            let files = counted(self.other_files_searched, "other file");
            format!("No match in {files}.")
        });
        let skipped = self.skipped.first().map(|first| {
            format!(
                "Skipped {}, such as {}; -o json lists them.",
                counted(self.skipped.len(), "file"),
                short_path(first)
            )
        });
        let sentences: Vec<String> = sentences.chain(others).chain(skipped).collect();
        sentences.join(" ")
    }
}

pub struct Search<'a> {
    request: &'a Request,
    regex: Regex,
    reading: LogReading,
    /// `None` matches the text as it is stored.
    shown: Option<AsShown<'a>>,
    found: Mutex<Found>,
}

#[derive(Default)]
struct Found {
    /// The namespace and name of each pod whose log matched.
    pods: BTreeSet<(String, String)>,
    first: BTreeSet<Match>,
    counts: BTreeMap<Source, u64>,
    logs: usize,
    others: usize,
    skipped: BTreeSet<Source>,
    /// The logs that may turn out to be of the namespace.
    unplaced: Vec<(LogOrigin, Searched)>,
}

/// What one file gave.
struct Searched {
    source: Source,
    matches: Vec<Match>,
    count: u64,
}

impl Found {
    fn add_file(&mut self, origin: &LogOrigin, file: Searched, limit: usize) {
        if let (LogOrigin::Container(container, _), false) = (origin, file.matches.is_empty()) {
            (self.pods).insert((container.namespace.clone(), container.pod.clone()));
        }
        self.add(file.matches, limit);
        if file.count > 0 {
            *self.counts.entry(file.source).or_default() += file.count;
        }
    }

    fn place(&mut self, index: &Index, namespace: &str, limit: usize) {
        let writers = Writers::new(index);
        for (offered_as, file) in std::mem::take(&mut self.unplaced) {
            let origin = writers.of(&file.source, &offered_as);
            if let Some(origin) = origin.filter(|it| writers::is_in(it, namespace)) {
                self.logs += 1;
                self.add_file(&origin, file, limit);
            }
        }
    }

    fn add(&mut self, matches: impl IntoIterator<Item = Match>, limit: usize) {
        for one in matches {
            self.first.insert(one);
            if self.first.len() > limit {
                self.first.pop_last();
            }
        }
    }
}

impl<'a> Search<'a> {
    pub fn new(request: &'a Request, reading: LogReading) -> Result<Self, regex::Error> {
        let pattern = match request.syntax {
            Syntax::Regex => request.pattern.clone(),
            Syntax::Fixed => regex::escape(&request.pattern),
        };
        let regex = RegexBuilder::new(&pattern)
            .case_insensitive(request.case == Case::Ignored)
            .multi_line(true)
            .build()?;
        Ok(Self {
            request,
            regex,
            reading,
            shown: None,
            found: Mutex::default(),
        })
    }

    /// Matches the text as `veil` shows it, for a client that must not learn what that hides.
    pub fn through(mut self, veil: &'a Veil, index: &'a Index) -> Result<Self, regex::Error> {
        let sieve = Sieve::new(self.regex.as_str(), veil)?;
        self.shown = Some(AsShown {
            index,
            writers: Writers::new(index),
            veil,
            sieve,
        });
        Ok(self)
    }

    pub fn answer(&self, supply: &dyn Supply) -> Result<Matches, LoadError> {
        let index = supply.read(self.needs(), self)?;
        Ok(self.finish(index, &mut supply.mask(index)))
    }

    /// A [`Match::text`], cut to about this many bytes around its match.
    pub fn around_match(&self, text: &str, bytes: usize) -> String {
        let matched = || self.locate(text).map_or(0, |found| found.start);
        let start = text.len().checked_sub(bytes).map_or(0, |last_start| {
            text.floor_char_boundary(matched().saturating_sub(bytes / 2).min(last_start))
        });
        part_of(text, start..text.ceil_char_boundary(start + bytes))
    }

    fn needs(&self) -> Needs {
        match self.request.scope {
            Scope::Logs => Needs::default().kinds([&kinds::POD]),
            Scope::Everything | Scope::Objects => Needs::default().every_kind(),
        }
    }

    /// Where the pattern matches in a [`Match::text`], unless that was in a secret.
    fn locate(&self, text: &str) -> Option<Range<usize>> {
        self.regex.find(text).map(|found| found.range())
    }

    /// Searches the objects, and adds what the logs gave.
    fn finish(&self, index: &Index, mask: &mut Mask) -> Matches {
        let mut found = std::mem::take(&mut *self.found());
        if let Some(namespace) = &self.request.namespace {
            found.place(index, namespace, self.request.limit);
        }
        let objects_searched = match self.request.scope {
            Scope::Logs => 0,
            Scope::Everything | Scope::Objects => objects::search(self, index, mask, &mut found),
        };
        for (namespace, name) in &found.pods {
            mask.learn_pod(index, namespace, name);
        }
        let masked = |one: Match| Match {
            text: mask.text(&one.text),
            ..one
        };
        let file = |(source, count): (Source, u64)| FileCount {
            input: source.input.to_string(),
            file: source.path.to_string(),
            count,
        };
        Matches {
            matches: found.first.into_iter().map(masked).collect(),
            total: found.counts.values().sum(),
            files: found.counts.into_iter().map(file).collect(),
            logs_searched: found.logs,
            objects_searched,
            other_files_searched: found.others,
            skipped: (found.skipped.iter())
                .map(|source| source.path.to_string())
                .collect(),
        }
    }

    /// A masked line, cut to the surroundings of the match if it is very long.
    fn kept(&self, line: String) -> String {
        if line.len() <= 4 * KEPT_BYTES {
            return line;
        }
        let start = self.locate(&line).map_or(0, |found| found.start);
        let range = whole_words(&line, start.saturating_sub(KEPT_BYTES)..start + KEPT_BYTES);
        part_of(&line, range)
    }
}

/// With a mark at each end that was cut.
fn part_of(text: &str, range: Range<usize>) -> String {
    let mark = |is_cut| if is_cut { "…" } else { "" };
    let (before, after) = (mark(range.start > 0), mark(range.end < text.len()));
    format!("{before}{}{after}", &text[range])
}

impl LogReader for Search<'_> {
    fn wants(&self, _: &Source, origin: &LogOrigin) -> bool {
        let within =
            |wanted: &String| writers::is_in(origin, wanted) || writers::is_unplaced(origin);
        self.request.scope != Scope::Objects && self.request.namespace.as_ref().is_none_or(within)
    }

    fn read(&self, source: &Source, origin: &LogOrigin, log: &mut dyn BufRead) {
        let file = self.match_lines(source, origin, log);
        let mut found = self.found();
        if self.request.namespace.is_some() && writers::is_unplaced(origin) {
            found.unplaced.push((origin.clone(), file));
        } else {
            found.logs += 1;
            found.add_file(origin, file, self.request.limit);
        }
    }

    fn wants_other(&self, source: &Source) -> bool {
        let is_asked = self.request.scope == Scope::Everything && self.request.namespace.is_none();
        let is_searchable = files::is_searchable(&source.path);
        if is_asked && !is_searchable {
            self.found().skipped.insert(source.clone());
        }
        is_asked && is_searchable
    }

    fn read_other(&self, source: &Source, file: &mut dyn BufRead) {
        if file.fill_buf().is_ok_and(files::is_text) {
            let file = self.match_lines(source, &LogOrigin::Stray, file);
            let mut found = self.found();
            found.others += 1;
            found.add_file(&LogOrigin::Stray, file, self.request.limit);
        } else {
            self.found().skipped.insert(source.clone());
        }
    }
}

impl Search<'_> {
    fn found(&self) -> MutexGuard<'_, Found> {
        self.found.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn match_lines(&self, source: &Source, origin: &LogOrigin, log: &mut dyn BufRead) -> Searched {
        let (mut matches, mut count) = (Vec::new(), 0);
        let mut mask = self.reading.secrets.mask();
        // A clone has its own cache, so threads do not wait for each other.
        let regex = self.regex.clone();
        let anchored = regex.as_str().contains('^');
        let is_match = |line: &str, payload: usize| {
            regex.is_match(line) || (anchored && regex.is_match(&line[payload..]))
        };
        let mut own_mask = None;
        self.reading.read(log, origin, |entry| {
            let shown = match &self.shown {
                None if is_match(entry.original, entry.payload) => None,
                None => return ControlFlow::Continue(()),
                Some(shown) => match shown.line(entry, source, origin, &mut own_mask) {
                    Some((line, payload)) if is_match(&line, payload) => Some(line),
                    _ => return ControlFlow::Continue(()),
                },
            };
            count += 1;
            if matches.len() < self.request.limit {
                let (prefix, payload) = entry.text.split_at(entry.payload);
                let masked = || format!("{prefix}{}", mask.after(entry.before, payload));
                matches.push(Match {
                    place: Place::new(source, entry.number),
                    object: None,
                    field: None,
                    text: self.kept(shown.unwrap_or_else(masked)),
                });
            }
            ControlFlow::Continue(())
        });
        let source = source.clone();
        Searched {
            source,
            matches,
            count,
        }
    }
}
