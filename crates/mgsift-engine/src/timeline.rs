//! The lanes of a report's timeline: updates, operators' conditions and outages.

use std::collections::BTreeMap;

use jiff::Timestamp;
use mgsift_cluster::history;
use mgsift_diagnosis::{Lane, Period, Tone};
use mgsift_index::{Object, Reading, kinds, time_of};

use crate::Cluster;
use crate::findings::Candidate;

/// The conditions that are charted, each with a mark for the time in which it was not good.
const CHARTED: [(&str, &str, Tone); 3] = [
    ("Available", "Unavailable", Tone::Down),
    ("Degraded", "Degraded", Tone::Degraded),
    ("Progressing", "Progressing", Tone::Changing),
];

/// The changes of each operator's conditions: when, which condition, and to what.
type Changes = BTreeMap<String, Vec<(Timestamp, String, String)>>;

/// Those of the updates, and of the periods that checks report.
pub(crate) fn lanes(cluster: &Cluster<'_>, candidates: &[Candidate]) -> Vec<Lane> {
    let updates = Lane {
        name: "Updates".into(),
        periods: cluster.cluster_version().map(updates).unwrap_or_default(),
    };
    let mut reported: BTreeMap<&str, Vec<Period>> = BTreeMap::new();
    for candidate in candidates {
        reported
            .entry(candidate.finding.rule.as_str())
            .or_default()
            .extend(candidate.periods.iter().cloned());
    }
    let reported = reported.into_iter().map(|(rule, periods)| Lane {
        name: rule.into(),
        periods,
    });
    [updates]
        .into_iter()
        .chain(reported)
        .filter(|lane| !lane.periods.is_empty())
        .collect()
}

pub(crate) fn operator_lanes(cluster: &Cluster<'_>) -> Vec<Lane> {
    let lanes = changes(cluster).into_iter().map(|(name, changes)| Lane {
        name,
        periods: periods(changes),
    });
    lanes.filter(|lane| !lane.periods.is_empty()).collect()
}

fn updates(cluster_version: &Object) -> Vec<Period> {
    let rollouts = history::of(cluster_version).into_iter().rev();
    let periods = rollouts.filter_map(|rollout| {
        Some(Period {
            start: time_of(rollout.started)?,
            end: time_of(rollout.ended),
            label: rollout.version.str().into(),
            tone: Tone::Changing,
        })
    });
    periods.collect()
}

/// A condition records only its last change. Events tell the earlier ones, for a few hours back.
fn changes(cluster: &Cluster<'_>) -> Changes {
    let mut changes = Changes::new();
    for event in cluster.index().events() {
        for change in event.status_changes() {
            let Some(time) = event.last_time() else {
                continue;
            };
            let known = changes.entry(change.operator.to_string()).or_default();
            known.push((
                time,
                change.condition.to_string(),
                change.status.to_string(),
            ));
        }
    }
    for operator in cluster.objects(&kinds::CLUSTER_OPERATOR) {
        let known = changes.entry(operator.name().into()).or_default();
        for condition in operator.conditions() {
            let Some(since) = condition.since() else {
                continue;
            };
            known.retain(|(time, name, _)| *name != condition.name() || *time < since);
            known.push((since, condition.name().into(), condition.status().into()));
        }
    }
    changes
}

fn periods(mut changes: Vec<(Timestamp, String, String)>) -> Vec<Period> {
    changes.sort_by_key(|(time, ..)| *time);
    let mut periods = Vec::new();
    for (condition, label, tone) in CHARTED {
        let period = |start, end| Period {
            start,
            end,
            label: label.into(),
            tone,
        };
        let mut open = None;
        for (time, _, status) in changes.iter().filter(|(_, name, _)| *name == condition) {
            if Reading::of(condition, status) != Reading::Good {
                open.get_or_insert(*time);
            } else {
                periods.extend(open.take().map(|start| period(start, Some(*time))));
            }
        }
        periods.extend(open.map(|start| period(start, None)));
    }
    periods.sort_by_key(|period| period.start);
    periods
}
