//! The outline of a description. A row of a table has the same shape, with a child for each cell.

use std::sync::LazyLock;

use regex::Regex;

use super::screen::{self, indent, is_blank, join, pattern};

/// A `Key:  value` line with the lines that are indented under it.
#[derive(Clone, Debug)]
pub(super) struct Entry<'a> {
    /// Empty for a line without one.
    pub(super) key: &'a str,
    /// The words that stand for the key. A cell's header is too far away, so there it is the cell.
    pub(super) label: &'a str,
    pub(super) value: &'a str,
    /// Its own line, without the indentation.
    pub(super) line: &'a str,
    /// Its own line and those of its children.
    pub(super) whole: &'a str,
    pub(super) children: Vec<Entry<'a>>,
}

/// `oc describe` pads its values by two spaces or more, which a message seldom does.
static PADDED_KEY: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^[ \t]*[A-Za-z][A-Za-z0-9 ./_-]*:(?:  |\t| *$)"));

const DEEPEST: usize = 32;
/// How many lines a value may take.
const LONGEST_VALUE: usize = 400;
/// The keys that follow a `Message` in a container's state or in a condition.
const AFTER_MESSAGE: [&str; 6] = [
    "Exit Code",
    "Observed Generation",
    "Phase",
    "Reason",
    "Status",
    "Type",
];

impl<'a> Entry<'a> {
    pub(super) fn cell(key: &'a str, value: &'a str) -> Self {
        Self {
            key,
            ..Self::over(value, Vec::new())
        }
    }

    /// The root of a description or of a row.
    pub(super) fn over(whole: &'a str, children: Vec<Self>) -> Self {
        Self {
            key: "",
            label: whole,
            value: whole,
            line: whole,
            whole,
            children,
        }
    }

    pub(super) fn outline(text: &'a str) -> Self {
        let lines: Vec<&str> = text.lines().collect();
        let mut joined = Vec::new();
        let mut rest = lines.as_slice();
        while let [line, ..] = rest {
            let length = value_length(rest, indent(text));
            if !is_blank(line) {
                joined.push(join(text, line, rest[length - 1]).trim_end());
            }
            rest = &rest[length..];
        }
        Self::over(text.trim(), nest(text, &joined, 0))
    }

    pub(super) fn child(&self, key: &str) -> Option<&Self> {
        self.children.iter().find(|child| child.key == key)
    }

    /// The value of a child, or else the empty string.
    pub(super) fn of(&self, key: &str) -> &'a str {
        self.child(key).map_or("", |child| child.value)
    }

    /// The lines under its own.
    pub(super) fn body(&self) -> &'a str {
        screen::after(self.whole, self.line)
            .trim_start_matches([' ', '\t'])
            .trim_start_matches('\n')
    }

    /// Its value, and the further ones on the lines below.
    pub(super) fn values(&self) -> impl Iterator<Item = &'a str> {
        let further = self.children.iter().map(|child| child.line);
        let all = [self.value].into_iter().chain(further);
        all.filter(|value| is_set(value))
    }

    /// From its value to the end of its last line.
    pub(super) fn extent(&self) -> &'a str {
        join(self.whole, self.value, self.whole).trim_start()
    }
}

/// Whether it is neither empty nor one of the words that `oc` prints in place of a value.
pub(super) fn is_set(value: &str) -> bool {
    const UNSET: [&str; 9] = [
        "",
        "<none>",
        "<unset>",
        "<nil>",
        "<unknown>",
        "<pending>",
        "<invalid>",
        "N/A",
        "-",
    ];
    !UNSET.contains(&value)
}

pub(super) fn split_key(line: &str) -> Option<(&str, &str)> {
    let mut colons = line.match_indices(':').map(|(at, _)| at);
    let at = colons.find(|at| {
        matches!(
            line.as_bytes().get(at + 1),
            None | Some(b' ' | b'\t' | b'\n')
        )
    })?;
    let key = line[..at].trim();
    (!key.contains('\n')).then(|| (key, line[at + 1..].trim()))
}

/// How many lines the first line's value takes. Further lines of a value are printed as they are,
/// with no indentation, so only the key that follows them shows where they end.
pub(super) fn value_length(lines: &[&str], margin: usize) -> usize {
    let [first, rest @ ..] = lines else { return 0 };
    let depth = indent(first);
    let key = split_key(first).map_or("", |(key, _)| key);
    let next = rest.iter().take(LONGEST_VALUE).find(|line| !is_blank(line));
    let goes_on = next.is_some_and(|line| indent(line) <= margin && !PADDED_KEY.is_match(line));
    if depth <= margin || !(key == "Message" || (goes_on && PADDED_KEY.is_match(first))) {
        return 1;
    }
    let rest = &rest[..rest.len().min(LONGEST_VALUE)];
    let own_key = |line: &&str| {
        let key = split_key(line).map_or("", |(key, _)| key);
        let is_sibling = indent(line) == depth && AFTER_MESSAGE.contains(&key);
        is_sibling || (indent(line) <= margin && matches!(key, "Events" | "Name"))
    };
    let outer_key =
        |line: &&str| (margin + 1..=depth).contains(&indent(line)) && PADDED_KEY.is_match(line);
    let sibling = rest.iter().position(own_key);
    let in_state = sibling.filter(|at| rest[*at].trim_start().starts_with("Exit Code"));
    let outer = rest.iter().position(outer_key);
    let end = in_state
        .filter(|_| key == "Message" && depth == margin + 6)
        .or(match (sibling, outer) {
            (Some(sibling), Some(outer)) => Some(sibling.min(outer)),
            (sibling, outer) => sibling.or(outer),
        });
    1 + end.unwrap_or(0)
}

fn nest<'a>(text: &'a str, mut lines: &[&'a str], depth: usize) -> Vec<Entry<'a>> {
    let mut entries = Vec::new();
    while let [first, rest @ ..] = lines {
        let is_under = |line: &&&str| indent(line) > indent(first);
        let (under, later) = rest.split_at(rest.iter().take_while(is_under).count());
        let line = first.trim_start();
        let (key, value) = split_key(line).unwrap_or(("", line));
        entries.push(Entry {
            key,
            label: if key.is_empty() { line } else { key },
            value,
            line,
            whole: join(text, line, under.last().unwrap_or(first)),
            children: match depth < DEEPEST {
                true => nest(text, under, depth + 1),
                false => Vec::new(),
            },
        });
        lines = later;
    }
    entries
}
