//! Judges a line that every etcd logs now and then by how much, and for how long, it repeats.
//!
//! A start, a defragmentation or a backup stalls a member once, and hundreds of lines follow in
//! that minute. Only trouble that returns in minute after minute is a fault.

use jiff::{SignedDuration, Timestamp};
use mgsift_engine::wording::{brief_duration, counted};
use mgsift_engine::{Citation, Cluster, Draft, Place, Sighting, group_by};
use mgsift_index::{ClockBasis, LogOrigin};
use mgsift_logs::{Burst, Histogram, Times};

use super::members::Member;

/// A silence this long ends an episode.
const CALM: SignedDuration = SignedDuration::from_mins(20);
const HOUR: SignedDuration = SignedDuration::from_hours(1);
const MINUTE: SignedDuration = SignedDuration::from_mins(1);
/// Pasted text of up to this many lines was picked to show the fault, and tells no rate.
const EXCERPT_LINES: u64 = 100;

/// The least that the last hour of an episode must hold.
#[derive(Clone, Copy)]
pub(super) struct Bar {
    pub(super) lines: u64,
    /// The minutes that have a line.
    pub(super) minutes: u64,
}

/// One member's lines of one kind.
pub(super) struct Series<'a> {
    pub(super) member: Option<Member>,
    newest: Sighting<'a>,
    times: Times,
    /// In seconds, over the whole of its logs.
    pub(super) durations: Histogram,
    count: u64,
}

/// A run of lines that reaches a [`Bar`].
pub(super) struct Episode<'s, 'a> {
    pub(super) series: &'s Series<'a>,
    /// `None` in an excerpt.
    run: Option<Burst>,
    /// In its last hour.
    pub(super) lines: u64,
    pub(super) active: bool,
}

impl<'a> Series<'a> {
    pub(super) fn per_member(sightings: impl IntoIterator<Item = Sighting<'a>>) -> Vec<Self> {
        let groups = group_by(sightings, Member::speaking).into_iter();
        groups
            .filter_map(|(member, sightings)| Self::new(member, &sightings))
            .collect()
    }

    pub(super) fn new(member: Option<Member>, sightings: &[Sighting<'a>]) -> Option<Self> {
        let mut series = Self {
            member,
            newest: *sightings
                .iter()
                .max_by_key(|sighting| sighting.last_time())?,
            times: Times::default(),
            durations: Histogram::default(),
            count: 0,
        };
        let mut merged: Vec<&Times> = Vec::new();
        for sighting in sightings {
            let Place::Log { tally, .. } = sighting.place() else {
                continue;
            };
            // A crashed container's current log is often a copy of its previous one.
            if tally.times.count() > 0 && merged.contains(&&tally.times) {
                continue;
            }
            merged.push(&tally.times);
            series.times.merge(&tally.times);
            series.count += tally.count;
            if let Some(histogram) = &tally.histogram {
                series.durations.merge(histogram);
            }
        }
        Some(series)
    }

    /// The newest episode that reaches the bar.
    pub(super) fn episode(&self, cluster: &Cluster<'_>, bar: Bar) -> Option<Episode<'_, 'a>> {
        // The gather's own large reads slow etcd down.
        let gathered = cluster
            .clock()
            .filter(|clock| clock.basis == ClockBasis::Recorded);
        let runs = self.times.bursts(CALM).into_iter().rev();
        runs.filter(|run| gathered.is_none_or(|clock| run.start < clock.began))
            .find_map(|run| {
                let from = run
                    .end
                    .checked_sub(HOUR)
                    .map_or(run.start, |from| from.max(run.start));
                let later = run
                    .end
                    .checked_add(MINUTE)
                    .map_or(0, |end| self.times.count_since(end));
                let lines = self.times.count_since(from).saturating_sub(later);
                let reached = lines >= bar.lines && self.minutes(from, run.end) >= bar.minutes;
                reached.then(|| Episode {
                    series: self,
                    run: Some(run),
                    lines,
                    active: cluster.is_recent(Some(run.end), CALM / 2),
                })
            })
    }

    /// All of its lines, if someone picked them out.
    pub(super) fn excerpt(&self) -> Option<Episode<'_, 'a>> {
        let picked = self.newest.log().is_some_and(|log| match log.origin {
            LogOrigin::Loose => log.scan.lines <= EXCERPT_LINES || self.times.count() == 0,
            _ => false,
        });
        picked.then_some(Episode {
            series: self,
            run: None,
            lines: self.count,
            active: true,
        })
    }

    fn minutes(&self, from: Timestamp, to: Timestamp) -> u64 {
        let bursts = self.times.bursts(MINUTE).into_iter();
        bursts
            .filter(|burst| burst.end >= from && burst.start <= to)
            .map(|burst| {
                let length = burst.end.duration_since(burst.start.max(from));
                burst.count.min(length.as_mins().unsigned_abs() + 1)
            })
            .sum()
    }
}

impl Episode<'_, '_> {
    /// As in `master-0: 40 stalls in 25m`.
    fn summary(&self, noun: &str) -> String {
        let mut summary = match &self.series.member {
            Some(member) => format!("{}: ", member.name),
            None => "The log has ".into(),
        };
        summary += &counted(self.lines, noun);
        if let Some(run) = self.run {
            let length = run.length().clamp(MINUTE, HOUR);
            summary += &format!(" in {}", brief_duration(length));
        }
        let durations = &self.series.durations;
        let quantiles = [0.5, 0.99, 1.0].map(|share| durations.quantile(share));
        if let [Some(median), Some(high), Some(longest)] = quantiles {
            summary += &format!(
                "; over its whole log the median is {median:.2} s, the 99th percentile \
                 {high:.2} s and the longest {longest:.2} s"
            );
        }
        summary + "."
    }

    fn cite(&self, label: &str) -> Citation {
        self.series.newest.cite(label)
    }
}

/// What to call one kind of line.
pub(super) struct Wording {
    pub(super) noun: &'static str,
    pub(super) label: &'static str,
}

/// Leaves the active episodes if there are any, since a finding has one state.
pub(super) fn keep_current(episodes: &mut Vec<(Episode<'_, '_>, &Wording)>) {
    let active = episodes.iter().any(|(episode, _)| episode.active);
    episodes.retain(|(episode, _)| episode.active == active);
}

/// The members that have an episode, in order of name.
pub(super) fn members_of<'s>(episodes: &[(Episode<'s, '_>, &Wording)]) -> Vec<&'s Member> {
    let members = episodes
        .iter()
        .filter_map(|(episode, _)| episode.series.member.as_ref());
    let mut members: Vec<&Member> = members.collect();
    members.sort();
    members.dedup();
    members
}

/// Gives the draft its evidence, figures, times and state.
pub(super) fn rest_on(mut draft: Draft, episodes: &[(Episode<'_, '_>, &Wording)]) -> Draft {
    for (episode, wording) in episodes {
        draft = draft
            .cite(episode.cite(wording.label))
            .note(episode.summary(wording.noun));
    }
    let runs = || episodes.iter().filter_map(|(episode, _)| episode.run);
    draft = draft.since(runs().map(|run| run.start).min());
    match episodes.iter().any(|(episode, _)| episode.active) {
        true => draft,
        false => draft.recovered(runs().map(|run| run.end).max()),
    }
}
