//! The kubeconfig and the clients' caches, which only their owner can read and which end with the run.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use tempfile::{Builder, TempDir};

use super::Variable;
use crate::Error;
use crate::credentials::Credentials;

const PREFIX: &str = "mgsift-";

pub(super) struct Files {
    credentials: Arc<Credentials>,
    folder: TempDir,
    kubeconfig: PathBuf,
}

/// Lets a caller refuse a kubeconfig's name before the wait for the input.
pub fn refuse_existing(kubeconfig: &Path) -> Result<(), Error> {
    match kubeconfig.symlink_metadata() {
        Ok(_) => Err(Error::Exists(kubeconfig.into())),
        Err(_) => Ok(()),
    }
}

impl Files {
    /// Without a name, the kubeconfig lies beside the caches.
    pub(super) fn create(
        credentials: Arc<Credentials>,
        name: Option<&Path>,
    ) -> Result<Self, Error> {
        let mut builder = Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
        let folder = builder.prefix(PREFIX).tempdir();
        let folder = folder.map_err(|error| Error::Write(std::env::temp_dir(), error))?;
        let name = name.map_or_else(|| folder.path().join("kubeconfig"), Path::to_owned);
        let kubeconfig = write_new(&name, &credentials.kubeconfig());
        Ok(Self {
            kubeconfig: kubeconfig.map_err(|error| match error.kind() {
                io::ErrorKind::AlreadyExists => Error::Exists(name),
                _ => Error::Write(name, error),
            })?,
            credentials,
            folder,
        })
    }

    pub(super) fn variables(&self) -> [Variable; 2] {
        [
            ("KUBECONFIG", self.kubeconfig.clone().into()),
            ("KUBECACHEDIR", self.folder.path().join("cache").into()),
        ]
    }
}

/// The file appears whole, with mode 0600, and never in the place of another.
fn write_new(path: &Path, text: &str) -> io::Result<PathBuf> {
    let path = std::path::absolute(path)?;
    let folder = path.parent().unwrap_or(&path);
    let mut file = Builder::new().prefix(PREFIX).tempfile_in(folder)?;
    file.write_all(text.as_bytes())?;
    file.persist_noclobber(&path)?;
    Ok(path)
}

impl Drop for Files {
    /// What is already gone needs no removing, and nobody is left to tell of other failures.
    fn drop(&mut self) {
        // `oc project` rewrites the file. One without the token is no longer this run's.
        let Credentials { address, token, .. } = &*self.credentials;
        if fs::read_to_string(&self.kubeconfig).is_ok_and(|text| text.contains(token)) {
            let _ = fs::remove_file(&self.kubeconfig);
        }
        // Here a client without `KUBECACHEDIR` has listed the archive's types.
        if let Some(home) = std::env::home_dir() {
            let server = address.to_string().replace(':', "_");
            let _ = fs::remove_dir_all(home.join(".kube/cache/discovery").join(server));
        }
    }
}
