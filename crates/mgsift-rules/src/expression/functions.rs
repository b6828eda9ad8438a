//! The operators and functions that read fields in place, or that know the cluster.

use std::cmp::Ordering;

use cel::common::ast::operators;
use mgsift_diagnosis::whole_quotes;
use mgsift_engine::{Cluster, Kind, components, joined, kinds};
use mgsift_index::Presence;
use regex::Regex;

use super::standard::{self, Standard};
use super::{Budget, Value};

#[derive(Debug)]
pub(super) enum Function {
    Not,
    Equals,
    Differs,
    Ordered(fn(Ordering) -> bool),
    In,
    Index,
    Add(Standard),
    Size,
    TextTest(fn(&str, &str) -> bool),
    Matches(Regex),
    Extract(Regex),
    FirstOf,
    Age,
    Condition,
    IsPlatform,
    OperatorOf,
    Gist,
    Get(Kind),
    IsAbsent(Kind),
    Objects(Kind),
    Behind(Kind),
    Standard(Standard),
}

/// How to call the functions that take a literal, or a fixed number of arguments.
const USAGES: [(&str, &str); 15] = [
    ("size", "size(list)"),
    ("contains", "text.contains('part')"),
    ("startsWith", "text.startsWith('part')"),
    ("endsWith", "text.endsWith('part')"),
    (
        "matches",
        "text.matches('regex'), with the regex written out",
    ),
    (
        "extract",
        "text.extract('regex'), with the regex written out",
    ),
    ("age", "age(time)"),
    ("condition", "condition('Type') or other.condition('Type')"),
    ("isPlatform", "isPlatform(namespace)"),
    ("operatorOf", "operatorOf(namespace)"),
    ("gist", "gist(error)"),
    ("get", "get('Kind', name) or get('Kind', namespace, name)"),
    (
        "isAbsent",
        "isAbsent('Kind', name) or isAbsent('Kind', namespace, name)",
    ),
    ("objects", "objects('Kind') or objects('Kind', namespace)"),
    ("behind", "behind('Kind', namespace, service)"),
];

impl Function {
    /// `count` includes the target of a method.
    pub(super) fn named(name: &str, count: usize, is_method: bool) -> Result<Self, String> {
        let standard = || {
            Standard::named(name, count, is_method).ok_or_else(|| {
                match USAGES.iter().find(|(known, _)| *known == name) {
                    Some((_, usage)) => format!("call it as {usage}"),
                    None => format!("there is no function `{name}`"),
                }
            })
        };
        Ok(match (name, count) {
            (operators::LOGICAL_NOT, 1) => Self::Not,
            (operators::EQUALS, 2) => Self::Equals,
            (operators::NOT_EQUALS, 2) => Self::Differs,
            (operators::LESS, 2) => Self::Ordered(Ordering::is_lt),
            (operators::LESS_EQUALS, 2) => Self::Ordered(Ordering::is_le),
            (operators::GREATER, 2) => Self::Ordered(Ordering::is_gt),
            (operators::GREATER_EQUALS, 2) => Self::Ordered(Ordering::is_ge),
            (operators::IN, 2) => Self::In,
            (operators::INDEX, 2) => Self::Index,
            (operators::ADD, 2) => Self::Add(standard()?),
            ("size", 1) => Self::Size,
            ("contains", 2) => Self::TextTest(|text, part| text.contains(part)),
            ("startsWith", 2) => Self::TextTest(|text, part| text.starts_with(part)),
            ("endsWith", 2) => Self::TextTest(|text, part| text.ends_with(part)),
            ("firstOf", _) => Self::FirstOf,
            ("age", 1) => Self::Age,
            ("condition", 2) => Self::Condition,
            ("isPlatform", 1) => Self::IsPlatform,
            ("operatorOf", 1) => Self::OperatorOf,
            ("gist", 1) => Self::Gist,
            _ => Self::Standard(standard()?),
        })
    }

