//! What a container's exit code means, for one that leaves no error.

/// Whether it is the code of SIGKILL or SIGTERM.
pub(super) fn is_from_outside(code: i64) -> bool {
    matches!(code, 137 | 143)
}

/// The meaning of a code, and what to do about it.
pub(super) fn explain(code: i64) -> Option<(&'static str, &'static str)> {
    const PROBE: &str = "The kubelet stops a container that fails its liveness or startup probe, so compare the probes with what the program serves and how long it takes to start.";
    const DEFECT: &str =
        "Go back to an image that worked, and report the crash to the program's owners.";
    const COMMAND: &str = "Compare the container's command with the files in its image.";
    Some(match code {
        0 => (
            "success",
            "It is restarted whenever it ends. Keep its program in the foreground, or run it as a Job. If a failing liveness probe stops it, correct the probe.",
        ),
        126 => ("its command cannot be run", COMMAND),
        127 => ("its command was not found", COMMAND),
        132 => (
            "SIGILL",
            "The program uses an instruction that the node's CPU lacks. Use an image that was built for that CPU.",
        ),
        134 => ("SIGABRT", DEFECT),
        135 => ("SIGBUS", DEFECT),
        137 => (
            "SIGKILL",
            "It was killed from outside: for failing a liveness or startup probe, or by the kernel for want of memory. Check its probes and its memory limit.",
        ),
        139 => ("SIGSEGV", DEFECT),
        143 => ("SIGTERM", PROBE),
        _ => return None,
    })
}
