//! Runs a rule's selectors on a cluster.

mod candidate;
mod messages;
mod objects;
mod statement;

use mgsift_engine::{Cluster, Draft, Unchecked, Verdict};
use mgsift_index::Glob;

pub(crate) use candidate::{Candidate, ITEM, OF_MESSAGES, VARIABLES};
pub(crate) use objects::LISTS;

use crate::expression::Budget;
use crate::format::{Definition, Selector};
use crate::rule::Patterns;

/// One selector at work.
#[derive(Clone, Copy)]
struct Selection<'a> {
    definition: &'a Definition,
    selector: &'a Selector,
    patterns: &'a Patterns,
    cluster: &'a Cluster<'a>,
    budget: &'a Budget,
}

/// An expression that fails on one object does not keep the others from being examined.
#[derive(Default)]
struct Harvest {
    drafts: Vec<Draft>,
    first_error: Option<String>,
}

impl Harvest {
    fn keep<T>(&mut self, result: Result<T, String>, candidate: &Candidate<'_>) -> Option<T> {
        let note = |error| {
            self.first_error
                .get_or_insert_with(|| format!("{error}, on {}", candidate.origin()));
        };
        result.map_err(note).ok()
    }
}

/// The outcome is `not-collected` only if no selector has its data.
pub(crate) fn run(
    definition: &Definition,
    patterns: &[Patterns],
    cluster: &Cluster<'_>,
) -> Verdict {
    let mut harvest = Harvest::default();
    let budget = Budget::of(cluster);
    let mut coverage = Vec::new();
    for (selector, patterns) in definition.select.iter().zip(patterns) {
        let selection = Selection {
            definition,
            selector,
            patterns,
            cluster,
            budget: &budget,
        };
        let namespaces: Vec<Glob> = selector.namespaces.iter().map(Glob::new).collect();
        coverage.extend(selector.objects.iter().map(|kind| {
            cluster.require(&kind.0)?;
            cluster.require_to_pass(&kind.0, &namespaces)
        }));
        coverage.extend(
            patterns
                .watches
                .iter()
                .map(|watch| cluster.require_watched(watch)),
        );
        objects::select(selection, &mut harvest);
        messages::select(selection, &mut harvest);
    }
    coverage
        .into_iter()
        .reduce(|first, next| if next.is_ok() { next } else { first })
        .transpose()?;
    match harvest.first_error {
        Some(reason) => Err(Unchecked::Failed {
            reason,
            found: harvest.drafts,
        }),
        None => Ok(harvest.drafts),
    }
}
