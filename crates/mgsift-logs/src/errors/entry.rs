//! Groups each line with those that continue it: its details, its stack trace and its causes.

use std::ops::Range;

use jiff::{SignedDuration, Timestamp};

use super::statement::{self, Statement};
use super::wording::{self, Detail};
use super::{fields, trace};
use crate::ending::Ending;
use crate::format::Level;
use crate::line::Line;

const OMISSION: &str = "[mgsift left out ";
/// How many unindented lines the message of an exception may have before its trace.
const MESSAGE_LINES: usize = 10;

/// The line that stands for so many lines that an excerpt of a log leaves out.
pub fn omission(lines: u64) -> String {
    format!("{OMISSION}{lines} line(s)]")
}

/// The line of an error that says why.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Headline {
    pub line: Line,
    /// The message in the line's text.
    pub range: Range<usize>,
    /// That message as a sentence: unescaped, with its `err` field or the line that completes it.
    pub reason: String,
}

/// The lines of an [`Ending`], and the entries that they make.
pub(super) struct Entries {
    pub(super) rows: Vec<Row>,
    pub(super) all: Vec<Entry>,
}

pub(super) struct Row {
    pub(super) line: Line,
    /// What the program wrote, without its indentation.
    pub(super) text: String,
    is_indented: bool,
}

pub(super) struct Entry {
    pub(super) rows: Range<usize>,
    pub(super) shape: Shape,
    /// Set if it reports an error. An exception that nothing caught is fatal.
    pub(super) level: Option<Level>,
    /// The level that it gives itself.
    pub(super) stated_level: Option<Level>,
    pub(super) is_stamped: bool,
    pub(super) time: Option<Timestamp>,
    pub(super) reason: String,
    /// The row of the reason, and the length of the message that ends that row.
    origin: (usize, usize),
    /// Whether Python says that the next exception only wraps this one.
    pub(super) is_wrapped: bool,
    has_frames: bool,
    /// Whether a logger's line announces it, so that the program has caught it.
    is_caught: bool,
    /// Whether the next row that has words completes the reason.
    is_unfinished: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Shape {
    Message,
    Exception,
    /// Python's, until its last line makes it an exception.
    Traceback,
    /// The help that a program prints after a wrong argument.
    Usage,
    /// So many lines that an excerpt leaves out.
    Omission(usize),
}

impl Entries {
    pub(super) fn of(ending: &Ending) -> Self {
        let mut entries = Self {
            rows: rows(ending),
            all: Vec::new(),
        };
        for at in 0..entries.rows.len() {
            entries.take(at);
        }
        entries
    }

    pub(super) fn headline(&self, entry: &Entry) -> Headline {
        let (row, length) = entry.origin;
        let Row { line, text, .. } = &self.rows[row];
        let whole = line.text.trim_end();
        // Colours can lie within the message.
        let start = match whole.ends_with(&text[text.len() - length..]) {
            true => whole.len() - length,
            false => line.payload().start.min(whole.len()),
        };
        Headline {
            line: line.clone(),
            range: start..whole.len(),
            reason: entry.reason.clone(),
        }
    }

    /// What some rows say, without frames and decoration.
    pub(super) fn messages(&self, rows: Range<usize>) -> Vec<String> {
        let texts = self.rows[rows].iter().map(|row| row.text.as_str());
        texts
            .filter(|text| !trace::is_frame(text) && !trace::is_decoration(text))
            .map(|text| Statement::parse(text).message.to_owned())
            .collect()
    }

