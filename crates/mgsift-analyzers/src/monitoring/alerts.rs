//! What a firing alert is about, by its labels.

use std::ops::Deref;

use mgsift_engine::{Cluster, Facility, Kind, ObjectId, Topic, components, kinds};
use mgsift_index::AlertState;

#[derive(Clone, Copy)]
pub(super) struct Alert<'a>(mgsift_index::Alert<'a>);

impl<'a> Deref for Alert<'a> {
    type Target = mgsift_index::Alert<'a>;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

/// Labels that name an object in the alert's namespace. `pod` is last, since it is often only the
/// exporter.
static NAMESPACED: [(&str, &Kind); 6] = [
    ("deployment", &kinds::DEPLOYMENT),
    ("statefulset", &kinds::STATEFUL_SET),
    ("daemonset", &kinds::DAEMON_SET),
    ("job_name", &kinds::JOB),
    ("persistentvolumeclaim", &kinds::PERSISTENT_VOLUME_CLAIM),
    ("pod", &kinds::POD),
];

/// Alerts on a whole service, by the start of their names.
const SERVICES: [(&str, &str); 7] = [
    ("etcd", "etcd"),
    ("KubeAPI", "kube-apiserver"),
    ("KubeScheduler", "kube-scheduler"),
    ("KubeControllerManager", "kube-controller-manager"),
    ("CoreDNS", "dns"),
    ("HAProxy", "ingress"),
    ("IngressController", "ingress"),
];

/// `None` when no alerts were collected.
pub(super) fn firing<'a>(cluster: &Cluster<'a>) -> Option<Vec<Alert<'a>>> {
    let alerts = cluster.index().alerts()?.into_iter();
    let firing = alerts.filter(|alert| alert.state() == AlertState::Firing);
    Some(firing.map(Alert).collect())
}

