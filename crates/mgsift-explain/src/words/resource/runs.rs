//! Which failed one-off runs belong to the past.

use std::collections::HashMap;

use jiff::Timestamp;
use mgsift_cluster::{Health, HealthState, history, is_one_off};
use mgsift_engine::{Cluster, Kind, Object, components};
use mgsift_index::time_of;

/// The runs of one task: their kind, their namespace and the stem of their names.
type Series<'a> = (&'a Kind, &'a str, &'a str);

/// When the newest finished run of each series was created.
pub(super) struct Runs<'a>(HashMap<Series<'a>, Option<Timestamp>>);

impl<'a> Runs<'a> {
    pub(super) fn new(judged: &[(&'a Object, Health<'_>)]) -> Self {
        let mut newest: HashMap<_, Option<Timestamp>> = HashMap::new();
        for (object, health) in judged {
            if matches!(health.state, HealthState::Healthy | HealthState::Failed)
                && is_one_off(object)
            {
                let time = newest.entry(series(object)).or_default();
                *time = object.created_at().max(*time);
            }
        }
        Self(newest)
    }

    pub(super) fn is_superseded(&self, run: &Object) -> bool {
        let newest = self.0.get(&series(run)).copied().flatten();
        run.created_at()
            .is_some_and(|created| Some(created) < newest)
    }
}

fn series(run: &Object) -> Series<'_> {
    let mut stem = run.name();
    while let Some((rest, last)) = stem.rsplit_once('-')
        && last.contains(|character: char| character.is_ascii_digit())
    {
        stem = rest;
    }
    let prefix = run.at("metadata.generateName").as_str();
    (run.kind(), run.namespace(), prefix.unwrap_or(stem))
}

/// Whether the platform started it during an install or an update. The ClusterVersion tells how
/// those went, and some of their steps are allowed to fail.
pub(super) fn is_from_a_rollout(cluster: &Cluster<'_>, run: &Object) -> bool {
    let is_the_platforms =
        run.namespace().is_empty() || components::operator_of(run.namespace()).is_some();
    let Some((version, created)) = cluster.cluster_version().zip(run.created_at()) else {
        return false;
    };
    is_the_platforms
        && history::of(version).iter().any(|rollout| {
            time_of(rollout.started).is_some_and(|started| started <= created)
                && time_of(rollout.ended).is_none_or(|ended| created <= ended)
        })
}
