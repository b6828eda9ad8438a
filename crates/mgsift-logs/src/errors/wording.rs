//! What the words of a message tell: whether something failed, and whether they say why.
//!
//! These are words of English and of the C library, and of no one program.

use std::sync::LazyLock;

use regex_automata::meta::Regex;

/// How much an error says.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Detail {
    /// Only that the program gives up: `Aborting`, `exit status 1`.
    Nothing,
    /// What failed.
    What,
    Why,
}

/// Words for a failure, whatever its cause.
const FAILURES: &str =
    "err|error|fail(?:ed|ure|ing)|fatal|panic|exception|unable to|cannot|can't|could not|couldn't";
/// Causes that mean a failure wherever they stand.
const FAULTS: &str = "refused|denied|forbidden|unauthorized|timed out|deadline exceeded|unreachable\
    |out of memory|no space left|no such (?:file|host|device|table)|no route to host|i/o timeout\
    |connection reset|broken pipe|not permitted|read-only file system|already in use\
    |too many (?:open files|connections|clients)|name or service not known|command not found\
    |bad gateway|service unavailable|gateway time-?out|segmentation fault|core dumped\
    |e(?:conn(?:refused|reset)|notfound|timedout|hostunreach|acces|noent|addrinuse|ai_again)";
/// Causes that calm lines name too.
const CAUSES: &str = "not ?found|no such|(?:doesn't|not) exist|please (?:set|provide|specify)|invalid|unknown|unrecogni[sz]ed\
    |unexpected|unsupported|undefined|unbound|illegal|malformed|missing|required|requires|must\
    |not (?:set|defined|specified|provided|allowed|supported|valid|a directory|writable|readable|compatible)\
    |is (?:empty|a directory)|incompatible|mismatch|corrupt\\w*|expired|exceed(?:s|ed)|insufficient|already\
    |too (?:many|large|long|old|new|small|low|short)|wrong|bad|syntax error|format error|authentication failed\
    |x509|because|no module named|has no|out of range|nil (?:pointer|map)|runtime error|interface conversion|closed channel|(?-i:fatal error: )";

fn regex(source: &str) -> Regex {
    // Listing the spellings of these many words in either case takes longer than it ever saves.
    let config = Regex::config().auto_prefilter(false);
    let regex = Regex::builder()
        .configure(config)
        .build(&format!("(?i-u){source}"));
    regex.expect("a valid regex")
}

/// Whether a message with no level, or a warning, reports a failure.
pub(super) fn fails(message: &str) -> bool {
    const NO_ERROR: [&str; 7] = ["<nil>", "null", "nil", "none", "false", "0 ", "0,"];
    static FAILURE: LazyLock<Regex> = LazyLock::new(|| {
        let words = format!(r"(?:^|[ :(\[\x22])(?:{FAILURES}|{FAULTS})(?:$|[ :,.=!)\]\x22])");
        let status = r"(?:HTTP(?:/[\d.]+\x22?)?|status(?:[ _]?code)?\x22?|returned|responded with)[ :=]+5\d\d\b";
        regex(&format!("{words}|{status}"))
    });
    FAILURE.find_iter(message).any(|word| {
        let value = message[word.end()..].trim_start_matches([' ', ':', '=', '"']);
        let before = message[..word.start()].rsplit(' ').next();
        let is_denied = value == "0" || NO_ERROR.iter().any(|it| value.starts_with(it));
        !is_denied && !matches!(before, Some("0" | "no" | "No" | "without"))
    })
}

/// Whether a message at the level of mere information says outright that something failed.
pub(super) fn states_failure(message: &str) -> bool {
    static STATED: LazyLock<Regex> = LazyLock::new(|| {
        regex(
            r#"^"?(?:failed|unable|error|cannot|could not) |[ "]err(?:or)?"?[=:]"(?u:[^"<])| (?:error|failed|failure): [a-z]"#,
        )
    });
    STATED.is_match(message) && fails(message)
}