impl Alert<'_> {
    /// What its finding is about: the same for all replicas. Alerts on users' objects that were
    /// not collected have none, and make one finding.
    pub(super) fn target(self, cluster: &Cluster<'_>) -> Option<Topic> {
        let named = self
            .object(cluster)
            .map(|object| cluster.workload_of(&object));
        let platform = components::is_platform(self.label("namespace"));
        let distinct = |topic: &Topic| match topic {
            Topic::Object(ObjectId { namespace, .. }) => {
                namespace.is_empty() || platform || cluster.find(topic).is_some()
            }
            _ => false,
        };
        named.filter(distinct).or_else(|| self.operator())
    }

    /// The pod that it reports as down, if the input lacks that pod to say so itself.
    pub(super) fn uncollected_pod(self, cluster: &Cluster<'_>) -> Option<Topic> {
        const POD_DOWN: [&str; 4] = [
            "KubePodNotScheduled",
            "KubePodCrashLooping",
            "KubeContainerWaiting",
            "KubePodNotReady",
        ];
        let (namespace, name) = (self.label("namespace"), self.label("pod"));
        let pod = Topic::object(&kinds::POD, namespace, name);
        let is_unknown =
            cluster.find(&pod).is_none() && !cluster.is_absent(&kinds::POD, namespace, name);
        (POD_DOWN.contains(&self.name()) && !name.is_empty() && is_unknown).then_some(pod)
    }

    /// The operator that it reports as unavailable or degraded.
    pub(super) fn failing_operator(self) -> Option<Topic> {
        let is_failing = ["ClusterOperatorDown", "ClusterOperatorDegraded"].contains(&self.name());
        is_failing.then(|| Topic::operator(self.label("name")))
    }

    /// What would account for it by failing.
    pub(super) fn suspects(self, cluster: &Cluster<'_>) -> Vec<Topic> {
        let mut suspects = Vec::new();
        match self.object(cluster) {
            Some(object) => suspects.extend([cluster.workload_of(&object), object]),
            None => suspects.extend(self.operator()),
        }
        // A budget is short of the pods that it selects.
        if self.name().starts_with("PodDisruptionBudget") {
            suspects.extend(self.operator());
        }
        if self.name() == "TargetDown" || self.name().starts_with("KubeDaemonSet") {
            suspects.push(Facility::AllNodes.into());
        }
        match self.name() {
            "KubeAPIErrorBudgetBurn" => suspects.push(Topic::operator("etcd")),
            "MCCDrainError" | "MCDDrainError" => suspects.push(Topic::operator("machine-config")),
            "KubeAggregatedAPIDown" | "KubeAggregatedAPIErrors" | "AggregatedAPIDown" => {
                let group = self.label("name").split_once('.');
                suspects.extend(group.map(|(_version, group)| Topic::ApiGroup(group.into())));
            }
            _ => {}
        }
        suspects
    }

    fn object(self, cluster: &Cluster<'_>) -> Option<Topic> {
        let label = |key| Some(self.label(key)).filter(|value| !value.is_empty());
        let (name, namespace) = (self.name(), self.label("namespace"));
        if let Some(service) = self.service() {
            return Some(service);
        }
        if name.starts_with("ClusterOperator") {
            return label("name").map(Topic::operator);
        }
        if name == "ClusterVersionOperatorDown" {
            let namespace = "openshift-cluster-version";
            return Some(Topic::object(
                &kinds::DEPLOYMENT,
                namespace,
                "cluster-version-operator",
            ));
        }
        if name.starts_with("Csv") {
            let namespace = label("exported_namespace").unwrap_or(namespace);
            return Some(Topic::object(
                &kinds::CLUSTER_SERVICE_VERSION,
                namespace,
                label("name")?,
            ));
        }
        if let Some(machine) = label("name").filter(|_| name.starts_with("MachineWith")) {
            return Some(Topic::object(
                &kinds::MACHINE,
                "openshift-machine-api",
                machine,
            ));
        }
        let in_namespace = || {
            let mut usual = NAMESPACED.iter();
            let usual =
                usual.find_map(|(key, kind)| Some(Topic::object(kind, namespace, label(key)?)));
            let may_be_exporter = |it: &Topic| {
                it.as_object(&kinds::POD).is_some() && !name.starts_with("KubeContainer")
            };
            let is_open = usual.as_ref().is_none_or(may_be_exporter);
            is_open
                .then(|| self.named_by_kind(cluster))
                .flatten()
                .or(usual)
        };
        let instance = label("instance").filter(|instance| {
            self.label("job") == "node-exporter"
                || cluster.get(&kinds::NODE, "", instance).is_some()
        });
        let node = label("exported_node")
            .or(label("node"))
            .or(instance)
            .map(Topic::node);
        // The kubelet adds its node to the metrics of volumes and pods.
        match name.starts_with("KubePersistentVolume") || name.starts_with("KubePod") {
            true => in_namespace(),
            false => node
                .or(label("pool").map(Topic::pool))
                .or_else(in_namespace),
        }
    }

    /// An object of any other kind that was collected, by a label that is named for the kind, or by
    /// `name` if the alert is. Every scraped series has the `service` and `pod` of its exporter.
    fn named_by_kind(self, cluster: &Cluster<'_>) -> Option<Topic> {
        let is_usual = |kind: &Kind| {
            [&kinds::NODE, &kinds::NAMESPACE, &kinds::SERVICE].contains(&kind)
                || NAMESPACED.iter().any(|(_, usual)| *usual == kind)
        };
        let mut others = cluster.index().kinds().filter(|kind| !is_usual(kind));
        others.find_map(|kind| {
            let names_kind = |key: &str| match key {
                "name" => self.name().contains(kind.name()),
                _ => key.eq_ignore_ascii_case(kind.name()),
            };
            let (_, name) = self.labels().find(|(key, _)| names_kind(key))?;
            let namespaces = [
                self.label("exported_namespace"),
                self.label("namespace"),
                "",
            ];
            let mut found = namespaces.into_iter();
            found.find_map(|it| cluster.get(kind, it, name).map(Topic::from))
        })
    }

    fn service(self) -> Option<Topic> {
        let service = SERVICES
            .iter()
            .find(|(start, _)| self.name().starts_with(start));
        service.map(|(_, operator)| Topic::operator(operator))
    }

    pub(super) fn operator(self) -> Option<Topic> {
        components::operator_of(self.label("namespace"))
            .map(|operator| Topic::operator(operator.name))
    }
}
