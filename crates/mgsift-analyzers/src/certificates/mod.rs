//! Certificates and signing requests.

mod csr;
mod expired;
mod expiring;
mod renewal;

use std::sync::Arc;

use jiff::Timestamp;
use mgsift_cluster::certificates::stored::Ending;
use mgsift_engine::{Analyzer, Cluster};

pub(crate) const ANALYZERS: &[&dyn Analyzer] = &[
    &csr::PendingCsr::Client,
    &csr::PendingCsr::Serving,
    &expired::CertificateExpired,
    &expiring::CertificateExpiring,
];

/// Two checks judge these, and finding them takes parsing every certificate in use.
fn ending(cluster: &Cluster<'_>) -> Arc<Ending> {
    cluster.shared(|cluster| Ending::find(cluster.index(), cluster.now().unwrap_or(Timestamp::MIN)))
}
