//! What is wrong with the keys of the ConfigMap.

use std::cmp::Reverse;

use jiff::Timestamp;
use mgsift_cluster::certificates::pem;
use mgsift_engine::wording::{listed, phrase};
use mgsift_engine::{Citation, Node, Object, Severity};

pub(super) const CA_KEY: &str = "requestheader-client-ca-file";
const CLIENT_CA_KEY: &str = "client-ca-file";
const USERNAME_KEY: &str = "requestheader-username-headers";
const GROUP_KEY: &str = "requestheader-group-headers";
/// kube-apiserver writes all of these or none.
pub(super) const PROXY_KEYS: [&str; 5] = [
    CA_KEY,
    USERNAME_KEY,
    GROUP_KEY,
    "requestheader-extra-headers-prefix",
    "requestheader-allowed-names",
];

pub(super) struct Fault {
    /// The rest of a sentence about the ConfigMap.
    pub(super) what: String,
    pub(super) severity: Severity,
    pub(super) citation: Citation,
    pub(super) since: Option<Timestamp>,
}

/// The gravest comes first.
pub(super) fn faults(map: &Object, now: Option<Timestamp>) -> Vec<Fault> {
    let data = map.at("data");
    let mut faults = Vec::from_iter(missing_keys(map));
    for (key, value) in data.entries() {
        faults.extend(match key {
            CA_KEY | CLIENT_CA_KEY => of_bundle(key, value, now),
            _ if key.starts_with("requestheader-") => of_list(key, value),
            _ => None,
        });
    }
    faults.sort_by_key(|fault| Reverse(fault.severity));
    faults
}

fn missing_keys(map: &Object) -> Option<Fault> {
    let data = map.at("data");
    let lacks = |key: &&str| !data.get(key).exists();
    let missing: Vec<&str> = PROXY_KEYS
        .into_iter()
        .chain([CLIENT_CA_KEY])
        .filter(lacks)
        .collect();
    let what = match missing.as_slice() {
        [] => return None,
        _ if PROXY_KEYS.iter().all(lacks) => format!("lacks {CA_KEY} and its four companion keys"),
        keys => format!("lacks {}", listed(keys, 5)),
    };
    let citation = match data.is_empty() {
        true => Citation::field(map.at("metadata.name"), "it has no data"),
        false => Citation::field(data, format!("no {} here", listed(&missing, 1))),
    };
    // Without the other keys, a proxied user is still known by name and groups.
    let vital = [CA_KEY, USERNAME_KEY, GROUP_KEY].iter().any(lacks);
    let severity = if vital {
        Severity::Error
    } else {
        Severity::Warning
    };
    Some(Fault {
        severity,
        ..Fault::new(what, citation)
    })
}

/// Rotation leaves old certificates in the bundle, so one that is valid is enough.
fn of_bundle(key: &str, value: Node<'_>, now: Option<Timestamp>) -> Option<Fault> {
    let text = value.str();
    if text.trim().is_empty() {
        return Some(Fault::new(
            format!("has an empty {key}"),
            Citation::field(value, "empty"),
        ));
    }
    if is_elided(text) {
        return None;
    }
    let unparsable = |citation| Fault::new(format!("has a {key} that cannot be parsed"), citation);
    let mut certificates = Vec::new();
    for (range, certificate) in pem::certificates(text) {
        match certificate {
            Some(certificate) => certificates.push((certificate, range)),
            None => {
                return Some(unparsable(Citation::fragment(
                    value,
                    range,
                    "not a certificate",
                )));
            }
        }
    }
    let Some((newest, range)) = certificates.iter().max_by_key(|(it, _)| it.not_after) else {
        return Some(unparsable(Citation::field(value, "no certificate here")));
    };
    if newest.not_after >= now? {
        return None;
    }
    let label = format!(
        "its newest certificate, {}, has expired",
        phrase(&newest.name, 80)
    );
    Some(Fault {
        since: Some(newest.not_after),
        ..Fault::new(
            format!("has a {key} that expired at {}", newest.not_after),
            Citation::fragment(value, range.clone(), label),
        )
    })
}

/// People and scrubbers cut certificates out of what they share.
fn is_elided(text: &str) -> bool {
    let text = text.to_ascii_lowercase();
    ["...", "…", "redacted", "<snip", "omitted"]
        .iter()
        .any(|mark| text.contains(mark))
}

fn of_list(key: &str, value: Node<'_>) -> Option<Fault> {
    // Readers take an empty value or `null` for an empty list.
    let names = match value.str() {
        "" => Ok(None),
        text => serde_json::from_str::<Option<Vec<String>>>(text),
    };
    let (what, label) = match names.map(Option::unwrap_or_default) {
        Err(_) => (
            format!("has a malformed {key}"),
            "not a JSON list of strings",
        ),
        Ok(names) if names.is_empty() && key == USERNAME_KEY => {
            (format!("has an empty {key}"), "no header can name the user")
        }
        Ok(_) => return None,
    };
    Some(Fault::new(what, Citation::field(value, label)))
}

impl Fault {
    fn new(what: String, citation: Citation) -> Self {
        Self {
            what,
            severity: Severity::Error,
            citation,
            since: None,
        }
    }
}
