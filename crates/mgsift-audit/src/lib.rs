//! Streams Kubernetes audit logs into bounded summaries.
//!
//! A [`Collector`] reads each file once, from any thread, and hears each request once, whatever its
//! stages. What remains is an [`Audit`]: the newest writes, a [`Tally`] for each sign of trouble,
//! and what each file covered and lost. [`Top`] and [`Rows`] answer questions about all requests.
//!
//! Results depend on the files alone, and not on their order or on how a reader divides them.

mod actor;
mod audit;
mod collector;
mod filter;
mod json;
mod line;
mod newest;
mod pressure;
mod records;
mod request;
mod rows;
mod signs;
mod stages;
mod top;
mod writes;

pub use actor::Origin;
pub use audit::{Audit, Coverage, Loss};
pub use collector::{Collector, Interest};
pub use filter::Filter;
pub use json::Quoted;
pub use line::{Entry, Line, server_of};
pub use records::is_audit_log;
pub use request::Request;
pub use rows::Rows;
pub use signs::{Sign, Tally};
pub use top::{Dimension, Group, Ranking, Top};
pub use writes::{Class, Effect, Write};

/// What gathers the audit logs of an OpenShift cluster.
pub const COLLECTION_COMMAND: &str = "oc adm must-gather -- /usr/bin/gather_audit_logs";

type Map<K, V> = std::collections::HashMap<K, V, foldhash::fast::RandomState>;

/// No lock in this crate guards an update that a panic could leave half done.
fn lock<T>(mutex: &std::sync::Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    (mutex.lock()).unwrap_or_else(std::sync::PoisonError::into_inner)
}

/// A key for tables that need not give their keys back. It is the same in every run.
fn fingerprint(parts: impl std::hash::Hash) -> u64 {
    std::hash::BuildHasher::hash_one(&foldhash::quality::FixedState::default(), parts)
}
