//! What a client that must never learn a secret is shown, over many questions.

use std::sync::{Mutex, MutexGuard, PoisonError};

use mgsift_document::Node;
use mgsift_index::Object;
use mgsift_redact::Redactor;

use crate::Mask;

/// Threads may share it. Secrets and names are kept apart: each look-up masks with a copy of what is
/// known of secrets, while all share the pseudonyms.
pub struct Veil {
    secrets: Redactor,
    /// It knows no secret's value. `None` leaves names as they are.
    names: Option<Mutex<Redactor>>,
}

impl Veil {
    /// `names` has been told to pseudonymise, and has learned no secret.
    pub fn new(mut secrets: Redactor, names: Option<Redactor>) -> Self {
        secrets.settle();
        let names = names.map(Mutex::new);
        Self { secrets, names }
    }

    pub fn secrets(&self) -> &Redactor {
        &self.secrets
    }

    /// It leaves names.
    pub fn mask(&self) -> Mask {
        Mask::new(Some(self.secrets.clone()))
    }

    pub fn names(&self) -> Option<MutexGuard<'_, Redactor>> {
        let names = self.names.as_ref()?;
        Some(names.lock().unwrap_or_else(PoisonError::into_inner))
    }

    /// Replaces the names in a text whose secrets are masked.
    pub fn rename(&self, masked: String) -> String {
        match self.names() {
            Some(mut names) => names.redact(&masked).text,
            None => masked,
        }
    }

    /// A text of the inputs.
    pub fn text(&self, text: &str) -> String {
        self.rename(self.secrets.mask_secrets(text))
    }

    /// A message that may quote the client. Masking a known value in it would confirm a guess.
    pub fn message(&self, message: &str) -> String {
        self.rename(Redactor::default().mask_secrets(message))
    }

    /// Whether any of these values of an object is masked, so that a test of it would confirm a guess.
    pub fn hides(&self, object: &Object, values: &[Node<'_>]) -> bool {
        let mut mask = self.mask();
        (values.iter()).any(|it| mask.fragment(object, *it, 0..it.str().len()) != it.str())
    }

    /// What the client means by a text with pseudonyms. It stays as it is unless a message that quotes
    /// it would hide the names again.
    pub fn original(&self, text: &str) -> String {
        let Some(mut names) = self.names() else {
            return text.to_owned();
        };
        let original = names.restore(text);
        if original != text && names.redact(&original).text == text {
            original
        } else {
            text.to_owned()
        }
    }
}
