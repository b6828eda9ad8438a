//! Rule files: those in the binary, and those in a directory.

use std::borrow::Cow;
use std::fs;
use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};
use mgsift_document::{Text, Tree};
use mgsift_engine::{Analyzer, Area};
use rayon::prelude::*;
use walkdir::WalkDir;

use crate::complaint::Mistake;
use crate::format::{self, Definition};
use crate::{Complaint, Rule, case, validate};

static BUILT_IN: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/rules");

/// Far more than any rule needs, and little enough to refuse an archive's file by mistake.
const LARGEST_FILE: u64 = 1 << 20;

/// The text of one rule.
#[derive(Debug)]
pub struct RuleFile {
    path: PathBuf,
    text: Cow<'static, str>,
}

/// The built-in rules. Every run pays for this, so it leaves their cases unread and their
/// expressions uncompiled: the tests have validated them.
pub fn built_in() -> Result<Vec<Rule>, Complaint> {
    let load = |file: RuleFile| {
        let head = file.text.split("\ntests:").next().unwrap_or_default();
        file.build(file.definition(head)?)
    };
    RuleFile::built_in().into_par_iter().map(load).collect()
}

impl RuleFile {
    pub fn new(path: impl Into<PathBuf>, text: impl Into<Cow<'static, str>>) -> Self {
        Self {
            path: path.into(),
            text: text.into(),
        }
    }

    /// In order of path.
    pub fn built_in() -> Vec<Self> {
        let files = BUILT_IN
            .dirs()
            .flat_map(Dir::files)
            .filter(|file| is_yaml(file.path()));
        files
            .map(|file| {
                Self::new(
                    Path::new("rules").join(file.path()),
                    String::from_utf8_lossy(file.contents()),
                )
            })
            .collect()
    }

    /// Every YAML file below a directory, in order of path, or the one file that `path` names.
    pub fn read_all(path: &Path) -> Result<Vec<Self>, Complaint> {
        let hidden = |entry: &walkdir::DirEntry| {
            entry.depth() > 0 && entry.file_name().as_encoded_bytes().starts_with(b".")
        };
        let mut files = Vec::new();
        let entries = WalkDir::new(path)
            .follow_links(true)
            .sort_by_file_name()
            .into_iter();
        for entry in entries.filter_entry(|entry| !hidden(entry)) {
            let entry = entry.map_err(|error| match error.io_error() {
                Some(cause) => unreadable(error.path().unwrap_or(path), cause),
                None => unreadable(path, &error),
            })?;
            if entry.file_type().is_file() && is_yaml(entry.path()) {
                files.push(Self::read(entry.path())?);
            }
        }
        if files.is_empty() {
            return Err(Complaint::new(format!(
                "{} holds no .yaml file",
                path.display()
            )));
        }
        Ok(files)
    }

