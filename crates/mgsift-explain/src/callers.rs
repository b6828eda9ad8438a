//! Who needs each Service, and how much harm shows in them.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use jiff::Timestamp;
use mgsift_cluster::{CallFailure, HealthState, ObjectId, health};
use mgsift_engine::{
    Citation, Cluster, Draft, Object, Persistence, Severity, components, kinds, pods,
};
use mgsift_index::{Container, Run};

use crate::containers::PodContainer;
use crate::own_words::{self, OwnWords};
use crate::victims;

/// Replicas say the same, so a few of each workload are read.
const PODS_PER_WORKLOAD: usize = 3;
/// Two failures can be one retry.
const FEWEST_REPEATS: usize = 3;

/// An error that a container dies of, or keeps logging.
pub(crate) struct Complaint {
    pub(crate) container: Container,
    pub(crate) words: OwnWords,
    pub(crate) speaker: Speaker,
    /// What the words name, each with the port that was tried.
    pub(crate) callees: Vec<(ObjectId, Option<u16>)>,
    pub(crate) since: Option<Timestamp>,
}

/// How the container that complains is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Speaker {
    Failing,
    /// It is ready, and the error is most of what it logs.
    Preoccupied,
    Ready,
}

/// The complaints of every failing pod, and of the ready ones outside the core platform. The
/// platform logs errors all the time, and its operators report the ones that matter.
pub(crate) struct Complaints(pub(crate) Vec<Complaint>);

impl Complaints {
    pub(crate) fn of(cluster: &Cluster<'_>) -> Arc<Self> {
        cluster.shared(|cluster| {
            let mut by_workload: BTreeMap<ObjectId, Vec<&Object>> = BTreeMap::new();
            for pod in cluster.objects(&kinds::POD).filter(|it| is_heard(it)) {
                let workload = victims::workload_of(cluster, pod);
                by_workload.entry(workload).or_default().push(pod);
            }
            let sampled = by_workload.into_values().flat_map(|mut pods| {
                pods.sort_by_key(|pod| pods::is_ready(pod));
                pods.into_iter().take(PODS_PER_WORKLOAD)
            });
            let containers = sampled.flat_map(PodContainer::all_of);
            Self(containers.flat_map(|it| complaints(cluster, it)).collect())
        })
    }

    pub(crate) fn by<'s>(&'s self, pod: &'s Object) -> impl Iterator<Item = &'s Complaint> {
        self.0.iter().filter(|it| {
            it.container.pod == pod.name() && it.container.namespace == pod.namespace()
        })
    }
}

fn is_heard(pod: &Object) -> bool {
    pod.deleted_at().is_none()
        && !pods::is_finished(pod)
        && (pods::is_unready(pod) || !is_core(pod.namespace()))
}

pub(crate) fn is_core(namespace: &str) -> bool {
    components::operator_of(namespace).is_some()
        || namespace.starts_with("kube-")
        || namespace == "openshift-cluster-version"
}

fn complaints(cluster: &Cluster<'_>, container: PodContainer<'_>) -> Vec<Complaint> {
    let complaint = |words: OwnWords, speaker, since| {
        let namespace = container.pod.namespace();
        let texts = words.all_texts();
        let callees = texts.flat_map(|text| cluster.model().callees_in(text, namespace));
        Complaint {
            container: container.id(),
            callees: callees.map(|(id, address)| (id, address.port)).collect(),
            words,
            speaker,
            since,
        }
    };
    if container.is_failing() || container.looping(cluster).is_some() {
        let since = pods::unready_since(container.pod).filter(|_| container.is_failing());
        let words = own_words::find(cluster, container).into_iter();
        return words
            .map(|it| complaint(it, Speaker::Failing, since))
            .collect();
    }
    let log = own_words::log_of(cluster, container, Run::Current);
    let Some(log) = log.filter(|_| container.is_running()) else {
        return Vec::new();
    };
    let lasting = log.lasting_errors().into_iter().filter(|error| {
        let last = error.last_time;
        error.count >= FEWEST_REPEATS
            && (last.is_none() || cluster.is_recent(last, Persistence::USUAL.window))
    });
    let heard = lasting.map(|error| {
        let speaker = match own_words::fills_its_log(log, &error) {
            true => Speaker::Preoccupied,
            false => Speaker::Ready,
        };
        let since = error.first_time;
        complaint(own_words::of_lasting(log, error), speaker, since)
    });
    heard.collect()
}

impl Complaint {
    pub(crate) fn pod_id(&self) -> ObjectId {
        ObjectId::new(&kinds::POD, &self.container.namespace, &self.container.pod)
    }

    pub(crate) fn names(&self, callee: &ObjectId) -> bool {
        self.callees.iter().any(|(id, _)| id == callee)
    }
}

