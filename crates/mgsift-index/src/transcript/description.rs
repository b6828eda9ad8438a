//! Finds where the output of `oc describe` ends, and reads it.

use super::columns::padded_cells;
use super::entry::{Entry, split_key, value_length};
use super::forms::{self, Form, events};
use super::screen::{indent, is_blank, is_elision};
use super::view::{Aside, Detail, Origin, View};
use crate::{Kind, kinds};

/// The lines without a key that stand at the margin.
const HEADINGS: [&str; 7] = [
    "Data",
    "BinaryData",
    "====",
    "Resource Quotas",
    "Resource Limits",
    "No resource quota.",
    "No LimitRange resource.",
];
/// How many lines an event's message may take.
const LONGEST_MESSAGE: usize = 30;
/// Every other description ends with `Events`.
static WITHOUT_EVENTS: [&Kind; 9] = [
    &kinds::CLUSTER_ROLE,
    &kinds::CLUSTER_ROLE_BINDING,
    &kinds::LIMIT_RANGE,
    &kinds::NAMESPACE,
    &kinds::NETWORK_POLICY,
    &kinds::RESOURCE_QUOTA,
    &kinds::ROLE,
    &kinds::ROLE_BINDING,
    &kinds::SECRET,
];

pub(super) fn opens(line: &str) -> bool {
    split_key(line)
        .is_some_and(|(key, name)| key == "Name" && !name.is_empty() && !name.contains(' '))
}

/// How many of the lines belong to the description that starts at the first.
pub(super) fn length(lines: &[&str]) -> usize {
    let margin = lines.first().map_or(0, |first| indent(first));
    let key_at_margin = |line: &str| {
        split_key(line)
            .filter(|_| indent(line) <= margin)
            .map(|it| it.0.to_owned())
    };
    let (mut at, mut end) = (0, 0);
    while let Some(line) = lines.get(at) {
        let (rest, text) = (&lines[at..], line.trim());
        let key = key_at_margin(line);
        let is_table = ["Resource ", "Type "].iter().any(|it| text.starts_with(it))
            && rest
                .get(1)
                .is_some_and(|it| it.trim_start().starts_with("----"));
        at += match key.as_deref() {
            _ if is_blank(line) => 1,
            _ if indent(line) > margin => value_length(rest, margin),
            Some("Name") if at > 0 => break,
            Some("Events") => return at + events_length(rest, margin),
            // A ConfigMap's values may be any text.
            _ if text == "Data" && rest.get(3).is_some_and(|it| it.trim() == "----") => {
                let events = rest
                    .iter()
                    .position(|it| key_at_margin(it).as_deref() == Some("Events"));
                events.unwrap_or(rest.len())
            }
            _ if is_table => rest
                .iter()
                .take_while(|it| padded_cells(it).len() > 2)
                .count()
                .max(1),
            Some(key) if key.len() < 60 && key.starts_with(|it: char| !it.is_ascii_digit()) => 1,
            _ if HEADINGS.contains(&text) || is_elision(text) || text.starts_with("* ") => 1,
            _ => break,
        };
        if !is_blank(line) {
            end = at;
        }
    }
    end
}

fn events_length(lines: &[&str], margin: usize) -> usize {
    let is_row = |line: &&str| indent(line) > margin && events::is_described_row(line);
    let mut length = 1;
    loop {
        let is_under = |line: &&&str| indent(line) > margin && !is_blank(line);
        length += lines[length..].iter().take_while(is_under).count();
        let ahead = lines[length..].iter().take(LONGEST_MESSAGE);
        match ahead.take_while(|line| !opens(line)).position(is_row) {
            Some(further) if length > 1 => length += further,
            _ => return length,
        }
    }
}

/// What is known of a description apart from its text.
pub(super) struct Hints<'a> {
    /// The kind that its command names.
    pub(super) kind: Option<Kind>,
    /// The kind that its file's name suggests.
    pub(super) suggested: Option<&'static Kind>,
    /// The name in its command, for a piece that lacks one.
    pub(super) name: Option<&'a str>,
    pub(super) is_piped: bool,
}

/// The object first, then what its description shows of others.
pub(super) fn read<'a>(text: &'a str, hints: Hints<'a>, origin: Origin) -> Option<Vec<Aside<'a>>> {
    let entry = Entry::outline(text);
    let is_generic = entry.child("API Version").is_some() && entry.child("Kind").is_some();
    let kind = match is_generic {
        true => Kind::from_api_version(entry.of("API Version"), entry.of("Kind")),
        false => hints
            .kind
            .or_else(|| kind_by_marks(&entry, hints.suggested).cloned())?,
    };
    let form = forms::descriptions().find(|form| *form.kind == kind && !is_generic);
    let name = entry.child("Name").map(|it| it.value).or(hints.name)?;
    let mut view = View::new(kind, name, entry.whole, origin, Detail::Description);
    if let Some(namespace) = entry.child("Namespace") {
        view.namespace.get_or_insert(namespace.value.into());
    }
    let has_ending = ["Events", "Tolerations", "Weight"]
        .iter()
        .any(|it| entry.child(it).is_some());
    view.is_whole = (has_ending || WITHOUT_EVENTS.contains(&&view.kind))
        && !hints.is_piped
        && !text
            .lines()
            .any(|line| indent(line) <= indent(text) + 4 && is_elision(line));
    view.read_at("", forms::ANY_DESCRIPTION, &entry);
    let mut asides = match form {
        Some(form) => read_form(&mut view, form, &entry),
        None if is_generic || entry.child("Status").is_some() => {
            forms::read_generic(&mut view, &entry);
            Vec::new()
        }
        None => Vec::new(),
    };
    if !view.is_whole {
        view.shown.0.clear();
    }
    asides.extend(events::described(&view, &entry));
    asides.insert(0, Aside::View(view));
    Some(asides)
}

fn read_form<'a>(view: &mut View<'a>, form: &Form, entry: &Entry<'a>) -> Vec<Aside<'a>> {
    for rules in form.rules {
        view.read_at("", rules, entry);
    }
    view.shown
        .0
        .extend(form.settles.iter().map(|path| (*path).to_owned()));
    (form.finish)(view, entry)
}

fn kind_by_marks(entry: &Entry<'_>, suggested: Option<&'static Kind>) -> Option<&'static Kind> {
    let has = |mark: &str| {
        let is_marked = |child: &Entry<'_>| match child.key {
            "" => padded_cells(child.line).contains(&mark),
            key => key == mark,
        };
        entry.children.iter().any(is_marked)
    };
    let found = forms::descriptions().find(|form| form.fits(has))?;
    Some(forms::look_alike(found.kind, suggested))
}
