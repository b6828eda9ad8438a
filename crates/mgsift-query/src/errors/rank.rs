//! Merges the templates of all logs, and ranks them.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashMap};

use jiff::{SignedDuration, Timestamp};
use mgsift_index::{Clock, Index, LogOrigin, Persistence, Run};
use mgsift_logs::template::Template;
use mgsift_logs::{Burst, Level, Times};

use super::{Errors, Example, Group, Mined, State, Tally};
use crate::moment::earlier;
use crate::place::anchored;

const STEPS: i32 = 24;
const MINUTE: SignedDuration = SignedDuration::from_mins(1);
/// The checks' own measure of what still goes on.
const USUAL: Persistence<'_> = Persistence::USUAL;
/// Controllers back off for up to 1000 seconds between tries.
const LONGEST_BACKOFF: SignedDuration = SignedDuration::from_mins(18);
/// An error that first appears this long after its log began is not the program's habit.
const SETTLED: SignedDuration = SignedDuration::from_mins(10);
/// This many templates that differ in one word show that word to be variable.
const VARIANTS: usize = 3;

/// One template in all logs.
struct Merged {
    template: Template,
    /// By `namespace/container` or unit, so that replicas and restarts count together.
    programs: BTreeMap<String, Program>,
}

struct Program {
    level: Level,
    count: u64,
    times: Times,
    /// The last time in each pod or on each host.
    speakers: BTreeMap<String, Option<Timestamp>>,
    /// The start of the oldest log that has the error.
    began: Option<Timestamp>,
    /// Whether it was fatal to a container that has not run since.
    killed: bool,
    example: Example,
}

pub(super) fn rank(logs: Vec<Mined>, index: &Index) -> Errors {
    let mut errors = Errors {
        logs: logs.len(),
        ungrouped_lines: logs.iter().map(|log| log.dropped_lines).sum(),
        ..Errors::default()
    };
    let mut merged: BTreeMap<String, Merged> = BTreeMap::new();
    for mut log in logs {
        for ((key, host), tally) in BTreeMap::from_iter(std::mem::take(&mut log.tallies)) {
            let one = Merged::new(&log, host, tally, index);
            match merged.get_mut(&key) {
                Some(known) => known.absorb(one),
                None => drop(merged.insert(key, one)),
            }
        }
    }
    let merged = join_variants(merged);
    let times = || {
        merged
            .iter()
            .flat_map(|one| one.programs.values())
            .map(|program| &program.times)
    };
    let clock = index.clock();
    errors.from = times().filter_map(Times::first).min();
    errors.to = times()
        .filter_map(Times::last)
        .max()
        .max(clock.map(|clock| clock.now));
    let axis = errors.from.zip(errors.to);
    let mut scored: Vec<(f64, Group)> = merged
        .into_iter()
        .filter_map(|one| one.judge(clock, axis))
        .collect();
    scored.sort_by(|(a_score, a), (b_score, b)| {
        a.state.cmp(&b.state).then(b_score.total_cmp(a_score))
    });
    errors.templates = scored.into_iter().map(|(_, group)| group).collect();
    errors.lines = errors.ungrouped_lines
        + errors
            .templates
            .iter()
            .map(|group| group.count)
            .sum::<u64>();
    errors
}

/// Joins templates that differ in one plain word, such as a user's name.
fn join_variants(merged: BTreeMap<String, Merged>) -> Vec<Merged> {
    const FEWEST_WORDS: usize = 4;
    let (keys, merged): (Vec<String>, Vec<Merged>) = merged.into_iter().unzip();
    let mut alike: HashMap<(&str, &str), Vec<usize>> = HashMap::new();
    for (position, key) in keys.iter().enumerate() {
        if key.split(' ').filter(|word| word.len() > 1).count() >= FEWEST_WORDS {
            let mut start = 0;
            for word in key.split(' ') {
                alike
                    .entry((&key[..start], &key[start + word.len()..]))
                    .or_default()
                    .push(position);
                start += word.len() + 1;
            }
        }
    }
    let mut families: Vec<Vec<usize>> = alike
        .into_values()
        .filter(|family| family.len() >= VARIANTS)
        .collect();
    families.sort_by(|a, b| b.len().cmp(&a.len()).then_with(|| a.cmp(b)));
    let mut single: Vec<Option<Merged>> = merged.into_iter().map(Some).collect();
    let mut joined = Vec::new();
    for family in families {
        let members = family
            .into_iter()
            .filter_map(|position| single[position].take());
        joined.extend(members.reduce(|mut all, one| {
            all.absorb(one);
            all
        }));
    }
    joined.extend(single.into_iter().flatten());
    joined
}