/// How surely something suffers from a Service, from the least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Need {
    /// A route or a webhook leads to it.
    Exposes,
    /// A workload is set up to call it.
    Calls,
    /// Such a workload, or an aggregated API, is failing.
    Fails,
    /// An error names it.
    Complains,
}

#[derive(Clone)]
pub(crate) struct Caller {
    pub(crate) id: ObjectId,
    pub(crate) need: Need,
    pub(crate) failure: Option<CallFailure>,
    pub(crate) port: Option<u16>,
    citation: Citation,
    since: Option<Timestamp>,
}

/// The callers of each Service, the neediest first.
pub(crate) struct Callers(HashMap<ObjectId, Vec<Caller>>);

impl Callers {
    pub(crate) fn of(cluster: &Cluster<'_>) -> Arc<Self> {
        cluster.shared(|cluster| {
            let complaints = Complaints::of(cluster);
            let mut all: HashMap<ObjectId, Vec<Caller>> = HashMap::new();
            let found = (complaining(cluster, &complaints).into_iter())
                .chain(configured(cluster, &complaints))
                .chain(fronts(cluster));
            for (service, caller) in found {
                all.entry(service).or_default().push(caller);
            }
            for callers in all.values_mut() {
                callers.sort_by_key(|caller| std::cmp::Reverse(caller.need));
            }
            Self(all)
        })
    }

    pub(crate) fn all(&self, service: &Object) -> &[Caller] {
        self.0.get(&service.into()).map_or(&[], Vec::as_slice)
    }

    pub(crate) fn neediest(&self, service: &Object) -> Option<&Caller> {
        self.all(service).first()
    }
}

fn complaining(cluster: &Cluster<'_>, complaints: &Complaints) -> Vec<(ObjectId, Caller)> {
    let mut all = Vec::new();
    for complaint in &complaints.0 {
        let id = cluster.model().workload_of(&complaint.pod_id());
        for (callee, port) in &complaint.callees {
            let caller = Caller {
                citation: (complaint.words.citation.clone())
                    .labelled(format!("{id} cannot reach it")),
                id: id.clone(),
                need: Need::Complains,
                failure: complaint.words.call_failure(),
                port: *port,
                since: complaint.since,
            };
            all.push((callee.clone(), caller));
        }
    }
    all
}

/// The workloads and lone pods whose settings are worth reading.
pub(crate) fn runners<'a>(cluster: &Cluster<'a>) -> Vec<&'a Object> {
    let all = cluster.model().all_runners();
    let watched = all.filter(|it| {
        !is_core(it.namespace()) || cluster.pods_of(&(*it).into()).any(pods::is_unready)
    });
    watched
        .filter(|it| !components::is_transient(it.namespace()) && !pods::is_scaled_to_zero(it))
        .collect()
}

fn configured(cluster: &Cluster<'_>, complaints: &Complaints) -> Vec<(ObjectId, Caller)> {
    let mut all = Vec::new();
    for runner in runners(cluster) {
        let failing = cluster
            .pods_of(&runner.into())
            .find(|pod| pods::is_unready(pod) && pods::has_run(pod));
        let said = failing.and_then(|pod| complaints.by(pod).next());
        let failure = said.and_then(|it| it.words.call_failure());
        // An error that names another callee, or no call at all, is about something else.
        let may_be_why = said.is_none_or(|it| failure.is_some() && it.callees.is_empty());
        let failing = failing.filter(|_| may_be_why);
        for edge in cluster.model().calls(runner) {
            let Some(field) = edge.field else { continue };
            let caller = Caller {
                id: runner.into(),
                need: failing.map_or(Need::Calls, |_| Need::Fails),
                failure,
                port: None,
                citation: Citation::field(field, format!("{runner} calls it")),
                since: failing.and_then(pods::unready_since),
            };
            all.push((edge.to, caller));
        }
    }
    all
}

fn fronts(cluster: &Cluster<'_>) -> Vec<(ObjectId, Caller)> {
    let edges = cluster.model().front_edges();
    let callers = edges.filter_map(|edge| {
        let front = edge.from;
        let own = health(front);
        let sign = own
            .signs
            .first()
            .filter(|_| own.state == HealthState::Failed);
        let caller = Caller {
            id: front.into(),
            need: sign.map_or(Need::Exposes, |_| Need::Fails),
            failure: None,
            port: None,
            citation: Citation::field(edge.field?, format!("{front} leads to it")),
            since: sign.and_then(|it| it.since),
        };
        Some((edge.to, caller))
    });
    callers.collect()
}

impl Caller {
    /// Makes a draft as grave as the harm that this caller shows, and cites it.
    pub(crate) fn weigh(&self, draft: Draft) -> Draft {
        let draft = draft.cite(self.citation.clone()).since(self.since);
        match self.need {
            Need::Exposes | Need::Calls => draft.at_most(Severity::Warning),
            Need::Fails | Need::Complains => draft,
        }
    }
}
