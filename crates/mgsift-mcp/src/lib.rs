//! The Model Context Protocol server of mgsift.
//!
//! A tool turns its arguments into the request of the command with its name, and hands back that
//! command's JSON. Every answer then takes one path, which masks it, bounds it and marks it as data.

mod archive;
mod page;
mod refusal;
mod schema;
mod server;
mod session;
mod tools;

use mgsift_diagnosis::Report;
use mgsift_engine::Analyzer;
use mgsift_index::{Index, Needs};
use mgsift_query::{LoadError, Loaded};
use mgsift_redact::Redactor;
use mgsift_report::Redacted;

pub use server::{Error, serve};

/// What the user chose at the start: the inputs, the checks and the redaction.
pub trait Case: Send + Sync + 'static {
    /// Reads the inputs with the needs of the checks and these, and keeps every file. It is called once.
    fn load(&self, needs: Needs) -> Result<Loaded, LoadError>;

    /// How many bytes [`Self::load`] has read so far.
    fn bytes_read(&self) -> u64;

    fn checks(&self) -> &[&dyn Analyzer];

    /// Before redaction.
    fn diagnose(&self, index: &Index) -> Report;

    fn redact(&self, index: &Index, report: Report, redactor: &mut Redactor) -> Redacted;

    /// A redactor that knows the secrets of this cluster.
    fn secrets(&self, index: &Index) -> Redactor;

    /// One that replaces names and knows no secret, if the user asked for pseudonyms. There is no index
    /// when the inputs were refused.
    fn names(&self, index: Option<&Index>) -> Option<Redactor>;

    /// Called with that redactor after each answer, which may have issued pseudonyms.
    fn save_pseudonyms(&self, names: &Redactor);
}
