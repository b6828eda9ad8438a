//! A read-only Kubernetes API over an archive, for mgsift.
//!
//! An [`Api`] answers requests and knows nothing of sockets. The transport puts it on a loopback
//! port behind that run's credentials, and a session ties it to a kubeconfig, and to the life of
//! a command ([`shell`]) or of the process ([`serve`]).

mod api;
mod credentials;
mod exchange;
mod session;
mod transport;

use std::io;
use std::path::PathBuf;

pub use api::{Api, USER};
pub use session::{Variable, refuse_existing, serve, shell};

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(
        "{} exists, and is never replaced, since it may be a real cluster's kubeconfig; name a new file",
        .0.display()
    )]
    Exists(PathBuf),
    #[error("cannot write {}: {}", .0.display(), .1)]
    Write(PathBuf, io::Error),
    #[error("cannot run {}: {}", .0.display(), .1)]
    Run(PathBuf, io::Error),
    #[error("cannot start the server: {0}")]
    Start(Box<dyn std::error::Error + Send + Sync>),
}

impl Error {
    fn start(cause: impl Into<Box<dyn std::error::Error + Send + Sync>>) -> Self {
        Self::Start(cause.into())
    }
}
