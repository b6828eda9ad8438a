//! Tells a message that still holds from one that a healthy cluster once logged.

use jiff::{SignedDuration, Timestamp};
use mgsift_index::{
    ClockBasis, Event, Log, LogOrigin, Object, Persistence, Presence, Reading, Run, Watch, kinds,
    time_of,
};
use mgsift_logs::{Hit, Level, Tally, Times};

use crate::successes::BEFORE_START;
use crate::{Place, Sighting, Site, lone, pods, successes};

/// What a sighting says about the cluster at collection time, from least to most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Standing {
    /// Too rare to have been a fault.
    Incidental,
    Recovered,
    /// It goes on, but whoever says it looks well.
    Ongoing,
    /// It goes on, and whoever says it is unhealthy, or nothing else is known of them.
    Harmful,
}

impl Standing {
    pub fn is_active(self) -> bool {
        self >= Self::Ongoing
    }
}

/// Longer than the pauses of most retry loops.
pub(crate) const RETRY_PAUSE: SignedDuration = SignedDuration::from_mins(11);
/// A process that dies of an error does so within this time.
const DYING: SignedDuration = SignedDuration::from_secs(5);

impl Sighting<'_> {
    pub fn standing(&self, persistence: &Persistence<'_>) -> Standing {
        match self.place() {
            Place::Log { log, tally, hit } => self.standing_in_log(log, tally, hit, persistence),
            Place::Object {
                site: Site::Event(event),
                ..
            } => self.standing_of_event(event, persistence),
            Place::Object { object, .. }
                if *object.kind() == kinds::POD && pods::is_finished(object) =>
            {
                Standing::Recovered
            }
            Place::Object {
                site: Site::Container { status, state },
                ..
            } => {
                let waiting = !state.get("exitCode").exists();
                let killed_it = pods::is_down(status) && state.is(pods::last_death(status));
                if waiting || killed_it {
                    Standing::Harmful
                } else {
                    Standing::Recovered
                }
            }
            Place::Object {
                site: Site::Condition(condition),
                ..
            } if condition.reading() == Reading::Changing => Standing::Ongoing,
            Place::Object { .. } => Standing::Harmful,
        }
    }

    /// The times of this message over every run of its container.
    pub fn times(&self) -> Times {
        let mut times = Times::default();
        match self.place() {
            Place::Log { log, tally, .. } => self
                .repeats(log, tally)
                .for_each(|tally| times.merge(&tally.times)),
            Place::Object { .. } => self
                .first_time()
                .into_iter()
                .chain(self.last_time())
                .for_each(|time| times.add(time)),
        }
        times
    }

    fn standing_in_log(
        &self,
        log: &Log,
        tally: &Tally,
        hit: &Hit,
        persistence: &Persistence<'_>,
    ) -> Standing {
        let mut recoveries = persistence.recovered_by.into_iter();
        let recovered = recoveries.any(|watch| self.is_followed_by(watch, log, hit));
        if self.output().is_some() {
            return match recovered {
                true => Standing::Recovered,
                false => Standing::Harmful,
            };
        }
        if self.stands_alone(log, hit) {
            return if recovered {
                Standing::Recovered
            } else {
                lone::standing(self.cluster, log, hit)
            };
        }
        let count: u64 = self.repeats(log, tally).map(|tally| tally.count).sum();
        let over = if count >= persistence.count {
            Standing::Recovered
        } else {
            Standing::Incidental
        };
        let pod = self.pod();
        if recovered || pod.is_some_and(pods::is_finished) {
            return over;
        }
        if pod.is_none() && self.is_last_word_on_host(log, hit) {
            return Standing::Harmful;
        }
        let status = pod.and_then(|pod| pods::container_status(pod, self.container()));
        if status.is_some_and(pods::is_down)
            && ends_the_run(log, hit)
            && !matches!(log.origin, LogOrigin::Container(_, Run::Rotated))
        {
            return Standing::Harmful;
        }
        let unwell = pod.is_some_and(pods::is_unready)
            && status.is_none_or(|status| status.get("ready").as_bool() != Some(true));
        // Without times, only a log that ends on the message, from a pod that is unwell, is current.
        let Some(burst) = self
            .times()
            .bursts(RETRY_PAUSE.max(persistence.window))
            .pop()
        else {
            return if unwell && count >= persistence.count && ends_the_run(log, hit) {
                Standing::Harmful
            } else {
                over
            };
        };
        let outlived = pod.is_some_and(|pod| became_ready_after(pod, burst.end))
            || self.was_rerun_without(log, tally);
        let is_current = |clock| persistence.is_current(&burst, clock);
        if outlived || !self.cluster.clock().is_some_and(is_current) {
            over
        } else if unwell {
            Standing::Harmful
        } else if persistence.is_sustained(&burst)
            || (pod.is_none()
                && log.container().is_some()
                && is_young(log, persistence)
                && ends_the_run(log, hit))
        {
            Standing::Ongoing
        } else {
            over
        }
    }

    /// A bootstrap log bundle has no pod to say that a container is down. It is, if its newest run
    /// has just died of this.
    fn is_last_word_on_host(&self, log: &Log, hit: &Hit) -> bool {
        let mut layouts = self.cluster.index().layouts();
        let is_newer = |run: &Log| run.scan.last_time > log.scan.last_time;
        log.container().is_some()
            && layouts.any(|layout| layout == mgsift_index::Layout::BootstrapBundle)
            && ends_the_run(log, hit)
            && self.cluster.is_recent(hit.line.time, RETRY_PAUSE)
            && !self.runs(log).iter().any(is_newer)
            && log.crash().is_some_and(|crash| crash.is_fatal)
    }

    /// Whether the log is all there is to go by.
    fn stands_alone(&self, log: &Log, hit: &Hit) -> bool {
        let gathered = self
            .cluster
            .clock()
            .is_some_and(|clock| clock.basis == ClockBasis::Recorded);
        log.origin.is_text() && !(gathered && hit.line.time.is_some())
    }

    fn runs<'b>(&'b self, log: &'b Log) -> &'b [Log] {
        let of_container = log.container().map(|it| self.cluster.index().logs_of(it));
        of_container.unwrap_or(std::slice::from_ref(log))
    }

    fn repeats<'b>(&'b self, log: &'b Log, tally: &'b Tally) -> impl Iterator<Item = &'b Tally> {
        // A crashed container's current log is often a copy of its previous one.
        let runs = self.runs(log).chunk_by(|a, b| {
            a.scan.last_time.is_some()
                && a.scan.last_time == b.scan.last_time
                && a.scan.lines == b.scan.lines
        });
        runs.flat_map(|copies| &copies[0].scan.tallies)
            .filter(move |other| is_same_message(other, tally))
    }

    /// Whether the container was started again and has not said it since.
    fn was_rerun_without(&self, log: &Log, tally: &Tally) -> bool {
        matches!(log.origin, LogOrigin::Container(_, Run::Previous))
            && self.runs(log).last().is_some_and(|newest| {
                !newest
                    .scan
                    .tallies
                    .iter()
                    .any(|other| is_same_message(other, tally))
            })
    }

    fn is_followed_by(&self, recovery: &Watch, log: &Log, hit: &Hit) -> bool {
        let Ok(pattern) = self.cluster.index().watches().binary_search(recovery) else {
            return false;
        };
        let position = |hit: &Hit| hit.line.file_range(hit.found.range.clone()).start;
        self.runs(log).iter().any(|run| {
            let mut recoveries = run
                .scan
                .tallies
                .iter()
                .filter(|tally| tally.pattern == pattern)
                .filter_map(|tally| tally.hits.last());
            recoveries.any(|later| match std::ptr::eq(run, log) {
                true => position(later) > position(hit),
                false => later
                    .line
                    .time
                    .zip(hit.line.time)
                    .map_or(run.origin > log.origin, |(later, earlier)| later > earlier),
            })
        })
    }

    fn standing_of_event(&self, event: Event<'_>, persistence: &Persistence<'_>) -> Standing {
        let over = if event.count() >= persistence.count {
            Standing::Recovered
        } else {
            Standing::Incidental
        };
        let last = event.last_time();
        let within = |window| self.cluster.is_recent(last, window);
        match self.health_of_involved(event) {
            Health::Well => return over,
            Health::Unknown if successes::follow(self.cluster, event) => return over,
            Health::NeverStarted if within(Persistence::EVENT_PAUSE.max(persistence.window)) => {
                return Standing::Harmful;
            }
            Health::Unwell
                if event.may_count(persistence.count)
                    && within(Persistence::EVENT_PAUSE.max(persistence.window)) =>
            {
                return Standing::Harmful;
            }
            _ => {}
        }
        let lasted = event
            .first_time()
            .zip(last)
            .is_some_and(|(first, last)| last.duration_since(first) >= persistence.span);
        if event.count() >= persistence.count && lasted && within(persistence.window) {
            Standing::Ongoing
        } else {
            over
        }
    }

    fn health_of_involved(&self, event: Event<'_>) -> Health {
        let Some(involved) = event.involved() else {
            return Health::Unknown;
        };
        let object =
            match self
                .cluster
                .index()
                .presence(&involved.kind, involved.namespace, involved.name)
            {
                Presence::Present(object) => object,
                Presence::Absent(_) => return Health::Well,
                Presence::NotCollected => {
                    // A Deployment lacks the pods that its ReplicaSet cannot create.
                    let workload = self
                        .workload()
                        .filter(|_| involved.kind == kinds::REPLICA_SET);
                    match workload.and_then(|it| self.cluster.find(&it)) {
                        Some(workload) => workload,
                        None if event.object().is_partial() => {
                            return self.health_by_events(event);
                        }
                        None => return Health::Unknown,
                    }
                }
            };
        if *object.kind() == kinds::POD {
            // A static pod's events carry the UID of its manifest, not that of its mirror.
            let mirror = object.annotation("kubernetes.io/config.mirror").exists();
            let replaced = !mirror
                && !involved.uid.is_empty()
                && !object.uid().is_empty()
                && involved.uid != object.uid();
            if replaced {
                Health::Well
            } else {
                health_of_pod(object, event)
            }
        } else if *object.kind() == kinds::PERSISTENT_VOLUME_CLAIM {
            if object.at("status.phase").str() == "Pending" {
                Health::NeverStarted
            } else {
                Health::Well
            }
        } else if event.reason() == "FailedCreate" {
            match pods::replicas(object) {
                Some(replicas) if replicas.created < replicas.wanted => Health::NeverStarted,
                Some(replicas)
                    if replicas.wanted > 0 && self.has_only_older_pods(object, event) =>
                {
                    Health::Unknown
                }
                Some(_) => Health::Well,
                None => Health::Unknown,
            }
        } else {
            Health::Unknown
        }
    }

    /// Someone chose to send these events without their object, so they are all there is to go by.
    fn health_by_events(&self, event: Event<'_>) -> Health {
        let recent = self
            .cluster
            .is_recent(event.last_time(), Persistence::USUAL.window);
        if successes::follow(self.cluster, event) {
            Health::Well
        } else if successes::is_before_start(event.reason()) {
            Health::NeverStarted
        } else if recent {
            Health::Unwell
        } else {
            Health::Unknown
        }
    }

    /// A full count proves nothing then, since no pod has been admitted after the refusal.
    fn has_only_older_pods(&self, controller: &Object, event: Event<'_>) -> bool {
        let workload = self.cluster.workload_of(&controller.into());
        let newest = self
            .cluster
            .pods_of(&workload)
            .filter_map(Object::created_at)
            .max();
        newest.is_some() && newest < event.first_time()
    }
}

