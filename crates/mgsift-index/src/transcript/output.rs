//! Tells apart what one command printed: tables, descriptions, documents, answers and other text.

use super::columns::Header;
use super::command::{Command, Output, Verb};
use super::screen::{indent, is_blank, is_elision, join};
use super::view::{Aside, Origin};
use super::{description, resources, table};
use crate::Kind;

#[derive(Default)]
pub(super) struct Parts<'a> {
    pub(super) asides: Vec<Aside<'a>>,
    /// The text that those came from.
    pub(super) read: Vec<&'a str>,
    /// Each table, with the kind of its rows.
    pub(super) tables: Vec<(Kind, &'a str)>,
    /// YAML and JSON.
    pub(super) documents: Vec<&'a str>,
    pub(super) unread: Vec<&'a str>,
    /// The namespace in which no resources were found.
    pub(super) namespace: Option<&'a str>,
    /// Whether the command was answered with a listing, even an empty one.
    pub(super) has_listing: bool,
    /// Whether something may be missing from that.
    pub(super) is_cut: bool,
}

/// How many lines that are no rows may interrupt a table.
const LONGEST_GAP: usize = 3;

struct Scanner<'a, 'c> {
    text: &'a str,
    command: &'c Command<'a>,
    kind: Option<Kind>,
    suggested: Option<&'static Kind>,
    origin: Origin,
    parts: Parts<'a>,
}

pub(super) fn divide<'a>(
    text: &'a str,
    command: &Command<'a>,
    path: &str,
    origin: Origin,
) -> Parts<'a> {
    let mut scanner = Scanner {
        text,
        command,
        kind: match command.resources()[..] {
            [resource] if resource != "all" && !resource.contains('$') => {
                Some(resources::kind(resource))
            }
            _ => None,
        },
        suggested: resources::in_file_name(path),
        origin,
        parts: Parts::default(),
    };
    let lines: Vec<&str> = text.lines().collect();
    let mut at = 0;
    while let Some(line) = lines.get(at) {
        let rest = &lines[at..];
        at += match is_blank(line) {
            true => 1,
            false => scanner.part(rest).unwrap_or_else(|| {
                // Prose may follow a listing, but only after a blank line.
                let is_apart = at > 0
                    && (is_blank(lines[at - 1])
                        || scanner.parts.unread.last() == Some(&lines[at - 1]));
                let is_error = ["error", "Error", "Unable to ", "The connection "]
                    .iter()
                    .any(|it| line.starts_with(it));
                scanner.parts.is_cut |=
                    !is_apart || is_error || is_elision(line) || Header::of_listing(line).is_some();
                scanner.other_text(line);
                1
            }),
        };
    }
    scanner.parts
}

