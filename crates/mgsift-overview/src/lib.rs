//! The state of a cluster at a glance, for mgsift.

pub mod certificates;
mod gap;
mod spot;
pub mod upgrade;

pub use gap::Gap;
pub use spot::Spot;
