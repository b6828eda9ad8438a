//! The verdict, and the sentences for the customer. Each says only what was collected, and for when.

use bytesize::ByteSize;
use jiff::SignedDuration;
use mgsift_diagnosis::brief_duration;
use mgsift_diagnosis::sheet::Grade;
use mgsift_diagnosis::wording::{counted, listed};

use super::{Beginning, Concern, Database, Facts, MemberLog, Slow, Verdict};
use crate::setting::date;

/// More would bury the rest.
const CONCERNS_TOLD: usize = 4;

pub(super) fn of(facts: &Facts, findings: &[Concern]) -> (Verdict, String) {
    let is_grave = |concern: &&Concern| concern.grade >= Grade::Warning;
    let mut grave = Vec::from_iter(findings.iter().filter(is_grave).cloned());
    if grave.is_empty() {
        grave = facts.faults();
    }
    grave.extend(facts.complaints.iter().filter(is_grave).cloned());
    let is_unsteady = !findings.is_empty() || !facts.complaints.is_empty() || facts.has_stalled();
    let verdict = match () {
        () if !grave.is_empty() => Verdict::Faulty,
        () if !facts.lacking.is_empty() => Verdict::Unproven,
        () if is_unsteady => Verdict::Unsteady,
        () => Verdict::Sound,
    };

    let lacking = listed(facts.lacking.iter().map(|it| &it.what), 4);
    let opening = match verdict {
        Verdict::Faulty => "etcd needs attention".into(),
        Verdict::Unproven => {
            format!("This data cannot show whether etcd is healthy, since it lacks {lacking}")
        }
        Verdict::Unsteady => {
            "This data shows no lasting fault in etcd, but it is worth watching".into()
        }
        Verdict::Sound => "Nothing in this data points to a fault in etcd".into(),
    };
    let lesser = findings.iter().chain(&facts.complaints);
    let lesser = lesser.filter(|it| !is_grave(it)).map(|it| match it.grade {
        Grade::Plain if it.rule.is_some() => format!("Earlier, and over by then: {}", it.text),
        _ => it.text.clone(),
    });
    let closing = match verdict {
        Verdict::Faulty if !facts.lacking.is_empty() => Some(format!("The data lacks {lacking}")),
        Verdict::Faulty | Verdict::Unproven => None,
        Verdict::Sound | Verdict::Unsteady => Some(
            "etcd logs only what is slow, so this is no measure of the disks' usual latency".into(),
        ),
    };
    let sentences = [opening]
        .into_iter()
        .chain(grave.into_iter().take(CONCERNS_TOLD).map(|it| it.text))
        .chain(state(facts))
        .chain(lesser.take(CONCERNS_TOLD))
        .chain(history(facts))
        .chain(closing);
    let sentences = sentences.map(|it| format!("{}.", it.trim_end_matches('.')));
    (verdict, Vec::from_iter(sentences).join(" "))
}

fn state(facts: &Facts) -> Option<String> {
    let leader = match (&facts.leader, facts.term) {
        (Some(_), _) if facts.is_leader_down() => Some("the leader was one that failed".into()),
        (Some(_), _) => Some("there was one leader".into()),
        (None, Some(_)) => Some("there was no agreed leader".into()),
        (None, None) => None,
    };
    let alarms = facts.alarms.as_ref().map(|alarms| match alarms.len() {
        0 => "no alarm was raised".into(),
        1 => "1 alarm was raised".into(),
        count => format!("{count} alarms were raised"),
    });
    let database = facts.database.map(|it| match it.quota_assumed {
        true => format!("the database took {}", ByteSize(it.bytes)),
        false => format!("the database took {}", it.share()),
    });
    let health = facts
        .health()
        .map(|it| format!("{it} passed the health check"));
    let parts = Vec::from_iter([health, leader, alarms, database].into_iter().flatten());
    let collection = facts.collection;
    let when = collection
        .collected_at
        .filter(|_| !collection.collected_at_inferred);
    let when = when
        .map(|it| format!(" ({})", date(it)))
        .unwrap_or_default();
    (!parts.is_empty()).then(|| format!("At the collection{when}, {}", listed(parts, 4)))
}

fn history(facts: &Facts) -> Option<String> {
    let subject = match facts.logs().count() {
        0 => return None,
        1 => "one member's log".to_owned(),
        count => format!("the logs of {count} members"),
    };
    let cover = facts.coverage().map(|it| format!(" ({it})"));
    let slow = |noun: &str, rest: &str, of: fn(&MemberLog) -> &Slow| {
        let count: u64 = facts.logs().map(|log| of(log).count).sum();
        let longest = facts.logs().filter_map(|log| Some(of(log).seconds?.max));
        let last = facts.logs().filter_map(|log| of(log).last_at).max();
        let remarks = [
            (longest.reduce(f64::max)).map(|it| format!("the longest {}", seconds(it))),
            last.map(|it| format!("the last at {}", date(it))),
        ];
        let remarks = Vec::from_iter(remarks.into_iter().flatten()).join(", ");
        match count {
            0 => format!("no {noun}{rest}"),
            _ if remarks.is_empty() => counted(count, noun) + rest,
            _ => format!("{}{rest} ({remarks})", counted(count, noun)),
        }
    };
    let some = |noun, of: fn(&MemberLog) -> u64| {
        let count: u64 = facts.logs().map(of).sum();
        (count > 0).then(|| counted(count, noun))
    };
    let parts = [
        Some(slow("slow request", "", |log| &log.slow_applies)),
        Some(slow("disk sync", " of over a second", |log| {
            &log.slow_fsyncs
        })),
        some("late heartbeat", |log| log.late_heartbeats),
        some("delayed read", |log| log.delayed_reads),
        Some(facts.changes_of_leader()),
    ];
    let parts = listed(parts.into_iter().flatten(), 5);
    Some(format!(
        "In {subject}{} we found {parts}",
        cover.unwrap_or_default()
    ))
}

