//! The types of an input, as `oc api-resources` lists a cluster's.

use std::collections::BTreeMap;

use mgsift_document::Node;
use mgsift_index::{Index, Kind, Object, Reach, kinds};
use rayon::prelude::*;
use serde::Serialize;

use super::{Resource, names, preferred_version, qualify};

#[derive(Clone, Debug, Serialize)]
pub struct Listed {
    /// The plural.
    pub name: String,
    pub short_names: Vec<String>,
    /// Empty for the core group.
    pub group: String,
    pub version: String,
    pub namespaced: bool,
    pub kind: String,
    pub categories: Vec<String>,
    /// How many of its objects the input holds.
    pub collected: usize,
}

/// The types that the input defines, holds or proves to be empty, by group and then by name.
pub fn list(index: &Index) -> Vec<Listed> {
    list_with(index, names::all().filter(|kind| index.has_collected(kind)))
}

/// The same, and every well-known type, so that a client can be told that one was not collected.
pub fn list_with_well_known(index: &Index) -> Vec<Listed> {
    list_with(index, names::all())
}

fn list_with(index: &Index, others: impl Iterator<Item = &'static Kind>) -> Vec<Listed> {
    // CRDs are large, so each is read through a clone that takes its tree with it.
    let defined = |definition: &Object| {
        let definition = definition.clone();
        let resource = Resource::defined_by(&definition);
        // A row of a table does not say what it defines.
        let is_whole = !resource.plural.is_empty() && !resource.kind.name().is_empty();
        is_whole.then(|| (resource.kind.clone(), Listed::new(index, &resource)))
    };
    let definitions = index.objects(&kinds::CUSTOM_RESOURCE_DEFINITION);
    let mut types: BTreeMap<Kind, Listed> = definitions.par_iter().filter_map(defined).collect();
    let held = index.kinds().filter(|it| !index.objects(it).is_empty());
    for kind in held.cloned().chain(others.cloned()) {
        (types.entry(kind.clone()))
            .or_insert_with(|| Listed::new(index, &Resource::of(index, kind)));
    }
    let mut listed = Vec::from_iter(types.into_values());
    listed.sort_by(|a, b| (&a.group, &a.name).cmp(&(&b.group, &b.name)));
    listed
}

impl Listed {
    fn new(index: &Index, resource: &Resource<'_>) -> Self {
        let (kind, objects) = (&resource.kind, index.objects(&resource.kind));
        let texts = |list: Node<'_>| Vec::from_iter(list.items().map(|it| it.str().to_owned()));
        let (mut short_names, categories) = match resource.definition {
            Some(definition) => (
                texts(definition.at("spec.names.shortNames")),
                texts(definition.at("spec.names.categories")),
            ),
            None => (Vec::new(), names::categories(kind)),
        };
        // An API server of OpenShift's own gives some, as it does `scc`, that the CRD lacks.
        if short_names.is_empty() {
            short_names = names::short_names(kind);
        }
        let defined = resource.definition.and_then(preferred_version);
        let written = || {
            let api_version = objects.first()?.at("apiVersion").as_str()?;
            api_version.rsplit('/').next().filter(|it| !it.is_empty())
        };
        let version = (defined.and_then(|version| version.get("name").as_str()))
            .or_else(written)
            .unwrap_or(names::usual_version(kind));
        Self {
            name: resource.plural.clone(),
            short_names,
            group: kind.group().into(),
            version: version.into(),
            namespaced: resource.reach == Reach::Namespace,
            kind: kind.name().into(),
            categories,
            collected: objects.len(),
        }
    }

    /// As in `deployments.apps`.
    pub fn qualified(&self) -> String {
        qualify(&self.name, &self.group)
    }

    /// As in `apps/v1`.
    pub fn api_version(&self) -> String {
        match self.group.as_str() {
            "" => self.version.clone(),
            group => format!("{group}/{}", self.version),
        }
    }
}
