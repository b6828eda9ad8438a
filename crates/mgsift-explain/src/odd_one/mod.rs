//! How what fails differs from what works, and what the failing have in common.

pub(crate) mod admission;
pub(crate) mod node;
pub(crate) mod replica;
