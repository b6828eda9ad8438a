//! Withdraws the findings that damage to the input could have made.

use std::collections::BTreeMap;

use mgsift_diagnosis::{Check, Evidence, Missing, Outcome, Severity};
use mgsift_index::{Index, Object, kinds};

use crate::findings::Candidate;

const ALTERED: &str = "This rests on data that failed its checksum, so the damage may have made it. \
    Get the archive again before you act on it.";

/// The damaged objects by the path of their file.
type Damaged<'a> = BTreeMap<&'a str, Vec<&'a Object>>;

/// Objects are parsed on demand, so their damage is known only once every check has run.
pub(crate) fn discount(index: &Index, results: &mut [(Check, Vec<Candidate>)]) {
    let mut damaged = Damaged::new();
    for object in index.damaged_objects() {
        let file = &*object.source().path;
        damaged.entry(file).or_default().push(object);
    }
    for (check, candidates) in results {
        let mut lacking = None;
        candidates.retain(|candidate| {
            let mut evidence = candidate.finding.evidence.iter();
            let unsound = evidence.find_map(|evidence| unsound_source(evidence, &damaged));
            lacking = lacking.or(unsound);
            unsound.is_none() || is_reported(candidate, &damaged)
        });
        if let Some(object) = lacking
            && candidates.is_empty()
            && check.outcome == Outcome::Found
        {
            check.outcome = Outcome::NotCollected(Missing {
                what: format!("an undamaged {}", object.kind()),
                command: "oc adm must-gather".into(),
            });
        }
        for candidate in candidates {
            let finding = &mut candidate.finding;
            let is_altered = |it: &Evidence| index.is_altered(&it.input, &it.file);
            if finding.evidence.first().is_some_and(is_altered) {
                finding.severity = finding.severity.min(Severity::Warning);
                finding.notes.insert(0, ALTERED.into());
                candidate.potential = candidate.potential.min(Severity::Warning);
            }
        }
    }
}

/// Whether its primary evidence is what a damaged object itself reports.
fn is_reported(candidate: &Candidate, damaged: &Damaged<'_>) -> bool {
    let primary = candidate.finding.evidence.first();
    primary.is_some_and(|it| cited(it, damaged).is_some_and(|object| reports(object, it)))
}

/// A damaged object is believed for what it reports. Anything else may hang on a field it has lost.
fn unsound_source<'a>(evidence: &Evidence, damaged: &Damaged<'a>) -> Option<&'a Object> {
    cited(evidence, damaged).filter(|object| !reports(object, evidence))
}

fn cited<'a>(evidence: &Evidence, damaged: &Damaged<'a>) -> Option<&'a Object> {
    let objects = damaged.get(evidence.file.as_str())?;
    let holds = |object: &&Object| {
        *object.source().input == *evidence.input
            && object.file_range().contains(&evidence.bytes.start)
    };
    objects.iter().copied().find(holds)
}

fn reports(object: &Object, evidence: &Evidence) -> bool {
    let status = object.at("status");
    let offset = |position| status.source().file_offset(position);
    let within = offset(status.span().start)..offset(status.span().end);
    *object.kind() == kinds::EVENT || (status.exists() && within.contains(&evidence.bytes.start))
}