impl Merged {
    fn new(log: &Mined, host: String, mut tally: Tally, index: &Index) -> Self {
        let (name, speaker) = match &log.origin {
            LogOrigin::Container(container, _) => (
                format!("{}/{}", container.namespace, container.name),
                container.pod.clone(),
            ),
            LogOrigin::Host { unit, node } => {
                let node = node.as_ref().filter(|_| host.is_empty()).unwrap_or(&host);
                (
                    if unit.is_empty() { "journal" } else { unit }.to_owned(),
                    node.clone(),
                )
            }
            _ => (
                log.source
                    .path
                    .rsplit('/')
                    .next()
                    .unwrap_or_default()
                    .to_owned(),
                host,
            ),
        };
        tally.times.map(|time| anchored(time, index));
        let restarted = matches!(
            log.origin,
            LogOrigin::Container(_, Run::Previous | Run::Rotated)
        );
        let program = Program {
            level: tally.level,
            count: tally.count,
            speakers: BTreeMap::from([(speaker, tally.times.last())]),
            times: tally.times,
            began: log.began.map(|time| anchored(time, index)),
            killed: tally.level == Level::Fatal && !restarted,
            example: tally.example,
        };
        Self {
            template: tally.template,
            programs: BTreeMap::from([(name, program)]),
        }
    }

    fn absorb(&mut self, other: Self) {
        self.template.merge(&other.template);
        for (name, program) in other.programs {
            match self.programs.get_mut(&name) {
                Some(known) => known.absorb(program),
                None => drop(self.programs.insert(name, program)),
            }
        }
    }

    /// The group, and its weight among those of the same state.
    fn judge(
        self,
        clock: Option<Clock>,
        axis: Option<(Timestamp, Timestamp)>,
    ) -> Option<(f64, Group)> {
        let mut programs: Vec<(State, String, Program)> = (self.programs.into_iter())
            .map(|(name, program)| (program.state(clock), name, program))
            .collect();
        programs.sort_by_key(|(state, _, program)| (*state, Reverse(program.count)));
        let state = programs.first()?.0;
        // Only where it is at its worst does it count: an old outage must not lend its size to a stray line.
        let leading = || {
            programs
                .iter()
                .filter(|(own, ..)| *own == state)
                .map(|(.., program)| program)
        };
        let horizon = clock
            .filter(|_| state <= State::Recent)
            .map(|clock| earlier(clock.began, LONGEST_BACKOFF));
        let current = |program: &Program| -> Vec<String> {
            let speakers = program
                .speakers
                .iter()
                .filter(|(_, last)| **last >= horizon);
            speakers.map(|(speaker, _)| speaker.clone()).collect()
        };
        let spread = leading().flat_map(current).collect::<BTreeSet<_>>().len();
        let volume: u64 = leading()
            .map(|program| horizon.map_or(program.count, |since| program.times.count_since(since)))
            .sum();
        let gravity = match leading().map(|program| program.level).max()? {
            Level::Fatal => 8.0,
            Level::Error => 3.0,
            Level::Warning => 1.5,
            Level::Info => 1.0,
        };
        let novelty = f64::from(leading().next()?.novelty());
        let breadth = 1.0 + (spread.max(1) as f64).log2() + (leading().count() as f64).log2();
        let score = gravity * novelty * breadth * (2.0 + volume as f64).log2();
        let mut times = Times::default();
        programs
            .iter()
            .for_each(|(.., program)| times.merge(&program.times));
        let speakers: BTreeSet<&String> = programs
            .iter()
            .flat_map(|(.., program)| program.speakers.keys())
            .collect();
        let group = Group {
            template: self.template.text(),
            state,
            count: programs.iter().map(|(.., program)| program.count).sum(),
            first: times.first(),
            last: times.last(),
            activity: axis.map(|axis| activity(&times, axis)).unwrap_or_default(),
            sources: programs.iter().map(|(_, name, _)| name.clone()).collect(),
            spread: speakers.len(),
            lasting_spread: if state == State::Lasting { spread } else { 0 },
            example: leading()
                .max_by_key(|program| program.times.last())?
                .example
                .clone(),
        };
        Some((score, group))
    }
}

