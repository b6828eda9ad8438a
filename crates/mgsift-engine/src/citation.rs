//! What a draft points at, and how that becomes bytes of a file.

use std::ops::Range;
use std::sync::Arc;

use mgsift_diagnosis::{Evidence, Excerpt};
use mgsift_document::{Node, Text};
use mgsift_index::{Attachment, Condition, Index, Listing, Log, Snippet, Source};
use mgsift_logs::Line;

/// A piece of evidence: a place in the input, and what it shows.
#[derive(Clone)]
pub struct Citation {
    target: Target,
    label: String,
}

#[derive(Clone)]
enum Target {
    Document(Arc<Text>, Range<usize>),
    /// A range that is shown without what stands around it.
    Bare(Arc<Text>, Range<usize>),
    Log(Source, Box<Line>, Range<usize>),
    Audit(Box<mgsift_audit::Line>, Range<usize>),
}

/// Lines shown on each side of a span. They also let redaction see the name beside a value.
const CONTEXT_LINES: usize = 2;
/// How far an excerpt reaches along a line, since compact JSON is one line of any length.
const CONTEXT_BYTES: usize = 16 << 10;

impl Citation {
    /// A field with its key. A missing field falls back to its nearest parent.
    pub fn field(node: Node<'_>, label: impl Into<String>) -> Self {
        Self::in_document(
            node.source(),
            if node.exists() {
                node.entry_span()
            } else {
                node.span()
            },
            label,
        )
    }

    /// A condition's message, or its status if it has none, labelled as in `Degraded=True`.
    pub fn condition(condition: Condition<'_>) -> Self {
        let said = Some(condition.message()).filter(|message| !message.is_null());
        let label = format!("{}={}", condition.name(), condition.status());
        Self::field(said.unwrap_or(condition.node().get("status")), label)
    }

    /// The key alone, for a field whose value is long.
    pub fn key(node: Node<'_>, label: impl Into<String>) -> Self {
        Self::in_document(node.source(), node.key_span(), label)
    }

    /// The key of a secret field. No report shows its value or its neighbours.
    pub fn secret_key(node: Node<'_>, label: impl Into<String>) -> Self {
        Self::bare(node.source(), node.key_span(), label)
    }

    pub(crate) fn bare(text: &Arc<Text>, range: Range<usize>, label: impl Into<String>) -> Self {
        Self {
            target: Target::Bare(Arc::clone(text), range),
            label: label.into(),
        }
    }

    /// A range of a string field's decoded value.
    pub fn fragment(node: Node<'_>, range: Range<usize>, label: impl Into<String>) -> Self {
        Self::in_document(node.source(), node.locate(range), label)
    }

    /// The first place where a string field says `words`, or else the whole field.
    pub fn words(node: Node<'_>, words: &str, label: impl Into<String>) -> Self {
        match node.str().find(words).filter(|_| !words.is_empty()) {
            Some(start) => Self::fragment(node, start..start + words.len(), label),
            None => Self::field(node, label),
        }
    }

    /// A range of a log line's text.
    pub fn line(log: &Log, line: &Line, range: Range<usize>, label: impl Into<String>) -> Self {
        Self {
            target: Target::Log(log.source.clone(), Box::new(line.clone()), range),
            label: label.into(),
        }
    }

    /// What an audit event says was asked of which object, and by whom.
    pub fn request(line: &mgsift_audit::Line, label: impl Into<String>) -> Self {
        Self::request_field(line, "", label)
    }

    /// A field of an audit event's [request](mgsift_audit::Line::request), other than a body.
    pub fn request_field(line: &mgsift_audit::Line, field: &str, label: impl Into<String>) -> Self {
        let span = line.span_of(field).unwrap_or_else(|| line.gist());
        Self {
            target: Target::Audit(Box::new(line.clone()), span),
            label: label.into(),
        }
    }

    /// A line of a file that is neither YAML nor a log.
    pub fn snippet(file: &Attachment, snippet: Snippet<'_>, label: impl Into<String>) -> Self {
        Self::in_document(file.text(), snippet.range(), label)
    }

    /// A field that is shown without its neighbours, which may be secret.
    pub fn lone_field(node: Node<'_>, label: impl Into<String>) -> Self {
        Self {
            target: Target::Bare(Arc::clone(node.source()), node.entry_span()),
            label: label.into(),
        }
    }

    /// The end of a whole list, to show what it lacks.
    pub fn listing(listing: &Listing, label: impl Into<String>) -> Self {
        Self::in_document(&listing.text(), listing.closing.clone(), label)
    }

