//! Says in the manifest what the original proves and the selection alone would not.

use std::collections::{BTreeMap, BTreeSet};

use mgsift_diagnosis::ProblemKind;
use mgsift_index::{Index, Kind, Presence, Question};

use crate::format::manifest::{Absent, Complete, FORMAT_VERSION, Manifest, id_of};
use crate::search::Candidate;
use crate::{Original, selection};

pub(crate) fn of(original: Original<'_>, candidate: &Candidate) -> Manifest {
    let index = original.index;
    let mut manifest = Manifest {
        format_version: FORMAT_VERSION,
        written_by: concat!("mgsift ", env!("CARGO_PKG_VERSION")).into(),
        clock: index.clock().map(Into::into),
        layouts: index.layouts().filter_map(id_of).map(Into::into).collect(),
        shortfalls: index.shortfalls().to_vec(),
        complete: complete(index, candidate),
        ..Manifest::default()
    };
    let problems = &original.report.problems;
    if problems
        .iter()
        .any(|problem| problem.kind == ProblemKind::Damage)
    {
        manifest
            .shortfalls
            .push("the input that it was cut from was damaged".into());
    }
    for question in &candidate.questions {
        match question {
            Question::Presence(kind, namespace, name)
                if matches!(index.presence(kind, namespace, name), Presence::Absent(_)) =>
            {
                manifest.absent.push(Absent {
                    kind: kind.into(),
                    namespace: namespace.clone(),
                    name: name.clone(),
                })
            }
            Question::Collected(kind)
                if index.has_collected(kind) && index.objects(kind).is_empty() =>
            {
                manifest.empty.push(kind.into())
            }
            _ => {}
        }
    }
    manifest
}

/// The kinds that are proved whole in a namespace or the cluster, and that the candidate has whole.
fn complete(index: &Index, candidate: &Candidate) -> Vec<Complete> {
    let mut held: BTreeMap<(&Kind, &str), usize> = BTreeMap::new();
    for object in selection::objects(index, &candidate.pieces) {
        for namespace in BTreeSet::from(["", object.namespace()]) {
            *held.entry((object.kind(), namespace)).or_default() += 1;
        }
    }
    for question in &candidate.questions {
        if let Question::Completeness(kind, namespace) = question {
            held.entry((kind, namespace)).or_default();
        }
    }
    held.retain(|(kind, namespace), count| {
        let all = match *namespace {
            "" => index.objects(kind),
            namespace => index.objects_in(kind, namespace),
        };
        all.len() == *count && index.completeness(kind, namespace).is_some()
    });
    held.iter()
        .filter(|((kind, namespace), _)| namespace.is_empty() || !held.contains_key(&(kind, "")))
        .map(|((kind, namespace), count)| Complete {
            kind: (*kind).into(),
            namespace: (*namespace).into(),
            count: *count,
        })
        .collect()
}

/// Passes each string that came from the input through `hide`.
pub(crate) fn redact(manifest: &mut Manifest, mut hide: impl FnMut(&str) -> String) {
    let complete = manifest.complete.iter_mut();
    let absent = manifest.absent.iter_mut();
    let texts = (manifest.shortfalls.iter_mut())
        .chain(complete.flat_map(|it| [&mut it.kind.group, &mut it.namespace]))
        .chain(absent.flat_map(|it| [&mut it.kind.group, &mut it.namespace, &mut it.name]))
        .chain(manifest.empty.iter_mut().map(|it| &mut it.group));
    for text in texts {
        *text = hide(text);
    }
}
