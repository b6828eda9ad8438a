//! A log's lines as its program wrote them: CRI's partial lines joined, and private keys masked.

use std::io::BufRead;
use std::ops::{ControlFlow, Range};
use std::sync::atomic::{AtomicU64, Ordering};

use jiff::Timestamp;
use mgsift_index::{Limits, LogOrigin};
use mgsift_logs::{parse_line, read_lines};
use mgsift_redact::MASK;

use crate::Secrets;

/// No name of a field needs more.
const BEFORE_BYTES: usize = 256;

/// How logs are read.
#[derive(Debug)]
pub struct LogReading {
    pub(crate) secrets: Secrets,
    limits: Limits,
    held: AtomicU64,
}

#[derive(Debug, thiserror::Error)]
#[error(
    "the log lines need more than {0} bytes of memory; ask for fewer, or raise --max-retained-bytes"
)]
pub struct TooManyLines(u64);

pub(crate) struct Entry<'a> {
    pub(crate) number: u64,
    pub(crate) time: Option<Timestamp>,
    /// With the collector's prefix.
    pub(crate) text: &'a str,
    /// The same with any private key still in it, for matching only.
    pub(crate) original: &'a str,
    pub(crate) payload: usize,
    pub(crate) message: usize,
    /// The host and the process of a journal line.
    pub(crate) journal: Option<(&'a str, &'a str)>,
    /// The payload of the line before, if that is short.
    pub(crate) before: &'a str,
}

/// The first pieces of a line that CRI split.
struct Partial {
    number: u64,
    time: Option<Timestamp>,
    text: String,
}

impl LogReading {
    pub fn new(secrets: Secrets, limits: Limits) -> Self {
        Self {
            secrets,
            limits,
            held: AtomicU64::new(0),
        }
    }

    /// Counts bytes that are kept until the end. `false` once there are too many.
    pub(crate) fn hold(&self, bytes: usize) -> bool {
        self.held.fetch_add(bytes as u64, Ordering::Relaxed) + bytes as u64
            <= self.limits.retained_bytes
    }

    pub(crate) fn within_limit(&self) -> Result<(), TooManyLines> {
        self.hold(0)
            .then_some(())
            .ok_or(TooManyLines(self.limits.retained_bytes))
    }

    pub(crate) fn read(
        &self,
        log: &mut dyn BufRead,
        origin: &LogOrigin,
        mut visit: impl FnMut(&Entry<'_>) -> ControlFlow<()>,
    ) {
        let mut key = KeyBody::default();
        let mut before = String::new();
        let mut whole = |number, time, text: &str| {
            let format = parse_line(text);
            let masked = (self.secrets == Secrets::Masked)
                .then(|| key.mask(text, format.message))
                .flatten();
            let (original, text) = (text, masked.as_deref().unwrap_or(text));
            let part = |range: Option<Range<usize>>| text.get(range?);
            let flow = visit(&Entry {
                number,
                time,
                text,
                original,
                payload: format.payload,
                message: format.message,
                journal: part(format.host).zip(part(format.process)),
                before: &before,
            });
            before.clear();
            if text.len() - format.payload <= BEFORE_BYTES {
                before.push_str(&text[format.payload..]);
            }
            flow
        };
        // Standard output and standard error are split apart, and their pieces can interleave.
        let mut partials: [Option<Partial>; 2] = [None, None];
        read_lines(log, self.limits.line_bytes, origin.form(), |line| {
            let Some((stream, continues, rest)) = cri_piece(&line.text) else {
                return whole(line.number, line.time, &line.text);
            };
            match &mut partials[stream] {
                Some(partial) if partial.text.len() < self.limits.line_bytes => {
                    partial.text.push_str(rest)
                }
                Some(partial) if !partial.text.ends_with('…') => partial.text.push('…'),
                Some(_) => {}
                none if continues => {
                    *none = Some(Partial {
                        number: line.number,
                        time: line.time,
                        text: line.text.clone(),
                    });
                }
                None => return whole(line.number, line.time, &line.text),
            }
            match partials[stream].take_if(|_| !continues) {
                Some(joined) => whole(joined.number, joined.time, &joined.text),
                None => ControlFlow::Continue(()),
            }
        });
        for unfinished in partials.into_iter().flatten() {
            // Nothing follows, so whether to go on is moot.
            let _ = whole(unfinished.number, unfinished.time, &unfinished.text);
        }
    }
}

/// The stream of a CRI line, whether a later line continues it, and its text.
fn cri_piece(line: &str) -> Option<(usize, bool, &str)> {
    const LONGEST_STAMP: usize = 36;
    let space = line
        .bytes()
        .take(LONGEST_STAMP)
        .position(|byte| byte == b' ')?;
    let (tag, rest) = line[space..].split_at_checked(" stdout F".len())?;
    let (stream, continues) = match tag {
        " stdout F" => (0, false),
        " stdout P" => (0, true),
        " stderr F" => (1, false),
        " stderr P" => (1, true),
        _ => return None,
    };
    Some((stream, continues, rest.strip_prefix(' ').unwrap_or(rest)))
}

/// Follows a private key across lines, since a look-up may print any one of them alone.
#[derive(Default)]
struct KeyBody {
    lines_left: usize,
}

impl KeyBody {
    /// Twice what the largest keys take, for a log that interleaves other lines.
    const MOST_LINES: usize = 200;

    /// The line without the key's part, if it has one.
    fn mask(&mut self, line: &str, message: usize) -> Option<String> {
        let body = line[message..].trim();
        let is_base64 = |byte: u8| byte.is_ascii_alphanumeric() || b"+/=".contains(&byte);
        let word = body.rsplit([' ', '\t']).next().unwrap_or_default();
        let is_key = self.lines_left > 0
            && !word.is_empty()
            && word.bytes().all(is_base64)
            && (word.len() == body.len() || word.len() >= 40 || word.ends_with('='));
        let masked = is_key.then(|| {
            let start = line.trim_end().len() - word.len();
            format!("{}{MASK}", &line[..start])
        });
        self.lines_left = self.lines_left.saturating_sub(1);
        if body.ends_with("---") || self.lines_left > 0 {
            match body
                .rfind("-----BEGIN")
                .max(body.rfind("-----END"))
                .map(|at| &body[at..])
            {
                Some(mark) if mark.starts_with("-----BEGIN") && mark.contains("PRIVATE KEY") => {
                    self.lines_left = Self::MOST_LINES;
                }
                Some(_) => self.lines_left = 0,
                None => {}
            }
        }
        masked
    }
}