impl<'a> Scanner<'a, '_> {
    /// Reads the part that starts at the first line, and returns how many lines it takes.
    fn part(&mut self, lines: &[&'a str]) -> Option<usize> {
        if self.command.output == Output::Custom {
            return self.answer(lines[0]);
        }
        self.answer(lines[0])
            .or_else(|| self.document(lines))
            .or_else(|| self.description(lines))
            .or_else(|| self.table(lines))
            .or_else(|| self.lone_row(lines[0]))
    }

    fn other_text(&mut self, line: &'a str) {
        self.parts.unread.push(line);
        for (row, asides) in table::quoted_rows(line, self.origin) {
            self.parts.read.push(row);
            self.parts.asides.extend(asides);
        }
    }

    fn answer(&mut self, line: &'a str) -> Option<usize> {
        let text = line.trim();
        if let Some(rest) = text
            .strip_prefix("No resources found")
            .or_else(|| text.strip_prefix("No events found"))
        {
            let namespace = rest
                .strip_prefix(" in ")
                .and_then(|it| it.strip_suffix(" namespace."));
            self.parts.namespace = namespace;
            self.parts.has_listing = true;
        } else if let Some(message) = text.strip_prefix("Error from server (NotFound): ") {
            // Any other command may speak of an object that it only needed on the way.
            let asks = matches!(self.command.verb, Verb::Get | Verb::Describe | Verb::Logs);
            self.parts
                .asides
                .push(Aside::not_found(message).filter(|_| asks)?);
        } else if !(text.starts_with("Warning: ") && text.contains(" deprecated")) {
            return None;
        }
        self.parts.read.push(line);
        Some(1)
    }

    fn document(&mut self, lines: &[&'a str]) -> Option<usize> {
        let length = match lines[0].trim_end() {
            "{" if lines.get(1)?.contains("\"apiVersion\"") => {
                let closing = lines.iter().position(|line| line.trim_end() == "}");
                closing.map_or(lines.len(), |at| at + 1)
            }
            first if first.starts_with("apiVersion: ") || opens_document(lines) => {
                let is_yaml = |line: &&&str| {
                    is_blank(line) || line.starts_with([' ', '-']) || is_top_key(line)
                };
                lines.iter().take_while(is_yaml).count()
            }
            _ => return None,
        };
        let document = join(self.text, lines[0], lines[length - 1]);
        self.parts.has_listing |=
            document.contains("\nkind: List") || document.contains("\"kind\": \"List\"");
        self.parts.documents.push(document);
        Some(length)
    }

    fn description(&mut self, lines: &[&'a str]) -> Option<usize> {
        let is_asked = self.command.verb == Verb::Describe;
        let name = self.command.name().filter(|_| is_asked);
        // What `tail` or `grep -A` leaves of a description can still start at one of its own keys.
        let is_piece = name.is_some()
            && ["Events:", "Conditions:", "Containers:", "Status:"]
                .iter()
                .any(|it| lines[0].starts_with(it));
        if !(is_piece
            || description::opens(lines[0])
                && (indent(lines[0]) == 0 || self.parts.unread.is_empty() || !is_asked))
        {
            return None;
        }
        let length = description::length(lines);
        let text = join(self.text, lines[0], lines[length.checked_sub(1)?]);
        let hints = description::Hints {
            kind: self
                .kind
                .clone()
                .filter(|_| is_asked && indent(text) == indent(self.text.trim_start_matches('\n'))),
            suggested: self.suggested,
            name,
            is_piped: self.command.piped || is_piece,
        };
        // One line that `grep` picked says nothing.
        self.parts
            .asides
            .extend(description::read(text, hints, self.origin).filter(|_| length > 1)?);
        self.parts.read.push(text);
        Some(length)
    }

    fn table(&mut self, lines: &[&'a str]) -> Option<usize> {
        let header = Header::of_listing(lines[0])?;
        let hints = table::Hints {
            kind: self.kind.clone().filter(|_| self.command.verb == Verb::Get),
            suggested: self.suggested,
        };
        let (mut length, mut kind) = (1, None);
        let rows = lines.iter().enumerate().skip(1);
        for (at, line) in rows.take_while(|(_, line)| Header::of_listing(line).is_none()) {
            // Without an age to check, only a row's place tells it from prose.
            let gap = if header.has("AGE") || header.has("LAST SEEN") || header.has("SINCE") {
                LONGEST_GAP
            } else {
                0
            };
            if at - length > gap {
                break;
            }
            let Some(asides) = table::row(&header, line, &hints, self.origin) else {
                continue;
            };
            for skipped in lines[length..at].iter().filter(|line| !is_blank(line)) {
                self.other_text(skipped);
                self.parts.is_cut = true;
            }
            if let Some(Aside::View(view)) = asides.first() {
                kind = Some(view.kind.clone());
            }
            self.parts.asides.extend(asides);
            self.parts.read.push(line);
            length = at + 1;
        }
        self.parts
            .tables
            .push((kind?, join(self.text, lines[0], lines[length - 1])));
        self.parts.read.push(lines[0]);
        self.parts.has_listing = true;
        Some(length)
    }

    fn lone_row(&mut self, line: &'a str) -> Option<usize> {
        let asides = match self.command.output {
            Output::Name => table::name_only(line, self.origin),
            _ => table::bare_row(
                line,
                self.kind
                    .as_ref()
                    .filter(|_| self.command.verb == Verb::Get),
                self.origin,
            ),
        };
        self.parts.asides.extend(asides?);
        self.parts.read.push(line);
        self.parts.has_listing |=
            self.command.output == Output::Name || self.command.without_headers;
        Some(1)
    }
}

fn is_top_key(line: &str) -> bool {
    let key = line.split_once(':').map_or("", |it| it.0);
    key.starts_with(char::is_lowercase)
        && key.bytes().all(|byte| byte.is_ascii_alphanumeric())
        && key != "error"
}

/// Keys are sorted, so a few come before `apiVersion`, such as `addressType`.
fn opens_document(lines: &[&str]) -> bool {
    let mut first_lines = lines
        .iter()
        .take(20)
        .take_while(|it| it.starts_with([' ', '-']) || is_top_key(it));
    is_top_key(lines[0]) && first_lines.any(|line| line.starts_with("apiVersion: "))
}
