//! An in-memory index of a cluster's resources and log matches.
//!
//! [`load`] streams the inputs once. It keeps a small record of each object beside its compressed
//! text, reduces each log to tallies of the patterns that [`Needs`] watches, and records what was
//! collected, so that the [`Index`] can tell an absent object from one that nobody gathered.

mod attachment;
mod audited;
mod clock;
mod condition;
mod coverage;
mod error;
mod event;
mod excerpt;
mod index;
mod integrity;
mod kind;
pub mod kinds;
mod layout;
mod load;
mod log;
mod needs;
mod object;
mod packed_time;
mod packs;
mod persistence;
mod problem;
pub mod rbac;
mod shown;
mod status_change;
mod store;
mod strings;
mod transcript;
mod watch;
pub mod word;

pub use attachment::{
    Alert, AlertState, ApiRequest, Attachment, AttachmentKind, PriorityLevel, RouteBackend,
    RouterConfig, Server, Snippet, Target, TargetHealth,
};
pub use clock::{Clock, ClockBasis};
pub use condition::{Condition, Reading};
pub use coverage::{Listing, Presence, Proof};
pub use error::Error;
pub use event::{Event, Involved};
pub use excerpt::{Claim, Claims, ExcerptFormat, Member, Question, Unreadable};
pub use index::Index;
pub use kind::{Kind, Reach};
pub use layout::{Layout, below};
pub use load::{Limits, LogReader, Options, Strategy, load, load_with};
pub use log::{Container, Log, LogOrigin, Output, Run};
pub use mgsift_document::Source;
pub use mgsift_pack::Glob;
pub use needs::Needs;
pub use object::{Object, Owner, time_of};
pub use packs::{Declared, Footprint};
pub use persistence::Persistence;
pub use problem::{Problem, ProblemKind};
pub use status_change::StatusChange;
pub use store::Opening;
pub use watch::{Channel, Scope, Watch};
