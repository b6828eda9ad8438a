//! Reads the rows of `oc get`.

use regex::{Captures, Regex};

use super::columns::Header;
use super::entry::Entry;
use super::forms::values::ago;
use super::forms::{self, Form, QUOTED_ROWS, ROWS};
use super::resources;
use super::view::{Aside, Detail, Origin, View};
use crate::{Kind, kinds};

/// What is known of a table apart from its text.
pub(super) struct Hints {
    /// The one kind that its command names.
    pub(super) kind: Option<Kind>,
    /// The kind that its file's name suggests.
    pub(super) suggested: Option<&'static Kind>,
}

/// The headers that a capture's name cannot spell.
const CAPTURED: [(&str, &str); 7] = [
    ("ACCESS_MODES", "ACCESS MODES"),
    ("CLUSTER_IP", "CLUSTER-IP"),
    ("EXTERNAL_IP", "EXTERNAL-IP"),
    ("INTERNAL_IP", "INTERNAL-IP"),
    ("LAST_SEEN", "LAST SEEN"),
    ("PORTS_", "PORT(S)"),
    ("UP_TO_DATE", "UP-TO-DATE"),
];

/// Reads a line under a header. `None` if it is no row of that table.
pub(super) fn row<'a>(
    header: &Header<'a>,
    line: &'a str,
    hints: &Hints,
    origin: Origin,
) -> Option<Vec<Aside<'a>>> {
    let cut = header.row(line).filter(is_plausible);
    let by_header = || forms::tables().find(|form| form.fits(|mark| header.has(mark)));
    let Some(row) = cut else {
        let kind = hints.kind.as_ref().or(by_header().map(|form| form.kind))?;
        return bare_row(line, Some(kind), origin);
    };
    let suggested = hints
        .suggested
        .filter(|kind| form_of(kind).is_none_or(|it| it.marks.is_empty()));
    let kind = typed_kind(&row)
        .or_else(|| hints.kind.clone())
        .or_else(|| {
            let marked = by_header().map(|form| forms::look_alike(form.kind, hints.suggested));
            marked
                .or_else(|| kind_by_cells(&row))
                .or(suggested)
                .cloned()
        })?;
    read(kind, &row, origin)
}

/// Reads a row that has no header, or whose cells do not stand under theirs, by its shape.
pub(super) fn bare_row<'a>(
    line: &'a str,
    kind: Option<&Kind>,
    origin: Origin,
) -> Option<Vec<Aside<'a>>> {
    if !forms::may_hold_row(line) {
        return None;
    }
    // An event's row out of context is only a message, which the checks know by its words.
    let is_possible =
        |form: &Form| kind.map_or(*form.kind != kinds::EVENT, |kind| form.kind == kind);
    let mut shapes = ROWS.iter().filter(|(form, _)| is_possible(form));
    let (form, shape) = shapes.find(|(_, shape)| shape.is_match(line))?;
    captured_row(form, shape, &shape.captures(line)?, origin)
}

/// The rows amid the other words of a line, as where a table was flattened or someone marked a
/// row. Each comes with its text.
pub(super) fn quoted_rows(line: &str, origin: Origin) -> Vec<(&str, Vec<Aside<'_>>)> {
    let mut rows = Vec::new();
    if !forms::may_hold_row(line) {
        return rows;
    }
    for (form, shape) in QUOTED_ROWS.iter() {
        rows.extend(shape.captures_iter(line).filter_map(|captures| {
            let asides = captured_row(form, shape, &captures, origin)?;
            Some((captures.get(0)?.as_str(), asides))
        }));
    }
    rows
}

fn captured_row<'a>(
    form: &Form,
    shape: &'static Regex,
    captures: &Captures<'a>,
    origin: Origin,
) -> Option<Vec<Aside<'a>>> {
    let cell = |name: &'static str| {
        let header = CAPTURED
            .iter()
            .find(|it| it.0 == name)
            .map_or(name, |it| it.1);
        Some(Entry::cell(header, captures.name(name)?.as_str()))
    };
    let cells = shape.capture_names().flatten().filter_map(cell);
    let row = Entry::over(captures.get(0)?.as_str().trim(), cells.collect());
    read(
        typed_kind(&row).unwrap_or_else(|| form.kind.clone()),
        &row,
        origin,
    )
}

/// A line of `-o name`.
pub(super) fn name_only(line: &str, origin: Origin) -> Option<Vec<Aside<'_>>> {
    let row = Entry::over(line, vec![Entry::cell("NAME", line.trim())]);
    read(
        typed_kind(&row).filter(|_| is_plausible(&row))?,
        &row,
        origin,
    )
}

fn read<'a>(kind: Kind, row: &Entry<'a>, origin: Origin) -> Option<Vec<Aside<'a>>> {
    let written = row.of("NAME").trim_end_matches(" (default)");
    let name = written.split_once('/').map_or(written, |it| it.1);
    let name = if name.is_empty() { row.line } else { name };
    let form = form_of(&kind);
    let mut view = View::new(kind, name, row.line, origin, Detail::Row);
    if let Some(namespace) = row.child("NAMESPACE") {
        view.namespace.get_or_insert(namespace.value.into());
    }
    view.read_at("", forms::ANY_ROW, row);
    for rules in form.map_or(&[forms::CUSTOM_ROW][..], |form| form.rules) {
        view.read_at("", rules, row);
    }
    let mut asides = form
        .map(|form| (form.finish)(&mut view, row))
        .unwrap_or_default();
    let is_of_use = match view.kind == kinds::EVENT {
        true => view.root.get("involvedObject").is_some(),
        false => {
            view.kind.reach().is_some()
                || view
                    .root
                    .get("status.phase")
                    .or(view.root.get("status.conditions"))
                    .is_some()
        }
    };
    asides.insert(0, Aside::View(view));
    is_of_use.then_some(asides)
}

fn form_of(kind: &Kind) -> Option<&'static Form> {
    forms::tables().find(|form| form.kind == kind)
}

/// The kind in `deployment.apps/web`, as a listing of several kinds names its rows.
fn typed_kind(row: &Entry<'_>) -> Option<Kind> {
    Some(resources::kind(row.of("NAME").split_once('/')?.0))
}

/// These two tables have no column of their own.
fn kind_by_cells(row: &Entry<'_>) -> Option<&'static Kind> {
    if row.of("READY").contains('/') && row.child("STATUS").is_none() {
        Some(&kinds::STATEFUL_SET)
    } else {
        matches!(row.of("STATUS"), "Active" | "Terminating").then_some(&kinds::NAMESPACE)
    }
}

/// Prose under a table can have as many words as the table has columns.
fn is_plausible(row: &Entry<'_>) -> bool {
    let is_name = |name: &str| {
        name.starts_with(|it: char| it.is_ascii_lowercase() || it.is_ascii_digit())
            && name
                .bytes()
                .all(|byte| byte.is_ascii_alphanumeric() || b"-._:/@".contains(&byte))
    };
    let is_age =
        |age: &str| age.starts_with('<') || ago(age.split(" (").next().unwrap_or(age)).is_some();
    let is_sound = |cell: &Entry<'_>| match cell.key {
        "NAME" => is_name(cell.value.trim_end_matches(" (default)")),
        "AGE" | "LAST SEEN" => is_age(cell.value),
        "CREATED AT" => cell.value.starts_with(|it: char| it.is_ascii_digit()),
        "TYPE" if row.child("LAST SEEN").is_some() => matches!(cell.value, "Normal" | "Warning"),
        "SINCE" => cell.value.is_empty() || is_age(cell.value),
        _ => true,
    };
    row.children.iter().all(is_sound)
}
