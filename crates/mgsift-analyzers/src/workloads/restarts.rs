//! Containers that keep dying, for the checks that say why.

use jiff::{SignedDuration, Timestamp};
use mgsift_engine::wording::shell_word;
use mgsift_engine::{Cluster, Draft, Node, Object, Severity, Topic, kinds, pods};
use mgsift_index::Container;

/// Twice the kubelet's longest back-off. It forgets a container's crashes after as long.
const STILL_LOOPING: SignedDuration = SignedDuration::from_mins(10);
/// Healthy operators restart a few times in an install, as they lose their leases.
const RESTARTS_WHILE_DOWN: u64 = 3;
const RESTARTS_WHILE_UP: u64 = 8;

/// A container that has died at least once.
#[derive(Clone, Copy)]
pub(crate) struct Casualty<'a> {
    pub(crate) pod: &'a Object,
    pub(crate) status: Node<'a>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Looping {
    Down,
    /// It is ready between its crashes.
    Flapping,
}

pub(crate) fn casualties<'a>(
    cluster: &Cluster<'a>,
) -> impl Iterator<Item = Casualty<'a>> + use<'a> {
    let running = cluster
        .objects(&kinds::POD)
        .filter(|pod| !pods::is_finished(pod));
    let containers = running
        .flat_map(|pod| pods::container_statuses(pod).map(move |status| Casualty { pod, status }));
    containers.filter(|casualty| casualty.death().exists() || casualty.is_backing_off())
}

impl<'a> Casualty<'a> {
    pub(crate) fn name(self) -> &'a str {
        self.status.get("name").str()
    }

    pub(crate) fn container(self) -> Container {
        Container {
            namespace: self.pod.namespace().into(),
            pod: self.pod.name().into(),
            name: self.name().into(),
        }
    }

    /// Its entry in the pod's spec.
    pub(crate) fn spec(self) -> Option<Node<'a>> {
        let lists = ["spec.containers", "spec.initContainers"].map(|path| self.pod.at(path));
        let mut containers = lists.into_iter().flat_map(|list| list.items());
        containers.find(|container| container.get("name").str() == self.name())
    }

    /// Its newest `terminated` state.
    pub(crate) fn death(self) -> Node<'a> {
        pods::last_death(self.status)
    }

    pub(crate) fn restarts(self) -> u64 {
        self.status.get("restartCount").as_u64().unwrap_or(0)
    }

    pub(crate) fn is_backing_off(self) -> bool {
        self.status.at("state.waiting.reason").str() == "CrashLoopBackOff"
    }

    pub(crate) fn died_lately(self, cluster: &Cluster<'_>) -> bool {
        cluster.is_recent(pods::died_at(self.status), STILL_LOOPING)
    }

    pub(crate) fn looping(self, cluster: &Cluster<'_>) -> Option<Looping> {
        let finished_its_job = self.status.at("state.terminated.exitCode").as_i64() == Some(0);
        if self.is_backing_off() {
            Some(Looping::Down)
        } else if finished_its_job || !self.died_lately(cluster) {
            None
        } else if pods::is_down(self.status) {
            (self.restarts() >= RESTARTS_WHILE_DOWN).then_some(Looping::Down)
        } else {
            (self.restarts() >= RESTARTS_WHILE_UP && self.restarts_often(cluster))
                .then_some(Looping::Flapping)
        }
    }

    /// An old pod collects restarts from reboots. A flapping one does not stay up for long.
    fn restarts_often(self, cluster: &Cluster<'_>) -> bool {
        let started = mgsift_index::time_of(self.death().get("startedAt"));
        cluster
            .age(started)
            .is_some_and(|age| age < SignedDuration::from_hours(1))
    }

    fn since(self) -> Option<Timestamp> {
        pods::unready_since(self.pod).filter(|_| pods::is_unready(self.pod))
    }

    /// The same for every replica, and for a static pod on every master.
    pub(crate) fn subject(self, cluster: &Cluster<'_>) -> String {
        let per_node = pods::node_name(self.pod)
            .and_then(|node| self.pod.name().strip_suffix(node)?.strip_suffix('-'));
        let owner = match (cluster.workload_of(&self.pod.into()), per_node) {
            (workload, Some(stem)) if workload == Topic::from(self.pod) => {
                format!("static pod {}/{stem}", self.pod.namespace())
            }
            (workload, _) => workload.to_string(),
        };
        format!("Container {} of {owner}", self.name())
    }

    /// A draft that breaks the pod, with a title that goes on from the subject.
    pub(crate) fn draft(self, cluster: &Cluster<'_>, looping: Looping, predicate: &str) -> Draft {
        let subject = self.subject(cluster);
        let draft = Draft::new(&subject, format!("{subject} {predicate}"))
            .breaks(self.pod)
            .since(self.since());
        match looping {
            Looping::Flapping => draft.severity(Severity::Warning),
            // A new pod may crash once or twice while what it needs is starting.
            Looping::Down if self.restarts() < RESTARTS_WHILE_DOWN => {
                draft.grace(SignedDuration::from_mins(3))
            }
            Looping::Down => draft,
        }
    }

    pub(crate) fn logs_command(self) -> String {
        let [namespace, pod, container] =
            [self.pod.namespace(), self.pod.name(), self.name()].map(shell_word);
        format!("`oc -n {namespace} logs {pod} -c {container} --previous`")
    }
}
