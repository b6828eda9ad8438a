//! Rescues a YAML document that does not read as it stands, by leaving lines out.
//!
//! Indentation splits the document into its root entries, and its list into items. Each is tried
//! alone. A broken item is dropped whole, and a broken entry loses the lines at fault.

use std::ops::Range;

use super::Skimmer;
use super::chatter::{self, Chatter};
use super::yaml::is_blank;
use crate::ErrorKind;
use crate::arena::Arena;
use crate::error::Fault;
use crate::text::{count_spaces, next_line};
use crate::want::Want;
use crate::yaml::{self, starts_with_token};

/// An entry that is still broken after this many repairs is dropped.
const MAX_REPAIRS: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Blank,
    Dash,
    /// A key whose value is on the lines below.
    Opener,
    /// A key with a value on its line.
    Key,
    Other,
    Dropped,
}

/// Positions are 32 bits wide, as in a tree, since a large file has millions of lines.
struct Line {
    start: u32,
    end: u32,
    indent: u32,
    role: Role,
}

impl Line {
    fn range(&self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    fn has_text(&self) -> bool {
        !matches!(self.role, Role::Blank | Role::Dropped)
    }
}

impl Skimmer<'_, '_> {
    /// `fault` is what reading all of `range` gave, which spares reading it again.
    pub(super) fn mend(&mut self, range: Range<usize>, mut fault: Option<Fault>) {
        let source = &self.source[..range.end];
        let mut lines = Vec::new();
        let mut faults_before = self.fault_count();
        let mut start = range.start;
        while start < range.end {
            let end = next_line(source, start);
            let text = &source[start..end];
            let chatter = chatter::classify(text);
            fault.take_if(|_| chatter.is_some());
            match chatter {
                Some(Chatter::Prompt) => {
                    self.mend_output(&mut lines, faults_before, None);
                    lines.clear();
                    faults_before = self.fault_count();
                }
                Some(Chatter::Error) => self.report(ErrorKind::ErrorText.at(start)),
                Some(Chatter::Warning) => {}
                None => {
                    let indent = count_spaces(text.as_bytes()) as u32;
                    lines.push(Line {
                        start: start as u32,
                        end: end as u32,
                        indent,
                        role: role(text),
                    });
                }
            }
            start = end;
        }
        self.mend_output(&mut lines, faults_before, fault);
    }

    /// Mends the output of one command.
    fn mend_output(&mut self, lines: &mut [Line], faults_before: usize, fault: Option<Fault>) {
        let mut read = fault.map_or_else(|| self.try_lines(lines, self.want()), Err);
        if let Err(fault) = &read
            && !fault.kind.is_limit()
        {
            let cut = (fault.kind == ErrorKind::Cut).then_some(fault.position);
            self.drop_broken_lines(lines, cut);
            read = self.repair(lines);
        }
        match read {
            Ok(arena) => {
                self.accept_yaml(arena, &pieces(lines), self.fault_count() == faults_before)
            }
            Err(fault) => self.report(fault),
        }
    }

    fn drop_broken_lines(&mut self, lines: &mut [Line], cut: Option<usize>) {
        let structural = lines
            .iter()
            .filter(|line| matches!(line.role, Role::Dash | Role::Opener | Role::Key));
        let root = structural.map(|line| line.indent).min();
        let at_root =
            |line: &Line| Some(line.indent) == root && line.role != Role::Other && line.has_text();
        let first = lines.iter().position(at_root).unwrap_or(lines.len());
        let (stray, lines) = lines.split_at_mut(first);
        if let Some(line) = stray.iter().find(|line| line.has_text()) {
            self.report(ErrorKind::StrayText.at(line.range().start));
        }
        drop_all(stray);
        if lines.first().is_some_and(|line| line.role == Role::Dash) {
            return self.drop_broken_items(lines, cut);
        }
        let mut starts: Vec<usize> = Vec::new();
        let (mut opener, mut in_list) = (None, false);
        for (index, line) in lines.iter().enumerate().filter(|(_, line)| at_root(line)) {
            match line.role {
                // A sequence goes on, so any keys since its opener were damage within it.
                Role::Dash => starts.truncate(opener.unwrap_or(starts.len())),
                _ => starts.push(index),
            }
            // A key that lost its indentation must not take over the rest of the list.
            if line.role == Role::Opener && !in_list {
                opener = Some(starts.len());
                in_list = self.opens_list(line);
            }
        }
        for entry in groups(&starts, lines.len()) {
            let entry = &mut lines[entry];
            if self.opens_list(&entry[0]) {
                self.drop_broken_items(&mut entry[1..], cut);
            } else if let Err(fault) = self.repair(entry) {
                self.report(fault);
                drop_all(entry);
            }
        }
    }

