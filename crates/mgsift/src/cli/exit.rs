//! How a command ends.

use std::fmt::Display;
use std::io::Write;
use std::panic::{self, AssertUnwindSafe};
use std::process::ExitCode;

use mgsift_diagnosis::Health;
use mgsift_report::printable;

/// The exit codes, which are a contract.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Exit {
    Sound = 0,
    Faulty = 1,
    Refused = 2,
    Unproven = 3,
}

impl From<Health> for Exit {
    fn from(health: Health) -> Self {
        match health {
            Health::Sound => Self::Sound,
            Health::Faulty => Self::Faulty,
            Health::Unproven => Self::Unproven,
        }
    }
}

/// Why a command did nothing. It ends with exit code 2.
#[derive(Debug)]
pub(super) struct Failure(String);

impl Failure {
    pub(super) fn new(message: impl Display) -> Self {
        Self(message.to_string())
    }

    pub(super) fn message(&self) -> &str {
        &self.0
    }
}

impl<E: std::error::Error> From<E> for Failure {
    fn from(error: E) -> Self {
        Self::new(error)
    }
}

/// Runs a command, and turns its failure or panic into a message and an exit code.
pub(super) fn guard(command: impl FnOnce() -> Result<Exit, Failure>) -> ExitCode {
    // A panic in one check or on one file is reported with the results, so it is not printed too.
    if std::env::var_os("RUST_BACKTRACE").is_none() {
        panic::set_hook(Box::new(|_| {}));
    }
    let crashed = |_| {
        Err(Failure::new(
            "internal error; run again with RUST_BACKTRACE=1 and report it",
        ))
    };
    let exit = panic::catch_unwind(AssertUnwindSafe(command))
        .unwrap_or_else(crashed)
        .unwrap_or_else(|failure| {
            complain(format_args!("error: {}", failure.message()));
            Exit::Refused
        });
    ExitCode::from(exit as u8)
}

/// Writes to standard error. Messages may quote the archive, so control characters are shown.
pub(super) fn complain(message: impl Display) {
    let mut stderr = std::io::stderr().lock();
    for line in super::plugin::reword_advice(&message.to_string()).lines() {
        // With standard error closed, there is nobody left to tell.
        let _ = writeln!(stderr, "{}", printable(line));
    }
}