    fn take(&mut self, at: usize) {
        let row = &self.rows[at];
        let is_filler = |row: &Row| row.is_indented || trace::is_filler(&row.text);
        if row.text.starts_with(OMISSION)
            && self.rows.get(at + 1).is_some_and(is_filler)
            && let Some(entry) = self.all.last_mut()
        {
            // What is left out is the middle of a dump.
            entry.rows.end = at + 1;
            return;
        }
        let statement = Statement::parse(&row.text);
        let is_frame = trace::is_frame(&row.text) && !statement.is_stamped;
        if trace::is_sure_frame(&row.text) || trace::cause(&row.text).is_some() {
            join_message(&mut self.all);
        }
        match self.all.last_mut() {
            Some(entry) if entry.is_continued_by(row, &statement, is_frame) => {
                entry.extend(at, row, &statement, is_frame);
            }
            before => {
                let entry = Entry::new(at, row, &statement, before.as_deref());
                self.all.push(entry);
            }
        }
    }
}

fn rows(ending: &Ending) -> Vec<Row> {
    let lines = ending.indented_lines();
    let margins = lines.iter().filter(|it| !it.line.text.is_empty());
    let common_margin = margins.map(|it| it.margin).min().unwrap_or(0);
    let rows = lines.into_iter().map(|it| {
        let payload = statement::payload(&it.line.text);
        let is_indented = it.margin > common_margin || payload.starts_with([' ', '\t']);
        // Python draws a bar beside the exceptions of a group.
        let barred = payload
            .trim_start()
            .strip_prefix("| ")
            .filter(|_| is_indented);
        Row {
            is_indented: barred.map_or(is_indented, |rest| rest.starts_with(' ')),
            text: barred.unwrap_or(&payload).trim().to_owned(),
            line: it.line,
        }
    });
    rows.collect()
}

/// A trace shows that the bare lines above it were the rest of an error's message.
fn join_message(entries: &mut Vec<Entry>) {
    let last = entries.iter().rev().take(MESSAGE_LINES);
    let bare = last.take_while(|entry| entry.is_bare()).count();
    if bare > 0
        && let Some(head) = entries.len().checked_sub(bare + 1)
        && entries[head].shape != Shape::Usage
        && entries[head].level >= Some(Level::Error)
        && (entries[head].shape == Shape::Exception || !entries[head].is_stamped)
        && (!entries[head].has_frames || entries[head].origin.0 + 2 >= entries[head].rows.end)
    {
        entries[head].rows.end = entries[entries.len() - 1].rows.end;
        entries.truncate(head + 1);
    }
}

impl Entry {
    fn new(at: usize, row: &Row, statement: &Statement<'_>, before: Option<&Self>) -> Self {
        let text = row.text.as_str();
        let uncaught = trace::uncaught(text).filter(|_| !statement.is_stamped);
        let omitted = text
            .strip_prefix(OMISSION)
            .and_then(|it| it.split(' ').next()?.parse().ok());
        let is_usage = ["Usage:", "usage:", "Usage of ", "USAGE:"]
            .iter()
            .any(|it| text.starts_with(it));
        let is_named = trace::is_exception(text) || trace::cause(text).is_some();
        let shape = match omitted {
            Some(lines) => Shape::Omission(lines),
            None if is_usage => Shape::Usage,
            None if text.contains(trace::TRACEBACK) && text.ends_with(':') => Shape::Traceback,
            None if uncaught.is_some() || is_named => Shape::Exception,
            None => Shape::Message,
        };
        // An exception right after a logger's line was caught, and is as grave as that line says.
        let logged = before
            .filter(|it| it.is_stamped && it.shape == Shape::Message && !it.has_frames)
            .filter(|_| uncaught.is_none() && statement.level != Some(Level::Fatal))
            .and_then(|it| {
                it.stated_level
                    .filter(|level| *level > Level::Info)
                    .or(it.level)
            });
        let mut entry = Self {
            rows: at..at + 1,
            shape,
            level: match shape {
                Shape::Exception if uncaught.is_none() => logged.or(Some(Level::Error)),
                Shape::Exception | Shape::Traceback => logged.or(Some(Level::Fatal)),
                Shape::Usage | Shape::Omission(_) => None,
                Shape::Message if trace::is_frame(text) => None,
                Shape::Message => statement.error_level(),
            },
            stated_level: statement.level,
            is_stamped: statement.is_stamped,
            time: row.line.time,
            reason: String::new(),
            origin: (at, 0),
            is_wrapped: false,
            has_frames: false,
            is_caught: logged.is_some(),
            is_unfinished: false,
        };
        if shape == Shape::Exception {
            let message = trace::innermost(uncaught.or(trace::cause(text)).unwrap_or(text));
            entry.say(at, message, message.into());
        } else if statement.is_stamped || !trace::is_frame(text) {
            entry.say(at, statement.message, fields::sentence(statement));
        }
        entry
    }

    pub(super) fn detail(&self) -> Detail {
        wording::detail(&self.reason)
    }

    /// Whether it is a line that no logger wrote, and that has no trace.
    pub(super) fn is_bare(&self) -> bool {
        let has_header = self.is_stamped || self.stated_level.is_some();
        self.shape == Shape::Message && !has_header && !self.has_frames
    }

    /// Whether `later` came within so many seconds, as far as is known.
    pub(super) fn is_within(&self, seconds: i64, later: &Self) -> bool {
        let times = self.time.zip(later.time);
        times.is_none_or(|(own, later)| {
            later.duration_since(own) <= SignedDuration::from_secs(seconds)
        })
    }

