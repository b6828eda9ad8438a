//! What an error message says about other parts of the cluster.

use std::collections::{BTreeSet, HashMap};

use mgsift_cluster::ObjectId;
use mgsift_index::{Index, Kind, kinds};
use mgsift_pack::Culprit;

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

/// The components whose failure would produce this message, by the telltales of the packs.
pub(super) fn implied_by(index: &Index, message: &str) -> Vec<Topic> {
    let message = message.to_ascii_lowercase();
    let telltales = index.packs().flat_map(|pack| &pack.telltales);
    let fitting = telltales.filter(|it| it.phrases.iter().any(|phrase| message.contains(phrase)));
    fitting.flat_map(|it| topics(index, &it.of)).collect()
}

fn topics(index: &Index, culprit: &Culprit) -> Vec<Topic> {
    let facility = match culprit {
        Culprit::Operator(name) => return vec![Topic::operator(name)],
        Culprit::Kind(name) => {
            let objects = Kind::parse(&name.0).map_or(&[][..], |kind| index.objects(&kind));
            return objects.iter().map(Topic::from).collect();
        }
        Culprit::AllNodes => Facility::AllNodes,
        Culprit::AllMasters => Facility::AllMasters,
        Culprit::Capacity => Facility::Capacity,
        Culprit::ImagePulls => Facility::ImagePulls,
        Culprit::Discovery => Facility::Discovery,
    };
    vec![facility.into()]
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
