//! How etcd is: its members, its database, its elections and its speed.

mod elections;
mod logs;
mod members;
mod sheet;
mod statement;

use std::collections::BTreeMap;

use mgsift_cluster::etcd::{self, DEFAULT_QUOTA, NAMESPACE, NEARLY_FULL};
use mgsift_cluster::{HealthState, health, pods};
use mgsift_diagnosis::sheet::Grade;
use mgsift_diagnosis::wording::shell_word;
use mgsift_diagnosis::{Outcome, ProblemKind, Report, Selection, Severity, whole_quotes};
use mgsift_engine::Area;
use mgsift_index::{AttachmentKind, Index, Needs, kinds};
use schemars::JsonSchema;
use serde::Serialize;

pub use self::elections::{Beginning, Elections, Term};
pub use self::logs::{Durations, MemberLog, Period, Slow};
pub use self::members::{Member, Role};
use crate::Gap;
use crate::alerts::{self, Alerts};
use crate::setting::{Collection, write_grade};

const GATHER: &str = "oc adm must-gather";

/// The facts, and what they come to.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Etcd {
    pub verdict: Verdict,
    /// A few sentences that can be sent to the customer.
    pub statement: String,
    /// What the checks of etcd found.
    pub findings: Vec<Concern>,
    #[serde(flatten)]
    pub facts: Facts,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    /// All that bears on its health was collected, and none of it points to a fault.
    Sound,
    /// There were stalls or elections, but no lasting fault.
    Unsteady,
    /// No fault shows, but data is lacking.
    Unproven,
    Faulty,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Facts {
    #[serde(flatten)]
    pub collection: Collection,
    /// By name.
    pub members: Vec<Member>,
    /// `None` unless all members that answered name the same one.
    pub leader: Option<String>,
    pub term: Option<u64>,
    pub elections: Elections,
    /// The largest of the members'.
    pub database: Option<Database>,
    /// `None` when they were not collected.
    pub alarms: Option<Vec<Alarm>>,
    /// The commonest first.
    pub objects: Vec<ObjectCount>,
    /// What the steps of each member's [`Slow`] divide.
    pub period: Option<Period>,
    /// What the operator, the members' pods and the firing alerts say against it.
    pub complaints: Vec<Concern>,
    pub lacking: Vec<Gap>,
}

