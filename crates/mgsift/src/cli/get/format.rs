//! What `-o` and `--template` choose.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use mgsift_encoding::Encoding;
use mgsift_query::go_template::GoTemplate;
use mgsift_query::jsonpath::Template;
use mgsift_query::manifest::Managers;
use mgsift_query::table::CustomColumns;

use crate::cli::Failure;

/// No template is this long, so a larger file was named by mistake.
const LARGEST_FILE: u64 = 1 << 20;

type Malformed = Box<dyn std::error::Error + Send + Sync>;

/// The value of `-o`.
#[derive(Clone, Debug)]
pub(super) enum Choice {
    Whole(Format),
    File(Language, PathBuf),
    /// `--template` gives the text.
    AwaitsText(Language),
    /// `--template` names the file.
    AwaitsFile(Language),
}

#[derive(Clone, Debug)]
pub(super) enum Format {
    Table,
    Wide,
    Yaml,
    Json,
    Name,
    /// As in `oc`, a template sees `managedFields` without a flag. They are read only if it names them.
    Picked(Picker, Managers),
}

#[derive(Clone, Debug)]
pub(super) enum Picker {
    JsonPath(Template),
    JsonPathAsJson(Template),
    Go(GoTemplate),
    Columns(CustomColumns),
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Language {
    JsonPath,
    JsonPathAsJson,
    Go,
    Columns,
}

impl FromStr for Choice {
    type Err = Malformed;

    fn from_str(text: &str) -> Result<Self, Malformed> {
        let (name, value) = text
            .split_once('=')
            .map_or((text, None), |(name, value)| (name, Some(value)));
        let language = match (name, value) {
            ("wide", None) => return Ok(Self::Whole(Format::Wide)),
            ("yaml", None) => return Ok(Self::Whole(Format::Yaml)),
            ("json", None) => return Ok(Self::Whole(Format::Json)),
            ("name", None) => return Ok(Self::Whole(Format::Name)),
            ("jsonpath" | "jsonpath-file", _) => Language::JsonPath,
            ("jsonpath-as-json", _) => Language::JsonPathAsJson,
            ("go-template" | "go-template-file" | "template" | "templatefile", _) => Language::Go,
            ("custom-columns" | "custom-columns-file", _) => Language::Columns,
            _ => Err(
                "expected wide, yaml, json, name, jsonpath=TEMPLATE, go-template=TEMPLATE or custom-columns=HEADER:PATH,..., or one of the last three with -file=FILE",
            )?,
        };
        Ok(match (value, name.ends_with("file")) {
            (Some(path), true) => Self::File(language, path.into()),
            (Some(text), false) => Self::Whole(language.parse(text)?),
            (None, true) => Self::AwaitsFile(language),
            (None, false) => Self::AwaitsText(language),
        })
    }
}

impl Format {
    pub(super) fn new(choice: Option<&Choice>, template: Option<&str>) -> Result<Self, Failure> {
        match (choice, template) {
            (None, None) => Ok(Self::Table),
            (None, Some(text)) => Language::Go.parse(text),
            (Some(Choice::Whole(format)), None) => Ok(format.clone()),
            (Some(Choice::File(language, path)), None) => language.read(path),
            (Some(Choice::AwaitsText(language)), Some(text)) => language.parse(text),
            (Some(Choice::AwaitsFile(language)), Some(path)) => language.read(path.as_ref()),
            (Some(_), None) => Err("that format needs a value: -o FORMAT=VALUE".into()),
            (Some(_), Some(_)) => Err("--template goes with -o go-template or -o jsonpath".into()),
        }
        .map_err(Failure::new)
    }
}

impl Language {
    fn parse(self, text: &str) -> Result<Format, Malformed> {
        let picker = match self {
            Self::JsonPath => Picker::JsonPath(text.parse()?),
            Self::JsonPathAsJson => Picker::JsonPathAsJson(text.parse()?),
            Self::Go => Picker::Go(text.parse()?),
            Self::Columns => Picker::Columns(text.parse()?),
        };
        let managers = match text.contains("managedFields") {
            true => Managers::Shown,
            false => Managers::Omitted,
        };
        Ok(Format::Picked(picker, managers))
    }

    fn read(self, path: &Path) -> Result<Format, Malformed> {
        let read = || {
            let mut bytes = Vec::new();
            (File::open(path)?.take(LARGEST_FILE + 1)).read_to_end(&mut bytes)?;
            if bytes.len() as u64 > LARGEST_FILE {
                Err("it is too large for a template")?;
            }
            let (encoding, mark) = Encoding::of(&bytes);
            let text = encoding.decode(&bytes[mark..]).0.replace("\r\n", "\n");
            match self {
                Self::Columns => self.parse(&columns_in(&text)?),
                _ => self.parse(&text),
            }
        };
        read().map_err(|error| format!("{}: {error}", path.display()).into())
    }
}

/// A file of columns has a line of headers, and a line of paths.
fn columns_in(file: &str) -> Result<String, &'static str> {
    let mut lines = file.lines().map(|it| Vec::from_iter(it.split_whitespace()));
    match (lines.next(), lines.next()) {
        (Some(headers), Some(paths)) if headers.len() == paths.len() => {
            let columns = headers.iter().zip(paths);
            Ok(Vec::from_iter(columns.map(|(header, path)| format!("{header}:{path}"))).join(","))
        }
        _ => Err("expected a line of headers, and below it a path for each"),
    }
}
