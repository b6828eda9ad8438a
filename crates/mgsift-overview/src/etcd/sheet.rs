//! etcd in words, tables and plots.

use bytesize::ByteSize;
use jiff::SignedDuration;
use mgsift_diagnosis::sheet::{Block, Count, Detail, Fact, Grade, Plot, Row, Series, Sheet, Table};
use mgsift_diagnosis::wording::{counted, listed};

use super::logs::BANDS;
use super::statement::seconds;
use super::{Beginning, Concern, Etcd, Facts, Member, MemberLog, Role, Slow, Verdict};
use crate::setting::{date, dotted, missing};

const UNKNOWN: &str = "?";
const RESOURCES_NAMED: usize = 5;
/// For how long `status` mentions a stall.
const RECENT: SignedDuration = SignedDuration::from_hours(1);

type Kind = fn(&MemberLog) -> &Slow;

impl Etcd {
    pub fn sheet(&self) -> Sheet {
        let facts = &self.facts;
        let mut versions = Vec::from_iter(facts.members.iter().flat_map(|it| &it.version));
        versions.sort();
        versions.dedup();
        let opening = dotted([
            Some(format!("etcd {}", listed(versions, 3)).trim_end().into()),
            Some(counted(facts.members.len(), "member")).filter(|_| !facts.members.is_empty()),
            facts.collection.words(),
        ]);
        let mut blocks = vec![Block::Heading(opening)];
        let concerns = self.findings.iter().chain(&facts.complaints);
        let concerns = Vec::from_iter(concerns.map(|it| Fact::new("", it.grade, it.words())));
        blocks.extend((!concerns.is_empty()).then_some(Block::Facts(concerns)));
        if facts.members.iter().any(|it| it.address.is_some()) {
            blocks.push(Block::Table(facts.member_table()));
        }
        let lines = [
            facts.errors(),
            facts.leadership(),
            facts.size(),
            facts.alarm_list(),
            facts.object_list(),
            facts.upkeep(),
        ];
        let lines = Vec::from_iter(lines.into_iter().flatten());
        blocks.extend((!lines.is_empty()).then_some(Block::Facts(lines)));
        blocks.extend(facts.speed());
        let grade = match self.verdict {
            Verdict::Sound => Grade::Well,
            Verdict::Unsteady => Grade::Warning,
            Verdict::Unproven => Grade::Unknown,
            Verdict::Faulty => Grade::Fault,
        };
        blocks.push(Block::Heading("For the customer".into()));
        blocks.push(Block::Statement(grade, self.statement.clone()));
        Sheet {
            id: "etcd",
            title: "etcd",
            blocks,
            lacking: missing(&facts.lacking),
        }
    }
}

impl Concern {
    fn words(&self) -> String {
        match (&self.rule, self.grade) {
            (Some(rule), Grade::Plain) => format!("Recovered: {} ({rule})", self.text),
            (Some(rule), _) => format!("{} ({rule})", self.text),
            (None, _) => self.text.clone(),
        }
    }
}

impl Facts {
    /// For `status`, which has the operator, the pods and the alerts on lines of their own.
    pub(crate) fn fact(&self) -> Fact {
        let health = self.health().map(|it| format!("{it} healthy"));
        let grade = health.as_ref().map_or(Grade::Unknown, |_| Grade::Well);
        let summary = dotted([
            health.or(Some("health not collected".into())),
            self.term.map(|term| format!("term {term}")),
            self.database.map(|it| it.share()),
        ]);
        let stalls = |noun: &str, kind: Kind| {
            let last = self.logs().filter_map(|log| kind(log).last_long_at).max();
            let age = self.collection.collected_at?.duration_since(last?);
            let count: u64 = self.logs().map(|log| kind(log).long).sum();
            let (count, ago) = (counted(count, noun), self.collection.age(last)?);
            let text = format!("{count} of over a second in the logs, the last {ago} ago");
            (age <= RECENT).then(|| Detail::new(Grade::Warning, text))
        };
        Fact::new("etcd", grade, summary)
            .with((self.faults().into_iter()).map(|it| Detail::new(it.grade, it.text)))
            .with(stalls("disk sync", |log| &log.slow_fsyncs))
            .with(stalls("request", |log| &log.slow_applies))
    }

