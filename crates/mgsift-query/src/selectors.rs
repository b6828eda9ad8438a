//! Label and field selectors, in the syntax of `oc`.

use std::str::FromStr;

use mgsift_cluster::{LabelTest, Requirement, Selector};
use mgsift_document::Node;
use mgsift_index::{Event, Object, kinds};

#[derive(Debug, thiserror::Error)]
#[error("cannot read the selector term {term:?}: expected {expected}")]
pub struct Error {
    term: String,
    expected: &'static str,
}

/// The default selects everything.
#[derive(Clone, Debug, Default)]
pub struct LabelSelector(Selector<'static>);

/// Unlike an API server, it takes any field. The default selects everything.
#[derive(Clone, Debug, Default)]
pub struct FieldSelector(Vec<FieldTerm>);

#[derive(Clone, Debug)]
struct FieldTerm {
    path: String,
    equal: bool,
    value: String,
}

impl LabelSelector {
    pub fn matches(&self, object: &Object) -> bool {
        self.0.matches(object.at("metadata.labels"))
    }

    /// The values of an object that it tests.
    pub fn tested<'a>(&self, object: &'a Object) -> Vec<Node<'a>> {
        let requirements = self.0.requirements().iter();
        requirements.map(|it| object.label(&it.key)).collect()
    }
}

impl FromStr for LabelSelector {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let mut in_set = false;
        let terms = text.split(|character| {
            in_set = (in_set || character == '(') && character != ')';
            character == ',' && !in_set
        });
        let terms = terms.filter(|_| !text.trim().is_empty()).map(|term| {
            label_term(term.trim()).ok_or_else(|| Error {
                term: term.into(),
                expected: "key, !key, key=value, key!=value, key in (a,b) or key notin (a,b)",
            })
        });
        terms.collect::<Result<_, _>>().map(Self)
    }
}

fn label_term(term: &str) -> Option<Requirement<'static>> {
    let in_name = |it: char| it.is_ascii_alphanumeric() || "-_./".contains(it);
    let value = |text: &str| {
        text.trim()
            .chars()
            .all(in_name)
            .then(|| text.trim().to_owned())
    };
    let set = |text: &str| {
        let inside = text.trim().strip_prefix('(')?.strip_suffix(')')?;
        inside.split(',').map(value).collect::<Option<Vec<_>>>()
    };
    if let Some(key) = term.strip_prefix('!') {
        let key = value(key).filter(|key| !key.is_empty())?;
        return Some(Requirement::new(key, LabelTest::Absent));
    }
    let (key, rest) = term.split_at(term.find(|it| !in_name(it)).unwrap_or(term.len()));
    let signs = ["!=", "==", "=", ">", "<", "notin", "in", ""];
    let operation = |sign| Some((sign, rest.trim_start().strip_prefix(sign)?));
    let test = match signs.into_iter().find_map(operation)? {
        ("", "") => LabelTest::Exists,
        ("!=", operand) => LabelTest::NotIn(vec![value(operand)?]),
        ("==" | "=", operand) => LabelTest::Equals(value(operand)?),
        (">", operand) => LabelTest::Above(operand.trim().parse().ok()?),
        ("<", operand) => LabelTest::Below(operand.trim().parse().ok()?),
        ("notin", operand) => LabelTest::NotIn(set(operand)?),
        ("in", operand) => LabelTest::In(set(operand)?),
        _ => return None,
    };
    (!key.is_empty()).then(|| Requirement::new(key, test))
}

impl FieldSelector {
    pub fn matches(&self, object: &Object) -> bool {
        self.0.iter().all(|term| {
            let same = match term.field(object).as_str() {
                Some(text) => text == term.value,
                // Go leaves out zero values.
                None => matches!(term.value.as_str(), "" | "false" | "0"),
            };
            same == term.equal
        })
    }

    /// False if its record shows that an object does not match. Nothing is parsed.
    pub fn may_match(&self, object: &Object) -> bool {
        self.0.iter().filter(|term| term.equal).all(|term| {
            let recorded = match term.path.as_str() {
                "metadata.name" => Some(object.name()),
                "involvedObject.name" | "regarding.name" => {
                    Event::new(object).involved().map(|it| it.name)
                }
                _ => None,
            };
            recorded.is_none_or(|name| name == term.value)
        })
    }

    /// The values of an object that it tests.
    pub fn tested<'a>(&self, object: &'a Object) -> Vec<Node<'a>> {
        self.0.iter().map(|term| term.field(object)).collect()
    }

    /// A field that none of these objects has, and so may be misspelt.
    pub(crate) fn unknown_field(&self, objects: &[&Object]) -> Option<&str> {
        let is_unknown = |term: &&FieldTerm| !objects.iter().any(|it| term.field(it).exists());
        self.0
            .iter()
            .find(is_unknown)
            .map(|term| term.path.as_str())
    }
}

impl FieldTerm {
    fn field<'a>(&self, object: &'a Object) -> Node<'a> {
        // The two groups of events have their own names for the object.
        if let Some(("involvedObject" | "regarding", field)) = self.path.split_once('.')
            && *object.kind() == kinds::EVENT
        {
            let core = object.at("involvedObject");
            return if core.exists() {
                core
            } else {
                object.at("regarding")
            }
            .at(field);
        }
        object.at(match self.path.as_str() {
            "source" if *object.kind() == kinds::EVENT => "source.component",
            "status.successful" if *object.kind() == kinds::JOB => "status.succeeded",
            path => path,
        })
    }
}

impl FromStr for FieldSelector {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let mut escaped = false;
        let terms = text.split(|character| {
            let splits = character == ',' && !escaped;
            escaped = !escaped && character == '\\';
            splits
        });
        let terms = terms.filter(|term| !term.trim().is_empty()).map(|term| {
            let sides = term
                .split_once('=')
                .filter(|(path, _)| !matches!(path.trim(), "" | "!"));
            let (path, value) = sides.ok_or_else(|| Error {
                term: term.into(),
                expected: "field=value or field!=value",
            })?;
            let value = value.strip_prefix('=').unwrap_or(value);
            Ok(FieldTerm {
                path: path
                    .trim_end_matches('!')
                    .trim()
                    .trim_start_matches('.')
                    .into(),
                equal: !path.ends_with('!'),
                value: value
                    .replace("\\,", ",")
                    .replace("\\=", "=")
                    .replace("\\\\", "\\"),
            })
        });
        terms.collect::<Result<_, _>>().map(Self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn refuses_what_oc_refuses() {
        for text in [
            "=a", "a,", "a b", "a in b", "a in (b", "a>x", "!", "a=b=c", "!a=b",
        ] {
            assert!(text.parse::<LabelSelector>().is_err(), "{text}");
        }
        for text in ["a", "=a", "a=b,c"] {
            assert!(text.parse::<FieldSelector>().is_err(), "{text}");
        }
    }
}
