//! The flags that hide a cluster's identity.

use std::path::PathBuf;

use mgsift_index::Index;
use mgsift_redact::Redactor;

use super::Failure;
use super::files::{Overwrite, Readers, Staged};
use crate::privacy;

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Redaction (credentials are always masked)")]
pub(super) struct Redacting {
    /// Also replace addresses, host names, the cluster's domain and its ID with pseudonyms
    #[arg(long)]
    redact: bool,
    /// Also replace this word (implies --redact)
    #[arg(long, value_name = "WORD")]
    redact_word: Vec<String>,
    /// Save each name and its pseudonym to this file, as JSON (implies --redact)
    #[arg(long, value_name = "FILE")]
    redact_map: Option<PathBuf>,
}

impl Redacting {
    pub(super) fn redactor(&self, index: &Index) -> Redactor {
        let mut redactor = privacy::masking(index);
        if self.redact || !self.redact_word.is_empty() || self.redact_map.is_some() {
            privacy::pseudonymise(&mut redactor, index, &self.redact_word);
        }
        redactor
    }

    /// Saves the mapping along with the redacted output, which `write` writes. If either cannot be
    /// written, an older mapping still fits the older output.
    pub(super) fn save_mapping_with(
        &self,
        redactor: &Redactor,
        write: impl FnOnce() -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        let Some(path) = &self.redact_map else {
            return write();
        };
        let mapping: serde_json::Map<_, _> = redactor
            .mapping()
            .into_iter()
            .map(|(name, pseudonym)| (name, pseudonym.into()))
            .collect();
        // The mapping undoes the redaction, so only its owner may read it.
        let staged = Staged::new(path, Readers::Owner, |out| {
            writeln!(out, "{:#}", serde_json::Value::Object(mapping))
        })?;
        write()?;
        staged.commit(Overwrite::Allowed)
    }
}