    fn member_table(&self) -> Table {
        let row = |member: &Member| {
            let size = |bytes: Option<u64>| bytes.map(|it| ByteSize(it).to_string());
            let role = member.role.map(|role| match role {
                Role::Leader => "leader",
                Role::Follower => "follower",
                Role::Learner => "learner",
            });
            let (grade, health) = match member.is_healthy {
                Some(true) => (Grade::Well, Some("healthy")),
                Some(false) => (Grade::Fault, Some("failed")),
                None => (Grade::Unknown, None),
            };
            let cells = [
                Some(member.name.clone()),
                member.id.clone(),
                role.map(Into::into),
                health.map(Into::into),
                size(member.database_bytes),
                size(member.database_bytes_in_use),
            ];
            let cells = cells.map(|cell| cell.unwrap_or(UNKNOWN.into())).into();
            Row { grade, cells }
        };
        Table {
            headers: vec!["MEMBER", "ID", "ROLE", "HEALTH", "DB SIZE", "IN USE"],
            rows: self.members.iter().map(row).collect(),
        }
    }

    fn errors(&self) -> Option<Fact> {
        let members = self.members.iter().filter(|it| !it.errors.is_empty());
        let errors = Vec::from_iter(members.map(|member| {
            let text = format!("{}: {}", member.name, member.errors.join("; "));
            Detail::new(Grade::Plain, text)
        }));
        let summary = format!("from {}", counted(errors.len(), "member"));
        (!errors.is_empty()).then(|| Fact::new("Errors", Grade::Fault, summary).with(errors))
    }

    fn leadership(&self) -> Option<Fact> {
        let (grade, leader) = match (&self.leader, self.term) {
            (Some(leader), Some(term)) if self.is_leader_down() => (
                Grade::Fault,
                Some(format!("{leader}, in term {term}, failed the health check")),
            ),
            (Some(leader), Some(term)) => (Grade::Well, Some(format!("{leader}, in term {term}"))),
            (None, Some(term)) => (Grade::Fault, Some(format!("none agreed, in term {term}"))),
            (_, None) => (Grade::Plain, None),
        };
        let logged =
            (self.logs().next()).map(|_| format!("{} in the logs", self.changes_of_leader()));
        let terms = self.elections.terms.iter().rev().map(|term| {
            let how = match term.beginning {
                Beginning::BeforeTheLogs => "already led",
                Beginning::HandOver => "was handed the lead",
                Beginning::Election => "was elected",
                Beginning::Unknown => "became leader",
            };
            let when = term.first_seen_at.map(|it| format!(" at {}", date(it)));
            let when = when.unwrap_or_default();
            Detail::new(
                Grade::Plain,
                format!("term {}: {} {how}{when}", term.term, term.leader),
            )
        });
        let summary = dotted([leader, logged]);
        (!summary.is_empty()).then(|| Fact::new("Leader", grade, summary).with(terms))
    }

    fn size(&self) -> Option<Fact> {
        let database = self.database?;
        let free = (database.bytes_in_use).map(|in_use| database.bytes.saturating_sub(in_use));
        let free = free.map(|it| format!("defragmenting would free {}", ByteSize(it)));
        let grade = match database.is_nearly_full() {
            true => Grade::Warning,
            false => Grade::Well,
        };
        Some(Fact::new(
            "Database",
            grade,
            dotted([Some(database.share()), free]),
        ))
    }

    fn alarm_list(&self) -> Option<Fact> {
        let alarms = self.alarms.as_ref()?;
        let names = alarms.iter().map(|alarm| match &alarm.member {
            Some(member) => format!("{} on {member}", alarm.kind),
            None => alarm.kind.clone(),
        });
        Some(match alarms.is_empty() {
            true => Fact::new("Alarms", Grade::Well, "none"),
            false => Fact::new("Alarms", Grade::Fault, listed(names, 6)),
        })
    }

    fn object_list(&self) -> Option<Fact> {
        let total = self
            .objects
            .iter()
            .map(|it| it.count)
            .reduce(u64::saturating_add)?;
        let most = self.objects.iter().take(RESOURCES_NAMED);
        let most = most.map(|it| format!("{} {}", it.count, it.resource));
        let summary = format!("{total}, with {}", listed(most, RESOURCES_NAMED));
        Some(Fact::new("Objects", Grade::Plain, summary))
    }

    fn upkeep(&self) -> Option<Fact> {
        let compactions: u64 = self.logs().map(|log| log.compactions).sum();
        let longest = self
            .logs()
            .filter_map(|log| Some(log.compaction_seconds?.max));
        let longest = longest
            .reduce(f64::max)
            .map(|it| format!(", the longest {}", seconds(it)));
        let defragmentations = self.logs().flat_map(|log| &log.defragmentations);
        let summary = dotted([
            (compactions > 0)
                .then(|| counted(compactions, "compaction") + &longest.unwrap_or_default()),
            defragmentations.clone().max().map(|last| {
                let count = counted(defragmentations.count(), "defragmentation");
                format!("{count}, the last at {}", date(*last))
            }),
        ]);
        (!summary.is_empty()).then(|| Fact::new("Upkeep", Grade::Plain, summary))
    }

