//! Tests that run the `mgsift` command as a user would.

mod bundle;
mod changes;
mod command_line;
mod custom_resources;
mod digging;
mod docs;
mod fast_paths;
mod independence;
mod inputs;
mod library;
mod links;
mod look_ups;
mod masking;
#[cfg(feature = "servers")]
mod mcp;
mod originals;
mod output_files;
mod packs;
mod planted;
mod plugin;
mod questions;
mod released;
mod report_wording;
mod rules;
mod scoreboard;
mod secrets;
#[cfg(all(unix, feature = "servers"))]
mod serving;
mod state;
mod support;
mod time;
mod transcripts;
mod verdicts;
