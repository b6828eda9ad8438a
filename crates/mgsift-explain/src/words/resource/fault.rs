//! Whether an object's ill health is worth a finding, and how grave it is.

use jiff::{SignedDuration, Timestamp};
use mgsift_cluster::{Health, HealthState, Meaning, Sign, is_one_off};
use mgsift_engine::{Cluster, Kind, Object, kinds};

use super::runs::{self, Runs};

/// Longer than nearly any roll-out, or the creation or deletion of a cloud resource.
const PATIENCE: SignedDuration = SignedDuration::from_mins(30);
/// A backup, a pipeline or a migration may well run for hours.
const PATIENCE_WITH_RUNS: SignedDuration = SignedDuration::from_hours(12);
/// A run that failed longer ago is no news.
const RECENT_RUN: SignedDuration = SignedDuration::from_hours(24);
/// A cluster that has lived with a failure for this long is not being stopped by it.
const TOLERATED: SignedDuration = SignedDuration::from_hours(30 * 24);

pub(super) struct Fault<'a> {
    pub(super) object: &'a Object,
    pub(super) health: &'a Health<'a>,
    /// The sign that the title states.
    pub(super) sign: &'a Sign<'a>,
    pub(super) since: Option<Timestamp>,
    pub(super) grade: Grade,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Grade {
    Failed,
    Impaired,
    /// It has been on its way for too long.
    Stuck,
    OldRun,
    SupersededRun,
}

impl<'a> Fault<'a> {
    pub(super) fn of(
        cluster: &Cluster<'_>,
        runs: &Runs<'_>,
        object: &'a Object,
        health: &'a Health<'a>,
    ) -> Option<Self> {
        let first = health.signs.first()?;
        let is_older = |time, limit| cluster.age(time).is_some_and(|age| age >= limit);
        let is_run = is_one_off(object);
        let fault = |sign, since, grade| Self {
            object,
            health,
            sign,
            since,
            grade,
        };
        if let Some(deletion) = health.sign(Meaning::Deletion) {
            let is_held = !object.at("metadata.finalizers").is_empty();
            if is_held && is_older(deletion.since, PATIENCE) {
                return Some(fault(deletion, deletion.since, Grade::Stuck));
            }
            // Its parts are meant to go, so only a plain failure is news.
            health.sign(Meaning::Failure)?;
        }
        match health.state {
            HealthState::Progressing => {
                let patience = if is_run { PATIENCE_WITH_RUNS } else { PATIENCE };
                let mut signs = health.signs.iter();
                let overdue = signs.find(|sign| is_older(sign.since, patience))?;
                Some(fault(overdue, overdue.since, Grade::Stuck))
            }
            // A budget that is short of pods only repeats what its workload says.
            HealthState::Failed
                if *object.kind() == kinds::POD_DISRUPTION_BUDGET
                    && first.meaning == Meaning::Unready =>
            {
                None
            }
            HealthState::Failed => {
                let failing = health
                    .signs
                    .iter()
                    .filter(|it| it.meaning.state() == health.state);
                let dated = first.since.or(failing.filter_map(|it| it.since).min());
                // Nothing has failed for longer than it has existed.
                let created = object.created_at();
                let since = dated.or(created.filter(|_| is_run || !is_older(created, PATIENCE)));
                let grade = match is_run {
                    true if runs.is_superseded(object)
                        || runs::is_from_a_rollout(cluster, object) =>
                    {
                        Grade::SupersededRun
                    }
                    true if is_older(since, RECENT_RUN) => Grade::OldRun,
                    false
                        if health.sign(Meaning::Failure).is_some()
                            && !is_older(since, TOLERATED) =>
                    {
                        Grade::Failed
                    }
                    _ => Grade::Impaired,
                };
                Some(fault(first, since, grade))
            }
            HealthState::Healthy | HealthState::Suspended | HealthState::Unknown => None,
        }
    }

    /// The sign that says why, which for a deletion is another one.
    pub(super) fn why(&self) -> &'a Sign<'a> {
        let mut signs = std::iter::once(self.sign).chain(&self.health.signs);
        signs
            .find(|sign| sign.message.is_some())
            .unwrap_or(self.sign)
    }

    pub(super) fn message(&self) -> &'a str {
        self.why().message.map_or("", |message| message.str())
    }

    /// Equal for the faults that make one finding. Names and numbers may differ among them.
    pub(super) fn likeness(&self) -> (Grade, &'a Kind, Vec<&'a str>) {
        let is_wording = |token: &&str| {
            let bare = token.trim_end_matches([':', ',', '.']);
            bare != self.object.name() && bare.chars().all(char::is_alphabetic)
        };
        let statement = self.sign.statement.split_whitespace();
        let said = self.message().split_whitespace().filter(is_wording);
        let wording = statement
            .filter(|token| token.parse::<u64>().is_err())
            .chain([self.why().reason])
            .chain(said);
        (self.grade, self.object.kind(), wording.collect())
    }
}