/// To the millisecond, or to three digits.
pub(super) fn seconds(seconds: f64) -> String {
    match seconds {
        ..0.9995 => format!("{:.0}ms", seconds * 1000.0),
        ..10.0 => format!("{seconds:.2}s"),
        _ => format!("{seconds:.1}s"),
    }
}

impl Database {
    /// As in `86.1 MiB, 1% of its 8.0 GiB quota`.
    pub(super) fn share(self) -> String {
        let percent = match self.fullness() * 100.0 {
            ..1.0 => "under 1".into(),
            percent => format!("{percent:.0}"),
        };
        let whose = if self.quota_assumed {
            "the default"
        } else {
            "its"
        };
        let (size, quota) = (ByteSize(self.bytes), ByteSize(self.quota_bytes));
        format!("{size}, {percent}% of {whose} {quota} quota")
    }
}

impl Facts {
    pub(super) fn logs(&self) -> impl Iterator<Item = &MemberLog> + Clone {
        self.members.iter().filter_map(|member| member.log.as_ref())
    }

    /// As in `2 of 3 members`, of those that are in the cluster or were asked.
    pub(super) fn health(&self) -> Option<String> {
        self.members.iter().find_map(|it| it.is_healthy)?;
        let all = (self.members.iter()).filter(|it| it.id.is_some() || it.is_healthy.is_some());
        let healthy = all.clone().filter(|it| it.is_healthy == Some(true)).count();
        Some(format!("{healthy} of {}", counted(all.count(), "member")))
    }

    /// Followers name their leader until they notice that it is gone.
    pub(super) fn is_leader_down(&self) -> bool {
        let mut members = self.members.iter();
        members.any(|it| Some(&it.name) == self.leader.as_ref() && it.is_healthy == Some(false))
    }

    /// How much time the members' logs cover.
    pub(super) fn coverage(&self) -> Option<String> {
        let lengths = self.logs().filter(|log| log.to.is_some());
        let lengths = lengths.map(|log| SignedDuration::from_secs(log.covered_seconds));
        let [least, most] = [lengths.clone().min()?, lengths.max()?].map(brief_duration);
        Some(match least == most {
            true => format!("covering {least}"),
            false => format!("covering {least} to {most} each"),
        })
    }

    pub(super) fn changes_of_leader(&self) -> String {
        let elections = &self.elections;
        let at_least = if elections.truncated { "at least " } else { "" };
        let all = format!("{at_least}{}", counted(elections.count, "election"));
        match (elections.count, elections.begun_by(Beginning::HandOver)) {
            (0, _) => "no election".into(),
            (_, 0) => all,
            (1, 1) => format!("{all} (an orderly hand-over)"),
            (_, orderly) => format!("{all} ({})", counted(orderly, "orderly hand-over")),
        }
    }

    /// What is wrong by `etcdctl`'s own answers.
    pub(super) fn faults(&self) -> Vec<Concern> {
        let failed = self
            .members
            .iter()
            .filter(|it| it.is_healthy == Some(false));
        // An alarm fails every member's check.
        let failed = failed.filter(|it| {
            !it.errors
                .iter()
                .any(|error| error.starts_with("Active Alarm"))
        });
        let failed = failed.map(|it| format!("Member {} failed the health check", it.name));
        let is_leaderless = self.term.is_some() && self.leader.is_none();
        let leaderless = is_leaderless.then(|| "The members agree on no leader".into());
        let alarms = self.alarms.iter().flatten();
        let alarms = alarms.map(|alarm| format!("The {} alarm is raised", alarm.kind));
        let full = self.database.filter(|it| it.is_nearly_full());
        let full = full.map(|it| format!("The database takes {}", it.share()));
        let faults = failed.chain(leaderless).chain(alarms);
        let mut faults = Vec::from_iter(faults.map(|text| Concern::new(Grade::Fault, text)));
        faults.dedup_by(|a, b| a.text == b.text);
        faults.extend(full.map(|text| Concern::new(Grade::Warning, text)));
        faults
    }

    /// Whether the logs hold anything that a client could have felt.
    fn has_stalled(&self) -> bool {
        let stalls = |log: &MemberLog| {
            log.slow_applies.long + log.slow_fsyncs.count + log.late_heartbeats + log.delayed_reads
        };
        // A lone member elects itself each time that it starts.
        let lost_leader =
            self.members.len() > 1 && self.elections.begun_by(Beginning::Election) > 0;
        lost_leader || self.logs().any(|log| stalls(log) > 0)
    }
}