/// The state of an event's object, as far as that event goes.
enum Health {
    /// It has got past the event, or is gone.
    Well,
    /// It still waits for what the event is about.
    NeverStarted,
    Unwell,
    Unknown,
}

fn health_of_pod(pod: &Object, event: Event<'_>) -> Health {
    let later = |time: Option<Timestamp>| time.is_some() && time >= event.last_time();
    let started = pods::container_statuses(pod).any(|status| {
        status.at("state.running").exists()
            || later(time_of(pods::last_death(status).get("startedAt")))
    });
    let passed = match event.reason() {
        "FailedScheduling" => pods::is_scheduled(pod),
        reason => started && BEFORE_START.contains(&reason),
    };
    if passed
        || pods::is_finished(pod)
        || event
            .last_time()
            .is_some_and(|time| became_ready_after(pod, time))
    {
        Health::Well
    } else if !pods::is_unready(pod) {
        Health::Unknown
    } else if pod.at("status.phase").str() == "Pending" && event.is_warning() {
        Health::NeverStarted
    } else {
        Health::Unwell
    }
}

fn is_same_message(one: &Tally, other: &Tally) -> bool {
    one.pattern == other.pattern && one.subject == other.subject && one.host == other.host
}

/// Condition times are rounded down to the second.
fn became_ready_after(pod: &Object, time: Timestamp) -> bool {
    let ready = pod.condition("Ready").filter(|ready| ready.is_true());
    ready
        .and_then(|ready| ready.since())
        .is_some_and(|since| since.as_second() >= time.as_second())
}

/// Whether the line is among the last words of its log.
fn ends_the_run(log: &Log, hit: &Hit) -> bool {
    // A stack trace can run for hundreds of lines, all within a moment.
    const LAST_LINES: u64 = 10;
    let moments_before = silence(log, hit).is_some_and(|silence| silence <= DYING);
    let last_lines = lines_after(log, hit) < LAST_LINES;
    last_lines || (moments_before && hit.line.level().is_none_or(|level| level >= Level::Error))
}

pub(crate) fn lines_after(log: &Log, hit: &Hit) -> u64 {
    log.scan.lines.saturating_sub(hit.line.number)
}

/// How long the log goes on after the message.
pub(crate) fn silence(log: &Log, hit: &Hit) -> Option<SignedDuration> {
    Some(log.scan.last_time?.duration_since(hit.line.time?))
}

/// Whether the log is too short for any message in it to have lasted.
fn is_young(log: &Log, persistence: &Persistence<'_>) -> bool {
    log.scan
        .first_time
        .zip(log.scan.last_time)
        .is_some_and(|(first, last)| last.duration_since(first) < persistence.span)
}
