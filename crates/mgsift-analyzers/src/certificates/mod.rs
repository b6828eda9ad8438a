//! Certificates and signing requests.

mod csr;
mod expired;
mod expiring;
mod renewal;

use mgsift_engine::Analyzer;

pub(crate) const ANALYZERS: &[&dyn Analyzer] = &[
    &csr::PendingCsr::Client,
    &csr::PendingCsr::Serving,
    &expired::CertificateExpired,
    &expiring::CertificateExpiring,
];
