//! Writes users' files whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;
use tempfile::NamedTempFile;

use super::Failure;

/// As many symbolic links in a row as Linux follows.
const MOST_LINKS: usize = 40;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Overwrite {
    Never,
    Allowed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Readers {
    /// Those of the file that is replaced, or else as the umask says.
    Usual,
    Owner,
}

/// A file that is written, but not yet under its name. Dropping it leaves no trace.
#[must_use]
pub(super) struct Staged<'a> {
    path: &'a Path,
    /// `None` for a device or a pipe, which has had its bytes.
    file: Option<NamedTempFile>,
}

impl<'a> Staged<'a> {
    pub(super) fn new(
        path: &'a Path,
        readers: Readers,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<Self, Failure> {
        let file = if is_stream(path) {
            let stream = File::options().append(true).open(path);
            to_stream(stream, write).map(|()| None)
        } else {
            beside(&resolved(path), readers, write).map(Some)
        };
        let file = file.map_err(|error| cannot_write(path, &error))?;
        Ok(Self { path, file })
    }

    pub(super) fn commit(self, overwrite: Overwrite) -> Result<(), Failure> {
        let Some(file) = self.file else {
            return Ok(());
        };
        let renamed = match overwrite {
            Overwrite::Never => file.persist_noclobber(self.path),
            Overwrite::Allowed => file.persist(resolved(self.path)),
        };
        renamed
            .map(drop)
            .map_err(|failure| cannot_write(self.path, &failure.error))
    }
}

pub(super) fn cannot_write(path: &Path, error: &io::Error) -> Failure {
    Failure::new(format_args!("cannot write {}: {error}", path.display()))
}

/// Calls `write` with a stream. A reader that has gone away is no failure.
pub(super) fn to_stream(
    stream: io::Result<impl Write>,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    match buffered(stream?, write) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        result => result,
    }
}

/// The file that writing to `path` would make or change, which need not exist yet.
pub(super) fn resolved(path: &Path) -> PathBuf {
    let follow = |link: &PathBuf| Some(directory(link).join(link.read_link().ok()?));
    let links = std::iter::successors(Some(path.to_owned()), follow);
    let end = links.take(MOST_LINKS).last().unwrap_or_default();
    let is_file_name = !end.to_string_lossy().ends_with(std::path::is_separator);
    match (directory(&end).canonicalize(), end.file_name()) {
        (Ok(directory), Some(name)) if is_file_name => directory.join(name),
        _ => end,
    }
}

pub(super) fn directory(path: &Path) -> &Path {
    let parent = path.parent().filter(|parent| *parent != Path::new(""));
    parent.unwrap_or(Path::new("."))
}

/// Opening a named pipe would block, or take data from its reader.
pub(super) fn regular_file(path: &Path) -> Option<Handle> {
    path.is_file().then(|| Handle::from_path(path).ok())?
}

pub(super) fn is_standard_output(path: &Path) -> bool {
    regular_file(path).is_some_and(|file| Handle::stdout().is_ok_and(|out| out == file))
}

/// A rename would replace a device or a pipe, and take a redirected `/dev/stdout` from the shell.
fn is_stream(path: &Path) -> bool {
    path.metadata().is_ok_and(|found| !found.is_file()) || is_standard_output(path)
}

fn beside(
    path: &Path,
    readers: Readers,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<NamedTempFile> {
    let older = path.metadata().ok().map(|found| found.permissions());
    // A rename asks only the directory's leave.
    if older.as_ref().is_some_and(fs::Permissions::readonly) {
        return Err(io::Error::other("the file is read-only"));
    }
    directory(path).metadata()?;
    let mut builder = tempfile::Builder::new();
    builder.prefix(".mgsift-");
    #[cfg(unix)]
    if readers == Readers::Usual {
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
    }
    let file = builder.tempfile_in(directory(path))?;
    if let Some(permissions) = older.filter(|_| readers == Readers::Usual) {
        file.as_file().set_permissions(permissions)?;
    }
    buffered(file.as_file(), write)?;
    file.as_file().sync_all()?;
    Ok(file)
}

fn buffered(
    sink: impl Write,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let mut out = BufWriter::new(sink);
    write(&mut out).and_then(|()| out.flush())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn assert_alone(path: &Path, content: &str) {
        assert_eq!(fs::read_to_string(path).unwrap(), content);
        assert_eq!(fs::read_dir(directory(path)).unwrap().count(), 1);
    }

    #[test]
    fn a_file_that_appears_meanwhile_is_not_replaced() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("evidence.tar.gz");
        let staged = Staged::new(&path, Readers::Usual, |out| out.write_all(b"ours"));
        fs::write(&path, "theirs").unwrap();
        assert!(staged.is_ok_and(|it| it.commit(Overwrite::Never).is_err()));
        assert_alone(&path, "theirs");
    }

    #[test]
    fn a_full_disk_leaves_the_older_file() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("report.txt");
        fs::write(&path, "older").unwrap();
        let staged = Staged::new(&path, Readers::Usual, |out| {
            out.write_all(&[b'x'; 100_000])?;
            Err(io::ErrorKind::StorageFull.into())
        });
        assert!(staged.is_err());
        assert_alone(&path, "older");
    }
}