pub(super) fn detail(message: &str) -> Detail {
    static WHY: LazyLock<Regex> = LazyLock::new(|| {
        // The second part is for the names of exceptions.
        regex(&format!(
            r"\b(?:{FAULTS}|{CAUSES})\b|(?:notfound|denied|unknownhost|nosuch\w+|outofmemory|nullpointer|nullreference|overflow|key|type|name|attribute|syntax|import|reference)(?:error|exception)"
        ))
    });
    static REFERRAL: LazyLock<Regex> = LazyLock::new(|| {
        regex(
            r"exit(?:ed|ing)?(?: with)?(?: error| exit)? (?:status|code)|non-zero (?:exit|code)|returned status|for (?:more )?(?:details|information)[ .]*$|(?:see|check|examine) (?:the )?(?:logs?|previous|above)|complete log|--help|giving up|^(?:exiting|aborting|shutting down)[ -9;-~]*$|context cancell?ed|closed network connection|server closed",
        )
    });
    const EMPTY_WORDS: &str = "a abort aborted aborting an app application attempts after be boot code command config \
        configuration contains continue could down due encountered err error errors exception execution exit exited \
        exiting fail failed failure fatal file found has in init initialization initialize is logs main master \
        module not now occurred of on open program process quitting retries run running s server service shutting start \
        starting startup stopping terminated terminating the to unable was will with worker";
    let is_empty = |word: &str| (EMPTY_WORDS.split(' ')).any(|it| it.eq_ignore_ascii_case(word));
    let mut words = (message.split_whitespace())
        .filter(|word| !word.contains(|it: char| it == '/' || it.is_ascii_digit()))
        .flat_map(|word| word.split(|it: char| !it.is_alphabetic()));
    if WHY.is_match(message) {
        Detail::Why
    } else if REFERRAL.is_match(message) || words.all(|word| word.is_empty() || is_empty(word)) {
        Detail::Nothing
    } else {
        Detail::What
    }
}

/// Whether it is the kind of error that any orderly shutdown brings.
pub(super) fn is_interruption(message: &str) -> bool {
    static INTERRUPTION: LazyLock<Regex> = LazyLock::new(|| {
        regex(
            "context cancell?ed|closed network connection|server closed|operation was cancell?ed\
            |keyboardinterrupt|signalexception|administrator command|sigterm|system is shutting down",
        )
    });
    INTERRUPTION.is_match(message)
}

/// Whether the program says that it was told to stop.
pub(super) fn is_told_to_stop(message: &str) -> bool {
    static TOLD: LazyLock<Regex> = LazyLock::new(|| {
        let signal = r"(?:sig(?:term|int|quit)\b|signal[ :=(\x22\x27]+(?:15|term|interrupt)|(?:shutdown|termination|terminated?) (?:signal|request)|signal to terminate)";
        let got = "(?:received|caught|got|handling)";
        regex(&format!(
            r"\b{got}\b[ -~]{{0,30}}{signal}|{signal}[ -~]{{0,20}}\b{got}\b"
        ))
    });
    TOLD.is_match(message)
}

/// Whether a calm line is about ending.
pub(super) fn is_winding_down(message: &str) -> bool {
    static ENDING: LazyLock<Regex> = LazyLock::new(|| {
        regex(
            r"\b(?:stop|shut|exit|clos(?:e|ing)|terminat|unload|unmount|clean|destroy|abort|(?:good)?bye|releas|paus)",
        )
    });
    ENDING.is_match(message)
}

/// Whether a calm line says that the program has got past its trouble.
pub(super) fn is_success(message: &str) -> bool {
    static SUCCESS: LazyLock<Regex> = LazyLock::new(|| {
        regex(
            r"\b(?:ready (?:to|for)|is (?:ready|up)|listening (?:on|at)|started|(?:re)?connected|connection established|succeeded|success(?:ful(?:ly)?)?|recovered)\b",
        )
    });
    SUCCESS.is_match(message) && !is_winding_down(message) && !message.contains("not ")
}

/// Whether it is the kubelet or `oc` that speaks, to say that there is no log.
pub(super) fn is_about_no_log(text: &str) -> bool {
    const OPENINGS: [&str; 10] = [
        "Request log error: ",
        "==== START logs for container ",
        "==== END logs for container ",
        "The container could not be located ",
        "unable to retrieve container logs for ",
        "failed to try resolving symlinks in path ",
        "failed to open log file ",
        "failed to create fsnotify watcher",
        "Error on reading termination message from logs",
        "Error on reading termination log",
    ];
    let text = (text.strip_prefix("Error from server (BadRequest): ")).unwrap_or(text);
    let is_of_container =
        text.starts_with("container \"") || text.starts_with("previous terminated container \"");
    OPENINGS.iter().any(|opening| text.starts_with(opening))
        || (is_of_container && text.contains("\" in pod \""))
}
