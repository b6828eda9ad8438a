//! Nodes, operators, pools and pods: how many there are, and which are out of the ordinary.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use jiff::{SignedDuration, Timestamp};
use mgsift_cluster::{Meaning, health, nodes, pods, pools};
use mgsift_diagnosis::sheet::Grade;
use mgsift_diagnosis::wording::listed;
use mgsift_engine::components::is_transient;
use mgsift_index::{Index, Kind, Object, kinds};
use schemars::JsonSchema;
use serde::Serialize;

use crate::Spot;
use crate::setting::{Collection, text, write_grade};

/// A pod may take this long to start or to stop before that is worth a warning.
const SETTLING: SignedDuration = SignedDuration::from_mins(5);
/// A pod that is ready between its crashes has died at least this often.
const RESTLESS: u64 = 3;

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Census {
    pub collected: usize,
    /// Whether the input proves that there are no others.
    pub complete: bool,
    /// Those that are ready, or available.
    pub ready: usize,
    /// The gravest first.
    pub unusual: Vec<Unusual>,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Unusual {
    pub namespace: Option<String>,
    pub name: String,
    #[serde(serialize_with = "write_grade")]
    #[schemars(with = "String")]
    pub grade: Grade,
    /// A predicate that follows its name, such as "is Degraded".
    pub state: String,
    pub reason: Option<String>,
    pub message: Option<String>,
    #[schemars(with = "Option<String>")]
    pub since: Option<Timestamp>,
    pub source: Option<Spot>,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Nodes {
    #[serde(flatten)]
    pub census: Census,
    /// By all of a node's roles together, as in `master+worker`.
    pub roles: BTreeMap<String, usize>,
    pub kubelet_versions: BTreeMap<String, usize>,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Pools {
    pub pools: Vec<Pool>,
    pub unusual: Vec<Unusual>,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Pool {
    pub name: String,
    pub nodes: Option<u64>,
    pub updated: Option<u64>,
    pub paused: bool,
}

/// A gather holds only the platform's namespaces, unless it was asked for more.
#[derive(Clone, Debug, Default, Serialize, JsonSchema)]
pub struct Pods {
    pub collected: usize,
    pub namespaces: usize,
    pub ready: usize,
    pub unready: usize,
    pub terminating: usize,
    pub completed: usize,
    /// They have ended for good, and are only counted.
    pub failed: usize,
    /// Those without a status.
    pub unknown: usize,
    pub unusual: Vec<Unusual>,
}

impl Unusual {
    pub(super) fn new(object: &Object, grade: Grade, state: impl Into<String>) -> Self {
        Self {
            namespace: Some(object.namespace().into()).filter(|it: &String| !it.is_empty()),
            name: object.name().into(),
            grade,
            state: state.into(),
            reason: None,
            message: None,
            since: None,
            source: Spot::of_field(object.at("metadata.name")),
        }
    }

    /// What the object's own status says, unless that is that all is well.
    pub(super) fn of(object: &Object, collection: Collection) -> Option<Self> {
        let signs = health(object).signs;
        let first = signs.first()?;
        let grade = match signs.iter().map(|sign| sign.meaning).min()? {
            Meaning::Failure => Grade::Fault,
            Meaning::PartialFailure | Meaning::Unready | Meaning::Pause => Grade::Warning,
            Meaning::Deletion | Meaning::Progress | Meaning::StaleStatus => Grade::Changing,
        };
        let mut states = Vec::from_iter(signs.iter().map(|sign| &sign.statement));
        states.dedup();
        Some(Self {
            reason: (!first.reason.is_empty()).then(|| first.reason.into()),
            message: first.message.and_then(text),
            since: collection.dated(first.since),
            source: Spot::of_field(first.node),
            ..Self::new(object, grade, listed(states, 2))
        })
    }

    pub(super) fn ranked(all: impl IntoIterator<Item = Self>) -> Vec<Self> {
        let mut all = Vec::from_iter(all);
        all.sort_by_key(|it| (Reverse(it.grade), it.since.unwrap_or(Timestamp::MAX)));
        all
    }
}

impl Census {
    fn of(
        index: &Index,
        kind: &Kind,
        condition: &str,
        judge: impl Fn(&Object) -> Option<Unusual>,
    ) -> Option<Self> {
        let all = index.objects(kind);
        let judge = |object: &Object| {
            let is_silent = object.condition(condition).is_none_or(|it| !it.is_true());
            let silence = || {
                Unusual::new(
                    object,
                    Grade::Unknown,
                    format!("does not say whether it is {condition}"),
                )
            };
            judge(object).or_else(|| is_silent.then(silence))
        };
        (!all.is_empty()).then(|| Self {
            collected: all.len(),
            complete: index.completeness(kind, "").is_some(),
            ready: (all.iter().filter_map(|it| it.true_condition(condition))).count(),
            unusual: Unusual::ranked(all.iter().filter_map(judge)),
        })
    }
}

pub(super) fn operators(index: &Index, collection: Collection) -> Option<Census> {
    Census::of(index, &kinds::CLUSTER_OPERATOR, "Available", |operator| {
        Unusual::of(operator, collection)
    })
}

impl Nodes {
    pub(super) fn read(index: &Index, collection: Collection) -> Option<Self> {
        let all = index.objects(&kinds::NODE);
        let versions = all.iter().map(|it| it.at("status.nodeInfo.kubeletVersion"));
        Some(Self {
            census: Census::of(index, &kinds::NODE, "Ready", |it| node(it, collection))?,
            roles: tally(all.iter().map(roles)),
            kubelet_versions: tally(versions.filter_map(text)),
        })
    }
}

fn node(node: &Object, collection: Collection) -> Option<Unusual> {
    let own = Unusual::of(node, collection);
    let said = |name| pools::annotation(node, name);
    if matches!(said("state").str(), "Degraded" | "Unreconcilable") {
        let failed = Unusual {
            message: text(said("reason")),
            source: Spot::of_field(said("state")),
            ..Unusual::new(node, Grade::Fault, "cannot apply its configuration")
        };
        return own.filter(|it| it.grade == Grade::Fault).or(Some(failed));
    }
    match own {
        _ if !pools::is_updating(node) => own.map(|it| Unusual {
            since: it.since.or(collection.dated(nodes::cordoned_since(node))),
            ..it
        }),
        None => Some(Unusual::new(node, Grade::Changing, "is being updated")),
        // An update cordons a node, but a reboot may be one from which it never returns.
        Some(own) => Some(Unusual {
            grade: if own.grade == Grade::Fault {
                own.grade
            } else {
                Grade::Changing
            },
            state: format!("is being updated, and {}", own.state),
            ..own
        }),
    }
}

fn roles(node: &Object) -> String {
    let labels = node.at("metadata.labels").entries();
    let roles = labels.filter_map(|(key, _)| key.strip_prefix("node-role.kubernetes.io/"));
    let roles = roles.map(|role| {
        if role == "control-plane" {
            "master"
        } else {
            role
        }
    });
    Vec::from_iter(BTreeSet::from_iter(roles)).join("+")
}

fn tally(values: impl Iterator<Item = String>) -> BTreeMap<String, usize> {
    let mut counts = BTreeMap::new();
    for value in values.filter(|it| !it.is_empty()) {
        *counts.entry(value).or_default() += 1;
    }
    counts
}

impl Pools {
    pub(super) fn read(index: &Index, collection: Collection) -> Option<Self> {
        let all = index.objects(&kinds::MACHINE_CONFIG_POOL);
        let pools = all.iter().map(|pool| Pool {
            name: pool.name().into(),
            nodes: pool.at("status.machineCount").as_u64(),
            updated: pool.at("status.updatedMachineCount").as_u64(),
            paused: pools::is_paused(pool),
        });
        (!all.is_empty()).then(|| Self {
            pools: pools.collect(),
            unusual: Unusual::ranked(all.iter().filter_map(|it| Unusual::of(it, collection))),
        })
    }
}

impl Pods {
    pub(super) fn read(index: &Index, collection: Collection) -> Option<Self> {
        let all = index.objects(&kinds::POD).iter();
        let all = all.filter(|pod| !is_transient(pod.namespace()));
        let is_recent = |time: Option<Timestamp>| {
            (index.clock().zip(time)).is_some_and(|(clock, time)| clock.is_recent(time, SETTLING))
        };
        let mut counts = Self {
            namespaces: BTreeSet::from_iter(all.clone().map(Object::namespace)).len(),
            ..Self::default()
        };
        let mut unusual = Vec::new();
        for pod in all {
            counts.collected += 1;
            match pod.at("status.phase").str() {
                "Succeeded" => counts.completed += 1,
                "Failed" => counts.failed += 1,
                _ if pod.deleted_at().is_some() => {
                    counts.terminating += 1;
                    let is_overdue = index.clock().is_some() && !is_recent(pod.deleted_at());
                    unusual.extend(is_overdue.then(|| Unusual {
                        since: collection.dated(pod.deleted_at()),
                        ..Unusual::new(pod, Grade::Warning, "is past its time to terminate")
                    }));
                }
                _ if pods::is_unready(pod) => {
                    counts.unready += 1;
                    let is_new = is_recent(pod.created_at());
                    unusual.push(unready(pod, is_new, collection));
                }
                _ if pods::is_ready(pod) => {
                    counts.ready += 1;
                    unusual.extend(restless(pod, &is_recent));
                }
                _ => counts.unknown += 1,
            }
        }
        counts.unusual = Unusual::ranked(unusual);
        (counts.collected > 0).then_some(counts)
    }
}

fn unready(pod: &Object, is_new: bool, collection: Collection) -> Unusual {
    let own = Unusual::of(pod, collection);
    let own = own.unwrap_or_else(|| Unusual::new(pod, Grade::Warning, "is not Ready"));
    let has_died = pods::container_statuses(pod).any(pods::is_down);
    let grade = match is_new && !has_died {
        true => Grade::Changing,
        false => own.grade.max(Grade::Warning),
    };
    Unusual { grade, ..own }
}

/// A pod that keeps crashing, and was caught while it was up.
fn restless(pod: &Object, is_recent: &dyn Fn(Option<Timestamp>) -> bool) -> Option<Unusual> {
    pod.at("status.containerStatuses")
        .items()
        .find_map(|status| {
            let restarts = status
                .get("restartCount")
                .as_u64()
                .filter(|it| *it >= RESTLESS)?;
            let name = status.get("name").str();
            let state = format!("has just restarted container {name}, {restarts} times in all");
            is_recent(pods::died_at(status)).then(|| Unusual {
                reason: text(pods::last_death(status).get("reason")),
                source: Spot::of_field(status.get("restartCount")),
                ..Unusual::new(pod, Grade::Warning, state)
            })
        })
}
