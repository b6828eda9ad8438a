//! Runs the command in a child process under `ulimit -v`.
//!
//! A failed allocation aborts a Rust process, so only a parent can turn it into a refusal. And
//! glibc reserves 64 MiB of address space for each thread, unless it is told otherwise at start.

use std::env;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::ExitCode;

use bytesize::ByteSize;

use super::exit::{Exit, complain};
use super::restart;
use crate::memory;

const SIGABRT: i32 = 6;
/// What a stack that cannot grow ends in.
const SIGSEGV: i32 = 11;

/// How the child ended, or `None` if this process is to do the work.
pub(super) fn delegate() -> Option<ExitCode> {
    let cap = memory::address_space()?;
    let is_server = env::args_os()
        .nth(1)
        .is_some_and(|it| it == "serve" || it == "shell");
    let mut command = restart::command()?;
    command.env("MALLOC_ARENA_MAX", "1").env(
        "RAYON_NUM_THREADS",
        memory::affordable_threads()?.to_string(),
    );
    if is_server {
        // It must get the signals that are sent to this process. Should this fail, it runs here.
        let _ = command.exec();
        return None;
    }
    let status = command.status().ok()?;
    let code = match status.signal() {
        Some(SIGABRT | SIGSEGV) => {
            complain(format_args!(
                "error: stopped for lack of memory under a cap of {}; raise `ulimit -v`, or give a smaller input",
                ByteSize(cap)
            ));
            Exit::Refused as i32
        }
        // As a shell reports it.
        Some(signal) => 128 + signal,
        None => status.code().unwrap_or(Exit::Refused as i32),
    };
    Some(ExitCode::from(code as u8))
}
