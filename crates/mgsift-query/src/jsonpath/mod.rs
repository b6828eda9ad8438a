//! The JSONPath dialect of `kubectl`, which no general JSONPath library reads.
//!
//! Where `kubectl` fails on the data, as with an index past the end, a path here selects nothing.

mod parse;

use std::cmp::Ordering;
use std::collections::HashSet;

use serde_json::Value;

#[derive(Debug, thiserror::Error)]
#[error("cannot read the JSONPath {text:?}: {reason}")]
pub struct Error {
    text: String,
    reason: &'static str,
}

/// Text with `{path}`, `{"literal"}` and `{range path}…{end}` in it.
#[derive(Clone, Debug)]
pub struct Template(Vec<Piece>);

/// One path, as columns and `--sort-by` take it: the braces and the first dot are optional.
#[derive(Clone, Debug)]
pub struct Path(Vec<Step>);

#[derive(Clone, Debug)]
enum Piece {
    Text(String),
    Values(Path),
    Range(Path, Template),
}

#[derive(Clone, Debug)]
enum Step {
    Field(String),
    Children,
    /// The value itself and everything below it.
    Descendants,
    Index(i64),
    Slice {
        start: Option<i64>,
        end: Option<i64>,
        stride: usize,
    },
    Union(Vec<Path>),
    Exists(Path),
    /// The items for which the operands compare in one of these ways.
    Compare(Operand, &'static [Ordering], Operand),
}

#[derive(Clone, Debug)]
enum Operand {
    Path(Path),
    Literal(Value),
}

impl Template {
    pub fn render(&self, value: &Value) -> String {
        let pieces = self.0.iter().map(|piece| match piece {
            Piece::Text(text) => text.clone(),
            Piece::Values(path) => {
                let values: Vec<String> = path.select(value).into_iter().map(text_of).collect();
                values.join(" ")
            }
            Piece::Range(path, body) => {
                let items = path.select(value).into_iter();
                items.map(|item| body.render(item)).collect()
            }
        });
        pieces.collect()
    }

    /// What each of its pieces selects, as `-o jsonpath-as-json` prints it.
    pub fn selections(&self, value: &Value) -> Vec<Value> {
        let pieces = self.0.iter().flat_map(|piece| match piece {
            Piece::Text(text) if text.is_empty() => Vec::new(),
            Piece::Text(text) => vec![Value::from([text.as_str()])],
            Piece::Values(path) => vec![path.select(value).into_iter().cloned().collect()],
            Piece::Range(path, body) => {
                let items = path.select(value).into_iter();
                items.flat_map(|item| body.selections(item)).collect()
            }
        });
        pieces.collect()
    }
}

/// A string as it is, and anything else as JSON.
pub fn text_of(value: &Value) -> String {
    value
        .as_str()
        .map_or_else(|| value.to_string(), String::from)
}

impl Path {
    pub fn select<'a>(&self, value: &'a Value) -> Vec<&'a Value> {
        self.follow(vec![value])
    }

    fn follow<'a>(&self, values: Vec<&'a Value>) -> Vec<&'a Value> {
        self.0.iter().fold(values, |values, step| {
            let mut found: Vec<&Value> = match step {
                Step::Union(paths) => {
                    let branches = paths.iter().map(|path| path.follow(values.clone()));
                    branches.flatten().collect()
                }
                step => values.iter().flat_map(|value| step.take(value)).collect(),
            };
            // A CRD supplies paths too, and repeats would let one multiply its results at each step.
            let mut seen = HashSet::new();
            found.retain(|value| seen.insert(std::ptr::from_ref(*value)));
            found
        })
    }
}

impl Step {
    fn take<'a>(&self, value: &'a Value) -> Vec<&'a Value> {
        let items = value.as_array().map_or(&[][..], Vec::as_slice);
        let position = |index: i64| {
            let distance = usize::try_from(index.unsigned_abs()).unwrap_or(usize::MAX);
            match index {
                ..0 => items.len().checked_sub(distance),
                _ => Some(distance),
            }
        };
        match self {
            Self::Field(name) => value.get(name).into_iter().collect(),
            Self::Children => children(value).collect(),
            Self::Descendants => std::iter::once(value)
                .chain(children(value).flat_map(|child| self.take(child)))
                .collect(),
            Self::Index(index) => Vec::from_iter(position(*index).and_then(|at| items.get(at))),
            Self::Slice { start, end, stride } => items
                .iter()
                .take(end.map_or(usize::MAX, |end| position(end).unwrap_or(0)))
                .skip(start.and_then(position).unwrap_or(0))
                .step_by(*stride)
                .collect(),
            Self::Union(paths) => paths.iter().flat_map(|path| path.select(value)).collect(),
            Self::Exists(path) => items
                .iter()
                .filter(|item| !path.select(item).is_empty())
                .collect(),
            Self::Compare(left, accepted, right) => items
                .iter()
                .filter(|item| {
                    let operands = left.value(item).zip(right.value(item));
                    operands
                        .and_then(|(left, right)| compare(left, right))
                        .is_some_and(|order| accepted.contains(&order))
                })
                .collect(),
        }
    }
}

impl Operand {
    fn value<'a>(&'a self, item: &'a Value) -> Option<&'a Value> {
        match self {
            Self::Path(path) => path.select(item).first().copied(),
            Self::Literal(value) => Some(value),
        }
    }
}

fn children(value: &Value) -> impl Iterator<Item = &Value> {
    let values = value.as_object().into_iter().flat_map(|map| map.values());
    value.as_array().into_iter().flatten().chain(values)
}

fn compare(left: &Value, right: &Value) -> Option<Ordering> {
    match (left, right) {
        (Value::String(left), Value::String(right)) => Some(left.cmp(right)),
        (Value::Bool(left), Value::Bool(right)) => Some(left.cmp(right)),
        _ => left.as_f64()?.partial_cmp(&right.as_f64()?),
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;
    use serde_json::json;

    use super::*;

    fn sample() -> Value {
        json!({"a": [{"n": 1, "s": "x)]}"}, {"n": 2, "s": "y"}], "k.d": {"v": true}, "é": 3})
    }

    #[test]
    fn renders_what_the_recorded_answers_leave_out() {
        for (template, text) in [
            ("{.a[?(@.s==\"x)]}\")].n}", "1"),
            ("{.a[?(@.n<1.5)].n}{.a[?(@.n==\"2\")].n}", "1"),
            ("{.a[*]['n', 's']}", "1 2 x)]} y"),
            ("{['k.d'].v} {['k\\.d.v']} {.é}", "true true 3"),
            ("{.a[9].n}{.a[-9]}{.a[5:]}{.a[1:0]}", ""),
            ("{ .a[:-1].n }{'}\\n'}", "1}\n"),
            ("{range .a[*]}{.n},", "1,2,"),
            ("{..v}", "true"),
        ] {
            let parsed: Template = template.parse().unwrap();
            assert_eq!(parsed.render(&sample()), text, "{template}");
        }
    }

    #[test]
    fn refuses_broken_templates() {
        let deep = "{range .a}".repeat(100);
        for template in [
            "{.a",
            "{end}",
            "{.a[}",
            "{.a[x]}",
            "{.a[::0]}",
            "{\"a}",
            "{.a[?(@.n~1)]}",
            "{a}",
            &deep,
        ] {
            assert!(template.parse::<Template>().is_err(), "{template}");
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn never_panics(text in r#"\{[.a\[\]?()@*'"\\:,=<é0-2 -]{0,14}\}"#) {
            if let Ok(template) = text.parse::<Template>() {
                template.render(&sample());
            }
        }
    }
}
