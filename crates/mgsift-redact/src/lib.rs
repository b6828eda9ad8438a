//! Masks secrets and pseudonymises names in text, for every output.
//!
//! A [`Redactor`] always masks secrets, and replaces names once it is told to
//! [`pseudonymise`](Redactor::pseudonymise). Give it whole objects and whole lines, and clip
//! afterwards: it recognises many secrets by what stands around them.
//!
//! ```
//! let mut redactor = mgsift_redact::Redactor::default();
//! let redaction = redactor.redact("login with password=hunter2 failed");
//! assert_eq!(redaction.text, "login with password=REDACTED failed");
//! assert_eq!(&redaction.text[redaction.map(28..34)], "failed");
//! ```

mod files;
mod kind;
mod names;
mod objects;
mod places;
mod redaction;
mod redactor;
mod secrets;
mod text;

pub use files::is_secret_file;
pub use kind::{Secret, SecretKind};
pub use names::{Names, pseudonym_parts};
pub use places::{LOG_MARKERS, Place, SECRET_PLACES};
pub use redaction::Redaction;
pub use redactor::Redactor;
pub use secrets::{find_secrets, is_secret_name};

/// What stands in place of a secret. It needs no quoting or escaping in YAML, JSON or a URL, and
/// it is valid base64.
pub const MASK: &str = "REDACTED";
