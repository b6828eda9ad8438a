//! The active findings that only one side has.

use std::collections::HashSet;

use mgsift_diagnosis::{Finding, FindingId, Outcome, Report};
use serde::Serialize;

use super::generic::Generic;
use crate::{Mask, Place};

#[derive(Debug, Serialize)]
pub struct FindingChange {
    pub change: Fate,
    pub rule: String,
    pub severity: String,
    pub subject: String,
    pub title: String,
    /// The primary evidence.
    #[serde(flatten)]
    pub place: Option<Place>,
    #[serde(skip)]
    pub(super) id: FindingId,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Fate {
    New,
    /// Active after, while its check lacked the data before.
    UncheckedBefore,
    Gone,
    /// Active before, while its check lacked the data after.
    UncheckedAfter,
}

pub(super) fn changes(
    reports: [&Report; 2],
    generics: &[Generic; 2],
    masks: &mut [Mask; 2],
) -> Vec<FindingChange> {
    let active = |side: usize| {
        reports[side]
            .findings
            .iter()
            .filter(|finding| finding.is_active())
    };
    let key = |side: usize, finding: &Finding| {
        (finding.rule.clone(), generics[side].text(&finding.subject))
    };
    let mut changes = Vec::new();
    for (side, fates) in [
        (1, [Fate::New, Fate::UncheckedBefore]),
        (0, [Fate::Gone, Fate::UncheckedAfter]),
    ] {
        let others: HashSet<_> = active(1 - side)
            .map(|finding| key(1 - side, finding))
            .collect();
        for finding in active(side).filter(|finding| !others.contains(&key(side, finding))) {
            let unchecked = (reports[1 - side].checks.iter()).any(|check| {
                check.rule == finding.rule
                    && matches!(check.outcome, Outcome::NotCollected(_) | Outcome::Failed(_))
            });
            // A title can quote, bare, what only its evidence shows to be secret.
            finding
                .evidence
                .iter()
                .for_each(|evidence| masks[side].learn_from(&evidence.excerpt.text));
            changes.push(FindingChange {
                change: fates[usize::from(unchecked)],
                rule: finding.rule.to_string(),
                severity: finding.severity.to_string(),
                subject: masks[side].sentence(&finding.subject),
                title: masks[side].sentence(&finding.title),
                place: finding.evidence.first().map(Place::of_evidence),
                id: finding.id,
            });
        }
    }
    changes.sort_by_key(|change| change.change);
    changes
}
