//! Does for the built-in packs what every run would otherwise do at its start.
//!
//! Each `pack.yaml` and each rule without its cases becomes JSON, which is read several times as
//! fast, and each of a rule's patterns gets its outline. `src/built_in.rs` includes the result.

use std::error::Error;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

use mgsift_regex::Outline;
use serde_yaml::Value;
use walkdir::WalkDir;

const PACKS: &str = "packs";
/// The keys of a rule that hold regular expressions.
const PATTERN_KEYS: [&str; 4] = ["messages", "unless", "recovered_by", "pattern"];

type Written = Result<String, Box<dyn Error>>;

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed={PACKS}");
    let mut code = "&[\n".to_owned();
    let directories = WalkDir::new(PACKS).min_depth(1).max_depth(1);
    for directory in directories.sort_by_file_name() {
        let directory = directory?;
        if directory.path().is_dir() {
            writeln!(code, "{},", pack(directory.path())?)?;
        }
    }
    let target = PathBuf::from(env::var("OUT_DIR")?).join("prepared.rs");
    Ok(fs::write(target, code + "]")?)
}

fn pack(directory: &Path) -> Written {
    let manifest = directory.join("pack.yaml");
    let mut code = format!(
        "PreparedPack {{ manifest: {}, rules: &[\n",
        file(&manifest)?
    );
    for entry in WalkDir::new(directory).sort_by_file_name() {
        let path = entry?.into_path();
        let is_yaml = path.extension().is_some_and(|it| it == "yaml");
        if is_yaml && path != manifest && !path.ends_with("healthy.yaml") {
            writeln!(code, "{},", file(&path)?)?;
        }
    }
    Ok(code + "] }")
}

fn file(path: &Path) -> Written {
    let blame = |error: &dyn Error| format!("{}: {error}", path.display());
    let text = fs::read_to_string(path).map_err(|error| blame(&error))?;
    let head = text.split("\ntests:").next().unwrap_or_default();
    let value: Value = serde_yaml::from_str(head).map_err(|error| blame(&error))?;
    let json = serde_json::to_string(&value).map_err(|error| blame(&error))?;
    let mut sources = Vec::new();
    add_patterns(&value["select"], false, &mut sources);
    // Loading the rule reports an invalid one, with its place.
    let outlined = sources
        .iter()
        .filter_map(|it| Some(pattern(it, &Outline::of(it).ok()?)));
    let patterns: String = outlined.collect();
    Ok(format!(
        "Prepared {{ path: {path:?}, json: {json:?}, patterns: &[{patterns}] }}"
    ))
}

fn add_patterns<'a>(value: &'a Value, is_pattern: bool, sources: &mut Vec<&'a str>) {
    match value {
        Value::String(source) if is_pattern => sources.push(source),
        Value::Sequence(items) => items
            .iter()
            .for_each(|it| add_patterns(it, is_pattern, sources)),
        Value::Mapping(entries) => entries.iter().for_each(|(key, value)| {
            add_patterns(value, PATTERN_KEYS.iter().any(|it| key == it), sources);
        }),
        _ => {}
    }
}

fn pattern(source: &str, outline: &Outline) -> String {
    let Outline {
        groups,
        digits_alike,
        ..
    } = outline;
    let literal = |bytes: &Vec<u8>| format!("b\"{}\",", bytes.escape_ascii());
    let choices =
        |choices: &Vec<Vec<u8>>| format!("&[{}],", String::from_iter(choices.iter().map(literal)));
    let required = String::from_iter(outline.required.iter().map(choices));
    format!(
        "PreparedPattern {{ source: {source:?}, groups: &{groups:?}, required: &[{required}], digits_alike: {digits_alike} }},"
    )
}
