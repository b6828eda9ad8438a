//! Recognises what a terminal mixes in with a command's output.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Chatter {
    /// A shell prompt or a Markdown fence, which separates one output from the next.
    Prompt,
    /// A warning or a log line of the client, which takes nothing from the output.
    Warning,
    /// The command failed, so its output may be incomplete.
    Error,
}

const ERRORS: &[&str] = &[
    "error: ",
    "Error: ",
    "ERROR: ",
    "Error from server",
    "Unable to connect to the server",
    "The connection to the server ",
    "command terminated with exit code",
];
const WARNINGS: &[&str] = &[
    "Warning: ",
    "WARNING: ",
    "warning: ",
    "Defaulted container ",
    "Defaulting container name ",
    "No resources found",
    "Cluster info dumped to ",
];

/// Classifies the line that `text` starts with.
pub(super) fn classify(text: &str) -> Option<Chatter> {
    let start = &text[..text.floor_char_boundary(200)];
    let line = start.lines().next()?;
    if ERRORS.iter().any(|prefix| line.starts_with(prefix)) {
        Some(Chatter::Error)
    } else if WARNINGS.iter().any(|prefix| line.starts_with(prefix)) || is_klog(line) {
        Some(Chatter::Warning)
    } else {
        is_prompt(line).then_some(Chatter::Prompt)
    }
}

/// As in `W1024 14:42:19.754299`.
fn is_klog(line: &str) -> bool {
    matches!(
        line.as_bytes(),
        [
            b'I' | b'W' | b'E',
            b'0' | b'1',
            b'0'..=b'9',
            b'0'..=b'3',
            b'0'..=b'9',
            b' ',
            _,
            _,
            b':',
            _,
            _,
            b':',
            ..
        ]
    )
}

/// As in `$ oc get`, `[me@host dir]$ oc get`, `me@host:~# oc get`, `sh-5.1# oc get` or `PS C:\> oc get`.
fn is_prompt(line: &str) -> bool {
    let is_command = |text: &str| {
        ["oc ", "kubectl ", "omc "]
            .iter()
            .any(|name| text.starts_with(name))
    };
    if line.starts_with("```")
        || is_command(line)
        || line.strip_prefix("+ ").is_some_and(is_command)
    {
        return true;
    }
    let mut signs = line.match_indices(['$', '#', '%', '>', '❯']);
    let Some((before, sign)) = signs.find_map(|(at, sign)| {
        matches!(line.as_bytes().get(at + sign.len()), None | Some(b' '))
            .then_some((&line[..at], sign))
    }) else {
        return false;
    };
    if before.is_empty() {
        return sign != "#";
    }
    let is_data = before.contains(": ")
        || before.starts_with([' ', '\t', '-', '#', '{', '"', '\''])
        || before.contains('"');
    !is_data
        && (before.contains('@')
            || before.contains("sh-")
            || before.starts_with("PS ")
            || before.starts_with('~'))
}
