//! The name of an object, which need not exist.

use std::fmt;

use mgsift_diagnosis::ObjectName;
use mgsift_index::{Kind, Object};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ObjectId {
    pub kind: Kind,
    /// Empty for a cluster-scoped object.
    pub namespace: String,
    pub name: String,
}

impl ObjectId {
    pub fn new(kind: &Kind, namespace: &str, name: &str) -> Self {
        Self {
            kind: kind.clone(),
            namespace: namespace.into(),
            name: name.into(),
        }
    }

    pub fn is(&self, kind: &Kind) -> bool {
        self.kind == *kind
    }
}

impl From<&Object> for ObjectId {
    fn from(object: &Object) -> Self {
        Self::new(object.kind(), object.namespace(), object.name())
    }
}

impl From<&ObjectId> for ObjectName {
    fn from(id: &ObjectId) -> Self {
        Self {
            group: id.kind.group().into(),
            kind: id.kind.name().into(),
            namespace: id.namespace.clone(),
            name: id.name.clone(),
        }
    }
}

/// `Kind name`, or `Kind namespace/name`.
impl fmt::Display for ObjectId {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        ObjectName::from(self).fmt(formatter)
    }
}
