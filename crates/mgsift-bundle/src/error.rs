//! Why no bundle was cut.

use std::io;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("cannot put the bundle together: {0}")]
    Render(io::Error),
    #[error(transparent)]
    Load(#[from] mgsift_index::Error),
}
