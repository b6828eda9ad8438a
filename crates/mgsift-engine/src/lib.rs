//! Runs analyzers and links causes to symptoms.
//!
//! An [`Analyzer`] declares its [`Needs`], reads the [`Cluster`], and returns a [`Draft`] for each
//! fault. A draft cites its evidence by field or by match, and names the [`Topic`]s that the fault
//! breaks or suspects. [`diagnose`] does the rest: it finds the bytes, merges duplicates, links
//! symptoms to causes and ranks them. The engine knows no check, and does no I/O.

mod analyzer;
mod changes;
mod citation;
mod cluster;
pub mod components;
mod corroborate;
mod coverage;
mod damage;
mod draft;
mod findings;
pub mod joined;
mod link;
mod lone;
mod messages;
pub mod progress;
mod release;
mod run;
mod sighting;
mod standing;
pub mod successes;
mod summary;
mod timeline;
mod topic;
mod whole_error;

pub use analyzer::{Analyzer, Area, Description, Role, Unchecked, Verdict};
pub use citation::Citation;
pub use cluster::Cluster;
pub use components::Layer;
pub use draft::{Detail, Draft};
pub use messages::Site;
pub use mgsift_cluster::{ObjectId, pods};
pub use mgsift_diagnosis::{Direction, Missing, Risk, Severity, State, wording};
pub use mgsift_document::Node;
pub use mgsift_index::{Channel, Kind, Needs, Object, Opening, Persistence, Watch, kinds};
pub use release::Release;
pub use run::{diagnose, diagnose_and_trace, needs_of};
pub use sighting::{Place, Sighting, group_by};
pub use standing::Standing;
pub use summary::summarise;
pub use topic::{Facility, Topic};
