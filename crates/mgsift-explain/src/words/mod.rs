//! What an object says itself, in whatever wording.

pub(crate) mod events;
pub(crate) mod failed_pods;
pub(crate) mod jobs;
pub(crate) mod lasting;
pub(crate) mod stuck;
