//! Why a tool has no answer.

use std::fmt::Display;

/// The assistant reads it, and may call again with other arguments. It is not yet masked.
#[derive(Debug)]
pub(crate) struct Refusal(pub(crate) String);

impl Refusal {
    pub(crate) fn new(message: impl Display) -> Self {
        Self(message.to_string())
    }
}

impl<E: std::error::Error> From<E> for Refusal {
    fn from(error: E) -> Self {
        Self::new(error)
    }
}

/// The look-ups word their advice for a command line.
pub(crate) fn for_tools(advice: &str) -> String {
    const WORDINGS: [(&str, &str); 11] = [
        ("use -n or -A", "change or leave out `namespace`"),
        ("with -n:", "with `namespace`:"),
        ("\n  -n ", "\n  in namespace "),
        ("--all-pods shows", "`all_pods` shows"),
        ("--container and --previous", "`container` and `previous`"),
        ("with -u", "with `units`"),
        ("-u is for", "`units` is for"),
        ("--since (", "`since` ("),
        ("--until (", "`until` ("),
        ("-o json lists", "`count` lists"),
        (", or raise --max-retained-bytes", ""),
    ];
    (WORDINGS.iter()).fold(advice.to_owned(), |text, (old, new)| text.replace(old, new))
}