#[derive(Clone, Copy, Debug, Serialize, JsonSchema)]
pub struct Database {
    pub bytes: u64,
    /// The rest is what defragmenting would free.
    pub bytes_in_use: Option<u64>,
    pub quota_bytes: u64,
    /// Whether the input lacks the quota, so that OpenShift's default stands in.
    pub quota_assumed: bool,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Alarm {
    /// Such as `NOSPACE`.
    pub kind: String,
    pub member: Option<String>,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct ObjectCount {
    /// A part of the keys: a resource, or all resources of an API group.
    pub resource: String,
    pub count: u64,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Concern {
    /// `plain` for a finding that has recovered.
    #[serde(serialize_with = "write_grade")]
    #[schemars(with = "String")]
    pub grade: Grade,
    pub text: String,
    /// The check that found it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rule: Option<String>,
}

/// What [`facts`] reads.
pub fn needs() -> Needs {
    (alerts::needs().and(logs::needs()).and(elections::needs())).kinds([
        &kinds::POD,
        &kinds::NODE,
        &kinds::CLUSTER_OPERATOR,
    ])
}

/// `diagnosis` is a report on the same index from at least the checks of [`Area::ETCD`], so that the
/// verdict never contradicts a report. Without them, there is no all-clear.
pub fn etcd(index: &Index, diagnosis: &Report) -> Etcd {
    let mut facts = facts(index, &alerts::alerts(index));
    let checks = (diagnosis.checks.iter()).filter(|check| check.area == Area::ETCD.0);
    let checks = BTreeMap::from_iter(checks.map(|check| (&check.rule, &check.outcome)));
    let has_failed = checks.values().any(|it| matches!(it, Outcome::Failed(_)));
    if checks.is_empty() || has_failed || diagnosis.selection != Selection::default() {
        (facts.lacking).push(Gap::new(
            "the outcome of some checks of etcd",
            "mgsift etcd",
        ));
    }
    if (diagnosis.problems.iter()).any(|problem| problem.kind == ProblemKind::Damage) {
        (facts.lacking).push(Gap::new("the damaged parts of the input", GATHER));
    }
    let found = (diagnosis.findings.iter()).filter(|it| checks.contains_key(&it.rule));
    let findings = Vec::from_iter(found.map(|finding| Concern {
        grade: match finding.severity {
            _ if !finding.is_active() => Grade::Plain,
            Severity::Error => Grade::Fault,
            Severity::Warning => Grade::Warning,
            Severity::Info => Grade::Changing,
        },
        text: whole_quotes(&finding.title).into_owned(),
        rule: Some(finding.rule.as_str().into()),
    }));
    let (verdict, statement) = statement::of(&facts, &findings);
    // They do not bear on the verdict.
    if facts.objects.is_empty() && facts.term.is_some() {
        let what = "object counts, which only gathers of 4.14 and later hold";
        facts.lacking.push(Gap::lasting(what));
    }
    Etcd {
        verdict,
        statement,
        findings,
        facts,
    }
}

pub fn facts(index: &Index, alerts: &Alerts) -> Facts {
    let collection = Collection::of(index);
    let logs = logs::by_member(index);
    let period = Period::of(logs.values().flatten().copied(), collection);
    let mut members = members::all(index, logs.keys());
    for member in &mut members {
        let own = logs.get(&member.name);
        member.log = own.map(|logs| MemberLog::read(index, logs, period, collection));
    }
    let mut facts = Facts {
        collection,
        leader: members::leader(&members),
        term: members.iter().filter_map(|it| it.term).max(),
        elections: Elections::read(index, &logs, &members, collection),
        database: database(index),
        alarms: alarms(index, &members),
        objects: Vec::from_iter(etcd::object_counts(index).into_iter().map(|(count, name)| {
            ObjectCount {
                resource: name.into(),
                count,
            }
        })),
        period,
        complaints: complaints(index, alerts),
        members,
        lacking: Vec::new(),
    };
    facts.lacking = lacking(index, &facts, alerts);
    facts
}

impl Database {
    /// From 0 for empty to 1 for full.
    pub fn fullness(self) -> f64 {
        self.bytes as f64 / self.quota_bytes as f64
    }

    fn is_nearly_full(self) -> bool {
        self.fullness() >= NEARLY_FULL
    }
}

impl Concern {
    fn new(grade: Grade, text: String) -> Self {
        let rule = None;
        Self { grade, text, rule }
    }
}

fn database(index: &Index) -> Option<Database> {
    let sized = etcd::statuses(index).filter_map(|it| Some((it.get("dbSize").as_u64()?, it)));
    let (bytes, status) = sized.max_by_key(|(bytes, _)| *bytes)?;
    let quota = etcd::quota(index, status);
    Some(Database {
        bytes,
        bytes_in_use: status.get("dbSizeInUse").as_u64(),
        quota_bytes: quota.unwrap_or(DEFAULT_QUOTA),
        quota_assumed: quota.is_none(),
    })
}

fn alarms(index: &Index, members: &[Member]) -> Option<Vec<Alarm>> {
    let file = index.attachment(AttachmentKind::EtcdAlarms);
    // A failed command leaves nothing, or its error. Only `{}` or a header says "none".
    let list = file.map(|file| file.root()).filter(|root| {
        root.source().as_str().contains('{')
            && root.as_str().is_none()
            && (root.entries()).all(|(key, _)| ["header", "alarms"].contains(&key))
    });
    let entries = list.into_iter().flat_map(|list| list.get("alarms").items());
    let mut alarms =
        Vec::from_iter(entries.map(|entry| {
            Alarm {
                kind: match entry.get("alarm").str() {
                    "1" => "NOSPACE".into(),
                    "2" => "CORRUPT".into(),
                    other => other.into(),
                },
                member: (entry.get("memberID").as_u64())
                    .map(|id| members::name_of(members, &format!("{id:x}"))),
            }
        }));
    // Every member repeats every alarm among its errors.
    for kind in ["NOSPACE", "CORRUPT"] {
        let mut errors = members.iter().flat_map(|member| &member.errors);
        if errors.any(|it| it.contains(kind)) && alarms.iter().all(|it| it.kind != kind) {
            let (kind, member) = (kind.into(), None);
            alarms.push(Alarm { kind, member });
        }
    }
    (list.is_some() || !alarms.is_empty()).then_some(alarms)
}

fn complaints(index: &Index, alerts: &Alerts) -> Vec<Concern> {
    let operator = index.get(&kinds::CLUSTER_OPERATOR, "", "etcd").map(health);
    let signs = operator.into_iter().flat_map(|health| health.signs);
    let operator = signs.map(|sign| {
        let grade = match sign.meaning.state() {
            HealthState::Failed => Grade::Fault,
            _ => Grade::Changing,
        };
        Concern::new(grade, format!("The etcd operator {}", sign.statement))
    });
    let unready = members::pods(index).filter(|(_, pod)| pods::is_unready(pod));
    let unready = unready.map(|(_, pod)| format!("Pod {} is not ready", pod.name()));
    let firing = alerts.that_are(alerts::State::Firing);
    let firing = firing.filter(|it| it.name.to_lowercase().starts_with("etcd"));
    let mut all = Vec::from_iter(
        operator
            .chain(unready.map(|text| Concern::new(Grade::Warning, text)))
            .chain(
                firing.map(|it| Concern::new(it.grade(), format!("Alert {} is firing", it.name))),
            ),
    );
    all.dedup_by(|a, b| a.text == b.text);
    all
}

fn lacking(index: &Index, facts: &Facts, alerts: &Alerts) -> Vec<Gap> {
    let mut lacking = Vec::new();
    if index.is_excerpt() {
        lacking.push(Gap::lasting("the log lines that a bundle leaves out"));
    }
    let members = &facts.members;
    let lack = |has: fn(&Member) -> bool| members.is_empty() || !members.iter().all(has);
    let answers = [
        (etcd::listed_members(index).next().is_none(), "member list"),
        (lack(|it| it.is_healthy.is_some()), "health checks"),
        (
            lack(|it| it.term.is_some() || it.is_healthy == Some(false)),
            "statuses",
        ),
        (facts.alarms.is_none(), "alarms"),
    ];
    let absent = Vec::from_iter(answers.iter().filter(|it| it.0).map(|it| it.1));
    match absent.len() == answers.len() {
        true => lacking.push(Gap::new("etcd's own status (etcd_info)", GATHER)),
        false => lacking.extend(
            absent
                .iter()
                .map(|it| Gap::new(format!("etcd's {it}"), GATHER)),
        ),
    }
    let inspect = format!("oc adm inspect ns/{NAMESPACE}");
    if facts.database.is_some_and(|it| it.quota_assumed) {
        lacking.push(Gap::new("the database's quota", &inspect));
    }
    if members.iter().all(|member| member.log.is_none()) {
        lacking.push(Gap::new("the members' logs", inspect));
    } else {
        lacking.extend(members.iter().filter_map(|member| {
            let part = match &member.log {
                None => "the log",
                Some(log) => log.shortcoming(index)?,
            };
            let pod = shell_word(&format!("etcd-{}", member.name)).into_owned();
            let command = match member.id {
                Some(_) => format!("oc -n {NAMESPACE} logs {pod} -c etcd --timestamps"),
                None => inspect.clone(),
            };
            Some(Gap::new(format!("{part} of {}", member.name), command))
        }));
    }
    if alerts.server.is_none() {
        lacking.push(Gap::new("alerts", GATHER));
    }
    lacking
}
