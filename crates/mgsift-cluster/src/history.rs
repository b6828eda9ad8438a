//! The install and the updates that a ClusterVersion records.

use mgsift_document::Node;
use mgsift_index::Object;

/// One entry of the history, with its fields left in place so that they can be cited.
#[derive(Clone, Copy, Debug)]
pub struct Rollout<'a> {
    pub version: Node<'a>,
    pub image: Node<'a>,
    pub started: Node<'a>,
    /// When it completed, or was given up for the next one.
    pub ended: Node<'a>,
    pub is_complete: bool,
}

/// Newest first, so the install is last.
pub fn of(cluster_version: &Object) -> Vec<Rollout<'_>> {
    let entries = cluster_version.at("status.history").items();
    let rollouts = entries.map(|entry| Rollout {
        version: entry.get("version"),
        image: entry.get("image"),
        started: entry.get("startedTime"),
        ended: entry.get("completionTime"),
        is_complete: entry.get("state").str() == "Completed",
    });
    rollouts.collect()
}
