//! Refuses to merge data from different clusters.

use mgsift_document::Node;

use crate::{Error, Kind, Source, kinds};

/// A value that is fixed for a cluster's whole life, and differs between clusters.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Identity {
    what: &'static str,
    pub(super) source: Source,
    value: String,
}

impl Identity {
    pub(super) fn of(kind: &Kind, name: &str, outline: Node<'_>, source: &Source) -> Vec<Self> {
        let identity = |what, value: &str| {
            (!value.is_empty()).then(|| Self {
                what,
                source: source.clone(),
                value: value.into(),
            })
        };
        let is = |its_kind, its_name| name == its_name && kind == its_kind;
        let uid = || outline.at("metadata.uid").str();
        let found = if is(&kinds::CLUSTER_VERSION, "version") {
            [
                identity("cluster ID", outline.at("spec.clusterID").str()),
                identity("ClusterVersion's UID", uid()),
            ]
        } else if is(&kinds::NAMESPACE, "kube-system") {
            [identity("kube-system namespace's UID", uid()), None]
        } else if is(&kinds::INFRASTRUCTURE, "cluster") {
            [identity("Infrastructure's UID", uid()), None]
        } else if is(&kinds::CLUSTER_OPERATOR, "kube-apiserver") {
            [identity("kube-apiserver operator's UID", uid()), None]
        } else {
            [None, None]
        };
        found.into_iter().flatten().collect()
    }
}

pub(super) fn require_one_cluster(identities: &mut [Identity]) -> Result<(), Error> {
    identities.sort();
    // The cluster ID, which sorts among the others, is the plainest reason to give.
    let clashes = identities
        .windows(2)
        .filter(|pair| pair[0].what == pair[1].what && pair[0].value != pair[1].value);
    let Some([first, second]) = clashes.min_by_key(|pair| pair[0].what != "cluster ID") else {
        return Ok(());
    };
    let name = |identity: &Identity| match first.source.input == second.source.input {
        true => format!("{} in {}", identity.source.path, identity.source.input),
        false => identity.source.input.to_string(),
    };
    Err(Error::DifferentClusters {
        first: name(first),
        second: name(second),
        what: first.what.into(),
    })
}
