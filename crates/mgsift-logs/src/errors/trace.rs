//! The shapes of the lines of a stack trace. All but [`is_filler`] take a line without its indentation.

pub(super) const TRACEBACK: &str = "Traceback (most recent call last)";
pub(super) const DIRECT_CAUSE: &str = "The above exception was the direct cause";

/// Whether a line can be dropped from the middle of a dump or of a usage text.
pub(crate) fn is_filler(payload: &str) -> bool {
    let text = payload.trim_end();
    text.is_empty()
        || text.starts_with('\t')
        || text.starts_with("  ")
        || text.ends_with("lags:")
        || is_frame(text.trim_start())
}

/// A call, its place in the source, or the heading of a stack.
pub(super) fn is_frame(text: &str) -> bool {
    const OPENINGS: [&str; 10] = [
        "created by ",
        "runtime stack:",
        "[signal ",
        "--- End of ",
        "stack backtrace:",
        "Stack backtrace:",
        "Stack trace:",
        "note: run with `RUST_BACKTRACE",
        "note: Some details are omitted",
        "...",
    ];
    let is_numbered = || {
        let number = match text.strip_prefix('#') {
            Some(rest) => rest.split(' ').next(),
            None => {
                (text.split_once(':')).and_then(|(it, rest)| rest.starts_with(" 0x").then_some(it))
            }
        };
        number.is_some_and(|number| number.parse::<u32>().is_ok())
    };
    is_sure_frame(text)
        || OPENINGS.iter().any(|opening| text.starts_with(opening))
        || is_go_call(text)
        || is_numbered()
}

/// A frame that no other text looks like.
pub(super) fn is_sure_frame(text: &str) -> bool {
    let (first, rest) = text.split_once(' ').unwrap_or((text, ""));
    match first {
        "at" => {
            let call = rest.trim_start_matches("async ").trim_start_matches("new ");
            let (name, place) = call.split_once(' ').unwrap_or((call, ""));
            let is_name = !name.starts_with(|first: char| first.is_ascii_digit());
            let has_path = name.contains(['.', '/']) && call.contains(['(', ':']);
            is_name && (has_path || place.starts_with('('))
        }
        "from" => rest.contains(":in "),
        "File" => rest.starts_with('"') && rest.contains("\", line "),
        "goroutine" => rest.ends_with("]:"),
        _ => is_go_place(text),
    }
}

/// `/src/main.go:10 +0x1d`
fn is_go_place(text: &str) -> bool {
    let (place, rest) = text.split_once(' ').unwrap_or((text, "+0x"));
    let is_source = |(file, line): (&str, &str)| {
        (file.ends_with(".go") || file.ends_with(".s")) && line.parse::<u32>().is_ok()
    };
    place.rsplit_once(':').is_some_and(is_source) && rest.starts_with(['+', 'f'])
}

/// `main.(*Server).Run(0xc000123456, {0x1, 0x2})`, or the name alone.
fn is_go_call(text: &str) -> bool {
    let called = text.strip_suffix(')').and_then(|it| it.rsplit_once('('));
    let (name, arguments) = called.unwrap_or((text, ""));
    let is_argument = |byte: u8| byte.is_ascii_hexdigit() || b"x{}, .?_".contains(&byte);
    (name.contains('.') || (name == "panic" && called.is_some()))
        && name.starts_with(|first: char| first.is_ascii_lowercase())
        && !name.contains([' ', ':', '=', '"'])
        && !name.ends_with('.')
        && !is_exception(name)
        && arguments.bytes().all(is_argument)
}

/// What a line names as the cause of the exception above it.
pub(super) fn cause(text: &str) -> Option<&str> {
    let marks = ["Caused by:", "---> ", "[cause]: ", "Caused By:"];
    let rest = marks.iter().find_map(|mark| text.strip_prefix(mark))?;
    Some(innermost(rest.trim_start()))
}

/// Older releases of .NET put all inner exceptions on one line.
pub(super) fn innermost(text: &str) -> &str {
    text.rsplit(" ---> ").next().unwrap_or(text)
}

/// The rest of a line with which a runtime gives up on a program.
pub(super) fn uncaught(text: &str) -> Option<&str> {
    const OPENINGS: [&str; 4] = [
        "Unhandled exception. ",
        "Unhandled Exception: ",
        "Uncaught ",
        "terminate called ",
    ];
    if let Some(thread) = text.strip_prefix("Exception in thread \"") {
        return thread.split_once("\" ").map(|(_, rest)| rest);
    }
    let is_rust = text.starts_with("thread '") && text.contains(" panicked at ");
    let is_ruby = text.contains(":in ") && text.contains("': ");
    let is_signal =
        text.starts_with("SIG") && text.split_once(": ").is_some_and(|it| it.0.len() < 8);
    match OPENINGS.iter().find_map(|it| text.strip_prefix(it)) {
        None if is_ruby => text.split_once("': ").map(|(_, rest)| rest),
        None => (is_rust || is_signal).then_some(text),
        rest => rest,
    }
}

/// Whether a message starts with the name of an exception's type.
pub(super) fn is_exception(message: &str) -> bool {
    let end = message.find([':', ' ']).unwrap_or(message.len());
    let (name, rest) = message.split_at(end);
    let is_type = ["Exception", "Error", "Throwable"].iter().any(|ending| {
        (name.strip_suffix(ending)).is_some_and(|stem| !stem.is_empty() && !stem.ends_with('.'))
    });
    let is_word = |it: char| it.is_alphanumeric() || "._$".contains(it);
    let is_heading = rest.is_empty()
        || rest.starts_with(':')
        || rest.starts_with(" [")
        || rest.starts_with(" (");
    (is_type || name.ends_with(".Exception")) && name.chars().all(is_word) && is_heading
}

/// Lines that a runtime prints around an error, which say nothing themselves.
pub(super) fn is_decoration(text: &str) -> bool {
    const OPENINGS: [&str; 6] = [
        "Node.js v",
        "(Use `node --trace",
        "During handling of the above exception",
        DIRECT_CAUSE,
        "Emitted 'error' event",
        "(Background on this error at",
    ];
    !text.contains(char::is_alphanumeric) || OPENINGS.iter().any(|it| text.starts_with(it))
}
