//! `upgrade-check`, `certs`, `top`, `routes`, `machineconfig`, `ls` and `cat`.

mod certs;
mod files;
mod machine_config;
mod real;
mod routes;
mod top;
mod upgrade;

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::fs;
use std::path::PathBuf;

use serde_json::Value;
use tempfile::TempDir;

use crate::support::{Run, command, empty_folder, root, run};

const GATHER: &str = "testdata/questions/gather";

/// By the name of an object, perhaps after its kind, or of a file; and then by JSON pointer. The
/// empty pointer stands for a file's whole text.
type Edits = BTreeMap<String, BTreeMap<String, Value>>;

/// Runs a command line, quoted as for a shell, on one input.
fn ask(input: impl AsRef<OsStr>, line: &str) -> Run {
    let words = shlex::split(line).expect("balanced quotes");
    run(command().args(words).env("MGSIFT_FROM", input), b"")
}

/// A copy of the gather with edits, and without the files whose paths hold `removed`.
fn edited(edits: &Edits, removed: Option<&str>) -> TempDir {
    let (copy, gather) = (empty_folder(), root().join(GATHER));
    let mut unused = Vec::from_iter(edits.keys());
    let mut apply = |name: &str, value: &mut Value| {
        unused.retain(|it| *it != name);
        for (pointer, new) in edits.get(name).into_iter().flatten() {
            match (value.pointer_mut(pointer), pointer.rsplit_once('/')) {
                (Some(old), _) => *old = new.clone(),
                (None, Some((parent, key))) => {
                    value.pointer_mut(parent).expect(pointer)[key] = new.clone()
                }
                (None, None) => panic!("{pointer} is no pointer"),
            }
        }
    };
    let files = walkdir::WalkDir::new(&gather)
        .into_iter()
        .map(|it| it.expect("a file").into_path());
    for file in files.filter(|it| it.is_file()) {
        let path = PathBuf::from(file.strip_prefix(&gather).expect("a file of the gather"));
        let mut text = fs::read_to_string(&file).expect("text");
        let is_document = path
            .extension()
            .is_some_and(|it| it == "yaml" || it == "json");
        let mut value = if is_document {
            serde_yaml::from_str(&text).expect("YAML")
        } else {
            Value::from(&*text)
        };
        for item in value
            .get_mut("items")
            .and_then(Value::as_array_mut)
            .into_iter()
            .flatten()
        {
            let [kind, name] = [&item["kind"], &item["metadata"]["name"]]
                .map(|it| it.as_str().expect("text").to_owned());
            apply(&format!("{kind} {name}"), item);
            apply(&name, item);
        }
        apply(
            &path.file_name().expect("a name").to_string_lossy(),
            &mut value,
        );
        text = match value {
            Value::String(text) => text,
            _ if path.extension().is_some_and(|it| it == "json") => value.to_string(),
            _ => serde_yaml::to_string(&value).expect("YAML"),
        };
        if removed.is_none_or(|it| !path.to_string_lossy().contains(it)) {
            write(&copy, &path.to_string_lossy(), text);
        }
    }
    assert!(unused.is_empty(), "nothing is named {unused:?}");
    copy
}

/// A copy of the gather with edits that are written in YAML.
fn with(edits: &str) -> TempDir {
    edited(&serde_yaml::from_str(edits).expect("edits"), None)
}

fn write(folder: &TempDir, path: &str, contents: impl AsRef<[u8]>) {
    let path = folder.path().join(path);
    fs::create_dir_all(path.parent().expect("a folder")).expect("a new folder");
    fs::write(path, contents).expect("a new file");
}

/// The first item of a list whose field has a value.
#[track_caller]
fn item<'a>(list: &'a Value, field: &str, value: &str) -> &'a Value {
    let mut items = list.as_array().into_iter().flatten();
    items
        .find(|it| it[field] == value)
        .unwrap_or_else(|| panic!("no {value} in {list:#}"))
}

/// Its words, with one space between each two.
fn flowed(text: &str) -> String {
    Vec::from_iter(text.split_whitespace()).join(" ")
}

const LINES: [&str; 9] = [
    "upgrade-check",
    "certs --all",
    "top nodes",
    "top pods --containers",
    "routes --all",
    "machineconfig ls",
    "machineconfig ls worker",
    "machineconfig diff",
    "ls",
];

#[test]
fn every_answer_fits_a_screen_has_json_and_keeps_secrets() {
    for line in LINES {
        let (text, json) = (ask(GATHER, line), ask(GATHER, &format!("{line} -o json")));
        assert_eq!((text.code, json.code), (0, 0), "{text:?}");
        assert_eq!(json.json()["schema_version"], 1, "{line}");
        let fits = |it: &str| it.chars().count() <= 100 || line.ends_with("diff");
        assert!(text.stdout.lines().all(fits), "{}", text.stdout);
        assert!(
            ![text.stdout, json.stdout].concat().contains("Zq"),
            "{line}"
        );
    }
}

#[test]
fn an_input_that_is_named_like_a_command_is_still_analysed() {
    let folder = empty_folder();
    for name in [
        "upgrade-check",
        "certs",
        "top",
        "routes",
        "machineconfig",
        "mc",
        "ls",
        "cat",
    ] {
        fs::copy(
            root().join("testdata/incidents/scheduler-rbac.txt"),
            folder.path().join(name),
        )
        .unwrap();
        let analysed = run(
            command().current_dir(&folder).args([name, "-o", "json"]),
            b"",
        );
        assert!(analysed.json()["findings"].is_array(), "{analysed:?}");
    }
    let listed = run(
        command()
            .current_dir(&folder)
            .args(["ls", "-1", "--from", "."]),
        b"",
    );
    assert!(listed.stdout.starts_with("cat\ncerts\n"), "{listed:?}");
}
