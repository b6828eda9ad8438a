//! The certificates that an input has as files, as a bootstrap bundle or an sosreport does.

use std::io::{BufRead, Read};
use std::sync::{Mutex, PoisonError};

use mgsift_cluster::certificates::decoded;
use mgsift_index::{LogOrigin, LogReader, Source};

use super::search::Contents;

const ENDINGS: [&str; 5] = [".crt", ".pem", ".cer", ".cert", "kubeconfig"];
const LARGEST_FILE: u64 = 4 << 20;

/// Give it to the loader.
#[derive(Default)]
pub struct Files(Mutex<Vec<(String, Contents)>>);

impl Files {
    pub(super) fn into_sorted(self) -> Vec<(String, Contents)> {
        let mut files = self.0.into_inner().unwrap_or_else(PoisonError::into_inner);
        files.sort_by(|one, other| one.0.cmp(&other.0));
        files
    }
}

impl LogReader for Files {
    /// A file in an unknown place is taken for a log.
    fn wants(&self, source: &Source, _: &LogOrigin) -> bool {
        self.wants_other(source)
    }

    fn read(&self, source: &Source, _: &LogOrigin, file: &mut dyn BufRead) {
        self.read_other(source, file);
    }

    fn wants_other(&self, source: &Source) -> bool {
        ENDINGS.iter().any(|ending| source.path.ends_with(ending))
    }

    fn read_other(&self, source: &Source, file: &mut dyn BufRead) {
        let mut bytes = Vec::new();
        // The loader reports damage, and what came before it is still of use.
        let _ = file.take(LARGEST_FILE).read_to_end(&mut bytes);
        let contents = Contents {
            field: String::new(),
            certificates: decoded(&String::from_utf8_lossy(&bytes)).into(),
        };
        let mut files = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        files.push((source.path.to_string(), contents));
    }
}
