//! Drops a general check's finding when a dedicated check has made it too.

use std::collections::HashSet;

use mgsift_diagnosis::{Check, Outcome};

use crate::Topic;
use crate::findings::Candidate;

/// Two objects may say the same few words by chance.
const TELLING_BYTES: usize = 30;

pub(crate) fn drop_repeats(results: &mut [(Check, Vec<Candidate>)]) {
    let candidates = || results.iter().flat_map(|(_, found)| found);
    if !candidates().any(|candidate| candidate.yields) {
        return;
    }
    let dedicated =
        || candidates().filter(|it| !it.yields && !it.last_resort && it.finding.is_active());
    let reported: HashSet<Topic> = dedicated().flat_map(|it| it.concerns.clone()).collect();
    let quoted: HashSet<String> = dedicated().flat_map(|it| it.messages.clone()).collect();
    let evidence = dedicated().flat_map(|it| &it.finding.evidence);
    let cited: Vec<_> = evidence
        .map(|it| (it.file.clone(), it.bytes.clone()))
        .collect();
    let is_repeat = |candidate: &Candidate| {
        let is_quoted = |message: &String| {
            message.len() >= TELLING_BYTES && quoted.iter().any(|it| it.contains(message.as_str()))
        };
        let is_cited = candidate.finding.evidence.first().is_some_and(|own| {
            cited.iter().any(|(file, bytes)| {
                *file == own.file && bytes.start < own.bytes.end && own.bytes.start < bytes.end
            })
        });
        is_cited
            || candidate.concerns.iter().all(|it| reported.contains(it))
            || candidate.messages.iter().any(is_quoted)
    };
    for (check, found) in results {
        found.retain(|candidate| !(candidate.yields && is_repeat(candidate)));
        if found.is_empty() && check.outcome == Outcome::Found {
            check.outcome = Outcome::Passed;
        }
    }
}
