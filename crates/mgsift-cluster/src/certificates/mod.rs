//! X.509 certificates: what they say, and where a cluster keeps and uses them.

mod details;
pub mod pem;
pub mod stored;

pub use details::{Details, decoded};
