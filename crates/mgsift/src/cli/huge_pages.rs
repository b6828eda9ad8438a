//! Has glibc keep the heap in huge pages. Faulting in small ones takes a tenth of a short run.

use std::ffi::OsString;
use std::os::unix::process::CommandExt;
use std::{env, fs, thread};

use super::restart;
use crate::memory;

const TUNABLES: &str = "GLIBC_TUNABLES";
/// Only memory that is reserved ahead gets huge pages, and a thread's heap holds at most 64 MiB.
const HUGE_PAGES: &str = "glibc.malloc.hugetlb=1:glibc.malloc.top_pad=67108864";

/// Each thread may leave most of a huge page unused.
const MOST_CORES: usize = 16;
const AMPLE_BYTES: u64 = 1 << 30;
/// A run on such a file takes seconds, and gains nothing.
const LARGE_BYTES: u64 = 96 << 20;
/// They run for long, and `shell` would hand the settings on to the user's programs.
const SERVERS: [&str; 3] = ["mcp", "serve", "shell"];

/// Returns only if this process is to do the work.
pub(super) fn restart_if_worthwhile() {
    if env::var_os(TUNABLES).is_none()
        && is_short_run(&Vec::from_iter(env::args_os().skip(1)))
        && has_memory_to_spare()
        && let Some(mut command) = restart::command()
    {
        // Should this fail, the run is only slower.
        let _ = command.env(TUNABLES, HUGE_PAGES).exec();
    }
}

/// The words are not parsed, since that would add half to the cost of a restart.
fn is_short_run(words: &[OsString]) -> bool {
    let is_server = |word: &OsString| SERVERS.iter().any(|server| word == server);
    let sizes = words.iter().filter_map(|word| fs::metadata(word).ok());
    let bytes = sizes.map(|it| it.len()).reduce(u64::saturating_add);
    bytes.is_some_and(|bytes| bytes < LARGE_BYTES) && !words.iter().any(is_server)
}

fn has_memory_to_spare() -> bool {
    !memory::is_reservation_capped()
        && memory::cap().is_none_or(|cap| cap >= AMPLE_BYTES)
        && thread::available_parallelism().is_ok_and(|cores| cores.get() <= MOST_CORES)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_run_that_ends_soon_is_restarted() {
        let folder = tempfile::tempdir().unwrap();
        for (name, length) in [
            ("small", 1),
            ("half", LARGE_BYTES / 2),
            ("large", LARGE_BYTES),
        ] {
            let file = fs::File::create(folder.path().join(name)).unwrap();
            file.set_len(length).unwrap();
        }
        for (line, is_short) in [
            ("./small", true),
            ("get ./ pods", true),
            ("./half ./small", true),
            ("./half ./half", false),
            ("./large", false),
            ("-n shop shell ./small", false),
            ("./missing", false),
            ("--version", false),
        ] {
            let word = |word: &str| match word.strip_prefix("./") {
                Some(name) => folder.path().join(name).into(),
                None => word.into(),
            };
            assert_eq!(
                is_short_run(&Vec::from_iter(line.split(' ').map(word))),
                is_short,
                "{line}"
            );
        }
    }
}
