//! Why there is no index.

/// A reason to refuse the inputs as a whole. Damage that leaves something readable is a
/// [`Problem`](crate::Problem) instead.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Archive(#[from] mgsift_archive::Error),
    #[error("{input} holds no cluster data: {reason}")]
    NoClusterData { input: String, reason: String },
    #[error(
        "{input} needs more than {limit} bytes of memory for its objects and log matches; raise --max-retained-bytes to read it"
    )]
    TooMuchRetained { input: String, limit: u64 },
    #[error(
        "{first} and {second} come from different clusters (their {what} differs); analyze them one at a time, or together with `mgsift sweep`"
    )]
    DifferentClusters {
        first: String,
        second: String,
        what: String,
    },
    #[error("{input} {reason}")]
    RefusedExcerpt { input: String, reason: String },
}
