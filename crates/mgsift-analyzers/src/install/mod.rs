//! Install and bootstrap.

mod bootstrap_member_remains;
mod incomplete;
mod workers;

use mgsift_engine::Analyzer;

pub(crate) const ANALYZERS: &[&dyn Analyzer] = &[
    &bootstrap_member_remains::BootstrapMemberRemains,
    &incomplete::InstallNeverCompleted,
    &workers::NoWorkers,
];
