//! Tests of the public API.

mod errors;
mod formats;
mod harness;
mod pastes;
mod patterns;
mod properties;
mod scans;
mod summaries;
