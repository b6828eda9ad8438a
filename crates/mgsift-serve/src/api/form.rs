//! The forms in which objects are sent: whole, as their metadata, or as the rows of a table.

use mgsift_index::{Kind, Object};
use mgsift_query::resource::Resource;
use mgsift_query::selection::Group;
use mgsift_query::table::{Extras, Table, table};
use mgsift_report::printable;
use rayon::prelude::*;
use serde_json::{Value, json};

use super::Api;
use super::catalog::Served;
use crate::exchange::{Refusal, Request};

const META: &str = "meta.k8s.io";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Form {
    Whole,
    Metadata,
    /// Each row may carry its object.
    Table(Included),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Included {
    Nothing,
    Metadata,
    Whole,
}

/// Writes the objects of one type for one request. Use it on the workers.
pub(super) struct Printer<'a> {
    api: &'a Api,
    pub(super) served: Served,
    form: Form,
    /// The `apiVersion` of tables and of metadata.
    meta_version: String,
    definition: Option<Object>,
    columns: Vec<Value>,
}

impl<'a> Printer<'a> {
    pub(super) fn new(api: &'a Api, served: Served, request: &Request) -> Result<Self, Refusal> {
        let included = match request.parameter("includeObject") {
            Some("None") => Included::Nothing,
            None | Some("Metadata") => Included::Metadata,
            Some("Object") => Included::Whole,
            Some(_) => {
                let message = "invalid includeObject: expected None, Metadata or Object";
                return Err(Refusal::bad_request(message));
            }
        };
        let (form, meta_version) = request.negotiate(|accepted| {
            let [group, version, kind] = accepted.conversion();
            let form = match (group, version, kind) {
                (_, _, "") => Form::Whole,
                (META, "v1" | "v1beta1", "Table") => Form::Table(included),
                (META, "v1" | "v1beta1", "PartialObjectMetadata" | "PartialObjectMetadataList") => {
                    Form::Metadata
                }
                _ => return None,
            };
            Some((form, format!("{META}/{version}")))
        })?;
        let mut printer = Self {
            api,
            served,
            form,
            meta_version,
            definition: None,
            columns: Vec::new(),
        };
        if let Form::Table(_) = form {
            printer.definition = printer.served.definition(api.index());
            printer.columns = printer.columns();
        }
        Ok(printer)
    }

    /// A list without its entries, and the key of those.
    pub(super) fn list(&self, metadata: Value) -> (Value, &'static str) {
        let listed = &self.served.listed;
        let (version, kind) = match self.form {
            Form::Table(_) => {
                let mut table = typed(&self.meta_version, "Table", metadata);
                table["columnDefinitions"] = self.columns.as_slice().into();
                return (table, "rows");
            }
            Form::Whole => (&listed.api_version(), listed.kind.as_str()),
            Form::Metadata => (&self.meta_version, "PartialObjectMetadata"),
        };
        (typed(version, &format!("{kind}List"), metadata), "items")
    }

    /// The entry of each in a list, as `finish` leaves it.
    pub(super) fn entries<T: Send>(
        &self,
        objects: &[&Object],
        finish: impl Fn(Value, &Object) -> T + Sync,
    ) -> Vec<T> {
        // One at a time, so that each thread holds one tree.
        let entry = |object: &&Object| finish(self.entry(&Object::clone(object)), object);
        objects.par_iter().map(entry).collect()
    }

    /// An object's entry as an answer of its own, or as the subject of a watch's event.
    pub(super) fn alone(&self, entry: Value, object: &Object) -> Value {
        let version = object.resource_version().to_string();
        self.standing_alone(entry, &version)
    }

    /// It tells a watcher that it has now been sent every object.
    pub(super) fn end_of_initial_events(&self) -> Value {
        let (version, listed) = (&self.api.resource_version, &self.served.listed);
        let annotations = json!({"k8s.io/initial-events-end": "true"});
        let metadata = json!({"resourceVersion": version, "annotations": annotations});
        let entry = match self.form {
            Form::Whole => typed(&listed.api_version(), &listed.kind, metadata),
            Form::Metadata => self.partial(metadata),
            Form::Table(_) => {
                json!({"cells": vec![""; self.columns.len()], "object": self.partial(metadata)})
            }
        };
        self.standing_alone(entry, version)
    }

    fn standing_alone(&self, entry: Value, resource_version: &str) -> Value {
        let Form::Table(_) = self.form else {
            return entry;
        };
        let (mut table, rows) = self.list(json!({"resourceVersion": resource_version}));
        table[rows] = vec![entry].into();
        table
    }

    fn entry(&self, object: &Object) -> Value {
        let masking = self.api.masking.as_ref();
        let whole = || self.served.whole(object, masking);
        let metadata = || self.partial(self.served.metadata(object, masking));
        let included = match self.form {
            Form::Whole => return whole(),
            Form::Metadata => return metadata(),
            Form::Table(Included::Nothing) => Value::Null,
            Form::Table(Included::Metadata) => metadata(),
            Form::Table(Included::Whole) => whole(),
        };
        let table = self.table(vec![object], true);
        let cells = table.rows.iter().flatten().map(|cell| printable(cell));
        Value::from_iter([("cells", Value::from_iter(cells)), ("object", included)])
    }

    fn partial(&self, metadata: Value) -> Value {
        typed(&self.meta_version, "PartialObjectMetadata", metadata)
    }

    /// Every column is sent, and the client leaves out those of a lower priority.
    fn columns(&self) -> Vec<Value> {
        let [usual, all] = [false, true].map(|wide| self.table(Vec::new(), wide).headers);
        let mut usual = usual.iter().peekable();
        let column = |header: &String| {
            json!({
                "name": title_case(&printable(header)),
                "type": "string",
                "format": if header == "NAME" { "name" } else { "" },
                "description": "",
                "priority": u8::from(usual.next_if_eq(&header).is_none()),
            })
        };
        all.iter().map(column).collect()
    }

    fn table(&self, objects: Vec<&Object>, wide: bool) -> Table {
        let listed = &self.served.listed;
        let resource = Resource {
            kind: Kind::in_group(&listed.group, &listed.kind),
            definition: self.definition.as_ref(),
            ..self.served.stored_resource()
        };
        let extras = Extras {
            wide,
            ..Extras::default()
        };
        let (index, masking) = (self.api.index(), self.api.masking.as_ref());
        table(index, &Group { resource, objects }, &extras, masking)
    }
}

fn typed(api_version: &str, kind: &str, metadata: Value) -> Value {
    Value::from_iter([
        ("kind", kind.into()),
        ("apiVersion", api_version.into()),
        ("metadata", metadata),
    ])
}

/// As an API server spells a column. Some clients look for `Age` and `Last Seen`.
fn title_case(header: &str) -> String {
    let word = |word: &str| {
        let (first, rest) = word.split_at(word.ceil_char_boundary(1));
        format!("{first}{}", rest.to_lowercase())
    };
    Vec::from_iter(header.split(' ').map(word)).join(" ")
}
