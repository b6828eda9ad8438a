//! The way from an object to some of its fields.

use std::str::FromStr;

use crate::written_as_string;

/// As in `status.conditions[Ready].reason` or `spec.sinks[].secret.name`. It is never empty.
#[derive(Clone, Debug, PartialEq)]
pub struct FieldPath(Vec<Step>);

#[derive(Clone, Debug, PartialEq)]
pub enum Step {
    Key(String),
    /// `[]`: every item of a list, or value of a map.
    Each,
    /// `[Ready]`: the items of a list with this `type`, or the value of a map at this key.
    Pick(String),
}

impl FieldPath {
    pub fn steps(&self) -> &[Step] {
        &self.0
    }
}

impl FromStr for FieldPath {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let invalid =
            || format!("`{text}` is not a path such as status.phase or spec.sinks[].secret.name");
        let mut steps = Vec::new();
        let mut rest = text;
        loop {
            let (key, after) = rest.split_at(rest.find(['.', '[']).unwrap_or(rest.len()));
            if key.is_empty() || key.contains([' ', ']', '*']) {
                return Err(invalid());
            }
            steps.push(Step::Key(key.into()));
            rest = after;
            while let Some(opened) = rest.strip_prefix('[') {
                let (choice, after) = opened.split_once(']').ok_or_else(invalid)?;
                steps.push(match choice {
                    "" => Step::Each,
                    choice => Step::Pick(choice.into()),
                });
                rest = after;
            }
            if rest.is_empty() {
                return Ok(Self(steps));
            }
            rest = rest.strip_prefix('.').ok_or_else(invalid)?;
        }
    }
}

written_as_string!(FieldPath, "FieldPath", {
    "type": "string",
    "description": "Keys joined by dots. `[]` goes through a list or a map, and `[Ready]` picks the item of that type, or the value at that key."
});
