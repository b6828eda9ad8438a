//! The certificates of one object, for its description.

use jiff::Timestamp;
use mgsift_cluster::certificates::{Details, decoded, pem};
use mgsift_engine::wording::counted;
use mgsift_index::Object;
use serde::Serialize;

use super::{Entry, State, search};

/// What base64 makes of `-----BEGIN CERT`.
const ENCODED_OPENING: &str = "LS0tLS1CRUdJTiBDRVJU";

/// A field with certificates, or a file that a MachineConfig writes.
#[derive(Clone, Debug, Serialize)]
pub struct Held {
    pub field: String,
    /// In their order.
    pub certificates: Vec<Judged>,
    /// How many more cannot be parsed.
    pub unreadable: usize,
}

#[derive(Clone, Debug, Serialize)]
pub struct Judged {
    #[serde(flatten)]
    pub details: Details,
    pub state: State,
}

pub fn held_by(object: &Object, now: Option<Timestamp>) -> Vec<Held> {
    let judged = |details: &Details| {
        let Entry { details, state, .. } = Entry::new(details, now);
        Judged { details, state }
    };
    let held = |contents: search::Contents| Held {
        certificates: contents.certificates.iter().flatten().map(judged).collect(),
        unreadable: (contents.certificates.iter().filter(|it| it.is_none())).count(),
        field: contents.field,
    };
    search::object(object).into_iter().map(held).collect()
}

/// A value with a count in place of its encoded certificates. `None` if it has none.
pub fn abridged(text: &str) -> Option<String> {
    let mark = |count: usize| format!("<{}>", counted(count, "certificate"));
    if text.starts_with(ENCODED_OPENING) && !text.contains(char::is_whitespace) {
        return Some(decoded(text).len()).filter(|it| *it > 0).map(mark);
    }
    let blocks = Vec::from_iter(pem::blocks(text, "CERTIFICATE").map(|(range, _)| range));
    // A bundle may name each of its members in a comment.
    let is_idle = |gap: &str| {
        gap.lines()
            .all(|it| it.trim().is_empty() || it.starts_with('#'))
    };
    let (mut short, mut end) = (String::new(), 0);
    for run in blocks.chunk_by(|one, next| is_idle(&text[one.end..next.start])) {
        short += &text[end..run.first()?.start];
        short += &mark(run.len());
        end = run.last()?.end;
    }
    (end > 0).then(|| (short + &text[end..]).trim_end().into())
}
