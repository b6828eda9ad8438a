//! The state of a cluster at a glance, for mgsift.

pub mod alerts;
pub mod certificates;
mod document;
pub mod etcd;
pub mod for_reports;
mod gap;
pub mod machine_config;
pub mod routes;
mod setting;
mod spot;
pub mod status;
pub mod top;
pub mod upgrade;

pub use document::Document;
pub use gap::Gap;
pub use spot::Spot;
