//! The tarball.

use std::io;

use flate2::Compression;
use flate2::write::GzEncoder;
use mgsift_index::Clock;

use crate::files::Files;

/// The same files give the same bytes: they are dated by the collection, and belong to nobody.
pub(crate) fn tarball(files: &Files, clock: Option<Clock>) -> io::Result<Vec<u8>> {
    let collected = clock.and_then(Clock::collected_at);
    let seconds = collected.and_then(|time| u64::try_from(time.as_second()).ok());
    let mut tar = tar::Builder::new(GzEncoder::new(Vec::new(), Compression::best()));
    for (path, bytes) in files.iter() {
        let mut header = tar::Header::new_gnu();
        header.set_size(bytes.len() as u64);
        header.set_mode(0o644);
        header.set_uid(0);
        header.set_gid(0);
        header.set_mtime(seconds.unwrap_or(0));
        tar.append_data(&mut header, path, bytes)?;
    }
    tar.into_inner()?.finish()
}
