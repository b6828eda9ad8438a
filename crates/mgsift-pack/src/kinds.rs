//! What a pack declares about the kinds of its product.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::{FieldPath, Glob, List};

/// A well-known kind, such as Pod, or any kind with its API group, such as Widget.example.com.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(transparent)]
#[schemars(rename = "Kind")]
pub struct KindName(pub String);

/// What the values of one field mean. A value that no list has is left to the conventions.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct HealthField {
    pub kind: KindName,
    pub field: Option<FieldPath>,
    #[serde(default)]
    pub healthy: List<Glob>,
    #[serde(default)]
    pub progressing: List<Glob>,
    /// Paused or stopped on purpose. The rest of the status is then not read.
    #[serde(default)]
    pub suspended: List<Glob>,
    /// A part of it has failed, which is a warning.
    #[serde(default)]
    pub degraded: List<Glob>,
    #[serde(default)]
    pub failed: List<Glob>,
    /// The field that says why. Unless given, the `message` beside `field`.
    pub message: Option<FieldPath>,
    /// The types of the conditions that say nothing of health.
    #[serde(default)]
    pub ignore_conditions: List<Glob>,
}

/// A field that holds the name of another object.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Reference {
    pub from: KindName,
    pub field: FieldPath,
    /// It is in the same namespace, or in the `namespace` beside `field`, or cluster-scoped.
    pub to: KindName,
    /// The key beside `field` that holds the target's namespace.
    pub namespace_field: Option<String>,
    /// The target's namespace, where no key holds it.
    pub namespace: Option<String>,
    /// Whether the object works even if the target does not exist.
    #[serde(default)]
    pub optional: bool,
}

/// That the objects of one kind fail when those of another do.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Dependency {
    pub from: KindName,
    /// Those in the same namespace, unless one of the two kinds is cluster-scoped.
    pub on: KindName,
    /// Only those of this name.
    pub name: Option<Glob>,
    /// Those in any namespace.
    #[serde(default)]
    pub anywhere: bool,
}
