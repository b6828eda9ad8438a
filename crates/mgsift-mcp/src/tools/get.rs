//! The objects of `mgsift get`.

use mgsift_index::Object;
use mgsift_query::Place;
use mgsift_query::jsonpath::Path;
use mgsift_query::manifest::manifest;
use mgsift_query::selection::{Group, Naming, Query, Scope, Target};
use mgsift_query::table::{self, Extras};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::{Tool, parse, parse_original};
use crate::archive::Archive;
use crate::page::{Answer, First, Window};
use crate::refusal::Refusal;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Get {
    /// A type as `oc get` takes it, such as pods, co, mcp or events, several with commas, or TYPE/NAME.
    resource: String,
    /// One object's name.
    name: Option<String>,
    /// By default, every namespace.
    namespace: Option<String>,
    /// A label selector, such as app=web,tier!=front.
    selector: Option<String>,
    /// Tests of any field, such as status.phase!=Running or involvedObject.name=web,type=Warning.
    field_selector: Option<String>,
    /// The columns of `oc get` (`table`, the default for a list), those of `-o wide`, or the whole
    /// `object` (the default with a name).
    view: Option<View>,
    /// Instead of a view, only these JSONPaths, such as `.spec.nodeName` or
    /// `.status.conditions[?(@.type=="Ready")].message`.
    #[serde(default)]
    fields: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum View {
    Table,
    Wide,
    Object,
}

#[derive(Serialize, JsonSchema)]
pub(super) struct Objects {
    items: Vec<Item>,
}

#[derive(Serialize, JsonSchema)]
struct Item {
    kind: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    namespace: String,
    name: String,
    #[serde(flatten)]
    place: Place,
    /// Ages count up to the collection.
    #[serde(skip_serializing_if = "Option::is_none")]
    columns: Option<Map<String, Value>>,
    /// What each JSONPath selects, in their order: null for nothing, and a list for several values.
    #[serde(skip_serializing_if = "Option::is_none")]
    fields: Option<Vec<Value>>,
    /// Without `managedFields`.
    #[serde(skip_serializing_if = "Option::is_none")]
    object: Option<Value>,
}

impl Tool for Get {
    const NAME: &str = "get";
    const TITLE: &str = "Get objects";
    const DESCRIPTION: &str = "Lists or reads any collected Kubernetes objects, custom ones and events too, \
        as `oc get` does. A list gives table rows, and a name gives the whole object. Ask for `fields` \
        when you need only a few values. The notes tell an object that does not exist from one that was \
        not collected.";
    const USUAL_ITEMS: Option<usize> = Some(50);
    const ITEM_BYTES: usize = usize::MAX;

    type Data = Objects;

    fn answer(self, archive: &Archive, window: Window) -> Result<Answer, Refusal> {
        let query = self.query(archive)?;
        let paths = (self.fields.iter()).map(|path| parse::<Path>("fields", Some(path)));
        let paths: Vec<Path> = paths
            .filter_map(Result::transpose)
            .collect::<Result<_, _>>()?;
        let selection = query.select(archive.index())?;
        let is_named = query.targets.iter().any(|target| target.name.is_some());
        let view = (self.view).unwrap_or(if is_named { View::Object } else { View::Table });
        let (mut items, mut total) = (Vec::new(), 0);
        for group in &selection.groups {
            let [start, end] = [window.start, window.end()].map(|it| it.saturating_sub(total));
            total += group.objects.len();
            let objects = Vec::from_iter(group.objects.iter().copied().take(end).skip(start));
            let mut rows = Vec::from_iter(objects.iter().copied().map(Item::of));
            let manifests = objects
                .iter()
                .map(|it| manifest(it, Some(archive.veil.secrets())));
            if !paths.is_empty() {
                for (row, manifest) in rows.iter_mut().zip(manifests) {
                    row.fields = Some(picked(&paths, &renamed(archive, manifest)));
                }
            } else if view == View::Object {
                (rows.iter_mut().zip(manifests)).for_each(|(row, it)| row.object = Some(it));
            } else {
                let resource = group.resource.clone();
                tabulate(archive, &Group { resource, objects }, view, &mut rows);
            }
            items.append(&mut rows);
        }
        let has_ages = items.iter().any(|item| item.columns.is_some());
        let ages = table::ages_caveat(archive.index()).filter(|_| has_ages);
        let missing = selection.missing.into_iter().map(|it| it.reason);
        let answer = Answer::new(&Objects { items })?.windowed("items", First::Start);
        Ok(answer
            .of_total(Some(total))
            .noting(missing.chain(selection.notes).chain(ages)))
    }
}

impl Get {
    fn query(&self, archive: &Archive) -> Result<Query, Refusal> {
        let words = [Some(&self.resource), self.name.as_ref()].map(|word| archive.original(word));
        let all = Query {
            targets: Target::parse_all(&Vec::from_iter(words.into_iter().flatten()))?,
            scope: scope(archive, self.namespace.as_ref()),
            labels: Default::default(),
            fields: Default::default(),
            naming: Naming::Exact,
        };
        let query = Query {
            labels: parse_original(archive, "selector", self.selector.as_ref())?
                .unwrap_or_default(),
            fields: parse_original(archive, "field_selector", self.field_selector.as_ref())?
                .unwrap_or_default(),
            ..all.clone()
        };
        if self.selector.is_some() || self.field_selector.is_some() {
            let objects = Vec::from_iter(all.select(archive.index())?.objects());
            let tested = |it| [query.labels.tested(it), query.fields.tested(it)].concat();
            archive.refuse_guessing(&objects, tested)?;
        }
        Ok(query)
    }
}

/// The paths are not repeated, since masking would confirm a guess in one.
fn picked(paths: &[Path], manifest: &Value) -> Vec<Value> {
    let pick = |path: &Path| match path.select(manifest)[..] {
        [] => Value::Null,
        [one] => one.clone(),
        ref several => several.iter().copied().cloned().collect(),
    };
    paths.iter().map(pick).collect()
}

pub(super) fn scope(archive: &Archive, namespace: Option<&String>) -> Scope {
    archive
        .original(namespace)
        .map_or(Scope::All, Scope::Namespace)
}

impl Item {
    fn of(object: &Object) -> Self {
        Self {
            kind: object.kind().name().into(),
            namespace: object.namespace().into(),
            name: object.name().into(),
            place: object.glance(|root| Place::of_field(object, root)),
            columns: None,
            fields: None,
            object: None,
        }
    }
}

fn tabulate(archive: &Archive, group: &Group<'_>, view: View, items: &mut [Item]) {
    let extras = Extras {
        wide: view == View::Wide,
        ..Extras::default()
    };
    let table = table::table(
        archive.index(),
        group,
        &extras,
        Some(archive.veil.secrets()),
    );
    for (item, row) in items.iter_mut().zip(table.rows) {
        let cells = table
            .headers
            .iter()
            .cloned()
            .zip(row.into_iter().map(Value::from));
        item.columns = Some(cells.filter(|(header, _)| header != "NAME").collect());
    }
}

/// A filter in a path then works on pseudonyms.
fn renamed(archive: &Archive, manifest: Value) -> Value {
    match archive.veil.names() {
        Some(mut names) => {
            serde_json::from_str(&names.redact(&manifest.to_string()).text).unwrap_or_default()
        }
        None => manifest,
    }
}
