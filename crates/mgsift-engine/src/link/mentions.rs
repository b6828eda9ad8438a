//! What an error message says about other parts of the cluster.

use std::collections::{BTreeSet, HashMap};

use mgsift_cluster::ObjectId;
use mgsift_index::kinds;

use crate::{Facility, Topic};

/// Finds broken topics by their names in a message.
pub(super) struct Names<'a> {
    by_word: HashMap<&'a str, Vec<&'a Topic>>,
}

impl<'a> Names<'a> {
    pub(super) fn new(topics: impl Iterator<Item = &'a Topic>) -> Self {
        let mut by_word: HashMap<&str, Vec<&Topic>> = HashMap::new();
        for topic in topics {
            let word = match topic {
                // These have everyday names, such as `network`; checks that name them say so.
                Topic::Object(ObjectId { kind, .. })
                    if [&kinds::CLUSTER_OPERATOR, &kinds::CLUSTER_VERSION].contains(&kind) =>
                {
                    continue;
                }
                Topic::Object(ObjectId { name, .. })
                | Topic::Address(name)
                | Topic::ApiGroup(name) => name,
                Topic::NodeNetwork(_) | Topic::Facility(_) => continue,
            };
            by_word.entry(word).or_default().push(topic);
        }
        Self { by_word }
    }

    pub(super) fn found_in(&self, message: &str) -> BTreeSet<&'a Topic> {
        let words = words(message);
        let topics = words
            .iter()
            .filter_map(|word| self.by_word.get(word))
            .flatten()
            .copied();
        topics.filter(|topic| is_meant(topic, &words)).collect()
    }
}

/// Names in a message, with the parts of dotted ones: `routes.route.openshift.io` also holds its
/// API group, and `webhook.apps.svc:443` its service and namespace.
fn words(message: &str) -> BTreeSet<&str> {
    let in_name =
        |character: char| character.is_ascii_alphanumeric() || "-.:[]".contains(character);
    let mut words = BTreeSet::new();
    for token in message.split(|character| !in_name(character)) {
        let address = token.trim_end_matches([':', '.', ']']);
        words.insert(address);
        for name in address
            .split([':', '[', ']'])
            .filter(|name| !name.is_empty())
        {
            words.insert(name);
            words.extend(name.split_once('.').map(|(_resource, group)| group));
            if name.contains(".svc") {
                words.extend(name.split('.').take(2));
            }
        }
    }
    words
}

/// A short name such as `console` or `master` is meant only beside its namespace or kind.
fn is_meant(topic: &Topic, words: &BTreeSet<&str>) -> bool {
    let Topic::Object(ObjectId {
        kind,
        namespace,
        name,
    }) = topic
    else {
        return true;
    };
    if *kind == kinds::MACHINE_CONFIG_POOL {
        return ["pool", "Pool", "MachineConfigPool"]
            .iter()
            .any(|word| words.contains(word));
    }
    let distinctive = name.contains(['-', '.'])
        || *kind == kinds::NODE && name.ends_with(|last: char| last.is_ascii_digit());
    words.contains(namespace.as_str()) && !namespace.is_empty()
        || distinctive && *kind != kinds::NAMESPACE
}