impl Program {
    fn absorb(&mut self, other: Self) {
        if other.times.last() >= self.times.last() {
            (self.example, self.killed) = (other.example, other.killed);
        }
        self.level = self.level.max(other.level);
        self.count += other.count;
        self.times.merge(&other.times);
        self.began = self.began.into_iter().chain(other.began).min();
        for (speaker, last) in other.speakers {
            let known = self.speakers.entry(speaker).or_default();
            *known = last.max(*known);
        }
    }

    /// An error lasts if the silence before the gather is no longer than its own rhythm explains.
    fn state(&self, clock: Option<Clock>) -> State {
        let Some((run, clock)) = self.times.bursts(LONGEST_BACKOFF).pop().zip(clock) else {
            return State::Untimed;
        };
        let silence = clock.began.duration_since(run.end);
        let streak = self.times.bursts(USUAL.window).pop().unwrap_or(run);

        // In a log that began with the error, a short streak is all that there could be.
        let fills_log = self.began.is_some_and(|began| {
            streak.end.duration_since(began) <= streak.length() * 2 + SignedDuration::from_secs(5)
        });
        let steady = USUAL.is_current(&streak, clock)
            && (USUAL.is_sustained(&streak) || fills_log)
            && silence <= streak.length();
        if steady || self.retries_slowly(run, silence) || (self.killed && silence <= USUAL.window) {
            State::Lasting
        } else if silence <= USUAL.window {
            State::Recent
        } else {
            State::Ended
        }
    }

    /// Whether `run` is a series of brief tries, of which the next is not overdue.
    fn retries_slowly(&self, run: Burst, silence: SignedDuration) -> bool {
        let mut tries = self.times.bursts(MINUTE);
        tries.retain(|one| one.start >= run.start);
        let mut pauses: Vec<SignedDuration> = tries
            .array_windows()
            .map(|[one, next]| next.start.duration_since(one.end))
            .collect();
        pauses.sort_unstable();
        let is_brief = |one: &Burst| one.length() <= MINUTE;
        tries.len() >= 4
            && tries.iter().rev().take(4).all(is_brief)
            && silence <= pauses[pauses.len() / 2] * 3 / 2
    }

    /// An error that a program has always logged is less likely to be the news.
    fn novelty(&self) -> u8 {
        let is_late = |time: Option<Timestamp>| {
            time.zip(self.began)
                .is_some_and(|(time, began)| time.duration_since(began) >= SETTLED)
        };
        let runs = self.times.bursts(LONGEST_BACKOFF);
        match runs.last().map(|run| run.start) {
            _ if runs.len() == 1 && is_late(self.times.first()) => 6,
            start if is_late(start) => 2,
            _ => 1,
        }
    }
}

fn activity(times: &Times, (from, to): (Timestamp, Timestamp)) -> Vec<u64> {
    let step = to.duration_since(from) / STEPS;
    let since = |steps: i32| match steps {
        STEPS => 0,
        _ => times.count_since(earlier(from, -step * steps)),
    };
    (0..STEPS)
        .map(|steps| since(steps).saturating_sub(since(steps + 1)))
        .collect()
}
