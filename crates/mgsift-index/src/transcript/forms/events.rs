//! Events, as `oc get events` and `oc events` list them and as a description ends with them.

use super::values::{age, ago, number, reference_to, set_text, text};
use super::{Form, Rule, apply};
use crate::kinds;
use crate::transcript::columns::inner_rows;
use crate::transcript::entry::Entry;
use crate::transcript::field::Field;
use crate::transcript::view::{Aside, View};
use crate::transcript::{resources, screen};

pub(super) static TABLES: &[Form] = &[Form::new(&kinds::EVENT, &["LAST SEEN", "REASON", "OBJECT|NAME", "MESSAGE"], &[LISTED])
    .with_row(concat!(
        r"(?<LAST_SEEN>{age}(?: \(x[0-9]+ over {age}\))?) (?<TYPE>Normal|Warning) (?<REASON>[A-Za-z]\S*) ",
        r"(?<OBJECT>[A-Za-z][A-Za-z0-9.]*/\S+) (?<MESSAGE>\S.*?)",
    ))];

static LISTED: &[Rule] = &[
    ("TYPE", "type", text),
    ("REASON", "reason", text),
    ("MESSAGE", "message", text),
    ("FIRST SEEN", "firstTimestamp", age),
    ("COUNT", "count", number),
    ("LAST SEEN", "", times),
    ("SOURCE", "source", source),
    ("", "involvedObject", involved),
];

static DESCRIBED: &[Rule] = &[
    ("Type", "type", text),
    ("Reason", "reason", text),
    ("Message", "message", text),
    ("Age", "", times),
    // Unlike a listing, a description counts every event that repeats.
    ("Age", "count", |it| Some(Field::plain(it.value, 1))),
    ("From", "source", source),
];

/// Whether the line is a row under `Events:`.
pub(in crate::transcript) fn is_described_row(line: &str) -> bool {
    matches!(line.split_whitespace().next(), Some("Normal" | "Warning"))
}

/// The events at the end of the description that `view` was read from.
pub(in crate::transcript) fn described<'a>(view: &View<'a>, entry: &Entry<'a>) -> Vec<Aside<'a>> {
    let Some(events) = entry.children.iter().rfind(|it| it.key == "Events") else {
        return Vec::new();
    };
    let table = screen::after(entry.whole, events.line);
    let rows = inner_rows(table);
    let event = |rows: &[Entry<'a>]| {
        let row = rows.first().filter(|row| is_described_row(row.line))?;
        let mut event = view.beside(&kinds::EVENT, String::new(), row.line);
        // The further lines of a message are printed as they are.
        let first = Some(row.of("Message")).filter(|it| !it.is_empty())?;
        event.root.add(
            "message",
            Field::text(screen::join(table, first, rows.last()?.line)),
        );
        event.root.add("", apply(DESCRIBED, row));
        let subject =
            reference_to(view.at, &view.kind).with("name", Field::word(view.at, &view.name));
        event.root.add("involvedObject", subject);
        Some(Aside::View(event))
    };
    let events = rows.chunk_by(|_, next| !is_described_row(next.line));
    events.filter_map(event).collect()
}

/// `5m`, or `5m (x12 over 2h)`.
fn times<'a>(entry: &Entry<'a>) -> Option<Field<'a>> {
    let (last, rest) = entry.value.split_once(" (x").unwrap_or((entry.value, ""));
    let (count, first) = rest
        .trim_end_matches(')')
        .split_once(" over ")
        .unwrap_or_default();
    let times = Field::map(entry.value)
        .with("lastTimestamp", ago(last))
        .with("firstTimestamp", ago(first))
        .with("count", Field::number(count));
    Some(times)
}

/// `kubelet`, or `kubelet, worker-0`.
fn source<'a>(entry: &Entry<'a>) -> Option<Field<'a>> {
    let (component, host) = entry.value.split_once(", ").unwrap_or((entry.value, ""));
    let source = Field::map(entry.value).with("component", set_text(component)?);
    Some(source.with("host", set_text(host)))
}

/// `pod/web-0`. Old releases gave the kind, and the event's own name, which starts with the object's.
fn involved<'a>(row: &Entry<'a>) -> Option<Field<'a>> {
    let (resource, name) = match row.child("OBJECT") {
        Some(object) => object.value.split_once('/')?,
        None => (row.of("KIND"), row.of("NAME").rsplit_once('.')?.0),
    };
    Some(reference_to(resource, &resources::kind(resource)).with("name", Field::text(name)))
}
