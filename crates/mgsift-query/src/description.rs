//! Everything that an input says about one object.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::hash::Hash;
use std::sync::OnceLock;

use mgsift_cluster::allocation::Allocation;
use mgsift_cluster::pods::node_name;
use mgsift_cluster::{Model, ObjectId, Quantity};
use mgsift_diagnosis::wording::counted;
use mgsift_diagnosis::{Finding, Report};
use mgsift_index::{Index, Needs, Object, Presence, kinds};
use serde::Serialize;

use crate::cited::Cited;
use crate::events::{self, Events};

#[derive(Debug)]
pub struct Description<'a> {
    pub object: &'a Object,
    /// Where it starts in its source file, from 1.
    pub line: u64,
    /// Each owner, followed by that one's owners.
    pub owners: Vec<Owner<'a>>,
    /// The pods on a node, or those that a workload owns.
    pub pods: Vec<&'a Object>,
    /// Of a node.
    pub allocated: Option<Allocated>,
    pub events: Events<'a>,
    /// Those that name or cite it, its events or its logs, in the report's order.
    pub findings: Vec<&'a Finding>,
}

#[derive(Debug)]
pub struct Owner<'a> {
    pub id: ObjectId,
    /// 0 for a direct owner.
    pub depth: usize,
    pub presence: Presence<'a>,
}

/// What the collected pods take of a node.
#[derive(Debug, Serialize)]
pub struct Allocated {
    /// Empty if no pod was collected.
    pub resources: Vec<AllocatedResource>,
    /// Which pods are counted.
    pub note: String,
}

/// Amounts are in the units of Kubernetes, and percentages are of what is allocatable.
#[derive(Debug, Serialize)]
pub struct AllocatedResource {
    pub name: String,
    pub requests: String,
    pub requests_percent: Option<u64>,
    pub limits: String,
    pub limits_percent: Option<u64>,
    pub allocatable: Option<String>,
}

/// What a [`Describer`] reads, beyond the object itself.
pub fn needs() -> Needs {
    Needs::default().custom_kinds().kinds([
        &kinds::EVENT,
        &kinds::POD,
        &kinds::NODE,
        &kinds::NAMESPACE,
        &kinds::SERVICE,
        &kinds::CONFIG_MAP,
        &kinds::REPLICATION_CONTROLLER,
        &kinds::DEPLOYMENT,
        &kinds::REPLICA_SET,
        &kinds::DAEMON_SET,
        &kinds::STATEFUL_SET,
        &kinds::JOB,
        &kinds::CRON_JOB,
    ])
}

/// Sorts the input and the report once, so that describing every object takes no longer than that.
pub struct Describer<'a> {
    index: &'a Index,
    model: Model<'a>,
    cited: Cited<'a>,
    findings_by_subject: HashMap<&'a str, Vec<&'a Finding>>,
    events_by_name: HashMap<&'a str, Vec<&'a Object>>,
    /// The paths of the logs, by the namespace and name of their pod.
    logs_by_pod: HashMap<(&'a str, &'a str), Vec<&'a str>>,
    /// Each pod under its node, and under each of its owners.
    pods_by_holder: HashMap<ObjectId, Vec<&'a Object>>,
    /// By node, once one is described.
    allocations: OnceLock<BTreeMap<String, Allocation>>,
}

impl<'a> Describer<'a> {
    pub fn new(index: &'a Index, report: &'a Report) -> Self {
        let model = Model::new(index);
        let events = index
            .events()
            .filter_map(|it| Some((it.involved()?.name, it.object())));
        let logs = index.logs().iter().filter_map(|log| {
            let container = log.container()?;
            Some(((&*container.namespace, &*container.pod), &*log.source.path))
        });
        let pods = index.objects(&kinds::POD).iter().flat_map(|pod| {
            let owners = owners(&model, pod).into_iter().map(|owner| owner.id);
            let node = node_name(pod).map(|name| ObjectId::new(&kinds::NODE, "", name));
            let holders: HashSet<ObjectId> = owners
                .filter(|id| id.namespace == pod.namespace())
                .chain(node)
                .collect();
            holders.into_iter().map(move |holder| (holder, pod))
        });
        Self {
            index,
            cited: Cited::by(&report.findings),
            findings_by_subject: grouped(
                report.findings.iter().map(|it| (it.subject.as_str(), it)),
            ),
            events_by_name: grouped(events),
            logs_by_pod: grouped(logs),
            pods_by_holder: grouped(pods),
            allocations: OnceLock::new(),
            model,
        }
    }

