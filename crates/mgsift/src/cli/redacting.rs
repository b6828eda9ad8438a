//! The flags that hide a cluster's identity.

use std::path::PathBuf;

use mgsift_index::Index;
use mgsift_query::Mask;
use mgsift_redact::Redactor;

use super::Failure;
use super::files::{Overwrite, Readers, Staged};
use super::lookup::Lookup;
use super::output::Destination;
use crate::privacy;

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Redaction (credentials are always masked)")]
pub(super) struct Redacting {
    /// Also replace addresses, host and user names, the cluster's domain and its ID with pseudonyms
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
    pub(super) fn is_asked(&self) -> bool {
        self.redact || !self.redact_word.is_empty() || self.redact_map.is_some()
    }

    /// Writes the answer of a look-up, which `compose` makes with the mask that the flags call for.
    pub(super) fn answer(
        &self,
        lookup: &Lookup,
        index: &Index,
        compose: impl FnOnce(&mut Mask) -> Result<Vec<u8>, Failure>,
    ) -> Result<(), Failure> {
        let mut mask = match self.is_asked() {
            true => Mask::new(Some(self.redactor(index))),
            false => lookup.mask(index),
        };
        let answer = compose(&mut mask)?;
        self.save_mapping_with(&mask.into_redactor().unwrap_or_default(), || {
            Destination::default().write(|out| out.write_all(&answer))
        })
    }

    pub(super) fn redactor(&self, index: &Index) -> Redactor {
        let mut redactor = privacy::masking(index);
        if self.is_asked() {
            privacy::pseudonymise(&mut redactor, index, &self.redact_word);
        }
        redactor
    }

    /// A redactor that knows no secret, if names are to be replaced.
    #[cfg(feature = "servers")]
    pub(super) fn names_alone(&self, index: Option<&Index>) -> Option<Redactor> {
        let mut redactor = self.is_asked().then(Redactor::default)?;
        match index {
            Some(index) => privacy::pseudonymise(&mut redactor, index, &self.redact_word),
            None => redactor.pseudonymise(mgsift_redact::Names {
                words: self.redact_word.clone(),
                ..Default::default()
            }),
        }
        Some(redactor)
    }

    #[cfg(feature = "servers")]
    pub(super) fn saves_mapping(&self) -> bool {
        self.redact_map.is_some()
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
