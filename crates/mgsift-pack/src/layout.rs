//! The files that a plug-in gather adds, known by the ends of their paths.

use std::str::FromStr;

use schemars::JsonSchema;
use serde::Deserialize;

use crate::written_as_string;

/// File systems allow no longer name. With the two limits below, it bounds the search for a match.
const LONGEST_SEGMENT: usize = 255;
const MOST_WILDCARDS: usize = 4;
const MOST_DESCENTS: usize = 2;

/// Some files, and what they hold.
#[derive(Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Files {
    pub path: PathPattern,
    #[serde(rename = "as")]
    pub content: Content,
    /// Where the path has no `{namespace}`.
    namespace: Option<String>,
    /// Where the path has no `{container}`.
    container: Option<String>,
    /// Where the path has no `{unit}`.
    unit: Option<String>,
    /// Where the path has no `{command}`. The file's name unless given.
    command: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Content {
    /// What a command printed at the collection.
    Output,
    /// A container's log. The path needs a `{pod}`.
    Log,
    /// The log of a container's previous run. The path needs a `{pod}`.
    PreviousLog,
    /// A node's log.
    Journal,
    /// Resources, as YAML or JSON.
    Objects,
    /// Nothing worth reading.
    Skip,
}

/// What a placeholder in a path stands for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Name {
    Namespace,
    Pod,
    Container,
    Node,
    Unit,
    Command,
}

/// The names that go with one file.
#[derive(Debug, Default)]
pub struct Names<'a>(Vec<(Name, &'a str)>);

/// The end of a path, since any directories may stand before a gather's root.
#[derive(Debug, PartialEq)]
pub struct PathPattern(Vec<Segment>);

#[derive(Debug, PartialEq)]
enum Segment {
    /// `**`
    Descent,
    One(Vec<Piece>),
}

#[derive(Debug, PartialEq)]
enum Piece {
    Text(String),
    Star,
    Placeholder(Name),
}

impl Files {
    /// `None` unless the path with these segments is one of the files.
    pub fn names<'a>(&'a self, segments: &[&'a str]) -> Option<Names<'a>> {
        let mut names = Names::default();
        if !ends_with(segments, &self.path.0, &mut names) {
            return None;
        }
        let given = [
            (Name::Namespace, &self.namespace),
            (Name::Container, &self.container),
            (Name::Unit, &self.unit),
            (Name::Command, &self.command),
        ];
        let given = given.map(|(name, value)| Some((name, value.as_deref()?)));
        names.0.extend(given.into_iter().flatten());
        Some(names)
    }
}

impl<'a> Names<'a> {
    pub fn get(&self, name: Name) -> Option<&'a str> {
        Some(self.0.iter().find(|(known, _)| *known == name)?.1)
    }
}

impl PathPattern {
    pub fn has(&self, name: Name) -> bool {
        let holds = |segment: &Segment| match segment {
            Segment::One(pieces) => pieces.contains(&Piece::Placeholder(name)),
            Segment::Descent => false,
        };
        self.0.iter().any(holds)
    }
}

/// Leaves `names` as they were unless it matches.
fn ends_with<'a>(path: &[&'a str], pattern: &[Segment], names: &mut Names<'a>) -> bool {
    match (pattern.split_last(), path.split_last()) {
        (None, _) => true,
        (Some((Segment::Descent, before)), _) => (0..=path.len())
            .rev()
            .any(|end| ends_with(&path[..end], before, names)),
        (Some((Segment::One(pieces), before)), Some((last, directories))) => {
            let known = names.0.len();
            let fits = last.len() <= LONGEST_SEGMENT
                && fills(last, pieces, names)
                && ends_with(directories, before, names);
            if !fits {
                names.0.truncate(known);
            }
            fits
        }
        (Some(_), None) => false,
    }
}

