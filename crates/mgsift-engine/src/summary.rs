//! Which cluster this is.

use mgsift_cluster::history;
use mgsift_diagnosis::{ClusterSummary, Direction, Gather, Update};
use mgsift_document::Node;
use mgsift_index::{Clock, ClockBasis, Index, Object, kinds, time_of};

use crate::Release;

pub fn summarise(index: &Index) -> ClusterSummary {
    let cluster_version = index.get(&kinds::CLUSTER_VERSION, "", "version");
    let (version, update) = cluster_version.map(versions).unwrap_or_default();
    let platform = index
        .get(&kinds::INFRASTRUCTURE, "", "cluster")
        .and_then(|infrastructure| {
            text(infrastructure.at("status.platformStatus.type"))
                .or_else(|| text(infrastructure.at("status.platform")))
        });
    ClusterSummary {
        version,
        update,
        platform,
        id: cluster_version.and_then(|object| text(object.at("spec.clusterID"))),
        nodes: Some(index.objects(&kinds::NODE).len()).filter(|count| *count > 0),
        collected_at: index.clock().and_then(Clock::collected_at),
        is_time_inferred: (index.clock()).is_some_and(|it| it.basis != ClockBasis::Recorded),
        audited: index.audited_period(),
        gather: Gather {
            kinds: index.layouts().map(|layout| layout.to_string()).collect(),
            shortfalls: index.shortfalls().to_vec(),
        },
    }
}

fn versions(cluster_version: &Object) -> (Option<String>, Option<Update>) {
    let history = history::of(cluster_version);
    let desired = text(cluster_version.at("status.desired.version"));
    let Some((newest, older)) = history.split_first() else {
        return (desired, None);
    };
    let Some(target) = text(newest.version).or(desired) else {
        return (None, None);
    };
    if newest.is_complete {
        return (Some(target), None);
    }
    // An install that never completed can still be sent on to another version.
    let origin = older.iter().find(|it| it.is_complete).or(older.last());
    let origin = origin.and_then(|entry| text(entry.version));
    let direction = match &origin {
        None => Direction::Install,
        Some(origin)
            if Release::parse(&target)
                .is_some_and(|target| Some(target) < Release::parse(origin)) =>
        {
            Direction::Downgrade
        }
        Some(_) => Direction::Upgrade,
    };
    let version = origin.unwrap_or_else(|| target.clone());
    (
        Some(version),
        Some(Update {
            target,
            direction,
            started_at: time_of(newest.started),
        }),
    )
}

fn text(node: Node<'_>) -> Option<String> {
    node.as_str()
        .filter(|text| !text.is_empty())
        .map(Into::into)
}
