//! How a cluster's objects depend on each other, and how healthy each is.
//!
//! A [`Model`] reads typed [`Edge`]s from an index, each with the field that makes it. [`health`]
//! judges one object by its own status, and [`Model::trouble`] by whether it fails those that need
//! it. Nothing here knows a check, a finding or the time.

mod address;
pub mod allocation;
pub mod budgets;
mod calls;
pub mod certificates;
pub mod changes;
mod copies;
mod declared;
mod differences;
mod edge;
pub mod etcd;
mod graph;
mod health;
pub mod history;
mod id;
pub mod ignition;
mod model;
pub mod namespaces;
mod network_policy;
pub mod nodes;
mod owners;
pub mod placement;
pub mod pods;
pub mod pools;
mod quantity;
mod references;
pub mod removed_apis;
mod roster;
mod selector;
mod services;
mod settings;
mod trouble;

pub use address::{Address, CallFailure, addresses};
pub use calls::ConfiguredAddress;
pub use copies::Copies;
pub use differences::{Difference, Revision, is_same};
pub use edge::{Edge, NeededPart};
pub use health::{Health, HealthState, Meaning, Sign, declared_messages, health, is_one_off};
pub use id::ObjectId;
pub use model::Model;
pub use network_policy::{Direction, Peer};
pub use owners::WORKLOADS;
pub use quantity::Quantity;
pub use roster::named_near;
pub use selector::{LabelTest, Requirement, Selector};
pub use services::{Backend, pod_labels, selector_of};
pub use settings::Setting;
pub use trouble::Trouble;