    fn speed(&self) -> Vec<Block> {
        if self.logs().next().is_none() {
            return Vec::new();
        }
        let thresholds = self.logs().filter_map(|log| log.apply_threshold_seconds);
        let threshold = (thresholds.reduce(f64::max)).map(|it| format!(" (over {})", seconds(it)));
        let threshold = threshold.unwrap_or_default();
        let kinds: [(&'static str, &str, Kind); 2] = [
            ("Slow applies", &threshold, |log| &log.slow_applies),
            ("Slow fsyncs", " (over 1s)", |log| &log.slow_fsyncs),
        ];
        let mut blocks = Vec::new();
        for (title, threshold, kind) in kinds {
            let heading = format!("{title}{threshold}");
            if self.logs().all(|log| kind(log).count == 0) {
                blocks.push(Block::Heading(format!("{heading}: none in the logs")));
                continue;
            }
            blocks.extend([
                Block::Heading(heading),
                Block::Table(self.speed_table(kind)),
            ]);
            blocks.extend(self.plot(title, kind).map(Block::Plot));
        }
        let others = self.members.iter().filter_map(|member| {
            let log = member.log.as_ref()?;
            let counts = [
                (log.late_heartbeats, "late heartbeat"),
                (log.delayed_reads, "delayed read"),
            ];
            let counts = counts
                .into_iter()
                .filter(|it| it.0 > 0)
                .map(|it| counted(it.0, it.1));
            let counts = Some(listed(counts, 2)).filter(|it| !it.is_empty())?;
            Some(Fact::new(
                "",
                Grade::Warning,
                format!("{} logged {counts}", member.name),
            ))
        });
        let others = Vec::from_iter(others);
        blocks.extend((!others.is_empty()).then_some(Block::Facts(others)));
        if blocks.iter().any(|block| matches!(block, Block::Table(_))) {
            blocks.push(Block::Note(
                "The percentiles are of the operations that were slow enough to be logged, not of \
                 all, and are within 7%. Counts and maxima are exact."
                    .into(),
            ));
        }
        blocks
    }

    fn speed_table(&self, kind: Kind) -> Table {
        let row = |member: &Member| {
            let Some(log) = &member.log else {
                let (grade, cells) = (Grade::Unknown, vec![member.name.clone(), "no log".into()]);
                return Row { grade, cells };
            };
            let slow = kind(log);
            let covered = log
                .to
                .map(|_| SignedDuration::from_secs(log.covered_seconds));
            let cells = [
                Some(member.name.clone()),
                covered.map(mgsift_diagnosis::brief_duration),
                Some(slow.count.to_string()),
                Some(slow.long.to_string()),
                slow.seconds.map(|it| format!("~{}", seconds(it.p50))),
                slow.seconds.map(|it| format!("~{}", seconds(it.p99))),
                slow.seconds.map(|it| seconds(it.max)),
                (self.collection.age(slow.last_at)).map(|age| format!("{age} ago")),
            ];
            Row {
                grade: if slow.long > 0 {
                    Grade::Warning
                } else {
                    Grade::Plain
                },
                cells: cells.map(|cell| cell.unwrap_or("-".into())).into(),
            }
        };
        Table {
            headers: vec!["MEMBER", "LOG", "COUNT", "≥1s", "P50", "P99", "MAX", "LAST"],
            rows: self.members.iter().map(row).collect(),
        }
    }

    fn plot(&self, title: &'static str, kind: Kind) -> Option<Plot> {
        let period = self.period?;
        let series = self.members.iter().filter_map(|member| {
            let log = member.log.as_ref()?;
            let slow = kind(log);
            let steps = slow.steps.iter().zip(&slow.long_steps).map(|(all, long)| {
                all.map(|all| Count {
                    all,
                    long: long.unwrap_or(0).min(all),
                })
            });
            let won = (self.elections.terms.iter())
                .filter(|it| it.leader == member.name && it.beginning != Beginning::BeforeTheLogs)
                .filter_map(|it| Some((it.first_seen_at?, "became leader")));
            let defragmented = log.defragmentations.iter().map(|at| (*at, "defragmented"));
            Some(Series {
                name: member.name.clone(),
                steps: steps.collect(),
                durations: slow.bands.clone(),
                marks: won.chain(defragmented).collect(),
            })
        });
        Some(Plot {
            title,
            from: period.from,
            to: period.to,
            bands: BANDS.iter().map(|(_, name)| *name).collect(),
            first_long_band: BANDS.partition_point(|(start, _)| *start < 1.0),
            series: series.collect(),
        })
    }
}
