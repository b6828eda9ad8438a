//! The text of a rule or of a pack, and the places in it.

use std::borrow::Cow;
use std::fs;
use std::path::{Path, PathBuf};

use mgsift_document::{Text, Tree};
use serde::de::DeserializeOwned;

use crate::Complaint;
use crate::complaint::Mistake;
use crate::format::VERSION;

/// Far more than any rule needs, and little enough to refuse an archive's file by mistake.
const LARGEST_FILE: u64 = 1 << 20;

#[derive(Debug)]
pub(crate) struct Source {
    pub(crate) path: PathBuf,
    pub(crate) text: Cow<'static, str>,
}

impl Source {
    pub(crate) fn read(path: &Path) -> Result<Self, Complaint> {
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
            None => Ok(Self {
                path: path.into(),
                text: text.as_str().to_owned().into(),
            }),
        }
    }

    /// Whether the file is a mapping with this key.
    pub(crate) fn has_key(&self, key: &str) -> bool {
        Tree::parse_str(&self.text).is_ok_and(|tree| tree.root().get(key).exists())
    }

    /// Reads a file with a `format` key. `what` is `rule` or `pack`.
    pub(crate) fn parse_format<T: DeserializeOwned>(
        &self,
        what: &str,
        version_of: fn(&T) -> u64,
    ) -> Result<T, Complaint> {
        let read = self.parse::<T>();
        // Another version may have other keys, and its number is then the thing to report.
        let version = match &read {
            Ok(value) => Some(version_of(value)),
            Err(_) => Tree::parse_str(&self.text)
                .ok()
                .and_then(|tree| tree.root().get("format").as_u64()),
        };
        if let Some(version) = version.filter(|version| *version != VERSION) {
            let message = format!("this mgsift reads {what} format {VERSION}, not {version}");
            return Err(self.locate(Mistake::new("format", message)));
        }
        read
    }

    pub(crate) fn parse<T: DeserializeOwned>(&self) -> Result<T, Complaint> {
        serde_yaml::from_str(&self.text).map_err(|error| {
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

    pub(crate) fn locate(&self, mistake: Mistake) -> Complaint {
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

pub(crate) fn unreadable(path: &Path, cause: impl std::fmt::Display) -> Complaint {
    Complaint::new(format!("cannot read {}: {cause}", path.display()))
}
