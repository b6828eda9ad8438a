//! The things that findings can have in common.

use std::fmt;

use mgsift_cluster::ObjectId;
use mgsift_index::{Kind, Object, kinds};

/// Something that one fault breaks and another depends on.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Topic {
    /// A resource, which need not have been collected.
    Object(ObjectId),
    /// `host:port`, or a host alone.
    Address(String),
    ApiGroup(String),
    /// Pod networking on one node.
    NodeNetwork(String),
    Facility(Facility),
}

/// Something that the whole cluster relies on and that no one object stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Facility {
    /// Every node being up, as DaemonSets need. Breaking a node breaks this too.
    AllNodes,
    /// Every master being up, as what runs once on each of them needs.
    AllMasters,
    /// Nodes with room for ordinary pods.
    Capacity,
    /// New nodes joining, and kubelets renewing their certificates.
    NodeAdmission,
    ImagePulls,
    /// A drain that someone has begun coming to its end.
    Drains,
    /// API discovery, which namespace deletion and garbage collection need.
    Discovery,
    /// The API server having room for every client's requests.
    ApiCapacity,
}

impl Topic {
    pub fn object(kind: &Kind, namespace: &str, name: &str) -> Self {
        Self::Object(ObjectId::new(kind, namespace, name))
    }

    pub fn node(name: &str) -> Self {
        Self::object(&kinds::NODE, "", name)
    }

    /// A ClusterOperator, and with it the service that it provides.
    pub fn operator(name: &str) -> Self {
        Self::object(&kinds::CLUSTER_OPERATOR, "", name)
    }

    pub fn pool(name: &str) -> Self {
        Self::object(&kinds::MACHINE_CONFIG_POOL, "", name)
    }

    /// The install or the update.
    pub fn cluster_version() -> Self {
        Self::object(&kinds::CLUSTER_VERSION, "", "version")
    }

    pub fn id(&self) -> Option<&ObjectId> {
        match self {
            Self::Object(id) => Some(id),
            _ => None,
        }
    }

    /// The namespace and name, if this is an object of `wanted` kind.
    pub fn as_object(&self, wanted: &Kind) -> Option<(&str, &str)> {
        let id = self.id().filter(|id| id.is(wanted))?;
        Some((&id.namespace, &id.name))
    }
}

impl From<ObjectId> for Topic {
    fn from(id: ObjectId) -> Self {
        Self::Object(id)
    }
}

impl From<&Object> for Topic {
    fn from(object: &Object) -> Self {
        Self::object(object.kind(), object.namespace(), object.name())
    }
}

impl From<Facility> for Topic {
    fn from(facility: Facility) -> Self {
        Self::Facility(facility)
    }
}

impl fmt::Display for Topic {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Object(id) => id.fmt(formatter),
            Self::Address(address) => write!(formatter, "address {address}"),
            Self::ApiGroup(group) => write!(formatter, "API group {group}"),
            Self::NodeNetwork(node) => write!(formatter, "the pod network on {node}"),
            Self::Facility(facility) => formatter.write_str(match facility {
                Facility::AllNodes => "every node being up",
                Facility::AllMasters => "every master being up",
                Facility::Capacity => "nodes to run on",
                Facility::NodeAdmission => "nodes being admitted",
                Facility::ImagePulls => "image pulls",
                Facility::Drains => "the drain finishing",
                Facility::Discovery => "API discovery",
                Facility::ApiCapacity => "the API server's capacity",
            }),
        }
    }
}
