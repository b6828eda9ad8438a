//! Adds to a draft what its reader would look up next, where the input holds it.
//!
//! This reads the draft and the cluster alone, so that no check changes another's evidence.

mod controllers;
mod named;
mod pod;

use mgsift_cluster::pods;
use mgsift_index::{Object, kinds};

use self::controllers::{controllers_error, operators_error};
use self::named::{named_references, named_setting};
use self::pod::{constraint, injection, last_roll_out, password};
use crate::{Cluster, Draft, joined};

pub(crate) fn corroborate(cluster: &Cluster<'_>, draft: Draft) -> Draft {
    let mut broken = draft.breaks.iter().filter_map(|topic| cluster.find(topic));
    let first = broken.clone().next().filter(|_| draft.is_active());
    let is_failing = |it: &&Object| *it.kind() == kinds::POD && !pods::is_ready(it);
    let Some(victim) = first.map(|first| broken.find(is_failing).unwrap_or(first)) else {
        return draft;
    };
    let said: Vec<&str> = draft.messages.iter().map(String::as_str).collect();
    let mut citations = named_references(cluster, victim, &said);
    let mut notes = Vec::new();
    if *victim.kind() == kinds::POD {
        if pods::has_run(victim) {
            citations.extend(named_setting(cluster, victim, &said));
        }
        citations.extend(constraint(victim, &said));
        let login = said.iter().any(|it| joined::tells_of_refused_login(it));
        let found = (login
            .then(|| password(cluster, victim))
            .flatten()
            .into_iter())
        .chain(injection(cluster, victim))
        .chain(last_roll_out(cluster, victim));
        for (note, cited) in found {
            notes.push(note);
            citations.extend(cited);
        }
    } else if [&kinds::CLUSTER_OPERATOR, &kinds::CLUSTER_VERSION].contains(&victim.kind()) {
        // A check that has read a log has chosen its lines.
        if draft.logs.is_empty() && !said.iter().any(|it| joined::is_concrete(it)) {
            citations.extend(operators_error(cluster, victim, draft.since));
        }
    } else if victim.kind().reach().is_none() {
        citations.extend(controllers_error(cluster, victim));
    }
    let draft = draft.cite_all(citations);
    notes.into_iter().fold(draft, Draft::note)
}

/// Whether a text has a name, and not only as a part of a longer one.
fn names(text: &str, name: &str) -> bool {
    let in_name = |it: char| it.is_alphanumeric() || "-_".contains(it);
    let mut places = text.match_indices(name).filter(|_| !name.is_empty());
    places.any(|(at, _)| {
        !text[..at].ends_with(in_name) && !text[at + name.len()..].starts_with(in_name)
    })
}
