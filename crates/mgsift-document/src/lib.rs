//! YAML and JSON as trees with byte spans.
//!
//! Reading has two steps, because most objects in an archive are never looked at. [`skim`] finds
//! the documents and list items of a [`Text`], with a few fields of each, and passes over the
//! rest. [`Tree::parse`] then reads one of the [`Part`]s that it found. Every [`Node`] of the tree
//! knows its place in the text, down to a fragment of a folded or escaped string.
//!
//! ```
//! use mgsift_document::Tree;
//!
//! let source = "status:\n  message: 'it''s\n    down'\n";
//! let tree = Tree::parse_str(source)?;
//! let message = tree.root().at("status.message");
//! assert_eq!(message.str(), "it's down");
//! assert_eq!(&source[message.locate(5..9)], "down");
//! # Ok::<(), mgsift_document::Error>(())
//! ```

mod arena;
mod builder;
mod compact;
#[doc(hidden)]
pub mod differential;
mod error;
mod json;
mod lanes;
mod limits;
mod node;
mod part;
mod resolve;
mod scalar;
mod serialize;
mod skim;
mod source;
mod text;
mod tree;
mod want;
mod window;
mod yaml;

pub use builder::Builder;
pub use compact::{Compactor, Reparse};
pub use error::{Error, ErrorKind};
pub use limits::{Limits, Strategy};
pub use node::{Node, Shape};
pub use part::Part;
pub use skim::{Head, Probe, Skim, Skimmed, skim};
pub use source::Source;
pub use text::Text;
pub use tree::{ParseOptions, Tree};
pub use window::Window;