    fn opens_list(&self, line: &Line) -> bool {
        self.source[line.range()].trim_ascii().strip_suffix(':') == Some(self.probe.list_key)
    }

    fn drop_broken_items(&mut self, lines: &mut [Line], cut: Option<usize>) {
        let column = lines
            .iter()
            .find(|line| line.role == Role::Dash)
            .map(|line| line.indent);
        let is_start = |&index: &usize| {
            index == 0 || (lines[index].role == Role::Dash && Some(lines[index].indent) == column)
        };
        let starts: Vec<usize> = (0..lines.len()).filter(is_start).collect();
        for item in groups(&starts, lines.len()) {
            let item = &mut lines[item];
            let Some(first) = item.iter().find(|line| line.has_text()) else {
                continue;
            };
            let range = first.range().start..item[item.len() - 1].range().end;
            let fault = match cut.filter(|cut| {
                (range.start..=range.end).contains(cut) && range.end == self.source.len()
            }) {
                Some(position) => Some(ErrorKind::Cut.at(position)),
                None if first.role != Role::Dash => Some(ErrorKind::StrayText.at(range.start)),
                None => self.try_lines(item, Want::All).err(),
            };
            if let Some(fault) = fault {
                self.report(fault);
                drop_all(item);
            }
        }
    }

    /// Drops each line at fault, with the lines indented under it, until the rest can be read.
    fn repair(&mut self, lines: &mut [Line]) -> Result<Arena, Fault> {
        let mut repairs = 0;
        loop {
            let fault = match self.try_lines(lines, Want::All) {
                Err(fault) if !fault.kind.is_limit() && repairs < MAX_REPAIRS => fault,
                read => return read,
            };
            let at_fault = |line: &Line| line.has_text() && line.range().start <= fault.position;
            let Some(first) = lines.iter().rposition(at_fault) else {
                return Err(fault);
            };
            let is_outside = |line: &Line| line.has_text() && line.indent <= lines[first].indent;
            let under = lines[first + 1..]
                .iter()
                .take_while(|line| !is_outside(line))
                .count();
            drop_all(&mut lines[first..=first + under]);
            if repairs == 0 {
                self.report(fault);
            }
            repairs += 1;
        }
    }

    fn try_lines(&self, lines: &[Line], want: Want<'_>) -> Result<Arena, Fault> {
        let arena = yaml::read(
            self.source,
            &pieces(lines),
            want,
            self.limits,
            self.alias_nodes,
        )?;
        self.cut_key(&arena).map_or(Ok(arena), Err)
    }
}

fn role(line: &str) -> Role {
    let text = line.trim_start_matches(' ').trim_ascii_end();
    let is_marker =
        starts_with_token(line.as_bytes(), b"---") || starts_with_token(line.as_bytes(), b"...");
    if is_blank(line) || (is_marker && is_blank(&line[3..])) {
        return Role::Blank;
    }
    if starts_with_token(text.as_bytes(), b"-") {
        return Role::Dash;
    }
    let (key, value) = match (text.split_once(": "), text.strip_suffix(':')) {
        (Some(pair), _) => pair,
        (None, Some(key)) => (key, ""),
        // The last line may be a key that was cut.
        (None, None) if !line.ends_with('\n') => (text, text),
        (None, None) => return Role::Other,
    };
    let in_name = |character: char| character.is_alphanumeric() || "_-./\"'".contains(character);
    match key {
        _ if key.is_empty() || !key.chars().all(in_name) => Role::Other,
        _ if is_blank(value) => Role::Opener,
        _ => Role::Key,
    }
}

/// The ranges from each start to the next, and from the last to `end`.
fn groups(starts: &[usize], end: usize) -> impl Iterator<Item = Range<usize>> {
    let ends = starts.iter().copied().skip(1).chain([end]);
    starts.iter().zip(ends).map(|(&start, end)| start..end)
}

/// The ranges of the lines that are kept, with neighbours joined.
fn pieces(lines: &[Line]) -> Vec<Range<usize>> {
    let mut pieces: Vec<Range<usize>> = Vec::new();
    for range in lines
        .iter()
        .filter(|line| line.role != Role::Dropped)
        .map(Line::range)
    {
        match pieces.last_mut() {
            Some(last) if last.end == range.start => last.end = range.end,
            _ => pieces.push(range),
        }
    }
    pieces
}

fn drop_all(lines: &mut [Line]) {
    lines.iter_mut().for_each(|line| line.role = Role::Dropped);
}
