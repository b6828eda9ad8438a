//! Selects objects by a condition.

use jiff::Timestamp;
use mgsift_engine::{Citation, Draft, Object, pods};
use mgsift_index::{Glob, time_of};

use super::candidate::What;
use super::statement::{Statements, cite_fields};
use super::{Candidate, Harvest, Selection};
use crate::expression::{Expression, Value};

const CONTAINERS: &str = "containers";
const CONDITIONS: &str = "conditions";
/// Keeps `each` over a made-up list from filling the memory with findings.
const STEPS_A_FINDING: usize = 200;
/// The words that `each` takes in place of an expression.
pub(crate) const LISTS: [&str; 2] = [CONTAINERS, CONDITIONS];

pub(super) fn select(selection: Selection<'_>, harvest: &mut Harvest) {
    let selector = selection.selector;
    let namespaces: Vec<Glob> = selector.namespaces.iter().map(Glob::new).collect();
    let in_scope = |object: &&Object| {
        let namespace = object.namespace();
        namespaces.is_empty()
            || namespace.is_empty()
            || namespaces.iter().any(|glob| glob.matches(namespace))
    };
    let objects = selector
        .objects
        .iter()
        .flat_map(|kind| selection.cluster.objects(&kind.0));
    for object in objects.filter(in_scope) {
        let candidate = |item| Candidate::new(selection, What::Object { object, item });
        let whole = candidate(Value::ABSENT);
        let Some(each) = &selector.each else {
            examine(&whole, object, harvest);
            continue;
        };
        for item in harvest
            .keep(items(each, &whole, object), &whole)
            .into_iter()
            .flatten()
        {
            examine(&candidate(item), object, harvest);
        }
    }
}

fn items<'a>(
    each: &Expression,
    whole: &Candidate<'a>,
    object: &'a Object,
) -> Result<Vec<Value<'a>>, String> {
    Ok(match each.source() {
        CONTAINERS => pods::container_statuses(object).map(Value::Field).collect(),
        CONDITIONS => object
            .conditions()
            .map(|condition| Value::Field(condition.node()))
            .collect(),
        _ => each
            .evaluate(whole)?
            .items()
            .map_err(|error| each.blame(&error))?
            .to_vec(),
    })
}

fn examine(candidate: &Candidate<'_>, object: &Object, harvest: &mut Harvest) {
    if harvest.keep(candidate.is_selected(), candidate) == Some(true) {
        let draft = harvest.keep(draft(candidate, object), candidate);
        harvest.drafts.extend(draft);
    }
}

fn draft(candidate: &Candidate<'_>, object: &Object) -> Result<Draft, String> {
    candidate.selection.budget.spend(STEPS_A_FINDING)?;
    let statements = Statements::of(candidate)?;
    let mut citations = cite_fields(candidate)?;
    if citations.is_empty() {
        let label = match candidate.selection.selector.evidence.first() {
            Some(evidence) => evidence.label.fill(candidate)?.text,
            None => String::new(),
        };
        citations.push(Citation::field(object.at("metadata.name"), label));
    }
    let draft = statements
        .link(statements.open()?)?
        .concerns(object)
        .since(onset(candidate, object));
    statements.close(citations.into_iter().fold(draft, Draft::cite))
}

/// When the item's trouble began, unless the rule says otherwise.
fn onset(candidate: &Candidate<'_>, object: &Object) -> Option<Timestamp> {
    match (
        candidate.selection.selector.each.as_ref()?.source(),
        &candidate.what,
    ) {
        (CONTAINERS, _) => pods::unready_since(object).filter(|_| pods::is_unready(object)),
        (
            _,
            What::Object {
                item: Value::Field(item),
                ..
            },
        ) => time_of(item.get("lastTransitionTime")),
        _ => None,
    }
}
