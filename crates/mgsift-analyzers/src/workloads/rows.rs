//! Pods that pasted messages name.

use std::collections::BTreeMap;

use mgsift_engine::{Cluster, Sighting, Topic, group_by, kinds};

/// Groups pasted lines by the workload that the name in their `pod` capture suggests.
pub(super) fn by_workload<'a>(
    cluster: &Cluster<'_>,
    rows: impl IntoIterator<Item = Sighting<'a>>,
) -> BTreeMap<Topic, Vec<Sighting<'a>>> {
    group_by(rows, |row| {
        cluster.workload_of(&Topic::object(&kinds::POD, "", row.capture("pod")))
    })
}