    /// Pays in advance for the work that a call does on its arguments.
    pub(super) fn pay(&self, arguments: &[Value<'_>], budget: &Budget) -> Result<(), String> {
        match (self, arguments) {
            (Self::Equals | Self::Differs | Self::Ordered(_), _) => arguments
                .iter()
                .try_for_each(|side| budget.convert(side).map(drop)),
            (Self::In, [wanted, all]) => {
                let each = budget.convert(wanted)?;
                if all.is_list() {
                    budget.convert(all)?;
                }
                budget.read(each.saturating_mul(all.items()?.len()))
            }
            (Self::Add(_), [left, right]) if left.is_list() || right.is_list() => Ok(()),
            (Self::Add(function) | Self::Standard(function), _) => function.pay(arguments, budget),
            _ => budget.read(arguments.iter().map(Value::breadth).sum()),
        }
    }

    pub(super) fn call<'a>(
        &self,
        arguments: &[Value<'a>],
        cluster: &'a Cluster<'a>,
    ) -> Result<Value<'a>, String> {
        Ok(match (self, arguments) {
            (Self::Not, [value]) => Value::of(!value.truth()?),
            (Self::Equals, [left, right]) => Value::of(are_equal(left, right)),
            (Self::Differs, [left, right]) => Value::of(!are_equal(left, right)),
            (Self::Ordered(test), [left, right]) => {
                Value::of(left.compare(right)?.is_some_and(test))
            }
            (Self::In, [wanted, all]) => {
                Value::of(all.items()?.iter().any(|item| wanted.equals(item)))
            }
            (Self::Index, [owner, index]) => indexed(owner, index)?,
            (Self::Add(_), [left, right]) if left.is_list() || right.is_list() => {
                Value::list(left.items()?.iter().chain(right.items()?.iter()).cloned())
            }
            (Self::Size, [value]) => Value::of(match value.text() {
                Some(text) => text.chars().count(),
                None => value.items()?.len(),
            } as i64),
            (Self::TextTest(test), [text, part]) => Value::of(test(text.string()?, part.string()?)),
            (Self::Matches(regex), [text, _]) => Value::of(regex.is_match(text.string()?)),
            (Self::Extract(regex), [text, _]) => {
                let groups = regex.captures(text.string()?);
                let found = groups
                    .and_then(|groups| groups.iter().skip(1).flatten().next().or(groups.get(0)));
                Value::of(found.map_or("", |found| found.as_str()))
            }
            (Self::FirstOf, values) => {
                let first = values.iter().find(|value| !value.is_blank());
                first.or(values.last()).cloned().unwrap_or(Value::ABSENT)
            }
            (Self::Age, [time]) => {
                Value::of(cluster.age(time.timestamp()?).map(standard::duration))
            }
            (Self::Condition, [object, name]) => condition(object, name)?,
            (Self::IsPlatform, [namespace]) => {
                Value::of(components::is_platform(namespace.string()?))
            }
            (Self::OperatorOf, [namespace]) => {
                Value::of(components::operator_of(namespace.string()?).map(|it| it.name))
            }
            (Self::Gist, [error]) => {
                Value::of(whole_quotes(&joined::gist(error.string()?)).into_owned())
            }
            (Self::Get(kind), [_, namespace @ .., name]) => {
                let found = cluster
                    .index()
                    .get(kind, optional(namespace)?, name.string()?);
                found.map_or(Value::ABSENT, |object| Value::Field(object.root()))
            }
            (Self::IsAbsent(kind), [_, namespace @ .., name]) => {
                let presence = cluster
                    .index()
                    .presence(kind, optional(namespace)?, name.string()?);
                Value::of(!name.is_blank() && matches!(presence, Presence::Absent(_)))
            }
            (Self::Objects(kind), [_]) => Value::list(
                cluster
                    .objects(kind)
                    .map(|object| Value::Field(object.root())),
            ),
            (Self::Objects(kind), [_, namespace]) => {
                let objects = cluster.index().objects_in(kind, namespace.string()?);
                Value::list(objects.iter().map(|object| Value::Field(object.root())))
            }
            (Self::Behind(kind), [_, namespace, name]) => {
                let service = cluster.get(&kinds::SERVICE, namespace.string()?, name.string()?);
                let servers = service
                    .into_iter()
                    .flat_map(|it| cluster.model().servers(it));
                Value::list(
                    servers
                        .filter(|it| it.kind() == kind)
                        .map(|it| Value::Field(it.root())),
                )
            }
            (Self::Add(function) | Self::Standard(function), _) => function.call(arguments)?,
            _ => return Err("a function got the wrong number of arguments".into()),
        })
    }
}

/// What is absent equals a zero, on either side.
fn are_equal<'a>(left: &Value<'a>, right: &Value<'a>) -> bool {
    left.equals(right) || (right.is_absent() && right.equals(left))
}

fn optional<'v>(namespace: &'v [Value<'_>]) -> Result<&'v str, String> {
    namespace.first().map_or(Ok(""), Value::string)
}

/// Past either end of a list there is an absent value, as there is under an unknown key.
fn indexed<'a>(owner: &Value<'a>, index: &Value<'a>) -> Result<Value<'a>, String> {
    if let Value::Plain(cel::Value::Map(map)) = owner {
        // Numbers of different types are the same key, and so is a field that holds the number.
        let alike = || {
            let mut entries = map.map.iter();
            let entry =
                entries.find(|(key, _)| !index.is_absent() && index.equals(&Value::of(*key)));
            entry.map(|(_, value)| value)
        };
        let found = map.map.get(&index.key()?).or_else(alike);
        return Ok(found.map_or(Value::ABSENT, Value::of));
    }
    if !owner.is_list() {
        return if owner.is_absent() {
            Ok(owner.clone())
        } else {
            owner.field(index.string()?)
        };
    }
    let cel::Value::Int(position) = index.plain() else {
        return Err(index.is_not("an integer"));
    };
    let items = owner.items()?;
    let item = usize::try_from(position)
        .ok()
        .and_then(|position| items.get(position));
    Ok(item.cloned().unwrap_or(Value::ABSENT))
}

fn condition<'a>(object: &Value<'a>, name: &Value<'a>) -> Result<Value<'a>, String> {
    let conditions = object.field("status")?.field("conditions")?.items()?;
    let named = |condition: &&Value<'a>| {
        condition
            .field("type")
            .is_ok_and(|found| found.equals(name))
    };
    Ok(conditions
        .iter()
        .find(named)
        .cloned()
        .unwrap_or(Value::ABSENT))
}