    pub fn describe(&self, object: &'a Object) -> Description<'a> {
        let events = events::about(
            self.index,
            object,
            group(&self.events_by_name, &object.name()),
        );
        let logs = match *object.kind() == kinds::POD {
            true => group(&self.logs_by_pod, &(object.namespace(), object.name())),
            false => &[],
        };
        let named = self.findings_by_subject.get(object.to_string().as_str());
        let mut findings: Vec<&Finding> = std::iter::once(&object)
            .chain(&events.events)
            .flat_map(|it| self.cited.in_object(it))
            .chain(logs.iter().flat_map(|path| self.cited.in_file(path)))
            .chain(named.into_iter().flatten().copied())
            .collect();
        findings.sort_by_key(|finding| finding.id);
        findings.dedup_by_key(|finding| finding.id);
        Description {
            object,
            line: object.text().line(object.root().span().start),
            owners: owners(&self.model, object),
            pods: group(&self.pods_by_holder, &object.into()).to_vec(),
            allocated: (*object.kind() == kinds::NODE).then(|| self.allocated(object)),
            events,
            findings,
        }
    }

    fn allocated(&self, node: &Object) -> Allocated {
        if !self.index.has_collected(&kinds::POD) {
            return Allocated {
                resources: Vec::new(),
                note: "Unknown: no pods were collected.".into(),
            };
        }
        let all = self.allocations.get_or_init(|| self.model.allocated());
        let taken = all.get(node.name()).cloned().unwrap_or_default();
        let offered = node.at("status.allocatable");
        let usual = ["cpu", "memory"];
        let mut others = BTreeSet::from_iter(taken.shares.keys().map(String::as_str));
        others.extend(offered.entries().map(|(name, _)| name));
        others.retain(|name| *name != "pods" && !usual.contains(name));
        let resource = |name: &str| {
            let (share, whole) = (taken.share(name), Quantity::of(offered.get(name)));
            let percent = |part: Quantity| part.percent_of(whole?);
            AllocatedResource {
                name: name.into(),
                requests: share.requests.display(name),
                requests_percent: percent(share.requests),
                limits: share.limits.display(name),
                limits_percent: percent(share.limits),
                allocatable: whole.map(|whole| whole.display(name)),
            }
        };
        let mut note = format!("Of {} on it", counted(taken.pods, "unfinished pod"));
        if taken.unknown_pods > 0 {
            note += &format!(", {} without known requests", taken.unknown_pods);
        }
        note += match self.index.completeness(&kinds::POD, "") {
            Some(_) => ".",
            None => ". Not every namespace was collected, so more may be allocated.",
        };
        Allocated {
            resources: usual.into_iter().chain(others).map(resource).collect(),
            note,
        }
    }
}

fn grouped<K: Eq + Hash, V>(pairs: impl Iterator<Item = (K, V)>) -> HashMap<K, Vec<V>> {
    let mut groups: HashMap<K, Vec<V>> = HashMap::new();
    pairs.for_each(|(key, value)| groups.entry(key).or_default().push(value));
    groups
}

fn group<'g, K: Eq + Hash, V>(groups: &'g HashMap<K, Vec<V>>, key: &K) -> &'g [V] {
    groups.get(key).map_or(&[], Vec::as_slice)
}

fn owners<'a>(model: &Model<'a>, object: &Object) -> Vec<Owner<'a>> {
    let mut owners = Vec::new();
    for direct in model.direct_owners(object) {
        let chain = std::iter::once(direct.clone()).chain(model.owners(&direct));
        owners.extend(chain.enumerate().map(|(depth, id)| Owner {
            presence: model.presence(&id),
            id,
            depth,
        }));
    }
    owners
}
