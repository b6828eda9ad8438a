//! Writes a scene's audit log.

use jiff::Timestamp;
use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::gather::period;
use crate::duration::Duration;

const MOST_REQUESTS: u32 = 100_000;

/// Requests that are alike, evenly spread like the lines of a log.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Requests {
    /// Several take turns.
    users: Vec<String>,
    verb: String,
    /// As `objectRef` has it.
    object: Map<String, Value>,
    /// 200 unless given.
    code: Option<u16>,
    /// Fields of the event, in place of the usual ones.
    #[serde(default)]
    with: Map<String, Value>,
    repeat: Option<u32>,
    from: Option<Duration>,
    until: Option<Duration>,
}

/// The log of `master-0`. It runs up to the collection.
pub(super) fn file(all: &[Requests], now: Timestamp) -> Result<Option<(String, Vec<u8>)>, String> {
    let mut events = Vec::new();
    for requests in all {
        let repeat = requests.repeat.unwrap_or(1).min(MOST_REQUESTS);
        let (first, last) = period(requests.from, requests.until, repeat, now)?;
        let step = last.duration_since(first) / (repeat.max(2) - 1) as i32;
        for (turn, user) in (0..repeat).zip(requests.users.iter().cycle()) {
            let time = first + step * turn as i32;
            let mut event = event(events.len(), user, &requests.verb, time);
            event["objectRef"] = requests.object.clone().into();
            event["responseStatus"]["code"] = requests.code.unwrap_or(200).into();
            for (key, value) in &requests.with {
                event[key] = value.clone();
            }
            events.push((time, event));
        }
    }
    events.push((now, event(events.len(), "system:apiserver", "get", now)));
    events.sort_by_key(|(time, _)| *time);
    let text: String = events.iter().map(|(_, it)| format!("{it}\n")).collect();
    let path = "audit_logs/kube-apiserver/master-0-audit.log";
    Ok((!all.is_empty()).then(|| (path.into(), text.into_bytes())))
}

fn event(id: usize, user: &str, verb: &str, time: Timestamp) -> Value {
    json!({
        "kind": "Event", "apiVersion": "audit.k8s.io/v1", "auditID": id.to_string(),
        "stage": "ResponseComplete", "requestURI": "/api", "verb": verb, "user": {"username": user},
        "requestReceivedTimestamp": time.to_string(), "stageTimestamp": time.to_string(),
    })
}
