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

/// One container of a pod, by its status.
#[derive(Clone, Copy)]
pub struct PodContainer<'a> {
    pub pod: &'a Object,
    pub status: Node<'a>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Looping {
    Down,
    /// It is ready between its crashes.
    Flapping,
}

/// The containers of running pods that have died at least once.
pub fn restarted<'a>(cluster: &Cluster<'a>) -> impl Iterator<Item = PodContainer<'a>> + use<'a> {
    let running = cluster
        .objects(&kinds::POD)
        .filter(|pod| !pods::is_finished(pod));
    let containers = running.flat_map(PodContainer::all_of);
    containers.filter(|container| container.death().exists() || container.is_backing_off())
}

/// A pod's row does not name its containers.
pub(crate) fn subject(name: &str, owner: impl std::fmt::Display) -> String {
    match name {
        "" => format!("A container of {owner}"),
        name => format!("Container {name} of {owner}"),
    }
}

impl<'a> PodContainer<'a> {
    /// Init containers come first.
    pub fn all_of(pod: &'a Object) -> impl Iterator<Item = Self> {
        pods::container_statuses(pod).map(move |status| Self { pod, status })
    }

    /// Whether it is neither ready nor done.
    pub fn is_failing(self) -> bool {
        self.status.get("ready").as_bool() != Some(true)
            && self.status.at("state.terminated.exitCode").as_i64() != Some(0)
    }

    pub fn is_running(self) -> bool {
        self.status.at("state.running").exists()
    }

    pub fn name(self) -> &'a str {
        self.status.get("name").str()
    }

    pub fn id(self) -> Container {
        Container {
            namespace: self.pod.namespace().into(),
            pod: self.pod.name().into(),
            name: self.name().into(),
        }
    }

    /// Its entry in the pod's spec.
    pub fn spec<'c: 'a>(self, cluster: &Cluster<'c>) -> Option<Node<'a>> {
        let holder = cluster.model().with_containers(self.pod);
        pods::containers(pods::template(holder)?)
            .find(|container| container.get("name").str() == self.name())
    }

    /// Its newest `terminated` state.
    pub fn death(self) -> Node<'a> {
        pods::last_death(self.status)
    }

    pub fn restarts(self) -> u64 {
        self.status.get("restartCount").as_u64().unwrap_or(0)
    }

    pub fn is_backing_off(self) -> bool {
        self.status.at("state.waiting.reason").str() == "CrashLoopBackOff"
    }

    pub fn died_lately(self, cluster: &Cluster<'_>) -> bool {
        cluster.is_recent(pods::died_at(self.status), STILL_LOOPING)
    }

    pub fn looping(self, cluster: &Cluster<'_>) -> Option<Looping> {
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
    pub fn subject(self, cluster: &Cluster<'_>) -> String {
        let per_node = pods::static_name(self.pod);
        let owner = match (cluster.workload_of(&self.pod.into()), per_node) {
            (workload, Some(stem)) if workload == Topic::from(self.pod) => {
                format!("static pod {}/{stem}", self.pod.namespace())
            }
            (workload, _) => workload.to_string(),
        };
        subject(self.name(), owner)
    }

    /// A draft that breaks the pod, with a title that goes on from the subject.
    pub fn draft(self, cluster: &Cluster<'_>, looping: Looping, predicate: &str) -> Draft {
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

    pub fn logs_command(self) -> String {
        let [namespace, pod, container] =
            [self.pod.namespace(), self.pod.name(), self.name()].map(shell_word);
        format!("`oc -n {namespace} logs {pod} -c {container} --previous`")
    }
}
