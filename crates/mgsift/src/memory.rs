//! The caps on this process's memory, and what can be afforded under them.

use std::num::NonZeroUsize;

/// The least of the caps that `ulimit -v` and a container put on this process.
pub(crate) fn cap() -> Option<u64> {
    let container = read("/sys/fs/cgroup/memory.max").and_then(|max| max.trim().parse().ok());
    address_space().into_iter().chain(container).min()
}

/// How many threads fit under `ulimit -v`, which counts their stacks whether used or not.
pub(crate) fn affordable_threads() -> Option<NonZeroUsize> {
    const BYTES_A_THREAD: u64 = 256 << 20;
    let fitting = usize::try_from(address_space()? / BYTES_A_THREAD).unwrap_or(usize::MAX);
    let cores = std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
    NonZeroUsize::new(fitting.clamp(1, cores))
}

/// The cap that `ulimit -v` sets.
pub(crate) fn address_space() -> Option<u64> {
    soft_limit("Max address space")
}

/// Whether `ulimit -v` or `ulimit -d` is set. Both count memory that is reserved and never used.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
pub(crate) fn is_reservation_capped() -> bool {
    address_space()
        .or_else(|| soft_limit("Max data size"))
        .is_some()
}

fn soft_limit(name: &str) -> Option<u64> {
    let limits = read("/proc/self/limits")?;
    let line = limits.lines().find_map(|line| line.strip_prefix(name))?;
    line.split_whitespace().next()?.parse().ok()
}

fn read(path: &str) -> Option<String> {
    std::fs::read_to_string(path).ok()
}
