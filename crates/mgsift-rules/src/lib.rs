//! Compiles and tests rule files and packs, as analyzers.
//!
//! A [`RuleFile`] is read into the types of `format`, checked, and becomes a [`Rule`], which the
//! engine runs like any other check. `docs/writing-rules.md` describes the format.

mod built_in;
pub mod case;
mod catalogue;
mod complaint;
mod duration;
mod expression;
mod file;
mod folder;
mod format;
mod pack;
mod rule;
mod run;
mod source;
mod template;
mod topic;
mod validate;

pub use built_in::{built_in, built_in_packs};
pub use catalogue::{explanation, in_order, pack_reference, reference};
pub use complaint::Complaint;
pub use file::RuleFile;
pub use folder::Folder;
pub use format::schema;
pub use pack::{PackFile, pack_schema};
pub use rule::Rule;