    fn is_continued_by(&self, row: &Row, statement: &Statement<'_>, is_frame: bool) -> bool {
        let text = row.text.as_str();
        if text.starts_with(OMISSION) || matches!(self.shape, Shape::Omission(_)) {
            return false;
        }
        if statement.is_stamped {
            return statement.is_detail;
        }
        is_frame
            || trace::is_decoration(text)
            || match self.shape {
                Shape::Traceback => true,
                Shape::Usage => {
                    row.is_indented || statement.level.is_none() && !wording::fails(text)
                }
                _ if row.is_indented => true,
                _ if trace::cause(text).is_some() => self.level.is_some() || self.has_frames,
                _ => {
                    let opens_error = trace::is_exception(text) || text.contains(trace::TRACEBACK);
                    let is_heading = self.level.is_some() && self.is_unfinished;
                    (is_heading && !opens_error && statement.level.is_none())
                        || (self.level.is_some() && text == "Description:")
                }
            }
    }

    fn extend(&mut self, at: usize, row: &Row, statement: &Statement<'_>, is_frame: bool) {
        let text = row.text.as_str();
        let follows_heading = self.origin.0 + 1 == at;
        self.rows.end = at + 1;
        self.is_wrapped |= text.starts_with(trace::DIRECT_CAUSE);
        if self.shape == Shape::Usage || trace::is_decoration(text) || statement.is_detail {
            return;
        }
        if is_frame {
            // A bare message with a trace is an exception, whatever it says.
            let is_bare = !self.is_stamped && !self.reason.is_empty();
            if is_bare && self.shape != Shape::Traceback && trace::is_sure_frame(text) {
                self.shape = Shape::Exception;
                self.level = match self.is_caught {
                    true => self.level.or(Some(Level::Error)),
                    false => Some(Level::Fatal),
                };
            }
            (self.has_frames, self.is_unfinished) = (true, false);
        } else if self.shape == Shape::Traceback {
            if !row.is_indented {
                self.shape = Shape::Exception;
                self.say(at, text, text.into());
            }
        } else if let Some(cause) = trace::cause(text) {
            // Java indents the causes of an exception that it suppressed.
            if !(row.is_indented && text.starts_with("Caused by: ")) {
                self.level = self.level.or(Some(Level::Error));
                self.say(at, cause, cause.into());
            }
        } else if text == "Description:" {
            // Spring Boot explains a failed start under this heading.
            (self.level, self.is_unfinished) = (Some(Level::Fatal), true);
            self.reason.clear();
        } else if let Some(cause) =
            numbered(text).filter(|_| !self.has_frames && self.origin.0 > self.rows.start)
        {
            self.say(at, cause, cause.into());
        } else if self.is_unfinished {
            self.complete(at, text);
        } else if self.level.is_some() && self.is_caused_by(text, follows_heading) {
            self.say(at, text, text.into());
        }
    }

    /// Whether an indented line gives the exception behind a logged error, or an inner one.
    fn is_caused_by(&self, text: &str, follows_heading: bool) -> bool {
        let is_exception = trace::is_exception(text) || text.starts_with("Error: ");
        let adds_why = || wording::detail(text) == Detail::Why && self.detail() < Detail::Why;
        let has_no_message = !self.reason.contains(' ');
        (is_exception && (!self.has_frames || has_no_message || adds_why()))
            || (follows_heading && !self.has_frames && adds_why())
    }

    fn complete(&mut self, at: usize, text: &str) {
        let text = numbered(text)
            .unwrap_or(text)
            .trim_start_matches(['*', '-', ' ']);
        let is_label = self.reason.is_empty()
            || self.reason.ends_with(']')
            || self.reason.contains(" panicked at ");
        let reason = match is_label {
            true => text.into(),
            false => format!("{} {text}", self.reason),
        };
        self.say(at, text, reason);
        if self.stated_level >= Some(Level::Error) {
            self.level = self.level.max(self.stated_level);
        }
    }

    fn say(&mut self, at: usize, message: &str, reason: String) {
        // .NET's console logger writes a category and an event ID, then the message on its own line.
        let is_category = reason.ends_with(']') && !reason.contains(' ');
        self.is_unfinished = reason.is_empty() || reason.ends_with(':') || is_category;
        self.origin = (at, message.len());
        self.reason = reason;
        self.reason
            .truncate(self.reason.trim_end_matches([' ', '{']).len());
    }
}

/// An item of a numbered list of causes, as Rust programs print them.
fn numbered(text: &str) -> Option<&str> {
    let (number, rest) = text.split_once(": ")?;
    number.parse::<u8>().is_ok().then_some(rest)
}
