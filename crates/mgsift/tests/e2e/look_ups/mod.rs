//! `get`, `describe`, `why`, `events` and `can-i`.

mod can_i;
mod describe;
mod get;
mod habits;
mod privacy;
mod recorded;
mod why;

use std::ffi::OsStr;

use crate::support::{Run, command, run};

/// The gather that goes with the recorded answers of the real `oc`.
const SHOP: &str = "testdata/oc/cluster.tar.gz";

/// Runs a command line, quoted as for a shell, on one input.
fn look_up(input: impl AsRef<OsStr>, line: &str) -> Run {
    let words = shlex::split(line).expect("balanced quotes");
    run(command().args(words).env("MGSIFT_FROM", input), b"")
}

/// Runs a command line on objects that come through standard input.
fn look_up_in(objects: &str, line: &str) -> Run {
    let words = shlex::split(line).expect("balanced quotes");
    run(
        command().args(words).args(["--from", "-"]),
        objects.as_bytes(),
    )
}

/// Each line with its runs of blanks reduced to one.
fn squeezed(text: &str) -> Vec<String> {
    let squeeze = |line: &str| Vec::from_iter(line.split_whitespace()).join(" ");
    text.lines().map(squeeze).collect()
}