    fn read(path: &Path) -> Result<Self, Complaint> {
        if fs::metadata(path).is_ok_and(|metadata| metadata.len() > LARGEST_FILE) {
            return Err(unreadable(
                path,
                "it is over 1 MiB, which is too large for a rule",
            ));
        }
        let text = Text::decode(fs::read(path).map_err(|error| unreadable(path, error))?);
        match text.first_invalid().map(|position| text.line(position)) {
            Some(line) => Err(unreadable(
                path,
                format_args!("line {line} is not valid UTF-8"),
            )),
            None => Ok(Self::new(path, text.as_str().to_owned())),
        }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Reads and validates the rule. Its ID must not be among those `taken`.
    pub fn compile(&self, taken: &[&str]) -> Result<Rule, Complaint> {
        let rule = self.build(self.definition(&self.text)?)?;
        validate::validate(&rule).map_err(|mistake| self.locate(mistake))?;
        let id = rule.describe().id;
        if taken.contains(&id) {
            return Err(self.locate(Mistake::new(
                "id",
                format!("another check already has the ID {id}"),
            )));
        }
        Ok(rule)
    }

    /// What is legal in this file's rule, but unwise.
    pub fn warnings(&self, rule: &Rule) -> Vec<Complaint> {
        self.as_warnings(validate::warnings(rule))
    }

    /// A warning for each field that the rule reads and none of its cases has.
    pub fn untested_fields(&self, rule: &Rule) -> Vec<Complaint> {
        let cases = self.text.split_once("\ntests:").unwrap_or_default().1;
        self.as_warnings(validate::untested_fields(rule, cases))
    }

    fn as_warnings(&self, mistakes: Vec<Mistake>) -> Vec<Complaint> {
        let located = mistakes.into_iter().map(|mistake| self.locate(mistake));
        located.map(Complaint::into_warning).collect()
    }

    /// Runs the cases of this file's rule, and returns a complaint for each that fails.
    pub fn test(&self, rule: &Rule) -> Vec<Complaint> {
        let failures = rule
            .cases()
            .iter()
            .enumerate()
            .filter_map(|(position, case)| {
                let failure = case.run(rule).err()?;
                Some(Mistake::new(
                    format!("tests.{position}.name"),
                    failure.to_string(),
                ))
            });
        let lacking = case::lacking(rule.cases()).map(|lack| Mistake::new("tests", lack));
        failures
            .chain(lacking)
            .map(|mistake| self.locate(mistake))
            .collect()
    }

    fn definition(&self, text: &str) -> Result<Definition, Complaint> {
        let read = serde_yaml::from_str::<Definition>(text);
        // Another version may have other keys, and its number is then the thing to report.
        let version = match &read {
            Ok(definition) => Some(definition.format),
            Err(_) => Tree::parse_str(text)
                .ok()
                .and_then(|tree| tree.root().get("format").as_u64()),
        };
        if let Some(version) = version.filter(|version| *version != format::VERSION) {
            let message = format!(
                "this mgsift reads rule format {}, not {version}",
                format::VERSION
            );
            return Err(self.locate(Mistake::new("format", message)));
        }
        read.map_err(|error| {
            let start = self
                .text
                .floor_char_boundary(error.location().map_or(0, |location| location.index()));
            let word = self.text[start..]
                .split([':', ',', ']', '}', '\n'])
                .next()
                .unwrap_or_default();
            let message = error.to_string();
            let message = message
                .rsplit_once(" at line ")
                .map_or(&*message, |(message, _)| message);
            Complaint::new(message.into()).at(&self.name(), &self.text, start..start + word.len())
        })
    }

    fn build(&self, definition: Definition) -> Result<Rule, Complaint> {
        let directory = self.path.parent().and_then(Path::file_name);
        let area = Area::ALL
            .iter()
            .find(|area| directory.is_some_and(|name| name == area.name()));
        Rule::new(definition, area.copied().unwrap_or(Area::Other))
            .map_err(|mistake| self.locate(mistake))
    }

    fn locate(&self, mistake: Mistake) -> Complaint {
        let span = Tree::parse_str(&self.text).map_or(0..0, |tree| {
            // A list of one may be written without its brackets.
            let steps = mistake.path.split('.');
            let node = steps.fold(tree.root(), |node, step| match step {
                "0" if node.as_str().is_some() => node,
                _ => node.at(step),
            });
            match (node.as_str(), mistake.within) {
                (Some(_), Some(within)) => node.locate(within),
                (Some(_), None) => node.span(),
                (None, _) => node.key_span(),
            }
        });
        Complaint::new(mistake.message).at(&self.name(), &self.text, span)
    }

    fn name(&self) -> Cow<'_, str> {
        self.path.to_string_lossy()
    }
}

fn is_yaml(path: &Path) -> bool {
    path.extension().is_some_and(|extension| {
        extension.eq_ignore_ascii_case("yaml") || extension.eq_ignore_ascii_case("yml")
    })
}

fn unreadable(path: &Path, cause: impl std::fmt::Display) -> Complaint {
    Complaint::new(format!("cannot read {}: {cause}", path.display()))
}
