//! Starts this program anew, since glibc's allocator takes its settings only at the start.

use std::env;
use std::os::unix::process::CommandExt;
use std::process::Command;

/// Set for the new process, which does the work itself.
const IS_RESTARTED: &str = "MGSIFT_RESTARTED";

/// This process's own command line. `None` if it has been restarted already, or cannot be.
pub(super) fn command() -> Option<Command> {
    if env::var_os(IS_RESTARTED).is_some() {
        return None;
    }
    let program = env::current_exe().ok()?;
    // After `ld.so mgsift`, the system names the loader as the program.
    if program.file_name()?.to_string_lossy().contains(".so") {
        return None;
    }
    let (mut command, mut words) = (Command::new(program), env::args_os());
    command
        .arg0(words.next()?)
        .args(words)
        .env(IS_RESTARTED, "1");
    Some(command)
}
