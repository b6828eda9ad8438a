//! Puts the cluster's changes into a report.

use jiff::SignedDuration;
use mgsift_cluster::changes::{self, Record};
use mgsift_diagnosis::{Change, Lane, Period, Tone, Trace};
use mgsift_index::Kind;

use crate::citation::Resolver;
use crate::{Citation, Cluster, ObjectId};

const MOST_HEADLINES: usize = 50;
const MOST_FIELDS: usize = 12;
const CHANGES_OF_A_TRACE: usize = 10;
const STEPS_READ: usize = 40;
/// Older changes would squeeze the present into a sliver of the chart.
const CHARTED: SignedDuration = SignedDuration::from_hours(24);

impl Citation {
    /// The record of a change.
    pub fn change(change: &changes::Change<'_>, label: impl Into<String>) -> Self {
        match &change.record {
            Record::Audit(line) => Self::request(line, label),
            Record::Document(text, range) => Self::bare(text, range.clone(), label),
        }
    }
}

/// The change as plain data. Its fields' values stay behind, since only whole objects can be masked.
pub(crate) fn told(resolver: &Resolver<'_>, change: &changes::Change<'_>) -> Option<Change> {
    let mut fields = change.paths();
    fields.truncate(MOST_FIELDS);
    Some(Change {
        time: change.time,
        object: (&change.object).into(),
        action: change.action,
        actor: change.actor.clone(),
        remark: change.remark.clone(),
        fields,
        evidence: resolver.resolve(&Citation::change(change, "the record of the change"))?,
    })
}

pub(crate) fn headlines(cluster: &Cluster<'_>, resolver: &Resolver<'_>) -> Vec<Change> {
    let changes = cluster.model().headline_changes(MOST_HEADLINES);
    changes.iter().filter_map(|it| told(resolver, it)).collect()
}

pub(crate) fn lane<'c>(
    cluster: &Cluster<'_>,
    changes: impl Iterator<Item = &'c Change>,
) -> Option<Lane> {
    let recent = changes.filter(|change| cluster.is_younger(Some(change.time), CHARTED));
    let period = |change: &Change| Period {
        start: change.time,
        end: Some(change.time),
        label: change.statement(&change.object),
        tone: Tone::Changing,
    };
    let mut periods: Vec<Period> = recent.map(period).collect();
    periods.sort_by(|a, b| (a.start, &a.label).cmp(&(b.start, &b.label)));
    periods.dedup();
    (!periods.is_empty()).then(|| Lane {
        name: "Changes".into(),
        periods,
    })
}

/// The last notable changes to the object that was asked about, and to what fails below it.
pub(crate) fn along(cluster: &Cluster<'_>, resolver: &Resolver<'_>, trace: &Trace) -> Vec<Change> {
    let steps = trace.steps.iter().enumerate();
    let steps = steps.filter(|(at, step)| *at == 0 || (step.is_at_fault && !step.is_repeat));
    let id = |name: &mgsift_diagnosis::ObjectName| {
        let kind = Kind::in_group(&name.group, &name.kind);
        ObjectId::new(&kind, &name.namespace, &name.name)
    };
    let mut changes: Vec<_> = (steps.take(STEPS_READ))
        .flat_map(|(_, step)| cluster.model().changes_of(&id(&step.object)))
        .filter(changes::Change::is_notable)
        .collect();
    changes.sort_by_key(|change| change.time);
    let last = &changes[changes.len().saturating_sub(CHANGES_OF_A_TRACE)..];
    last.iter().filter_map(|it| told(resolver, it)).collect()
}
