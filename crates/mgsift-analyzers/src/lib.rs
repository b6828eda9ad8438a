//! The checks of mgsift that need Rust: joins, arithmetic, or more reading than a rule file does.
//!
//! Each area of the catalogue has a module, and each check a file in it.

mod apiserver;
mod audit;
mod auth;
mod certificates;
mod etcd;
mod images;
mod install;
mod machine_config;
mod machines;
mod monitoring;
mod names;
mod network;
mod nodes;
mod operators;
mod update;
mod workloads;

use mgsift_engine::{Analyzer, joined};

/// The ID of the one check that is about the input rather than the cluster.
pub const CREDENTIALS_CHECK: &str = "archive-holds-credentials";

/// Every built-in analyzer.
pub fn all() -> Vec<&'static dyn Analyzer> {
    [
        apiserver::ANALYZERS,
        audit::ANALYZERS,
        auth::ANALYZERS,
        certificates::ANALYZERS,
        etcd::ANALYZERS,
        images::ANALYZERS,
        install::ANALYZERS,
        machine_config::ANALYZERS,
        machines::ANALYZERS,
        monitoring::ANALYZERS,
        network::ANALYZERS,
        nodes::ANALYZERS,
        operators::ANALYZERS,
        update::ANALYZERS,
        workloads::ANALYZERS,
        mgsift_explain::ANALYZERS,
    ]
    .concat()
}
