//! What an answer had to do without.

use mgsift_index::{Index, Kind};
use schemars::JsonSchema;
use serde::Serialize;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Gap {
    pub what: String,
    /// A command that changes nothing, and gets it.
    pub command: Option<String>,
}

impl Gap {
    pub(crate) fn new(what: impl Into<String>, command: impl Into<String>) -> Self {
        Self {
            what: what.into(),
            command: Some(command.into()),
        }
    }

    /// One that no command closes.
    pub(crate) fn lasting(what: impl Into<String>) -> Self {
        Self {
            what: what.into(),
            command: None,
        }
    }

    /// `None` if the input is known to hold every object of the kind.
    pub(crate) fn of_kind(index: &Index, kind: &Kind) -> Option<Self> {
        if index.completeness(kind, "").is_some() {
            return None;
        }
        let objects = index.objects(kind);
        let is_namespaced = kind.reach() != Some(mgsift_index::Reach::Cluster);
        let what = match objects {
            [] => kind.plural().into_owned(),
            _ if is_namespaced => format!(
                "{} of the namespaces that were not collected",
                kind.plural()
            ),
            _ => format!("proof that these are all the {}", kind.plural()),
        };
        let everywhere = if is_namespaced { " -A" } else { "" };
        Some(Self::new(
            what,
            format!("oc adm inspect {}{everywhere}", kind.resource()),
        ))
    }
}
