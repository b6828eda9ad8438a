//! What an object says itself, in whatever wording.

pub(crate) mod crash_loop;
pub(crate) mod events;
mod exit_code;
pub(crate) mod failed_pods;
pub(crate) mod jobs;
pub(crate) mod lasting;
pub(crate) mod resource;
pub(crate) mod stuck;
