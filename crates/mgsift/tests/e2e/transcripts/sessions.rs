//! The sessions in `testdata/transcripts/sessions.yaml`, each with what the index must make of it.

use std::collections::BTreeMap;

use mgsift_archive::Input;
use mgsift_index::{Index, Kind, LogOrigin, Presence, time_of};
use serde::Deserialize;

use super::load;
use crate::support::root;

/// An object is written `Kind namespace/name`, and a field's path follows that after a space.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Case {
    name: String,
    files: BTreeMap<String, String>,
    /// `unknown`, `unset`, a value, or for a time the seconds before the collection.
    #[serde(default)]
    fields: BTreeMap<String, String>,
    /// `present`, `absent` or `not collected`.
    #[serde(default)]
    objects: BTreeMap<String, String>,
    /// Every log's origin, with its last line and that line's number.
    #[serde(default)]
    logs: Vec<String>,
}

fn presence<'a>(index: &'a Index, object: &str) -> Presence<'a> {
    let words: Vec<&str> = object.splitn(4, [' ', '/']).collect();
    index.presence(&Kind::parse(words[0]).expect("a kind"), words[1], words[2])
}

fn field(index: &Index, field: &str) -> String {
    let Presence::Present(object) = presence(index, field) else {
        return "no such object".into();
    };
    let path = field.rsplit(' ').next().unwrap_or_default();
    match (object.at(path), index.clock()) {
        (node, Some(clock)) if time_of(node).is_some() => {
            let age = time_of(node).map(|time| clock.now.duration_since(time).as_secs());
            format!("{}s ago", age.unwrap_or_default())
        }
        (node, _) if node.exists() => node.str().into(),
        _ if object.shows(path) => "unset".into(),
        _ => "unknown".into(),
    }
}

#[test]
fn each_session_is_read_as_expected() {
    let text = std::fs::read_to_string(root().join("testdata/transcripts/sessions.yaml"));
    let cases: Vec<Case> = serde_yaml::from_str(&text.expect("the cases")).expect("cases");
    let mut wrong = Vec::new();
    for case in cases {
        let files = case
            .files
            .into_iter()
            .map(|(path, text)| (path, text.into_bytes()))
            .collect();
        let index = load(Input::Files {
            name: "folder".into(),
            files,
        });
        let mut check = |what: &str, found: String, expected: &str| {
            if found != expected {
                wrong.push(format!(
                    "{}: {what} is {found:?}, not {expected:?}",
                    case.name
                ));
            }
        };
        for (path, expected) in &case.fields {
            check(path, field(&index, path), expected);
        }
        for (object, expected) in &case.objects {
            let found = match presence(&index, object) {
                Presence::Present(_) => "present",
                Presence::Absent(_) => "absent",
                Presence::NotCollected => "not collected",
            };
            check(object, found.into(), expected);
        }
        let logs = index.logs().iter().filter_map(|log| {
            let last = log.scan.tail().last()?;
            Some(match &log.origin {
                LogOrigin::Container(container, run) => {
                    format!("{container} {run:?} {} {}", last.number, last.text)
                }
                origin => format!("{origin:?} {} {}", last.number, last.text),
            })
        });
        check(
            "the logs",
            logs.collect::<Vec<_>>().join("; "),
            &case.logs.join("; "),
        );
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}