/// An earlier wildcard takes as much as it can, and a placeholder at least one character.
fn fills<'a>(text: &'a str, pieces: &[Piece], names: &mut Names<'a>) -> bool {
    let (name, after) = match pieces.split_first() {
        None => return text.is_empty(),
        Some((Piece::Text(start), after)) => {
            let rest = text.strip_prefix(start.as_str());
            return rest.is_some_and(|rest| fills(rest, after, names));
        }
        Some((Piece::Star, after)) => (None, after),
        Some((Piece::Placeholder(name), after)) => (Some(*name), after),
    };
    let ends = (usize::from(name.is_some())..=text.len()).rev();
    let mut splits = ends.filter_map(|end| text.split_at_checked(end));
    let Some((taken, _)) = splits.find(|(_, rest)| fills(rest, after, names)) else {
        return false;
    };
    names.0.extend(name.map(|name| (name, taken)));
    true
}

impl FromStr for PathPattern {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let segments: Vec<Segment> = text.split('/').map(segment).collect::<Result<_, _>>()?;
        let is_fixed = |segment: &Segment| match segment {
            Segment::One(pieces) => matches!(pieces.first(), Some(Piece::Text(_))),
            Segment::Descent => false,
        };
        if !segments.iter().any(is_fixed) {
            return Err("this would match the files of any gather: name a directory".into());
        }
        let descents = segments.iter().filter(|it| **it == Segment::Descent);
        if descents.count() > MOST_DESCENTS {
            return Err(format!("a path has at most {MOST_DESCENTS} `**`"));
        }
        Ok(Self(segments))
    }
}

fn segment(mut text: &str) -> Result<Segment, String> {
    match text {
        "" => return Err("a path has no `/` at its ends, and none doubled".into()),
        "**" => return Ok(Segment::Descent),
        _ => {}
    }
    let mut pieces = Vec::new();
    while !text.is_empty() {
        let (piece, rest) = if let Some(rest) = text.strip_prefix('*') {
            (Piece::Star, rest)
        } else if let Some(opened) = text.strip_prefix('{') {
            let (name, rest) = opened.split_once('}').ok_or("a `{` is never closed")?;
            (Piece::Placeholder(placeholder(name)?), rest)
        } else {
            let (fixed, rest) = text.split_at(text.find(['*', '{']).unwrap_or(text.len()));
            (Piece::Text(fixed.into()), rest)
        };
        pieces.push(piece);
        text = rest;
    }
    let wildcards = pieces.iter().filter(|it| !matches!(it, Piece::Text(_)));
    if wildcards.count() > MOST_WILDCARDS {
        return Err(format!("a segment has at most {MOST_WILDCARDS} wildcards"));
    }
    Ok(Segment::One(pieces))
}

fn placeholder(name: &str) -> Result<Name, String> {
    Ok(match name {
        "namespace" => Name::Namespace,
        "pod" => Name::Pod,
        "container" => Name::Container,
        "node" => Name::Node,
        "unit" => Name::Unit,
        "command" => Name::Command,
        _ => {
            let known = "namespace, pod, container, node, unit or command";
            return Err(format!("unknown name `{name}`, expected {known}"));
        }
    })
}

written_as_string!(PathPattern, "Path", {
    "type": "string",
    "description": "The end of a path. `*` is any text within a segment, `**` any segments, and {namespace}, {pod}, {container}, {node}, {unit} and {command} take a name from it."
});

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pattern_matches_the_end_of_a_path() {
        for (pattern, path, expected) in [
            ("vms/{pod}.log", "root/image/vms/a.b.log", Some("a.b")),
            ("vms/{pod}.log", "vms/a.log/more", None),
            ("vms/{pod}.log", "my-vms/a.log", None),
            ("vms/{pod}.log", "vms/.log", None),
            ("vms/{pod}-*.log", "vms/é-b-c.log", Some("é-b")),
            ("vms/{pod}/**/log", "vms/a/log", Some("a")),
            ("vms/{pod}/**/log", "vms/a/b/c/log", Some("a")),
            ("vms/{pod}/**", "x/vms/a/b/c", Some("a")),
            ("all/vms/{pod}", "vms/a", None),
        ] {
            let text = format!("{{path: '{pattern}', as: log}}");
            let files: Files = serde_yaml::from_str(&text).unwrap();
            let segments: Vec<&str> = path.split('/').collect();
            let pod = files.names(&segments).and_then(|it| it.get(Name::Pod));
            assert_eq!(pod, expected, "{pattern} on {path}");
        }
    }
}