    /// The same place, shown for another reason.
    pub fn labelled(mut self, label: impl Into<String>) -> Self {
        self.label = label.into();
        self
    }

    fn in_document(text: &Arc<Text>, range: Range<usize>, label: impl Into<String>) -> Self {
        Self {
            target: Target::Document(Arc::clone(text), range),
            label: label.into(),
        }
    }
}

impl std::fmt::Debug for Citation {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter
            .debug_tuple("Citation")
            .field(&self.label)
            .finish()
    }
}

/// Turns citations into evidence.
pub(crate) struct Resolver<'a>(std::marker::PhantomData<&'a Index>);

impl<'a> Resolver<'a> {
    pub(crate) fn new(_: &'a Index) -> Self {
        Self(std::marker::PhantomData)
    }

    /// `None` for a node of a tree that an analyzer parsed itself, which is in no file.
    pub(crate) fn resolve(&self, citation: &Citation) -> Option<Evidence> {
        let (source, lines, bytes, excerpt) = match &citation.target {
            Target::Document(text, range) | Target::Bare(text, range) => {
                let source = text.source()?;
                let lines = (
                    text.line(range.start),
                    text.line(range.end.saturating_sub(1).max(range.start)),
                );
                (
                    source,
                    lines,
                    text.file_offset(range.start)..text.file_offset(range.end),
                    match citation.target {
                        Target::Bare(..) => bare_excerpt(text, range)?,
                        _ => excerpt(text, range)?,
                    },
                )
            }
            Target::Audit(line, range) => {
                let number = |at| line.number() + line.text()[..at].matches('\n').count() as u64;
                let bytes = line.file_offset(range.start)..line.file_offset(range.end);
                let lines = (number(range.start), number(range.end));
                (&line.source, lines, bytes, without_bodies(line, range))
            }
            Target::Log(source, line, range) => {
                line.text.get(range.clone())?;
                let (written, highlight) = line.as_written(range.clone());
                let number = |at: usize| {
                    let breaks = written.bytes().take(at).filter(|byte| *byte == b'\n');
                    line.number + breaks.count() as u64
                };
                let lines = (number(highlight.start), number(highlight.end));
                let excerpt = Excerpt {
                    text: written.into(),
                    first_line: line.number,
                    highlight,
                };
                (source, lines, line.file_range(range.clone()), excerpt)
            }
        };
        Some(Evidence {
            input: source.input.to_string(),
            file: source.path.to_string(),
            line: lines.0,
            end_line: lines.1,
            bytes,
            label: citation.label.clone(),
            redacted: false,
            excerpt,
        })
    }
}

/// A body may be a whole Secret, and no finding needs one.
fn without_bodies(line: &mgsift_audit::Line, range: &Range<usize>) -> Excerpt {
    let (mut text, mut highlight) = (line.text().to_owned(), range.clone());
    for body in line.bodies().into_iter().rev() {
        let breaks = "\n".repeat(text[body.clone()].matches('\n').count());
        let empty = format!("{{{breaks}}}");
        if body.end <= highlight.start {
            let moved = |at: usize| at + empty.len() - body.len();
            highlight = moved(highlight.start)..moved(highlight.end);
        }
        text.replace_range(body, &empty);
    }
    Excerpt {
        text,
        first_line: line.number(),
        highlight,
    }
}

fn bare_excerpt(text: &Text, range: &Range<usize>) -> Option<Excerpt> {
    let start = text
        .as_str()
        .get(..range.start)?
        .trim_end_matches(' ')
        .len();
    Some(Excerpt {
        text: text.as_str().get(start..range.end)?.to_owned(),
        first_line: text.line(start),
        highlight: range.start - start..range.end - start,
    })
}

fn excerpt(text: &Text, range: &Range<usize>) -> Option<Excerpt> {
    let all = text.as_str();
    all.get(range.clone())?;
    let earliest = all.floor_char_boundary(range.start.saturating_sub(CONTEXT_BYTES));
    let latest = all.floor_char_boundary(range.end + CONTEXT_BYTES);
    let start = all[earliest..range.start]
        .rmatch_indices('\n')
        .nth(CONTEXT_LINES)
        .map_or(earliest, |(at, _)| earliest + at + 1);
    let end = all[range.end..latest]
        .match_indices('\n')
        .nth(CONTEXT_LINES)
        .map_or(latest, |(at, _)| range.end + at);
    Some(Excerpt {
        text: all[start..end].to_owned(),
        first_line: text.line(start),
        highlight: range.start - start..range.end - start,
    })
}
