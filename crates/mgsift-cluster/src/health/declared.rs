//! The health of a kind as its pack declares it, which overrules the conventions.

use mgsift_document::Node;
use mgsift_index::{Condition, Object, time_of};
use mgsift_pack::{Glob, HealthField, Step};

use super::sign::{Meaning, Sign};
use crate::declared::Held;

/// A field with a value that its pack lists.
struct Listed<'a> {
    field: Held<'a>,
    /// `None` for a healthy value.
    sign: Option<Sign<'a>>,
}

/// Whether a type of condition says nothing of this object's health.
pub(super) fn ignores(object: &Object, condition: &str) -> bool {
    let declared = object.declared().health.iter();
    let mut ignored = declared.flat_map(|it| it.ignore_conditions.iter());
    ignored.any(|name| name.matches(condition))
}

/// The fields outside its conditions in which an object says why it is not well.
pub fn declared_messages(object: &Object) -> Vec<Node<'_>> {
    let signs = listed(object).into_iter().filter_map(|it| it.sign);
    let unwell = signs.filter(|sign| sign.meaning <= Meaning::PartialFailure);
    unwell.filter_map(|sign| sign.message).collect()
}

pub(super) fn amend<'a>(
    object: &'a Object,
    general: Option<Vec<Sign<'a>>>,
) -> Option<Vec<Sign<'a>>> {
    let listed = listed(object);
    if listed.is_empty() {
        return general;
    }
    let mut others = general.unwrap_or_default();
    others.retain(|sign| {
        let is_cited = |node: Node<'_>| node.exists() && node.span() == sign.node.span();
        let mut fields = listed.iter().map(|it| it.field);
        !fields.any(|it| is_cited(it.value) || is_cited(it.holder.get("type")))
    });
    let mut signs: Vec<Sign<'a>> = listed.into_iter().filter_map(|it| it.sign).collect();
    let has = |meaning| signs.iter().any(|sign| sign.meaning == meaning);
    if has(Meaning::Pause) {
        // What is stopped on purpose is not ready, and may say so in any words.
        signs.retain(|sign| sign.meaning == Meaning::Pause);
        return Some(signs);
    }
    if has(Meaning::Progress) {
        let unready = others
            .iter_mut()
            .filter(|it| it.meaning == Meaning::Unready);
        unready.for_each(|sign| sign.meaning = Meaning::Progress);
    }
    signs.append(&mut others);
    Some(signs)
}

fn listed(object: &Object) -> Vec<Listed<'_>> {
    let mut listed = Vec::new();
    for declared in &object.declared().health {
        let Some(path) = declared.field.as_ref().map(|it| it.steps()) else {
            continue;
        };
        let why = declared.message.as_ref().map(|it| it.steps());
        // Where both paths go through one list, an item's own message goes with its field.
        let pairs = path.iter().zip(why.unwrap_or_default());
        let shared = pairs.take_while(|(a, b)| a == b).count();
        let forks = Held::all_in(object, &path[..shared.max(1)]);
        for fork in forks {
            let message = why.map(|why| match shared {
                0 => Held::all_in(object, why),
                _ => fork.all_below(&why[shared..]),
            });
            for field in fork.all_below(&path[shared.max(1)..]) {
                let Some(meaning) = meaning(declared, field.value) else {
                    continue;
                };
                let stated = message.iter().flatten().map(|it| it.value);
                let message = { stated }.find(|it| !it.str().is_empty());
                let sign = meaning.map(|meaning| sign(object, path, meaning, field, message));
                listed.push(Listed { field, sign });
            }
        }
    }
    listed
}

/// `None` for a value that is not listed. An exact value wins over a wildcard.
fn meaning(declared: &HealthField, value: Node<'_>) -> Option<Option<Meaning>> {
    let value = value.as_str().filter(|value| !value.is_empty())?;
    let lists = [
        (&declared.healthy, None),
        (&declared.progressing, Some(Meaning::Progress)),
        (&declared.suspended, Some(Meaning::Pause)),
        (&declared.degraded, Some(Meaning::PartialFailure)),
        (&declared.failed, Some(Meaning::Failure)),
    ];
    let first = |fits: &dyn Fn(&Glob) -> bool| lists.iter().find(|it| it.0.iter().any(fits));
    let list = first(&|it| it.as_str() == value).or_else(|| first(&|it| it.matches(value)));
    list.map(|(_, meaning)| *meaning)
}

fn sign<'a>(
    object: &'a Object,
    path: &[Step],
    meaning: Meaning,
    field: Held<'a>,
    message: Option<Node<'a>>,
) -> Sign<'a> {
    let Held { holder, value } = field;
    let message = message.unwrap_or(holder.get("message"));
    let is_picked = matches!(path, [.., Step::Pick(_), Step::Key(_)]);
    let sign = match Condition::new(object.kind(), holder).filter(|_| is_picked) {
        Some(condition) => Sign::of_condition(meaning, condition),
        None => {
            let keys = path.iter().skip(usize::from(path.len() > 1));
            let names = keys.filter_map(|step| match step {
                Step::Key(name) | Step::Pick(name) => Some(name.as_str()),
                Step::Each => None,
            });
            let statement = format!("has {} {}", Vec::from_iter(names).join("."), value.str());
            Sign::new(meaning, value, statement).since(time_of(holder.get("lastTransitionTime")))
        }
    };
    sign.because(holder.get("reason").str(), message)
}
