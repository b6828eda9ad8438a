//! The tables that `oc get` prints. An API server makes those, so its columns are restated here.

mod accounts;
mod builds;
mod cells;
mod cluster;
mod custom;
mod network;
mod openshift;
mod platform;
mod pods;
mod storage;
mod workloads;

use jiff::Timestamp;
use mgsift_document::Node;
use mgsift_index::{Clock, Index, Kind, Object, Reach, kinds, time_of};
use mgsift_redact::Redactor;
use rayon::prelude::*;

pub use cells::age;
pub use custom::{CustomColumns, MalformedColumns};

use crate::jsonpath::text_of;
use crate::manifest::{manifest, mask_texts};
use crate::resource::{Resource, typed_name};
use crate::selection::Group;

/// Masked text. Each cell is one line.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Table {
    pub headers: Vec<String>,
    pub rows: Vec<Vec<String>>,
}

/// The flags of `oc get` that add to a table.
#[derive(Clone, Debug, Default)]
pub struct Extras {
    pub wide: bool,
    pub namespace: bool,
    pub kind: bool,
    pub label_columns: Vec<String>,
    pub labels: bool,
}

/// A warning, if ages may be much too low.
pub fn ages_caveat(index: &Index) -> Option<String> {
    let clock = index
        .clock()
        .filter(|it| it.basis == mgsift_index::ClockBasis::LowerBound)?;
    Some(format!(
        "The input does not say when it was collected, so ages count up to its newest change, {}.",
        clock.now
    ))
}

pub fn table(
    index: &Index,
    group: &Group<'_>,
    extras: &Extras,
    masking: Option<&Redactor>,
) -> Table {
    let mut columns = columns(&group.resource);
    columns.retain(|column| extras.wide || !column.is_wide());
    let namespace = extras.namespace && group.resource.reach == Reach::Namespace;
    let label_header = |key: &String| key.rsplit('/').next().unwrap_or(key).to_uppercase();
    let headers = (namespace.then(|| "NAMESPACE".into()).into_iter())
        .chain(columns.iter().map(Shown::header))
        .chain(extras.label_columns.iter().map(label_header))
        .chain(extras.labels.then(|| "LABELS".into()))
        .collect();
    let now = index.clock().and_then(Clock::collected_at);
    let needs_manifest = columns.iter().any(|column| {
        matches!(
            column,
            Shown::Defined(_)
                | Shown::Fixed(Column {
                    cell: Cell::Masked(_),
                    ..
                })
        )
    });
    let row = |object: &&Object| {
        let manifest = if needs_manifest {
            manifest(object, masking)
        } else {
            serde_json::Value::Null
        };
        let cell = |column: &Shown| match column {
            Shown::Fixed(Column {
                cell: Cell::Name, ..
            }) if extras.kind => typed_name(object.kind(), object.name()),
            Shown::Fixed(column) => column.cell.text(Row { object, now }, &manifest),
            Shown::Defined(column) => column.text(&manifest, now),
        };
        let mut cells: Vec<String> = (namespace.then(|| object.namespace().into()).into_iter())
            .chain(columns.iter().map(cell))
            .chain(
                extras
                    .label_columns
                    .iter()
                    .map(|key| cells::label(object, key, masking)),
            )
            .chain(
                extras
                    .labels
                    .then(|| cells::labels(object.at("metadata.labels"))),
            )
            .collect();
        mask_texts(&mut cells, masking);
        cells.into_iter().map(first_line).collect()
    };
    Table {
        headers,
        rows: group.objects.par_iter().map(row).collect(),
    }
}

fn first_line(mut text: String) -> String {
    if let Some(end) = text.find(['\n', '\r', '\x0c']) {
        text.replace_range(end.., "...");
    }
    text
}

enum Shown {
    Fixed(Column),
    Defined(custom::PrinterColumn),
}

impl Shown {
    fn header(&self) -> String {
        match self {
            Self::Fixed(column) => column.header.into(),
            Self::Defined(column) => column.header.clone(),
        }
    }

    fn is_wide(&self) -> bool {
        match self {
            Self::Fixed(column) => column.wide,
            Self::Defined(column) => column.wide,
        }
    }
}

/// A collected CRD knows its own release's columns best.
fn columns(resource: &Resource<'_>) -> Vec<Shown> {
    let defined = resource
        .definition
        .map(custom::printer_columns)
        .unwrap_or_default();
    if defined.is_empty() {
        return fixed_columns(&resource.kind)
            .iter()
            .copied()
            .map(Shown::Fixed)
            .collect();
    }
    let is_operator = resource.kind == kinds::CLUSTER_OPERATOR;
    std::iter::once(Shown::Fixed(NAME))
        .chain(defined.into_iter().map(Shown::Defined))
        .chain(is_operator.then_some(Shown::Fixed(openshift::OPERATOR_MESSAGE)))
        .collect()
}

