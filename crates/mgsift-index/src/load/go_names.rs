//! Objects whose keys are Go's field names (`ObjectMeta`, `Spec.NodeName`) instead of the API's:
//! the `Items` lists of old dumps, and the signing requests of an Insights archive. Their types differ
//! from the API's in places, so they become partial objects, whose spans are those of the file.

use std::sync::Arc;

use mgsift_document::{Builder, Limits, Node, ParseOptions, Part, Shape, Text, Tree};

use super::Harvest;
use super::objects::ObjectFile;
use crate::shown::Shown;
use crate::store::Stored;
use crate::strings::Strings;
use crate::{Kind, Object, Reach, kinds};

/// The keys below these are data.
const FREE_MAPS: [&str; 9] = [
    "labels",
    "annotations",
    "data",
    "selector",
    "nodeSelector",
    "capacity",
    "allocatable",
    "limits",
    "requests",
];
/// An old dump has these beside `Spec`, for want of a key of their own.
const METADATA: [&str; 11] = [
    "name",
    "generateName",
    "namespace",
    "uid",
    "resourceVersion",
    "generation",
    "creationTimestamp",
    "deletionTimestamp",
    "labels",
    "annotations",
    "ownerReferences",
];
/// Insights writes these of every request, so their absence tells.
const SHOWN_OF_A_REQUEST: &str = "spec.usages.* status.conditions.* status.certificate";

impl ObjectFile<'_> {
    /// Harvests a document that has Go's names. False if it has none, or if any of it would be lost.
    pub(super) fn harvest_go_named(
        &self,
        outline: Node<'_>,
        part: &Part,
        harvest: &mut Harvest,
    ) -> bool {
        if !outline
            .entries()
            .any(|(key, _)| matches!(key, "Items" | "ObjectMeta"))
        {
            return false;
        }
        let Some(tree) = parse(self.text, part, self.limits) else {
            return false;
        };
        let root = tree.root();
        let list = root.get("Items");
        let listed = root
            .get("kind")
            .str()
            .strip_suffix("List")
            .filter(|it| !it.is_empty());
        let listed = listed.map(|name| Kind::from_api_version(root.get("apiVersion").str(), name));
        let implied = listed.as_ref().or(self.expected.kind);
        let items = match list.exists() {
            true => list.items().collect(),
            false => vec![root],
        };
        let mut strings = Strings::default();
        let objects = items
            .into_iter()
            .map(|item| self.partial(item, implied, &mut strings));
        let Some(objects) = objects.collect::<Option<Vec<Object>>>() else {
            return false;
        };
        harvest.data_seen += objects.len().max(1) as u64;
        harvest.objects.extend(
            objects
                .into_iter()
                .filter(|it| self.needs.retains(it.kind())),
        );
        true
    }

    fn partial(
        &self,
        item: Node<'_>,
        implied: Option<&Kind>,
        strings: &mut Strings,
    ) -> Option<Object> {
        let kind = match item.get("kind").str() {
            "" => implied?.clone(),
            name => Kind::from_api_version(item.get("apiVersion").str(), name),
        };
        let part = Builder::part(self.text, item.span(), |builder| {
            build_object(builder, item)
        });
        let stored = || Stored::built(self.source, self.text, part.clone());
        let outline = stored();
        let metadata = outline.root().get("metadata");
        let name = metadata.get("name").as_str()?;
        let namespace = match kind.reach() {
            Some(Reach::Cluster) => None,
            _ => metadata
                .get("namespace")
                .as_str()
                .or(self.expected.namespace.as_deref()),
        };
        let shown = match kind == kinds::CERTIFICATE_SIGNING_REQUEST {
            true => Shown::parse(SHOWN_OF_A_REQUEST),
            false => Shown::default(),
        };
        let object = Object::new(
            kind,
            namespace.unwrap_or_default(),
            name,
            outline.root(),
            stored(),
            strings,
        );
        Some(object.showing(shown))
    }
}

fn parse(text: &Arc<Text>, part: &Part, limits: Limits) -> Option<Tree> {
    let skip_keys = &[];
    Tree::parse(text, part, ParseOptions { limits, skip_keys }).ok()
}

fn build_object(builder: &mut Builder<'_>, item: Node<'_>) {
    let (metadata, rest): (Vec<_>, Vec<_>) =
        item.entries().partition(|(key, _)| METADATA.contains(key));
    builder.mapping(item.span(), |builder| {
        if let Some((_, first)) = metadata.first() {
            builder.string("metadata", first.key_span());
            builder.mapping(item.span(), |builder| {
                build_entries(builder, metadata.iter().copied(), api_name)
            });
        }
        build_entries(builder, rest.into_iter(), api_name);
    });
}

/// Leaves out nulls, as the API does.
fn build_entries<'a>(
    builder: &mut Builder<'_>,
    entries: impl Iterator<Item = (&'a str, Node<'a>)>,
    rename: fn(&str) -> String,
) {
    for (key, value) in entries {
        let key = rename(key);
        let is_free = FREE_MAPS.contains(&key.as_str());
        if value.is_null() || matches!(key.as_str(), "managedFields" | "typeMeta") {
            continue;
        }
        builder.string(&key, value.key_span());
        build(
            builder,
            value,
            if is_free { str::to_owned } else { api_name },
        );
    }
}

fn build(builder: &mut Builder<'_>, value: Node<'_>, rename: fn(&str) -> String) {
    match value.shape() {
        Shape::Mapping => builder.mapping(value.span(), |builder| {
            build_entries(builder, value.entries(), rename)
        }),
        Shape::Sequence => builder.sequence(value.span(), |builder| {
            value
                .items()
                .for_each(|item| build(builder, item, api_name));
        }),
        Shape::String => builder.string(value.str(), value.span()),
        _ => builder.plain(value.str(), value.span()),
    }
}

/// `NodeName` is `nodeName`, `UID` is `uid`, and `DNSPolicy` is `dnsPolicy`.
fn api_name(field: &str) -> String {
    match field {
        "ObjectMeta" => "metadata".into(),
        "Cert" => "certificate".into(),
        "LastTerminationState" => "lastState".into(),
        _ => {
            let capitals = field.bytes().take_while(u8::is_ascii_uppercase).count();
            let starts_a_word = capitals > 1 && field.len() > capitals + 1;
            let (start, rest) = field.split_at(capitals - usize::from(starts_a_word));
            start.to_ascii_lowercase() + rest
        }
    }
}
