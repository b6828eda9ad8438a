//! What a pack declares about a product, as plain data.
//!
//! A [`Pack`] is a `pack.yaml` as it is written, and the field docs become its JSON Schema. The
//! index reads its layout and its noise, the cluster model its health, edges and dependencies, and
//! the engine its owners and telltales. `docs/writing-packs.md` describes the format.

mod field_path;
mod glob;
mod kinds;
mod layout;
mod list;
mod platform;
pub mod scalar;

use std::sync::{Arc, LazyLock};

use schemars::JsonSchema;
use serde::Deserialize;

pub use field_path::{FieldPath, Step};
pub use glob::Glob;
pub use kinds::{Dependency, HealthField, KindName, Reference};
pub use layout::{Content, Files, Name, Names, PathPattern};
pub use list::List;
pub use platform::{Area, Culprit, Layer, Operator, Telltale};

pub const FILE_NAME: &str = "pack.yaml";
const CORE: &str = "core";

/// What mgsift must know of a product, besides its rules.
#[derive(Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "mgsift pack")]
pub struct Pack {
    /// The version of the pack format.
    #[schemars(range(min = 1, max = 1))]
    pub format: u64,
    /// Lower-case words joined by hyphens. It is also the area of its rules.
    pub name: String,
    pub title: String,
    /// What it diagnoses, in a sentence or two.
    pub covers: String,
    /// Links, or places in source code.
    #[serde(default)]
    pub references: List<String>,
    /// Its rules do not run on a cluster that has none of these. Without any, they always run.
    #[serde(default)]
    pub products: Vec<Product>,
    /// Further areas for its rules.
    #[serde(default)]
    pub areas: Vec<Area>,
    /// Only in the core pack: the cluster operators.
    #[serde(default)]
    pub operators: Vec<Operator>,
    /// Wordings that a component's failure puts into the errors of others.
    #[serde(default)]
    pub telltales: Vec<Telltale>,
    /// How its kinds show health, where the conventions get it wrong or say nothing.
    #[serde(default)]
    pub health: Vec<HealthField>,
    /// The fields by which its kinds name what they need.
    #[serde(default)]
    pub edges: Vec<Reference>,
    /// What its kinds need, with no field to say so.
    #[serde(default)]
    pub dependencies: Vec<Dependency>,
    /// The files that its plug-in gather adds. The first entry that matches counts.
    #[serde(default)]
    pub layout: Vec<Files>,
    /// Lasting errors that the product logs while it is healthy.
    #[serde(default)]
    pub noise: Vec<Noise>,
}

/// A product, or a part of one that has its own owner.
#[derive(Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Product {
    pub name: String,
    /// Where it runs.
    #[serde(default)]
    pub namespaces: List<Glob>,
    /// The API groups of its kinds.
    #[serde(default)]
    pub groups: List<Glob>,
    /// The owner of findings on its kinds, and else on its namespaces.
    pub component: Option<String>,
    /// `applications` unless given.
    pub layer: Option<Layer>,
}

/// Errors that the general checks never take for a cause.
#[derive(Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Noise {
    /// Regular expressions for the log line.
    pub messages: List<String>,
    /// The containers that log it. Unless given, all in the namespaces of the products.
    #[serde(default)]
    pub containers: List<Glob>,
    /// Why it is harmless.
    pub because: String,
}

/// The pack of the platform itself, which is part of every run.
///
/// # Panics
/// If the file in the binary is invalid, which the tests rule out.
pub fn core() -> &'static Arc<Pack> {
    static PACK: LazyLock<Arc<Pack>> = LazyLock::new(|| {
        Arc::new(serde_yaml::from_str(include_str!("../core.yaml")).expect("a valid core pack"))
    });
    &PACK
}

impl Pack {
    pub fn is_core(&self) -> bool {
        self.name == CORE
    }

    /// The owner of all its products, if they have the same one.
    pub fn sole_component(&self) -> Option<&str> {
        let mut components = self.products.iter().map(|it| it.component.as_deref());
        let first = components.next()?;
        first.filter(|_| components.all(|other| other == first))
    }
}

impl Product {
    pub fn runs_in(&self, namespace: &str) -> bool {
        !namespace.is_empty() && self.namespaces.iter().any(|it| it.matches(namespace))
    }

    pub fn defines(&self, group: &str) -> bool {
        !group.is_empty() && self.groups.iter().any(|it| it.matches(group))
    }
}
