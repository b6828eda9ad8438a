//! Cuts the rows of a table into cells.

use super::entry::Entry;
use super::screen::{is_blank, is_rule, join, range_in};

/// The headers that have a space, for a table whose padding was lost.
const TWO_WORDS: [&str; 12] = [
    "ACCESS MODES",
    "ALLOWED DISRUPTIONS",
    "CREATED AT",
    "FIRST SEEN",
    "LAST SCHEDULE",
    "LAST SEEN",
    "MAX UNAVAILABLE",
    "MIN AVAILABLE",
    "NODE SELECTOR",
    "NOMINATED NODE",
    "READINESS GATES",
    "RECLAIM POLICY",
];

pub(super) struct Header<'a> {
    /// Each name with the character at which its column starts.
    columns: Vec<(&'a str, usize)>,
}

impl<'a> Header<'a> {
    pub(super) fn new(line: &'a str) -> Self {
        let mut names = padded_cells(line);
        if let [only] = names[..] {
            names.clear();
            for word in only.split(' ') {
                match names.last_mut() {
                    Some(last) if TWO_WORDS.contains(&join(line, last, word)) => {
                        *last = join(line, last, word);
                    }
                    _ => names.push(word),
                }
            }
        }
        let columns = names.into_iter().map(|name| (name, column(line, name)));
        Self {
            columns: columns.collect(),
        }
    }

    /// The header of `oc get`, if the line is one.
    pub(super) fn of_listing(line: &'a str) -> Option<Self> {
        let first = line.split_whitespace().next()?;
        let is_header = matches!(first, "NAME" | "NAMESPACE" | "LAST")
            && line.len() < 2000
            && !line.contains(|it: char| it.is_lowercase() || it == ':' || it == '=');
        is_header.then(|| Self::new(line))
    }

    pub(super) fn has(&self, name: &str) -> bool {
        self.columns.iter().any(|column| column.0 == name)
    }

    /// A row whose cells stand under their headers, or are at least as many.
    pub(super) fn row(&self, line: &'a str) -> Option<Entry<'a>> {
        let cells = self.aligned(line).or_else(|| self.counted(line))?;
        let cells = self.columns.iter().zip(cells);
        let cells = cells.map(|(column, cell)| Entry::cell(column.0, cell));
        Some(Entry::over(line.trim(), cells.collect()))
    }

    fn aligned(&self, line: &'a str) -> Option<Vec<&'a str>> {
        if line.contains('\t') {
            return None;
        }
        let mut offsets = line.char_indices().map(|(offset, _)| offset).enumerate();
        let mut starts = Vec::new();
        for (_, column) in &self.columns {
            let found = offsets.find(|(count, _)| count == column);
            starts.push(found.map_or(line.len(), |(_, offset)| offset));
        }
        let ends = starts.iter().skip(1).copied().chain([line.len()]);
        let cell = |(&start, end): (&usize, usize)| {
            let (before, cell) = (&line[..start], &line[start..end]);
            let is_apart = start == line.len() || is_blank(before) || before.ends_with("  ");
            (is_apart && (is_blank(cell) || !cell.starts_with(' '))).then(|| cell.trim())
        };
        let cells: Vec<&str> = starts.iter().zip(ends).map(cell).collect::<Option<_>>()?;
        let (_, before_last) = cells.split_last()?;
        let overflows = before_last.iter().any(|cell| cell.contains("   "));
        (is_blank(&line[..*starts.first()?]) && !overflows).then_some(cells)
    }

    /// `oc get --watch` aligns each row by itself, and a bug tracker keeps no padding at all.
    fn counted(&self, line: &'a str) -> Option<Vec<&'a str>> {
        let count = self.columns.len();
        let mut cells = padded_cells(line);
        if cells.len() == 1 {
            cells = line.split_whitespace().collect();
            let ends_in_prose = matches!(self.columns.last()?.0, "MESSAGE" | "Message");
            return (cells.len() == count || (ends_in_prose && cells.len() > count))
                .then(|| join_last(line, cells, count));
        }
        (cells.len() >= count).then(|| join_last(line, cells, count))
    }
}

/// The rows of a table inside a description, whose header may be underlined.
pub(super) fn inner_rows(text: &str) -> Vec<Entry<'_>> {
    let mut lines = text.lines().filter(|line| !is_rule(line));
    let Some(header) = lines.next().map(Header::new) else {
        return Vec::new();
    };
    // The last cells of a row may be empty.
    let short = |line| {
        let cells = header.columns.iter().zip(padded_cells(line));
        let cells = cells.map(|(column, cell)| Entry::cell(column.0, cell));
        Entry::over(str::trim(line), cells.collect())
    };
    let row = |line| header.row(line).unwrap_or_else(|| short(line));
    lines.map(row).collect()
}

fn join_last<'a>(line: &'a str, mut cells: Vec<&'a str>, count: usize) -> Vec<&'a str> {
    cells.truncate(count);
    if let Some(last) = cells.last_mut() {
        *last = join(line, last, line.trim_end());
    }
    cells
}

/// The texts between tabs and runs of spaces.
pub(super) fn padded_cells(line: &str) -> Vec<&str> {
    let cells = line.split('\t').flat_map(|part| part.split("  "));
    cells.map(str::trim).filter(|it| !it.is_empty()).collect()
}

fn column(line: &str, cell: &str) -> usize {
    range_in(line, cell).map_or(0, |range| line[..range.start].chars().count())
}
