//! Finds the root cause in an OpenShift must-gather archive, offline.
//!
//! An [`Analysis`] does what `mgsift analyze` does, and gives a [`Report`] in which secrets are
//! masked in the same way.
//!
//! ```
//! use mgsift::{Analysis, Format, Health, Severity};
//!
//! # let archive = "../../testdata/lab/selector-downgrade.tar.gz";
//! let report = Analysis::new().run([archive])?;
//! for finding in report.findings() {
//!     println!("{}: {}", finding.rule(), finding.title());
//! }
//! assert_eq!(report.health(Severity::Error), Health::Faulty);
//! assert!(report.render(Format::Markdown)?.contains("selector"));
//! # Ok::<(), mgsift::Error>(())
//! ```
//!
//! To add checks, give it [rule files](Analysis::rules) or an [`Analyzer`] of your own.
//!
//! This API only grows. The `mgsift-*` crates behind it are internal, and change in any release.

#![warn(missing_docs)]

mod analysis;
mod catalogue;
mod cli;
mod custom;
mod error;
mod finding;
mod memory;
mod pipeline;
mod privacy;
mod report;

pub use analysis::Analysis;
#[doc(hidden)]
pub use cli::run_command_line;
pub use custom::{Analyzer, Cluster, Description, Fault, Field, Message, Object, Verdict};
pub use error::{Error, ErrorKind};
pub use finding::{Evidence, Finding, Risk, Severity};
pub use report::{Format, Health, Outcome, Problem, Report};
