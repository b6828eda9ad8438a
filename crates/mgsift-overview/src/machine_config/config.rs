//! One MachineConfig, decoded. What it shows is masked, and what it compares is not.

use std::collections::BTreeMap;

use mgsift_cluster::{ignition, pools};
use mgsift_index::{Index, Object, kinds};
use mgsift_redact::{MASK, Redactor};
use serde::Serialize;
use serde_json::{Value, json};

use crate::Gap;

const UNITS: &str = "/etc/systemd/system";

#[derive(Clone, Serialize)]
pub struct Config {
    pub name: String,
    /// All that is no file or unit, such as the image, kernel arguments and users, one on each line.
    pub settings: Lines,
    /// By path.
    pub entries: Vec<Entry>,
    pub lacked: Vec<Gap>,
    #[serde(skip)]
    pub(super) redactor: Option<Redactor>,
}

#[derive(Clone, Serialize)]
pub struct Entry {
    pub kind: EntryKind,
    pub path: String,
    /// Its mode, its owner, whether it is enabled, and the like.
    pub attributes: Lines,
    /// `None` if it has no contents, or they cannot be read.
    pub bytes: Option<usize>,
    /// In a rendered configuration, the MachineConfig that has the same today.
    pub origin: Option<String>,
    #[serde(skip)]
    pub(super) body: Body,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum EntryKind {
    File,
    Directory,
    Link,
    Unit,
    DropIn,
}

/// Lines of the form `key: value`.
#[derive(Clone, Default, Serialize)]
#[serde(transparent)]
pub struct Lines {
    pub shown: Vec<String>,
    #[serde(skip)]
    pub(super) plain: Vec<String>,
}

#[derive(Clone, PartialEq, Eq)]
pub(super) enum Body {
    Absent,
    Bytes(Vec<u8>),
    /// Why, and the source as it is written.
    Unreadable(&'static str, String),
}

/// What may be shown of an entry.
#[derive(Debug, PartialEq, Eq)]
pub enum Contents<'a> {
    Text(String),
    Binary(&'a [u8]),
    /// Why there is nothing to show, as the end of a sentence about the entry.
    None(&'static str),
}

impl Config {
    /// Without a redactor, nothing is masked.
    pub fn read(index: &Index, object: &Object, redactor: Option<&Redactor>) -> Self {
        let mut config = Self::decode(object, redactor);
        let pool = pools::pool_of_config(object.name())
            .and_then(|name| index.get(&kinds::MACHINE_CONFIG_POOL, "", name));
        let sources = pool
            .into_iter()
            .flat_map(super::sources)
            .filter_map(|name| index.get(&kinds::MACHINE_CONFIG, "", name));
        for source in sources.map(|it| Self::decode(it, None)) {
            for entry in &mut config.entries {
                if source
                    .at(&entry.path)
                    .is_some_and(|it| it.body == entry.body)
                {
                    entry.origin = Some(source.name.clone());
                }
            }
        }
        config
    }

    fn decode(object: &Object, redactor: Option<&Redactor>) -> Self {
        let mut spec = object.glance(|root| root.get("spec").to_json());
        let mut entries = BTreeMap::new();
        // Of two entries for one path, the later counts.
        let mut add = |kind, path: String, mut fields: Value, body: Body| {
            let earlier = entries.remove(&path).filter(|_| body == Body::Absent);
            let body = earlier.map_or(body, |it: Entry| it.body);
            if let Some(mode) = fields["mode"].as_u64() {
                fields["mode"] = format!("{mode:04o}").into();
            }
            let bytes = match &body {
                Body::Bytes(bytes) => Some(bytes.len()),
                _ => None,
            };
            let attributes = Lines::of(fields, redactor);
            entries.insert(
                path.clone(),
                Entry {
                    kind,
                    path,
                    attributes,
                    bytes,
                    origin: None,
                    body,
                },
            );
        };
        for (kind, list) in [
            (EntryKind::Directory, "directories"),
            (EntryKind::File, "files"),
            (EntryKind::Link, "links"),
        ] {
            for mut item in take_items(&mut spec, &format!("/config/storage/{list}")) {
                let (path, body) = (take_text(&mut item, "/path"), file_body(&mut item));
                add(kind, path.unwrap_or_default(), item, body);
            }
        }
        let unit_body = |unit: &mut Value| {
            take_text(unit, "/contents").map_or(Body::Absent, |it| Body::Bytes(it.into()))
        };
        for mut unit in take_items(&mut spec, "/config/systemd/units") {
            let path = format!(
                "{UNITS}/{}",
                take_text(&mut unit, "/name").unwrap_or_default()
            );
            for mut drop_in in take_items(&mut unit, "/dropins") {
                let (name, body) = (take_text(&mut drop_in, "/name"), unit_body(&mut drop_in));
                add(
                    EntryKind::DropIn,
                    format!("{path}.d/{}", name.unwrap_or_default()),
                    drop_in,
                    body,
                );
            }
            let body = unit_body(&mut unit);
            add(EntryKind::Unit, path, unit, body);
        }
        Self {
            name: object.name().into(),
            settings: Lines::of(spec, redactor),
            entries: entries.into_values().collect(),
            lacked: super::stripped(object).into_iter().collect(),
            redactor: redactor.cloned(),
        }
    }

    pub(super) fn at(&self, path: &str) -> Option<&Entry> {
        self.entries.get(
            self.entries
                .binary_search_by(|it| it.path.as_str().cmp(path))
                .ok()?,
        )
    }

    /// The entry with this path, or else those whose paths end in it, as a unit's does in its name.
    pub fn find(&self, path: &str) -> Vec<&Entry> {
        let end = format!("/{}", path.trim_start_matches('/'));
        match self.at(&end) {
            Some(exact) => vec![exact],
            None => self
                .entries
                .iter()
                .filter(|it| it.path.ends_with(&end))
                .collect(),
        }
    }

    pub fn contents<'a>(&self, entry: &'a Entry) -> Contents<'a> {
        let bytes = match &entry.body {
            Body::Absent => return Contents::None("has no contents in this MachineConfig"),
            Body::Unreadable(why, _) => return Contents::None(why),
            Body::Bytes(bytes) => bytes,
        };
        match (as_text(bytes), &self.redactor) {
            (Some(text), Some(redactor)) => Contents::Text(redactor.mask_file(&entry.path, text)),
            (Some(text), None) => Contents::Text(text.into()),
            (None, Some(redactor)) if redactor.is_secret_binary(&entry.path, bytes) => {
                Contents::None("is binary and may hold a credential; --show-secrets prints it")
            }
            (None, _) => Contents::Binary(bytes),
        }
    }
}

impl Entry {
    /// Whether it has any, be they readable or not.
    pub fn has_contents(&self) -> bool {
        self.body != Body::Absent
    }
}

pub(super) fn as_text(bytes: &[u8]) -> Option<&str> {
    str::from_utf8(bytes).ok().filter(|it| !it.contains('\0'))
}

/// Takes the inline contents out of a file's fields. An address to fetch them from stays there.
fn file_body(file: &mut Value) -> Body {
    let appended =
        (0..file["append"].as_array().map_or(0, Vec::len)).map(|at| format!("/append/{at}"));
    let (mut whole, mut failure) = (None::<Vec<u8>>, None);
    let is_appended = file["append"].as_array().is_some_and(|it| !it.is_empty());
    for part in ["/contents".into()].into_iter().chain(appended) {
        let Some(part) = file.pointer_mut(&part) else {
            continue;
        };
        match part["source"].as_str().filter(|it| !it.is_empty()) {
            Some(source) if source.starts_with("data:") => {
                match ignition::decode(source) {
                    Ok(bytes) => whole.get_or_insert_default().extend(bytes),
                    Err(why) => failure = Some(Body::Unreadable(why, source.into())),
                }
                // How it is encoded makes no difference on the node.
                *part = Value::Null;
            }
            Some(source) => {
                failure = Some(Body::Unreadable("is fetched from elsewhere", source.into()))
            }
            None => {}
        }
    }
    if is_appended {
        file["appended"] = true.into();
    }
    failure.or(whole.map(Body::Bytes)).unwrap_or(Body::Absent)
}

/// Takes the mappings out of a list. Anything else stays, and shows among the settings.
fn take_items(holder: &mut Value, pointer: &str) -> Vec<Value> {
    let list = holder.pointer_mut(pointer).and_then(Value::as_array_mut);
    list.map_or_else(Vec::new, |it| {
        it.extract_if(.., |item| item.is_object()).collect()
    })
}

fn take_text(holder: &mut Value, pointer: &str) -> Option<String> {
    holder
        .pointer_mut(pointer)
        .filter(|it| it.is_string())?
        .take()
        .as_str()
        .map(Into::into)
}

impl Lines {
    fn of(fields: Value, redactor: Option<&Redactor>) -> Self {
        let lines = |fields: &Value| {
            let mut lines = Vec::new();
            flatten("", fields, &mut lines);
            lines
        };
        let plain = lines(&fields);
        let Some(redactor) = redactor else {
            return Self {
                shown: plain.clone(),
                plain,
            };
        };
        let kind = &kinds::MACHINE_CONFIG;
        let mut shown = lines(
            &redactor.mask_object(kind.group(), kind.name(), json!({ "spec": fields }))["spec"],
        );
        for line in &mut shown {
            // These hold a key or a password under a name that does not say so.
            let key = line.split_once(": ").map_or("", |it| it.0);
            if key.ends_with("keyFile.source")
                || (key.contains("httpHeaders") && key.ends_with(".value"))
            {
                *line = format!("{key}: {MASK}");
            }
        }
        Self { shown, plain }
    }

    /// The value of a key.
    pub fn get(&self, key: &str) -> Option<&str> {
        self.shown
            .iter()
            .find_map(|line| line.strip_prefix(key)?.strip_prefix(": "))
    }
}

/// Items of a list get no numbers, so that adding one changes one line. What is empty is left out.
fn flatten(path: &str, value: &Value, lines: &mut Vec<String>) {
    match value {
        Value::Object(fields) => {
            for (key, field) in BTreeMap::from_iter(fields) {
                flatten(
                    format!("{path}.{key}").trim_start_matches('.'),
                    field,
                    lines,
                );
            }
        }
        Value::Array(items) => {
            for item in items {
                match item["name"].as_str() {
                    Some(name) => flatten(&format!("{path}[{}]", name.escape_debug()), item, lines),
                    None => flatten(path, item, lines),
                }
            }
        }
        Value::Null => {}
        Value::String(text) => lines.extend(text.lines().map(|line| format!("{path}: {line}"))),
        other => lines.push(format!("{path}: {other}")),
    }
}
