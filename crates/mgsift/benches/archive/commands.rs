//! The command lines that are held to their growth, and that a release is trained on.

use std::error::Error;
use std::path::Path;
use std::process::Command;

use crate::measure::{self, Run};

/// `IN` stands for the input, `SMALL` for its smaller size, and `OUT` for a file to write.
pub(crate) const COMMANDS: [&str; 24] = [
    "analyze IN",
    "analyze IN --all -o html",
    "analyze IN --redact -o json",
    "bundle IN --to OUT --force",
    "status --from IN",
    "upgrade-check --from IN",
    "certs --from IN",
    "top nodes --from IN",
    "top pods --from IN",
    "get pods -A -o wide --from IN",
    "describe pods -A --from IN",
    "describe nodes --from IN",
    "describe co --from IN",
    "why pods -A --from IN",
    "why nodes --from IN",
    "why co --from IN",
    "events -A --from IN",
    "can-i list pods --as ann --from IN",
    "grep e --from IN",
    "timeline --from IN",
    "errors --from IN",
    "diff IN IN",
    "diff SMALL IN",
    "sweep IN",
];

/// Runs a line that is written like those of [`COMMANDS`], and fails unless it gives an answer.
pub(crate) fn run(
    binary: &Path,
    line: &str,
    input: &Path,
    scratch: &Path,
) -> Result<Run, Box<dyn Error>> {
    let small = input.to_string_lossy().replace("-10x.tgz", "-1x.tgz");
    let output = scratch.join("bundle.tar.gz");
    let mut command = Command::new(binary);
    command.args(line.split(' ').map(|word| match word {
        "IN" => input.as_os_str(),
        "OUT" => output.as_os_str(),
        "SMALL" => small.as_ref(),
        word => word.as_ref(),
    }));
    let run = measure::run(&mut command)?;
    match run.has_answered() {
        true => Ok(run),
        false => Err(format!("`{line}` fails on {}", input.display()).into()),
    }
}
