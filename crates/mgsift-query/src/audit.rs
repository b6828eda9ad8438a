//! The requests in audit logs, as they may be shown.

use jiff::{SignedDuration, Timestamp};
use mgsift_audit::{Entry, Line, Rows, Top};
use mgsift_cluster::Model;
use mgsift_index::{Index, LogOrigin, LogReader, Source};
use serde_json::Value;

use crate::{Mask, resource};

/// Hears the requests while an index is loaded.
pub enum Listener {
    Rows(Rows),
    Top(Top),
}

impl LogReader for Listener {
    fn wants(&self, _: &Source, _: &LogOrigin) -> bool {
        false
    }

    fn read(&self, _: &Source, _: &LogOrigin, _: &mut dyn std::io::BufRead) {}

    fn requests(&self, entries: &[Entry<'_>]) {
        match self {
            Self::Rows(rows) => rows.hear(entries),
            Self::Top(top) => top.hear(entries),
        }
    }
}

/// One request, masked.
pub struct Row {
    pub time: Timestamp,
    pub verb: String,
    /// Zero while there is no response. A login has its decision beside it.
    pub code: u16,
    pub refused_login: bool,
    pub latency: Option<SignedDuration>,
    pub user: String,
    pub target: String,
    /// `namespace/name`, or as much of that as it has.
    pub object: String,
    pub address: String,
    pub client: String,
}

/// The words of a filter on resources, with the plurals that `oc`'s other names stand for.
pub fn resource_words(words: &[String]) -> Vec<String> {
    let mut all = words.to_vec();
    for word in words {
        let (sign, rest) = word.split_at(usize::from(word.starts_with('!')));
        let (name, part) = rest.split_at(rest.find('/').unwrap_or(rest.len()));
        all.extend(resource::plurals(name).map(|plural| format!("{sign}{plural}{part}")));
    }
    all
}

/// Shows `mask` every user, so that each is replaced from the first line on.
pub fn teach(lines: &[Line], mask: &mut Mask) {
    for request in lines.iter().map(Line::request) {
        mask.learn_user(&request.user.text());
        mask.learn_user(&request.impersonated.text());
    }
}

pub fn row(line: &Line, mask: &mut Mask) -> Row {
    let request = line.request();
    let user = match request.impersonated.text() {
        other if other.is_empty() => request.user.text().into_owned(),
        other => format!("{} (as {other})", request.user.text()),
    };
    let object = format!("{}/{}", request.home(), request.name.text());
    Row {
        time: line.time,
        verb: mask.text(request.verb),
        code: request.code,
        refused_login: request.has_failed() && request.code < 400,
        latency: request.latency(),
        user: mask.text(&user),
        target: mask.text(&request.target()),
        object: mask.text(object.trim_matches('/')),
        address: mask.text(&request.address.text()),
        client: mask.text(request.client()),
    }
}

/// The whole event. Its bodies are masked as objects of their kind.
pub fn event(line: &Line, index: &Index, mask: &mut Mask) -> Value {
    let mut event: Value = serde_json::from_str(line.text()).unwrap_or_default();
    let kind = Model::new(index).target(&line.request()).kind;
    for key in ["requestObject", "responseObject"] {
        if let Some(body) = event.get_mut(key) {
            *body = mask.body(&kind, body.take());
        }
    }
    mask.json(&event)
}