fn fixed_columns(kind: &Kind) -> &'static [Column] {
    let families = [
        pods::TABLES,
        workloads::TABLES,
        network::TABLES,
        storage::TABLES,
        cluster::TABLES,
        openshift::TABLES,
        platform::TABLES,
        builds::TABLES,
        accounts::TABLES,
    ];
    let mut tables = families.into_iter().flatten();
    tables
        .find(|(group, name, _)| (*group, *name) == (kind.group(), kind.name()))
        .map_or(&[NAME, AGE], |(_, _, columns)| columns)
}

/// An API group, a kind, and its columns.
type Tables = &'static [(&'static str, &'static str, &'static [Column])];

#[derive(Clone, Copy)]
struct Column {
    header: &'static str,
    cell: Cell,
    wide: bool,
}

/// How to fill a cell. Paths are dotted.
#[derive(Clone, Copy)]
enum Cell {
    Name,
    Text(&'static str),
    /// Any value, as a CRD's column of strings shows it.
    Json(&'static str),
    /// A field that only its place shows to be secret, by a JSON pointer into the masked object.
    Masked(&'static str),
    /// The second text stands for a field that is missing or empty.
    Or(&'static str, &'static str),
    /// A number that is left out when it is zero.
    Count(&'static str),
    /// The number of items or entries.
    Length(&'static str),
    /// The time since then, or nothing.
    Since(&'static str),
    Label(&'static str),
    Annotation(&'static str),
    /// The status of the condition of this type.
    Status(&'static str),
    With(fn(Row<'_>) -> String),
}

const NAME: Column = column("NAME", Cell::Name);
const AGE: Column = column(
    "AGE",
    Cell::With(|row| age(row.object.created_at(), row.now)),
);
const CREATED_AT: Column = column("CREATED AT", Cell::Text("metadata.creationTimestamp"));

const fn column(header: &'static str, cell: Cell) -> Column {
    Column {
        header,
        cell,
        wide: false,
    }
}

const fn wide(header: &'static str, cell: Cell) -> Column {
    Column {
        header,
        cell,
        wide: true,
    }
}

#[derive(Clone, Copy)]
struct Row<'a> {
    object: &'a Object,
    now: Option<Timestamp>,
}

impl<'a> Row<'a> {
    fn at(self, path: &str) -> Node<'a> {
        self.object.at(path)
    }

    fn text(self, path: &str) -> &'a str {
        self.at(path).str()
    }

    fn count(self, path: &str) -> i64 {
        self.at(path).as_i64().unwrap_or(0)
    }

    fn since(self, time: Node<'_>) -> String {
        time_of(time)
            .map(|time| age(Some(time), self.now))
            .unwrap_or_default()
    }

    /// A field of the condition of this type.
    fn condition(self, name: &str, field: &str) -> Node<'a> {
        match self.object.condition(name) {
            Some(condition) => condition.node().get(field),
            None => self.at("status.conditions").get(name),
        }
    }

    fn is(self, condition: &str) -> bool {
        self.object
            .condition(condition)
            .is_some_and(|it| it.is_true())
    }

    fn is_terminating(self) -> bool {
        self.object.deleted_at().is_some()
    }
}

impl Cell {
    fn text(self, row: Row<'_>, manifest: &serde_json::Value) -> String {
        match self {
            Self::Name => row.object.name().into(),
            Self::Text(path) => row.text(path).into(),
            Self::Json(path) => match row.at(path) {
                value if !value.exists() => String::new(),
                value if value.is_null() => cells::NO_VALUE.into(),
                value => text_of(&value.to_json()),
            },
            Self::Masked(pointer) => manifest.pointer(pointer).map(text_of).unwrap_or_default(),
            Self::Or(path, otherwise) => cells::or(row.text(path), otherwise),
            Self::Count(path) => row.count(path).to_string(),
            Self::Length(path) => row.at(path).len().to_string(),
            Self::Since(path) => row.since(row.at(path)),
            Self::Label(key) => row.object.label(key).str().into(),
            Self::Annotation(key) => row.object.annotation(key).str().into(),
            Self::Status(name) => row.condition(name, "status").str().into(),
            Self::With(make) => make(row),
        }
    }
}
