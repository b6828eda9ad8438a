//! Columns that a CRD or the user defines by JSONPath.

use std::str::FromStr;

use jiff::Timestamp;
use mgsift_document::Node;
use mgsift_index::Object;
use mgsift_redact::Redactor;
use rayon::prelude::*;
use serde_json::Value;

use super::Table;
use super::cells::{NO_VALUE, NONE, age, commas};
use crate::jsonpath::{self, Path, text_of};
use crate::manifest::{Managers, manifest_with};
use crate::resource::preferred_version;

const INVALID: &str = "<invalid>";

pub(super) struct PrinterColumn {
    pub(super) header: String,
    pub(super) wide: bool,
    /// `None` when the CRD's path cannot be read.
    path: Option<Path>,
    value_type: String,
}

/// The columns of the version that `oc` would ask for.
pub(super) fn printer_columns(definition: &Object) -> Vec<PrinterColumn> {
    let preferred = preferred_version(definition);
    // `apiextensions.k8s.io/v1beta1` could also give one list for all versions.
    let lists = preferred.into_iter().chain([definition.at("spec")]);
    let mut lists = lists.map(|holder| holder.get("additionalPrinterColumns"));
    let column = |column: Node<'_>| {
        let path = ["jsonPath", "JSONPath"]
            .into_iter()
            .find_map(|key| column.get(key).as_str());
        PrinterColumn {
            header: column.get("name").str().to_uppercase(),
            wide: column
                .get("priority")
                .as_i64()
                .is_some_and(|priority| priority != 0),
            path: path.and_then(|path| path.parse().ok()),
            value_type: column.get("type").str().into(),
        }
    };
    let list = lists.find(|list| !list.is_empty());
    list.into_iter().flat_map(Node::items).map(column).collect()
}

impl PrinterColumn {
    /// The first value that the path selects, if it has the column's type.
    pub(super) fn text(&self, manifest: &Value, now: Option<Timestamp>) -> String {
        let Some(path) = &self.path else {
            return INVALID.into();
        };
        match (self.value_type.as_str(), path.select(manifest).first()) {
            ("string", Some(Value::Null)) => NO_VALUE.into(),
            ("string", Some(value))
            | ("integer" | "number", Some(value @ Value::Number(_)))
            | ("boolean", Some(value @ Value::Bool(_))) => text_of(value),
            ("date", Some(Value::String(time))) => time
                .parse()
                .map_or(INVALID.into(), |time| age(Some(time), now)),
            _ => String::new(),
        }
    }
}

/// `HEADER:path,HEADER:path`
#[derive(Clone, Debug)]
pub struct CustomColumns(Vec<(String, Path)>);

#[derive(Debug, thiserror::Error)]
pub enum MalformedColumns {
    #[error("expected a column such as NAME:.metadata.name, not {0:?}")]
    Column(String),
    #[error(transparent)]
    Path(#[from] jsonpath::Error),
}

impl FromStr for CustomColumns {
    type Err = MalformedColumns;

    fn from_str(text: &str) -> Result<Self, MalformedColumns> {
        let mut depth = 0usize;
        let columns = text.split(|character| {
            depth = (depth + usize::from(character == '['))
                .saturating_sub(usize::from(character == ']'));
            character == ',' && depth == 0
        });
        let columns = columns.map(|column| match column.split_once(':') {
            Some((header, path)) => Ok((header.into(), path.parse()?)),
            None => Err(MalformedColumns::Column(column.into())),
        });
        columns.collect::<Result<_, _>>().map(Self)
    }
}

impl CustomColumns {
    pub fn table(
        &self,
        objects: &[&Object],
        managers: Managers,
        masking: Option<&Redactor>,
    ) -> Table {
        let row = |object: &&Object| {
            let manifest = manifest_with(object, managers, masking);
            let cell = |(_, path): &(String, Path)| match path.select(&manifest).as_slice() {
                [] => NONE.into(),
                values => commas(values.iter().copied().map(go_text)),
            };
            self.0.iter().map(cell).collect()
        };
        Table {
            headers: self.0.iter().map(|(header, _)| header.clone()).collect(),
            rows: objects.par_iter().map(row).collect(),
        }
    }
}

/// A value as Go prints it.
fn go_text(value: &Value) -> String {
    let spaced = |parts: Vec<String>| parts.join(" ");
    match value {
        Value::Null => "<nil>".into(),
        Value::Array(items) => format!("[{}]", spaced(items.iter().map(go_text).collect())),
        Value::Object(fields) => {
            let pairs = fields
                .iter()
                .map(|(key, value)| format!("{key}:{}", go_text(value)));
            format!("map[{}]", spaced(pairs.collect()))
        }
        scalar => text_of(scalar),
    }
}
