//! Look-ups on an indexed cluster.

pub mod absence;
pub mod access;
pub mod audit;
pub mod changes;
mod cited;
pub mod description;
pub mod diff;
pub mod errors;
pub mod events;
pub mod files;
pub mod go_template;
pub mod grep;
pub mod jsonpath;
mod loaded;
mod log_lines;
pub mod logs;
pub mod manifest;
mod moment;
mod place;
pub mod resource;
mod secrets;
pub mod selection;
pub mod selectors;
mod signature;
mod supply;
pub mod table;
pub mod timeline;
mod writers;

pub use loaded::{Kept, LoadError, Loaded, Reread};
pub use log_lines::{LogReading, TooManyLines};
pub use moment::{Moment, MomentError, parse_duration};
pub use place::Place;
pub use secrets::{Mask, Secrets};
pub use signature::Signature;
pub use supply::{Audited, Supply};