enum Culprit {
    Operator(&'static str),
    Facility(Facility),
}

/// Phrases, in lower case, that a component's failure puts into other components' errors.
#[rustfmt::skip]
const TELLTALES: &[(Culprit, &[&str])] = &[
    (Culprit::Operator("etcd"), &["etcdserver:", ":2379", "etcdmembers", "etcd cluster has quorum", "mvcc: database space"]),
    (Culprit::Operator("kube-apiserver"), &[":6443", "172.30.0.1:443", "unable to return a response in the time allotted", "too many requests, please try again", "kube-apiserver oauth endpoint", "need at least 3 kube-apiservers"]),
    (Culprit::Operator("network"), &["failed to create pod network sandbox", "networkpluginnotready", "no cni configuration file", "network is not ready"]),
    (Culprit::Operator("dns"), &["172.30.0.10:53", "::a]:53"]),
    (Culprit::Operator("service-ca"), &["serving-cert", "service-ca"]),
    (Culprit::Operator("cloud-credential"), &["cloud-credentials", "credentials secret"]),
    (Culprit::Operator("openshift-apiserver"), &["route.openshift.io", "image.openshift.io", "project.openshift.io", "template.openshift.io"]),
    (Culprit::Operator("ingress"), &[".apps.", "route not yet available", "is not admitted", "functional ingress", "router-certs", "default-ingress-cert"]),
    (Culprit::Operator("authentication"), &["oauth.openshift.io", "oauth-openshift", "user.openshift.io", "oauth-serving-cert"]),
    (Culprit::Operator("machine-api"), &["machine-api not ready", "machine api operator"]),
    (Culprit::Facility(Facility::AllNodes), &["daemonset", "dns pods", "had untolerated taint {node.kubernetes.io/", "had taint {node.kubernetes.io/", "syncrequiredmachineconfigpools", "node(s) were unschedulable", "dns default is degraded", "node-resolver", "node-exporter", "unavailable nodes"]),
    (Culprit::Facility(Facility::AllMasters), &["available replica(s)", "requested instances are unavailable", "missing operand on node"]),
    (Culprit::Facility(Facility::Capacity), &["nodes are available", "sufficient worker nodes", "schedulable and ready node", "pods are not scheduled", "minimum worker replica count"]),
    (Culprit::Facility(Facility::ImagePulls), &["imagepullbackoff", "errimagepull", "back-off pulling image", "unable to download and prepare the update"]),
    (Culprit::Facility(Facility::Discovery), &["complete list of server apis", "discovery failed for some groups"]),
];

/// The components whose failure would produce this message.
pub(super) fn implied_by(message: &str) -> Vec<Topic> {
    let message = message.to_ascii_lowercase();
    let fitting = TELLTALES
        .iter()
        .filter(|(_, phrases)| phrases.iter().any(|phrase| message.contains(phrase)));
    fitting
        .map(|(culprit, _)| match culprit {
            Culprit::Operator(name) => Topic::operator(name),
            Culprit::Facility(facility) => (*facility).into(),
        })
        .collect()
}

/// Whether a message could be about missing pods.
pub(super) fn speaks_of_pods(message: &str) -> bool {
    const WORDS: [&str; 9] = [
        "pod",
        "replica",
        "deploy",
        "daemon",
        "statefulset",
        "instance",
        "roll",
        "node",
        "endpoint",
    ];
    let message = message.to_ascii_lowercase();
    // Every controller's name holds "roll".
    let message = message.replace("controller", "");
    WORDS.iter().any(|word| message.contains(word))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_counts_only_whole() {
        let service = Topic::object(&kinds::SERVICE, "policy", "webhook");
        let group = Topic::ApiGroup("route.openshift.io".into());
        let address = Topic::Address("172.30.0.1:443".into());
        for (topic, message, named) in [
            (
                &Topic::node("master-1"),
                "node \"master-1\" not ready",
                true,
            ),
            (&Topic::node("master-1"), "node master-10 not ready", false),
            (
                &service,
                "Post \"https://webhook.policy.svc:443/check\"",
                true,
            ),
            (&service, "failed calling webhook", false),
            (&group, "(get routes.route.openshift.io grafana)", true),
            (&address, "dial tcp 172.30.0.1:443: i/o timeout", true),
            (&address, "dial tcp 172.30.0.10:443: i/o timeout", false),
            (
                &Topic::pool("master"),
                "the master nodes are not ready",
                false,
            ),
        ] {
            assert_eq!(
                Names::new([topic].into_iter())
                    .found_in(message)
                    .contains(topic),
                named,
                "{topic} in {message}"
            );
        }
    }
}
